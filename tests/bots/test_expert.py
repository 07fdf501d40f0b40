import copy
import math
from importlib import resources
from random import Random

import pytest
from hypothesis import assume, given, settings

import doubt_widget as dw
from doubt_widget.bots.expert.memory import Memory
from doubt_widget.bots.expert.planning import due_by_turn, finishes, reach, way_out
from doubt_widget.bots.expert.player import FAMILIES, family_of, trained
from doubt_widget.bots.expert.questions import OPTION_WIDTH, deliberate, obvious_action
from doubt_widget.bots.expert.situation import STATE_WIDTH
from doubt_widget.bots.game_loop import play_out
from doubt_widget.engine import RANKS
from doubt_widget.probability import network
from tests.variants import games, games_with_a_move
from training import train_expert
from training.policy import Policy, batch_of


def test_the_weights_are_small_and_fit_the_features():
    data = resources.files("doubt_widget.bots.expert").joinpath("weights.npz").read_bytes()
    assert len(data) < 1_000_000
    for family in FAMILIES:
        widths = [len(trained(family).layers[name][0].weights) for name in ("summary", "option")]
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
        playing = trained(family_of(game.rules))
        scores = Policy(playing.layers)(batch_of([question]))[1][:, 0]
        assert playing.scores(question) == pytest.approx(scores, abs=1e-3)


def test_training_repeats_from_its_seed(tmp_path):
    stage = train_expert.AFRESH[0]._replace(updates=1, steps=200)
    for name, seed in (("a", 1), ("b", 1), ("c", 2)):
        train_expert.train(stage, "sets", seed, tmp_path / name)
    a, b, c = ((tmp_path / name).read_bytes() for name in "abc")
    assert a == b != c


def test_training_one_family_leaves_the_others_as_they_were(tmp_path):
    (path := tmp_path / "weights.npz").write_bytes(before := train_expert.WEIGHTS.read_bytes())
    stage = train_expert.CONTINUING._replace(updates=2, steps=200, warm_up=0)
    train_expert.train(stage, "moving", 1, path)
    old, new = network.decode(before), network.decode(path.read_bytes())
    changed = [name for name in old if (old[name][0].weights != new[name][0].weights).any()]
    assert {name.split("/")[0] for name in changed} == {"moving"}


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


@pytest.mark.parametrize("rules", ["desconfia", "cheat", "dubito", "verish"])
def test_it_beats_three_counters_far_more_often_than_chance(rules):
    results = dw.simulate(["expert", *["counter"] * 3], rules, games=60, seed=1, plays=False)
    assert results.summary().iloc[0]["low"] > 0.35


def test_the_way_out_fills_gaps_with_the_cards_due_last():
    assert way_out([2, 1], 1) == (2, 0)
    assert way_out([0, 1, 0, 0, 2], 1) == (3, 2)
    assert way_out([0, 1, 0, 0, 2], 3) == (1, 1)


def test_a_last_play_is_easier_the_fewer_cards_are_due_after_it():
    assert finishes([1, 0, 2, 0], jokers=0) == [0.5, 0, 1, 0]
    assert finishes([0, 0, 2, 0], jokers=1) == [0.5, 0.5, 1, 1]


def test_cards_whose_rank_never_comes_round_are_due_last():
    # Four ranks and two seats: the seat claims only the first and the third.
    due = due_by_turn([1, 2, 3, 4], coming=(0, 2, 1, 3), lap=2, skip=1)
    assert due == [3, 1, *[0] * 10, 6]


def test_the_ranks_within_reach_depend_on_choices_and_passes():
    def next_turn(order, passes):
        chances = reach(order, RANKS, 5, 2, 4, passes).next_turn
        return {rank: chance for rank, chance in enumerate(chances) if chance}

    assert next_turn("up_or_down", 0.0) == {3: 0.5, 5: 1.0, 7: 0.5}
    assert next_turn("up", 0.25) == {6: 0.25, 7: 0.75}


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
