"""Measure a room with real WebSocket clients, on loopback, for docs/performance.md."""

from __future__ import annotations

import asyncio
import os
import sys
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager
from pathlib import Path
from random import Random
from statistics import quantiles
from tempfile import TemporaryDirectory
from urllib.request import ProxyHandler, Request, build_opener

import psutil

import doubt_widget as dw
from benchmarks.report import Heading, Row, run_scaled
from benchmarks.room_clients import (
    HUMAN_PACE,
    HURRIED,
    BoardWatcher,
    Client,
    choose,
    is_stored,
    joined,
    meet_neighbours,
    megabytes_of,
    until,
)
from doubt_widget.engine import PRESETS
from doubt_widget.match import snapshot
from doubt_widget.room.clock import Clock
from doubt_widget.room.options import RoundSettings
from doubt_widget.room.state import RoomState
from doubt_widget.room.store import Store, read_room

MOST_MILLISECONDS, MOST_MEGABYTES, MOST_KILOBYTES = 100, 400, 200
MOST_GROWTH = 1.05  # Of the memory, from the third round to the last.


def serve(folder: str) -> None:
    """The teacher's kernel. Each line of its input is a cell."""
    # In Cheat everyone answers every claim, which is the most work.
    room = dw.Room("cheat", coach=True, seed=1, folder=folder, host="127.0.0.1", port=0)
    print(room.url, room.board_url, flush=True)
    for line in sys.stdin:
        if line.strip() == "start":
            room.start()
        print(flush=True)
        if line.strip() == "compute":
            parent = os.getppid()
            while os.getppid() == parent:  # Pure Python, which lets go only when it is made to.
                sum(number * number for number in range(100_000))


class Kernel:
    def __init__(self, process: asyncio.subprocess.Process, url: str, board_url: str) -> None:
        self.process, self.url, self.board_url = process, url, board_url

    async def run(self, cell: str) -> None:
        assert self.process.stdin
        assert self.process.stdout
        self.process.stdin.write(f"{cell}\n".encode())
        await self.process.stdout.readline()

    @property
    def megabytes(self) -> float:
        """The memory of the room's server, with its workers."""
        return megabytes_of(psutil.Process(self.process.pid).children(recursive=True))

    def clients(self, count: int, pace: tuple[float, float]) -> list[Client]:
        return [Client(self.url, f"Student {number}", pace) for number in range(count)]


@asynccontextmanager
async def kernel_in(folder: str) -> AsyncIterator[Kernel]:
    """A kernel with a room. It ends by being killed, and so does the room's server."""
    code = "import sys, benchmarks.room; benchmarks.room.serve(sys.argv[1])"
    pipe = asyncio.subprocess.PIPE
    process = await asyncio.create_subprocess_exec(
        sys.executable, "-c", code, folder, stdin=pipe, stdout=pipe
    )
    try:
        assert process.stdout
        yield Kernel(process, *(await process.stdout.readline()).decode().split())
    finally:
        for server in psutil.Process(process.pid).children():
            server.kill()
        process.kill()
        await process.wait()


async def start_round(kernel: Kernel, clients: list[Client]) -> None:
    before = clients[0].screen["round"]
    await kernel.run("start")
    await until(lambda: all(client.screen["round"] > before for client in clients))
    meet_neighbours(clients)


async def _latency(players: int, is_computing: bool, readers: float, seconds: float) -> Row:
    with TemporaryDirectory() as folder:
        async with kernel_in(folder) as kernel:
            clients = kernel.clients(players, HUMAN_PACE)
            for client in clients[round(readers * players) :]:
                client.reads_working = False
            async with joined(clients, BoardWatcher(kernel.board_url).run()):
                await start_round(kernel, clients)
                await kernel.run("compute" if is_computing else "rest")
                await asyncio.sleep(seconds)
                megabytes = kernel.megabytes
    taps = [1000 * latency for client in clients for latency in client.latencies]
    cuts, dropped = quantiles(taps, n=100), sum(client.connections - 1 for client in clients)
    is_good = cuts[94] < MOST_MILLISECONDS and megabytes < MOST_MEGABYTES and not dropped
    return Row(
        f"{players}, while a cell computes" if is_computing else players,
        f"{readers:.0%}",
        *(f"{len(taps):,}", f"{cuts[49]:.0f} ms", f"{cuts[94]:.0f} ms"),
        *(dropped, f"{megabytes:.0f} MB"),
        met=is_good if (players, is_computing) == (200, False) else None,
    )


def latency(scale: float) -> Iterator[Row]:
    yield Heading(
        "Players", "Panels open", "Taps", "Median", "95th percentile", "Dropped", "Memory"
    )
    for players, is_computing in ((20, False), (200, False), (500, False), (200, True)):
        for readers in (0.25, 1):  # The share of the phones that keep the coach's working open.
            yield asyncio.run(_latency(players, is_computing, readers, max(8, 40 * scale)))


