"""Picking from a notebook the statements that its bot needs.

The rest of a student's notebook opens tables, runs simulations and holds unfinished exercises.
"""

import ast
import re
import symtable
import warnings
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from doubt_widget.classroom.tournament.records import Source
from doubt_widget.engine import DoubtError

BOT_NAMES = ("my_bot", "bot")

_DEFINITIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)
_MAGIC_AROUND_PYTHON = re.compile(r"\A(\s*)%%(?:time|capture|writefile|file)\b.*")
_DEFINED = re.compile(r"^(?:(?:def|class) +(\w+)|(\w+) *=)", re.MULTILINE)


class _Statement(NamedTuple):
    cell: int
    number: int
    reads: set[str]
    writes: set[str]


def parsed(text: str, cell: str) -> ast.Module:
    try:
        with warnings.catch_warnings(action="ignore"):
            return ast.parse(text)
    except SyntaxError as error:
        where = ", ".join(filter(None, [cell, f"line {error.lineno}" if error.lineno else ""]))
        what = f"{type(error).__name__}: {error.msg}"
        raise DoubtError(f"{what} ({where})." if where else f"{what}.") from None
    except (ValueError, RecursionError, MemoryError):
        raise DoubtError("This cannot be read as Python.") from None


def bot_names(body: Sequence[ast.stmt]) -> tuple[str, ...]:
    """The names under which the code may define its bot, best first."""
    bound = {name for node in body if not isinstance(node, ast.For) for name in _bound(node)}
    if named := tuple(name for name in BOT_NAMES if name in bound):
        return named
    defined = {node.name: _takes_two(node) for node in body if isinstance(node, _DEFINITIONS)}
    takers = {name: parameters for name, parameters in defined.items() if parameters}
    likely = [name for name, taken in takers.items() if taken == ("view", "rng")]
    # Without this, a helper in some other lesson would be taken for the bot.
    if not likely and any(_is_action(inner) for node in body for inner in ast.walk(node)):
        likely = list(takers)
    if len(likely) == 1:
        return (likely[0],)
    if likely:
        raise DoubtError(f"The bot could be {' or '.join(likely[:5])}. Call one of them my_bot.")
    raise DoubtError("There is no bot. Define a function my_bot(view, rng).")


def _is_action(node: ast.AST) -> bool:
    return getattr(node, "attr", getattr(node, "id", "")) in ("Play", "Doubt", "Accept")


def needed_for_the_bot(cells: Mapping[int, str]) -> tuple[tuple[Source, ...], tuple[str, ...]]:
    """The statements to run, and the name that the bot then has."""
    texts, bodies, broken = _parse_cells(cells)
    nodes = [node for body in bodies.values() for node in body]
    if BOT_NAMES[0] in broken:
        raise broken[BOT_NAMES[0]]
    try:
        name = bot_names(nodes)[0]
    except DoubtError as error:
        raise next(iter(broken.values()), error) from None
    try:
        kept, names = _needed(list(_statements(bodies, nodes)), name)
    except RecursionError:
        raise DoubtError("The code is nested too deeply.") from None
    for needed in sorted(names & broken.keys()):
        raise broken[needed]
    sources = [
        Source(f"cell {cell}", texts[cell], tuple(s.number for s in kept if s.cell == cell))
        for cell in sorted({statement.cell for statement in kept})
    ]
    return tuple(sources), (name,)


def _parse_cells(
    cells: Mapping[int, str],
) -> tuple[dict[int, str], dict[int, list[ast.stmt]], dict[str, DoubtError]]:
    """Each cell as Python, its statements, and the names last defined in a cell with an error."""
    from IPython.core import inputtransformer2

    magics: Any = inputtransformer2
    texts, bodies, broken = {}, {}, dict[str, DoubtError]()
    for cell, text in cells.items():
        # The comment keeps the line numbers, as IPython drops leading blank lines.
        text = re.sub(r"\A[ \t]*\n", "#\n", _MAGIC_AROUND_PYTHON.sub(r"\1#", text))
        try:
            try:
                bodies[cell] = parsed(text, f"cell {cell}").body
            except DoubtError:
                text = magics.TransformerManager().transform_cell(text)
                bodies[cell] = parsed(text, f"cell {cell}").body
        except (DoubtError, RuntimeError, SyntaxError) as error:
            problem = (
                error if isinstance(error, DoubtError) else DoubtError(f"Cell {cell}: {error}")
            )
            broken |= {a or b: problem for a, b in _DEFINED.findall(text)}
            continue
        texts[cell] = text
        for name in {name for node in bodies[cell] for name in _bound(node)}:
            broken.pop(name, None)
    return texts, bodies, broken


