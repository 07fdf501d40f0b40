"""Phones for the room's benchmark: real WebSocket clients that play by what their screens show."""

from __future__ import annotations

import asyncio
import json
import secrets
import time
from collections import defaultdict
from collections.abc import AsyncIterator, Callable, Coroutine, Iterable
from contextlib import asynccontextmanager, suppress
from random import Random
from typing import Any

import psutil
from tornado.httpclient import HTTPClientError
from tornado.ioloop import PeriodicCallback
from tornado.iostream import StreamClosedError
from tornado.websocket import (
    WebSocketClientConnection,
    WebSocketClosedError,
    WebSocketError,
    websocket_connect,
)

from doubt_widget.match.protocol import Snapshot
from doubt_widget.room.live_room import LiveRoom
from doubt_widget.room.stored import StoredRoom

HUMAN_PACE = (1.0, 5.0)  # Seconds over each decision.
HURRIED = (0.05, 0.3)
PATIENCE = 120
DOUBTS = 0.15
PING_SECONDS = 3
LOST = OSError, StreamClosedError, HTTPClientError, WebSocketError


def choose(state: Snapshot | None, rng: Random) -> dict[str, Any] | None:
    """An intent for this screen, if it has a decision to make: the truth, or else a small lie."""
    if state is None:
        return None
    turn, claim, hand = state["turn"], state["claim"], state["hand"] or []
    about = {"claim": claim["id"]} if claim else {}
    if state["guess"] and state["guess"]["asking"]:
        return {"type": "guess", "chance": round(rng.random(), 2), **about}
    if turn and turn["doubt"] and claim:
        is_doubt = claim["last"] or rng.random() < DOUBTS
        return {"type": "doubt" if is_doubt else "believe", **about}
    if turn and turn["play"]:
        held = {rank: [c for c in hand if c[:-1] == rank] for rank in turn["play"]["ranks"]}
        rank = max(held, key=lambda rank: len(held[rank]))
        cards = held[rank][: turn["play"]["max_cards"]] or [rng.choice(hand)]
        return {"type": "play", "cards": cards, "rank": rank, **about}
    return None


class Client:
    """A phone that joins at `url`, and reconnects by itself. `think` is the range of its pauses."""

    def __init__(self, url: str, name: str, think: tuple[float, float]) -> None:
        base, _, self.code = url.partition("?code=")
        self.address, self.name, self.think = f"ws{base.removeprefix('http')}socket", name, think
        self.rng = Random(name)
        self.token, self.room = secrets.token_urlsafe(), ""  # As a page does, it brings its own.
        self.reads_working = True  # It keeps the coach's panel open.
        self.practises = False  # It plays practice games while it waits.
        self.screen: Any = None
        self.connections = 0  # Those that got as far as a screen.
        self.latencies: list[float] = []
        self.errors: list[str] = []
        self.neighbours: list[Client] = []  # Everyone at its table, itself included.
        self._socket: WebSocketClientConnection | None = None
        self._thinking: asyncio.TimerHandle | None = None
        self._tapped, self._key = 0.0, None
        self._waiters: list[tuple[int, asyncio.Future[float]]] = []
        self._measuring: set[asyncio.Task[None]] = set()
        self._is_new_connection = False

    @property
    def state(self) -> Any:
        return self.screen and self.screen["table"] and self.screen["table"]["state"]

    async def run(self) -> None:
        while True:
            with suppress(*LOST):
                await self._converse()
            await asyncio.sleep(0.1)

    async def _converse(self) -> None:
        socket = self._socket = await websocket_connect(self.address)
        self._is_new_connection, self._tapped = True, 0.0
        pings = PeriodicCallback(self._ping, 1000 * PING_SECONDS, jitter=1)
        pings.start()
        try:
            if self.screen:
                self._say({"type": "rejoin", "token": self.token, "room": self.room})
            else:
                self._say(
                    {"type": "join", "code": self.code, "name": self.name, "token": self.token}
                )
            self._say({"type": "working", "wanted": self.reads_working})
            while (text := await socket.read_message()) is not None:
                self._hear(json.loads(text))
        finally:
            self._socket = None
            pings.stop()
            socket.close()

    def _say(self, frame: object) -> None:
        if self._socket:
            with suppress(WebSocketClosedError):
                sent = self._socket.write_message(json.dumps(frame))
                sent.add_done_callback(lambda done: done.cancelled() or done.exception())

    def _ping(self) -> None:
        self._say({"type": "ping"})

    def _hear(self, frame: Any) -> None:
        if frame["type"] == "welcome":
            self.room = frame["room"]
        elif frame["type"] == "refused":
            self.errors.append(frame["text"])
        elif frame["type"] == "screen":
            self.screen = frame
            self._note_game()
            self.connections += self._is_new_connection
            self._is_new_connection = False
            self._tell_waiters()
            self._practise()
        elif frame["type"] == "reply":
            self._note_reply(frame["reply"])
        if not (self._thinking or self._tapped) and choose(self.state, self.rng):
            pause = self.rng.uniform(*self.think)
            self._thinking = asyncio.get_running_loop().call_later(pause, self._tap)

    def _practise(self) -> None:
        if self.practises and (not self.state or self.state["finished"]):
            self._say({"type": "practise", "to": "game", "after": self._key})

    def _note_game(self) -> None:
        key = self.screen["table"] and self.screen["table"]["key"]
        if key != self._key:
            self._key = key
            for _line, future in self._waiters:  # They wait for a line of the game before.
                future.cancel()

    def _tap(self) -> None:
        self._thinking = None
        if self._socket and (intent := choose(self.state, self.rng)):
            self._tapped = time.perf_counter()
            message = {"position": self.state["position"], **intent}
            self._say({"type": "table", "key": self.screen["table"]["key"], "message": message})

    def _note_reply(self, reply: Any) -> None:
        tapped, self._tapped = self._tapped, 0.0
        if "error" in reply and "late" not in reply:
            self.errors.append(reply["error"])
        elif len(reply) == 1 and self.neighbours and self.state:
            line = self.last_line
            seen = [other.when_shown(line) for other in self.neighbours]
            task = asyncio.create_task(self._measure(tapped, seen))
            self._measuring.add(task)
            task.add_done_callback(self._measuring.discard)

    async def _measure(self, tapped: float, seen: list[asyncio.Future[float]]) -> None:
        self.latencies.append(max(await asyncio.gather(*seen)) - tapped)

    @property
    def last_line(self) -> int:
        """The number of the latest event in the log, which is the same on every screen."""
        return self.state["log"][-1]["id"] if self.state and self.state["log"] else -1

    def when_shown(self, line: int) -> asyncio.Future[float]:
        future = asyncio.get_running_loop().create_future()
        self._waiters.append((line, future))
        self._tell_waiters()
        return future

    def _tell_waiters(self) -> None:
        for line, future in self._waiters:
            if not future.done() and (not self.state or line <= self.last_line):
                future.set_result(time.perf_counter())
        self._waiters = [waiter for waiter in self._waiters if not waiter[1].done()]


