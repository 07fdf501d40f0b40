"""Short packs, discarded sets, and playing on for places."""

import pytest

import doubt_widget as dw
from doubt_widget.match import Role
from tests.match.helpers import (
    BELIEVERS,
    Screen,
    believer,
    claimed_by,
    click_through,
    dealt,
    do,
    doubter,
    game_of,
    screen_of,
    send,
    timed,
)

PLACES = dw.Rules.preset("cheat", ending="last_loses")
SHORT_HANDS = ["AS", "AC 2C 8C 8D", "AD 3D", "AH 4H 5H"]


def test_a_short_pack_has_only_its_own_ranks():
    rules = dw.Rules.preset("cheat").with_house_rules("forty_cards")
    state = dealt(rules, ["human", "honest", "honest"], seed=1, coach=True).state
    assert state["coach"]["grid"]["ranks"] == [*"A234567JQK"]
    assert [each["rank"] for each in state["coach"]["upcoming"]] == [*"A47K36"]


def test_a_discard_is_shown_and_its_rank_leaves_the_grid():
    hands = ["AS 2S", "KC KD 3C", "KH KS 4D", "5H 6H"]
    screen = screen_of([*BELIEVERS[:2], doubter, believer], "dubito", hands, position={"turn": 1})
    screen.viewer.settings.coach = True
    screen.game.apply(dw.Play("KC KD", "K"))
    do(screen, "step")
    state = screen.state
    (discard,) = state["discards"]
    assert (discard["seat"], discard["cards"]) == (2, ["KC", "KD", "KH", "KS"])
    assert state["news"] == "North discards four Kings."
    assert (state["log"][-1]["kind"], state["log"][-1]["id"]) == ("discarded", discard["id"])
    assert state["headline"] == "No claim yet. East chooses the rank."
    assert state["coach"]["grid"]["ranks"] == [*"A234567JQ"]
    do(screen, "step")
    assert (screen.state["news"], screen.state["discards"]) == (None, [discard])
    do(screen, "seek", move=1)
    assert screen.state["discards"] == []


def test_a_person_who_is_out_watches_and_sees_no_hidden_card():
    screen = screen_of(BELIEVERS, PLACES, SHORT_HANDS, coach=True, guess_first=True)
    do(screen, "play", cards=["AS"])
    do(screen, "step")
    state = screen.state
    assert (state["out"], state["hand"], state["result"]) == (True, [], None)
    assert (state["seats"][0]["place"], state["news"]) == ("1st", "You go out.")
    assert [row["place"] for row in state["coach"]["grid"]["rows"]][:3] == ["West", "North", "East"]
    while not (state := screen.state)["result"]:
        assert (state["turn"], state["guess"]["asking"]) == (None, False)
        assert bool(state["coach"]["claim"]) == (state["phase"] == "doubt")
        assert not any(seat["cards"] for seat in state["seats"])
        for kind, fields in [("view_from", {"seat": 1}), ("hint", {}), ("review", {})]:
            assert "error" in send(screen, kind, **fields)
        do(screen, "step")
    assert [seat["place"] for seat in state["seats"]] == ["1st", "4th", "2nd", "3rd"]
    assert not state["out"]
    do(screen, "undo")
    assert screen.state["hand"] == ["AS"]


@pytest.mark.parametrize(
    ("hand", "says"), [("AS 2S", "You come 3rd."), ("AS 2S 3S 7S", "come last.")]
)
def test_the_result_tells_you_your_place(hand, says):
    screen = screen_of(BELIEVERS, PLACES, [hand, "AC", "AD", "AH 4H 5H"])
    while not screen.match.is_over:
        screen.game.apply(believer(screen.game.view(screen.game.actor), None))
    assert screen.state["status"].startswith("West wins! ")
    assert screen.state["status"].endswith(says)


def test_a_last_play_is_answered_outright_though_the_game_goes_on():
    screen = screen_of(BELIEVERS, PLACES, ["AS 2S 3S", "AC 2C", "AD", ""], position=claimed_by(3))
    assert screen.state["status"] == "Doubt this last play, or it wins"
    assert (screen.state["turn"]["play"], screen.state["claim"]["wins"]) == (None, True)
    do(screen, "believe")
    do(screen, "play", cards=["2S"])
    while not (screen.state["turn"] and screen.state["claim"]["last"]):
        do(screen, "believe" if screen.state["turn"] else "step")
    assert screen.state["status"] == "Doubt this last play, or its player goes out"
    assert (screen.state["turn"]["play"], screen.state["claim"]["wins"]) == (None, False)
    with pytest.raises(dw.IllegalAction, match="goes out if it is believed"):
        screen.match.act(dw.Play("AS"))


def test_a_stand_in_judges_a_last_play_and_nobody_waits_for_one_who_is_out():
    now, seats = [0.0], ["human"] * 3
    game = game_of(seats, PLACES, ["AS 2S", "AC 2C", ""], claimed_by(2))
    match = timed(seats, game, lambda: now[0], countdown=1, turn_seconds=30, stand_in=doubter)
    now[0] = match.deadline
    assert (now[0], match.tick(), game.hands[2]) == (30, True, (dw.Card("6C"),))
    game.undo()
    match.catch_up()
    match.answer({0: False, 1: False})
    match.attend(connected={0, 1}, absent={2})
    match.act(dw.Play("2S"))
    assert (match.waiting_for(), match.people_in, match.deadline) == ([1], [0, 1], 31)
    assert Screen(match, Role.PLAYER, 2).state["out"]


def test_a_pause_on_a_clock_holds_the_players():
    game = game_of(BELIEVERS)
    screen = Screen(timed(BELIEVERS, game), Role.PLAYER, 0)
    screen.match.pause()
    assert (screen.state["turn"], screen.state["status"]) == (None, "Paused")
    assert send(screen, "play", cards=["AS"])["error"] == "The game is paused."
    screen.match.pause(False)
    do(screen, "play", cards=["AS"])


def test_the_clock_waits_for_a_reveal_to_be_acted_out():
    game = game_of(BELIEVERS, position=claimed_by(3))
    match = timed(BELIEVERS, game, turn_seconds=20)
    match.act(dw.Doubt())
    assert match.deadline == Screen(match, Role.PLAYER, 0).state["seconds_left"] == 23.3
    match.act(dw.Play("2S"))
    assert match.deadline == 1


def test_the_curtain_stays_for_the_last_person_in_at_a_shared_screen():
    screen = screen_of(["human", "human", believer, believer], PLACES, SHORT_HANDS)
    do(screen, "unveil", seat=0)
    do(screen, "play", cards=["AS"])
    do(screen, "believe")
    state = screen.state
    assert (state["hand"], state["curtain"]["seat"], state["out"]) == (None, 1, False)
    assert state["can"]["unveil"] == [1]
    assert click_through(screen).state["result"]["winner"] == 0


@pytest.mark.parametrize("seats", [["human", "honest"], ["human"] * 2, ["honest"] * 2])
def test_a_game_can_be_over_at_the_deal(seats):
    rules = dw.Rules.preset("dubito", deck_ranks="J Q K", deck_suits="H")
    screen = dealt(rules, seats, seed=1, coach=True, guess_first=True)
    state = screen.state
    assert (state["phase"], state["timeline"]["moves"]) == ("over", 0)
    assert state["intro"] is state["turn"] is state["step"] is state["curtain"] is None
    assert len(state["discards"]) == sum(bool(seat["place"]) for seat in state["seats"]) == 2
    for kind, fields in [("skip", {"by": -1}), ("review", {}), ("grade", {})]:
        do(screen, kind, **fields)
    assert screen.state["review"]["total"] == 0
