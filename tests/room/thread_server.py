"""A real server on a thread of the test's process, so a test can reach into it."""

import asyncio
import re
import threading
from contextlib import contextmanager
from pkgutil import resolve_name
from typing import Any
from unittest.mock import patch

from doubt_widget.server import hosted, local
from doubt_widget.server.folder import ServerFolder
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
        return self.run(lambda: local.start(self.folder, host, port, ThreadWorkers()))

    def run(self, make):
        """Run the server that `make` gives, and return whatever else it gives."""

        async def start():
            return make()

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

    def call(self, function, code=None):
        """Call `function` with the LiveRoom, or that of a `code`, on the server's thread."""

        async def on_loop():
            rooms = self.server.shared.rooms
            async with (rooms.only or rooms.with_code(code)).turn() as room:
                return function(room)

        return self.wait_for(on_loop())

    def wait_for(self, coroutine):
        return asyncio.run_coroutine_threadsafe(coroutine, self.loop).result()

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


@contextmanager
def hosted_server(path, **options):
    """What `doubt-widget serve` runs, on a thread. It has the `url` at which it listens."""
    folder, server = ServerFolder(path, may_make=True), ThreadServer(path)
    greeting = server.run(lambda: hosted.start(folder, ThreadWorkers(), **{"port": 0} | options))
    server.url = re.search(r"http\S+", greeting)[0]
    try:
        yield server
    finally:
        server.stop()


def server_of(room: Any) -> Any:
    return room._link._child
