"""A student's own results beside the class's: a page for their phone, and their rows to keep."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

import pandas as pd

from doubt_widget.class_data.columns import is_names
from doubt_widget.class_data.ended_rows import EndedRows
from doubt_widget.class_data.export import cells, csv_of
from doubt_widget.class_data.forecast_slides import BRIER, brier_rows, calibration_bars
from doubt_widget.class_data.slide import Bar, Row, between, share_bar
from doubt_widget.display import render
from doubt_widget.room import protocol
from doubt_widget.text import _, percent


class Comparison(NamedTuple):
    """One question, with a row for the student and one for the class."""

    question: str
    rows: list[Row]
    note: str = ""


class TakeHomes:
    """Makes a class's take-home pages in one language. What they share is worked out once."""

    def __init__(self, rows: EndedRows) -> None:
        self._rows = rows
        shares = {
            _("How often was a bluff chosen over the truth?"): (rows.free_plays, "bluff"),
            _("How many bluffs got away?"): (rows.tested_bluffs, "got_away"),
            _("How many answers were doubts?"): (rows.choices, "doubted"),
            _("How many doubts were right?"): (rows.doubts, "bluff"),
        }
        self._shares = {
            question: table[["name", "cluster"]].assign(hit=table[column])
            for question, (table, column) in shares.items()
        }
        self._class_bars = {q: share_bar(table, table["hit"]) for q, table in self._shares.items()}
        self._all_guesses = rows.guesses[["name", "cluster", "guess", "bluff"]]
        self._class_calibration = calibration_bars(self._all_guesses, "guess")
        self._header, self._rows_of = _rows_by_name(rows)

    def of(self, player: int) -> protocol.TakeHome:
        """A player's page, with files to keep: the same page, and their own rows as CSV."""
        people, about = self._rows.tables["people"], self._rows.tables["about"]
        (person,) = people[people["player"] == player].to_dict("records")
        recorded = about["recorded"].fillna("").iloc[0]
        values = {
            "title": _("Your results"),
            "person": person,
            "date": recorded.partition("T")[0],
            "is_rehearsal": self._rows.is_rehearsal,
            "plays": list(self._plays(person["name"])),
            "guesses": list(self._guesses(person["name"])),
        }
        own_rows = csv_of([self._header, *self._rows_of[person["name"]]])
        stem = "-".join(filter(None, ["doubt", values["date"], str(player)]))
        return {
            "type": "take_home",
            "html": str(render("room/take_home.html", **values)),
            "files": [
                {"name": f"{stem}.html", "text": str(render("room/take_home_page.html", **values))},
                {"name": f"{stem}.csv", "text": own_rows.decode()},
            ],
        }

    def _plays(self, name: str) -> Iterator[Comparison]:
        for question, table in self._shares.items():
            own = table[table["name"] == name]
            if of_class := self._class_bars[question]:
                yield _compared(question, share_bar(own, own["hit"]), of_class)

    def _guesses(self, name: str) -> Iterator[Comparison]:
        """A student's Brier score and calibration beside the class's, if they made any guess."""
        guesses = self._all_guesses
        own = guesses[guesses["name"] == name]
        if own.empty:
            return
        scored = {_("You"): (own, "guess"), _("The class"): (guesses, "guess")}
        yield Comparison(_("Brier score: lower is better"), brier_rows(scored), _(BRIER))
        for label, bar in calibration_bars(own, "guess").items():
            if bar:
                question = _("Chance given: {range}. How often was it a bluff?")
                yield _compared(question.format(range=label), bar, self._class_calibration[label])


def _rows_by_name(rows: EndedRows) -> tuple[list[object], dict[object, list[list[object]]]]:
    """One header for plays, answers and guesses, and each person's rows under it.

    They name nobody, not even by number, since a student knows who sat where.
    """
    parts = {"plays": rows.plays, "answers": rows.answers, "guesses": rows.guesses}
    joined = pd.concat(
        table[rows.tables[title].columns].astype(object).assign(table=title)
        for title, table in parts.items()
    )
    columns = [c for c in joined.columns if not is_names(c) and c not in ("entry", "table")]
    header, *body = cells(joined[["table", *columns]])
    by_name = defaultdict(list)
    for name, row in zip(joined["name"], body, strict=True):
        by_name[name].append(row)
    return header, by_name


def _compared(question: str, own: Bar | None, of_class: Bar | None) -> Comparison:
    return Comparison(
        question, [Row(_("You"), [_told(own)]), Row(_("The class"), [_told(of_class)])]
    )


def _told(bar: Bar | None) -> Bar | None:
    """The bar with its interval in words, as a phone's whiskers are too small to read it from."""
    if bar is None:
        return None
    interval = between(percent(bar.estimate.low), percent(bar.estimate.high))
    return bar._replace(detail=f"{bar.detail} ({interval})")
