"""Writes the front end's protocol.ts files from the TypedDicts of the table and the room.

It reads the source rather than the classes, which have lost their aliases and comments.
"""

import ast
from collections.abc import Iterator
from pathlib import Path

ROOT = Path(__file__).parents[1]
TARGETS = {
    "doubt_widget/text/messages.py": ROOT / "js/src/messages.ts",
    "doubt_widget/match/protocol.py": ROOT / "js/src/protocol.ts",
    "doubt_widget/room/protocol.py": ROOT / "js/src/room/protocol.ts",
    "doubt_widget/room/board_protocol.py": ROOT / "js/src/board/protocol.ts",
}
HEADER = """\
// Written by scripts/write_protocol.py from {source}. Do not edit.
"""
IMPORTS = {
    "doubt_widget.match.protocol": "protocol",
    "doubt_widget.text": "messages",
    "doubt_widget.room.protocol": "room/protocol",
}
SIMPLE = {
    "str": "string",
    "int": "number",
    "float": "number",
    "bool": "boolean",
    "object": "unknown",
}


def type_of(node: ast.expr) -> str:
    match node:
        case ast.Name(name):
            return SIMPLE.get(name, name)
        case ast.Constant(str(text)):
            return f'"{text}"'
        case ast.Constant() | ast.UnaryOp():
            return ast.unparse(node).lower().replace("none", "null")
        case ast.BinOp(left, ast.BitOr(), right):
            return f"{type_of(left)} | {type_of(right)}"
        case ast.Subscript(ast.Name("Literal"), ast.Tuple(choices)):
            return " | ".join(map(type_of, choices))
        case ast.Subscript(ast.Name("Literal" | "NotRequired"), inner):
            return type_of(inner)
        case ast.Subscript(ast.Name("list"), item):
            return f"Array<{type_of(item)}>"
        case ast.Subscript(ast.Name("dict"), ast.Tuple([key, value])):
            return f"Record<{type_of(key)}, {type_of(value)}>"
        case ast.Subscript(ast.Name("tuple"), ast.Tuple(items)):
            return f"[{', '.join(map(type_of, items))}]"
    raise ValueError(f"Line {node.lineno}: {ast.unparse(node)} has no TypeScript form.")


def comment(text: str | None, indent: str = "") -> list[str]:
    return [f"{indent}/** {' '.join(text.split())} */"] if text else []


def declarations(source: str, up: str) -> Iterator[str]:
    remarks = [line.partition("  # ")[2] for line in source.splitlines()]
    for node in ast.parse(source).body:
        if isinstance(node, ast.ImportFrom) and node.module in IMPORTS:
            names = ", ".join(alias.name for alias in node.names)
            yield f'import type {{ {names} }} from "{up}{IMPORTS[node.module]}";'
        elif isinstance(node, ast.AnnAssign) and node.value:
            yield from ("", *comment(remarks[node.lineno - 1]))
            yield f"export type {type_of(node.target)} = {type_of(node.value)};"
        elif isinstance(node, ast.ClassDef):
            bases = ", ".join(base for base in map(type_of, node.bases) if base != "TypedDict")
            yield from ("", *comment(ast.get_docstring(node)))
            yield f"export interface {node.name}{bases and ' extends ' + bases} {{"
            for field in node.body:
                if isinstance(field, ast.AnnAssign):
                    mark = "?" * ast.unparse(field.annotation).startswith("NotRequired")
                    yield from comment(remarks[field.lineno - 1], "  ")
                    yield f"  {ast.unparse(field.target)}{mark}: {type_of(field.annotation)};"
            yield "}"


def typescript(source: str) -> str:
    up = "./" if TARGETS[source].parent.name == "src" else "../"
    lines = declarations((ROOT / source).read_text(encoding="utf-8"), up)
    return HEADER.format(source=source) + "".join(f"{line}\n" for line in lines)


if __name__ == "__main__":
    for source, target in TARGETS.items():
        target.write_text(typescript(source), encoding="utf-8", newline="\n")
