import csv
import errno
import json
import re

import pytest
from openpyxl import load_workbook
from playwright.sync_api import expect

import doubt_widget as dw
from doubt_widget.classroom import class_tournament
from doubt_widget.classroom.tournament import running
from doubt_widget.classroom.tournament.processes import Processes
from doubt_widget.cli import main
from tests.browser.harness import open_page
from tests.tournament.handing_in import BLANK, GOOD, bot_that, hand_in, notebook, reasons, zipped


def read_csv(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


QUICK = ["--seconds=60", "--jobs=1"]
CLASS = {f"{name}.py": GOOD for name in ("Ada", "Bo", "Cy", "Di", "Ed")}
WITHDRAWN = {
    "syntax.py": ("def my_bot(view, rng)\n    pass", "SyntaxError: expected ':' (line 1)"),
    "imports.py": ("import nothing_like_it\n" + GOOD, "No module named 'nothing_like_it' (line 1)"),
    "exits.py": (GOOD + "raise SystemExit(0)", "Loading raised SystemExit"),
    "asks.py": (GOOD + "input()", "EOFError"),
    "arity.py": ("def my_bot(view): ...", "my_bot is not a bot: it must take two arguments"),
    "guarded.py": ('if __name__ == "__main__":\n    my_bot = 1', "not defined when"),
    "half blank.py": (GOOD.replace("dw.Play(", "... or ("), "still blank"),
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
def test_a_bot_that_hangs_is_withdrawn(tmp_path, monkeypatch, code, reason):
    monkeypatch.setattr(running, "LOAD_ALLOWANCE", 4)
    folder = hand_in(tmp_path, {"Zed.py": code})
    result = class_tournament(folder, games=4, players=2, seconds=1, n_jobs=1)
    assert reason in reasons(result)["Zed"]


def test_hand_ins_that_fail_cost_no_restart_of_the_games(tmp_path, monkeypatch):
    jobs, play = [], Processes.play
    monkeypatch.setattr(Processes, "play", lambda self, job: jobs.append(job) or play(self, job))
    kinds = [BLANK, WITHDRAWN["half blank.py"][0], WITHDRAWN["imports.py"][0]]
    files = CLASS | {f"Blank {number}.py": kinds[number % 3] for number in range(24)}
    result = class_tournament(hand_in(tmp_path, files), games=8, seconds=60, n_jobs=1)
    assert (len(result.places), len(result.problems)) == (5, 24)
    assert [job.is_trial for job in jobs] == [True, False]


@pytest.mark.parametrize(
    ("rival", "processes"),
    [
        (GOOD, 1),
        ("import builtins\nbuiltins.SPOILT = True\n1 / 0\n" + GOOD, 2),
        ("import threading\nthreading.Timer(600, print).start()\n" + GOOD, 2),
    ],
    ids=["sound", "withdrawn", "thread"],
)
def test_a_trial_leaves_nothing_behind_though_its_process_goes_on(tmp_path, rival, processes):
    log = tmp_path / "processes.txt"
    fresh = f"""import builtins, os, helpers
with open({str(log)!r}, "a") as log:
    print(os.getpid(), file=log)
assert not (helpers.LOADS or os.path.exists("saved") or hasattr(builtins, "SPOILT"))
helpers.LOADS.append(open("saved", "w").close())
"""
    files = {"Ada/bot.py": fresh + GOOD, "Ada/helpers.py": "LOADS = []", "Bo.py": rival}
    result = class_tournament(hand_in(tmp_path / "class", files), games=4, seconds=60, n_jobs=1)
    assert "Ada" not in reasons(result)
    loads = log.read_text().split()
    assert (len(loads), len(set(loads))) == (2, processes)


def test_a_bot_that_dies_in_mid_tournament_is_withdrawn_once(tmp_path):
    late = GOOD.replace("    if view", "    if 'Ada' in view.names: os._exit(3)\n    if view")
    files = CLASS | {"Zed.py": "import os\n" + late}
    result = class_tournament(hand_in(tmp_path, files), games=24, seconds=60, n_jobs=2)
    assert [(p.name, p.reason) for p in result.problems] == [
        ("Zed", "It stopped Python itself (exit status 3).")
    ]
    assert sum(place.games for place in result.places) == 4 * 24


def test_a_disk_that_fills_during_the_games_is_not_blamed_on_a_student(tmp_path):
    fill = f"""import pathlib
def full(*arguments):
    raise OSError({errno.ENOSPC}, "")
pathlib.Path.write_bytes = full
"""
    with pytest.raises(dw.DoubtError, match="Free some space"):
        class_tournament(hand_in(tmp_path, {"Ada.py": fill + GOOD}), seconds=60, n_jobs=1)


def test_a_bot_that_raises_or_cheats_forfeits_with_its_line_and_a_game(tmp_path):
    files = {
        "Ada.py": GOOD.replace("    if view", "    print(view)\n    if view"),
        "raises.py": bot_that("return 1 / 0"),
        "illegal.py": bot_that("return 'doubt'"),
        "quits.ipynb": notebook("x = 1", bot_that("sys.exit()")),
        "helped/bot.py": "from helpers import odds\n" + bot_that("odds()"),
        "helped/helpers.py": "def odds():\n    return {}[1]",
    }
    result = class_tournament(hand_in(tmp_path, files), games=20, seconds=60, n_jobs=1)
    why = reasons(result)
    assert why["raises"] == "It raised ZeroDivisionError: division by zero (line 3)."
    assert "moved illegally, with 'doubt'" in why["illegal"]
    assert why["quits"] == "It raised SystemExit (cell 3, line 3)."
    assert why["helped"] == "It raised KeyError: 1 (helpers.py, line 2)."
    assert result.problems == ()
    traceback = result.first_forfeits["helped"].traceback
    assert re.findall('File "(.*)"', traceback) == ["bot.py", "helpers.py"]
    for place in result.places:
        assert place.forfeits == (0 if place.name == "Ada" else 16)
        if place.forfeits:
            assert place.wins == 0
            assert place.name in result.game(result.replays[place.name]["forfeit"]).names


def test_the_command_writes_a_page_a_spreadsheet_and_games(tmp_path, capsys):
    names = ["=1+1", "@Ed", "007", "MAR-1", "a;=2+2", "Zoë, 'Z' & co"]
    files = {f"{name}.py": GOOD for name in names}
    files["broken.py"] = "raise ValueError('<script>alert(1)</script>')\n" + GOOD
    download = hand_in(tmp_path, {"class.zip": zipped(files)}) / "class.zip"
    assert main(["tournament", str(download), "--games=24", "--rules=cheat", *QUICK]) == 0
    results = tmp_path / "class-results"
    assert "broken: withdrawn. Loading raised ValueError" in capsys.readouterr().out

    rows = read_csv(results / "leaderboard.csv")
    as_text = {"'=1+1", "'@Ed", "'007", "'MAR-1", "a;'=2+2", "Zoë, 'Z' & co", "broken"}
    assert {row["name"] for row in rows} == as_text
    assert [row["games"] for row in rows] == ["16"] * 6 + [""]
    rates = [float(row["win_rate"]) for row in rows[:-1]]
    assert rates == sorted(rates, reverse=True)
    header, *cells = load_workbook(results / "leaderboard.xlsx").active.values
    assert list(header) == list(rows[0])
    assert {row[1] for row in cells} == {*names, "broken"}
    assert [row[header.index("win_rate")] for row in cells] == [*rates, None]
    page = (results / "leaderboard.html").read_text(encoding="utf-8")
    assert "<script>" not in page
    assert "Zoë, &#39;Z&#39; &amp; co" in page
    games = sorted(results.glob("games/*.json"))
    assert games
    for saved in games:
        assert f'href="games/{saved.stem}.html"' in page
        assert dw.Game.load(saved).rules == dw.Rules.preset("cheat")


def test_the_command_replaces_only_its_own_results(tmp_path, capsys):
    command = ["tournament", str(hand_in(tmp_path, CLASS)), "--games=8", *QUICK]
    mine = hand_in(tmp_path, {"results/games/game-99.json": "mine"}) / "results/games/game-99.json"
    assert main(command) != 0
    assert mine.read_text() == "mine"
    mine.rename(mine.with_name("kept.json"))
    assert main(command) == main([*command, "--seed=2"]) == 0
    spreadsheet = tmp_path / "results/leaderboard.csv"
    assert sorted(row["name"] for row in read_csv(spreadsheet)) == ["Ada", "Bo", "Cy", "Di", "Ed"]
    spreadsheet.write_text("name,mark")
    capsys.readouterr()
    assert main(command) != 0
    assert "leaderboard.csv is in the way" in capsys.readouterr().err
    assert spreadsheet.read_text() == "name,mark"
    assert mine.with_name("kept.json").read_text() == "mine"


def test_a_replay_that_is_called_a_win_is_one(tmp_path):
    result = class_tournament(hand_in(tmp_path, CLASS), games=40, seconds=60, n_jobs=1)
    assert result.places[0].wins > 0
    for place in result.places:
        for kind, number in result.replays[place.name].items():
            game = result.game(number)
            assert (game.winner == game.names.index(place.name)) == (kind == "won")
    with pytest.raises(dw.DoubtError, match="was not kept"):
        result.game(999)


def test_games_for_places_give_mean_places_and_replays_with_their_discards(tmp_path):
    files = {"Ada.py": GOOD, "Bo.py": GOOD, "Cy.py": bot_that("return 1 / 0")}
    rules = dw.Rules.preset("verish", deck_ranks="10 J Q K")
    result = class_tournament(hand_in(tmp_path, files), rules, games=9, players=3, n_jobs=1)
    mean_places = {place.name: round(place.mean_place, 4) for place in result.places}
    assert mean_places["Cy"] == 3
    assert 1 < mean_places["Ada"] < 3
    assert "Mean place" in result.save(tmp_path / "out").read_text("utf-8")
    rows = read_csv(tmp_path / "out/leaderboard.csv")
    assert {row["name"]: float(row["mean_place"]) for row in rows} == mean_places
    number = result.replays["Ada"]["won"]
    replay = (tmp_path / f"out/games/game-{number}.html").read_text("utf-8")
    frames = json.loads(re.search(r'type="application/json">(.*)</script>', replay)[1])
    assert {len(" ".join(cards).split()) for _, _, cards in frames} == {16}
    assert frames[-1][0].startswith("Places: 1st Ada, 2nd ")
    assert any("discards four" in told for told, _, _ in frames)


def test_games_that_are_over_at_the_deal_are_ranked_and_replayed(tmp_path):
    rules = dw.Rules.preset("dubito", deck_ranks="Q K", deck_suits="H")
    folder = hand_in(tmp_path, {"Ada.py": GOOD, "Bo.py": GOOD})
    result = class_tournament(folder, rules, games=2, players=2, n_jobs=1)
    assert {place.name: place.mean_place for place in result.places} == {"Ada": 1.5, "Bo": 1.5}
    result.save(tmp_path / "out")
    assert "goes out" in (tmp_path / "out/games/game-0.html").read_text("utf-8")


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
        ({"rules": dw.Rules(deck_ranks="Q K", deck_suits="H", jokers=0)}, "too small"),
        ({"n_jobs": 0}, "number of jobs"),
    ],
)
def test_bad_arguments_are_refused(tmp_path, options, message):
    with pytest.raises(dw.DoubtError, match=message):
        class_tournament(tmp_path, **options)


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
        assert (page.locator("img").count(), page.locator("#places svg").count()) == (0, 54)