def _statements(
    bodies: Mapping[int, list[ast.stmt]], nodes: Sequence[ast.stmt]
) -> Iterator[_Statement]:
    functions = {node.name: node for node in nodes if isinstance(node, ast.FunctionDef)}
    imports = [node for node in nodes if isinstance(node, ast.Import | ast.ImportFrom)]
    imported = {name for node in imports for name in _bound(node)}
    for cell, body in bodies.items():
        for number, node in enumerate(body):
            writes = _bound(node)
            if not isinstance(node, _DEFINITIONS):
                # A call into a module, like dw.simulate(...), does not change the module.
                writes |= (_changed(node) | _changed_by_calls(node, functions)) - imported
            yield _Statement(cell, number, _globals_read(node), writes)


def _needed(statements: list[_Statement], bot: str) -> tuple[list[_Statement], set[str]]:
    names = {bot, "*", "annotations"}  # Star imports and __future__ bear on everything.
    while True:
        kept = [statement for statement in statements if statement.writes & names]
        wider = names.union(*(statement.reads for statement in kept))
        if wider == names:
            return kept, names
        names = wider


def _bound(node: ast.AST) -> set[str]:
    """The names that a statement sets in the scope where it stands."""
    if isinstance(node, _DEFINITIONS):
        return {node.name}
    if isinstance(node, ast.alias):
        return {node.asname or node.name.partition(".")[0]}
    if isinstance(node, ast.Name):
        return {node.id} if isinstance(node.ctx, ast.Store) else set()
    if isinstance(node, ast.expr) and not isinstance(node, ast.Tuple | ast.List | ast.Starred):
        return set()
    return {name for child in ast.iter_child_nodes(node) for name in _bound(child)}


def _changed(node: ast.AST) -> set[str]:
    """The names changed in place, as by `x[i] = 1`, `x.a = 1` or `x.append(1)`."""
    targets: list[ast.expr] = []
    for inner in ast.walk(node):
        match inner:
            case ast.Subscript(ctx=ast.Store() | ast.Del()) | ast.Attribute(ctx=ast.Store()):
                targets.append(inner)
            case ast.Expr(value=ast.Call(func=ast.Attribute() as method)):
                targets.append(method)
    return _roots(targets)


def _changed_by_calls(node: ast.AST, functions: Mapping[str, ast.FunctionDef]) -> set[str]:
    """What the notebook's own functions change when this statement calls them."""
    names: set[str] = set()
    for call in ast.walk(node):
        if isinstance(call, ast.Call) and (function := functions.get(getattr(call.func, "id", ""))):
            changed = _changed(function)
            names |= changed & _globals_read(function)
            names.update(*(n.names for n in ast.walk(function) if isinstance(n, ast.Global)))
            given = zip(function.args.args, call.args, strict=False)
            names |= _roots(value for parameter, value in given if parameter.arg in changed)
    return names


def _roots(expressions: Iterable[ast.expr]) -> set[str]:
    roots = set()
    for expression in expressions:
        while isinstance(expression, ast.Attribute | ast.Subscript):
            expression = expression.value
        if isinstance(expression, ast.Name):
            roots.add(expression.id)
    return roots


def _globals_read(node: ast.stmt) -> set[str]:
    try:
        with warnings.catch_warnings(action="ignore"):
            scopes = [symtable.symtable(ast.unparse(node), "", "exec")]
    except (SyntaxError, ValueError):  # Running it will say why.
        return set()
    names = set()
    for scope in scopes:
        scopes += scope.get_children()
        names |= {s.get_name() for s in scope.get_symbols() if s.is_referenced() and s.is_global()}
    return names


def _takes_two(node: ast.stmt) -> tuple[str, ...]:
    """The two parameters of a function, or of a class's __call__; or nothing."""
    skipped = 0
    if isinstance(node, ast.ClassDef):
        calls = [inner for inner in node.body if getattr(inner, "name", "") == "__call__"]
        node, skipped = calls[0] if calls else node, 1
    if not isinstance(node, ast.FunctionDef):
        return ()
    names = [argument.arg for argument in node.args.args[skipped:]]
    return tuple(names[:2]) if len(names) - len(node.args.defaults) <= 2 <= len(names) else ()
