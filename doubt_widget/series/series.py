"""The games of one screen: the one on the table, those that left it, and the way between."""

from __future__ import annotations

import logging
import threading
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from itertools import count, islice
from pathlib import Path
from typing import Any, Final

from doubt_widget.bots.game_loop import MAX_PLAYS
from doubt_widget.engine import DoubtError, Event, IllegalAction, RecordError
from doubt_widget.engine.saved_games import LaterVersionError
from doubt_widget.errors import whole_number
from doubt_widget.match import Guide, Lineup, Match, Role, Settings, Viewer
from doubt_widget.match.guesses import GuessRow, each_once
from doubt_widget.match.lineup import DEFAULT_BOT, HUMAN, default_names
from doubt_widget.match.notices import Notice
from doubt_widget.match.snapshot import may_step
from doubt_widget.series import autosave
from doubt_widget.series.autosave import Autosave, UnfinishedGame
from doubt_widget.series.ladder import NOT_COUNTED, Climb, opponent_in
from doubt_widget.series.player_record import PlayerRecord
from doubt_widget.series.saving import SavedTable
from doubt_widget.series.table_game import Scores, Source, TableGame
from doubt_widget.text import N_, _, thousands

MOST_EARLIER = 10
MOST_OFFERED = 10


def _ignore(*news: object) -> None:
    pass


