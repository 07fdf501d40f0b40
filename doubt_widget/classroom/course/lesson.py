"""A lesson of the course, as its notebook sees it."""

from collections.abc import Callable, Sequence
from importlib import import_module

from doubt_widget.classroom.course.answer_cells import accept_typed_answers
from doubt_widget.classroom.course.exercises import Choice, Exercise, Feedback
from doubt_widget.display import render
from doubt_widget.engine import Game
from doubt_widget.errors import whole_number

_MODULES = (
    "lesson1_counting",
    "lesson2_bayes",
    "lesson3_expected_value",
    "lesson4_selection_bias",
    "lesson5_equilibrium",
    "lesson6_testing_bots",
    "lesson7_game_data",
    "lesson8_class_data",
)


class Lesson:
    """The exercises and the positions of lesson `number`. It shows as a score card."""

    def __init__(self, number: int) -> None:
        """Load a lesson, and let the notebook's cells take answers that are not Python."""
        self.number = whole_number(number, "The lesson's number", 1, len(_MODULES))
        content = import_module(f"{__package__}.lessons.{_MODULES[self.number - 1]}")
        self._positions: Sequence[Callable[[], Game]] = content.POSITIONS
        self._exercises: Sequence[Exercise] = content.EXERCISES
        self._solved = [False] * len(self._exercises)
        numbered = enumerate(self._exercises, 1)
        accept_typed_answers({n: each.options for n, each in numbered if isinstance(each, Choice)})

    @property
    def solved(self) -> tuple[bool, ...]:
        """For each exercise, whether its latest answer was right."""
        return tuple(self._solved)

    def position(self, number: int = 1) -> Game:
        """A fresh game in the position that the lesson opens with, or in a later one."""
        number = whole_number(number, "The position's number", 1, len(self._positions))
        return self._positions[number - 1]()

    def check(self, exercise: int, answer: object) -> Feedback:
        """Say whether `answer` is right. A wrong or blank one never stops the notebook."""
        index = self._index(exercise)
        feedback = self._exercises[index].check(answer)
        self._solved[index] = bool(feedback)
        return feedback

    def hint(self, exercise: int) -> Feedback:
        """A first step towards the answer."""
        return Feedback("hint", self._exercises[self._index(exercise)].hint)

    def _index(self, exercise: int) -> int:
        return whole_number(exercise, "The exercise's number", 1, len(self._exercises)) - 1

    def __repr__(self) -> str:
        score = f"Lesson {self.number}: {sum(self._solved)} of {len(self._solved)} exercises right."
        left = [str(number) for number, done in enumerate(self._solved, 1) if not done]
        return f"{score} Still open: {', '.join(left)}." if left else score

    def _repr_html_(self) -> str:
        return render("course/score.html", lesson=self)
