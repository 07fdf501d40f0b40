"""Playing many games on whichever joblib backend is in force, with failures and interrupts."""

import time
import warnings
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import Future
from contextlib import closing
from functools import partial
from itertools import islice
from typing import Any, TypeVar

import joblib
from joblib.parallel import LokyBackend, get_active_backend

from doubt_widget.bots.game_loop import FailedBotError
from doubt_widget.display.progress import progress_bar
from doubt_widget.engine import DoubtError
from doubt_widget.errors import checked_flag, whole_number
from doubt_widget.lab.seating import Fixture, Schedule

Task = TypeVar("Task")
Result = TypeVar("Result")

MOST_WORKERS = 4096
TASKS_AT_A_TIME = 256
HANDOVER_SECONDS = 2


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
    """`work(game)` for each of `total` games, in order. A bot's failure cites the `seed`.

    An interrupt stops the workers, and returns what they had finished, with a warning.
    """
    shown = None if progress is None else checked_flag(progress, "progress")
    attempts = as_finished(partial(_attempt, work), enumerate(games), _checked_workers(n_jobs))
    results: dict[int, Result] = {}
    try:
        with closing(attempts), progress_bar(total, "game", shown) as bar:
            for number, result in _until_failure(attempts, seed):
                results[number] = result
                bar.update()
    except KeyboardInterrupt:
        finished = f"{len(results):,} of {total:,} games"
        message = f"Interrupted: the results are partial, {finished}."
        # With no source location, the warning shows every time and quotes no line of this file.
        warnings.warn_explicit(message, UserWarning, "doubt_widget", 0)
    return [results[number] for number in sorted(results)]


def as_finished(
    work: Callable[[Task], Result], tasks: Iterable[Task], n_jobs: int | None
) -> Generator[Result, None, None]:
    """`work(task)` for every task, in any order. Closing the generator stops the workers."""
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
    if type(backend) is LokyBackend:
        backend = _LocalProcesses(
            nesting_level=backend.nesting_level,
            inner_max_num_threads=backend.inner_max_num_threads,
            **backend.backend_kwargs,
        )
    results = joblib.Parallel(n_jobs, backend, return_as="generator_unordered")(calls)
    try:
        # Not `yield from`, which would close `results` before the warning is silenced.
        for result in results:  # noqa: UP028
            yield result
    finally:
        with warnings.catch_warnings():
            warnings.filterwarnings("ignore", ".*adjusting the input task iterator")
            results.close()


class _LocalProcesses(LokyBackend):  # type: ignore[misc]
    """joblib's default backend, which here hands over its latest task before it stops.

    In joblib 1.6, stopping with a task still pending kills a thread with a KeyError.
    """

    _latest: Future[Any] | None = None

    def submit(self, func: Callable[[], Any], callback: Any = None) -> Future[Any]:
        self._latest = future = super().submit(func, callback)
        return future  # type: ignore[no-any-return]

    def abort_everything(self, ensure_ready: bool = True) -> None:
        deadline = time.monotonic() + HANDOVER_SECONDS
        try:
            while self._is_pending() and time.monotonic() < deadline:
                time.sleep(0.01)
        finally:
            super().abort_everything(ensure_ready)

    def _is_pending(self) -> bool:
        return self._latest is not None and not (self._latest.running() or self._latest.done())


def _attempt(
    work: Callable[[Task], Result], numbered: tuple[int, Task]
) -> tuple[int, Result | DoubtError]:
    """A game's number with its result, or with its error, which is for the caller to raise."""
    number, game = numbered
    try:
        return number, work(game)
    except DoubtError as error:
        return number, error


def _until_failure(
    attempts: Iterable[tuple[int, Result | DoubtError]], seed: int | None
) -> Iterator[tuple[int, Result]]:
    """The results as they come. Of several errors, the first game's is the one raised."""
    ahead: dict[int, DoubtError | None] = {}
    awaited = 0
    for number, result in attempts:
        if isinstance(result, DoubtError):
            ahead[number] = result
        else:
            ahead[number] = None
            yield number, result
        while awaited in ahead:
            error = ahead.pop(awaited)
            if isinstance(error, FailedBotError):
                where = f" of game {awaited} with seed={seed}"
                raise FailedBotError(error.bot, error.reason, error.traceback, error.game, where)
            if error is not None:
                raise error
            awaited += 1


def _checked_workers(n_jobs: object) -> int | None:
    if n_jobs is None:
        return None
    workers = whole_number(n_jobs, "n_jobs", -MOST_WORKERS, MOST_WORKERS)
    if workers == 0:
        raise DoubtError("n_jobs cannot be 0. Give the number of workers, or -1 for every core.")
    return workers
