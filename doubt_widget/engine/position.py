"""Where the cards are, whose decision it is, and how each action changes that."""

from __future__ import annotations

from dataclasses import dataclass, fields
from operator import attrgetter
from typing import Any, TypeAlias, TypeVar

from doubt_widget.engine.actions import Claim, Play
from doubt_widget.engine.cards import RANKS, Cards, Rank, is_truthful, sort_cards
from doubt_widget.engine.events import (
    Accepted,
    Doubted,
    Event,
    Passed,
    Played,
    Revealed,
    SetAside,
    Took,
    Won,
)
from doubt_widget.engine.rules import Rules
from doubt_widget.engine.view import Phase

T = TypeVar("T")
Snapshot: TypeAlias = tuple[Any, ...]


@dataclass(slots=True)
class Position:
    """The rules at work. Its methods take legal actions only, and return their events.

    Every field holds an immutable value, so a snapshot for undo is one small tuple.
    """

    rules: Rules
    hands: tuple[Cards, ...]
    pile: Cards
    aside: Cards
    actor: int  # Stale once the game is over.
    ranks: tuple[Rank, ...]  # What the next play may claim.
    shown_sizes: tuple[int, ...]  # As announced, which differs only under count lies.
    shown_pile: int
    phase: Phase = "play"
    claim: Claim | None = None
    laid: Cards = ()  # The cards behind the claim.
    doubters: tuple[int, ...] = ()  # Secret until all have answered.
    passes: int = 0
    winner: int | None = None

    def snapshot(self) -> Snapshot:
        """The arguments that make this position again."""
        values: Snapshot = _all_fields(self)
        return values

    def most_cards(self) -> int:
        """The most cards that the actor may lay, or claim."""
        size, limit = len(self.hands[self.actor]), self.rules.max_cards
        return size if limit is None or size < limit else limit

    def may_pass(self) -> bool:
        return self.rules.passing and self.claim is not None

    def play(self, play: Play, rank: Rank, rest_of_hand: Cards) -> tuple[Event, ...]:
        seat, count = self.actor, play.count
        shown = max(1, self.shown_sizes[seat] - count) if rest_of_hand else 0
        self.hands = replaced(self.hands, seat, rest_of_hand)
        self.shown_sizes = replaced(self.shown_sizes, seat, shown)
        self.pile += play.cards
        self.shown_pile += count
        self.laid = play.cards
        self.claim = Claim._make((seat, rank, count))
        self.ranks = self.rules.ranks_after(rank)
        self.passes = 0
        self.phase = "doubt"
        self.actor = self._left_of(seat)
        return (Played(seat, rank, count, play.cards),)

    def answer(self, claim: Claim, doubts: bool) -> tuple[Event, ...]:
        """The actor doubts or accepts the open claim."""
        seat, mode = self.actor, self.rules.doubters
        following = self._left_of(seat)
        if mode == "together":
            return self._answer_in_secret(claim, doubts)
        if doubts:
            return (Doubted(seat, claim.seat), *self._reveal(claim, (seat,)))
        if mode == "next" or following == claim.seat:
            return (Accepted(seat), *self._let_stand(claim))
        self.actor = following
        return (Accepted(seat),)

    def pass_turn(self, claim: Claim) -> tuple[Event, ...]:
        seat, size = self.actor, len(self.pile)
        self.passes += 1
        if self.passes < len(self.hands):
            self.actor = self._left_of(seat)
            return (Passed(seat),)
        self.aside = sort_cards(self.aside + self.pile)
        self._clear_pile(leader=claim.seat, wrongly_doubted=False)
        return (Passed(seat), SetAside(size))

    def _answer_in_secret(self, claim: Claim, doubts: bool) -> tuple[Event, ...]:
        if doubts:
            self.doubters += (self.actor,)
        self.actor = self._left_of(self.actor)
        if self.actor != claim.seat:
            return ()
        doubters, self.doubters = self.doubters, ()
        players = len(self.hands)
        asked = [(claim.seat + step) % players for step in range(1, players)]
        answers = [Doubted(s, claim.seat) if s in doubters else Accepted(s) for s in asked]
        return (*answers, *(self._reveal(claim, doubters) if doubters else self._let_stand(claim)))

    def _let_stand(self, claim: Claim) -> tuple[Event, ...]:
        self.phase = "play"
        self.actor = self._left_of(claim.seat)
        return self._win_if_out(claim.seat)

    def _reveal(self, claim: Claim, doubters: tuple[int, ...]) -> tuple[Event, ...]:
        truthful = is_truthful(self.laid, claim.rank, claim.count)
        events: list[Event] = [Revealed(claim.seat, self.laid, truthful)]
        takers = doubters if truthful else (claim.seat,)
        from_top = self.pile[::-1]
        for turn, taker in enumerate(takers):
            if share := sort_cards(from_top[turn :: len(takers)]):
                self.hands = replaced(self.hands, taker, sort_cards(self.hands[taker] + share))
                events.append(Took(taker, len(share), share))
        leaders = {
            "winner": claim.seat if truthful else doubters[0],
            "taker": takers[0],
            "next": self._left_of(claim.seat),
        }
        self._clear_pile(leaders[self.rules.leader], wrongly_doubted=truthful)
        return (*events, *self._win_if_out(claim.seat))

    def _clear_pile(self, leader: int, wrongly_doubted: bool) -> None:
        self.pile = self.laid = ()
        self.claim = None
        self.shown_sizes = tuple(map(len, self.hands))
        self.shown_pile = self.passes = 0
        self.phase = "play"
        self.actor = leader
        if frees_rank(self.rules, wrongly_doubted):
            self.ranks = RANKS

    def _win_if_out(self, seat: int) -> tuple[Event, ...]:
        if self.hands[seat]:
            return ()
        self.phase = "over"
        self.winner = seat
        return (Won(seat),)

    def _left_of(self, seat: int) -> int:
        return (seat + 1) % len(self.hands)


_all_fields = attrgetter(*(field.name for field in fields(Position)))


def frees_rank(rules: Rules, wrongly_doubted: bool) -> bool:
    """Whether any rank may be led on the pile that has just been cleared."""
    if rules.fresh_rank == "any_unless_true":
        return not wrongly_doubted
    return rules.fresh_rank == "any"


def replaced(items: tuple[T, ...], index: int, item: T) -> tuple[T, ...]:
    changed = list(items)
    changed[index] = item
    return tuple(changed)
