"""The game in numbers, for learners and solvers: actions, observations and rewards."""

from collections.abc import Callable, Sequence
from itertools import groupby, islice
from random import Random
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from doubt_widget.bots.tactics import rank_counts
from doubt_widget.engine import (
    JOKER,
    RANKS,
    Accept,
    Action,
    Doubt,
    IllegalAction,
    Pass,
    Play,
    View,
)
from doubt_widget.errors import brief, whole_number
from doubt_widget.probability import PILE, CardCounter
from doubt_widget.probability.player_record import RecordKeeper

Observation: TypeAlias = NDArray[np.float32]
Mask: TypeAlias = NDArray[np.int8]
# The steps of a play in the making: cards picked one by one, any false count, then the rank.
Draft: TypeAlias = tuple[int, ...]

KINDS = len(RANKS) + 1  # The ranks, and Jokers.

ACCEPT, DOUBT, PASS = range(3)
_WHOLE_ACTIONS = Accept(), Doubt(), Pass()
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


def allowed_steps(view: View, draft: Draft) -> list[int]:
    """The actions that the seat may take now, in order."""
    if view.actor != view.seat:
        return []
    if view.phase == "doubt":
        return [ACCEPT, DOUBT]
    numbers = [PASS] if view.may_pass and not draft else []
    if len(draft) < view.max_cards and ANNOUNCE not in draft:
        held = enumerate(rank_counts(view.hand), PICK)
        numbers += [pick for pick, count in held if count > draft.count(pick)]
    if draft:
        numbers += [CLAIM + rank.order for rank in view.ranks]
        if view.rules.count_lies and draft.count(ANNOUNCE) < view.max_cards:
            numbers.append(ANNOUNCE)
    return numbers


def action_of(view: View, draft: Draft) -> Action | None:
    """The engine's action that the steps make, or None if the play needs more steps."""
    if draft and draft[-1] < PICK:
        return _WHOLE_ACTIONS[draft[-1]]
    if not draft or not CLAIM <= draft[-1] < ANNOUNCE:
        return None
    # Suits never matter once the game has begun.
    by_rank = groupby(view.hand, lambda card: PICK + card.rank.order)
    cards = [card for pick, alike in by_rank for card in islice(alike, draft.count(pick))]
    return Play(cards, RANKS[draft[-1] - CLAIM], draft.count(ANNOUNCE) or None)


def decided(view: View, choose: Callable[[Draft], int]) -> Action:
    """Build an action by asking `choose` for one step after another."""
    draft: Draft = ()
    while (action := action_of(view, draft)) is None:
        check_allowed(number := choose(draft), allowed_steps(view, draft))
        draft += (number,)
    return action


def check_allowed(number: int, allowed: Sequence[int]) -> None:
    """Raise an IllegalAction that lists the allowed actions, unless `number` is one."""
    if number not in allowed:
        listed = ", ".join(f"{other} ({ACTION_NAMES[other]})" for other in allowed)
        raise IllegalAction(
            f"Action {number} ({ACTION_NAMES[number]}) is masked out. Allowed now: {listed}."
        )


def chosen_step(answer: Any, mask: NDArray[np.bool_], rng: Random) -> int:
    """The step that a policy answered with, or one drawn by the weights that it answered with."""
    try:
        values = np.squeeze(np.asarray(answer))
    except ValueError:  # It is ragged, as an action beside its weights is.
        values = np.zeros(0)
    if not values.ndim:
        what = "A policy's action"
        return whole_number(values.item(), what, 0, len(ACTION_NAMES) - 1, IllegalAction)
    if values.shape == mask.shape and values.dtype.kind in "biuf":
        weights = values[mask].astype(float)
        if weights.min() >= 0 and 0 < weights.sum() < np.inf:
            return int(rng.choices(np.flatnonzero(mask).tolist(), weights.tolist())[0])
        raise IllegalAction(
            "A policy's weights must be finite and not negative, and give some allowed action a "
            f"chance. For logits, take np.exp first. The allowed had {brief(weights.tolist())}."
        )
    raise IllegalAction(
        f"A policy must return an action's number or {len(mask)} weights, not {brief(answer)}."
    )


