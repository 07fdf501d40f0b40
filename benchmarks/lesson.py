"""Measure the lesson's plan: how soon its slides come, and what rehearsed classes are told."""

from __future__ import annotations

import asyncio
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from math import sqrt
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from typing import Any
from unittest.mock import patch

import psutil

import doubt_widget as dw
from benchmarks.report import Heading, Row, run_scaled
from benchmarks.room_clients import HUMAN_PACE, Client, joined, meet_neighbours, until
from doubt_widget.class_data import jobs
from doubt_widget.client.api import BoardClient
from doubt_widget.room import lesson, simulated
from doubt_widget.room.board_protocol import Board
from doubt_widget.room.clock import Clock
from doubt_widget.room.plan import STEPS
from doubt_widget.room.state import RoomState
from doubt_widget.room.store import Store, read_room

LARGE_CLASS, USUAL_CLASS, CLASSES = 120, 28, 200
MOST_SECONDS, MOST_MILLISECONDS = 2.0, 100  # To a slide, and for a tap.
LEAST_FINISHED, MOST_FALSE_ALARMS, LEAST_FOUND = 0.7, 0.05, 0.8
Z_ONE_SIDED = 1.645
PING_SECONDS = 0.1
SECONDS_EARLY = 2  # The round is ended from the board, so that the moment is known.


class Student(Client):
    """A phone that can also time a ping, which waits for the server just as a tap does."""

    has_take_home = False
    _pong: asyncio.Event | None = None

    def _hear(self, frame: Any) -> None:
        self.has_take_home |= frame["type"] == "take_home"
        if frame["type"] == "pong" and self._pong:
            self._pong.set()
        super()._hear(frame)

    def _ping(self) -> None:
        if self._pong is None:
            super()._ping()

    async def time_pings(self, waits: list[float]) -> None:
        """Add the seconds of one ping after another to `waits`, until it is cancelled."""
        try:
            while True:
                self._pong = asyncio.Event()
                await asyncio.sleep(PING_SECONDS)
                self._pong.clear()
                began = time.perf_counter()
                self._say({"type": "ping"})
                await self._pong.wait()
                waits.append(time.perf_counter() - began)
        finally:
            self._pong = None


def _board_when(board: BoardClient, is_so: Callable[[Any], object]) -> Board:
    polled = board.poll()
    while not is_so(polled["board"]):
        polled = board.poll(polled["version"])
    return polled["board"]


def _start(board: BoardClient, step: str) -> None:
    board.order("plan", step=step)
    now = board.poll()["board"]["plan"]["now"]
    assert now
    board.order("go_on", place=now["place"])


def _seconds_to_slide(board: BoardClient, step: str) -> float:
    """End the round, and ask for its first slide at once, with no guessing in between."""
    key = next(stop.slide for stop in STEPS[step].stops if stop.slide)
    began = time.perf_counter()
    board.order("end")
    board.send({"type": "show", "kind": "slide", "slide": key})
    shown = _board_when(board, lambda board: board["showing"]["html"] is not None)
    seconds = time.perf_counter() - began
    if not (shown["showing"] and shown["showing"]["html"]):
        raise RuntimeError(f"The slide {key} failed.")
    return seconds


async def _timed_step(board: BoardClient, students: list[Student], step: str, scale: float) -> Row:
    before = students[0].screen["round"]
    await asyncio.to_thread(_start, board, step)
    await until(lambda: all(student.screen["round"] > before for student in students))
    meet_neighbours([*students])
    for student in students:
        student.latencies.clear()
    seconds_of_play = 60 * STEPS[step].round["minutes"] * scale - SECONDS_EARLY
    await asyncio.sleep(seconds_of_play)
    taps = sorted(1000 * latency for student in students for latency in student.latencies)
    pings: list[float] = []
    pinging = asyncio.create_task(students[0].time_pings(pings))
    seconds = await asyncio.to_thread(_seconds_to_slide, board, step)
    await until(lambda: bool(pings))
    pinging.cancel()
    tap, ping = taps[int(0.95 * len(taps))], 1000 * max(pings)
    figures = f"{seconds:.2f} s", f"{tap:.0f} ms", f"{ping:.0f} ms", f"{psutil.getloadavg()[0]:.1f}"
    is_met = seconds < MOST_SECONDS and max(tap, ping) < MOST_MILLISECONDS
    return Row(STEPS[step].title, *figures, met=is_met)


