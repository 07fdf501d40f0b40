"""The errors that the package raises, and the small checks that raise them."""

from __future__ import annotations

import operator
import reprlib
from collections.abc import Iterator
from contextlib import contextmanager
from numbers import Real
from traceback import format_exception
from typing import Any


class DoubtError(ValueError):
    """Something that the game cannot take. The refused call has changed nothing."""


class IllegalAction(DoubtError):
    """An action that the rules do not allow now."""


class RulesError(DoubtError):
    """Rules, seats or a position that cannot be played."""


class RecordError(DoubtError):
    """A saved game, room or set of results that cannot be read or written."""


class BotError(DoubtError):
    """A bot that does not exist, raised an exception or moved illegally."""


@contextmanager
def raising(error: type[DoubtError], context: str = "") -> Iterator[None]:
    """Turn any DoubtError of the block into `error`, with `context` before its message."""
    try:
        yield
    except DoubtError as cause:
        raise error(f"{context}{cause}") from None


def traceback_of(error: BaseException) -> str:
    """The traceback of a user's function, without the frame that called it and caught this."""
    frames = error.__traceback__ and error.__traceback__.tb_next
    return "".join(format_exception(type(error), error, frames))


class _Brief(reprlib.Repr):
    def repr_instance(self, x: object, level: int) -> str:
        if isinstance(x, float):
            return repr(float(x))  # NumPy's would read np.float64(0.3).
        # With its middle cut out, the repr of a Table or a DataFrame says less than its type.
        text, kind = super().repr_instance(x, level), type(x).__name__
        if self.fillvalue not in text:
            return text
        return f"{'an' if kind[0] in 'AEIOUaeiou' else 'a'} {kind}"


def brief(value: object) -> str:
    """A repr that is short enough for a message, whatever was passed."""
    try:
        return _Brief().repr(value)
    except ValueError:  # Python refuses to print an integer of thousands of digits.
        return "a huge number"


def whole_number(
    value: object,
    what: str,
    least: int,
    most: int | None = None,
    error: type[DoubtError] = DoubtError,
) -> int:
    """`value` as an int within its bounds. NumPy's integers pass; True and 2.0 do not."""
    try:
        number = operator.index(value)  # type: ignore[arg-type]
    except TypeError:
        pass
    else:
        if number >= least and (most is None or number <= most) and not isinstance(value, bool):
            return number
    allowed = f"{least} or more" if most is None else f"from {least} to {most}"
    raise error(f"{what} must be a whole number, {allowed}, not {brief(value)}.")


def checked_flag(value: object, what: str, error: type[DoubtError] = DoubtError) -> bool:
    if not isinstance(value, bool):
        raise error(f"{what} must be True or False, not {brief(value)}.")
    return value


def is_between(value: Any, least: float, most: float) -> bool:
    return bool(isinstance(value, Real) and least <= value <= most)  # type: ignore[operator]
