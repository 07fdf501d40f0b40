"""Letting a student write `answer = 33%` in a notebook, though that is not Python.

IPython hands each cell to its input transformers before it runs it. This one puts quotes around
an answer that Python would refuse or misread, and only in a cell that checks that answer.
"""

import ast
import re
from collections.abc import Collection, Container, Mapping
from dataclasses import dataclass
from typing import Any

from doubt_widget.classroom.course.notation import UNKNOWN_NAMES, advice_on_error
from doubt_widget.display.notebook import ipython_shell
from doubt_widget.text.typed_numbers import readings

_CHECK = re.compile(r"^\w+\.check\((\d+), *answer\)", re.MULTILINE)
_ANSWER = re.compile(r"^answer *=(?!=)(?P<typed>[^#\n]*)", re.MULTILINE)
_SUM = re.compile(r"[\d\s.,%()*/+-]+")
_NUMBER_IN_A_SUM = re.compile(r"\d[\d.,]*(?:%(?! *[\d(]))?")
_WORD = re.compile(r"\(?([^\W\d]\w*)\)?")


@dataclass(frozen=True)
class AnswerQuoter:
    """An input transformer that quotes the answer in an exercise's cell where that is needed.

    `choices` has the words on offer by exercise, and `variables` the notebook's own names.
    """

    choices: Mapping[int, Collection[str]]
    variables: Container[str]

    def __call__(self, lines: list[str]) -> list[str]:
        """Rewrite a checked cell's last answer as plain numbers or quoted text, so that it runs."""
        cell = "".join(lines)
        check, answers = _CHECK.search(cell), list(_ANSWER.finditer(cell))
        if not check or not answers:
            return lines
        before, after = cell[: answers[-1].start("typed")], cell[answers[-1].end("typed") :]
        # A student may have typed beside the dots, rather than over them.
        typed = answers[-1]["typed"].strip().removeprefix("...").removesuffix("...").strip()
        as_python = f"{before} {_with_plain_numbers(typed) or '...'}{after}"
        as_text = f"{before} {typed.strip('“”‘’')!r}{after}"
        if not _is_python(as_python):
            cell = as_text if _is_python(as_text) else cell
        elif (
            self._is_plain_word(typed, int(check[1]), before)
            or _python_misreads(typed)
            or self._is_school_notation(_with_plain_numbers(typed), before)
        ):
            cell = as_text
        else:
            cell = as_python
        return cell.splitlines(keepends=True)

    def _is_plain_word(self, typed: str, exercise: int, code_before: str) -> bool:
        """Whether the answer is one word meant as text: a choice, or a name that is not defined."""
        if not (found := _WORD.fullmatch(typed)):
            return False
        word = found[1]
        is_a_choice = word.lower() in self.choices.get(exercise, ())
        return is_a_choice or not self._is_defined(word, code_before)

    def _is_school_notation(self, typed: str, code_before: str) -> bool:
        """Whether it reads as Python but means something else there, as 2^3 or 2(3 + 4) does."""
        if not _is_python(typed):
            return False
        for node in ast.walk(ast.parse(typed)):
            match node:
                case ast.BinOp(op=ast.BitXor(), left=left, right=right):
                    if _is_arithmetic(left) or _is_arithmetic(right):
                        return True
                case ast.Call(func=ast.Name(id=name)) | ast.Attribute(value=ast.Name(id=name)):
                    if name in UNKNOWN_NAMES and not self._is_defined(name, code_before):
                        return True
                case ast.Call(func=ast.Constant() | ast.BinOp() | ast.UnaryOp()):
                    return True
        return False

    def _is_defined(self, name: str, code_before: str) -> bool:
        return name in self.variables or bool(re.search(rf"\b{name}\b|import \*", code_before))


def accept_typed_answers(choices: Mapping[int, Collection[str]]) -> None:
    """Quote answers in this notebook from now on, for this lesson. Outside one, do nothing.

    Any other cell that fails on school notation gets a line on how Python writes it.
    """
    if (shell := ipython_shell()) is not None:
        transformers = shell.input_transformers_cleanup
        transformers[:] = [other for other in transformers if not isinstance(other, AnswerQuoter)]
        transformers.append(AnswerQuoter(choices, shell.user_ns))
        shell.events.register("post_run_cell", _advise_on_failure)  # IPython keeps it only once.


def _advise_on_failure(result: Any) -> None:
    error = result and (result.error_before_exec or result.error_in_exec)
    if error and (advice := advice_on_error(error)):
        print(advice)


def _is_arithmetic(expression: ast.expr) -> bool:
    """Whether it is made of numbers and signs alone."""
    return not any(isinstance(node, ast.Name) for node in ast.walk(expression))


def _with_plain_numbers(typed: str) -> str:
    """A sum such as `0,14 / (14% + 22%)`, with each number as Python writes it."""

    def plain(found: re.Match[str]) -> str:
        numbers = readings(found[0]) if "," in found[0] or "%" in found[0] else []
        return str(float(numbers[0])) if numbers else found[0]

    is_sum = _SUM.fullmatch(typed) and not readings(typed)
    return _NUMBER_IN_A_SUM.sub(plain, typed) if is_sum else typed


def _python_misreads(typed: str) -> bool:
    """Whether Python would misread the number: `0,35` as a pair, or `1.600` as only 1.6."""
    numbers = readings(typed)
    return len(numbers) > 1 or (bool(numbers) and ("," in typed or "in" in typed))


def _is_python(code: str) -> bool:
    try:
        ast.parse(code)
    except (SyntaxError, ValueError):
        return False
    return True
