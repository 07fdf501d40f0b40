"""Fits the networks behind `odds.bluff` and `risk`, and writes their weights into the package.

python -m training.fit_odds        # both
python -m training.fit_odds doubt  # one, and the other stays as it is
"""

import argparse
from collections.abc import Callable
from itertools import pairwise
from pathlib import Path

import joblib
import numpy as np

from doubt_widget.probability.network import Array, Dense, as_rows, decode, encode, forward, sigmoid
from training.fit_odds_data import examples_of
from training.layers import Adam, Trainable

WEIGHTS = Path(__file__).parents[1] / "doubt_widget" / "probability" / "weights.npz"
HIDDEN = {"bluff": (96, 48), "doubt": (48, 24)}
BATCH, RATE, DECAY = 256, 3e-3, 0.1
GAMES_AT_A_TIME = 250
HELD_OUT = 0.04


def tables_of(first: int, games: int) -> dict[str, Array]:
    """For each network, the examples of these seeds' games. The last column is the outcome."""
    found = [examples_of(seed) for seed in range(first, first + games)]
    return {name: as_rows([row for game in found for row in game[name]]) for name in HIDDEN}


def gather(seeds: range, jobs: int, cache: Path | None) -> dict[str, Array]:
    make: Callable[..., object] = joblib.Memory(cache, verbose=0).cache(tables_of)
    parts = joblib.Parallel(jobs)(
        joblib.delayed(make)(first, min(GAMES_AT_A_TIME, seeds.stop - first))
        for first in seeds[::GAMES_AT_A_TIME]
    )
    return {name: np.concatenate([part[name] for part in parts]) for name in HIDDEN}


def fit(table: Array, hidden: tuple[int, ...], epochs: int, seed: int) -> list[Dense]:
    """Fit a network by log loss on standardised features, then fold that into its first layer."""
    rng = np.random.default_rng(seed)
    rows, outcomes = table[:, :-1], table[:, -1:]
    mean, spread = rows.mean(axis=0, dtype=float), rows.std(axis=0, dtype=float) + 0.05
    rows = (rows - mean.astype(np.float32)) / spread.astype(np.float32)
    layers = [
        Trainable.at_random(rng, inputs, outputs, relu=outputs > 1, gain=0.7)
        for inputs, outputs in pairwise((rows.shape[1], *hidden, 1))
    ]
    adam, batches = Adam(layers, DECAY), max(1, len(rows) // BATCH)
    order = [b for _ in range(epochs) for b in np.array_split(rng.permutation(len(rows)), batches)]
    for step, batch in enumerate(order, 1):
        slope = (sigmoid(forward(layers, rows[batch])) - outcomes[batch]) / len(batch)
        for layer in reversed(layers):
            slope = layer.backward(slope, first=layer is layers[0])
        adam.step(RATE * min(step / 200, 1 - step / len(order)))
    weights = (layers[0].weights / spread[:, None]).astype(np.float32)
    bias = (layers[0].bias - mean @ weights).astype(np.float32)
    return [Dense(weights, bias, relu=True), *layers[1:]]


def main(arguments: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("network", nargs="?", choices=HIDDEN, help="both by default")
    parser.add_argument("--games", type=int, default=30_000)
    parser.add_argument("--epochs", type=int, default=8)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--jobs", type=int, default=1, help="workers, which change nothing")
    parser.add_argument("--cache", type=Path, help="a folder that keeps the examples between fits")
    parser.add_argument("--out", type=Path, default=WEIGHTS)
    options = parser.parse_args(arguments)
    first = options.seed * 1_000_000
    networks = decode(WEIGHTS.read_bytes())
    tables = gather(range(first, first + options.games), options.jobs, options.cache)
    for name in [options.network] if options.network else HIDDEN:
        table = tables[name]
        fitted, fresh = np.split(table, [int(len(table) * (1 - HELD_OUT))])
        networks[name] = fit(fitted, HIDDEN[name], options.epochs, options.seed)
        errors = sigmoid(forward(networks[name], fresh[:, :-1])) - fresh[:, -1:]
        print(
            f"{name}: {len(fitted):,} examples; on others, Brier score "
            f"{np.mean(errors**2):.4f} against the base rate's {fresh[:, -1].var():.4f}"
        )
    options.out.write_bytes(encode(networks))


if __name__ == "__main__":
    main()
