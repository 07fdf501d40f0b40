"""Trains the expert by proximal policy optimisation against the league.

    python -m training.train_expert            # continues from the committed weights
    python -m training.train_expert sets       # only the network of one family of rules
    python -m training.train_expert --afresh   # starts from nothing

A critic that also sees the hidden cards and the opponents' styles judges each choice, which takes
much of the luck out of the signal. It is thrown away afterwards: the expert sees only its View.
"""

from __future__ import annotations

import argparse
import gc
import time
from collections import defaultdict
from collections.abc import Iterator
from itertools import chain, pairwise
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from doubt_widget.bots import expert
from doubt_widget.bots.expert.network import layers_of
from doubt_widget.bots.expert.player import FAMILIES, Family
from doubt_widget.bots.review.lookahead import standing
from doubt_widget.engine.files import write_atomically
from doubt_widget.probability.network import Array, Dense, decode, encode, forward, sigmoid
from training.batched_games import UNKNOWN, Finished, first_out, play_all
from training.layers import Adam, Trainable
from training.league import League
from training.policy import Batch, Policy

WEIGHTS = Path(expert.__file__).with_name("weights.npz")
MINIBATCH, EPOCHS = 750, 4
DISCOUNT_PER_PLAY, TRACE = 0.998, 0.8
CLIP = 0.2
CRITIC_RATE = 2e-4
# What is saved is a running mean of the weights, which plays better than the latest do.
AVERAGING = 0.07
SAVED_EVERY = 20
# A new input has weights of zero and far to go, so they learn this many times as fast.
NEW_INPUT_HASTE = 6


class Stage(NamedTuple):
    """Pairs give a value at the stage's start and at its end."""

    updates: int
    steps: int  # Questions answered for each update.
    rate: tuple[float, float]
    entropy_bonus: tuple[float, float]
    consolation: tuple[float, float] = (0.0, 0.0)  # Not below 0.
    warm_up: int = 0  # Updates in which only the critic learns.
    is_first: bool = False  # It starts from random weights.


# Each stage has a new league and a new critic, and takes over only the weights.
AFRESH = (
    Stage(200, 8_000, (1.03e-3, 0.83e-3), (0.03, 0.026), consolation=(0.5, -0.5), is_first=True),
    Stage(340, 16_000, (6e-4, 2e-5), (0.02, 0.008), warm_up=4),
)
CONTINUING = Stage(300, 8_000, (1.5e-4, 3e-5), (0.006, 0.003), warm_up=5)


class Lesson(NamedTuple):
    """The steps of finished games, each seat's in order."""

    batch: Batch
    critic_inputs: Array
    choices: NDArray[np.intp]
    log_chances: Array
    # Two columns each: for the reward that it plays for, and for its plain standing.
    discounts: Array  # To the seat's next step; 0 at its last.
    rewards: Array
    outcomes: Array  # Columns: bluff, doubted.


def lesson_of(games: list[Finished], consolation: float) -> Lesson:
    steps, hidden, discounts, rewards, outcomes = [], [], [], [], []
    for matchup, by_seat in games:
        game = matchup.game
        for seat, own in by_seat.items():
            if not own:
                continue
            result = standing(game, seat)
            # Early on wins are rare, so losing with few cards is worth a little too.
            reward = (result + (first_out(game) == seat)) / 2
            reward = reward or consolation * 0.85 ** len(game.hands[seat])
            steps += own
            hidden += [[*step.secrets, *matchup.traits] for step in own]
            discounts += [(DISCOUNT_PER_PLAY ** (b.plays - a.plays), 1.0) for a, b in pairwise(own)]
            discounts.append((0.0, 0.0))
            rewards += [(0.0, 0.0)] * (len(own) - 1)
            rewards.append((reward, result))
            outcomes += [(step.bluff, step.doubted) for step in own]
    states = np.array([step.state for step in steps])
    options = [step.options for step in steps]
    return Lesson(
        Batch(states, np.concatenate(options), np.array([len(rows) for rows in options])),
        np.hstack([states, np.array(hidden, np.float32)]),
        np.array([step.choice for step in steps]),
        np.array([step.log_chance for step in steps], np.float32),
        np.array(discounts, np.float32),
        np.array(rewards, np.float32),
        np.array(outcomes, np.float32),
    )


