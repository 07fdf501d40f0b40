"""What the expert remembers: where cards are, where they are said to be, and players' habits."""

from __future__ import annotations

from typing import Self

from doubt_widget.bots.tactics import rank_counts
from doubt_widget.engine import Cards, Discarded, Played, Revealed, Took, View
from doubt_widget.probability import CardCounter
from doubt_widget.probability.holdings import JOKERS
from doubt_widget.probability.player_record import RecordKeeper

LARGE_PILE, FEW_CARDS = 7, 3

# Both habits are tallied by the size of the claim (1, 2, more), and then in these situations.
ON_A_LEAD, INTO_A_LARGE_PILE, ON_A_REPEAT, WITH_TRUE_CARDS = range(3, 7)
ON_A_LARGE_PILE, AGAINST_ME, WHEN_NEXT, RIGHTLY, WHEN_NEARLY_OUT, OF_A_LEAD = range(3, 9)


class Tally:
    """Counts of yes and no in several situations, kept as shares that shrink when few."""

    __slots__ = ("counts", "shares")

    def __init__(self, situations: int) -> None:
        self.counts = [0] * (2 * situations)
        self.shares = [0.0] * (2 * situations)

    def add(self, situation: int, yes: bool) -> None:
        counts, at = self.counts, 2 * situation
        counts[at + (not yes)] += 1
        total = counts[at] + counts[at + 1] + 1.5
        self.shares[at], self.shares[at + 1] = counts[at] / total, counts[at + 1] / total

    def copy(self) -> Tally:
        twin = Tally(0)
        twin.counts, twin.shares = self.counts[:], self.shares[:]
        return twin


class Sizes:
    """Counts of claims of one, two and more cards, with their shares."""

    __slots__ = ("counts", "shares")

    def __init__(self) -> None:
        self.counts, self.shares = [0, 0, 0], (0.0, 0.0, 0.0)

    def add(self, size: int) -> None:
        self.counts[size] += 1
        one, two, more = self.counts
        total = one + two + more + 1.5
        self.shares = (one / total, two / total, more / total)

    def copy(self) -> Sizes:
        twin = Sizes()
        twin.counts, twin.shares = self.counts[:], self.shares
        return twin


def size_class(count: int) -> int:
    return count - 1 if count < 3 else 2


class Memory(RecordKeeper):
    """One seat's record of a game. Lists of tallies end with one for all rivals together."""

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
        """From 1, if the seat has claimed the rank and picked nothing up since, down to 0."""
        mark = self._picked_up_at_claim[seat][rank]
        return 0.0 if mark < 0 else 1 / (1 + 0.2 * (self._picked_up[seat] - mark))

    def claimed_of(self, rank: int) -> int:
        """How many cards of the rank have been claimed on this pile."""
        return self._claimed_of[rank]

    def _on_start(self, view: View) -> None:
        super()._on_start(view)
        seats = range(view.players)
        self.counter = CardCounter()
        self.lying = [Tally(7) for _ in range(view.players + 1)]
        self.sizing = [Sizes() for _ in range(view.players + 1)]
        self.doubting = [Tally(9) for _ in range(view.players + 1)]
        # Cards that a seat picked up, if the claims made of them were true.
        self.rumoured = [[0] * JOKERS for _ in seats]
        # Cards that everyone saw this seat pick up, and that it has not claimed since.
        self.shown = [0] * (JOKERS + 1)
        self.passes_seen = 0
        self._picked_up = [0] * view.players
        self._picked_up_at_claim = [[-1] * JOKERS for _ in seats]

    def _note(self, tallies: list[Tally], seat: int, situation: int, yes: bool) -> None:
        tallies[seat].add(situation, yes)
        if seat != self.seat:
            tallies[-1].add(situation, yes)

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
        """Note what a play says of its seat's hand, once the play itself is no longer judged."""
        seat, rank = play.seat, play.rank.order
        self._picked_up_at_claim[seat][rank] = self._picked_up[seat]
        self.rumoured[seat][rank] = max(0, self.rumoured[seat][rank] - play.count)
        if seat == self.seat:
            self.shown[rank] = max(0, self.shown[rank] - play.count)

    def _on_answer(self, seat: int, doubts: bool) -> None:
        play = self.plays[-1]
        if self.sizes[play.seat] <= 0:
            return  # Everyone doubts a last play, so it shows no habit.
        self._note(self.doubting, seat, size_class(play.count), doubts)
        if self.claimed >= LARGE_PILE:
            self._note(self.doubting, seat, ON_A_LARGE_PILE, doubts)
        if play.seat == self.seat:
            self._note(self.doubting, seat, AGAINST_ME, doubts)
        if seat == self.order.next(play.seat):
            self._note(self.doubting, seat, WHEN_NEXT, doubts)
        if self.sizes[play.seat] <= FEW_CARDS:
            self._note(self.doubting, seat, WHEN_NEARLY_OUT, doubts)
        if len(self.plays) == 1:
            self._note(self.doubting, seat, OF_A_LEAD, doubts)

    def _on_showdown(self, reveal: Revealed, shares: list[Took]) -> None:
        *unseen, play = self.plays
        self._settle(play)
        if self.sizes[play.seat] > 0:
            self._note_truth(len(unseen), reveal.truthful)
            if not reveal.truthful and play.count > 1:
                is_padded = any(card.rank is play.rank for card in reveal.cards)
                self._note(self.lying, play.seat, WITH_TRUE_CARDS, is_padded)
            for seat in self.doubters:
                self._note(self.doubting, seat, RIGHTLY, not reveal.truthful)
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
        """Of a play on this pile, by its place from the bottom."""
        play, earlier = self.plays[number], self.plays[:number]
        self._note(self.lying, play.seat, size_class(play.count), not truthful)
        if not earlier:
            self._note(self.lying, play.seat, ON_A_LEAD, not truthful)
        if sum([other.count for other in earlier]) + play.count >= LARGE_PILE:
            self._note(self.lying, play.seat, INTO_A_LARGE_PILE, not truthful)
        if (play.seat, play.rank) in [other[:2] for other in earlier]:
            self._note(self.lying, play.seat, ON_A_REPEAT, not truthful)

    def _read_pile(self, cards: Cards, plays: list[Played], revealed: Cards) -> None:
        """A pile in hand shows which of the plays that nobody doubted were bluffs."""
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
