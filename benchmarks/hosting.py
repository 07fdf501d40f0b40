"""Measure a server with many rooms, with real WebSocket clients on loopback."""

from __future__ import annotations

import asyncio
import json
import secrets
import socket
import sys
import time
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, closing, suppress
from pathlib import Path
from random import Random
from statistics import median, quantiles
from tempfile import TemporaryDirectory, TemporaryFile

import psutil
from tornado.websocket import websocket_connect

import doubt_widget as dw
from benchmarks.report import Heading, Row, run_scaled
from benchmarks.room_clients import (
    HUMAN_PACE,
    HURRIED,
    LOST,
    BoardWatcher,
    Client,
    is_stored,
    joined,
    meet_neighbours,
    megabytes_of,
    until,
)
from doubt_widget.client.api import BoardClient, open_room
from doubt_widget.room.options import Options, new_code
from doubt_widget.room.store import Store, read_room
from doubt_widget.server import limits
from doubt_widget.server.folder import ServerFolder
from doubt_widget.server.hosted_rooms import CODE_LENGTH
from doubt_widget.server.sockets import FRAMES_A_SECOND

MOST_MILLISECONDS, MOST_MEGABYTES = 100, 600
IDLE_ROOMS, MOST_IDLE_MEGABYTES, MOST_IDLE_SECONDS = 1000, 20, 1
FLOODERS = 200
# In Cheat everyone answers every claim, which is the most work.
ROUND = {"rules": "cheat", "coach": True, "minutes": 60}


class Host:
    """A running `doubt-widget serve`."""

    def __init__(self, process: asyncio.subprocess.Process, url: str) -> None:
        self.process, self.url = psutil.Process(process.pid), url

    def open_room(self) -> str:
        return open_room(self.url, None)

    @property
    def megabytes(self) -> float:
        return megabytes_of([self.process, *self.process.children(recursive=True)])


@asynccontextmanager
async def serving(folder: str, port: int = 0) -> AsyncIterator[Host]:
    """A server, which ends by being killed. It raises if the server has logged an error."""
    command = "-m", "doubt_widget", "serve", folder, "--port", str(port), "--open"
    with TemporaryFile("w+") as log:
        process = await asyncio.create_subprocess_exec(
            sys.executable, *command, stdout=asyncio.subprocess.PIPE, stderr=log
        )
        try:
            assert process.stdout
            yield Host(process, (await process.stdout.readline()).decode().split()[-1])
        finally:
            process.kill()
            await process.wait()
        log.seek(0)
        if "Traceback" in (logged := log.read()):
            raise RuntimeError(logged)


class Class:
    """The room of a board's link, with its phones and its board."""

    def __init__(self, link: str, phones: int, pace: tuple[float, float]) -> None:
        self.teacher = BoardClient(link)
        self.url = self.teacher.poll()["board"]["invitation"]["url"]
        self.board = BoardWatcher(self.teacher.link)
        self.clients = [Client(self.url, f"Student {n}", pace) for n in range(phones)]

    async def start(self) -> None:
        before = self.clients[0].screen["round"]
        await asyncio.to_thread(self.teacher.order, "start", choices=ROUND)
        await until(lambda: all(client.screen["round"] > before for client in self.clients))
        meet_neighbours(self.clients)


async def _flood(url: str) -> None:
    """One phone that asks for its whole screen as often as a connection may."""
    base, _, code = url.partition("?code=")
    with (
        suppress(*LOST),
        closing(
            await websocket_connect(f"ws{base[4:]}socket", on_message_callback=lambda text: None)
        ) as phone,
    ):
        join = {"type": "join", "code": code, "name": secrets.token_hex(4)}
        await phone.write_message(json.dumps(join))
        while True:
            await phone.write_message('{"type": "back"}')
            await asyncio.sleep(1.1 / FRAMES_A_SECOND)


