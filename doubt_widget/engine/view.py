"""What one seat knows at one moment."""

from __future__ import annotations

from itertools import takewhile
from typing import Literal, NamedTuple, TypeAlias

from doubt_widget.engine.actions import Claim, Play
from doubt_widget.engine.cards import (
    Cards,
    Pack,
    Rank,
    cards_text,
    is_truthful,
    matching_cards,
    parse_rank,
)
from doubt_widget.engine.log import EventLog
from doubt_widget.engine.rules import Rules
from doubt_widget.engine.still_pictures import Drawing, Row
from doubt_widget.engine.turn_order import TurnOrder, followers, turn_order

Phase: TypeAlias = Literal["play", "doubt", "over"]


class View(NamedTuple):
    """All that a seat may know, and nothing else. It never changes.

    `ranks`, `max_cards` and `may_pass` describe what the seat may play now; they are empty,
    0 and False when it is not to play. `claimable` is what the next play may claim, whoever
    makes it.
    """

    seat: int
    rules: Rules
    players: int
    names: tuple[str, ...]
    phase: Phase
    actor: int | None
    claim: Claim | None
    winner: int | None
    hand: Cards
    hand_sizes: tuple[int, ...]
    pile_size: int
    aside_size: int
    events: EventLog
    ranks: tuple[Rank, ...]
    max_cards: int
    claimable: tuple[Rank, ...]
    dealer: int
    places: tuple[int, ...]
    discarded: Cards

    @property
    def pack(self) -> Pack:
        """All the cards of the game, sorted."""
        return self.rules.pack(self.players)

    @property
    def may_pass(self) -> bool:
        return self.rules.passing and self.max_cards > 0 and self.claim is not None

    @property
    def ranks_if_believed(self) -> tuple[Rank, ...]:
        """What the next player may claim if the claim on the pile stands."""
        return self.claimable if self.claim else ()

    @property
    def ranks_in_play(self) -> tuple[Rank, ...]:
        """The ranks that the pack has, and that have not been discarded."""
        return self.pack.ranks_without(self.discarded)

    def ranks_after(self, rank: str | int) -> tuple[Rank, ...]:
        """The claims that may follow a claim of `rank`, among the ranks in play."""
        return followers(self.rules.rank_order, self.ranks_in_play)[parse_rank(rank).order]

    @property
    def order(self) -> TurnOrder:
        out = self.places if self.winner is None else ()
        return turn_order(self.players, self.rules.doubters, out)

    @property
    def asked(self) -> tuple[int, ...]:
        """The seats that may still doubt the open claim, in the order that they are asked."""
        if self.phase != "doubt" or self.claim is None:
            return ()
        doubters = self.order.doubters(self.claim.seat)
        return doubters[doubters.index(self.actor) :]

    @property
    def is_last_play(self) -> bool:
        """Whether the claim on the pile emptied its player's hand."""
        return self.claim is not None and not self.hand_sizes[self.claim.seat]

    @property
    def passes(self) -> int:
        """How many seats have just passed in a row."""
        return len([*takewhile(lambda event: event.kind == "passed", reversed(self.events))])

    @property
    def next_player(self) -> int | None:
        """Who plays if the open claim stands. Nobody does if that ends the game."""
        if self.phase != "doubt" or self.claim is None:
            return None
        others = self.order.after(self.claim.seat)
        goes_on = self.rules.ending == "last_loses" and len(others) > 1
        return others[0] if goes_on or not self.is_last_play else None

    @property
    def ends_game(self) -> bool:
        """Whether the game is over if the open claim stands."""
        return self.phase == "doubt" and self.next_player is None

    @property
    def can_be_true(self) -> bool:
        """Whether the seat is to play, and holds a card that it could claim truly."""
        return any(matching_cards(self.hand, rank) for rank in self.ranks)

    @property
    def true_last_play(self) -> Play | None:
        """The true play of its whole hand that the seat may make now, if there is one."""
        if not 0 < len(self.hand) <= self.max_cards:
            return None
        rank = self.ranks[0] if self.hand[0].is_joker else self.hand[0].rank
        is_true = rank in self.ranks and is_truthful(self.hand, rank, len(self.hand))
        return Play(self.hand, rank) if is_true else None

    @property
    def goes_out_if_believed(self) -> bool:
        """Whether the seat is sure to be the next one out if it believes the open claim."""
        if self.next_player != self.seat or self.is_last_play or self.actor != self.seat:
            return False
        rules = self.rules
        # Where others are still to be asked, their doubt must change neither the turn nor the rank.
        is_turn_safe = len(self.asked) == 1 or (
            rules.leader == "next" and rules.fresh_rank == "continue" and not rules.discard_sets
        )
        return is_turn_safe and self.if_believed().true_last_play is not None

    def next_seat(self, seat: int) -> int:
        """The first seat on the left of `seat` that is still in."""
        return self.order.next(seat)

    def if_believed(self) -> View:
        """This view as it would be if the open claim stood, but without the answers' events."""
        actor = self.next_player
        if actor is None or self.claim is None:
            return self
        out = (self.claim.seat,) if self.is_last_play else ()
        view = self._replace(phase="play", actor=actor, places=self.places + out)
        if actor != self.seat:
            return view
        most = min(len(self.hand), self.rules.max_cards or len(self.hand))
        return view._replace(ranks=self.claimable, max_cards=most)

    @property
    def status(self) -> str:
        """Where the game stands, in a few words."""
        names, claim = self.names, self.claim
        if self.actor is None:
            return f"won by {names[self.winner or 0]}"
        turn = f"{names[self.actor]} to {'play' if self.phase == 'play' else 'doubt or believe'}"
        return f"{names[claim.seat]} claimed {claim.words}, {turn}" if claim else turn

    def drawing(self, rows: list[Row]) -> Drawing:
        """These hands and piles, over the discarded sets, which everybody has seen."""
        sets = [Row("Discarded", len(self.discarded), self.discarded)] if self.discarded else []
        return Drawing(self.rules.title, self.status, rows + sets)

    def __repr__(self) -> str:
        hand = cards_text(self.hand) or "no cards"
        return f"<View of {self.names[self.seat]}: {hand}; {self.status}>"

    def _repr_html_(self) -> str:
        rows = [
            Row(name, size, self.hand if seat == self.seat else None)
            for seat, (name, size) in enumerate(zip(self.names, self.hand_sizes, strict=True))
        ]
        return self.drawing([*rows, Row("Pile", self.pile_size, None)])._repr_html_()
