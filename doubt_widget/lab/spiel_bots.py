"""Bots that play what OpenSpiel found: a policy table, or any of its agents."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping
from copy import copy
from random import Random
from typing import Any, Self, TypeAlias

from doubt_widget.bots import Bot, resolve
from doubt_widget.engine import Action, BotError, DoubtError, View
from doubt_widget.errors import brief
from doubt_widget.lab.encoding import ACTION_NAMES, Draft, chosen_step, decided, mask_of
from doubt_widget.lab.information_state import EARLIER_SIZES, information_state
from doubt_widget.lab.openspiel import SpielGame, SpielState

Chances: TypeAlias = list[tuple[int, float]]


def checked_game(game: SpielGame) -> SpielGame:
    if not isinstance(game, SpielGame):
        raise DoubtError(f"Pass a game from spiel_game(rules, ...), not {brief(game)}.")
    return game


class _BotOfOneGame(ABC):
    """A bot for one SpielGame. It refuses other deals, and past the cap `afterwards` plays."""

    name: str

    def __init__(self, game: SpielGame, afterwards: Bot | str) -> None:
        self._game, self._afterwards = checked_game(game), resolve(afterwards)

    @abstractmethod
    def _decide(self, view: View, rng: Random) -> Action: ...

    def __call__(self, view: View, rng: Random) -> Action:
        """Decide a move. Past `max_plays` another bot takes over, and any other game raises."""
        rules, sizes = self._game.rules, self._game.dealt_sizes
        dealt = [event.count for event in view.events if event.kind == "dealt"]
        if (view.rules, sorted(dealt)) != (rules, sorted(sizes)):
            raise BotError(
                f"This {self.name} is for {rules!r}, {len(sizes)} players and "
                f"hand_size={max(sizes)}. Seat it at that game."
            )
        plays = sum(event.kind == "played" for event in view.events)
        if plays + (view.phase == "play") > self._game.max_plays:
            return self._afterwards(view, rng)
        return self._decide(view, rng)

    def __deepcopy__(self, memo: object) -> Self:
        """A copy for another seat. It shares the policy, which is large or cannot be copied."""
        twin = copy(self)
        twin._afterwards = resolve(self._afterwards)
        return twin


class SolutionBot(_BotOfOneGame):
    """Plays a policy table for `game`, such as `solver.tabular_average_policy().policy_table()`."""

    name = "solution"

    def __init__(
        self, game: SpielGame, policy: Mapping[str, Chances], afterwards: Bot | str = "counter"
    ) -> None:
        super().__init__(game, afterwards)
        if not isinstance(policy, Mapping):
            raise BotError(
                f"{brief(policy)} is not a table of every information state. For a policy of "
                "OpenSpiel's, use SpielBot(game, policy.action_probabilities)."
            )
        self._policy = {known.partition(EARLIER_SIZES)[0]: policy[known] for known in policy}

    def _decide(self, view: View, rng: Random) -> Action:
        """Draw each step of the move from the policy. A position that it lacks raises."""

        def choose(draft: Draft) -> int:
            known = information_state(view, draft)
            if known not in self._policy:
                raise BotError(f"The policy has no entry for this position: {known}.")
            numbers, weights = zip(*self._policy[known], strict=True)
            return int(rng.choices(numbers, weights)[0])

        return decided(view, choose)


class SpielBot(_BotOfOneGame):
    """Plays `choose(state)`, like an OpenSpiel bot's `step` or a policy's `action_probabilities`.

    `choose` returns an action's number, a weight for each action, or a dict of chances by action.
    Its state is guessed from the seat's View, so it cannot see the real hidden cards.
    """

    def __init__(
        self,
        game: SpielGame,
        choose: Callable[[SpielState], Any],
        name: str = "agent",
        afterwards: Bot | str = "counter",
    ) -> None:
        super().__init__(game, afterwards)
        if not callable(choose):
            raise BotError(
                f"{brief(choose)} cannot choose an action. Pass a function of an OpenSpiel state, "
                "such as bot.step or policy.action_probabilities."
            )
        self.name, self._choose = name, choose

    def _decide(self, view: View, rng: Random) -> Action:
        """Guess the hidden cards once, and ask the agent for each step of the move from there."""
        start = self._game.guessed_state(view, rng)

        def choose(draft: Draft) -> int:
            state = start.clone()
            for step in draft:
                state.apply_action(step)
            mask = mask_of(state.legal_actions()).astype(bool)
            answer = self._choose(state)
            if isinstance(answer, Mapping):
                answer = [answer.get(number, 0.0) for number in range(len(ACTION_NAMES))]
            return chosen_step(answer, mask, rng)

        return decided(view, choose)
