"""A class tournament's result, as text, as a web page and as a spreadsheet."""

import csv
import io
import os
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from html import escape
from pathlib import Path
from typing import NamedTuple

from doubt_widget.classroom.pages import Page, as_path, table, write
from doubt_widget.classroom.tournament.records import Entry, Problem, Report
from doubt_widget.classroom.tournament.replay import replay_page
from doubt_widget.engine import DoubtError, Game, Rules
from doubt_widget.engine.errors import brief
from doubt_widget.lab.ranking import standings

# What a spreadsheet would take for a truth value or a date.
_NOT_TEXT = re.compile(
    r"true|false|(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*[\W_]*\d[\W\d]*", re.I
)
# Where semicolons divide the columns, what follows one begins a cell.
_INNER_FORMULA = re.compile(r'(?<=[;\t\r\n])(?=[\s"]*[-=+@])')


class Place(NamedTuple):
    """One bot's record. `low` and `high` bound its win rate with 95% confidence."""

    place: int
    name: str
    file: str
    games: int
    wins: int
    win_rate: float
    low: float
    high: float
    unfinished: int
    forfeits: int
    replays: Mapping[str, int]


@dataclass(frozen=True, repr=False)
class Leaderboard:
    """The `places` of the bots that played, and the `problems` of any that failed."""

    places: tuple[Place, ...]
    problems: tuple[Problem, ...]
    rules: Rules
    seed: int
    games: int
    _saved_games: Mapping[int, str]

    def game(self, number: int) -> Game:
        """One of the games that the places' `replays` number."""
        if number not in self._saved_games:
            kept = ", ".join(map(str, self._saved_games))
            raise DoubtError(f"Game {brief(number)} was not kept. These were: {kept}.")
        return Game.from_json(self._saved_games[number])

    def save(self, folder: str | os.PathLike[str]) -> Path:
        """Write leaderboard.html, leaderboard.csv and games/, and return the first."""
        out = as_path(folder)
        page = self._page(links=True).save(out / "leaderboard.html")
        for old in out.glob("games/game-*"):
            if re.fullmatch(r"game-\d+\.(html|json)", old.name):
                old.unlink()
        for number, saved in self._saved_games.items():
            write(out / f"games/game-{number}.json", saved)
            replay_page(self.game(number), number).save(out / f"games/game-{number}.html")
        write(out / "leaderboard.csv", self._csv())
        return page

    def __repr__(self) -> str:
        width = max((len(place.name) for place in self.places), default=0)
        lines = [
            f"{p.place:>3}  {p.name:<{width}}  {_percent(p.win_rate):>6}  ({_interval(p)})"
            for p in self.places
        ]
        notes = [f"{p.name}: {self._consequence(p)}. {p.reason}" for p in self.problems]
        # A bot's error message must not steer the terminal.
        notes = ["".join(c if c.isprintable() else " " for c in note) for note in notes]
        return "\n\n".join(filter(None, [self._summary(), "\n".join(lines), "\n".join(notes)]))

    def _repr_html_(self) -> str:
        return self._page(links=False)._repr_html_()

    def _summary(self) -> str:
        if not self.places:
            return "No bot could play."
        played = f"{self.games:,} games of {self.rules.title}"
        return f"{len(self.places)} bots, {played}, seed {self.seed}."

    def _consequence(self, problem: Problem) -> str:
        for place in self.places:
            if place.name == problem.name:
                return f"forfeited {place.forfeits} of {place.games} games"
        return "withdrawn"

    def _page(self, *, links: bool) -> Page:
        body = f'<h1>Class tournament</h1><p class="quiet">{self._summary()}</p>'
        if self.places:
            columns = ["Place", "Name", "Win rate", "", "95% interval", "Won", "Unfinished"]
            longest = max(place.high for place in self.places if place.games)
            rows = [_row(place, longest, links) for place in self.places]
            body += table([*columns, "Forfeits", "Replay"], rows, "places") + (
                '<p class="quiet">Each deal is played from every seat. Where two intervals '
                "overlap widely, luck may have decided the order. A game is unfinished, and "
                "nobody wins it, if it lasts 1,000 plays or if the random bot that takes over a "
                "forfeited hand goes out first.</p>"
            )
        if self.problems:
            notes = [
                (_name(p.name), escape(p.file), self._consequence(p), _reason(p))
                for p in self.problems
            ]
            body += "<h2>Problems</h2>" + table(
                ["Name", "File", "Result", "Why"], notes, "problems"
            )
        return Page("Class tournament", body, "leaderboard.css")

    def _csv(self) -> str:
        reasons = {problem.name: problem.reason for problem in self.problems}
        text = io.StringIO()
        columns = [*Place._fields[:-1], "problem"]
        writer = csv.DictWriter(text, columns, extrasaction="ignore")
        writer.writeheader()
        rows = [p._asdict() | {"problem": reasons.pop(p.name, "")} for p in self.places]
        rows += [p._asdict() | {"problem": p.reason} for p in self.problems if p.name in reasons]
        writer.writerows({key: _cell(value) for key, value in row.items()} for row in rows)
        return "\ufeff" + text.getvalue()  # The mark tells Excel that this is UTF-8.


