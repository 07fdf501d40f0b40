"""Sending a notebook's bots to other processes."""

import linecache
import marshal
import pickle
from collections.abc import Callable
from functools import cached_property
from io import BytesIO
from types import CodeType
from typing import Any, Generic, TypeVar

import cloudpickle

from doubt_widget.engine import DoubtError

Task = TypeVar("Task")
Result = TypeVar("Result")


def dumps(value: object) -> bytes:
    """Pickle a value with the functions and classes that a notebook defined for it.

    cloudpickle drops the name of each function's cell, so a traceback in another process would
    show no source. Code therefore goes through pickle's `persistent_id`, with its cell's text.
    """
    file = BytesIO()
    pickler = cloudpickle.Pickler(file)
    pickler.persistent_id = _code_and_source
    pickler.dump(value)
    return file.getvalue()


def loads(pickled: bytes) -> Any:
    """The value that `dumps` was given."""
    return _Unpickler(BytesIO(pickled)).load()


class Pickled(Generic[Task, Result]):
    """A callable that is pickled once, by value, and opened only by the worker that calls it."""

    def __init__(self, work: Callable[[Task], Result]) -> None:
        try:
            self._pickled = dumps(work)
        except Exception as error:
            raise DoubtError(
                f"A bot cannot be sent to other processes ({error}). "
                "Keep open files, locks and widgets out of it, or use n_jobs=1."
            ) from error

    @cached_property
    def _work(self) -> Callable[[Task], Result]:
        work: Callable[[Task], Result] = loads(self._pickled)
        return work

    def __call__(self, task: Task) -> Result:
        return self._work(task)

    def __getstate__(self) -> dict[str, bytes]:
        return {"_pickled": self._pickled}


def _code_and_source(value: object) -> tuple[bytes, Any] | None:
    """A code object as bytes, with its entry in `linecache`. None for any other value."""
    if not isinstance(value, CodeType):
        return None
    source = linecache.cache.get(value.co_filename, ())
    # An entry of one item is a lazy loader, for a file that the other process can read itself.
    return marshal.dumps(value), source if len(source) > 1 else None


class _Unpickler(pickle.Unpickler):
    def persistent_load(self, pid: tuple[bytes, Any]) -> CodeType:
        marshalled, source = pid
        code: CodeType = marshal.loads(marshalled)
        if source is not None:
            linecache.cache[code.co_filename] = source
        return code
