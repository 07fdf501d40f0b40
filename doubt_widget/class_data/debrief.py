"""Makes a class's slides: one for each question, with the class's own guess at its figure."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import replace
from statistics import fmean

from doubt_widget.class_data import coach_slides, forecast_slides, leader_slides, play_slides
from doubt_widget.class_data.ended_rows import EndedRows
from doubt_widget.class_data.slide import Debrief, Panel, Slide
from doubt_widget.display import charts
from doubt_widget.room.slides import TITLES
from doubt_widget.text import _, current_language, ngettext, percent

GUESS_STEPS = 20  # A guess is a multiple of 5%.

_MAKERS: dict[str, Callable[[EndedRows], Slide]] = {
    "bluffs": play_slides.bluffs,
    "doubts": play_slides.doubts,
    "calibration": forecast_slides.calibration,
    "forecasts": forecast_slides.forecasts,
    "coach": forecast_slides.coach,
    "coaching": coach_slides.coaching,
    "experiment": coach_slides.experiment,
    "bluffers": leader_slides.bluffers,
    "detectors": leader_slides.detectors,
}


def debrief(rows: EndedRows) -> Debrief:
    return Debrief({key: slide(rows, key) for key in TITLES}, current_language())


def slide(rows: EndedRows, key: str) -> Slide:
    """One slide, in the language that is in force."""
    made = _MAKERS[key](rows)
    panel = made.panel or _guesses_panel(rows, key, made.answer)
    return replace(made, title=_(TITLES[key]), panel=panel, caution=" ".join(_cautions(rows)))


def _guesses_panel(rows: EndedRows, key: str, answer: float | None) -> Panel | None:
    """A histogram of the class's guesses at a slide's figure, or None if either is lacking."""
    made = rows.predictions(key)
    if made.empty or answer is None:
        return None
    guesses = made["guess"].tolist()
    marks = {
        _("We guessed {share} on average").format(share=percent(fmean(guesses))): fmean(guesses),
        _("It is {share}").format(share=percent(answer)): answer,
    }
    edge = 0.5 / GUESS_STEPS
    ticks = {share: percent(share) for share in (0, 0.5, 1)}
    picture = charts.histogram(guesses, (-edge, 1 + edge), GUESS_STEPS + 1, ticks, marks)
    is_old = made["is_old"].any()
    return Panel(_("Our guesses, before the later rounds") if is_old else _("Our guesses"), picture)


def _cautions(rows: EndedRows) -> Iterator[str]:
    """Warnings for the slides: that it was a rehearsal, or that some games are left out."""
    if rows.is_rehearsal:
        yield _("A rehearsal, with simulated students.")
    if count := rows.running:
        yield ngettext(
            "Without {count} game still being played.",
            "Without {count} games still being played.",
            count,
        ).format(count=count)
    if count := rows.unreadable:
        yield ngettext(
            "Without {count} damaged game.", "Without {count} damaged games.", count
        ).format(count=count)
