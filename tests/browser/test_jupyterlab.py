"""The table in a real JupyterLab: whole games, the notebook's keys, and what it must survive."""

import json
import re
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from tests.browser.harness import KERNEL, PANEL, jupyter_server, open_page, wait_for_kernel
from tests.browser.lesson import join
from tests.browser.player import (
    awaited,
    cell,
    expect_the_winner,
    play_a_card,
    play_to_the_end,
    play_turns,
    table_on,
)

pytestmark = pytest.mark.browser

SAVE_WIDGETS = "@jupyter-widgets/jupyterlab-manager:saveWidgetState"
SEED = 2**62 + 12345
TABLE = f"""
import doubt_widget as dw
table = dw.Table("cheat", seed={SEED}, pace=0, countdown=0)
table
"""
PAUSED = cell("'cheat', paused=True")

ROOM = """
import doubt_widget as dw
table = dw.Room(folder="room", host="127.0.0.1", port=0)
table
"""

BUSY = """
import pathlib, time
pathlib.Path("busy").touch()
print("Busy now")
while pathlib.Path("busy").exists():
    time.sleep(0.05)
"""

FLOOD = """
for _ in range(3000):
    table.game.apply(dw.Play(table.view.hand[:1]))
    table.game.undo()
table.game.apply(dw.Play(table.view.hand[:3]))
"""

BROKEN = """
@table.on_event
def broken(event):
    raise RuntimeError("<b>no</b>")
"""


@pytest.fixture(scope="module")
def shared_notebook(browser, tmp_path_factory):
    with (
        jupyter_server(tmp_path_factory.mktemp("lab")) as server,
        server.notebook(browser, [""], run=False) as opened,
    ):
        opened.command("application:toggle-left-area")
        yield opened


@pytest.fixture
def notebook(shared_notebook):
    """Call it with cells, to run them. The tests share a page and a kernel, which start slowly."""

    def show(cells, run=True, window=(1400, 1000)):
        shared_notebook.page.set_viewport_size({"width": window[0], "height": window[1]})
        shared_notebook.set_cells(cells)
        if run:
            shared_notebook.run_all()
        return shared_notebook

    yield show
    shared_notebook.python("table.close()")


def expect_agreement(opened):
    """Every view shows the position that Python has."""
    position = str(opened.value("table.state['position']"))
    for view in opened.page.locator(".doubt-table").all():
        expect(view).to_have_attribute("data-position", position)


@pytest.mark.parametrize("rules", ["desconfia", "cheat"])
def test_a_whole_game_in_jupyterlab(notebook, rules):
    opened = notebook([cell(f"{rules!r}, hand_size=4")], run=False)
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
    opened.python(f"table.save({str(file)!r})")
    assert file.read_text(encoding="utf-8") == saved


def test_keys_never_reach_the_notebook_until_escape_and_the_theme_follows(notebook):
    book = notebook([PAUSED])
    page, root = book.page, book.page.locator(".doubt-table")
    cells = book.cell_sources()
    root.locator("[data-card]").first.click()
    page.keyboard.press("p")
    expect(root.locator(".headline")).to_have_text("You claim one Ace")
    # The focused card has just left the hand.
    for key in "axdd1m":
        page.keyboard.press(key)
    root.locator(".headline").click()
    page.keyboard.press("x")
    assert book.value("table.game.plays") == 1
    assert book.cell_sources() == cells

    page.keyboard.press("Escape")  # The keys above have selected a card.
    page.keyboard.press("Escape")
    expect(root.get_by_text("Keys go to the notebook")).to_be_visible()
    page.keyboard.press("b")
    expect(page.locator(".jp-Cell")).to_have_count(2)

    expect(root).to_have_attribute("data-theme", "light")
    book.command("apputils:change-theme", {"theme": "JupyterLab Dark"})
    expect(root).to_have_attribute("data-theme", "dark")
    book.command("apputils:change-theme", {"theme": "JupyterLab Light"})
    expect(root).to_have_attribute("data-theme", "light")


@pytest.mark.parametrize("window", [(1366, 768), (1280, 650), (390, 750)], ids=str)
def test_a_table_that_is_run_alone_takes_the_keyboard_and_fits_the_pane(notebook, window):
    opened = notebook(["#" + "\n" * 12, PAUSED, "later = 1"], run=False, window=window)
    page, table = opened.page, table_on(opened.page)
    cells = opened.cell_sources()
    page.locator(".jp-Cell .cm-content").nth(1).click()
    page.keyboard.press("Shift+Enter")
    expect(table.locator("[data-card]").first).to_be_focused()
    for part in (".toolbar", ".felt"):
        expect(table.locator(part)).to_be_in_viewport(ratio=0.995)
    for key in "bdd":
        page.keyboard.press(key)
    assert opened.cell_sources() == cells

    page.locator(".jp-WindowedPanel-outer").evaluate("(pane) => pane.scrollTo(0, 0)")
    expect(table.locator(".hand")).not_to_be_in_viewport(ratio=0.9)
    page.keyboard.press("ArrowRight")
    expect(table.locator(".felt")).to_be_in_viewport(ratio=0.995)


def test_ctrl_s_saves_and_shift_enter_moves_on_without_dealing_again(notebook):
    opened = notebook([PAUSED, "later = 1"])
    page, table = opened.page, table_on(opened.page)
    play_a_card(table)
    expect(table.locator(".headline")).to_have_text("You claim one Ace")
    assert page.evaluate(f"() => {PANEL}.model.dirty")
    page.keyboard.press("Control+s")
    page.wait_for_function(f"() => !{PANEL}.model.dirty", polling=100)
    page.keyboard.press("Shift+Enter")
    expect(page.locator(".jp-Cell").nth(1)).to_be_focused()
    assert opened.value("table.game.plays") == 1


