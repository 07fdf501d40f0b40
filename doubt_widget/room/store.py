"""A room's SQLite file: its schema, its one writer, and reading it. docs/room.md has its format.

The file has a rollback journal and no write-ahead log. So it is whole between commits, and works on
a network file system and in a read-only folder.
"""

from __future__ import annotations

import json
import os
import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from dataclasses import astuple
from pathlib import Path
from typing import Any, TypeAlias

from doubt_widget.engine import DoubtError, RecordError, Rules
from doubt_widget.engine.files import as_path
from doubt_widget.room import store_migration
from doubt_widget.room.live_quiz import LiveQuiz
from doubt_widget.room.options import Options, RoundSettings
from doubt_widget.room.players import Player
from doubt_widget.room.stored import Prediction, StoredGame, StoredRoom, StoredRound

FILE = "room.sqlite"
LOCK_FILE = "room.lock"
VERSION = 2
SECONDS_FOR_A_READER = 0.03  # The writer waits so long for one, and then tries again later.

# Each table's columns, and how many of the first are its key.
_TABLES = {
    "room": ("id INTEGER, options TEXT", 1),
    "players": ("id INTEGER, name TEXT, token_hash TEXT, simulated INTEGER, status TEXT", 1),
    "rounds": ("number INTEGER, settings TEXT, ended INTEGER, seconds REAL, step TEXT", 1),
    "games": (
        "round INTEGER, number INTEGER, table_number INTEGER, players TEXT, coached TEXT, "
        "record TEXT, winner INTEGER",
        2,
    ),
    "quizzes": (
        "number INTEGER, seed TEXT, rules TEXT, step INTEGER, ended INTEGER, reached INTEGER, "
        "after_round INTEGER",
        1,
    ),
    "quiz_guesses": ("quiz INTEGER, claim INTEGER, player INTEGER, chance REAL", 3),
    "predictions": ("slide TEXT, after_round INTEGER, player INTEGER, chance REAL", 3),
}

# Rows that are yet to be written, by their table and key.
Rows: TypeAlias = dict[tuple[Any, ...], tuple[object, ...]]
# A room's folder, a copy of its file under any name, or the bytes of one.
Source: TypeAlias = str | os.PathLike[str] | bytes


class BusyError(RecordError):
    """Another program is reading the file, so it cannot be written just now."""


class Store:
    """The one writer of a folder. The `save` methods only note rows, to `take` and then `write`."""

    def __init__(self, folder: Path, most_bytes: int | None = None, patience: float = 0) -> None:
        """`patience` is how many seconds to wait for an earlier writer to let the folder go."""
        self.folder = folder
        self.pending: Rows = {}
        with _explained("open", folder), ExitStack() as opened:
            folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            opened.callback(lock(folder, patience).close)
            database = sqlite3.connect(folder / FILE, check_same_thread=False, isolation_level=None)
            self._database = opened.enter_context(closing(database))
            _version(database)  # Another program's file is refused before anything is changed.
            database.executescript("PRAGMA journal_mode = TRUNCATE; PRAGMA secure_delete = ON;")
            _bring_up_to_date(database)
            database.execute(f"PRAGMA busy_timeout = {round(1000 * SECONDS_FOR_A_READER)}")
            if most_bytes:
                (page_bytes,) = database.execute("PRAGMA page_size").fetchone()
                database.execute(f"PRAGMA max_page_count = {most_bytes // page_bytes}")
            opened.callback(self._remove_journal)
            self.close = opened.pop_all().close

    def read(self) -> StoredRoom:
        with _explained("read", self.folder):
            return _contents(self._database)

    def save_options(self, options: Options) -> None:
        self._note("room", 1, json.dumps(options.to_json()))

    def save_player(self, player: Player) -> None:
        self._note("players", *astuple(player))

    def save_round(self, stored: StoredRound) -> None:
        """Note the round, with those of its games that it is given with."""
        number, settings, *rest, games = stored
        self._note("rounds", number, json.dumps(settings.to_json()), *rest)
        for *where, players, coached, record, winner in games:
            self._note("games", *where, json.dumps(players), json.dumps(coached), record, winner)

    def save_quiz(self, quiz: LiveQuiz) -> None:
        """Note the quiz, without its guesses."""
        identity = quiz.number, str(quiz.seed), json.dumps(quiz.rules.options())
        self._note("quizzes", *identity, quiz.step, quiz.ended, quiz.reached, quiz.after_round)

    def save_guess(self, quiz: int, claim: int, player: int, chance: float) -> None:
        self._note("quiz_guesses", quiz, claim, player, chance)

    def save_prediction(self, prediction: Prediction, chance: float) -> None:
        self._note("predictions", *prediction, chance)

    def take(self) -> Rows:
        rows, self.pending = self.pending, {}
        return rows

    def put_back(self, rows: Rows) -> None:
        """Keep rows that could not be written yet, unless there are newer ones."""
        self.pending = rows | self.pending

    def write(self, rows: Rows) -> None:
        """Write the rows in one transaction. It may be called from another thread."""
        with _explained("write to", self.folder), self._database:
            self._database.execute("BEGIN EXCLUSIVE")
            for (table, *_key), row in rows.items():
                marks = ", ".join("?" * len(row))
                self._database.execute(f"REPLACE INTO {table} VALUES ({marks})", row)

    def _note(self, table: str, *row: object) -> None:
        self.pending[table, *row[: _TABLES[table][1]]] = row

    def _remove_journal(self) -> None:
        with suppress(sqlite3.Error):
            self._database.execute("PRAGMA journal_mode = DELETE")


