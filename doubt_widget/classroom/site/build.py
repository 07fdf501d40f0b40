"""Laying out what JupyterLite builds a site from, and putting the result in its place."""

import json
import os
import shutil
import subprocess
import sys
from html import escape
from importlib import import_module, metadata
from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.parse import quote

from doubt_widget.classroom.materials import FIRST_NOTEBOOK, course_files, make_folder
from doubt_widget.classroom.pages import Page, as_path, draw_cards
from doubt_widget.engine import DoubtError, parse_cards

MARKER = ".doubt-widget-site"
# The notebooks that need no compiled package start much sooner without these.
LAB_PACKAGES = ("pandas", "matplotlib", "joblib", "tqdm", "cloudpickle")
PURE_NOTEBOOKS = ("00-", "01-", "02-", "03-", "05-", "quiz")
KERNEL_PACKAGES = ("micropip", "ipython", "jedi", "traitlets", "typing-extensions")
# Each of these distributions carries a JupyterLab extension that the site needs.
EXTENSIONS = {
    "anywidget": "anywidget",
    "jupyterlab_widgets": "@jupyter-widgets/jupyterlab-manager",
    "jupyterlite-pyodide-kernel": "@jupyterlite/pyodide-kernel-extension",
}
STORES = ("asyncStorage", "memoryStorageDriver")
KERNEL_PLUGIN = "@jupyterlite/pyodide-kernel-extension:kernel"


def build_site(
    folder: str | os.PathLike[str],
    *,
    solutions: bool = False,
    pyodide: str | os.PathLike[str] | None = None,
) -> Path:
    """Build the site in `folder`, which is new, empty or an earlier site, and return its path.

    Students' browsers fetch Pyodide from its makers' CDN, unless `pyodide` names an unpacked
    copy to put in the site.
    """
    if not all(map(find_spec, ("jupyterlite_core", "jupyterlite_pyodide_kernel"))):
        raise DoubtError(
            'Building a site needs the extra "site". In the project\'s folder, run: '
            'pip install ".[site]"'
        )
    out = as_path(folder).absolute()
    earlier = _earlier_site(out)
    with TemporaryDirectory(prefix="doubt-widget-", ignore_cleanup_errors=True) as name:
        source, built = Path(name, "source"), Path(name, "built")
        _lay_out_python(source, None if pyodide is None else as_path(pyodide))
        notebooks = _lay_out_course(source / "files", solutions)
        _write_settings(source)
        _run_jupyterlite(source, built)
        _front_page(notebooks).save(built / "index.html")
        _move_into_place(built, out, earlier)
    return out


def _earlier_site(out: Path) -> list[str]:
    """What an earlier build left in `out`. No other file there is ever removed or replaced."""
    if (out / MARKER).is_file():
        listed = (out / MARKER).read_text(encoding="utf-8", errors="replace").splitlines()
        return [path.name for path in out.iterdir() if path.name in listed]
    if out.exists() and not out.is_dir():
        raise DoubtError(f"{out} is a file. Give a new or empty folder for the site.")
    if out.exists() and any(not path.name.startswith(".") for path in out.iterdir()):
        raise DoubtError(f"{out} holds other files. Give a new or empty folder for the site.")
    return []


def _lay_out_python(source: Path, pyodide: Path | None) -> None:
    from doubt_widget.classroom.site import wheels
    from doubt_widget.classroom.site.pyodide import copy_pyodide

    python = import_module("jupyterlite_pyodide_kernel.constants").PYODIDE_PYTHON_VERSION
    provided = set(KERNEL_PACKAGES)
    if pyodide is not None:
        wanted = [*KERNEL_PACKAGES, *LAB_PACKAGES]
        provided = copy_pyodide(pyodide, source / "static/pyodide", wanted, python)
    (source / "pypi").mkdir(parents=True)
    for name in wheels.needed([wheels.PROJECT, "comm", *KERNEL_PACKAGES], python, provided):
        wheels.pack(name, source / "pypi")


