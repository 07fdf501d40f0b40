"""The table's settings, as traits that both Python and the browser may write."""

from __future__ import annotations

from typing import Any

from traitlets import HasTraits, TraitError, TraitType

from doubt_widget.engine import RulesError
from doubt_widget.errors import brief
from doubt_widget.match.settings import Settings, checked_setting
from doubt_widget.text import checked_language


class SettingError(RulesError, TraitError):
    """A value that a setting cannot take."""


class Setting(TraitType):  # type: ignore[type-arg]  # Older traitlets cannot be subscripted.
    metadata = {"sync": True}  # noqa: RUF012

    def validate(self, obj: Any, value: Any) -> Any:
        return checked_trait(str(self.name), value)


class SettingTraits(HasTraits):
    pace = Setting(Settings.pace)
    countdown = Setting(Settings.countdown)
    paused = Setting(Settings.paused)
    coach = Setting(Settings.coach)
    xray = Setting(Settings.xray)
    guess_first = Setting(Settings.guess_first)
    language = Setting("en")  # The screen's own: no game is saved with it.


_TRAITS = SettingTraits.class_trait_names()
SETTINGS = [name for name in _TRAITS if name != "language"]


def checked_trait(name: str, value: object) -> Any:
    if name == "language":
        return checked_language(value, SettingError)
    if name in SETTINGS:
        return checked_setting(name, value, SettingError)
    raise SettingError(
        f"A table has no setting {brief(name)}. Its settings are {', '.join(_TRAITS)}. "
        'Options of the game go in its rules: dw.Rules.preset("cheat", jokers=2).'
    )