class Learner:
    def __init__(self, rng: np.random.Generator, policy: Policy, critic_width: int) -> None:
        self._rng, self._policy = rng, policy
        # The critic begins as the expert's own outlook, giving no weight to what is hidden.
        (first, second), (outlook,) = policy.layers["summary"], policy.layers["outlook"]
        hidden = critic_width - len(first.weights)
        self._critic = [
            Trainable(np.pad(first.weights, ((0, hidden), (0, 0))), first.bias.copy(), relu=True),
            Trainable.like(second),
            Trainable(outlook.weights[:, [0, 0]].copy(), outlook.bias[[0, 0]], relu=False),
        ]
        inputs = (policy.parts["summary"][0], policy.parts["option"][0], self._critic[0])
        self._new_inputs = [(layer.weights, ~layer.weights.any(axis=1)) for layer in inputs]
        self._optimisers = Adam([*chain(*policy.parts.values())]), Adam(self._critic)

    def learn(self, lesson: Lesson, rate: float, entropy_bonus: float) -> None:
        values = self._values(lesson.critic_inputs)
        advantages = _advantages(lesson, values)
        returns = values + advantages
        advantages = (advantages[:, 0] - advantages[:, 0].mean()) / advantages[:, 0].std()
        for _ in range(EPOCHS):
            order = self._rng.permutation(len(values))
            for part in np.array_split(order, 1 + len(order) // MINIBATCH):
                self._critic_gradients(lesson.critic_inputs[part], returns[part])
                self._policy_gradients(
                    lesson, part, advantages[part], returns[part, 1], entropy_bonus
                )
                self._step(rate)

    def _step(self, rate: float) -> None:
        before = [weights[rows] for weights, rows in self._new_inputs]
        self._optimisers[0].step(rate)
        self._optimisers[1].step(max(rate, CRITIC_RATE))
        for (weights, rows), old in zip(self._new_inputs, before, strict=True):
            weights[rows] = old + NEW_INPUT_HASTE * (weights[rows] - old)

    def _values(self, inputs: Array) -> Array:
        return sigmoid(forward(self._critic, inputs))

    def _critic_gradients(self, inputs: Array, returns: Array) -> None:
        first, second, last = self._critic
        slope = (self._values(inputs) - returns) / len(returns)
        first.backward(second.backward(last.backward(slope)), first=True)

    def _policy_gradients(
        self,
        lesson: Lesson,
        part: NDArray[np.intp],
        advantages: Array,
        wins: Array,
        entropy_bonus: float,
    ) -> None:
        batch = lesson.batch.take(part)
        outlook, scores = self._policy(batch)
        log_chances = batch.log_softmax(scores[:, 0])
        chances, chosen = np.exp(log_chances), batch.starts + lesson.choices[part]
        ratio = np.exp(log_chances[chosen] - lesson.log_chances[part])
        clipped = np.where(advantages > 0, ratio > 1 + CLIP, (ratio < 1 - CLIP) | (ratio > 3))
        pull = np.where(clipped, 0, advantages * ratio)
        entropy = -batch.total(chances * log_chances)

        score_slope = np.zeros_like(scores)
        score_slope[:, 0] = chances * batch.spread(pull)
        score_slope[chosen, 0] -= pull
        score_slope[:, 0] += entropy_bonus * chances * (log_chances + batch.spread(entropy))
        # Predicting wins, bluffs and doubts teaches the shared layers far faster than rewards do.
        outcomes = np.column_stack([wins.clip(0, 1), lesson.outcomes[part]])
        predicted = sigmoid(np.column_stack([outlook, scores[chosen, 1]]))
        errors = np.where(outcomes == UNKNOWN, 0, predicted - outcomes)
        score_slope[chosen, 1] = errors[:, 2]
        outlook_slope = errors[:, :2] * np.array([2.0, 1.0], np.float32)
        size = np.float32(len(part))
        self._policy.backward(batch, outlook_slope / size, score_slope / size)


def _advantages(lesson: Lesson, values: Array) -> Array:
    """Each step's surprise to the critic, plus the fading surprises of the steps after it."""
    advantages = lesson.rewards + lesson.discounts * np.roll(values, -1, axis=0) - values
    fading = TRACE * lesson.discounts
    for step in range(len(values) - 2, -1, -1):
        advantages[step] += fading[step] * advantages[step + 1]
    return advantages


def _enough(finished: Iterator[Finished], wanted: int) -> list[Finished]:
    games, steps = [], 0
    while steps < wanted:
        games.append(next(finished))
        steps += sum(map(len, games[-1].steps.values()))
    return games


def _move_towards(mean: dict[str, list[Dense]], policy: Policy) -> None:
    for name, layers in mean.items():
        for layer, latest in zip(layers, policy.layers[name], strict=True):
            layer.weights += AVERAGING * (latest.weights - layer.weights)
            layer.bias += AVERAGING * (latest.bias - layer.bias)


def _report(update: int, results: dict[str, list[tuple[float, int]]]) -> None:
    print(f"update {update}, {time.process_time() / 60:.1f} CPU minutes", flush=True)
    for label, rows in sorted(results.items()):
        wins, plays = np.mean(rows, axis=0)
        print(f"  {label:20} {len(rows):5} games, {wins:4.0%} won, {plays:3.0f} plays", flush=True)


def train(stage: Stage, family: Family, seed: int, weights: Path) -> None:
    """Train on the family's network in the file `weights`, and save it there."""
    rng = np.random.default_rng(seed)
    stored = decode(weights.read_bytes()) if weights.exists() else {}
    policy = Policy.at_random(rng) if stage.is_first else Policy(layers_of(family, stored))
    finished = play_all(League(family, seed).matchups(), policy, seed, temperature=1.0)
    mean = decode(encode(policy.layers))
    learner: Learner | None = None
    results: dict[str, list[tuple[float, int]]] = defaultdict(list)
    for update in range(1, stage.updates + 1):
        rate, entropy_bonus, consolation = (
            first + (last - first) * update / stage.updates
            for first, last in (stage.rate, stage.entropy_bonus, stage.consolation)
        )
        games = _enough(finished, stage.steps)
        lesson = lesson_of(games, max(0.0, consolation))
        learner = learner or Learner(rng, policy, lesson.critic_inputs.shape[1])
        learner.learn(lesson, rate if update > stage.warm_up else 0.0, entropy_bonus)
        for matchup, by_seat in games:
            results[matchup.label].append((first_out(matchup.game) in by_seat, matchup.game.plays))
        _move_towards(mean, policy)
        if update % SAVED_EVERY == 0 or update == stage.updates:
            _report(update, results)
            results.clear()
            stored |= {f"{family}/{part}": layers for part, layers in mean.items()}
            write_atomically(weights, encode(stored))


def main() -> None:
    parser = argparse.ArgumentParser(description="Train the expert on from its committed weights.")
    parser.add_argument("family", nargs="?", choices=FAMILIES, help="all by default")
    parser.add_argument("--afresh", action="store_true", help="start from nothing instead")
    parser.add_argument("--weights", type=Path, default=WEIGHTS, help="saved every few updates")
    parser.add_argument("--updates", type=int, default=CONTINUING.updates, help="of the last stage")
    parser.add_argument("--seed", type=int, default=1)
    arguments = parser.parse_args()
    gc.set_threshold(200_000)  # Nearly all that is allocated stays alive until the next update.
    stages = (*(AFRESH if arguments.afresh else ()), CONTINUING._replace(updates=arguments.updates))
    for family in [arguments.family] if arguments.family else FAMILIES:
        for seed, stage in enumerate(stages, arguments.seed):
            train(stage, family, seed, arguments.weights)


if __name__ == "__main__":
    main()
