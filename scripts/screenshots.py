"""Takes the README's picture in a real JupyterLab: python -m scripts.screenshots"""

import re
import tempfile
from pathlib import Path

from playwright.sync_api import expect

from tests.browser.harness import chromium, jupyter_server

PICTURE = Path(__file__).parents[1] / "docs/images/table.png"
WINDOW = {"width": 1180, "height": 965}

CELLS = [
    "import doubt_widget as dw\n\ntable = dw.Table(seed=7, coach=True)\ntable",
    "table.odds.could_hold, table.view.hand_sizes",
]

# Some way into the game: there has been a reveal, and the human is asked about a claim.
PLAY_A_WHILE = """
import random

bot, rng, game = dw.bots.get("counter"), random.Random(0), table.game
table.run()
while game.phase != "doubt" or len(game.pile) < 5 or not table.state["reveal"]:
    table.act(bot(table.view, rng))
    table.run()
"""


def main() -> None:
    with (
        tempfile.TemporaryDirectory() as folder,
        chromium() as browser,
        jupyter_server(Path(folder)) as server,
        server.notebook(
            browser, CELLS, run=False, viewport=WINDOW, device_scale_factor=1.5
        ) as notebook,
    ):
        page = notebook.page
        notebook.command("application:toggle-left-area")
        notebook.run_cell(0)
        notebook.python(PLAY_A_WHILE)
        notebook.run_cell(1)
        table = page.locator(".doubt-table")
        expect(table).to_have_attribute("data-waiting", "doubt")
        for card in table.locator("[data-card]").all()[-2:]:
            card.click()
        expect(table.get_by_role("button", name=re.compile("^Play two"))).to_be_enabled()
        expect(table.locator(".risk")).to_be_visible()
        page.mouse.move(0, 0)
        page.locator(".jp-WindowedPanel-outer").evaluate("(notebook) => notebook.scrollTo(0, 0)")
        page.locator(".jp-NotebookPanel").screenshot(path=PICTURE, animations="disabled")
    print(f"Wrote {PICTURE}")


if __name__ == "__main__":
    main()
