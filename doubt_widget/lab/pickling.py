"""Sending a notebook's bots to other processes."""

import linecache
import pickle
from collections import ChainMap
from collections.abc import Callable
from functools import cached_property
from io import BytesIO
from types import CodeType
from typing import Any, ClassVar, Generic, TypeVar

import cloudpickle

from doubt_widget.engine import DoubtError

Task = TypeVar("Task")
Result = TypeVar("Result")


class Pickled(Generic[Task, Result]):
    """A callable that is pickled once, by value, and opened only by the worker that calls it."""

    def __init__(self, work: Callable[[Task], Result]) -> None:
        file = BytesIO()
        try:
            _Pickler(file).dump(work)
        except Exception as error:
            raise DoubtError(
                f"A bot cannot be sent to other processes ({error}). "
                "Keep open files, locks and widgets out of it, or use n_jobs=1."
            ) from error
        self._pickled = file.getvalue()

    @cached_property
    def _work(self) -> Callable[[Task], Result]:
        work: Callable[[Task], Result] = pickle.loads(self._pickled)
        return work

    def __call__(self, task: Task) -> Result:
        return self._work(task)

    def __getstate__(self) -> dict[str, bytes]:
        return {"_pickled": self._pickled}


def _reduce_code(code: CodeType) -> tuple[Any, ...]:
    """Code goes with its cell's name and text, or a worker's traceback would show no source."""
    build, arguments = cloudpickle.Pickler.dispatch_table[CodeType](code)
    source = linecache.cache.get(code.co_filename, ())
    # An entry of one item is a lazy loader, for a file that the worker can read itself.
    return _code_from, (build, arguments, code.co_filename, source if len(source) > 1 else None)


def _code_from(
    build: Callable[..., CodeType], arguments: tuple[Any, ...], filename: str, source: Any
) -> CodeType:
    if source is not None:
        linecache.cache[filename] = source
    return build(*arguments).replace(co_filename=filename)


class _Pickler(cloudpickle.Pickler):  # type: ignore[misc]
    dispatch_table: ClassVar = ChainMap(
        {CodeType: _reduce_code}, cloudpickle.Pickler.dispatch_table
    )
