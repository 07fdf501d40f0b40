"""A room's board, served by a real room under a name that is no secure context."""

import pytest
from playwright.sync_api import expect

from tests.browser.lesson import MARKUP, OFF_SCREEN, check, lesson_in, press
from tests.browser.player import table_on
from tests.browser.test_crowding import IS_CUT

pytestmark = pytest.mark.browser


@pytest.fixture
def lesson(browser, tmp_path):
    with lesson_in(
        browser, tmp_path, "cheat", table_size=3, turn_seconds=600, doubt_seconds=60
    ) as lesson:
        yield lesson
    assert lesson.errors == []


def test_the_board_has_room_for_a_long_address(browser, tmp_path):
    address = "https://jupyterhub.statistics.university.example/user/a.teacher@example.org/proxy/1/"
    with lesson_in(browser, tmp_path, "cheat", public_url=address) as lesson:
        board = lesson.board()
        lesson.fill_with(["Ana"])
        expect(board.locator(".address")).to_have_text(address.rstrip("/"))
        assert not board.locator(".lobby > .stack").evaluate(IS_CUT)
        press(board, "Start round 1")
        assert not board.locator(".round > .stack").evaluate(IS_CUT)


def test_the_board_runs_a_class_of_sixty(lesson):
    room, phone, board = lesson.room, lesson.phone(MARKUP), lesson.board()
    lesson.fill_with([f"Student {number}" for number in range(59)])
    names = board.get_by_role("group", name="Players").get_by_role("button")
    expect(names).to_have_count(60)
    assert "#" not in board.url
    check(board)
    press(board, MARKUP)
    board.get_by_role("textbox", name="New name").fill("Ana")
    press(board, "Rename")
    expect(phone.get_by_role("heading")).to_have_text("Ana")

    board.get_by_role("combobox", name="Seats").select_option("4")
    press(board, "Start round 1")
    tables = board.get_by_role("group", name="Tables").get_by_role("button")
    expect(tables).to_have_count(15)
    assert board.evaluate(OFF_SCREEN) == []
    tables.first.click()
    faces = table_on(board).locator("[data-card], .tile")
    expect(table_on(board)).to_be_visible()
    expect(faces).to_have_count(0)
    board.get_by_role("switch", name="X-ray").click()
    expect(faces.first).to_be_visible()

    press(board, "End the round")
    press(board, "End now")
    press(board, "All tables")
    press(board, "Quiz")
    phone.get_by_role("slider").fill("70")
    check(phone)
    press(phone, "Lock in")
    expect(board.locator(".answered")).to_contain_text("1 of 60")
    press(board, "Show the guesses")
    expect(phone.locator(".chances")).to_have_text("You70%Class70%")
    press(board, "Show the coach")
    press(board, "Show the truth")
    expect(phone.get_by_text("Your Brier score")).to_be_visible()
    assert phone.evaluate(OFF_SCREEN) == board.evaluate(OFF_SCREEN) == []
    room.close()
    expect(board.get_by_role("heading", name="This room has closed.")).to_be_visible()
