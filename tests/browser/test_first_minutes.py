"""A newcomer's lesson on a small phone: practice, a round with its clocks, questions, results."""

import re

import pytest
from playwright.sync_api import expect

import doubt_widget as dw
from doubt_widget.match.timed_match import BEGINNERS_SECONDS
from tests.browser.lesson import (
    MARKUP,
    PHONE,
    SLOW_LINK,
    check,
    lesson_in,
    off_screen,
    press,
    tap_twice,
)
from tests.browser.player import PLAY, play_a_card, table_on

pytestmark = pytest.mark.browser

LONG_NAME = "Maria Wanderwal Quintela"
# Whether all of an element's text is on the screen, uncut, with nothing over it.
IS_READABLE = """(el) => {
    const text = new Range();
    text.selectNodeContents(el.lastChild);
    const root = el.getRootNode();
    const isOnTop = (x, y) => el.contains(root.elementFromPoint(x, y));
    return [...text.getClientRects()].every(({ left, right, top, bottom }) =>
        isOnTop(left + 1, (top + bottom) / 2) && isOnTop(right - 1, (top + bottom) / 2));
}"""


@pytest.fixture
def lesson(browser, tmp_path):
    with lesson_in(
        browser, tmp_path, "cheat", table_size=2, turn_seconds=600, doubt_seconds=60
    ) as lesson:
        yield lesson
    assert lesson.errors == []


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def in_turn(lesson, phones):
    (game,) = lesson.room.games
    return [phones[game.names[seat]] for seat in game.order.starting(game.actor)]


def test_the_lobby_teaches_by_play_until_the_round_begins_and_no_double_tap_does_harm(lesson):
    page = lesson.page(**PHONE)
    page.add_init_script(SLOW_LINK)
    page.goto(lesson.url)
    page.get_by_role("textbox", name="Your name").fill("Ana")
    tap_twice(button(page, "Join"), 600)
    expect(page.get_by_text("Be the first to get rid of all your cards.")).to_be_visible()
    check(page)
    tap_twice(button(page, "Learn by playing"), 450)
    tap_twice(button(page, "Show me"), 450)
    expect(page.locator(".progress")).to_have_text("2 of 6")
    expect(page.locator(".notes")).to_contain_text("Practice at Cheat. Nothing counts")
    check(page)
    tap_twice(button(page, "Skip"))
    expect(table_on(page)).not_to_have_attribute("data-guided", "")
    expect(page.get_by_role("timer")).to_have_count(0)
    hand = page.get_by_role("group", name="Your hand").inner_html()
    page.reload()
    expect(page.locator("[data-card]")).to_have_count(hand.count("data-card"))
    tap_twice(button(page, "Leave"), 450)
    tap_twice(button(page, "Practise against bots"))
    expect(page.locator(".notes")).to_contain_text("Practice")

    lesson.room.start(minutes=5)
    expect(page.get_by_role("timer", name="Round ends in")).to_contain_text(re.compile("[345]:"))
    expect(button(page, "Leave")).to_have_count(0)
    assert off_screen(page) == []
    assert lesson.room.results.games.shape[0] == 1


def test_answers_and_guesses_count_once_over_a_slow_link(lesson):
    phones = {name: lesson.phone(name, SLOW_LINK) for name in ("Ana", "Rui")}
    lesson.room.start(guess_first=True)
    first, second = in_turn(lesson, phones)
    first.locator("[data-card]").last.click()
    tap_twice(first.get_by_role("button", name=PLAY))
    tap_twice(button(second, "Lock in"), 450)
    tap_twice(button(second, "Believe"))
    expect(table_on(second)).to_have_attribute("data-waiting", "play")
    assert [type(move).__name__ for move in lesson.room.games[0].actions] == ["Play", "Accept"]
    for page in phones.values():
        expect(page.get_by_role("alert")).to_have_count(0)


def test_nothing_hides_the_turn_the_clock_or_the_claim(lesson):
    phones = {name: lesson.phone(name) for name in (LONG_NAME, LONG_NAME[::-1])}
    lesson.room.start(coach=True)
    first, second = in_turn(lesson, phones)
    press(second, "How to play")
    second.get_by_role("combobox", name="Language").select_option("pt")
    play_a_card(table_on(first))
    expect(first.locator(".seat[aria-current]:not([data-own])")).to_have_count(1)
    for tool in ("Treinador", "Como jogar"):
        press(second, tool)
        expect(second.locator(".claim-line")).to_contain_text("anuncia um Ás")
        for part in (".claim-line > span", ".turn-bar strong", ".turn-bar .clock"):
            assert second.locator(part).evaluate(IS_READABLE), part
    second.locator(".believe").click()
    expect(second.locator(".turn-bar")).to_contain_text("A tua vez")
    expect(second.get_by_role("dialog")).to_be_visible()


