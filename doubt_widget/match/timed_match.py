"""A match whose time a server keeps: deadlines, stand-ins, and calls out of turn."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence, Set
from contextlib import suppress
from dataclasses import dataclass
from typing import Final

from doubt_widget import bots
from doubt_widget.bots.game_loop import FailedBotError
from doubt_widget.engine import Accept, Action, Doubt, Event, Game
from doubt_widget.match.decisions import Notes
from doubt_widget.match.lineup import DEFAULT_BOT, Lineup, Player
from doubt_widget.match.match import Match
from doubt_widget.match.stopwatch import Stopwatch

REVEAL_BEATS = 3.3  # How long a screen takes to act a reveal out, in units of `pace`.
LATE_TAP_SECONDS = 1.5  # After a timeout, a phone refuses taps on its next decision for so long.
SECONDS_TO_CALL = 2.0  # Where the first caller is the doubter, bots wait so long for people.
FIRST_DECISIONS = 2  # A beginner has more time for so many plays, and for as many answers.
BEGINNERS_SECONDS = 15.0  # How much more.


@dataclass(frozen=True)
class Timing:
    """How a timed match is paced. A limit of 0 seconds waits for ever."""

    pace: float = 1.0  # Seconds for a bot's move.
    countdown: float = 8.0  # Seconds to answer an ordinary claim.
    turn_seconds: float = 0.0  # Seconds to play, or to answer a last play.
    stand_in: Player = DEFAULT_BOT
    first_caller: bool = False  # Where anyone may doubt, the first to call is the doubter.
    beginners: Set[int] = frozenset()  # Seats whose people have not played before.


class TimedMatch(Match):
    """A match that moves its bots and stands in for people. Call `tick` at each `deadline`."""

    def __init__(
        self,
        lineup: Lineup,
        game: Game | None,
        notes: Notes,
        timing: Timing,
        clock: Callable[[], float],
    ) -> None:
        super().__init__(lineup, game, notes)
        self.timing: Final = timing
        self._stopwatch = Stopwatch(clock, self.humans)
        self._absent: frozenset[int] = frozenset()
        self._play_bots_passed = (
            -1
        )  # The last play on which the bots had their call, and kept quiet.
        self.start()

    @property
    def absent(self) -> Set[int]:
        return self._absent

    @property
    def is_frozen(self) -> bool:
        return self._stopwatch.is_paused

    @property
    def is_bot_to_move(self) -> bool:
        return super().is_bot_to_move and not self._is_open_to_calls

    @property
    def decision_began(self) -> float:
        """The moment, by the clock, from which the decision in hand could be made."""
        return self._stopwatch.began

    @property
    def seconds_left(self) -> float | None:
        limit = self._time_limit()
        if not limit or self.is_frozen or self.is_bot_to_move:
            return None
        return max(0.0, round(self.decision_began + limit - self._stopwatch.clock(), 1))

    @property
    def deadline(self) -> float | None:
        """When `tick` next has something to do, by the clock."""
        if self.is_frozen or self.is_over or self.is_stopped:
            return None
        if self._is_open_to_calls and self._play_bots_passed != self.game.plays:
            return self.decision_began + SECONDS_TO_CALL
        if self.is_bot_to_move or not self.absent.isdisjoint(self.waiting_for()):
            return self.decision_began + self.beats * self.timing.pace
        limit = self._time_limit()
        return self.decision_began + limit if limit else None

    def tick(self) -> bool:
        """Make the move that is due, if any: a bot's, or that of a person who is out of time."""
        deadline = self.deadline
        if deadline is None or self._stopwatch.clock() < deadline:
            return False
        with suppress(FailedBotError):
            if self._is_open_to_calls and self._play_bots_passed != self.game.plays:
                self._let_bots_call()
            elif self.is_bot_to_move:
                self.step_visibly()
            else:
                waiting = self.waiting_for()
                self._decide_for([seat for seat in waiting if seat in self.absent] or waiting)
                self.skip_accepts()
        return True

    def pause(self, is_paused: bool = True) -> None:
        """Stop the clock and the players, or go on with the whole time for the decision in hand."""
        if is_paused != self.is_frozen:
            self._stopwatch.pause(is_paused)

    def attend(self, connected: Iterable[int], absent: Iterable[int]) -> None:
        """Say whose phones are connected, and whose seats a stand-in has. A seat may be neither."""
        self._stopwatch.connect(connected)
        self._absent = frozenset(absent)

    def forget_time(self) -> None:
        """Record no seconds for the decision in hand, as it began before a restart."""
        self._stopwatch.is_known = False

    @property
    def _is_open_to_calls(self) -> bool:
        """Whether a claim is open, with people to ask, and the first to call is the doubter."""
        is_race = self.timing.first_caller and self.game.rules.doubters == "anyone"
        return is_race and bool(self.people_asked())

    def _let_bots_call(self) -> None:
        """Ask the bots about the open claim ahead of their turn. The first to doubt it does so."""
        self._play_bots_passed = self.game.plays
        for seat in self.game.view(0).asked:
            if seat not in self.humans and self._bots.early_answer(seat, self.rng(seat)) == Doubt():
                self._call(seat)
                return

    def _call(self, seat: int) -> None:
        """Doubt for a seat, whoever is the actor. Only those who said that they believe, do."""
        answers = self.answers_to(self.history.last_play)
        while self.game.actor != seat and self.game.actor in answers:
            self._apply(Accept())
        self._apply(Doubt(seat))

    def _give_answers(self) -> None:
        """Where the first to call is the doubter, apply a doubt at once. Otherwise wait for all."""
        answers = self.answers_to(self.history.last_play) if self._is_open_to_calls else {}
        callers = [s for s in self.people_asked() if s in answers and answers[s].kind == "doubt"]
        if callers:
            self._call(callers[0])
        else:
            super()._give_answers()

    def _time_limit(self) -> float:
        """The seconds allowed for this decision, or 0 for no limit. Beginners get longer."""
        if self.is_over:
            return 0
        is_claim = self.game.phase == "doubt"
        is_ordinary_claim = is_claim and not self.is_last_play
        limit = self.timing.countdown if is_ordinary_claim else self.timing.turn_seconds
        # Of all who are asked, so that the clock does not tell who has answered.
        deciding = self.people_asked() if is_claim else [self.game.actor]
        beginners = self.timing.beginners & set(deciding)
        is_first = any(self._decisions_before(seat) < FIRST_DECISIONS for seat in beginners)
        return limit + BEGINNERS_SECONDS if limit and is_first else limit

    def _decisions_before(self, seat: int) -> int:
        """How many earlier decisions of the kind in hand the seat has had: answers, or plays."""
        is_claim, move = self.game.phase == "doubt", self.history.moves
        own = (made for made in self.decisions if made.seat == seat and made.move < move)
        return sum(made.is_answer == is_claim for made in own)

    def _decide_for(self, seats: list[int]) -> None:
        """Move for people who have not. One who was there lets an ordinary claim go."""
        if self.game.phase == "play":
            self.act(self._stand_ins_move(seats[0]), "stand_in")
            return
        there = self._stopwatch.connected - self.absent
        timed_out = [] if self.is_last_play else [seat for seat in seats if seat in there]
        others = {s: self._stand_ins_move(s) == Doubt() for s in seats if s not in timed_out}
        for seat in timed_out:
            self._note(seat, Accept(), "timeout")
        for seat, is_doubt in others.items():
            self._note(seat, Doubt() if is_doubt else Accept(), "stand_in")
        self._give_answers()

    def _stand_ins_move(self, seat: int) -> Action:
        bot = bots.resolve(self.timing.stand_in)
        return bot(self.game.view(seat)._replace(actor=seat), self.rng(seat))

    def _seconds_taken(self, seat: int) -> float | None:
        return self._stopwatch.seconds(seat)

    def _tell(self, events: Sequence[Event] | None) -> None:
        """Restart the stopwatch, allowing time for a reveal, and then tell the followers."""
        plays = self.history.plays
        is_revealing = bool(plays) and plays[-1].revealed_at == self.history.moves
        latest = {made.seat: made.by for made in self.decisions}
        later = {seat: LATE_TAP_SECONDS for seat, by in latest.items() if by == "timeout"}
        self._stopwatch.restart(is_revealing * REVEAL_BEATS * self.timing.pace, later)
        super()._tell(events)
