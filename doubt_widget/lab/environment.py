"""Reinforcement learning: environments for PettingZoo and Gymnasium, and a policy as a bot."""

from collections.abc import Callable, Sequence
from math import isfinite
from numbers import Real
from random import Random
from typing import Any, ClassVar, TypeAlias

import numpy as np
from numpy.typing import NDArray

from doubt_widget.bots import Bot, name_of, resolve
from doubt_widget.bots.game_loop import MAX_PLAYS, checked_max_plays, take_turn
from doubt_widget.engine import Action, BotError, DoubtError, Game, IllegalAction, Rules, View
from doubt_widget.engine.opening import checked_seed, per_seat
from doubt_widget.engine.rules import checked_players
from doubt_widget.errors import brief, whole_number
from doubt_widget.lab.encoding import (
    ACCEPT,
    ACTION_NAMES,
    Draft,
    Mask,
    Observation,
    Observer,
    action_of,
    allowed_steps,
    check_allowed,
    chosen_step,
    decided,
    mask_of,
    rewards,
)

try:
    import gymnasium
    from gymnasium import spaces
    from pettingzoo import AECEnv
    from pettingzoo.utils import OrderEnforcingWrapper
except ModuleNotFoundError as error:
    raise ModuleNotFoundError(
        'The environment needs PettingZoo: pip install "doubt-widget[rl]"', name=error.name
    ) from error

__all__ = ["ACTION_NAMES", "DoubtEnv", "PolicyBot", "SoloEnv", "env"]

Policy: TypeAlias = Callable[[Observation, NDArray[np.bool_]], Any]

RENDER_MODES = ["ansi", "human"]


def env(rules: Rules | str = "desconfia", players: int = 4, **options: Any) -> Any:
    """A `DoubtEnv` with these options, in PettingZoo's wrapper that checks the order of calls."""
    return OrderEnforcingWrapper(DoubtEnv(rules, players, **options))


class _Episodes:
    """The base of both environments: it deals games, and plays them by action numbers."""

    def __init__(
        self,
        rules: Rules | str,
        players: int,
        hand_size: int | None,
        max_plays: int,
        illegal_reward: float | None,
        render_mode: str | None,
    ) -> None:
        super().__init__()
        if render_mode not in (None, *RENDER_MODES):
            raise DoubtError(f'render_mode is "ansi", "human" or None, not {brief(render_mode)}.')
        given: object = illegal_reward
        if not (given is None or (isinstance(given, Real) and isfinite(given))):
            raise DoubtError(f"illegal_reward must be a number or None, not {brief(given)}.")
        self.players, self.hand_size = checked_players(players), hand_size
        self.rules = Game(rules, players, 0).rules
        self.max_plays, self.render_mode = checked_max_plays(max_plays), render_mode
        self.illegal_reward = illegal_reward
        self._names = [f"player_{seat}" for seat in range(self.players)]
        self._seeds = Random()
        self._deal(seed=0)
        self._seeds.seed()
        self.layout = Observer().layout(self.game.view(0))
        self._size = max(part.stop for part in self.layout.values())

    def render(self) -> Any:
        """The table as text, face down: returned in the mode "ansi", printed in "human"."""
        text = str(self.game.show())
        if self.render_mode == "human":
            print(text)
        return text if self.render_mode == "ansi" else None

    def close(self) -> None:
        """Do nothing: an environment holds no window or file."""

    def _deal(self, seed: int | None) -> None:
        """Begin a new game. A seed also fixes the later deals that are given none."""
        if seed is None:
            seed = self._seeds.getrandbits(48)
        else:
            self._seeds.seed(seed := checked_seed(seed))
        self.game = Game(
            self.rules, self.players, seed, names=self._names, hand_size=self.hand_size
        )
        self._observers = [Observer() for _ in self._names]
        self._draft: Draft = ()

    @property
    def _is_capped(self) -> bool:
        # The last play is still answered, and so may win.
        return self.game.plays >= self.max_plays and self.game.phase == "play"

    def _observe(self, seat: int) -> Observation:
        draft = self._draft if seat == self.game.actor else ()
        return self._observers[seat].observe(self.game.view(seat), draft)

    def _allowed(self, seat: int) -> list[int]:
        """The seat's allowed actions. With nothing to decide it accepts: trainers need a step."""
        if seat != self.game.actor or self._is_capped:
            return [ACCEPT]
        return allowed_steps(self.game.view(seat), self._draft)

    def _take(self, seat: int, action: object) -> float | None:
        """Take the action. If it is masked out, raise or give the reward that ends the episode."""
        number = whole_number(action, "An action", 0, len(ACTION_NAMES) - 1, IllegalAction)
        allowed = self._allowed(seat)
        if number not in allowed and self.illegal_reward is not None:
            return float(self.illegal_reward)
        check_allowed(number, allowed)
        if seat == self.game.actor and not self._is_capped:
            self._draft += (number,)
            if (move := action_of(self.game.view(seat), self._draft)) is not None:
                self.game.apply(move)
                self._draft = ()
                if self.render_mode == "human":
                    self.render()
        return None


