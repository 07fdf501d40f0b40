"""Wheels for the browser's Python, packed from the packages that are installed here.

So the site needs no package index, and each widget's Python matches its front end.
"""

from collections.abc import Collection, Iterable
from importlib import metadata
from pathlib import Path

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from doubt_widget.classroom.materials import PACKAGE
from doubt_widget.classroom.safe_writing import files_under
from doubt_widget.engine import DoubtError

PROJECT = "doubt-widget"
# The kernel brings stand-ins for these.
IN_THE_KERNEL = ("ipykernel", "widgetsnbextension")
# The metadata and the licences, without what the installer noted of this computer.
_NOTICES = ("METADATA", "LICEN", "COPYING", "NOTICE", "ENTRY_")
_COMPILED = (".so", ".pyd", ".dylib", ".dll", ".pyc")
_WHEEL = b"Wheel-Version: 1.0\nGenerator: doubt-widget\nRoot-Is-Purelib: true\nTag: py3-none-any\n"


def needed(names: Iterable[str], python: str, provided: Collection[str]) -> dict[str, list[str]]:
    """`names` and all that they need in a browser, each with what it needs directly."""
    browser = {
        "sys_platform": "emscripten",
        "platform_system": "Emscripten",
        "os_name": "posix",
        "python_version": python,
        "python_full_version": f"{python}.0",
        "extra": "",
    }
    found: dict[str, list[str]] = {}
    waiting = list(names)
    for name in waiting:
        if name not in found and name not in provided:
            required = [
                canonicalize_name(requirement.name)
                for requirement in map(Requirement, _distribution(name).requires or ())
                if not requirement.marker or requirement.marker.evaluate(browser)
            ]
            found[name] = [each for each in required if each not in IN_THE_KERNEL]
            waiting += found[name]
    return found


def pack(name: str, folder: Path) -> Path:
    """Write a pure-Python wheel of the installed package `name`."""
    from wheel.wheelfile import WheelFile  # type: ignore[import-untyped]  # Of the extra "site".

    stem = _stem(name)
    wheel = folder / f"{stem}-py3-none-any.whl"
    with WheelFile(wheel, "w") as archive:
        for inner, path in pure_files(name).items():
            archive.writestr(inner, path.read_bytes())
        archive.writestr(f"{stem}.dist-info/WHEEL", _WHEEL)
    return wheel


def pure_files(name: str) -> dict[str, Path]:
    """An installed package's Python, data and licences, by their paths in a wheel."""
    distribution, stem = _distribution(name), _stem(name)
    files = _own_files() if name == PROJECT else {}
    for file in distribution.files or ():
        top, _, inner = file.as_posix().partition("/")
        if top.endswith(".dist-info"):
            if inner.upper().startswith(_NOTICES):
                files[f"{stem}.dist-info/{inner}"] = Path(file.locate())
        # A package that has compiled speed-ups here carries their Python too.
        elif name != PROJECT and top != ".." and file.suffix not in _COMPILED:
            files[file.as_posix()] = Path(file.locate())
    return {inner: path for inner, path in files.items() if path.is_file()}


def _stem(name: str) -> str:
    return f"{name.replace('-', '_')}-{_distribution(name).version}"


def _distribution(name: str) -> metadata.Distribution:
    try:
        distribution = metadata.distribution(name)
    except metadata.PackageNotFoundError:
        raise DoubtError(f"The site needs the package {name}. Install it with pip.") from None
    if not distribution.files:
        raise DoubtError(f"{name} does not list its files. Build in a virtual environment.")
    return distribution


def _own_files() -> dict[str, Path]:
    """This package's files, without the notebooks and so without their solutions.

    They are read from its folder, as an editable install lists none of them.
    """
    return {
        f"{PACKAGE.name}/{name}": path
        for name, path in files_under(PACKAGE).items()
        if not name.startswith("notebooks/") and "__pycache__" not in name
    }
