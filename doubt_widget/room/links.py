"""What a server and its clients agree on: its version, and the files for links and keys."""

from __future__ import annotations

import os
from pathlib import Path

from doubt_widget.engine import RecordError
from doubt_widget.engine.files import as_text, read_at_most, write_by_draft

# Every answer to a request has this header. Raise the version when an older client would break.
API_HEADER, API_VERSION = "Doubt-Widget-Protocol", "1"
KEY_VARIABLE = "DOUBT_WIDGET_KEY"
LOCAL_LINK = "local-board-link.txt"
HOSTED_LINK = "board-link.txt"
_MOST_BYTES = 4096


def local_link(port: int, token: str) -> str:
    """The private link to the board of a room on this computer."""
    return f"http://127.0.0.1:{port}/board#{token}"


def read_secret(file: Path) -> str:
    """The file's text, or "" if it is not there."""
    return (
        as_text(read_at_most(file, _MOST_BYTES)).strip().lstrip("\ufeff") if file.exists() else ""
    )


def write_secret(file: Path, secret: str) -> None:
    """Write a file that only its owner can read."""
    try:
        file.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        write_by_draft(file, f"{secret}\n", file.with_name(f".{os.urandom(8).hex()}.tmp"), 0o600)
    except OSError as error:
        raise RecordError(f"Cannot write {file}: {error.strerror}.") from None
