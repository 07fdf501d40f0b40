"""A notebook runs whole and once, and its bot plays as it does in Jupyter."""

import json
from textwrap import indent

import pytest

from doubt_widget.classroom import class_tournament
from doubt_widget.classroom.tournament import running
from doubt_widget.classroom.tournament.entries import _PLAIN_MODULES, read_entries
from doubt_widget.classroom.tournament.notebooks import NOT_COPIED
from tests.tournament.handing_in import GOOD, NOTEBOOKS, good_if, hand_in, notebook, reasons

USES_P = good_if("P == 0.3")
# Each notebook takes a second to start, so each has many cases. A bot forfeits if one is missed.
NOTEBOOK_CELLS = {
    "changes": [
        "CFG = {'p': 0.1}\ndef tune(cfg):\n    cfg['p'] = 0.9\nRANKS = []",
        *("tune(cfg=CFG)", "[RANKS.append(r) for r in 'AKQ']", "globals()['A'] = 1"),
        *("exec('B = 2')", "1 + 2", "C = _", "open('saved.txt', 'w').write('4')"),
        "if __name__ == '__main__':\n    D = 5",
        good_if("(CFG['p'], RANKS, A, B, C, D) == (0.9, list('AKQ'), 1, 2, 3, 5)"),
        "old = my_bot\ndef my_bot(view, rng):\n    assert open('saved.txt').read() == '4'\n"
        "    return old(view, rng)",
    ],
    "magics": [
        *("%load_ext autoreload\n%autoreload 2\n%matplotlib inline\nlen?\n%time Q = 0.1", "ls"),
        *("R = %time Q + 0.1", "\n%%capture\n!pip install absent\nP = round(Q + R, 1)"),
        *("%%bash\ntouch SHELL_RAN", "!touch SHELL_RAN", "lines = !echo 1\nP += len(lines)"),
        *("pip install absent", "%pip install absent", "%sx touch SHELL_RAN"),
        "import subprocess\nsubprocess.check_call(['no-such-python', '-m', 'pip', 'install', 'x'])",
        *("import asyncio\nS = await asyncio.sleep(0, 1)", ">>> T = 2", "    U = 3"),
        *("%%writefile more.py\nV = 4", "%run more.py", "import os\nW = os.listdir()"),
        good_if("(P, S, T, U, V) == (0.3, 1, 2, 3, 4) and 'SHELL_RAN' not in W").replace(
            "    if view", "    %pwd\n    !echo\n    display(view)\n    if view"
        ),
    ],
    "an object": [
        "import doubt_widget as dw, functools, numpy as np\nfrom random import random",
        "from dataclasses import dataclass\n@dataclass\nclass Settings:\n    p: float = 0.3",
        "@functools.cache\ndef steps(n):\n    return n and 1 + steps(n - 1)",
        "%%time\nclass Mine:\n    def __call__(self, view, rng):\n"
        "        is_bold = random() + np.random.rand() < Settings().p * steps(3)\n"
        "        return dw.bots.get('bluffer' if is_bold else 'honest')(view, rng)\n"
        "my_bot = Mine()",
    ],
    "failing": [
        *("answer = 4 +", "P = 0.3\nraise KeyError('an exercise')\nP = 0", USES_P, "input()"),
        *(
            "%%capture\nimport absent",
            "exit()",
            "%run absent.py",
            "if 1:\n  1\n 2",
            "for n in range(10**5):\n    print(n)",
        ),
    ],
    "the bot in writefile": ["%%writefile mine.py\n" + GOOD],
    "helped/work": [
        *("import sys\nsys.path.append('lib')\nimport helpers, code", "helpers.P = 0.3"),
        good_if("__import__('helpers').p() == 0.3 and __import__('late').P == 1"),
    ],
    "locked": ["import threading\nLOCK = threading.Lock()", good_if("not LOCK.locked()")],
    "patched": ["import math\nmath.P = 0.3", GOOD.replace("0.2", "getattr(math, 'P', 0.9)")],
}
RUN_AGAIN = {"locked", "patched"}
OLD_FORMAT = {
    "nbformat": 3,
    "nbformat_minor": 0,
    "metadata": {},
    "worksheets": [
        {
            "metadata": {},
            "cells": [{"cell_type": "code", "input": GOOD, "language": "python", "outputs": []}],
        }
    ],
}
LAZY = "__import__('helpers').P == {p} == float(open('p.txt').read())"
FILES = {
    "helped/lib/helpers.py": "P = 0\ndef p(): return P",
    "helped/lib/late.py": "P = 1",
    "helped/code.py": "# IPython needs Python's own module of this name.",
    "old format.ipynb": json.dumps(OLD_FORMAT),
    "a script runs whole.py": USES_P + "P = []\n[P.append(0.3) for _ in 'a']\nP = P[0]",
    "installs.py": f"import subprocess\nsubprocess.run(['no-such/pip', 'install', 'x'])\n{GOOD}",
    "exported.py": f"# In[1]:\nget_ipython().system('ls')\n1 / 0\n# In[2]:\n{GOOD}",
    "pasted.py": f"!pip install absent\n{GOOD}",
    **{f"helpers {p}/bot.py": "import helpers\n" + good_if(LAZY.format(p=p)) for p in (1, 2)},
    **{f"helpers {p}/helpers.py": f"P = {p}" for p in (1, 2)},
    **{f"helpers {p}/p.txt": str(p) for p in (1, 2, 3)},
    "helpers 3/bot.py": "import sys\nsys.path.append('lib')\n" + good_if(LAZY.format(p=3)),
    "helpers 3/lib/helpers.py": "P = 3",
    **{f"package {p}/a/bot.py": f"from lib.odds import P\n{good_if(f'P == {p}')}" for p in (1, 2)},
    **{f"package {p}/a/lib/odds.py": f"P = {p}" for p in (1, 2)},
    "canvas_1_1_helpers.py": "P = 0",
    "canvas_1_2_bot.py": "from helpers import P\n" + USES_P,
    "canvas_1_3_helpers-1.py": "P = 0.3",
    "loose.py": "from tables import P\nopen('p.json', 'a').write('0')\n" + USES_P,
    "tables.py": "P = float(open('p.json').read())",
    "p.json": "0.3",
}
STUDENTS = {
    name.split("/")[0].split(".")[0].split("_")[0] for name in [*FILES, *NOTEBOOK_CELLS]
} - {"tables", "p"}


