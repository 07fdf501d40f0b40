"""Times the decision in hand: for its deadline, and for how long each person could really act."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping


class Stopwatch:
    """`began` is the moment from which the time limit counts.

    A person's own seconds leave out pauses, and any time for which their phone was not connected.
    """

    def __init__(self, clock: Callable[[], float], connected: Iterable[int]) -> None:
        self.clock, self.is_paused = clock, False
        self.connected = frozenset(connected)
        self.restart()

    def restart(self, delay: float = 0, later: Mapping[int, float] | None = None) -> None:
        """Time a new decision, which can be made after `delay`, or for some seats `later` still."""
        self.began, self.is_known = self.clock() + delay, True
        self._earlier: defaultdict[int, float] = defaultdict(float)
        self._since = {seat: self.began + (later or {}).get(seat, 0) for seat in self._able}

    def seconds(self, seat: int) -> float | None:
        """None if the decision began before this stopwatch was there to time it."""
        now = self.clock()
        running = max(0.0, now - self._since.get(seat, now))
        return round(self._earlier[seat] + running, 3) if self.is_known else None

    def pause(self, is_paused: bool) -> None:
        """Stop, or go on with the whole time limit."""
        self.is_paused, self.began = is_paused, max(self.began, self.clock())
        self._update()

    def connect(self, seats: Iterable[int]) -> None:
        """Say which seats' phones are now connected."""
        self.connected = frozenset(seats)
        self._update()

    @property
    def _able(self) -> frozenset[int]:
        return frozenset() if self.is_paused else self.connected

    def _update(self) -> None:
        """Stop the time of seats that can no longer act, and start that of those that now can."""
        now = self.clock()
        for seat in self._since.keys() - self._able:
            self._earlier[seat] += max(0.0, now - self._since.pop(seat))
        for seat in self._able - self._since.keys():
            self._since[seat] = max(now, self.began)
