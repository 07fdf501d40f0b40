from collections import Counter
from itertools import combinations
from random import Random

import pytest

import doubt_widget as dw
from doubt_widget.bots.game_loop import play_out
from doubt_widget.probability.sampling import Sampler
from tests.probability.games import is_lie, loose_action, positions
from tests.probability.test_counting import assert_sound


def test_every_guess_fits_all_that_the_seat_knows_and_bluffs_as_often_as_the_odds_say():
    claims = as_often = 0
    for seed in range(120):
        for move, game in enumerate(positions(seed, 60)):
            if move % 13 != seed % 13:
                continue
            view = game.view(seed % game.players)
            counter, guesses = dw.count_cards(view), dw.sample_games(view, 4, seed=move)
            for guess in guesses:
                assert guess.view(view.seat) == view
                assert_sound(counter, guess)
            if view.seat in view.asked:
                claims += 1
                as_often += abs(sum(map(_is_bluff, guesses)) - 4 * dw.odds(view).bluff) < 1
    # The odds give a chance to a few things that only this search can rule out.
    assert as_often >= 0.98 * claims > 50


@pytest.mark.parametrize("bluff", [True, False])
def test_a_claim_is_made_a_bluff_or_true_as_asked(bluff):
    game = dw.Game("cheat", seed=1)
    game.apply(dw.Play(game.hands[0][-1]))
    sampler = Sampler(game.view(1), dw.count_cards(game.view(1)))
    assert {_is_bluff(sampler.game(bluff, Random(seed))) for seed in range(10)} == {bluff}


def _is_bluff(guess):
    game = guess.copy()
    while game.phase == "doubt":
        game.apply(dw.Doubt())
    return not next(event for event in reversed(game.events) if event.kind == "revealed").truthful


def test_any_seat_of_a_guess_can_guess_in_its_turn():
    for seed in range(60):
        rng = Random(seed)
        *_, game = positions(seed, 15)
        (guess,) = dw.sample_games(game.view(0), 1, seed)
        for _ in range(6):
            view = guess.view(1)
            assert_sound(dw.count_cards(view), guess)
            assert dw.sample_games(view, 1, seed)[0].view(1) == view
            if guess.actor is not None:
                guess.apply(loose_action(guess.view(guess.actor), rng))


def test_guesses_repeat_from_a_seed_and_spread_evenly_where_nothing_is_known():
    rules = dw.Rules(deck_ranks="A 2 3", deck_suits="CD", jokers=0)
    view = dw.Game(rules, 3, seed=1).view(0)
    deals = [game.hands for game in dw.sample_games(view, 600, seed=1)]
    assert deals == [game.hands for game in dw.sample_games(view, 600, seed=1)]
    assert deals != [game.hands for game in dw.sample_games(view, 600, seed=2)]
    assert sorted(Counter(deals).values()) == pytest.approx([100] * 6, abs=30)


def test_a_late_claim_in_dubito_is_a_bluff_in_the_share_that_the_odds_give():
    game = play_out(dw.Game("dubito", seed=3), ["counter"] * 4, seed=3, max_plays=25)
    game.apply(dw.bots.get("honest")(game.view(game.actor), Random(0)))
    view = game.view(game.actor)
    assert dw.odds(view).proof in (None, "lie" if is_lie(game) else "truth")
    bluffs = sum(map(_is_bluff, dw.sample_games(view, 200, seed=0)))
    assert bluffs == pytest.approx(200 * dw.odds(view).bluff, abs=1)


@pytest.mark.parametrize("count_lies", [False, True])
def test_distinct_plays_are_all_the_legal_ones_up_to_suit(count_lies):
    rules = dw.Rules(rank_order="up_or_down", count_lies=count_lies, starter="dealer_left")
    game = dw.Game.from_hands(["2C 2D 2H 5S JK JK", "9C"], rules)
    view = game.view(0)
    plays = dw.distinct_plays(view, 3)
    for play in plays:
        game.check(play)
    expected = {
        (tuple(card.rank for card in cards), rank, count)
        for size in (1, 2, 3)
        for cards in combinations(view.hand, size)
        for rank in view.ranks
        for count in ((1, 2, 3) if count_lies else (size,))
    }
    found = [(tuple(card.rank for card in play.cards), play.rank, play.count) for play in plays]
    assert (set(found), len(found)) == (expected, len(expected))
    assert dw.distinct_plays(game.view(1)) == []


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda game: dw.sample_games(game, 5), "Pass a View"),
        (lambda game: dw.sample_games(game.view(0), -1), "n must be"),
        (lambda game: dw.sample_games(game.view(0), 5, seed="a"), "seed must be"),
        (lambda game: dw.distinct_plays(game.view(game.actor), 0), "max_cards must be"),
        (lambda game: dw.distinct_plays(game.view(game.actor), 26), "smaller max_cards"),
    ],
)
def test_bad_arguments_are_refused(call, message):
    with pytest.raises(dw.DoubtError, match=message):
        call(dw.Game(players=2, seed=1))
