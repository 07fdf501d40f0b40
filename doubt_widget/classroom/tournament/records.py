"""What passes between the tournament and the processes that play its games."""

from typing import NamedTuple

from doubt_widget.engine import Rules
from doubt_widget.lab.ranking import Outcome
from doubt_widget.lab.seating import Fixture

# A worker's pulse: whole numbers in shared memory, at these places.
ENTRY, BEATS, LOADING, GAMES_DONE = range(4)
PULSE_BYTES = 4 * 8
NOBODY = -1


class Source(NamedTuple):
    """A file or a notebook's cell. `statements` numbers the ones to run, unless all are."""

    cell: str
    text: str
    statements: tuple[int, ...] | None


class Entry(NamedTuple):
    """A student's code, with the names that its bot may have; or, with no code, a built-in bot."""

    name: str
    file: str
    path: str
    sources: tuple[Source, ...]
    bot_names: tuple[str, ...]


class Problem(NamedTuple):
    """What went wrong with a student's file. `game` is where a bot first forfeited."""

    name: str
    file: str
    reason: str
    traceback: str = ""
    game: int | None = None


class Job(NamedTuple):
    entries: list[Entry]
    rules: Rules
    fixtures: list[Fixture]
    seconds: float


class Report(NamedTuple):
    """Games and their forfeits or else, as `withdrawn`, the entries that cannot go on."""

    withdrawn: list[Problem]
    outcomes: dict[int, Outcome]
    forfeits: list[Problem]
    saved_games: dict[int, str]
