"""Builds the page: a table for any web host, whose Python runs in the browser."""

import json
import os
from collections.abc import Mapping
from hashlib import sha256
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from doubt_widget.classroom.materials import PACKAGE
from doubt_widget.classroom.printing.rules_sheet import rules_sheet
from doubt_widget.classroom.safe_writing import Output, files_under
from doubt_widget.classroom.site import wheels
from doubt_widget.classroom.site.pyodide import copy_pyodide
from doubt_widget.display import render
from doubt_widget.engine import PRESETS, DoubtError, rules_text
from doubt_widget.engine.files import as_path
from doubt_widget.text import LANGUAGES, language

PYTHON = "3.14"
CDN = "https://cdn.jsdelivr.net/pyodide/v314.0.8/full/"
STATIC = PACKAGE / "page" / "static"
# The parts of the package that a table needs, and the kinds of file in them.
PARTS = ("text", "display", "engine", "probability", "bots", "match", "series", "page")
CODE, WEIGHTS = (".py", ".pyi", ".mo", ".json"), ".npz"
MANIFEST = {
    "name": "I Doubt It",
    "start_url": "index.html",
    "display": "standalone",
    "background_color": "#17694a",
    "theme_color": "#17694a",
    "icons": [
        {"src": "icon.png", "sizes": "512x512", "type": "image/png", "purpose": "any maskable"}
    ],
}


def build_page(
    folder: str | os.PathLike[str], *, pyodide: str | os.PathLike[str] | None = None
) -> Path:
    """Build the page in `folder`, which is new, empty or an earlier page, and return its path.

    Browsers fetch Pyodide from its makers' CDN, unless `pyodide` names an unpacked copy to put
    beside the page.
    """
    out = Output(as_path(folder).absolute(), "page")
    check_folder(out, "page")
    try:
        files = page_files(None if pyodide is None else as_path(pyodide))
    except OSError as error:
        raise DoubtError(f"Cannot build the page: {error}.") from error
    out.write(files)
    return out.folder


def check_folder(out: Output, what: str) -> None:
    """Refuse a folder that is neither new, nor empty, nor written by the same command."""
    if out.folder.is_file():
        raise DoubtError(f"{out.folder} is a file. Give a new or empty folder for the {what}.")
    if not out.earlier and any(out.folder.glob("[!.]*")):
        raise DoubtError(
            f"{out.folder} holds other files. Give a new or empty folder for the {what}."
        )
    out.check()


def page_files(pyodide: Path | None) -> dict[str, bytes]:
    """Every file of the page, by its path.

    Code is in folders that are named for their contents, so no cache can mix two releases.
    """
    app, code = _in_own_folder("app", _code())
    python, runtime = (CDN, {}) if pyodide is None else _in_own_folder("pyodide", _copied(pyodide))
    sources = {"app": app, "pyodide": python}
    plain = {
        "index.html": _index(sources).encode(),
        "manifest.json": json.dumps(MANIFEST).encode(),
        "icon.png": (STATIC / "icon.png").read_bytes(),
        **{
            f"rules/{key}-{each}.html": rules_sheet(key, language=each).html.encode()
            for key in PRESETS
            for each in LANGUAGES
        },
    }
    offline = sources | {"fixed": [*code], "changing": [*plain], "edition": _digest(plain)}
    worker = (
        f"const PAGE = {json.dumps(offline)};\n".encode() + (STATIC / "offline.js").read_bytes()
    )
    # The index and the service worker come last, so that neither names a file that is not there.
    return runtime | code | plain | {"offline.js": worker}


def _code() -> dict[str, bytes]:
    """The scripts, the Python that a table starts with, and the extras that can come later."""
    ours = {
        name: path
        for name, path in wheels.pure_files(wheels.PROJECT).items()
        if name.startswith(f"{PACKAGE.name}/")
        and (path.parent == PACKAGE or name.split("/")[1] in PARTS)
    }
    first = {name: path for name, path in ours.items() if path.suffix in CODE}
    later = {name: path for name, path in ours.items() if path.suffix == WEIGHTS}
    for package in wheels.needed(["beautifulsoup4"], PYTHON, ()):  # It detects a file's encoding.
        later |= wheels.pure_files(package)
    return {
        **{name: (STATIC / name).read_bytes() for name in ("page.js", "worker.js")},
        # Some hosts refuse to serve a .py file, or run it.
        "sitecustomize.txt": (STATIC.parent / "sitecustomize.py").read_bytes(),
        "python.zip": _zipped(first | wheels.pure_files("lazy-loader")),
        "extras.zip": _zipped(later),
    }


def _copied(pyodide: Path) -> dict[str, bytes]:
    with TemporaryDirectory(prefix="doubt-widget-", ignore_cleanup_errors=True) as name:
        copy_pyodide(pyodide, Path(name, "pyodide"), PYTHON, ["numpy"], [])
        return {
            inner: path.read_bytes() for inner, path in files_under(Path(name, "pyodide")).items()
        }


def _index(sources: Mapping[str, str]) -> str:
    """The page's HTML. It holds every language, since it is read before any script has come."""
    loading, about = {}, {}
    for code in LANGUAGES:
        with language(code):
            goals = {key: rules_text.welcome(rules.options()) for key, rules in PRESETS.items()}
            loading[code] = render("play/loading.html", goals=goals)
            about[code] = render("play/about.html", presets=PRESETS, names=rules_text.NAMES)
    return str(render("play/index.html", sources=sources, loading=loading, about=about))


def _zipped(files: Mapping[str, Path]) -> bytes:
    """A zip without dates, so that the same files always give the same bytes."""
    buffer = BytesIO()
    with ZipFile(buffer, "w") as archive:
        for name, path in sorted(files.items()):
            archive.writestr(ZipInfo(name), path.read_bytes(), ZIP_DEFLATED, compresslevel=9)
    return buffer.getvalue()


def _in_own_folder(prefix: str, files: Mapping[str, bytes]) -> tuple[str, dict[str, bytes]]:
    folder = f"{prefix}-{_digest(files)}/"
    return folder, {folder + name: content for name, content in files.items()}


def _digest(files: Mapping[str, bytes]) -> str:
    return sha256(b"".join(sha256(content).digest() for content in files.values())).hexdigest()[:10]