def mask_of(allowed: list[int]) -> Mask:
    mask = np.zeros(len(ACTION_NAMES), np.int8)
    mask[allowed] = 1
    return mask


def steps_of(action: Action) -> list[int]:
    """The steps that make an action. A Play must have its rank, as in `game.actions`."""
    if isinstance(action, Doubt):
        return [DOUBT]  # Also one that names its seat, out of turn.
    if not isinstance(action, Play):
        return [_WHOLE_ACTIONS.index(action)]
    picks = [PICK + card.rank.order for card in action.cards]
    false_count = 0 if action.count == len(picks) else action.count
    return [*picks, *[ANNOUNCE] * false_count, ACTION_NAMES.index(f"claim {action.rank}")]


def rewards(places: tuple[int, ...], players: int) -> list[float]:
    """Each seat's reward: from 1 for first place down to -1. Unplaced seats share what is left."""
    worth = {seat: 1 - 2 * place / (players - 1) for place, seat in enumerate(places)}
    left = -len(places) / (players - 1)
    return [worth.get(seat, left) for seat in range(players)]


class Observer:
    """Turns one seat's Views into observations."""

    def __init__(self) -> None:
        self._counter, self._keeper = CardCounter(), RecordKeeper()

    def observe(self, view: View, draft: Draft) -> Observation:
        return np.concatenate([*self.parts(view, draft).values()]).clip(0, 1)

    def layout(self, view: View) -> dict[str, slice]:
        """Where each part lies in the observations of this view's game."""
        layout, start = {}, 0
        for name, part in self.parts(view, ()).items():
            layout[name] = slice(start, start + len(part))
            start += len(part)
        return layout

    def parts(self, view: View, draft: Draft) -> dict[str, Observation]:
        """The parts of an observation, in order, with the view's seat first."""
        counter, keeper = self._counter.update(view), self._keeper.update(view)
        claim, pack = view.claim, len(view.pack)
        seats = list(view.order.starting(view.seat))
        in_pack = np.maximum(1, rank_counts(view.pack))
        most_true = view.pack.matching
        claimed = np.zeros((view.players, len(RANKS)))
        for play in counter.plays:
            claimed[play.seat, play.rank.order] += play.count
        records = [keeper.record(seat) for seat in seats]
        next_ranks = view.ranks or view.ranks_if_believed
        parts: dict[str, ArrayLike] = {
            "phase": [view.phase == "play", view.phase == "doubt"],
            "actor": [seat == view.actor for seat in seats],
            "hand": rank_counts(view.hand) / in_pack,
            "picked": [draft.count(pick) for pick in range(PICK, CLAIM)] / in_pack,
            "announced": draft.count(ANNOUNCE) / pack,
            "ranks": [rank in next_ranks for rank in RANKS],
            "claim_seat": [claim is not None and claim.seat == seat for seat in seats],
            "claim_rank": [claim is not None and claim.rank == rank for rank in RANKS],
            "claim_count": claim.count / most_true if claim else 0,
            "hand_sizes": [view.hand_sizes[seat] / pack for seat in seats],
            "pile_size": view.pile_size / pack,
            "aside_size": view.aside_size / pack,
            "passes": view.passes / view.players,
            "claimed_on_pile": claimed[seats] / most_true,
            "own_on_pile": counter.least(PILE) / in_pack,
            "least": [counter.least(seat) / in_pack for seat in seats[1:]],
            "most": [counter.most(seat) / in_pack for seat in seats[1:]],
            "answers": _shares([(keeper.accepts[seat], keeper.doubts[seat]) for seat in seats]),
            "reveals": _shares([(each.revealed - each.lies, each.lies) for each in records]),
        }
        if view.rules.discard_sets:
            in_play = view.ranks_in_play
            parts["in_play"] = [rank in in_play for rank in RANKS]
        if view.rules.ending == "last_loses":
            parts["out"] = [seat in view.places for seat in seats]
        return {name: np.asarray(part, np.float32).ravel() for name, part in parts.items()}


def _shares(rows: list[tuple[int, int]]) -> NDArray[np.float64]:
    """Each row's shares, drawn towards zero while there is little evidence."""
    counts = np.array(rows, np.float64)
    shares: NDArray[np.float64] = counts / (counts.sum(axis=1, keepdims=True) + 2)
    return shares
