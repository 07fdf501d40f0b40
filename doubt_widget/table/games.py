"""The games of a notebook's table: the one on screen, those that left, and the way between."""

from __future__ import annotations

import logging
import threading
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import partial
from itertools import count
from typing import TypeAlias

from doubt_widget.engine import PRESETS, DoubtError, Event, IllegalAction, RecordError
from doubt_widget.errors import whole_number
from doubt_widget.match import Lineup, Match, Role, Settings, Viewer, protocol, store
from doubt_widget.match.guesses import each_once
from doubt_widget.match.lineup import DEFAULT_BOT, HUMAN
from doubt_widget.match.notices import Notice
from doubt_widget.match.record import SavedMatch
from doubt_widget.match.score import Places, score_panel
from doubt_widget.match.state import GuessRow
from doubt_widget.table.callbacks import Callbacks
from doubt_widget.text import N_, _, language, ngettext, thousands

MOST_EARLIER = 10
WELCOME_PRESETS = ("desconfia", "cheat")

# The names and the places of the finished games that have left a table, by their numbers.
Series: TypeAlias = dict[int, tuple[tuple[str, ...], Places]]


@dataclass(eq=False)
class TableGame:
    """A match with all that comes back when it is restored."""

    number: int
    match: Match
    viewer: Viewer
    branched_at: int | None  # For a copy that is played on, the move that it began at.
    series: Series  # Shared with the games that were dealt before and after it.
    autosave: store.Autosave = field(default_factory=store.Autosave)
    is_save_failing: bool = False

    def guesses(self, *, has_left: bool = False) -> list[GuessRow]:
        return [row._replace(game=self.number) for row in self.viewer.guesses(has_left=has_left)]


