"""Reading and writing the files of saved games."""

from __future__ import annotations

import os
from contextlib import suppress
from pathlib import Path

from doubt_widget.engine.errors import RecordError, brief


def read_at_most(path: str | os.PathLike[str], size: int) -> bytes:
    file = _as_path(path)
    try:
        with file.open("rb") as stream:
            return stream.read(size)
    except OSError as error:
        raise RecordError(f"Cannot read {file}: {error.strerror}.") from error


def write_atomically(path: str | os.PathLike[str], text: str) -> None:
    file = _as_path(path)
    target = Path(os.path.realpath(file))  # Write through a link rather than replace it.
    draft = target.parent / f".{os.urandom(8).hex()}.tmp"
    try:
        with draft.open("xb") as stream:
            stream.write(text.encode())
            stream.flush()
            os.fsync(stream.fileno())
        with suppress(FileNotFoundError):
            draft.chmod(target.stat().st_mode)
        draft.replace(target)
    except OSError as error:
        raise RecordError(f"Cannot write {file}: {error.strerror}.") from error
    finally:
        with suppress(OSError):
            draft.unlink()


def _as_path(path: object) -> Path:
    if not isinstance(path, str | os.PathLike) or "\0" in str(path):
        raise RecordError(f"Give the path of a file, not {brief(path)}.")
    if isinstance(path, str) and path.lstrip().startswith("{") and '"format"' in path:
        raise RecordError("This is the text of a saved game, not a path. Use Game.from_json(text).")
    return Path(os.path.expanduser(path))  # noqa: PTH111 (Path's raises for an unknown user)
