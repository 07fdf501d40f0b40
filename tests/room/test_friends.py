"""A table of friends, which one of its players runs."""

import json
import re
from random import Random

import pytest

import doubt_widget as dw
from doubt_widget.room.friends import FIRST_SETTINGS
from doubt_widget.room.options import Options
from doubt_widget.room.players import hash_of
from tests.room.helpers import FakePhone

TOKEN = "the opener's own token"


@pytest.fixture
def table(hall_in):
    options = Options(
        FIRST_SETTINGS, 10**20, token_hash=hash_of(TOKEN), is_for_friends=True, host="127.0.0.1"
    )
    hall = hall_in(options=options)
    (first,), opener = hall.join("Rui"), FakePhone(hall)
    opener.say(type="join", code="", name="Ana", token=TOKEN)
    return hall, [opener, first, *hall.join("Eva")]


def order(phone, kind, **fields):
    phone.say(type="friends", order={"type": kind, **fields})
    return phone.last("reply")["reply"].get("error")


def set_up(phone, **choices):
    return order(phone, "set_up", choices=phone.screen["friends"]["choices"] | choices)


def test_the_opener_sets_up_and_deals_and_all_agree_on_a_rematch(table):
    hall, phones = table
    ana, rui, eva = phones
    assert "whoever opened" in set_up(rui, preset="cheat")
    assert order(rui, "deal", games=0) is rui.table is None
    assert set_up(ana, preset="cheat", opponents=["honest", "honest"], hand_size=2) is None
    for _tap in range(2):
        order(ana, "deal", games=0)
    names = sorted(seat["name"] for seat in eva.table["seats"])
    assert (names, hall.state.rounds) == (["Ana", "Eva", "Honest", "Honest 2", "Rui"], 1)
    assert hall.tables[0].match.timing.first_caller
    (late,) = hall.join("Late")
    hall.skip(16)
    assert (late.table, "dealt into the next" in late.screen["note"]) == (None, True)
    hall.play(phones, Random(3))
    score = {row["name"]: (row["wins"], row["games"]) for row in rui.screen["friends"]["friends"]}
    assert score == {p.screen["name"]: (p.table["result"]["you"], 1) for p in phones} | {
        "Late": (0, 0)
    }
    order(rui, "deal", games=1)
    assert [row["name"] for row in ana.screen["friends"]["friends"] if row["ready"]] == ["Rui"]
    order(ana, "deal", games=1)
    assert len(late.table["hand"]) == 2


def test_each_phone_names_a_bot_in_its_own_language(table):
    _hall, (ana, rui, _eva) = table
    rui.say(type="language", language="pt")
    set_up(ana, opponents=["expert"])
    order(ana, "deal", games=0)
    names = [{seat["name"] for seat in phone.table["seats"]} for phone in (ana, rui)]
    assert (names[0] - names[1], names[1] - names[0]) == ({"Expert"}, {"Perito"})


def test_nothing_says_teacher_round_or_class_and_the_opener_learns_no_secret(table):
    hall, phones = table
    ana, rui, eva = phones
    order(ana, "deal", games=0)
    hall.play(phones, Random(1), most=5)
    for kind in ("download", "undo", "review"):
        assert ana.tap(type=kind)["error"]
    assert not any(seat["cards"] for seat in ana.table["seats"])
    order(ana, "remove", player=3)
    order(ana, "stop")
    order(ana, "close")
    assert [phone.last("dismissed")["reason"] for phone in (rui, eva)] == ["closed", "removed"]
    frames = [frame for phone in phones for frame in phone.frames if frame["type"] != "messages"]
    said = " ".join(str(frame.get(key)) for frame in frames for key in ("note", "text", "friends"))
    assert not re.search(
        r"teacher|round|class(?!%3d)", said.lower()
    )  # A QR code's SVG has classes.
    assert not any(str(s) in json.dumps(frames) for s in (10**20, hall.tables[0].match.game.seed))


def test_what_cannot_be_dealt_is_explained(table):
    _hall, (ana, rui, eva) = table
    assert "wizard" in set_up(ana, opponents=["wizard"])
    assert "exclude each other" in set_up(ana, house_rules=["same_rank", "up_or_down"])
    set_up(ana, hand_size=25)
    assert order(ana, "deal", games=0) == "With 3 players, each can be dealt at most 18 cards."
    rui.drop()
    eva.drop()
    assert order(ana, "deal", games=0) == "Wait for a friend, or add a bot."


def test_a_pupil_cannot_give_a_friends_order(hall):
    (ana,) = hall.join("Ana")
    with pytest.raises(dw.DoubtError):
        order(ana, "close")


def test_the_panel_has_the_link_and_warns_of_a_deal_that_never_ends(table):
    hall, (ana, rui, _eva) = table
    assert rui.screen["friends"]["link"]["url"].endswith(f"?code={hall.state.options.code}")
    assert {bot["key"] for bot in ana.screen["friends"]["menu"]["opponents"]} == {*dw.bots.NAMES}
    set_up(ana, preset="cheat", opponents=["rebel"], hand_size=None, house_rules=["places"])
    set_up(ana, house_rules=["places", "forty_cards"])
    panel = rui.screen["friends"]
    assert (panel["deal"], panel["menu"]) == ("Every card is dealt. Bot: Rebel.", None)
    set_up(ana, house_rules=[*panel["choices"]["house_rules"], panel["warning"]["mend"]["key"]])
    assert rui.screen["friends"]["warning"] is None


def test_each_order_may_be_given_twice(table):
    hall, (ana, _rui, _eva) = table
    orders = {"deal": {"games": 0}, "remove": {"player": 3}, "stop": {}}
    for kind, fields in orders.items():
        assert order(ana, kind, **fields) is order(ana, kind, **fields) is None
    assert (hall.state.rounds, len(hall.state.roster.members)) == (1, 2)
