import csv
import io
from math import nan
from zipfile import ZipFile

import pytest
from openpyxl import load_workbook
from openpyxl.utils.escape import unescape

from doubt_widget.display.spreadsheets import as_csv, as_workbook


@pytest.mark.parametrize(
    ("value", "cell"),
    [
        *[(text, f"'{text}") for text in ("=1+1", "@Ed", "-2", "007", "MAR-1", "true")],
        ("a;=2+2", "a;'=2+2"),
        ("Zoë, 'Z' & \"co\"\nLtd", "Zoë, 'Z' & \"co\"\nLtd"),
        ("Ada\udce9", "Ada?"),
        ("NA", "'NA"),
        (-2, "-2"),
        (True, "TRUE"),
        (nan, ""),
        (None, ""),
    ],
)
def test_a_csv_cell_is_read_as_what_it_was(value, cell):
    data = as_csv([("name", "games"), (value, 3)])
    assert data.startswith(b"\xef\xbb\xbf")
    rows = csv.reader(io.StringIO(data.decode("utf-8-sig"), newline=""))
    assert list(rows) == [["name", "games"], [cell, "3"]]


def test_text_that_nobody_typed_is_guarded_only_as_a_formula():
    data = as_csv([("rank", "name"), ("7", "7"), ("=1", "=1")], untyped=["rank"])
    assert data.decode("utf-8-sig").split() == ["rank,name", "7,'7", "'=1,'=1"]


def test_a_workbook_has_typed_cells_on_several_sheets():
    names = ["=1+1", "#N/A", "007", "true", " Zoë\n"]
    sheets = {"Names": [["name"], *zip(names)], "Rates": [("a", "b", "c"), (0.25, nan, 0)]}
    book = load_workbook(io.BytesIO(as_workbook(sheets)))
    assert [(c.value, c.data_type) for c in book["Names"]["A"][1:]] == [(n, "s") for n in names]
    assert list(book["Rates"].values) == [("a", "b", "c"), (0.25, None, 0)]


@pytest.mark.parametrize("name", ["a\0b\a\x1b\r", "_x0041_", "\uffff\udce9"], ids=ascii)
def test_a_workbook_spells_out_what_xml_cannot_hold(name):
    data = as_workbook({"Names": [["name"], [name]]})
    assert load_workbook(io.BytesIO(data))["Names"].max_row == 2
    with ZipFile(io.BytesIO(data)) as parts:
        assert any(f">{name}<" in unescape(parts.read(p).decode()) for p in parts.namelist())
