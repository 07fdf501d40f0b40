"""Views as numbers, and numbers as actions, for reinforcement learning."""

from collections.abc import Iterable
from dataclasses import dataclass, field

import numpy as np
from numpy.typing import ArrayLike, NDArray

from doubt_widget.engine import (
    JOKER,
    RANKS,
    Accept,
    Action,
    Card,
    Doubt,
    IllegalAction,
    Pass,
    Play,
    View,
)
from doubt_widget.probability import PILE, CardCounter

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


class Observer:
    """Turns one seat's views of one game into features from 0 to 1, with that seat first."""

    def __init__(self, players: int) -> None:
        self._counter = CardCounter()
        self._claimed = np.zeros((players, len(RANKS)))
        self._answers = np.zeros((players, 2))  # Accepts and doubts.
        self._reveals = np.zeros((players, 2))  # Truths and bluffs.
        self._passes = 0
        self._followed = 0

    def features(self, view: View, draft: Draft) -> dict[str, NDArray[np.float32]]:
        """The parts of the observation, in order."""
        self._follow(view)
        counter, claim, pack = self._counter.update(view), view.claim, len(view.pack)
        seats = [(view.seat + step) % view.players for step in range(view.players)]
        in_pack = np.maximum(1, _by_rank(view.pack))
        most_true = in_pack[0] + view.rules.jokers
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
            "passes": self._passes / view.players,
            "claimed_on_pile": self._claimed[seats] / most_true,
            "own_on_pile": counter.least(PILE) / in_pack,
            "least": [counter.least(seat) / in_pack for seat in seats[1:]],
            "most": [counter.most(seat) / in_pack for seat in seats[1:]],
            "answers": _shares(self._answers[seats]),
            "reveals": _shares(self._reveals[seats]),
        }
        return {name: np.asarray(p, np.float32).ravel().clip(0, 1) for name, p in parts.items()}

    def _follow(self, view: View) -> None:
        for event in view.events[self._followed :]:
            if event.kind == "played":
                self._claimed[event.seat, event.rank.order] += event.count
                self._passes = 0
            elif event.kind == "passed":
                self._passes += 1
            elif event.kind == "accepted" or event.kind == "doubted":
                self._answers[event.seat, int(event.kind == "doubted")] += 1
            elif event.kind == "revealed":
                self._reveals[event.seat, int(not event.truthful)] += 1
            elif event.kind in ("took", "set_aside"):
                self._claimed[:] = self._passes = 0
        self._followed = len(view.events)


def _by_rank(cards: Iterable[Card]) -> NDArray[np.intp]:
    return np.bincount(np.fromiter((card.rank.order for card in cards), np.intp), minlength=KINDS)


def _shares(counts: NDArray[np.float64]) -> NDArray[np.float64]:
    """Each row's shares, drawn towards zero while there is little evidence."""
    shares: NDArray[np.float64] = counts / (counts.sum(axis=1, keepdims=True) + 2)
    return shares