async def _timed_lesson(room: dw.Room, scale: float) -> list[Row]:
    board = BoardClient(room.board_url)
    students = [Student(room.url, f"Student {n}", HUMAN_PACE) for n in range(LARGE_CLASS)]
    async with joined([*students]):
        steps = [key for key, step in STEPS.items() if step.round]
        rows = [await _timed_step(board, students, step, scale) for step in steps]
        began = time.perf_counter()
        await asyncio.to_thread(board.order, "plan", step="finish")
        await until(lambda: all(student.has_take_home for student in students))
    return [*rows, Row("Every take-home page", f"{time.perf_counter() - began:.1f} s", "", "", "")]


def slides(scale: float) -> Iterator[Row]:
    yield Heading(
        f"With {LARGE_CLASS} students",
        "To the first slide",
        "Taps in the round, 95th percentile",
        "Slowest ping as the slide is made",
        "Load",
    )
    with (
        TemporaryDirectory() as folder,
        dw.Room(folder=folder, seed=1, host="127.0.0.1", port=0) as room,
    ):
        yield from asyncio.run(_timed_lesson(room, max(scale, 0.1)))


@contextmanager
def _rehearsed(step: str, seed: int) -> Iterator[Path]:
    """The folder of a simulated class that has played one step of the plan, with no server."""
    with TemporaryDirectory() as place:
        with closing(Store(folder := Path(place))) as store:
            state = RoomState(store, Clock(lambda: 0.0))
            state.configure(seed=seed)
            simulated.enrol(state, USUAL_CLASS)
            lesson.go_to(state, step)
            now = lesson.on_board(state)["now"]
            assert now
            lesson.go_on(state, now["place"])
            simulated.finish_at_once(state)
            store.write(store.take())
        yield folder


def _seeds(scale: float) -> range:
    return range(1, 1 + max(2, round(CLASSES * scale)))


def finishing(scale: float) -> Iterator[Row]:
    finished = []
    for seed in _seeds(scale):
        with _rehearsed("plain", seed) as folder:
            games = reversed(read_room(folder).rounds[0].games)
            firsts = {game.table: game for game in games}.values()
            finished += [game.saved().game.phase == "over" for game in firsts]
    share = sum(finished) / len(finished)
    yield Heading("The plain round", "First games", "Finished", "Target")
    figures = f"{len(finished):,}", f"{share:.1%}", f"{LEAST_FINISHED:.0%} or more"
    yield Row(f"{len(_seeds(scale))} classes", *figures, met=share >= LEAST_FINISHED)


def _experiments(follows_coach: float, scale: float) -> tuple[float, float]:
    """The share of classes whose slide says "more than luck", and their median effect."""
    told, effects = [], []
    with patch.object(simulated, "FOLLOWS_COACH", follows_coach):
        for seed in _seeds(scale):
            with _rehearsed("experiment", seed) as folder:
                told.append("more than luck" in jobs.slide(folder, "experiment", "en", False))
                results: Any = dw.load_results(folder)
                effects.append(results.experiment().loc["agreement", "effect"])
    return sum(told) / len(told), median(effects)


def experiment(scale: float) -> Iterator[Row]:
    classes = len(_seeds(scale))
    noise = Z_ONE_SIDED * sqrt(MOST_FALSE_ALARMS * (1 - MOST_FALSE_ALARMS) / classes)
    yield Heading(
        f"{classes} classes of {USUAL_CLASS}", "Median effect", 'Told "more than luck"', "Target"
    )
    told, effect = _experiments(0, scale)
    target = f"{MOST_FALSE_ALARMS:.0%}, or {MOST_FALSE_ALARMS + noise:.1%} with noise"
    figures = f"{100 * effect:+.1f} points", f"{told:.1%}", target
    yield Row("Ignoring the coach", *figures, met=told <= MOST_FALSE_ALARMS + noise)
    told, effect = _experiments(simulated.FOLLOWS_COACH, scale)
    figures = f"{100 * effect:+.1f} points", f"{told:.1%}", f"{LEAST_FOUND:.0%} or more"
    following = f"Following it {simulated.FOLLOWS_COACH:.0%} of the time"
    yield Row(following, *figures, met=told >= LEAST_FOUND)


PARTS = {part.__name__: part for part in (slides, finishing, experiment)}


if __name__ == "__main__":
    sys.exit(run_scaled("benchmarks.lesson", __doc__, PARTS))
