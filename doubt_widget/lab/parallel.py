"""Playing many games on whichever joblib backend is in force, with failures and interrupts."""

import warnings
from collections.abc import Callable, Generator, Iterable
from contextlib import closing
from functools import partial
from itertools import islice, takewhile
from typing import Any, TypeVar

import joblib
from joblib.parallel import get_active_backend

from doubt_widget.bots.game_loop import FailedBotError
from doubt_widget.display.progress import progress_bar
from doubt_widget.engine import DoubtError
from doubt_widget.errors import checked_flag, whole_number
from doubt_widget.lab.seating import Fixture, Schedule

Task = TypeVar("Task")
Result = TypeVar("Result")

MOST_WORKERS = 4096
TASKS_AT_A_TIME = 256


class StoppedByBotError(FailedBotError):
    """A bot's failure that stopped a run of many games.

    `finished` has what each game before it gave, from which the caller makes `results`.
    """

    def __init__(self, *failure: Any) -> None:
        super().__init__(*failure)
        self.finished: list[Any] = []
        self.results: Any = None

    def __str__(self) -> str:
        kept = "" if self.results is None else " Its .results has the games before this one."
        return super().__str__() + kept


def play_schedule(
    play: Callable[[Fixture], Result], schedule: Schedule, n_jobs: int | None, progress: bool | None
) -> list[Result]:
    """`play(fixture)` for each game of the schedule, in order."""
    return for_each_game(play, schedule, schedule.games, n_jobs, progress, schedule.seed)


def for_each_game(
    work: Callable[[Task], Result],
    games: Iterable[Task],
    total: int,
    n_jobs: int | None,
    progress: bool | None,
    seed: int | None = None,
) -> list[Result]:
    """`work(game)` for each of `total` games, in order.

    An interrupt stops the workers, and returns what they had finished, with a warning. Of several
    errors the first game's is raised, whatever the workers, and a bot's failure cites the `seed`.
    """
    shown = None if progress is None else checked_flag(progress, "progress")
    results: dict[int, Result] = {}
    errors: dict[int, DoubtError] = {}
    # After an error no game is begun. Those under way end, as an earlier one may fail too.
    tasks = takewhile(lambda _: not errors, enumerate(games))
    attempts = as_finished(partial(_attempt, work), tasks, _checked_workers(n_jobs))
    try:
        with closing(attempts), progress_bar(total, "game", shown) as bar:
            for number, result in attempts:
                if isinstance(result, DoubtError):
                    errors[number] = result
                else:
                    results[number] = result
                    bar.update()
    except KeyboardInterrupt:
        finished = f"{len(results):,} of {total:,} games"
        message = f"Interrupted: the results are partial, {finished}."
        # With no source location, the warning shows every time and quotes no line of this file.
        warnings.warn_explicit(message, UserWarning, "doubt_widget", 0)
    first_failed = min(errors, default=total)
    in_order = [results[number] for number in sorted(results) if number < first_failed]
    if not errors:
        return in_order
    error = errors[first_failed]
    if isinstance(error, FailedBotError):
        where = f" of game {first_failed} with seed={seed}"
        error = StoppedByBotError(error.bot, error.reason, error.traceback, error.game, where)
        error.finished = in_order
    raise error


def as_finished(
    work: Callable[[Task], Result], tasks: Iterable[Task], n_jobs: int | None
) -> Generator[Result, None, None]:
    """Yield `work(task)` for every task, in any order. Closing the generator stops the workers."""
    backend, _ = get_active_backend()
    n_jobs = joblib.Parallel(n_jobs).n_jobs
    if n_jobs == 1:
        yield from map(work, tasks)
        return
    if not getattr(backend, "supports_sharedmem", False):
        # Imported late: Pyodide has no workers, and need not have cloudpickle.
        from doubt_widget.lab.pickling import Pickled

        work = Pickled(work)
    calls = map(joblib.delayed(work), tasks)
    if not backend.supports_return_generator:
        # Such a backend answers all at once, so it is asked for a little at a time.
        with joblib.Parallel(n_jobs) as parallel:
            while some := list(islice(calls, TASKS_AT_A_TIME)):
                yield from parallel(some)
        return
    results = joblib.Parallel(n_jobs, return_as="generator_unordered")(calls)
    try:
        # Not `yield from`, which would close `results` before the warning is silenced.
        for result in results:  # noqa: UP028
            yield result
    finally:
        with warnings.catch_warnings():
            warnings.filterwarnings("ignore", ".*adjusting the input task iterator")
            results.close()


def _attempt(
    work: Callable[[Task], Result], numbered: tuple[int, Task]
) -> tuple[int, Result | DoubtError]:
    """A game's number with its result, or with its error, which is for the caller to raise."""
    number, game = numbered
    try:
        return number, work(game)
    except DoubtError as error:
        return number, error


def _checked_workers(n_jobs: object) -> int | None:
    if n_jobs is None:
        return None
    workers = whole_number(n_jobs, "n_jobs", -MOST_WORKERS, MOST_WORKERS)
    if workers == 0:
        raise DoubtError("n_jobs cannot be 0. Give the number of workers, or -1 for every core.")
    return workers
