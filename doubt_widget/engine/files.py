"""Reading and writing users' files."""

from __future__ import annotations

import json
import os
import stat
from contextlib import suppress
from functools import partial
from pathlib import Path

from doubt_widget.errors import RecordError, brief


def read_at_most(path: str | os.PathLike[str], size: int) -> bytes:
    file = as_path(path)
    try:
        with file.open("rb") as stream:
            return stream.read(size)
    except OSError as error:
        raise RecordError(f"Cannot read {file}: {error.strerror}.") from error


def as_text(data: bytes) -> str:
    """The text of a file in UTF-8, UTF-16 or Windows-1252."""
    from bs4.dammit import UnicodeDammit

    encodings = [json.detect_encoding(data), "windows-1252"]
    # Given no bytes, it logs that some could not be decoded.
    return (data and UnicodeDammit(data, user_encodings=encodings).unicode_markup) or ""


def is_write_protected(file: Path) -> bool:
    # The mode counts for an administrator too, whom os.access never refuses.
    return file.exists() and not (file.stat().st_mode & stat.S_IWUSR and os.access(file, os.W_OK))


def write_atomically(path: str | os.PathLike[str], content: str | bytes) -> None:
    """Replace a file whole or not at all, unless it is write-protected."""
    file = as_path(path)
    target = Path(os.path.realpath(file))  # Write through a link rather than replace it.
    try:
        if is_write_protected(target):
            raise RecordError(f"Cannot write {file}: it is write-protected. Choose another name.")
        mode = target.stat().st_mode if target.exists() else None
        write_by_draft(target, content, target.parent / f".{os.urandom(8).hex()}.tmp", mode)
    except OSError as error:
        raise RecordError(f"Cannot write {file}: {error.strerror}.") from error


def write_by_draft(file: Path, content: str | bytes, draft: Path, mode: int | None = None) -> None:
    """Write a draft, and rename it to `file`. It makes few calls, as a browser's are slow."""
    try:
        # It is made with its mode, so that a private file is never open to others.
        with open(draft, "xb", opener=partial(os.open, mode=mode or 0o666)) as stream:
            stream.write(content.encode() if isinstance(content, str) else content)
            stream.flush()
            os.fsync(stream.fileno())
        if mode is not None:
            draft.chmod(mode)
        draft.replace(file)
    except BaseException:
        with suppress(OSError):
            draft.unlink()
        raise


def as_path(path: object) -> Path:
    """A user's path with ~ expanded. Anything else, such as a saved game's text, raises."""
    if not isinstance(path, str | os.PathLike) or "\0" in str(path):
        raise RecordError(f"Give the path of a file or folder, not {brief(path)}.")
    if isinstance(path, str) and path.lstrip().startswith("{") and '"format"' in path:
        raise RecordError("This is the text of a saved game, not a path. Use Game.from_json(text).")
    return Path(os.path.expanduser(path))  # noqa: PTH111 (Path's raises for an unknown user)
