"""Fits the networks behind `odds.bluff` and `risk`, and writes their weights into the package.

python -m training.fit_odds
"""

import argparse
import json
from itertools import pairwise
from pathlib import Path
from typing import TypeAlias

import joblib
import numpy as np
from numpy.typing import NDArray

from doubt_widget.probability.scores import brier_score
from training.fit_odds_data import Examples, record_game

Array: TypeAlias = NDArray[np.float32]
Layers: TypeAlias = list[tuple[Array, Array]]

WEIGHTS = Path(__file__).parents[1] / "doubt_widget" / "probability" / "weights.json"
HIDDEN = {"bluff": (48, 24), "doubt": (16,)}
BATCH, RATE, DECAY = 256, 3e-3, 0.1


def examples_of(seed: int) -> dict[str, Array]:
    """For each network, one game's rows of features, each ending with its outcome."""
    found = {name: Examples() for name in HIDDEN}
    record_game(seed, found["bluff"], found["doubt"])
    return {
        name: np.c_[e.rows, e.outcomes].astype(np.float32) for name, e in found.items() if e.rows
    }


def gather(seeds: range, jobs: int) -> dict[str, tuple[Array, Array]]:
    """Each network's examples and outcomes, from the games of these seeds."""
    games = joblib.Parallel(jobs)(map(joblib.delayed(examples_of), seeds))
    tables = {name: np.concatenate([g[name] for g in games if name in g]) for name in HIDDEN}
    return {name: (table[:, :-1], table[:, -1]) for name, table in tables.items()}


def forward(layers: Layers, rows: Array) -> list[Array]:
    """The input, each hidden layer's output, and the chances."""
    values = [rows]
    for weights, bias in layers[:-1]:
        values.append(np.maximum(values[-1] @ weights + bias, 0))
    weights, bias = layers[-1]
    chances = 0.5 + 0.5 * np.tanh((values[-1] @ weights + bias) / 2)
    return [*values, chances.astype(np.float32)]


def gradients(layers: Layers, rows: Array, outcomes: Array) -> list[Array]:
    """Of the mean log loss, for each layer's weights and bias in turn."""
    *values, chances = forward(layers, rows)
    error = (chances - outcomes[:, None]) / len(rows)
    result: list[Array] = []
    for (weights, _), inputs in zip(layers[::-1], values[::-1], strict=True):
        result[:0] = inputs.T @ error, error.sum(axis=0)
        error = (error @ weights.T) * (inputs > 0)
    return result


def fit(rows: Array, outcomes: Array, hidden: tuple[int, ...], epochs: int, seed: int) -> Layers:
    """AdamW on standardised features; the standardising is then folded into the first layer."""
    rng = np.random.default_rng(seed)
    mean, spread = rows.mean(axis=0), rows.std(axis=0) + 0.05
    rows = (rows - mean) / spread
    layers: Layers = [
        (rng.normal(0, n**-0.5, (n, m)).astype(np.float32), np.zeros(m, np.float32))
        for n, m in pairwise((rows.shape[1], *hidden, 1))
    ]
    parameters = [array for layer in layers for array in layer]
    moments = [(np.zeros_like(array), np.zeros_like(array)) for array in parameters]
    batches = max(1, len(rows) // BATCH)
    order = [b for _ in range(epochs) for b in np.array_split(rng.permutation(len(rows)), batches)]
    for step, batch in enumerate(order, 1):
        rate = RATE * min(step / 200, 1 - step / len(order))
        slopes = gradients(layers, rows[batch], outcomes[batch])
        for array, slope, (first, second) in zip(parameters, slopes, moments, strict=True):
            first += 0.1 * (slope - first)
            second += 0.01 * (slope * slope - second)
            array -= rate * (first / (np.sqrt(second) + 1e-8) + DECAY * array * (array.ndim - 1))
    weights, bias = layers[0]
    return [(weights / spread[:, None], bias - (mean / spread) @ weights), *layers[1:]]


def as_lists(layers: Layers) -> list[list[tuple[float, list[float]]]]:
    return [
        [
            (round(float(b), 3), [round(float(w), 3) for w in row])
            for b, row in zip(bias, weights.T, strict=True)
        ]
        for weights, bias in layers
    ]


def main(arguments: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=7000)
    parser.add_argument("--epochs", type=int, default=12)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--jobs", type=int, default=1, help="workers, which change nothing")
    parser.add_argument("--out", type=Path, default=WEIGHTS)
    options = parser.parse_args(arguments)
    first = options.seed * 1_000_000
    training = gather(range(first, first + options.games), options.jobs)
    checking = gather(
        range(first + options.games, first + options.games * 21 // 20 + 1), options.jobs
    )
    networks = {}
    for name, hidden in HIDDEN.items():
        layers = fit(*training[name], hidden, options.epochs, options.seed)
        networks[name] = as_lists(layers)
        rows, outcomes = checking[name]
        brier = brier_score(forward(layers, rows)[-1][:, 0].tolist(), outcomes.tolist())
        print(
            f"{name}: {len(training[name][0]):,} examples; on fresh games, "
            f"Brier score {brier:.3f} against the base rate's {outcomes.var():.3f}"
        )
    options.out.write_text(json.dumps(networks, separators=(",", ":")) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
