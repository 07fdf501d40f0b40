"""Both sets of notebooks, each run from top to bottom in a kernel of its own."""

import json
import re
import tomllib
from fractions import Fraction
from pathlib import Path

import nbformat
import pytest
from nbclient import NotebookClient

import doubt_widget as dw
from doubt_widget.classroom import Lesson
from doubt_widget.text.typed_numbers import read_number

ROOT = Path(__file__).parents[2]
STUDENTS = sorted((ROOT / "notebooks").glob("*.ipynb"))
SOLVED = sorted((ROOT / "notebooks/solutions").glob("*.ipynb"))
FIGURES = tomllib.loads(Path(__file__).with_name("figures.toml").read_text(encoding="utf-8"))
PURE_PYTHON = ("00", "01", "02", "03", "05", "quiz")

# Percentages, decimals, fractions and thousands. Small whole numbers are mostly the rules.
FIGURE = re.compile(r"\d+(?:\.\d+)?%|\d+\.\d+|\d+/\d+|\d+(?:,\d{3})+")
CODE_OR_MATHS = re.compile(r"`[^`]*`|\$\$.*?\$\$|\$[^$]*\$|\]\([^)]*\)", re.DOTALL)

SETS_UP = re.compile(r"dw\.Table\(|table\.observe\(")

REPORT = """
import json as _json, sys as _sys
_values = {{}}
for _expression in {expressions!r}:
    _value = eval(_expression)
    _values[_expression] = bool(_value) if "bool" in type(_value).__name__ else float(_value)
print(_json.dumps({{
    "values": _values,
    "solved": lesson.solved if "lesson" in dir() else [],
    "heavy": sorted({{"pandas", "matplotlib", "joblib", "tqdm"}} & set(_sys.modules)),
    "troubles": [
        _table.state[_key] for _table in list(globals().values())
        if isinstance(_table, dw.Table) for _key in ("notice", "failure") if _table.state[_key]
    ],
}}))
"""

# What a student does between cells, which "run all" leaves out.
PLAY_ON = """
import random as _random
for _table in [_table for _table in list(globals().values()) if isinstance(_table, dw.Table)]:
    for _ in range(100 if _table.guess_first else 2):
        _table.run()
        if _table.state["guess"] and _table.state["guess"]["asking"]:
            _table.guess(0.4)
        if _table.game.phase != "over":
            _table.act(dw.bots.get("bluffer")(_table.view, _random.Random(0)))
"""


def named(paths):
    return pytest.mark.parametrize("path", paths, ids=[path.stem for path in paths])


def read(path):
    return nbformat.read(path, as_version=4)


def prose(path):
    cells = read(path).cells
    return " ".join(" ".join(c.source for c in cells if c.cell_type == "markdown").split())


def run(path, folder, *, expressions=(), play=False):
    """The notebook's own outputs, and a report from its kernel at the end."""
    notebook = read(path)
    own = [cell for cell in notebook.cells if cell.cell_type == "code"]
    tables = [i for i, c in enumerate(notebook.cells) if c in own and SETS_UP.search(c.source)]
    if play and tables:
        notebook.cells.insert(tables[-1] + 1, nbformat.v4.new_code_cell(PLAY_ON))
    notebook.cells.append(nbformat.v4.new_code_cell(REPORT.format(expressions=list(expressions))))
    where = {"metadata": {"path": str(folder)}}
    NotebookClient(notebook, timeout=300, startup_timeout=300, resources=where).execute()
    outputs = [output for cell in own for output in cell.outputs]
    # Matplotlib says so on a new machine, and only if the machine is slow.
    warnings = [o.text for o in outputs if o.get("name") == "stderr" and "font cache" not in o.text]
    assert warnings == []
    report = json.loads("".join(o.text for o in notebook.cells[-1].outputs if o.name == "stdout"))
    assert report["troubles"] == []
    if path.name.startswith(PURE_PYTHON):
        assert report["heavy"] == []
    return outputs, report


def expressions_of(path):
    return {e for listed in FIGURES.get(path.stem, {}).values() for e in listed if e != "given"}


def disagreements(path, values):
    return [
        (text, expression, values[expression])
        for text, expressions in FIGURES.get(path.stem, {}).items()
        for expression in expressions
        if expression != "given" and not agrees(text, values[expression])
    ]


def agrees(text, value):
    """Whether `value` is True, or rounds to the figure `text`."""
    if isinstance(value, bool):
        return value
    places = len(text.partition(".")[2].rstrip("%")) + 2 * text.endswith("%")
    slack = 1e-9 if "/" in text else Fraction(1, 2 * 10**places)
    return abs(read_number(text) - Fraction(value)) <= slack


