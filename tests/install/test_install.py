"""The package as a user gets it: in a clean environment, away from the checkout, without Node."""

import os
import secrets
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.browser.harness import (
    LOOPBACK,
    Notebook,
    chromium,
    open_page,
    process,
    run_all,
    wait_for_kernel,
    wait_for_server,
)
from tests.browser.player import play_turns, table_on

ROOT = Path(__file__).parents[2]
UV = Path(sys.executable).with_name("uv")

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


@pytest.fixture(scope="module")
def path_without_node(tmp_path_factory):
    folder = tmp_path_factory.mktemp("bin")
    # Git, and what its helpers and uv's builds call.
    for program in ("git", "git-upload-pack", "sh", "sed", "basename", "uname"):
        (folder / program).symlink_to(shutil.which(program))
    return str(folder)


def from_a_wheel(clone, home, path):
    # By way of the source distribution, as a release is built.
    run(UV, "build", f"--python={sys.executable}", f"--out-dir={home}", cwd=clone, PATH=path)
    (wheel,) = home.glob("*.whl")
    return wheel


def from_git(clone, home, path):
    return f"git+{clone.as_uri()}"


@pytest.mark.parametrize("source", [from_a_wheel, from_git])
def test_the_command_opens_a_playable_table(source, clone, path_without_node, tmp_path):
    venv, token = tmp_path / "venv", secrets.token_hex(16)
    clean = {"PATH": f"{venv / 'bin'}{os.pathsep}{path_without_node}", "PYTHONPATH": ""}
    assert shutil.which("node", path=clean["PATH"]) is None
    requirement = source(clone, tmp_path, path_without_node)
    run(UV, "venv", f"--python={sys.executable}", venv, cwd=tmp_path)
    install = ("pip", "install", f"--python={venv}", f"--constraints={clone / 'requirements.lock'}")
    run(UV, *install, requirement, cwd=tmp_path, **clean)

    command = [
        *(str(venv / "bin/doubt-widget"), "--", "--no-browser", f"--ip={LOOPBACK}", "--port=0"),
        *("--allow-root", "--LabApp.expose_app_in_browser=True"),
        "--LabApp.extension_manager=readonly",
        "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
    ]
    with (
        process(command, tmp_path, JUPYTER_TOKEN=token, **clean) as server,
        chromium() as browser,
        open_page(browser) as page,
    ):
        page.goto(f"{wait_for_server(server, tmp_path)}?token={token}")
        wait_for_kernel(page)
        assert "00-play.ipynb" in page.url
        run_all(page)
        table_on(page).scroll_into_view_if_needed()
        expect(page.get_by_role("group", name="Your hand")).to_be_visible()
        notebook = Notebook(page, tmp_path / "doubt-notebooks/00-play.ipynb")
        assert Path(notebook.value("dw.__file__")).is_relative_to(venv)
        notebook.python("table.new_game(seed=1); table.pace = table.countdown = 0")
        position = notebook.value("table.state['position']")
        expect(table_on(page)).to_have_attribute("data-position", str(position))
        assert play_turns(page, 4)
        assert notebook.value("any(e.kind == 'played' and e.seat == 0 for e in table.game.events)")

    copied = sorted(path.name for path in (tmp_path / "doubt-notebooks").glob("[!.]*"))
    assert copied == sorted(path.name for path in (clone / "notebooks").glob("*.ipynb"))