def logs_its_run(log, name):
    return f"with open({str(log)!r}, 'a') as log:\n    print({name!r}, file=log)"


@pytest.fixture(scope="module")
def log(tmp_path_factory):
    return tmp_path_factory.mktemp("log") / "runs.txt"


@pytest.fixture(scope="module")
def folder(tmp_path_factory, log):
    notebooks = {
        f"{name}.ipynb": notebook(*cells, logs_its_run(log, name))
        for name, cells in NOTEBOOK_CELLS.items()
    }
    blank = {"blank.ipynb": (NOTEBOOKS / "06-write-a-bot.ipynb").read_bytes()}
    return hand_in(tmp_path_factory.mktemp("class"), FILES | notebooks | blank)


@pytest.fixture(scope="module")
def board(folder):
    return class_tournament(folder, games=len(STUDENTS) + 4, seconds=60, n_jobs=2)


@pytest.mark.parametrize("name", sorted(STUDENTS))
def test_it_plays(board, name):
    assert reasons(board).get(name) is None
    (place,) = (place for place in board.places if place.name == name)
    assert (place.games > 0, place.forfeits) == (True, 0)


def test_lesson_six_left_blank_is_the_only_problem(board):
    assert {place.name for place in board.places} == STUDENTS
    assert reasons(board) == {
        "blank": "The bot returns the ... of an exercise that is still blank."
    }


def test_a_notebook_runs_once_unless_its_bot_cannot_be_copied(board, log):
    runs = log.read_text().splitlines()
    assert {name for name in NOTEBOOK_CELLS if runs.count(name) != 1} == RUN_AGAIN


def test_each_cell_that_fails_is_named_in_the_students_row(board):
    notes = {name: note for name, note in board.notes.items() if note}
    assert notes == dict.fromkeys(RUN_AGAIN, NOT_COPIED) | {
        "exported": "The cell at line 1 raised ZeroDivisionError: division by zero.",
        "failing": (
            "Cell 2 raised SyntaxError: invalid syntax. Cell 3 raised KeyError: 'an exercise'. "
            "Cell 5 raised EOFError: EOF when reading a line. "
            "Also unfinished: cell 6, cell 7, cell 8, cell 9."
        ),
    }
    assert notes["failing"] in repr(board)


