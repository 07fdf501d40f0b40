"""Gradients and an optimiser for the package's network layers."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

from doubt_widget.probability.network import Array, Dense


class Trainable(Dense):
    """A layer that keeps its last input and output, for `backward`."""

    @classmethod
    def at_random(
        cls, rng: np.random.Generator, inputs: int, outputs: int, *, relu: bool, gain: float = 1.0
    ) -> Trainable:
        weights = rng.normal(0, gain * (2 / inputs) ** 0.5, (inputs, outputs))
        return cls(weights.astype(np.float32), np.zeros(outputs, np.float32), relu)

    @classmethod
    def like(cls, layer: Dense) -> Trainable:
        return cls(layer.weights.copy(), layer.bias.copy(), layer.relu)

    def __call__(self, x: Array) -> Array:
        self._x, self._y = x, super().__call__(x)
        return self._y

    def backward(self, slope: Array, *, first: bool = False) -> Array:
        """Keep the gradients, and return the slope at the input, unless nothing precedes it."""
        if self.relu:
            slope = slope * (self._y > 0)
        self.gradients = (self._x.T @ slope, slope.sum(0))
        return slope if first else slope @ self.weights.T


class Adam:
    """The Adam optimiser, which changes the layers in place.

    `decay` shrinks the weights, though not the biases, by that share of the rate each step.
    """

    def __init__(self, layers: Sequence[Trainable], decay: float = 0.0) -> None:
        self._layers, self._decay = layers, decay
        self._values = [value for layer in layers for value in (layer.weights, layer.bias)]
        self._means = [np.zeros_like(value) for value in self._values]
        self._squares = [np.zeros_like(value) for value in self._values]
        self._steps = 0

    def step(self, rate: float) -> None:
        if self._decay:
            for layer in self._layers:
                layer.weights *= 1 - rate * self._decay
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
