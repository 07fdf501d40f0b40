"""A phone's page, served by a real room under a name that is no secure context."""

import gzip
from importlib.resources import files
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

import doubt_widget as dw
from doubt_widget.match.timed_match import BEGINNERS_SECONDS
from tests.browser.harness import LOOPBACK
from tests.browser.lesson import MARKUP, OFF_SCREEN, PHONE, check, join, lesson_in, press
from tests.browser.player import play_a_card, table_on

pytestmark = pytest.mark.browser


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
    expect(page.get_by_role("heading")).to_have_text(MARKUP)

    second_tab = page.context.new_page()
    second_tab.goto(lesson.url)
    expect(second_tab.get_by_role("heading")).to_have_text(MARKUP)
    press(page, "Play here")
    expect(second_tab.get_by_role("status").first).to_contain_text("another tab")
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
    expect(page.get_by_role("heading")).to_have_text("Ana")
    page.reload()
    expect(page.get_by_role("heading")).to_have_text("Ana")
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
    assert first.evaluate(OFF_SCREEN) == []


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
