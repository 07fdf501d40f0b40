"""Every strategy, and everything that advises a player, under random rules."""

from random import Random

import pytest

import doubt_widget as dw
from benchmarks.sparring import SPARRING
from doubt_widget.bots.game_loop import play_out
from doubt_widget.bots.review.grading import grades
from tests.probability.games import positions, random_game
from training.styles import random_style


@pytest.mark.parametrize("name", [*dw.bots.NAMES, *SPARRING, "style"])
def test_every_bot_plays_legally_under_any_rules(name):
    for seed in range(25):
        rng = Random(seed)
        game = random_game(rng)
        make = SPARRING.get(name, lambda: name)
        bots = [random_style(rng) if name == "style" else make() for _ in range(game.players)]
        play_out(game, bots, seed=seed, max_plays=15)
        assert game.phase == "over" or game.plays >= 15


def test_hints_and_grades_are_given_under_any_rules():
    for seed in range(25):
        for game in positions(seed, 12):
            if game.actor is not None:
                hint = dw.bots.hint(game.view(game.actor))
                game.check(hint.action)
                assert "{" not in hint.reason
        for grade in grades(game, 0):
            assert 0 <= grade.chance <= 1
            assert 0 <= grade.loss <= 1
