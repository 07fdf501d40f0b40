"""The neural network layers of the odds and the expert, and the file format of their weights.

This module loads NumPy, so import it inside the function that first needs a network.
"""

import struct
from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from importlib.resources import files
from io import BytesIO
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

Array: TypeAlias = NDArray[np.float32]

_ZERO = np.float32(0)
_SCALES_AN_OCTAVE, _SMALLEST_SCALE = 8, 2**-15
# It rounds to 127, and with it a matrix that is saved again keeps its scales.
_LARGEST_MULTIPLE = 127.49


class Dense:
    """A layer: `x @ weights + bias`, then ReLU unless it is linear. `x` is one row or many.

    It keeps nothing between calls, so threads can share it.
    """

    def __init__(self, weights: Array, bias: Array, relu: bool) -> None:
        self.weights, self.bias, self.relu = weights, bias, relu

    def __call__(self, x: Array) -> Array:
        y: Array = x.dot(self.weights)
        y += self.bias
        return np.maximum(y, _ZERO, out=y) if self.relu else y


def forward(layers: Iterable[Dense], x: Array) -> Array:
    for layer in layers:
        x = layer(x)
    return x


def sigmoid(log_odds: Array) -> Array:
    return np.asarray(0.5 + 0.5 * np.tanh(log_odds / 2), np.float32)


def as_row(features: Sequence[float]) -> Array:
    """A read-only array, made three times as fast as `np.array` makes one from a list."""
    return np.frombuffer(_packer(len(features)).pack(*features), np.float32)


def as_rows(rows: Sequence[Sequence[float]]) -> Array:
    pack = _packer(len(rows[0])).pack
    return np.frombuffer(b"".join([pack(*row) for row in rows]), np.float32).reshape(len(rows), -1)


@cache
def _packer(width: int) -> struct.Struct:
    return struct.Struct(f"{width}f")


def encode(networks: Mapping[str, Sequence[Dense]], one_byte: bool = False) -> bytes:
    """The networks as an .npz file, in half precision or with `one_byte` for each weight.

    Each layer is one matrix, whose last row is its bias.
    """
    matrices: dict[str, Any] = {}
    for name, layers in networks.items():
        for number, layer in enumerate(layers):
            matrix = np.vstack([layer.weights, layer.bias])
            key = f"{name} {number} {'relu' if layer.relu else 'linear'}"
            matrices[key] = _in_bytes(matrix) if one_byte else matrix.astype(np.float16)
    data = BytesIO()
    np.savez_compressed(data, **matrices)
    return data.getvalue()


def decode(data: bytes) -> dict[str, list[Dense]]:
    """The networks that `encode` wrote."""
    networks: dict[str, list[Dense]] = {}
    for key, stored in np.load(BytesIO(data)).items():
        name, _, kind = key.split()
        matrix = stored.astype(np.float32)
        if stored.dtype == np.int8:
            matrix = matrix[1:] * np.exp2(matrix[0] / _SCALES_AN_OCTAVE)
        networks.setdefault(name, []).append(Dense(matrix[:-1], matrix[-1], kind == "relu"))
    return networks


def _in_bytes(matrix: Array) -> NDArray[np.int8]:
    """Each column as whole multiples of its own scale, under a row of the scales' logarithms."""
    scales = np.maximum(np.abs(matrix).max(axis=0) / _LARGEST_MULTIPLE, _SMALLEST_SCALE)
    logarithms = np.ceil(np.log2(scales) * _SCALES_AN_OCTAVE)
    multiples = np.rint(matrix / np.exp2(logarithms / _SCALES_AN_OCTAVE))
    return np.vstack([logarithms, multiples]).astype(np.int8)


@cache
def trained(package: str) -> dict[str, list[Dense]]:
    """The networks in the package's weights.npz."""
    return decode(files(package).joinpath("weights.npz").read_bytes())
