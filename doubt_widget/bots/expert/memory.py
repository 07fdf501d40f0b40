"""What the expert remembers: where cards are, where they are said to be, and players' habits."""

from __future__ import annotations

import copy

from doubt_widget.bots.tactics import rank_counts
from doubt_widget.engine import JOKER, Cards, Played, Revealed, Took, View
from doubt_widget.probability import CardCounter
from doubt_widget.probability.ledger import carries_on

RANK_COUNT = JOKER.order
LARGE_PILE = 7

# Both habits are tallied by the size of the claim (1, 2, more), and then in these situations.
ON_A_LEAD = 3
ON_A_LARGE_PILE, AGAINST_ME, WHEN_NEXT, RIGHTLY = 3, 4, 5, 6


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

    def __deepcopy__(self, memo: object) -> Tally:
        twin = Tally(0)
        twin.counts, twin.shares = self.counts[:], self.shares[:]
        return twin


def size_class(count: int) -> int:
    return count - 1 if count < 3 else 2


class Memory:
    """One seat's reading of a game. Lists by seat end with an entry for all rivals together."""

    def __init__(self) -> None:
        self.counter = CardCounter()
        self._view: View | None = None
        self._read = 0
        self._sizes: list[int] = []

    def update(self, view: View) -> None:
        """Read the view's new events, or all of them if it is of another game."""
        earlier = self._view
        if earlier is None or not (
            view.events.continues(earlier.events) or carries_on(view, earlier)
        ):
            self._start(view)
        self._view = view
        self.counter.update(view)
        for event in view.events[self._read :]:
            if event.kind == "accepted":
                self._answer(event.seat, False)
            elif event.kind == "played":
                self._play(event)
            elif event.kind == "doubted":
                self._answer(event.seat, True)
            elif event.kind == "revealed":
                self._reveal(event)
            elif event.kind == "took":
                self._take(event)
            elif event.kind == "set_aside":
                self._clear_pile()
            elif event.kind == "dealt":
                self._sizes[event.seat] = event.count
        self._read = len(view.events)

    def copy(self) -> Memory:
        # The view and the plays are immutable, and long to copy.
        shared: dict[int, object] = {id(item): item for item in (self._view, *self.pile)}
        return copy.deepcopy(self, shared) if self._view else Memory()

    def emptied(self, seat: int, rank: int) -> float:
        """From 1, if the seat has claimed the rank and picked nothing up since, down to 0."""
        mark = self._picked_up_at_claim[seat][rank]
        return 0.0 if mark < 0 else 1 / (1 + 0.2 * (self._picked_up[seat] - mark))

    def _start(self, view: View) -> None:
        seats = range(view.players)
        self._read = self.plays = 0
        self._seat, self._players = view.seat, view.players
        self.lying = [Tally(4) for _ in range(view.players + 1)]
        self.sizing = [Tally(3) for _ in range(view.players + 1)]
        self.doubting = [Tally(7) for _ in range(view.players + 1)]
        # Cards that a seat picked up, if the claims made of them were true.
        self.rumoured = [[0] * RANK_COUNT for _ in seats]
        self._sizes = [0] * view.players
        self._picked_up = [0] * view.players
        self._picked_up_at_claim = [[-1] * RANK_COUNT for _ in seats]
        self._clear_pile()

    def _clear_pile(self) -> None:
        self.pile: list[Played] = []
        self.claimed = [0] * RANK_COUNT
        self._pile_size = 0
        self._doubters: list[int] = []
        self._revealed: Cards = ()

    def _note(self, tallies: list[Tally], seat: int, situation: int, yes: bool) -> None:
        tallies[seat].add(situation, yes)
        if seat != self._seat:
            tallies[-1].add(situation, yes)

    def _play(self, play: Played) -> None:
        if self.pile:
            self._settle(self.pile[-1])
        self.plays += 1
        self.pile.append(play)
        self.claimed[play.rank.order] += play.count
        self._pile_size += play.count
        self._sizes[play.seat] -= play.count
        for situation in range(3):
            self._note(self.sizing, play.seat, situation, size_class(play.count) == situation)

    def _settle(self, play: Played) -> None:
        """Note what a play says of its seat's hand, once the play itself is no longer judged."""
        seat, rank = play.seat, play.rank.order
        self._picked_up_at_claim[seat][rank] = self._picked_up[seat]
        self.rumoured[seat][rank] = max(0, self.rumoured[seat][rank] - play.count)

    def _answer(self, seat: int, doubts: bool) -> None:
        play = self.pile[-1]
        if self._sizes[play.seat] <= 0:
            return  # Everyone doubts a last play, so it shows no habit.
        self._note(self.doubting, seat, size_class(play.count), doubts)
        if self._pile_size >= LARGE_PILE:
            self._note(self.doubting, seat, ON_A_LARGE_PILE, doubts)
        if play.seat == self._seat:
            self._note(self.doubting, seat, AGAINST_ME, doubts)
        if seat == (play.seat + 1) % self._players:
            self._note(self.doubting, seat, WHEN_NEXT, doubts)
        if doubts:
            self._doubters.append(seat)

    def _reveal(self, reveal: Revealed) -> None:
        play = self.pile[-1]
        self._settle(play)
        self._revealed = reveal.cards
        if self._sizes[play.seat] > 0:
            self._note_truth(play, reveal.truthful)
        for seat in self._doubters:
            self._note(self.doubting, seat, RIGHTLY, not reveal.truthful)

    def _note_truth(self, play: Played, truthful: bool) -> None:
        self._note(self.lying, play.seat, size_class(play.count), not truthful)
        if play == self.pile[0]:
            self._note(self.lying, play.seat, ON_A_LEAD, not truthful)

    def _take(self, took: Took) -> None:
        seat, unseen = took.seat, self.pile[:-1]
        self._sizes[seat] += took.count
        for play in unseen:
            if play.seat != seat:
                self._picked_up[seat] += play.count
            if play.cards is None:
                self.rumoured[seat][play.rank.order] += play.count
        if took.cards and took.count == self._pile_size:
            self._read_pile(took.cards, unseen)
        self._clear_pile()

    def _read_pile(self, cards: Cards, plays: list[Played]) -> None:
        """A pile in hand shows which of the plays that nobody doubted were bluffs."""
        own = [card for play in plays for card in play.cards or ()]
        known = rank_counts([*own, *self._revealed])
        found = [all_ - mine for all_, mine in zip(rank_counts(cards), known, strict=True)]
        others = [play for play in plays if play.cards is None]
        for play in others:
            matching = found[play.rank.order] + found[JOKER.order]
            if matching < play.count:
                self._note_truth(play, False)
            elif matching >= sum(other.count for other in others if other.rank is play.rank):
                self._note_truth(play, True)
