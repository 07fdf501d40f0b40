"""The expert as a bot."""

from __future__ import annotations

import math
from collections.abc import Callable
from functools import cache
from random import Random
from typing import TYPE_CHECKING, Literal, TypeAlias, get_args

from doubt_widget.bots.expert.memory import Memory
from doubt_widget.bots.expert.questions import Question, deliberate
from doubt_widget.bots.expert.situation import rank_moves
from doubt_widget.engine.actions import Action
from doubt_widget.engine.rules import Rules
from doubt_widget.engine.view import View

if TYPE_CHECKING:
    from doubt_widget.bots.expert.network import Network

Family: TypeAlias = Literal["steady", "steady_two", "moving", "moving_two", "sets"]
FAMILIES: tuple[Family, ...] = get_args(Family)

# Below the 1 that it was trained at, it still mixes close choices, but drops the poor ones. Where
# two play and the rank stays, the mix itself is the strategy, and a sharper one is easy to read.
TEMPERATURES: dict[Family, float] = dict.fromkeys(FAMILIES, 0.4) | {"steady_two": 1.0}


class Expert:
    """Scores its options with a small trained network, and draws one of the best."""

    name = "expert"

    def __init__(self) -> None:
        self._memory = Memory()

    def __call__(self, view: View, rng: Random) -> Action:
        def draw(question: Question) -> int:
            family = family_of(view.rules, view.players)
            scores = trained(family).scores(question)
            best = max(scores)
            weights = [math.exp((score - best) / TEMPERATURES[family]) for score in scores]
            return rng.choices(range(len(scores)), weights)[0]

        return decide(view, self._memory, draw)


def family_of(rules: Rules, players: int) -> Family:
    """Which network plays this game. These kinds of game share little strategy."""
    if rank_moves(rules):
        return "moving_two" if players == 2 else "moving"
    if rules.discard_sets:
        return "sets"
    return "steady_two" if players == 2 else "steady"


@cache
def trained(family: Family) -> Network:
    """The family's network, from the package's weights. The first call loads NumPy."""
    from doubt_widget.bots.expert.network import Network, layers_of
    from doubt_widget.probability import network

    return Network(layers_of(family, network.trained(__package__)))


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
