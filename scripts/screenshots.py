"""Takes the README's pictures in a real browser: python -m scripts.screenshots [table] [room]"""

import re
import sys
import tempfile
from contextlib import ExitStack
from io import BytesIO
from pathlib import Path

from PIL import Image
from playwright.sync_api import Browser, Page, expect

import doubt_widget as dw
from doubt_widget.room.live_room import LiveRoom
from tests.browser.harness import chromium, jupyter_server
from tests.browser.lesson import Lesson
from tests.room.thread_server import on_a_thread, server_of

IMAGES = Path(__file__).parents[1] / "docs/images"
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

PLAYS_INTO_THE_ROUND = 8
SETTLE_MS = 350
GAP = 24


def table(browser: Browser, picture: Path) -> None:
    with (
        tempfile.TemporaryDirectory() as folder,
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
        page.locator(".jp-NotebookPanel").screenshot(path=picture, animations="disabled")


def _shorten_names(room: LiveRoom) -> None:
    for player in room.state.roster.members[:-1]:
        room.state.rename(player, f"Sim {player.id}")


def room(browser: Browser, picture: Path) -> None:
    """The board of a rehearsed round, beside a phone that is asked about a claim."""
    with (
        on_a_thread(),
        dw.Rehearsal("cheat", students=23, coach=True, hand_size=8, seed=1) as rehearsal,
        ExitStack() as pages,
    ):
        lesson = Lesson(browser, rehearsal, pages, [])
        phone = lesson.phone("Ana", device_scale_factor=1.5)
        board = lesson.board(viewport={"width": 1138, "height": 640}, device_scale_factor=1.5)
        server_of(rehearsal).call(_shorten_names)
        rehearsal.start()
        number = rehearsal.players["table"].iloc[-1]
        seat = phone.locator(".doubt-table")
        while (game := rehearsal.games[number - 1]).actor is not None:
            waiting = seat.get_attribute("data-waiting")
            if waiting == "doubt" and game.plays >= PLAYS_INTO_THE_ROUND:
                break
            if waiting == "doubt":
                seat.get_by_role("button", name="Believe").click()
            elif waiting == "play":
                seat.locator("[data-card]").last.click()
                seat.get_by_role("button", name=re.compile("^Play one")).click()
            elif waiting != "reveal":
                lesson.skip(2)
            phone.wait_for_timeout(SETTLE_MS)
        left, right = (shot(page) for page in (board, phone))
    both = Image.new("RGBA", (left.width + GAP + right.width, left.height))
    both.paste(left)
    both.paste(right, (left.width + GAP, 0))
    both.save(picture, optimize=True)


def shot(page: Page) -> Image.Image:
    return Image.open(BytesIO(page.screenshot(animations="disabled")))


def main() -> None:
    takers = {"table": table, "room": room}
    with chromium() as browser:
        for name in sys.argv[1:] or takers:
            takers[name](browser, IMAGES / f"{name}.png")
            print(f"Wrote {IMAGES / name}.png")


if __name__ == "__main__":
    main()