def read_room(source: Source) -> StoredRoom:
    """All that a room has stored. It may be open meanwhile, and its file is never changed."""
    with _explained("read", source), closing(_copy_in_memory(source)) as database:
        if not _version(database):
            raise DoubtError(f"its {FILE} is empty.")
        _bring_up_to_date(database)
        return _contents(database)


def read_options(folder: Path) -> Options | None:
    """The options of the room in a folder, or None if none has been opened there."""
    if not (folder / FILE).exists():
        return None
    with _explained("read", folder), closing(_copy_in_memory(folder)) as database:
        _bring_up_to_date(database)
        return _options(database)


def copy_of(folder: Path) -> bytes:
    """The room's file as it stands, even while it is open."""
    with _explained("read", folder), closing(_copy_in_memory(folder)) as database:
        return database.serialize()


def lock(folder: Path, patience: float = 0) -> sqlite3.Connection:
    """Hold the folder until the result is closed. Every system frees it when its process dies."""
    held = sqlite3.connect(folder / LOCK_FILE, timeout=patience, check_same_thread=False)
    try:
        held.executescript("PRAGMA journal_mode = OFF; BEGIN EXCLUSIVE;")
    except sqlite3.OperationalError as error:
        held.close()
        if error.sqlite_errorcode != sqlite3.SQLITE_BUSY:
            raise
        raise DoubtError(
            "another kernel or command has it open. Close it there, or choose another folder."
        ) from None
    return held


@contextmanager
def _explained(verb: str, source: Source) -> Iterator[None]:
    """Turn errors of the file or its data into a RecordError, or a BusyError if it is locked."""
    try:
        yield
    except (sqlite3.Error, OSError, ValueError, TypeError, LookupError) as error:
        if isinstance(error, RecordError):
            raise
        cause = str(getattr(error, "strerror", None) or error).rstrip(".")
        is_busy = getattr(error, "sqlite_errorcode", None) == sqlite3.SQLITE_BUSY
        where = "" if isinstance(source, bytes) else f" in {source}"
        kind = BusyError if is_busy else RecordError
        raise kind(f"Cannot {verb} the room{where}: {cause}.") from None


