"""Picking from a student's code the statements that the bot needs.

The rest of a notebook opens tables, runs simulations and holds unfinished exercises. Going down
the statements, this keeps for each name the statements that gave it its present value.
"""

import ast
import symtable
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field

_DEFINITIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)

_FUNCTIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.Lambda)
_IMPORTS = (ast.Import, ast.ImportFrom)
_Part = tuple[str, str]  # A name, and a key or an attribute of its value, or else _WHOLE.
_EVERYTHING = "*"  # Stands for what any statement may rely on: star imports, sys.path, __future__.
_WHOLE = ""
_CHANGE_THEIR_ARGUMENT = {"shuffle", "setattr", "heapify", "heappush", "insort", "fill_diagonal"}
_ONLY_LOOK = {"copy", "get", "items", "keys", "values", "head", "summary", "plot"}


@dataclass
class _Value:
    # The statements that made it, as bits, kept apart for each part such as ["p"] or .p.
    made_by: defaultdict[str, int] = field(default_factory=lambda: defaultdict(int))
    reads_when_called: set[str] = field(default_factory=set)
    part_of: set[str] = field(default_factory=set)  # After row = table[0], row is part of table.
    definition: ast.stmt | None = None


def needed_statements(body: Sequence[ast.stmt], bot: str, *, is_script: bool) -> list[int]:
    """The places in `body` of the statements to run.

    A script is run whole, less any loop that only tries values which are then set for good.
    """
    names = _Names()
    needs = [names.follow(node, 1 << place) for place, node in enumerate(body)]
    read = names.reached({bot, _EVERYTHING})
    needed = names.makers(read)
    if not is_script:
        return [place for place in range(len(body)) if needed >> place & 1]
    tuning = sum(
        1 << place
        for place, node in enumerate(body)
        if not needed >> place & 1
        and isinstance(node, ast.For | ast.While)
        and read & _roots(_targets(node))
    )
    return [place for place, made_by in enumerate(needs) if not made_by & tuning]


def bound_names(node: ast.AST) -> set[str]:
    """The names that a statement sets in the scope where it stands."""
    match node:
        case ast.FunctionDef() | ast.AsyncFunctionDef() | ast.ClassDef():
            return {node.name}
        case ast.alias():
            return {node.asname or node.name.partition(".")[0]}
        case ast.Name(ctx=ast.Store()) | ast.MatchAs(name=str(), pattern=None):
            return {node.id if isinstance(node, ast.Name) else str(node.name)}
        case ast.Lambda() | ast.comprehension() | ast.AnnAssign(value=None):
            return set()
    return {name for child in ast.iter_child_nodes(node) for name in bound_names(child)}


