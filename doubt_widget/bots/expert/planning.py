"""How well a hand suits the ranks that its seat will have to claim."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from doubt_widget.bots.expert.memory import Features
from doubt_widget.engine.cards import Rank
from doubt_widget.engine.turn_order import followers
from doubt_widget.probability.holdings import JOKERS

TURNS_AHEAD, FADING = 6, 0.6
LATE_CARDS_A_BLUFF = 2


def due_by_turn(counts: Sequence[int], coming: Sequence[int], lap: int, skip: int) -> list[int]:
    """How many cards a hand holds of the rank of each of its turns, from `skip` turns on.

    Only the first `lap` of the `coming` ranks ever fall to the seat. Cards of the others are
    counted in the last entry, as they can leave only in bluffs.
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
    """How easy it is to go out truly on each of the next four turns, from 0 to 1.

    It is 0 without a true card for that turn, and falls with each card that is due later, since
    that card would have to go in a bluff.
    """
    late, ease = sum(due), [0.0] * 4
    for turn, count in enumerate(due[:4]):
        late -= count
        if count or jokers:
            ease[turn] = 2 / (2 + late)
    return ease


def true_finish(due: Sequence[int], jokers: int) -> tuple[int, int]:
    """The turns and the bluffs of the easiest way to go out with a true last play.

    Each turn before it takes at least one card, so a small hand may not last until its cards are
    due. Then there is no way, and both are 0.
    """
    late = sum(due)
    best_turns = best_bluffs = gaps = 0
    for turn, count in enumerate(due[: late + jokers], 1):
        late -= count
        if count or jokers:
            bluffs = max(gaps, (late + LATE_CARDS_A_BLUFF - 1) // LATE_CARDS_A_BLUFF)
            if not best_turns or bluffs < best_bluffs:
                best_turns, best_bluffs = turn, bluffs
        if not count:
            gaps += 1
            if best_turns and gaps >= best_bluffs:
                break
    return best_turns, best_bluffs


def true_run(due: Sequence[int]) -> int:
    """How many turns in a row have a true card."""
    return due.index(0) if 0 in due else len(due)


class Reach(NamedTuple):
    """A seat's chances of being allowed each rank, by `order`, where the ranks are not fixed."""

    next_turn: list[float]  # The chance that the seat may claim the rank on its next turn.
    soon: list[float]  # The same, summed over its coming turns, the later counting less.

    def prospects(self, counts: Sequence[int]) -> Features:
        """How well a hand with these counts suits the ranks that the seat may be allowed."""
        held = [order for order in range(JOKERS) if counts[order]]
        soon = [self.soon[order] for order in held] or [1.0]
        chance = sum([self.next_turn[order] for order in held]) if held else 1.0
        return {
            "true_play_next_turn": chance,
            "out_next_turn": chance if len(held) <= 1 else 0.0,
            "mean_rank_soon": sum(soon) / len(soon),
            "least_rank_soon": min(soon),
        }


@lru_cache(maxsize=4096)
def reach(
    rank_order: str, in_play: tuple[Rank, ...], first: int, turns: int, seats: int, passes: float
) -> Reach:
    """The Reach of a seat that plays `turns` turns after a claim of the rank of order `first`.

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
