"""The notebooks that come with the package, and handing them out."""

import shutil
from pathlib import Path

from doubt_widget.classroom.output import make_folder
from doubt_widget.engine import DoubtError

FIRST_NOTEBOOK = "00-play.ipynb"
PACKAGE = Path(__file__).resolve().parent.parent


def notebooks_folder() -> Path:
    # A checkout's own come first: an editable install has a stale copy, or none.
    beside_a_checkout = (PACKAGE.parent / "pyproject.toml").is_file()
    for folder in [PACKAGE.parent / "notebooks"] * beside_a_checkout + [PACKAGE / "notebooks"]:
        if (folder / FIRST_NOTEBOOK).is_file():
            return folder
    raise DoubtError(f"The notebooks are missing from {PACKAGE}. Install doubt-widget again.")


def course_files(*, solutions: bool = False) -> dict[Path, Path]:
    """Each file of the course, by its path within the course."""
    folder = notebooks_folder()
    files = {path.relative_to(folder): path for path in sorted(folder.rglob("*")) if path.is_file()}
    return {
        name: path
        for name, path in files.items()
        if not any(part.startswith((".", "__")) for part in name.parts)
        and (solutions or name.parts[0] != "solutions")
    }


def copy_course(folder: Path, *, solutions: bool = False) -> list[Path]:
    """Copy the files that `folder` lacks, and return those. Nothing is overwritten."""
    copied = []
    for name, source in course_files(solutions=solutions).items():
        target = folder / name
        make_folder(target.parent)
        if _copy_if_new(source, target):
            copied.append(target)
    return copied


def _copy_if_new(source: Path, target: Path) -> bool:
    if target.is_symlink() or target.exists():
        return False
    try:
        with source.open("rb") as original, target.open("xb") as copy:
            shutil.copyfileobj(original, copy)
    except FileExistsError:
        return False
    except OSError as error:
        if target.exists():  # Half a notebook would never be replaced.
            target.unlink()
        raise DoubtError(f"Cannot write {target}: {error.strerror}.") from error
    return True
