"""The research notebook runs, at a small size, and has the search bots of the docs."""

import re
from pathlib import Path

import nbformat
import pytest
from nbclient import NotebookClient

ROOT = Path(__file__).parents[2]
SIZES = "SEARCH_GAMES, EPISODES, CAP, GAMES, SIMULATIONS = "


def test_the_notebook_runs(tmp_path):
    notebook = nbformat.read(ROOT / "examples/research.ipynb", 4)
    cells = [cell for cell in notebook.cells if cell.cell_type == "code"]
    (sizes,) = (cell for cell in cells if cell.source.startswith(SIZES))
    sizes.source = SIZES + "2, 5, 2, 8, 2"
    where = {"metadata": {"path": str(tmp_path)}}
    NotebookClient(notebook, timeout=300, startup_timeout=300, resources=where).execute()
    outputs = [output for cell in cells for output in cell.outputs]
    assert [o for o in outputs if o.get("name") == "stderr" and "font cache" not in o.text] == []
    shown = "\n".join(o.get("data", {}).get("text/plain", "") for o in outputs)
    for words in ("searcher", "trained", "<Solution", "<Game of", "difference_low", "brier"):
        assert words in shown
    assert sum("image/png" in o.get("data", {}) for o in outputs) == 2


@pytest.mark.parametrize("name", ["searcher", "ismcts_bot"])
def test_the_notebook_has_the_bots_that_were_measured(name):
    page = (ROOT / "docs/research.md").read_text(encoding="utf-8")
    (bot,) = re.findall(rf"^def {name}.*?(?=\n```)", page, re.M | re.S)
    assert bot in [cell.source for cell in nbformat.read(ROOT / "examples/research.ipynb", 4).cells]
