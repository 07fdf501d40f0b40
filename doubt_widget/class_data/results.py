"""What a class did, as the lab's results. docs/class-data.md describes its tables."""

from __future__ import annotations

import os
import re
import warnings
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal, Self

import pandas as pd

from doubt_widget.class_data import codebook, export, pooling, saved_format_1, tables
from doubt_widget.class_data.columns import TABLES
from doubt_widget.class_data.debrief import debrief
from doubt_widget.class_data.ended_rows import EndedRows
from doubt_widget.class_data.experiment import effects_table
from doubt_widget.class_data.slide import Debrief
from doubt_widget.class_data.tallies import first_out
from doubt_widget.engine import DoubtError, Game
from doubt_widget.errors import brief, checked_flag, whole_number
from doubt_widget.lab import frames, ranking
from doubt_widget.lab.results import Results
from doubt_widget.lab.saved_results import Saved
from doubt_widget.text import checked_language, current_language, plural
from doubt_widget.text import language as in_language

# Pyodide has no SQLite, and must still load a simulation.
if TYPE_CHECKING:
    from doubt_widget.room.stored import StoredRoom


class RoomResults(Results):
    """The lab's results, with an entry for each person, and with their answers and guesses.

    Until a game ends, its rows have only what a spectator hears.
    """

    people: pd.DataFrame
    rounds: pd.DataFrame
    plays: pd.DataFrame
    answers: pd.DataFrame
    guesses: pd.DataFrame
    predictions: pd.DataFrame
    about: pd.DataFrame
    # The ids of its "rooms", and the numbers of the "games" that it holds whole.
    _settings: dict[str, Any]

    @classmethod
    def _from_saved(cls, saved: Saved) -> Self:
        if "rooms" not in saved.settings:
            saved = saved_format_1.upgraded(saved)
        results = super()._from_saved(saved)
        assert isinstance(results, cls)
        results._settings = saved.settings
        return results

    def _to_save(self) -> Saved:
        return super()._to_save()._replace(settings=self._settings)

    @property
    def problems(self) -> list[str]:
        """A sentence on each game that is left out, because it cannot be read."""
        return [
            f"{room['room']}: {problem}" if "room" in room else problem
            for _index, room in self.about.dropna(subset="problems").iterrows()
            for problem in room["problems"].splitlines()
        ]

    def game(self, number: int) -> Game:
        """A copy of the game with that number, once it has ended."""
        held = self._settings["games"]
        if not self._records:
            raise DoubtError("These results hold no games.")
        number = whole_number(number, "The game's number", 0, len(self._records) - 1)
        if number not in held:
            raise DoubtError(
                f"Game {number} is still being played, so its cards are hidden here. "
                "room.games has them."
            )
        return super().game(held.index(number))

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
        """The plays and their games, without the stand-ins' plays, which carry people's names."""
        plays = self.plays[self.plays["by"] != "stand_in"]
        return plays, plays["game"]

    def experiment(self) -> pd.DataFrame:
        """What the coach changed in the rounds with `coach="half"`, with a row for each outcome."""
        return effects_table(self.ended_rows().answers)

    def debrief(self, *, names: bool | None = None, language: str | None = None) -> Debrief:
        """The class's slides, from the games that have ended, by default in the room's language.

        They have names unless the board hides them.
        """
        with in_language(self._language(language)):
            return debrief(self.ended_rows(names))

    def ended_rows(self, names: bool | None = None) -> EndedRows:
        """The rows that slides and take-home pages are made of."""
        has_names = not self._hides_names if names is None else checked_flag(names, "names")
        return EndedRows(self._tables, has_names, len(self.problems))

    def without_names(self) -> Self:
        """A copy in which people are "Player 1" and so on, as on a board that hides names."""
        aliases = dict(zip(self.people["name"], self.people["alias"], strict=True))
        return self._from_saved(pooling.renamed(self._to_save(), aliases))

    def codebook(self, language: str | None = None) -> pd.DataFrame:
        """What each column of each table means."""
        with in_language(self._language(language)):
            return codebook.codebook(self._tables)

    def export(
        self, path: str | os.PathLike[str], *, names: bool = True, language: str | None = None
    ) -> list[Path]:
        """Write "class.xlsx" with a sheet for each table, or for "class.csv" a file for each.

        The last is the codebook, in `language`. `names=False` makes people "Player 1" and so on.
        """
        results = self if checked_flag(names, "names") else self.without_names()
        return export.write(results._tables | {"codebook": self.codebook(language)}, path)

    @property
    def title(self) -> str:
        return f"{super().title} (simulated)" if self.people["simulated"].any() else super().title

    @property
    def _tables(self) -> dict[str, pd.DataFrame]:
        return {title: getattr(self, title) for title in TABLES}

    @property
    def _hides_names(self) -> bool:
        return bool(self.about["hides_names"].any())

    def _language(self, given: str | None) -> str:
        """The language given, or that of a `text.language` block, or else the room's own."""
        if given is not None:
            return checked_language(given)
        is_asked_for = current_language() != "en"
        return current_language() if is_asked_for else str(self.about["language"].iloc[0])

    def _outcomes(self) -> Iterator[ranking.Outcome]:
        for record in self._records.values():
            yield ranking.Outcome(record.fixture.deal, record.fixture.entries, first_out(record))

    def _standings(self) -> pd.DataFrame:
        """The lab's standings, with every place earned, and habits from people's own moves."""
        table = super()._standings()
        seats = pd.DataFrame(
            [
                (self.names[entry], place or None, record.went_out is None)
                for record in self._records.values()
                for entry, place in zip(record.fixture.entries, record.place_of_seats, strict=True)
            ],
            columns=["name", "place", "unfinished"],
        )
        by_name = seats.astype({"place": float, "unfinished": int}).groupby("name")
        table["mean_place"] = by_name["place"].mean()
        table["unfinished"] = by_name["unfinished"].sum().reindex(table.index, fill_value=0)

        people = self.people["name"].tolist()
        plays = self.plays[(self.plays["by"] == "person") & self.plays["bluff"].notna()]
        doubts = self.answers[self.answers["doubted"] & ~self.answers["moot"]]
        habits = {
            "bluff_rate": (plays["bluff"], plays["name"]),
            "caught_rate": (plays["doubter"].notna()[plays["bluff"]], plays["name"]),
            "doubt_accuracy": (doubts["bluff"].dropna(), doubts["name"]),
        }
        for habit, (hits, names) in habits.items():
            rates = hits.astype(float).groupby(names, observed=True).mean()
            table.loc[people, habit] = rates.reindex(people).to_numpy()
        return table

    def _shown(self) -> tuple[str, pd.DataFrame, list[str]]:
        """The heading, the summary and the notes to display, with aliases if names are hidden."""
        rounds, players = plural(len(self.rounds), "round"), plural(len(self.people), "player")
        notes = ["Stand-ins' moves are left out."] if self.people["missed"].any() else []
        # As a cell's value, it may be on the projector.
        summary = self.summary().rename(index=self.ended_rows().shown_names)
        return f"{self.title}, {rounds}, {players}", summary, [*notes, *self.problems]


def room_results(room: StoredRoom) -> RoomResults:
    """A stored room's results. It warns of any game that cannot be read."""
    results = RoomResults._from_saved(tables.parts_of(room))
    for problem in results.problems:
        warnings.warn(f"{problem} It is left out.", stacklevel=3)
    return results


def pooled_results(rooms: dict[str, RoomResults]) -> RoomResults:
    """The results of several rooms as one. The keys label the rooms."""
    seen: dict[str, str] = {}
    for label, results in rooms.items():
        for room in results._settings["rooms"]:
            if room in seen:
                raise DoubtError(f"{seen[room]} and {label} are the same room. Give it once.")
            seen[room] = label
    parts = {label: results._to_save() for label, results in rooms.items()}
    return RoomResults._from_saved(pooling.pooled(parts))
