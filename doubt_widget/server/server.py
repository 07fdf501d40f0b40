"""The server itself: its ports, its routes, and the loop that keeps every room's time."""

from __future__ import annotations

import asyncio
import gc
import logging
import signal
import socket
import sys
from collections.abc import Awaitable, Callable, Iterable
from contextlib import suppress
from typing import Any

from tornado.httpserver import HTTPServer
from tornado.iostream import IOStream
from tornado.netutil import bind_sockets
from tornado.web import Application

from doubt_widget.engine import DoubtError
from doubt_widget.server import api, limits
from doubt_widget.server.pages import StaticFile, Words
from doubt_widget.server.shared import Shared
from doubt_widget.server.sockets import MAX_FRAME_BYTES, BoardSocket, PhoneSocket

TICK_SECONDS = 0.05
HEARTBEAT_SECONDS = 2.0
PINGS_AT_ONCE = 40  # All the answers at once would delay a tap.
SOCKETS_FOR_BOARDS = 6  # Kept free on a port that serves only phones.
# A thread that writes a store waits so long for Python, each time that it comes back from SQLite.
SWITCH_SECONDS = 0.0005
# Screens are made of many short-lived objects, and Python's default of 700 keeps collecting them.
OBJECTS_A_COLLECTION = 20_000
_FULL = b"HTTP/1.1 503 Service Unavailable\r\nConnection: close\r\n\r\nThis server is full.\n"


def bind(host: str, ports: Iterable[int]) -> list[socket.socket]:
    """Listening sockets on the first of the ports that is free."""
    problem = ""
    for port in ports:
        try:
            return bind_sockets(port, host, backlog=1024)
        except (OSError, UnicodeError) as error:
            problem = f"port {port} of {host}: {getattr(error, 'strerror', None) or error}"
    raise DoubtError(f"Cannot open {problem}. Give another host or port; port 0 takes any.")


def port_of(listening: list[socket.socket]) -> int:
    return int(listening[0].getsockname()[1])


class _CappedServer(HTTPServer):
    """An HTTP server that turns connections away once the process has `most` of them."""

    def initialize(self, *arguments: Any, **options: Any) -> None:
        self._streams: set[IOStream] = options.pop("streams")
        self._most: int = options.pop("most")
        super().initialize(*arguments, **options)

    def handle_stream(self, stream: IOStream, address: tuple[Any, ...]) -> None:
        if len(self._streams) >= self._most:
            self._streams -= {each for each in self._streams if each.closed()}
        if len(self._streams) < self._most:
            self._streams.add(stream)
            super().handle_stream(stream, address)
            return
        with suppress(OSError):
            stream.socket.send(_FULL)
        stream.close()


class Server:
    """Serves the rooms of `shared`. Make it inside the event loop, `listen`, and then `run`."""

    def __init__(self, shared: Shared) -> None:
        self.shared, self.stopping = shared, asyncio.Event()
        self._listeners: list[HTTPServer] = []
        self._streams: set[IOStream] = set()
        self._most_sockets = limits.most_sockets()

    def listen(self, listening: list[socket.socket], *, phones: bool, boards: bool) -> None:
        """Serve phones, boards or both on these sockets."""
        shared = {"shared": self.shared}
        routes: list[Any] = [("/health", api.Health, shared)]
        if phones:
            routes += [
                ("/", StaticFile, {"name": "phone.html"}),
                (r"/phone\.js", StaticFile, {"name": "phone.js"}),
                ("/words", Words),
                ("/socket", PhoneSocket, shared),
            ]
        if boards:
            routes += [
                ("/board", StaticFile, {"name": "board.html"}),
                (r"/board\.js", StaticFile, {"name": "board.js"}),
                ("/board-socket", BoardSocket, shared),
                ("/api/order", api.Order, shared),
                ("/api/board", api.PollBoard, shared),
                (r"/api/file/([\w.]+)", api.Download, shared),
            ]
        if self.shared.rooms.is_shared:
            routes += [("/api/rooms", api.OpenRoom, shared), ("/api/room", api.DeleteRoom, shared)]
        application = Application(
            routes,
            websocket_max_message_size=MAX_FRAME_BYTES,
            log_function=lambda handler: None,  # An address may hold a room's code.
        )
        listener = _CappedServer(
            application,
            streams=self._streams,
            most=self._most_sockets - (0 if boards else SOCKETS_FOR_BOARDS),
            max_body_size=MAX_FRAME_BYTES,
            idle_connection_timeout=10,
            body_timeout=10,
        )
        listener.add_sockets(listening)
        self._listeners.append(listener)

    def take_over_process(self) -> None:
        """Stop at SIGTERM or Ctrl+C, and tune the process for serving."""
        loop = asyncio.get_running_loop()
        for number in (signal.SIGTERM, signal.SIGINT):
            signal.signal(number, lambda *_: loop.call_soon_threadsafe(self.stopping.set))
        sys.setswitchinterval(SWITCH_SECONDS)
        gc.freeze()
        gc.set_threshold(OBJECTS_A_COLLECTION)
        # Tornado's own warnings quote addresses and frames.
        logging.getLogger("tornado.general").setLevel(logging.ERROR)

    async def run(self) -> None:
        """Serve until `stopping` is set. Rooms are left as they are, to go on later."""
        chores = [
            asyncio.create_task(_every(TICK_SECONDS, self._tick)),
            asyncio.create_task(_every(HEARTBEAT_SECONDS, self._heartbeat)),
        ]
        await self.stopping.wait()
        for chore in chores:
            chore.cancel()
        for listener in self._listeners:
            listener.stop()
        for runner in list(self.shared.rooms.running):
            await runner.close()
        await asyncio.sleep(TICK_SECONDS)  # For the last frames to leave.
        for stream in self._streams:
            stream.close()
        await asyncio.sleep(0)
        self.shared.workers.close()

    async def _tick(self) -> None:
        for runner in list(self.shared.rooms.running):
            runner.tick()
            await asyncio.sleep(0)  # A tap need not wait for every room's bots.

    async def _heartbeat(self) -> None:
        """End idle workers, tidy the rooms, and ping every socket, a batch at a time."""
        self.shared.workers.end_idle()
        self._streams -= {stream for stream in self._streams if stream.closed()}
        await self.shared.rooms.tidy()
        for number, connection in enumerate(list(self.shared.sockets), 1):
            connection.heartbeat()
            if not number % PINGS_AT_ONCE:
                await asyncio.sleep(TICK_SECONDS)


async def _every(seconds: float, chore: Callable[[], Awaitable[None]]) -> None:
    """Do a chore for ever, with this wait before each time. Its errors are only logged."""
    while True:
        await asyncio.sleep(seconds)
        try:
            await chore()
        except Exception:
            logging.getLogger(__name__).exception("The server met an error, and goes on.")
