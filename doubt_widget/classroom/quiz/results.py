"""The class's guesses against the textbook figure, the coach and the truth."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from html import escape
from statistics import fmean
from typing import TYPE_CHECKING, NamedTuple

from doubt_widget.classroom.course.pictures import COLOURS
from doubt_widget.classroom.pages import draw_cards, table
from doubt_widget.classroom.quiz.codes import Answer, Problem
from doubt_widget.classroom.quiz.questions import Question, claim_sentence, question_html
from doubt_widget.text import percent

if TYPE_CHECKING:
    from pandas import DataFrame

_WAITING = "There is no code to score yet. Paste the lines between the quotes, and run this again."
_MARKS = {
    "class": f'd="M-1.5-40h3v44h-3z" fill="{COLOURS[0]}"',
    "textbook": f'd="M0 2l7 12h-14z" fill="{COLOURS[1]}"',
    "coach": f'd="M0 2l7 7-7 7-7-7z" fill="{COLOURS[2]}"',
}
_STYLE = (
    "<style>.doubt-quiz table{table-layout:auto;margin:0 0 1em;font-size:14px}"
    ".doubt-quiz :is(td,th){text-align:left!important;max-width:none;padding:2px 8px}"
    ".doubt-quiz svg{display:inline-block}.doubt-quiz summary{cursor:pointer}</style>"
)


class Score(NamedTuple):
    """`brier` is the mean squared gap between the guesses and the truth: lower is better."""

    place: int
    name: str
    brier: float
    guesses: tuple[float, ...]


@dataclass(frozen=True, repr=False)
class QuizResults:
    """The `leaderboard` of the codes that were read, and the `problems` of those that were not."""

    questions: tuple[Question, ...]
    leaderboard: tuple[Score, ...]
    problems: tuple[Problem, ...]

    @property
    def class_guesses(self) -> tuple[float, ...]:
        """The class's mean guess for each claim."""
        return tuple(map(fmean, zip(*(s.guesses for s in self.leaderboard), strict=True)))

    @property
    def yardsticks(self) -> dict[str, float]:
        """The Brier scores to hold the students' against."""
        forecasts = {
            "The coach": [question.coach for question in self.questions],
            "The textbook figure": [question.textbook for question in self.questions],
            "Always 50%": [0.5] * len(self.questions),
            "The class's mean guess": list(self.class_guesses),
        }
        return {name: _brier(f, self.questions) for name, f in forecasts.items() if f}

    def to_frame(self) -> DataFrame:
        """A row for each student and claim."""
        import pandas as pd

        rows = [
            (score.name, number, guess, question.textbook, question.coach, question.bluff)
            for score in self.leaderboard
            for number, (guess, question) in enumerate(
                zip(score.guesses, self.questions, strict=True), 1
            )
        ]
        return pd.DataFrame(rows, columns=["name", "claim", "guess", "textbook", "coach", "bluff"])

    def __repr__(self) -> str:
        lines = [f"{place or '':>3}  {brier:.3f}  {name}" for brier, place, name in self._ranked()]
        return "\n".join([*map(_complaint, self.problems), *(lines or [_WAITING])])

    def _repr_html_(self) -> str:
        body = "".join(
            f'<p style="border-left:4px solid {COLOURS[1]};padding-left:8px">'
            f"{escape(_complaint(problem))}</p>"
            for problem in self.problems
        )
        if self.leaderboard:
            body += self._claims_html() + self._leaderboard_html()
        else:
            body += f"<p>{_WAITING}</p>"
        return f'<div class="doubt-quiz tex2jax_ignore mathjax_ignore">{_STYLE}{body}</div>'

    def _ranked(self) -> list[tuple[float, int, str]]:
        """Students and yardsticks, best first. A yardstick's place is 0."""
        students = [(score.brier, score.place, score.name) for score in self.leaderboard]
        others = [(brier, 0, name) for name, brier in self.yardsticks.items()]
        return sorted(students + others, key=lambda row: row[0]) if students else []

    def _leaderboard_html(self) -> str:
        rows = [
            (place or "", f"<bdi>{escape(name)}</bdi>" if place else f"<i>{name}</i>", f"{b:.3f}")
            for b, place, name in self._ranked()
        ]
        return (
            "<h3>Leaderboard</h3><p>The Brier score is the mean squared gap between a guess and "
            "the truth, so lower is better. Over only ten claims, luck counts too.</p>"
            + table(["Place", "Name", "Brier score"], rows)
        )

    def _claims_html(self) -> str:
        rows = [
            (
                f"{index + 1}. {claim_sentence(question)}",
                _strip([score.guesses[index] for score in self.leaderboard], question),
                *map(percent, (self.class_guesses[index], question.textbook, question.coach)),
                f"<b>{'Bluff' if question.bluff else 'True'}</b>",
                draw_cards(question.cards, height="2.8em"),
            )
            for index, question in enumerate(self.questions)
        ]
        keys = [
            f'<svg width="16" height="16" viewBox="-8 {-12 if name == "class" else 1} 16 16" '
            f'aria-hidden="true"><path {mark}/></svg>&nbsp;{name.title()}'
            for name, mark in _MARKS.items()
        ]
        again = "".join(
            f'<div style="margin:8px 0;max-width:52em">{question_html(question, number)}</div>'
            for number, question in enumerate(self.questions, 1)
        )
        return (
            "<h3>The ten claims</h3><p>Each dot is a student's chance of a bluff. The textbook "
            "figure is the chance that a random hand lacks the cards. The coach also weighs how "
            "players choose what to claim.</p>"
            + table(["Claim", "From 0% to 100%", *keys, "Truth", "Cards"], rows)
            + f"<details><summary>See the ten positions again</summary>{again}</details>"
        )


