"""The SQLite file in a room's folder. docs/room.md gives its format."""

from __future__ import annotations

import json
import os
import sqlite3
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, closing, contextmanager
from dataclasses import astuple
from pathlib import Path
from typing import Any, NamedTuple

from doubt_widget.engine import DoubtError, RecordError, Rules, saved_games
from doubt_widget.engine.files import as_path
from doubt_widget.match.record import SavedMatch, decode
from doubt_widget.room.live_quiz import LiveQuiz
from doubt_widget.room.options import Options, RoundSettings
from doubt_widget.room.players import Player

FILE = "room.sqlite"
LOCK_FILE = "room.lock"
VERSION = 1
_SCHEMA = f"""
BEGIN;
CREATE TABLE room (id INTEGER PRIMARY KEY CHECK (id = 1), options TEXT NOT NULL);
CREATE TABLE players (
    id INTEGER PRIMARY KEY, name TEXT NOT NULL, token_hash TEXT NOT NULL,
    simulated INTEGER NOT NULL, removed INTEGER NOT NULL
);
CREATE TABLE rounds (number INTEGER PRIMARY KEY, settings TEXT NOT NULL, ended INTEGER NOT NULL);
CREATE TABLE tables (
    round INTEGER, number INTEGER, players TEXT NOT NULL, record TEXT NOT NULL, winner INTEGER,
    PRIMARY KEY (round, number)
);
CREATE TABLE quizzes (
    number INTEGER PRIMARY KEY, seed TEXT NOT NULL, rules TEXT NOT NULL,
    step INTEGER NOT NULL, ended INTEGER NOT NULL
);
CREATE TABLE quiz_guesses (
    quiz INTEGER, claim INTEGER, player INTEGER, chance REAL NOT NULL,
    PRIMARY KEY (quiz, claim, player)
);
PRAGMA user_version = {VERSION};
COMMIT;
"""


class StoredTable(NamedTuple):
    number: int
    players: tuple[int | None, ...]  # For each seat. None is a bot.
    record: str
    winner: int | None  # The player who is credited with the win.

    def saved(self) -> SavedMatch:
        return decode(saved_games.parse(self.record))


class StoredRound(NamedTuple):
    number: int
    settings: RoundSettings
    ended: bool
    tables: list[StoredTable]


class StoredRoom(NamedTuple):
    players: dict[int, Player]
    rounds: list[StoredRound]
    quizzes: list[LiveQuiz]

    def wins(self) -> Counter[int]:
        return Counter(t.winner for played in self.rounds for t in played.tables if t.winner)


def read_room(folder: str | os.PathLike[str]) -> StoredRoom:
    """All that a room has stored. It may be open meanwhile."""
    with _reading(as_path(folder)) as database:
        if not _version(database):
            raise DoubtError(f"its {FILE} is empty.")
        return _contents(database)


def read_options(folder: Path) -> Options | None:
    """None if no room has been opened in the folder."""
    if (folder / FILE).exists():
        with _reading(folder) as database:
            if _version(database) and (
                row := database.execute("SELECT options FROM room").fetchone()
            ):
                saved = json.loads(row[0])
                return Options(_settings(saved.pop("settings")), **saved)
    return None


