"""From a class's download to an entry or a problem for each student. Nothing here runs code."""

import __future__

import ast
import marshal
import re
import warnings
from collections.abc import Iterator, Sequence
from pathlib import Path, PurePath
from types import EllipsisType
from typing import NamedTuple

import doubt_widget
from doubt_widget.classroom.tournament.code_files import (
    TOO_DEEP,
    WHAT_TO_HAND_IN,
    Cell,
    Code,
    is_called_code,
    statements_of,
    syntax_fault,
    written_file,
)
from doubt_widget.classroom.tournament.download import File, files_in, printable
from doubt_widget.classroom.tournament.jobs import BLANK, Entry, Problem, Program
from doubt_widget.classroom.tournament.needed_statements import (
    bound_names,
    needed_statements,
)
from doubt_widget.classroom.tournament.students import Student, folder_of, is_used_by, students_in
from doubt_widget.engine import DoubtError

BOT_NAMES = ("my_bot", "bot")
MAX_DATA_BYTES = 100_000_000
NO_BOT = "There is no bot. Define a function my_bot(view, rng)."
SEVERAL_STUDENTS = (
    "Several bots count as this one student's. If they are a section's, put them all in one folder "
    "with the other students', and run again."
)

# Every worker has these loaded, so no student's file can stand for one. Only ours uses files.
_PLAIN_MODULES = {"doubt_widget", "random", "math", "collections", "itertools", "statistics"}
_WAYS_TO_FILES = {"open", "eval", "exec", "__import__", "__builtins__", *dir(doubt_widget)} - {
    *("Play", "Doubt", "Accept", "Pass", "Card", "RANKS", "View", "bots"),
    *("odds", "risk", "chance_to_hold", "count_cards", "distinct_plays"),
}
_DEFINED = re.compile(r"^(?:(?:def|class) +(\w+)|(\w+) *=)", re.MULTILINE)


class _Statement(NamedTuple):
    cell: Cell
    node: ast.stmt
    fault: DoubtError | None = None  # Then `node` stands for a cell with an error.


def read_entries(download: Path, scratch: Path) -> tuple[list[Entry], list[Problem]]:
    """An entry or a problem for each student, in order of name. Entries use `scratch`."""
    students = students_in(files_in(download, scratch))
    if not students:
        raise DoubtError(f"There is no .py or .ipynb file in {download}. Give each student's file.")
    found = list(map(_entry, students))
    return [e for e in found if isinstance(e, Entry)], [p for p in found if isinstance(p, Problem)]


def _entry(student: Student) -> Entry | Problem:
    """The latest file that has a bot. Files that say so by its name come first, helpers last."""
    codes = [file.code for file in student.files if file.code.cells]
    bots = [file for file in student.files if file.code.defines_a_bot]

    def uses(code: Code, file: File) -> bool:
        return code is not file.code and is_used_by(file._replace(parts=file.parts[-1:]), code)

    def only_tries_a_bot(code: Code) -> bool:
        """Such as test_bot.py, which imports the bot from the file that is meant."""
        return not code.defines_a_bot and any(uses(code, file) for file in bots)

    def is_helper(file: File) -> bool:
        return any(uses(code, file) and not only_tries_a_bot(code) for code in codes)

    def preference(file: File) -> tuple[object, ...]:
        code, stem = file.code, PurePath(file.name).stem
        is_bot = code.names_a_bot and not only_tries_a_bot(code)
        version = re.sub(r"\d+", lambda number: number[0].zfill(20), stem)  # v10 is after v2.
        kind = is_bot, bool(code.cells), not is_helper(file)
        return *kind, file.saved, is_called_code(file.name), version

    problems: list[Problem] = []
    files = sorted(student.files, key=preference, reverse=True)
    for place, file in enumerate(files):
        notes = [f"{p.file} was passed over. {p.reason}" for p in problems if p.reason != NO_BOT]
        if notes and is_helper(file) and not file.code.names_a_bot:
            continue  # A part of a broken bot is no bot.
        if notes and only_tries_a_bot(file.code):
            continue
        try:
            program = _program(student, file)
        except DoubtError as error:
            problems.append(Problem(student.name, printable(file.name), printable(str(error))))
            continue
        older = [other for other in files[place + 1 :] if other.code.names_a_bot]
        if not student.id and any(other in bots and not is_helper(other) for other in older):
            notes.append(SEVERAL_STUDENTS)
        notes += [f"Not used: {printable(', '.join(f.name for f in older))}."] if older else []
        return Entry(student.name, printable(file.name), " ".join(notes)[:600], program)
    return min(problems, key=lambda p: (not is_called_code(p.file), p.reason == NO_BOT))


