"""The scripts, against stand-ins for Python and uv that lay folders out as Windows does."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
# Plays Python, uv and doubt-widget, by the name that it is called by.
STAND_IN = """#!/bin/sh
make() { mkdir -p "$1/$PROGRAMS" && cp "$0" "$1/$PROGRAMS/python"; }
for last; do :; done
case "${0##*/} $*" in
  "py -c "*executable*) printf %s "$0" ;;
  "py -m venv "* | "uv --quiet venv "*) make "$last" ;;
  "python -m pip install "*) cp "$0" "${0%/*}/uv" ;;
  "uv --quiet pip install "*) cp "$0" ".venv/$PROGRAMS/doubt-widget" ;;
  "doubt-widget "*) echo "$0 $*" ;;
esac
"""


@pytest.mark.parametrize("programs", ["Scripts", "bin"])
def test_play_finds_the_programs_of_its_environment(programs, tmp_path):
    project = tmp_path / "My Documents"
    shutil.copytree(ROOT / "scripts", project / "scripts")
    shutil.copy(ROOT / "requirements.lock", project)
    python = tmp_path / "py"
    python.write_text(STAND_IN, newline="\n")
    python.chmod(0o755)
    done = subprocess.run(
        [shutil.which("bash"), project / "scripts/play", "--copy-only"],
        env=os.environ | {"PYTHON": str(python), "PROGRAMS": programs},
        capture_output=True,
        text=True,
    )
    assert done.stdout.endswith(f"Documents/.venv/{programs}/doubt-widget --copy-only\n"), done


def test_the_command_runs_as_a_module(tmp_path):
    command = [sys.executable, "-m", "doubt_widget", tmp_path, "--copy-only"]
    subprocess.run(command, cwd=ROOT, check=True, capture_output=True)
    assert (tmp_path / "00-play.ipynb").is_file()
