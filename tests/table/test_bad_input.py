import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import doubt_widget as dw
from doubt_widget.match import protocol
from doubt_widget.match.typed_json import intent_types
from tests.match.helpers import BELIEVERS, believer, claimed_by, deliver, do, recorded, send
from tests.table.helpers import table_of, write


@pytest.mark.parametrize(
    ("arguments", "error", "says"),
    [
        ({"rules": "poker"}, dw.RulesError, "desconfia, cheat"),
        ({"players": 1}, dw.RulesError, "from 2 to 10"),
        ({"players": 11}, dw.RulesError, "from 2 to 10"),
        ({"seats": ["human"]}, dw.RulesError, "from 2 to 10"),
        ({"seats": "human"}, dw.RulesError, "list"),
        ({"seats": ["human", "wizard"]}, dw.BotError, '"human".*counter'),
        ({"seats": ["human", 3]}, dw.BotError, "cannot take a seat"),
        ({"seats": ["human", lambda: None]}, dw.BotError, "view, rng"),
        ({"seats": ["human"] * 2, "players": 3}, dw.RulesError, "3 players but 2 seats"),
        ({"names": ["Ana", "Bo"], "players": 3}, dw.RulesError, "3 players but 2 names"),
        ({"names": ["Ana", ""]}, dw.RulesError, "name"),
        ({"level": "brutal"}, dw.RulesError, "easy, normal, hard"),
        ({"hand_size": 14}, dw.RulesError, "from 1 to 13"),
        ({"seed": "seven"}, dw.RulesError, "whole number"),
        ({"dealer": 4}, dw.RulesError, "from 0 to 3"),
    ],
)
def test_a_table_that_cannot_be_is_refused(arguments, error, says):
    with pytest.raises(error, match=says):
        dw.Table(**arguments)
    table = dw.Table()
    game, state = table.game, table.state
    with pytest.raises(error, match=says):
        table.new_game(**arguments)
    assert table.game is game
    assert table.state == state


@pytest.mark.parametrize(
    ("arguments", "says"),
    [
        ({"jokers": 2}, "Rules.preset"),
        ({"pace": -1}, "from 0 to 10"),
        ({"pace": float("nan")}, "from 0 to 10"),
        ({"pace": 10**400}, "from 0 to 10"),
        ({"coach": "yes"}, "True or False"),
        ({"game": dw.Game(), "rules": "cheat"}, "already dealt"),
        ({"game": dw.Game(), "players": 3}, "has 4 players"),
        ({"game": dw.Game(), "seats": ["human", "honest"]}, "4 players but 2 seats"),
        ({"game": "no such file.json"}, "no such file"),
        ({"rules": dw.Game()}, "game="),
    ],
)
def test_wrong_settings_and_games_are_refused(arguments, says):
    with pytest.raises(dw.DoubtError, match=says):
        dw.Table(**arguments)


def test_a_stale_intent_changes_nothing():
    table = table_of(BELIEVERS)
    message = {"type": "play", "cards": ["AS"], "rank": "A", "position": 0, "id": "x"}
    assert deliver(table, message) == {"id": "x"}
    table.undo()
    state = table.state
    assert deliver(table, message) == {"id": "x", "stale": True}
    assert table.state == state


@pytest.mark.parametrize(
    "message",
    [
        None,
        "step",
        [],
        {},
        {"type": "believe"},
        {"type": "believe", "position": "0"},
        {"type": "believe", "position": False},
        {"type": ["believe"], "position": 0},
        {"type": "shuffle", "position": 0},
        {"type": "play", "position": 0},
        {"type": "play", "position": 0, "cards": "2S"},
        {"type": "play", "position": 0, "cards": [2]},
        {"type": "play", "position": 0, "cards": []},
        {"type": "play", "position": 0, "cards": ["KD"], "rank": "2"},
        {"type": "play", "position": 0, "cards": ["2S"], "rank": "2", "count": 2},
        {"type": "doubt", "position": 0, "seats": [1]},
        {"type": "seek", "position": 0, "move": 5},
        {"type": "view_from", "position": 0, "seat": 1},
        {"type": "unveil", "position": 0, "seat": 1},
        {"type": "replace", "position": 0, "seat": 9, "player": "honest"},
        {"type": "replace", "position": 0, "seat": 0, "player": "honest"},
        {"type": "new_game", "position": 0, "setup": {}},
        {"type": "guess", "position": 0, "chance": 70},
        {"type": "resume", "position": 0, "key": "0"},
        {"type": "forget", "position": 0, "key": "../*"},
        {"type": "doubt", "position": 0, "seats": []},
        {"type": "doubt", "position": 0, "claim": -7},
        {"type": "review", "position": 0},
    ],
    ids=str,
)
def test_a_malformed_or_illegal_message_is_refused_and_changes_nothing(message):
    table = table_of(BELIEVERS, position=claimed_by(3))
    state = table.state
    assert deliver(table, message)["error"]
    assert table.state == state
    assert table.game.actions == ()


