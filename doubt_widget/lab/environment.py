"""The game as a PettingZoo environment, for every variant."""

from random import Random
from typing import Any, ClassVar

import numpy as np
from numpy.typing import NDArray

from doubt_widget.bots.game_loop import MAX_PLAYS, checked_max_plays, is_stopped
from doubt_widget.engine import DoubtError, Game, IllegalAction, Rules, as_rules
from doubt_widget.engine.errors import brief, whole_number
from doubt_widget.engine.opening import checked_seed
from doubt_widget.engine.rules import checked_players
from doubt_widget.lab.encoding import ACTION_NAMES, Draft, Observer

try:
    from gymnasium import spaces
    from pettingzoo import AECEnv
    from pettingzoo.utils import OrderEnforcingWrapper
except ModuleNotFoundError as error:
    raise ModuleNotFoundError(
        'The environment needs PettingZoo: pip install "doubt-widget[rl]"', name=error.name
    ) from error

__all__ = ["ACTION_NAMES", "DoubtEnv", "env"]


def env(
    rules: Rules | str = "desconfia",
    players: int = 4,
    *,
    max_plays: int = MAX_PLAYS,
    render_mode: str | None = None,
) -> Any:
    """A `DoubtEnv`, in PettingZoo's wrapper that checks the order of calls."""
    return OrderEnforcingWrapper(
        DoubtEnv(rules, players, max_plays=max_plays, render_mode=render_mode)
    )


class DoubtEnv(AECEnv):  # type: ignore[misc]
    """Agent "player_0" has seat 0, and so on. `game` is the Game being played.

    A play takes several steps by one agent: it picks cards, and then claims a rank. The winner
    gets 1 and the others share -1. A game that reaches `max_plays` is truncated, with no reward.
    `layout` maps the name of each part of the observation to its slice.
    """

    _draft: Draft
    metadata: ClassVar[dict[str, Any]] = {
        "name": "doubt_v0",
        "render_modes": ["ansi", "human"],
        "is_parallelizable": False,
    }

    def __init__(
        self,
        rules: Rules | str = "desconfia",
        players: int = 4,
        *,
        max_plays: int = MAX_PLAYS,
        render_mode: str | None = None,
    ) -> None:
        super().__init__()
        if render_mode not in (None, *self.metadata["render_modes"]):
            raise DoubtError(f'render_mode is "ansi", "human" or None, not {brief(render_mode)}.')
        self.rules, self.players = as_rules(rules), checked_players(players)
        self.max_plays, self.render_mode = checked_max_plays(max_plays), render_mode
        self.possible_agents = [f"player_{seat}" for seat in range(self.players)]
        self._seeds = Random()
        self._deal(seed=0)
        self.layout: dict[str, slice] = {}
        size = 0
        for name, part in self._observers[0].features(self.game.view(0), Draft()).items():
            self.layout[name] = slice(size, size := size + len(part))
        actions = len(ACTION_NAMES)
        self.action_spaces = {agent: spaces.Discrete(actions) for agent in self.possible_agents}
        self.observation_spaces = {
            agent: spaces.Dict(
                observation=spaces.Box(0, 1, (size,), np.float32),
                action_mask=spaces.Box(0, 1, (actions,), np.int8),
            )
            for agent in self.possible_agents
        }

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """Deal `Game(rules, players, seed)`. Later resets without a seed follow from this one."""
        if seed is None:
            seed = self._seeds.getrandbits(48)
        else:
            seed = checked_seed(seed)
            self._seeds.seed(seed)
        self._deal(seed)
        self.agents = self.possible_agents[:]
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.agents}
        self.agent_selection = self.agents[self.game.actor or 0]

    def observe(self, agent: str) -> dict[str, NDArray[Any]]:
        seat = self.possible_agents.index(agent)
        view = self.game.view(seat)
        draft = self._draft if seat == view.actor else Draft()
        parts = self._observers[seat].features(view, draft)
        return {"observation": np.concatenate([*parts.values()]), "action_mask": draft.mask(view)}

    def step(self, action: int | None) -> None:
        """Take one of `ACTION_NAMES` by number. A masked one raises, and changes nothing."""
        agent = self.agent_selection
        if self.terminations[agent] or self.truncations[agent]:
            self._was_dead_step(action)
            return
        number = whole_number(action, "An action", 0, len(ACTION_NAMES) - 1, IllegalAction)
        move = self._draft.take(self.game.view(self.possible_agents.index(agent)), number)
        if move is None:
            return
        self.game.apply(move)
        self._draft = Draft()
        if self.game.winner is not None:
            self.rewards = dict.fromkeys(self.agents, -1 / (self.players - 1))
            self.rewards[self.agents[self.game.winner]] = 1.0
            self._accumulate_rewards()
            self.terminations = dict.fromkeys(self.agents, True)
        else:
            self.agent_selection = self.agents[self.game.actor or 0]
            self.truncations = dict.fromkeys(self.agents, is_stopped(self.game, self.max_plays))
        if self.render_mode == "human":
            self.render()

    def render(self) -> str | None:
        """The table as text, face down: returned in the mode "ansi", printed in "human"."""
        text = str(self.game.show())
        if self.render_mode == "human":
            print(text)
        return text if self.render_mode == "ansi" else None

    def close(self) -> None:
        """There is nothing to release."""

    def _deal(self, seed: int) -> None:
        self.game = Game(self.rules, self.players, seed, names=self.possible_agents)
        self._observers = [Observer(self.players) for _ in self.possible_agents]
        self._draft = Draft()
