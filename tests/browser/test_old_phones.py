"""What the room's pages do for real phones: old browsers, small inputs, and screens that lock."""

import re
import subprocess

import pytest
from playwright.sync_api import expect

from tests.browser.lesson import PHONE, join, lesson_in
from tests.browser.player import play_a_card, table_on
from tests.browser.stage import ROOT

pytestmark = pytest.mark.browser

WAKE_LOCKS = """{
    window.locks = [];
    const request = async () => {
        locks.push({ released: false, release() { this.released = true } });
        return locks.at(-1);
    };
    Object.defineProperty(navigator, "wakeLock", { value: { request } });
}"""
SMALLEST_FONT = "(all) => Math.min(...all.map((el) => parseFloat(getComputedStyle(el).fontSize)))"


@pytest.fixture
def lesson(browser, tmp_path):
    with lesson_in(browser, tmp_path, "cheat", turn_seconds=0, doubt_seconds=0) as lesson:
        yield lesson
    assert lesson.errors == []


def phone_with(lesson, script):
    page = lesson.page(**PHONE)
    page.add_init_script(script)
    page.goto(lesson.url)
    join(page, "Ana")
    expect(page.get_by_role("heading", name="Ana")).to_be_visible()
    return page


def test_a_phone_plays_without_all_that_ios_15_4_lacks(lesson):
    """The build's linter checks the styles, which no script can take from Chromium."""
    script = subprocess.check_output(["node", ROOT / "js/browsers/imitate.mjs"], text=True)
    page = phone_with(lesson, script)
    assert page.evaluate("[[].toReversed, document.body.inert]") == [None, None]
    lesson.room.start(coach=True)
    table = table_on(page)
    while not table.locator(".last-reveal .card").count():
        expect(table).to_have_attribute("data-waiting", re.compile("^(play|doubt)$"))
        position = table.get_attribute("data-position")
        if table.get_attribute("data-waiting") == "play":
            play_a_card(table)
        else:
            page.get_by_role("button", name="I doubt it!").click()
        expect(table).not_to_have_attribute("data-position", position)
    page.get_by_role("button", name="How to play").click()
    expect(page.get_by_role("dialog")).to_be_visible()
    assert page.locator("input[type=text], select").evaluate_all(SMALLEST_FONT) >= 16


@pytest.mark.parametrize("kind", ["phone", "board"])
def test_an_older_browser_is_told_so_and_never_connects(lesson, kind):
    def as_if_dvh_were_unknown(route):
        response = route.fetch()
        route.fulfill(response=response, body=response.text().replace("1dvh", "1unknown"))

    url = lesson.room.url if kind == "phone" else lesson.room.board_url
    page = lesson.page(**PHONE)
    page.route(url.partition("#")[0], as_if_dvh_were_unknown)
    page.add_init_script("window.WebSocket = function () { window.hasConnected = true }")
    page.goto(url)
    expect(page.get_by_text("This browser is too old")).to_be_visible()
    assert not page.evaluate("window.hasConnected")

    page.unroute_all()
    page.reload()
    expect(page.get_by_text("This browser is too old")).to_be_hidden()
    assert page.evaluate("window.hasConnected")


def test_the_screen_stays_awake_while_a_player_is_in_the_room(lesson):
    page = phone_with(lesson, WAKE_LOCKS)
    released = "locks.map((lock) => lock.released)"
    assert page.evaluate(released) == [False]
    # A browser takes the lock back when the page is hidden.
    page.evaluate("locks[0].release(); document.dispatchEvent(new Event('visibilitychange'))")
    assert page.evaluate(released) == [True, False]
    lesson.room.close()
    expect(page.get_by_text("This room has closed")).to_be_visible()
    assert page.evaluate(released) == [True, True]
