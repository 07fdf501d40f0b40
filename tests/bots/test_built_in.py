from functools import partial
from random import Random

import numpy as np
import pytest
from hypothesis import given, settings

import doubt_widget as dw
from doubt_widget.bots.game_loop import play_out
from doubt_widget.engine import is_truthful
from tests.variants import games, games_with_a_move, seeds


@pytest.mark.parametrize("name", dw.bots.NAMES)
@settings(max_examples=40)
@given(game=games, seed=seeds)
def test_a_bot_joins_any_game_of_any_variant_and_plays_legally(name, game, seed):
    before = game.plays
    play_out(game, [name] * game.players, seed=seed, max_plays=5)
    assert game.winner is not None or game.plays == before + 5


@pytest.mark.parametrize("rules", ["desconfia", "cheat", "one_card", "dubito", "verish"])
def test_the_default_bots_finish_their_games(rules):
    for seed in range(10):
        assert play_out(dw.Game(rules, seed=seed), ["counter"] * 4, seed=seed).winner is not None


@given(games_with_a_move)
def test_honest_lies_only_when_forced(game):
    while game.phase != "play":
        game.undo()
    view = game.view(game.actor)
    action = dw.bots.get("honest")(view, Random(0))
    could_be_true = any(card.is_joker or card.rank in view.ranks for card in view.hand)
    is_true = isinstance(action, dw.Play) and is_truthful(*action)
    assert is_true == could_be_true


def test_random_doubts_one_time_in_four_and_lays_one_to_three():
    game, bot, rng = dw.Game(seed=1), dw.bots.get("random"), Random(1)
    plays = [bot(game.view(game.actor), rng) for _ in range(100)]
    assert {play.count for play in plays} == {1, 2, 3}
    game.apply(plays[0])
    answers = [bot(game.view(game.actor), rng) for _ in range(2000)]
    assert answers.count(dw.Doubt()) / 2000 == pytest.approx(0.25, abs=0.03)


@pytest.mark.parametrize(
    ("bot", "message"),
    [
        ("genius", "random, honest, bluffer, counter, expert"),
        (42, "not a bot"),
        (lambda view: None, r"must take two arguments, \(view, rng\)"),
        (dict, "is a class"),
    ],
)
def test_what_is_no_bot_is_refused(bot, message):
    with pytest.raises(dw.BotError, match=message):
        dw.bots.resolve(bot)


def test_a_partial_is_named_for_its_function_and_arguments():
    def wary(rate, view, rng, jokers=True): ...

    assert (
        dw.bots.name_of(partial(wary, np.float64(0.3), jokers=False)) == "wary(0.3, jokers=False)"
    )
