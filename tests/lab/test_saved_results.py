"""Results that are saved open again whole, and any other file is refused."""

import json
import pickle
import subprocess
import sys
from pathlib import Path
from random import Random
from zipfile import ZipFile

import pandas as pd
import pytest

import doubt_widget as dw
from doubt_widget.lab import saved_results
from doubt_widget.lab.results import Results

QUICK = {"seed": 1, "n_jobs": 1, "progress": False, "max_plays": 30}
AWKWARD = ["NA", "=1+1;@x", '"a",\r\n[b]', " 007", "\0é😀", "1e3"]


def mine(view, rng):
    if view.phase == "doubt" and view.claim.count > 1:
        raise RuntimeError("=oops")
    return dw.bots.get("honest")(view, rng)


@pytest.fixture(scope="module")
def simulation():
    return dw.simulate(["bluffer", "honest", "honest"], "cheat", 6, **QUICK)


@pytest.fixture
def file(simulation, tmp_path):
    simulation.save(path := tmp_path / "results.zip")
    return path


def again(results, folder):
    results.save(folder / "again.zip")
    return dw.load_results(folder / "again.zip")


def assert_same(loaded, results):
    assert type(loaded) is type(results)
    assert repr(loaded) == repr(results)
    for name in ("names", "rules", "players", "seed", "partial"):
        assert getattr(loaded, name) == getattr(results, name)
    for name in ("games", "plays", "forfeits"):
        if getattr(results, name, None) is not None:
            pd.testing.assert_frame_equal(getattr(loaded, name), getattr(results, name))
    pd.testing.assert_frame_equal(loaded.head_to_head(), results.head_to_head())


def rewritten(path, name, change):
    with ZipFile(path) as archive:
        parts = {part: archive.read(part) for part in archive.namelist()}
    parts[name] = change(parts[name])
    with ZipFile(path, "w") as archive:
        for part, content in parts.items():
            if content is not None:
                archive.writestr(part, content)
    return path


@pytest.mark.parametrize("rules", list(dw.engine.PRESETS))
def test_a_simulation_comes_back_whole(rules, tmp_path):
    results = dw.simulate(["bluffer", "random", "random"], rules, 4, hand_size=6, **QUICK)
    loaded = again(again(results, tmp_path), tmp_path)
    assert_same(loaded, results)
    assert loaded.game(3).to_json() == results.game(3).to_json()
    pd.testing.assert_frame_equal(loaded.rate("bluff", "bot"), results.rate("bluff", "bot"))


def test_a_tournament_keeps_its_forfeits_and_any_name(tmp_path):
    entries = dict.fromkeys(AWKWARD, "bluffer") | {"mine": mine}
    results = dw.tournament(entries, "cheat", 8, **QUICK)
    assert len(results.forfeits) > 0
    loaded = again(results, tmp_path)
    assert_same(loaded, results)
    assert loaded.report() == results.report()
    with ZipFile(tmp_path / "again.zip") as archive:
        cells = pd.read_csv(archive.open("plays.csv"))["bot"].dropna()
    assert not cells.str.contains(r"(?:^|;)[=@]").any()


def test_it_opens_in_a_python_that_has_none_of_the_bots(tmp_path):
    results = dw.tournament([mine, "honest"], "cheat", 2, **QUICK)
    results.save(tmp_path / "mine.zip")
    code = "import doubt_widget as dw, sys; print(dw.load_results(sys.argv[1]).game(1).to_json())"
    printed = subprocess.check_output([sys.executable, "-c", code, tmp_path / "mine.zip"])
    assert json.loads(printed) == json.loads(results.game(1).to_json())


def test_without_plays_a_game_says_why_it_cannot_be_shown(tmp_path):
    results = dw.simulate(["honest", "honest"], games=2, plays=False, **QUICK)
    loaded = again(results, tmp_path)
    assert_same(loaded, results)
    assert loaded.plays is None
    with pytest.raises(dw.DoubtError, match=r"plays=False.*no bots"):
        loaded.game(0)


