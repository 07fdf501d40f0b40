"""What one seat knows at one moment."""

from __future__ import annotations

from typing import Literal, NamedTuple, TypeAlias

from doubt_widget.engine import drawing
from doubt_widget.engine.actions import Claim
from doubt_widget.engine.cards import Cards, Rank, cards_text
from doubt_widget.engine.log import EventLog
from doubt_widget.engine.rules import Rules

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
    def pack(self) -> Cards:
        """All the cards of the game, sorted."""
        return self.rules.pack(self.players)

    @property
    def ranks_if_believed(self) -> tuple[Rank, ...]:
        """What the next player may claim if the claim on the pile stands."""
        return self.rules.ranks_after(self.claim.rank) if self.claim else ()

    @property
    def asked(self) -> tuple[int, ...]:
        """The seats that may still doubt the open claim, in the order that they are asked."""
        claim, actor, players = self.claim, self.actor, self.players
        if self.phase != "doubt" or claim is None or actor is None:
            return ()
        count = 1 if self.rules.doubters == "next" else (claim.seat - actor) % players
        return tuple((actor + step) % players for step in range(count))

    def next_seat(self, seat: int) -> int:
        """The seat on the left of `seat`."""
        return (seat + 1) % self.players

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
