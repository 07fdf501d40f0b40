"""Finding students' lines in any text, with no knowledge of the chat or form around them."""

import re
from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

from doubt_widget.classroom.quiz.codes import (
    MAX_NAME_LENGTH,
    Code,
    as_typed,
    decode,
    hash_of,
    name_key,
    tidy_name,
)
from doubt_widget.classroom.quiz.results import Answer, Problem

# How far from its code a name is looked for, and how much of a line a problem quotes.
REACH = 120
MAX_NAME_WORDS = 6

MISTYPED = "The code is mistyped, or is from a quiz with another seed or other rules."
NAMELESS = "The code is right, but whose is it? Put the student's name before it."

_DASH = r"[\-‐-―−]"
_GROUP = "[0-9A-Za-z]{4}"
_NEXT_GROUP = rf"(?:[\s._]|{_DASH}){{0,3}}{_GROUP}"
# A look-ahead, so that a four-letter name before a code does not use up the code's first groups.
_CODE = re.compile(rf"(?<![^\W_])(?=({_GROUP}(?:{_NEXT_GROUP}){{3}})(?![^\W_]))")
# What may be a mistyped code, unless it is part of an address or is an id in JSON.
_CODE_SHAPE = re.compile(
    rf'(?<![\w/=@#-])(?<!": ")(?<!":")(?:[0-9A-Za-z]{{2,18}}(?:{_DASH}[0-9A-Za-z]{{1,13}}){{1,4}}'
    r"|[0-9A-Z]{3,5}(?: [0-9A-Z]{3,5}){2,3}|[0-9a-z]{3,5}(?: [0-9a-z]{3,5}){2,3}(?=\W*$)"
    r"|[0-9A-Za-z]{11,18})(?![\w/=@-]|\.\w)"
)
_WORD = re.compile(r"[^\s,;:|\"()<>\[\]*]+")
# A plain name has none of these in it: an e-mail address, a date, a time, or what parts cells.
_NOT_IN_A_NAME = re.compile(
    r"[\w.+-]+@[\w.-]+|\d+[-/.]\d+[-/.]\d+T?|\d+(?::\d\d)+(?:\s?[AaPp][Mm]\b)?"
    r"(?: [A-Z]{3,4}[-+\d:]*(?=[\t,;\"]))?|^\s*\d+[.)]|[\t;:|\"“”\]]|,(?! )|>(?=\w)"
)
_AROUND_A_NAME = " ,(`*_•-–—=.>"


class _Mark(NamedTuple):
    """A code as it stands in the text. `code` is None if it is mistyped."""

    code: Code | None
    typed: str
    start: int
    line: int  # From 0.
    before: str  # Back to the start of its line, or to an earlier code.
    after: str  # To the end of its line.


def read_answers(pasted: str, fingerprint: int) -> tuple[list[Answer], list[Problem]]:
    """The answers in a text, each once, and the codes that do not count."""
    text = _Text(pasted, fingerprint)
    proven = {mark: name for mark in text.marks if (name := text.proven_name(mark))}
    owners = {mark.code: name for mark, name in proven.items()}
    answers: dict[tuple[str, tuple[float, ...]], Answer] = {}
    problems: list[Problem] = []
    for mark in text.marks:
        name = proven.get(mark) or text.plain_name(mark)
        if mark.code is None:
            problems.append(text.problem(mark, MISTYPED))
        elif mark.code in owners and mark not in proven:
            if name:
                reason = f"That is the code of {owners[mark.code]}, who is counted."
                problems.append(text.problem(mark, reason))
        elif name:
            guesses = mark.code.guesses
            answers.setdefault((name_key(name), guesses), Answer(name, guesses, mark in proven))
        else:
            problems.append(text.problem(mark, NAMELESS))
    return list(answers.values()), problems


