"""Writing a command's files without destroying any of the user's.

A hidden list in the folder notes what each command wrote there. A command replaces or removes
only what is on its own list and has not changed since.
"""

import json
import os
from collections.abc import Iterable, Mapping
from contextlib import suppress
from hashlib import sha256
from pathlib import Path
from typing import TypedDict

from doubt_widget.engine import DoubtError
from doubt_widget.engine.files import as_path, is_write_protected, write_atomically

LIST = ".doubt-widget.json"


class _Written(TypedDict):
    files: dict[str, list[str]]  # Two digests while a file is being replaced, in case that stops.
    holds: list[str]


class Output:
    """The files that `command` writes in `folder`. Call `check` before the work, `write` after.

    `holds` names what these files must not lose, such as the answers to each sheet. An earlier
    run's files are replaced only by a run that holds all that they held.
    """

    def __init__(
        self, folder: str | os.PathLike[str], command: str, *, holds: Iterable[str] = ()
    ) -> None:
        self.folder, self._command = as_path(folder), command
        self._holds = sorted(_digest(item)[:16] for item in holds)

    @property
    def earlier(self) -> dict[str, list[str]]:
        """The files that an earlier run wrote, each with its digests."""
        return self._own_list()["files"]

    def check(self, *patterns: str) -> None:
        """Stop if a file that matches a glob, or that an earlier run wrote, cannot be replaced."""
        _check_folder(self.folder)
        found = (path for pattern in patterns for path in self.folder.glob(pattern))
        self._check({*self.earlier, *(path.relative_to(self.folder).as_posix() for path in found)})

    def write(self, files: Mapping[str, str | bytes], *, replace: bool = False) -> None:
        """Write `files`, by their names in the folder, and remove what an earlier run left over.

        Nothing is written unless all may be. `replace` is for an explicit `save`, which replaces
        any file of these names that is not write-protected.
        """
        earlier = self.earlier
        digests = {name: [_digest(content)] for name, content in files.items()}
        changed = [name for name in files if _digest_of(self.folder / name) not in digests[name]]
        for folder in {self.folder, *((self.folder / name).parent for name in changed)}:
            _check_folder(folder)
        self._check(changed, replace=replace)
        self._note(earlier | {name: earlier.get(name, []) + digests[name] for name in files})
        for name in changed:
            save(self.folder / name, files[name])
        for name in earlier.keys() - files.keys():
            self._remove(self.folder / name, earlier[name])
        self._note(digests)

    def _check(self, names: Iterable[str], *, replace: bool = False) -> None:
        """Raise a DoubtError that says why, if any of these files may not be replaced."""
        own = self._own_list()
        for name in sorted(names):
            path = self.folder / name
            if not os.path.lexists(path):
                continue
            if path.is_dir():
                reason = "it is a folder"
            elif is_write_protected(path):
                reason = "it is write-protected"
            elif replace:
                continue
            elif name not in own["files"] or path.is_symlink():
                reason = "this command did not write it"
            elif _digest_of(path) not in own["files"][name]:
                reason = "it has been changed since this command wrote it"
            elif not set(own["holds"]) <= set(self._holds):
                reason = "it was made with other settings, and may still be needed"
            else:
                continue
            raise DoubtError(
                f"{path} is in the way: {reason}. Nothing was written. "
                "Give another place to write to, or move it away and try again."
            )

    def _remove(self, path: Path, digests: list[str]) -> None:
        """Delete a file of an earlier run, unless it was changed or lies outside the folder."""
        is_inside = path.resolve().is_relative_to(self.folder.resolve()) and not path.is_symlink()
        if is_inside and _digest_of(path) in digests and not is_write_protected(path):
            with suppress(OSError):
                path.unlink()
                os.removedirs(path.parent)  # As far as they are empty; the list keeps the top one.

    def _own_list(self) -> _Written:
        return self._lists().get(self._command, {"files": {}, "holds": []})

    def _lists(self) -> dict[str, _Written]:
        """Each command's list. If it is damaged, no file counts as ours, so none is replaced."""
        try:
            return {
                command: {
                    "files": {name: list(digests) for name, digests in written["files"].items()},
                    "holds": list(map(str, written["holds"])),
                }
                for command, written in json.loads((self.folder / LIST).read_bytes()).items()
            }
        except (OSError, ValueError, LookupError, TypeError, AttributeError, RecursionError):
            return {}

    def _note(self, files: dict[str, list[str]]) -> None:
        """Put these files, with their digests, on the command's list."""
        lists = self._lists() | {self._command: {"files": files, "holds": self._holds}}
        save(self.folder / LIST, json.dumps(lists, indent=1))


def save(path: str | os.PathLike[str], content: str | bytes) -> Path:
    """Write one file that the user named. It replaces any that is not write-protected."""
    file = as_path(path)
    _check_folder(file.parent)
    try:
        file.parent.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise DoubtError(f"Cannot make the folder {file.parent}: {error.strerror}.") from error
    write_atomically(file, content)
    return file


def files_under(folder: Path, pattern: str = "**/*") -> dict[str, Path]:
    """The files in a folder, in order, by their names in it."""
    files = sorted(filter(Path.is_file, folder.glob(pattern)))
    return {path.relative_to(folder).as_posix(): path for path in files}


def _check_folder(folder: Path) -> None:
    """Raise if the folder could not be made or written in. It makes nothing."""
    nearest = next(path for path in (folder, *folder.absolute().parents) if os.path.lexists(path))
    if not nearest.is_dir():
        raise DoubtError(f"Cannot make the folder {folder}: a file is in the way.")
    if not os.access(nearest, os.W_OK | os.X_OK):
        raise DoubtError(f"Cannot write in {nearest}: it is write-protected. Give another folder.")


def _digest(content: str | bytes) -> str:
    return sha256(content.encode() if isinstance(content, str) else content).hexdigest()


def _digest_of(path: Path) -> str | None:
    try:
        return _digest(path.read_bytes()) if path.is_file() else None
    except OSError:
        return None
