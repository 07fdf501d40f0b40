"""Sending a notebook's bots to other processes."""

import linecache
import marshal
import pickle
import sys
from collections.abc import Callable
from functools import cached_property, lru_cache
from importlib import import_module
from io import BytesIO
from types import BuiltinMethodType, CodeType, MethodType
from typing import Any, Generic, TypeVar

import cloudpickle

from doubt_widget.engine import DoubtError

Task = TypeVar("Task")
Result = TypeVar("Result")

_CACHED_FUNCTION = type(lru_cache(abs))


def dumps(value: object) -> bytes:
    """Pickle a value with the functions and classes that a notebook defined for it."""
    file = BytesIO()
    pickler = cloudpickle.Pickler(file)
    pickler.persistent_id = _recipe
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


def _recipe(value: Any) -> tuple[Any, ...] | None:
    """A function that makes `value` again, and its arguments, where cloudpickle would spoil it."""
    if isinstance(value, CodeType):
        # It drops the name of the code's cell, so a traceback would show no source. An entry of
        # one item is a lazy loader, for a file that the other process can read itself.
        source = linecache.cache.get(value.co_filename, ())
        return _code, marshal.dumps(value), source if len(source) > 1 else None
    if isinstance(value, _CACHED_FUNCTION) and value.__module__ == "__main__":
        # It goes by name, and no other process has a notebook's names.
        return _cached, value.__wrapped__, value.cache_parameters()
    if isinstance(value, MethodType | BuiltinMethodType):
        # After `from random import choice`, it would bring along a frozen copy of the generator.
        name = getattr(value, "__name__", "")
        for module in ("random", "numpy.random"):
            if getattr(sys.modules.get(module), name, None) is value:
                return _imported, module, name
    return None


def _code(marshalled: bytes, source: Any) -> CodeType:
    code: CodeType = marshal.loads(marshalled)
    if source is not None:
        linecache.cache[code.co_filename] = source
    return code


def _cached(function: Callable[..., object], parameters: dict[str, Any]) -> object:
    return lru_cache(**parameters)(function)


def _imported(module: str, name: str) -> object:
    return getattr(import_module(module), name)


class _Unpickler(pickle.Unpickler):
    def persistent_load(self, pid: tuple[Any, ...]) -> Any:
        make, *arguments = pid
        return make(*arguments)