def test_a_cell_that_hangs_or_ends_python_is_named_and_the_rest_go_on(tmp_path, monkeypatch):
    monkeypatch.setattr(running, "LOAD_ALLOWANCE", 3 / 60)
    cells = ["import os\nos._exit(1)", USES_P + "import time\ntime.sleep(600)", "P = 0.3"]
    deaf = "while True:\n    try:\n        __import__('time').sleep(600)\n    except: pass"
    files = {"Ada.ipynb": notebook(*cells), "Bo.ipynb": notebook(deaf, GOOD)}
    board = class_tournament(hand_in(tmp_path, files), games=4, seconds=60, n_jobs=2)
    assert reasons(board) == {}
    assert board.notes["Ada"] == (
        "Cell 2 stopped Python itself, and was left out. Cell 3 was stopped after 3 s."
    )
    assert board.notes["Bo"] == "Cell 2 took over 3 s, and was left out."


def test_a_withdrawn_notebook_has_its_failed_cells_in_its_row(tmp_path):
    files = {"Ada.ipynb": notebook("import absent\n" + GOOD)}
    (problem,) = class_tournament(hand_in(tmp_path, files), seconds=60, n_jobs=1).problems
    assert problem.reason == (
        "my_bot is not defined when the notebook has run. "
        "Cell 2 raised ModuleNotFoundError: No module named 'absent'."
    )


def test_lesson_six_plays_and_leaves_the_teachers_files_alone(tmp_path, data_folder, capfd):
    solved = json.loads((NOTEBOOKS / "solutions/06-write-a-bot.ipynb").read_bytes())
    cells = ["".join(cell["source"]) for cell in solved["cells"] if cell["cell_type"] == "code"]
    cells = [cell.replace("games=400", "games=8") for cell in cells]  # To be quick.
    cells += ["answer = 64%\nlesson.check(5, answer)", "assert all(lesson.solved)"]
    cells += ["table.act(dw.Doubt())\ntable.run()"]
    cells += ["dw.Room(host='127.0.0.1', port=0)", "dw.Rehearsal(students=4)"]
    folder = hand_in(tmp_path, {"Ada.ipynb": notebook(*cells)})
    board = class_tournament(folder, games=4, seconds=60, n_jobs=1)
    assert reasons(board) == {}
    refusal = "raised DoubtError: A room cannot be opened during a class tournament."
    assert board.notes["Ada"] == f"Cell {len(cells)} {refusal} Cell {len(cells) + 1} {refusal}"
    assert (data_folder.exists(), [*folder.iterdir()]) == (False, [folder / "Ada.ipynb"])
    assert capfd.readouterr() == ("", "")


def test_what_a_bot_writes_is_thrown_away(board, folder):
    assert (folder / "p.json").read_text() == "0.3"
    assert not list(folder.rglob("__pycache__"))


@pytest.mark.parametrize(
    ("line", "needs_its_folder"),
    [
        ("import random, math; from collections import Counter; dw.odds(view)", False),
        ("open('memory.txt', 'a')", True),
        ("import math, helpers", True),
        ("from pathlib import Path", True),
        ("from . import helpers", True),
        ("import doubt_widget.lab", True),
        ("__import__('helpers')", True),
        ("exec(CODE)", True),
        ("dw.Game.load('game.json')", True),
        ("getattr(dw, 'sample_games')(view)", True),
    ],
)
def test_only_code_with_no_way_to_a_file_plays_outside_its_folder(tmp_path, line, needs_its_folder):
    files = {"Ada.py": GOOD.replace("    if view", f"    {line}\n    if view")}
    (entry,), _ = read_entries(hand_in(tmp_path, files), tmp_path)
    assert bool(entry.program.files) == needs_its_folder


def test_a_bot_with_no_folder_never_gets_the_modules_of_a_student_who_has_one(tmp_path):
    late = f"    import {', '.join(_PLAIN_MODULES)}\n    dw.odds(view)\n"
    files = {f"Ada/{name}.py": "1 / 0" for name in (*_PLAIN_MODULES, "numpy")}
    files["Ada/bot.py"] = "import os\n" + GOOD
    files["Bo.py"] = GOOD.replace('"doubt":\n', '"doubt":\n' + indent(late, "    "))
    result = class_tournament(hand_in(tmp_path, files), games=2, players=2, seconds=60, n_jobs=1)
    assert (len(result.places), reasons(result)) == (2, {})
