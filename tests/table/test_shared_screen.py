"""Several humans at one screen."""

import pytest

import doubt_widget as dw
from tests.match.helpers import (
    HANDS,
    believer,
    claimed_by,
    do,
    send,
)
from tests.table.helpers import table_of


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


def test_python_sees_the_human_who_must_decide_but_events_stay_face_down():
    table = table_of(["human", "human"], hands=["AS 2S", "3S 4S"])
    heard = []
    table.on_event(heard.append)
    table.act(dw.Play("AS"))
    assert table.view == table.game.view(1)
    assert heard[0].cards is None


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
    assert table.state["guess"]["last"]["coach"] == {"value": 1, "text": "100%"}
    table.veil()
    assert (table.state["guess"]["last"], table.state["guess"]["made"]) == (None, 0)

    table.unveil(2)
    assert (table.state["guess"]["asking"], table.state["guess"]["last"]) == (True, None)
    do(table, "guess", chance=0.5)
    do(table, "doubt", seats=[2])
    assert table.state["guess"]["brier"] is None
    table.unveil(1)
    assert table.state["guess"]["brier"] == {"yours": "0.000", "coach": "0.000"}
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
    assert table.state["guess"]["brier"]["yours"] == "0.500"
    table.view_from(2)
    assert table.state["guess"]["brier"]["yours"] == "0.360"
    table.undo()
    table.veil()
    assert table.state["guess"]["made"] == 0


def test_a_restored_game_comes_back_behind_its_curtain():
    table = table_of(["human"] * 4)
    table.unveil()
    table.new_game()
    table.restore()
    assert (table.state["curtain"]["seat"], table.state["hand"]) == (0, None)


@pytest.mark.parametrize("register", [dw.Table.on_event, lambda t, f: t.observe(f, "state")])
def test_nothing_that_a_callback_reads_shows_a_hand_behind_the_curtain(register):
    table, printed = table_of(["human"] * 4, "desconfia", guess_first=True), []

    def follow(news):
        event = None if isinstance(news, dict) else news
        printed.append(f"{event!r} {table.view} {table.view.events[:]} {table.history().to_csv()}")
        assert table.odds is None

    table.unveil()
    register(table, follow)
    do(table, "play", cards=["7S"], rank="A")
    assert table.state["notice"] is None
    assert printed
    assert [card for card in " ".join(HANDS).split() if card in str(printed)] == []
