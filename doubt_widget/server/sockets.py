"""The WebSockets of phones and boards: finding their rooms, and the limits of a connection."""

from __future__ import annotations

import asyncio
import json
import re
import time
from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from tornado.websocket import WebSocketClosedError, WebSocketHandler

from doubt_widget.engine import DoubtError
from doubt_widget.match.typed_json import checked
from doubt_widget.room import board_protocol, protocol
from doubt_widget.room.phones import Phone, checked_frame
from doubt_widget.room.players import MAX_PLAYERS
from doubt_widget.server.pages import version_of
from doubt_widget.server.rooms import with_board_token
from doubt_widget.server.runner import Runner
from doubt_widget.server.shared import Shared
from doubt_widget.text import N_, _, browser_messages, closest_language, language

MAX_FRAME_BYTES = 4096
FRAMES_A_SECOND = 20
BURST = 60
MAX_UNSENT_BYTES = 2_000_000
QUIET_HEARTBEATS = 2  # A page speaks every 3 s by itself, so only after these is it pinged.
MISSED_HEARTBEATS = 4
MAX_STRANGERS = MAX_PLAYERS + 100  # Of connections that have not joined: in a room, and in none.
MAX_BOARDS = 20
POLICY_VIOLATION = 1008
NOT_THE_BOARD = N_("This is not a room’s board. Open the private link that the room gave.")


def parsed(message: str | bytes) -> object:
    try:
        return json.loads(message)
    except (ValueError, RecursionError):
        raise DoubtError("That is not JSON.") from None


class Socket(WebSocketHandler):
    """A browser's connection. Whatever it does wrong costs it that, and nobody else anything."""

    script: str  # Of the page that connects.
    runner: Runner | None = None

    def initialize(self, shared: Shared) -> None:
        self.shared, self.rooms = shared, shared.rooms
        self.tag = re.split("[,;]", self.request.headers.get("Accept-Language", ""))[0]
        self._allowance, self._counted = float(BURST), time.monotonic()
        self._unsent = self._missed = 0
        self._is_gone = False

    @property
    def language(self) -> str:
        return closest_language(self.tag) or "en"

    async def receive(self, message: object) -> None:
        raise NotImplementedError

    def check_origin(self, origin: str) -> bool:
        return self.shared.is_own_origin(self.request)

    def open(self, *args: str, **kwargs: str) -> None:
        """Greet the browser. If too many sockets have yet to enter a room, drop the oldest."""
        self.set_nodelay(True)
        self._stream = self.ws_connection and self.ws_connection.stream
        self.shared.sockets[self] = self.shared.strangers[self] = None
        if len(self.shared.strangers) > MAX_STRANGERS:
            next(iter(self.shared.strangers)).drop()
        self.send(
            {
                "type": "greeting",
                "page": version_of(self.script),
                "has_many_rooms": self.rooms.is_shared,
                "needs_key": self.shared.needs_key,
            }
        )

    def enter(self, runner: Runner) -> None:
        self.runner, runner.connections[self] = runner, None
        self.shared.strangers.pop(self, None)

    def send_words(self) -> None:
        self.send({"type": "messages", "messages": browser_messages(self.language)})

    def refuse(self, reason: protocol.Refusal, text: str) -> None:
        with language(self.language):
            self.send({"type": "refused", "reason": reason, "text": _(text)})

    async def on_message(self, message: str | bytes) -> None:
        """Take one frame. Tornado reads no more from this connection until this returns."""
        if self._is_gone:
            return
        try:
            self._count_frame()
            await self.receive(parsed(message))
        except DoubtError:
            self.close(POLICY_VIOLATION)
            self.on_close()
        await asyncio.sleep(0)  # The other connections go before this one's next frame.

    def _count_frame(self) -> None:
        """Count a frame as a sign of life, and against the rate limit. Raises beyond the limit."""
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
        """Ping a quiet one, or drop it. Beats are counted, not timed, so a stall drops nobody."""
        self._missed += 1
        if self._missed > MISSED_HEARTBEATS:
            self.drop()
        elif self._missed > QUIET_HEARTBEATS:
            with suppress(WebSocketClosedError):
                self.ping()

    def send(self, frame: Mapping[str, Any]) -> None:
        """Send a frame as JSON. A connection that has fallen too far behind is dropped instead."""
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
        self.shared.strangers.pop(self, None)
        if self._stream:
            self._stream.close()
        asyncio.get_running_loop().call_soon(self.on_close)

    def on_close(self) -> None:
        self._is_gone = True
        self.shared.sockets.pop(self, None)
        self.shared.strangers.pop(self, None)
        if self.runner:
            self.runner.connections.pop(self, None)
            self.runner.last_used = time.monotonic()