class BoardWatcher:
    """A board's page, which reconnects by itself."""

    def __init__(self, link: str) -> None:
        page, _, self._token = link.partition("#")
        self._address = f"ws{page.removeprefix('http')}-socket"
        self.connections = 0  # Those that got as far as a board.

    async def run(self) -> None:
        while True:
            with suppress(*LOST):
                socket = await websocket_connect(self._address)
                try:
                    await socket.write_message(json.dumps({"type": "hello", "token": self._token}))
                    is_new = True
                    while text := await socket.read_message():
                        if is_new and json.loads(text)["type"] == "board":
                            self.connections, is_new = self.connections + 1, False
                finally:
                    socket.close()
            await asyncio.sleep(0.1)


def meet_neighbours(clients: list[Client]) -> None:
    """Tell the phones of one room who sits with them, so that their taps are timed."""
    tables: dict[int, list[Client]] = defaultdict(list)
    for client in clients:
        client.neighbours = tables[client.screen["table"]["number"]]
        client.neighbours.append(client)


async def until(is_so: Callable[[], bool]) -> None:
    async with asyncio.timeout(PATIENCE):
        while not is_so():
            await asyncio.sleep(0.02)


@asynccontextmanager
async def joined(clients: list[Client], *others: Coroutine[Any, Any, None]) -> AsyncIterator[None]:
    """Keep the clients in their rooms meanwhile, and the `others` running."""
    tasks = [asyncio.create_task(work) for work in (*(client.run() for client in clients), *others)]
    try:
        await until(lambda: all(client.screen for client in clients))
        yield
    finally:
        for task in tasks:
            task.cancel()
    if errors := [error for client in clients for error in client.errors]:
        raise RuntimeError(f"{len(errors)} messages were refused, such as: {errors[0]}")


def is_stored(screen: Any, room: StoredRoom) -> bool:
    """Whether the stored game has been through the very position on this screen."""
    state, number = screen["table"]["state"], screen["table"]["number"]
    if screen["round"] > len(room.rounds):
        return False
    game = room.rounds[screen["round"] - 1].latest_games()[number - 1].saved().game
    line = state["log"][-1]["id"] if state["log"] else 0
    shown = state["hand"], [s["size"] for s in state["seats"]], state["phase"]
    for move in reversed(range(len(game.actions) + 1)):
        view = game.at(move).view(state["seat"])
        position = [*map(str, view.hand)], [*view.hand_sizes], view.phase
        if len(view.events) > line and position == shown:
            return True
    return False


def megabytes_of(processes: Iterable[psutil.Process]) -> float:
    return sum(process.memory_info().rss for process in processes) / 1e6


def skip(room: LiveRoom, seconds: float) -> None:
    """Move a room's clock on, with all that falls due on the way."""
    end = room.clock() + seconds
    while (due := room.state.next_due()) is not None and due <= end:
        room.clock.skip_to(due)
        room.state.tick()
    room.clock.skip_to(end)
    room.tick()
