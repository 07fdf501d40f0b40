"""What the expert remembers: where cards are, where they are said to be, and players' habits."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Self, TypeAlias

from doubt_widget.bots.tactics import rank_counts
from doubt_widget.engine.cards import Cards
from doubt_widget.engine.events import Discarded, Played, Revealed, Took
from doubt_widget.engine.view import View
from doubt_widget.probability import CardCounter
from doubt_widget.probability.holdings import JOKERS
from doubt_widget.probability.player_record import RecordKeeper

#: Inputs of the network, by name and in order.
Features: TypeAlias = dict[str, float]

LARGE_PILE, FEW_CARDS = 7, 3
# A share is a count over the total plus this, so that little evidence gives a small share.
SHRINKAGE = 1.5

# The cases in which each habit is tallied. Both begin with the size of the claim.
SIZES = ("one_card", "two_cards", "more_cards")
LYING = (*SIZES, "lead", "large_pile", "repeat", "padded", "nearly_out")
ON_A_LEAD, INTO_A_LARGE_PILE, ON_A_REPEAT, WITH_TRUE_CARDS, NEAR_THE_END = range(3, 8)
DOUBTING = (
    *SIZES,
    *("large_pile", "my_play", "when_next", "rightly", "nearly_out", "lead"),
    *("my_bluff", "overclaimed"),
)
ON_A_LARGE_PILE, AGAINST_ME, WHEN_NEXT, RIGHTLY, WHEN_NEARLY_OUT, OF_A_LEAD = range(3, 9)
OF_MY_BLUFF, WHEN_OVERCLAIMED = range(9, 11)


class Tally:
    """How often a player did and did not do something, in each of several cases.

    `counts` and `shares` have two entries for each case: yes, then no.
    """

    __slots__ = ("counts", "shares")

    def __init__(self, cases: int) -> None:
        self.counts = [0] * (2 * cases)
        self.shares = [0.0] * (2 * cases)

    def add(self, cases: Iterable[int], yes: bool) -> None:
        counts, shares = self.counts, self.shares
        for case in cases:
            at = 2 * case
            counts[at if yes else at + 1] += 1
            total = counts[at] + counts[at + 1] + SHRINKAGE
            shares[at], shares[at + 1] = counts[at] / total, counts[at + 1] / total

    def lean(self, case: int) -> float:
        """The share of yes less the share of no, from -1 to 1."""
        return self.shares[2 * case] - self.shares[2 * case + 1]

    def copy(self) -> Tally:
        twin = Tally(0)
        twin.counts, twin.shares = self.counts[:], self.shares[:]
        return twin


class Sizes:
    """Counts of claims of one, two and more cards, with their shares."""

    __slots__ = ("counts", "shares")

    def __init__(self) -> None:
        self.counts, self.shares = [0, 0, 0], [0.0, 0.0, 0.0]

    def add(self, size: int) -> None:
        self.counts[size] += 1
        one, two, more = self.counts
        total = one + two + more + SHRINKAGE
        self.shares = [one / total, two / total, more / total]

    def copy(self) -> Sizes:
        twin = Sizes()
        twin.counts, twin.shares = self.counts[:], self.shares
        return twin


def size_class(count: int) -> int:
    """The place in `SIZES` of a claim of `count` cards."""
    return count - 1 if count < 3 else 2


class Memory(RecordKeeper):
    """One seat's record of a game: a card counter, and tallies of how each seat plays and doubts.

    `lying`, `sizing` and `doubting` are by seat, and end with one tally for all rivals together.
    """

    def update(self, view: View) -> Self:
        super().update(view)
        self.counter.update(view)
        return self

    def copy(self) -> Self:
        twin = super().copy()
        if self.view is not None:
            twin.counter = self.counter.copy()
            for name in ("lying", "sizing", "doubting", "rumoured", "_picked_up_at_claim"):
                setattr(twin, name, [row.copy() for row in getattr(self, name)])
        return twin

    def emptied(self, seat: int, rank: int) -> float:
        """How likely it is that a seat has played all its cards of a rank, as a score from 0 to 1.

        It is 1 once the seat has claimed the rank, and falls as the seat picks cards up.
        """
        mark = self._picked_up_at_claim[seat][rank]
        return 0.0 if mark < 0 else 1 / (1 + 0.2 * (self._picked_up[seat] - mark))

    def claimed_of(self, rank: int) -> int:
        """How many cards of the rank have been claimed on this pile."""
        return self._claimed_of[rank]

    def _on_start(self, view: View) -> None:
        super()._on_start(view)
        seats = range(view.players)
        self.counter = CardCounter()
        self.lying = [Tally(len(LYING)) for _ in range(view.players + 1)]
        self.sizing = [Sizes() for _ in range(view.players + 1)]
        self.doubting = [Tally(len(DOUBTING)) for _ in range(view.players + 1)]
        # Cards that a seat picked up, if the claims made of them were true.
        self.rumoured = [[0] * JOKERS for _ in seats]
        # Cards that everyone saw this seat pick up, and that it has not claimed since.
        self.shown = [0] * (JOKERS + 1)
        self.passes_seen = 0
        self._copies = view.pack.copies
        self._picked_up = [0] * view.players
        self._picked_up_at_claim = [[-1] * JOKERS for _ in seats]

    def _note(self, tallies: list[Tally], seat: int, cases: list[int], yes: bool) -> None:
        tallies[seat].add(cases, yes)
        if seat != self.seat:
            tallies[-1].add(cases, yes)

    def _on_play(self, play: Played) -> None:
        if self.plays:
            self._settle(self.plays[-1])
        size = size_class(play.count)
        self.sizing[play.seat].add(size)
        if play.seat != self.seat:
            self.sizing[-1].add(size)
        self._claimed_of[play.rank.order] += play.count
        super()._on_play(play)

    def _on_pass(self, seat: int) -> None:
        self.passes_seen += seat != self.seat

    def _clear_pile(self) -> None:
        super()._clear_pile()
        self._claimed_of = [0] * JOKERS

    def _settle(self, play: Played) -> None:
        """Take a play's claimed cards off what its seat is thought to hold.

        This waits until the claim is closed, or the claim would count as evidence against itself.
        """
        seat, rank = play.seat, play.rank.order
        self._picked_up_at_claim[seat][rank] = self._picked_up[seat]
        self.rumoured[seat][rank] = max(0, self.rumoured[seat][rank] - play.count)
        if seat == self.seat:
            self.shown[rank] = max(0, self.shown[rank] - play.count)

    def _on_answer(self, seat: int, doubts: bool) -> None:
        play = self.plays[-1]
        if self.sizes[play.seat] <= 0:
            return  # Everyone doubts a last play, so it shows no habit.
        cases = [size_class(play.count)]
        if self.claimed >= LARGE_PILE:
            cases.append(ON_A_LARGE_PILE)
        if play.seat == self.seat:
            cases.append(AGAINST_ME)
            if play.is_bluff:
                cases.append(OF_MY_BLUFF)
        if seat == self.order.left[play.seat]:
            cases.append(WHEN_NEXT)
        if self.sizes[play.seat] <= FEW_CARDS:
            cases.append(WHEN_NEARLY_OUT)
        if len(self.plays) == 1:
            cases.append(OF_A_LEAD)
        if self._claimed_of[play.rank.order] > self._copies:
            cases.append(WHEN_OVERCLAIMED)
        self._note(self.doubting, seat, cases, doubts)

    def _on_showdown(self, reveal: Revealed, shares: list[Took]) -> None:
        *unseen, play = self.plays
        self._settle(play)
        if self.sizes[play.seat] > 0:
            self._note_truth(len(unseen), reveal.truthful)
            if not reveal.truthful and play.count > 1:
                is_padded = any(card.rank is play.rank for card in reveal.cards)
                self._note(self.lying, play.seat, [WITH_TRUE_CARDS], is_padded)
            if self.sizes[play.seat] <= FEW_CARDS:
                self._note(self.lying, play.seat, [NEAR_THE_END], not reveal.truthful)
            for seat in self.doubters:
                self._note(self.doubting, seat, [RIGHTLY], not reveal.truthful)
        # Where several share the pile, the first is credited with it all.
        taker, count, cards, _ = shares[0]
        for play in unseen:
            if play.seat != taker:
                self._picked_up[taker] += play.count
            if play.cards is None:
                self.rumoured[taker][play.rank.order] += play.count
        if taker == self.seat:
            for card in reveal.cards:
                self.shown[card.rank.order] += 1
        if cards and count == self.claimed:
            self._read_pile(cards, unseen, reveal.cards)
        super()._on_showdown(reveal, shares)

    def _on_discard(self, discard: Discarded) -> None:
        for row in self.rumoured:
            row[discard.rank.order] = 0
        super()._on_discard(discard)

    def _note_truth(self, number: int, truthful: bool) -> None:
        """Tally whether a play on this pile was true. `number` is its place from the bottom."""
        play, earlier = self.plays[number], self.plays[:number]
        cases = [size_class(play.count)]
        if not earlier:
            cases.append(ON_A_LEAD)
        if sum([other.count for other in earlier]) + play.count >= LARGE_PILE:
            cases.append(INTO_A_LARGE_PILE)
        if (play.seat, play.rank) in [(other.seat, other.rank) for other in earlier]:
            cases.append(ON_A_REPEAT)
        self._note(self.lying, play.seat, cases, not truthful)

    def _read_pile(self, cards: Cards, plays: list[Played], revealed: Cards) -> None:
        """Tally the undoubted plays that a pile, picked up by this seat, shows true or false."""
        own = [card for play in plays for card in play.cards or ()]
        known = rank_counts([*own, *revealed])
        found = [all_ - mine for all_, mine in zip(rank_counts(cards), known, strict=True)]
        others = {number: play for number, play in enumerate(plays) if play.cards is None}
        for number, play in others.items():
            matching = found[play.rank.order] + found[JOKERS]
            if matching < play.count:
                self._note_truth(number, False)
            elif matching >= sum(each.count for each in others.values() if each.rank is play.rank):
                self._note_truth(number, True)
