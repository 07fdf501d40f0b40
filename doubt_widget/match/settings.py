"""The settings of a screen, and the one check of a setting's value."""

from dataclasses import dataclass
from typing import Any

from doubt_widget.errors import DoubtError, brief, is_between

_MOST_SECONDS = {"pace": 10, "countdown": 60, "doubt_seconds": 60, "turn_seconds": 3600}


@dataclass
class Settings:
    """The settings of one screen. Its viewers share this one object, and copy nothing from it.

    The first three are for a browser that keeps the time itself.
    """

    pace: float = 1.0  # Seconds for a bot's move.
    countdown: float = 8.0  # Seconds to answer a claim; 0 waits.
    paused: bool = False
    coach: bool = False
    xray: bool = False
    guess_first: bool = False
    language: str = "en"


def checked_setting(name: str, value: Any, error: type[DoubtError] = DoubtError) -> Any:
    """The value as seconds or as a switch, whichever the name calls for."""
    if most := _MOST_SECONDS.get(name):
        if is_between(value, 0, most) and value is not True:
            return float(value)
        least = "0" if name == "pace" else "0 (no limit)"
        raise error(f"{name} must be from {least} to {most} seconds, not {brief(value)}.")
    if isinstance(value, int) and value in (0, 1):
        return bool(value)
    raise error(f"{name} must be True or False, not {brief(value)}.")
