"""The notebooks that come with the package, and handing them out."""

import os
import re
from pathlib import Path

from doubt_widget.classroom.safe_writing import files_under, save
from doubt_widget.engine import DoubtError

FIRST_NOTEBOOK = "00-play.ipynb"
PACKAGE = Path(__file__).resolve().parent.parent
_HIDDEN = re.compile(r"(^|/)(\.|__)")


def course_files(*, solutions: bool = False) -> dict[str, Path]:
    """Each file of the course, by its name within the course."""
    # A checkout's own come first: an editable install has a stale copy, or none.
    folders = [PACKAGE / "notebooks"]
    if (PACKAGE.parent / "pyproject.toml").is_file():
        folders.insert(0, PACKAGE.parent / "notebooks")
    for folder in folders:
        if FIRST_NOTEBOOK in (files := files_under(folder)):
            return {
                name: path
                for name, path in files.items()
                if not _HIDDEN.search(name) and (solutions or not name.startswith("solutions/"))
            }
    raise DoubtError(f"The notebooks are missing from {PACKAGE}. Install doubt-widget again.")


def copy_course(folder: Path, *, solutions: bool = False) -> list[Path]:
    """Copy the files that `folder` lacks, and return those. Nothing is overwritten."""
    return [
        save(folder / name, source.read_bytes())
        for name, source in course_files(solutions=solutions).items()
        if not os.path.lexists(folder / name)
    ]
