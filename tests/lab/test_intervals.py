from math import isnan
from random import Random

import pytest
from scipy.stats import binomtest

from doubt_widget.probability.intervals import clustered, wilson


@pytest.mark.parametrize(("hits", "trials"), [(0, 10), (3, 10), (10, 10), (251, 1000)])
def test_wilson_agrees_with_scipy(hits, trials):
    expected = binomtest(hits, trials).proportion_ci(method="wilson")
    assert wilson(hits, trials) == pytest.approx(tuple(expected))


def independent(rng):
    return sum(rng.random() < 0.25 for _ in range(4))


def all_or_nothing(rng):
    return 4 * (rng.random() < 0.25)


def luck_cancels(rng):
    return rng.choice([0, 1, 1, 1, 1, 1, 1, 2])


@pytest.mark.parametrize("deals", [10, 100])
@pytest.mark.parametrize("wins_in_a_deal", [independent, all_or_nothing, luck_cancels])
def test_clustered_intervals_cover_the_true_rate(wins_in_a_deal, deals):
    rng = Random(1)
    estimates = [clustered((wins_in_a_deal(rng), 4) for _ in range(deals)) for _ in range(600)]
    coverage = sum(low <= 0.25 <= high for _, low, high in estimates) / len(estimates)
    assert coverage >= 0.92
    assert deals < 100 or coverage <= 0.98


def test_the_width_follows_the_spread_between_deals():
    def width(wins_in_a_deal):
        rng = Random(2)
        _, low, high = clustered((wins_in_a_deal(rng), 4) for _ in range(2000))
        return high - low

    low, high = wilson(2000, 8000)
    assert width(independent) == pytest.approx(high - low, rel=0.05)
    assert width(all_or_nothing) == pytest.approx(2 * (high - low), rel=0.05)
    assert width(luck_cancels) < 0.65 * (high - low)


def test_little_evidence_never_gives_a_narrow_interval():
    assert clustered([(0, 4)] * 5).high > 0.4
    assert clustered([(1, 4)]).high > 0.8
    rate, low, high = clustered([])
    assert isnan(rate)
    assert (low, high) == (0, 1)
