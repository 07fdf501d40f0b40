"""What a room sends out: frames for screens, and jobs for other processes.

Nothing leaves until the changes that it tells of are stored.
"""

from __future__ import annotations

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any, Literal, NamedTuple, Protocol, TypeAlias

# `server/workers.py` says what each one does.
JobName: TypeAlias = Literal["hint", "grade", "prepare", "slide", "take_home"]
Frame: TypeAlias = Mapping[str, Any]


class Connection(Protocol):
    def send(self, frame: Frame) -> None: ...

    def close(self) -> None: ...


class Workers(Protocol):
    def submit(
        self, name: JobName, arguments: tuple[Any, ...], then: Callable[[Any], None]
    ) -> None:
        """Do a job elsewhere, and then call `then` with its result, or with None if it failed."""


class Delivery(NamedTuple):
    if_stored: Callable[[], None]
    if_not: Callable[[], None] | None  # For when the changes before it have been taken back.


class Outbox:
    """The deliveries that wait for the store, in order."""

    def __init__(self, workers: Workers) -> None:
        self._workers = workers
        self.waiting: list[Delivery] = []

    def send(self, connection: Connection, frame: Frame) -> None:
        """Send a frame that is true whether or not the latest changes are stored."""
        self._always(partial(connection.send, frame))

    def send_if_stored(
        self, connection: Connection, frame: Frame, instead: Frame | None = None
    ) -> None:
        other = None if instead is None else partial(connection.send, instead)
        self.waiting.append(Delivery(partial(connection.send, frame), other))

    def close(self, connection: Connection) -> None:
        self._always(connection.close)

    def submit(self, name: JobName, *arguments: Any, then: Callable[[Any], None]) -> None:
        self._always(partial(self._workers.submit, name, arguments, then))

    def take(self) -> list[Delivery]:
        deliveries, self.waiting = self.waiting, []
        return deliveries

    def _always(self, deliver: Callable[[], None]) -> None:
        self.waiting.append(Delivery(deliver, deliver))
