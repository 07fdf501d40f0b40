"""The table's settings, as traits that both Python and the browser may write."""

from __future__ import annotations

from typing import Any

from traitlets import Bool, Float, HasTraits, TraitError, Unicode

from doubt_widget.engine import RulesError
from doubt_widget.errors import brief, is_between
from doubt_widget.match import Settings
from doubt_widget.match.state import MOST_SECONDS
from doubt_widget.text import checked_language


class SettingError(RulesError, TraitError):
    """A value that a setting cannot take."""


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


class Language(Unicode):  # type: ignore[type-arg]
    def validate(self, obj: Any, value: Any) -> str:
        return checked_language(value, SettingError)


class SettingTraits(HasTraits):
    pace = Seconds(Settings.pace, max=MOST_SECONDS["pace"]).tag(sync=True)
    countdown = Seconds(Settings.countdown, max=MOST_SECONDS["countdown"]).tag(sync=True)
    paused = Switch(Settings.paused).tag(sync=True)
    coach = Switch(Settings.coach).tag(sync=True)
    xray = Switch(Settings.xray).tag(sync=True)
    guess_first = Switch(Settings.guess_first).tag(sync=True)
    language = Language("en").tag(sync=True)  # The screen's own: no game is saved with it.


SETTINGS = tuple(name for name in SettingTraits.class_trait_names() if name != "language")


def checked_setting(name: str, value: object) -> Any:
    if name not in (known := SettingTraits.class_trait_names()):
        raise SettingError(
            f"A table has no setting {brief(name)}. Its settings are {', '.join(known)}. "
            'Options of the game go in its rules: dw.Rules.preset("cheat", jokers=2).'
        )
    return getattr(SettingTraits, name).validate(None, value)
