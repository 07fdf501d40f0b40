import json

import nbformat
import pytest

from scripts.student_notebooks import blanked, main


def test_the_students_notebooks_are_fresh():
    assert main(["--check"]) == 0


@pytest.mark.parametrize(
    ("solved", "blank"),
    [
        ("answer = 13 / 39  # solution\ncheck(answer)", "answer = ...\ncheck(answer)"),
        ("def f(x):\n    return x == 1  # solution", "def f(x):\n    return ..."),
        ("# begin solution\na = 1\nanswer = a\n# end solution\nb", "answer = ...\nb"),
        (
            "def f(x):\n    # begin solution\n    if x:\n        return 1\n    return 2\n"
            "    # end solution",
            "def f(x):\n    return ...",
        ),
        ("solution = solve(game)", "solution = solve(game)"),
    ],
)
def test_solutions_are_blanked(solved, blank):
    assert blanked(solved) == blank


@pytest.mark.parametrize(
    "source",
    [
        "# begin solution\nanswer = 1",
        "answer = f(\n    1\n)  # solution",
        "answer = 1 #Solution",
        "# begin solution\nprint(1)\n# end solution",
    ],
)
def test_a_solution_that_would_leak_is_refused(source):
    with pytest.raises(ValueError, match="can be blanked"):
        blanked(source)


def test_a_stale_notebook_is_reported_and_then_rewritten(tmp_path):
    v4 = nbformat.v4
    output = v4.new_output("stream", text="SECRET")
    cells = [
        v4.new_markdown_cell("The question"),
        v4.new_code_cell("answer = 'SECRET'  # solution", outputs=[output], execution_count=1),
        v4.new_markdown_cell("SECRET", metadata={"tags": ["solution"]}),
    ]
    (tmp_path / "solutions").mkdir()
    nbformat.write(v4.new_notebook(cells=cells), tmp_path / "solutions/01-a.ipynb")
    student = tmp_path / "01-a.ipynb"

    assert main(["--check"], tmp_path) == 1
    assert not student.exists()
    assert main([], tmp_path) == 0
    assert main(["--check"], tmp_path) == 0
    text = student.read_text(encoding="utf-8")
    assert "SECRET" not in text
    assert [cell["source"] for cell in json.loads(text)["cells"]] == [
        ["The question"],
        ["answer = ..."],
    ]
