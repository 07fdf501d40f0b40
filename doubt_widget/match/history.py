"""A summary of every position and play of a game, for undo, the timeline and guesses."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple
from zlib import crc32

from doubt_widget.engine import Accepted, Doubted, Event, Game, Played, Revealed


class Moment(NamedTuple):
    """A summary of one position."""

    actor: int | None
    decider: int | None  # The actor, unless the next move was another seat's doubt out of turn.
    events: int  # How many the game had.
    is_claim_open: bool
    sizes: tuple[int, ...]
    announced: tuple[int, ...]  # The sizes as other seats see them.
    is_visible: bool  # The move to it was more than a claim being believed.
    is_out_of_turn: bool  # The actor may doubt, but is not the next to play.


class PastPlay(NamedTuple):
    """A play, with the moves at which it was made and revealed."""

    move: int  # The position just after it.
    played: Played
    revealed_at: int | None = None


class History:
    """Every position and play of a game. It holds hidden cards, so show it with care.

    `moments[n]` is the position after `n` moves.
    """

    def __init__(self, game: Game) -> None:
        start = game.at(0)
        self.deal = crc32(str(start.hands).encode())  # By it, a game that is opened twice is known.
        self.is_short_deal = len(start.aside) > game.rules.removed
        self._read(game)

    @property
    def moves(self) -> int:
        return len(self.moments) - 1

    @property
    def last_play(self) -> int:
        return len(self.plays) - 1

    def follow(self, game: Game) -> None:
        """Come up to date with the game, after its moves or undos."""
        if game.moves == self.moves + 1:
            self._add(game, game.events[self.moments[-1].events :])
        elif game.moves == self.moves - 1:
            self._drop()
        else:  # An interrupt, or a watcher that moves, has made it miss some.
            self._read(game)

    def _read(self, game: Game) -> None:
        """Rebuild `moments` and `plays` by replaying the game from its start."""
        self.moments: list[Moment] = []
        self.plays: list[PastPlay] = []  # As in `dw.history`, with any that the game began with.
        replay = game.at(0)
        opening = [event for event in replay.events if isinstance(event, Played)]
        self._add(replay, opening[-1:] if replay.claim else ())
        for action in game.actions:
            self._add(replay, replay.apply(action))

    def _add(self, game: Game, events: Sequence[Event]) -> None:
        """Add the moment that these events led to, and note any play or reveal among them."""
        move, claim = len(self.moments), game.claim
        if events and isinstance(events[0], Doubted) and game.rules.doubters == "anyone":
            self.moments[-1] = self.moments[-1]._replace(decider=events[0].seat)
        asked_first = claim and game.order.next(claim.seat)
        moment = Moment(
            game.actor,
            game.actor,
            len(game.events),
            game.phase == "doubt",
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

    def _drop(self) -> None:
        """Forget the last move."""
        undone = self.moves
        self.moments.pop()
        self.moments[-1] = self.moments[-1]._replace(decider=self.moments[-1].actor)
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
