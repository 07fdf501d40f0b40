"""For teaching: the course's exercises and pictures, a quiz, a tournament and printed sheets."""

from importlib import import_module as _import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from doubt_widget.classroom.course.controls import explore, guess
    from doubt_widget.classroom.course.lesson import Lesson
    from doubt_widget.classroom.course.pictures import bars, crowd, curves
    from doubt_widget.classroom.course.solver import solve
    from doubt_widget.classroom.course.toy_duel import duel
    from doubt_widget.classroom.course.toy_game import ToyGame
    from doubt_widget.classroom.printing.sheet import rules_sheet
    from doubt_widget.classroom.printing.worksheet import worksheets
    from doubt_widget.classroom.quiz import Quiz
    from doubt_widget.classroom.site import build_site
    from doubt_widget.classroom.tournament import class_tournament

__all__ = [
    "Lesson",
    "Quiz",
    "ToyGame",
    "bars",
    "build_site",
    "class_tournament",
    "crowd",
    "curves",
    "duel",
    "explore",
    "guess",
    "rules_sheet",
    "solve",
    "worksheets",
]

# Imported on first use, so that a lesson loads only what it needs.
_DEFINED_IN = {
    "Lesson": "course.lesson",
    "Quiz": "quiz",
    "ToyGame": "course.toy_game",
    "bars": "course.pictures",
    "build_site": "site",
    "class_tournament": "tournament",
    "crowd": "course.pictures",
    "curves": "course.pictures",
    "duel": "course.toy_duel",
    "explore": "course.controls",
    "guess": "course.controls",
    "rules_sheet": "printing.sheet",
    "solve": "course.solver",
    "worksheets": "printing.worksheet",
}


def __getattr__(name: str) -> object:
    if name not in _DEFINED_IN:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    value = getattr(_import_module(f"{__name__}.{_DEFINED_IN[name]}"), name)
    globals()[name] = value
    return value


def __dir__() -> list[str]:
    return __all__