def _program(student: Student, file: File) -> Program:
    code = file.code
    if not code.cells:
        raise DoubtError(code.fault or f"There is no code in it. {WHAT_TO_HAND_IN}")
    try:
        with warnings.catch_warnings(action="ignore"):
            statements = list(_statements(code))
            bot = _bot_name(statements)
            body = [statement.node for statement in statements]
            places = needed_statements(body, bot, is_script=not code.is_notebook)
            needed = [statements[place] for place in places]
            compiled = marshal.dumps(list(_compiled(needed, student.name)))
            uses_files = any(_may_use_files(statement.node) for statement in needed)
    except RecursionError:
        raise DoubtError(TOO_DEEP) from None
    texts = {_source_name(student.name, s.cell): s.cell.text for s in needed}
    files = _files_around(student, file) if uses_files else {}
    return Program(compiled, texts, bot, code.is_notebook, file.name, files)


def _may_use_files(statement: ast.stmt) -> bool:
    """Whether it names any way to a file, or imports what may have one or be a student's own."""
    for node in ast.walk(statement):
        match node:
            case ast.Import(names=aliases) if {a.name for a in aliases} - _PLAIN_MODULES:
                return True
            case ast.ImportFrom(module=module) if module not in _PLAIN_MODULES:
                return True
    return not _WAYS_TO_FILES.isdisjoint(re.findall(r"\w+", ast.unparse(statement)))


def _files_around(student: Student, file: File) -> dict[str, Path | str]:
    files: dict[str, Path | str] = {
        name: other.path
        for name, other in folder_of(student, file).items()
        if other.path and other.path.stat().st_size <= MAX_DATA_BYTES
    }
    for name, text in filter(None, map(written_file, file.code.cells)):
        files["/".join((*file.parts[:-1], name))] = text
    return files


def _statements(code: Code) -> Iterator[_Statement]:
    # What a %%writefile cell defines is there to be found, but overrides nothing.
    for cell in sorted(code.cells, key=lambda cell: not written_file(cell)):
        try:
            yield from [_Statement(cell, node) for node in statements_of(cell)]
        except DoubtError as fault:
            if not cell.label:
                raise
            names = [a or b for a, b in _DEFINED.findall(cell.text)] or ["_"]
            targets: list[ast.expr] = [ast.Name(name, ast.Store()) for name in names]
            yield _Statement(cell, ast.Assign(targets, ast.Constant(None), lineno=1), fault)


def _compiled(statements: Sequence[_Statement], student: str) -> Iterator[object]:
    """Each statement by itself, as IPython compiles them."""
    flags = ast.PyCF_ALLOW_TOP_LEVEL_AWAIT
    for cell, node, fault in statements:
        if fault:
            raise fault
        try:
            code = compile(ast.Module([node], []), _source_name(student, cell), "exec", flags)
        except SyntaxError as error:
            raise syntax_fault(error, cell) from None
        flags |= code.co_flags & __future__.annotations.compiler_flag
        yield code


def _source_name(student: str, cell: Cell) -> str:
    return f"<{student}>/{cell.label}"


def _bot_name(statements: Sequence[_Statement]) -> str:
    """my_bot, or else bot, or else the only function that can be one."""
    body = [statement.node for statement in statements]
    last = {n: node for node in body if not isinstance(node, ast.For) for n in bound_names(node)}
    likely = [name for name in BOT_NAMES if name in last][:1]
    takers = {name: taken for name, node in last.items() if (taken := _two_parameters(node))}
    likely = likely or [name for name, taken in takers.items() if taken == ("view", "rng")]
    # Without this, a helper in some other lesson would be taken for the bot.
    if not likely and any(_is_action(inner) for node in body for inner in ast.walk(node)):
        likely = list(takers)
    if len(likely) != 1:
        for statement in statements:
            if statement.fault and "def " in statement.cell.text:
                raise statement.fault
        choice = f"The bot could be {' or '.join(likely[:5])}. Call one of them my_bot."
        raise DoubtError(choice if likely else NO_BOT)
    match last[likely[0]]:
        case ast.FunctionDef(body=[*above, ast.Return(value=ast.Constant(value=EllipsisType()))]):
            if all(isinstance(node, ast.Expr) for node in above):
                raise DoubtError(BLANK)
    return likely[0]


def _is_action(node: ast.AST) -> bool:
    return getattr(node, "attr", getattr(node, "id", "")) in ("Play", "Doubt", "Accept")


def _two_parameters(node: ast.stmt) -> tuple[str, ...]:
    """The two parameters of a function, or of a class's __call__; or nothing."""
    skipped = 0
    if isinstance(node, ast.ClassDef):
        calls = [inner for inner in node.body if getattr(inner, "name", "") == "__call__"]
        node, skipped = calls[0] if calls else node, 1
    if not isinstance(node, ast.FunctionDef):
        return ()
    names = [argument.arg for argument in node.args.args[skipped:]]
    return tuple(names[:2]) if len(names) - len(node.args.defaults) <= 2 <= len(names) else ()
