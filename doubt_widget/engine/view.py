"""What one seat knows at one moment."""

from __future__ import annotations

from typing import Literal, NamedTuple, TypeAlias

from doubt_widget.engine import drawing
from doubt_widget.engine.actions import Claim
from doubt_widget.engine.cards import Cards, Pack, Rank, cards_text
from doubt_widget.engine.log import EventLog
from doubt_widget.engine.rules import Rules
from doubt_widget.engine.turn_order import TurnOrder, turn_order

Phase: TypeAlias = Literal["play", "doubt", "over"]


class View(NamedTuple):
    """All that a seat may know, and nothing else. It never changes.

    `ranks`, `max_cards` and `may_pass` describe what the seat may play now; they are empty,
    0 and False when it is not to play.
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
    may_pass: bool

    @property
    def pack(self) -> Pack:
        """All the cards of the game, sorted."""
        return self.rules.pack(self.players)

    @property
    def ranks_if_believed(self) -> tuple[Rank, ...]:
        """What the next player may claim if the claim on the pile stands."""
        return self.rules.ranks_after(self.claim.rank) if self.claim else ()

    @property
    def order(self) -> TurnOrder:
        return turn_order(self.players, self.rules.doubters)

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
    def next_player(self) -> int | None:
        """Who plays if the open claim stands. Nobody does after a last play."""
        if self.phase != "doubt" or self.claim is None or self.is_last_play:
            return None
        return self.order.next(self.claim.seat)

    def next_seat(self, seat: int) -> int:
        """The seat on the left of `seat`."""
        return self.order.next(seat)

    def if_believed(self) -> View:
        """This view as it would be if the open claim stood, but without the answers' events."""
        actor = self.next_player
        if actor is None:
            return self
        if actor != self.seat:
            return self._replace(phase="play", actor=actor)
        return self._replace(
            phase="play",
            actor=actor,
            ranks=self.ranks_if_believed,
            max_cards=min(len(self.hand), self.rules.max_cards or len(self.hand)),
            may_pass=self.rules.passing,
        )

    def __repr__(self) -> str:
        state = drawing.status(self.names, self.phase, self.actor, self.claim, self.winner)
        return f"<View of {self.names[self.seat]}: {cards_text(self.hand) or 'no cards'}; {state}>"

    def _repr_html_(self) -> str:
        rows = [
            drawing.Row(name, size, self.hand if seat == self.seat else None)
            for seat, (name, size) in enumerate(zip(self.names, self.hand_sizes, strict=True))
        ]
        rows.append(drawing.Row("Pile", self.pile_size, None))
        state = drawing.status(self.names, self.phase, self.actor, self.claim, self.winner)
        return drawing.Drawing(self.rules.title, state, rows)._repr_html_()
