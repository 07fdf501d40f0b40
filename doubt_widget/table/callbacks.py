"""Users' callbacks, whose exceptions are shown on the table instead of stopping the game."""

from __future__ import annotations

from collections import deque
from collections.abc import Callable, Coroutine, Iterable
from inspect import isfunction
from math import inf
from typing import Any, Generic, TypeVar
from weakref import WeakValueDictionary

from doubt_widget.engine import DoubtError, Event
from doubt_widget.errors import brief
from doubt_widget.match.notices import Notice, error_notice
from doubt_widget.text import language

Item = TypeVar("Item")


class Guarded:
    """A callback that reports its exceptions. It equals the one it wraps, so it can be removed."""

    def __init__(self, callback: Callable[[Any], object], report: Callable[[Notice], None]) -> None:
        if not callable(callback):
            raise DoubtError(f"A callback must be a function, not {brief(callback)}.")
        self.name: str = getattr(callback, "__name__", type(callback).__name__)
        self._callback: Callable[[Any], object] | None = callback
        self._report = report
        self._has_failed = False

    def __call__(self, argument: object) -> None:
        """Call the callback in English. If it raises or is async, report that and go on."""
        try:
            with language("en"):  # Not the screen's, which is in force during a click.
                result = self._callback(argument) if self._callback is not None else None
        except Exception as error:
            self._fail(error_notice(error, f"Your callback {self.name}"))
            return
        if isinstance(result, Coroutine):
            result.close()
            self._fail(Notice(f"Your callback {self.name} did not run: it must not be async."))

    def _fail(self, notice: Notice) -> None:
        self._has_failed = True
        self._report(notice._replace(callback=self.name))

    def is_mended_by(self, new: object) -> bool:
        """Whether this has failed, and `new` is the same function, written again."""
        old = self._callback
        if not (self._has_failed and isfunction(old) and isfunction(new)):
            return False
        is_namesake = old.__qualname__ == new.__qualname__ and old.__globals__ is new.__globals__
        return is_namesake and self.name.isidentifier() and old.__code__ is not new.__code__

    def retire(self) -> None:
        """Make it do nothing from now on, though it may stay in a list of callbacks."""
        self._callback = None

    def __eq__(self, other: object) -> bool:
        return self._callback == (other._callback if isinstance(other, Guarded) else other)


class Observer(Guarded):
    """A guarded observer of a trait."""

    def __call__(self, change: Any) -> None:
        # Not for a new notice alone, or a failing observer would be called for its own report.
        blank = {"notice": None}
        if change["name"] != "state" or dict(change["old"] or {}) | blank != change["new"] | blank:
            super().__call__(change)


class OrderedQueue(Generic[Item]):
    """Delivers items in order, even when delivering one adds more."""

    def __init__(self, deliver: Callable[[Item], None]) -> None:
        self._deliver = deliver
        self._waiting: deque[Item] = deque()
        self.is_busy = False

    def tell(self, items: Iterable[Item], most: float = inf) -> bool:
        """Deliver the items. Returns False if it gave up, as there were still more after `most`."""
        self._waiting.extend(items)
        if self.is_busy:
            return True
        self.is_busy, told = True, 0
        try:
            while self._waiting and told < most:
                told += 1
                self._deliver(self._waiting.popleft())
        finally:
            self.is_busy = False
        is_done = not self._waiting
        self._waiting.clear()
        return is_done


class Callbacks:
    """The listeners of `on_event`, and the observers, which traitlets holds and calls."""

    def __init__(self, report: Callable[[Notice], None], withdraw: Callable[[str], None]) -> None:
        self._report, self._withdraw = report, withdraw
        self._listeners: list[Guarded] = []
        self._guarded: WeakValueDictionary[int, Guarded] = WeakValueDictionary()
        self.events = OrderedQueue(self._announce)

    def listen(self, callback: Callable[[Event], object]) -> None:
        if callback not in self._listeners:
            self._listeners.append(self._guard(Guarded, callback))

    def stop_listening(self, callback: Callable[[Event], object]) -> None:
        unwanted = Guarded(callback, self._report)
        self._listeners = [other for other in self._listeners if other != unwanted]

    def observer(self, callback: Callable[[Any], object]) -> Guarded:
        return self._guard(Observer, callback)

    def remove(self, is_unwanted: Callable[[Guarded], bool]) -> None:
        for guarded in list(filter(is_unwanted, self._guarded.values())):
            guarded.retire()
            self._withdraw(guarded.name)

    def _guard(self, kind: type[Guarded], callback: Callable[[Any], object]) -> Guarded:
        guarded = kind(callback, self._report)
        self.remove(lambda other: other.is_mended_by(callback))
        self._guarded[id(guarded)] = guarded
        return guarded

    def _announce(self, event: Event) -> None:
        for callback in tuple(self._listeners):
            callback(event)
