"""The fitted networks of the odds. `training/fit_odds.py` writes their weights."""

from collections.abc import Callable, Sequence
from functools import cache
from math import exp, log

SUREST = 6.0
"""The most log-odds that a network may give either way, since only a proof is certain."""


def predict(name: str, features: Sequence[float]) -> float:
    """The chance that a network gives, which is never 0 or 1."""
    return 1 / (1 + exp(-max(-SUREST, min(SUREST, _log_odds(name)(features)))))


@cache
def _log_odds(name: str) -> Callable[[Sequence[float]], float]:
    from doubt_widget.probability.network import as_row, forward, trained

    layers = trained("doubt_widget.probability")[name]
    return lambda features: forward(layers, as_row(features)).item()


def logit(chance: float) -> float:
    """Log-odds, softened at the ends and scaled to about -2 to 2."""
    return log((chance + 0.002) / (max(0.0, 1 - chance) + 0.002)) / 3


def saturate(value: float, half: float) -> float:
    """Squash a count into 0 to 1, with `half` giving 0.5, so that long games stay in range."""
    return value / (value + half) if value > 0 else 0.0
