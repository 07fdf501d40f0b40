"""The classroom's model of a claim: one assumption about the opponent, and a Bayes table."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property
from itertools import groupby
from random import Random
from typing import NamedTuple

from doubt_widget.display.grid import Grid
from doubt_widget.engine.actions import Accept, Action, Doubt, Play
from doubt_widget.engine.cards import matching_cards
from doubt_widget.engine.view import View
from doubt_widget.errors import DoubtError, brief
from doubt_widget.probability.argument_checks import MAX_CARDS, as_fraction, card_count
from doubt_widget.probability.exact import Draw, ways_to_hold
from doubt_widget.probability.printed_figures import in_decimals, rounded
from doubt_widget.text import _, count_cards, decimal, percent

FEWEST_PLACES = 4
POSTERIOR_PLACES = 3


@dataclass(frozen=True, init=False, repr=False)
class Assumption:
    """How the opponent is taken to play.

    With matching cards it plays them all, up to the limit, but `bluff_rate` of the time it bluffs
    anyway. With none it must bluff. `bluff_sizes` gives a weight to each size of bluff, such as
    `{1: 3, 2: 1}`; without it, half are of one card, a quarter of two, and so on.
    """

    bluff_rate: Fraction
    bluff_sizes: tuple[tuple[int, Fraction], ...]

    def __init__(
        self,
        bluff_rate: float | Fraction = 0.3,
        bluff_sizes: Mapping[int, float | Fraction] | None = None,
    ) -> None:
        object.__setattr__(self, "bluff_rate", as_fraction(bluff_rate, "bluff_rate"))
        sizes = () if bluff_sizes is None else _checked_sizes(bluff_sizes)
        object.__setattr__(self, "bluff_sizes", sizes)

    def chance_of_size(self, count: int, limit: int) -> Fraction:
        """The chance that a bluff is of `count` cards. One that is too large is cut to `limit`."""
        if count > limit:
            return Fraction(0)
        if not self.bluff_sizes:
            halved = Fraction(1, 2**count)
            return 2 * halved if count == limit else halved  # Larger sizes add up to as much again.
        return sum((p for size, p in self.bluff_sizes if min(size, limit) == count), Fraction(0))

    def bot(self, view: View, rng: Random) -> Action:
        """A bot that plays as assumed. It picks its rank at random, and doubts only last plays."""
        if view.phase == "doubt":
            return Doubt() if view.is_last_play else Accept()
        rank, limit = rng.choice(view.ranks), view.max_cards
        true = matching_cards(view.hand, rank)
        spares = [card for card in view.hand if card not in true]
        if true and (not spares or rng.random() >= self.bluff_rate):
            return Play(true[:limit], rank)
        sizes = range(1, limit + 1)
        (size,) = rng.choices(sizes, [float(self.chance_of_size(n, limit)) for n in sizes])
        rng.shuffle(spares)
        return Play((spares + true)[:size], rank)

    @property
    def rate(self) -> str:
        """`bluff_rate` as a percentage, with the decimals that it was given."""
        points = round(self.bluff_rate * 100, 2)
        places = next(n for n in range(3) if round(points, n) == points)
        return f"{decimal(points, places)}%"

    def __str__(self) -> str:
        if self.bluff_rate:
            plays = _(
                "The claimer plays all its matching cards when it has any, "
                "and bluffs {rate} of the time anyway."
            )
        else:
            plays = _(
                "The claimer plays all its matching cards when it has any, "
                "and lies only when forced."
            )
        shares = [
            _("{share} are of {cards}").format(share=share, cards=count_cards(size))
            for size, share in self.bluff_sizes
        ]
        if not shares:
            sizes = _("Of its bluffs, half are of 1 card, a quarter of 2, and so on.")
        elif len(shares) == 1:
            sizes = _("Of its bluffs, all are of {cards}.").format(
                cards=count_cards(self.bluff_sizes[0][0])
            )
        else:
            sizes = _("Of its bluffs, {shares}.").format(shares=", ".join(shares))
        return f"{plays.format(rate=self.rate)} {sizes}"

    def __repr__(self) -> str:
        sizes = {size: float(chance) for size, chance in self.bluff_sizes}
        more = f", bluff_sizes={sizes}" if sizes else ""
        return f"Assumption(bluff_rate={float(self.bluff_rate):g}{more})"


def _checked_sizes(sizes: object) -> tuple[tuple[int, Fraction], ...]:
    """The sizes of bluffs with their weights scaled to add up to 1, the smallest first."""
    weights = {
        card_count(size, "A bluff's size", 1): as_fraction(weight, "Its weight", MAX_CARDS)
        for size, weight in (sizes.items() if isinstance(sizes, Mapping) else ())
    }
    if not (total := sum(weights.values())):
        raise DoubtError(
            f"bluff_sizes must give some size a weight, as {{1: 3, 2: 1}} does, not {brief(sizes)}."
        )
    return tuple((size, weight / total) for size, weight in sorted(weights.items()) if weight)


def as_assumption(assume: object) -> Assumption:
    """Return `assume`, or raise a DoubtError if it is not an Assumption."""
    if not isinstance(assume, Assumption):
        raise DoubtError(f"Pass assume=Assumption(bluff_rate=0.3) or such, not {brief(assume)}.")
    return assume


USUAL = Assumption()


class BayesRow(NamedTuple):
    """The row of a Bayes table for a claimer that held `held` matching cards."""

    held: int
    prior: Fraction
    truthful: Fraction
    """The chance of making this claim truthfully, from such a hand."""
    bluffing: Fraction
    """The chance of making it as a bluff."""
    likelihood: Fraction
    posterior: Fraction


@dataclass(frozen=True, repr=False)
class BayesTable:
    """The Bayes table of a claim of `count` cards, from a hand that is dealt as `draw` says."""

    count: int
    draw: Draw
    hand_size: int
    max_cards: int | None
    assumption: Assumption
    note: str = ""

    @cached_property
    def rows(self) -> tuple[BayesRow, ...]:
        """A row for each number of matching cards that the claimer may have held.

        If the assumption rules the claim out, the posterior is left as the prior.
        """
        rows, total = [], self.chance_of_claim
        for held, prior in enumerate(self.draw.distribution()):
            if prior:
                truthful, bluffing = self._chances(held)
                likelihood = truthful + bluffing
                posterior = prior * likelihood / total if total else prior
                rows.append(BayesRow(held, prior, truthful, bluffing, likelihood, posterior))
        return tuple(rows)

    @property
    def posterior(self) -> tuple[Fraction, ...]:
        return tuple(row.posterior for row in self.rows)

    @property
    def chance_of_claim(self) -> Fraction:
        """The sum of prior × likelihood. It is 0 if the assumption rules the claim out."""
        return self._sums[0] + self._sums[1]

    @property
    def bluff(self) -> Fraction:
        """The chance of a lie.

        If the assumption rules the claim out, it is the chance of too few matching cards.
        """
        total = self.chance_of_claim
        return self._sums[1] / total if total else 1 - self.draw.at_least(self.count)

    @cached_property
    def _sums(self) -> tuple[Fraction, Fraction]:
        """The chance of making this claim truthfully, and of making it as a bluff."""
        draw, truthful, bluffing = self.draw, Fraction(0), Fraction(0)
        ways = ways_to_hold(draw.hand_size, draw.matching, draw.unseen)
        # Most hands act alike, so their ways are added up before any slow fraction is made.
        for _case, group in groupby(enumerate(ways, draw.known), lambda pair: self._case(pair[0])):
            helds, counts = zip(*group, strict=True)
            truly, falsely = self._chances(helds[0])
            truthful += truly * sum(counts)
            bluffing += falsely * sum(counts)
        return truthful / sum(ways), bluffing / sum(ways)

    def assuming(
        self,
        bluff_rate: float | Fraction | Assumption | None = None,
        bluff_sizes: Mapping[int, float | Fraction] | None = None,
    ) -> BayesTable:
        """The same claim under another assumption. What is left out stays as it is."""
        base = bluff_rate if isinstance(bluff_rate, Assumption) else self.assumption
        if bluff_rate is None or isinstance(bluff_rate, Assumption):
            bluff_rate = base.bluff_rate
        sizes = (dict(base.bluff_sizes) or None) if bluff_sizes is None else bluff_sizes
        return replace(self, assumption=Assumption(bluff_rate, sizes))

    def table(self) -> Grid:
        """The table in decimals, with the sum that gives the chance of a lie.

        Each product, total and quotient in it comes out from the figures as they are printed.
        """
        places, printed, products, lying = _worked_in_decimals(self)
        total = sum(products, Fraction(0))
        columns = (
            *(_("Held"), _("Prior"), _("Says so truly"), _("Says so bluffing"), _("Likelihood")),
            *(_("Prior × likelihood"), _("Posterior")),
        )
        rows = []
        for row, product in zip(printed, products, strict=True):
            figures = (row.prior, row.truthful, row.bluffing, row.likelihood, product)
            cells = [in_decimals(figure, places) for figure in figures]
            rows.append((str(row.held), *cells, in_decimals(row.posterior, POSTERIOR_PLACES)))
        priors = _about_one(row.prior for row in printed)
        posteriors = _about_one(row.posterior for row in printed)
        rows.append((_("Sum"), priors, "", "", "", in_decimals(total, places), posteriors))
        if total:
            verdict = _(
                "Chance of a lie: the sum of prior × “says so bluffing”, over the sum of "
                "prior × likelihood, is {lying} / {total} = {chance}."
            ).format(
                lying=in_decimals(lying, places),
                total=in_decimals(total, places),
                chance=percent(self.bluff),
            )
        else:
            verdict = _(
                "Such a player never makes this claim, so the posterior is left as the prior."
            )
        caption = " ".join(filter(None, (self.note, self._prior(), str(self.assumption), verdict)))
        return Grid(columns, tuple(rows), caption)

    def _prior(self) -> str:
        """A sentence on how the prior's hand is dealt."""
        draw = self.draw
        if draw.known:
            text = _(
                "The prior deals {cards} from {unseen}, {matching} of them matching, "
                "and adds {known} known to match."
            )
        else:
            text = _("The prior deals {cards} from {unseen}, {matching} of them matching.")
        return text.format(
            cards=count_cards(draw.hand_size),
            unseen=draw.unseen,
            matching=draw.matching,
            known=draw.known,
        )

    @property
    def _limit(self) -> int:
        """The most cards that the claimer could lay."""
        return min(self.hand_size, self.max_cards or self.hand_size)

    def _case(self, held: int) -> tuple[bool, bool, bool]:
        """All that the assumption asks of a hand with `held` matching cards.

        That is whether it has none, has nothing else, and would truthfully claim this count.
        """
        return held == 0, held == self.hand_size, min(held, self._limit) == self.count

    def _chances(self, held: int) -> tuple[Fraction, Fraction]:
        """The chances of making this claim truthfully and as a bluff, from such a hand."""
        has_none, has_no_other, fits = self._case(held)
        if has_none:
            bluffs = Fraction(1)
        elif has_no_other:
            bluffs = Fraction(0)
        else:
            bluffs = self.assumption.bluff_rate
        truthful = 1 - bluffs if fits else Fraction(0)
        return truthful, bluffs * self.assumption.chance_of_size(self.count, self._limit)

    def __repr__(self) -> str:
        return repr(self.table())

    def _repr_html_(self) -> str:
        return self.table()._repr_html_()


