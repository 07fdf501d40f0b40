import csv
import json
from pathlib import Path

import pytest
from playwright.sync_api import expect

import doubt_widget as dw
from doubt_widget.classroom.tournament import class_tournament
from doubt_widget.classroom.tournament.entries import read_entries
from doubt_widget.cli import main
from tests.browser.harness import open_page

GOOD = """import doubt_widget as dw

def my_bot(view, rng):  # Olá
    if view.phase == "doubt":
        return dw.Doubt() if rng.random() < 0.2 else dw.Accept()
    rank = rng.choice(view.ranks)
    true = [card for card in view.hand if card.rank == rank]
    return dw.Play((true or view.hand[:1])[: view.max_cards], rank)
"""


def bot_that(body):
    return f"import os, sys, time\ndef my_bot(view, rng):\n    {body}\n"


def notebook(*cells):
    made = [{"cell_type": "code", "source": cell.splitlines(True)} for cell in cells]
    return json.dumps({"cells": [{"cell_type": "markdown", "source": "# Title"}, *made]})


def hand_in(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content if isinstance(content, bytes) else content.encode())
    return folder


def reasons(leaderboard):
    return {problem.name: problem.reason for problem in leaderboard.problems}


def read_csv(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


CLASS = {f"{name}.py": GOOD for name in ("Ada", "Bo", "Cy", "Di", "Ed")}
WITHDRAWN = {
    "syntax.py": ("def my_bot(view, rng)\n    pass", "SyntaxError: expected ':' (line 1)"),
    "imports.py": ("import nothing_like_it\n" + GOOD, "No module named 'nothing_like_it' (line 1)"),
    "exits.py": (GOOD + "raise SystemExit(0)", "Loading raised SystemExit"),
    "asks.py": (GOOD + "input()", "EOFError"),
    "empty.py": ("", "empty"),
    "none.py": ("x = 1", "There is no bot"),
    "two.py": ("def a(view, rng): ...\ndef b(view, rng): ...", "could be a or b"),
    "arity.py": ("def my_bot(view): ...", "is not a bot"),
    "guarded.py": ('if __name__ == "__main__":\n    my_bot = 1', "not defined when"),
    "word.py": (b"PK\3\4 a document", "plain text"),
    "packed.zip": (b"PK\3\4", "Hand in the .py or .ipynb file itself"),
    "nul.py": (b"x = 1234\0\1\2", "null bytes"),
    "cut.ipynb": (notebook(GOOD)[:-9], "cut short"),
    "deep.ipynb": ('{"cells":' + "[" * 100_000, "damaged"),
    "typo.ipynb": (notebook(GOOD, "def my_bot(view, rng:\n  1"), "(cell 3, line 1)"),
    "huge.ipynb": (b" " * 20_000_001, "over 20 MB"),
    "prints.py": (bot_that("while True: print(1)"), "printed without end"),
    "dies.py": (bot_that("os._exit(0)"), "stopped Python itself"),
    "hungry.py": (bot_that("raise MemoryError"), "used up the memory"),
}


def test_withdrawn_files_are_reported_and_leave_the_others_results_alone(tmp_path):
    alone = class_tournament(hand_in(tmp_path / "a", CLASS), games=20, seconds=60, n_jobs=1)
    files = CLASS | {name: content for name, (content, _) in WITHDRAWN.items()}
    together = class_tournament(hand_in(tmp_path / "b", files), games=20, seconds=60, n_jobs=2)
    assert together.places == alone.places
    assert sum(place.games for place in alone.places) == 80
    assert [problem.file for problem in together.problems] == sorted(WITHDRAWN)
    for problem in together.problems:
        assert WITHDRAWN[problem.file][1] in problem.reason


@pytest.mark.parametrize(
    ("code", "reason"),
    [
        (bot_that("sum(range(10**15))"), "one move took over 1 s"),
        (GOOD + "while True: pass", "loading the file took over 4 s"),
        (GOOD.replace("    if view", "    __import__('time').sleep(0.1)\n    if view"), "slow"),
    ],
    ids=["move", "load", "slow"],
)
def test_a_bot_that_hangs_is_withdrawn(tmp_path, code, reason):
    folder = hand_in(tmp_path, {"Zed.py": code})
    result = class_tournament(folder, games=4, players=2, seconds=1, n_jobs=1)
    assert reason in reasons(result)["Zed"]


def test_a_bot_that_raises_or_cheats_forfeits_with_its_line_and_a_game(tmp_path):
    files = {
        "Ada.py": GOOD.replace("    if view", "    print(view)\n    if view"),
        "raises.py": bot_that("return 1 / 0"),
        "illegal.py": bot_that("return 'doubt'"),
        "quits.ipynb": notebook("x = 1", bot_that("sys.exit()")),
    }
    result = class_tournament(hand_in(tmp_path, files), games=8, seconds=60)
    why = reasons(result)
    assert why["raises"] == "It raised ZeroDivisionError: division by zero (line 3)."
    assert "moved illegally, with 'doubt'" in why["illegal"]
    assert why["quits"] == "It raised SystemExit (cell 3, line 3)."
    assert all("worker" not in problem.traceback for problem in result.problems)
    for place in result.places:
        assert place.forfeits == (0 if place.name == "Ada" else 8)
        if place.forfeits:
            assert place.wins == 0
            assert place.name in result.game(place.replays["forfeit"]).names


def test_a_bot_plays_alike_however_its_file_was_saved(tmp_path):
    forms = {
        "plain.py": GOOD,
        "bom.py": "\ufeff" + GOOD.replace("\n", "\r\n"),
        "mac.PY": GOOD.replace("\n", "\r"),
        "wide.py": GOOD.encode("utf-16"),
        "ansi.py": GOOD.encode("cp1252"),
        "notepad.py.txt": GOOD,
        "Portal Folder/work.py": GOOD,
        "other.py": GOOD.replace("my_bot", "sly") + "def helper(a, b): ...",
        "wide notebook.ipynb": notebook(GOOD).encode("utf-16"),
        "renamed.py": notebook(GOOD),
        "._plain.py": b"\0\5\26\7",
        ".ipynb_checkpoints/plain.py": "x",
        "notes.txt": "x",
        "plain.pdf": "%PDF",
        "Portal Folder/report.docx": "PK",
    }
    entries, problems = read_entries(hand_in(tmp_path, forms))
    assert problems == []
    assert [entry.name for entry in entries] == [
        *("Portal Folder", "ansi", "bom", "mac", "notepad", "other", "plain", "renamed"),
        *("wide", "wide notebook"),
    ]
    for entry in entries:
        if entry.name != "other":
            assert [source.text for source in entry.sources] == [GOOD]
        assert entry.bot_names == ("sly" if entry.name == "other" else "my_bot",)


def test_only_what_the_bot_needs_is_run_from_a_notebook(tmp_path):
    cells = [
        "%pip install -q doubt-widget\nimport doubt_widget as dw\nfrom math import *",
        "answer = ___ +",
        "for rank in range(3):\n    raise ValueError('an exercise')",
        "dw.simulate(None)",
        "ODDS = {}\nSEEN = []\nLIMIT = 0\nMORE = []",
        "for key in 'ab':\n    ODDS[key] = floor(1.5)\nSEEN.append(2)",
        "def tune():\n    global LIMIT\n    LIMIT = 3\ndef fill(box):\n    box.append(4)",
        "tune()\nfill(MORE)",
        "def my_bot(view, rng):\n    return 'an early try'",
        "%%time\nclass Mine:\n    def __call__(self, view, rng):\n"
        "        rank = 1\n"
        "        assert (ODDS, SEEN, LIMIT, MORE) == ({'a': rank, 'b': 1}, [2], 3, [4])\n"
        "        return dw.bots.get('honest')(view, rng)\nmy_bot = Mine()",
        "results = dw.simulate([my_bot] * 99)\nlesson.check(my_bot)",
    ]
    folder = hand_in(tmp_path, {"Ada.ipynb": notebook(*cells)})
    result = class_tournament(folder, games=4, seconds=60, n_jobs=1)
    assert result.problems == ()
    assert sorted(place.name for place in result.places)[:2] == ["Ada", "built-in 1 / honest"]


def test_the_command_writes_a_page_a_spreadsheet_and_games(tmp_path, capsys):
    names = ["=1+1", "@Ed", "007", "MAR-1", "a;=2+2", "Zoë, 'Z' & co"]
    files = {f"{name}.py": GOOD for name in names}
    files["broken.py"] = "raise ValueError('<script>alert(1)</script>')\n" + GOOD
    folder = hand_in(tmp_path, files)
    arguments = ["tournament", str(folder), "--games=24", "--rules=cheat", "--seconds=60"]
    assert main(arguments) == 0
    assert "broken: withdrawn. Loading raised ValueError" in capsys.readouterr().out

    rows = read_csv(folder / "results/leaderboard.csv")
    as_text = {"'=1+1", "'@Ed", "'007", "'MAR-1", "a;'=2+2", "Zoë, 'Z' & co", "broken"}
    assert {row["name"] for row in rows} == as_text
    assert [row["games"] for row in rows] == ["16"] * 6 + [""]
    rates = [float(row["win_rate"]) for row in rows[:-1]]
    assert rates == sorted(rates, reverse=True)
    page = (folder / "results/leaderboard.html").read_text(encoding="utf-8")
    assert "<script>" not in page
    assert "Zoë, &#x27;Z&#x27; &amp; co" in page
    games = sorted(folder.glob("results/games/*.json"))
    assert games
    for saved in games:
        assert f'href="games/{saved.stem}.html"' in page
        assert dw.Game.load(saved).rules == dw.Rules.preset("cheat")


def test_a_replay_that_is_called_a_win_is_one(tmp_path):
    result = class_tournament(hand_in(tmp_path, CLASS), games=40, seconds=60)
    assert result.places[0].wins > 0
    for place in result.places:
        for kind, number in place.replays.items():
            game = result.game(number)
            assert (game.winner == game.names.index(place.name)) == (kind == "won")
    with pytest.raises(dw.DoubtError, match="was not kept"):
        result.game(999)


def test_two_files_of_one_name_stay_apart(tmp_path):
    entries, _ = read_entries(hand_in(tmp_path, {"Ada.py": GOOD, "Ada.ipynb": notebook(GOOD)}))
    assert [entry.name for entry in entries] == ["Ada.ipynb", "Ada.py"]


def test_with_no_bot_that_loads_the_reasons_are_still_written(tmp_path):
    assert main(["tournament", str(hand_in(tmp_path, {"Ada.py": "x = 1"}))]) == 1
    (row,) = read_csv(tmp_path / "results/leaderboard.csv")
    assert row["problem"].startswith("There is no bot")


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({}, "no .py or .ipynb file"),
        ({"games": 0}, "games must be"),
        ({"players": 11}, "number of players"),
        ({"seconds": float("nan")}, "seconds must be"),
        ({"n_jobs": 0}, "number of jobs"),
    ],
)
def test_bad_arguments_are_refused(tmp_path, options, message):
    with pytest.raises(dw.DoubtError, match=message):
        class_tournament(tmp_path, **options)


