from random import Random

import pytest

from doubt_widget.room import phones as phones_module
from doubt_widget.room.players import MAX_PLAYERS
from tests.room.helpers import FakePhone


def test_a_code_and_a_name_lead_to_the_lobby(hall):
    phone, code = FakePhone(hall), hall.state.options.code
    phone.say(type="join", code=f" {code[:3].lower()} {code[3:]}", name="  Ana \n Rita ")
    kinds = [frame["type"] for frame in phone.frames]
    assert kinds == ["messages", "welcome", "joined", "screen"]
    assert (phone.screen["name"], phone.screen["table"]) == ("Ana Rita", None)
    assert code not in str(phone.frames)


def test_wrong_codes_are_answered_ever_more_slowly_and_right_ones_at_once(hall, monkeypatch):
    waits = []

    async def wait(seconds):
        waits.append(seconds)

    monkeypatch.setattr(phones_module.asyncio, "sleep", wait)
    for _ in range(20):
        assert FakePhone(hall).say(type="join", code="é", name="Ana")["reason"] == "code"
    assert hall.join("Ana")[0].screen
    assert (len(waits), waits[0], waits[-1]) == (20, 1, phones_module.MOST_DELAY)


@pytest.mark.parametrize("name", ["", " \u200b\u200d ", "x" * 25, "ANA", "Ａｎａ", "A na"])
def test_a_blank_long_or_taken_name_is_refused(hall, name):
    _ana, other = hall.join("Ana", name)
    assert other.frames[-1]["reason"] == "name"
    assert len(hall.state.members) == 1


@pytest.mark.parametrize(
    ("typed", "shown"),
    [("<b>{x}</b>", "<b>{x}</b>"), ("\u202eRui\ud800\0", "Rui"), ("Jose\u0301", "José")],
)
def test_a_name_stays_text_through_a_whole_game(hall, typed, shown):
    phones = hall.join(typed, "Bot 1", "You")
    hall.start()
    hall.play(phones, Random(1))
    names = {seat["name"] for seat in phones[2].table["seats"]}
    assert names == {shown, "Bot 1", "Bot 2", "You"}


def test_a_full_room_says_so(hall):
    for number in range(MAX_PLAYERS):
        hall.state.add_player(f"S{number}", simulated=True)
    refusal = hall.join("Late")[0].frames[-1]
    assert (refusal["reason"], "500" in refusal["text"]) == ("full", True)


def test_a_locked_room_takes_only_those_that_it_knows(hall):
    (ana,) = hall.join("Ana")
    hall.order("lock", on=True)
    assert hall.join("Rui")[0].frames[-1]["reason"] == "locked"
    assert hall.rejoin(ana.token).screen["name"] == "Ana"


def test_the_newest_connection_has_the_seat(hall):
    (older,) = hall.join("Ana")
    newer = hall.rejoin(older.token)
    assert (older.frames[-1]["reason"], older.is_closed) == ("replaced", True)
    older.phone.leave()
    hall.start()
    assert newer.table
    assert hall.board.shown()["players"][0]["connected"]


def test_the_token_of_another_room_is_unknown(hall_in):
    (ana,) = hall_in("last week").join("Ana")
    today = hall_in("today")
    today.join("Ana")
    again = today.rejoin(ana.token)
    assert again.frames[-1]["reason"] == "token"
    assert again.last("welcome")["room"] != ana.last("welcome")["room"]


def test_a_freed_seat_goes_to_a_new_device_with_its_cards(hall):
    (ana,) = hall.join("Ana")
    hall.start()
    hall.order("lock", on=True)
    hall.order("free", player=1)
    assert ana.frames[-1]["reason"] == "freed"
    assert hall.rejoin(ana.token).frames[-1]["reason"] == "token"
    assert hall.rejoin("").frames[-1]["reason"] == "token"
    assert hall.join("ana")[0].table["hand"] == ana.table["hand"]


def test_a_removed_player_is_gone_with_their_name(hall):
    ana, rude = hall.join("Ana", "Rude")
    hall.start()
    hall.order("remove", player=2)
    assert rude.frames[-1]["reason"] == "removed"
    assert hall.rejoin(rude.token).frames[-1]["reason"] == "token"
    hall.order("enlarge", table=1)
    assert "Rude" not in str([ana.screen, hall.board.shown()])
    assert hall.state.tables[0].match.absent == {rude.table["seat"]}


def test_a_new_name_reaches_the_table(hall):
    ana, rui = hall.join("Ana", "Rui")
    hall.start()
    assert hall.order("rename", player=2, name="ana") == "Another player has that name."
    assert hall.order("rename", player=2, name="Zé") is None
    assert rui.screen["name"] == ana.table["seats"][rui.table["seat"]]["name"] == "Zé"
