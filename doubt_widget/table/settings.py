"""The table's settings, as traits that both Python and the browser may write."""

from __future__ import annotations

from dataclasses import fields
from typing import Any

from traitlets import HasTraits, TraitError, TraitType

from doubt_widget.engine import RulesError
from doubt_widget.errors import brief
from doubt_widget.match.settings import Settings, checked_setting
from doubt_widget.text import checked_language

SETTINGS = [field.name for field in fields(Settings)]


class SettingError(RulesError, TraitError):
    """A value that a setting cannot take."""


class Setting(TraitType):  # type: ignore[type-arg]  # Older traitlets cannot be subscripted.
    """A trait that reads and writes a setting of the table's series, which owns the value."""

    metadata = {"sync": True}  # noqa: RUF012

    def get(self, obj: Any, cls: Any = None) -> Any:
        return getattr(obj._series.settings, str(self.name))

    def set(self, obj: Any, value: Any) -> None:
        change = {str(self.name): checked_trait(str(self.name), value)}
        # A closed table may still be linked to another widget.
        with obj._series.lock if obj._series.is_closed else obj._series.changing():
            obj._series.configure(**change)


class SettingTraits(HasTraits):
    pace = Setting()
    countdown = Setting()
    paused = Setting()
    coach = Setting()
    xray = Setting()
    guess_first = Setting()
    language = Setting()


def checked_trait(name: str, value: object) -> Any:
    if name == "language":
        return checked_language(value, SettingError)
    if name in SETTINGS:
        return checked_setting(name, value, SettingError)
    raise SettingError(
        f"A table has no setting {brief(name)}. Its settings are {', '.join(sorted(SETTINGS))}. "
        'Options of the game go in its rules: dw.Rules.preset("cheat", jokers=2).'
    )
