"""A summary of every position and play of a game, for undo, the timeline and guesses."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from doubt_widget.engine import Accepted, Event, Game, Played, Revealed


class Moment(NamedTuple):
    """A position."""

    actor: int | None
    sizes: tuple[int, ...]
    announced: tuple[int, ...]  # The sizes as other seats see them.
    is_visible: bool  # The move to it was more than a claim being believed.
    is_out_of_turn: bool  # The actor may doubt, but is not the next to play.


class PastPlay(NamedTuple):
    move: int  # The position just after it.
    played: Played
    revealed_at: int | None = None


class History:
    """`moments[n]` is the position after `n` moves. It holds hidden cards: show it with care."""

    def __init__(self, game: Game) -> None:
        self.moments: list[Moment] = []
        self.plays: list[PastPlay] = []  # As in `dw.history`, with any that the game began with.
        replay = game.at(0)
        opening = [event for event in replay.events if isinstance(event, Played)]
        self.add(replay, opening[-1:] if replay.claim else ())
        for action in game.actions:
            self.add(replay, replay.apply(action))

    @property
    def moves(self) -> int:
        return len(self.moments) - 1

    @property
    def last_play(self) -> int:
        return len(self.plays) - 1

    def add(self, game: Game, events: Sequence[Event]) -> None:
        move, claim = len(self.moments), game.claim
        asked_first = claim and game.order.next(claim.seat)
        moment = Moment(
            game.actor,
            tuple(map(len, game.hands)),
            game.shown_sizes,
            is_visible=not all(isinstance(event, Accepted) for event in events),
            is_out_of_turn=game.phase == "doubt" and game.actor != asked_first,
        )
        self.moments.append(moment)
        for event in events:
            if isinstance(event, Played):
                self.plays.append(PastPlay(move, event))
            elif isinstance(event, Revealed):
                self.plays[-1] = self.plays[-1]._replace(revealed_at=move)

    def drop(self) -> None:
        """Forget the last move."""
        undone = self.moves
        self.moments.pop()
        if self.plays and self.plays[-1].move == undone:
            self.plays.pop()
        elif self.plays and self.plays[-1].revealed_at == undone:
            self.plays[-1] = self.plays[-1]._replace(revealed_at=None)

    def visible_move(self, start: int, direction: int) -> int:
        """The nearest position before or after `start` at which something showed, or an end."""
        move = start + direction
        while 0 < move < self.moves and not self.moments[move].is_visible:
            move += direction
        return min(max(move, 0), self.moves)
