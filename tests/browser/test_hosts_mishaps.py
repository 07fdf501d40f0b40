"""What a table must survive in a real JupyterLab."""

import json

import pytest
from playwright.sync_api import expect

from tests.browser.harness import KERNEL, PANEL, wait_for_kernel
from tests.browser.player import awaited, play_a_card, play_turns, table_on

pytestmark = pytest.mark.browser

SAVE_WIDGETS = "@jupyter-widgets/jupyterlab-manager:saveWidgetState"
SEED = 2**62 + 12345
TABLE = f"""
import doubt_widget as dw
table = dw.Table("cheat", seed={SEED}, pace=0, countdown=0)
table
"""


def expect_agreement(opened):
    """Every view shows the position that Python has."""
    position = str(opened.value("table.state['position']"))
    for view in opened.page.locator(".doubt-table").all():
        expect(view).to_have_attribute("data-position", position)


def test_two_views_a_reload_and_a_restart(notebook):
    opened = notebook([TABLE, "table"])
    page = opened.page
    expect(page.locator(".doubt-table")).to_have_count(2)
    assert play_turns(page, 3)
    expect_agreement(opened)
    expect(page.get_by_role("alert").filter(has_text="cannot")).to_have_count(0)

    opened.reload()
    expect(page.locator(".doubt-table")).to_have_count(2)
    expect_agreement(opened)
    assert play_turns(page, 2)
    expect_agreement(opened)

    page.evaluate(f"async () => {{ await {KERNEL}.restart() }}")
    wait_for_kernel(page)
    table_on(page).get_by_role("button", name="Undo").click()
    expect(table_on(page).get_by_role("alert")).to_contain_text("The kernel is not answering")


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

    opened.python("table.new_game(dealer=3); table.paused = True")
    opened.run_cell(2)
    expect(table).to_contain_text("You claim three Aces")
    expect_agreement(opened)
    expect(page.get_by_text("rate exceeded")).to_have_count(0)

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
