"""Users' callbacks, whose exceptions are shown on the table instead of stopping the game."""

from __future__ import annotations

import logging
import re
from collections import deque
from collections.abc import Callable, Iterable
from traceback import format_exception_only
from typing import Any, NamedTuple

from doubt_widget.engine import DoubtError, Event
from doubt_widget.engine.errors import brief, traceback_of

MOST_TEXT = 300
MOST_DETAIL = 1500

_CARD = re.compile(
    r"(?<!\w)((10|[2-9AJQK])[CDHS♣♦♥♠]|JK|Joker|\w+ of (Clubs|Diamonds|Hearts|Spades))(?!\w)"
)


class Notice(NamedTuple):
    text: str
    detail: str = ""

    def shown(self, xray: bool) -> dict[str, str]:
        """Cut short and, without x-ray, cleared of the cards that an error may quote."""
        text, detail = self if xray else (_CARD.sub("??", part) for part in self)
        return {"text": text[:MOST_TEXT], "detail": detail[-MOST_DETAIL:]}


def notice_of(error: BaseException, culprit: str) -> Notice:
    summary = " ".join(format_exception_only(error)[-1].split())
    return Notice(f"{culprit} raised {summary}", traceback_of(error))


def log(notice: Notice) -> None:
    """For a table that nobody is looking at."""
    logging.getLogger("doubt_widget").error("%s\n%s", *notice)


class Guarded:
    """A callback that reports its exceptions. It equals the one it wraps, so it can be removed."""

    def __init__(self, callback: Callable[[Any], object], report: Callable[[Notice], None]) -> None:
        if not callable(callback):
            raise DoubtError(f"A callback must be a function, not {brief(callback)}.")
        self._callback, self._report = callback, report

    def __call__(self, argument: object) -> None:
        try:
            self._callback(argument)
        except Exception as error:
            name = getattr(self._callback, "__name__", type(self._callback).__name__)
            self._report(notice_of(error, f"Your callback {name}"))

    def __eq__(self, other: object) -> bool:
        return self._callback == (other._callback if isinstance(other, Guarded) else other)


class Observer(Guarded):
    def __call__(self, change: Any) -> None:
        # A new notice is no news: a failing observer would otherwise feed on its own report.
        blank = {"notice": None}
        if change["name"] != "state" or dict(change["old"] or {}) | blank != change["new"] | blank:
            super().__call__(change)


class Listeners:
    """The `on_event` callbacks. Each hears the events in order, even if one of them moves."""

    def __init__(self) -> None:
        self.callbacks: list[Guarded] = []
        self._waiting: deque[Event] = deque()
        self._telling = False

    def tell(self, events: Iterable[Event]) -> None:
        self._waiting.extend(events)
        if self._telling:
            return
        self._telling = True
        try:
            while self._waiting:
                event = self._waiting.popleft()
                for callback in tuple(self.callbacks):
                    callback(event)
        finally:
            self._telling = False
