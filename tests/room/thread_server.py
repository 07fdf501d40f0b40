"""A local room's real server on a thread of the test's process, so a test can reach into it."""

import asyncio
import threading
from contextlib import contextmanager
from pkgutil import resolve_name
from typing import Any
from unittest.mock import patch

from doubt_widget.server import local
from doubt_widget.server.workers import JOBS, Workers


class ThreadWorkers(Workers):
    """Does each job on a thread, which spares a process and its imports."""

    async def run(self, job, *arguments):
        return await asyncio.to_thread(resolve_name(JOBS[job][1]), *arguments)

    def close(self):
        pass


class ThreadServer:
    """Stands in for `ChildServer`."""

    def __init__(self, folder):
        self.folder, self.thread = folder, None

    def start(self, host=None, port=None):
        async def start():
            return local.start(self.folder, host, port, ThreadWorkers())

        self.stop()
        runner = asyncio.Runner(loop_factory=asyncio.new_event_loop)
        self.loop, started = runner.get_loop(), threading.Event()

        def serve():
            with runner:
                try:
                    self.server, self.outcome = runner.run(start())
                except Exception as error:
                    self.outcome = error
                    return
                finally:
                    started.set()
                runner.run(self.server.run())

        thread = threading.Thread(target=serve, daemon=True)
        thread.start()
        started.wait()
        if isinstance(self.outcome, Exception):
            raise self.outcome
        self.thread = thread
        return self.outcome

    def call(self, function):
        """Call `function` with the LiveRoom, on the server's thread."""

        async def on_loop():
            async with self.server.shared.rooms.only.turn() as room:
                return function(room)

        return asyncio.run_coroutine_threadsafe(on_loop(), self.loop).result()

    def revive(self):
        return None

    def stop(self):
        if self.thread:
            self.loop.call_soon_threadsafe(self.server.stopping.set)
            self.thread.join()
            self.thread = None


@contextmanager
def on_a_thread():
    """Each `dw.Room` that is opened inside has a ThreadServer."""
    with patch("doubt_widget.client.link.ChildServer", ThreadServer):
        yield


def server_of(room: Any) -> Any:
    return room._link._child
