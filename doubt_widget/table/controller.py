"""The table's logic, apart from any widget: one game on screen, and all that goes with it."""

from __future__ import annotations

import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from itertools import count

from doubt_widget import bots, probability
from doubt_widget.bots import Hint
from doubt_widget.engine import DoubtError, Event, IllegalAction, Play, View
from doubt_widget.engine.errors import whole_number
from doubt_widget.table import callbacks, story
from doubt_widget.table.callbacks import Callbacks, Notice
from doubt_widget.table.chronicle import is_bluff
from doubt_widget.table.guesses import Guess, Guesses, checked_chance
from doubt_widget.table.lineup import DEFAULT_BOT, HUMAN, Lineup, Player
from doubt_widget.table.reviewing import Reviewing
from doubt_widget.table.screen import Screen
from doubt_widget.table.settings import Settings
from doubt_widget.table.shelf import Shelf, Stage
from doubt_widget.table.sitting import Sitting


class Controller:
    """Call its methods inside `changing()`, which takes the lock and publishes once at the end."""

    def __init__(self, sitting: Sitting, settings: Settings, publish: Callable[[], None]) -> None:
        self.settings = settings
        self.lock = threading.RLock()
        self.position = self.scene = 0
        self.hinted: Hint | None = None
        self.notice: Notice | None = None
        self.guesses = Guesses()
        self.callbacks = Callbacks(self.report, self._withdraw)
        self.shelf = Shelf()
        self._publish = publish
        self._depth = 0
        self._is_closed = False
        self._numbers = count()
        self.stage = self._staged(sitting, None)

    @property
    def sitting(self) -> Sitting:
        return self.stage.sitting

    @property
    def screen(self) -> Screen:
        return self.stage.screen

    @contextmanager
    def changing(self) -> Iterator[None]:
        with self.lock:
            if self._is_closed:
                raise DoubtError("This table is closed. To go on: dw.Table(game=table.game).")
            self._depth += 1
            try:
                yield
            finally:
                self._depth -= 1
                if not self._depth:
                    self._publish()

    def live(self) -> Sitting:
        """The sitting, for a move to be made in it."""
        if self.screen.replaying:
            raise IllegalAction(
                "An earlier position is on screen. Call play_on() to play from it, "
                "or seek(None) to come back."
            )
        return self.sitting

    def report(self, notice: Notice) -> None:
        if notice != self.notice:
            callbacks.log(notice)
            with self.changing():
                self.notice = notice

    def _withdraw(self, callback_name: str) -> None:
        """Take down the report on a callback that is gone."""
        if self.notice and self.notice.callback == callback_name and not self._is_closed:
            self.dismiss()

    def dismiss(self) -> None:
        with self.changing():
            self.notice = None

    def close(self) -> None:
        self.sitting.is_on_table = False
        self.sitting.stop_following()
        self.shelf.trim(0)
        self._is_closed = True

    def begin(self, sitting: Sitting, *, branched_at: int | None = None) -> None:
        """Put another game on the table. The one that was there can be restored."""
        self._swap_in(self._staged(sitting, branched_at))
        if not sitting.handed:
            self.callbacks.events.tell(self._as_seen(sitting.game.events))

    def _swap_in(self, stage: Stage) -> None:
        old, self.stage = self.stage, stage
        old.sitting.is_on_table, stage.sitting.is_on_table = False, True
        self.shelf.put(old, stage)
        self._cut()

    def next_lineup(self) -> Lineup:
        return self.sitting.lineup.after(self.sitting.game)

    def restore(self, back: int = 1) -> None:
        stage = self.shelf.take(back)
        stage.screen.veil()
        self._swap_in(stage)

    def undo(self) -> None:
        """Take back the last decision, which may have been to leave an unfinished game."""
        replaced = self.shelf.latest
        was_unfinished = replaced and replaced.sitting.game.phase != "over"
        if was_unfinished and not self.sitting.chronicle.moves:
            self.restore()
            return
        self.sitting.undo()
        if not self.sitting.humans:
            self.settings.paused = True

    def play_on(self, move: int | None) -> None:
        """Branch off at a move. A bot's seat that is being reviewed is handed to the human."""
        lineup, review = self.sitting.lineup, self.stage.review
        game = self.sitting.game.at(self.screen.move if move is None else move)
        if game.phase == "over":
            raise DoubtError("The game is over there. Go back to an earlier move to play on.")
        if review and review.seat not in lineup.humans:
            for seat in lineup.humans:
                lineup = lineup.seated(seat, DEFAULT_BOT)
            lineup = lineup.seated(review.seat, HUMAN)
        seat, branch = self.screen.seat, Sitting(lineup, game)
        branch.started = True
        self.begin(branch, branched_at=len(game.actions))
        if not lineup.humans:
            self.screen.view_from(seat)

    def replace(self, seat: int, player: Player) -> None:
        self.sitting.replace(whole_number(seat, "seat", 0, self.sitting.game.players - 1), player)
        self.screen.follow()
        self._cut()

    @contextmanager
    def looking(self) -> Iterator[Screen]:
        """For a change of seat, curtain or moment, which is a new position if it changes any."""
        screen = self.screen
        before = screen.seat, screen.veiled, screen.move
        yield screen
        if before != (screen.seat, screen.veiled, screen.move):
            self._cut()

    def view_to_decide(self) -> View:
        """The view on screen, if its seat must decide."""
        view = self.screen.view
        if view.actor != view.seat:
            raise DoubtError("The seat on screen has no decision to make now.")
        return view

    def hint(self) -> Hint:
        view = self.view_to_decide()
        if self.hinted is None:
            self.hinted = bots.hint(view)
        return self.hinted

    def risk(self, play: Play) -> probability.Risk:
        return probability.risk(self.view_to_decide(), play)

    def open_review(self) -> Reviewing:
        # Behind a curtain, the seat at the bottom may be a human's who has left the screen.
        seat = self.screen.seat if self.sitting.game.phase == "over" else self.screen.view.seat
        if self.stage.review is None or self.stage.review.seat != seat:
            self.stage.review = Reviewing(self.sitting.named_game(), seat)
        return self.stage.review

    def claim_to_guess(self) -> bool:
        """Whether another seat's claim is open on screen, and has had no guess."""
        game = self.sitting.game
        if game.phase != "doubt" or game.claim is None or self.screen.replaying:
            return False
        seat, done = self.screen.view.seat, self.guesses.answered_by(self.stage.number, game.plays)
        # Humans guess one by one, but those who watch bots guess once, from whichever seat.
        is_new = seat not in done if self.sitting.humans else not done
        return is_new and game.claim.seat != seat

    def guesses_on_screen(self) -> list[Guess]:
        """On a shared screen, a human's guesses go behind the curtain with their hand."""
        if self.screen.veiled:
            return self.guesses.public()
        return self.guesses.made(self.screen.seat if self.screen.is_shared else None)

    def guess(self, chance: object) -> None:
        """Note a guess at the open claim, or, for None, that none will be made."""
        guessed = None if chance is None else checked_chance(chance)
        if not self.claim_to_guess():
            raise DoubtError("There is no open claim by another seat that is yet to be guessed.")
        game, view = self.sitting.game, self.screen.view
        question = self.stage.number, game.plays, view.seat
        if guessed is None:
            self.guesses.skip(*question)
            return
        odds = probability.odds(view)
        claimer, words = self.sitting.names[odds.claim.seat], odds.claim.words
        truth = bool(is_bluff(story.latest_play(game.events)[1]))
        self.guesses.add(Guess(*question, claimer, words, guessed, odds.bluff, truth))

    def _staged(self, sitting: Sitting, branched_at: int | None) -> Stage:
        stage = Stage(next(self._numbers), sitting, Screen(sitting, self.settings), branched_at)
        sitting.on_move = partial(self._moved, stage)
        return stage

    def _cut(self) -> None:
        self.position += 1
        self.scene += 1
        self.hinted = None

    def _moved(self, stage: Stage, events: Sequence[Event], is_undo: bool) -> None:
        with self.changing():
            seen = self._as_seen(events)
            was_replaying = stage.screen.replaying
            stage.screen.follow()
            stage.review = None
            self.guesses.follow(stage.number, stage.sitting.game.plays, events)
            if stage is self.stage:
                self.position += 1
                self.scene += is_undo or was_replaying
                self.hinted = None
                self.callbacks.events.tell(seen)

    def _as_seen(self, events: Sequence[Event]) -> list[Event]:
        """Behind a curtain nobody's cards are on screen, so no event shows them."""
        seat = None if self.screen.veiled else self.screen.seat
        return [e if getattr(e, "seat", None) == seat else story.public(e) for e in events]
