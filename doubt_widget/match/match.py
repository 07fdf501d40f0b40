"""One game among people and bots, seen from any number of screens."""

from __future__ import annotations

from collections.abc import Callable, Set
from contextlib import suppress

from doubt_widget import bots
from doubt_widget.bots.game_loop import FailedBotError
from doubt_widget.engine import Doubt
from doubt_widget.match import protocol, record
from doubt_widget.match.intents import Handler, carry_out, respond
from doubt_widget.match.lineup import DEFAULT_BOT, Player
from doubt_widget.match.record import SavedMatch
from doubt_widget.match.settings import Settings
from doubt_widget.match.snapshot import snapshot
from doubt_widget.match.state import MatchState
from doubt_widget.match.viewer import Role, Viewer
from doubt_widget.text import language

REVEAL_BEATS = 3.3  # How long a screen takes to act a reveal out, in units of `pace`.


class Match(MatchState):
    """`handle` is a screen's only way in, and `snapshot` its only way out. It takes no lock.

    With a `clock`, call `tick` at each `deadline`. Without one, the owner's browser keeps the time.
    """

    stand_in: Player = DEFAULT_BOT
    absent: Set[int] = frozenset()  # People who have left. Nobody waits for them.

    @classmethod
    def resume(
        cls,
        saved: SavedMatch,
        settings: Settings | None = None,
        clock: Callable[[], float] | None = None,
    ) -> Match:
        """The match of a record. It has the record's settings unless others are given."""
        match = cls(saved.lineup, saved.game, settings or Settings(**saved.settings), clock)
        match.guesses = {(guess.play, guess.seat): guess for guess in saved.guesses}
        match.decisions, match.earlier_guesses = list(saved.decisions), saved.earlier_guesses
        match.earlier_results, match.is_copy = saved.earlier_results, saved.is_copy
        return match

    def join(self, role: Role, seat: int | None = None, settings: Settings | None = None) -> Viewer:
        """A new screen. Only a player has a `seat`; `settings` are for its coach and x-ray."""
        return Viewer(self, role, seat, settings or self.settings)

    def handle(
        self, viewer: Viewer, message: object, handler: Handler = carry_out
    ) -> protocol.Reply:
        """Carry out a browser's message. A table's `handler` also takes those about other games."""
        with language(viewer.language):
            return respond(viewer, message, handler)

    def snapshot(self, viewer: Viewer) -> protocol.Snapshot:
        limit, left = self._time_limit(), None
        if self.clock and limit and not self.settings.paused and not self.is_bot_to_move:
            left = max(0.0, round(self._counts_from + limit - self.clock(), 1))
        with language(viewer.language):
            return snapshot(viewer, left)

    def record(self) -> str:
        return record.encode(self)

    @property
    def deadline(self) -> float | None:
        """When `tick` next has something to do, by the clock."""
        if self.clock is None or self.settings.paused or self.is_over or self.is_stopped:
            return None
        if self.is_bot_to_move or not self.absent.isdisjoint(self.waiting_for()):
            return self._counts_from + self.beats * self.settings.pace
        limit = self._time_limit()
        return self._counts_from + limit if limit else None

    def tick(self) -> bool:
        """Make the move that is due, if any: a bot's, or that of a person who is out of time."""
        deadline = self.deadline
        if self.clock is None or deadline is None or self.clock() < deadline:
            return False
        with suppress(FailedBotError):
            if self.is_bot_to_move:
                self.step_visibly()
            else:
                waiting = self.waiting_for()
                self._stand_in_for([seat for seat in waiting if seat in self.absent] or waiting)
        return True

    def pause(self, is_paused: bool = True) -> None:
        """Stop the clock and the players, or go on with the whole time for the decision in hand."""
        self.settings.paused = is_paused
        self.waiting_since = self.clock() if self.clock else 0.0

    @property
    def _counts_from(self) -> float:
        """When the time for the decision in hand begins: after any reveal has been seen."""
        plays = self.history.plays
        is_revealing = bool(plays) and plays[-1].revealed_at == self.history.moves
        return self.waiting_since + is_revealing * REVEAL_BEATS * self.settings.pace

    def _time_limit(self) -> float:
        if self.is_over:
            return 0
        is_ordinary_claim = self.game.phase == "doubt" and not self.is_last_play
        return self.settings.countdown if is_ordinary_claim else self.settings.turn_seconds

    def _stand_in_for(self, seats: list[int]) -> None:
        """A claim is believed. A play, or an answer to a last play, needs a bot's judgement."""
        bot = bots.resolve(self.stand_in)
        if self.game.phase == "play":
            self.act(bot(self.game.view(seats[0]), self.rng(seats[0])), "stand_in")
        elif self.is_last_play:
            views = [self.game.view(seat)._replace(actor=seat) for seat in seats]
            doubts = {v.seat: bots.resolve(bot)(v, self.rng(v.seat)) == Doubt() for v in views}
            self.answer(doubts, "stand_in")
        else:
            self.answer(dict.fromkeys(seats, False), "stand_in")
        self.skip_accepts()
