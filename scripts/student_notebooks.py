"""Derive the students' lessons from the solved ones, or check with --check that they are fresh.

In a solved lesson,

- a cell tagged `solution` is left out;
- `name = anything  # solution` becomes `name = ...`, and `return anything  # solution` becomes
  `return ...`;
- the lines from `# begin solution` to `# end solution` become their last statement, blanked in
  the same way.
"""

import argparse
import json
import re
import sys
from pathlib import Path
from typing import Any

NOTEBOOKS = Path(__file__).resolve().parent.parent / "notebooks"

_LINE = re.compile(r"^( *)(\w+ =|return) .*  # solution$", re.MULTILINE)
_BLOCK = re.compile(r"^( *)# begin solution\n(.*?)\n *# end solution$", re.MULTILINE | re.DOTALL)
_MARKER = re.compile(r"#\s*(begin |end )?solution", re.IGNORECASE)


def blanked(source: str) -> str:
    """The code of a cell without its solutions."""
    source = _LINE.sub(r"\1\2 ...", _BLOCK.sub(_blank_block, source))
    if _MARKER.search(source):
        raise ValueError(f"A solution is not marked in a way that can be blanked:\n{source}")
    return source


def _blank_block(block: re.Match[str]) -> str:
    indent, body = block.groups()
    statements = re.findall(rf"^{indent}(\w+ =|return) ", body, re.MULTILINE)
    return f"{indent}{statements[-1]} ..." if statements else block[0]


def for_students(solved: str) -> str:
    """The text of a solved notebook, without its solutions and outputs."""
    notebook = json.loads(solved)
    kept = [
        cell for cell in notebook["cells"] if "solution" not in cell["metadata"].get("tags", ())
    ]
    notebook["cells"] = [_student_cell(cell) for cell in kept]
    notebook["metadata"].pop("widgets", None)
    return json.dumps(notebook, indent=1, ensure_ascii=False, sort_keys=True) + "\n"


def _student_cell(cell: dict[str, Any]) -> dict[str, Any]:
    source = "".join(cell["source"])
    if cell["cell_type"] == "code":
        source, cell = blanked(source), {**cell, "outputs": [], "execution_count": None}
    return {**cell, "source": source.splitlines(keepends=True)}


def main(arguments: list[str] | None = None, folder: Path = NOTEBOOKS) -> int:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--check", action="store_true", help="change nothing; fail if any is stale")
    check = parser.parse_args(arguments).check
    stale = []
    for solved in sorted(folder.glob("solutions/[0-9]*.ipynb")):
        target, text = folder / solved.name, for_students(solved.read_text(encoding="utf-8-sig"))
        if not target.exists() or target.read_text(encoding="utf-8") != text:
            stale.append(target.name)
            if not check:
                target.write_text(text, encoding="utf-8", newline="\n")
    if stale:
        remedy = "Run scripts/student_notebooks.py to refresh" if check else "Wrote"
        print(f"{remedy} {', '.join(stale)}")
    return int(check and bool(stale))


if __name__ == "__main__":
    sys.exit(main())
