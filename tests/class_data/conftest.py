from random import Random

import pytest

import doubt_widget as dw
from tests.class_data.helpers import NAMES
from tests.room.conftest import connect, hall, hall_in, open_room  # noqa: F401
from tests.room.helpers import Hall


@pytest.fixture(scope="session")
def played(tmp_path_factory):
    """Two rounds under different rules and part of a quiz. "Gone" drops before the first move."""
    room = Hall(tmp_path_factory.mktemp("played") / "monday", rules="cheat", table_size=3)
    phones = dict(zip(NAMES, room.join(*NAMES), strict=True))
    gone = phones.pop("Gone")
    second = {"rules": dw.Rules.preset("desconfia"), "table_size": 4, "coach": True, "hand_size": 2}
    for seed, settings in enumerate([{"guess_first": True}, second], 1):
        back = room.rejoin(gone.token)
        room.start(**settings)
        back.drop()
        room.play([*phones.values()], Random(seed), 150)
    room.order("quiz", seed="1")
    for step in range(6):
        phones["=Ana"].say(type="quiz_guess", step=step, chance=0.8)
        room.order("next", step=step)
    yield room
    room.close()


@pytest.fixture
def results(played):
    return dw.load_results(played.folder)


@pytest.fixture(scope="session")
def rehearsed(tmp_path_factory):
    """The folder of eleven simulated students who have been through the whole plan."""
    room = Hall(tmp_path_factory.mktemp("rehearsed") / "tuesday")
    room.order("enrol", students=11)
    room.order("plan", step="plain")
    while (now := room.board.shown()["plan"]["now"])["next"]:
        room.order("go_on", place=now["place"])
        room.order("finish_at_once")
    room.order("quiz")
    room.order("finish_at_once")
    room.close()
    return room.folder
