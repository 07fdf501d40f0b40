"""The timeline and the review in a snapshot, thinned so that they do not grow with the game."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import TypeVar, cast

from doubt_widget.bots.review.grading import Grade
from doubt_widget.match import protocol
from doubt_widget.match.history import History, Moment
from doubt_widget.match.review import ReviewInProgress
from doubt_widget.match.status_lines import addressed
from doubt_widget.match.viewer import Viewer, Visible
from doubt_widget.text import N_, _, count_words, percent

T = TypeVar("T")
Row = TypeVar("Row", bound=tuple[object, ...])

TIMELINE_POINTS = 80
REVIEW_POINTS = 60
WORST = 3

_TITLES = {
    "best": N_("Best move at move {move}"),
    "fine": N_("Fine at move {move}"),
    "inaccuracy": N_("Inaccuracy at move {move}"),
    "mistake": N_("Mistake at move {move}"),
}
_TITLES_WITH_LOSS = {
    "inaccuracy": N_("Inaccuracy at move {move}, costing about {loss} of a win"),
    "mistake": N_("Mistake at move {move}, costing about {loss} of a win"),
}


def timeline(viewer: Viewer, visible: Visible) -> protocol.Timeline:
    """The timeline's part of a snapshot: the hands' sizes over the game, and its doubts."""
    history, is_open = viewer.match.history, viewer.has_xray or viewer.match.is_over
    samples = _thinned(range(history.moves + 1), TIMELINE_POINTS)
    sizes = [_sizes(history.moments[move], visible, is_open) for move in samples]
    return {
        "moves": history.moves,
        "at": viewer.move,
        "replaying": viewer.is_replaying,
        "samples": samples,
        "sizes": [list(row) for row in zip(*sizes, strict=True)],
        "marks": _thinned(list(_marks(history, is_open)), TIMELINE_POINTS),
    }


def _thinned(items: Sequence[T], most: int) -> list[T]:
    """Up to `most` evenly spaced items, with the first and the last among them."""
    if len(items) <= most:
        return list(items)
    return [items[index * (len(items) - 1) // (most - 1)] for index in range(most)]


def _as_array(fields: Row) -> Row:
    """A list, typed as the tuple that it stands for: a snapshot holds only JSON's own types."""
    return cast(Row, list(fields))


def _sizes(moment: Moment, visible: Visible, is_open: bool) -> list[int]:
    """The hands' sizes at a moment: true where they may be shown, and else as announced."""
    sizes = list(moment.sizes if is_open else moment.announced)
    if not visible.is_veiled:
        sizes[visible.view.seat] = moment.sizes[visible.view.seat]
    return sizes


def _marks(history: History, is_open: bool) -> Iterator[tuple[int, int, protocol.MarkKind]]:
    """The doubts and, if they may be shown, the bluffs that no doubt caught."""
    for move, played, revealed_at in history.plays:
        if revealed_at is not None:
            yield _as_array((revealed_at, played.seat, "caught" if played.is_bluff else "wrong"))
        elif is_open and played.is_bluff:
            yield _as_array((move, played.seat, "bluff"))


def review(viewer: Viewer, visible: Visible, grading: ReviewInProgress) -> protocol.Review:
    """The review's part of a snapshot, as far as it has been graded."""
    so_far, done, seat = grading.so_far(), grading.done, grading.seat
    worst = so_far.worst(WORST)
    charted = {grade.move: grade for grade in (*_thinned(done, REVIEW_POINTS - WORST), *worst)}
    progress = _("Grading decision {number} of {total}…")
    progress = progress.format(number=len(done) + 1, total=grading.total)
    others = viewer.match.humans if viewer.match.is_over else ()
    return {
        "seat": seat,
        "title": addressed(visible, seat, _("Your play"), _("{name}’s play")),
        "others": [other for other in others if other != seat],
        "done": len(done),
        "total": grading.total,
        "summary": progress if len(done) < grading.total else so_far.summary(),
        "measure": so_far.measure,
        "chart": [
            _as_array((move, round(grade.chance, 3), grade.verdict))
            for move, grade in sorted(charted.items())
        ],
        "worst": [_grade(grade, seat, visible) for grade in worst],
        "current": next((_grade(g, seat, visible) for g in done if g.move == viewer.move), None),
    }


def _grade(grade: Grade, seat: int, visible: Visible) -> protocol.Grade:
    """One graded decision, worded for this screen."""
    claim, text, situation = grade.position.claim, grade.on_screen(), _("An empty pile.")
    if claim:
        sentences = _("You claimed {claim}."), _("{name} claimed {claim}.")
        words = count_words(claim.count, claim.rank)
        situation = addressed(visible, claim.seat, *sentences, claim=words)
    moves = _("Your move: {move}"), _("{name}’s move: {move}")
    title = (_TITLES_WITH_LOSS if grade.is_decided_by_loss else _TITLES)[grade.verdict]
    return {
        "move": grade.move,
        "verdict": grade.verdict,
        "title": _(title).format(move=grade.move, loss=percent(grade.loss)),
        "situation": situation,
        "yours": addressed(visible, seat, *moves, move=text.yours),
        "better": text.better,
        "note": text.note,
        "truth": text.truth,
    }
