"""A doubt out of turn, as at a table where whoever calls first is the doubter."""

import pickle

import pytest

import doubt_widget as dw
from doubt_widget.bots.game_loop import play_out

HANDS = ["7S QH", "8C 8D", "2S 3S", "4S 5S"]


def claimed(doubters="anyone"):
    game = dw.Game.from_hands(HANDS, dw.Rules.preset("cheat", doubters=doubters))
    game.apply(dw.Play("7S"))
    return game


def test_the_seats_before_the_caller_have_believed_nothing():
    game = claimed()
    events = game.apply(dw.Doubt(seat=3))
    assert [(event.kind, event.seat) for event in events] == [
        ("doubted", 3),
        ("revealed", 0),
        ("took", 0),
    ]
    assert dw.history(game)["doubter"].tolist() == [3]
    for again in (dw.Game.from_json(game.to_json()), pickle.loads(pickle.dumps(game))):
        assert (again.events, again.actions[-1]) == (game.events, dw.Doubt(3))
    game.undo()
    assert game.actor == 1


def test_naming_the_actor_is_an_ordinary_doubt():
    game = claimed("next")
    game.apply(dw.Doubt(seat=1))
    assert repr(game.actions[-1]) == "Doubt()"


@pytest.mark.parametrize(
    ("doubters", "seat"),
    [("next", 3), ("together", 3), *(("anyone", seat) for seat in (0, 4, -1, "3", 3.0))],
)
def test_only_a_seat_that_could_still_doubt_may_call(doubters, seat):
    game = claimed(doubters)
    with pytest.raises(dw.IllegalAction, match="may doubt now"):
        game.apply(dw.Doubt(seat))
    assert (game.actor, game.moves) == (1, 1)


def test_a_seat_that_has_believed_cannot_call():
    game = claimed()
    game.apply(dw.Accept())
    with pytest.raises(dw.IllegalAction, match="Only seat 2 or 3"):
        game.apply(dw.Doubt(1))


def test_a_bot_cannot_doubt_for_another_seat():
    with pytest.raises(dw.BotError, match="own seat"):
        play_out(claimed(), [lambda view, rng: dw.Doubt(3)] * 4, seed=1)
