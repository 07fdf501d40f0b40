"""Listing every file in a class's download, with its archives unpacked."""

import shutil
import tarfile
import time
import unicodedata
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from lzma import LZMAError
from pathlib import Path, PureWindowsPath
from tarfile import TarError
from typing import IO, NamedTuple
from uuid import uuid4
from zipfile import BadZipFile, ZipFile

from doubt_widget.classroom.tournament.code_files import Code, read_code
from doubt_widget.classroom.tournament.jobs import FULL_DISK
from doubt_widget.classroom.tournament.moodle_and_canvas import is_from_a_portal
from doubt_widget.engine import DoubtError
from doubt_widget.text import encodable

ARCHIVE_SUFFIXES = (".zip", ".tar", ".tgz", ".tar.gz", ".tar.bz2", ".tar.xz")
CLASS_LIMITS = 50_000, 2_000  # Files, and megabytes once unpacked.
STUDENT_LIMITS = 2_000, 100
MAX_DEPTH = 30

_LEFT_BY_PROGRAMS = ("__MACOSX", "__pycache__", "Thumbs.db", "desktop.ini", "site-packages")
_DAMAGE = (BadZipFile, TarError, zlib.error, LZMAError, EOFError, OSError, ValueError, RuntimeError)


class File(NamedTuple):
    """A file of the download. `parts` is its path, in which an archive counts as a folder.

    If it could not be read, it has no `path`, and its `code` has the fault.
    """

    parts: tuple[str, ...]
    path: Path | None
    saved: float = 0
    code: Code = Code()

    @property
    def name(self) -> str:
        return "/".join(self.parts)


class _Member(NamedTuple):
    name: str
    size: int
    saved: float
    open: Callable[[], IO[bytes] | None] | None  # None for a folder or a link.


class _FullDisk(Exception):
    """Wraps the OSError of a full disk, so that it is not blamed on a student's file."""


def files_in(download: Path, scratch: Path) -> list[File]:
    """The files of a folder or an archive, with their code. What is unpacked goes in `scratch`."""
    whole, files = _Unpacker(scratch, CLASS_LIMITS), []
    try:
        if not download.is_file():
            outer = list(whole.walk(download))
            for file in outer:
                is_class = len(outer) == 1 or _holds_a_class(file)
                limits = CLASS_LIMITS if is_class else STUDENT_LIMITS
                files += _Unpacker(scratch, limits).opened(file)
        elif _archive_suffix(download.name):
            files = whole.unpacked(File((download.name,), download))
        else:
            raise DoubtError("Give the folder that holds the class's files, or the portal's zip.")
    except _FullDisk as full:
        raise full.args[0] from None
    except (DoubtError, OSError) as error:
        reason = f"{error.strerror}." if isinstance(error, OSError) else error
        raise DoubtError(f"Cannot read {download}. {reason}") from None
    return [
        file._replace(code=read_code(file.path, file.name)) if file.path else file
        for file in _less_earlier_results(files)
    ]


@contextmanager
def temporary_files() -> Iterator[None]:
    """Turn an OSError in the block into a DoubtError on where temporary files can go."""
    try:
        yield
    except OSError as error:
        raise DoubtError(
            f"Cannot write the tournament's temporary files: {error.strerror}. "
            "Free some space, or set TMPDIR to a folder on another disk."
        ) from None


def printable(text: str) -> str:
    """The text in composed form, with a space for each control character."""
    composed = unicodedata.normalize("NFC", encodable(text))
    return "".join(" " if unicodedata.category(c) == "Cc" else c for c in composed).strip()


def _less_earlier_results(files: list[File]) -> list[File]:
    """The files, without those that an earlier tournament wrote among them."""
    results = set()
    for *folder, name in (file.parts for file in files):
        if name == "leaderboard.csv" and folder and folder[-1].endswith("results"):
            results.add(tuple(folder))
        elif name == "leaderboard.csv":
            written = ("games", name, "leaderboard.html", "leaderboard.xlsx")
            results |= {(*folder, other) for other in written}
    return [file for file in files if results.isdisjoint(_folders_and_self(file))]


def _folders_and_self(file: File) -> list[tuple[str, ...]]:
    return [file.parts[:depth] for depth in range(1, len(file.parts) + 1)]


