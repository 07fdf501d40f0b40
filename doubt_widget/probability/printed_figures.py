"""Rounds the figures of a printed sum, so that a reader who redoes it gets the printed result."""

from fractions import Fraction

from doubt_widget.text import decimal, pgettext


def rounded(value: Fraction | float, places: int) -> Fraction:
    """`value` rounded as on paper, where a half goes away from zero. Python's goes to the even."""
    # A float that stands for an exact half can fall just short of it.
    is_exact = isinstance(value, Fraction)
    above, below = value.as_integer_ratio() if is_exact else (round(value * 10**12), 10**12)
    size = (2 * abs(above) * 10**places + below) // (2 * below)  # Fractions would be slow here.
    return Fraction(-size if above < 0 else size, 10**places)


def as_printed(chance: float) -> float:
    """The chance that a sum multiplies by: a whole percentage, or a tenth of one near 0 and 1."""
    points = 100 * chance
    if 0 < points < 1:
        return min(max(round(10 * points), 1), 9) / 1000
    if 99 < points < 100:
        return min(max(round(10 * points), 991), 999) / 1000
    return round(points) / 100


def as_factor(chance: float) -> str:
    """`as_printed` in words: "31%", or "99.6%" where `percent` would say "over 99%"."""
    points = round(100 * as_printed(chance), 1)
    return f"{decimal(points, 0 if points.is_integer() else 1)}%"


def in_decimals(chance: Fraction, places: int) -> str:
    """A chance to `places` decimals, which may be more than a float holds. 0 and 1 stay whole."""
    if chance in (0, 1):
        return str(chance)
    whole, digits = divmod(int(rounded(chance, places) * 10**places), 10**places)
    return f"{whole}{pgettext('decimal separator', '.')}{digits:0{places}}"


def in_cards(cost: float) -> str:
    """The result of a sum in cards, to one decimal."""
    return decimal(rounded(cost, 1), 1)