class _Working(NamedTuple):
    """A Bayes table as it comes out on paper, when every step is rounded to `places` decimals."""

    places: int
    rows: list[BayesRow]
    products: list[Fraction]  # Prior × likelihood.
    lying: Fraction  # The sum of prior × bluffing.


def _worked_in_decimals(table: BayesTable) -> _Working:
    """The working in the fewest decimals that give the exact table's results, as printed."""
    total, fewest = table.chance_of_claim, FEWEST_PLACES
    while 0 < total * 10**fewest < 100:  # The divisor needs three significant digits.
        fewest += 1
    # A result of exactly a half might never settle, so the search is bounded.
    for places in range(fewest, fewest + 5):
        working = _worked_to(table, places)
        if not total:
            break
        same_chance = percent(working.lying / sum(working.products)) == percent(table.bluff)
        pairs = zip(working.rows, table.posterior, strict=True)
        error = max(abs(row.posterior - exact) for row, exact in pairs)
        if same_chance and 2 * error * 10**POSTERIOR_PLACES <= 1:
            break
    return working


def _worked_to(table: BayesTable, places: int) -> _Working:
    """The table's working, with each figure rounded before the next step uses it."""
    rows = []
    for row in table.rows:
        prior = rounded(row.prior, places)
        truthful, bluffing = rounded(row.truthful, places), rounded(row.bluffing, places)
        rows.append(BayesRow(row.held, prior, truthful, bluffing, truthful + bluffing, prior))
    products = [rounded(row.prior * row.likelihood, places) for row in rows]
    total = sum(products)
    for at, (row, product) in enumerate(zip(rows, products, strict=True)):
        posterior = product / total if total else row.prior
        rows[at] = row._replace(posterior=rounded(posterior, POSTERIOR_PLACES))
    lying = sum((rounded(row.prior * row.bluffing, places) for row in rows), Fraction(0))
    return _Working(places, rows, products, lying)


def _about_one(column: Iterable[Fraction]) -> str:
    """The total of a column of rounded chances."""
    return "1" if sum(column) == 1 else "≈ 1"


def bayes_table(
    count: int,
    hand_size: int,
    matching: int,
    unseen: int,
    *,
    max_cards: int | None = 4,
    assume: Assumption = USUAL,
) -> BayesTable:
    """The Bayes table of a claim of `count` cards, from the numbers of `chance_to_hold`."""
    draw, count = Draw(hand_size, matching, unseen), card_count(count, "count", 1)
    limit = None if max_cards is None else card_count(max_cards, "max_cards", 1)
    most = min(draw.hand_size, limit or draw.hand_size)
    if count > most:
        raise DoubtError(
            f"Nobody can claim {count} cards with hand_size={hand_size} and max_cards={limit}. "
            f"Pass a count of at most {most}."
        )
    return BayesTable(count, draw, draw.hand_size, limit, as_assumption(assume))
