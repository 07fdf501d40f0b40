"""The package as a user gets it: in a clean environment, away from the checkout, without Node."""

import os
import secrets
import shutil
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

import pytest

from tests.browser.harness import (
    LOOPBACK,
    Notebook,
    open_page,
    process,
    wait_for_kernel,
    wait_for_server,
)
from tests.classroom import student

ROOT = Path(__file__).parents[2]
PROGRAMS = Path(sys.executable).parent  # Named bin, or on Windows Scripts.
UV = PROGRAMS / "uv"
COLAB = Path(__file__).with_name("colab.txt")

pytestmark = pytest.mark.browser


def run(*command, cwd, **env):
    done = subprocess.run(command, cwd=cwd, env=os.environ | env, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return done.stdout


@pytest.fixture(scope="module")
def clone(tmp_path_factory):
    """A repository of the working tree, so that changes not yet committed are tested too."""
    folder = tmp_path_factory.mktemp("clone")
    listed = run("git", "ls-files", "-z", "--cached", "--others", "--exclude-standard", cwd=ROOT)
    for name in listed.split("\0"):
        if (ROOT / name).is_file():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(ROOT / name, folder / name)
    git = ("git", "-c", "user.name=Test", "-c", "user.email=test@example.invalid")
    run(*git, "init", cwd=folder)
    run(*git, "add", ".", cwd=folder)
    run(*git, "commit", "--no-verify", "--no-gpg-sign", "-m", "Everything", cwd=folder)
    return folder


@pytest.fixture
def clean(tmp_path):
    """Makes an empty virtual environment, and gives the variables that use it and hide Node."""
    run(UV, "venv", f"--python={sys.executable}", "venv", cwd=tmp_path)
    programs = tmp_path / "venv" / PROGRAMS.name
    folders = [folder for folder in os.get_exec_path() if not shutil.which("node", path=folder)]
    path = os.pathsep.join([str(programs), *folders])
    # Git, and what its helpers and uv's builds call, may share a folder with Node.
    for program in ("git", "git-upload-pack", "sh", "sed", "basename", "uname"):
        if not shutil.which(program, path=path):
            (programs / program).symlink_to(shutil.which(program))
    assert shutil.which("node", path=path) is None
    return {"PATH": path, "PYTHONPATH": "", "VIRTUAL_ENV": str(programs.parent)}


@contextmanager
def opened_by_the_command(browser, home, clean):
    token = secrets.token_hex(16)
    command = [
        str(home / "venv" / PROGRAMS.name / "doubt-widget"),
        *("--", "--no-browser", f"--ip={LOOPBACK}", "--port=0", "--allow-root"),
        "--LabApp.expose_app_in_browser=True",
        "--LabApp.extension_manager=readonly",
        "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
    ]
    with process(command, home, JUPYTER_TOKEN=token, **clean) as server, open_page(browser) as page:
        page.goto(f"{wait_for_server(server, home)}?token={token}")
        wait_for_kernel(page)
        assert "00-play.ipynb" in page.url
        notebook = Notebook(page, home / "doubt-notebooks/00-play.ipynb")
        notebook.run_all()
        assert Path(notebook.value("dw.__file__")).is_relative_to(home / "venv")
        yield notebook
    copied = sorted(path.name for path in notebook.path.parent.glob("[!.]*"))
    assert copied == sorted(path.name for path in (ROOT / "notebooks").glob("*.ipynb"))


def test_installed_from_a_wheel_the_command_opens_a_playable_table(browser, clone, clean, tmp_path):
    # By way of the source distribution, as a release is built.
    run(UV, "build", f"--python={sys.executable}", f"--out-dir={tmp_path}", cwd=clone, **clean)
    (wheel,) = tmp_path.glob("*.whl")
    run(UV, "pip", "install", "--constraints=requirements.lock", wheel, cwd=clone, **clean)
    with opened_by_the_command(browser, tmp_path, clean) as notebook:
        student.play_at_the_table(notebook)


def test_installed_from_git_the_course_runs_at_colabs_versions(browser, clone, clean, tmp_path):
    # The lock file settles the rest, so that a new release of another package changes nothing.
    pinned = {line.partition("==")[0] for line in COLAB.read_text().splitlines()}
    locked = (clone / "requirements.lock").read_text().splitlines()
    rest = tmp_path / "rest.txt"
    rest.write_text("\n".join(line for line in locked if line.partition("==")[0] not in pinned))
    wanted = (f"--requirements={COLAB}", f"--constraints={rest}", f"git+{clone.as_uri()}")
    run(UV, "pip", "install", *wanted, cwd=tmp_path, **clean)
    with opened_by_the_command(browser, tmp_path, clean) as notebook:
        assert notebook.value("__import__('ipywidgets').__version__") == "7.7.1"
        student.play_at_the_table(notebook)
        student.run_instead(notebook, clone / "notebooks/quiz.ipynb")
        student.take_the_quiz(notebook, "Zoë")
        student.run_instead(notebook, clone / "notebooks/02-are-they-lying.ipynb")
        student.move_a_slider_of_lesson_two(notebook)
