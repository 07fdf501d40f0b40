"""The research notebook runs, at a small size, and has the search bot of the docs."""

import re
from pathlib import Path

import nbformat
from nbclient import NotebookClient

ROOT = Path(__file__).parents[2]
SIZES = "SEARCH_GAMES, EPISODES, CAP, GAMES = "


def test_the_notebook_does_all_five(tmp_path):
    notebook = nbformat.read(ROOT / "examples/research.ipynb", 4)
    cells = [cell for cell in notebook.cells if cell.cell_type == "code"]
    (sizes,) = (cell for cell in cells if cell.source.startswith(SIZES))
    sizes.source = SIZES + "2, 5, 2, 8"
    where = {"metadata": {"path": str(tmp_path)}}
    NotebookClient(notebook, timeout=300, startup_timeout=300, resources=where).execute()
    outputs = [output for cell in cells for output in cell.outputs]
    assert [o for o in outputs if o.get("name") == "stderr" and "font cache" not in o.text] == []
    shown = "\n".join(o.get("data", {}).get("text/plain", "") for o in outputs)
    for words in ("searcher", "trained", "<Solution", "<Game of", "difference_low", "brier"):
        assert words in shown
    assert sum("image/png" in o.get("data", {}) for o in outputs) == 2


def test_the_notebook_has_the_search_bot_that_was_measured():
    page = (ROOT / "docs/research.md").read_text(encoding="utf-8")
    (bot,) = re.findall(r"^def searcher.*?(?=\n```)", page, re.M | re.S)
    assert bot in [cell.source for cell in nbformat.read(ROOT / "examples/research.ipynb", 4).cells]
