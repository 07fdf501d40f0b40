"""The latest games, saved automatically in the user's data folder.

Each save is a new file, named for its time and its match, and replaces that match's last one.
So two kernels never write to one file, even when both have resumed the same game.
"""

from __future__ import annotations

import os
import secrets
import sys
import time
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from doubt_widget.engine import RecordError, saved_games
from doubt_widget.engine.files import as_path, write_by_draft
from doubt_widget.match import record
from doubt_widget.match.match import Match
from doubt_widget.match.record import SavedMatch

MOST_GAMES = 10
HOME = "DOUBT_WIDGET_HOME"


class Found(NamedTuple):
    path: Path
    saved: SavedMatch

    @property
    def key(self) -> str:
        """The part of its name that stays when its match is saved again."""
        return self.path.stem.split("-")[1]


def is_available() -> bool:
    """In a browser's own Python the data folder is in memory, and is lost with the page."""
    return sys.platform != "emscripten" or bool(os.environ.get(HOME))


def folder() -> Path:
    if home := os.environ.get(HOME):
        return as_path(home) / "games"
    import platformdirs

    return platformdirs.user_data_path("doubt-widget", appauthor=False) / "games"


class Autosave:
    """Keeps one match in the folder. `path` is its latest file."""

    def __init__(self) -> None:
        self.path: Path | None = None
        self._key = secrets.token_hex(4)

    def save(self, match: Match) -> None:
        games, ending = folder(), "finished" if match.is_over else "unfinished"
        path = games / f"{time.time_ns():020}-{self._key}-{ending}.json"
        try:
            _write_new(path, match.record())
        except OSError as error:
            raise RecordError(f"Cannot write {path}: {error.strerror}.") from None
        earlier, self.path = self.path, path
        if earlier is None or not _removed(earlier):  # Only then has the folder grown.
            others = [other for other in _newest_first(games, "*-*finished") if other != path]
            for other in others[MOST_GAMES - 1 :]:
                _removed(other)


def _write_new(path: Path, content: str) -> None:
    try:
        write_by_draft(path, content, path.with_suffix(".tmp"))
    except FileNotFoundError:
        path.parent.mkdir(parents=True, exist_ok=True)
        write_by_draft(path, content, path.with_suffix(".tmp"))


def _removed(path: Path) -> bool:
    try:
        path.unlink()
    except OSError:  # Another kernel may have come first.
        return False
    return True


def latest_unfinished(problems: list[str], key: str = "*") -> Found | None:
    """A file that cannot be read is added to `problems`, and renamed so that it is told of once."""
    for path in _newest_first(folder(), f"{key}-unfinished") if is_available() else ():
        try:
            return Found(path, record.decode(saved_games.read(path)))
        except RecordError as error:
            if os.path.lexists(path):  # Otherwise another kernel has just saved it again.
                with suppress(OSError):
                    path = path.replace(path.with_suffix(".damaged"))
                problems.append(f"{path}: {error}")
    return None


def _newest_first(games: Path, pattern: str) -> list[Path]:
    try:
        return sorted(games.glob(f"{'[0-9]' * 20}-{pattern}.json"), reverse=True)
    except OSError:
        return []  # Saving says what is wrong with the folder.
