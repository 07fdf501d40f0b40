"""Games that are saved automatically in the user's data folder.

Each save is a new file, named for its time and its game, and replaces that game's last one. So two
kernels never write to one file, even when both have resumed the same game.
"""

from __future__ import annotations

import os
import re
import secrets
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path
from typing import NamedTuple
from zlib import crc32

from doubt_widget import bots
from doubt_widget.engine import RecordError, saved_games
from doubt_widget.engine.files import as_path, read_at_most, write_by_draft
from doubt_widget.engine.saved_games import LaterVersionError
from doubt_widget.match.lineup import bot_title, is_human, shown_name
from doubt_widget.series import saving
from doubt_widget.series.saving import SavedTable
from doubt_widget.text import _, ngettext, thousands

MOST_FINISHED = 10  # Unfinished games are kept until they are finished or forgotten.
HOME = "DOUBT_WIDGET_HOME"

_NAME = re.compile(r"(\d{20})-(\w+)-(unfinished|finished)(?:-(\w+))?\.json")


class _File(NamedTuple):
    """What an autosave's name says of it."""

    path: Path
    nanoseconds: int
    key: str  # It stays the same when the game is saved again.
    is_finished: bool
    origin: str | None


@dataclass(frozen=True, repr=False)
class UnfinishedGame:
    """A game that can be resumed. It can be given wherever the path of a saved game can."""

    path: Path
    key: str
    saved_at: datetime
    saved: SavedTable

    def forget(self) -> None:
        """Delete it."""
        for file in _files():
            if file.key == self.key and not _removed(file.path) and file.path.exists():
                raise RecordError(f"Cannot delete {file.path}.")

    def __fspath__(self) -> str:
        return str(self.path)

    def __str__(self) -> str:
        game = self.saved.match.game
        plays = ngettext("{count} play", "{count} plays", game.plays)
        title = _("{game} (a copy)") if self.saved.is_copy else "{game}"
        when = self.saved_at.strftime("%Y-%m-%d %H:%M")
        facts = title.format(game=game.rules.title), plays.format(count=thousands(game.plays)), when
        return f"{', '.join(facts)} ({', '.join(self._players())})"

    def _players(self) -> list[str]:
        """Each person's name, and each kind of bot once."""
        lineup, names = self.saved.match.lineup, self.saved.match.game.names
        titles = (
            shown_name(name) if is_human(player) else bot_title(bots.name_of(player))
            for name, player in zip(names, lineup.seats, strict=True)
        )
        return list(dict.fromkeys(titles))

    def __repr__(self) -> str:
        return f"<Unfinished game of {self}>"


def is_available() -> bool:
    """Whether games can be kept. A browser's own Python loses its data folder with the page."""
    return sys.platform != "emscripten" or bool(os.environ.get(HOME))


def home() -> Path:
    """The user's data folder."""
    if chosen := os.environ.get(HOME):
        return as_path(chosen)
    import platformdirs

    return platformdirs.user_data_path("doubt-widget", appauthor=False)


def folder() -> Path:
    return home() / "games"


class Autosave:
    """Keeps one game in the folder. `path` is its latest file, or the one it was resumed from."""

    def __init__(self, origin: str, path: Path | None = None) -> None:
        self.path, self._origin = path, _tag(origin)
        self.key = secrets.token_hex(4)

    def save(self, text: str, *, is_finished: bool) -> None:
        ending = "finished" if is_finished else "unfinished"
        path = folder() / f"{time.time_ns():020}-{self.key}-{ending}-{self._origin}.json"
        write_new(path, text)
        earlier, self.path = self.path, path
        if earlier:
            _removed(earlier)
        if is_finished:
            others = [file for file in _files() if file.is_finished and file.path != path]
            for file in others[MOST_FINISHED - 1 :]:
                _removed(file.path)


def unfinished(
    origin: str, report: Callable[[RecordError], None], key: str | None = None
) -> Iterator[UnfinishedGame]:
    """The unfinished games, or the one with that `key`: those of `origin` first, then the latest.

    A file that cannot be read is reported. A damaged one is renamed, so that it is told of once.
    """
    files = [file for file in _files() if not file.is_finished and key in (None, file.key)]
    return _readable(sorted(files, key=lambda file: file.origin != _tag(origin)), report)


def latest(report: Callable[[RecordError], None]) -> UnfinishedGame | None:
    """The game that was saved last, even if it is finished."""
    return next(_readable(_files(), report), None)


def _readable(
    files: list[_File], report: Callable[[RecordError], None]
) -> Iterator[UnfinishedGame]:
    for path, nanoseconds, own_key, *_rest in files:
        try:
            saved = _read(path)
        except LaterVersionError as error:
            report(LaterVersionError(f"{path}: {error}"))
        except RecordError as error:
            if os.path.lexists(path):  # Otherwise another kernel has just saved it again.
                with suppress(OSError):
                    path = path.replace(path.with_suffix(".damaged"))
                report(RecordError(f"{path}: {error}"))
        else:
            yield UnfinishedGame(path, own_key, datetime.fromtimestamp(nanoseconds / 1e9), saved)


def _tag(origin: str) -> str:
    return f"{crc32(origin.encode(errors='replace')):08x}"


def _files() -> list[_File]:
    """The autosaves, the latest first."""
    try:
        paths = sorted(folder().iterdir(), reverse=True) if is_available() else []
    except OSError:
        return []  # Saving says what is wrong with the folder.
    return [
        _File(path, int(name[1]), name[2], name[3] == "finished", name[4])
        for path in paths
        if (name := _NAME.fullmatch(path.name))
    ]


def write_new(path: Path, content: str) -> None:
    """Write a new file in the data folder, whole or not at all."""
    try:
        try:
            write_by_draft(path, content, path.with_suffix(".tmp"))
        except FileNotFoundError:
            path.parent.mkdir(parents=True, exist_ok=True)
            write_by_draft(path, content, path.with_suffix(".tmp"))
    except OSError as error:
        raise RecordError(f"Cannot write {path}: {error.strerror}.") from None


def _read(path: Path) -> SavedTable:
    # We wrote it, so its encoding need not be detected, which is slow to start in a browser.
    text = read_at_most(path, saved_games.MAX_BYTES + 1).decode(errors="replace")
    return saving.decode(saved_games.parse(text))


def _removed(path: Path) -> bool:
    try:
        path.unlink()
    except OSError:  # Another kernel may have come first.
        return False
    return True
