"""Spreading work over whichever joblib backend is in force."""

import threading
import warnings
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import contextmanager
from itertools import islice
from typing import Any, TypeVar

import joblib
from joblib.parallel import get_active_backend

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
        # Imported late: Pyodide has no workers, and need not have cloudpickle.
        from doubt_widget.lab.portable import Portable

        work = Portable(work)
    calls = map(joblib.delayed(work), tasks)
    if not backend.supports_return_generator:
        # Such a backend answers all at once, so it is asked for a little at a time.
        with joblib.Parallel(n_jobs) as parallel:
            while wave := list(islice(calls, WAVE)):
                yield from parallel(wave)
        return
    with _finishing_shutdown():
        results = joblib.Parallel(n_jobs, return_as="generator_unordered")(calls)
        try:
            # Not `yield from`, which would close `results` before the warning is silenced.
            for result in results:  # noqa: UP028
                yield result
        finally:
            with warnings.catch_warnings():
                warnings.filterwarnings("ignore", ".*adjusting the input task iterator")
                results.close()


@contextmanager
def _finishing_shutdown() -> Iterator[None]:
    """Mend a race in joblib 1.6, whose loky backend drops its tasks when it kills its workers.

    If one was only just queued, the manager thread still looks it up. It dies of the KeyError,
    with a traceback and with its queues left open.
    """
    report = threading.excepthook

    def finish(failure: threading.ExceptHookArgs) -> None:
        manager: Any = failure.thread
        flags = getattr(manager, "executor_flags", None)
        if failure.exc_type is KeyError and getattr(flags, "kill_workers", False):
            manager.join_executor_internals()
        else:
            report(failure)

    threading.excepthook = finish
    try:
        yield
    finally:
        if threading.excepthook is finish:
            threading.excepthook = report
