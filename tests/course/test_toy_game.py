from fractions import Fraction
from itertools import product
from random import Random
from statistics import fmean

import numpy as np
import pytest
from scipy.optimize import linprog

import doubt_widget as dw
from doubt_widget.classroom import ToyGame, duel, solve
from doubt_widget.classroom.course.toy_duel import Rounds


@pytest.mark.parametrize(("truthful", "doubted"), [*product([True, False], repeat=2)])
def test_the_scores_are_the_real_games_change_of_lead(truthful, doubted):
    game = dw.Game.from_hands(
        ["KS 7C 9D", "2H 8S"], "one_card", pile="5D 4H 6H KD", claim=dw.Claim(1, "K", 1), turn=0
    )
    lead = len(game.hands[1]) - len(game.hands[0])
    game.apply(dw.Play("KS" if truthful else "7C"))
    game.apply(dw.Doubt() if doubted else dw.Accept())
    gain = len(game.hands[1]) - len(game.hands[0]) - lead
    assert ToyGame(pile=4).score(truthful=truthful, doubted=doubted) == gain


def test_the_lessons_equilibrium():
    assert ToyGame().equilibrium() == (Fraction(1, 3), Fraction(1, 5), Fraction(1, 2))


@pytest.mark.parametrize("pile", [1, 4, 30])
def test_neither_player_can_beat_the_equilibrium_and_the_solver_agrees(pile):
    for twelfths in range(13):
        toy = ToyGame(Fraction(twelfths, 12), pile)
        bluffs, doubts, value = toy.equilibrium()
        assert max(toy.value(rate, doubts) for rate in (0, 1)) == value
        assert min(toy.value(bluffs, rate) for rate in (0, 1)) == value
        assert solve(toy.payoffs()).value == value


def test_rounds_average_to_the_value():
    toy, rng = ToyGame(), Random(0)
    mean = fmean(toy.play(0.5, 0.4, rng) for _ in range(10_000))
    assert mean == pytest.approx(toy.value(0.5, 0.4), abs=0.1)


def test_the_solver_finds_an_equilibrium_with_scipys_value():
    rng = np.random.default_rng(0)
    for _ in range(60):
        height, width = rng.integers(1, 7, 2)
        payoffs = rng.integers(-3, 4, (height, width))  # Ties are common, to test degeneracy.
        rows, columns, value = solve(payoffs)
        assert sum(rows) == sum(columns) == 1
        assert min(rows + columns) >= 0
        assert min(np.array(rows) @ payoffs) == value == max(payoffs @ np.array(columns))
        peer = linprog(np.ones(height), A_ub=-(payoffs + 4).T, b_ub=-np.ones(width))
        assert value == pytest.approx(1 / peer.fun - 4)


@pytest.mark.parametrize("payoffs", [[], [[]], [[1, 2], [3]], [1, 2], None, [[0] * 21], [["x"]]])
def test_the_solver_refuses_what_is_no_table_of_numbers(payoffs):
    with pytest.raises(dw.DoubtError):
        solve(payoffs)


def test_a_toy_game_refuses_what_is_no_chance_or_pile():
    with pytest.raises(dw.DoubtError, match="king must be a chance"):
        ToyGame(king=25)
    with pytest.raises(dw.DoubtError, match="pile must be a whole number"):
        ToyGame(pile=0)
    with pytest.raises(dw.DoubtError, match="doubt_rate must be a chance"):
        ToyGame().value(0, -1)


def test_the_duels_rival_punishes_both_always_and_never_bluffing():
    def mean_score(bluff_rate):
        rounds, rng = Rounds(ToyGame(), Random(1)), Random(2)
        for _ in range(3000):
            claims = rounds.has_king or rng.random() < bluff_rate
            (rounds.claim if claims else rounds.pass_turn)()
        return fmean(rounds.scores)

    assert mean_score(1) < 0 < mean_score(0) < 0.35 < mean_score(1 / 3)


def test_the_duels_buttons_play_rounds_and_a_king_cannot_be_passed():
    screen, buttons = duel(ToyGame(king=1), seed=0).children
    claim, skip = buttons.children
    skip.click()
    assert skip.disabled
    assert "Round 1: you hold a King" in screen.value
    claim.click()
    assert "Round 2" in screen.value
    assert "your King: +" in screen.value
