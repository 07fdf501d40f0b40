"""What a class did, as the lab's tables. docs/class-data.md describes each column."""

from __future__ import annotations

import os
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal

import pandas as pd

from doubt_widget.class_data.debrief import Debrief, debrief
from doubt_widget.class_data.game_rows import BOT, PlayedGame, played_back
from doubt_widget.display.spreadsheets import as_csv, as_workbook
from doubt_widget.engine import DoubtError, RecordError
from doubt_widget.engine.files import write_atomically
from doubt_widget.engine.rules import MIN_PLAYERS
from doubt_widget.errors import brief, checked_flag, raising
from doubt_widget.lab import frames
from doubt_widget.lab.results import Results
from doubt_widget.lab.seating import Fixture
from doubt_widget.text import free_name, plural

# Pyodide has no SQLite, and must still load a simulation.
if TYPE_CHECKING:
    from doubt_widget.room.stored import StoredGame, StoredRoom, StoredRound

TABLES = ("people", "rounds", "games", "plays", "answers", "guesses")
STAND_IN = "Stand-in"

_BY = pd.CategoricalDtype(["person", "stand_in", BOT])
_NAME = object()  # Stands for the type of a column of names, which differs from room to room.
_NAME_COLUMNS = re.compile(r"name|claimer|bot|(winner|doubter)_bot|seat_\d+")
_PEOPLE = {
    "name": _NAME,
    "alias": "string",
    "simulated": "bool",
    "removed": "bool",
    "wins": "int32",
    "missed": "int32",
}
_ROUNDS = {
    "round": "int32",
    "rules": "string",
    "table_size": "int8",
    "hand_size": "Int16",
    "fills_in": "string",
    "coached": "bool",
    "guess_first": "bool",
}
_PLAYS = {"round": "int32", "seconds": "float64", "by": _BY, "doubter_by": _BY}
_ANSWERS = {
    "round": "int32",
    "game": "int32",
    "play": "int32",
    "seat": "int8",
    "name": _NAME,
    "claimer": _NAME,
    "claimer_by": _BY,
    "count": "int16",
    "pile_size": "int16",
    "last": "bool",
    "answer": pd.CategoricalDtype(["doubt", "believe"]),
    "doubted": "bool",
    "moot": "bool",
    "seconds": "float64",
    "coached": "bool",
    "textbook": "float64",
    "coach": "float64",
    "break_even": "float64",
    "advice": pd.CategoricalDtype(["doubt", "believe", "close", "lost"]),
    "bluff": "bool",
    "gain": "float64",
}
_GUESSES = {
    "round": "Int32",
    "game": "Int32",
    "quiz": "Int32",
    "play": "int32",
    "seat": "Int8",
    "name": _NAME,
    "claimer": _NAME,
    "count": "int16",
    "guess": "float64",
    "textbook": "float64",
    "coach": "float64",
    "bluff": "boolean",
}