class Series:
    """A screen's games and its settings. Call its methods inside `changing()`.

    `origin` names the place that made it, such as a notebook's cell, whose own unfinished games
    are offered first. `on_change` is called after each change, and `on_events` with each move's
    events as the screen sees them.
    """

    def __init__(
        self,
        first: Lineup | SavedTable,
        settings: Mapping[str, Any],
        *,
        origin: str = "",
        on_change: Callable[[], None] = _ignore,
        on_events: Callable[[Sequence[Event]], object] = _ignore,
    ) -> None:
        saved_settings = {} if isinstance(first, Lineup) else first.settings
        self.settings: Final = Settings(**{**saved_settings, **settings})
        self.lock: Final = threading.RLock()
        self.record: Final = PlayerRecord()
        self.earlier: list[TableGame] = []  # The latest first.
        self.offered: list[UnfinishedGame] = []
        self.guide: Guide | None = None  # It is on screen in place of the game.
        self.is_fresh = isinstance(first, Lineup)  # No game here has been left for another.
        self._origin, self._on_change, self._on_events = origin, on_change, on_events
        self._is_language_chosen = "language" in settings
        self._left_guesses: list[GuessRow] = []  # Of the games that have left the table.
        self._depth = 0
        self._is_closed = self._has_told_of_saving = False
        self._about_aids: tuple[Notice, int] | None = None  # With the position that it is for.
        self._numbers = count()
        if isinstance(first, Lineup):
            self.current = self._seated(Match(first), "dealt", {})
        else:
            self.current = self._opened(first)
        if self.is_fresh and self.match.humans:
            self._find_offers()

    @property
    def match(self) -> Match:
        return self.current.match

    @property
    def viewer(self) -> Viewer:
        return self.current.viewer

    @property
    def is_closed(self) -> bool:
        return self._is_closed

    @contextmanager
    def changing(self) -> Iterator[None]:
        """Take the lock. When the outermost such block ends, save and call `on_change`."""
        with self.lock:
            if self._is_closed:
                raise DoubtError("This table is closed. To go on: dw.Table(game=table.game).")
            self._depth += 1
            try:
                yield
            finally:
                try:
                    if self._depth == 1:
                        self._follow_climb()
                        for game in (*self.earlier, self.current):
                            self._save(game)
                finally:
                    self._depth -= 1
                if not self._depth:
                    self._on_change()

    def configure(self, **changes: Any) -> None:
        """Change settings, whose values have been checked."""
        self._is_language_chosen |= "language" in changes
        for name, value in changes.items():
            if value != getattr(self.settings, name):
                setattr(self.settings, name, value)
                self.current.saved_revision = None

    def greet(self, language: str) -> None:
        """Speak the browser's language, unless one has been chosen."""
        if not self._is_language_chosen:
            self.settings.language = language

    def start_guide(self) -> None:
        """Put the guided moves for this game's rules on screen. The game waits meanwhile."""
        self.end_guide()
        self.guide = Guide(self.match.game.rules, self.match.game.players, self.settings)
        self.guide.viewer.take_over_from(self.viewer)

    def end_guide(self) -> None:
        if self.guide:
            self.viewer.take_over_from(self.guide.viewer)
            self.guide = None

    def live(self) -> Match:
        """The match, for a move to be made in it."""
        if self.viewer.is_replaying:
            raise IllegalAction(
                "An earlier position is on screen. Call play_on() to play from it, "
                "or seek(None) to come back."
            )
        return self.match

    def report(self, notice: Notice) -> None:
        """Show a notice, and log it for a table that nobody is looking at."""
        if notice != self.viewer.notice:
            logged = notice.in_full or notice
            logging.getLogger("doubt_widget").error("%s\n%s", logged.text, logged.detail)
            with self.changing():
                self.viewer.notice = notice

    def report_unreadable(self, error: RecordError) -> None:
        """Tell of an autosave that is damaged. One from a later release is not ours to judge."""
        if not isinstance(error, LaterVersionError):
            text = N_("A game that was saved automatically is damaged, and cannot be resumed.")
            self.report(Notice(text, str(error)))

    def close(self) -> None:
        self.match.set_active(False)
        self.current.stop_watching()
        self._trim(0)
        self._is_closed = True

    def step(self, *, is_manual: bool) -> None:
        """Make the bots' next visible move, as the browser's timer or the Step button asks."""
        match, plays = self.match, self.match.game.plays
        is_running = match.is_started and not self.settings.paused
        if not may_step(self.viewer) or not (is_running or is_manual):
            return
        match.step_visibly()
        if not match.people_in and plays != match.game.plays and not match.game.plays % MAX_PLAYS:
            self.configure(paused=True)
            text = _("Paused after {plays} plays. These bots may never finish.")
            self.viewer.notice = Notice(text.format(plays=thousands(match.game.plays)))

    def next_lineup(self) -> Lineup:
        return self.match.lineup.after(self.match.game)

    def deal(self, lineup: Lineup) -> None:
        self._swap_in(self._seated(Match(lineup), "dealt", self.current.scores))
        self._on_events(self.viewer.as_seen(self.match.game.events))

    def open(self, saved: SavedTable) -> None:
        saved = saved.with_match(lineup=saved.match.lineup.with_bots_of(self.match.lineup))
        opened = self._opened(saved)
        self._swap_in(opened)
        self.configure(**saved.settings)

    def resume(self, key: str) -> None:
        """Open an unfinished game. It is read again, as another screen may have played it on."""
        self._resume(self._unfinished(key))

    def resume_latest(self) -> None:
        """Open the game that was saved last, finished or not, if there is one."""
        if found := autosave.latest(self.report_unreadable):
            self._resume(found)

    def _resume(self, found: UnfinishedGame) -> None:
        self.open(found.saved)
        self.take_over(found.path)
        self.match.start()  # Resume was pressed, so Start need not be.

    def take_over(self, path: Path) -> None:
        """Let the game on the table replace this autosave, which it was opened from."""
        self.current.autosave = Autosave(self._origin, path)
        self.offered = [game for game in self.offered if game.path != path]

    def forget(self, key: str) -> None:
        """Delete an unfinished game."""
        self._unfinished(key).forget()
        self._find_offers()

    def play_on(self, move: int | None) -> None:
        """Branch off at a move. A bot's seat that is being reviewed is handed to the human."""
        lineup, review, seat = self.match.lineup, self.viewer.review, self.viewer.seat
        game = self.match.game.at(self.viewer.move if move is None else move)
        if game.phase == "over":
            raise DoubtError(_("The game is over there. Go back to an earlier move to play on."))
        if not self.match.is_over:  # Whatever the copy shows, the game can be brought back.
            self.current.climb.aids.add("undo")
        if review and review.seat not in lineup.humans:
            has_default_names = self.match.names == default_names(lineup.seats)
            for human in lineup.humans:
                lineup = lineup.seated(human, DEFAULT_BOT)
            lineup = lineup.seated(review.seat, HUMAN)
            if has_default_names:  # "You" goes with the human.
                lineup, game = lineup.named(None), game.renamed(default_names(lineup.seats))
        branch = Match(lineup, game)
        branch.start()
        self._swap_in(self._seated(branch, "retry" if review else "copy", self.current.scores))
        if not lineup.humans:
            self.viewer.view_from(seat)

    def restore(self, back: int = 1) -> None:
        if not self.earlier:
            raise DoubtError(_("There is no earlier game to bring back."))
        self._swap_in(self.earlier.pop(whole_number(back, "back", 1, len(self.earlier)) - 1))

    def undo(self) -> None:
        """Take back the last decision, which may have been to leave an unfinished game."""
        has_moved = self.match.history.moves or self.match.decisions
        if self.earlier and not self.earlier[0].match.is_over and not has_moved:
            self.restore()
            return
        self.match.undo()
        if not self.match.humans:
            self.configure(paused=True)  # Or the bots would at once move again.

    def guesses(self) -> list[GuessRow]:
        """The guesses of every game. Those of a game that has left the table are all scored."""
        rows = each_once([*self._left_guesses, *self.current.guesses()])
        return sorted(rows, key=lambda row: row.game)

    def _unfinished(self, key: str) -> UnfinishedGame:
        found = next(autosave.unfinished(self._origin, self.report_unreadable, key), None)
        if found is None:
            self._find_offers()
            raise DoubtError(_("That game is no longer there to resume."))
        return found

    def _find_offers(self) -> None:
        """List the unfinished games, without those that `restore` can bring back."""
        here = {game.autosave.path for game in (self.current, *self.earlier)}
        found = autosave.unfinished(self._origin, self.report_unreadable)
        self.offered = list(islice((game for game in found if game.path not in here), MOST_OFFERED))

    def _opened(self, saved: SavedTable) -> TableGame:
        match = Match(*saved.match)
        scores = {-n: (match.names, places) for n, places in enumerate(saved.earlier_results, 1)}
        # Its earlier games get numbers here, and their guesses give way to any copies that are.
        numbers: defaultdict[int, int] = defaultdict(self._numbers.__next__)
        brought = [row._replace(game=numbers[row.game]) for row in saved.earlier_guesses]
        self._left_guesses = brought + self._left_guesses
        game = self._seated(match, "copy" if saved.is_copy else "opened", scores)
        game.earlier_guesses = saved.earlier_guesses
        if climb := saved.climb:
            game.climb = Climb(climb["opponent"], set(climb["aids"]), climb["ended"])
        game.climb.follow(game.viewer)
        return game

    def _seated(self, match: Match, source: Source, scores: Scores) -> TableGame:
        def take_in_move(events: Sequence[Event]) -> None:
            with self.changing():
                match.catch_up()

        def announce(events: Sequence[Event] | None) -> None:
            if match is self.match:
                self.end_guide()
                if events:
                    self._on_events(viewer.as_seen(events))

        viewer = Viewer(match, Role.OWNER, None, self.settings)
        match.follow(announce)
        stop = match.game.watch(take_in_move)  # A user may move on the Game itself.
        game = TableGame(next(self._numbers), viewer, source, scores, Autosave(self._origin), stop)
        if source == "dealt":
            game.climb.opponent = opponent_in(match.lineup)
            game.climb.follow(viewer)
        return game

    def _swap_in(self, new: TableGame) -> None:
        """Put a game on the table. The old one is kept, if there is anything in it to return to."""
        self.end_guide()
        old, self.current = self.current, new
        old.leave()
        new.come_on()
        new.viewer.take_over_from(old.viewer)
        new.viewer.notice = old.viewer.notice
        moves, left = old.match.history.moves, [old, *self.earlier]
        is_spare_copy = old.is_copy and new.is_copy and old.first_move == moves
        if (moves or old.source != "dealt") and not is_spare_copy:
            self.earlier.insert(0, old)
            self.is_fresh = False
        else:
            old.stop_watching()
        self._trim(MOST_EARLIER)
        self._collect_guesses(left)

    def _collect_guesses(self, left: Sequence[TableGame]) -> None:
        """Keep the guesses of games that have left, scored unless their deal is on the table."""
        afresh = {game.number for game in (*left, self.current)}
        rows = [row for row in self._left_guesses if row.game not in afresh]
        for game in reversed(left):
            rows += game.guesses(has_left=game.match.history.deal != self.match.history.deal)
        self._left_guesses = each_once(rows)
        # On screen, a game that can be brought back stays unscored, as scores show hidden cards.
        unscored = [row for game in reversed(self.earlier) for row in game.guesses()]
        self.current.earlier_guesses = each_once(rows + unscored)

    def _trim(self, most: int) -> None:
        while len(self.earlier) > most:
            self.earlier.pop().stop_watching()

    def _follow_climb(self) -> None:
        """Note any help in the game on the table, and put it in the record when it first ends."""
        game, aids = self.current, set(self.current.climb.aids)
        game.climb.follow(game.viewer)
        if game.climb.aids != aids:
            game.saved_revision = None
            self._tell_of_aids()
        told = self._about_aids
        if told and game.viewer.notice is told[0] and game.viewer.position != told[1]:
            game.viewer.notice = None
        has_ended_here = game.is_scored and game.match.history.moves > game.first_move
        if has_ended_here and not game.climb.ended and (entry := game.climb.finish(game.viewer)):
            try:
                self.record.add([entry])
            except RecordError as error:
                self.report(Notice(N_("Your record could not be stored."), str(error)))

    def _tell_of_aids(self) -> None:
        """Say that the game has left the ladder, but once: some players want hints every time."""
        climb, viewer = self.current.climb, self.viewer
        if climb.opponent and not (self._about_aids or viewer.notice):
            viewer.notice = Notice(NOT_COUNTED[min(climb.aids)])
            self._about_aids = viewer.notice, viewer.position

    def _save(self, game: TableGame) -> None:
        if not (game.is_save_due and autosave.is_available()):
            return
        game.saved_revision = game.match.revision
        try:
            game.autosave.save(game.record(), is_finished=game.match.is_over)
            game.is_save_failing = False
        except RecordError as error:
            game.is_save_failing = True
            if not self._has_told_of_saving and not self._is_closed:
                self._has_told_of_saving = True
                text = N_("This game is not being saved automatically. Download it, under Options.")
                self.report(Notice(text, str(error)))
