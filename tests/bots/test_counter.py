from random import Random

import pytest

import doubt_widget as dw
from doubt_widget.bots.counter import Counter
from doubt_widget.bots.game_loop import play_out
from tests.probability.games import played, positions, random_game


def decisions(game, times=30):
    return [Counter()(game.view(game.actor), Random(seed)) for seed in range(times)]


def test_finishes_its_games_under_random_variants():
    for seed in range(60):
        game = random_game(Random(seed))
        assert play_out(game, ["counter"] * game.players, seed=seed).winner is not None, game.rules


def test_finishes_where_every_forced_bluff_is_provable():
    for seed in range(8):
        assert play_out(dw.Game("cheat", 2, seed), ["counter"] * 2, seed=seed).winner is not None


def test_can_start_in_the_middle_of_any_game():
    for seed in range(40):
        *_, game = positions(seed, seed)
        if game.actor is not None:
            game.check(Counter()(game.view(game.actor), Random(seed)))


@pytest.mark.parametrize("rules", ["desconfia", "cheat"])
@pytest.mark.parametrize("rival", ["honest", "bluffer", "random"])
def test_wins_more_than_its_share(rules, rival):
    games = 200 if (rules, rival) == ("cheat", "honest") else 60
    results = dw.simulate(["counter", *[rival] * 3], rules, games=games, seed=1, plays=False)
    assert results.summary()["win_rate"].iloc[0] > 0.3


def test_doubts_what_only_memory_can_prove():
    rules = dw.Rules(rank_order="any", jokers=0, starter="dealer_left", leader="next")
    hands = ["2C 7C 7D 7H KS", "3C 3D 4C 4D 7S", "5C 5D 6C 6D 8C 8D 9C 9D"]
    moves = [dw.Play("7C 7D 7H", "7"), dw.Doubt(), dw.Play("3C", "3"), dw.Accept()]
    assert set(decisions(played(hands, rules, *moves, dw.Play("5C 5D", "7")))) == {dw.Doubt()}


@pytest.mark.parametrize("preset", ["cheat", "dubito"])
def test_doubts_every_lie_that_it_can_prove_under_count_lies(preset):
    rules, answers = dw.Rules.preset(preset).with_house_rules("count_lies"), []

    def note(view, events):
        if view.phase == "doubt" and view.seat % 2 and dw.count_cards(view).proof() == "lie":
            answers.append(events[0].kind)

    for seed in range(10):
        bots = ["random", "counter"] * 2
        play_out(dw.Game(rules, seed=seed), bots, seed=seed, max_plays=60, on_move=note)
    assert len(answers) > 10
    assert set(answers) == {"doubted"}


def test_doubts_last_plays():
    game = played(["AC", "3C 3D"], "cheat", dw.Play("AC"))
    assert set(decisions(game)) == {dw.Doubt()}


def test_doubts_less_when_the_pile_is_large():
    def doubts(pile):
        hands = ["7C 7D 8C", "2C 2D 3C 3D 4C", "4D 5C 5D 6C 6D"]
        game = dw.Game.from_hands(hands, "cheat", pile=pile, claim=dw.Claim(2, "7", 2))
        return decisions(game, 200).count(dw.Doubt())

    assert doubts("9C 9D") > doubts("KC KD KH KS QC QD QH QS JC JD 9C 9D")


def test_counts_ahead_for_its_spare_card():
    # At four it claims A, 5, 9, K, 4, 8, Q, 3, 7, J, 2, 6, 10: the Ten comes last.
    hands = ["5C 5D 9C 9D 10C KC KD 4C 4D", "2C 2D", "3C 3D", "6C 6D"]
    for play in decisions(dw.Game.from_hands(hands, "cheat")):
        assert dw.Card("10C") in play.cards


def test_sometimes_slips_a_spare_card_into_a_true_play():
    hands = ["AC 4C 8C 10C QC KC", "2C 2D", "3C 3D", "6C 6D"]
    plays = {play.cards for play in decisions(dw.Game.from_hands(hands, "cheat"), 100)}
    assert plays == {dw.Play("AC").cards, dw.Play("AC 10C").cards}


def test_keeps_a_joker_for_its_last_play():
    game = dw.Game.from_hands(["4C JK", "2C 2D"], pile="9C", claim=dw.Claim(1, "9", 1), turn=0)
    assert set(decisions(game)) == {dw.Play("4C", "9")}
