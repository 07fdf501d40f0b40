"""The plain HTTP requests of a board or a notebook. `room/board_protocol.py` lists them."""

from __future__ import annotations

import asyncio
import json
import logging
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from http import HTTPStatus
from typing import Any
from zlib import crc32

from tornado.web import HTTPError, RequestHandler

from doubt_widget.engine import DoubtError
from doubt_widget.match.typed_json import checked
from doubt_widget.room import board_protocol as protocol
from doubt_widget.room.links import API_HEADER, API_VERSION
from doubt_widget.room.store import FILE, copy_of
from doubt_widget.server.hosted_rooms import HostedRooms, LimitError
from doubt_widget.server.pages import HEADERS
from doubt_widget.server.rooms import with_board_token
from doubt_widget.server.runner import Runner
from doubt_widget.server.shared import Shared
from doubt_widget.server.sockets import MAX_BOARDS, NOT_THE_BOARD, parsed
from doubt_widget.text import N_, _, closest_language, language

POLL_SECONDS = 20
MOST_FILES_WAITING = 8
FILES = {
    FILE: "application/vnd.sqlite3",
    "data.xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
    "debrief.html": "text/html; charset=utf-8",
}


class RefusalError(HTTPError):
    """A request that is refused, with a sentence for its sender."""

    def __init__(self, status: HTTPStatus, text: str) -> None:
        super().__init__(status)
        self.text = text


class Mailbox:
    """Stands for a connection, and holds the frames that a room sends it."""

    def __init__(self) -> None:
        self._frames: asyncio.Queue[Mapping[str, Any] | None] = asyncio.Queue()

    def send(self, frame: Mapping[str, Any]) -> None:
        self._frames.put_nowait(frame)

    def close(self) -> None:
        self._frames.put_nowait(None)

    async def next(self, kind: str) -> Mapping[str, Any]:
        while frame := await self._frames.get():
            if frame["type"] == kind:
                return frame
        raise RefusalError(HTTPStatus.SERVICE_UNAVAILABLE, "The room is starting again.")


class Api(RequestHandler):
    """A request that is answered in JSON. Its sender shows a key or a token, never a cookie."""

    def initialize(self, shared: Shared) -> None:
        self.shared, self.mailbox = shared, Mailbox()

    def set_default_headers(self) -> None:
        for header, value in (
            HEADERS | {API_HEADER: API_VERSION, "Cache-Control": "no-store"}
        ).items():
            self.set_header(header, value)

    def prepare(self) -> None:
        if not self.shared.is_own_origin(self.request):
            raise RefusalError(HTTPStatus.FORBIDDEN, "Only this server's own pages may ask that.")

    def write_error(self, status_code: int, **details: Any) -> None:
        error = details.get("exc_info", [None, None])[1]
        tag = self.request.headers.get("Accept-Language", "").partition(",")[0]
        with language(closest_language(tag) or "en"):
            self.finish({"error": _(getattr(error, "text", HTTPStatus(status_code).phrase))})

    def log_exception(self, kind: Any, error: Any, traceback: Any) -> None:
        if not isinstance(error, HTTPError):
            logging.getLogger(__name__).error("A request failed.", exc_info=error)

    def on_connection_close(self) -> None:
        self.mailbox.close()

    @property
    def secret(self) -> str:
        return self.request.headers.get("Authorization", "").removeprefix("Bearer").strip()

    @contextmanager
    def refusing(self, status: HTTPStatus) -> Iterator[None]:
        """Turn a DoubtError of the block into a refusal."""
        try:
            yield
        except DoubtError as error:
            is_limit = isinstance(error, LimitError)
            raise RefusalError(
                HTTPStatus.TOO_MANY_REQUESTS if is_limit else status, str(error)
            ) from None

    @contextmanager
    def own_room(self) -> Iterator[Runner]:
        """The room of the request's token, which is kept open meanwhile."""
        with self.refusing(HTTPStatus.CONFLICT):
            runner = with_board_token(self.shared.rooms, self.secret)
        if runner is None:
            raise RefusalError(HTTPStatus.UNAUTHORIZED, NOT_THE_BOARD)
        if sum(isinstance(each, Mailbox) for each in runner.connections) >= MAX_BOARDS:
            text = N_("This room has too many boards open. Close one.")
            raise RefusalError(HTTPStatus.TOO_MANY_REQUESTS, text)
        runner.connections[self.mailbox] = None
        try:
            yield runner
        finally:
            runner.connections.pop(self.mailbox, None)
            runner.room.board.watchers.pop(self.mailbox, None)


