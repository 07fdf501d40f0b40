"""Playing a schedule of games: the arguments, the progress bar, failures and interrupts."""

import warnings
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing
from functools import partial
from random import SystemRandom
from typing import NamedTuple, NoReturn

from tqdm.auto import tqdm

from doubt_widget.bots.game_loop import FailedBotError
from doubt_widget.engine import DoubtError
from doubt_widget.engine.errors import brief, whole_number
from doubt_widget.engine.opening import checked_seed
from doubt_widget.lab.job import Answer, Job, Report, attempt
from doubt_widget.lab.parallel import as_finished
from doubt_widget.lab.seating import Fixture, schedule

MOST_GAMES = 10_000_000
MOST_WORKERS = 4096


class Run(NamedTuple):
    """The games that were finished, in order, out of the `planned` number."""

    job: Job
    seed: int
    planned: int
    reports: list[Report]


def run(job: Job, games: int, seed: int | None, n_jobs: int | None, progress: bool | None) -> Run:
    games, seed = checked_games(games), seed_or_drawn(seed)
    reports = gather(job, len(job.bots), job.players, games, seed, n_jobs, progress)
    return Run(job, seed, games, reports)


def gather(
    work: Callable[[Fixture], Answer],
    entries: int,
    players: int,
    games: int,
    seed: int,
    n_jobs: int | None,
    progress: bool | None,
) -> list[Answer]:
    """`work` on each fixture of the schedule, in their order.

    An interrupt stops the workers, and returns what they had finished, with a warning.
    """
    fixtures = schedule(entries, players, games, seed)
    attempts = as_finished(partial(attempt, work), fixtures, _checked_workers(n_jobs))
    answers: dict[int, Answer] = {}
    try:
        with closing(attempts), progress_bar(games, "game", progress) as bar:
            for number, answer in _until_failure(attempts, seed):
                answers[number] = answer
                bar.update()
    except KeyboardInterrupt:
        message = f"Interrupted: the results are partial, {len(answers):,} of {games:,} games."
        # Given as if from nowhere, it is shown every time, and without a line of this file.
        warnings.warn_explicit(message, UserWarning, "doubt_widget", 0)
    return [answers[number] for number in sorted(answers)]


def progress_bar(total: int, unit: str, progress: bool | None) -> "tqdm[NoReturn]":
    """A bar that shows at once, never or, for None, after a second where somebody can see it."""
    hidden = None if progress is None else not checked_flag(progress, "progress")
    return tqdm(total=total, unit=unit, disable=hidden, delay=0 if progress else 1, leave=False)


def _until_failure(
    attempts: Iterable[tuple[int, Answer | DoubtError]], seed: int
) -> Iterator[tuple[int, Answer]]:
    """The answers as they come. Of several errors, the first game's is the one raised."""
    ahead: dict[int, DoubtError | None] = {}
    awaited = 0
    for number, answer in attempts:
        if isinstance(answer, DoubtError):
            ahead[number] = answer
        else:
            ahead[number] = None
            yield number, answer
        while awaited in ahead:
            error = ahead.pop(awaited)
            if isinstance(error, FailedBotError):
                where = f" of game {awaited} with seed={seed}"
                raise FailedBotError(error.bot, error.reason, error.traceback, error.game, where)
            if error is not None:
                raise error
            awaited += 1


def checked_games(games: object) -> int:
    return whole_number(games, "games", 1, MOST_GAMES)


def seed_or_drawn(seed: object) -> int:
    return SystemRandom().getrandbits(32) if seed is None else checked_seed(seed)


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
