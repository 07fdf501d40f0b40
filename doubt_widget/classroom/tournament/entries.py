"""From a class's download to an entry or a problem for each student. Nothing here runs code."""

import ast
import marshal
import re
import warnings
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path, PurePath

import doubt_widget
from doubt_widget.classroom.tournament.code_files import (
    TOO_DEEP,
    WHAT_TO_HAND_IN,
    Code,
    is_called_code,
    statements_of,
    syntax_fault,
    written_module,
)
from doubt_widget.classroom.tournament.download import File, files_in, printable
from doubt_widget.classroom.tournament.finding_bots import NO_BOT, FoundBot, NoBotError, find_bot
from doubt_widget.classroom.tournament.installs import WithoutInstalls
from doubt_widget.classroom.tournament.jobs import Cell, Entry, Problem, Program
from doubt_widget.classroom.tournament.students import (
    Student,
    folder_of,
    is_imported_by,
    may_be_a_person,
    students_in,
)
from doubt_widget.engine import DoubtError

MAX_DATA_BYTES = 100_000_000
SEVERAL_STUDENTS = (
    "Several bots count as this one student's. If they are a section's, put them all in one folder "
    "with the other students', and run again."
)
SHARED = (
    "Another hand-in uses this file, so it counts as a helper of the whole class. "
    "If it is a student's, call its bot my_bot."
)

# Every worker has these loaded, so no student's file can stand for one. Only ours uses files.
_PLAIN_MODULES = {"doubt_widget", "random", "math", "collections", "itertools", "statistics"}
_WAYS_TO_FILES = {"open", "eval", "exec", "__import__", "__builtins__", *dir(doubt_widget)} - {
    *("Play", "Doubt", "Accept", "Pass", "Card", "RANKS", "View", "bots"),
    *("odds", "risk", "chance_to_hold", "count_cards", "distinct_plays"),
}


def read_entries(download: Path, scratch: Path) -> tuple[list[Entry], list[Problem]]:
    """An entry or a problem for each student, in order of name. Entries use `scratch`."""
    students = students_in(files_in(download, scratch))
    if not students:
        raise DoubtError(f"There is no .py or .ipynb file in {download}. Give each student's file.")
    found = list(map(_entry, students))
    return [e for e in found if isinstance(e, Entry)], [p for p in found if isinstance(p, Problem)]


class _HandIn:
    """One student's files, and what they are to one another."""

    def __init__(self, student: Student) -> None:
        self._student = student
        self._codes = [file.code for file in student.files if file.code.cells]
        self._bots = [file for file in student.files if file.code.defines_a_bot]
        self.best_first = sorted(student.files, key=self._preference, reverse=True)

    def only_tries_a_bot(self, code: Code) -> bool:
        """Whether the code is such as test_bot.py, which imports the bot from another file."""
        return not code.defines_a_bot and any(is_imported_by(file, code) for file in self._bots)

    def is_helper(self, file: File) -> bool:
        """Whether other code imports the file, and not merely to try its bot."""
        importers = (code for code in self._codes if is_imported_by(file, code))
        return any(not self.only_tries_a_bot(code) for code in importers)

    def note(self, chosen: File, failed: Sequence[tuple[File, str]] = ()) -> str:
        """Names every file besides `chosen` that holds a bot, with the reason of each `failed`."""
        sentences = [f"{file.name} was passed over. {reason}" for file, reason in failed]
        told = [chosen, *(file for file, _ in failed)]
        bots = [file for file in self.best_first if file.code.may_hold_a_bot]
        others = [file for file in bots if not any(file is other for other in told)]
        helpers = [file.name for file in others if self.is_helper(file)]
        unused = [file.name for file in others if not self.is_helper(file)]
        people = {
            next(filter(may_be_a_person, PurePath(file.name).with_suffix("").parts[::-1]), None)
            for file in bots
            if not (self.is_helper(file) or self.only_tries_a_bot(file.code))
        }
        if len(people - {None}) > 1 and not self._student.id:
            sentences.append(SEVERAL_STUDENTS)
        if unused:
            sentences.append(f"Not used: {', '.join(unused)}.")
        if helpers:
            sentences.append(f"Only imported: {', '.join(helpers)}.")
        return printable(" ".join(sentences))

    def _preference(self, file: File) -> tuple[object, ...]:
        """Files that name a bot come first, helpers last, and among equals the latest."""
        names_own_bot = file.code.names_a_bot and not self.only_tries_a_bot(file.code)
        kind = names_own_bot, bool(file.code.cells), not self.is_helper(file)
        # Padded, so that v10 comes after v2.
        version = re.sub(r"\d+", lambda number: number[0].zfill(20), PurePath(file.name).stem)
        return *kind, file.saved, is_called_code(file.name), version


