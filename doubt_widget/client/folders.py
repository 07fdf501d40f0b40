"""Which folder a room goes in when none is named."""

from __future__ import annotations

import time
from collections.abc import Callable
from datetime import date
from itertools import count
from pathlib import Path

from doubt_widget.room.links import HOSTED_LINK, read_secret
from doubt_widget.room.store import FILE

RECENT_HOURS = 6


def default_folder(server: str | None, is_unclosed: Callable[[Path], bool]) -> Path:
    """The folder of the latest room that is unclosed and was lately in use, or else a new one.

    `is_unclosed` has the last word, as a room may have been closed from its board.
    """
    here = Path.cwd().resolve()
    used = {folder: _last_used(folder) for folder in here.glob("room-[0-9][0-9][0-9][0-9]-*")}
    for folder in sorted(used, key=used.__getitem__, reverse=True):
        is_recent = time.time() - used[folder] < 3600 * RECENT_HOURS
        if is_recent and _is_on(server, folder) and is_unclosed(folder):
            return folder
    name = f"room-{date.today()}"
    folders = (here / (name if number == 1 else f"{name}-{number}") for number in count(1))
    return next(folder for folder in folders if not used.get(folder))


def _last_used(folder: Path) -> float:
    """When the folder's room last changed, or 0 if it has none."""
    files = (folder / name for name in (FILE, f"{FILE}-wal", HOSTED_LINK))
    return max((file.stat().st_mtime for file in files if file.exists()), default=0)


def _is_on(server: str | None, folder: Path) -> bool:
    link = read_secret(folder / HOSTED_LINK)
    return link.startswith(f"{server}board#") if server else not link
