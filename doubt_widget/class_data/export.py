"""Writes a class's tables as a workbook, or as CSV files."""

from __future__ import annotations

import os
from collections.abc import Mapping
from pathlib import Path

import pandas as pd

from doubt_widget.display.spreadsheets import Rows, as_csv, as_workbook
from doubt_widget.engine import DoubtError
from doubt_widget.engine.files import as_path, write_atomically
from doubt_widget.errors import brief

# Text of our own that may look like a number or a date. Nobody typed it, so it stays as it is.
_OWN_TEXT = ("rank", "cards", "doubters", "seed", "recorded", "meaning")


def write(tables: Mapping[str, pd.DataFrame], path: str | os.PathLike[str]) -> list[Path]:
    """Write the tables in the form that the suffix of `path` asks for, and return the files."""
    file = as_path(path) if isinstance(path, str | os.PathLike) else Path()
    if file.suffix.lower() == ".xlsx":
        files = {file: as_workbook({title: cells(table) for title, table in tables.items()})}
    elif file.suffix.lower() == ".csv":
        files = {
            file.with_stem(f"{file.stem}-{t}"): csv_of(cells(table)) for t, table in tables.items()
        }
    else:
        raise DoubtError(f"Give a file name that ends in .xlsx or .csv, not {brief(path)}.")
    for target, content in files.items():
        write_atomically(target, content)
    return list(files)


def csv_of(rows: Rows) -> bytes:
    return as_csv(rows, untyped=_OWN_TEXT)


def cells(table: pd.DataFrame) -> list[list[object]]:
    """The header and then the rows, with None for what is missing."""
    if "seed" in table:  # A spreadsheet keeps only 15 digits of a number.
        table = table.astype({"seed": "string"})
    rows = table.astype(object).where(table.notna(), None).to_numpy().tolist()
    return [list(table.columns), *rows]