def test_what_is_done_for_a_player_is_said_and_a_tap_on_a_card_takes_the_seat_back(lesson):
    phones = {name: lesson.phone(name) for name in ("Ana", "Rui")}
    lesson.room.start(coach="half")
    idle, other = in_turn(lesson, phones)
    told = sorted(page.locator(".notes").inner_text() for page in phones.values())
    assert ["have the coach" in told[0], "without the coach" in told[1]] == [True, True]
    lesson.skip(601 + BEGINNERS_SECONDS)
    expect(idle.locator(".notes")).to_contain_text(re.compile("A stand-in played .* for you"))
    press(other, "Believe")
    play_a_card(table_on(other))
    expect(table_on(idle)).to_have_attribute("data-waiting", "doubt")
    lesson.skip(61 + BEGINNERS_SECONDS)
    expect(idle.locator(".notes")).to_contain_text("Time ran out, so you let one Two go.")
    lesson.skip(601 + BEGINNERS_SECONDS)
    expect(idle.locator(".turn-bar")).to_contain_text("A stand-in has your seat")
    expect(other.locator(".seat .stand-in:visible")).to_have_count(1)
    check(idle)
    idle.locator("[data-card]").last.tap()
    expect(other.locator(".seat .stand-in:visible")).to_have_count(0)


def test_a_coached_phone_shows_the_verdict_without_a_tap(lesson):
    phones = {name: lesson.phone(name) for name in ("Ana", "Rui")}
    lesson.room.start(coach=True)
    first, second = in_turn(lesson, phones)
    play_a_card(table_on(first))
    expect(table_on(second)).to_have_attribute("data-waiting", "doubt")
    (game,) = lesson.room.games
    verdict = dw.odds(game.view(game.actor)).cost.heading
    expect(second.locator(".coach-says")).to_have_text(f"Coach: {verdict}")
    expect(second.locator(".coach-says")).to_be_in_viewport(ratio=1)
    expect(first.locator(".coach-says")).to_have_count(0)


def test_a_moved_slider_is_the_guess_and_the_results_outlast_the_room(lesson):
    page = lesson.phone(MARKUP, SLOW_LINK)
    lesson.order("show", kind="guess", slide="bluffs")
    page.get_by_role("slider", name="Your guess, in percent").fill("35")
    expect(page.get_by_text("You said 35%")).to_be_visible()
    check(page)

    lesson.room.quiz(seed=1)
    expect(page.get_by_role("heading", name="Claim 1 of 10 · Cheat")).to_be_visible()
    tap_twice(button(page, "Lock in"))
    expect(button(page, "Locked in")).to_be_disabled()
    page.get_by_role("slider").fill("70")
    expect(page.get_by_text("You said 70%")).to_be_visible()
    lesson.order("next", step=0)
    lesson.order("previous", step=1)
    expect(page.get_by_text("This claim is closed to guesses.")).to_be_visible()
    for step in range(40):
        lesson.order("next", step=step)
    expect(page.get_by_text("Your place: 1 of 1")).to_be_visible()
    expect(page.locator(".chances")).to_have_count(0)

    lesson.order("close")
    expect(page.get_by_text("This room has closed")).to_be_visible()
    lesson.order("configure", reopen=True)
    press(page, "Is it open again?")
    expect(page.get_by_role("heading", name="Your results")).to_have_count(0)
    lesson.order("close")
    expect(page.get_by_text("This room has closed")).to_be_visible()
    page.reload()
    expect(page.get_by_role("heading", name="Your results")).to_be_visible()
    expect(page.locator("bdi")).to_have_text(MARKUP)
    lesson.room.close()
    for link, content in (("Save this page", "Your results"), ("Save my rows", ",0.7\n")):
        with page.expect_download() as saved:
            page.get_by_role("link", name=link).click()
        assert content in saved.value.path().read_text(encoding="utf-8")
    check(page)
