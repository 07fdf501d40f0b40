"""OpenSpiel's large-scale methods on real games, and their agents as bots."""

import copy
import pickle
from random import Random

import numpy as np
import pyspiel
import pytest
from hypothesis import given, settings
from open_spiel.python import rl_environment
from open_spiel.python.algorithms.tabular_qlearner import QLearner

import doubt_widget as dw
from benchmarks.research import example
from doubt_widget.bots.game_loop import play_out
from doubt_widget.lab.encoding import ACCEPT, Observer
from doubt_widget.lab.solving import SolutionBot, SpielBot, solve, spiel_game
from tests.variants import random_game, seeds

FIVE = {"rules": "desconfia", "hand_size": 5, "max_plays": 6}


def walk(game, rng):
    """The states of one random game, from the end of the deal."""
    state = game.new_initial_state()
    while not state.is_terminal():
        state = state.child(rng.choice(state.legal_actions()))
        if state.game:
            yield state


@settings(max_examples=15)
@given(seeds)
def test_a_resampled_state_looks_the_same_to_its_player_and_plays_on_to_the_cap(seed):
    start, rng = random_game(seed, 0), Random(seed)
    game = spiel_game(start.rules, start.players, hand_size=1, max_plays=3)
    state = rng.choice(list(walk(game, rng)))
    for player in (0, max(0, state.current_player())):
        guess = state.resample_from_infostate(player, rng.random)
        assert guess.information_state_string(player) == state.information_state_string(player)
        assert guess.observation_tensor(player) == state.observation_tensor(player)
        assert guess.legal_actions(player) == state.legal_actions(player)
    while not guess.is_terminal():
        guess.apply_action(rng.choice(guess.legal_actions()))
    plays = state.game.plays + guess.game.plays
    assert plays == 3 or (plays < 3 and guess.game.winner is not None)


def test_in_a_guess_each_rival_knows_its_own_hand():
    state, rng = next(walk(spiel_game(**FIVE), Random(1))), Random(1)
    guesses = [state.resample_from_infostate(0, rng.random) for _ in range(20)]
    hands = {tuple(card.rank for card in guess.game.hands[1]) for guess in guesses}
    assert len({guess.information_state_string(1) for guess in guesses}) == len(hands) > 10


def test_the_tensors_are_the_environments_observations():
    game = spiel_game("cheat", 3, hand_size=5, max_plays=3)
    assert not any(game.new_initial_state().observation_tensor(0))
    for state in walk(game, Random(1)):
        for player in range(3):
            steps = state.steps if player == state.current_player() else ()
            seen = Observer().observe(state.game.view(player), steps).tolist()
            assert state.information_state_tensor(player) == seen
            assert state.observation_tensor(player) == seen


@pytest.mark.parametrize("twin_of", [copy.deepcopy, lambda it: pickle.loads(pickle.dumps(it))])
def test_games_states_and_solutions_survive_copying(twin_of):
    rules = dw.Rules(deck_ranks="Q K", deck_suits="CD", jokers=0, max_cards=1)
    game = spiel_game(rules, hand_size=1, max_plays=2)
    assert (twin_of(game).rules, str(twin_of(game))) == (rules, str(game))
    solution = solve(game)
    twin = twin_of(solution)
    assert (twin.policy, twin.rates()) == (solution.policy, solution.rates())
    assert play_out(dw.Game(rules, 2, 1, hand_size=1), [twin_of(twin.bot())] * 2, seed=1).plays
    state = list(walk(game, Random(1)))[1]
    for each in (state, state.resample_from_infostate(state.current_player(), Random(1).random)):
        action = each.legal_actions()[0]
        assert str(twin_of(each).child(action)) == str(each.child(action))


@pytest.mark.parametrize(("function", "size"), [("ismcts_bot", 12), ("mccfr_bot", 5)])
def test_the_docs_agents_play_real_games_that_repeat(function, size):
    def actions():
        bot = example(function)(spiel_game(**FIVE), size)
        return play_out(dw.Game(players=2, seed=1, hand_size=5), [bot, "counter"], seed=1).actions

    assert actions() == actions()


def test_ismcts_finds_the_play_that_wins():
    rules = dw.Rules(jokers=0)
    bot = example("ismcts_bot")(spiel_game(rules, hand_size=2, max_plays=1), 200)
    view = dw.Game.from_hands(["7S 7H", "2C 3C"], rules, turn=0).view(0)
    assert bot(view, Random(1)) == dw.Play("7S 7H", "7")


def test_a_learning_agent_trains_and_is_seated_as_the_player_that_it_was():
    game = spiel_game(**FIVE)
    env = rl_environment.Environment(game)
    agents = [QLearner(player, game.num_distinct_actions()) for player in range(2)]
    step = env.reset()
    while not step.last():
        step = env.step([agents[step.current_player()].step(step).action])
    asked = set()

    def choose(state):
        asked.add(player := state.current_player())
        env.set_state(state)
        return agents[player].step(env.get_time_step(), is_evaluation=True).probs

    # Seat 0 deals here, so it is OpenSpiel's last player.
    table = dw.Game(players=2, seed=1, hand_size=5, dealer=0)
    assert play_out(table, [SpielBot(game, choose), "honest"], seed=1).winner is not None
    assert asked == {1}


def test_an_agent_is_never_given_the_real_hidden_cards():
    table, seen = dw.Game(players=2, seed=1, hand_size=5), set()

    def choose(state):
        seen.add(state.game.hands[1 - table.actor])
        return np.ones(state.num_distinct_actions())

    for seed in range(5):
        SpielBot(spiel_game(**FIVE), choose)(table.view(table.actor), Random(seed))
    assert len(seen) == 5
    assert table.hands[1 - table.actor] not in seen


def test_a_wrong_agent_or_game_is_refused():
    game, table = spiel_game(**FIVE), dw.Game(players=2, seed=1, hand_size=5)
    with pytest.raises(dw.BotError, match=r"bot\.step"):
        SpielBot(game, pyspiel.make_uniform_random_bot(0, 1))
    with pytest.raises(dw.IllegalAction, match="masked out"):
        SpielBot(game, lambda state: ACCEPT)(table.view(table.actor), Random(0))
    with pytest.raises(dw.IllegalAction, match="must return an action's number or"):
        SpielBot(game, lambda state: (3, [0.5, 0.5]))(table.view(table.actor), Random(0))
    with pytest.raises(dw.BotError, match=r"SpielBot\(game, policy"):
        SolutionBot(game, pyspiel.OutcomeSamplingMCCFRSolver(game).average_policy())
    with pytest.raises(dw.BotError, match="This agent is for"):
        SpielBot(game, lambda state: ACCEPT)(dw.Game().view(0), Random(0))


def test_chance_cannot_deal_more_cards_than_there_are_or_leave_a_hand_short():
    state = spiel_game(**FIVE).new_initial_state()
    with pytest.raises(dw.IllegalAction, match="from 0 to 4, not 99"):
        state.apply_action(99)
    while 0 in state.legal_actions():
        state.apply_action(0)
    with pytest.raises(dw.IllegalAction, match="not 0"):
        state.apply_action(0)
