"""A student's line: a name, and a code that holds ten guesses and proves that name.

A code is a number in Crockford's base 32: the guesses and a hash of the name, times a prime, plus
the quiz's fingerprint. One wrong character, or two that are swapped, always changes the remainder.
Another quiz's code passes one time in `PRIME`.
"""

import html
import json
import re
import unicodedata
from collections.abc import Sequence
from hashlib import sha256
from typing import NamedTuple
from zlib import crc32

from doubt_widget.classroom.quiz.questions import QUESTIONS, Question
from doubt_widget.text import encodable

STEPS = 20
PRIME = 65521
ALPHABET = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"
LENGTH = 16
NAME_HASHES = 2**20
MAX_NAME_LENGTH = 60

_DIGIT_LOOKALIKES = str.maketrans("OIL", "011")
_NAME_LOOKALIKES = str.maketrans("‘’“”‐–—", "''\"\"---")
# The full-width forms that Chinese and Japanese keyboards type, to ASCII.
_WIDE = {wide: wide - 0xFEE0 for wide in range(0xFF01, 0xFF5F)}
_INVISIBLE = re.compile(
    r"\x1b\[[\d;]*m|[\0-\x08\x0e-\x1f\xad\u200b\u200e\u200f\u202a-\u202e\u2060-\u2069\ufeff]"
)


class Code(NamedTuple):
    """What a code holds."""

    guesses: tuple[float, ...]
    name_hash: int


def fingerprint_of(questions: Sequence[Question]) -> int:
    """A checksum of the claims, so that a code from another quiz is refused."""
    return crc32(str([(question.view.hand, *question.claim) for question in questions]).encode())


def line_for(name: str, guesses: Sequence[float], fingerprint: int) -> str:
    """The line that a student hands in: the name, then the code in four groups."""
    name = tidy_name(as_typed(name))
    number = _number([round(guess * STEPS) for guess in guesses], STEPS + 1)
    number = (number * NAME_HASHES + hash_of(name)) * PRIME + fingerprint % PRIME
    letters = "".join(ALPHABET[digit] for digit in _digits(number, len(ALPHABET), LENGTH))
    return f"{name} {'-'.join(re.findall('....', letters))}".strip()


def decode(letters: str, fingerprint: int) -> Code | None:
    """What a code holds, or None if it is mistyped or from another quiz."""
    digits = [ALPHABET.find(letter) for letter in letters.upper().translate(_DIGIT_LOOKALIKES)]
    number, check = divmod(_number(digits, len(ALPHABET)), PRIME)
    number, name_hash = divmod(number, NAME_HASHES)
    if -1 in digits or check != fingerprint % PRIME or number >= (STEPS + 1) ** QUESTIONS:
        return None
    steps = _digits(number, STEPS + 1, QUESTIONS)
    return Code(tuple(step / STEPS for step in steps), name_hash)


def _digits(number: int, base: int, length: int) -> list[int]:
    """The digits of a number, lowest first."""
    return [number // base**place % base for place in range(length)]


def _number(digits: Sequence[int], base: int) -> int:
    """The number with these digits, lowest first."""
    return sum(digit * base**place for place, digit in enumerate(digits))


def hash_of(name: str) -> int:
    return int.from_bytes(sha256(name_key(name).encode()).digest()[:4]) % NAME_HASHES


def name_key(name: str) -> str:
    """A name without what retyping or a chat may change: case, spaces and the style of quotes."""
    plain = unicodedata.normalize("NFKC", name).casefold().translate(_NAME_LOOKALIKES)
    return "".join(plain.split())


def tidy_name(text: str) -> str:
    return " ".join(text.split())[:MAX_NAME_LENGTH].strip()


def as_typed(text: str) -> str:
    """Text without what cannot be seen, and without the escapes of CSV, JSON and HTML."""
    text = re.sub(r"(\\u[0-9a-fA-F]{4})+", lambda found: json.loads(f'"{found[0]}"'), text)
    text = re.sub(r"&#?\w{1,8};", lambda found: html.unescape(found[0]), text)
    text = re.sub(r'(\\?")+', '"', re.sub(r"\\+", r"\\", text))
    text = encodable(_INVISIBLE.sub("", text))
    return unicodedata.normalize("NFC", text).translate(_WIDE)
