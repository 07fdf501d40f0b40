"""Telling a student how Python writes what they typed as school mathematics."""

import re

_POWER = "Python writes a power with **, as in 2 ** 10."
_ROOT = "Python writes a square root as a power of a half, as in 2 ** 0.5."
_CHOOSE = 'Python writes "5 choose 2" as comb(5, 2), after "from math import comb".'
_FACTORIAL = 'Python writes 5! as factorial(5), after "from math import factorial".'
_TIMES = "Python needs a * for every multiplication, as in 2 * (3 + 4)."

#: What to say about each name of a function that Python lacks until it is imported, or for good.
UNKNOWN_NAMES = {
    **dict.fromkeys(["sqrt", "SQRT", "Sqrt", "root"], _ROOT),
    **dict.fromkeys(["C", "nCr", "ncr", "choose", "binom", "comb", "COMBIN"], _CHOOSE),
    **dict.fromkeys(["fact", "factorial", "FACT"], _FACTORIAL),
    **dict.fromkeys(["power", "POWER"], _POWER),
    "ln": 'Python writes ln as log, after "from math import log".',
    "log": 'Python has log after "from math import log".',
    "exp": 'Python has exp after "from math import exp".',
    "math": 'Python has the math functions after "import math".',
}
_SIGNS = {
    r"\^|[⁰¹²³⁴-⁹]": _POWER,
    r"√": _ROOT,
    r"\d *(C|nCr|choose) *\d": _CHOOSE,
    r"[\d)]!(?!=)": _FACTORIAL,
    r"[×·⋅]|[\d)] *x *[\d(]|(?<![\w.])[\d.]+ *\(|\) *[\d(]|\b\d+ *sqrt": _TIMES,
    "÷": "Python divides with /, as in 1 / 3.",
    r"[−–]": "Python's minus is the - on your keyboard.",
}


def advice_on_text(typed: str) -> str:
    """A sentence for each piece of mathematics in `typed` that is not Python, or else ""."""
    advice = [sentence for sign, sentence in _SIGNS.items() if re.search(sign, typed)]
    names = re.findall(r"(?<![\w.])([A-Za-z]+) *[(.]", typed)
    advice += [UNKNOWN_NAMES[name] for name in names if name in UNKNOWN_NAMES]
    return " ".join(dict.fromkeys(advice))


def advice_on_error(error: BaseException) -> str:
    """How Python writes the mathematics that caused the error, or "" if it had another cause."""
    match error:
        case NameError(name=str(name)):
            return UNKNOWN_NAMES.get(name, "")
        case TypeError() if "for ^:" in str(error):
            return _POWER
        case TypeError() if re.match("'(int|float|Fraction)' object is not callable", str(error)):
            return _TIMES
        case SyntaxError(text=str(line)):
            return " ".join(sentence for sign, sentence in _SIGNS.items() if re.search(sign, line))
    return ""
