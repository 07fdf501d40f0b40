"""A table as a CSV file or as a workbook, in which users' text stays text."""

import csv
import io
import math
import re
from collections.abc import Container, Iterable, Mapping, Sequence

# The first row is the header. None and nan are empty cells.
Rows = Iterable[Sequence[object]]

MAX_COLUMN_WIDTH = 60

_DATE_OR_TRUTH_VALUE = re.compile(
    r"true|false|(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*[\W_]*\d[\W\d]*", re.I
)
_MISSING_VALUES = {"NA", "N/A", "n/a", "NaN", "nan", "None", "NULL", "null"}  # To pandas or R.
# Where semicolons divide the columns, what follows one begins a cell.
_INNER_FORMULA = re.compile(r'(?<=[;\t\r\n])(?=[\s"]*[-=+@])')
# A workbook spells what XML cannot hold as _x0007_, so text of that form is spelled out too.
_SPELLED_OUT = re.compile(r"[\x00-\x08\x0b-\x1f\ud800-\udfff\ufffe\uffff]|_(?=x[0-9A-Fa-f]{4}_)")


def as_csv(rows: Rows, untyped: Container[object] = ()) -> bytes:
    """A CSV file. Text that would be read as a formula, a number or a date gets an apostrophe.

    The columns named in `untyped` hold text that no user typed, which is written as it is.
    """
    header, *body = rows
    are_untyped = [column in untyped for column in header]
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(_csv_cell(column, is_untyped=False) for column in header)
    writer.writerows(map(_csv_cell, row, are_untyped) for row in body)
    return text.getvalue().encode("utf-8-sig", "replace")  # The mark tells Excel that it is UTF-8.


def as_workbook(sheets: Mapping[str, Rows]) -> bytes:
    """An .xlsx file with a sheet for each title. Its cells are typed, so text is unchanged."""
    from openpyxl import Workbook
    from openpyxl.styles import Font
    from openpyxl.utils import get_column_letter

    book = Workbook()
    book.remove(book.worksheets[0])
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append([_workbook_cell(value) for value in row])
        for number, column in enumerate(sheet.columns, 1):
            column[0].font = Font(bold=True)
            for cell in column:
                if isinstance(cell.value, str):
                    cell.data_type = "s"  # openpyxl takes =1+1 for a formula, #N/A for an error.
                    cell.quotePrefix = True
            width = max(len(str(cell.value or "")) for cell in column) + 2
            sheet.column_dimensions[get_column_letter(number)].width = min(width, MAX_COLUMN_WIDTH)
        sheet.freeze_panes = "A2"
    file = io.BytesIO()
    book.save(file)
    return file.getvalue()


def _is_empty(value: object) -> bool:
    if isinstance(value, float):
        return math.isnan(value)
    return value is None or (isinstance(value, str) and not value)


def _csv_cell(value: object, is_untyped: bool) -> object:
    """A value for a CSV file. Text that a spreadsheet would misread gets an apostrophe first."""
    if _is_empty(value):
        return ""
    if isinstance(value, bool):
        return "TRUE" if value else "FALSE"  # R reads "True" as text.
    if not isinstance(value, str):
        return value
    text = _INNER_FORMULA.sub("'", value)
    is_word = text[0].isalpha() and not _DATE_OR_TRUTH_VALUE.fullmatch(text)
    # Even untyped text may come from an edited file, so no formula gets through.
    is_plain = text[0].isalnum() if is_untyped else is_word and text not in _MISSING_VALUES
    return text if is_plain else f"'{text}"


def _workbook_cell(value: object) -> object:
    """A value for a workbook, with the characters that it cannot hold written as _xHHHH_."""
    if _is_empty(value):
        return None
    if isinstance(value, str):
        return _SPELLED_OUT.sub(lambda found: f"_x{ord(found[0]):04X}_", value)
    return value
