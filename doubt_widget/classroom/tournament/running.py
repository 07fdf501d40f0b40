"""Running a class's tournament from its files to its leaderboard."""

import math
import os
import sys
from collections.abc import Sequence
from itertools import cycle, islice
from pathlib import Path
from tempfile import TemporaryDirectory

from doubt_widget.classroom.tournament.download import temporary_files
from doubt_widget.classroom.tournament.entries import read_entries
from doubt_widget.classroom.tournament.jobs import Entry, Job, Problem, Report
from doubt_widget.classroom.tournament.leaderboard import Leaderboard
from doubt_widget.classroom.tournament.processes import Processes
from doubt_widget.engine import DoubtError, Rules, as_rules
from doubt_widget.engine.files import as_path
from doubt_widget.engine.opening import checked_seed, dealable
from doubt_widget.engine.rules import checked_players
from doubt_widget.errors import brief, whole_number
from doubt_widget.lab.seating import Fixture, schedule

GAMES_EACH = 200
MAX_GAMES = 100_000
USUAL_MOST_PROCESSES = 8
FILLERS = ("honest", "bluffer", "random")


def class_tournament(
    folder: str | os.PathLike[str],
    rules: Rules | str = "desconfia",
    *,
    games: int | None = None,
    players: int = 4,
    seed: int = 1,
    seconds: float = 5,
    n_jobs: int | None = None,
) -> Leaderboard:
    """Rank the bots in `folder`: a portal's zip, or a folder with each student's `my_bot`.

    Each student is once in the result, under `places` or under `problems`. This runs the students'
    code with your rights: it is no sandbox. `games` is the number in all, by default about 200 for
    each bot. A bot that raises or moves illegally forfeits that game. One that does not load,
    prints without end, or takes `seconds` over a move is withdrawn, and the others play as if it
    had not been handed in.
    """
    if sys.platform == "emscripten":
        raise DoubtError("A class tournament needs processes: run it on a computer's own Python.")
    rules, players, seed = as_rules(rules), checked_players(players), checked_seed(seed)
    dealable(rules, players)  # Only for its check of the pack.
    if games is not None:
        games = whole_number(games, "games", 1, MAX_GAMES)
    if not isinstance(seconds, int | float) or not 0 < seconds < math.inf:
        raise DoubtError(f"seconds must be a number above 0, not {brief(seconds)}.")
    with (
        temporary_files(),
        TemporaryDirectory(prefix="doubt-widget-") as scratch,
        Processes(_process_count(n_jobs)) as processes,
    ):
        students, problems = read_entries(as_path(folder), Path(scratch))
        out = _failed_trials(students, rules, players, seconds, processes)
        while entries := [student for student in students if student.name not in out]:
            entries += _fillers(players - len(entries))
            # Whole deals, so that everyone holds the same cards as their rivals.
            total = games or players * math.ceil(GAMES_EACH * len(entries) / players**2)
            fixtures = list(schedule(len(entries), players, total, seed))
            report = processes.play(Job(entries, rules, fixtures, seconds))
            if not report.withdrawn:
                break
            out |= report.withdrawn
        else:
            report = Report()
    return Leaderboard(entries, report, [*problems, *out.values()], rules, seed)


def _failed_trials(
    students: Sequence[Entry], rules: Rules, players: int, seconds: float, processes: Processes
) -> dict[str, Problem]:
    """Try each bot alone first, since a withdrawal in mid-tournament starts all games again."""
    entries = [*students, *_fillers(players - 1)]
    rivals = range(len(students), len(entries))
    done = Report()
    while trials := [
        Fixture(entry, 0, 0, (entry, *rivals), "trial")
        for entry, student in enumerate(students)
        if entry not in done.outcomes and student.name not in done.withdrawn
    ]:
        done.add(processes.play(Job(entries, rules, trials, seconds, is_trial=True)))
    return done.withdrawn


def _process_count(n_jobs: int | None) -> int:
    if n_jobs is not None and n_jobs != -1:
        return whole_number(n_jobs, "The number of jobs", 1, 64)
    from joblib import cpu_count  # Unlike os.cpu_count, it heeds a container's limits.

    return min(int(cpu_count()), USUAL_MOST_PROCESSES)


def _fillers(seats: int) -> list[Entry]:
    """Built-in bots for empty seats. No file's name has a slash, so no student has such a name."""
    bots = islice(cycle(FILLERS), max(seats, 0))
    return [Entry(f"built-in {number} / {bot}", "", "", bot) for number, bot in enumerate(bots, 1)]
