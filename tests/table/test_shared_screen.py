"""Several humans at one screen."""

import pytest

import doubt_widget as dw
from tests.table.helpers import believer, claimed_by, click_through, do, doubter, send, table_of

TOGETHER = dw.Rules.preset("cheat", doubters="together")


def test_a_hand_is_sent_only_once_its_owner_asks():
    table = table_of(["human", "human", believer, believer], "desconfia", coach=True)
    assert (table.state["curtain"]["seat"], table.state["hand"]) == (0, None)
    assert table.state["turn"] is table.state["coach"]["grid"] is None
    assert send(table, "play", cards=["AS"], rank="A")["error"]
    assert send(table, "unveil", seat=1)["error"]
    assert send(table, "hint")["error"]
    do(table, "unveil", seat=0)
    assert table.state["hand"][0] == "AS"
    do(table, "play", cards=["AS"], rank="A")
    assert (table.state["curtain"]["seat"], table.state["hand"]) == (1, None)
    assert "'2S'" not in str(table.state)
    assert "'AS'" not in str(table.state)
    table.unveil()
    assert (table.state["seat"], table.state["hand"][0]) == (1, "AC")
    table.veil()
    assert table.state["hand"] is None


def test_humans_are_numbered_and_never_called_you():
    table = dw.Table(seats=["human", "counter", "human"], seed=1, hand_size=4)
    assert table.game.names == ("Player 1", "West", "Player 2")
    click_through(table)
    assert not table.state["result"]["you"]
    assert "You" not in str(table.state["log"])


def test_a_doubt_that_is_open_to_several_needs_no_curtain():
    table = table_of(["human", believer, "human", believer], position=claimed_by(3))
    assert table.state["curtain"] is table.state["hand"] is table.state["turn"]["play"] is None
    assert table.state["turn"]["doubt"]["seats"] == table.state["can"]["unveil"] == [0, 2]
    assert table.state["status"] == "Seat 0 and Seat 2: do you believe it?"
    do(table, "doubt", seats=[2])
    assert table.state["reveal"]["doubters"] == [2]
    table.undo()
    assert table.game.actions == ()
    do(table, "believe")
    assert table.game.phase == "play"
    assert table.state["curtain"]["seat"] == 0


def test_a_bot_in_between_may_doubt_first():
    table = table_of(["human", doubter, "human", believer], position=claimed_by(3))
    do(table, "doubt", seats=[2])
    assert table.state["reveal"]["doubters"] == [1]


def test_several_humans_may_doubt_at_once():
    table = table_of(["human"] * 4, TOGETHER, position=claimed_by(3, "6C 6D", "6"))
    assert table.state["turn"]["doubt"]["together"]
    do(table, "doubt", seats=[0, 2])
    assert table.state["reveal"]["challenge"] == "Seat 0 and Seat 2 doubt Seat 3’s two Sixes"
    assert table.state["reveal"]["outcome"] == "Seat 0 takes 1 card. Seat 2 takes 1 card."


def test_a_play_cannot_believe_for_another_human():
    table = table_of(["human", believer, "human", believer], position=claimed_by(3))
    with pytest.raises(dw.IllegalAction, match="another human"):
        table.act(dw.Play("2S"))


def test_python_sees_the_human_who_must_decide_but_events_stay_face_down():
    table = table_of(["human", "human"], hands=["AS 2S", "3S 4S"])
    heard = []
    table.on_event(heard.append)
    table.act(dw.Play("AS"))
    assert table.view == table.game.view(1)
    assert heard[0].cards is None


def test_xray_needs_no_curtain():
    table = table_of(["human", "human"], hands=["AS 2S", "3S 4S"], xray=True)
    do(table, "play", cards=["AS"])
    assert (table.state["seat"], table.state["curtain"]) == (1, None)
    assert table.state["turn"]["play"]
    table.xray = False
    assert table.state["hand"] is None


def test_behind_the_curtain_a_review_is_not_of_the_human_who_has_left():
    table = table_of(["human", "human", believer, believer], "desconfia")
    table.act(dw.Play("7S", "A"))
    review = table.review()
    assert (review.seat, table.view.seat, review.grades) == (1, 1, ())


def test_a_guess_and_the_coachs_figure_go_behind_the_curtain_with_the_hand():
    hands = ["2C 3C", "AC AD AH AS", "5C 7C"]
    table = table_of(["human"] * 3, hands=hands, position=claimed_by(0), guess_first=True)
    table.unveil(1)
    do(table, "guess", chance=1)
    assert table.state["guess"]["last"]["coach"] == 1
    table.veil()
    assert (table.state["guess"]["last"], table.state["guess"]["made"]) == (None, 0)

    table.unveil(2)
    assert (table.state["guess"]["asking"], table.state["guess"]["last"]) == (True, None)
    do(table, "guess", chance=0.5)
    do(table, "doubt", seats=[2])
    assert table.state["guess"]["brier"] is None
    table.unveil(1)
    assert table.state["guess"]["brier"] == {"yours": 0, "coach": 0}
    assert list(table.guesses(seat=2)["guess"]) == [0.5]
    assert list(table.guesses()["bluff"]) == [True, True]
    with pytest.raises(dw.DoubtError, match="seat"):
        table.guesses(seat=-1)


def test_everyones_guesses_are_shown_once_the_game_is_over():
    hands = ["", "2C", "5C"]
    table = table_of(["human"] * 3, hands=hands, position=claimed_by(0), guess_first=True)
    for chance in (0.2, 0.4):
        table.guess(chance)
        table.act(dw.Accept())
    assert table.state["guess"]["brier"]["yours"] == 0.5
    table.view_from(2)
    assert table.state["guess"]["brier"]["yours"] == 0.36
    table.undo()
    table.veil()
    assert table.state["guess"]["made"] == 0


@pytest.mark.parametrize(
    ("seats", "who"),
    [(["human"] * 4, "Three players"), (["human", *[doubter] * 3], "You and two others")],
)
def test_more_than_two_doubters_are_counted_and_not_named(seats, who):
    table = table_of(seats, TOGETHER, position=claimed_by(3, "6C 6D 6H 6S", "6"))
    while table.game.phase == "doubt":
        table.game.apply(dw.Doubt())
    assert table.state["reveal"]["challenge"].startswith(f"{who} doubt ")
    assert table.state["reveal"]["outcome"] == f"{who} share 4 cards."


def test_a_reveal_brings_the_curtain_down_even_on_the_one_who_leads_next():
    table = table_of(["human"] * 4, "desconfia", position=claimed_by(3))
    table.unveil()
    do(table, "doubt")
    assert (table.state["curtain"]["seat"], table.state["hand"]) == (0, None)


def test_a_restored_game_comes_back_behind_its_curtain():
    table = table_of(["human"] * 4)
    table.unveil()
    table.new_game()
    table.restore()
    assert (table.state["curtain"]["seat"], table.state["hand"]) == (0, None)
