"""A slide and its parts, as values that draw themselves, and the figures on them in words."""

from __future__ import annotations

import os
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from math import isfinite
from typing import Any, NamedTuple

import pandas as pd

from doubt_widget.display import charts, render
from doubt_widget.engine import DoubtError
from doubt_widget.engine.files import write_atomically
from doubt_widget.errors import brief
from doubt_widget.lab.frames import share
from doubt_widget.probability.intervals import Estimate
from doubt_widget.text import _, decimal, language, percent, thousands

MORE_PLACES = 3  # At most, beyond a figure's usual decimal places.


class Bar(NamedTuple):
    """A figure with its interval, on a scale that ends at `longest`, and a `mark` to compare."""

    estimate: Estimate
    text: str
    detail: str
    mark: float | None = None
    longest: float = 1

    @property
    def words(self) -> str:
        return f"{self.text} ({self.detail})" if self.detail else self.text

    @property
    def picture(self) -> charts.Picture:
        return charts.interval_bar(*self.estimate, self.longest)


class Row(NamedTuple):
    label: str
    bars: Sequence[Bar | None]


class Panel(NamedTuple):
    """A picture beside a slide's bars."""

    heading: str
    picture: charts.Picture


@dataclass(frozen=True, repr=False)
class Slide:
    """A question and its `finding`. The first of the `columns` heads the rows' labels."""

    finding: str
    columns: Sequence[str] = ()
    rows: Sequence[Row] = ()
    note: str = ""
    panel: Panel | None = None
    answer: float | None = None  # To the question that the class can guess first.
    title: str = ""
    caution: str = ""

    def __repr__(self) -> str:
        lines = [self.title, self.caution, self.finding]
        for label, bars in self.rows:
            cells = zip(self.columns[1:], bars, strict=True)
            figures = (f"{column} {bar.words}" for column, bar in cells if bar)
            lines.append(f"  {label}: {'; '.join(figures)}")
        if self.panel:
            lines.append(f"{self.panel.heading}: {self.panel.picture.words}")
        return "\n".join(filter(None, [*lines, self.note]))

    def _repr_html_(self) -> str:
        return render("room/debrief.html", slides=[self])


@dataclass(frozen=True, repr=False)
class Debrief:
    """A class's slides. As a cell's value it shows them all, and `debrief["bluffs"]` shows one."""

    slides: Mapping[str, Slide]
    language: str

    def __getitem__(self, key: str) -> Slide:
        if not isinstance(key, str) or key not in self.slides:
            raise DoubtError(f"There is no slide {brief(key)}. Use {', '.join(self.slides)}.")
        return self.slides[key]

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write a page that needs no other file, with a slide to each screen."""
        with language(self.language):
            page = render("room/debrief_page.html", title=_("Debrief"), slides=self.slides.values())
        write_atomically(path, page)

    def __repr__(self) -> str:
        return "\n\n".join(map(repr, self.slides.values()))

    def _repr_html_(self) -> str:
        return render("room/debrief.html", slides=self.slides.values())


def share_bar(rows: pd.DataFrame, hits: pd.Series[Any], mark: float | None = None) -> Bar | None:
    """The share of the rows that are hits, or None if there are no rows."""
    if rows.empty:
        return None
    estimate = share(hits, rows["cluster"])
    return Bar(estimate, percent(estimate.rate), part_of(int(hits.sum()), len(rows)), mark)


def part_of(part: int, whole: int) -> str:
    return _("{part} of {whole}").format(part=thousands(part), whole=thousands(whole))


def enough_places(numbers: Sequence[float], usual: int) -> int:
    """The decimal places at which numbers that differ, from each other or from 0, are seen to."""
    distinct = {0.0, *(round(number, 9) for number in numbers if isfinite(number))}
    for places in range(usual, usual + MORE_PLACES):
        if len({round(number, places) for number in distinct}) == len(distinct):
            return places
    return usual + MORE_PLACES


def signed(number: float, places: int) -> str:
    digits = decimal(number, places)
    return digits.replace("-", "−") if digits.startswith("-") else f"+{digits}"


def signed_figure(estimate: Estimate, usual_places: int) -> tuple[str, str]:
    """A difference and its interval, such as "+0.21" and "+0.17 to +0.24"."""
    places = enough_places(estimate, usual_places)
    figure, low, high = (signed(number, places) for number in estimate)
    if not isfinite(estimate.low):
        return figure, _("too little for an interval")
    return figure, between(low, high)


def between(low: str, high: str) -> str:
    return _("{low} to {high}").format(low=low, high=high)