@dataclass
class _Unpacker:
    """Reads one folder or archive, and holds it to `limits`."""

    scratch: Path
    limits: tuple[int, int]
    files: int = 0
    size: int = 0

    def walk(self, folder: Path, parts: tuple[str, ...] = ()) -> Iterator[File]:
        """Every file under a folder, with a faulty one for each link or empty folder."""
        for path in sorted(folder.iterdir()):
            here = (*parts, path.name)
            if _is_hidden(path.name):
                continue
            self._count(0)
            try:
                if path.is_file():
                    yield File(here, path.absolute(), path.stat().st_mtime)
                elif not path.is_dir() or folder.resolve().is_relative_to(path.resolve()):
                    yield _faulty(here, "This is no ordinary file, but a link or a device.")
                elif len(here) > MAX_DEPTH:
                    yield _faulty(here, f"The folders are over {MAX_DEPTH} deep.")
                else:
                    yield from list(self.walk(path, here)) or [_empty(here, "folder")]
            except OSError as error:
                yield _faulty(here, f"It cannot be read: {error.strerror}.")

    def opened(self, file: File) -> list[File]:
        """An archive's files, or the archive with why it was refused. Other files as they are."""
        if file.path is None or not _archive_suffix(file.name):
            return [file]
        try:
            return self.unpacked(file)
        except DoubtError as error:
            fault = f"The archive was refused. {error} Hand in the .py or .ipynb file itself."
            return [file._replace(path=None, code=Code(fault=fault))]

    def unpacked(self, archive: File) -> list[File]:
        """Unpack an archive, and any within it, into the scratch folder."""
        *above, name = archive.parts
        folder = (*above, name[: -len(_archive_suffix(name))] or name)
        if len(folder) > MAX_DEPTH:
            raise DoubtError(f"Its folders are over {MAX_DEPTH} deep.")
        files = []
        with _members(archive) as members:
            # All are checked before any is written. Neither library reads past a stated size.
            for parts, member in [(self._checked(member), member) for member in members]:
                if parts and not any(map(_is_hidden, parts)):
                    files.append(self._written((*folder, *parts), member))
        filled = {folder for file in files for folder in _folders_and_self(file)[:-1]}
        files = [file for file in files if file.path or file.parts not in filled]
        inner = [found for file in files for found in self._for_inner().opened(file)]
        return inner or [_empty(archive.parts, "archive")]

    def _for_inner(self) -> "_Unpacker":
        """The unpacker for an inner archive: in a class's, each has a student's own limits."""
        return _Unpacker(self.scratch, STUDENT_LIMITS) if self.limits == CLASS_LIMITS else self

    def _count(self, size: int) -> None:
        """Count one more file of this size, and raise if the download is now over its limits."""
        self.files, self.size = self.files + 1, self.size + size
        most_files, most_megabytes = self.limits
        if self.files > most_files:
            raise DoubtError(f"It holds over {most_files:,} files.")
        if self.size > most_megabytes * 10**6:
            raise DoubtError(f"It holds over {most_megabytes:,} MB.")

    def _checked(self, member: _Member) -> tuple[str, ...]:
        """Count a member, and give its path's parts. A path that escapes or is too deep raises."""
        self._count(max(member.size, 0))
        path = PureWindowsPath(member.name)  # It takes either kind of slash.
        if path.anchor or ".." in path.parts:
            raise DoubtError(f"The path {printable(member.name)[:100]} leaves its folder.")
        if len(path.parts) > MAX_DEPTH:
            raise DoubtError(f"Its folders are over {MAX_DEPTH} deep.")
        return path.parts

    def _written(self, parts: tuple[str, ...], member: _Member) -> File:
        """Unpack a member to a scratch file. Damage gives a faulty File; a full disk raises."""
        path = self.scratch / uuid4().hex  # No name in an archive says where a file goes.
        try:
            if not (source := member.open and member.open()):
                return _empty(parts, "folder or link")
            with source, path.open("wb") as target:
                shutil.copyfileobj(source, target)
        except _DAMAGE as error:
            if isinstance(error, OSError) and error.errno in FULL_DISK:
                raise _FullDisk(error) from None
            return _faulty(parts, "It is damaged in its archive, or needs a password.")
        return File(parts, path, member.saved)


@contextmanager
def _members(archive: File) -> Iterator[Iterator[_Member]]:
    """Open a zip or tar archive, and give its members. Damage raises a DoubtError."""
    try:
        if archive.name.lower().endswith(".zip"):
            with _open_zip(str(archive.path)) as zipped:
                yield (
                    _Member(
                        info.filename,
                        info.file_size,
                        time.mktime((*info.date_time, 0, 0, -1)),
                        None if info.filename.endswith(("/", "\\")) else partial(zipped.open, info),
                    )
                    for info in zipped.infolist()
                )
        else:
            with tarfile.open(archive.path) as tar:
                yield (
                    _Member(
                        info.name,
                        info.size,
                        info.mtime,
                        partial(tar.extractfile, info) if info.isfile() else None,
                    )
                    for info in tar
                )
    except DoubtError:
        raise
    except _DAMAGE:
        raise DoubtError("It is cut short or damaged.") from None


def _open_zip(path: str) -> ZipFile:
    try:
        return ZipFile(path, metadata_encoding="utf-8")  # A Mac writes this without saying so.
    except UnicodeDecodeError:
        return ZipFile(path, metadata_encoding="cp850")  # Windows does, in western Europe.


def _holds_a_class(file: File) -> bool:
    """Whether the file is a zip from Moodle or Canvas."""
    if file.path is None:
        return False
    try:
        with ZipFile(file.path) as zipped:
            return any(is_from_a_portal(name.partition("/")[0]) for name in zipped.namelist())
    except _DAMAGE:
        return False


def _archive_suffix(name: str) -> str:
    return next((suffix for suffix in ARCHIVE_SUFFIXES if name.lower().endswith(suffix)), "")


def _is_hidden(name: str) -> bool:
    if is_from_a_portal(name):  # A student with one name may be enrolled as ". Ada".
        return name.startswith("._")
    return name.startswith((".", "~$")) or name in _LEFT_BY_PROGRAMS


def _faulty(parts: tuple[str, ...], fault: str) -> File:
    return File(parts, None, code=Code(fault=fault))


def _empty(parts: tuple[str, ...], what: str) -> File:
    return _faulty(parts, f"The {what} holds nothing. Hand in a .py or .ipynb file.")
