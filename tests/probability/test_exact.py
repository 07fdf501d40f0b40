from collections import Counter
from fractions import Fraction
from itertools import combinations

import numpy as np
import pytest
from scipy.stats import hypergeom

import doubt_widget as dw
from doubt_widget.probability import Draw, matching_distribution


@pytest.mark.parametrize(
    ("hand_size", "matching", "unseen"), [(13, 3, 39), (14, 6, 41), (40, 20, 190), (9, 8, 10)]
)
def test_agrees_with_scipy(hand_size, matching, unseen):
    peer = hypergeom(unseen, matching, hand_size)
    distribution = matching_distribution(hand_size, matching, unseen)
    assert sum(distribution) == 1
    assert [*map(float, distribution)] == pytest.approx(peer.pmf(range(len(distribution))))
    for count in range(matching + 2):
        chance = dw.chance_to_hold(count, hand_size=hand_size, matching=matching, unseen=unseen)
        assert type(chance) is Fraction
        assert float(chance) == pytest.approx(peer.sf(count - 1))


def test_agrees_with_every_hand_of_a_tiny_pack():
    for hand_size in range(8):
        for matching in range(8):
            hands = [*combinations(range(7), hand_size)]
            held = Counter(sum(card < matching for card in hand) for hand in hands)
            expected = tuple(Fraction(held[n], len(hands)) for n in range(max(held) + 1))
            assert matching_distribution(hand_size, matching, 7) == expected


def test_known_cards_shift_the_distribution():
    draw = Draw(hand_size=1, matching=1, unseen=4, known=2)
    assert draw.distribution() == (0, 0, Fraction(3, 4), Fraction(1, 4))
    assert [draw.at_least(n) for n in (2, 3, 4)] == [1, Fraction(1, 4), 0]


def test_takes_numpy_integers():
    assert dw.chance_to_hold(*np.array([2, 13, 3, 39])) == Fraction(178, 703)


@pytest.mark.parametrize(
    ("numbers", "cause"),
    [
        ((-1, 13, 3, 39), "count"),
        ((2, 40, 3, 39), "hand_size=40"),
        ((2, 13, 40, 39), "matching=40"),
        ((2.5, 13, 3, 39), "whole number"),
        ((True, 13, 3, 39), "whole number"),
        ((2, "13", 3, 39), "hand_size"),
        ((2, 13, 3, 10**9), "unseen"),
    ],
)
def test_refuses_impossible_numbers(numbers, cause):
    with pytest.raises(dw.DoubtError, match=cause):
        dw.chance_to_hold(*numbers)
