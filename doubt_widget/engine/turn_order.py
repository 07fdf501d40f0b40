"""The one answer to "who is next", and to "who may doubt"."""

from functools import cache


class TurnOrder:
    """The seats round a table. Get it from a view or a game, as `order`."""

    __slots__ = ("_after", "_doubters", "left")

    def __init__(self, players: int, doubters: str) -> None:
        seats = tuple(range(players))
        self._after = tuple(seats[seat + 1 :] + seats[:seat] for seat in seats)
        self._doubters = tuple(after[:1] if doubters == "next" else after for after in self._after)
        # `next` as a table, for the engine's inner loop.
        self.left = tuple(after[0] for after in self._after)

    def next(self, seat: int) -> int:
        """The seat on the left of `seat`."""
        return self.left[seat]

    def after(self, seat: int) -> tuple[int, ...]:
        """The other seats, clockwise."""
        return self._after[seat]

    def starting(self, seat: int) -> tuple[int, ...]:
        """Every seat, clockwise from `seat`."""
        return (seat, *self._after[seat])

    def doubters(self, seat: int) -> tuple[int, ...]:
        """The seats that may doubt a play by `seat`, in the order that they are asked."""
        return self._doubters[seat]

    def distance(self, seat: int, other: int) -> int:
        """How many steps clockwise lead from `seat` to `other`."""
        return (other - seat) % len(self.left)


turn_order = cache(TurnOrder)
