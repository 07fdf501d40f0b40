"""Games by clicking in Notebook 7, Voilà and marimo."""

import sys

import pytest
from playwright.sync_api import expect

from tests.browser.harness import (
    LOOPBACK,
    free_port,
    jupyter_server,
    process,
    wait_for_port,
    write_notebook,
)
from tests.browser.player import (
    QUICK,
    awaited,
    cell,
    expect_the_winner,
    play_to_the_end,
    play_turns,
    table_on,
)

pytestmark = pytest.mark.browser


def test_a_whole_game_in_notebook_7(browser, tmp_path):
    with (
        jupyter_server(tmp_path, app="notebook") as server,
        server.notebook(browser, [cell("'cheat', hand_size=3, coach=True")]) as opened,
    ):
        play_to_the_end(opened.page)
        expect_the_winner(opened)
        table_on(opened.page).get_by_role("button", name="How to play").focus()
        for key in "axdd1":
            opened.page.keyboard.press(key)
        assert [kind for kind, _ in opened.cell_sources()] == ["code"]


def test_a_whole_game_in_voila(page, tmp_path):
    write_notebook(tmp_path / "table.ipynb", [cell("'desconfia', hand_size=3")])
    port = free_port()
    argv = [sys.executable, "-m", "voila", "table.ipynb", "--no-browser"]
    with process([*argv, f"--Voila.ip={LOOPBACK}", f"--port={port}"], tmp_path) as server:
        page.goto(wait_for_port(server, tmp_path, port))
        play_to_the_end(page)
        expect(table_on(page)).to_contain_text("win")


MARIMO = f"""
import marimo

app = marimo.App(width="full")


@app.cell
def _():
    import marimo as mo

    import doubt_widget as dw

    table = mo.ui.anywidget(dw.Table("cheat", {QUICK}))
    table
    return mo, table


@app.cell
def _(mo, table):
    mo.md(f"Python is at position {{table.state['position']}}.")
"""


def test_a_few_turns_in_marimo(page, tmp_path):
    (tmp_path / "table.py").write_text(MARIMO)
    port = free_port()
    argv = [sys.executable, "-m", "marimo", "run", "table.py", "--headless", "--no-token"]
    private = {name: str(tmp_path) for name in ("XDG_CONFIG_HOME", "XDG_STATE_HOME")}
    argv += [f"--host={LOOPBACK}", f"--port={port}"]
    with process(argv, tmp_path, MARIMO_SERVER_SKIP_UPDATE_CHECK="1", **private) as server:
        page.goto(wait_for_port(server, tmp_path, port))
        assert play_turns(page, 6)
        table = table_on(page)
        table.get_by_role("switch", name="X-ray").click()
        expect(table.get_by_text("X-ray on")).to_be_visible()
        awaited(table)
        position = table.get_attribute("data-position")
        expect(page.get_by_text(f"Python is at position {position}.")).to_be_visible()