@pytest.mark.parametrize(
    ("text", "right", "wrong"),
    [("25.3%", 0.2532, 0.2536), ("1/3", 1 / 3, 0.333), ("−4", -4.0, 4.0), ("far", True, False)],
)
def test_a_figure_agrees_only_with_what_rounds_to_it(text, right, wrong):
    assert agrees(text, right)
    assert not agrees(text, wrong)


@named(SOLVED)
def test_a_solved_lesson_passes_every_check_and_its_prose_is_true(path, tmp_path):
    _, report = run(path, tmp_path, expressions=expressions_of(path), play=True)
    assert report["solved"] == [True] * len(Lesson(int(path.name[:2])).solved)
    assert disagreements(path, report["values"]) == []


@named(STUDENTS)
def test_a_students_notebook_runs_with_its_exercises_blank(path, tmp_path):
    is_lesson = (path.parent / "solutions" / path.name).exists()
    expressions = () if is_lesson else expressions_of(path)
    outputs, report = run(path, tmp_path, expressions=expressions, play=not is_lesson)
    shown = [output.get("data", {}).get("text/plain", "") for output in outputs]
    assert sum(text.startswith("✎ Your turn.") for text in shown) == len(report["solved"])
    assert not any(report["solved"])
    assert is_lesson or disagreements(path, report["values"]) == []


@named([*SOLVED, *(path for path in STUDENTS if path.stem in ("00-play", "quiz"))])
def test_every_figure_in_the_prose_is_accounted_for(path):
    text, listed = prose(path), FIGURES.get(path.stem, {})
    assert set(FIGURE.findall(CODE_OR_MATHS.sub("", text))) - set(listed) == set()
    assert [figure for figure in listed if figure not in text] == []


def test_the_live_plot_marks_the_play_on_screen(monkeypatch):
    cells = [cell.source for cell in read(SOLVED[6]).cells if cell.cell_type == "code"]
    table = dw.Table(seats=["counter"] * 3, seed=1, hand_size=6)
    table.run()
    plot, drawn = dw.plots.hand_sizes, []

    def plot_and_keep(game, ax):
        drawn.append(ax)
        return plot(game, ax=ax)

    monkeypatch.setattr(dw.plots, "hand_sizes", plot_and_keep)
    (live,) = [cell for cell in cells if "table.observe(" in cell]
    exec(f"{cells[0]}\n{live}", {"table": table})
    table.seek(5)
    marked = [ax.lines[-1].get_xdata()[0] for ax in drawn]
    assert marked == [table.game.plays, table.game.at(5).plays]
    assert marked[0] > marked[1] > 0


def test_the_first_notebook_shows_no_hand_behind_the_curtain():
    (cell,) = [cell.source for cell in read(STUDENTS[0]).cells if "def follow" in cell.source]
    table = dw.Table(seats=["human", "human"], seed=1)
    notebook = {"table": table}
    exec(cell, notebook)
    for _ in range(2):
        table.act(dw.Play(table.view.hand[:1], "A") if table.view.phase == "play" else dw.Accept())
        assert table.state["hand"] is None
        assert re.findall(r"\b(?:[2-9AJQK]|10)[CDHS]\b", notebook["screen"].value) == []
    notebook["table"] = dw.Table(seed=1)
    notebook["follow"]()
    assert str(notebook["table"].view.hand) in notebook["screen"].value


def test_the_course_has_eight_lessons():
    assert [path.name[:2] for path in SOLVED] == [f"0{number}" for number in range(1, 9)]


@named(SOLVED)
def test_a_lesson_has_goals_a_table_and_numbered_exercises(path):
    code = "\n".join(cell.source for cell in read(path).cells if cell.cell_type == "code")
    numbers = [str(n) for n in range(1, len(Lesson(int(path.name[:2])).solved) + 1)]
    assert len(numbers) >= 4
    assert re.findall(r"\*\*Exercise (\d)\.\*\*", prose(path)) == numbers
    assert re.findall(r"lesson\.check\((\d),", code) == numbers
    assert "By the end you can" in prose(path)
    assert "dw.Table(game=lesson.position()" in code


@named([*STUDENTS, *SOLVED])
def test_a_notebook_is_clean_and_its_links_lead_somewhere(path):
    notebook = read(path)
    nbformat.validate(notebook)
    assert notebook.metadata.kernelspec.name == "python3"
    assert not any(cell.get("outputs") for cell in notebook.cells)
    links = re.findall(r"\]\(([^)]+\.ipynb)\)", prose(path))
    assert [link for link in links if not (path.parent / link).exists()] == []


@named(SOLVED)
def test_the_guide_plans_45_minutes_for_each_lesson(path):
    guide = (ROOT / "docs/teaching.md").read_text(encoding="utf-8")
    section = guide.split(f"\n## {int(path.name[:2])}. ")[1].split("\n## ")[0]
    assert sum(map(int, re.findall(r"\((\d+)\)[,.]", section))) == 45
    assert f"(../notebooks/solutions/{path.name})" in guide