def test_a_table_leaves_the_keyboard_to_someone_who_is_typing(notebook):
    opened = notebook([f"{BUSY}\n{PAUSED}", ""], run=False)
    page, editor = opened.page, opened.page.locator(".jp-Cell .cm-content").nth(1)
    opened.run_cell(0, wait=False)
    expect(page.locator(".jp-OutputArea-output", has_text="Busy now")).to_be_visible()
    editor.click()
    page.keyboard.type("pa")
    (opened.path.parent / "busy").unlink()
    expect(table_on(page).locator(".hand")).to_have_attribute("data-measured", "")
    page.keyboard.type("ss")
    assert opened.cell_sources()[1] == ("code", "pass")


def test_a_busy_kernel_a_flood_of_moves_and_a_broken_callback(notebook):
    opened = notebook([TABLE, BUSY, FLOOD, BROKEN], run=False)
    page, table = opened.page, table_on(opened.page)
    opened.run_cell(0)
    assert awaited(table) == "play"

    opened.run_cell(1, wait=False)
    expect(page.locator(".jp-OutputArea-output", has_text="Busy now")).to_be_visible()
    play_a_card(table)
    (opened.path.parent / "busy").unlink()
    expect(table).not_to_have_attribute("data-position", "0")
    awaited(table)
    assert opened.value("int((table.history().seat == 0).sum())") == 1
    expect_agreement(opened)

    # Among bots, since saving each move of a person's game would slow the flood to a trickle.
    opened.python("table.new_game(seats=['honest'] * 4, dealer=3); table.paused = True")
    opened.run_cell(2)
    expect(table).to_contain_text(re.compile("claims? three Aces"))
    expect_agreement(opened)
    expect(page.get_by_text("rate exceeded")).to_have_count(0)

    opened.python("table.replace(0, 'human')")
    opened.run_cell(3)
    table.get_by_role("button", name="Resume").click()
    expect(table.get_by_role("alert")).to_contain_text("broken raised RuntimeError: <b>no</b>")
    awaited(table)
    assert opened.value("table.game.plays") > 1


def test_a_notebook_saved_with_its_widgets_holds_no_secret(notebook):
    opened = notebook([TABLE])
    table = table_on(opened.page)
    for shown in (True, False):
        table.get_by_role("switch", name="X-ray").click()
        expect(table.get_by_text("X-ray on")).to_be_visible(visible=shown)
    opened.command(SAVE_WIDGETS)
    opened.page.wait_for_function(f"() => jupyterapp.commands.isToggled('{SAVE_WIDGETS}')")
    opened.save()  # The widgets are gathered during one save, and written by the next.
    opened.page.wait_for_function(f"() => {PANEL}.model.getMetadata('widgets')")
    opened.save()
    opened.command(SAVE_WIDGETS)
    widgets = json.loads(opened.path.read_text(encoding="utf-8"))["metadata"]["widgets"]
    models = widgets["application/vnd.jupyter.widget-state+json"]["state"].values()
    (traits,) = [model["state"] for model in models if "_esm" in model["state"]]
    assert len(traits.pop("_esm").encode()) < 150_000
    saved = json.dumps(traits)
    mine, *others = opened.value("[[str(card) for card in hand] for hand in table.game.hands]")
    assert all(f'"{card}"' in saved for card in mine)
    assert not any(f'"{card}"' in saved for hand in others for card in hand)
    assert str(SEED) not in saved


def test_the_board_renames_a_player_by_keyboard_and_saves_a_file(notebook):
    opened = notebook([ROOM, "later = 1"])
    page, cells = opened.page, opened.cell_sources()
    with open_page(page.context.browser) as phone:
        phone.goto(opened.value("table.url"))
        join(phone, "Anna")
        page.get_by_role("button", name="Anna").click()
        box = page.get_by_role("textbox", name="New name")
        expect(box).to_be_focused()
        page.keyboard.type("Ana ")
        box.click()
        page.keyboard.type("Maddox")
        page.keyboard.press("Enter")
        expect(phone.get_by_role("heading", level=1)).to_have_text("Ana Maddox")
    assert opened.cell_sources() == cells
    page.get_by_role("button", name="Menu").click()
    with page.expect_download() as download:
        page.get_by_role("button", name="The room’s own file").click()
    assert download.value.path().read_bytes().startswith(b"SQLite")


def test_two_views_a_reload_a_restart_and_resume(notebook):
    opened = notebook([TABLE, "table"])
    page, table = opened.page, table_on(opened.page)
    expect(page.locator(".doubt-table")).to_have_count(2)
    assert play_turns(page, 3)
    expect_agreement(opened)
    expect(page.get_by_role("alert").filter(has_text="cannot")).to_have_count(0)

    opened.reload()
    expect(page.locator(".doubt-table")).to_have_count(2)
    expect_agreement(opened)
    assert play_turns(page, 2)
    expect_agreement(opened)

    moves = opened.value("repr(table.game.actions)")
    page.evaluate(f"async () => {{ await {KERNEL}.restart() }}")
    expect(table.get_by_role("alert")).to_contain_text(re.compile("restarted.*saved.*Resume"))
    wait_for_kernel(page)
    opened.run_cell(0)
    table.get_by_role("button", name="Resume", exact=True).first.click()
    expect(table.locator(".offer")).to_be_hidden()
    assert opened.value("repr(table.game.actions)") == moves
