"""Drives one open room on the server's event loop, and writes its store on another thread."""

from __future__ import annotations

import asyncio
import logging
import time
from collections.abc import AsyncIterator, Callable, Coroutine
from contextlib import asynccontextmanager
from typing import Any

from doubt_widget.engine import RecordError
from doubt_widget.room.clock import Clock
from doubt_widget.room.live_room import LiveRoom
from doubt_widget.room.options import Options
from doubt_widget.room.outbox import Connection, JobName
from doubt_widget.room.site import Site
from doubt_widget.room.store import Store
from doubt_widget.server.workers import Workers

COSTLY_SECONDS = 0.02  # On a shared server, a message that takes longer earns its room a rest,
REST = 4  # of so many times as long.
# There, a room takes so many messages a second, and so many more for each connection. That is
# several times what a class sends, and what it leaves unused is kept for some seconds.
MESSAGES_A_SECOND, MESSAGES_A_CONNECTION, SECONDS_KEPT = 30, 0.4, 10

_log = logging.getLogger(__name__)


class Runner:
    """An open room with its tasks. A fault in it is logged, and stops no other room."""

    def __init__(self, store: Store, site: Site, workers: Workers, most_players: int) -> None:
        self._workers, self._is_shared = workers, site.is_shared
        self.room = LiveRoom(store, Clock(), self, site, most_players)
        self.connections: dict[Connection, None] = {}  # The oldest first.
        self.copying = asyncio.Lock()  # One copy of its file is in memory at a time.
        self.is_making_file = False
        self.last_used = time.monotonic()
        self._turn = asyncio.Lock()
        self._next_turn = 0.0  # The soonest, by the monotonic clock.
        self._tasks: set[asyncio.Task[None]] = set()
        self._flushing: asyncio.Task[None] | None = None
        self._is_closed = self._has_logged = False

    @property
    def options(self) -> Options:
        return self.room.state.options

    @property
    def is_idle(self) -> bool:
        """Whether nothing would be missed if it were closed until it is next asked for."""
        is_due = self.room.state.next_due() is not None
        return not (self.connections or self._tasks or self.room.store.pending or is_due)

    @property
    def is_at_rest(self) -> bool:
        """Whether it has nothing on its way to the store or to a screen."""
        return self._flushing is None and not self.room.has_news

    @asynccontextmanager
    async def turn(self) -> AsyncIterator[LiveRoom]:
        """Give the room one message. Rooms take one at a time, so a flood slows only its own."""
        async with self._turn:
            began = time.thread_time()
            try:
                yield self.room
            finally:
                spent, self.last_used = time.thread_time() - began, time.monotonic()
                self.flush_soon()
            await asyncio.sleep(self._rest_after(spent) if self._is_shared else 0)

    def _rest_after(self, spent: float) -> float:
        """Count a message that took `spent` seconds, and return how long the next must wait."""
        now = time.monotonic()
        rate = MESSAGES_A_SECOND + MESSAGES_A_CONNECTION * len(self.connections)
        self._next_turn = max(self._next_turn, now - SECONDS_KEPT) + 1 / rate
        return max(self._next_turn - now, REST * spent if spent > COSTLY_SECONDS else 0)

    async def order(self, connection: Connection, message: object) -> None:
        """Carry out a board's message. A quiz's claims are slow to find, so a thread does that."""
        if isinstance(message, dict) and message.get("type") == "quiz":
            async with self._turn:
                await asyncio.to_thread(self.room.board.prepare, message)
        async with self.turn() as room:
            room.board.receive(connection, message)

    def tick(self) -> None:
        """Advance the room and flush what changed. An error is logged, not raised."""
        try:
            self.room.tick()
        except Exception:
            self._log_fault()
        self.flush_soon()

    def flush_soon(self) -> None:
        is_due = self.room.has_news or self.room.is_behind
        if is_due and self._flushing is None and not self._is_closed:
            self._flushing = self._start(self._flush())

    def submit(
        self, name: JobName, arguments: tuple[Any, ...], then: Callable[[Any], None]
    ) -> None:
        """Run a job in a worker, and call `then` with its result, or with None if it fails."""

        async def do() -> None:
            then(await self._workers.run_or_none(name, *arguments))
            self.flush_soon()

        self._start(do())

    async def close(self) -> None:
        """Write what is left, let every connection go, and free the folder."""
        self.flush_soon()
        self._is_closed = True
        if self._flushing:
            await self._flushing
        for task in list(self._tasks):
            task.cancel()
        for connection in list(self.connections):
            connection.close()
        self.room.store.close()

    def _start(self, work: Coroutine[Any, Any, None]) -> asyncio.Task[None]:
        self._tasks.add(task := asyncio.create_task(work))
        task.add_done_callback(self._tasks.discard)
        return task

    async def _flush(self) -> None:
        """Write the room's changes, then send the frames that waited, until nothing is left."""
        try:
            while True:
                batch, problem = self.room.take_batch(), None
                try:
                    if batch.rows:
                        await asyncio.to_thread(self.room.store.write, batch.rows)
                except RecordError as error:
                    problem = error
                self.room.finish(batch, problem)
                if not self.room.has_news or (self._is_closed and not self.room.store.pending):
                    return
                await asyncio.sleep(0)
        except Exception:
            self._log_fault()
        finally:
            self._flushing = None

    def _log_fault(self) -> None:
        """Log the room's first fault. One that comes at every tick would fill the disk."""
        if not self._has_logged:
            self._has_logged = True
            _log.exception("Room %s met an error, and goes on.", self.options.id)