def ranked(
    entries: Sequence[Entry], report: Report, withdrawn: Sequence[Problem], rules: Rules, seed: int
) -> Leaderboard:
    outcomes = dict(sorted(report.outcomes.items()))
    # Latest first, so that the earliest of each is the one that stays.
    forfeits = {p.name: p for p in sorted(report.forfeits, key=lambda p: -(p.game or 0))}
    firsts = {
        (entry, outcome.winner == entry): number
        for number, outcome in reversed(outcomes.items())
        for entry in outcome.entries
    }
    places = []
    for entry, standing in zip(entries, standings(outcomes.values(), len(entries)), strict=True):
        numbers = {
            "won": firsts.get((standing.entry, True)),
            "lost": firsts.get((standing.entry, False)),
            "forfeit": forfeits[entry.name].game if entry.name in forfeits else None,
        }
        record = {field: getattr(standing, field) for field in Place._fields[3:-1]}
        replays = {kind: number for kind, number in numbers.items() if number is not None}
        places.append(Place(standing.place, entry.name, entry.file, **record, replays=replays))
    kept = sorted({number for place in places for number in place.replays.values()})
    return Leaderboard(
        tuple(sorted(places, key=lambda place: (place.place, place.name.casefold()))),
        tuple(sorted([*withdrawn, *forfeits.values()], key=lambda p: p.name.casefold())),
        rules,
        seed,
        len(outcomes),
        {number: report.saved_games[number] for number in kept},
    )


def _row(place: Place, longest: float, links: bool) -> list[object]:
    replays = [
        f'<a href="games/game-{number}.html">{kind}</a>' if links else f"{kind}&nbsp;{number}"
        for kind, number in place.replays.items()
    ]
    return [
        place.place,
        _name(place.name),
        _percent(place.win_rate),
        _bar(place, longest) if place.games else "",
        _interval(place),
        f"{place.wins} of {place.games}",
        place.unfinished,
        place.forfeits,
        " · ".join(replays),
    ]


def _bar(place: Place, longest: float) -> str:
    rate, low, high = (1 + 138 * x / longest for x in (place.win_rate, place.low, place.high))
    return (
        '<svg width="140" height="14" aria-hidden="true">'
        f'<rect width="{rate:.1f}" height="14" fill="#8fcaa3"/>'
        f'<path d="M{low:.1f} 3v8m0-4H{high:.1f}m0-4v8" stroke="#1b1b1f" fill="none"/></svg>'
    )


def _name(name: str) -> str:
    return f"<bdi>{escape(name)}</bdi>"


def _reason(problem: Problem) -> str:
    details = f"<details><summary>Traceback</summary><pre>{escape(problem.traceback)}</pre>"
    return escape(problem.reason) + (f"{details}</details>" if "\n " in problem.traceback else "")


def _percent(rate: float) -> str:
    return f"{rate:.1%}" if rate == rate else "–"


def _interval(place: Place) -> str:
    return f"{place.low:.0%} to {place.high:.0%}" if place.games else "no games"


def _cell(value: object) -> object:
    if isinstance(value, float):
        return round(value, 4) if value == value else ""
    if not isinstance(value, str) or not value:
        return value
    text = _INNER_FORMULA.sub("'", value)
    return text if text[0].isalpha() and not _NOT_TEXT.fullmatch(text) else f"'{text}"