class RoomResults(Results):
    """The lab's results, with an entry for each person, and their `answers` and `guesses`."""

    plays: pd.DataFrame
    _hides_names = False

    def __init__(self, room: StoredRoom) -> None:
        stored = [(played, table) for played in room.rounds for table in played.games]
        games = [_played_back(played, table) for played, table in stored]
        entries = _Entries(room)
        seatings = [entries.seated(table.players) for _, table in stored]
        stand_in = entries.add(STAND_IN) if any(game.taken_over for game in games) else -1
        records = [
            game.record._replace(fixture=Fixture(number, number, game.game.seed, seating))
            for number, (game, seating) in enumerate(zip(games, seatings, strict=True))
        ]
        variants = {game.game.rules for game in games}
        players = max(map(len, seatings), default=MIN_PLAYERS)
        rules = variants.pop() if len(variants) == 1 else None
        super().__init__(records, tuple(entries.names), rules, players)

        self.games["round"] = pd.array([played.number for played, _ in stored], "int32")
        self.games["table"] = pd.array([table.table for _, table in stored], "int32")
        is_running = pd.array([not played.ended for played, _ in stored], "bool")
        self.games["live"] = ~self.games["finished"] & is_running
        self._games, self._hides_names = [], room.options.hide_names
        plays, answers, guesses = [], [], []
        missed: Counter[int | None] = Counter()
        for number, ((played, table), game) in enumerate(zip(stored, games, strict=True)):
            record = self._records[number]
            names = record.fixture.seated(self.names)
            self._games.append(game.game.renamed(names))
            # A game is the stand-in's, win or lose, where it made most of a seat's plays.
            credited = list(record.fixture.entries)
            for seat in game.taken_over:
                credited[seat] = stand_in
            fixture = record.fixture._replace(entries=tuple(credited))
            self._records[number] = record._replace(fixture=fixture)
            if game.game.winner in game.taken_over:
                self.games.loc[number, "winner_entry"] = stand_in
                self.games.loc[number, "winner_bot"] = self.names[stand_in]
            where = {"round": played.number, "game": number}
            plays += [where | row for row in game.plays]
            answers += [
                where | _named(row, names) | {"coached": row["seat"] in table.coached}
                for row in game.answers
            ]
            guesses += [where | _named(row, names) for row in game.guesses]
            missed.update({table.players[seat]: times for seat, times in game.missed.items()})

        wins, names_of = room.wins(), entries.of_players()
        people = [
            vars(player)
            | {"name": names_of[number], "alias": player.alias}
            | {"removed": not player.is_member}
            | {"wins": wins[number], "missed": missed[number]}
            for number, player in room.players.items()
        ]
        self.plays = self.plays.join(self._frame(plays, _PLAYS))
        self.people = self._frame(people, _PEOPLE)
        self.rounds = self._frame(map(_round_row, room.rounds), _ROUNDS)
        self.answers = self._frame(answers, _ANSWERS)
        self.guesses = self._frame([*guesses, *_quiz_rows(room, names_of)], _GUESSES)

    def _frame(self, rows: Iterable[Mapping[str, Any]], types: Mapping[str, Any]) -> pd.DataFrame:
        names = pd.CategoricalDtype(list(self.names))
        frame = pd.DataFrame(list(rows), columns=list(types))
        return frame.astype({k: names if kind is _NAME else kind for k, kind in types.items()})

    def rate(
        self,
        column: str,
        by: str | Sequence[str] | None = None,
        where: str | pd.Series[Any] | None = None,
        *,
        of: Literal["plays", "answers"] = "plays",
    ) -> pd.DataFrame:
        """How often a true-or-false column of `plays` or `answers` is true, with a 95% interval.

        Stand-ins' plays are left out, unless `by` or the query in `where` names the column "by".
        """
        if of not in ("plays", "answers"):
            raise DoubtError(f'of must be "plays" or "answers", not {brief(of)}.')
        rows = self.answers if of == "answers" else self.plays
        asked = f"{by} {where if isinstance(where, str) else ''}"
        if of == "plays" and not re.search(r"\bby\b", asked):
            if isinstance(where, pd.Series) and where.index.equals(rows.index):
                where = where[rows["by"] != "stand_in"]
            rows, _ = self.plays_and_deals()
        return frames.rate(rows, rows["game"], column, by, where)

    def plays_and_deals(self) -> tuple[pd.DataFrame, pd.Series[int]]:
        """Without the stand-ins' plays, which carry people's names."""
        plays = self.plays[self.plays["by"] != "stand_in"]
        return plays, plays["game"]

    def debrief(self, *, names: bool | None = None) -> Debrief:
        """The class's charts, for the projector. Games that are still running are left out."""
        return debrief(self._tables(not self._hides_names if names is None else names))

    def export(self, path: str | os.PathLike[str], *, names: bool = True) -> list[Path]:
        """Write "class.xlsx" with a sheet for each table, or for "class.csv" a file for each.

        With `names=False`, people are "Player 1" and so on, as on a board that hides names.
        """
        file = Path(path) if isinstance(path, str | os.PathLike) else Path()
        if file.suffix.lower() not in (".csv", ".xlsx"):
            raise DoubtError(f"Give a file name that ends in .xlsx or .csv, not {brief(path)}.")
        sheets = {title: _cells(table) for title, table in self._tables(names).items()}
        if file.suffix.lower() == ".xlsx":
            files = {file: as_workbook(sheets)}
        else:
            files = {file.with_stem(f"{file.stem}-{t}"): as_csv(rows) for t, rows in sheets.items()}
        for target, content in files.items():
            write_atomically(target, content)
        return list(files)

    def _tables(self, has_names: bool) -> dict[str, pd.DataFrame]:
        tables: dict[str, pd.DataFrame] = {title: getattr(self, title) for title in TABLES}
        if checked_flag(has_names, "names"):
            return tables
        aliases = dict(zip(self.people["name"], self.people["alias"], strict=True))

        def unnamed(column: pd.Series[Any]) -> pd.Series[Any]:
            is_names = _NAME_COLUMNS.fullmatch(str(column.name))
            return column.astype(object).map(lambda n: aliases.get(n, n)) if is_names else column

        return {
            title: pd.DataFrame({name: unnamed(column) for name, column in table.items()})
            for title, table in tables.items()
        }

    @property
    def title(self) -> str:
        return f"{super().title} (simulated)" if self.people["simulated"].any() else super().title

    def _standings(self) -> pd.DataFrame:
        """A person's habits come from their own moves, and not from all those of their seat."""
        table, people = super()._standings(), self.people["name"].tolist()
        plays = self.plays[self.plays["by"] == "person"]
        doubts = self.answers[self.answers["doubted"] & ~self.answers["moot"]]
        habits = {
            "bluff_rate": (plays["bluff"], plays["bot"]),
            "caught_rate": (plays["doubter"].notna()[plays["bluff"]], plays["bot"]),
            "doubt_accuracy": (doubts["bluff"], doubts["name"]),
        }
        for habit, (hits, names) in habits.items():
            rates = hits.astype(float).groupby(names, observed=True).mean()
            table.loc[people, habit] = rates.reindex(people).to_numpy()
        return table

    def _shown(self) -> tuple[str, pd.DataFrame, list[str]]:
        rounds, players = plural(len(self.rounds), "round"), plural(len(self.people), "player")
        notes = ["Stand-ins' moves are left out."] if self.people["missed"].any() else []
        return f"{self.title}, {rounds}, {players}", self.summary(), notes


