"""The workbook and the CSV files."""

import shutil
import subprocess
from datetime import UTC, datetime, timedelta

import pandas as pd
import pytest
from openpyxl import load_workbook

import doubt_widget as dw
from doubt_widget.class_data.columns import TABLES, is_names


def test_a_workbook_has_every_row_its_date_and_a_codebook(results, tmp_path):
    results.export(tmp_path / "class.xlsx")
    book = load_workbook(tmp_path / "class.xlsx")
    *sheets, codebook = book
    assert {s.title: s.max_row - 1 for s in sheets} == {t: len(getattr(results, t)) for t in TABLES}
    assert (book["people"]["A2"].value, book["people"]["A2"].data_type) == ("=Ana", "s")
    assert book["games"]["C2"].value == str(results.games["seed"][0])
    assert datetime.now(UTC) - datetime.fromisoformat(book["about"]["A2"].value) < timedelta(1)
    explained = [(table, column) for table, column, meaning in codebook.values if meaning]
    assert explained[1:] == [(sheet.title, cell.value) for sheet in sheets for cell in sheet[1]]
    assert (results.codebook("pt")["meaning"] != results.codebook()["meaning"]).all()
    with pytest.raises(dw.DoubtError, match=r"\.xlsx or \.csv"):
        results.export(tmp_path)


def test_only_what_people_typed_is_guarded_in_a_csv_file(results, tmp_path):
    files = results.export(tmp_path / "class.csv")
    assert [file.name for file in files] == [f"class-{t}.csv" for t in (*TABLES, "codebook")]
    assert pd.read_csv(files[0])["name"][0] == "'=Ana"
    assert results.plays["rank"].eq("7").any()
    for title, file in zip(TABLES, files, strict=False):
        table, read = getattr(results, title), pd.read_csv(file)
        for column in (column for column in table if not is_names(column)):
            wanted = table[column].dropna().tolist()
            # A column of single seats is read as numbers.
            wanted = [int(seat) for seat in wanted] if column == "doubters" else wanted
            is_float = table[column].dtype == float
            wanted = pytest.approx(wanted, rel=1e-12) if is_float else wanted
            assert read[column].dropna().tolist() == wanted, (title, column)


@pytest.mark.skipif(not shutil.which("Rscript"), reason="R is not installed")
def test_r_reads_our_own_values_as_they_are(results, tmp_path):
    results.export(tmp_path / "class.csv")
    script = """
        plays <- read.csv("class-plays.csv"); games <- read.csv("class-games.csv")
        cat(sum(plays$bluff), sum(plays$rank == "7"), plays$cards[1], sprintf("%.0f", games$seed))
    """
    done = subprocess.run(["Rscript", "-e", script], cwd=tmp_path, capture_output=True, text=True)
    plays = results.plays
    wanted = plays["bluff"].sum(), plays["rank"].eq("7").sum(), plays["cards"][0]
    assert done.stdout == " ".join(map(str, [*wanted, *results.games["seed"]]))


def test_results_without_names_have_none(results, tmp_path):
    files = results.export(tmp_path / "class.csv", names=False)
    nameless = results.without_names()
    texts = [*(file.read_text(encoding="utf-8") for file in files), nameless.game(0).to_json()]
    text = "".join([*texts, repr(nameless), repr(nameless.plays["name"].cat.categories)])
    assert [name for name in ("Ana", "Caio", "Gone", "Eva") if name in text] == []
    assert pd.read_csv(files[0])["name"].tolist() == [f"Player {n}" for n in range(1, 6)]
    assert nameless.summary().to_numpy().tobytes() == results.summary().to_numpy().tobytes()