class Store:
    """The one writer of a folder. Each method is a transaction, which outlives a killed process."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        with _explained("open", folder), ExitStack() as opened:
            folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            opened.callback(_lock(folder).close)
            self._database = sqlite3.connect(folder / FILE, check_same_thread=False)
            opened.callback(self._database.close)
            is_new = not _version(self._database)
            self._database.executescript("PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL;")
            if is_new:
                self._database.executescript(_SCHEMA)
            self.close = opened.pop_all().close

    def save_options(self, options: Options) -> None:
        self._write(("room", (1, _json(options))))

    def save_player(self, player: Player) -> None:
        self._write(("players", astuple(player)))

    def save_round(self, stored: StoredRound) -> None:
        """With those of its tables that are given."""
        self._write(
            ("rounds", (stored.number, _json(stored.settings), stored.ended)),
            *(
                ("tables", (stored.number, number, json.dumps(players), record, winner))
                for number, players, record, winner in stored.tables
            ),
        )

    def save_quiz(self, quiz: LiveQuiz) -> None:
        """Without its guesses."""
        row = quiz.number, str(quiz.seed), _json(quiz.rules), quiz.step, quiz.ended
        self._write(("quizzes", row))

    def save_guess(self, quiz: int, claim: int, player: int, chance: float) -> None:
        self._write(("quiz_guesses", (quiz, claim, player, chance)))

    def _write(self, *rows: tuple[str, tuple[object, ...]]) -> None:
        with _explained("write to", self.folder), self._database:
            for table, row in rows:
                marks = ", ".join("?" * len(row))
                self._database.execute(f"REPLACE INTO {table} VALUES ({marks})", row)


def _lock(folder: Path) -> sqlite3.Connection:
    """A lock that every system has, and releases when its process dies."""
    lock = sqlite3.connect(folder / LOCK_FILE, timeout=0, check_same_thread=False)
    try:
        lock.executescript("PRAGMA journal_mode = OFF; BEGIN EXCLUSIVE;")
    except sqlite3.OperationalError as error:
        lock.close()
        if error.sqlite_errorcode != sqlite3.SQLITE_BUSY:
            raise
        raise DoubtError(
            "another kernel or command has it open. Close it there, or choose another folder."
        ) from None
    return lock


@contextmanager
def _explained(verb: str, folder: Path) -> Iterator[None]:
    try:
        yield
    except (sqlite3.Error, OSError, ValueError, TypeError, KeyError) as error:
        cause = str(getattr(error, "strerror", None) or error).rstrip(".")
        raise RecordError(f"Cannot {verb} the room in {folder}: {cause}.") from None


@contextmanager
def _reading(folder: Path) -> Iterator[sqlite3.Connection]:
    if not (folder / FILE).is_file():
        raise RecordError(f"There is no room in {folder}: it has no {FILE}.")
    with _explained("read", folder), closing(sqlite3.connect(folder / FILE)) as database:
        database.execute("BEGIN")  # Every query then sees the same moment.
        yield database


def _version(database: sqlite3.Connection) -> int:
    """0 for a file with nothing in it yet."""
    version: int = database.execute("PRAGMA user_version").fetchone()[0]
    if version > VERSION:
        raise DoubtError(
            f"it has format {version}, and this doubt-widget reads up to {VERSION}. Upgrade it."
        )
    if not version and database.execute("SELECT 1 FROM sqlite_master").fetchone():
        raise DoubtError(f"its {FILE} belongs to another program.")
    return version


def _json(value: Options | RoundSettings | Rules) -> str:
    return json.dumps(value, default=lambda v: v.options() if isinstance(v, Rules) else vars(v))


def _settings(saved: dict[str, Any]) -> RoundSettings:
    return RoundSettings(Rules(**saved.pop("rules")), **saved)


def _contents(database: sqlite3.Connection) -> StoredRoom:
    def rows(table: str) -> Iterable[Any]:
        return database.execute(f"SELECT * FROM {table} ORDER BY 1, 2")

    players = {
        number: Player(number, name, token_hash, bool(simulated), bool(removed))
        for number, name, token_hash, simulated, removed in rows("players")
    }
    rounds = {
        number: StoredRound(number, _settings(json.loads(settings)), bool(ended), [])
        for number, settings, ended in rows("rounds")
    }
    for played, number, seats, record, winner in rows("tables"):
        rounds[played].tables.append(StoredTable(number, tuple(json.loads(seats)), record, winner))
    quizzes = {
        number: LiveQuiz(number, int(seed), Rules(**json.loads(rules)), step, bool(ended))
        for number, seed, rules, step, ended in rows("quizzes")
    }
    for quiz, claim, player, chance in rows("quiz_guesses"):
        quizzes[quiz].guesses[claim, player] = chance
    return StoredRoom(players, list(rounds.values()), list(quizzes.values()))