@pytest.mark.parametrize("count", [0, 3])
def test_any_games_come_back_with_seeds_that_are_huge_or_missing(count, simulation, tmp_path):
    games = [simulation.game(0), dw.Game(seed=2**70), dw.Game.from_hands(["AS", "2S"])][:count]
    loaded = again(results := Results.from_games(games), tmp_path)
    assert_same(loaded, results)
    assert [loaded.game(n).to_json() for n in range(count)] == [game.to_json() for game in games]


def test_tables_are_saved_as_the_user_left_them_and_the_games_as_they_were(file, tmp_path):
    results = dw.load_results(file)
    game = results.game(0).to_json()
    results.plays = results.plays.query("bluff").assign(share=lambda p: p["play"] / 7, note="")
    loaded = again(results, tmp_path)
    pd.testing.assert_frame_equal(loaded.plays, results.plays, check_exact=True)
    assert loaded.game(0).to_json() == game
    results.plays["bin"] = pd.cut(results.plays["play"], 2)
    with pytest.raises(dw.RecordError, match="Column 'bin' cannot be saved"):
        results.save(file)
    assert "bin" not in dw.load_results(file).plays


@pytest.mark.parametrize("version", range(1, saved_results.VERSION + 1))
def test_the_sample_of_each_version_opens(version):
    results = dw.load_results(Path(__file__).with_name(f"results-version-{version}.zip"))
    assert set(results.plays) == set(dw.history(dw.Game()))
    assert results.plays["name"].tolist() == results.plays["bot"].tolist()
    assert results.summary()["wins"].to_dict() == {"mine": 1, "bluffer": 0, "honest": 3}
    assert (len(results.plays), len(results.forfeits)) == (155, 4)
    assert results.plays.dtypes["bluff"] == "boolean"
    cards = results.plays.query("game == 2")["cards"]
    assert dw.history(results.game(2))["cards"].tolist() == cards.tolist()


@pytest.mark.parametrize(
    ("name", "change", "message"),
    [
        ("plays.csv", lambda text: text.replace(b"True", b"TRUE"), "plays.csv has been changed"),
        ("games.csv", lambda text: None, "games.csv has been changed or removed"),
        ("results.json", lambda text: None, "not saved results"),
        ("results.json", lambda text: b"[]", "not saved results"),
        ("results.json", lambda text: text[:200], "cut short or damaged"),
        ("results.json", lambda text: text.replace(b'"version": 2', b'"version": 9'), "Upgrade"),
        ("results.json", lambda text: text.replace(b'"checksum"', b'"x"'), "lack 'checksum'"),
        ("results.json", lambda text: text.replace(b"honest", b"other"), "json has been changed"),
    ],
)
def test_a_file_that_was_changed_is_refused(file, name, change, message):
    with pytest.raises(dw.RecordError, match=message):
        dw.load_results(rewritten(file, name, change))


def test_a_damaged_file_is_refused_or_opens_unchanged(file, simulation):
    whole, rng, refused = file.read_bytes(), Random(0), 0
    for trial in range(40):
        at = rng.randrange(len(whole))
        rest = bytes([whole[at] ^ 1 << rng.randrange(8)]) + whole[at + 1 :] if trial % 4 else b""
        file.write_bytes(whole[:at] + rest)
        try:
            assert_same(dw.load_results(file), simulation)
        except dw.RecordError:
            refused += 1
    assert refused > 30


@pytest.mark.parametrize("content", [b"", pickle.dumps([1]), dw.Game(seed=1).to_json().encode()])
def test_a_foreign_file_is_refused(content, tmp_path):
    (tmp_path / "other").write_bytes(content)
    with pytest.raises(dw.RecordError, match="is not saved results"):
        dw.load_results(tmp_path / "other")


@pytest.mark.parametrize(
    ("path", "message"), [("absent.zip", "No such file"), (".", "no room"), (3, "Give the path")]
)
def test_a_path_with_no_results_is_refused(path, message, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with pytest.raises(dw.RecordError, match=message):
        dw.load_results(path)


def test_the_limit_holds_for_saving_as_for_opening(file, simulation, monkeypatch):
    monkeypatch.setattr(saved_results, "MAX_BYTES", 1000)
    with pytest.raises(dw.RecordError, match="too large to open"):
        dw.load_results(file)
    with pytest.raises(dw.RecordError, match="too large to save"):
        simulation.save(file)
