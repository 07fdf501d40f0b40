"""95% intervals for a rate."""

from collections.abc import Iterable
from math import nan, sqrt
from typing import NamedTuple

Z_95 = 1.959963984540054


class Estimate(NamedTuple):
    """A measured rate and its 95% interval."""

    rate: float
    low: float
    high: float


def wilson(successes: float, trials: float) -> tuple[float, float]:
    """Wilson's score interval for independent trials."""
    if trials <= 0:
        return 0.0, 1.0
    rate, pull = successes / trials, Z_95**2 / trials
    centre = (rate + pull / 2) / (1 + pull)
    reach = Z_95 * sqrt((rate * (1 - rate) + pull / 4) / trials) / (1 + pull)
    # Rounding must not leave a rate of exactly 0 or 1 outside its own interval.
    return min(rate, max(0.0, centre - reach)), max(rate, min(1.0, centre + reach))


def clustered(clusters: Iterable[tuple[int, int]]) -> Estimate:
    """The rate over `(successes, trials)` clusters, whose trials need not be independent.

    The games of one deal share their cards, and the plays of one game share much more. So the
    spread is measured between clusters, and turned into the number of independent trials that
    would spread as much; Wilson's interval is taken at that number.
    """
    counted = [cluster for cluster in clusters if cluster[1]]
    if not counted:
        return Estimate(nan, 0.0, 1.0)
    trials = sum(size for _, size in counted)
    rate = sum(successes for successes, _ in counted) / trials
    effective = 1.0
    if len(counted) > 1:
        # A large cluster pulls the rate towards itself, so its gap is scaled up by its part.
        spread = sum((hits - rate * size) ** 2 / (1 - size / trials) for hits, size in counted)
        # With little to go on, assume the worst: that a whole cluster is worth one trial.
        cluster_size = sum(size**2 for _, size in counted) / trials
        effective = trials * (trials * rate * (1 - rate) + 1) / (spread + cluster_size)
    low, high = wilson(rate * effective, effective)
    return Estimate(rate, min(low, rate), max(high, rate))