async def _practice(players: int, seconds: float) -> Row:
    with TemporaryDirectory() as folder:
        async with kernel_in(folder) as kernel:
            clients = kernel.clients(players, HUMAN_PACE)
            for client in clients:
                client.practises, client.neighbours = True, [client]
            async with joined(clients):
                (server, *_workers) = psutil.Process(kernel.process.pid).children()
                server.cpu_percent()
                await asyncio.sleep(seconds)
                busy, megabytes = server.cpu_percent(), kernel.megabytes
    cuts = quantiles([1000 * each for client in clients for each in client.latencies], n=100)
    figures = f"{cuts[49]:.0f} ms", f"{cuts[94]:.0f} ms", f"{busy:.0f}%", f"{megabytes:.0f} MB"
    return Row(players, *figures, met=cuts[94] < MOST_MILLISECONDS and megabytes < MOST_MEGABYTES)


def practice(scale: float) -> Iterator[Row]:
    yield Heading("Practising", "Median", "95th percentile", "Of one core", "Memory")
    yield asyncio.run(_practice(500, max(8, 40 * scale)))


async def _memory(players: int, seconds: float) -> list[float]:
    sizes = []
    with TemporaryDirectory() as folder:
        async with kernel_in(folder) as kernel:
            clients = kernel.clients(players, HURRIED)
            async with joined(clients):
                for _round in range(10):
                    await start_round(kernel, clients)
                    await asyncio.sleep(seconds)
                    sizes.append(kernel.megabytes)
    return sizes


def memory(scale: float) -> Iterator[Row]:
    sizes = asyncio.run(_memory(200, max(2, 15 * scale)))
    yield Heading("After round", *range(1, 11))
    is_flat = max(sizes) <= MOST_GROWTH * sizes[2] and max(sizes) < MOST_MEGABYTES
    yield Row("MB, with 200 hurried players", *(f"{size:.0f}" for size in sizes), met=is_flat)


def page(scale: float) -> Iterator[Row]:
    fetch = build_opener(ProxyHandler({})).open
    with TemporaryDirectory() as folder, dw.Room(folder=folder, host="127.0.0.1", port=0) as room:
        base, size = room.url.partition("?")[0], 0
        for name in ("", "phone.js"):
            with fetch(Request(base + name, headers={"Accept-Encoding": "gzip"})) as response:
                size += len(response.read()) + len(str(response.headers))
    yield Heading("Page", "Over the wire")
    yield Row("A phone's, with its script", f"{size / 1e3:.0f} kB", met=size < MOST_KILOBYTES * 1e3)


async def _kills(count: int) -> Row:
    rng, lost, checked = Random(1), 0, 0
    with TemporaryDirectory() as folder:
        async with kernel_in(folder) as kernel:
            clients = kernel.clients(20, HURRIED)
            tasks = [asyncio.create_task(client.run()) for client in clients]
            await until(lambda: all(client.screen for client in clients))
        for kill in range(1, count + 1):
            async with kernel_in(folder) as kernel:
                await until(lambda: all(client.connections > kill for client in clients))  # noqa: B023
                if kill % 10 == 1:
                    await start_round(kernel, clients)
                await asyncio.sleep(rng.uniform(0.1, 1.5))
            await asyncio.sleep(0.05)  # For frames that were already on their way.
            stored = read_room(folder)
            checked += len(clients)
            lost += sum(not is_stored(client.screen, stored) for client in clients)
        for task in tasks:
            task.cancel()
    moves = sum(game.saved().game.moves for game in stored.games())
    is_whole = not lost and len(stored.players) == len(clients)
    return Row(count, f"{moves:,}", f"{checked:,}", lost, met=is_whole)


def kills(scale: float) -> Iterator[Row]:
    yield Heading("Kills", "Moves", "Screens checked", "Not in the store")
    yield asyncio.run(_kills(max(1, round(50 * scale))))


def _minutes(rules: str, tables: int) -> list[float]:
    """How long each table takes with the default settings, on a clock that is moved on."""
    rng = Random(1)
    minutes: dict[int, float] = {}
    with TemporaryDirectory() as folder:
        state = RoomState(Store(Path(folder)), clock := Clock(lambda: 0.0))
        state.configure(seed=1)
        players = [state.roster.add(str(n), simulated=True).id for n in range(4 * tables)]
        state.start(RoundSettings(PRESETS[rules]))
        assert state.round
        ready: dict[int, int] = {}
        for second in range(1, 1801):
            while (due := state.next_due()) is not None and due <= second:
                clock.skip_to(due)
                state.tick()
            clock.skip_to(second)
            for player in players:
                table = state.round.table_of[player]
                viewer = table.viewers[player]
                if table.match.is_over:
                    minutes.setdefault(table.number, second / 60)
                elif viewer.deciding:
                    pause = round(rng.uniform(*HUMAN_PACE))
                    if second >= ready.setdefault(player, second - 1 + pause):
                        intent = choose(snapshot(viewer), rng) or {}
                        state.handle(player, {"position": viewer.position, **intent})
                        del ready[player]
        state.store.close()
    return [minutes.get(number + 1, 30) for number in range(tables)]


def length(scale: float) -> Iterator[Row]:
    yield Heading("A table's game", "Median", "Three in four within", "Nine in ten within")
    for rules in ("desconfia", "cheat"):
        cuts = quantiles(_minutes(rules, max(4, round(100 * scale))), n=20, method="inclusive")
        yield Row(PRESETS[rules].title, *(f"{cuts[cut]:.0f} min" for cut in (9, 14, 17)))


PARTS = {part.__name__: part for part in (latency, practice, memory, page, kills, length)}


if __name__ == "__main__":
    sys.exit(run_scaled("benchmarks.room", __doc__, PARTS))
