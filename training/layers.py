"""Just enough of a neural network to train the expert: dense layers and Adam, in NumPy."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

Array: TypeAlias = NDArray[np.float32]


class Dense:
    """`x @ weights + bias`, then ReLU unless linear. It keeps its last input for `backward`."""

    def __init__(
        self, rng: np.random.Generator, inputs: int, outputs: int, *, relu: bool, gain: float = 1.0
    ) -> None:
        spread = gain * (2 / inputs) ** 0.5
        self.weights = rng.normal(0, spread, (inputs, outputs)).astype(np.float32)
        self.bias = np.zeros(outputs, np.float32)
        self.relu = relu

    def __call__(self, x: Array) -> Array:
        y = x @ self.weights
        y += self.bias
        self._x, self._y = x, np.maximum(y, 0, out=y) if self.relu else y
        return y

    def backward(self, slope: Array, *, first: bool = False) -> Array:
        """Keep the gradients, and return the slope at the input, unless nothing precedes it."""
        if self.relu:
            slope = slope * (self._y > 0)
        self.gradients = (self._x.T @ slope, slope.sum(0))
        return slope if first else slope @ self.weights.T


class Adam:
    def __init__(self, layers: Sequence[Dense]) -> None:
        self._layers = layers
        self._values = [value for layer in layers for value in (layer.weights, layer.bias)]
        self._means = [np.zeros_like(value) for value in self._values]
        self._squares = [np.zeros_like(value) for value in self._values]
        self._steps = 0

    def step(self, rate: float) -> None:
        self._steps += 1
        rate *= (1 - 0.999**self._steps) ** 0.5 / (1 - 0.9**self._steps)
        gradients = [gradient for layer in self._layers for gradient in layer.gradients]
        for value, mean, square, gradient in zip(
            self._values, self._means, self._squares, gradients, strict=True
        ):
            # The tiny terms keep dead units' averages from becoming slow denormal numbers.
            mean += 0.1 * (gradient - mean) + 1e-20
            square += 0.001 * (gradient * gradient - square) + 1e-20
            value -= rate * mean / (np.sqrt(square) + 1e-7)


def sigmoid(x: Array) -> Array:
    return np.asarray(0.5 + 0.5 * np.tanh(x / 2), np.float32)