def test_lesson_six_can_be_handed_in_as_it_stands(tmp_path):
    notebooks = Path(__file__).parents[2] / "notebooks"
    files = {
        "blank.ipynb": (notebooks / "06-write-a-bot.ipynb").read_bytes(),
        "solved.ipynb": (notebooks / "solutions/06-write-a-bot.ipynb").read_bytes(),
    }
    result = class_tournament(hand_in(tmp_path, files), games=8, seconds=60)
    forfeits = {place.name: place.forfeits for place in result.places}
    assert (forfeits["solved"], "blank" in forfeits) == (0, False)
    assert reasons(result) == {
        "blank": "The bot returns the ... of an exercise that is still blank."
    }


def test_another_lesson_has_no_bot_but_a_function_that_plays_is_one(tmp_path):
    lessons = (Path(__file__).parents[2] / "notebooks").glob("0[1-57]-*.ipynb")
    files = {path.name: path.read_bytes() for path in lessons}
    files["terse.py"] = GOOD.replace("my_bot", "f").replace("view", "v")
    entries, problems = read_entries(hand_in(tmp_path, files))
    assert [entry.bot_names for entry in entries] == [("f",)]
    assert [problem.reason.startswith("There is no bot") for problem in problems] == [True] * 6


def test_the_page_says_why_short_games_are_unfinished(tmp_path):
    files = {f"{name}.py": bot_that("return 1 / 0") for name in ("Ada", "Bo")}
    result = class_tournament(hand_in(tmp_path, files), games=2, players=2, seconds=60, n_jobs=1)
    assert [place.unfinished for place in result.places] == [2, 2]
    assert "forfeited hand goes out first" in result.save(tmp_path / "out").read_text("utf-8")


@pytest.mark.browser
def test_a_game_replays_from_the_leaderboard_with_names_as_text(tmp_path, browser):
    name = "<!--<script><img src=x>"
    result = class_tournament(hand_in(tmp_path, {f"{name}.py": GOOD}), games=8, seconds=60)
    winner = result.places[0]
    with open_page(browser) as page:
        page.goto(result.save(tmp_path / "results").as_uri())
        expect(page.get_by_role("cell", name=name)).to_be_visible()
        page.get_by_role("link", name="won").first.click()
        expect(page.get_by_role("status")).to_have_text("The cards are dealt.")
        page.get_by_role("button", name="Next").click()
        expect(page.get_by_role("status")).to_contain_text("claims")
        page.get_by_role("slider").press("End")
        expect(page.get_by_role("status")).to_contain_text(f"{winner.name} wins.")
        expect(page.locator("#places")).to_contain_text(name)
        assert (page.locator("img").count(), page.locator(".card").count()) == (0, 54)
