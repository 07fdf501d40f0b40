import os
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

import pytest

import doubt_widget as dw
from benchmarks.room_clients import choose
from doubt_widget.match.record import encode
from doubt_widget.room.store import FILE, VERSION, Store, read_room

SAMPLES = Path(__file__).parent / "samples"


def run_sql(folder, script):
    folder.mkdir(exist_ok=True)
    with closing(sqlite3.connect(folder / FILE)) as database:
        database.executescript(script)


def test_the_same_folder_goes_on_and_waits_for_its_people(hall_in):
    hall = hall_in()
    phones = hall.join("Ana", "Rui", "Eva")
    hall.start(guess_first=True, hand_size=None)
    hall.play(phones, Random(1), most=15)
    hall.order("lock", on=True)
    record, options = encode(hall.tables[0].match), hall.state.options
    hall.close()
    again = hall_in()
    again.skip(10_000)
    assert (encode(again.tables[0].match), again.state.options) == (record, options)
    back = [again.rejoin(phone.token) for phone in phones]
    assert [p.table["hand"] for p in back] == [p.table["hand"] for p in phones]
    again.play(back, Random(2), most=15)
    assert encode(again.tables[0].match) != record


def test_the_rounds_clock_goes_on_after_a_crash(hall_in):
    hall, rng = hall_in(), Random(1)
    phones = hall.join("Ana", "Rui", "Eva")
    hall.start(rules="cheat", table_size=3, hand_size=None)
    for _ in range(6):
        hall.skip(5)
        for phone in [phone for phone in phones if phone.table["turn"]]:
            phone.tap(**choose(phone.table, rng))
    hall.close()
    assert hall_in().board.shown()["round"]["seconds"] == 30


@pytest.mark.parametrize("version", range(1, VERSION + 1))
def test_a_sample_of_each_format_opens(hall_in, tmp_path, version):
    run_sql(tmp_path / "room", (SAMPLES / f"room-{version}.sql").read_text(encoding="utf-8"))
    stored = read_room(tmp_path / "room")
    assert [player.name for player in stored.players.values()] == ["Ana", "Zé"]
    assert [r.games[0].saved().game.phase == "over" for r in stored.rounds] == [True, False]
    assert (stored.wins().total(), stored.quizzes[0].guesses) == (1, {(0, 1): 0.25})
    hall = hall_in()
    hall.order("free", player=2)
    (ze,) = hall.join("Zé")
    assert (ze.screen["round"], ze.table["rules"]["name"]) == (2, "Cheat")


@pytest.mark.parametrize(
    ("script", "cause"),
    [
        (f"PRAGMA user_version = {VERSION + 1}", "Upgrade"),
        ("CREATE TABLE marks (mark)", "another program"),
        (None, "not a database"),
    ],
)
def test_a_file_that_cannot_be_read_is_named_and_left_alone(tmp_path, script, cause):
    if script:
        run_sql(tmp_path, script)
    else:
        (tmp_path / FILE).write_text("Dear class, " * 100)
    before = (tmp_path / FILE).read_bytes()
    for opening in (read_room, Store):
        with pytest.raises(dw.RecordError, match=cause):
            opening(tmp_path)
    assert (tmp_path / FILE).read_bytes() == before


def test_a_folder_with_no_room_is_not_made_one_by_reading(tmp_path):
    with pytest.raises(dw.RecordError, match="no room"):
        read_room(tmp_path)
    assert not list(tmp_path.iterdir())


def test_a_folder_has_one_writer_and_no_players_token(hall):
    (ana,) = hall.join("Ana")
    with pytest.raises(dw.RecordError, match="has it open"):
        Store(hall.folder)
    assert all(ana.token.encode() not in file.read_bytes() for file in hall.folder.iterdir())


