"""A server's front page, and three friends who play on their phones over slow links."""

import re
from contextlib import ExitStack

import pytest
from playwright.sync_api import expect

from benchmarks.room_clients import skip
from doubt_widget.room.links import KEY_VARIABLE
from tests.browser.harness import open_page
from tests.browser.lesson import PHONE, SLOW_LINK, check, join, press, tap_twice
from tests.room.thread_server import hosted_server

pytestmark = pytest.mark.browser

KEY = "the department's own key"


@pytest.fixture
def server(tmp_path, monkeypatch):
    monkeypatch.setenv(KEY_VARIABLE, KEY)
    with hosted_server(tmp_path) as server:
        yield server


@pytest.fixture
def phone_at(browser):
    errors = []

    def make(url):
        page = pages.enter_context(open_page(browser, **PHONE))
        page.on("pageerror", lambda error: errors.append(str(error)))
        page.add_init_script(SLOW_LINK)
        page.goto(url)
        return page

    with ExitStack() as pages:
        yield make
    assert errors == []


def twice(page, name):
    tap_twice(page.get_by_role("button", name=re.compile(f"^{name}")).last)


def finish_the_game(room):
    while room.state.is_playing:
        skip(room, 600)


def test_three_friends_meet_play_and_have_a_rematch(server, phone_at):
    ana = phone_at(server.url)
    expect(ana.get_by_role("link", name="Open a room")).to_have_attribute("href", "./board")
    check(ana)
    press(ana, "Play with friends")
    ana.get_by_label("Server key").fill("chave errada…")
    press(ana, "Play with friends")
    expect(ana.get_by_text("That is not this server’s key")).to_be_visible()
    ana.get_by_label("Server key").fill(KEY)
    twice(ana, "Play with friends")
    join(ana, "Ana")
    link = ana.get_by_role("textbox", name="Link").input_value()
    code = link.rpartition("=")[2]
    assert (ana.url, len(server.server.shared.rooms)) == (link, 1)
    expect(ana.get_by_role("button", name="Deal")).to_be_disabled()
    twice(ana, "QR code")
    expect(ana.get_by_role("img", name="A QR code of the link")).to_be_visible()

    rui, eva = phone_at(link), phone_at(server.url)
    join(rui, "Rui")
    eva.get_by_role("textbox", name="Room code").fill(f"{code[:4].lower()} {code[4:]}")
    twice(eva, "Next")
    join(eva, "Eva")
    expect(eva.get_by_text("Waiting for Ana to deal.")).to_be_visible()
    eva.reload()

    twice(ana, "Set up")
    press(ana, "Cheat")
    ana.get_by_role("combobox", name="Add a bot…").select_option("rebel")
    ana.get_by_role("combobox", name="Cards each").select_option("3")
    expect(eva.get_by_text("3 cards each. Bot: Rebel.")).to_be_visible()
    twice(ana, "Done")
    twice(ana, "Deal")
    expect(rui.locator(".seat")).to_have_count(4)
    server.call(finish_the_game, code)
    for friend in (rui, eva):
        twice(friend, "Rematch")
    expect(ana.get_by_role("button", name="Rematch (2 of 3 ready)")).to_be_visible()
    check(ana)
    twice(ana, "Rematch")
    expect(eva.get_by_role("timer").or_(eva.get_by_text("is thinking")).first).to_be_visible()
    assert server.call(lambda room: room.state.rounds, code) == 2

    tablet = phone_at(link)
    join(tablet, "rui")
    twice(tablet, "It’s me")
    expect(tablet.get_by_text("Waiting for whoever opened the table")).to_be_visible()
    twice(ana, "Allow")
    expect(tablet.locator(".seat[data-own]")).to_be_visible()
    expect(rui.get_by_text("on another device")).to_be_visible()

    twice(ana, "Friends")
    expect(ana.get_by_role("list", name="Score")).to_contain_text("of 1")
    for question, order in (("Remove Eva", "Remove$"), ("Stop the game",) * 2):
        twice(ana, question)
        twice(ana, order)
    expect(eva.get_by_text("You have been removed from this table.")).to_be_visible()
    expect(tablet.get_by_role("list", name="Score")).to_contain_text("of 2")
    assert not re.search("teacher|round|class", tablet.locator("main").inner_text().lower())
    twice(ana, "Close the table")
    twice(ana, "Close the table")
    expect(tablet.get_by_text("This table has closed.")).to_be_visible()
    ana.get_by_role("link", name="Go to the front page").click()
    press(ana, "Play with friends")
    expect(ana.get_by_role("textbox", name="Your name")).to_be_visible()
