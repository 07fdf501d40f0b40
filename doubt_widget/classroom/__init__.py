"""For teaching: the course's exercises and pictures, a quiz, a tournament and printed sheets."""

from importlib import import_module as _import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from doubt_widget.classroom.contest import class_tournament
    from doubt_widget.classroom.controls import explore, guess
    from doubt_widget.classroom.lesson import Lesson
    from doubt_widget.classroom.pictures import bars, crowd, curves
    from doubt_widget.classroom.quiz import Quiz
    from doubt_widget.classroom.sheet import rules_sheet
    from doubt_widget.classroom.site import build_site
    from doubt_widget.classroom.solver import solve
    from doubt_widget.classroom.toy_duel import duel
    from doubt_widget.classroom.toy_game import ToyGame
    from doubt_widget.classroom.worksheet import worksheets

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
    "Lesson": "lesson",
    "Quiz": "quiz",
    "ToyGame": "toy_game",
    "bars": "pictures",
    "build_site": "site",
    "class_tournament": "contest",
    "crowd": "pictures",
    "curves": "pictures",
    "duel": "toy_duel",
    "explore": "controls",
    "guess": "controls",
    "rules_sheet": "sheet",
    "solve": "solver",
    "worksheets": "worksheet",
}


def __getattr__(name: str) -> object:
    if name not in _DEFINED_IN:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    value = getattr(_import_module(f"{__name__}.{_DEFINED_IN[name]}"), name)
    globals()[name] = value
    return value


def __dir__() -> list[str]:
    return __all__
