"""The expert's network, answering many questions at once and learning from them."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from functools import partial
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from doubt_widget.bots.expert.features import STATE_WIDTH
from doubt_widget.bots.expert.network import Network
from doubt_widget.bots.expert.option_features import COLUMNS, OPTION_WIDTH
from doubt_widget.bots.expert.questions import Question
from doubt_widget.probability.network import Array, Dense, as_rows, forward
from training.layers import Trainable


class Batch(NamedTuple):
    """Questions side by side. The options of question i start at row `starts[i]`."""

    states: Array
    options: Array
    sizes: NDArray[np.intp]

    @property
    def starts(self) -> NDArray[np.intp]:
        return np.cumsum(self.sizes) - self.sizes

    def spread(self, values: Array) -> Array:
        """Each question's value, once for each of its options."""
        return np.repeat(values, self.sizes, axis=0)

    def total(self, values: Array) -> Array:
        """The sum over each question's options."""
        return np.add.reduceat(values, self.starts, axis=0)

    def log_softmax(self, scores: Array) -> Array:
        shifted = scores - self.spread(np.maximum.reduceat(scores, self.starts))
        return shifted - self.spread(np.log(self.total(np.exp(shifted))))

    def take(self, chosen: NDArray[np.intp]) -> Batch:
        sizes = self.sizes[chosen]
        shift = self.starts[chosen] - (np.cumsum(sizes) - sizes)
        rows = np.repeat(shift, sizes) + np.arange(sizes.sum())
        return Batch(self.states[chosen], self.options[rows], sizes)


def batch_of(questions: Sequence[Question]) -> Batch:
    sizes = np.array([len(question.options) for question in questions])
    options = np.zeros((sizes.sum(), OPTION_WIDTH), np.float32)
    kinds = np.repeat([question.kind for question in questions], sizes)
    for kind, columns in COLUMNS.items():
        if rows := [row for q in questions if q.kind == kind for row in q.options]:
            options[kinds == kind, columns] = as_rows(rows)
    return Batch(as_rows([question.state for question in questions]), options, sizes)


class Policy(Network):
    """A copy of a network that answers questions in batches, and can be trained."""

    def __init__(self, layers: Mapping[str, Sequence[Dense]]) -> None:
        self.parts = {name: list(map(Trainable.like, part)) for name, part in layers.items()}
        super().__init__(self.parts)

    @classmethod
    def at_random(cls, rng: np.random.Generator) -> Policy:
        layer = partial(Trainable.at_random, rng)
        return cls(
            {
                "summary": [layer(STATE_WIDTH, 192, relu=True), layer(192, 96, relu=True)],
                "outlook": [layer(96, 2, relu=False, gain=0.1)],
                "context": [layer(96, 64, relu=False, gain=0.5)],
                "option": [layer(OPTION_WIDTH, 64, relu=False)],
                "head": [layer(64, 32, relu=True), layer(32, 2, relu=False, gain=0.05)],
            }
        )

    def __call__(self, batch: Batch) -> tuple[Array, Array]:
        """For each question (result, bluff), and for each option (score, doubted), as log-odds."""
        summary = forward(self._summary, batch.states)
        self._mixed = batch.spread(self._context(summary)) + self._option(batch.options)
        return self._outlook(summary), self._rate(self._mixed)

    def backward(self, batch: Batch, outlook_slope: Array, score_slope: Array) -> None:
        (first, second), (outlook,), (context,), (option,), (joint, score) = self.parts.values()
        slope = joint.backward(score.backward(score_slope)) * (self._mixed > 0)
        option.backward(slope, first=True)
        slope = context.backward(batch.total(slope)) + outlook.backward(outlook_slope)
        first.backward(second.backward(slope), first=True)

    def move_towards(self, other: Policy, share: float) -> None:
        """Move each weight this share of the way to the other's."""
        for name, layers in self.parts.items():
            for layer, theirs in zip(layers, other.parts[name], strict=True):
                layer.weights += share * (theirs.weights - layer.weights)
                layer.bias += share * (theirs.bias - layer.bias)

    def choose(
        self, batch: Batch, rng: np.random.Generator, temperature: float
    ) -> tuple[NDArray[np.intp], Array]:
        """An option drawn for each question, and the logarithm of its chance."""
        log_chances = batch.log_softmax(self(batch)[1][:, 0] / temperature)
        noisy = (log_chances + rng.gumbel(size=len(log_chances))).astype(np.float32)
        starts = batch.starts
        is_best = noisy == batch.spread(np.maximum.reduceat(noisy, starts))
        rows = np.maximum.reduceat(np.where(is_best, np.arange(len(noisy)), 0), starts)
        return rows - starts, log_chances[rows]
