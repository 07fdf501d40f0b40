"""A room on loopback, with its board and its phones in a real browser."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from playwright.sync_api import Browser, Locator, Page, expect

import doubt_widget as dw
from benchmarks.room_clients import skip
from tests.browser.harness import CLASSROOM, LOOPBACK, open_page
from tests.browser.test_access import AXE
from tests.room.helpers import FakeConnection
from tests.room.thread_server import on_a_thread, server_of

PHONE = {"viewport": {"width": 360, "height": 640}, "has_touch": True, "is_mobile": True}
PROJECTOR = {"viewport": {"width": 1280, "height": 720}}
MARKUP = "<img src=x>"

# Whatever can be scrolled as a whole, and controls that are not wholly on the screen.
OFF_SCREEN = """() => {
    const roots = [...document.querySelectorAll("div")].flatMap((el) => el.shadowRoot ?? []);
    const all = (query) => [document, ...roots].flatMap((r) => [...r.querySelectorAll(query)]);
    const scrolls = (el) => el.scrollHeight > el.clientHeight || el.scrollWidth > el.clientWidth;
    const sticksOut = (el) => {
        const { left, top, right, bottom } = el.getBoundingClientRect();
        return left < 0 || top < 0 || right > innerWidth || bottom > innerHeight;
    };
    return [
        ...all("html, .doubt-room, .entrance, .grid").filter(scrolls),
        ...all("button, input, select").filter((el) => el.checkVisibility()).filter(sticksOut),
    ].map((el) => el.outerHTML.slice(0, 80));
}"""

# Whether every short animation has ended. A card that is being dealt is faint, and out of place.
IS_STILL = """() => {
    const roots = [...document.querySelectorAll("div")].flatMap((el) => el.shadowRoot ?? []);
    const isShort = ({ effect }) => effect.getComputedTiming().endTime < 2000;
    const animations = [document, ...roots].flatMap((root) => root.getAnimations());
    return !animations.some((each) => each.playState === "running" && isShort(each));
}"""

# As a locked iPhone does: the socket dies with no event, and still says that it is open.
SLEEP = """{
    let socket, isAsleep = false;
    const turn = (on) => {
        isAsleep = on;
        document.dispatchEvent(new Event("visibilitychange"));
    };
    Object.defineProperty(document, "hidden", { get: () => isAsleep });
    window.WebSocket = class extends WebSocket {
        constructor(url) { super(url); socket = this; }
    };
    window.fallAsleep = () => {
        socket.onclose = socket.onmessage = null;
        socket.close();
        Object.defineProperties(socket, { readyState: { value: 1 }, send: { value() {} } });
        turn(true);
    };
    window.hide = () => turn(true);
    window.wakeUp = () => turn(false);
}"""

# A slow link: each frame takes 200 ms on its way out, and as long on its way in.
SLOW_LINK = """{
    window.WebSocket = class extends WebSocket {
        send(text) { setTimeout(() => super.send(text), 200); }
        set onmessage(hear) {
            this.hear = hear;
            super.onmessage = (event) => setTimeout(() => this.hear?.(event), 200);
        }
        set onclose(end) {
            this.end = end;
            super.onclose = (event) => setTimeout(() => this.end?.(event), 200);
        }
    };
}"""


@dataclass
class Lesson:
    browser: Browser
    room: "dw.Room"
    pages: ExitStack
    errors: list[str]

    @property
    def url(self) -> str:
        return self.room.url.replace(LOOPBACK, CLASSROOM)

    def page(self, **options: Any) -> Page:
        page = self.pages.enter_context(open_page(self.browser, **options))
        page.on("pageerror", lambda error: self.errors.append(str(error)))
        return page

    def board(self, **options: Any) -> Page:
        page = self.page(**PROJECTOR | options)
        page.goto(self.room.board_url)
        return page

    def phone(self, name: str, script: str = SLEEP, **options: Any) -> Page:
        page = self.page(**PHONE | options)
        page.add_init_script(script)
        page.goto(self.url)
        join(page, name)
        expect(page.get_by_role("heading", name=name)).to_be_visible()
        return page

    def fill_with(self, names: list[str]) -> None:
        """Seat simulated students, who never move: a stand-in does, when their time is up."""
        add = lambda room: [room.state.roster.add(name, simulated=True) for name in names]  # noqa: E731
        server_of(self.room).call(add)

    def order(self, kind: str, /, **fields: Any) -> None:
        """Give an order as the board would."""
        board = FakeConnection()
        server_of(self.room).call(lambda room: room.board.receive(board, {"type": kind, **fields}))

    def skip(self, seconds: float) -> None:
        server_of(self.room).call(lambda room: skip(room, seconds))


def press(page: Page, name: str) -> None:
    page.get_by_role("button", name=name, exact=True).click()


def tap_twice(control: Locator, pause: int = 150) -> None:
    """Tap a control, and after so many milliseconds tap whatever is then in its place."""
    control.click(trial=True)
    box = control.bounding_box()
    assert box
    for wait in (pause, 0):
        control.page.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
        control.page.wait_for_timeout(wait)


def off_screen(page: Page) -> list[str]:
    """What does not fit on the screen, once it has come to rest."""
    page.wait_for_function(IS_STILL, polling=50)
    return list(page.evaluate(OFF_SCREEN))


def check(page: Page) -> None:
    """It all fits on the screen, and axe finds no fault."""
    assert not (outside := off_screen(page)), outside
    if not page.evaluate("'axe' in window"):
        page.evaluate(AXE.read_text())
    audit = "axe.run({ runOnly: ['wcag2a', 'wcag2aa'], resultTypes: ['violations'] })"
    faults = page.evaluate(audit)["violations"]
    assert not faults, [(fault["id"], fault["nodes"][0]) for fault in faults]


def join(page: Page, name: str) -> None:
    page.get_by_role("textbox", name="Your name").fill(name)
    page.get_by_role("button", name="Join", exact=True).click()


@contextmanager
def lesson_in(browser: Browser, folder: Path, rules: str, **options: Any) -> Iterator[Lesson]:
    with (
        on_a_thread(),
        dw.Room(rules, folder=folder, host=LOOPBACK, **{"port": 0, "seed": 1, **options}) as room,
        ExitStack() as pages,
    ):
        yield Lesson(browser, room, pages, [])
