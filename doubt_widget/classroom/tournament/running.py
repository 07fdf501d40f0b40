"""Running a class's tournament from its files to its leaderboard."""

import math
import os
import sys
from collections.abc import Callable, Sequence
from functools import partial
from itertools import cycle, islice
from pathlib import Path
from tempfile import TemporaryDirectory

from doubt_widget.classroom.tournament.download import temporary_files
from doubt_widget.classroom.tournament.entries import read_entries
from doubt_widget.classroom.tournament.jobs import Entry, Job, Problem, Report
from doubt_widget.classroom.tournament.leaderboard import Leaderboard
from doubt_widget.classroom.tournament.notebooks import run_notebooks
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
LOAD_ALLOWANCE = 12  # A script, or a notebook's cell, may take as long as this many moves.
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
    had not been handed in. A notebook is run from top to bottom, and a cell that raises or takes
    12 times `seconds` is named in that student's note.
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
        TemporaryDirectory(prefix="doubt-widget-", ignore_cleanup_errors=True) as name,
        Processes(_process_count(n_jobs), scratch := Path(name).resolve()) as processes,
    ):
        students, problems = read_entries(as_path(folder), scratch)
        job = Job([], rules, [], seconds, seconds * LOAD_ALLOWANCE)
        students, out = _tried(students, partial(_trial, job, players), processes, scratch)
        while entries := [student for student in students if student.name not in out]:
            entries += _fillers(players - len(entries))
            # Whole deals, so that everyone holds the same cards as their rivals.
            total = games or players * math.ceil(GAMES_EACH * len(entries) / players**2)
            fixtures = list(schedule(len(entries), players, total, seed))
            report = processes.play(job._replace(entries=entries, fixtures=fixtures))
            if not report.withdrawn:
                break
            out |= report.withdrawn
        else:
            report = Report()
    for student in students:
        if problem := out.get(student.name):
            problems.append(problem._replace(reason=f"{problem.reason} {student.note}".strip()))
    return Leaderboard(entries, report, problems, rules, seed)


def _tried(
    students: Sequence[Entry],
    trial_of: Callable[[Sequence[Entry]], Job],
    processes: Processes,
    scratch: Path,
) -> tuple[list[Entry], dict[str, Problem]]:
    """The entries ready to play, and the problem of each that must not.

    Each bot is tried alone first, since a withdrawal in mid-tournament starts all games again.
    """
    runs = run_notebooks(students, trial_of, processes, scratch)
    out = {name: run.problem for name, run in runs.items() if run.problem}
    entries = {student.name: student for student in students}
    entries |= {name: run.with_copied_bot() for name, run in runs.items()}
    copied = [name for name, run in runs.items() if run.has_copy]
    untried = [name for name in entries if name not in runs or name in copied]
    done = Report()
    while untried:  # A bot that ends its process leaves those after it untried.
        report = processes.play(trial_of([entries[name] for name in untried]))
        done.add(report)
        tried = {untried[number] for number in report.outcomes} | set(report.withdrawn)
        untried = [name for name in untried if name not in tried]
    for name in copied:
        if not runs[name].has_same_moves(done):
            entries[name] = runs[name].with_whole_notebook()
            done.withdrawn.pop(name, None)
    return list(entries.values()), out | done.withdrawn


def _trial(job: Job, players: int, students: Sequence[Entry]) -> Job:
    """The job in which each of the students plays alone against built-in bots."""
    entries = [*students, *_fillers(players - 1)]
    rivals = range(len(students), len(entries))
    fixtures = [Fixture(entry, 0, 0, (entry, *rivals), "trial") for entry in range(len(students))]
    return job._replace(entries=entries, fixtures=fixtures, is_trial=True)


def _process_count(n_jobs: int | None) -> int:
    """How many processes to use. None or -1 means one for each core, up to the usual most."""
    if n_jobs is not None and n_jobs != -1:
        return whole_number(n_jobs, "The number of jobs", 1, 64)
    from joblib import cpu_count  # Unlike os.cpu_count, it heeds a container's limits.

    return min(int(cpu_count()), USUAL_MOST_PROCESSES)


def _fillers(seats: int) -> list[Entry]:
    """Built-in bots for empty seats. No file's name has a slash, so no student has such a name."""
    bots = islice(cycle(FILLERS), max(seats, 0))
    return [Entry(f"built-in {number} / {bot}", "", "", bot) for number, bot in enumerate(bots, 1)]
