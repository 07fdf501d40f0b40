"""The kinds of exercise, and how each judges an answer."""

from __future__ import annotations

import copy
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Any, ClassVar, Literal

from doubt_widget.classroom.course.notation import advice_on_error, advice_on_text
from doubt_widget.display import render
from doubt_widget.engine import DoubtError
from doubt_widget.errors import brief
from doubt_widget.text.typed_numbers import read_every_way, read_number, readings

_CLOSE_ENOUGH = Fraction(1, 1000)  # For the result of a function.
_LOOKS = {
    "right": ("✓ Right.", "#009E73"),
    "wrong": ("✗ Not yet.", "#D55E00"),
    "blank": ("✎ Your turn.", "#888888"),
    "hint": ("Hint.", "#0072B2"),
}


@dataclass(frozen=True, repr=False)
class Feedback:
    """What an exercise says back. It is true when the answer was right."""

    status: Literal["right", "wrong", "blank", "hint"]
    text: str

    def __bool__(self) -> bool:
        return self.status == "right"

    def __repr__(self) -> str:
        return f"{_LOOKS[self.status][0]} {self.text}"

    def _repr_html_(self) -> str:
        verdict, colour = _LOOKS[self.status]
        return render("course/feedback.html", verdict=verdict, colour=colour, text=self.text)


class Blank(Exception):
    """The answer is still the `...` that the notebook came with."""


@dataclass(frozen=True)
class Exercise:
    """A question of a lesson, with its `hint`, and the `moral` that a right answer earns."""

    hint: str = field(kw_only=True)
    moral: str = field(kw_only=True)

    def check(self, answer: object) -> Feedback:
        """Feedback on an answer: blank, wrong with the reason, or right with the moral."""
        try:
            self.judge(given(answer))
        except Blank:
            return Feedback("blank", "Put your answer in place of the ... and run the cell again.")
        except DoubtError as fault:
            return Feedback("wrong", str(fault))
        return Feedback("right", self.moral)

    def judge(self, answer: Any) -> None:
        """Raise a DoubtError that says what is wrong with `answer`, unless it is right."""
        raise NotImplementedError


@dataclass(frozen=True)
class Amount(Exercise):
    """A number, which may be rounded. `mistakes` has a hint for each usual wrong one.

    One that can be read two ways, such as "1.600", passes if either reading is right.
    `from_rounded_counts` is the answer by the whole numbers that the lesson shows. It passes too.
    """

    answer: Fraction | int
    mistakes: Mapping[Fraction | int, str]
    from_rounded_counts: Fraction | None = None

    TOLERANCE: ClassVar[Fraction] = Fraction(1, 20)

    def judge(self, answer: object) -> None:
        """Raise unless some reading of the answer is right. A known mistake gets its own hint."""
        if isinstance(answer, str) and not readings(answer) and (advice := advice_on_text(answer)):
            raise DoubtError(advice)
        numbers = read_every_way(answer)
        rights = (self.answer, self.from_rounded_counts or self.answer)
        if any(self.agree(number, right) for number in numbers for right in rights):
            return
        for mistake, hint in self.mistakes.items():
            if any(self.agree(number, mistake) for number in numbers):
                raise DoubtError(hint)
        raise DoubtError(self.remark(min(numbers, key=lambda number: abs(number - self.answer))))

    def agree(self, number: Fraction, target: Fraction | int) -> bool:
        return abs(number - target) <= self.TOLERANCE

    def remark(self, number: Fraction) -> str:
        """What to say of a wrong number that is none of the usual mistakes."""
        rounded = {Fraction(f"{float(self.answer):.{digits}e}") for digits in range(10)}
        if number in rounded or abs(number - self.answer) <= 3 * self.TOLERANCE:
            return "That is close. Round only at the end, and keep another digit."
        return self.hint


class Count(Amount):
    """A whole number, exactly."""

    TOLERANCE = Fraction(1, 10**6)


class Chance(Amount):
    """A chance, to the nearest percent."""

    TOLERANCE = Fraction(1, 200)

    def agree(self, number: Fraction, target: Fraction | int) -> bool:
        # Nearly certain is not certain: the course makes much of the difference.
        return number == target if {number, target} & {0, 1} else super().agree(number, target)

    def remark(self, number: Fraction) -> str:
        if 0 <= number <= 1:
            return super().remark(number)
        return 'A chance lies between 0 and 1. For a percentage, add the sign: "35%".'


