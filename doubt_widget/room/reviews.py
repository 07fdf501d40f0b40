"""Grades finished games in a process of low priority, so that no table waits for a review."""

from __future__ import annotations

import asyncio
import os
import sys
from collections.abc import Callable
from functools import lru_cache
from typing import Any

import psutil

from doubt_widget.bots.review.grading import Grade
from doubt_widget.engine import Game
from doubt_widget.match import Viewer
from doubt_widget.match.review import ReviewInProgress

IDLE_SECONDS = 20  # Then the process ends, even if the room was killed.


class Reviews:
    """One review at a time, in the order asked."""

    def __init__(self) -> None:
        self._turn = asyncio.Lock()
        self._pool: Any = None

    async def grade(self, viewer: Viewer, on_progress: Callable[[], None]) -> None:
        """Fill in the viewer's review, for as long as it has one open."""
        while (review := viewer.review) and len(review.done) < review.total:
            async with self._turn:
                record = viewer.match.game.renamed(viewer.names).to_json()
                while viewer.review is review and (index := len(review.done)) < review.total:
                    grade = await asyncio.to_thread(
                        self._grade, record, review.seat, review.skip, index
                    )
                    review.done.append(grade)
                    on_progress()

    def _grade(self, record: str, seat: int, skip: frozenset[int], index: int) -> Grade:
        # Unlike the standard library's, this pool does not run the teacher's script again.
        from joblib.externals.loky import ProcessPoolExecutor

        self._pool = self._pool or ProcessPoolExecutor(
            1, timeout=IDLE_SECONDS, initializer=_lower_priority
        )
        try:
            grade: Grade = self._pool.submit(_grade_in_worker, record, seat, skip, index).result()
        except Exception:
            self.close()  # A pool whose process has died takes no more work.
            raise
        return grade

    def close(self) -> None:
        pool, self._pool = self._pool, None
        if pool:
            pool.shutdown(kill_workers=True)


def _lower_priority() -> None:
    if sys.platform == "win32":
        psutil.Process().nice(psutil.IDLE_PRIORITY_CLASS)
    else:
        os.nice(19)


@lru_cache(maxsize=1)
def _review_of(record: str, seat: int, skip: frozenset[int]) -> ReviewInProgress:
    return ReviewInProgress(Game.from_json(record), seat, skip)


def _grade_in_worker(record: str, seat: int, skip: frozenset[int], index: int) -> Grade:
    review = _review_of(record, seat, skip)
    while len(review.done) <= index and review.grade_one():
        pass
    return review.done[index]
