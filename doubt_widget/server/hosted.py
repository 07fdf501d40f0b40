"""The `serve` and `rooms` commands: a server for many rooms, and its operator's list of them."""

from __future__ import annotations

import asyncio
import logging
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path
from typing import Any

from doubt_widget.engine import DoubtError, RecordError
from doubt_widget.errors import brief, raising, whole_number
from doubt_widget.room import store
from doubt_widget.room.options import checked_url
from doubt_widget.server.folder import RoomFolder, ServerFolder
from doubt_widget.server.hosted_rooms import HostedRooms, Limits
from doubt_widget.server.invitation import LOOPBACK, direct_url
from doubt_widget.server.server import Server, bind, port_of
from doubt_widget.server.shared import Shared
from doubt_widget.server.workers import Workers
from doubt_widget.text import plural

USUAL_PORT = 8700
PATIENCE = 2.0  # Seconds for a server that is stopping to let the folder go.

_log = logging.getLogger(__name__)


def start(
    folder: ServerFolder,
    workers: Workers,
    *,
    host: str = LOOPBACK,
    port: int = USUAL_PORT,
    public_url: str = "",
    is_open: bool = False,
    trust_proxy: bool = False,
    **limits: int,
) -> tuple[Server, str]:
    """A server that listens for the folder's rooms, and what to tell its operator."""
    allowed, url = Limits(**limits), checked_url(public_url, "--public-url")
    key, place = (None, "") if is_open else folder.key()
    listening = bind(host, [whole_number(port, "--port", 0, 65535)])
    direct = direct_url(host, port_of(listening))
    rooms = HostedRooms(folder, workers, key, allowed, url or direct)
    server = Server(Shared(rooms, workers, needs_key=not is_open, trusts_proxy=trust_proxy))
    server.listen(listening, phones=True, boards=True)
    where = f"Serving {plural(len(rooms), 'room')} at {direct}" + (f" for {url}" if url else "")
    who = "Anyone may open a room." if is_open else f"The key that opens a room is in {place}."
    return server, f"{where}\n{who}"


def serve(path: Path, **options: Any) -> None:
    """Serve the rooms of a folder until SIGTERM or Ctrl+C, with the options that `start` takes."""
    folder = ServerFolder(path.resolve(), may_make=True)
    logging.basicConfig(level=logging.INFO, format="%(asctime)s %(message)s")

    async def run() -> None:
        server, greeting = start(folder, Workers(), **options)
        server.take_over_process()
        print(greeting, flush=True)
        await server.run()
        _log.info("The server has stopped. Its rooms go on when it starts again.")

    with raising(RecordError, f"Cannot serve {folder.path}: "):
        held = store.lock(folder.path, PATIENCE)
    with closing(held):
        asyncio.run(run())


def list_rooms(path: Path) -> Iterator[str]:
    """A line on each room, the longest unused first. It has no code and no name."""
    yield f"{'ROOM':<16}  {'LAST USED':<16}  {'SIZE':>9}  HOLDS"
    for room in sorted(ServerFolder(path, may_make=False).rooms(), key=lambda r: r.last_used):
        size = sum(file.stat().st_size for file in room.path.iterdir())
        yield f"{room.id}  {room.last_used:%Y-%m-%d %H:%M}  {size / 1e6:6.1f} MB  {_summary(room)}"


def delete_room(path: Path, room_id: str) -> None:
    rooms = {room.id: room for room in ServerFolder(path, may_make=False).rooms()}
    if room_id not in rooms:
        raise DoubtError(f"There is no room {brief(room_id)} in {path}.")
    rooms[room_id].delete()


def _summary(room: RoomFolder) -> str:
    """What a room holds, for the operator's list, such as "a class, 30 players, 8 games"."""
    try:
        stored = store.read_room(room.path)
    except RecordError:
        return "a file that cannot be read"
    facts = [
        "friends" if stored.options.is_for_friends else "a class",
        plural(len(stored.players), "player"),
        plural(len(list(stored.games())), "game"),
        *(["closed"] if stored.options.closed else []),
    ]
    return ", ".join(facts)
