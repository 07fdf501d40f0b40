"""Finding students' lines in any text, with no knowledge of the chat or form around them."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from itertools import accumulate, groupby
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
# Look-aheads, so that a four-letter name before a code does not use up the code's first groups.
_LONG_CODE = re.compile(rf"(?<![^\W_])(?=({_GROUP}(?:{_NEXT_GROUP}){{3}})(?![^\W_]))")
_SHORT_CODE = re.compile(rf"(?<![^\W_])(?=({_GROUP}(?:{_NEXT_GROUP}){{2}})(?![^\W_]|-\w))")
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
    """Where a code stands in the text. `code` is None if it is mistyped."""

    start: int
    end: int
    code: Code | None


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
    """A pasted text, and the codes in it. Its lines are numbered from 0."""

    def __init__(self, pasted: str, fingerprint: int) -> None:
        self.lines = as_typed(pasted).splitlines()
        self.whole = "\n".join(self.lines)
        self.line_starts = [0, *accumulate(len(line) + 1 for line in self.lines)]
        self.marks = _marks(self.whole, fingerprint)
        by_line = groupby(self.marks, lambda mark: self.line_of(mark.start))
        self.marks_on = {line: list(marks) for line, marks in by_line}

    def line_of(self, position: int) -> int:
        return bisect_right(self.line_starts, position) - 1

    def proven_name(self, mark: _Mark) -> str:
        """The name that the code was made with, if it is anywhere near."""
        if mark.code is None or mark.code.name_hash is None:
            return ""
        for name in self._possible_names(mark):
            if name.strip() and hash_of(name) == mark.code.name_hash:
                return tidy_name(name)
        return ""

    def _possible_names(self, mark: _Mark) -> Iterator[str]:
        before = self.whole[max(0, mark.start - REACH) : mark.start].rstrip()
        yield from (before[-length:] for length in range(1, MAX_NAME_LENGTH + 1))
        line = self.line_of(mark.start)
        yield from _runs_of_words(self._before(mark))
        yield from _runs_of_words(self.whole[mark.end : mark.end + REACH].partition("\n")[0])
        for other in (line - 1, line + 1, line - 2, line + 2):
            # The name beside the same code on another line is that line's, and this is a copy.
            is_copy = any(each.code == mark.code for each in self.marks_on.get(other, ()))
            if 0 <= other < len(self.lines) and not is_copy:
                yield from _runs_of_words(self.lines[other][:REACH])

    def plain_name(self, mark: _Mark) -> str:
        """The name before the code on its own line, if there can be no doubt that it is its."""
        line = self.line_of(mark.start)
        marks = self.marks_on[line]
        tail = self.lines[line][marks[-1].end - self.line_starts[line] :][:REACH]
        if len(marks) > 1 and any(map(str.isalpha, tail)):
            return ""  # The names may stand after their codes.
        before = self._before(mark)
        if re.fullmatch(r"\d+ +", before):
            return before.strip()  # A student's number. In a cell of its own, it may be a row's.
        cells = [cell.strip(_AROUND_A_NAME) for cell in _NOT_IN_A_NAME.split(before)]
        name = next((cell for cell in reversed(cells) if any(map(str.isalpha, cell))), "")
        return "" if re.search(r"(?i)\bcode\b", name) else tidy_name(name)

    def problem(self, mark: _Mark, reason: str) -> Problem:
        shown = self._before(mark) + self.whole[mark.start : mark.end]
        line = self.line_of(mark.start)
        if len(self.marks_on[line]) == 1:
            shown += self.whole[mark.end : mark.end + REACH].partition("\n")[0]
        return Problem(line + 1, " ".join(shown.split()).lstrip(",; "), reason)

    def _before(self, mark: _Mark) -> str:
        """The text before a code, back to the start of its line or to an earlier code."""
        index = bisect_right(self.marks, mark.start, key=lambda other: other.start) - 1
        earlier = self.marks[index - 1].end if index else 0
        start = max(self.line_starts[self.line_of(mark.start)], earlier, mark.start - REACH)
        return self.whole[start : mark.start]


def _marks(text: str, fingerprint: int) -> list[_Mark]:
    """The text's codes in order: the right ones, and then what looks like one in the rest."""
    marks: list[_Mark] = []
    rest = list(text)
    for pattern in (_LONG_CODE, _SHORT_CODE):
        for found in pattern.finditer("".join(rest)):
            # One run of words in 65,521 would pass the check by chance.
            is_prose = re.fullmatch(r"[A-Za-z][a-z\s.]+", found[1])
            if not is_prose and (code := decode(re.sub(r"[\W_]", "", found[1]), fingerprint)):
                marks.append(_Mark(*found.span(1), code))
                rest[found.start(1) : found.end(1)] = "\0" * len(found[1])
    start = 0
    for line in "".join(rest).split("\n"):
        for found in _CODE_SHAPE.finditer(line):
            if _is_like_a_code(found[0], beside_a_code="\0" in line):
                marks.append(_Mark(start + found.start(), start + found.end(), None))
        start += len(line) + 1
    return sorted(marks, key=lambda mark: mark.start)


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
