"""What a player can do while they wait: the guided moves, and games against bots."""

from random import Random

import pytest

import doubt_widget as dw
from benchmarks.room_clients import choose
from doubt_widget.room.live_room import SCREENS_AT_ONCE


def practise(phone, to):
    table = phone.screen["table"]
    is_practising = table and table["number"] is None
    phone.say(type="practise", to=to, after=table["key"] if is_practising else None)


def play_out(hall, phone, rng):
    while not phone.table["finished"]:
        if intent := choose(phone.table, rng):
            assert "error" not in phone.tap(**intent)
        else:
            hall.skip(5)


def test_the_lobby_teaches_the_coming_game_and_then_deals_it_again_and_again(hall):
    (ana,) = hall.join("Ana")
    hall.order("choose", choices={"rules": "cheat", "table_size": 3, "hand_size": 2})
    offer = ana.screen["practice"]
    assert (offer["rules"], offer["is_new"], ana.table) == ("Cheat", True, None)
    assert offer["goal"][0] == "Be the first to get rid of all your cards."
    stored = (hall.folder / "room.sqlite").read_bytes()
    practise(ana, "guide")
    assert (ana.table["guide"]["step"], ana.table["rules"]["name"]) == (1, "Cheat")
    ana.tap(type="guide", to="skip")
    keys = set()
    for seed in range(2):
        assert [seat["size"] for seat in ana.table["seats"]] == [2, 2, 2]
        keys.add(ana.screen["table"]["key"])
        play_out(hall, ana, Random(seed))
        practise(ana, "game")
    practise(ana, "leave")
    assert (len(keys), ana.table, ana.screen["practice"]["is_new"]) == (2, None, False)
    assert (ana.screen["wins"], ana.screen["round"], hall.jobs) == (0, 0, [])
    assert (hall.folder / "room.sqlite").read_bytes() == stored
    assert dw.load_results(hall.folder).plays.empty


def test_practice_has_no_time_limit_no_hidden_card_and_no_work_for_the_advisers(hall_in):
    hall = hall_in(rules="cheat", coach=True, guess_first=True)
    (ana,) = hall.join("Ana")
    practise(ana, "game")
    while not (asked := ana.table)["turn"] and not asked["guess"]["asking"]:
        hall.skip(5)
    hall.skip(10**5)
    assert (ana.table, asked["seconds_left"], asked["coach"]) == (asked, None, None)
    play_out(hall, ana, Random(1))
    assert ana.table["guess"]["made"]
    for kind in ("hint", "review", "grade", "download"):
        assert ana.tap(type=kind)["stale"]
    assert not any(seat["cards"] for seat in ana.table["seats"])
    assert hall.jobs == []


def test_practice_waits_through_a_reconnection_and_speaks_the_phones_language(hall):
    (ana,) = hall.join("Ana")
    practise(ana, "game")
    while intent := choose(ana.table, Random(1)):  # Until a bot is to move.
        ana.tap(**intent)
    ana.drop()
    hall.skip(60)
    again = hall.rejoin(ana.token)
    assert again.screen["table"] == ana.screen["table"]
    again.say(type="language", language="pt")
    assert again.table["seats"][0]["name"] == "Tu"


def test_a_second_tap_neither_deals_again_nor_starts_over(hall):
    (ana,) = hall.join("Ana")
    for to in ("guide", "game"):
        frame = {"type": "practise", "to": to, "after": ana.table and ana.screen["table"]["key"]}
        assert ana.say(**frame)["table"] == ana.say(**frame)["table"] is not None


@pytest.mark.parametrize(
    ("kind", "fields", "shown"),
    [
        ("start", {}, "table"),
        ("quiz", {}, "quiz"),
        ("show", {"kind": "guess", "slide": "bluffs"}, "prediction"),
        ("show", {"kind": "finish"}, "finished"),
    ],
)
def test_practice_gives_way_at_once(hall, kind, fields, shown):
    (ana,) = hall.join("Ana")
    practise(ana, "game")
    late_tap = ana.table_frame(type="doubt")
    assert hall.order(kind, **fields) is None
    assert ana.say(**late_tap)["reply"]["stale"]
    practise(ana, "game")
    assert ana.screen[shown]
    assert ana.screen["practice"] is None
    assert ana.table is None or ana.screen["table"]["number"] == 1


def test_it_is_offered_at_a_finished_table_unless_that_is_dealt_again(hall):
    (ana,) = hall.join("Ana")
    hall.start(hand_size=1, minutes=60)
    play_out(hall, ana, Random(1))
    assert ana.screen["practice"] is None
    hall.order("end")
    assert (ana.screen["practice"]["is_new"], ana.table["finished"]) == (False, True)
    practise(ana, "game")
    assert not ana.table["finished"]
    practise(ana, "leave")
    assert (ana.screen["table"]["number"], ana.table["finished"]) == (1, True)


def test_practice_bots_move_a_few_at_a_time_and_none_is_forgotten(hall_in):
    hall = hall_in(rules="cheat")
    phones = hall.join(*(f"S{number}" for number in range(2 * SCREENS_AT_ONCE)))
    for phone in phones:
        practise(phone, "game")
        if intent := choose(phone.table, Random(1)):
            phone.tap(**intent)
    before = [phone.table["position"] for phone in phones]
    for expected in (SCREENS_AT_ONCE, len(phones)):
        hall.skip(5)
        moved = [phone.table["position"] > was for phone, was in zip(phones, before, strict=True)]
        assert sum(moved) == expected


def test_each_player_is_told_what_the_lots_gave_them(hall):
    phones = hall.join("Ana", "Rui")
    hall.start(coach="half")
    told = {phone.table["coach"] is not None: phone.screen["table"]["lot"] for phone in phones}
    assert "you have the coach" in told[True]
    assert "without the coach" in told[False]
    hall.start(coach=True)
    assert phones[0].screen["table"]["lot"] is None
