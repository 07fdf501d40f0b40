"""The small fitted networks, in pure Python. `training/fit_odds.py` writes their weights."""

import json
from collections.abc import Sequence
from functools import cache
from importlib.resources import files
from math import exp, log
from operator import mul
from typing import TypeAlias

Layer: TypeAlias = list[tuple[float, list[float]]]
"""For each unit, its bias and its weights."""


@cache
def _networks() -> dict[str, list[Layer]]:
    text = files("doubt_widget.probability").joinpath("weights.json").read_text(encoding="utf-8")
    networks: dict[str, list[Layer]] = json.loads(text)
    return networks


def predict(network: str, features: Sequence[float]) -> float:
    """The chance that a network gives, which is never 0 or 1."""
    *hidden, ((bias, weights),) = _networks()[network]
    values = features
    for layer in hidden:
        sums = [sum(map(mul, row, values), start) for start, row in layer]
        values = [value if value > 0 else 0.0 for value in sums]
    log_odds = sum(map(mul, weights, values), bias)
    return 1 / (1 + exp(-max(-6.0, min(6.0, log_odds))))


def logit(chance: float) -> float:
    """Log-odds, softened at the ends and scaled to about -2 to 2."""
    return log((chance + 0.002) / (max(0.0, 1 - chance) + 0.002)) / 3


def saturate(value: float, half: float) -> float:
    """From 0 towards 1, so that no game is long enough to take a feature out of range."""
    return value / (value + half) if value > 0 else 0.0
