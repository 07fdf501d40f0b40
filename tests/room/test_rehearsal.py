"""Simulated students, in the same room logic as a class."""

import pytest

import doubt_widget as dw
from benchmarks.room_clients import skip
from doubt_widget.room import simulated
from doubt_widget.room.store import read_room
from tests.room.thread_server import on_a_thread, server_of


@pytest.fixture(autouse=True)
def threads():
    with on_a_thread():
        yield


def test_a_rehearsal_listens_on_loopback_alone_and_closes_the_last():
    with dw.Rehearsal(students=1) as first, dw.Rehearsal(students=1) as room:
        assert not first.is_open
        ports = server_of(room).server._listeners
        assert {s.getsockname()[0] for port in ports for s in port._sockets.values()} == {
            "127.0.0.1"
        }
        assert room.players["simulated"].all()
    with pytest.raises(dw.DoubtError, match="takes no folder"):
        dw.Rehearsal(folder="monday")
    with pytest.raises(dw.DoubtError, match="students must be"):
        dw.Rehearsal(students=0)


@pytest.mark.parametrize("rules", list(dw.engine.PRESETS))
def test_a_seed_decides_a_rehearsal_under_any_rules(rules, hall_in, monkeypatch):
    monkeypatch.setattr(simulated, "LONGEST_ROUND_SECONDS", 120)
    halls = [hall_in(name, rules=rules) for name in "ab"]
    halls[1].skip(12.3456)
    for hall in halls:
        hall.order("enrol", students=3)
        hall.start()
        hall.order("finish_at_once")
    one, other = (read_room(hall.folder).rounds[0].games[0].saved() for hall in halls)
    assert (one.game.actions, one.notes) == (other.game.actions, other.notes)
    assert len(one.notes.decisions) > 6


def test_a_step_of_the_plan_is_rehearsed_with_its_own_length():
    with dw.Rehearsal(students=4, seed=1) as room:
        room.play_step("plain")
        with pytest.raises(dw.DoubtError, match="no round 'finish'"):
            room.play_step("finish")
    (played,) = read_room(room.folder).rounds
    assert (played.step, played.ended) == ("plain", True)
    assert room.results.predictions["slide"].tolist() == ["bluffs"] * 4
    assert played.seconds == pytest.approx(60 * played.settings.minutes)


def test_with_a_person_in_it_a_rehearsal_goes_at_a_classs_pace(connect):
    with dw.Rehearsal(students=7, seed=1) as room:
        call = server_of(room).call
        connect(room.url, "Teacher")
        room.quiz()
        assert call(lambda live: live.state.quiz.step) == 0
        room.start(turn_seconds=0, doubt_seconds=0)
        assert room.games[0].phase != "over"
        for _ in range(10):
            call(lambda live: skip(live, 5))
        assert set(room.results.plays["by"]) == {"person"}
