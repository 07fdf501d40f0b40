"""The folder of a server with many rooms. docs/hosting.md has its format."""

from __future__ import annotations

import json
import os
import re
import secrets
import shutil
from collections.abc import Iterator
from contextlib import closing, contextmanager
from datetime import datetime
from pathlib import Path
from typing import NamedTuple

from doubt_widget.engine import DoubtError, RecordError
from doubt_widget.engine.files import write_atomically
from doubt_widget.errors import raising
from doubt_widget.room import store
from doubt_widget.room.links import KEY_VARIABLE, read_secret, write_secret

VERSION = 1
MARKER = "server.json"
KEY_FILE = "key.txt"
SHORTEST_KEY = 12

_ROOM_NAME = re.compile(r"([0-9a-f]{16})-([A-Z0-9]+)")


class RoomFolder(NamedTuple):
    """A room as its folder's name tells it, so that a thousand can be listed unopened."""

    id: str
    code: str
    path: Path

    @property
    def last_used(self) -> datetime:
        file = self.path / store.FILE
        return datetime.fromtimestamp((file if file.exists() else self.path).stat().st_mtime)

    def delete(self) -> None:
        """Delete it, unless a server has it open."""
        with raising(RecordError, f"Cannot delete room {self.id}: "), _explained(self.path):
            with closing(store.lock(self.path)):
                (self.path / store.FILE).unlink(missing_ok=True)
            shutil.rmtree(self.path)


class ServerFolder:
    def __init__(self, path: Path, *, may_make: bool) -> None:
        """Open a server's folder. With `may_make`, a missing or empty folder becomes one."""
        self.path = path
        with _explained(path):
            if may_make and not (path.exists() and any(path.iterdir())):
                path.mkdir(mode=0o700, parents=True, exist_ok=True)
                write_atomically(path / MARKER, json.dumps({"format": VERSION}) + "\n")
            if not (path / MARKER).is_file():
                advice = " Give a new or empty one." if may_make else ""
                raise RecordError(f"{path} is not a server's folder: it has no {MARKER}.{advice}")
            self._check_version((path / MARKER).read_bytes())

    def _check_version(self, marker: bytes) -> None:
        try:
            is_later = json.loads(marker)["format"] > VERSION
        except (ValueError, TypeError, LookupError):
            raise RecordError(f"{self.path / MARKER} is damaged: it names no format.") from None
        if is_later:
            raise RecordError(
                f"{self.path} is of a later format than {VERSION}. Upgrade doubt-widget."
            )

    def key(self) -> tuple[str, str]:
        """The key that opens rooms, and where it is kept. One is made if there is none."""
        file = self.path / KEY_FILE
        if key := os.environ.get(KEY_VARIABLE, "").strip():
            place = f"${KEY_VARIABLE}"
        else:
            key, place = read_secret(file), str(file)
            if not key:
                write_secret(file, key := secrets.token_urlsafe(15))
        if len(key) < SHORTEST_KEY or not (key.isascii() and key.isprintable()):
            raise DoubtError(
                f"The key in {place} must be one line of at least {SHORTEST_KEY} characters, "
                "with no accents."
            )
        return key, place

    def rooms(self) -> list[RoomFolder]:
        names = sorted(path.name for path in (self.path / "rooms").glob("*"))
        return [self.room(*found.groups()) for found in map(_ROOM_NAME.fullmatch, names) if found]

    def room(self, room: str, code: str) -> RoomFolder:
        return RoomFolder(room, code, self.path / "rooms" / f"{room}-{code}")


@contextmanager
def _explained(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise RecordError(f"Cannot use {path}: {error.strerror}.") from None