class DoubtEnv(_Episodes, AECEnv):  # type: ignore[misc]
    """A PettingZoo environment: "player_0" has seat 0, and so on. `game` is the Game being played.

    A play takes several steps by one agent: it picks cards, and then claims a rank. Rewards come
    at the end, or when `max_plays` truncates the game, and sum to zero. A masked action raises,
    unless there is an `illegal_reward`: then it ends the episode, and its agent gets that.
    `layout` maps the name of each part of the observation to its slice.
    """

    metadata: ClassVar[dict[str, Any]] = {
        "name": "doubt_v0",
        "render_modes": RENDER_MODES,
        "is_parallelizable": False,
    }

    def __init__(
        self,
        rules: Rules | str = "desconfia",
        players: int = 4,
        *,
        hand_size: int | None = None,
        max_plays: int = MAX_PLAYS,
        illegal_reward: float | None = None,
        render_mode: str | None = None,
    ) -> None:
        super().__init__(rules, players, hand_size, max_plays, illegal_reward, render_mode)
        self.possible_agents = self._names[:]
        actions = len(ACTION_NAMES)
        self.action_spaces = {agent: spaces.Discrete(actions) for agent in self.possible_agents}
        self.observation_spaces = {
            agent: spaces.Dict(
                observation=spaces.Box(0, 1, (self._size,), np.float32),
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
        is_asked = agent == self.agent_selection and not self._is_done(agent)
        allowed = self._allowed(seat) if is_asked else []
        return {"observation": self._observe(seat), "action_mask": mask_of(allowed)}

    def step(self, action: int | None) -> None:
        """Take one of `ACTION_NAMES` by number."""
        agent = self.agent_selection
        if self._is_done(agent):
            self._was_dead_step(action)
            return
        penalty = self._take(self.possible_agents.index(agent), action)
        if penalty is not None:
            self.rewards[agent] = penalty
            self.terminations = dict.fromkeys(self.agents, True)
        elif self.game.actor is None or self._is_capped:
            earned = rewards(self.game.places, self.players)
            self.rewards = dict(zip(self.agents, earned, strict=True))
            self.terminations = dict.fromkeys(self.agents, not self._is_capped)
            self.truncations = dict.fromkeys(self.agents, self._is_capped)
        self._accumulate_rewards()
        if self.game.actor is not None:
            self.agent_selection = self.agents[self.game.actor]

    def _is_done(self, agent: str) -> bool:
        return self.terminations.get(agent, True) or self.truncations[agent]


class SoloEnv(_Episodes, gymnasium.Env[Observation, np.int64]):
    """A Gymnasium environment for one agent `against` bots, encoded as `DoubtEnv` is.

    Each episode draws the seating; `seat` is the agent's. It ends as soon as the agent is out.
    A masked action ends it with `illegal_reward`, or raises if that is None.
    """

    metadata = {"render_modes": RENDER_MODES, "render_fps": 1}  # noqa: RUF012

    def __init__(
        self,
        against: Sequence[Bot | str] = ("counter",) * 3,
        rules: Rules | str = "desconfia",
        *,
        hand_size: int | None = None,
        max_plays: int = MAX_PLAYS,
        illegal_reward: float | None = -1.0,
        render_mode: str | None = None,
    ) -> None:
        self._against = [resolve(bot) for bot in per_seat(against, "against")]
        players = len(self._against) + 1
        super().__init__(rules, players, hand_size, max_plays, illegal_reward, render_mode)
        self.action_space = spaces.Discrete(len(ACTION_NAMES))
        self.observation_space = spaces.Box(0, 1, (self._size,), np.float32)
        self.seat, self._is_running = 0, False

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        """Deal, and let the bots play up to the agent's first decision."""
        self._deal(seed)
        super().reset(seed=None if seed is None else abs(int(seed)))
        self._rng = Random(f"bots {self.game.seed}")
        self.seat, *others = self._rng.sample(range(self.players), self.players)
        self._bots = dict(zip(others, map(resolve, self._against), strict=True))
        self._is_running = True
        self._let_bots_play()
        return self._observe(self.seat), self._info()

    def step(self, action: np.int64 | int) -> tuple[Observation, float, bool, bool, dict[str, Any]]:
        """Take one step of a move, then let the bots play until the agent must decide again."""
        if not self._is_running:
            raise IllegalAction("No episode is running. Call reset() first.")
        reward = self._take(self.seat, action)
        if reward is None:
            self._let_bots_play()
        terminated = reward is not None or self._has_place
        truncated = not terminated and self._is_capped
        self._is_running = not (terminated or truncated)
        if reward is None:
            reward = 0.0 if self._is_running else rewards(self.game.places, self.players)[self.seat]
        return self._observe(self.seat), reward, terminated, truncated, self._info()

    def action_masks(self) -> NDArray[np.bool_]:
        """Which actions are allowed now, under the name that sb3-contrib looks for."""
        return self._mask().astype(bool)

    @property
    def _has_place(self) -> bool:
        return self.game.phase == "over" or self.seat in self.game.places

    def _mask(self) -> Mask:
        return mask_of(self._allowed(self.seat))

    def _info(self) -> dict[str, Any]:
        return {"action_mask": self._mask()}

    def _let_bots_play(self) -> None:
        while self.game.actor in self._bots and not (self._has_place or self._is_capped):
            bot = self._bots[self.game.actor]
            take_turn(self.game, bot, self._rng, name_of(bot))


class PolicyBot:
    """A bot that plays `policy(observation, mask)`, as it would in either environment.

    The policy returns the number of an action, or a weight for each action. Weights are masked,
    and then drawn from with the bot's `rng`, so that its games can be repeated.
    """

    def __init__(self, policy: Policy, name: str = "policy") -> None:
        if not callable(policy):
            raise BotError(
                f"{brief(policy)} is not a policy. Pass a function of (observation, mask), such as "
                "lambda seen, mask: model.predict(seen, action_masks=mask)[0]."
            )
        self.policy, self.name = policy, name
        self._observer = Observer()

    def __call__(self, view: View, rng: Random) -> Action:
        def choose(draft: Draft) -> int:
            mask = mask_of(allowed_steps(view, draft)).astype(bool)
            answer = self.policy(self._observer.observe(view, draft), mask.copy())
            return chosen_step(answer, mask, rng)

        return decided(view, choose)
