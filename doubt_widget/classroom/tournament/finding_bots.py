"""Finding which name in a student's code is the bot, without running the code."""

import ast
import re
from collections.abc import Iterator, Sequence
from types import EllipsisType
from typing import NamedTuple

from doubt_widget.classroom.tournament.code_files import statements_of
from doubt_widget.classroom.tournament.jobs import BLANK, Cell
from doubt_widget.engine import DoubtError

NO_BOT = "There is no bot. Define a function my_bot(view, rng)."
EARLIER_DRAFT = "The latest my_bot cannot be read, so an earlier one played."

_DEFINES_MY_BOT = re.compile(r"^\s*((def|class) +my_bot\b|my_bot *=)", re.M)
_BUILT_IN = re.compile(r"bot = (\w+\.)?bots\.get\(")


class NoBotError(DoubtError):
    """The code can be read, and has nothing like a bot."""


class FoundBot(NamedTuple):
    name: str
    note: str  # Says what else the student may have meant to play.


def find_bot(cells: Sequence[Cell]) -> FoundBot:
    """The cells' bot: my_bot, or else bot, or else the only function that can be one.

    A DoubtError says why there is none, or that the bot is still blank.
    """
    statements: list[ast.stmt] = []
    faults: dict[str, DoubtError] = {}  # By the text of each cell that is not Python.
    is_latest_broken = False  # Of the cells that define my_bot.
    for cell in cells:
        try:
            statements += statements_of(cell)
        except DoubtError as fault:
            if not cell.label:
                raise
            faults[cell.text] = fault
        if _DEFINES_MY_BOT.search(cell.text):
            is_latest_broken = cell.text in faults
    # The variable of `for bot in tips:` is no bot of the student's own.
    outside_loops = (statement for statement in statements if not isinstance(statement, ast.For))
    definitions = {name: node for node in outside_loops for name in _bound_names(node)}
    likely = _likely_bots(definitions, statements)
    has_my_bot = "my_bot" in definitions and not _is_blank(definitions["my_bot"])
    for text, syntax_fault in faults.items():
        # Another function must not play for a my_bot that has a typing mistake.
        is_the_bot = not has_my_bot and _DEFINES_MY_BOT.search(text)
        if is_the_bot or ("def " in text and len(likely) != 1):
            raise syntax_fault
    if len(likely) == 1:
        if _is_blank(definitions[likely[0]]):
            raise DoubtError(BLANK)
        notes = [EARLIER_DRAFT] if is_latest_broken else []
        if later := _later_bots(likely[0], definitions, statements):
            notes.append(f"{likely[0]} played, and not {' or '.join(later[:5])}.")
        return FoundBot(likely[0], " ".join(notes))
    if likely:
        raise DoubtError(f"The bot could be {' or '.join(likely[:5])}. Call one of them my_bot.")
    raise NoBotError(NO_BOT)


def _likely_bots(definitions: dict[str, ast.stmt], statements: list[ast.stmt]) -> list[str]:
    """The names that are likeliest to be the bot, given the last statement that sets each name."""
    parameters = {name: _two_parameters(node) for name, node in definitions.items()}
    usual = [name for name, pair in parameters.items() if pair == ("view", "rng")]
    if "my_bot" in definitions:
        return ["my_bot"]
    # Beside a function of the student's own, a built-in bot is there to play against.
    if "bot" in definitions and not (usual and _BUILT_IN.match(ast.unparse(definitions["bot"]))):
        return ["bot"]
    if usual:
        return usual
    # Without an action in the code, a helper in some other lesson would be taken for the bot.
    if any(_is_action(node) for statement in statements for node in ast.walk(statement)):
        return [name for name, pair in parameters.items() if pair]
    return []


def _later_bots(
    bot: str, definitions: dict[str, ast.stmt], statements: list[ast.stmt]
) -> list[str]:
    """The functions of (view, rng) that are defined after the bot, and that it does not use."""
    later = statements[statements.index(definitions[bot]) + 1 :]
    used = {node.id for node in ast.walk(definitions[bot]) if isinstance(node, ast.Name)}
    return [
        name
        for name, node in definitions.items()
        if node in later and name not in used and _two_parameters(node) == ("view", "rng")
    ]


def _bound_names(node: ast.AST) -> Iterator[str]:
    """The names that a statement sets in the scope where it stands."""
    match node:
        case ast.FunctionDef() | ast.AsyncFunctionDef() | ast.ClassDef():
            yield node.name
        case ast.alias():
            yield node.asname or node.name.partition(".")[0]
        case ast.Name(ctx=ast.Store()):
            yield node.id
        case ast.Lambda() | ast.comprehension() | ast.AnnAssign(value=None):
            pass
        case _:
            for child in ast.iter_child_nodes(node):
                yield from _bound_names(child)


def _is_blank(definition: ast.stmt) -> bool:
    """Whether it is a function that does nothing but return the `...` of an exercise."""
    match definition:
        case ast.FunctionDef(body=[*above, ast.Return(value=ast.Constant(value=EllipsisType()))]):
            return all(isinstance(node, ast.Expr) for node in above)
    return False


def _is_action(node: ast.AST) -> bool:
    match node:
        case ast.Attribute(attr=name) | ast.Name(id=name):
            return name in ("Play", "Doubt", "Accept")
    return False


def _two_parameters(definition: ast.stmt) -> tuple[str, ...]:
    """The first two parameters of a function or a class's __call__, if it can take just two."""
    match definition:
        case ast.FunctionDef(args=arguments):
            parameters = arguments.args
        case ast.ClassDef(body=body):
            calls = [n for n in body if isinstance(n, ast.FunctionDef) and n.name == "__call__"]
            if not calls:
                return ()
            arguments = calls[0].args
            parameters = arguments.args[1:]  # Without self.
        case _:
            return ()
    required = len(parameters) - len(arguments.defaults)
    if required > 2 or len(parameters) < 2:
        return ()
    return parameters[0].arg, parameters[1].arg