class _Text:
    """A pasted text, and the codes in it."""

    def __init__(self, pasted: str, fingerprint: int) -> None:
        self.lines = as_typed(pasted).splitlines()
        self.whole = "\n".join(self.lines)
        self.marks = list(_marks(self.whole, fingerprint))
        by_line = groupby(self.marks, lambda mark: mark.line)
        self.marks_on = {line: list(marks) for line, marks in by_line}

    def proven_name(self, mark: _Mark) -> str:
        """The name that the code was made with, if it is anywhere near."""
        if mark.code is None:
            return ""
        for name in self._possible_names(mark):
            if name.strip() and hash_of(name) == mark.code.name_hash:
                return tidy_name(name)
        return ""

    def _possible_names(self, mark: _Mark) -> Iterator[str]:
        """Every piece of the text near a code that could be its name, the likeliest first."""
        lead = self.whole[max(0, mark.start - REACH) : mark.start].rstrip()
        yield from (lead[-length:] for length in range(1, MAX_NAME_LENGTH + 1))
        yield from _runs_of_words(mark.before)
        yield from _runs_of_words(mark.after)
        for line in (mark.line + step for step in (-1, 1, -2, 2)):
            # The name beside the same code on another line is that line's, and this is a copy.
            is_copy = any(other.code == mark.code for other in self.marks_on.get(line, ()))
            if 0 <= line < len(self.lines) and not is_copy:
                yield from _runs_of_words(self.lines[line][:REACH])

    def plain_name(self, mark: _Mark) -> str:
        """The name that stands before the code on its line, or "" if it may be another's."""
        marks = self.marks_on[mark.line]
        if (
            len(marks) > 1
            and "\n" not in marks[-1].typed
            and any(map(str.isalpha, marks[-1].after))
        ):
            return ""  # The names may stand after their codes.
        if re.fullmatch(r"\d+ +", mark.before):
            return mark.before.strip()  # A student's number. In a cell alone, it may be a row's.
        cells = [cell.strip(_AROUND_A_NAME) for cell in _NOT_IN_A_NAME.split(mark.before)]
        name = next((cell for cell in reversed(cells) if any(map(str.isalpha, cell))), "")
        return "" if re.search(r"(?i)\bcode\b", name) else tidy_name(name)

    def problem(self, mark: _Mark, reason: str) -> Problem:
        shown = (
            mark.before + mark.typed + (mark.after if len(self.marks_on[mark.line]) == 1 else "")
        )
        return Problem(mark.line + 1, " ".join(shown.split()).lstrip(",; "), reason)


def _marks(text: str, fingerprint: int) -> Iterator[_Mark]:
    """Each code in the text, in order, with its place and the text beside it on its line."""
    last_end = 0
    for (start, end), code in sorted(_codes(text, fingerprint).items()):
        before = text[max(last_end, start - REACH) : start].rpartition("\n")[2]
        after = text[end : end + REACH].partition("\n")[0]
        yield _Mark(code, text[start:end], start, text.count("\n", 0, start), before, after)
        last_end = end


def _codes(text: str, fingerprint: int) -> dict[tuple[int, int], Code | None]:
    """The codes in a text, by where they start and end. What only looks like one gives None."""
    codes: dict[tuple[int, int], Code | None] = {}
    rest = list(text)  # With each right code blanked out.
    for found in _CODE.finditer(text):
        # One run of words in 65,521 would pass the check by chance.
        is_prose = re.fullmatch(r"[A-Za-z][a-z\s.]+", found[1])
        if not is_prose and (code := decode(re.sub(r"[\W_]", "", found[1]), fingerprint)):
            codes[found.span(1)] = code
            rest[found.start(1) : found.end(1)] = "\0" * len(found[1])
    start = 0
    for line in "".join(rest).split("\n"):
        for found in _CODE_SHAPE.finditer(line):
            if _is_like_a_code(found[0], beside_a_code="\0" in line):
                codes[start + found.start(), start + found.end()] = None
        start += len(line) + 1
    return codes


def _is_like_a_code(text: str, *, beside_a_code: bool) -> bool:
    """Whether it is grouped or jumbled as a code is. Words, dates and numbers are not."""
    groups = re.split(r"\W", text)
    size = sum(map(len, groups))
    switches = len(re.findall(r"\d(?=[A-Za-z])|[A-Za-z](?=\d)", text))
    if not 8 <= size <= 20 or any(re.fullmatch(r"(19|20)\d\d", group) for group in groups):
        return False
    if " " not in text and len(groups) >= 3 and min(map(len, groups[:-1])) >= 3:
        return size >= 11 and (switches > 0 or text.isupper())
    if beside_a_code or (len(groups) == 2 and len(groups[0]) % 4):
        return False  # It is more likely the name of an account or a device.
    return switches >= 3 or (switches > 0 and size >= 11 and text.isupper())


def _runs_of_words(text: str) -> Iterator[str]:
    words = list(_WORD.finditer(text))
    for number, first in enumerate(words):
        for last in words[number : number + MAX_NAME_WORDS]:
            yield text[first.start() : last.end()]
