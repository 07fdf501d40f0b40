"""How well a hand suits the ranks that its seat will have to claim."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from doubt_widget.engine import Rank
from doubt_widget.engine.turn_order import followers
from doubt_widget.probability.holdings import JOKERS

TURNS_AHEAD, FADING = 6, 0.6


def due_by_turn(counts: Sequence[int], coming: Sequence[int], lap: int, skip: int) -> list[int]:
    """The cards held for each turn from `skip` turns on. Only `lap` of the `coming` ranks recur.

    Cards that are never due come after a gap, as they can leave only in bluffs.
    """
    due = [counts[rank] for rank in (*coming[skip:lap], *coming[:skip])]
    never = sum([counts[rank] for rank in coming[lap:]])
    return [*due, *[0] * (JOKERS - 1 - lap), never] if lap < JOKERS else due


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


def finishes(due: Sequence[int], jokers: int) -> list[float]:
    """For each of four turns: 0 if it allows no true last play, else up to 1 as few cards are late.

    A card is late if it is due after that turn, and so would have to go in a bluff before it.
    """
    late, ease = sum(due), [0.0] * 4
    for turn, count in enumerate(due[:4]):
        late -= count
        if count or jokers:
            ease[turn] = 2 / (2 + late)
    return ease


class Reach(NamedTuple):
    """Where the coming ranks are not fixed. Both are by the `order` of a rank."""

    next_turn: list[float]  # The chance that the seat may claim it then.
    soon: list[float]  # The same, summed over its coming turns, the later counting less.

    def prospects(self, counts: Sequence[int]) -> list[float]:
        """Features of a hand with these counts: true plays to come, and a true last play."""
        held = [order for order in range(JOKERS) if counts[order]]
        if not held:
            return [1.0] * 4
        soon, chance = [self.soon[r] for r in held], sum([self.next_turn[r] for r in held])
        return [chance, chance * (len(held) == 1), sum(soon) / len(held), min(soon)]


@lru_cache(maxsize=4096)
def reach(
    rank_order: str, in_play: tuple[Rank, ...], first: int, turns: int, seats: int, passes: float
) -> Reach:
    """For a seat that plays `turns` after a claim of the order `first`.

    Every player is taken to pass with the chance `passes`, and else to choose a rank at random.
    """
    following = followers(rank_order, in_play)
    claimed, allowed_on_own_turns = {first: 1.0}, []
    for turn in range(1, turns + seats * (TURNS_AHEAD - 1) + 1):
        allowed, chosen = [0.0] * JOKERS, [0.0] * JOKERS
        for order, chance in claimed.items():
            chosen[order] += chance * passes
            for rank in following[order]:
                allowed[rank.order] += chance
                chosen[rank.order] += chance * (1 - passes) / len(following[order])
        claimed = dict(enumerate(chosen))
        if (turn - turns) % seats == 0:
            allowed_on_own_turns.append(allowed)
    soon = [
        sum(chance * FADING**turn for turn, chance in enumerate(chances))
        for chances in zip(*allowed_on_own_turns, strict=True)
    ]
    return Reach(allowed_on_own_turns[0], soon)
