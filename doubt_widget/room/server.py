"""Runs a room on a thread and an event loop of its own, so that a busy kernel does not stop it."""

from __future__ import annotations

import asyncio
import logging
import socket
import sys
import threading
from collections.abc import Callable, Coroutine, Iterable
from contextlib import suppress
from typing import Any, ClassVar, TypeVar

from tornado.httpserver import HTTPServer
from tornado.netutil import bind_sockets

from doubt_widget.engine import DoubtError
from doubt_widget.room.board import Board
from doubt_widget.room.invitation import LOOPBACK
from doubt_widget.room.phones import Phones
from doubt_widget.room.sockets import BoardSocket, PhoneSocket, Socket, application
from doubt_widget.room.state import RoomState

T = TypeVar("T")

TICK_SECONDS = 0.05
BOARD_SECONDS = 0.25
HEARTBEAT_SECONDS = 2.0
# After each read or write, this thread waits so long for a computing cell to let go of Python.
SWITCH_SECONDS = 0.0002
OPEN_FILES = 4096  # macOS starts a process with 256, fewer than a large class has sockets.

_log = logging.getLogger(__name__)


def bind(host: str, ports: Iterable[int]) -> list[socket.socket]:
    """The first of the ports that is free."""
    problem = ""
    for port in ports:
        try:
            return bind_sockets(port, host, backlog=1024)
        except (OSError, UnicodeError) as error:
            problem = f"port {port} of {host}: {getattr(error, 'strerror', None) or error}"
    raise DoubtError(f"Cannot open {problem}. Give another host or port; port=0 takes any.")


def port_of(listening: list[socket.socket]) -> int:
    return int(listening[0].getsockname()[1])


class Server:
    """Only this thread touches the state. Others go through `call`."""

    _running: ClassVar[set[Server]] = set()
    _usual_switch = sys.getswitchinterval()

    def __init__(self, state: RoomState) -> None:
        self.state, self.phones, self.board = state, Phones(state), Board(state)
        self._sockets: dict[Socket, None] = {}  # The oldest first.
        self._listeners: dict[str, HTTPServer] = {}
        self._stopping = asyncio.Event()
        self._runner = asyncio.Runner(loop_factory=asyncio.new_event_loop)
        self._loop = self._runner.get_loop()
        self._thread = threading.Thread(target=self._run, name="doubt-widget room", daemon=True)
        _allow_open_files()
        if not Server._running:
            Server._usual_switch = sys.getswitchinterval()
            sys.setswitchinterval(SWITCH_SECONDS)
        Server._running.add(self)
        self._thread.start()

    def call(self, function: Callable[[RoomState], T]) -> T:
        """Run it on the room's thread, and bring every screen up to date."""

        def with_screens() -> T:
            try:
                return function(self.state)
            finally:
                self.phones.redraw()
                self.board.redraw()

        async def on_loop() -> T:
            return with_screens()

        if threading.current_thread() is self._thread:
            return with_screens()
        return asyncio.run_coroutine_threadsafe(on_loop(), self._loop).result()

    def listen(self, page: str, listening: list[socket.socket]) -> None:
        """Serve the page "phone" or "board" on these sockets, in place of any earlier ones."""
        self.stop_listening(page)
        kind = PhoneSocket if page == "phone" else BoardSocket
        routes = application(
            page, kind, phones=self.phones, board=self.board, sockets=self._sockets
        )
        self._listeners[page] = HTTPServer(
            routes, max_body_size=1024, idle_connection_timeout=10, body_timeout=10
        )
        self._listeners[page].add_sockets(listening)

    def stop_listening(self, page: str) -> None:
        if listener := self._listeners.pop(page, None):
            listener.stop()

    def open_board(self) -> None:
        """On a port of its own, which no proxy of the class's port can lead to."""
        if "board" not in self._listeners:
            listening = bind(LOOPBACK, [self.state.options.board_port, 0])
            self.listen("board", listening)
            self.state.configure(board_port=port_of(listening))

    def stop(self) -> None:
        self._loop.call_soon_threadsafe(self._stopping.set)
        if threading.current_thread() is not self._thread:
            self._thread.join()
        Server._running.discard(self)
        if not Server._running:
            sys.setswitchinterval(Server._usual_switch)

    def _run(self) -> None:
        with self._runner:
            self._runner.run(self._serve())

    async def _serve(self) -> None:
        chores = [
            asyncio.create_task(_every(TICK_SECONDS, self._tick)),
            asyncio.create_task(_every(BOARD_SECONDS, self._draw_board)),
            asyncio.create_task(_every(HEARTBEAT_SECONDS, self._heartbeat)),
        ]
        await self._stopping.wait()
        for chore in chores:
            chore.cancel()
        for listener in self._listeners.values():
            listener.stop()
        self.phones.close()
        await asyncio.sleep(TICK_SECONDS)  # For the farewells to leave.
        for connection in list(self._sockets):
            connection.drop()
        for listener in self._listeners.values():
            await listener.close_all_connections()
        await asyncio.sleep(0)
        self.state.store.close()

    async def _tick(self) -> None:
        self.phones.redraw()
        for table in self.state.due():
            try:
                self.state.tick(table)
            except Exception:
                _log.exception("Table %d has stopped.", table.number)
                table.stop()
                self.state.redraw(table.viewers)
            self.phones.redraw()
            await asyncio.sleep(0)  # A tap need not wait for every table's bots.

    async def _draw_board(self) -> None:
        self.board.redraw()

    async def _heartbeat(self) -> None:
        self.board.check_invitation()
        for number, connection in enumerate(list(self._sockets)):
            connection.heartbeat()
            if number % 20 == 19:
                await asyncio.sleep(TICK_SECONDS)  # All the answers at once would delay a tap.


async def _every(seconds: float, chore: Callable[[], Coroutine[Any, Any, None]]) -> None:
    while True:
        await asyncio.sleep(seconds)
        try:
            await chore()
        except Exception:
            _log.exception("The room met an error, and goes on.")


def _allow_open_files() -> None:
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        if 0 <= soft < OPEN_FILES:
            with suppress(ValueError, OSError):
                resource.setrlimit(resource.RLIMIT_NOFILE, (OPEN_FILES, hard))
