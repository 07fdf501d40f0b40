"""Reading a number the way a student writes it."""

import math
import re
import unicodedata
from decimal import Decimal
from fractions import Fraction
from numbers import Rational, Real

from doubt_widget.engine import DoubtError
from doubt_widget.engine.errors import brief

MAX_LENGTH = 60

_DECIMAL = r"(?:\d+\.?\d*|\.\d+)(?:e[-+]?\d{1,2})?"
_NUMBER = re.compile(
    rf"(?P<sign>[-+±]?) ?(?:(?P<whole>\d+) (?=\d+/))?(?P<top>{_DECIMAL})"
    rf"(?: ?(?:/|in|out of) ?(?P<bottom>{_DECIMAL}))?"
    r" ?(?:(?P<percent>%|per ?cent(?:age points?)?)|(?:card|game|hand|king|point)s?)?"
)
_THOUSANDS = re.compile(r"(?<![\d.,])[1-9]\d{0,2}(?:[, _]\d{3})+(?![\d,])")
_VULGAR_FRACTION = re.compile("(?=[¼-¾⅐-⅞])")
_LOOKALIKES = str.maketrans("−–⁄÷", "--//")


def read_number(value: object) -> Fraction:
    """The number that `0.35`, `Fraction(7, 20)`, "35%", "7/20", "7 in 20" or "0,35" means."""
    if isinstance(value, Rational) and not isinstance(value, bool):
        return Fraction(int(value.numerator), int(value.denominator))
    if isinstance(value, Real | Decimal) and not isinstance(value, bool) and math.isfinite(value):
        return Fraction(repr(float(value)))
    if isinstance(value, str) and len(value) <= MAX_LENGTH:
        found = _NUMBER.fullmatch(_tidied(value))
        if found and (bottom := Fraction(found["bottom"] or 1)):
            size = int(found["whole"] or 0) + Fraction(found["top"]) / bottom
            return (-size if found["sign"] == "-" else size) / (100 if found["percent"] else 1)
    advice = "Python reads a comma as a pair of numbers. " if isinstance(value, tuple) else ""
    raise DoubtError(
        f'{brief(value)} is not a number. {advice}Write one like 0.35, 7 / 20 or "35%".'
    )


def _tidied(text: str) -> str:
    # A space goes before "½", or "1½" would be normalised to "11/2".
    text = unicodedata.normalize("NFKC", _VULGAR_FRACTION.sub(" ", text))
    text = " ".join(text.translate(_LOOKALIKES).lower().split())
    text = _THOUSANDS.sub(lambda found: re.sub(r"\D", "", found[0]), text)
    return text.replace(",", ".")
