"""A room on loopback, with its board and its phones in a real browser."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from playwright.sync_api import Browser, Page, expect

import doubt_widget as dw
from benchmarks.room_clients import skip
from tests.browser.harness import CLASSROOM, LOOPBACK, open_page
from tests.room.thread_server import on_a_thread, server_of

PHONE = {"viewport": {"width": 360, "height": 640}, "has_touch": True, "is_mobile": True}
PROJECTOR = {"viewport": {"width": 1280, "height": 720}}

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
    window.wakeUp = () => turn(false);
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

    def phone(self, name: str, **options: Any) -> Page:
        page = self.page(**PHONE | options)
        page.add_init_script(SLEEP)
        page.goto(self.url)
        join(page, name)
        expect(page.get_by_role("heading", name=name)).to_be_visible()
        return page

    def fill_with(self, names: list[str]) -> None:
        """Seat simulated students, who never move: a stand-in does, when their time is up."""
        add = lambda room: [room.state.roster.add(name, simulated=True) for name in names]  # noqa: E731
        server_of(self.room).call(add)

    def skip(self, seconds: float) -> None:
        server_of(self.room).call(lambda room: skip(room, seconds))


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
