"""The expert's trained network, run in pure Python.

Two layers sum up the position. From that summary, `outlook` estimates the chance of winning and
that the open claim is a bluff. Each option is mixed with the summary and passed through two more
layers, which give its score and the chance that it would be doubted.
"""

from __future__ import annotations

import math
import struct
from collections.abc import Iterable, Sequence
from functools import cache
from importlib import resources
from operator import add, mul
from typing import NamedTuple

from doubt_widget.bots.expert.questions import FIRST_COLUMN, Question


class Layer(NamedTuple):
    """A row of weights and a bias for each output."""

    rows: Sequence[Sequence[float]]
    bias: Sequence[float]

    def __call__(self, inputs: Sequence[float]) -> list[float]:
        return [sum(map(mul, row, inputs), b) for row, b in zip(self.rows, self.bias, strict=True)]


class Judgement(NamedTuple):
    scores: Sequence[float]  # By option: the logarithm of its chance, up to a constant.
    doubted: Sequence[float]  # By option.
    bluff: float

    @property
    def favourite(self) -> int:
        return self.scores.index(max(self.scores))


class Network:
    def __init__(self, layers: Sequence[Layer]) -> None:
        self.layers = layers
        self._first, self._second, self._outlook, self._context, option, *self._head = layers
        self._option = {
            kind: Layer([row[first:] for row in option.rows], option.bias)
            for kind, first in FIRST_COLUMN.items()
        }

    def win_chance(self, state: Sequence[float]) -> float:
        return _sigmoid(self._outlook(self._summary(state))[0])

    def judge(self, question: Question) -> Judgement:
        summary = self._summary(question.state)
        context, own, (joint, last) = (
            self._context(summary),
            self._option[question.kind],
            self._head,
        )
        mixed = (_relu(map(add, context, own(option))) for option in question.options)
        scores, doubted = zip(*(last(_relu(joint(each))) for each in mixed), strict=True)
        return Judgement(scores, list(map(_sigmoid, doubted)), _sigmoid(self._outlook(summary)[1]))

    def _summary(self, state: Sequence[float]) -> list[float]:
        return _relu(self._second(_relu(self._first(state))))


def _relu(values: Iterable[float]) -> list[float]:
    return [value if value > 0 else 0.0 for value in values]


def _sigmoid(log_odds: float) -> float:
    return 0.5 + 0.5 * math.tanh(log_odds / 2)


def encode(layers: Sequence[Layer]) -> bytes:
    """For each layer: its outputs and inputs, then its bias and rows as half-precision floats."""
    data = b""
    for rows, bias in layers:
        numbers = [*bias, *(weight for row in rows for weight in row)]
        data += struct.pack(f"<2H{len(numbers)}e", len(rows), len(rows[0]), *numbers)
    return data


def decode(data: bytes) -> list[Layer]:
    layers, at = [], 0
    while at < len(data):
        outputs, inputs = struct.unpack_from("<2H", data, at)
        numbers = struct.unpack_from(f"<{outputs * (inputs + 1)}e", data, at + 4)
        rows = [numbers[i : i + inputs] for i in range(outputs, len(numbers), inputs)]
        layers.append(Layer(rows, numbers[:outputs]))
        at += 4 + 2 * len(numbers)
    return layers


@cache
def trained() -> Network:
    return Network(decode(resources.files(__package__).joinpath("weights.bin").read_bytes()))
