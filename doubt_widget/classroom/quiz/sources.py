"""The text of whatever a teacher gives: a paste, a file, a DataFrame, a list or a dict."""

import os
import re
from collections.abc import Iterable, Mapping
from io import BytesIO
from typing import Any
from zipfile import ZipFile

from doubt_widget.engine import DoubtError
from doubt_widget.engine.files import as_text, read_at_most
from doubt_widget.errors import brief

MAX_CHARACTERS = 200_000
MAX_BYTES = 5_000_000

_FILE_NAME = re.compile(r".+\.(txt|[ct]sv|json|html?|eml|md|log|xlsx?|ods|docx?|pdf|zip)", re.I)
_ZIP = b"PK\3\4"
# PDF, and the old formats of Office.
_UNREADABLE = (b"%PDF", b"\xd0\xcf\x11\xe0")
_KINDS = "Give a text, CSV or .xlsx file, or copy the text from it and paste that."


def text_of(source: object) -> str:
    """The text of a paste, a file, a DataFrame, a list or a dict, unless it is too long."""
    text = _text_of(source)
    if len(text) > MAX_CHARACTERS:
        raise DoubtError(
            f"That is over {MAX_CHARACTERS:,} characters. Give only the part with the codes."
        )
    return text


def _text_of(source: Any) -> str:
    """Any source as text. A string that names a file is read, and rows become lines."""
    if isinstance(source, os.PathLike) or (isinstance(source, str) and _names_a_file(source)):
        return _file_text(read_at_most(source, MAX_BYTES + 1))
    if isinstance(source, str):
        # A paste between triple quotes starts on the line after them.
        return source.lstrip("\r\n")
    if isinstance(source, bytes | memoryview):
        return _file_text(bytes(source))
    if hasattr(source, "read"):
        return _text_of(source.read(MAX_BYTES + 1))
    if hasattr(source, "to_csv"):
        # With the heading and the index, since pandas may have put a student in either.
        return str(source.to_csv(sep="\t"))
    if isinstance(source, Mapping):
        return "\n".join(f"{name} {code}" for name, code in source.items())
    if isinstance(source, Iterable):
        rows = (row if isinstance(row, list | tuple) else [row] for row in source)
        return "\n".join("\t".join(map(str, row)).strip() for row in rows)
    raise DoubtError(f"Give the lines as text, a file or a DataFrame, not {brief(source)}.")


def _names_a_file(text: str) -> bool:
    return bool(_FILE_NAME.fullmatch(text)) or os.path.exists(text)  # noqa: PTH110 (never raises)


def _file_text(data: bytes) -> str:
    """The text in a text file or a workbook. Other kinds, and files too large, raise."""
    if len(data) > MAX_BYTES:
        raise DoubtError(f"That file is over {MAX_BYTES:,} bytes. Give only the part with codes.")
    if data.startswith(_UNREADABLE):
        raise DoubtError(f"That kind of file cannot be read. {_KINDS}")
    return _workbook_text(data) if data.startswith(_ZIP) else as_text(data)


def _workbook_text(data: bytes) -> str:
    try:
        if sum(part.file_size for part in ZipFile(BytesIO(data)).infolist()) > MAX_BYTES:
            raise DoubtError(f"it unpacks to over {MAX_BYTES:,} bytes")
        from openpyxl import load_workbook

        sheets = load_workbook(BytesIO(data), data_only=True, read_only=True)
        rows = (row for sheet in sheets for row in sheet.values)
        return "\n".join("\t".join(str(cell) for cell in row if cell is not None) for row in rows)
    except Exception as error:  # openpyxl has no one exception for a file that it cannot read.
        raise DoubtError(f"That file cannot be read as a workbook: {error}. {_KINDS}") from None
