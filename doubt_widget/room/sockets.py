"""Tornado's handlers: two static files and a WebSocket for each port, and a connection's limits."""

from __future__ import annotations

import asyncio
import gzip
import json
import re
import time
from collections.abc import Mapping
from functools import cache
from importlib.resources import files
from secrets import compare_digest
from typing import Any
from urllib.parse import urlsplit

from tornado.web import Application, RequestHandler
from tornado.websocket import WebSocketClosedError, WebSocketHandler

from doubt_widget.engine import DoubtError
from doubt_widget.match.typed_json import checked
from doubt_widget.room import protocol
from doubt_widget.room.board import Board
from doubt_widget.room.phones import Phone, Phones
from doubt_widget.room.players import MAX_PLAYERS
from doubt_widget.text import browser_messages

MAX_FRAME_BYTES = 4096
FRAMES_A_SECOND = 20
BURST = 60
MAX_UNSENT_BYTES = 500_000
MISSED_HEARTBEATS = 4
MAX_STRANGERS = MAX_PLAYERS + 100  # Connections that have not joined.
COSTLY_SECONDS = 0.02  # A message that takes longer, such as a hint, earns its sender a rest.
POLICY_VIOLATION = 1008
_HEADERS = {
    "Content-Security-Policy": "default-src 'none'; script-src 'self'; style-src 'unsafe-inline'; "
    "img-src data:; connect-src 'self' ws: wss:; base-uri 'none'; frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "no-referrer",
    "Cache-Control": "no-cache",
    "Vary": "Accept-Encoding",
}


@cache
def static_file(name: str) -> bytes:
    return (files(__package__) / "static" / name).read_bytes()


@cache
def _gzipped(name: str) -> bytes:
    return gzip.compress(static_file(name), mtime=0)


class StaticFile(RequestHandler):
    def initialize(self, name: str, kind: str) -> None:
        self.name, self.kind = name, kind

    def get(self) -> None:
        for header, value in {**_HEADERS, "Content-Type": f"{self.kind}; charset=utf-8"}.items():
            self.set_header(header, value)
        if "gzip" in self.request.headers.get("Accept-Encoding", ""):
            self.set_header("Content-Encoding", "gzip")
            self.write(_gzipped(self.name))
        else:
            self.write(static_file(self.name))

    head = get


class Socket(WebSocketHandler):
    """Whatever a client does wrong costs it its own connection, and nobody else anything."""

    def initialize(self, phones: Phones, board: Board, sockets: dict[Socket, None]) -> None:
        self.phones, self.board, self._sockets = phones, board, sockets
        self._allowance, self._counted = float(BURST), time.monotonic()
        self._unsent = self._missed = 0

    @property
    def is_known(self) -> bool:
        raise NotImplementedError

    async def receive(self, message: object) -> None:
        raise NotImplementedError

    def check_origin(self, origin: str) -> bool:
        # A proxy may pass on a Host of its own.
        public = urlsplit(self.phones.state.options.public_url).hostname
        return super().check_origin(origin) or bool(public and urlsplit(origin).hostname == public)

    def open(self, *args: str, **kwargs: str) -> None:
        self.set_nodelay(True)
        self._stream = self.ws_connection and self.ws_connection.stream
        self._sockets[self] = None
        if len(self._sockets) > MAX_STRANGERS:
            strangers = [socket for socket in self._sockets if not socket.is_known]
            for oldest in strangers[:-MAX_STRANGERS]:
                oldest.drop()

    async def on_message(self, message: str | bytes) -> None:
        """Tornado reads no more from this connection until this returns."""
        if self.ws_connection is None:
            return
        began = time.thread_time()
        try:
            self._count_frame()
            await self.receive(_parsed(message))
        except DoubtError:
            self.close(POLICY_VIOLATION)
            self.on_close()
            return
        spent = time.thread_time() - began
        # Even a rest of 0 lets the other connections go before this one's next frame.
        await asyncio.sleep(min(4 * spent, 1) if spent > COSTLY_SECONDS else 0)

    def _count_frame(self) -> None:
        now = time.monotonic()
        self._allowance = min(BURST, self._allowance + (now - self._counted) * FRAMES_A_SECOND) - 1
        self._counted, self._missed = now, 0
        if self._allowance < 0:
            raise DoubtError("Too many frames.")

    def on_ping(self, data: bytes) -> None:
        try:
            self._count_frame()
        except DoubtError:
            self.drop()

    on_pong = on_ping

    def heartbeat(self) -> None:
        """Beats are counted, not timed, so that a stall of this process drops nobody."""
        self._missed += 1
        if self._missed > MISSED_HEARTBEATS:
            self.drop()
        elif self.ws_connection and not self.ws_connection.is_closing():
            self.ping()

    def send(self, frame: Mapping[str, Any]) -> None:
        text = json.dumps(frame, separators=(",", ":"))
        if self._unsent > MAX_UNSENT_BYTES:
            self.drop()
            return
        try:
            written = self.write_message(text)
        except WebSocketClosedError:
            return
        self._unsent += len(text)
        written.add_done_callback(lambda done: self._note_sent(done, len(text)))

    def _note_sent(self, written: asyncio.Future[None], size: int) -> None:
        self._unsent -= size
        if not written.cancelled():
            written.exception()  # A closed connection is no news, and must not be logged.

    def drop(self) -> None:
        """Close with no farewell, for a client that would not read one."""
        self._sockets.pop(self, None)
        if self._stream:
            self._stream.close()
        asyncio.get_running_loop().call_soon(self.on_close)

    def on_close(self) -> None:
        self._sockets.pop(self, None)


