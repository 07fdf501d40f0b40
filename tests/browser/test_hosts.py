"""Whole games, by clicking, in each host."""

import re
import sys
from urllib.parse import urlsplit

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
from tests.browser.player import awaited, play_to_the_end, play_turns, table_on

pytestmark = pytest.mark.browser

QUICK = "seed=1, pace=0, countdown=0"


def cell(arguments):
    return f"import doubt_widget as dw\ntable = dw.Table({arguments}, {QUICK})\ntable"


def expect_the_winner(notebook):
    winner = notebook.value("table.game.names[table.game.winner]")
    expect(table_on(notebook.page)).to_contain_text(
        "You win!" if winner == "You" else f"{winner} wins!"
    )


@pytest.mark.parametrize("rules", ["desconfia", "cheat"])
def test_a_whole_game_in_jupyterlab(notebook, rules):
    opened = notebook([cell(repr(rules))], run=False)
    page, hosts, errors = opened.page, set(), []
    page.on("request", lambda request: hosts.add(urlsplit(request.url.removeprefix("blob:"))[1]))
    page.on("pageerror", lambda error: errors.append(error))
    opened.run_all()
    play_to_the_end(page)
    expect_the_winner(opened)
    assert opened.value("int((table.history().seat == 0).sum())") > 0
    table_on(page).get_by_role("button", name="New game").click()
    expect(table_on(page)).to_have_attribute("data-phase", "play")
    assert opened.value("[table.game.dealer, table.game.plays]") == [0, 0]
    assert hosts - {""} == {urlsplit(page.url).netloc}
    assert errors == []


def test_a_game_is_reviewed_downloaded_and_opened_in_jupyterlab(notebook, tmp_path):
    opened = notebook([cell("seats=['human', 'honest'], hand_size=2")])
    page, table, file = opened.page, table_on(opened.page), tmp_path / "game.json"
    play_to_the_end(page)
    table.get_by_role("button", name="Review", exact=True).click()
    expect(table).to_contain_text(re.compile(r"\d+ decisions?: \d+ best"))
    with page.expect_download() as download:
        table.get_by_role("button", name="Download").click()
    download.value.save_as(file)
    saved = file.read_text(encoding="utf-8")
    file.write_text(saved, encoding="utf-16")
    opened.python("table.new_game(players=5)")
    expect(table).to_have_attribute("data-phase", "play")
    table.get_by_role("button", name="Options").click()
    table.locator("input[type=file]").set_input_files(file)
    expect(table).to_have_attribute("data-phase", "over")
    assert opened.value("table.game.to_json()") == saved


def test_a_whole_game_in_notebook_7(browser, tmp_path):
    with (
        jupyter_server(tmp_path, app="notebook") as server,
        server.notebook(browser, [cell("'cheat', hand_size=5, coach=True")]) as opened,
    ):
        play_to_the_end(opened.page)
        expect_the_winner(opened)
        table_on(opened.page).get_by_role("button", name="How to play").focus()
        for key in "axdd1":
            opened.page.keyboard.press(key)
        assert [kind for kind, _ in opened.cell_sources()] == ["code"]


def test_a_whole_game_in_voila(page, tmp_path):
    write_notebook(tmp_path / "table.ipynb", [cell("'desconfia', hand_size=5")])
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
