"""The timeline of a game, thinned so that its size does not grow with the game."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TypeVar

from doubt_widget.table.chronicle import Chronicle, Mark, Moment
from doubt_widget.table.screen import Sight
from doubt_widget.table.story import Json

T = TypeVar("T")

MOST_POINTS = 80


def thinned(items: Sequence[T], most: int) -> list[T]:
    """Up to `most` evenly spaced items, with the first and the last among them."""
    if len(items) <= most:
        return list(items)
    return [items[index * (len(items) - 1) // (most - 1)] for index in range(most)]


def timeline(chronicle: Chronicle, at: int, sight: Sight) -> Json:
    is_open = sight.hands is not None or chronicle.moments[-1].actor is None
    samples = thinned(range(chronicle.moves + 1), MOST_POINTS)
    sizes = [_sizes(chronicle.moments[move], sight, is_open) for move in samples]
    return {
        "moves": chronicle.moves,
        "at": at,
        "replaying": at < chronicle.moves,
        "samples": samples,
        "sizes": [list(row) for row in zip(*sizes, strict=True)],
        "marks": [list(mark) for mark in thinned(_marks(chronicle.marks, is_open), MOST_POINTS)],
    }


def _sizes(moment: Moment, sight: Sight, is_open: bool) -> list[int]:
    sizes = list(moment.sizes if is_open else moment.announced)
    if not sight.veiled:
        sizes[sight.view.seat] = moment.sizes[sight.view.seat]
    return sizes


def _marks(marks: Sequence[Mark], is_open: bool) -> list[Mark]:
    """The doubts and, if they may be shown, the bluffs that no doubt caught."""
    shown: list[Mark] = []
    for mark in marks:
        if mark.kind == "caught" and shown and shown[-1].kind == "bluff":
            shown.pop()
        if is_open or mark.kind != "bluff":
            shown.append(mark)
    return shown
