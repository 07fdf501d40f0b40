"""Hints and reviews for phones. Another process works them out, so that no table waits."""

from __future__ import annotations

from collections import deque
from collections.abc import Callable
from functools import lru_cache

from doubt_widget import bots
from doubt_widget.bots import Hint
from doubt_widget.bots.review.grading import Grade
from doubt_widget.engine import Game, View
from doubt_widget.match import Viewer
from doubt_widget.match.notices import Notice
from doubt_widget.match.review import ReviewInProgress
from doubt_widget.room.outbox import Outbox
from doubt_widget.text import N_, language


class Advice:
    """A room's requests. Each viewer has one hint on its way at most, and reviews take turns."""

    def __init__(self, outbox: Outbox) -> None:
        self._outbox = outbox
        self._hinting: set[Viewer] = set()
        self._reviews: deque[tuple[Viewer, Callable[[], None]]] = deque()

    def hint(self, viewer: Viewer, redraw: Callable[[], None]) -> None:
        """Show the viewer a hint when it is ready, if their decision is still the same."""
        position, code = viewer.position, viewer.language

        def show(hint: Hint | None) -> None:
            self._hinting.remove(viewer)
            if hint is None:
                viewer.notice = Notice(N_("The hint failed. Try it again."))
            elif viewer.position == position:
                viewer.show_hint(hint, code)
            redraw()

        if viewer not in self._hinting and viewer.shown_hint() is None:
            self._hinting.add(viewer)
            self._outbox.submit("hint", viewer.view_to_decide(), code, then=show)

    def grade(self, viewer: Viewer, redraw: Callable[[], None]) -> None:
        """Fill in the viewer's review, a decision at a time, for as long as it is open."""
        if viewer.review and all(viewer is not other for other, _redraw in self._reviews):
            self._reviews.append((viewer, redraw))
            if len(self._reviews) == 1:
                self._grade_next()

    def forget(self, is_gone: Callable[[Viewer], bool]) -> None:
        """Close the reviews that nobody can see any more."""
        for viewer, _redraw in self._reviews:
            if is_gone(viewer):
                viewer.close_review()

    def _grade_next(self) -> None:
        """Have the first unfinished review's next decision graded, and so on until none is left."""
        while self._reviews:
            viewer, redraw = self._reviews[0]
            if (review := viewer.review) and len(review.done) < review.total:
                break
            self._reviews.popleft()
        else:
            return

        def show(grade: Grade | None) -> None:
            if grade is None:
                viewer.close_review()
                viewer.notice = Notice(N_("The review failed. Try it again."))
            else:
                review.done.append(grade)
            redraw()
            self._grade_next()

        asked = review.game.to_json(), review.seat, review.skip, len(review.done)
        self._outbox.submit("grade", *asked, then=show)


def hint_in_worker(view: View, code: str) -> Hint:
    with language(code):
        return bots.hint(view)


def grade_in_worker(record: str, seat: int, skip: frozenset[int], index: int) -> Grade:
    review = _review_of(record, seat, skip)
    while len(review.done) <= index and review.grade_one():
        pass
    return review.done[index]


@lru_cache(maxsize=32)  # One for each room that is reviewing.
def _review_of(record: str, seat: int, skip: frozenset[int]) -> ReviewInProgress:
    return ReviewInProgress(Game.from_json(record), seat, skip)
