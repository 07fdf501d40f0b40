"""What a simulation found."""

from collections.abc import Iterator, Sequence
from html import escape
from typing import Any

import numpy as np
import pandas as pd

from doubt_widget.engine import DoubtError, Game
from doubt_widget.engine.errors import whole_number
from doubt_widget.lab import ranking, rates, replay
from doubt_widget.lab.frames import games_frame, plays_frame
from doubt_widget.lab.recorder import TALLIES
from doubt_widget.lab.running import Run
from doubt_widget.text import plural


class Results:
    """The games of a simulation.

    `games` has a row per game, and `plays` a row per play, or is None after `plays=False`.
    `partial` says that an interrupt cut the run short.
    """

    def __init__(self, run: Run) -> None:
        job, reports = run.job, run.reports
        self.rules, self.players, self.names = job.rules, job.players, job.names
        self.seed = run.seed
        self.partial = len(reports) < run.planned
        self._job, self._planned = job, run.planned
        entries = [report.fixture.entries for report in reports]
        self._seating = np.array(entries, np.int16).reshape(-1, job.players)
        self.games = games_frame(reports, self._seating, job.names)
        rows = b"".join(report.rows for report in reports)
        cards = [report.cards for report in reports]
        # In place, so that the games' own copies of the rows are freed before the table is built.
        for index, report in enumerate(reports):
            reports[index] = report._replace(rows=b"", cards="")
        self._reports = {report.fixture.number: report for report in reports}
        self.plays: pd.DataFrame | None = None
        self._moves: pd.DataFrame | None = None
        if job.keeps_plays:
            numbers, lengths = self.games["game"].to_numpy(), self.games["plays"].to_numpy()
            texts = (text.split(",") for text in cards)
            self.plays = plays_frame(rows, texts, numbers, lengths, self._seating, job.names)
            # Its own frame on the same data, which sorting or trimming `plays` leaves alone.
            self._moves = self.plays.copy(deep=False)

    def summary(self) -> pd.DataFrame:
        """A row per entry, in the order given: its win rate with a 95% interval, and its habits.

        `bluff_rate` is the share of its plays that were bluffs, `caught_rate` of its bluffs that
        were doubted, and `doubt_accuracy` of its doubts that were right.
        """
        return self._standings().drop(columns=["place", "forfeits"])

    def head_to_head(self) -> pd.DataFrame:
        """Of the games that the row or the column won with both at the table, the row's share."""
        matrix = ranking.head_to_head(self._outcomes(), len(self.names))
        names = pd.Index(self.names, name="bot")
        return pd.DataFrame(matrix, index=names, columns=names.rename("against"))

    def rate(
        self,
        column: str,
        by: str | Sequence[str] | None = None,
        where: "str | pd.Series[Any] | None" = None,
    ) -> pd.DataFrame:
        """How often a true-or-false column of `plays` is true, with a 95% interval.

        `by` names columns to group by. `where` picks the plays: a query such as "not forced", or
        a mask. The interval allows for the plays of one deal going together.
        """
        if self.plays is None:
            raise DoubtError("This needs the plays table. Simulate again without plays=False.")
        return rates.rate(self.plays, self.plays["game"] // self.players, column, by, where)

    def game(self, number: int) -> Game:
        """That game again, played to its end, with the bots' names on the seats."""
        number = whole_number(number, "The game's number", 0, self._planned - 1)
        if number not in self._reports:
            raise DoubtError(f"Game {number} was not finished when the run was interrupted.")
        report = self._reports[number]
        if self._moves is None:
            return replay.by_playing(self._job, report)
        first = int(self._moves["game"].to_numpy().searchsorted(np.int32(number)))
        return replay.from_plays(self._job, report, self._moves.iloc[first : first + report.plays])

    def _outcomes(self) -> Iterator[ranking.Outcome]:
        return (report.outcome for report in self._reports.values())

    def _standings(self) -> pd.DataFrame:
        table = pd.DataFrame(ranking.standings(self._outcomes(), self.names))
        counts = np.frombuffer(b"".join(r.tallies for r in self._reports.values()), np.intc)
        totals = np.zeros((len(self.names), len(TALLIES)), np.int64)
        np.add.at(totals, self._seating.ravel(), counts.reshape(-1, len(TALLIES)))
        tally = pd.DataFrame(totals, columns=TALLIES)
        table["bluff_rate"] = tally["bluffs"] / tally["plays"]
        table["caught_rate"] = tally["caught"] / tally["bluffs"]
        table["doubt_accuracy"] = tally["right_doubts"] / tally["doubts"]
        return table.drop(columns="name").set_index(pd.Index(self.names, name="bot"))

    def _heading(self) -> str:
        played = len(self._reports)
        games = plural(played, "game", commas=True)
        if self.partial:
            games = f"Partial results: {played:,} of {self._planned:,} games"
        return f"{games} of {self.rules.title}, {self.players} players, seed {self.seed}"

    def __repr__(self) -> str:
        return f"{self._heading()}\n{self.summary().to_string(float_format=three_places)}"

    def _repr_html_(self) -> str:
        table = self.summary().to_html(float_format=three_places, border=0)
        return f"<p>{escape(self._heading())}</p>{table}"


def three_places(number: float) -> str:
    return f"{number:.3f}"
