"""A bot plays as it does in Jupyter, and nothing else in its notebook runs."""

import json
from textwrap import indent

import pytest

from doubt_widget.classroom import class_tournament
from doubt_widget.classroom.tournament.entries import _PLAIN_MODULES, read_entries
from tests.tournament.handing_in import GOOD, NOTEBOOKS, good_if, hand_in, notebook, reasons

SLOW = "def trial(bot):\n    raise TimeoutError('a minute of simulation')"
USES_P = good_if("P == 0.3")
TUNING = "for P in (0.1, 0.2):\n    scores[P] = trial(my_bot)"
NOTEBOOK_CELLS = {
    "tuning": [SLOW, USES_P, "scores = {}", TUNING, "P = 0.3"],
    "tuning a key": [
        *(SLOW, "S = {'p': 0, 'q': 1}", good_if("S == {'p': 0.3, 'q': 1}")),
        *("for p in (1, 2):\n    S['p'] = p\n    trial(my_bot)", "S['p'] = 0.3"),
    ],
    "tuning by a function": [
        *(SLOW, USES_P, "def tune():\n    global P\n    P = trial(my_bot)\ntune()", "P = 0.3")
    ],
    "tuning that is used": [
        "def score(p):\n    return -abs(p - BEST)\nBEST = 0.3",
        *("P = max([0.1, 0.3], key=lambda p: score(p))", "BEST = 0", USES_P),
    ],
    "an earlier try": [SLOW, "T = trial(1)\ndef my_bot(view, rng):\n    return T", GOOD],
    "a bot that wraps its earlier self": [
        *(USES_P, "old = my_bot\ndef my_bot(view, rng):\n    return old(view, rng)", "P = 0.3")
    ],
    "added to": ["P = 0.25\nP += 0.05", USES_P],
    "a default": ["Q = 0.3", USES_P.replace("rng)", "rng, P=Q)", 1), "Q = 0"],
    "changed in place": [
        "from math import *\nimport random\nA = {}\nB = []\nC = 0\nD = []\nE = [[]]\nF = [1, 2]",
        "for key in 'ab':\n    A[key] = floor(1.5)\nB.append(2)",
        "def tune():\n    global C\n    C = 3\ndef fill(box):\n    box.append(4)",
        "def both():\n    tune()\nboth()\nfill(D)",
        "for row in E:\n    row.append(5)\nlast = F.pop()\nsame = F\nsame.append(6)",
        "G = list(range(9))\nrandom.seed(5)\nrandom.shuffle(G)",
        "H = list(range(9))\nrandom.Random(5).shuffle(H)",
        "EXPECTED = {'a': 1, 'b': 1}, [2], 3, [4], [[5]], [1, 6]",
        good_if("(A, B, C, D, E, F) == EXPECTED and G == H != sorted(H)"),
    ],
    "a decorator": [
        "TIPS = []\ndef tip(f):\n    TIPS.append(f)\n    return f",
        *("@tip\ndef first(): return P", good_if("TIPS[0]() == 0.3"), "P = 0.3"),
    ],
    "exercises": [
        *(
            "answer = 4,2%\nlesson.check(2, answer)",
            "for rank in range(3):\n    raise ValueError('an exercise')",
            GOOD,
        ),
        *("dw.simulate(None)", "results = dw.simulate([my_bot] * 99)\nlesson.check(my_bot)"),
    ],
    "a class": [
        "%%time\nclass Mine:\n    def __call__(self, view, rng):\n"
        "        return dw.bots.get(NAME)(view, rng)\nmy_bot = Mine()",
        "import doubt_widget as dw\nNAME = 'honest'",
    ],
    "time": ["%time Q = 0.1", "R = %time Q + 0.1", "\n%%capture\n!ls\nP = round(Q + R, 1)", USES_P],
    "magics": ["%matplotlib inline\nlen?\nP = 0.3", "%%bash\nP=1", "pip install x", "ls", USES_P],
    "a shell line": ["lines = !exit 1\nP = 0.3 + len(lines)", USES_P],
    "a magic in the bot": [GOOD.replace("    if view", "    %pwd\n    !echo\n    if view")],
    "installs": [
        "import subprocess, sys\ntry:\n    from absent import P\nexcept ImportError:\n"
        "    %pip install absent\n    !pip install absent\n"
        "    subprocess.check_call(['no-such-python', '-m', 'pip', 'install', 'absent'])\n"
        "    P = 0.3",
        USES_P,
    ],
    "an unused import": ["import absent, math", good_if("math.pi")],
    "display": [GOOD.replace("    if view", "    display(view)\n    if view")],
    "await": ["import asyncio\nP = await asyncio.sleep(0, 0.3)", USES_P],
    "main": ["if __name__ == '__main__':\n    P = 0.3", USES_P],
    "walrus": ["print(P := 0.3)", USES_P],
    "prompts": [">>> Q = 0.3", "    P = Q", USES_P],
    "future": ["P = 0.3\nfrom __future__ import annotations", USES_P.replace("view,", "view: V,")],
    "a dataclass": [
        "from dataclasses import dataclass\n@dataclass\nclass S:\n    p: 'float' = 0.3",
        *("import pickle\nP = pickle.loads(pickle.dumps(S())).p", USES_P),
    ],
    "writefile": ["%%writefile helpers.py\nP = 0.3", "import helpers\nP = helpers.P", USES_P],
    "run": ["%%writefile helpers.py\nP = 0.3", "P = 0\n%run helpers.py", USES_P],
    "the bot in writefile": ["%%writefile mine.py\n" + GOOD],
}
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
FILES = {f"{name}.ipynb": notebook(*cells) for name, cells in NOTEBOOK_CELLS.items()} | {
    "old format.ipynb": json.dumps(OLD_FORMAT),
    "tuning in a script.py": "\n".join([*NOTEBOOK_CELLS["tuning"], "print(scores[0.1])"]),
    "a script runs whole.py": USES_P + "globals()['P'] = 0.3",
    "exported.py": f"# In[1]:\nget_ipython().system('ls')\n{GOOD}\n# In[2]:\ndw.simulate(None)",
    "solved.ipynb": (NOTEBOOKS / "solutions/06-write-a-bot.ipynb").read_bytes(),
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
STUDENTS = {name.split("/")[0].split(".")[0].split("_")[0] for name in FILES} - {"tables", "p"}


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    blank = {"blank.ipynb": (NOTEBOOKS / "06-write-a-bot.ipynb").read_bytes()}
    return hand_in(tmp_path_factory.mktemp("class"), FILES | blank)


@pytest.fixture(scope="module")
def board(folder):
    return class_tournament(folder, games=len(STUDENTS) + 4, seconds=60, n_jobs=1)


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
