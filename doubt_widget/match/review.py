"""A review that is graded one decision at a time, so that a screen can show its progress."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import islice

from doubt_widget.bots.review.grading import Grade, count_decisions, grades
from doubt_widget.bots.review.report import Review
from doubt_widget.engine import Game


class ReviewInProgress:
    def __init__(self, game: Game, seat: int) -> None:
        self.seat = seat
        self.total = count_decisions(game, seat)
        self.done: list[Grade] = []
        self._game = game
        self._coming: Iterator[Grade] | None = None

    def grade_one(self) -> bool:
        """Returns False once every decision has its grade."""
        if len(self.done) == self.total:
            return False
        # An interrupt ends a generator for good. Another is then begun where that one stopped.
        coming = self._coming or islice(grades(self._game, self.seat), len(self.done), None)
        self._coming = None
        self.done.append(next(coming))
        self._coming = coming
        return True

    def so_far(self) -> Review:
        return Review(self.done, self.seat)
