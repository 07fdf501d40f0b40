"""Spreading work over whichever joblib backend is in force."""

import pickle
import warnings
from collections.abc import Callable, Generator, Iterable
from itertools import islice
from typing import Any, Generic, TypeVar

import joblib
from joblib.parallel import get_active_backend

from doubt_widget.engine import DoubtError

Task = TypeVar("Task")
Result = TypeVar("Result")

WAVE = 256


def as_finished(
    work: Callable[[Task], Result], tasks: Iterable[Task], n_jobs: int | None
) -> Generator[Result, None, None]:
    """`work(task)` for every task, in any order. Closing the generator stops the workers."""
    backend, _ = get_active_backend()
    if joblib.Parallel(n_jobs).n_jobs == 1:
        yield from map(work, tasks)
        return
    if not getattr(backend, "supports_sharedmem", False):
        work = _Portable(work)
    calls = map(joblib.delayed(work), tasks)
    if not backend.supports_return_generator:
        # Such a backend answers all at once, so it is asked for a little at a time.
        with joblib.Parallel(n_jobs) as parallel:
            while wave := list(islice(calls, WAVE)):
                yield from parallel(wave)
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


class _Portable(Generic[Task, Result]):
    """A callable pickled once, by value, so that a notebook's bots reach any kind of worker."""

    def __init__(self, work: Callable[[Task], Result]) -> None:
        import cloudpickle  # Not needed under Pyodide, which has no workers.

        self._work = work
        try:
            self._pickled = cloudpickle.dumps(work)
        except Exception as error:
            raise DoubtError(
                f"A bot cannot be sent to other processes ({error}). "
                "Keep open files, locks and widgets out of it, or use n_jobs=1."
            ) from error

    def __call__(self, task: Task) -> Result:
        return self._work(task)

    def __reduce__(self) -> tuple[Any, ...]:
        return pickle.loads, (self._pickled,)
