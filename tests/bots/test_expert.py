import copy
import math
from importlib import resources
from random import Random

import pytest
from hypothesis import assume, given, settings

import doubt_widget as dw
from doubt_widget.bots.expert.memory import Memory
from doubt_widget.bots.expert.planning import finishes, reach, way_out
from doubt_widget.bots.expert.player import trained
from doubt_widget.bots.expert.questions import OPTION_WIDTH, deliberate, obvious_action
from doubt_widget.bots.expert.situation import STATE_WIDTH
from doubt_widget.bots.game_loop import play_out
from doubt_widget.probability import network
from tests.variants import games, games_with_a_move
from training import train_expert
from training.policy import Policy, batch_of


def test_the_weights_are_small_and_fit_the_features():
    data = resources.files("doubt_widget.bots.expert").joinpath("weights.npz").read_bytes()
    layers = network.decode(data)
    assert len(data) < 1_000_000
    widths = [len(layers[name][0].weights) for name in ("summary", "option")]
    assert widths == [STATE_WIDTH, OPTION_WIDTH]


@settings(max_examples=25)
@given(games)
def test_the_network_that_plays_is_the_network_that_was_trained(game):
    while game.actor is None or obvious_action(game.view(game.actor)):
        assume(game.actions)
        game.undo()
    question = next(deliberate(game.view(game.actor), Memory()), None)
    if question:
        assert all(map(math.isfinite, question.state))
        scores = Policy(trained().layers)(batch_of([question]))[1][:, 0]
        assert trained().scores(question) == pytest.approx(scores, abs=1e-3)


def test_training_repeats_from_its_seed(tmp_path):
    stage = train_expert.AFRESH[0]._replace(updates=1, steps=200)
    for name, seed in (("a", 1), ("b", 1), ("c", 2)):
        train_expert.train(stage, seed, None, tmp_path / name)
    a, b, c = ((tmp_path / name).read_bytes() for name in "abc")
    assert a == b != c


def test_it_repeats_from_its_rng_and_mixes_its_play():
    def actions(seed):
        return play_out(dw.Game(seed=4), ["expert"] * 4, seed=seed, max_plays=15).actions

    assert actions(1) == actions(1) != actions(2)


def test_following_a_game_and_joining_it_late_come_to_the_same():
    game = play_out(dw.Game("cheat", seed=2), ["counter"] * 4, seed=1, max_plays=25)
    follower = dw.bots.get("expert")
    # Forwards, then back as after an undo.
    for move in [*range(len(game.actions)), 20, 7]:
        view = game.at(move).view(game.at(move).actor)
        if view.seat == 0 or move in (20, 7):
            bots = (copy.deepcopy(follower), follower, dw.bots.get("expert"))
            assert len({bot(view, Random(move)) for bot in bots}) == 1


@pytest.mark.parametrize("rules", ["desconfia", "cheat"])
def test_it_beats_three_counters_far_more_often_than_chance(rules):
    results = dw.simulate(["expert", *["counter"] * 3], rules, games=16, seed=1, plays=False)
    assert results.summary().iloc[0]["low"] > 0.25


def test_the_way_out_fills_gaps_with_the_cards_due_last():
    assert way_out([2, 1], 1) == (2, 0)
    assert way_out([0, 1, 0, 0, 2], 1) == (3, 2)
    assert way_out([0, 1, 0, 0, 2], 3) == (1, 1)


@settings(max_examples=40)
@given(games_with_a_move)
def test_a_hint_is_a_legal_move_and_one_sentence(game):
    if game.actor is None:
        game.undo()
    hint = dw.bots.hint(game.view(game.actor))
    game.apply(hint.action)
    reason = hint.reason
    assert reason.startswith(("Play ", "Doubt: ", "Believe: ", "Pass: "))
    assert (reason[-1], reason.count(".")) == (".", 1)


def test_hints_in_plain_positions():
    last = dw.Game.from_hands(
        ["", "2C 3C"], pile="9D", claim=dw.Claim(0, 9, 1), names=["You", "Bo"]
    )
    assert str(dw.bots.hint(last.view(1))) == (
        "Doubt: Seat 0 wins if this last play stands, so doubting costs nothing."
    )
    out = dw.Game.from_hands(["7S JK", "2C"], turn=0)
    assert str(dw.bots.hint(out.view(0))) == "Play 7S JK as two Sevens: it is true, so it wins."
    hint = dw.bots.hint(out.view(0))
    assert (hint.move, hint.why) == ("Play 7♠ Joker as two Sevens", "it is true, so it wins.")
    with pytest.raises(dw.DoubtError, match="seat 0 that must act"):
        dw.bots.hint(out.view(1))
    with pytest.raises(dw.DoubtError, match="View"):
        dw.bots.hint(out)
