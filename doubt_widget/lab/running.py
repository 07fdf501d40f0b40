"""Playing a schedule of games: the arguments, the progress bar, failures and interrupts."""

import warnings
from collections.abc import Iterable
from contextlib import closing
from random import SystemRandom
from typing import NamedTuple

from tqdm.auto import tqdm

from doubt_widget.engine import DoubtError
from doubt_widget.engine.errors import brief, whole_number
from doubt_widget.engine.opening import checked_seed
from doubt_widget.lab.job import Failed, Job, Report
from doubt_widget.lab.match import FailedBotError
from doubt_widget.lab.parallel import as_finished
from doubt_widget.lab.seating import schedule

MOST_GAMES = 10_000_000
MOST_WORKERS = 4096


class Run(NamedTuple):
    """The games that were finished, in order, out of the `planned` number."""

    job: Job
    seed: int
    planned: int
    reports: list[Report]


def run(job: Job, games: int, seed: int | None, n_jobs: int | None, progress: bool | None) -> Run:
    """Play the games. An interrupt stops the workers, and returns what they had finished."""
    games = checked_games(games)
    seed = SystemRandom().getrandbits(32) if seed is None else checked_seed(seed)
    n_jobs = _checked_workers(n_jobs)
    hidden = None if progress is None else not checked_flag(progress, "progress")
    answers = as_finished(job, schedule(len(job.bots), job.players, games, seed), n_jobs)
    reports: dict[int, Report] = {}
    try:
        with (
            closing(answers),
            tqdm(total=games, unit="game", disable=hidden, delay=not progress, leave=False) as bar,
        ):
            for report in _until_failure(answers, seed):
                reports[report.fixture.number] = report
                bar.update()
    except KeyboardInterrupt:
        message = f"Interrupted: the results are partial, {len(reports):,} of {games:,} games."
        warnings.warn(message, stacklevel=3)
    return Run(job, seed, games, [reports[number] for number in sorted(reports)])


def _until_failure(answers: Iterable[Report | Failed], seed: int) -> Iterable[Report]:
    """The reports as they come. Of several failures, the first game's is the one raised."""
    failed: Failed | None = None
    ahead: set[int] = set()
    awaited = 0
    for answer in answers:
        if isinstance(answer, Report):
            yield answer
        elif failed is None or answer.fixture.number < failed.fixture.number:
            failed = answer
        ahead.add(answer.fixture.number)
        while awaited in ahead:
            ahead.remove(awaited)
            awaited += 1
        if failed and awaited > failed.fixture.number:
            error, where = failed.error, f" of game {failed.fixture.number} with seed={seed}"
            raise FailedBotError(error.bot, error.reason, error.traceback, error.game, where)


def checked_games(games: object) -> int:
    return whole_number(games, "games", 1, MOST_GAMES)


def checked_flag(value: object, what: str) -> bool:
    if not isinstance(value, bool):
        raise DoubtError(f"{what} must be True or False, not {brief(value)}.")
    return value


def _checked_workers(n_jobs: object) -> int | None:
    if n_jobs is None:
        return None
    workers = whole_number(n_jobs, "n_jobs", -MOST_WORKERS, MOST_WORKERS)
    if workers == 0:
        raise DoubtError("n_jobs cannot be 0. Give the number of workers, or -1 for every core.")
    return workers
