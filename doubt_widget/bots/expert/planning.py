"""Which cards a hand can spare, and how far it is from going out."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cache

from doubt_widget.engine import JOKER, Rules

RANK_COUNT = JOKER.order


def fixed_step(rules: Rules) -> int:
    """+1 or -1 where every seat's coming ranks are known in advance, as in Cheat; else 0."""
    if rules.leader != "next" or rules.fresh_rank != "continue":
        return 0
    return {"up": 1, "down": -1}.get(rules.rank_order, 0)


@cache
def coming_ranks(first: int, stride: int) -> tuple[int, ...]:
    """The ranks of a seat's next thirteen turns. Thirteen is prime, so each comes once."""
    return tuple((first + stride * turn) % RANK_COUNT for turn in range(RANK_COUNT))


def way_out(due: Sequence[int], per_bluff: int) -> tuple[int, int]:
    """The turns and the bluffs that it takes to go out, if nobody doubts.

    `due` counts the cards held for each coming turn. A turn without any is filled with a bluff
    of up to `per_bluff` of the cards that are due last.
    """
    left = sum(due)
    turns = bluffs = 0
    for count in due:
        if left <= 0:
            break
        turns += 1
        if count:
            left -= count
        else:
            bluffs += 1
            left -= per_bluff
    return turns, bluffs
