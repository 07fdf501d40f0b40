import json
import os
from pathlib import Path

import pytest

import doubt_widget as dw
from doubt_widget.engine import saved_games
from tests.variants import everything

SAMPLE = Path(__file__).parent / "saved" / "version-1.json"
TEXT = SAMPLE.read_text(encoding="utf-8")


def edited(**changes):
    return json.dumps(json.loads(TEXT) | changes).encode()


def with_deal(**changes):
    return edited(deal=json.loads(TEXT)["deal"] | changes)


def test_a_game_saved_in_version_1_opens_whole():
    game = dw.Game.load(SAMPLE)
    assert game.rules == dw.Rules.preset("cheat", jokers=2, passing=True, count_lies=True)
    assert (game.names, game.seed, game.dealer) == (("Sul", "Oeste", "Nordestão"), 5, 1)
    assert (len(game.actions), game.winner) == (34, 0)
    assert json.loads(game.to_json())["actions"] == json.loads(TEXT)["actions"]


def test_a_given_position_is_saved_whole():
    for turn in (None, 0):
        claim = dw.Claim(1, "9", 2)
        game = dw.Game.from_hands(["7S", "8C"], pile="2C 9H 9D", claim=claim, turn=turn)
        assert everything(dw.Game.from_json(game.to_json())) == everything(game)


@pytest.mark.parametrize(
    "data",
    [
        TEXT.encode("utf-8-sig"),
        TEXT.replace("\n", "\r\n").encode(),
        TEXT.encode("utf-16"),
        TEXT.encode("utf-16-be"),
        TEXT.encode("cp1252"),
        json.dumps(json.loads(TEXT), sort_keys=True).encode(),
        with_deal(hands=[hand.lower() for hand in json.loads(TEXT)["deal"]["hands"]]),
    ],
    ids=["BOM", "CRLF", "UTF-16", "UTF-16-BE", "Windows", "key order", "lower case"],
)
def test_a_file_opens_however_it_was_saved(data, tmp_path):
    (tmp_path / "game.json").write_bytes(data)
    assert everything(dw.Game.load(tmp_path / "game.json")) == everything(dw.Game.load(SAMPLE))


BAD_FILES = {
    "empty": b"",
    "cut short": TEXT.encode()[:400],
    "not JSON": b"\x89PNG\r\n\xff\xfe",
    'lacks "format"': b'{"cells": []}',
    "Upgrade": edited(version=99),
    "version must be": edited(version="1"),
    "nested too deeply": b"[" * 100_000,
    "huge number": b"9" * 5_000,
    "over 10 MB": TEXT.encode() + b" " * 10_000_000,
    "rules lack": edited(rules={}),
    "Action 1 .* impossible": edited(actions=["doubt"]),
    "Action 1 .* damaged": edited(actions=[{"play": "ZZ"}]),
    '"actions" must be a list': edited(actions=None),
    "make up the pack": with_deal(aside=""),
    "the pack has 1": with_deal(hands=["AS", "AS", "2S"]),
    "not a card": with_deal(hands=[[["AS"]], "2S", "3S"]),
    "claim's seat": with_deal(claim={}),
    "name must be text": edited(names=[1, 2, 3]),
}


@pytest.mark.parametrize("cause", BAD_FILES)
def test_a_bad_file_is_refused_with_its_cause(cause, tmp_path):
    (tmp_path / "game.json").write_bytes(BAD_FILES[cause])
    with pytest.raises(dw.RecordError, match=cause):
        dw.Game.load(tmp_path / "game.json")


def test_a_missing_file_or_folder_is_named(tmp_path):
    with pytest.raises(dw.RecordError, match=r"nowhere\.json"):
        dw.Game.load(tmp_path / "nowhere.json")
    with pytest.raises(dw.RecordError, match="nowhere"):
        dw.Game().save(tmp_path / "nowhere" / "game.json")


def test_a_failed_save_keeps_the_old_file(tmp_path, monkeypatch):
    def disk_full(_):
        raise OSError(28, "No space left on device")

    path = tmp_path / "game.json"
    path.write_text("old")
    monkeypatch.setattr(os, "fsync", disk_full)
    with pytest.raises(dw.RecordError, match="No space"):
        dw.Game().save(path)
    assert (path.read_text(), list(tmp_path.iterdir())) == ("old", [path])


def test_text_given_as_a_path_is_not_quoted_back_with_all_its_cards():
    with pytest.raises(dw.RecordError, match=r"^This is the text .* Game.from_json\(text\).$"):
        dw.Game.load(TEXT)


def test_a_write_protected_file_is_not_replaced(tmp_path):
    path = tmp_path / "game.json"
    path.write_text("old")
    path.chmod(0o444)
    with pytest.raises(dw.RecordError, match="write-protected"):
        dw.Game().save(path)
    assert (path.read_text(), list(tmp_path.iterdir())) == ("old", [path])


def test_a_migration_gives_older_games_an_option_that_came_later(monkeypatch):
    def add_passing(saved):
        return saved | {"rules": saved["rules"] | {"passing": True}}

    monkeypatch.setattr(saved_games, "_MIGRATIONS", (*saved_games._MIGRATIONS, add_passing))
    rules = {name: value for name, value in json.loads(TEXT)["rules"].items() if name != "passing"}
    assert everything(dw.Game.from_json(edited(rules=rules))) == everything(dw.Game.load(SAMPLE))