class _Names:
    """The values of a notebook's names, as its statements are run from the top."""

    def __init__(self) -> None:
        self._values: defaultdict[str, _Value] = defaultdict(_Value)

    def reached(self, names: Iterable[str]) -> set[str]:
        """These names, and all that calling them now would read."""
        found = list(names)
        seen = set(found)
        for name in found:
            found += (new := self._values[name].reads_when_called - seen)
            seen |= new
        return seen

    def makers(self, names: Iterable[str]) -> int:
        bits = 0
        for name in names:
            for made_by in self._values[name].made_by.values():
                bits |= made_by
        return bits

    def follow(self, node: ast.stmt, bit: int) -> int:
        """Note what the statement sets and changes, and return all that it needs."""
        reads, replaced_part = _globals_read(node), None
        match node:
            case ast.Assign(targets=[target]) if part := _part(target):
                reads, replaced_part = _globals_read(node.value), part
        at_once = list(_run_at_once(node))
        now = reads & {inner.id for inner in at_once if isinstance(inner, ast.Name)}
        has_calls = any(isinstance(inner, ast.Call) or _decorators(inner) for inner in at_once)
        in_functions = [_globals_read(inner) for inner in at_once if isinstance(inner, _FUNCTIONS)]
        if has_calls and not isinstance(node, _DEFINITIONS):
            now = reads  # As in max(grid, key=lambda p: win_rate(p)).
        needs = bit | self.makers(self.reached(now) if has_calls else now)
        later = set[str]().union(
            *in_functions, *(self._values[name].reads_when_called for name in now)
        )
        for inner in at_once:
            self._note_origin(inner)
        changed = self._changed_in_place(at_once, set())
        if replaced_part:
            self._values[replaced_part[0]].made_by.pop(replaced_part[1], None)
        for name in _replaced_names(node):
            self._values[name] = _Value(part_of=self._values[name].part_of, definition=node)
        for name, part_name in changed | {(name, _WHOLE) for name in bound_names(node)}:
            self._values[name].made_by[part_name] |= needs
            self._values[name].reads_when_called |= later
        return needs

    def _note_origin(self, node: ast.AST) -> None:
        match node:
            case ast.For(target=target, iter=whole) | ast.Assign(targets=[target], value=whole):
                for name in bound_names(target):
                    self._values[name].part_of = _roots([whole])
            case ast.Import() | ast.ImportFrom():  # Even one inside a `try`.
                for name in bound_names(node):
                    self._values[name].definition = node

    def _changed_in_place(self, nodes: Iterable[ast.AST], called: set[str]) -> set[_Part]:
        """What is changed by `x[i] = 1` or `x.append(1)`, here or in the functions called."""
        changed: set[_Part] = set()
        for node in nodes:
            match node:
                case ast.Subscript(ctx=ast.Store() | ast.Del()) | ast.Attribute(ctx=ast.Store()):
                    changed |= {_part(node) or (name, _WHOLE) for name in _roots([node])}
                case ast.Expr(value=ast.Call() as call) | ast.Assign(value=ast.Call() as call):
                    changed |= {(name, _WHOLE) for name in self._changed_by_method(call)}
                case ast.ImportFrom(module="__future__"):
                    changed.add((_EVERYTHING, _WHOLE))
                case ast.Global(names=names):
                    changed |= {(name, _WHOLE) for name in names}
                case ast.Call(func=ast.Name(id=name)) if name not in called:
                    changed |= self._changed_by_function(name, node.args, called)
            for decorator in _roots(_decorators(node)):
                changed |= self._changed_by_function(decorator, [], called)
        wholes = {whole for name, _ in changed for whole in self._values[name].part_of}
        return changed | {(whole, _WHOLE) for whole in wholes}

    def _changed_by_method(self, call: ast.Call) -> set[str]:
        method = getattr(call.func, "attr", getattr(call.func, "id", ""))
        if method in _CHANGE_THEIR_ARGUMENT:
            return _roots(call.args[:1])
        if not isinstance(call.func, ast.Attribute) or method in _ONLY_LOOK:
            return set()
        if ast.unparse(call.func).startswith("sys.path."):
            return {_EVERYTHING}
        # A call into a module, like dw.simulate(...), does not change the module.
        return {
            name
            for name in _roots([call.func])
            if method == "seed" or not isinstance(self._values[name].definition, _IMPORTS)
        }

    def _changed_by_function(
        self, name: str, arguments: Sequence[ast.expr], called: set[str]
    ) -> set[_Part]:
        function = self._values[name].definition
        if not isinstance(function, _DEFINITIONS):
            return set()
        called.add(name)
        inside = self._changed_in_place(ast.walk(function), called)
        parameters = [node.arg for node in ast.walk(function) if isinstance(node, ast.arg)]
        local = set(parameters).union(*map(bound_names, function.body)) - _globals_read(function)
        local -= {n for g in ast.walk(function) if isinstance(g, ast.Global) for n in g.names}
        given = zip(parameters, arguments, strict=False)
        passed = _roots(value for parameter, value in given if parameter in dict(inside))
        return {part for part in inside if part[0] not in local} | {(n, _WHOLE) for n in passed}


def _run_at_once(node: ast.AST) -> Iterator[ast.AST]:
    """The node and all within it, less the bodies of functions, which run when called."""
    yield node
    is_function = isinstance(node, _FUNCTIONS)
    for name, value in ast.iter_fields(node):
        if not (is_function and name == "body"):
            for child in value if isinstance(value, list) else [value]:
                if isinstance(child, ast.AST):
                    yield from _run_at_once(child)


def _targets(node: ast.AST) -> list[ast.AST]:
    return [inner for inner in ast.walk(node) if isinstance(getattr(inner, "ctx", 0), ast.Store)]


def _decorators(node: ast.AST) -> list[ast.expr]:
    return node.decorator_list if isinstance(node, _DEFINITIONS) else []


def _replaced_names(node: ast.stmt) -> set[str]:
    """The names whose earlier value is gone for certain once the statement has run."""
    match node:
        case ast.Import(names=[ast.alias(name=name, asname=None)]) if "." in name:
            return set()  # It adds to the package, as a star import adds to the names.
    is_certain = isinstance(node, (*_DEFINITIONS, *_IMPORTS, ast.Assign, ast.AnnAssign))
    return bound_names(node) - {_EVERYTHING} if is_certain else set()


def _part(node: ast.AST) -> _Part | None:
    match node:
        case ast.Subscript(value=ast.Name(id=name), slice=ast.Constant(value=key)):
            return name, repr(key)
        case ast.Attribute(value=ast.Name(id=name), attr=attribute):
            return name, f".{attribute}"
    return None


def _roots(expressions: Iterable[ast.AST]) -> set[str]:
    roots = set()
    for expression in expressions:
        while isinstance(expression, ast.Attribute | ast.Subscript):
            expression = expression.value
        if isinstance(expression, ast.Name):
            roots.add(expression.id)
    return roots


def _globals_read(node: ast.AST) -> set[str]:
    try:
        scopes = [symtable.symtable(ast.unparse(node), "", "exec")]
    except (SyntaxError, ValueError):  # Compiling it will say why.
        return set()
    names = {
        inner.target.id
        for inner in ast.walk(node)
        if isinstance(inner, ast.AugAssign) and isinstance(inner.target, ast.Name)
    } & bound_names(node)
    for scope in scopes:
        scopes += scope.get_children()
        names |= {s.get_name() for s in scope.get_symbols() if s.is_referenced() and s.is_global()}
    return names
