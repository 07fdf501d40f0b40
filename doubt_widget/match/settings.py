"""The settings of a match, and the one check of a setting's value."""

from dataclasses import dataclass
from typing import Any

from doubt_widget.errors import DoubtError, brief, is_between

_MOST_SECONDS = {"pace": 10, "countdown": 60, "doubt_seconds": 60, "turn_seconds": 3600}


@dataclass
class Settings:
    """The first four are the match's. A Viewer may have its own values of the rest."""

    pace: float = 1.0  # Seconds for a bot's move.
    countdown: float = 8.0  # Seconds to answer a claim; 0 waits.
    turn_seconds: float = 0.0  # To play, or to answer a last play, on a server's clock; 0 waits.
    paused: bool = False
    coach: bool = False
    xray: bool = False
    guess_first: bool = False


def checked_setting(name: str, value: Any, error: type[DoubtError] = DoubtError) -> Any:
    """Seconds or a switch, whichever the name is. A room calls the countdown `doubt_seconds`."""
    if most := _MOST_SECONDS.get(name):
        if is_between(value, 0, most) and value is not True:
            return float(value)
        least = "0" if name == "pace" else "0 (no limit)"
        raise error(f"{name} must be from {least} to {most} seconds, not {brief(value)}.")
    if isinstance(value, int) and value in (0, 1):
        return bool(value)
    raise error(f"{name} must be True or False, not {brief(value)}.")
