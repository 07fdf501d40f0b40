"""The game as OpenSpiel sees it, and solving it."""

from collections import Counter
from itertools import permutations
from random import Random

import pyspiel
import pytest
from hypothesis import given, settings

import doubt_widget as dw
from doubt_widget.bots.game_loop import play_out
from doubt_widget.engine import PRESETS
from doubt_widget.lab.encoding import steps_of
from doubt_widget.lab.information_state import information_state
from doubt_widget.lab.openspiel import spiel_game
from doubt_widget.lab.solving import Solution, SolutionBot, exploitability, solve
from tests.variants import games, random_game, seeds

TINY = dw.Rules(deck_ranks="Q K", deck_suits="CD", jokers=0, max_cards=1, starter="dealer_left")


def states_of(state):
    yield state
    for action in state.legal_actions():
        yield from states_of(state.child(action))


@pytest.mark.parametrize("preset", PRESETS)
def test_openspiel_accepts_each_preset(preset):
    game = spiel_game(preset, 3, max_plays=4)
    pyspiel.random_sim_test(game, num_sims=1, serialize=True, verbose=False)
    assert pyspiel.load_game(str(game)).rules == PRESETS[preset]


@settings(max_examples=12)
@given(seeds)
def test_openspiel_accepts_any_rules(seed):
    start = random_game(seed, 0)
    game = spiel_game(start.rules, start.players, hand_size=1, max_plays=3)
    pyspiel.random_sim_test(game, num_sims=1, serialize=False, verbose=False)


def test_deals_have_the_chances_of_a_shuffle():
    rules = TINY.replace(jokers=1, starter="QD", removed=2)

    def alike(hands):
        return tuple(
            tuple(sorted(str(c) if str(c) == "QD" else str(c.rank) for c in h)) for h in hands
        )

    def deals(state, reach):
        if state.game:
            return [(alike(state.game.hands), reach)]
        return [d for n, p in state.chance_outcomes() for d in deals(state.child(n), reach * p)]

    shuffles = Counter(alike([p[0:3:2], p[1:2]]) for p in permutations(rules.pack(2)))
    found = deals(spiel_game(rules).new_initial_state(), 120)
    assert len(found) == len(shuffles)
    assert dict(found) == pytest.approx(dict(shuffles))


def test_each_play_has_one_spelling_and_it_is_the_environments():
    rules = TINY.replace(max_cards=None, count_lies=True, deck_suits="CDH")
    states = states_of(spiel_game(rules, max_plays=1).new_initial_state())
    start = next(s for s in states if s.game and len({c.rank for c in s.game.hands[0]}) == 2)
    ends = [s for s in states_of(start) if s.current_player() == 1]
    # Five choices of cards from a pair and one other, with three counts and two ranks.
    assert len(ends) == len({end.game.actions for end in ends}) == 5 * 3 * 2
    for end in ends:
        assert end.history()[len(start.history()) :] == steps_of(end.game.actions[0])


def test_an_information_state_holds_just_what_the_seat_has_seen_and_done():
    rules = TINY.replace(doubters="together", deck_suits="CDH", max_cards=2, count_lies=True)
    seen = set()
    for state in states_of(spiel_game(rules, 3, hand_size=1, max_plays=1).new_initial_state()):
        for seat in range(3 if state.game else 0):
            view, acts = state.game.view(seat), seat == state.current_player()
            events = tuple(
                event._replace(cards=tuple(card.rank for card in event.cards))
                if getattr(event, "cards", None)
                else event
                for event in view.events
            )
            knowledge = (seat, events, view.actor, view.hand_sizes, state.steps * acts)
            seen.add((knowledge, state.information_state_string(seat)))
    assert len(seen) == len({k for k, _ in seen}) == len({text for _, text in seen}) > 100


@settings(max_examples=20)
@given(games)
def test_an_information_state_names_no_suit_but_the_starters(game):
    words = information_state(game.view(0)).translate(str.maketrans("();", "   ")).split()
    assert {*words} & {str(card) for card in game.pack} <= {game.rules.starter, "JK"}


@pytest.fixture(scope="module")
def solution():
    return solve(spiel_game(TINY, max_plays=3))


def test_a_solution_is_measured_by_openspiel(solution):
    assert pyspiel.exploitability(solution.game, solution.policy) == pytest.approx(
        solution.exploitability
    )
    assert solution.exploitability < 0.001
    assert sum(solution.values()) == pytest.approx(0)
    assert exploitability(solution.game, solution.bot(), samples=50) < 0.1
    assert exploitability(solution.game, "random", samples=50) > 0.2


def test_a_bot_that_never_doubts_has_the_exploitability_worked_out_by_hand():
    def meek(view, rng):
        return dw.Accept() if view.phase == "doubt" else dw.Play(view.hand[:1], "Q")

    # One card each. A response wins if it leads, or else by doubting a King: (1 + 0) / 2.
    assert exploitability(spiel_game(TINY, hand_size=1, max_plays=2), meek, samples=1) == (
        pytest.approx(0.5)
    )


def test_the_rates_of_random_play_are_as_worked_out_by_hand():
    game = spiel_game(TINY, hand_size=1, max_plays=1)
    policy = pyspiel.UniformRandomPolicy(game).policy_table()
    rates = Solution(game, policy, 1).rates()
    assert (rates.bluff, rates.doubt, rates.unfinished) == pytest.approx((0.5, 0.5, 0.25))


def test_the_solution_plays_as_its_rates_say_whoever_deals(solution):
    bots, games = [solution.bot()] * 2, [dw.Game(TINY, 2, n, dealer=n % 2) for n in range(400)]
    for number, game in enumerate(games):
        play_out(game, bots, seed=number, max_plays=3)
    plays, rates = dw.history(games), solution.rates()
    assert plays["bluff"].mean() == pytest.approx(rates.bluff, abs=0.04)
    assert plays["doubted"].mean() == pytest.approx(rates.doubt, abs=0.04)
    leads = [0 if g.winner is None else 1 if g.winner != g.dealer else -1 for g in games]
    assert sum(leads) / 400 == pytest.approx(solution.values()[0], abs=0.12)


def test_another_bot_plays_on_past_the_cap(solution):
    results = dw.simulate([solution.bot("honest"), "random"], TINY, 30, seed=1)
    assert results.games["finished"].all()
    assert results.games["plays"].max() > 4


def test_what_cannot_be_solved_or_played_is_refused(solution):
    with pytest.raises(dw.DoubtError, match="too large"):
        solve(spiel_game("cheat"))
    with pytest.raises(dw.DoubtError, match="spiel_game"):
        exploitability(TINY, "honest")
    with pytest.raises(dw.DoubtError, match="target"):
        solve(solution.game, target=0)
    with pytest.warns(UserWarning, match="After 1 iterations"):
        assert solve(spiel_game(TINY, max_plays=2), max_iterations=1).exploitability > 0.001
    with pytest.raises(dw.BotError, match="This solution is for"):
        solution.bot()(dw.Game("cheat").view(0), Random(0))
    with pytest.raises(dw.BotError, match="no entry"):
        SolutionBot(solution.game, {})(dw.Game(TINY, 2).view(0), Random(0))
