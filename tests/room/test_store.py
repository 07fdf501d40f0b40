import sqlite3
from contextlib import closing
from pathlib import Path
from random import Random

import pytest

import doubt_widget as dw
from benchmarks.room_clients import choose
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
    record, options = hall.state.tables[0].to_store().record, hall.state.options
    hall.state.store.close()
    again = hall_in()
    again.skip(10_000)
    assert (again.state.tables[0].to_store().record, again.state.options) == (record, options)
    back = [again.rejoin(phone.token) for phone in phones]
    assert [p.table["hand"] for p in back] == [p.table["hand"] for p in phones]
    again.play(back, Random(2), most=15)
    assert again.state.tables[0].to_store().record != record


def test_the_rounds_clock_goes_on_after_a_crash(hall_in):
    hall, rng = hall_in(), Random(1)
    phones = hall.join("Ana", "Rui", "Eva")
    hall.start(rules="cheat", table_size=3, hand_size=None)
    for _ in range(6):
        hall.skip(5)
        for phone in [phone for phone in phones if phone.table["turn"]]:
            phone.tap(**choose(phone.table, rng))
    before = hall.state.round_seconds
    hall.state.store.close()
    assert 25 <= hall_in().board.shown()["round"]["seconds"] < before + 5


@pytest.mark.parametrize("version", range(1, VERSION + 1))
def test_a_sample_of_each_format_opens(hall_in, tmp_path, version):
    run_sql(tmp_path / "room", (SAMPLES / f"room-{version}.sql").read_text(encoding="utf-8"))
    stored = read_room(tmp_path / "room")
    assert [player.name for player in stored.players.values()] == ["Ana", "Zé"]
    assert [r.tables[0].saved().game.phase == "over" for r in stored.rounds] == [True, False]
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
