"""What passes between the tournament and the processes that play its games."""

import ctypes
import errno
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from doubt_widget.engine import Rules
from doubt_widget.lab.ranking import Outcome
from doubt_widget.lab.seating import Fixture

NOBODY = -1
FULL_DISK = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)  # No student is to blame for these.
BLANK = "The bot returns the ... of an exercise that is still blank."


class Program(NamedTuple):
    """A student's code, and the files around it: each a path to copy, or a text to write.

    Code that has no way to use a file has no `files`, not even its own, and needs no folder.
    """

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
    """What went wrong with a student's file."""

    name: str
    file: str
    reason: str
    traceback: str = ""


class Job(NamedTuple):
    """Games to play. In a trial, each fixture tries the entry in its first seat."""

    entries: list[Entry]
    rules: Rules
    fixtures: list[Fixture]
    seconds: float
    is_trial: bool = False


class Status(ctypes.Structure):
    """In memory that a worker shares: whose code runs, and how often that has been handed over."""

    _fields_ = tuple(
        (name, ctypes.c_int64)
        for name in ("entry", "steps", "is_loading", "games_done", "is_idle", "disk_error")
    )


class KeptGame(NamedTuple):
    number: int
    saved: str
    forfeits: dict[str, Problem]


@dataclass
class Report:
    """`firsts` has the first game that each name "won", "lost" or had to "forfeit"."""

    withdrawn: dict[str, Problem] = field(default_factory=dict)
    outcomes: dict[int, Outcome] = field(default_factory=dict)
    firsts: dict[tuple[str, str], KeptGame] = field(default_factory=dict)

    def add(self, other: "Report") -> None:
        self.withdrawn = other.withdrawn | self.withdrawn
        self.outcomes |= other.outcomes
        for key, game in other.firsts.items():
            self.firsts[key] = min(game, self.firsts.get(key, game))
