"""A Bayesian model of an opponent: its likely style, and what a claim says of its hand."""

from __future__ import annotations

from array import array
from collections.abc import Mapping, Sequence
from functools import cache, lru_cache
from itertools import accumulate, product
from math import prod
from operator import add, mul
from typing import TYPE_CHECKING, Any, NamedTuple

from doubt_widget.probability.exact import count_chances

if TYPE_CHECKING:
    from numpy.typing import NDArray

# The ways to come to a claim. The first three are bluffs.
FORCED, CHOSEN, PADDED, ALL_TRUE, HELD_BACK, JOKER_ALONE = WAYS = range(6)

SMALL_HAND = 6
PLAYS_JOKER = 0.75  # When it has one, and no card of the rank.
ADDS_JOKER = 0.2  # To cards of the rank.

# Each trait's levels, with their prior weights.
BLUFF_RATES = {0.005: 0.55, 0.15: 0.2, 0.45: 0.17, 0.95: 0.08}
PAD_RATES = {0.005: 0.6, 0.3: 0.25, 0.8: 0.15}
HOLD_BACK_RATES = {0.02: 0.8, 0.6: 0.2}
BLUFF_SIZES = {  # Chances of 1, 2, 3, 4 and more cards.
    (0.98, 0.012, 0.005, 0.002, 0.001): 0.37,
    (0.15, 0.83, 0.015, 0.004, 0.001): 0.12,
    (0.04, 0.04, 0.9, 0.015, 0.005): 0.12,
    (0.55, 0.05, 0.38, 0.015, 0.005): 0.12,
    (0.42, 0.32, 0.19, 0.06, 0.01): 0.27,
}
TRAITS: tuple[Mapping[Any, float], ...] = (BLUFF_RATES, PAD_RATES, HOLD_BACK_RATES, BLUFF_SIZES)
# The rarest mixtures are left out, for speed: their neighbours stand in for them.
STYLES = {
    style: weight
    for style in product(BLUFF_RATES, PAD_RATES, HOLD_BACK_RATES, BLUFF_SIZES)
    if (weight := prod(trait[level] for trait, level in zip(TRAITS, style, strict=True))) > 0.004
}
PRIOR = array("d", [weight / sum(STYLES.values()) for weight in STYLES.values()])
KEPT_PRIOR = 0.002  # People change their ways, so learning leaves this share of it.


def _by_style(count: int, limit: int) -> NDArray[Any]:
    """Each style's chance of taking each way to a claim of `count`, if its hand allows."""
    return _way_chances_by_style(min(count, 5), count >= limit)


@cache
def _way_chances_by_style(count: int, is_limit: bool) -> NDArray[Any]:
    """A row of chances for each style, one for each way. `is_limit`: no larger claim is allowed."""
    import numpy as np  # Not before the odds are asked for: a simulation's workers need none.

    rows = []
    for bluff, pad, hold_back, sizes in STYLES:
        size = sum(sizes[count - 1 :]) if is_limit else sizes[count - 1]
        true = (1 - bluff) * (1 if is_limit else 1 - pad)
        all_true = true if count == 1 else true * (1 - hold_back)
        rows.append((size, bluff * size, (1 - bluff) * pad, all_true, true * hold_back, 1 - bluff))
    return np.array(rows)


class Kind(NamedTuple):
    """A kind of play. An opponent's plays are tallied by kind."""

    size: int  # 1, 2, or 3 for more.
    chose_rank: bool
    pile_is_large: bool
    is_repeat: bool


class Tally(NamedTuple):
    """Counts of an opponent's plays of one kind."""

    plays: int = 0
    known: float = 0.0  # Plays whose truth came out: by a reveal, or in a pile that was picked up.
    lies: float = 0.0
    expected_lies: float = 0.0  # Of the known plays, judging by the styles at the time.


class Habits(NamedTuple):
    """What is known of how one opponent plays: a chance for each style, and tallies of its plays.

    It is never changed in place, so that a forecast can keep the habits that it was made from.
    """

    styles: NDArray[Any] | array[float] = PRIOR
    tallies: Mapping[Kind, Tally] = {}
    passes: int = 0
    count_lies: int = 0
    dumps: int = 0  # Last plays of several cards that were revealed as lies.
    last_plays: Tally = Tally()  # Those of any size that were revealed.
    jokers_spent: int = 0  # Revealed plays with a Joker that did not empty its hand.
    joker_chance: float = 0.0  # The most that it has been, since it last showed a Joker.
    held_on: tuple[int, ...] = ()  # The sizes of small hands that it could have thrown down.
    latest: tuple[bool, int] | None = None  # Its latest reveal: a lie? And its plays until then.

    @property
    def plays(self) -> int:
        return sum([tally.plays for tally in self.tallies.values()])

    def tendencies(self, count: int, limit: int) -> list[float]:
        """The chance of taking each way to a claim of `count`, if the hand allows it."""
        by_way: list[float] = _by_style(count, limit).T.dot(self.styles).tolist()
        return by_way

    def learn(
        self, count: int, limit: int, fits: Sequence[float], instead_of: Sequence[float] = ()
    ) -> Habits:
        """Update the styles' chances by Bayes' rule. `fits` is how well each way explains a play.

        `instead_of` takes back what was learnt from the same play when less was known of it.
        """
        ways = _by_style(count, limit)
        styles = (ways.dot(fits) + 1e-4) * self.styles
        if instead_of:
            styles /= ways.dot(instead_of) + 1e-4
        styles *= (1 - KEPT_PRIOR) / KEPT_PRIOR / styles.sum()
        return Habits((styles + PRIOR) * KEPT_PRIOR, *self[1:])

    def add(self, kind: Kind, more: Tally) -> Habits:
        old = self.tallies.get(kind)
        new = Tally._make(map(add, old, more)) if old else more
        return Habits(self.styles, {**self.tallies, kind: new}, *self[2:])


