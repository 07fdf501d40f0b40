"""What passes between the tournament and the processes that play its games."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from doubt_widget.engine import Rules
from doubt_widget.lab.ranking import Outcome
from doubt_widget.lab.seating import Fixture

# A worker's status: whole numbers in shared memory, at these places.
ENTRY, STEPS, LOADING, GAMES_DONE, DISK_ERROR = range(5)
STATUS_FORMAT = "5q"
NOBODY = -1

BLANK = "The bot returns the ... of an exercise that is still blank."


class Program(NamedTuple):
    """A student's code, and the files around it: each a path to copy, or a text to write."""

    compiled: bytes
    texts: dict[str, str]
    bot_name: str
    is_notebook: bool
    file: str
    files: dict[str, Path | str]


class Entry(NamedTuple):
    """A student's bot, or the name of a built-in one. `note` tells of files that were not used."""

    name: str
    file: str
    note: str
    program: Program | str


class Problem(NamedTuple):
    """What went wrong with a student's file. `game` is where a bot first forfeited."""

    name: str
    file: str
    reason: str
    traceback: str = ""
    game: int | None = None


class Job(NamedTuple):
    """Games to play. In a trial, each fixture tries the entry in its first seat."""

    entries: list[Entry]
    rules: Rules
    fixtures: list[Fixture]
    seconds: float
    is_trial: bool = False


@dataclass
class Report:
    withdrawn: list[Problem] = field(default_factory=list)
    outcomes: dict[int, Outcome] = field(default_factory=dict)
    forfeits: list[Problem] = field(default_factory=list)
    saved_games: dict[int, str] = field(default_factory=dict)

    def add(self, other: "Report") -> None:
        # Two processes may withdraw the same bot.
        self.withdrawn = list({p.name: p for p in other.withdrawn + self.withdrawn}.values())
        self.outcomes |= other.outcomes
        self.forfeits += other.forfeits
        self.saved_games |= other.saved_games