class PhoneSocket(Socket):
    script = "phone.js"
    phone: Phone | None = None

    def open(self, *args: str, **kwargs: str) -> None:
        """Greet the phone, and put it in the server's room if there is only one."""
        super().open()
        if self.rooms.only:
            self.enter(self.rooms.only)
        else:
            self.send_words()

    def enter(self, runner: Runner) -> None:
        """Move into a room. If too many of its phones have not joined, drop the oldest."""
        self._leave_room()
        super().enter(runner)
        self.phone = Phone(runner.room.phones, self, self.tag)
        runner.flush_soon()
        if len(runner.connections) > MAX_STRANGERS:
            phones = (each for each in runner.connections if isinstance(each, PhoneSocket))
            strangers = [each for each in phones if each.phone and not each.phone.player]
            for oldest in strangers[:-MAX_STRANGERS]:
                oldest.drop()

    async def receive(self, message: object) -> None:
        """Check a frame and pass it to its room. Outside a room, answer only pings and language."""
        # Most frames are pings. One needs no turn unless it is in a flood, or could overtake news.
        is_calm = self._allowance > BURST - 2 and self.runner and self.runner.is_at_rest
        if message == {"type": "ping"} and (is_calm or not self.runner):
            self.send({"type": "pong"})
            return
        frame = checked_frame(message)
        if frame["type"] == "language":
            self.tag = frame["language"]
        if not await self._find_room(frame):
            return
        if self.runner:
            async with self.runner.turn():
                if self.phone:
                    self.phone.receive(frame)
        elif frame["type"] == "language":
            self.send_words()
        elif frame["type"] != "working":
            raise DoubtError("Join first.")

    async def _find_room(self, frame: Any) -> bool:
        """Enter any room that the frame names. Returns False if it is refused."""
        kind, address = frame["type"], self.shared.address_of(self.request)
        if kind not in ("find", "join", "ask_seat", "rejoin") or (self.phone and self.phone.player):
            return True
        code = "".join(frame.get("code", "").split()).upper() if kind != "rejoin" else None
        if code is not None:
            await self.shared.wrong_codes.take_turn(address)
        try:
            if code is not None:
                runner = self.rooms.with_code(code)
            else:
                runner = self.rooms.with_id(frame["room"]) if "room" in frame else self.runner
        except DoubtError as error:
            self.refuse("trouble", str(error))
            return False
        if runner is None and code is None:
            self.refuse("token", N_("This room does not know you. Join it again."))
        elif runner is None:
            await self.shared.wrong_codes.punish(address)
            self.refuse("code", N_("No room here has that code. Check it, and try again."))
        elif runner is not self.runner and not self._is_gone:
            self.enter(runner)
        return runner is not None and not self._is_gone

    def _leave_room(self) -> None:
        phone, self.phone = self.phone, None
        if phone and self.runner:
            phone.leave()
            self.runner.connections.pop(self, None)
            self.runner.flush_soon()

    def on_close(self) -> None:
        self._leave_room()
        super().on_close()


class BoardSocket(Socket):
    script = "board.js"

    def open(self, *args: str, **kwargs: str) -> None:
        super().open()
        self.send_words()

    async def receive(self, message: Any) -> None:
        """Carry out a board's order. Until it is admitted, take only a ping or its token."""
        if self.runner:
            if self in self.runner.room.board.watchers:  # A new link has cut the others off.
                await self.runner.order(self, message)
        elif message == {"type": "ping"}:
            self.send({"type": "reply", "id": ""})
        else:
            await self._admit(checked(message, board_protocol.BoardHello, "Say hello")["token"])

    async def _admit(self, token: str) -> None:
        """Let the board watch the room that its token opens, or tell it why not and raise."""
        try:
            runner = with_board_token(self.rooms, token)
            if runner and len(runner.room.board.watchers) >= MAX_BOARDS:
                raise DoubtError(N_("This room has too many boards open. Close one."))
        except DoubtError as error:
            self.refuse("trouble", str(error))
            raise
        if runner is None:
            self.refuse("token", NOT_THE_BOARD)
            raise DoubtError(NOT_THE_BOARD)
        self.enter(runner)
        async with runner.turn() as room:
            if not self._is_gone:
                room.board.watch(self)

    def on_close(self) -> None:
        super().on_close()
        if self.runner:
            self.runner.room.board.watchers.pop(self, None)
