"""Checks of the arguments that the odds take: Views, numbers of cards and chances."""

from fractions import Fraction
from numbers import Real

from doubt_widget.engine.actions import Claim
from doubt_widget.engine.view import View
from doubt_widget.errors import DoubtError, brief, whole_number

MAX_CARDS = 1_000
"""The most cards that an argument may count: far beyond any pack, and quick in fractions."""


def require_view(view: object) -> View:
    """Return `view`, or raise a DoubtError if it is not a View."""
    if isinstance(view, View):
        return view
    advice = "table.view" if type(view).__name__ == "Table" else "game.view(seat)"
    raise DoubtError(f"This needs what one seat can see. Pass a View, {advice}, not {brief(view)}.")


def require_claim(view: object) -> Claim:
    """Return the View's claim, or raise a DoubtError if there is none."""
    claim = require_view(view).claim
    if claim is None:
        raise DoubtError(
            "There is no claim on the table. "
            "Pass a View taken after a play, whose view.claim is not None."
        )
    return claim


def card_count(value: object, what: str, least: int = 0) -> int:
    """Return `value` as a number of cards, or raise a DoubtError that calls it `what`."""
    return whole_number(value, what, least, MAX_CARDS)


def as_fraction(value: object, what: str, most: int = 1) -> Fraction:
    """Return a number from 0 to `most` as the fraction that was typed: 0.3 is 3/10."""
    if isinstance(value, Real) and not isinstance(value, bool) and not value < 0 and value <= most:
        return value if isinstance(value, Fraction) else Fraction(str(value))
    raise DoubtError(f"{what} must be a number from 0 to {most:,}, not {brief(value)}.")
