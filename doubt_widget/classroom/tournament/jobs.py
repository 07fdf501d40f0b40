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
STOPPED = "was stopped after"
# What the job that runs a notebook leaves in its `keep_in`.
OWN_FOLDER, BOT_COPY = "files", "bot.pickle"


class Cell(NamedTuple):
    """A notebook's cell, or with no `label` a whole script. `owner` is the student's name."""

    label: str
    text: str
    owner: str = ""

    @property
    def code_name(self) -> str:
        """The file name that its code has in a traceback."""
        return f"<{self.owner}>/{self.label}"


class CellFault(NamedTuple):
    """A cell that did not run to its end, and what it did, such as "raised KeyError: 1"."""

    cell: Cell
    what: str


class Program(NamedTuple):
    """A student's code, and the files around it by their paths in the student's folder.

    A script comes `compiled`. If it has no way to use a file, it has no `files` and needs no
    folder. A notebook that has been run comes with a `bot_copy`, unless it must be run again.
    """

    bot_name: str
    file: str
    files: dict[str, Path]
    cells: tuple[Cell, ...]
    compiled: bytes = b""
    bot_copy: Path | None = None

    @property
    def is_notebook(self) -> bool:
        return not self.compiled


class Entry(NamedTuple):
    """A student's bot, or a built-in one by name. `note` tells of failed cells and other files."""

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
    """Games to play. In a trial, each fixture tries the entry in its first seat.

    `seconds` is the limit for a move, and `load_seconds` that for a script or a notebook's cell.
    With `keep_in`, a notebook leaves its files and a copy of its bot in that folder.
    """

    entries: list[Entry]
    rules: Rules
    fixtures: list[Fixture]
    seconds: float
    load_seconds: float
    is_trial: bool = False
    keep_in: Path | None = None


class Status(ctypes.Structure):
    """What a worker is doing, in memory that it shares with the tournament.

    `entry` says whose code runs, and `cell` which of its cells, counted from 1. `steps` grows at
    each move and each cell, so a worker whose steps stand still is stuck.
    """

    _fields_ = tuple(
        (name, ctypes.c_int64)
        for name in ("entry", "cell", "steps", "is_loading", "games_done", "is_idle", "disk_error")
    )


class KeptGame(NamedTuple):
    """A game to replay, as JSON, with the reason of each name that forfeited it."""

    number: int
    saved: str
    forfeits: dict[str, Problem]


@dataclass
class Report:
    """What came of a job.

    `firsts` has the first game that each name "won", "lost" or had to "forfeit", and
    `trial_checksums` a checksum of the trial games of each notebook's bot. The last two fields
    are of a job that runs one notebook: a `fatal_cell` ended its process.
    """

    withdrawn: dict[str, Problem] = field(default_factory=dict)
    outcomes: dict[int, Outcome] = field(default_factory=dict)
    firsts: dict[tuple[str, str], KeptGame] = field(default_factory=dict)
    trial_checksums: dict[str, int] = field(default_factory=dict)
    cell_faults: list[CellFault] = field(default_factory=list)
    fatal_cell: CellFault | None = None

    def add(self, other: "Report") -> None:
        """Take in the games of another process."""
        self.trial_checksums |= other.trial_checksums
        self.withdrawn = other.withdrawn | self.withdrawn
        self.outcomes |= other.outcomes
        for key, game in other.firsts.items():
            self.firsts[key] = min(game, self.firsts.get(key, game))
