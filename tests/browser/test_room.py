"""A room's board, served by a real room under a name that is no secure context."""

import re
from zipfile import ZipFile

import pytest
from playwright.sync_api import expect

from doubt_widget.engine import PRESETS
from doubt_widget.room.live_quiz import LAST_STEP
from doubt_widget.room.options import EVERY_INTERFACE
from doubt_widget.server import invitation
from tests.browser.lesson import MARKUP, check, lesson_in, off_screen, press
from tests.browser.player import table_on
from tests.browser.test_crowding import IS_CUT
from tests.room.helpers import Client
from tests.room.thread_server import server_of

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
        press(board, "Free rounds and quiz")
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
    expect(phone.get_by_role("heading", level=1)).to_have_text("Ana")

    press(board, "Free rounds and quiz")
    board.get_by_role("combobox", name="Seats").select_option("4")
    press(board, "Start round 1")
    tables = board.get_by_role("group", name="Tables").get_by_role("button")
    expect(tables).to_have_count(15)
    assert off_screen(board) == []
    tables.first.click()
    faces = table_on(board).locator("[data-card], .tile")
    expect(table_on(board)).to_be_visible()
    expect(faces).to_have_count(0)
    board.get_by_role("switch", name="X-ray").click()
    expect(faces.first).to_be_visible()

    press(board, "End the round")
    press(board, "End now")
    press(board, "All tables")
    board.get_by_role("combobox", name="Game").select_option(label="Desconfia")
    press(board, "Quiz")
    expect(board.get_by_text(re.compile(r"^Desconfia, quiz \d+$"))).to_be_visible()
    phone.get_by_role("slider").fill("95")
    check(phone)
    press(phone, "Lock in")
    expect(board.locator(".answered")).to_contain_text("1 of 60")
    press(board, "Show the guesses")
    expect(phone.locator(".chances")).to_have_text("You95%Class95%")
    expect(board.locator(".histogram li:has(strong:not(:empty)) small")).to_have_text("95%")
    press(board, "Show the coach")
    press(board, "Show the truth")
    expect(phone.get_by_text("Your Brier score")).to_be_visible()
    assert off_screen(phone) == off_screen(board) == []
    server_of(room).call(lambda live: live.state.move_quiz(3, LAST_STEP - 3))
    first_claim = board.get_by_role("table", name="Chance of a bluff").get_by_role("row").nth(1)
    expect(first_claim).to_contain_text("195%")
    press(board, "End the quiz")
    expect(first_claim).to_have_count(0)
    press(board, "Scores")
    expect(board.get_by_role("table", name="The scores")).to_contain_text("Ana")
    check(board)
    room.close()
    expect(board.get_by_role("heading", name="This room has closed.")).to_be_visible()


def test_one_button_runs_the_lesson_to_its_files(lesson):
    board = lesson.board()
    lesson.fill_with(["Ana", "Rui"])
    press(board, "Begin the lesson")
    press(board, "Step 1 of 6")
    press(board, "Skip to it: A plain round")
    press(board, "Start the round")
    clock = board.get_by_role("timer", name="Time left")
    lesson.skip(100)
    expect(clock).to_have_text(re.compile("^[23]:"))
    press(board, "Pause")
    press(board, "End the round")
    press(board, "Cancel")
    press(board, "Resume")
    expect(board.get_by_role("button", name="Pause")).to_be_visible()
    lesson.skip(200)
    press(board, "Ask for guesses")
    expect(board.get_by_role("heading", level=2)).to_contain_text("how many were bluffs?")
    check(board)
    for name, title in (("Show the slide", "How often"), ("Next slide", "Did we doubt")):
        press(board, name)
        expect(board.locator(".doubt-debrief .title")).to_contain_text(title)
        assert not board.locator(".slide").evaluate(IS_CUT)

    press(board, "Step 2 of 6")
    press(board, "Skip to it: The finish")
    press(board, "Close the room")
    board.get_by_role("dialog").get_by_role("button", name="Close the room").click()
    expect(board.get_by_role("heading", name="This room has closed.")).to_be_visible()
    with board.expect_download() as download:
        press(board, "Workbook without names")
    assert download.value.suggested_filename == f"room-{lesson.room.code}-no-names.xlsx"
    with ZipFile(download.value.path()) as workbook:
        assert not any(b">Rui<" in workbook.read(part) for part in workbook.namelist())


def test_sleepers_are_named_and_a_removal_is_undone(lesson):
    room, board = lesson.room, lesson.board()
    lesson.fill_with(["Ana", "Eva"])
    server_of(room).call(lambda live: live.state.roster.add("Rui", token_hash="x"))
    expect(board.get_by_text("1 phone is asleep")).to_contain_text("Rui")
    press(board, "Clear them away")
    press(board, "1 has gone")
    press(board, "Bring back: Rui")
    for name, is_erased in (("Ana", False), ("Eva", True)):
        press(board, name)
        press(board, "Remove")
        board.get_by_role("checkbox", name="Also erase their name").set_checked(is_erased)
        press(board, "Remove")
        expect(board.get_by_role("button", name=name)).to_have_count(0)
        press(board, "Undo")
        expect(board.get_by_role("button", name="Undo")).to_have_count(0)
    assert list(room.players.name) == ["Ana", "Player 2", "Rui"]


def test_a_request_for_a_seat_is_allowed_over_a_dialog(lesson):
    room, board = lesson.room, lesson.board()
    lesson.phone("Ana")
    room.quiz()
    press(board, "Menu")
    other = Client(room.url)
    other.say(type="ask_seat", code=room.code, name="Ana", token="a" * 24)
    expect(board.get_by_role("alert").first).to_contain_text("asks for the seat of Ana")
    press(board, "Allow")
    assert other.until("screen")["name"] == "Ana"
    other.socket.shutdown()


def test_an_endless_game_is_mended_before_the_deal(browser, tmp_path):
    rules = PRESETS["cheat"].with_house_rules("forty_cards")
    with lesson_in(browser, tmp_path, rules, table_size=2) as lesson:
        board = lesson.board()
        lesson.fill_with(["Ana"])
        press(board, "Free rounds and quiz")
        board.get_by_role("combobox", name="Cards each").select_option(label="All")
        expect(board.get_by_text("often never ends")).to_be_visible()
        check(board)
        board.get_by_role("button", name="Whoever takes the pile").click()
        expect(board.get_by_text("often never ends")).to_have_count(0)
        press(board, "Start round 1")
        expect(board.get_by_role("group", name="Tables")).to_be_visible()
        assert lesson.room.games[0].rules == rules.with_house_rules("taker_leads")


def test_a_room_that_no_phone_can_reach_takes_a_tunnel(lesson, monkeypatch):
    monkeypatch.setenv("COLAB_RELEASE_TAG", "x")
    monkeypatch.setattr(invitation, "default_route_address", lambda: None)
    # Only what the board is told changes: the room still listens on loopback alone.
    server_of(lesson.room).call(lambda room: room.state.configure(host=EVERY_INTERFACE))
    board = lesson.board()
    expect(board.get_by_text("Phones cannot reach a room that runs in Colab")).to_be_visible()
    expect(board.get_by_role("img", name="QR code")).to_have_count(0)
    check(board)
    board.get_by_role("textbox", name="A tunnel’s address").fill("tunnel.example")
    board.keyboard.press("Enter")
    expect(board.get_by_role("img", name="QR code for https://tunnel.example/")).to_be_visible()
