"""Sends a burst of snapshots as a few messages, because servers drop a flood."""

from __future__ import annotations

import asyncio
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from time import monotonic
from typing import Any

INTERVAL_S = 0.05
BURST = 20


class Coalescer:
    """Calls `send` at once, up to a burst; past that, at intervals and once more at the end."""

    def __init__(self, send: Callable[[], None]) -> None:
        self._send = send
        self._caught_up_at = 0.0  # When the messages so far would be out, at one an interval.
        self._owed = False
        self._shell = _ipython_shell()
        self._loop = _running_loop()

    def request(self) -> None:
        is_flood = self._caught_up_at - monotonic() > BURST * INTERVAL_S
        if not (is_flood and (self._owed or self._defer())):
            self._owed = True
            self.flush()

    def flush(self) -> None:
        if self._shell:
            with suppress(ValueError):
                self._shell.events.unregister("post_execute", self.flush)
        if self._owed:
            self._owed, now = False, monotonic()
            self._caught_up_at = min(max(self._caught_up_at, now), now + BURST * INTERVAL_S)
            self._caught_up_at += INTERVAL_S
            self._send()

    def _defer(self) -> bool:
        """Arrange a flush for the end of the running cell, if the host offers a way."""
        in_a_cell = threading.current_thread() is threading.main_thread()
        if self._shell and in_a_cell:
            self._owed = True
            self._shell.events.register("post_execute", self.flush)
        # This also serves moves that are made by a task or a thread, where no cell ends.
        if self._loop and self._loop.is_running():
            self._owed = True
            self._loop.call_soon_threadsafe(self._loop.call_later, INTERVAL_S, self.flush)
        return self._owed


def _ipython_shell() -> Any:
    return sys.modules["IPython"].get_ipython() if "IPython" in sys.modules else None


def _running_loop() -> asyncio.AbstractEventLoop | None:
    try:
        return asyncio.get_running_loop()
    except RuntimeError:
        return None