def _copy_in_memory(source: Source) -> sqlite3.Connection:
    """A private copy. Taking one is quick, so the writer is not kept waiting while it is read."""
    copy = sqlite3.connect(":memory:", isolation_level=None)
    if isinstance(source, bytes):
        copy.deserialize(source)
        return copy
    path = as_path(source)
    file = path if path.is_file() else path / FILE
    if not file.is_file():
        raise RecordError(f"There is no room in {path}: it has no {FILE}.")
    # Format 1 has a write-ahead log. In a read-only folder, SQLite must be told that none is there.
    has_log = Path(f"{file}-wal").exists() or Path(f"{file}-journal").exists()
    is_fixed = not (has_log or os.access(file.parent, os.W_OK))
    address = f"{file.absolute().as_uri()}?immutable=1" if is_fixed else file
    with closing(sqlite3.connect(address, uri=is_fixed)) as database:
        database.execute("BEGIN")
        _version(database)  # It takes the lock, with a time limit that `backup` lacks.
        database.backup(copy)
    return copy


def _version(database: sqlite3.Connection) -> int:
    """The file's format, or 0 if there is nothing in it yet."""
    version: int = database.execute("PRAGMA user_version").fetchone()[0]
    if version > VERSION:
        raise DoubtError(
            f"it has format {version}, and this doubt-widget reads up to {VERSION}. Upgrade it."
        )
    tables = {name for (name,) in database.execute("SELECT name FROM sqlite_master")}
    if (tables or version) and not (version and {"room", "players", "rounds"} <= tables):
        raise DoubtError(f"its {FILE} belongs to another program.")
    return version


def _bring_up_to_date(database: sqlite3.Connection) -> None:
    """Create the tables of a new file, or convert a file of format 1, in one transaction."""
    if _version(database) == VERSION:
        return
    with database:
        database.execute("BEGIN EXCLUSIVE")
        rows = store_migration.take_format_1(database) if _version(database) == 1 else {}
        for table, (columns, key_length) in _TABLES.items():
            names = [column.split()[0] for column in columns.split(", ")]
            key, marks = ", ".join(names[:key_length]), ", ".join("?" * len(names))
            database.execute(f"CREATE TABLE {table} ({columns}, PRIMARY KEY ({key}))")
            database.executemany(f"INSERT INTO {table} VALUES ({marks})", rows.get(table, ()))
        database.execute(f"PRAGMA user_version = {VERSION}")


def _options(database: sqlite3.Connection) -> Options | None:
    row = database.execute("SELECT options FROM room").fetchone()
    return Options.from_json(json.loads(row[0])) if row else None


def _contents(database: sqlite3.Connection) -> StoredRoom:
    """Read the whole room. A game whose players or round are unknown is listed as a problem."""

    def rows(table: str) -> Iterable[Any]:
        return database.execute(f"SELECT * FROM {table} ORDER BY 1, 2")

    database.text_factory = lambda data: data.decode(errors="replace")  # Damage stays in its game.
    players = {
        number: Player(number, name, token_hash, bool(simulated), status)
        for number, name, token_hash, simulated, status in rows("players")
    }
    rounds = {
        n: StoredRound(n, RoundSettings().changed(json.loads(saved)), bool(ended), time, step, [])
        for n, saved, ended, time, step in rows("rounds")
    }
    problems = []
    for row in rows("games"):
        game = StoredGame(*row)
        try:
            seats, coached = tuple(json.loads(row[3])), tuple(json.loads(row[4]))
            if not {*seats, game.winner} <= {None, *players}:
                raise LookupError
            rounds[game.round].games.append(game._replace(players=seats, coached=coached))
        except (ValueError, TypeError, LookupError):
            problems.append(f"{game.title}, cannot be read: its players or its round are unknown.")
    quizzes = {
        number: LiveQuiz(number, int(seed), Rules(**json.loads(rules)), step, bool(ended), *rest)
        for number, seed, rules, step, ended, *rest in rows("quizzes")
    }
    for quiz, claim, player, chance in rows("quiz_guesses"):
        quizzes[quiz].guesses[claim, player] = chance
    predictions = {Prediction(*key): chance for *key, chance in rows("predictions")}
    options = _options(database) or Options()
    return StoredRoom(
        options, players, [*rounds.values()], [*quizzes.values()], predictions, problems
    )
