"""Takes the README's pictures, and draws the page's icon, in a real browser.

python -m scripts.screenshots [table] [room] [page] [icon]
"""

import re
import sys
import tempfile
from contextlib import ExitStack
from io import BytesIO
from pathlib import Path

from PIL import Image
from playwright.sync_api import Browser, Page, expect

import doubt_widget as dw
from doubt_widget.classroom.site.page import STATIC
from doubt_widget.room.live_room import LiveRoom
from tests.browser.harness import chromium, jupyter_server, open_page
from tests.browser.lesson import Lesson
from tests.page.hosting import PYODIDE, hosting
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

# A phone may crop an icon to a circle, so all but the felt stays near the middle.
ICON = """<body style="margin: 0"><svg viewBox="0 0 100 100" style="display: block">
<rect width="100" height="100" fill="#17694a"/>
<g transform="rotate(-14 42 52)" stroke="#fffdf7" stroke-width="2.4">
<rect x="24" y="27" width="34" height="48" rx="3" fill="#9c2233"/></g>
<g transform="rotate(10 57 50)"><rect x="39" y="25" width="36" height="50" rx="4" fill="#fffdf7"/>
<path d="M50 44a7 7 0 1 1 12 5c-3 2.4-5 3-5 7M57 64v.1" fill="none" stroke="#c5202e"
stroke-width="5" stroke-linecap="round"/></g></svg>"""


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
    save_in_a_row([left, right], picture)


def page(browser: Browser, picture: Path) -> None:
    """The page on a phone: a guided move, a game against the Rebel, and the ladder."""
    size = {"viewport": {"width": 360, "height": 680}, "device_scale_factor": 1.5}
    with (
        tempfile.TemporaryDirectory() as folder,
        hosting(dw.classroom.build_page(Path(folder, "play"), pyodide=PYODIDE)) as host,
        open_page(browser, has_touch=True, is_mobile=True, **size) as phone,
    ):

        def tap(*names: str) -> None:
            for name in names:
                phone.get_by_role("button", name=re.compile(f"^{name}$")).first.click()
                phone.wait_for_timeout(SETTLE_MS)

        phone.goto(f"{host.url}?rules=cheat&level=rebel&seed=7")
        tap("Show me", "Ace of Clubs", "Play one Ace", "Next", ".* of .*")
        shots = [shot(phone)]
        tap("Skip", ".* of .*", "Play one Ace")
        expect(phone.locator(".doubt-table")).to_have_attribute("data-waiting", "doubt")
        phone.wait_for_timeout(3 * SETTLE_MS)
        shots.append(shot(phone))
        tap("Menu", "Opponents")
        save_in_a_row([*shots, shot(phone)], picture)


def icon(browser: Browser, picture: Path) -> None:
    with open_page(browser, viewport={"width": 512, "height": 512}) as square:
        square.set_content(ICON)
        shot(square).convert("RGB").quantize(32).save(picture, optimize=True)


def save_in_a_row(images: list[Image.Image], picture: Path) -> None:
    row = Image.new("RGBA", (sum(each.width + GAP for each in images) - GAP, images[0].height))
    left = 0
    for image in images:
        row.paste(image, (left, 0))
        left += image.width + GAP
    row.save(picture, optimize=True)


def shot(page: Page) -> Image.Image:
    return Image.open(BytesIO(page.screenshot(animations="disabled")))


def main() -> None:
    takers = {"icon": icon, "table": table, "room": room, "page": page}
    with chromium() as browser:
        for name in sys.argv[1:] or takers:
            picture = (STATIC if name == "icon" else IMAGES) / f"{name}.png"
            takers[name](browser, picture)
            print(f"Wrote {picture}")


if __name__ == "__main__":
    main()
