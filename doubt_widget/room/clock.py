"""A room's clock, which a rehearsal can stop and move on."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager


class Clock:
    """Call it for the time in seconds. Only differences between its readings mean anything."""

    def __init__(self, source: Callable[[], float] = time.monotonic) -> None:
        self._source, self._ahead = source, -source()

    def __call__(self) -> float:
        return self._source() + self._ahead

    def skip_to(self, moment: float) -> None:
        """Move it on to a moment, unless that has passed."""
        self._ahead = max(self._ahead, moment - self._source())

    @contextmanager
    def stopped(self) -> Iterator[None]:
        """Inside, it moves only by `skip_to`, so the computer's speed decides nothing."""
        source = self._source
        self._source, self._ahead = (lambda: 0.0), self()
        try:
            yield
        finally:
            self._source, self._ahead = source, self._ahead - source()
