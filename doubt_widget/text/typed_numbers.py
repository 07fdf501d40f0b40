"""Reading a number the way a student writes it."""

import math
import re
import unicodedata
from decimal import Decimal
from fractions import Fraction
from numbers import Rational, Real

from doubt_widget.errors import DoubtError, brief

MAX_LENGTH = 60

_DECIMAL = r"(?:\d+\.?\d*|\.\d+)(?:e[-+]?\d{1,2})?"
_NUMBER = re.compile(
    rf"(?P<sign>[-+±]?) ?(?:(?P<whole>\d+) (?=\d+/))?(?P<top>{_DECIMAL})"
    rf"(?: ?(?:/|in|out of) ?(?P<bottom>{_DECIMAL}))?"
    r" ?(?:(?P<percent>%|per ?cent(?:age points?)?)|(?:card|game|hand|king|point)s?)?"
)
_VULGAR_FRACTION = re.compile("(?=[¼-¾⅐-⅞])")
_LOOKALIKES = str.maketrans("−–⁄÷’", "--//'")
# The marks that may part thousands, the usual reading first. A comma left over is a decimal point.
_THOUSANDS_MARKS = (", _'", ". _'")


def read_number(value: object) -> Fraction:
    """The number that `0.35`, `Fraction(7, 20)`, "35%", "7/20", "7 in 20" or "0,35" means."""
    return read_every_way(value)[0]


def read_every_way(value: object) -> list[Fraction]:
    """Each number that `value` may mean, the usual reading first: "1,600" is 1600 or 1.6."""
    if isinstance(value, Rational) and not isinstance(value, bool):
        return [Fraction(int(value.numerator), int(value.denominator))]
    if isinstance(value, Real | Decimal) and not isinstance(value, bool) and math.isfinite(value):
        return [Fraction(repr(float(value)))]
    if isinstance(value, str) and (numbers := readings(value)):
        return numbers
    advice = "Python reads a comma as a pair of numbers. " if isinstance(value, tuple) else ""
    raise DoubtError(
        f'{brief(value)} is not a number. {advice}Write one like 0.35, 7 / 20 or "35%".'
    )


def readings(text: str) -> list[Fraction]:
    """The numbers that `text` may mean, if any."""
    if len(text) > MAX_LENGTH:
        return []
    # A space goes before "½", or "1½" would be normalised to "11/2".
    text = unicodedata.normalize("NFKC", _VULGAR_FRACTION.sub(" ", text))
    text = " ".join(text.translate(_LOOKALIKES).lower().split())
    numbers = (_reading(text, marks) for marks in _THOUSANDS_MARKS)
    return list(dict.fromkeys(number for number in numbers if number is not None))


def _reading(text: str, thousands_marks: str) -> Fraction | None:
    """The number that the text means if `thousands_marks` part its thousands, or None."""
    thousands = rf"(?<![\d.,])[1-9]\d{{0,2}}(?:[{thousands_marks}]\d{{3}})+(?!\d)"
    text = re.sub(thousands, lambda found: re.sub(r"\D", "", found[0]), text)
    found = _NUMBER.fullmatch(text.replace(",", "."))
    if not found or not (bottom := Fraction(found["bottom"] or 1)):
        return None
    size = int(found["whole"] or 0) + Fraction(found["top"]) / bottom
    return (-size if found["sign"] == "-" else size) / (100 if found["percent"] else 1)
