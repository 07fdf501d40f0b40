"""Works out who is next, who may doubt, and which rank is next."""

from __future__ import annotations

from functools import lru_cache

from doubt_widget.engine.cards import RANKS, Rank

RANK_STEPS = {
    "same": (0,),
    "up": (1,),
    "down": (-1,),
    "up_or_down": (-1, 1),
    "up_down_or_same": (-1, 0, 1),
    "any": (),
}


class TurnOrder:
    """The seats round a table, less those that are `out`. A view or a game has it as `order`."""

    __slots__ = ("_after", "_asking", "_doubters", "left", "out", "seats")

    def __init__(self, players: int, asking: str, out: tuple[int, ...]) -> None:
        self._asking, self.out = asking, out
        self.seats = tuple(seat for seat in range(players) if seat not in out)
        self._after = tuple(
            (*(s for s in self.seats if s > seat), *(s for s in self.seats if s < seat))
            for seat in range(players)
        )
        self._doubters = tuple(after[:1] if asking == "next" else after for after in self._after)
        # `next` as a table, for the engine's inner loop.
        self.left = tuple((*after, seat)[0] for seat, after in enumerate(self._after))

    def next(self, seat: int) -> int:
        """The first seat on the left of `seat` that is still in."""
        return self.left[seat]

    def after(self, seat: int) -> tuple[int, ...]:
        """The other seats that are still in, clockwise."""
        return self._after[seat]

    def starting(self, seat: int) -> tuple[int, ...]:
        """Every seat, in or out, clockwise from `seat`."""
        return (*range(seat, len(self.left)), *range(seat))

    def doubters(self, seat: int) -> tuple[int, ...]:
        """The seats that may doubt a play by `seat`, in the order that they are asked."""
        return self._doubters[seat]

    def distance(self, seat: int, other: int) -> int:
        """How many turns lead from `seat` to `other`, which is still in."""
        return 0 if other == seat else self._after[seat].index(other) + 1

    def without(self, seat: int) -> TurnOrder:
        """The order once `seat` has gone out."""
        return turn_order(len(self.left), self._asking, (*self.out, seat))


turn_order = lru_cache(maxsize=1024)(TurnOrder)


@lru_cache(maxsize=1024)
def followers(rank_order: str, in_play: tuple[Rank, ...]) -> tuple[tuple[Rank, ...], ...]:
    """For each rank, in or out of play, the ranks that may follow it. Index it by `rank.order`."""

    def following(rank: Rank) -> tuple[Rank, ...]:
        above = [r for r in (*RANKS[rank.order + 1 :], *RANKS[: rank.order + 1]) if r in in_play]
        below = [r for r in above if r is not rank] or above
        reached = [(rank, above[0], below[-1])[step] for step in RANK_STEPS[rank_order]]
        return tuple(r for r in in_play if r in reached) or in_play

    return tuple(map(following, RANKS))
