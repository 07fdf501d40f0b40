import copy
import math
from importlib import resources
from random import Random

import pytest
from hypothesis import assume, given, settings

import doubt_widget as dw
from doubt_widget.bots.expert.features import STATE_WIDTH, named_features, state_features
from doubt_widget.bots.expert.memory import Memory
from doubt_widget.bots.expert.option_features import COLUMNS, OPTION_WIDTH
from doubt_widget.bots.expert.planning import due_by_turn, finishes, reach, true_finish, way_out
from doubt_widget.bots.expert.player import FAMILIES, family_of, trained
from doubt_widget.bots.expert.questions import deliberate, obvious_action
from doubt_widget.bots.expert.situation import Situation
from doubt_widget.bots.game_loop import play_out
from doubt_widget.engine import RANKS
from tests.variants import games, games_with_a_move
from training.policy import Policy, batch_of


def test_the_weights_are_small_and_fit_the_features():
    data = resources.files("doubt_widget.bots.expert").joinpath("weights.npz").read_bytes()
    assert len(data) < 484_000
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
        assert {*map(len, question.options)} == {len(range(OPTION_WIDTH)[COLUMNS[question.kind]])}
        playing = trained(family_of(game.rules, game.players))
        scores = Policy(playing.layers)(batch_of([question]))[1][:, 0]
        assert playing.scores(question) == pytest.approx(scores, abs=1e-3)


def situation_of(game, seat):
    view = game.view(seat)
    return Situation(view, Memory().update(view))


def test_every_feature_has_a_name_of_its_own():
    # Between two seats, these rules make every group of features apply at once.
    rules = dw.Rules.preset("cheat", passing=True, discard_sets=True)
    game = dw.Game.from_hands(["2S 2H 5C", "3C 9D"], rules, pile="KD", claim=dw.Claim(1, "A", 1))
    situation = situation_of(game, 0)
    named = named_features(situation, RANKS[1].order)
    assert len(named) == STATE_WIDTH
    assert list(named.values()) == state_features(situation, RANKS[1].order)
    assert (named["rank.held"], named["claim.is_of_one"], named["hand.pairs"]) == (2 / 3, 1, 1 / 3)


def test_with_two_seats_and_a_full_deal_it_knows_the_other_hand():
    game = dw.Game("cheat", 2, seed=1)
    expected = situation_of(game, 0).expected_hand(1)
    assert expected[:13] == [sum(card.rank is rank for card in game.hands[1]) for rank in RANKS]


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


def test_a_true_finish_needs_a_card_for_every_turn_before_it():
    assert true_finish([1, 2, 0, 0], jokers=0) == (2, 0)
    assert true_finish([0, 0, 1, 0, 2], jokers=0) == (3, 2)
    assert true_finish([0, 0, 0, 0, 2], jokers=0) == (0, 0)
    assert true_finish([0, 0, 0, 0, 2], jokers=1) == (1, 1)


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
