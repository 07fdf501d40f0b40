"""Refusals shared by everything that takes a View or a number."""

from fractions import Fraction
from numbers import Real

from doubt_widget.engine.actions import Claim
from doubt_widget.engine.view import View
from doubt_widget.errors import DoubtError, brief, whole_number

MAX_CARDS = 1_000
"""Far beyond any pack, and small enough for exact fractions to be instant."""


def require_view(view: object) -> View:
    """`view` itself, if it is one."""
    if isinstance(view, View):
        return view
    advice = "table.view" if type(view).__name__ == "Table" else "game.view(seat)"
    raise DoubtError(f"This needs what one seat can see. Pass a View, {advice}, not {brief(view)}.")


def require_claim(view: object) -> Claim:
    """The claim on the table."""
    claim = require_view(view).claim
    if claim is None:
        raise DoubtError(
            "There is no claim on the table. "
            "Pass a View taken after a play, whose view.claim is not None."
        )
    return claim


def card_count(value: object, what: str, least: int = 0) -> int:
    return whole_number(value, what, least, MAX_CARDS)


def as_fraction(value: object, what: str, most: int = 1) -> Fraction:
    """`value` as the fraction that was meant: 0.3 is 3/10."""
    if isinstance(value, Real) and not isinstance(value, bool) and not value < 0 and value <= most:
        return value if isinstance(value, Fraction) else Fraction(str(value))
    raise DoubtError(f"{what} must be a number from 0 to {most:,}, not {brief(value)}.")
