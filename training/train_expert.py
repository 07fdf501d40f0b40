"""Trains the expert in rounds. Each round trains an adversary against the frozen expert, and then
the expert against the league, which that adversary has joined.

    python -m training.train_expert            # continues from the committed weights
    python -m training.train_expert sets       # only the network of one family of games
    python -m training.train_expert --afresh   # starts from nothing
"""

from __future__ import annotations

import argparse
import gc
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from pathlib import Path
from time import process_time
from typing import TypeAlias

import numpy as np

from doubt_widget.bots.expert.player import FAMILIES, TEMPERATURES, Family
from doubt_widget.probability.network import Dense
from training.adversary import SCHEDULE as ADVERSARY
from training.adversary import train_adversary
from training.batched_games import Finished, NetworkPlayer, first_out
from training.deals import USUAL_DEALS
from training.league import League
from training.policy import Policy
from training.ppo import Schedule, Trainer, cpu_minutes
from training.weights_file import WEIGHTS, latest_layers, save

#: Given a share of the whole budget and the progress at its start and end, yields the progress.
Budget: TypeAlias = Callable[[float, float, float], Iterable[float]]

ROUNDS, MINUTES = 4, 45.0
FOR_ADVERSARIES = 0.3  # Their share of the budget.
ROUNDS_OF_AN_ADVERSARY = 4  # Then the next starts again from the expert.
CONTINUING = Schedule(rate=(4e-4, 3e-5), entropy_bonus=(0.015, 0.006))
AFRESH = Schedule(rate=(1e-3, 3e-5), entropy_bonus=(0.03, 0.006), consolation=(0.5, -2.0))


def train(
    family: Family, weights: Path, trainer: Trainer, rounds: int, budget: Budget, seed: int
) -> None:
    """Train the family's network, and save it in the file `weights` after each round."""
    league = League(family, trainer.player, seed)
    for number in range(rounds):
        frozen = NetworkPlayer(Policy(trainer.mean.layers), TEMPERATURES[family])
        # A fault that takes many moves to use is found only by an adversary that goes on learning.
        start = league.adversaries[-1] if number % ROUNDS_OF_AN_ADVERSARY else frozen
        adversary = train_adversary(
            start.policy.layers,
            lambda frozen=frozen: frozen,  # type: ignore[misc]
            USUAL_DEALS[family],
            budget(FOR_ADVERSARIES / rounds, 0, 1),
            seed * 1000 + number,
            ADVERSARY,
        )
        league.adversaries.append(adversary.player)
        share = budget((1 - FOR_ADVERSARIES) / rounds, number / rounds, (number + 1) / rounds)
        report(f"{family}, round {number + 1}", trainer.train(league.matchups(), share))
        save(family, trainer.mean.layers, weights)


def report(title: str, games: Iterable[Finished]) -> None:
    """Print the learning seats' share of wins, and the games' length, at each kind of table."""
    results: dict[str, list[tuple[bool, int]]] = defaultdict(list)
    steps = 0
    for matchup, by_seat in games:
        results[matchup.label].append((first_out(matchup.game) in by_seat, matchup.game.plays))
        steps += sum(map(len, by_seat.values()))
    print(f"{title}: {steps:,} steps, {process_time() / 60:.1f} CPU-minutes so far")
    for label, rows in sorted(results.items()):
        wins, plays = np.mean(rows, axis=0)
        outcome = "over" if label.endswith("self") else "won"
        print(
            f"  {label:45} {len(rows):6} games, {wins:4.0%} {outcome}, {plays:3.0f} plays",
            flush=True,
        )


def main() -> None:
    parser = argparse.ArgumentParser(description="Train the expert on from its committed weights.")
    parser.add_argument("family", nargs="?", choices=FAMILIES, help="all by default")
    parser.add_argument("--afresh", action="store_true", help="start from random weights instead")
    parser.add_argument(
        "--weights",
        type=Path,
        default=WEIGHTS,
        help="saved after each round; the package's by default",
    )
    parser.add_argument("--minutes", type=float, default=MINUTES, help="of CPU, for each family")
    parser.add_argument("--rounds", type=int, default=ROUNDS)
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    if not (options.minutes > 0 and options.rounds > 0):
        parser.error("--minutes and --rounds must be more than 0")
    if not options.weights.parent.is_dir():
        parser.error(f"there is no folder {options.weights.parent}")
    gc.set_threshold(200_000)  # Nearly all that is allocated stays alive until the next update.

    def budget(share: float, start: float, end: float) -> Iterable[float]:
        return cpu_minutes(share * options.minutes, start, end)

    for family in [options.family] if options.family else FAMILIES:
        # Read even for a fresh start, so that a wrong file is refused before any training.
        layers: Mapping[str, Sequence[Dense]] = latest_layers(family, options.weights)
        if options.afresh:
            layers = Policy.at_random(np.random.default_rng(options.seed)).layers
        trainer = Trainer(layers, AFRESH if options.afresh else CONTINUING, options.seed)
        train(family, options.weights, trainer, options.rounds, budget, options.seed)


if __name__ == "__main__":
    main()
