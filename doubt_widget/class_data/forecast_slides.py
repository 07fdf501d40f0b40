"""The slides on chances of a bluff: the class's, the textbook's and the coach's."""

from __future__ import annotations

from collections.abc import Mapping

import pandas as pd

from doubt_widget.class_data.ended_rows import EndedRows
from doubt_widget.class_data.slide import Bar, Row, Slide, between, enough_places, share_bar
from doubt_widget.lab.frames import clustered_brier, clustered_mean, squared_gaps
from doubt_widget.probability.scores import bin_of
from doubt_widget.text import N_, _, decimal, percent, thousands

BINS = 5
SURE = 0.8
ALWAYS_HALF = 0.25  # The Brier score of always saying 50%.

BRIER = N_(
    "A Brier score is the mean squared gap between a chance and the truth (1 for a bluff, 0 if "
    "not). Always saying 50% scores 0.25, the orange line."
)
_TEXTBOOK = N_("The textbook is the chance that a randomly dealt hand lacked the cards claimed.")
_NO_GUESSES = N_("No guesses yet. Play a round with guess first, or the quiz.")


def calibration(rows: EndedRows) -> Slide:
    """A slide on how often it was a bluff at each chance that the class and the coach gave."""
    guesses = rows.guesses
    if guesses.empty:
        return Slide(_(_NO_GUESSES))
    ours, coachs = calibration_bars(guesses, "guess"), calibration_bars(guesses, "coach")
    shown = [
        Row(label, [bar, coachs[label]]) for label, bar in ours.items() if bar or coachs[label]
    ]
    sure = guesses.loc[guesses["guess"] >= SURE, "bluff"]
    answer = float(sure.mean()) if len(sure) else None
    lines = [_("Each bar shows how often it was a bluff, when that chance was given.")]
    if answer is not None:
        text = _("When we said 80% or more, it was a bluff {share} of the time.")
        lines.insert(0, text.format(share=percent(answer)))
    return Slide(
        "\n".join(lines),
        [_("Chance"), _("Given by us"), _("Given by the coach")],
        shown,
        _(
            "Calibrated means that when we say 80%, it is a bluff 80% of the time: each bar then "
            "ends at its orange line. Shares are of guesses, and whiskers are 95% intervals."
        ),
        answer=answer,
    )


def calibration_bars(guesses: pd.DataFrame, column: str) -> dict[str, Bar | None]:
    """For each fifth of the scale, by its label, the share of bluffs where `column` was in it."""
    bins, width, bars = guesses[column].map(lambda chance: bin_of(chance, BINS)), 100 // BINS, {}
    for number in range(BINS):
        part, low = guesses[bins == number], number * width
        label = f"{low}–{100 if number == BINS - 1 else low + width - 1}%"
        bars[label] = share_bar(part, part["bluff"], part[column].mean())
    return bars


def forecasts(rows: EndedRows) -> Slide:
    """A slide that compares the Brier scores of the class, the textbook and the coach."""
    guesses = rows.guesses
    if guesses.empty:
        return Slide(_(_NO_GUESSES))
    columns = {_("The class"): "guess", _("The textbook"): "textbook", _("The coach"): "coach"}
    shown = brier_rows({label: (guesses, column) for label, column in columns.items()})
    finding = _verdict(
        guesses,
        "coach",
        "guess",
        better=_("The coach forecast better than we did, by more than luck."),
        worse=_("We forecast better than the coach, by more than luck."),
        unclear=_("The gap between us and the coach may be luck."),
    )
    against_textbook = _verdict(
        guesses,
        "guess",
        "textbook",
        better=_("We forecast better than the textbook, by more than luck."),
        worse=_("The textbook forecast better than we did, by more than luck."),
        unclear=_("The gap between us and the textbook may be luck."),
    )
    counted = _("Guesses scored: {count}. Whiskers are 95% intervals.")
    return Slide(
        f"{finding}\n{against_textbook}",
        ["", _("Brier score: lower is better")],
        shown,
        "\n".join([_(BRIER), _(_TEXTBOOK), counted.format(count=thousands(len(guesses)))]),
    )


def coach(rows: EndedRows) -> Slide:
    """A slide that scores the coach against the textbook and the base rate, on people's claims."""
    answers = rows.answers[rows.answers["claimer_by"] == "person"]
    if answers.empty:
        return Slide(_("Nobody has answered a person’s claim in a game that has ended."))
    usual = answers["bluff"].mean()
    answers = answers.assign(usual=usual)
    always = _("Always {share}").format(share=percent(usual))
    columns = {_("The coach"): "coach", _("The textbook"): "textbook", always: "usual"}
    against_textbook = _verdict(
        answers,
        "coach",
        "textbook",
        better=_("The coach did better than the textbook, by more than luck."),
        worse=_("The coach did worse than the textbook, by more than luck."),
        unclear=_("The gap between the coach and the textbook may be luck."),
    )
    against_usual = _verdict(
        answers,
        "coach",
        "usual",
        better=_("It did better than always giving our rate of bluffs, by more than luck."),
        worse=_("It did worse than always giving our rate of bluffs, by more than luck."),
        unclear=_("Its gap to always giving our rate of bluffs may be luck."),
    )
    counted = _("The coach learnt from bots. Answers scored: {count}. Whiskers are 95% intervals.")
    return Slide(
        f"{against_textbook}\n{against_usual}",
        ["", _("Brier score: lower is better")],
        brier_rows({label: (answers, column) for label, column in columns.items()}),
        "\n".join([_(BRIER), _(_TEXTBOOK), counted.format(count=thousands(len(answers)))]),
    )


def brier_rows(forecasts: Mapping[str, tuple[pd.DataFrame, str]]) -> list[Row]:
    """A row for each label, with the Brier score of one column of its rows."""
    scores = {
        label: clustered_brier(rows[column], rows["bluff"], rows["cluster"])
        for label, (rows, column) in forecasts.items()
    }
    longest = max(0.4, *(score.high for score in scores.values()))
    places = enough_places([score.rate for score in scores.values()], 3)
    shown = []
    for label, score in scores.items():
        of_ends = enough_places([score.low, score.high], 2)
        ends = between(decimal(score.low, of_ends), decimal(score.high, of_ends))
        bar = Bar(score, decimal(score.rate, places), ends, ALWAYS_HALF, longest)
        shown.append(Row(label, [bar]))
    return shown


def _verdict(
    rows: pd.DataFrame, first: str, second: str, *, better: str, worse: str, unclear: str
) -> str:
    """The sentence that says how the first column's forecasts did against the second's.

    The gap is taken claim by claim, so it can be clear even where the whiskers overlap.
    """
    gaps = squared_gaps(rows[second], rows["bluff"]) - squared_gaps(rows[first], rows["bluff"])
    _gap, low, high = clustered_mean(gaps, rows["cluster"])
    if low > 0:
        return better
    return worse if high < 0 else unclear
