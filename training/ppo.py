"""Proximal policy optimisation, for the expert and for its adversaries.

A critic that also sees the hidden cards and the opponents' styles judges each choice, which takes
much of the luck out of the signal. It is thrown away afterwards: a policy sees only its View.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import chain, pairwise
from time import process_time
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from doubt_widget.bots.review.lookahead import standing
from doubt_widget.probability.network import Array, Dense, forward, sigmoid
from training.batched_games import UNKNOWN, Finished, Matchup, NetworkPlayer, first_out, play_all
from training.layers import Adam, Trainable
from training.policy import Batch, Policy

MINIBATCH, EPOCHS = 1000, 4
DISCOUNT_PER_PLAY, TRACE = 0.998, 0.8
CLIP = 0.2
GAMES_AT_ONCE = 32  # More would make larger batches, but no longer fit the processor's cache.
CRITIC_RATE = 3e-4
# In a game for places, this share of the reward is for going out first.
FOR_FIRST_PLACE = 0.7
# The result is a running mean of the weights, which plays better than the latest do.
AVERAGING = 0.04
# An input whose weights are all zero has far to go, so they learn this many times as fast.
NEW_INPUT_HASTE = 3


class Schedule(NamedTuple):
    """How to train. A pair gives a value at the start of the budget and at its end."""

    rate: tuple[float, float]
    entropy_bonus: tuple[float, float]
    steps: int = 12_000  # Questions answered for each update.
    warm_up: int = 4  # Updates in which only the critic learns.
    # What losing with few cards is worth, if above 0. It helps while wins are rare.
    consolation: tuple[float, float] = (0.0, 0.0)
    unfinished: float = 0.0  # The reward of a game that nobody wins. A win is 1.


def cpu_minutes(minutes: float, start: float = 0.0, end: float = 1.0) -> Iterator[float]:
    """A budget: yields progress from `start` to `end`, until this much CPU time has been used."""
    began = process_time()
    while (used := (process_time() - began) / 60) < minutes:
        yield start + (end - start) * used / minutes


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
    mixing: Array


def lesson_of(games: list[Finished], consolation: float, unfinished: float) -> Lesson:
    """The learning seats' steps as arrays, with each seat's reward on its last step."""
    steps, traits, discounts, rewards, mixing = [], [], [], [], []
    for matchup, by_seat in games:
        game = matchup.game
        for seat, own in by_seat.items():
            if not own:
                continue
            result = standing(game, seat)
            reward = FOR_FIRST_PLACE * (first_out(game) == seat) + (1 - FOR_FIRST_PLACE) * result
            if first_out(game) is None:
                reward = unfinished
            reward = reward or consolation * 0.85 ** len(game.hands[seat])
            steps += own
            traits.append(np.tile(np.array(matchup.traits, np.float32), (len(own), 1)))
            discounts += [(DISCOUNT_PER_PLAY ** (b.plays - a.plays), 1.0) for a, b in pairwise(own)]
            discounts.append((0.0, 0.0))
            rewards += [(0.0, 0.0)] * (len(own) - 1)
            rewards.append((reward, result))
            mixing += [matchup.mixing] * len(own)
    states = np.array([step.state for step in steps])
    secrets = np.array([step.secrets for step in steps], np.float32)
    options = [step.options for step in steps]
    return Lesson(
        Batch(states, np.concatenate(options), np.array([len(rows) for rows in options])),
        np.hstack([states, secrets, np.concatenate(traits)]),
        np.array([step.choice for step in steps]),
        np.array([step.log_chance for step in steps], np.float32),
        np.array(discounts, np.float32),
        np.array(rewards, np.float32),
        np.array([(step.bluff, step.doubted) for step in steps], np.float32),
        np.array(mixing, np.float32),
    )


class Trainer:
    """Trains a copy of `layers`. Seat its `player` in the matchups, and keep its `mean`."""

    def __init__(
        self, layers: Mapping[str, Sequence[Dense]], schedule: Schedule, seed: int
    ) -> None:
        self.player = NetworkPlayer(Policy(layers), temperature=1.0, learns=True)
        self.mean = Policy(layers)
        self.games = self.updates = 0
        self._schedule, self._rng = schedule, np.random.default_rng(seed)
        self._learner: Learner | None = None

    def train(self, matchups: Iterator[Matchup], budget: Iterable[float]) -> Iterator[Finished]:
        """Update once for each figure of progress in `budget`, and yield the games learnt from.

        The critic's warm-up comes first, so that even the smallest budget trains the policy.
        """
        schedule, policy = self._schedule, self.player.policy
        finished = play_all(matchups, int(self._rng.integers(2**32)), GAMES_AT_ONCE)
        for progress in chain([0.0] * (schedule.warm_up - self.updates), budget):
            rate, entropy_bonus, consolation = (
                first + (last - first) * progress
                for first, last in (schedule.rate, schedule.entropy_bonus, schedule.consolation)
            )
            games = _enough(finished, schedule.steps)
            lesson = lesson_of(games, max(0.0, consolation), schedule.unfinished)
            if not self._learner:
                self._learner = Learner(self._rng, policy, lesson.critic_inputs.shape[1])
            self.games, self.updates = self.games + len(games), self.updates + 1
            self._learner.learn(lesson, rate * (self.updates > schedule.warm_up), entropy_bonus)
            # A short run would otherwise end close to where it began.
            self.mean.move_towards(policy, max(AVERAGING, 4 / (self.updates + 3)))
            yield from games


class Learner:
    """The gradient steps of a policy and its critic."""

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
        bonus = batch.spread(entropy_bonus * lesson.mixing[part])
        score_slope[:, 0] += bonus * chances * (log_chances + batch.spread(entropy))
        # Predicting wins, bluffs and doubts teaches the shared layers far faster than rewards do.
        outcomes = np.column_stack([wins.clip(0, 1), lesson.outcomes[part]])
        predicted = sigmoid(np.column_stack([outlook, scores[chosen, 1]]))
        errors = np.where(outcomes == UNKNOWN, 0, predicted - outcomes)
        score_slope[chosen, 1] = errors[:, 2]
        outlook_slope = errors[:, :2] * np.array([2.0, 1.0], np.float32)
        size = np.float32(len(part))
        self._policy.backward(batch, outlook_slope / size, score_slope / size)


def _advantages(lesson: Lesson, values: Array) -> Array:
    """Generalised advantages: each step's error of the critic, plus those of the later steps."""
    errors = lesson.rewards + lesson.discounts * np.roll(values, -1, axis=0) - values
    columns = []
    for column, discounts in zip(errors.T.tolist(), lesson.discounts.T.tolist(), strict=True):
        for step in range(len(column) - 2, -1, -1):
            column[step] += TRACE * discounts[step] * column[step + 1]
        columns.append(column)
    return np.array(columns, np.float32).T


def _enough(finished: Iterator[Finished], wanted: int) -> list[Finished]:
    """The next games to finish, until they hold `wanted` steps."""
    games, steps = [], 0
    while steps < wanted:
        games.append(next(finished))
        steps += sum(map(len, games[-1].steps.values()))
    return games
