"""Running a class's tournament from its files to its leaderboard."""

import math
import os
import sys
from collections.abc import Sequence
from itertools import cycle, islice

from doubt_widget.classroom.pages import as_path
from doubt_widget.classroom.tournament import crew
from doubt_widget.classroom.tournament.entries import read_entries
from doubt_widget.classroom.tournament.leaderboard import Leaderboard, ranked
from doubt_widget.classroom.tournament.records import Entry, Job, Report
from doubt_widget.engine import DoubtError, Rules, as_rules
from doubt_widget.engine.errors import brief, whole_number
from doubt_widget.engine.opening import checked_seed
from doubt_widget.engine.rules import checked_players
from doubt_widget.lab.seating import schedule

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
    """Rank the bots in `folder`, where each student's .py or .ipynb file defines `my_bot`.

    This runs the students' code with your rights: it is no sandbox. `games` is the number in
    all, by default about 200 for each bot. A bot that raises or moves illegally forfeits that
    game. One that does not load, prints without end, or takes `seconds` over a move is
    withdrawn, and the others play as if it had not been handed in.
    """
    if sys.platform == "emscripten":
        raise DoubtError("A class tournament needs processes: run it on a computer's own Python.")
    rules, players, seed = as_rules(rules), checked_players(players), checked_seed(seed)
    if games is not None:
        games = whole_number(games, "games", 1, MAX_GAMES)
    if not isinstance(seconds, int | float) or not 0 < seconds < math.inf:
        raise DoubtError(f"seconds must be a number above 0, not {brief(seconds)}.")
    processes = _processes(n_jobs)
    students, problems = read_entries(as_path(folder))
    while students:
        entries = [*students, *_fillers(students, players)]
        # Whole deals, so that everyone holds the same cards as their rivals.
        total = games or players * math.ceil(GAMES_EACH * len(entries) / players**2)
        job = Job(entries, rules, list(schedule(len(entries), players, total, seed)), seconds)
        report = _play(job, min(processes, total))
        if not report.withdrawn:
            return ranked(entries, report, problems, rules, seed)
        problems += report.withdrawn
        out = {problem.name for problem in report.withdrawn}
        if out.isdisjoint(student.name for student in students):
            raise DoubtError(f"A built-in bot failed. {report.withdrawn[0].reason}")
        students = [student for student in students if student.name not in out]
    return ranked([], Report([], {}, [], {}), problems, rules, seed)


def _processes(n_jobs: int | None) -> int:
    if n_jobs is not None and n_jobs != -1:
        return whole_number(n_jobs, "The number of jobs", 1, 64)
    from joblib import cpu_count  # Unlike os.cpu_count, it heeds a container's limits.

    return min(int(cpu_count()), USUAL_MOST_PROCESSES)


def _fillers(students: Sequence[Entry], players: int) -> list[Entry]:
    """Built-in bots for the seats that a small class leaves empty."""
    bots = islice(cycle(FILLERS), max(players - len(students), 0))
    # No file's name has a slash, so these cannot be a student's.
    return [
        Entry(f"built-in {number} / {bot}", "", "", (), (bot,))
        for number, bot in enumerate(bots, 1)
    ]


def _play(job: Job, processes: int) -> Report:
    from tqdm import tqdm

    with tqdm(total=len(job.fixtures), unit="game", disable=None, leave=False, delay=1) as bar:
        return crew.play(job, processes, lambda done: bar.update(done - bar.n))
