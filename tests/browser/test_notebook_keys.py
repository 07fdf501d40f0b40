"""Inside a real notebook, the table's keys are its own and its theme is the notebook's."""

import pytest
from playwright.sync_api import expect

pytestmark = pytest.mark.browser

CELL = """import doubt_widget as dw
table = dw.Table("cheat", seed=1, pace=0, paused=True)
table"""


def test_keys_never_reach_the_notebook_until_escape_and_the_theme_follows(notebook):
    book = notebook([CELL])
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

    page.keyboard.press("Escape")
    page.keyboard.press("b")
    expect(page.locator(".jp-Cell")).to_have_count(2)

    expect(root).to_have_attribute("data-theme", "light")
    book.command("apputils:change-theme", {"theme": "JupyterLab Dark"})
    expect(root).to_have_attribute("data-theme", "dark")
    book.command("apputils:change-theme", {"theme": "JupyterLab Light"})
    expect(root).to_have_attribute("data-theme", "light")
