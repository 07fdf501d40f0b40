"""A phone's page, served by a real room under a name that is no secure context."""

import gzip
from importlib.resources import files
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

import doubt_widget as dw
from doubt_widget.match.timed_match import BEGINNERS_SECONDS
from tests.browser.engine_page import wait_for
from tests.browser.harness import LOOPBACK
from tests.browser.lesson import MARKUP, PHONE, check, join, lesson_in, off_screen, press
from tests.browser.player import play_a_card, table_on

pytestmark = pytest.mark.browser

LOSE_ANSWER_TO_JOIN = """window.WebSocket = class extends WebSocket {
    send(text) {
        super.send(text);
        if (JSON.parse(text).type === "join") this.close();
    }
}"""
BLOCK_SOCKETS = """window.WebSocket = class extends WebSocket {
    constructor(url) {
        super(sessionStorage.isOpen ? url : `${url}-that-is-blocked`);
        window.lastSocket = this;
    }
}"""


@pytest.fixture
def lesson(browser, tmp_path):
    with lesson_in(
        browser, tmp_path, "cheat", table_size=3, turn_seconds=600, doubt_seconds=60
    ) as lesson:
        yield lesson
    assert lesson.errors == []


def test_the_page_is_small():
    static = files("doubt_widget.room") / "static"
    sent = [gzip.compress((static / name).read_bytes()) for name in ("phone.html", "phone.js")]
    assert sum(map(len, sent)) < 200_000


def test_joining_by_a_typed_code_and_coming_back(lesson):
    room, page, hosts = lesson.room, lesson.page(**PHONE), set()
    page.on("request", lambda request: hosts.add(urlsplit(request.url).netloc))
    page.goto(lesson.url.partition("?")[0])
    assert not page.evaluate("isSecureContext")
    page.get_by_role("textbox", name="Room code").fill("wrong")
    join(page, MARKUP)
    expect(page.get_by_role("alert")).to_contain_text("No room here has that code")
    check(page)
    page.get_by_role("textbox", name="Room code").fill(room.code.lower())
    press(page, "Join")
    expect(page.get_by_role("heading", level=1)).to_have_text(MARKUP)

    second_tab = page.context.new_page()
    second_tab.goto(lesson.url)
    expect(second_tab.get_by_role("heading", level=1)).to_have_text(MARKUP)
    press(page, "Play here")
    expect(second_tab.get_by_text("another tab")).to_be_visible()
    assert list(room.players.name) == [MARKUP]
    assert hosts == {urlsplit(lesson.url).netloc}

    port = urlsplit(room.url).port
    room.close()
    with dw.Room(folder=room.folder / "next week", host=LOOPBACK, port=port):
        page.reload()
        expect(page.get_by_role("textbox", name="Your name")).to_be_visible()


def test_each_phone_has_its_own_language(lesson):
    page = lesson.page(**PHONE, locale="pt-PT")
    page.goto(lesson.url)
    expect(page.locator("html")).to_have_attribute("lang", "pt")
    page.get_by_role("textbox").fill("Ana")
    page.get_by_role("combobox").select_option("en")
    expect(page.get_by_role("textbox", name="Your name")).to_have_value("Ana")
    press(page, "Join")
    expect(page.get_by_role("heading", level=1)).to_have_text("Ana")
    page.reload()
    expect(page.get_by_role("heading", level=1)).to_have_text("Ana")
    lesson.room.start()
    press(page, "How to play")
    page.get_by_role("combobox", name="Language").select_option("pt")
    expect(page.get_by_role("button", name="Como jogar")).to_be_visible()


def test_three_phones_play_through_a_sleep_and_a_reload(lesson):
    room = lesson.room
    phones = {name: lesson.phone(name) for name in ("Ana", "Rui", "Bia")}
    room.start()
    (game,) = room.games
    first, second, third = (phones[game.names[seat]] for seat in game.order.starting(game.actor))
    expect(first.locator(".turn-bar[data-asked]")).to_contain_text("Your turn")
    expect(second.locator(".turn-bar")).to_contain_text(f"{game.names[game.actor]} to play")
    expect(second.get_by_role("timer")).to_be_visible()
    check(first)
    play_a_card(table_on(first))

    # The last in the order of the rules need not wait for the one before.
    press(third, "Believe")
    expect(third.locator(".turn-bar")).to_contain_text("Waiting for answers")
    second.evaluate("fallAsleep()")
    room.pause()
    third.reload()
    expect(third.get_by_text("The game is paused.")).to_be_visible()
    expect(second.get_by_text("The game is paused.")).to_have_count(0)
    second.evaluate("wakeUp()")
    expect(second.get_by_text("The game is paused.")).to_be_visible()
    room.resume()
    press(second, "I doubt it!")
    expect(first.locator(".last-reveal [role=img]")).to_have_count(1)

    while room.games[0].actor is not None:
        lesson.skip(3600)
    expect(table_on(first)).to_have_attribute("data-waiting", "over")
    expect(first.get_by_role("slider", name="Timeline")).to_be_visible()
    expect(first.get_by_role("button", name="New game")).to_have_count(0)
    assert off_screen(first) == []


