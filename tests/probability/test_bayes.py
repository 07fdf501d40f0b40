from collections import defaultdict
from fractions import Fraction
from random import Random

import pytest

import doubt_widget as dw
from doubt_widget.probability import Assumption, bayes_table
from tests.probability.games import is_lie


def test_a_table_small_enough_to_check_by_hand():
    # Two cards from four, of which two match: 1/6, 4/6 and 1/6 for none, one and both.
    table = bayes_table(1, 2, 2, 4, assume=Assumption(Fraction(1, 4), {1: 1}))
    assert [row[:5] for row in table.rows] == [
        (0, Fraction(1, 6), 0, 1, 1),
        (1, Fraction(4, 6), Fraction(3, 4), Fraction(1, 4), 1),
        (2, Fraction(1, 6), 0, 0, 0),
    ]
    assert table.posterior == (Fraction(1, 5), Fraction(4, 5), 0)
    assert table.bluff == Fraction(2, 5)
    assert table.assuming(bluff_rate=0).bluff == Fraction(1, 5)
    assert "0.3334 / 0.8334 = 40%" in repr(table)


@pytest.mark.parametrize("assume", [Assumption(), Assumption(0), Assumption(0.5, {1: 1, 9: 2})])
def test_the_rows_add_up(assume):
    tables = [bayes_table(count, 13, 6, 39, assume=assume) for count in (1, 2, 3, 4)]
    assert sum(table.chance_of_claim for table in tables) == 1
    for table in tables:
        assert sum(table.posterior) == 1
        assert table.chance_of_claim == sum(row.prior * row.likelihood for row in table.rows)
        lying = sum(row.prior * row.bluffing for row in table.rows)
        assert table.bluff == lying / table.chance_of_claim


@pytest.mark.parametrize(
    ("rules", "assume"),
    [("cheat", Assumption(0)), (dw.Rules(first_rank="Q"), Assumption(0.3, {1: 2, 2: 1}))],
)
def test_simulation_agrees_on_the_first_play(rules, assume):
    # The second case opens with Queens, by whoever holds the Queen of Diamonds.
    gaps, rng = defaultdict(list), Random(1)
    for seed in range(1000):
        game = dw.Game(rules, seed=seed)
        game.apply(assume.bot(game.view(game.actor), rng))
        chance = float(dw.odds(game.view(game.actor), assume).bayes.bluff)
        gaps[game.claim.count].append((is_lie(game) - chance, chance * (1 - chance)))
    for pairs in gaps.values():
        gap, variance = map(sum, zip(*pairs, strict=True))
        assert abs(gap) <= 3.5 * variance**0.5


@pytest.mark.parametrize(("starter", "known"), [("QD", 1), ("dealer_left", 0)])
def test_the_starter_card_is_only_assumed_since_given_hands_may_open_anywhere(starter, known):
    rules = dw.Rules(first_rank="Q", starter=starter)
    hands = dw.Game(rules, seed=1).hands
    holder = next(seat for seat, hand in enumerate(hands) if dw.Card("QD") in hand)
    opener, onlooker = (holder + 1) % 4, (holder + 2) % 4
    game = dw.Game.from_hands(hands, rules, turn=opener)
    game.apply(dw.Play(hands[opener][:1]))
    bayes = dw.odds(game.view(onlooker)).bayes
    assert bayes.draw.known == known
    assert ("assume that it held the Queen of Diamonds" in bayes.note) == bool(known)


def test_a_claim_that_the_assumption_rules_out_says_so():
    table = bayes_table(2, 13, 1, 39, assume=Assumption(0, {1: 1}))
    assert table.chance_of_claim == 0
    assert table.bluff == 1
    assert "never makes this claim" in repr(table)


def test_the_assumption_is_stated():
    assert "lies only when forced" in str(Assumption(0))
    assert "bluffs 30% of the time anyway" in str(Assumption(0.3))
    assert "3/4 are of 1 card, 1/4 are of 2 cards" in str(Assumption(bluff_sizes={1: 3, 2: 1}))


@pytest.mark.parametrize(
    "call",
    [
        lambda: Assumption(30),
        lambda: Assumption(float("nan")),
        lambda: Assumption("often"),
        lambda: Assumption(bluff_sizes={}),
        lambda: Assumption(bluff_sizes={0: 1}),
        lambda: Assumption(bluff_sizes={1: -1}),
        lambda: Assumption(bluff_sizes=[1, 2]),
        lambda: bayes_table(5, 13, 3, 39),
        lambda: bayes_table(1, 13, 3, 39, assume=0.3),
    ],
)
def test_refusals(call):
    with pytest.raises(dw.DoubtError):
        call()
