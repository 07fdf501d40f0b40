"""The expert's network in NumPy, answering many questions at once and learning from them."""

from __future__ import annotations

import struct
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from doubt_widget.bots.expert.network import Layer
from doubt_widget.bots.expert.questions import FIRST_COLUMN, OPTION_WIDTH, Question
from doubt_widget.probability.network import Array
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
    kinds = np.repeat([FIRST_COLUMN[question.kind] for question in questions], sizes)
    for kind, first in FIRST_COLUMN.items():
        if rows := [row for q in questions if q.kind == kind for row in q.options]:
            options[kinds == first, first : first + len(rows[0])] = _matrix(rows)
    return Batch(_matrix([question.state for question in questions]), options, sizes)


def _matrix(rows: Sequence[Sequence[float]]) -> Array:
    # Three times as fast as np.array on lists.
    pack = struct.Struct(f"{len(rows[0])}f").pack
    data = b"".join([pack(*row) for row in rows])
    return np.frombuffer(data, np.float32).reshape(len(rows), -1)


class Policy:
    """The same layers as `bots.expert.network`, which describes them."""

    def __init__(self, rng: np.random.Generator, state_width: int) -> None:
        self.layers = [
            Trainable.at_random(rng, state_width, 192, relu=True),
            Trainable.at_random(rng, 192, 96, relu=True),
            Trainable.at_random(rng, 96, 2, relu=False, gain=0.1),
            Trainable.at_random(rng, 96, 64, relu=False, gain=0.5),
            Trainable.at_random(rng, OPTION_WIDTH, 64, relu=False),
            Trainable.at_random(rng, 64, 32, relu=True),
            Trainable.at_random(rng, 32, 2, relu=False, gain=0.05),
        ]

    @classmethod
    def from_layers(cls, layers: Sequence[Layer]) -> Policy:
        policy = cls(np.random.default_rng(0), len(layers[0].rows[0]))
        for dense, layer in zip(policy.layers, layers, strict=True):
            dense.weights = np.array(layer.rows, np.float32).T.copy()
            dense.bias = np.array(layer.bias, np.float32)
        return policy

    def to_layers(self) -> list[Layer]:
        return [Layer(dense.weights.T.tolist(), dense.bias.tolist()) for dense in self.layers]

    def __call__(self, batch: Batch) -> tuple[Array, Array]:
        """For each question (win, bluff), and for each option (score, doubted), as log-odds."""
        first, second, outlook, context, option, joint, score = self.layers
        summary = second(first(batch.states))
        self._mixed = np.maximum(batch.spread(context(summary)) + option(batch.options), 0)
        return outlook(summary), score(joint(self._mixed))

    def backward(self, batch: Batch, outlook_slope: Array, score_slope: Array) -> None:
        first, second, outlook, context, option, joint, score = self.layers
        slope = joint.backward(score.backward(score_slope)) * (self._mixed > 0)
        option.backward(slope, first=True)
        slope = context.backward(batch.total(slope)) + outlook.backward(outlook_slope)
        first.backward(second.backward(slope), first=True)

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
