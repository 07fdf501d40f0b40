"""The table's settings, as traits that both Python and the browser may write."""

from __future__ import annotations

from numbers import Real
from typing import Any

from traitlets import Bool, Float, HasTraits, TraitError

from doubt_widget.engine import RulesError
from doubt_widget.engine.errors import brief


class SettingError(RulesError, TraitError):
    """A value that a setting cannot take."""


def is_between(value: Any, least: float, most: float) -> bool:
    return bool(isinstance(value, Real) and least <= value <= most)  # type: ignore[operator]


class Seconds(Float):  # type: ignore[type-arg]  # Older traitlets cannot be subscripted.
    def validate(self, obj: Any, value: Any) -> float:
        if is_between(value, 0, self.max):
            return float(value)
        raise SettingError(f"{self.name} must be from 0 to {self.max} seconds, not {brief(value)}.")


class Switch(Bool):  # type: ignore[type-arg]
    def validate(self, obj: Any, value: Any) -> bool:
        if isinstance(value, int) and value in (0, 1):
            return bool(value)
        raise SettingError(f"{self.name} must be True or False, not {brief(value)}.")


class Settings(HasTraits):
    pace = Seconds(1.0, max=10, help="Seconds for a bot's move.").tag(sync=True)
    countdown = Seconds(3.0, max=60, help="Seconds to doubt out of turn; 0 waits.").tag(sync=True)
    paused = Switch(False, help="Stop the bots and the countdown.").tag(sync=True)
    coach = Switch(False, help="Show the odds and the card count.").tag(sync=True)
    xray = Switch(False, help="Turn every card face up.").tag(sync=True)
    guess_first = Switch(False, help="Ask for your own odds before each answer.").tag(sync=True)


SETTINGS = tuple(Settings.class_trait_names())


def check_setting(name: str, value: object) -> None:
    if name not in SETTINGS:
        raise SettingError(
            f"A table has no setting {brief(name)}. Its settings are {', '.join(SETTINGS)}. "
            'Options of the game go in its rules: dw.Rules.preset("cheat", jokers=2).'
        )
    getattr(Settings, name).validate(None, value)