@dataclass(frozen=True)
class Choice(Exercise):
    """One of a few words. `mistakes` has a hint for each of the others."""

    answer: str
    mistakes: Mapping[str, str]

    @property
    def options(self) -> list[str]:
        return sorted([self.answer, *self.mistakes])

    def judge(self, answer: object) -> None:
        word = str(answer).strip(" .!()\"'").lower().removeprefix("the ")
        if word != self.answer:
            options = ", ".join(f'"{option}"' for option in self.options)
            raise DoubtError(self.mistakes.get(word, f"Answer with one of {options}."))


@dataclass(frozen=True)
class Formula(Exercise):
    """A function that must give the number that `answer` does, for each of the `cases`.

    It may round to two decimal places or more.
    """

    answer: Callable[..., Fraction | float]
    cases: Sequence[tuple[object, ...]]
    mistakes: Mapping[Callable[..., Fraction | float], str]

    def judge(self, answer: object) -> None:
        """Raise, with a hint, unless the student's function gives the right number in each case."""
        results = [_number_from(answer, case) for case in self.cases]
        expected = self._results_of(self.answer)
        if _agree(results, expected):
            return
        for mistake, hint in self.mistakes.items():
            if _agree(results, self._results_of(mistake)):
                raise DoubtError(hint)
        if _agree([result / 100 for result in results], expected):
            advice = "That is right as a percentage. Return it without multiplying by 100."
        elif any(_are_rounded(results, expected, places) for places in (0, 1)):
            advice = "That is rounded too far. Return the number without rounding it."
        else:
            advice = self.hint
        compared = zip(self.cases, results, expected, strict=True)
        case, got, due = next(row for row in compared if abs(row[1] - row[2]) > _CLOSE_ENOUGH)
        raise DoubtError(
            f"{_written(answer, case)} gave {_short(got)}, and should give {_short(due)}. {advice}"
        )

    def _results_of(self, function: Callable[..., Fraction | float]) -> list[Fraction]:
        return [read_number(function(*case)) for case in self.cases]


@dataclass(frozen=True)
class Task(Exercise):
    """An exercise that `inspect` judges, by raising a DoubtError that says what is wrong."""

    inspect: Callable[[Any], None]

    def judge(self, answer: object) -> None:
        self.inspect(answer)


def given(answer: object) -> object:
    """Return the answer, or raise if it is still `...` or is None."""
    if answer is ...:
        raise Blank
    if answer is None:
        raise DoubtError("The answer is None. A function hands its answer back with return.")
    return answer


def call(function: object, *arguments: object) -> object:
    """Call a student's function. An exception in it becomes a DoubtError, so a wrong answer."""
    if not callable(function):
        raise DoubtError("Pass the function itself, by its name alone, with no brackets after it.")
    try:
        result = function(*arguments)
    except Exception as error:
        fault = f"{_written(function, arguments)} raised {type(error).__name__}: {error}"
        advice = advice_on_error(error)
        raise DoubtError(f"{fault.rstrip('.')}. {advice}" if advice else fault) from None
    return given(result)


def _agree(results: Sequence[Fraction], expected: Sequence[Fraction]) -> bool:
    """Whether the results are those expected, exactly or to two decimal places."""
    is_exact = all(abs(a - b) <= _CLOSE_ENOUGH for a, b in zip(results, expected, strict=True))
    return is_exact or _are_rounded(results, expected, 2)


def _are_rounded(results: Sequence[Fraction], expected: Sequence[Fraction], places: int) -> bool:
    """Whether each result is the expected one, rounded to so many decimal places."""
    step = Fraction(1, 10**places)
    pairs = zip(results, expected, strict=True)
    return all(got % step == 0 and abs(got - due) <= step / 2 for got, due in pairs)


def _number_from(function: object, case: Sequence[object]) -> Fraction:
    """Call a student's function on a copy of the case. Raises unless it gives one number."""
    result = call(function, *copy.deepcopy(case))
    try:
        return read_number(result)
    except DoubtError:
        raise DoubtError(
            f"{_written(function, case)} gave {brief(result)}, and should give one number."
        ) from None


def _written(function: object, arguments: Sequence[object]) -> str:
    """A call as text, for a message. Arguments other than whole numbers are shown as "…"."""
    shown = [str(value) if isinstance(value, int) else "…" for value in arguments]
    return f"{getattr(function, '__name__', 'your function')}({', '.join(shown)})"


def _short(number: Fraction) -> str:
    return f"{float(number):.4g}" if abs(number) < 10**300 else "a huge number"