class Order(Api):
    async def post(self) -> None:
        with self.own_room() as runner, self.refusing(HTTPStatus.BAD_REQUEST):
            await runner.order(self.mailbox, parsed(self.request.body))
            self.write(dict(await self.mailbox.next("reply")))


class PollBoard(Api):
    async def get(self) -> None:
        """Send the board once it differs from the version `after`, or when the poll times out."""
        with self.own_room() as runner:
            async with runner.turn() as room:
                room.board.watch(self.mailbox)
            polled = await self._next_board()
            with suppress(TimeoutError):
                async with asyncio.timeout(POLL_SECONDS):
                    while polled["version"] == self.get_query_argument("after", ""):
                        polled = await self._next_board()
            self.write(dict(polled))

    async def _next_board(self) -> protocol.PolledBoard:
        board = (await self.mailbox.next("board"))["board"]
        return {"version": f"{crc32(json.dumps(board).encode()):x}", "board": board}


class Download(Api):
    async def get(self, name: str) -> None:
        """Send one of the room's files, unless another program is holding up its saving."""
        with self.own_room() as runner:
            if name not in FILES:
                raise RefusalError(HTTPStatus.NOT_FOUND, f"The files are {', '.join(FILES)}.")
            if runner.room.is_behind:
                text = N_("Another program has the room’s file open. Close it, and try again.")
                raise RefusalError(HTTPStatus.CONFLICT, text)
            with self.refusing(HTTPStatus.CONFLICT):
                content = await self._content(runner, name)
        self.set_header("Content-Type", FILES[name])
        self.set_header("Content-Disposition", f'attachment; filename="{name}"')
        self.write(content)

    async def _content(self, runner: Runner, name: str) -> bytes:
        """A copy of the room's own file, or a file that a worker makes from it, one at a time."""
        folder, workers = runner.room.store.folder, self.shared.workers
        if name == FILE:
            async with runner.copying:
                return await asyncio.to_thread(copy_of, folder)
        if runner.is_making_file or workers.waiting["files"] >= MOST_FILES_WAITING:
            raise LimitError(N_("Another file is being made. Try again in a moment."))
        has_names = self.get_query_argument("names", "1") != "0"
        runner.is_making_file = True
        try:
            made: bytes = await workers.run(
                "file", folder, name, runner.options.language, has_names
            )
            return made
        finally:
            runner.is_making_file = False


class HostedApi(Api):
    """A request that only a server with many rooms takes."""

    @property
    def rooms(self) -> HostedRooms:
        assert isinstance(self.shared.rooms, HostedRooms)
        return self.shared.rooms


class OpenRoom(HostedApi):
    async def post(self) -> None:
        """Open a room for whoever has the server's key, and reply with its id, code and token."""
        address = self.shared.address_of(self.request)
        if not await self.rooms.admits(self.secret, address):
            text = N_("That is not this server’s key. Ask whoever runs the server for it.")
            raise RefusalError(HTTPStatus.UNAUTHORIZED, text)
        with self.refusing(HTTPStatus.BAD_REQUEST):
            wanted = checked(parsed(self.request.body or "{}"), protocol.NewRoom, "A new room")
            self.write(dict(await self.rooms.open(wanted, address)))


class DeleteRoom(HostedApi):
    async def delete(self) -> None:
        with self.own_room() as runner:
            room = runner.options.id
        await self.rooms.delete(room)
        self.write({})


class Health(Api):
    def get(self) -> None:
        self.write({"status": "ok"})

    head = get
