"""What a student types in place of the dots, run as a notebook runs it."""

import re
from pathlib import Path

import nbformat
import pytest
from IPython.core.interactiveshell import InteractiveShell
from traitlets.config import Config

NOTEBOOKS = Path(__file__).parents[2] / "notebooks"


@pytest.fixture
def shell(monkeypatch):
    shell = InteractiveShell(config=Config(HistoryManager={"enabled": False}))
    monkeypatch.setattr("IPython.get_ipython", lambda: shell)
    return shell


def run(shell, cell):
    *lines, last = shell.transform_cell(cell).rstrip().split("\n")
    exec("\n".join(lines), shell.user_ns)
    return eval(last, shell.user_ns)


def verdict(shell, lesson, exercise, typed):
    return feedback(shell, lesson, exercise, typed).status


def feedback(shell, lesson, exercise, typed):
    (path,) = NOTEBOOKS.glob(f"0{lesson}-*.ipynb")
    cells = [c.source for c in nbformat.read(path, as_version=4).cells if c.cell_type == "code"]
    (cell,) = [cell for cell in cells if f"lesson.check({exercise}, answer)" in cell]
    imports = "from math import comb\nfrom doubt_widget.classroom import Lesson"
    run(shell, f"{imports}\nlesson = Lesson({lesson})\nb = 1 / 3\nlesson")
    return run(shell, cell.replace("...", typed))


RIGHT = {
    (1, 1): ["33%", "33 %", "33,3%", "0,33", "1/3", "1 in 3", "⅓", "33 per cent", "b"],
    (1, 2): ["2,310,789,600", "2.310.789.600", "2 310 789 600", "2'310'789'600", "comb(36, 13)"],
    (1, 4): ["3", "03", "3 Kings", "(1 +\n2)", "3  # I think"],
    (2, 2): ["14/36", "0.39", '"39%"', "“39%”", "...39%", "0.39...", "0,14/(14% + 0,22)"],
    (2, 4): ["0.23", "0.24", "23%", "14/60"],
    (3, 1): ["-2,4", "−2.4", "-2,400", "-2.400"],
    (3, 3): ["same", "Same", "the same", '"same"', "‘same’", "same."],
    (3, 5): ["0,06", "6%", ",06"],
    (4, 4): ["b", "B", "(b)", "b)"],
    (6, 2): ["4,244%", "4.244%", "±4%"],
    (6, 3): ["1,600", "1.600", "1600"],
}
WRONG = {
    (1, 1): ["25%", "0,25", "33", "no idea", "dunno", "comb(36, 13", "?"],
    (1, 2): ["2.310.789.601", "2,310"],
    (2, 4): ["0.22", "0.25"],
    (3, 3): ["lower", "smaller"],
    (6, 3): ["1.6", "1,60"],
}


@pytest.mark.parametrize(("status", "table"), [("right", RIGHT), ("wrong", WRONG)])
def test_whatever_is_typed_gets_a_verdict(shell, status, table):
    got = {
        (lesson, exercise, typed): verdict(shell, lesson, exercise, typed)
        for (lesson, exercise), answers in table.items()
        for typed in answers
    }
    assert got == dict.fromkeys(got, status)


NOTATION = {
    "power with **": ["1-0.95^20", "1 - 0,95^20", "1 - 95%^20", "2^3", "b^2", "1 - 0.95²⁰"],
    "power of a half": ["sqrt(2)", "1.96 * sqrt(0.25 * 0.75 / 400)", "√2"],
    "comb(5, 2)": ["C(36,13)", "C(36, 13)/C(39, 13)", "nCr(36, 13)", "36 choose 13", "36C13"],
    "factorial(5)": ["13!", "36!/(13!*23!)", "factorial(13)"],
    "needs a *": ["4 × 400", "4x400", "4 · 400", "1.96(0.02)", "(1 - 0.3)(0.5)"],
    "import math": ["math.sqrt(2)"],
    "divides with /": ["(1 + 2) ÷ 3"],
    "minus is the -": ["1 − 0.95**20"],
}


@pytest.mark.parametrize("words", NOTATION)
def test_school_notation_gets_a_line_on_how_python_writes_it(shell, words):
    told = {typed: feedback(shell, 6, 5, typed).text for typed in NOTATION[words]}
    assert {typed: text for typed, text in told.items() if words not in text} == {}


def test_a_function_that_the_student_imported_is_called(shell):
    run(shell, "from math import sqrt\nsqrt")
    assert verdict(shell, 6, 2, "1.96 * sqrt(0.25 * 0.75 / 400)") == "right"


@pytest.mark.parametrize(
    ("cell", "line"),
    [("0.95^20", "a power with"), ("x = sqrt(2)", "square root"), ("5!", "factorial"), ("y", "")],
)
def test_any_other_cell_gets_the_line_under_its_error(shell, capsys, monkeypatch, cell, line):
    for name in ("showtraceback", "showsyntaxerror"):
        monkeypatch.setattr(shell, name, lambda *arguments, **options: None)
    verdict(shell, 6, 5, "...")
    verdict(shell, 6, 5, "...")
    assert not shell.run_cell(cell).success
    assert [line in printed for printed in capsys.readouterr().out.splitlines()] == [True] * bool(
        line
    )


@pytest.mark.parametrize("typed", ["...", ""])
def test_an_answer_that_is_left_out_is_blank(shell, typed):
    assert verdict(shell, 1, 1, typed) == "blank"


def test_other_python_means_what_it_always_does(shell):
    verdict(shell, 1, 1, "1 / 3")
    assert shell.user_ns["answer"] == 1 / 3
    assert run(shell, "answer = 2,310\nanswer") == (2, 310)
    assert run(shell, "third = 1 / 3\nanswer = third\nlesson.check(1, answer)")
    with pytest.raises(SyntaxError):
        run(shell, "x = 5%\nanswer = x\nlesson.check(1, answer)")


def test_every_blank_answer_is_checked_in_the_form_that_is_looked_for():
    for path in NOTEBOOKS.glob("0[1-7]*.ipynb"):
        for cell in nbformat.read(path, as_version=4).cells:
            if "answer = ..." in cell.source:
                assert re.fullmatch(r"answer = \.{3}\nlesson\.check\(\d, answer\)", cell.source)
