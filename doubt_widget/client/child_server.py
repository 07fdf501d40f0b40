"""A local room's server, as a child of this process."""

from __future__ import annotations

import json
import os
import subprocess
import sys
import threading
import weakref
from pathlib import Path
from typing import Any

from doubt_widget.engine import DoubtError, RecordError

STOP_SECONDS = 10


class ChildServer:
    """Starts the server, and again if it dies. It ends by itself when this process does."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._process: subprocess.Popen[bytes] | None = None
        self._lock = threading.RLock()  # A board's thread may find it dead as a cell does.

    def start(self, host: str | None = None, port: int | None = None) -> str:
        """Start it, in place of any earlier one, and return the link to its board."""
        with self._lock:
            self.stop()
            given = {"folder": str(self._folder), "parent": os.getpid(), "host": host, "port": port}
            # With -P and this path, it imports the very package that this process has.
            command = [sys.executable, "-P", "-m", "doubt_widget.server.local", json.dumps(given)]
            process = subprocess.Popen(
                command,
                stdin=subprocess.DEVNULL,
                stdout=subprocess.PIPE,
                env=os.environ | {"PYTHONPATH": _import_path()},
                **_out_of_reach_of_interrupts(),
            )
            self._process, self._finalizer = process, weakref.finalize(self, _end, process)
            assert process.stdout
            with process.stdout:
                answer = json.loads(process.stdout.readline() or "{}")
            if "link" in answer:
                return str(answer["link"])
            self.stop()
            error = RecordError if answer.get("kind") == "RecordError" else DoubtError
            raise error(answer.get("error", "The room's server did not start. Its error is above."))

    def revive(self) -> str | None:
        """Start it again if it has died, and return the link to its board."""
        with self._lock:
            has_died = self._process is not None and self._process.poll() is not None
            return self.start() if has_died else None

    def stop(self) -> None:
        with self._lock:
            if self._process:
                self._process = None
                self._finalizer()


def _import_path() -> str:
    """This process's path, less the notebook's folder, where a `random.py` could lie."""
    own = str(Path(__file__).parents[2])
    paths = [path for path in sys.path if os.path.abspath(path) != os.getcwd()]  # noqa: PTH100, PTH109
    return os.pathsep.join([*paths, own])


def _out_of_reach_of_interrupts() -> dict[str, Any]:
    """Popen's options for a child that does not hear Ctrl+C, or a kernel's Stop button."""
    if sys.platform == "win32":
        return {"creationflags": subprocess.CREATE_NEW_PROCESS_GROUP | subprocess.CREATE_NO_WINDOW}
    return {"start_new_session": True}


def _end(process: subprocess.Popen[bytes]) -> None:
    """Terminate a process and wait for it. One that is slow to stop is killed."""
    # On Windows, a virtual environment's Python is a launcher, which takes its child with it.
    process.terminate()
    try:
        process.wait(STOP_SECONDS)
    except subprocess.TimeoutExpired:
        process.kill()
        process.wait()