def _lay_out_course(files: Path, solutions: bool) -> dict[str, str]:
    """Copy the course, and return each notebook's title by its path."""
    titles = {}
    for name, file in course_files(solutions=solutions).items():
        (files / name).parent.mkdir(parents=True, exist_ok=True)
        if name.suffix != ".ipynb":
            shutil.copyfile(file, files / name)
            continue
        notebook = json.loads(file.read_bytes())
        titles[name.as_posix()] = "".join(notebook["cells"][0]["source"]).split("\n")[0].strip("# ")
        packages = ["doubt-widget", *(() if name.name.startswith(PURE_NOTEBOOKS) else LAB_PACKAGES)]
        # In the first code cell, so that the notebook's own instructions still hold.
        first = next(cell for cell in notebook["cells"] if cell["cell_type"] == "code")
        first["source"] = f"%pip install -q {' '.join(packages)}\n{''.join(first['source'])}"
        notebook["metadata"]["kernelspec"] = {
            "name": "python",
            "display_name": "Python (Pyodide)",
            "language": "python",
        }
        (files / name).write_text(json.dumps(notebook, indent=1), encoding="utf-8")
    return titles


def _write_settings(source: Path) -> None:
    page = {
        "appName": "I Doubt It",
        # In another site's frame, a browser may refuse all storage.
        "enableMemoryStorage": True,
        **{f"{kind}StorageDrivers": STORES for kind in ("contents", "settings", "workspaces")},
        # A misspelt or missing package must not be looked for among strangers' packages.
        "litePluginSettings": {KERNEL_PLUGIN: {"disablePyPIFallback": True}},
    }
    build = {
        "apps": ["lab", "notebooks", "tree", "edit"],
        "no_sourcemaps": True,
        # Only our own extensions, not whatever else is installed here.
        "ignore_sys_prefix": True,
        "federated_extensions": [str(_extension(*item)) for item in EXTENSIONS.items()],
    }
    settings = {
        "jupyter-lite.json": {"jupyter-lite-schema-version": 0, "jupyter-config-data": page},
        "jupyter_lite_config.json": {"LiteBuildConfig": build},
    }
    for name, content in settings.items():
        (source / name).write_text(json.dumps(content), encoding="utf-8")


def _extension(distribution: str, name: str) -> Path:
    for file in metadata.files(distribution) or ():
        if file.as_posix().endswith(f"share/jupyter/labextensions/{name}/package.json"):
            return Path(file.locate()).resolve().parent
    folder = Path(sys.prefix, "share/jupyter/labextensions", name)
    if not folder.is_dir():
        raise DoubtError(f"The front end of {distribution} is missing. Install it again.")
    return folder


def _run_jupyterlite(source: Path, built: Path) -> None:
    done = subprocess.run(
        [sys.executable, "-P", "-m", "jupyterlite_core", "build", f"--output-dir={built}"],
        cwd=source,
        env=os.environ | {"PYTHONUTF8": "1"},
        capture_output=True,
        encoding="utf-8",
        errors="replace",
    )
    if done.returncode:
        raise DoubtError(f"JupyterLite could not build the site:\n{done.stderr.strip()[-2000:]}")


def _front_page(titles: dict[str, str]) -> Page:
    links = "".join(
        f'<li><a href="notebooks/index.html?path={quote(path)}">{escape(title)}'
        f"{' (solutions)' if path.startswith('solutions/') else ''}</a></li>"
        for path, title in sorted(titles.items(), key=lambda item: ("/" in item[0], item[0]))
        if path != FIRST_NOTEBOOK
    )
    body = (
        f"{draw_cards([*parse_cards('QD 7S 7H'), None], height='5em')}<h1>I Doubt It</h1>"
        "<p>A card game of bluff, and a course on its odds.</p>"
        f'<p><a class="play" href="notebooks/index.html?path={FIRST_NOTEBOOK}">Play</a></p>'
        f'<ul>{links}</ul><p class="quiet">Python runs inside your browser, and takes a little '
        "while to start. There is no account: your games and your work stay on this device. "
        'To see all your files, <a href="lab/index.html">open JupyterLab</a>.</p>'
        # JupyterLite's pages read this element of the site's index.
        '<script id="jupyter-config-data" type="application/json" data-jupyter-lite-root=".">'
        "{}</script>"
    )
    return Page("I Doubt It", body, "site.css")


def _move_into_place(built: Path, out: Path, earlier: list[str]) -> None:
    names = sorted(path.name for path in built.iterdir())
    for name in names:
        if (out / name).exists() and name not in earlier:
            raise DoubtError(f"{out / name} is in the way. Move it, or give another folder.")
    make_folder(out)
    try:
        (out / MARKER).write_text("\n".join(sorted({*names, *earlier})), encoding="utf-8")
        for old in (out / name for name in earlier):
            if old.is_dir() and not old.is_symlink():
                shutil.rmtree(old)
            else:
                old.unlink()
        for name in names:
            shutil.move(built / name, out / name)
    except OSError as error:
        raise DoubtError(f"Cannot write the site in {out}: {error.strerror}.") from error
