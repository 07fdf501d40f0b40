"""A short record of every position of a game, for undo and for the timeline."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Literal, NamedTuple

from doubt_widget.engine import Accepted, Event, Game, Played, Revealed, is_truthful


class Mark(NamedTuple):
    """A bluff is marked at the position after it, and a doubt at that of its reveal."""

    move: int
    seat: int
    kind: Literal["caught", "wrong", "bluff"]


class Moment(NamedTuple):
    """A position."""

    actor: int | None
    sizes: tuple[int, ...]
    announced: tuple[int, ...]
    visible: bool  # The move to it was more than a claim being believed.
    out_of_turn: bool  # The actor may doubt, but is not the next to play.


class Chronicle:
    """`moments[n]` is the position after `n` moves. It holds secrets: show it with care."""

    def __init__(self, game: Game) -> None:
        self.moments: list[Moment] = []
        self.marks: list[Mark] = []
        replay = game.at(0)
        self.add(replay, ())
        for action in game.actions:
            self.add(replay, replay.apply(action))

    @property
    def moves(self) -> int:
        return len(self.moments) - 1

    def add(self, game: Game, events: Sequence[Event]) -> None:
        move, sizes = len(self.moments), tuple(map(len, game.hands))
        visible = not all(isinstance(event, Accepted) for event in events)
        asked_first = game.claim and (game.claim.seat + 1) % game.players
        out_of_turn = game.phase == "doubt" and game.actor != asked_first
        self.moments.append(Moment(game.actor, sizes, game.shown_sizes, visible, out_of_turn))
        for event in events:
            if isinstance(event, Revealed):
                self.marks.append(Mark(move, event.seat, "wrong" if event.truthful else "caught"))
            elif isinstance(event, Played) and is_bluff(event):
                self.marks.append(Mark(move, event.seat, "bluff"))

    def drop(self) -> None:
        self.moments.pop()
        while self.marks and self.marks[-1].move > self.moves:
            self.marks.pop()

    def visible_move(self, start: int, direction: int) -> int:
        """The nearest position before or after `start` at which something showed, or an end."""
        move = start + direction
        while 0 < move < self.moves and not self.moments[move].visible:
            move += direction
        return min(max(move, 0), self.moves)


def is_bluff(play: Played) -> bool | None:
    """None if the cards were not seen."""
    return None if play.cards is None else not is_truthful(play.cards, play.rank, play.count)