def _entry(student: Student) -> Entry | Problem:
    """The student's best file that has a bot, or else the likeliest reason why none has."""
    hand_in = _HandIn(student)
    if student.is_shared:
        file = next(file for file in hand_in.best_first if file.code.may_hold_a_bot)
        return Problem(student.name, printable(file.name), f"{SHARED} {hand_in.note(file)}".strip())
    failed: list[tuple[File, str]] = []
    for file in hand_in.best_first:
        broken = [(other, reason) for other, reason in failed if reason != NO_BOT]
        is_only_a_part = hand_in.is_helper(file) and not file.code.names_a_bot
        if broken and (is_only_a_part or hand_in.only_tries_a_bot(file.code)):
            continue  # It belongs to a broken bot, and must not play in its place.
        try:
            program, of_bot = _program(student, file)
        except DoubtError as error:
            failed.append((file, str(error)))
        else:
            note = f"{printable(of_bot)} {hand_in.note(file, broken)}".strip()
            return Entry(student.name, printable(file.name), note, program)
    file, reason = min(failed, key=lambda f: (not is_called_code(f[0].name), f[1] == NO_BOT))
    return Problem(student.name, printable(file.name), printable(f"{reason} {hand_in.note(file)}"))


def _program(student: Student, file: File) -> tuple[Program, str]:
    """A student's file as a Program, and any note on the choice of its bot. Nothing is run."""
    code = file.code
    if not code.cells:
        raise DoubtError(code.fault or f"There is no code in it. {WHAT_TO_HAND_IN}")
    cells = tuple(cell._replace(owner=student.name) for cell in code.cells)
    try:
        with warnings.catch_warnings(action="ignore"):
            if code.is_notebook:
                bot, cells = _notebook_bot(cells)
                return Program(bot.name, file.name, _files_around(student, file), cells), bot.note
            bot = find_bot(cells)
            script = ast.Module(statements_of(cells[0]), [])
            files = _files_around(student, file) if _may_use_files(script) else {}
            return Program(bot.name, file.name, files, cells, _compiled(script, cells[0])), bot.note
    except RecursionError:
        raise DoubtError(TOO_DEEP) from None


def _notebook_bot(cells: tuple[Cell, ...]) -> tuple[FoundBot, tuple[Cell, ...]]:
    """The bot, and the cells to run. A bot in a %%writefile cell needs one to import it."""
    with suppress(NoBotError):
        return find_bot(cells), cells
    for cell in reversed(cells):
        if written := written_module(cell):
            module, text = written
            with suppress(NoBotError):
                bot = find_bot([cell._replace(text=text)])
                return bot, (*cells, cell._replace(text=f"from {module} import {bot.name}"))
    raise NoBotError(NO_BOT)


def _compiled(script: ast.Module, cell: Cell) -> bytes:
    try:
        return marshal.dumps(compile(WithoutInstalls().visit(script), cell.code_name, "exec"))
    except SyntaxError as error:
        raise syntax_fault(error, cell) from None


def _may_use_files(script: ast.Module) -> bool:
    """Whether it names any way to a file, or imports what may have one or be a student's own."""
    for node in ast.walk(script):
        match node:
            case ast.Import(names=aliases) if {a.name for a in aliases} - _PLAIN_MODULES:
                return True
            case ast.ImportFrom(module=module) if module not in _PLAIN_MODULES:
                return True
    return not _WAYS_TO_FILES.isdisjoint(re.findall(r"\w+", ast.unparse(script)))


def _files_around(student: Student, file: File) -> dict[str, Path]:
    """The files that the bot may import or open, by name, except those that are too large."""
    return {
        name: other.path
        for name, other in folder_of(student, file).items()
        if other.path and other.path.stat().st_size <= MAX_DATA_BYTES
    }