INTENTS = intent_types(protocol.Intent)
KINDS = sorted(INTENTS)
FIELDS = sorted({name for kind in INTENTS.values() for name in kind.__annotations__} - {"type"})
VALUES = st.recursive(
    st.none() | st.booleans() | st.integers(-2, 5) | st.floats() | st.sampled_from(["2S", "", "2"]),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(st.sampled_from(FIELDS), inner),
    max_leaves=3,
)


@pytest.mark.usefixtures("no_autosave")
@settings(max_examples=200, derandomize=True, deadline=None)
@given(st.sampled_from(KINDS), st.fixed_dictionaries({}, optional=dict.fromkeys(FIELDS, VALUES)))
def test_any_message_is_either_taken_or_refused_without_a_trace(kind, fields):
    table = table_of(BELIEVERS, position=claimed_by(3))
    state = table.state
    reply = send(table, kind, **fields)
    assert "unknown" not in reply.get("error", "")
    assert table.state["notice"] is None
    assert "error" not in reply or table.state == state


def test_the_browser_can_write_only_valid_settings():
    table = table_of(BELIEVERS)
    state = table.state
    with recorded(table) as sent:
        write(table, state={"hand": ["JK"]}, _esm="", pace="fast", countdown=0)
    assert (table.state, table.pace, table.countdown) == (state, 1.0, 0.0)
    assert sent[-1]["state"] == {"state": state, "_esm": table._esm, "pace": 1.0}
    do(table, "play", cards=["AS"])


def raiser(view, rng):
    raise KeyError(f"no plan for {view.hand[0]} in {view}")


def cheater(view, rng):
    return dw.Play(view.hand[:2], "K")


@pytest.mark.parametrize(("bot", "says"), [(raiser, "raised KeyError"), (cheater, "illegal")])
def test_a_failing_bot_stops_the_table_until_it_is_replaced(bot, says):
    table = table_of(["human", bot, believer, believer], position={"turn": 1})
    do(table, "start")
    do(table, "step")
    failure = table.state["failure"]
    assert failure["seat"] == 1
    assert f"“{bot.__name__}”, playing for West" in failure["text"]
    assert says in failure["text"]
    assert table.state["step"] is None
    assert table.game.actions == ()
    do(table, "replace", seat=1, player="honest")
    assert table.state["failure"] is None
    do(table, "step")
    assert table.game.claim.seat == 1


@pytest.mark.parametrize("bot", [raiser, cheater])
def test_a_failure_shows_the_bots_cards_only_under_xray(bot):
    table = table_of(["human", bot, believer, believer], position={"turn": 1})
    with pytest.raises(dw.BotError, match=bot.__name__):
        table.run()
    assert "AC" not in str(table.state["failure"])
    table.xray = True
    assert "AC" in table.state["failure"]["text"]


def test_a_bot_that_fails_on_a_claim_is_reported_at_its_step():
    table = table_of(["human", believer, raiser, believer], position={"turn": 1})
    do(table, "start")
    do(table, "step")
    assert table.state["failure"] is None
    do(table, "step")
    assert "in raiser" in table.state["failure"]["detail"]
    table.replace(2, believer)
    table.run()
    assert table.game.actor == 0


@pytest.mark.parametrize(
    ("content", "says"),
    [(b"", "empty|JSON"), (b"[1, 2", "JSON"), (b'{"cells": []}', "saved game")],
)
def test_a_bad_file_gets_the_record_errors_message(content, says):
    table = table_of(BELIEVERS)
    state = table.state
    with pytest.raises(dw.RecordError, match=says) as raised:
        dw.Game.from_json(content)
    assert send(table, "open", [content], size=len(content))["error"] == str(raised.value)
    assert "10 MB" in send(table, "open", size=10**7 + 1)["error"]
    assert table.state == state


@pytest.mark.parametrize(
    ("rules", "change", "says"),
    [
        (dw.Rules(deck_ranks="Q K", deck_suits="H"), {"seats": 7}, "too small to give each of 7"),
        (dw.Rules.preset("verish"), {"hand_size": 9}, "With 35 cards, 4 players .* 1 to 8"),
        (dw.Rules(first_rank="9"), {"house_rules": ["forty_cards"]}, "takes out the rank"),
        (dw.Rules.preset("dubito"), {"house_rules": ["up_or_down", "same_rank"]}, "exclude"),
    ],
)
def test_set_up_refuses_an_impossible_pack_or_combination_with_the_reason(rules, change, says):
    table = dw.Table(rules, seed=1)
    setup, state = table.menu["setup"] | change, table.state
    if "seats" in change:
        setup["seats"] = [{"player": "honest", "name": ""}] * change["seats"]
    for kind in ("preview", "new_game"):
        assert re.search(says, send(table, kind, setup=setup)["error"])
    assert table.state == state