class Spot(NamedTuple):
    """A claim, and what everybody could see when it was made."""

    size: int  # The claimed count.
    hand_size: int  # Before the play.
    limit: int  # The most cards that could be laid.
    choices: int  # How many ranks could be claimed.
    pile_size: int  # Before the play.
    could_pass: bool
    ranks: int  # How many are in play.
    is_repeat: bool  # Its player has claimed the rank on this pile before.
    no_sets: bool  # A hand would have discarded every card of a rank.

    @property
    def kind(self) -> Kind:
        return Kind(min(self.size, 3), self.choices > 3, self.pile_size > 4, self.is_repeat)

    @property
    def is_last(self) -> bool:
        return self.size >= self.hand_size


class PlayModel:
    """The ways in which one play can have come about, from what the hand probably held.

    `joint[way][held]` is the chance of `held` cards of the rank, times how well they fit the way.
    """

    def __init__(
        self, spot: Spot, naturals: Sequence[float], jokers: Sequence[float], habits: Habits
    ) -> None:
        self.spot, self.jokers = spot, count_chances(jokers)
        held = count_chances(naturals)
        if spot.no_sets:
            held = [*held[:-2], held[-2] + held[-1], 0.0]
        self.held = _after_choosing(held, spot)
        self.joint = self._joint(habits)
        self.fits = list(map(sum, self.joint))
        self.tendencies = habits.tendencies(spot.size, spot.limit)

    def shares(self, tendencies: Sequence[float] = ()) -> list[float]:
        """The chance of each way, given the claim."""
        weights = [w + 1e-9 for w in map(mul, self.fits, tendencies or self.tendencies)]
        total = sum(weights)
        return [weight / total for weight in weights]

    def expected(self, allowed: Sequence[float]) -> tuple[float, float, float]:
        """The mean cards of the rank held, of those laid, and of Jokers laid, by `allowed` ways."""
        size, numbers = self.spot.size, range(len(self.held))
        factors = list(map(mul, self.tendencies, allowed))
        weights = list(map(mul, factors, self.fits))
        held = [
            f and f * sum(map(mul, row, numbers))
            for f, row in zip(factors, self.joint, strict=True)
        ]
        # Only a play at the limit leaves cards of the rank behind while laying all that it can.
        beyond = factors[ALL_TRUE] * sum(map(mul, self.joint[ALL_TRUE][size:], numbers))
        natural = held[ALL_TRUE] - beyond
        laid = held[PADDED] + natural + weights[HELD_BACK] * size
        jokers = (weights[JOKER_ALONE] + weights[ALL_TRUE]) * size - natural
        total = sum(weights) + 1e-12
        return sum(held) / total, laid / total, max(0.0, jokers / total)

    def _joint(self, habits: Habits) -> list[list[float]]:
        size, held, adds = self.spot.size, self.held, 1.0 if self.spot.is_last else ADDS_JOKER
        joint = [[0.0] * len(held) for _ in WAYS]
        has_joker = 1 - self.jokers[0]
        stays = (0.15 if habits.passes else 0.6) if self.spot.could_pass else 1.0
        joint[FORCED][0] = held[0] * (1 - PLAYS_JOKER * has_joker) * stays
        joint[CHOSEN] = [held[0] * PLAYS_JOKER * has_joker, *held[1:]]
        joint[JOKER_ALONE][0] = held[0] * PLAYS_JOKER * sum(self.jokers[size:]) / size**2
        for n in range(1, len(held)):
            if n < size:
                joint[PADDED][n] = held[n] * (0.8 if n == size - 1 else 0.15)
                joint[ALL_TRUE][n] = held[n] * adds * sum(self.jokers[size - n :])
            elif n == size or size >= self.spot.limit:
                joint[ALL_TRUE][n] = held[n]
            else:
                joint[HELD_BACK][n] = held[n] / (n - 1)
        return joint


def _after_choosing(held: list[float], spot: Spot) -> list[float]:
    """The chances of each number held, given that players mostly choose their longest rank."""
    if spot.choices == 1:
        return held
    chances = _chance_of_choice(spot.choices, spot.hand_size, spot.ranks, len(held) - 1)
    chosen = list(map(mul, held, chances))
    total = sum(chosen)
    return [chance / total for chance in chosen]


@lru_cache(maxsize=4096)
def _chance_of_choice(choices: int, hand_size: int, ranks: int, copies: int) -> tuple[float, ...]:
    """For each number held, the chance of choosing a rank, against ranks of a random hand."""
    rival = count_chances([min(0.95, hand_size / (ranks * copies))] * copies)
    beats = [
        (up_to**choices - (up_to - tie) ** choices) / (choices * tie) if tie > 1e-9 else up_to
        for up_to, tie in zip(accumulate(rival), rival, strict=True)
    ]
    whims = [0.02 / choices] + [0.15 / choices] * copies
    return tuple(0.85 * beat + whim for beat, whim in zip(beats, whims, strict=True))
