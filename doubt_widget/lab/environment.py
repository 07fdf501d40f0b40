"""The game as a PettingZoo environment, for every variant."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import takewhile
from random import Random
from typing import Any, ClassVar

import numpy as np
from numpy.typing import ArrayLike, NDArray

from doubt_widget.bots.game_loop import MAX_PLAYS, checked_max_plays
from doubt_widget.engine import (
    JOKER,
    RANKS,
    Accept,
    Action,
    Card,
    Doubt,
    DoubtError,
    Game,
    IllegalAction,
    Pass,
    Play,
    Rules,
    View,
    as_rules,
)
from doubt_widget.engine.errors import brief, whole_number
from doubt_widget.engine.opening import checked_seed
from doubt_widget.engine.rules import checked_players
from doubt_widget.probability import PILE, CardCounter
from doubt_widget.probability.record import RecordKeeper

try:
    from gymnasium import spaces
    from pettingzoo import AECEnv
    from pettingzoo.utils import OrderEnforcingWrapper
except ModuleNotFoundError as error:
    raise ModuleNotFoundError(
        'The environment needs PettingZoo: pip install "doubt-widget[rl]"', name=error.name
    ) from error

__all__ = ["ACTION_NAMES", "DoubtEnv", "env"]

KINDS = len(RANKS) + 1  # The ranks, and Jokers.

ACCEPT, DOUBT, PASS = range(3)
PICK = 3
CLAIM = PICK + KINDS
ANNOUNCE = CLAIM + len(RANKS)
ACTION_NAMES = (
    "accept",
    "doubt",
    "pass",
    *(f"pick {rank}" for rank in (*RANKS, JOKER)),
    *(f"claim {rank}" for rank in RANKS),
    "announce one",
)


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
        parts = _features(self.game.view(0), CardCounter(), RecordKeeper(), Draft())
        for name, part in parts.items():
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
        parts = _features(view, *self._readers[seat], draft)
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
        self._draft: Draft = Draft()
        if self.game.winner is not None:
            self.rewards = dict.fromkeys(self.agents, -1 / (self.players - 1))
            self.rewards[self.agents[self.game.winner]] = 1.0
            self._accumulate_rewards()
            self.terminations = dict.fromkeys(self.agents, True)
        else:
            self.agent_selection = self.agents[self.game.actor or 0]
            # The last play is still answered, and so may win.
            is_stopped = self.game.plays >= self.max_plays and self.game.phase == "play"
            self.truncations = dict.fromkeys(self.agents, is_stopped)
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
        self._readers = [(CardCounter(), RecordKeeper()) for _ in self.possible_agents]
        self._draft = Draft()


@dataclass
class Draft:
    """A play in the making: cards picked one by one, then any false count, then the rank."""

    cards: list[Card] = field(default_factory=list)
    announced: int = 0

    def mask(self, view: View) -> NDArray[np.int8]:
        """Which actions the seat may take now."""
        mask = np.zeros(len(ACTION_NAMES), np.int8)
        if view.actor != view.seat:
            return mask
        if view.phase == "doubt":
            mask[[ACCEPT, DOUBT]] = 1
            return mask
        if len(self.cards) < view.max_cards and not self.announced:
            mask[PICK:CLAIM] = _by_rank(view.hand) > _by_rank(self.cards)
        if self.cards:
            mask[[CLAIM + rank.order for rank in view.ranks]] = 1
            mask[ANNOUNCE] = view.rules.count_lies and self.announced < view.max_cards
        else:
            mask[PASS] = view.may_pass
        return mask

    def take(self, view: View, number: int) -> Action | None:
        """The engine's action, or None if the number only adds to the draft."""
        mask = self.mask(view)
        if not mask[number]:
            allowed = ", ".join(f"{n} ({ACTION_NAMES[n]})" for n in np.flatnonzero(mask))
            raise IllegalAction(
                f"Action {number} ({ACTION_NAMES[number]}) is masked out. Allowed now: {allowed}."
            )
        if number < PICK:
            return Accept() if number == ACCEPT else Doubt() if number == DOUBT else Pass()
        if number < CLAIM:
            # Suits never matter once the game has begun.
            of_rank = [card for card in view.hand if card.rank.order == number - PICK]
            self.cards.append(of_rank[_by_rank(self.cards)[number - PICK]])
        elif number == ANNOUNCE:
            self.announced += 1
        else:
            return Play(self.cards, RANKS[number - CLAIM], self.announced or None)
        return None


def _features(
    view: View, counter: CardCounter, keeper: RecordKeeper, draft: Draft
) -> dict[str, NDArray[np.float32]]:
    """The parts of an observation, in order: numbers from 0 to 1, with the view's seat first."""
    counter.update(view)
    keeper.update(view)
    claim, pack = view.claim, len(view.pack)
    seats = list(view.order.starting(view.seat))
    in_pack = np.maximum(1, _by_rank(view.pack))
    most_true = view.pack.copies + view.pack.jokers
    claimed = np.zeros((view.players, len(RANKS)))
    for play in counter.plays:
        claimed[play.seat, play.rank.order] += play.count
    records = [keeper.record(seat) for seat in seats]
    parts: dict[str, ArrayLike] = {
        "phase": [view.phase == "play", view.phase == "doubt"],
        "actor": [seat == view.actor for seat in seats],
        "hand": _by_rank(view.hand) / in_pack,
        "picked": _by_rank(draft.cards) / in_pack,
        "announced": draft.announced / pack,
        "ranks": [rank in (view.ranks or view.ranks_if_believed) for rank in RANKS],
        "claim_seat": [claim is not None and claim.seat == seat for seat in seats],
        "claim_rank": [claim is not None and claim.rank == rank for rank in RANKS],
        "claim_count": claim.count / most_true if claim else 0,
        "hand_sizes": [view.hand_sizes[seat] / pack for seat in seats],
        "pile_size": view.pile_size / pack,
        "aside_size": view.aside_size / pack,
        "passes": _passes_in_a_row(view) / view.players,
        "claimed_on_pile": claimed[seats] / most_true,
        "own_on_pile": counter.least(PILE) / in_pack,
        "least": [counter.least(seat) / in_pack for seat in seats[1:]],
        "most": [counter.most(seat) / in_pack for seat in seats[1:]],
        "answers": _shares([(keeper.accepts[seat], keeper.doubts[seat]) for seat in seats]),
        "reveals": _shares([(record.revealed - record.lies, record.lies) for record in records]),
    }
    return {name: np.asarray(p, np.float32).ravel().clip(0, 1) for name, p in parts.items()}


def _passes_in_a_row(view: View) -> int:
    return len(list(takewhile(lambda event: event.kind == "passed", reversed(view.events))))


def _by_rank(cards: Iterable[Card]) -> NDArray[np.intp]:
    return np.bincount(np.fromiter((card.rank.order for card in cards), np.intp), minlength=KINDS)


def _shares(rows: list[tuple[int, int]]) -> NDArray[np.float64]:
    """Each row's shares, drawn towards zero while there is little evidence."""
    counts = np.array(rows, np.float64)
    shares: NDArray[np.float64] = counts / (counts.sum(axis=1, keepdims=True) + 2)
    return shares
