"""A class tournament's result, as text, as a web page and as spreadsheets."""

import os
from math import isnan
from pathlib import Path

from doubt_widget.classroom.pages import Page, page
from doubt_widget.classroom.safe_writing import Output
from doubt_widget.classroom.tournament.download import temporary_files
from doubt_widget.classroom.tournament.jobs import Entry, Problem, Report
from doubt_widget.classroom.tournament.replay import replay_page
from doubt_widget.display.charts import interval_bar
from doubt_widget.display.spreadsheets import as_csv, as_workbook
from doubt_widget.engine import DoubtError, Game, Rules
from doubt_widget.errors import brief
from doubt_widget.lab.ranking import Standing, standings
from doubt_widget.text import percent


class Leaderboard:
    """The result of a class tournament. Each student is under `places` or under `problems`.

    `files`, `notes`, `replays` and `first_forfeits` are dicts by the name of a place.
    """

    def __init__(
        self, entries: list[Entry], report: Report, problems: list[Problem], rules: Rules, seed: int
    ) -> None:
        self.rules, self.seed, self.games = rules, seed, len(report.outcomes)
        # Otherwise a mean place says no more than a win rate, and is not shown.
        self.is_for_places = rules.ending == "last_loses"
        self.files = {entry.name: entry.file for entry in entries}
        self.notes = {entry.name: entry.note for entry in entries}
        places = standings([report.outcomes[n] for n in range(self.games)], list(self.files))
        self.places = tuple(sorted(places, key=lambda place: (place.place, place.name.casefold())))
        self.problems = tuple(sorted(problems, key=lambda problem: problem.name.casefold()))
        self.replays: dict[str, dict[str, int]] = {name: {} for name in self.files}
        self.first_forfeits: dict[str, Problem] = {}
        for (name, kind), game in sorted(report.firsts.items(), reverse=True):
            self.replays[name][kind] = game.number
            if kind == "forfeit":
                self.first_forfeits[name] = game.forfeits[name]
        self._saved_games = {game.number: game.saved for game in sorted(report.firsts.values())}

    def game(self, number: int) -> Game:
        """One of the games that `replays` numbers."""
        if number not in self._saved_games:
            kept = ", ".join(map(str, self._saved_games))
            raise DoubtError(f"Game {brief(number)} was not kept. These were: {kept}.")
        return Game.from_json(self._saved_games[number])

    def save(self, folder: str | os.PathLike[str]) -> Path:
        """Write leaderboard.html, .csv and .xlsx, and games/. Return the path of the first."""
        return self.write(Output(folder, "tournament"), replace=True)

    def write(self, output: Output, *, replace: bool = False) -> Path:
        """Write the page, the spreadsheets and the games to replay. Returns the page's path."""
        rows = self._rows()
        with temporary_files():  # openpyxl makes some.
            workbook = as_workbook({"Leaderboard": rows})
        files: dict[str, str | bytes] = {
            "leaderboard.html": self._page(has_links=True).html,
            "leaderboard.csv": as_csv(rows),
            "leaderboard.xlsx": workbook,
        }
        for number, saved in self._saved_games.items():
            files[f"games/game-{number}.json"] = saved
            files[f"games/game-{number}.html"] = replay_page(self.game(number), number).html
        output.write(files, replace=replace)
        return output.folder / "leaderboard.html"

    def __repr__(self) -> str:
        width = max((len(place.name) for place in self.places), default=0)
        lines = [
            f"{p.place:>3}  {p.name:<{width}}  {_win_rate(p):>6}  {f'({_interval(p)})':<14}  "
            + (f"mean place {_mean_place(p)}  " if self.is_for_places else "")
            + self.files[p.name]
            for p in self.places
        ]
        notes = [
            f"{p.name}: forfeited {p.forfeits} of {p.games} games. {problem.reason}"
            for p in self.places
            if (problem := self.first_forfeits.get(p.name))
        ]
        notes += [f"{name}: {note}" for name, note in self.notes.items() if note]
        notes += [f"{problem.name}: withdrawn. {problem.reason}" for problem in self.problems]
        # A bot's error message must not steer the terminal.
        notes = ["".join(c if c.isprintable() else " " for c in note) for note in notes]
        return "\n\n".join(filter(None, [self._summary(), "\n".join(lines), "\n".join(notes)]))

    def _repr_html_(self) -> str:
        return self._page(has_links=False)._repr_html_()

    def _summary(self) -> str:
        if not self.places:
            return "No bot could play."
        played = f"{self.games:,} games of {self.rules.title}, seed {self.seed}"
        out = f" Another {len(self.problems)} could not play." if self.problems else ""
        return f"{len(self.places)} bots, {played}.{out}"

    def _page(self, *, has_links: bool) -> Page:
        return page(
            "tournament/leaderboard.html",
            "Class tournament",
            board=self,
            summary=self._summary(),
            bar=interval_bar,
            win_rate=_win_rate,
            interval=_interval,
            mean_place=_mean_place,
            has_links=has_links,
        )

    def _rows(self) -> list[list[object]]:
        """The spreadsheet's rows: headings, the bots by place, then those that could not play."""
        figures = [
            name for name in Standing._fields[2:] if name != "mean_place" or self.is_for_places
        ]
        rows: list[list[object]] = [["place", "name", "file", *figures, "problem", "note"]]
        for p in self.places:
            forfeit = self.first_forfeits.get(p.name)
            rounded = [round(getattr(p, figure), 4) for figure in figures]
            remarks = [forfeit and forfeit.reason, self.notes[p.name]]
            rows.append([p.place, p.name, self.files[p.name], *rounded, *remarks])
        blanks = [None] * len(figures)
        return rows + [[None, p.name, p.file, *blanks, p.reason, None] for p in self.problems]


def _win_rate(place: Standing) -> str:
    return percent(place.win_rate, 1) if place.games else "–"


def _interval(place: Standing) -> str:
    return f"{percent(place.low)} to {percent(place.high)}" if place.games else "no games"


def _mean_place(place: Standing) -> str:
    return "–" if isnan(place.mean_place) else f"{place.mean_place:.2f}"
