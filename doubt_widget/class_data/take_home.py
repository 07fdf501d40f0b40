"""A student's own results beside the class's: a page for their phone, and their rows to keep."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

import pandas as pd

from doubt_widget.class_data.columns import is_names
from doubt_widget.class_data.ended_rows import EndedRows
from doubt_widget.class_data.export import csv_of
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
    """Makes a class's take-home pages in one language. The class's own figures are found once."""

    def __init__(self, rows: EndedRows) -> None:
        self._rows = rows
        self._shares = [
            (
                _("How often was a bluff chosen over the truth?"),
                rows.free_plays,
                "bluff",
            ),
            (_("How many bluffs got away?"), rows.tested_bluffs, "got_away"),
            (_("How many answers were doubts?"), rows.choices, "doubted"),
            (_("How many doubts were right?"), rows.doubts, "bluff"),
        ]
        self._class_bars = [share_bar(table, table[column]) for _q, table, column in self._shares]
        self._class_calibration = calibration_bars(rows.guesses, "guess")

    def of(self, player: int) -> protocol.TakeHome:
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
        stem = "-".join(filter(None, ["doubt", values["date"], str(player)]))
        return {
            "type": "take_home",
            "html": str(render("room/take_home.html", **values)),
            "files": [
                {"name": f"{stem}.html", "text": str(render("room/take_home_page.html", **values))},
                {"name": f"{stem}.csv", "text": csv_of(self._own_rows(person["name"])).decode()},
            ],
        }

    def _plays(self, name: str) -> Iterator[Comparison]:
        for (question, table, column), of_class in zip(self._shares, self._class_bars, strict=True):
            own = table[table["name"] == name]
            if of_class:
                yield _compared(question, share_bar(own, own[column]), of_class)

    def _guesses(self, name: str) -> Iterator[Comparison]:
        guesses = self._rows.guesses
        own = guesses[guesses["name"] == name]
        if own.empty:
            return
        scored = {_("You"): (own, "guess"), _("The class"): (guesses, "guess")}
        yield Comparison(_("Brier score: lower is better"), brier_rows(scored), _(BRIER))
        for label, bar in calibration_bars(own, "guess").items():
            if bar:
                question = _("Chance given: {range}. How often was it a bluff?")
                yield _compared(question.format(range=label), bar, self._class_calibration[label])

    def _own_rows(self, name: str) -> pd.DataFrame:
        """Their plays, answers and guesses in one table. Not even another's number is in it."""
        rows, parts = self._rows, []
        for title, table in (
            ("plays", rows.plays),
            ("answers", rows.answers),
            ("guesses", rows.guesses),
        ):
            columns = [c for c in rows.tables[title] if not is_names(c) and c != "entry"]
            parts.append(
                table.loc[table["name"] == name, columns].astype(object).assign(table=title)
            )
        own = pd.concat(parts)
        return own[["table", *own.columns.drop("table")]]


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
