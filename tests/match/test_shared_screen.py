"""Several humans at one screen."""

import pytest

import doubt_widget as dw
from tests.match.helpers import (
    believer,
    claimed_by,
    click_through,
    dealt,
    do,
    doubter,
    screen_of,
)

TOGETHER = dw.Rules.preset("cheat", doubters="together")


def test_humans_are_numbered_and_never_called_you():
    screen = dealt(seats=["human", "counter", "human"], seed=1, hand_size=4)
    assert screen.game.names == ("Player 1", "West", "Player 2")
    click_through(screen)
    assert not screen.state["result"]["you"]
    assert "You" not in str(screen.state["log"])


def test_a_doubt_that_is_open_to_several_needs_no_curtain():
    screen = screen_of(["human", believer, "human", believer], position=claimed_by(3))
    assert screen.state["curtain"] is screen.state["hand"] is screen.state["turn"]["play"] is None
    assert screen.state["turn"]["doubt"]["seats"] == screen.state["can"]["unveil"] == [0, 2]
    assert screen.state["status"] == "Seat 0 and Seat 2: do you believe it?"
    do(screen, "doubt", seats=[2])
    assert screen.state["reveal"]["doubters"] == [2]
    screen.match.undo()
    assert screen.game.actions == ()
    do(screen, "believe")
    assert screen.game.phase == "play"
    assert screen.state["curtain"]["seat"] == 0


def test_a_bot_in_between_may_doubt_first():
    screen = screen_of(["human", doubter, "human", believer], position=claimed_by(3))
    do(screen, "doubt", seats=[2])
    assert screen.state["reveal"]["doubters"] == [1]


def test_several_humans_may_doubt_at_once():
    screen = screen_of(["human"] * 4, TOGETHER, position=claimed_by(3, "6C 6D", "6"))
    assert screen.state["turn"]["doubt"]["together"]
    do(screen, "doubt", seats=[0, 2])
    assert screen.state["reveal"]["challenge"] == "Seat 0 and Seat 2 doubt Seat 3’s two Sixes"
    assert screen.state["reveal"]["outcome"] == "Seat 0 takes 1 card. Seat 2 takes 1 card."


def test_a_play_cannot_believe_for_another_human():
    screen = screen_of(["human", believer, "human", believer], position=claimed_by(3))
    with pytest.raises(dw.IllegalAction, match="another human"):
        screen.match.act(dw.Play("2S"))


def test_xray_needs_no_curtain():
    screen = screen_of(["human", "human"], hands=["AS 2S", "3S 4S"], xray=True)
    do(screen, "play", cards=["AS"])
    assert (screen.state["seat"], screen.state["curtain"]) == (1, None)
    assert screen.state["turn"]["play"]
    screen.viewer.settings.xray = False
    assert screen.state["hand"] is None


@pytest.mark.parametrize(
    ("seats", "who"),
    [(["human"] * 4, "Three players"), (["human", *[doubter] * 3], "You and two others")],
)
def test_more_than_two_doubters_are_counted_and_not_named(seats, who):
    screen = screen_of(seats, TOGETHER, position=claimed_by(3, "6C 6D 6H 6S", "6"))
    while screen.game.phase == "doubt":
        screen.game.apply(dw.Doubt())
    assert screen.state["reveal"]["challenge"].startswith(f"{who} doubt ")
    assert screen.state["reveal"]["outcome"] == f"{who} share 4 cards."


def test_a_reveal_brings_the_curtain_down_even_on_the_one_who_leads_next():
    screen = screen_of(["human"] * 4, "desconfia", position=claimed_by(3))
    screen.viewer.unveil(None)
    do(screen, "doubt")
    assert (screen.state["curtain"]["seat"], screen.state["hand"]) == (0, None)


def test_each_person_may_believe_for_their_own_seat_alone():
    screen = screen_of(["human"] * 4, position=claimed_by(3))
    do(screen, "unveil", seat=1)
    do(screen, "believe", seats=[1])
    state = screen.state
    assert (state["hand"], state["turn"]["doubt"]["seats"]) == (None, [0, 2])
    assert state["status"] == "Seat 0 and Seat 2: do you believe it?"
    do(screen, "undo")
    assert screen.state["turn"]["doubt"]["seats"] == [0, 1, 2]
    for seat in (2, 0, 1):
        do(screen, "believe", seats=[seat])
    assert screen.state["curtain"]["seat"] == 0


def test_no_countdown_decides_for_people_whose_hands_are_hidden():
    screen = screen_of(["human", believer, believer, "human"], position={"turn": 1})
    screen.viewer.has_answered_out_of_turn = True
    screen.match.run()
    assert screen.state["turn"]["doubt"] == {"seats": [3, 0], "together": False, "countdown": False}
    screen.viewer.settings.xray = True
    assert screen.state["turn"]["doubt"]["countdown"]


def test_everyone_who_may_doubt_may_have_a_hint_of_their_own():
    hands = ["2C 3C", "4C 5C", "AC AD AH AS", "7C 8C"]
    screen = screen_of(["human"] * 4, hands=hands, position=claimed_by(3))
    do(screen, "unveil", seat=2)
    assert screen.state["can"]["hint"]
    do(screen, "hint")
    assert screen.state["hint"]["action"] == "doubt"
    do(screen, "unveil", seat=1)
    assert screen.state["hint"] is None


def test_a_review_leads_to_those_of_the_other_people():
    screen = screen_of(["human", believer, "human"], hands=["2C", "", "5C"], position=claimed_by(1))
    do(screen, "believe")
    do(screen, "review")
    assert screen.state["review"]["others"] == [2]
    do(screen, "review", seat=2)
    review = screen.state["review"]
    assert (review["title"], review["others"], screen.state["seat"]) == ("Seat 2’s play", [0], 2)
