"""Reading the files that a class handed in. Nothing here runs them."""

import io
import json
import tokenize
import unicodedata
from collections import Counter
from pathlib import Path
from typing import Any

from doubt_widget.classroom.tournament.records import Entry, Problem, Source
from doubt_widget.classroom.tournament.statements import bot_names, needed_for_the_bot, parsed
from doubt_widget.engine import DoubtError
from doubt_widget.engine.opening import MAX_NAME_LENGTH

SUFFIXES = (".py", ".ipynb")
# Work in the wrong form, which the teacher should hear of. Other files may be a bot's data.
WRONG_SUFFIXES = (".zip", ".7z", ".rar", ".doc", ".docx", ".odt", ".rtf", ".pdf", ".pages")
MAX_FILE_BYTES = 20_000_000
MAX_CODE_LENGTH = 500_000
MAX_FILES = 500


def read_entries(folder: Path) -> tuple[list[Entry], list[Problem]]:
    """An entry or a problem for each student's file, in order of name."""
    files = _handed_in(folder)
    entries, problems = [], []
    for name, file in sorted(zip(_names(files, folder), files, strict=True)):
        where = _printable(file.relative_to(folder).as_posix())
        try:
            entries.append(Entry(name, where, str(file.absolute()), *_read(file)))
        except DoubtError as error:
            problems.append(Problem(name, where, _printable(str(error))))
    return entries, problems


def _handed_in(folder: Path) -> list[Path]:
    """The folder's own files, and those that a school's portal put in a folder per student."""
    try:
        found = sorted(filter(_is_visible, folder.iterdir()))
    except OSError as error:
        raise DoubtError(f"Cannot read the folder {folder}: {error.strerror}.") from error
    found += [file for inner in found for file in sorted(inner.glob("*")) if _is_visible(file)]
    # "Ada.py.txt", from an editor that hides suffixes, is Ada's too.
    files = [file for file in found if _suffix(file) and not file.is_dir()]
    if not files:
        raise DoubtError(f"There is no .py or .ipynb file in {folder}. Give each student's file.")
    # A write-up beside a student's code is no second entry.
    taken = {_student(file, folder) for file in files}
    strays = [file for file in found if file.suffix.lower() in WRONG_SUFFIXES and file.is_file()]
    files += [file for file in strays if _student(file, folder) not in taken]
    if len(files) > MAX_FILES:
        raise DoubtError(f"There are {len(files)} files in {folder}; the most is {MAX_FILES}.")
    return files


def _is_visible(path: Path) -> bool:
    return not path.name.startswith((".", "__"))


def _suffix(file: Path) -> str:
    endings = [suffix + extra for suffix in SUFFIXES for extra in ("", ".txt", ".json")]
    return next((ending for ending in endings if file.name.lower().endswith(ending)), "")


def _student(file: Path, folder: Path) -> str:
    stem = file.name[: -len(_suffix(file) or file.suffix)]
    return _printable(stem if file.parent == folder else file.parent.name)


def _names(files: list[Path], folder: Path) -> list[str]:
    """A file's name without its suffix, or its folder's, or more where that is not unique."""
    short = [_student(file, folder) for file in files]
    counts = Counter(short)
    names: list[str] = []
    for name, file in zip(short, files, strict=True):
        if not name or counts[name] > 1:
            name = _printable(file.relative_to(folder).as_posix())
        name = name[: MAX_NAME_LENGTH - 10]
        names.append(f"{name} ({len(names) + 1})" if name in names else name)
    return names


def _printable(text: str) -> str:
    whole = text.encode(errors="replace").decode()  # A file's name need not be Unicode.
    composed = unicodedata.normalize("NFC", whole)
    return "".join(" " if unicodedata.category(c) == "Cc" else c for c in composed).strip()


def _read(file: Path) -> tuple[tuple[Source, ...], tuple[str, ...]]:
    """The code to run, and the names under which it may define its bot."""
    if not _suffix(file):
        raise DoubtError("This is a document or an archive. Hand in the .py or .ipynb file itself.")
    text = _decoded(_contents(file))
    if not text.strip():
        raise DoubtError("The file is empty.")
    is_json = text.lstrip().startswith("{")
    if is_json and (_suffix(file).startswith(".ipynb") or '"cells"' in text):
        return needed_for_the_bot(_cells(text))
    if _suffix(file).startswith(".ipynb") and "def " not in text:
        raise DoubtError("This is not a notebook. Save it again from Jupyter.")
    _check_length(len(text))
    return (Source("", text, None),), bot_names(parsed(text, "").body)


def _contents(file: Path) -> bytes:
    if not file.is_file():
        raise DoubtError("This is not an ordinary file, or it is a link to nothing.")
    try:
        with file.open("rb") as stream:
            data = stream.read(MAX_FILE_BYTES + 1)
    except OSError as error:
        raise DoubtError(f"The file cannot be read: {error.strerror}.") from error
    if len(data) > MAX_FILE_BYTES:
        raise DoubtError("The file is over 20 MB. Clear the notebook's outputs, and save it again.")
    if data.startswith((b"PK\3\4", b"{\\rtf", b"%PDF", b"\xd0\xcf\x11\xe0")):
        raise DoubtError("This is a document or an archive. Save the code as plain text.")
    return data


def _decoded(data: bytes) -> str:
    encoding: str = json.detect_encoding(data)
    try:
        if encoding == "utf-8":
            encoding, _ = tokenize.detect_encoding(io.BytesIO(data).readline)
        text = data.decode(encoding)
    except (SyntaxError, UnicodeError, LookupError):
        text = data.decode("cp1252", errors="replace")  # As Windows editors save.
    return text.lstrip("\ufeff").rstrip("\x1a").replace("\r\n", "\n").replace("\r", "\n")


def _cells(text: str) -> dict[int, str]:
    """The code cells of a notebook, by their place among all its cells."""
    try:
        cells: list[dict[str, Any]] = json.loads(text)["cells"]
        code = {
            number: "".join(cell["source"])
            for number, cell in enumerate(cells, 1)
            if cell["cell_type"] == "code"
        }
    except (ValueError, RecursionError, LookupError, TypeError):
        raise DoubtError("The notebook is cut short or damaged. Save it again.") from None
    _check_length(sum(map(len, code.values())))
    return code


def _check_length(length: int) -> None:
    if length > MAX_CODE_LENGTH:
        raise DoubtError(f"There are over {MAX_CODE_LENGTH:,} characters of code.")