def test_a_doubt_after_the_rooms_clock_leaves_the_next_claim_alone(lesson):
    phones = {name: lesson.phone(name) for name in ("Ana", "Rui", "Bia")}
    lesson.room.start()
    (game,) = lesson.room.games
    first, second, slow = (phones[game.names[seat]] for seat in game.order.starting(game.actor))
    slow.clock.install(time=0)
    slow.clock.pause_at(3600)
    slow.reload()
    play_a_card(table_on(first))
    expect(table_on(slow)).to_have_attribute("data-waiting", "doubt")
    press(second, "Believe")
    expect(second.locator(".turn-bar")).to_contain_text("Waiting for answers")
    lesson.skip(61 + BEGINNERS_SECONDS)
    expect(table_on(second)).to_have_attribute("data-waiting", "play")
    play_a_card(table_on(second))
    expect(slow.locator(".headline")).to_contain_text("one Two")

    assert table_on(slow).get_attribute("data-waiting") == "late"
    press(slow, "I doubt it!")
    expect(slow.locator(".prompt")).to_contain_text("Too late")
    slow.clock.run_for(1500)
    press(slow, "Believe")
    press(first, "Believe")
    expect(table_on(slow)).to_have_attribute("data-waiting", "play")
    assert table_on(first).get_attribute("data-waiting") != "late", "it answered in time"
    assert not any(event.kind == "doubted" for event in lesson.room.games[0].events)


def test_a_join_whose_answer_is_lost_makes_no_ghost_and_a_second_tab_can_still_join(lesson):
    page = lesson.page(**PHONE)
    page.add_init_script(LOSE_ANSWER_TO_JOIN)
    second_tab = page.context.new_page()
    for tab in (second_tab, page):
        tab.goto(lesson.url)
    second_tab.get_by_role("textbox", name="Your name").fill("Ana")
    join(page, "Ana")
    expect(page.get_by_role("heading", name="Ana")).to_be_visible()
    second_tab.get_by_role("combobox").select_option("pt")
    press(second_tab, "Entrar")
    expect(second_tab.get_by_role("heading", name="Ana")).to_be_visible()
    assert list(lesson.room.players.name) == ["Ana"]


def test_every_way_out_of_the_room_has_a_way_back(lesson):
    scanner, safari = lesson.phone("Ana"), lesson.page(**PHONE)
    safari.goto(lesson.url)
    join(safari, "ana")
    press(safari, "It’s me: ask for my seat")
    expect(safari.get_by_text("Waiting for the teacher")).to_be_visible()
    lesson.order("answer_request", player=1, allowed=True)
    expect(safari.get_by_role("heading", name="Ana")).to_be_visible()

    press(scanner, "Play here")
    join(scanner, "Rui")
    expect(scanner.get_by_role("heading", name="Rui")).to_be_visible()
    scanner.evaluate("hide()")
    wait_for(lambda: list(lesson.room.players.connected) == [True, False], "the socket to close")
    lesson.order("clear_gone")
    lesson.order("lock", on=True)
    scanner.evaluate("wakeUp()")
    expect(scanner.get_by_text("This room is locked")).to_be_visible()
    lesson.order("lock", on=False)
    press(scanner, "Try again")
    expect(scanner.get_by_role("heading", name="Rui")).to_be_visible()

    lesson.order("remove", player=2)
    expect(scanner.get_by_text("has removed you")).to_be_visible()
    lesson.order("restore", player=2)
    expect(scanner.get_by_role("heading", name="Rui")).to_be_visible()
    lesson.order("remove", player=2)
    press(scanner, "Join under another name")
    join(scanner, "Eva")
    expect(scanner.get_by_role("heading", name="Eva")).to_be_visible()
    scanner.reload()
    expect(scanner.get_by_role("heading", name="Eva")).to_be_visible()


def test_a_blocked_socket_gets_advice_in_the_phones_language_and_an_old_page_reloads(
    lesson, monkeypatch
):
    page = lesson.page(**PHONE, locale="pt-PT")
    page.add_init_script(BLOCK_SOCKETS)
    page.goto(lesson.url)
    expect(page.get_by_text("Reencaminhamento privado")).to_be_visible()
    check(page)
    page.evaluate("sessionStorage.isOpen = window.isOldPage = true")
    expect(page.get_by_role("textbox")).to_be_visible()
    monkeypatch.setattr("doubt_widget.server.sockets.version_of", lambda name: "the next release")
    with page.expect_event("load"):
        page.evaluate("lastSocket.close()")
    expect(page.get_by_role("textbox")).to_be_visible()
    assert not page.evaluate("window.isOldPage")
