import pandas as pd
import pytest

import doubt_widget as dw
from doubt_widget.bots.game_loop import play_out
from doubt_widget.lab.history import public_history

ACCEPT, DOUBT, PASS = dw.Accept(), dw.Doubt(), dw.Pass()


def played(game, *actions):
    for action in actions:
        game.apply(action)
    return game


def values(plays, column):
    return [None if pd.isna(value) else value for value in plays[column]]


@pytest.fixture
def game():
    return played(
        dw.Game.from_hands(["7S 7H QH 2C", "8C 8D JK", "2S 3S"], names=["Ada", "Bo", "Cy"], turn=0),
        *(dw.Play("7S QH", "7"), ACCEPT),
        *(dw.Play("JK"), ACCEPT),
        *(dw.Play("2S"), DOUBT),
        dw.Play("7H", "7"),
    )


def test_every_column_of_a_game_worked_by_hand(game):
    plays = dw.history(game)
    assert {column: values(plays, column) for column in plays} == {
        "game": [0, 0, 0, 0],
        "play": [0, 1, 2, 3],
        "seat": [0, 1, 2, 0],
        "entry": [0, 1, 2, 0],
        "name": ["Ada", "Bo", "Cy", "Ada"],
        "bot": ["Ada", "Bo", "Cy", "Ada"],
        "rank": ["7", "7", "7", "7"],
        "count": [2, 1, 1, 1],
        "cards": ["7S QH", "JK", "2S", "7H"],
        "played": [2, 1, 1, 1],
        "matching": [1, 1, 0, 1],
        "held": [2, 1, 0, 1],
        "bluff": [True, False, True, False],
        "forced": [False, False, True, False],
        "hand_size": [4, 3, 2, 2],
        "pile_size": [0, 2, 3, 0],
        "last": [False] * 4,
        "passes": [0] * 4,
        "doubted": [False, False, True, None],
        "doubter": [None, None, 0, None],
        "doubter_bot": [None, None, "Ada", None],
        "doubters": [None, None, "0", None],
        "taker": [None, None, 2, None],
    }


def test_a_notebook_hides_only_the_columns_that_repeat_others(game):
    with pd.option_context("display.max_columns", 20):
        shown = dw.history(game)._repr_html_()
    hidden = [column for column in dw.history(game) if f"<th>{column}</th>" not in shown]
    assert hidden == ["entry", "bot", "played"]


def test_a_seat_sees_its_own_plays_and_the_revealed_ones(game):
    plays = dw.history(game, seat=1)
    assert values(plays, "cards") == [None, "JK", "2S", None]
    assert values(plays, "bluff") == [None, False, True, None]
    assert values(plays, "forced") == [None, False, None, None]
    assert list(plays["cards"].cat.categories) == ["2S", "JK"]


def test_the_whole_table_sees_only_the_revealed_plays(game):
    plays = public_history(game)
    assert values(plays, "cards") == [None, None, "2S", None]
    assert values(plays, "held") == [None] * 4
    assert list(plays["cards"].cat.categories) == ["2S"]


def test_all_is_told_once_the_game_is_over(game):
    play_out(game, ["honest"] * 3, seed=1)
    assert game.phase == "over"
    pd.testing.assert_frame_equal(dw.history(game, seat=1), dw.history(game))


def test_games_that_look_alike_to_a_seat_have_one_history_for_it():
    rules = dw.Rules(count_lies=True)
    hands = ["7S 7H QH 2C 4C", "8C 8D JK", "2S 3S 9D"]
    histories = [
        dw.history(
            played(
                dw.Game.from_hands(hands, rules, turn=0),
                *(dw.Play(cards, "7", count=2), ACCEPT),
                *(dw.Play("JK"), ACCEPT, dw.Play("2S"), ACCEPT, dw.Play("4C"), DOUBT),
                dw.Play("8C", "8"),
            ),
            seat=1,
        )
        for cards in ("7S 7H", "QH", "7S QH 2C")
    ]
    for other in histories[1:]:
        pd.testing.assert_frame_equal(histories[0], other)
    assert values(histories[0], "hand_size") == [5, 3, 3, None, 2]
    assert values(histories[0], "pile_size") == [0, None, None, None, 0]


def test_a_bluff_is_not_forced_if_another_rank_could_be_claimed_truly():
    game = played(dw.Game.from_hands(["7S 8S", "2C 3C"], turn=0), dw.Play("7S", "K"))
    assert dw.history(game).loc[0, ["bluff", "forced", "held"]].tolist() == [True, False, 0]


def test_passes_and_several_doubters():
    rules = dw.Rules(passing=True, doubters="together")
    game = played(
        dw.Game.from_hands(["7S 7H 7D", "8C 8D", "2S 3S"], rules, turn=0),
        *(dw.Play("7S", "7"), ACCEPT, ACCEPT, PASS, PASS, PASS),
        *(dw.Play("7H 7D", "7"), DOUBT, DOUBT),
    )
    last = dw.history(game).iloc[-1]
    columns = ["passes", "pile_size", "last", "doubters", "doubter", "taker"]
    assert last[columns].tolist() == [3, 0, True, "1 2", 1, 1]


def test_a_game_that_begins_with_an_open_claim():
    game = dw.Game.from_hands(["7S", "8C 9C"], pile="2C 9D 9H", claim=dw.Claim(1, "9", 2))
    (row,) = dw.history(played(game, DOUBT)).to_dict("records")
    columns = ["cards", "held", "hand_size", "pile_size", "bluff", "taker"]
    assert [row[column] for column in columns] == ["9D 9H", 3, 4, 1, False, 0]


def test_a_new_game_has_the_columns_and_no_rows(game):
    plays = dw.history(dw.Game(), seat=0)
    assert plays.empty
    assert list(plays) == list(dw.history(game))


def test_bad_arguments(game):
    with pytest.raises(dw.DoubtError, match=r"takes a Game.*not a View"):
        dw.history(game.view(0))
    with pytest.raises(dw.DoubtError, match="seat must be"):
        dw.history(game, seat=3)
