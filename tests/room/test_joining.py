from random import Random

import pytest

from doubt_widget.room.players import MAX_PLAYERS
from doubt_widget.room.store import read_room
from tests.room.helpers import FakePhone


def test_a_code_and_a_name_lead_to_the_lobby(hall):
    phone, code = FakePhone(hall), hall.state.options.code
    phone.say(type="join", code=f" {code[:3].lower()} {code[3:]}", name="  Ana \n Rita ")
    kinds = [frame["type"] for frame in phone.frames]
    assert kinds == ["messages", "welcome", "joined", "screen"]
    assert (phone.screen["name"], phone.screen["table"]) == ("Ana Rita", None)
    assert code not in str(phone.frames)


@pytest.mark.parametrize(
    "name", ["", " \u200b\u200d ", "x" * 25, "\u3164", "\u2800", "\ufe0f", "\uffa0\u034f", "\u0301"]
)
def test_a_blank_or_long_name_is_refused(hall, name):
    assert hall.join(name)[0].frames[-1]["reason"] == "name"
    assert not hall.state.roster.members


@pytest.mark.parametrize(
    "name", ["ANA", "Ａｎａ", "A na", "Ana\u3164", "A\u2800na", "Ana\ufe0f", "An\U000e0100a"]
)
def test_a_name_that_looks_like_anothers_is_taken(hall, name):
    _ana, other = hall.join("Ana", name)
    assert other.frames[-1]["reason"] == "taken"
    assert len(hall.state.roster.members) == 1


@pytest.mark.parametrize(
    ("typed", "shown"),
    [
        ("<b>{x}</b>", "<b>{x}</b>"),
        ("\u202eRui\ud800\0", "Rui"),
        ("Jose\u0301", "José"),
        ("❤\ufe0f", "❤\ufe0f"),
    ],
)
def test_a_name_stays_text_through_a_whole_game(hall, typed, shown):
    phones = hall.join(typed, "Bot 1", "You")
    hall.start()
    hall.play(phones, Random(1))
    names = {seat["name"] for seat in phones[2].table["seats"]}
    assert names == {shown, "Bot 1", "Bot 2", "You"}


def test_a_full_room_says_so(hall):
    for number in range(MAX_PLAYERS):
        hall.state.roster.add(f"S{number}", simulated=True)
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
    older.drop()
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


def test_a_removed_players_name_leaves_every_screen(hall):
    ana, rude = hall.join("Ana", "Rude")
    hall.start()
    hall.order("remove", player=2)
    assert rude.frames[-1]["reason"] == "removed"
    assert hall.rejoin(rude.token).frames[-1]["reason"] == "removed"
    hall.order("enlarge", table=1)
    assert "Rude" not in str([ana.screen, hall.board.shown()])
    assert hall.tables[0].match.absent == {rude.table["seat"]}


def test_a_new_name_reaches_the_table(hall):
    ana, rui = hall.join("Ana", "Rui")
    hall.start()
    assert hall.order("rename", player=2, name="ana") == "Another player has that name."
    assert hall.order("rename", player=2, name="Zé") is None
    assert rui.screen["name"] == ana.table["seats"][rui.table["seat"]]["name"] == "Zé"


def test_a_removal_can_be_undone_and_keeps_the_name_in_the_data_unless_erased(hall):
    (rude,) = hall.join("Rude")
    hall.start()
    hall.order("remove", player=1)
    assert read_room(hall.folder).players[1].name == "Rude"
    hall.order("restore", player=1)
    assert hall.rejoin(rude.token).table["hand"] == rude.table["hand"]
    hall.order("remove", player=1, erase=True)
    assert hall.board.shown()["gone"] == [{"id": 1, "name": "Player 1", "erased": True}]
    hall.close()
    assert not any(b"Rude" in file.read_bytes() for file in hall.folder.iterdir())


def test_those_who_have_gone_are_cleared_away_and_may_come_back(hall):
    _ana, rui, eva = hall.join("Ana", "Rui", "Eva")
    for phone in (rui, eva):
        phone.drop()
    hall.order("clear_gone")
    assert [player["name"] for player in hall.board.shown()["players"]] == ["Ana"]
    assert hall.rejoin(rui.token).screen["name"] == "Rui"
    assert hall.join("Eva")[0].screen
    assert hall.rejoin(eva.token).frames[-1]["reason"] == "token"


def test_a_join_whose_answer_was_lost_finds_its_own_player(hall):
    frame = {"type": "join", "code": "", "name": "Ana", "token": "t" * 20}
    ghost, again = FakePhone(hall), FakePhone(hall)
    ghost.say(**frame)
    assert again.say(**frame)["name"] == hall.rejoin("t" * 20).screen["name"] == "Ana"
    assert len(hall.state.roster.players) == 1


@pytest.mark.parametrize("is_allowed", [True, False])
def test_a_seat_is_asked_for_and_given_with_one_tap_even_in_a_locked_room(hall, is_allowed):
    (old,) = hall.join("Ana")
    hall.start()
    hall.order("lock", on=True)
    new, rival = hall.join("ana", "ana")
    assert new.frames[-1]["reason"] == "taken"
    assert new.say(type="ask_seat", code="", name="ana")["type"] == "asked"
    assert rival.say(type="ask_seat", code="", name="ana")["type"] == "refused"
    assert (hall.board.shown()["requests"], new.screen) == ([{"id": 1, "name": "Ana"}], None)
    for _click in range(2):
        assert hall.order("answer_request", player=1, allowed=is_allowed) is None
    assert (hall.board.shown()["requests"], old.is_closed) == ([], is_allowed)
    if is_allowed:
        assert new.table["hand"] == hall.rejoin(new.token).table["hand"] == old.table["hand"]
    else:
        assert new.frames[-1]["type"] == "refused"
