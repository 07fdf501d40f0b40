"""The odds with short packs, discards and places."""

import math
from collections import Counter
from fractions import Fraction
from itertools import combinations

import pytest

import doubt_widget as dw
from tests.probability.games import played, positions

TINY = dw.Rules(deck_ranks="A 2 3 4", deck_suits="CD", jokers=1, rank_order="any", max_cards=2)
PLACES = dw.Rules.preset("dubito", starter="dealer_left")


@pytest.mark.parametrize(
    "options", [{}, {"removed": 1}, {"discard_sets": True, "ending": "last_loses", "removed": 1}]
)
def test_the_exact_odds_agree_with_listing_every_hand_of_a_tiny_pack(options):
    rules, seen = TINY.replace(**options), Counter()
    for seed in range(25):
        for game in positions(seed, 12, lambda rng: dw.Game(rules, 3, rng.randrange(1000))):
            if game.phase != "doubt":
                continue
            view = game.view(game.actor)
            (seat, rank, count), found = view.claim, dw.odds(view)
            outside = (Counter(view.pack) - Counter(view.hand + view.discarded)).elements()
            hands = combinations(outside, view.hand_sizes[seat] + count)
            held = [sum(card.is_joker or card.rank is rank for card in hand) for hand in hands]
            listed = [Fraction(held.count(n), len(held)) for n in range(max(held) + 1)]
            assert found.distribution == tuple(listed)
            assert found.could_hold == sum(listed[count:])
            seen[bool(view.discarded)] += 1
    assert seen[rules.discard_sets] > 20


def test_forty_cards_leave_thirty_outside_a_hand_of_ten():
    game = dw.Game(dw.Rules.preset("cheat").with_house_rules("forty_cards"), seed=1)
    game.apply(dw.Play(game.hands[0][0]))
    assert dw.odds(game.view(1)).textbook.unseen == 30
    assert dw.count_cards(game.view(1)).bounds(0, "9") == (0, 0)


def test_a_discarded_rank_is_no_longer_counted():
    hands = ["KC KD 2C 3C", "KH KS 4C 5C", "6C 7C"]
    game = played(hands, PLACES, dw.Play("KC KD", "K"), dw.Doubt(), dw.Play("6C", "6"))
    counter, found = dw.count_cards(game.view(0)), dw.odds(game.view(0))
    assert {counter.bounds(place, "K") for place in counter.places} == {(0, 0)}
    assert "Kings" not in [row[0] for row in counter.table().rows]
    assert found.textbook.unseen == 40 - 4 - 2
    assert "The 34 cards outside your hand and the discards" in found.explain()


def test_nobody_holds_a_whole_set_once_sets_are_discarded():
    rules = PLACES.replace(max_cards=4)
    game = played(["KC KD KH KS 2C 3C 4C 5C 6C", "7C 7D"], rules, dw.Play("2C 3C 4C 5C", "Q"))
    assert dw.odds(game.view(1)).proof == "lie"


def test_a_last_play_is_free_to_doubt_only_if_it_would_end_the_game():
    game = played(["KC", "2C 3C", "4C"], PLACES, dw.Play("KC", "K"))
    cost = dw.odds(game.view(1)).cost
    assert (cost.is_last_play, cost.ends_game, cost.follow) == (True, False, "bluff")
    assert 0 < cost.break_even < 2 / 3
    assert "finishes ahead of you, and the rest play on" in str(cost)

    for action in dw.Accept(), dw.Play("2C", "K"), dw.Accept(), dw.Play("4C", "K"):
        game.apply(action)
    cost = dw.odds(game.view(1)).cost
    assert (cost.ends_game, cost.rivals, cost.believe) == (True, 1, math.inf)
    assert dw.bots.hint(game.view(1)).why.startswith("you come last if this last play stands")


def test_a_seat_that_is_out_is_skipped_and_its_cards_are_followed():
    moves = dw.Play("KC", "K"), dw.Accept(), dw.Play("2C", "K"), dw.Accept()
    game = played(["KC", "2C 3C", "4C 5C"], PLACES, *moves)
    assert dw.risk(game.view(2), dw.Play("4C", "K")).doubted > 0
    game.apply(dw.Play("4C", "K"))
    game.apply(dw.Doubt())
    watcher = dw.count_cards(game.view(0))
    assert watcher.bounds(2, "K")[0] == 1
    assert sum(dw.count_cards(game.view(1)).most(0)) == 0
