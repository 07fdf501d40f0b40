"""Copies Pyodide into a site or a page, so that it loads nothing from elsewhere."""

import hashlib
import json
import shutil
import subprocess
import sys
from pathlib import Path
from typing import Any

from packaging.utils import canonicalize_name, parse_wheel_filename

from doubt_widget.classroom.safe_writing import save
from doubt_widget.classroom.site import wheels
from doubt_widget.engine import DoubtError

LOCK = "pyodide-lock.json"
RUNTIME = ("pyodide.mjs", "pyodide.asm.*", "python_stdlib.zip")


def _read_lock(source: Path, python: str) -> dict[str, Any]:
    """Pyodide's list of packages, if `source` holds a Pyodide that the kernel can use."""
    try:
        lock: dict[str, Any] = json.loads((source / LOCK).read_bytes())
        found, _ = str(lock["info"]["python"]), lock["packages"]["numpy"]["file_name"]
    except (OSError, ValueError, LookupError, TypeError, RecursionError):
        raise DoubtError(f"{source} is not an unpacked Pyodide: it has no valid {LOCK}.") from None
    for pattern in RUNTIME:
        if not any(source.glob(pattern)):
            raise DoubtError(f"The Pyodide in {source} is not whole: it has no {pattern}.")
    if not found.startswith(f"{python}."):
        raise DoubtError(f"The Pyodide in {source} has Python {found}, and {python} is needed.")
    return lock


def copy_pyodide(
    source: Path, target: Path, python: str, wanted: list[str], ours: list[str]
) -> set[str]:
    """Copy the runtime, and those `wanted` packages that `source` has whole. Returns all names.

    NumPy and micropip are fetched if they are wanted and missing.
    What else `ours` need is packed from here, and added to Pyodide's own list. Given an index
    instead, the installer turns to PyPI for what is left to do once one package has failed.
    """
    lock = _read_lock(source, python)
    packages: dict[str, Any] = {canonicalize_name(k): v for k, v in lock["packages"].items()}
    kept: dict[str, Any] = {}
    for name in wanted:
        group = _with_dependencies(name, packages)
        if all((source / package["file_name"]).is_file() for package in group.values()):
            kept |= group
    target.mkdir(parents=True)
    files = [source / package["file_name"] for package in kept.values()]
    for file in files + [file for pattern in RUNTIME for file in source.glob(pattern)]:
        shutil.copyfile(file, target / file.name)
    if "micropip" in wanted and "micropip" not in kept:
        # It cannot be packed from here: it needs a newer Python than we do.
        kept["micropip"] = dict(packages["micropip"])
        _fetch("micropip", f"=={kept['micropip']['version']}", target, lock["info"])
    if "numpy" in wanted and "numpy" not in kept:
        # An index has browser builds of few versions, so Pyodide's own is not asked for.
        kept["numpy"] = _lock_entry(_fetch("numpy", "", target, lock["info"]), [])
    for name, depends in wheels.needed(ours, python, set(kept)).items():
        kept[name] = _lock_entry(wheels.pack(name, target), depends)
    for package in kept.values():  # A wheel from an index differs from Pyodide's own build of it.
        package["sha256"] = hashlib.sha256((target / package["file_name"]).read_bytes()).hexdigest()
    save(target / LOCK, json.dumps(lock | {"packages": kept}))
    return set(kept)


def _lock_entry(wheel: Path, depends: list[str]) -> dict[str, object]:
    name, version, _, _ = parse_wheel_filename(wheel.name)
    return {
        "name": name,
        "version": str(version),
        "file_name": wheel.name,
        "install_dir": "site",
        "package_type": "package",
        "imports": [],
        "depends": depends,
    }


def _with_dependencies(name: str, packages: dict[Any, Any]) -> dict[str, Any]:
    group: dict[str, Any] = {}
    waiting = [name]
    for each in map(canonicalize_name, waiting):
        if each in packages and each not in group:
            group[each] = packages[each]
            waiting += packages[each]["depends"]
    return group


def _fetch(name: str, version: str, target: Path, info: dict[str, Any]) -> Path:
    """Have pip download a wheel that suits the Pyodide which `info` describes."""
    command = [sys.executable, "-m", "pip", "download", "--no-deps", "--only-binary=:all:"]
    command += [f"--platform=pyemscripten_{info.get('abi_version')}_wasm32"]
    command += [f"--python-version={info['python']}", f"--dest={target}", name + version]
    done = subprocess.run(command, capture_output=True, text=True, errors="replace")
    wheel = next(target.glob(f"{name}-*.whl"), None)
    if done.returncode or not wheel:
        raise DoubtError(
            f"This Pyodide lacks {name}, and pip could not fetch it. Put Pyodide's wheel of it "
            f"in its folder, or use Pyodide's full release.\n{done.stderr.strip()[-600:]}"
        )
    return wheel
