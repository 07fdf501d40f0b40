"""A player's record on the ladder, which lasts beyond one table.

It is kept in the data folder. Each change writes a new file and removes those that it read, and a
reader joins all that are there. So two kernels or tabs never lose one another's games.
"""

from __future__ import annotations

import json
import os
import secrets
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple, TypedDict

from doubt_widget.bots import LADDER
from doubt_widget.engine import DoubtError, RecordError
from doubt_widget.engine.files import as_text, read_at_most, write_atomically
from doubt_widget.engine.saved_games import MAX_BYTES, LaterVersionError
from doubt_widget.errors import brief, raising, whole_number
from doubt_widget.match.typed_json import checked
from doubt_widget.series import autosave
from doubt_widget.text import _

FORMAT = "doubt-widget record"
VERSION = 1


class ScoredGuess(NamedTuple):
    yours: float
    coach: float
    bluff: bool


class Entry(NamedTuple):
    """A finished game of one person among bots."""

    deal: str  # It tells the deal and its opponents from others.
    ended: str  # In UTC, as ISO 8601.
    opponent: str | None  # The rung that it counts against, if any.
    won: bool
    guesses: list[ScoredGuess]


class _Saved(TypedDict):
    games: list[Entry]


class PlayerRecord:
    """The wins against each opponent of the ladder, and the guesses made, on this computer."""

    def __init__(self) -> None:
        self.problems: list[str] = []  # Of the files that could not be read. They are left alone.
        self._entries: dict[str, Entry] = {}
        self._is_stored = True  # The files hold all that this object does.
        self._files: list[Path] = []

    @property
    def entries(self) -> list[Entry]:
        """The games, the earliest first."""
        self._read_folder()
        return sorted(self._entries.values(), key=lambda entry: entry.ended)

    @property
    def games(self) -> dict[str, int]:
        """For each opponent, the games that counted."""
        opponents = [entry.opponent for entry in self.entries]
        return {name: opponents.count(name) for name in LADDER}

    @property
    def wins(self) -> dict[str, int]:
        beaten = [entry.opponent for entry in self.entries if entry.won]
        return {name: beaten.count(name) for name in LADDER}

    @property
    def next_to_beat(self) -> str | None:
        """The opponent above the strongest that was beaten, or None once that is the expert."""
        wins = self.wins
        highest = max((place for place, name in enumerate(LADDER) if wins[name]), default=-1)
        return LADDER[highest + 1] if highest + 1 < len(LADDER) else None

    @property
    def guesses(self) -> list[ScoredGuess]:
        return [guess for entry in self.entries for guess in entry.guesses]

    def add(self, entries: Iterable[Entry]) -> None:
        """Add games. Of two on one deal, only the one that ended first is kept."""
        self._read_folder()
        self._join(entries)
        self._is_stored = False
        if autosave.is_available():
            autosave.write_new(_folder() / f"{secrets.token_hex(8)}.json", self.to_json())
            self._is_stored = True
            self._remove(self._files)

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write it to a file, in place of any that is there."""
        write_atomically(path, self.to_json())

    def open(self, path: str | os.PathLike[str]) -> None:
        """Add the games of a saved record to this one."""
        self.add(decode(as_text(read_at_most(path, MAX_BYTES + 1))))

    def erase(self) -> None:
        self._entries, self._is_stored = {}, True
        self._remove(_stored_files())
        if left := _stored_files():
            raise RecordError(f"Cannot delete {left[0]}.")

    def to_json(self) -> str:
        games = [
            entry._asdict() | {"guesses": [guess._asdict() for guess in entry.guesses]}
            for entry in self.entries
        ]
        lines = ",\n".join(map(json.dumps, games))
        return f'{{"format": "{FORMAT}", "version": {VERSION}, "games": [\n{lines}\n]}}\n'

    def __repr__(self) -> str:
        games, wins = self.games, self.wins
        played = [f"{name} {wins[name]} of {games[name]}" for name in LADDER if games[name]]
        won = f"won against {', '.join(played)}" if played else "no games yet"
        return f"<Record: {won}; next to beat: {self.next_to_beat or 'nobody'}>"

    def _join(self, entries: Iterable[Entry]) -> None:
        for entry in entries:
            known = self._entries.setdefault(entry.deal, entry)
            if entry.ended < known.ended:
                self._entries[entry.deal] = entry

    def _read_folder(self) -> None:
        """Follow what other tables have added or erased. A file never changes, only its name."""
        files = _stored_files()
        if files == self._files and not self.problems:
            return
        if self._is_stored:
            self._entries = {}
        self._files, self.problems = [], []
        for file in files:
            try:
                self._join(decode(read_at_most(file, MAX_BYTES + 1).decode(errors="replace")))
                self._files.append(file)
            except RecordError as error:
                if file.exists():  # Otherwise another table has just replaced it.
                    self.problems.append(f"{file}: {error}")

    @staticmethod
    def _remove(files: Iterable[Path]) -> None:
        for file in files:
            with suppress(OSError):
                file.unlink()


def decode(text: str) -> list[Entry]:
    """The games of a saved record."""
    try:
        saved = json.loads(text.lstrip("\ufeff")) if len(text) <= MAX_BYTES else None
    except (ValueError, RecursionError) as error:
        if isinstance(error, json.JSONDecodeError) and FORMAT in text:
            problem = _("The record is cut short or damaged: its JSON breaks at line {line}.")
            raise RecordError(problem.format(line=error.lineno)) from None
        saved = None
    if not isinstance(saved, dict) or saved.get("format") != FORMAT:
        raise RecordError(_("That file is not a player’s record."))
    version = whole_number(saved.get("version"), "A record's version", 1, None, RecordError)
    if version > VERSION:
        raise LaterVersionError(
            f"This record was saved in format version {brief(version)}, and this doubt-widget "
            f"reads up to version {VERSION}. Upgrade doubt-widget to open it."
        )
    with raising(RecordError):
        games = checked(saved, _Saved, "The record is damaged")["games"]
        chances = (c for game in games for guess in game.guesses for c in guess[:2])
        if not all(0 <= chance <= 1 for chance in chances):
            raise DoubtError("The record is damaged: a guess is not a chance from 0 to 1.")
    return games


def _folder() -> Path:
    return autosave.home() / "record"


def _stored_files() -> list[Path]:
    return sorted(_folder().glob("*.json")) if autosave.is_available() else []
