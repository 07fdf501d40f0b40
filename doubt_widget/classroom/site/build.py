"""Builds the class site: the course in JupyterLite, with the page to play at."""

import json
import os
import subprocess
import sys
from importlib import import_module, metadata
from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryDirectory

from doubt_widget.classroom.pages import page
from doubt_widget.classroom.safe_writing import Output, files_under, save
from doubt_widget.classroom.site import wheels
from doubt_widget.classroom.site.notebooks import LAB_PACKAGES, lay_out_course
from doubt_widget.classroom.site.page import check_folder, page_files
from doubt_widget.classroom.site.pyodide import copy_pyodide
from doubt_widget.engine import DoubtError
from doubt_widget.engine.files import as_path
from doubt_widget.series import autosave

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
    copy to put in the site. Lessons that need packages which that copy lacks are left out.
    """
    if not all(map(find_spec, ("jupyterlite_core", "jupyterlite_pyodide_kernel", "wheel"))):
        raise DoubtError(
            'Building a site needs the extra "site". In the project\'s folder, run: '
            'pip install ".[site]"'
        )
    out = Output(as_path(folder).absolute(), "site")
    check_folder(out, "site")
    with TemporaryDirectory(prefix="doubt-widget-", ignore_cleanup_errors=True) as name:
        source, built = Path(name, "source"), Path(name, "built")
        try:
            has_lab = _lay_out_python(source, None if pyodide is None else as_path(pyodide))
            titles = lay_out_course(source / "files", solutions=solutions, has_lab=has_lab)
            added = _lay_out_added_files(out, source)
            _write_settings(source)
            _run_jupyterlite(source, built)
            files = {
                n: path.read_bytes() for n, path in files_under(built).items() if n not in added
            }
            play = page_files(None if pyodide is None else source / "static/pyodide")
            files |= {f"play/{name}": content for name, content in play.items()}
        except OSError as error:
            raise DoubtError(f"Cannot build the site: {error}.") from error
    front = page(
        "site/index.html",
        "I Doubt It",
        titles=sorted(titles.items(), key=lambda item: ("/" in item[0], item[0])),
    )
    out.write(files | {"index.html": front.html})
    return out.folder


def _lay_out_python(source: Path, pyodide: Path | None) -> bool:
    """Pack what the browser's Python lacks. Returns whether it will have the lab's packages."""
    python = import_module("jupyterlite_pyodide_kernel.constants").PYODIDE_PYTHON_VERSION
    in_pyodide = [*KERNEL_PACKAGES, "numpy", *LAB_PACKAGES]
    ours = [wheels.PROJECT, "comm", *KERNEL_PACKAGES]
    if pyodide is not None:
        copied = copy_pyodide(pyodide, source / "static/pyodide", python, in_pyodide, ours)
        return copied.issuperset(LAB_PACKAGES)
    (source / "pypi").mkdir(parents=True)
    for name in wheels.needed(ours, python, in_pyodide):
        wheels.pack(name, source / "pypi")
    return True


def _lay_out_added_files(out: Output, source: Path) -> set[str]:
    """Copy what a teacher added under files/, so that the site lists it. Returns their names."""
    added, earlier = set(), out.earlier
    for name, path in files_under(out.folder, "files/**/*").items():
        if name not in earlier and "/." not in name and not (source / name).exists():
            save(source / name, path.read_bytes())
            added.add(name)
    return added


def _write_settings(source: Path) -> None:
    kernel = {
        # A misspelt or missing package must not be looked for among strangers' packages.
        "disablePyPIFallback": True,
        # Only /drive is kept in the browser's storage, where a game outlives the page.
        "loadPyodideOptions": {"env": {autosave.HOME: "/drive/autosave"}},
    }
    browser = {
        "appName": "I Doubt It",
        # In another site's frame, a browser may refuse all storage.
        "enableMemoryStorage": True,
        **{f"{kind}StorageDrivers": STORES for kind in ("contents", "settings", "workspaces")},
        "litePluginSettings": {KERNEL_PLUGIN: kernel},
    }
    build = {
        "apps": ["lab", "notebooks", "tree", "edit"],
        "no_sourcemaps": True,
        # Only our own extensions, not whatever else is installed here.
        "ignore_sys_prefix": True,
        "federated_extensions": [str(_extension(*item)) for item in EXTENSIONS.items()],
    }
    lite = {"jupyter-lite-schema-version": 0, "jupyter-config-data": browser}
    save(source / "jupyter-lite.json", json.dumps(lite))
    save(source / "jupyter_lite_config.json", json.dumps({"LiteBuildConfig": build}))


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
