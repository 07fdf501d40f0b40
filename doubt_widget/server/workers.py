"""The processes that do a server's slow work, so that no tap waits for it.

They are started anew, never forked, and only when they are first needed.
"""

from __future__ import annotations

import asyncio
import logging
import multiprocessing
import os
import signal
import sys
import threading
import time
from collections import Counter
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from pkgutil import resolve_name
from typing import Any

import psutil

# Each job's process, and its function. Naming them keeps pandas out of the server itself.
JOBS = {
    "hint": ("advice", "doubt_widget.room.advice:hint_in_worker"),
    "grade": ("advice", "doubt_widget.room.advice:grade_in_worker"),
    "prepare": ("reports", "doubt_widget.class_data.jobs:prepare"),
    "slide": ("reports", "doubt_widget.class_data.jobs:slide"),
    "take_home": ("reports", "doubt_widget.class_data.jobs:take_home"),
    "file": ("files", "doubt_widget.class_data.jobs:file"),
}
IDLE_SECONDS = {"advice": 900, "reports": 900, "files": 30}  # Then the process ends.
NICENESS = 15


class Workers:
    """One process for each kind of job, which does them in the order asked."""

    def __init__(self) -> None:
        self.waiting: Counter[str] = Counter()  # By process: the jobs that are not done yet.
        self._pools: dict[str, ProcessPoolExecutor] = {}
        self._last_used: dict[str, float] = {}

    async def run(self, job: str, *arguments: Any) -> Any:
        """Run a job in the process for its kind, started if need be, and return the result."""
        kind, function = JOBS[job]
        if kind not in self._pools:
            context = multiprocessing.get_context("spawn")
            self._pools[kind] = ProcessPoolExecutor(1, context, initializer=_prepare_process)
        pool = self._pools[kind]
        self.waiting[kind] += 1
        try:
            return await asyncio.wrap_future(pool.submit(_call, function, arguments))
        except BrokenExecutor:
            if self._pools.get(kind) is pool:
                del self._pools[kind]  # Its process has died, so the next job starts another.
            raise
        finally:
            self.waiting[kind] -= 1
            self._last_used[kind] = time.monotonic()

    async def run_or_none(self, job: str, *arguments: Any) -> Any:
        try:
            return await self.run(job, *arguments)
        except Exception as error:
            # Not its message, which may hold a name.
            logging.getLogger(__name__).error("A %s job raised %s.", job, type(error).__name__)
            return None

    def end_idle(self) -> None:
        for kind in list(self._pools):
            is_idle = not self.waiting[kind]
            if is_idle and time.monotonic() - self._last_used[kind] > IDLE_SECONDS[kind]:
                self._pools.pop(kind).shutdown(wait=False)

    def close(self) -> None:
        for process in multiprocessing.active_children():
            process.terminate()
        for pool in self._pools.values():
            pool.shutdown(cancel_futures=True)


def _prepare_process() -> None:
    """Give way to the server, leave Ctrl+C to it, and end with it even if it is killed."""
    if sys.platform == "win32":
        psutil.Process().nice(psutil.BELOW_NORMAL_PRIORITY_CLASS)
    else:
        os.nice(NICENESS)
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_end_with_parent, daemon=True).start()


def _end_with_parent() -> None:
    parent = multiprocessing.parent_process()
    assert parent
    parent.join()
    os._exit(0)


def _call(function: str, arguments: tuple[Any, ...]) -> Any:
    return resolve_name(function)(*arguments)