def room_results(room: StoredRoom) -> RoomResults:
    try:
        return RoomResults(room)
    except LookupError:
        raise RecordError("Cannot read the room: its players and games do not agree.") from None


class _Entries:
    """A distinct name for each person, then for the first bot at a table, the second, and so on."""

    def __init__(self, room: StoredRoom) -> None:
        self.names = [player.name for player in room.players.values() if player.is_member]
        self._people = {
            number: self.names.index(player.name)
            if player.is_member
            else self.add(player.name or player.alias)
            for number, player in room.players.items()
        }
        self._bots: list[int] = []

    def add(self, name: str) -> int:
        self.names.append(free_name(name, self.names))
        return len(self.names) - 1

    def seated(self, players: Sequence[int | None]) -> tuple[int, ...]:
        while len(self._bots) < players.count(None):
            self._bots.append(self.add(f"Bot {len(self._bots) + 1}"))
        bots = iter(self._bots)
        return tuple(next(bots) if player is None else self._people[player] for player in players)

    def of_players(self) -> dict[int, str]:
        return {player: self.names[entry] for player, entry in self._people.items()}


def _played_back(played: StoredRound, table: StoredGame) -> PlayedGame:
    with raising(RecordError, f"{table.title}, cannot be read. "):
        return played_back(table.record)


def _named(row: dict[str, Any], names: Sequence[str]) -> dict[str, Any]:
    return row | {"name": names[row["seat"]], "claimer": names[row["claimer"]]}


def _round_row(played: StoredRound) -> dict[str, Any]:
    settings = played.settings
    renamed = {
        "rules": settings.rules.title,
        "fills_in": settings.bot,
        "coached": bool(settings.coach),
    }
    return vars(settings) | renamed | {"round": played.number}


def _quiz_rows(room: StoredRoom, names: Mapping[int, str]) -> Iterator[dict[str, Any]]:
    """A claim's truth is missing until the class has been shown it."""
    for quiz in room.quizzes:
        for (claim, player), guess in quiz.guesses.items():
            question = quiz.questions[claim]
            yield {
                "quiz": quiz.number,
                "play": claim,
                "name": names[player],
                "count": question.claim.count,
                "guess": guess,
                "textbook": question.textbook,
                "coach": question.coach,
                "bluff": question.bluff if claim < quiz.revealed else None,
            }


def _cells(table: pd.DataFrame) -> list[list[object]]:
    if "seed" in table:  # A spreadsheet keeps only 15 digits of a number.
        table = table.astype({"seed": "string"})
    rows = table.astype(object).where(table.notna(), None).to_numpy().tolist()
    return [list(table.columns), *rows]