class Games:
    """Call its methods inside `changing()`, which takes the lock, then saves and publishes."""

    def __init__(self, match: Match, publish: Callable[[], None]) -> None:
        self.settings: Settings = match.settings
        self.lock = threading.RLock()
        self.callbacks = Callbacks(self.report, self._withdraw)
        self.earlier: list[TableGame] = []  # The latest first.
        self.offer: store.Found | None = None
        self.is_language_chosen = False  # Until then, it is the browser's.
        self._earlier_guesses: list[GuessRow] = []
        self._publish = publish
        self._depth = 0
        self._is_closed = self._has_told_of_saving = False
        self._numbers = count()
        self.current = self._seated(match)

    @property
    def match(self) -> Match:
        return self.current.match

    @property
    def viewer(self) -> Viewer:
        return self.current.viewer

    @contextmanager
    def changing(self) -> Iterator[None]:
        with self.lock:
            if self._is_closed:
                raise DoubtError("This table is closed. To go on: dw.Table(game=table.game).")
            self._depth += 1
            try:
                yield
            finally:
                try:
                    if self._depth == 1:
                        for game in (*self.earlier, self.current):
                            self._save(game)
                finally:
                    self._depth -= 1
                if not self._depth:
                    self._publish()

    def live(self) -> Match:
        """The match, for a move to be made in it."""
        if self.viewer.is_replaying:
            raise IllegalAction(
                "An earlier position is on screen. Call play_on() to play from it, "
                "or seek(None) to come back."
            )
        return self.match

    def report(self, notice: Notice) -> None:
        if notice != self.viewer.notice:
            logged = notice.in_full or notice  # For a table that nobody is looking at.
            logging.getLogger("doubt_widget").error("%s\n%s", logged.text, logged.detail)
            with self.changing():
                self.viewer.notice = notice

    def _withdraw(self, callback_name: str) -> None:
        """Take down the report on a callback that is gone."""
        notice = self.viewer.notice
        if notice and notice.callback == callback_name and not self._is_closed:
            with self.changing():
                self.viewer.notice = None

    def close(self) -> None:
        self.match.is_active = False
        self.match.stop_following()
        self._trim(0)
        self._is_closed = True

    def next_lineup(self) -> Lineup:
        return self.match.lineup.after(self.match.game)

    def deal(self, lineup: Lineup) -> None:
        self._swap_in(self._seated(Match(lineup, None, self.settings), self.current.series))
        self.callbacks.events.tell(self.viewer.as_seen(self.match.game.events))

    def open(self, saved: SavedMatch) -> None:
        saved = saved._replace(lineup=saved.lineup.with_bots_of(self.match.lineup))
        match = Match.resume(saved, self.settings)
        vars(self.settings).update(saved.settings)
        self._swap_in(self._seated(match))

    def resume(self) -> None:
        """Take up the offer. It is read again, as it may have been played on since it was made."""
        found, self.offer = self.offer and self.find_unfinished(self.offer.key), None
        if not found:
            raise DoubtError(_("That game is no longer there to resume."))
        self.open(found.saved)
        self.current.autosave.path = found.path
        self.match.is_started = True  # Resume was pressed, so Start need not be.

    def find_unfinished(self, key: str = "*") -> store.Found | None:
        problems: list[str] = []
        found = store.latest_unfinished(problems, key)
        self.report_damaged(problems)
        return found

    def report_damaged(self, problems: Sequence[str]) -> None:
        if problems:
            text = N_("A game that was saved automatically is damaged, and cannot be resumed.")
            self.report(Notice(text, "\n".join(problems)))

    def play_on(self, move: int | None) -> None:
        """Branch off at a move. A bot's seat that is being reviewed is handed to the human."""
        lineup, review, seat = self.match.lineup, self.viewer.review, self.viewer.seat
        game = self.match.game.at(self.viewer.move if move is None else move)
        if game.phase == "over":
            raise DoubtError(_("The game is over there. Go back to an earlier move to play on."))
        if review and review.seat not in lineup.humans:
            for human in lineup.humans:
                lineup = lineup.seated(human, DEFAULT_BOT)
            lineup = lineup.seated(review.seat, HUMAN)
        branch = Match(lineup, game, self.settings)
        branch.is_started = branch.is_copy = True
        self._swap_in(self._seated(branch, self.current.series, len(game.actions)))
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
        else:
            self.match.undo()

    def guesses(self) -> list[GuessRow]:
        rows = each_once([*self._earlier_guesses, *self.current.guesses()])
        return sorted(rows, key=lambda row: row.game)

    def snapshot(self) -> protocol.Snapshot:
        """The match's snapshot, with what only the table knows."""
        with language(self.viewer.language):
            return self._with_table(self.match.snapshot(self.viewer))

    def _with_table(self, shown: protocol.Snapshot) -> protocol.Snapshot:
        match = self.match
        shown["score"] = score_panel(self.viewer.names, match.results)
        shown["can"]["restore"] = self._restore_label()
        shown["can"]["earlier"] = [_summary(game.viewer) for game in self.earlier]
        shown["autosaved"] = bool(self.current.autosave.path) and not self.current.is_save_failing
        if self.offer and match.is_dealt_here and not match.is_started:
            game = self.offer.saved.game
            text = ngettext(
                "You have an unfinished game of {game}, after {plays} play.",
                "You have an unfinished game of {game}, after {plays} plays.",
                game.plays,
            )
            shown["resume"] = {
                "text": text.format(game=game.rules.title, plays=thousands(game.plays))
            }
        # The switch would throw away a game that was handed over, or rules that were chosen.
        if shown["intro"] and match.is_dealt_here and match.game.rules in PRESETS.values():
            shown["intro"]["presets"] = [
                {
                    "key": key,
                    "title": PRESETS[key].title,
                    "chosen": PRESETS[key] == match.game.rules,
                }
                for key in dict.fromkeys((*WELCOME_PRESETS, match.game.rules.name))
            ]
        return shown

    def _restore_label(self) -> str | None:
        if not self.earlier:
            return None
        last = self.earlier[0]
        if not last.match.is_over:
            return _("Back to the unfinished game")
        if not self.match.is_copy:
            return None
        return _("Back to the review") if last.viewer.review else _("Back to the finished game")

    def _seated(
        self, match: Match, series: Series | None = None, branched_at: int | None = None
    ) -> TableGame:
        if series is None:  # That of a saved game, whose earlier games have no number here.
            series = {-n: (match.names, past) for n, past in enumerate(match.earlier_results, 1)}
        # A saved game's earlier guesses get numbers here, and give way to any that are here.
        numbers: defaultdict[int, int] = defaultdict(self._numbers.__next__)
        brought = [row._replace(game=numbers[row.game]) for row in match.earlier_guesses]
        self._earlier_guesses = brought + self._earlier_guesses
        game = TableGame(next(self._numbers), match, match.join(Role.OWNER), branched_at, series)
        match.followers.append(partial(self._follow, game))
        return game

    def _swap_in(self, new: TableGame) -> None:
        """The game that leaves is kept, if there is anything in it to come back to."""
        old, self.current = self.current, new
        old.match.is_active, new.match.is_active = False, True
        new.match.is_stored = False  # It is now the one to resume.
        _carry_score(old, new)
        new.viewer.take_over_from(old.viewer)
        moves, left = old.match.history.moves, [old, *self.earlier]
        is_spare_copy = old.branched_at == moves and new.branched_at is not None
        if (moves or not old.match.is_dealt_here) and not is_spare_copy:
            self.earlier.insert(0, old)
            self.offer = None
        else:
            old.match.stop_following()
        self._trim(MOST_EARLIER)
        self._score_guesses(left)

    def _score_guesses(self, left: Sequence[TableGame]) -> None:
        """Those of a game that has left are scored, unless the one on the table has its cards."""
        afresh = {game.number for game in (*left, self.current)}
        rows = [row for row in self._earlier_guesses if row.game not in afresh]
        for game in reversed(left):
            rows += game.guesses(has_left=game.match.deal != self.match.deal)
        self._earlier_guesses = each_once(rows)
        # The screen must not spoil a game that can be brought back. Python has to be asked.
        unspoilt = [row for game in reversed(self.earlier) for row in game.guesses()]
        self.match.earlier_guesses = each_once(rows + unspoilt)

    def _trim(self, most: int) -> None:
        while len(self.earlier) > most:
            self.earlier.pop().match.stop_following()

    def _follow(self, game: TableGame, events: Sequence[Event] | None) -> None:
        with self.changing():
            if game is self.current and events:
                self.callbacks.events.tell(game.viewer.as_seen(events))

    def _save(self, game: TableGame) -> None:
        match = game.match
        is_wanted = (match.has_person_moved or game.autosave.path) and store.is_available()
        if match.is_stored or not is_wanted:
            return
        match.is_stored = True
        try:
            game.autosave.save(match)
            game.is_save_failing = False
        except RecordError as error:
            game.is_save_failing = True
            if not self._has_told_of_saving and not self._is_closed:
                self._has_told_of_saving = True
                text = N_("This game is not being saved automatically. Download it, under Options.")
                self.report(Notice(text, str(error)))


def _carry_score(old: TableGame, new: TableGame) -> None:
    """A score is among the same names. The game on the table adds its own result, if it has one."""
    if old.match.is_over and not old.match.is_copy:
        old.series[old.number] = old.match.names, old.match.game.places
    new.series.pop(new.number, None)
    results = new.series.values()
    new.match.earlier_results = tuple(p for names, p in results if names == new.match.names)


def _summary(viewer: Viewer) -> str:
    game, is_copy = viewer.match.game, viewer.match.is_copy
    title = _("{game} (a copy)").format(game=game.rules.title) if is_copy else game.rules.title
    plays = ngettext("{count} play", "{count} plays", game.plays).format(
        count=thousands(game.plays)
    )
    if game.winner is None:
        return _("{game}, {plays}, unfinished").format(game=title, plays=plays)
    winner = viewer.names[game.winner]
    return _("{game}, {plays}, {name} won").format(game=title, plays=plays, name=winner)
