"""Messages about errors, made without hidden cards."""

from __future__ import annotations

from traceback import format_tb, walk_tb
from typing import NamedTuple

from doubt_widget.bots.game_loop import FailedBotError
from doubt_widget.engine import IllegalAction
from doubt_widget.errors import traceback_of
from doubt_widget.match import protocol
from doubt_widget.text import _

MOST_TEXT = 300
MOST_DETAIL = 1500
# Python words these from names in the code, never from values.
_WITHOUT_VALUES = (NameError, ZeroDivisionError, ImportError, RecursionError)


class Notice(NamedTuple):
    """A message that stays on the table until it is dismissed.

    `text` and `detail` hold no hidden card. `in_full` may, and is for x-ray and the log.
    A `text` that is marked with `N_` is translated when it is shown.
    """

    text: str
    detail: str = ""
    in_full: Notice | None = None
    callback: str | None = None  # The name of the one that it is about.

    def shown(self, xray: bool) -> protocol.Notice:
        notice = self.in_full if xray and self.in_full else self
        return {"text": _(notice.text)[:MOST_TEXT], "detail": notice.detail[-MOST_DETAIL:]}


def error_notice(error: BaseException, culprit: str) -> Notice:
    """A notice of an error's kind and place, and of its message if that cannot quote a card."""
    summary = " ".join(f"{type(error).__name__}: {error}".split()).removesuffix(":")
    full_text = f"{culprit} raised {summary}"
    in_full = Notice(full_text, traceback_of(error))
    # Not the whole traceback, which also quotes the errors that led to this one.
    frames = "".join(format_tb(error.__traceback__ and error.__traceback__.tb_next))
    if _is_message_safe(error):
        return Notice(full_text, frames + summary, in_full)
    return Notice(f"{culprit} raised {type(error).__name__}.", frames + _withheld(), in_full)


def failure_notice(error: FailedBotError, seat_name: str) -> Notice:
    """The notice for a bot that raised or moved illegally, with details kept for x-ray."""
    culprit, cause = f"The bot “{error.bot}”, playing for {seat_name},", error.__context__
    if cause and not isinstance(cause, IllegalAction):
        return error_notice(cause, culprit)
    in_full = Notice(f"{culprit} {error.reason}", error.traceback)
    return Notice(f"{culprit} moved illegally.", _withheld(), in_full)


def _withheld() -> str:
    return _("The message may quote hidden cards. Turn on x-ray to read it.")


def _is_message_safe(error: BaseException) -> bool:
    """Whether the message was written out in the code that raised it, or by Python from names."""
    frames = [frame for frame, _line in walk_tb(error.__traceback__)]
    is_literal = any(str(error) in frame.f_code.co_consts for frame in frames)
    return is_literal or not str(error) or type(error) in _WITHOUT_VALUES
