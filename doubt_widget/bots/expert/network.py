"""How the expert's layers are joined. This module loads NumPy, so import it on first use.

The `summary` layers sum up the position. From that, `outlook` estimates the seat's result and the
chance that the open claim is a bluff. Each `option` is added to the summary's `context` and passed
through the `head`, which gives its score and the chance that it would be doubted.
"""

from __future__ import annotations

from collections.abc import Mapping, Sequence

from doubt_widget.bots.expert.option_features import COLUMNS
from doubt_widget.bots.expert.questions import Question
from doubt_widget.probability.network import Array, Dense, as_row, as_rows, forward, sigmoid


def layers_of(family: str, stored: Mapping[str, list[Dense]]) -> dict[str, list[Dense]]:
    """One network of the weights file, whose parts are named like "steady/summary"."""
    named = ((key.split("/"), layers) for key, layers in stored.items())
    return {part: layers for (owner, part), layers in named if owner == family}


class Network:
    """One of the expert's networks, answering one question at a time."""

    def __init__(self, layers: Mapping[str, Sequence[Dense]]) -> None:
        self.layers = layers
        self._summary, self._head = layers["summary"], layers["head"]
        self._outlook, self._context, self._option = (
            layers[name][0] for name in ("outlook", "context", "option")
        )
        self._option_of_kind = {
            kind: Dense(self._option.weights[columns], self._option.bias, relu=False)
            for kind, columns in COLUMNS.items()
        }

    def scores(self, question: Question) -> list[float]:
        """The score of each option: the logarithm of its chance, up to a constant."""
        context = self._context(forward(self._summary, as_row(question.state)))
        options = self._option_of_kind[question.kind](as_rows(question.options))
        scores: list[float] = self._rate(options + context)[:, 0].tolist()
        return scores

    def outlook(self, state: Sequence[float]) -> list[float]:
        """The result that the seat can expect, from 0 to 1, and the chance of a bluff."""
        chances: list[float] = sigmoid(
            self._outlook(forward(self._summary, as_row(state)))
        ).tolist()
        return chances

    def _rate(self, mixed: Array) -> Array:
        return forward(self._head, mixed * (mixed > 0))