def scored(
    questions: tuple[Question, ...], answers: Iterable[Answer], problems: Iterable[Problem]
) -> QuizResults:
    seen: Counter[str] = Counter()
    rows = []
    for name, guesses in answers:
        seen[name] += 1
        label = f"{name} ({seen[name]})" if seen[name] > 1 else name
        rows.append((_brier(guesses, questions), label, guesses))
    rows.sort()
    places = {brier: place for place, (brier, _, _) in reversed(list(enumerate(rows, 1)))}
    scores = (Score(places[brier], name, brier, guesses) for brier, name, guesses in rows)
    return QuizResults(questions, tuple(scores), tuple(problems))


def _brier(guesses: Sequence[float], questions: Sequence[Question]) -> float:
    gaps = (guess - question.bluff for guess, question in zip(guesses, questions, strict=True))
    return round(fmean(gap**2 for gap in gaps), 12)  # Rounded, so that equal scores tie.


def _complaint(problem: Problem) -> str:
    return f"Line {problem.line}, “{problem.text}”, does not count. {problem.reason}"


def _strip(guesses: Sequence[float], question: Question) -> str:
    """The guesses as stacks of dots on a line from 0 to 1, with the forecasts marked."""
    stacks = Counter(guesses)
    rise = min(7, 30 / max(stacks.values()))
    drawn = '<path d="M10 38v6m0-3h300m-150-3v6m150-6v6" stroke="currentColor" fill="none"/>'
    drawn += "".join(
        f'<circle cx="{10 + 300 * guess:.0f}" cy="{35 - rise * level:.1f}" r="3.2" '
        'fill="currentColor" opacity="0.6"/>'
        for guess, height in stacks.items()
        for level in range(height)
    )
    forecasts = (fmean(guesses), question.textbook, question.coach)
    for chance, mark in zip(forecasts, _MARKS.values(), strict=True):
        drawn += f'<path transform="translate({10 + 300 * chance:.1f} 41)" {mark} opacity="0.9"/>'
    label = f"Guesses from {min(guesses):.0%} to {max(guesses):.0%}"
    return (
        f'<svg role="img" aria-label="{label}" viewBox="0 0 320 58" '
        f'style="width:320px;max-width:none;height:58px">{drawn}</svg>'
    )
