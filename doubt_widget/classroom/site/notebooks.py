"""The course's notebooks, adapted to the browser's Python."""

import json
import re
from pathlib import Path
from typing import Any

from doubt_widget.classroom.materials import course_files
from doubt_widget.classroom.safe_writing import save

# These need none of the lab's packages. They run on any site, and start much sooner without them.
PURE_NOTEBOOKS = ("00-", "01-", "02-", "03-", "05-", "quiz")
ROOM_NOTEBOOK = "08-"  # A room opens a port, which no browser's Python can.
LAB_PACKAGES = ("pandas", "matplotlib", "joblib", "tqdm", "cloudpickle")
_KERNEL = {"name": "python", "display_name": "Python (Pyodide)", "language": "python"}
_IMPORTS_US = re.compile(r"^(import|from) doubt_widget\b", re.MULTILINE)
_LINK = re.compile(r"\[(?P<words>[^]]*)\]\((?P<path>[^)]*\.ipynb)\)")


def lay_out_course(folder: Path, *, solutions: bool, has_lab: bool) -> dict[str, str]:
    """Copy the notebooks that the site can run, and return each one's title by its path."""
    files = course_files(solutions=solutions)
    left_out = {
        file.name
        for file in files.values()
        if file.name.startswith(ROOM_NOTEBOOK) or (_needs_lab(file) and not has_lab)
    }
    titles = {}
    for name, file in files.items():
        if file.name in left_out:
            continue
        content = file.read_bytes()
        if file.suffix == ".ipynb":
            notebook = _adapted(json.loads(content), _needs_lab(file), left_out)
            titles[name] = notebook["cells"][0]["source"].split("\n")[0].strip("# ")
            content = json.dumps(notebook, indent=1).encode()
        save(folder / name, content)
    return titles


def _needs_lab(file: Path) -> bool:
    return file.suffix == ".ipynb" and not file.name.startswith(PURE_NOTEBOOKS)


def _adapted(notebook: dict[str, Any], needs_lab: bool, left_out: set[str]) -> dict[str, Any]:
    def unlinked(link: re.Match[str]) -> str:
        return f"{link['words']} (not on this site)" if link["path"] in left_out else link[0]

    packages = " ".join(["doubt-widget", *(LAB_PACKAGES if needs_lab else ())])
    for cell in notebook["cells"]:
        source = "".join(cell["source"])
        if cell["cell_type"] == "markdown":
            source = _LINK.sub(unlinked, source)
        elif _IMPORTS_US.search(source):
            # Not in a cell of its own, so that the notebook's instructions still hold.
            source = f"%pip install -q {packages}\n{source}"
        cell["source"] = source
    notebook["metadata"]["kernelspec"] = _KERNEL
    return notebook
