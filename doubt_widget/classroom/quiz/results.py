"""The class's guesses against the textbook figure, the coach and the truth."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from statistics import fmean
from typing import TYPE_CHECKING, NamedTuple

from doubt_widget.classroom.quiz.questions import Question
from doubt_widget.display import charts, render
from doubt_widget.lab.ranking import places
from doubt_widget.probability.scores import brier_score
from doubt_widget.text import N_

if TYPE_CHECKING:
    from pandas import DataFrame

_NO_ANSWERS = "There is no line to score yet."


class Answer(NamedTuple):
    """One student's chance of a bluff for each claim."""

    name: str
    guesses: tuple[float, ...]
    is_proved: bool = True


class Problem(NamedTuple):
    """A code that does not count, with the text around it."""

    line: int
    text: str
    reason: str

    def __str__(self) -> str:
        return f"Line {self.line}, “{self.text}”, does not count. {self.reason}"


class Score(NamedTuple):
    """A student's row of the leaderboard. `brier` is the mean squared error: lower is better."""

    place: int
    name: str
    brier: float
    guesses: tuple[float, ...]


@dataclass(frozen=True, repr=False)
class QuizResults:
    """The `leaderboard` of the codes that were read, and the `problems` of those that were not.

    `unproved` has the names that only stood before a code, which may be a chat's words.
    """

    questions: tuple[Question, ...]
    leaderboard: tuple[Score, ...]
    problems: tuple[Problem, ...]
    unproved: tuple[str, ...] = ()

    @property
    def warnings(self) -> list[str]:
        names = ", ".join(f"“{name}”" for name in self.unproved)
        check = f"Check these names, which stand before a code that does not prove them: {names}."
        return [*map(str, self.problems), *([check] if names else [])]

    def guesses_for(self, index: int) -> list[float]:
        """Every student's guess for the claim `questions[index]`."""
        return [score.guesses[index] for score in self.leaderboard]

    @property
    def class_guesses(self) -> tuple[float, ...]:
        """The class's mean guess for each claim."""
        return tuple(map(fmean, zip(*(s.guesses for s in self.leaderboard), strict=True)))

    @property
    def yardsticks(self) -> dict[str, float]:
        """The Brier scores of the coach and other forecasters, to compare the students' with."""
        forecasts = {
            N_("The coach"): [question.coach for question in self.questions],
            N_("The textbook figure"): [question.textbook for question in self.questions],
            N_("Always 50%"): [0.5] * len(self.questions),
            N_("The class's mean guess"): list(self.class_guesses),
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
        lines = [f"{place or '':>3}  {brier:.3f}  {name}" for brier, place, name in self.ranked()]
        return "\n".join([*self.warnings, *(lines or [_NO_ANSWERS])])

    def _repr_html_(self) -> str:
        return render("quiz/results.html", results=self, no_answers=_NO_ANSWERS, charts=charts)

    def ranked(self) -> list[tuple[float, int, str]]:
        """Students and yardsticks, best first. A yardstick's place is 0."""
        students = [(score.brier, score.place, score.name) for score in self.leaderboard]
        others = [(brier, 0, name) for name, brier in self.yardsticks.items()]
        return sorted(students + others, key=lambda row: row[0]) if students else []


def scored(
    questions: tuple[Question, ...], answers: Iterable[Answer], problems: Iterable[Problem] = ()
) -> QuizResults:
    """Rank the answers. A second one under the same name is listed as "Ada (2)"."""
    seen: Counter[str] = Counter()
    rows, unproved = [], []
    for name, guesses, is_proved in answers:
        seen[name] += 1
        label = f"{name} ({seen[name]})" if seen[name] > 1 else name
        rows.append((_brier(guesses, questions), label, guesses))
        if not is_proved:
            unproved.append(label)
    rows.sort()
    ranked = zip(places([-brier for brier, _, _ in rows]), rows, strict=True)
    scores = (Score(place, name, brier, guesses) for place, (brier, name, guesses) in ranked)
    return QuizResults(questions, tuple(scores), tuple(problems), tuple(unproved))


def _brier(guesses: Sequence[float], questions: Sequence[Question]) -> float:
    # Rounded, so that equal scores tie.
    return round(brier_score(guesses, (question.bluff for question in questions)), 12)
