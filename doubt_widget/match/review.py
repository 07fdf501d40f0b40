"""A review that is graded one decision at a time, so that a screen can show its progress."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import islice

from doubt_widget.bots.review.grading import Grade, count_decisions, grades
from doubt_widget.bots.review.report import Review
from doubt_widget.engine import Game


class ReviewInProgress:
    """A seat's grades so far. `skip` holds the moves that were made for its person."""

    def __init__(self, game: Game, seat: int, skip: frozenset[int] = frozenset()) -> None:
        self.game, self.seat, self.skip = game, seat, skip
        self.total = count_decisions(game, seat, skip)
        self.done: list[Grade] = []
        self._coming: Iterator[Grade] | None = None

    def grade_one(self) -> bool:
        """Grade the next decision. Returns False once every decision has its grade."""
        if len(self.done) == self.total:
            return False
        # An interrupt ends a generator for good. Another is then begun where that one stopped.
        coming = self._coming or islice(
            grades(self.game, self.seat, self.skip), len(self.done), None
        )
        self._coming = None
        self.done.append(next(coming))
        self._coming = coming
        return True

    def so_far(self) -> Review:
        return Review(self.done, self.seat)
