"""The expert as a bot."""

from __future__ import annotations

import math
from collections.abc import Callable
from functools import cache
from random import Random
from typing import TYPE_CHECKING

from doubt_widget.bots.expert.memory import Memory
from doubt_widget.bots.expert.questions import Question, deliberate
from doubt_widget.engine import Action, View

if TYPE_CHECKING:
    from doubt_widget.bots.expert.network import Network

# Below the 1 that it was trained at: it still mixes close choices, but drops the poor ones.
TEMPERATURE = 0.4


class Expert:
    """Scores its options with a small trained network, and draws one of the best."""

    name = "expert"

    def __init__(self) -> None:
        self._memory = Memory()

    def __call__(self, view: View, rng: Random) -> Action:
        def draw(question: Question) -> int:
            scores = trained().scores(question)
            best = max(scores)
            weights = [math.exp((score - best) / TEMPERATURE) for score in scores]
            return rng.choices(range(len(scores)), weights)[0]

        return decide(view, self._memory, draw)


@cache
def trained() -> Network:
    """The shipped network. NumPy loads with it."""
    from doubt_widget.bots.expert.network import Network
    from doubt_widget.probability import network

    return Network(network.trained(__package__))


def decide(view: View, memory: Memory, choose: Callable[[Question], int]) -> Action:
    """The action that follows when `choose` answers each of the decision's questions."""
    thinking = deliberate(view, memory)
    try:
        question = next(thinking)
        while True:
            question = thinking.send(choose(question))
    except StopIteration as decided:
        action: Action = decided.value
        return action