class PhoneSocket(Socket):
    phone: Phone | None = None

    @property
    def is_known(self) -> bool:
        return bool(self.phone and self.phone.player)

    def open(self, *args: str, **kwargs: str) -> None:
        super().open()
        preferred = re.split("[,;]", self.request.headers.get("Accept-Language", ""))[0]
        self.phone = Phone(self.phones, self, preferred)

    async def receive(self, message: object) -> None:
        if self.phone:
            await self.phone.receive(message)

    def on_close(self) -> None:
        super().on_close()
        phone, self.phone = self.phone, None
        if phone:
            phone.leave()


class BoardSocket(Socket):
    _spoken = ""

    @property
    def is_known(self) -> bool:
        return self._show in self.board.watchers

    async def receive(self, message: object) -> None:
        if self.is_known:
            reply = self.board.respond(message)
            self.phones.redraw()
            self.board.redraw()
            self.send(reply)
            return
        token = checked(message, protocol.BoardHello, "Say hello first")["token"]
        wanted = self.board.state.options.teacher_token
        if not compare_digest(token.encode(errors="replace"), wanted.encode()):
            text = "This is not this room's board. Open the private link that the room gives."
            self.send({"type": "refused", "reason": "token", "text": text})
            raise DoubtError(text)
        self.board.watch(self._show)

    def _show(self, board: protocol.Board) -> None:
        if self._spoken != board["language"]:
            self._spoken = board["language"]
            self.send({"type": "messages", "messages": browser_messages(self._spoken)})
        self.send({"type": "board", "board": board})

    def on_close(self) -> None:
        super().on_close()
        if self.is_known:
            self.board.watchers.remove(self._show)


def _parsed(message: str | bytes) -> object:
    try:
        return json.loads(message)
    except (ValueError, RecursionError):
        raise DoubtError("A frame is not JSON.") from None


def application(page: str, socket: type[Socket], **shared: object) -> Application:
    return Application(
        [
            ("/", StaticFile, {"name": f"{page}.html", "kind": "text/html"}),
            (rf"/{page}\.js", StaticFile, {"name": f"{page}.js", "kind": "text/javascript"}),
            ("/socket", socket, shared),
        ],
        websocket_max_message_size=MAX_FRAME_BYTES,
        log_function=lambda handler: None,  # The log would land in the teacher's notebook.
    )