async def _load(
    rooms: int, phones: int, seconds: float, *, is_flooded: bool = False, is_reading: bool = False
) -> Row:
    """Time the taps of phones that have the coach. If `is_reading`, all keep its panel open."""
    with TemporaryDirectory() as folder:
        async with serving(folder) as host:
            classes = [Class(host.open_room(), phones // rooms, HUMAN_PACE) for _ in range(rooms)]
            clients = [client for each in classes for client in each.clients]
            for client in clients:
                client.reads_working = is_reading
            others = [each.board.run() for each in classes]
            noisy = Class(host.open_room(), 0, HUMAN_PACE)
            others += [_flood(noisy.url) for _ in range(FLOODERS * is_flooded)]
            async with joined(clients, *others):
                for each in classes:
                    await each.start()
                if is_flooded:
                    await asyncio.to_thread(noisy.teacher.order, "start", choices=ROUND)
                for client in clients:
                    client.latencies.clear()
                host.process.cpu_percent()
                await asyncio.sleep(seconds)
                busy, megabytes = host.process.cpu_percent(), host.megabytes
    taps = [1000 * latency for client in clients for latency in client.latencies]
    cuts, dropped = quantiles(taps, n=100), sum(client.connections - 1 for client in clients)
    is_good = cuts[94] < MOST_MILLISECONDS and megabytes < MOST_MEGABYTES and not dropped
    return Row(
        f"{phones:,} in {rooms} rooms"
        + ", beside a flood" * is_flooded
        + ", every panel open" * is_reading,
        *(f"{len(taps):,}", f"{cuts[49]:.0f} ms", f"{cuts[94]:.0f} ms"),
        *(dropped, f"{busy:.0f}%", f"{megabytes:.0f} MB"),
        met=is_good if phones <= 1000 else None,
    )


_LOAD = Heading("Phones", "Taps", "Median", "95th percentile", "Dropped", "Of a core", "Memory")


def load(scale: float) -> Iterator[Row]:
    yield _LOAD
    for is_reading in (False, True):
        yield asyncio.run(_load(20, 1000, max(10, 90 * scale), is_reading=is_reading))


def flood(scale: float) -> Iterator[Row]:
    yield _LOAD
    yield asyncio.run(_load(20, 1000, max(10, 60 * scale), is_flooded=True))


def limit(scale: float) -> Iterator[Row]:
    """More and more phones, to show where the server gives out."""
    yield _LOAD
    for phones in (500, 750, 1250, 1450):  # More would need rooms faster than a server opens them.
        yield asyncio.run(_load(phones // 50, phones, max(10, 40 * scale)))


async def _started(folder: str) -> tuple[float, float]:
    """The seconds to a server's first line, and its megabytes."""
    began = time.perf_counter()
    async with serving(folder) as host:
        return time.perf_counter() - began, host.megabytes


def idle(scale: float) -> Iterator[Row]:
    with TemporaryDirectory() as empty, TemporaryDirectory() as full:
        folder, count = ServerFolder(Path(full), may_make=True), round(IDLE_ROOMS * scale)
        for _ in range(count):
            options = Options(code=new_code(CODE_LENGTH))
            with closing(Store(folder.room(options.id, options.code).path)) as store:
                store.save_options(options)
                store.write(store.take())
        pairs = [[asyncio.run(_started(each)) for each in (empty, full)] for _ in range(7)]
    seconds, megabytes = (median(b[n] - a[n] for a, b in pairs) for n in (0, 1))
    is_small = seconds < MOST_IDLE_SECONDS and megabytes < MOST_IDLE_MEGABYTES
    yield Heading("Idle rooms", "Added to the start", "Added memory")
    yield Row(f"{count:,}", f"{seconds:.2f} s", f"{megabytes:.1f} MB", met=is_small)


async def _kills(count: int, folder: str, notebook: str) -> Row:
    rng, lost, checked = Random(1), 0, 0
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    async with serving(folder, port) as host:
        room = dw.Room(server=host.url, folder=notebook)
        widget = room._board()
        classes = [Class(link, 10, HURRIED) for link in (room.board_url, host.open_room())]
        clients = [client for each in classes for client in each.clients]
        screens: list[Client | BoardWatcher] = [*clients, *(each.board for each in classes)]
        tasks = [asyncio.create_task(screen.run()) for screen in screens]
        await until(lambda: all(screen.connections for screen in screens))
    for kill in range(1, count + 1):
        asked = asyncio.create_task(asyncio.to_thread(lambda: len(room.players)))
        async with serving(folder, port):
            await until(lambda: all(screen.connections > kill for screen in screens))  # noqa: B023
            lost += await asked != 10
            for each in classes if kill % 5 == 1 else ():
                await asyncio.to_thread(
                    each.teacher.order, "start", choices=ROUND | {"minutes": None}
                )
            await until(lambda: widget.state["rounds"] == (kill + 4) // 5)  # noqa: B023
            await asyncio.sleep(rng.uniform(0.1, 1.5))
        await asyncio.sleep(0.05)  # For frames that were already on their way.
        stored = {
            each.code: read_room(each.path)
            for each in ServerFolder(Path(folder), may_make=False).rooms()
        }
        checked += len(clients)
        lost += sum(not is_stored(client.screen, stored[client.code]) for client in clients)
    for task in tasks:
        task.cancel()
    room._let_go()
    moves = sum(game.saved().game.moves for each in stored.values() for game in each.games())
    return Row(count, f"{moves:,}", f"{checked:,}", lost, met=not lost)


def kills(scale: float) -> Iterator[Row]:
    yield Heading("Kills", "Moves", "Screens checked", "Not in the store")
    with TemporaryDirectory() as folder, TemporaryDirectory() as notebook:
        yield asyncio.run(_kills(max(1, round(50 * scale)), folder, notebook))


PARTS = {part.__name__: part for part in (load, flood, limit, idle, kills)}

if __name__ == "__main__":
    limits.most_sockets()  # The clients need as many as the server.
    sys.exit(run_scaled("benchmarks.hosting", __doc__, PARTS))
