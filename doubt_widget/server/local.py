"""A server with one room, which a kernel starts as its child and which ends with that kernel.

The class's port serves only phones. Boards have a port of their own on loopback, so that no tunnel
to the class's port leads to one.
"""

from __future__ import annotations

import asyncio
import json
import sys
from collections.abc import Collection
from contextlib import ExitStack, suppress
from pathlib import Path
from secrets import compare_digest

import psutil

from doubt_widget.engine import DoubtError
from doubt_widget.room import board_protocol as protocol
from doubt_widget.room.board import new_token
from doubt_widget.room.links import LOCAL_LINK, local_link, read_secret, write_secret
from doubt_widget.room.options import Options
from doubt_widget.room.players import hash_of, is_token_of
from doubt_widget.room.store import Store
from doubt_widget.server import limits
from doubt_widget.server.invitation import LOOPBACK, local_invitation
from doubt_widget.server.runner import Runner
from doubt_widget.server.server import Server, bind, port_of
from doubt_widget.server.shared import Shared
from doubt_widget.server.workers import Workers

USUAL_PORTS = range(8765, 8775)
PARENT_SECONDS = 0.2  # Between two looks at the kernel.
PATIENCE = 3.0  # Seconds for the server of a kernel that has just died to let the folder go.
_MOVED = (
    "Port {port} was taken, so the room has moved, and phones cannot find it by themselves. "
    "Stop whatever has that port, and open the room with port={port}."
)


class LocalRoom:
    """The `Rooms` of a server that has one."""

    is_shared = False

    def __init__(self, store: Store, workers: Workers) -> None:
        self.only = Runner(store, self, workers, limits.most_players())

    @property
    def running(self) -> Collection[Runner]:
        return [self.only]

    @property
    def public_url(self) -> str:
        return self.only.options.public_url

    def with_code(self, code: str) -> Runner | None:
        is_right = compare_digest(code.encode(errors="replace"), self.only.options.code.encode())
        return self.only if is_right else None

    def with_id(self, room: str) -> Runner | None:
        return self.only if room == self.only.options.id else None

    async def tidy(self) -> None:
        pass

    def hosting(self, options: Options, needs_advice: bool) -> protocol.Hosting:
        invitation = local_invitation(options, needs_advice=needs_advice)
        return {"invitation": invitation, "hosted": False, "deletion": None}


def start(folder: Path, host: str | None, port: int | None, workers: Workers) -> tuple[Server, str]:
    """A server that listens for the folder's room, and the link to its board."""
    with ExitStack() as on_failure:
        store = Store(folder, patience=PATIENCE)
        on_failure.callback(store.close)
        rooms = LocalRoom(store, workers)
        room, before = rooms.only.room, rooms.only.options
        # Phones and the board's page look for a room where they last saw it.
        usual = [*filter(None, [before.port]), *(USUAL_PORTS if port is None else ()), 0]
        for_phones = bind(host or before.host, [port] if port else usual)
        for_boards = bind(LOOPBACK, [before.board_port, 0])
        token = read_secret(folder / LOCAL_LINK).partition("#")[2]
        if not is_token_of(token, before.token_hash):
            token = new_token(before.id)
        ports = {"port": port_of(for_phones), "board_port": port_of(for_boards)}
        room.state.configure(host=host or before.host, token_hash=hash_of(token), **ports)
        store.write(store.take())
        write_secret(folder / LOCAL_LINK, link := local_link(ports["board_port"], token))
        if room.state.roster.members and not port and before.port not in (0, ports["port"]):
            room.board.warning = _MOVED.format(port=before.port)
        room.board.check_hosting()
        on_failure.pop_all()
    server = Server(Shared(rooms, workers))
    server.listen(for_phones, phones=True, boards=False)
    server.listen(for_boards, phones=False, boards=True)
    return server, link


async def _stop_with(parent: int, server: Server) -> None:
    """Wait until the parent process has ended, then stop the server."""
    # A pipe would not tell: the kernel's forked children may hold it open.
    with suppress(psutil.NoSuchProcess):
        kernel = psutil.Process(parent)
        while kernel.is_running() and kernel.status() != psutil.STATUS_ZOMBIE:
            await asyncio.sleep(PARENT_SECONDS)
    server.stopping.set()


async def serve(folder: str, parent: int, host: str | None, port: int | None) -> None:
    """Serve a room, after one line of JSON that gives its board's `link`, or an `error`."""
    try:
        server, link = start(Path(folder), host, port, Workers())
    except DoubtError as error:
        print(json.dumps({"error": str(error), "kind": type(error).__name__}), flush=True)
        return
    server.take_over_process()
    print(json.dumps({"link": link}), flush=True)
    watching = asyncio.create_task(_stop_with(parent, server))
    await server.run()
    watching.cancel()


if __name__ == "__main__":
    asyncio.run(serve(**json.loads(sys.argv[1])))