def test_the_decision_in_hand_at_a_crash_has_no_seconds(hall_in):
    hall = hall_in()
    phones = hall.join(*"ABCD")
    hall.start()
    hall.close()
    again = hall_in()
    again.play([again.rejoin(phone.token) for phone in phones], Random(1), most=2)
    assert [made.seconds for made in again.tables[0].match.decisions] == [None, 0]


def test_the_file_alone_is_whole_between_moves(hall, tmp_path):
    phones = hall.join("Ana", "Rui")
    hall.start()
    hall.play(phones, Random(1), most=6)
    copy = shutil.copy(hall.folder / FILE, tmp_path / "monday.sqlite")
    assert read_room(copy).rounds[0].games[0].record == encode(hall.tables[0].match)


def test_no_reader_holds_up_a_tap_and_nothing_is_lost_to_one(hall):
    phones = hall.join(*"ABCD")
    hall.start()
    with closing(sqlite3.connect(hall.folder / FILE)) as reader:
        reader.execute("BEGIN")
        reader.execute("SELECT * FROM games").fetchall()
        hall.play(phones, Random(1), most=1)
        assert all(phone.table["claim"] for phone in phones)
        hall.skip(3)
        assert "Another program" in hall.board.shown()["warning"]
    hall.skip(0)
    assert hall.board.shown()["warning"] is None
    assert read_room(hall.folder).rounds[0].games[0].record == encode(hall.tables[0].match)


@pytest.mark.skipif(not hasattr(os, "fork"), reason="It needs POSIX's users.")
@pytest.mark.parametrize("version", range(1, VERSION + 1))
def test_a_read_only_folder_is_read_by_any_user(version):
    with TemporaryDirectory() as name:
        folder, sample = Path(name), (SAMPLES / f"room-{version}.sql").read_text(encoding="utf-8")
        run_sql(folder, sample + ("PRAGMA journal_mode = WAL;" if version == 1 else ""))
        (folder / FILE).chmod(0o444)
        folder.chmod(0o555)
        script = """
import os, sys, doubt_widget.room.store as store
os.getuid() or os.setuid(65534)
print(len(store.read_room(sys.argv[1]).players))
"""
        assert subprocess.check_output([sys.executable, "-c", script, name], text=True) == "2\n"
        assert [file.name for file in folder.iterdir()] == [FILE]


def test_a_damaged_game_is_named_and_the_other_tables_go_on(hall_in):
    hall = hall_in()
    phones = hall.join(*"ABCD")
    hall.start(table_size=2)
    hall.close()
    run_sql(hall.folder, "UPDATE games SET record = '{' WHERE number = 1")
    again = hall_in()
    assert again.board.shown()["warning"].startswith(
        "Game 1 of round 1, at table 1, cannot be read"
    )
    back = [again.rejoin(phone.token) for phone in phones]
    again.skip(15)
    assert sorted(phone.screen["table"]["number"] for phone in back) == [2, 2, 3, 3]


def test_format_1_is_read_with_its_timeouts_and_its_closed_round_ended(tmp_path):
    run_sql(tmp_path, (SAMPLES / "room-1-slow-class.sql").read_text(encoding="utf-8"))
    before = (tmp_path / FILE).read_bytes()
    (played,) = read_room(tmp_path).rounds
    (game,) = played.games
    made = [(game.players[d.seat], d.kind, d.by, d.seconds) for d in game.saved().notes.decisions]
    assert (played.ended, (tmp_path / FILE).read_bytes()) == (True, before)
    assert made == [
        (2, "play", "person", 4.011),
        (1, "believe", "stand_in", None),
        (3, "believe", "timeout", None),
        (3, "play", "person", 1.991),
        (1, "believe", "stand_in", None),
        (2, "doubt", "person", 2.006),
        (1, "play", "stand_in", None),
        (2, "believe", "person", 0.703),
        (3, "doubt", "person", 0.712),
        (2, "play", "person", 2.008),  # It was stored with the 3.3 seconds of a reveal.
    ]
