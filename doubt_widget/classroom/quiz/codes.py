"""Ten guesses as twelve characters, and reading those back from whatever a teacher pastes.

A code is a number in Crockford's base 32: the guesses, times a prime, plus the quiz's
fingerprint. One wrong character, or two that are swapped, always changes the remainder.
"""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from doubt_widget.classroom.quiz.questions import QUESTIONS

STEPS = 20
PRIME = 65521
ALPHABET = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"
LENGTH = 12
MAX_NAME_LENGTH = 60

_LOOKALIKES = str.maketrans("OIL", "011")
_WIDE = {wide: wide - 0xFEE0 for wide in range(0xFF01, 0xFF5F)}
_INVISIBLE = re.compile(
    r"\x1b\[[\d;]*m|[\0-\x08\x0e-\x1f\xad\u200b\u200e\u200f\u202a-\u202e\u2060-\u2069\ufeff]"
)
_GAP = r"[\s._\-‐-―−]{0,3}"
_GROUP = "([0-9A-Za-z]{4})"
# A look-ahead, so that a four-letter name before a code does not use up the code's first groups.
_CANDIDATE = re.compile(rf"(?<![^\W_])(?=({_GROUP}{_GAP}{_GROUP}{_GAP}{_GROUP})(?![^\W_]))")
_NEARLY_A_CODE = re.compile(r"\w{3,5}-\w{3,5}|\b(?=\w*\d)\w{10,14}\b|(\b\w{3,5}\W){2}\w*\d")
_DATE = r"\d{1,4}[-/.]\d\d?[-/.]\d{1,4}"
_TIME = r"\d\d?:\d\d(?::\d\d)?(?: ?[AaPp][Mm]\b)?(?: (?:GMT|UTC)[-+:\d]*)?"
_TIME_STAMP = re.compile(rf"\[?(?:{_DATE}(?:[, T]+{_TIME})?|{_TIME})\]?")
_AROUND_A_NAME = ' \t,;:|"“”`*•-–—=.\ufeff'


class Answer(NamedTuple):
    name: str
    guesses: tuple[float, ...]


class Problem(NamedTuple):
    """A pasted line that does not count."""

    line: int
    text: str
    reason: str


def encode(steps: Sequence[int], fingerprint: int) -> str:
    number = sum(step * (STEPS + 1) ** place for place, step in enumerate(steps))
    number = number * PRIME + fingerprint % PRIME
    letters = "".join(ALPHABET[number >> 5 * place & 31] for place in range(LENGTH))
    return f"{letters[:4]}-{letters[4:8]}-{letters[8:]}"


def decode(letters: str, fingerprint: int) -> tuple[float, ...] | None:
    digits = [ALPHABET.find(letter) for letter in letters.upper().translate(_LOOKALIKES)]
    number, check = divmod(sum(digit << 5 * place for place, digit in enumerate(digits)), PRIME)
    if -1 in digits or check != fingerprint % PRIME or number >= (STEPS + 1) ** QUESTIONS:
        return None
    return tuple(number // (STEPS + 1) ** place % (STEPS + 1) / STEPS for place in range(QUESTIONS))


def read_lines(lines: Iterable[str], fingerprint: int) -> tuple[list[Answer], list[Problem]]:
    """The answers on the lines, each once, and the lines that hold none."""
    answers: dict[Answer, None] = {}
    problems: list[Problem] = []
    for number, pasted in enumerate(lines, 1):
        found, rest = _split(_cleaned(pasted), fingerprint)
        for name, guesses in found:
            above = problems[-1] if problems and problems[-1].line == number - 1 else None
            if not name and above and above.reason == _NO_CODE and "code" not in above.text.lower():
                name = tidy_name(problems.pop().text)  # A chat puts the name on the line above.
            answers[Answer(name or f"Line {number}", guesses)] = None
        for text in rest:
            reason = _MISTYPED if _NEARLY_A_CODE.search(text) else _NO_CODE
            problems.append(Problem(number, text.strip().lstrip(",; ")[:120], reason))
    return list(answers), problems


_NO_CODE = "There is no code in it."
_MISTYPED = "The code is mistyped, or is from a quiz with another seed or other rules."


def _cleaned(line: str) -> str:
    """The line without what cannot be seen, and with East Asian wide letters made narrow."""
    whole = _INVISIBLE.sub("", line).encode(errors="replace").decode()
    return unicodedata.normalize("NFC", whole).translate(_WIDE)


def _split(line: str, fingerprint: int) -> tuple[list[Answer], list[str]]:
    """A line's answers, and any of its text that should have been one."""
    answers: list[Answer] = []
    rest: list[str] = []
    start = 0
    for match, guesses in _codes(line, fingerprint):
        before, start = line[start : match.start(1)], match.end(1)
        # With several students on one line, a mistyped code must not become the next one's name.
        if mistyped := list(re.finditer(r"\b\w{3,5}-\w{3,5}-\w{3,5}(?=\s*[,;]|\s+\w)", before)):
            end = mistyped[-1].end()
            if re.search(r"\d", mistyped[-1][0]) and tidy_name(before[end:]):
                rest, before = [*rest, before[:end]], before[end:]
        answers.append(Answer(tidy_name(before), guesses))
    after = line[start:]
    if len(answers) == 1 and not answers[0].name:
        return [answers[0]._replace(name=tidy_name(after))], rest
    is_lost = _NEARLY_A_CODE.search(_TIME_STAMP.sub("", after)) if answers else tidy_name(after)
    return answers, [*rest, after] if is_lost else rest


def _codes(line: str, fingerprint: int) -> Iterator[tuple[re.Match[str], tuple[float, ...]]]:
    for match in _CANDIDATE.finditer(line):
        if guesses := decode("".join(match.groups()[1:]), fingerprint):
            yield match, guesses


def tidy_name(text: str) -> str:
    """A name without the punctuation and time stamps that a form or a chat puts around it."""
    cells = _TIME_STAMP.sub(" ", text).replace('"', " ").strip(_AROUND_A_NAME + "(")
    return " ".join(cells.split())[:MAX_NAME_LENGTH]
