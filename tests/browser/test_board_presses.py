"""Each control of the board acts once when it is pressed twice, on a quick link or a slow one."""

import pytest
from playwright.sync_api import expect

from tests.browser.lesson import lesson_in
from tests.browser.test_double_presses import STOP_GUARD
from tests.room.thread_server import server_of

pytestmark = pytest.mark.browser

SLOW_LINK = """window.orders = [];
window.WebSocket = class extends WebSocket {
    send(text) {
        const { type, id } = JSON.parse(text);
        if (id) orders.push(type);
        setTimeout(() => super.send(text), DELAY);
    }
}"""

# The name of each control in turn, and the order that it sends, if any.
PRESSES = [
    ("Lock", "lock"),
    ("Hide names", "hide_names"),
    ("Begin the lesson", "plan"),
    ("Next: A plain round", "go_on"),
    ("Start the round", "go_on"),
    ("Pause", "pause"),
    ("Resume", "resume"),
    ("End the round", None),
    ("End now", "go_on"),
    ("Ask for guesses", "go_on"),
    ("Back", "go_back"),
    ("Step 2 of 6", None),
    ("Leave the lesson", "plan"),
    ("Quiz", "quiz"),
    ("Show the guesses", "next"),
    ("Show the coach", "next"),
    ("Show the truth", "next"),
    ("Next claim", "next"),
    ("Back", "previous"),
    ("End the quiz", None),
    ("End now", "end"),
    ("Player 2", None),
    ("Remove", None),
    ("Remove", "remove"),
    ("Undo", "restore"),
    ("Start round 2", "start"),
    ("Menu", None),
    ("Close the room", None),
    ("Close the room", "close"),
]


@pytest.fixture
def lesson(browser, tmp_path):
    with lesson_in(browser, tmp_path, "cheat") as lesson:
        lesson.fill_with(["Ana", "Rui"])
        yield lesson
    assert lesson.errors == []


def slow_board(lesson, delay):
    board = lesson.page(viewport={"width": 1280, "height": 720})
    board.add_init_script(SLOW_LINK.replace("DELAY", str(delay)))
    board.goto(lesson.room.board_url)
    board.evaluate(STOP_GUARD)
    return board


def wait_for_answers(board):
    board.wait_for_function(
        "(root) => !('waiting' in root.dataset)", arg=root_of(board), polling=50
    )


def root_of(board):
    return board.locator(".doubt-room").element_handle()


def end_guard(board):
    wait_for_answers(board)
    board.evaluate("guards.splice(0).forEach((guard) => guard.finish())")
    board.wait_for_function("(root) => !root.querySelector('.press-cover')", arg=root_of(board))


@pytest.mark.parametrize("delay", [0, 400])
def test_a_control_that_is_clicked_twice_acts_once(lesson, delay):
    board = slow_board(lesson, delay)
    for name, order in PRESSES:
        role = "switch" if order in ("lock", "hide_names") else "button"
        box = board.get_by_role(role, name=name, exact=True).last.bounding_box()
        middle = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
        board.mouse.click(*middle)
        if not delay:
            wait_for_answers(board)
        board.mouse.click(*middle)
        end_guard(board)
        # A slow double click, whose second half comes after both the answer and the guard.
        board.mouse.down(click_count=2)
        board.mouse.up(click_count=2)
        assert board.evaluate("orders.splice(0)") == [order] * bool(order), name
    expect(board.get_by_role("heading", name="This room has closed.")).to_be_visible()


def test_enter_twice_or_held_down_closes_no_claim(lesson):
    board = slow_board(lesson, 0)
    lesson.room.quiz()
    server_of(lesson.room).call(lambda room: room.state.move_quiz(0, 3))
    board.get_by_role("button", name="Next claim").focus()
    board.keyboard.press("Enter")
    expect(board.get_by_role("button", name="Show the guesses")).to_be_focused()
    board.keyboard.down("Enter")
    end_guard(board)
    board.keyboard.down("Enter")
    assert board.evaluate("orders") == ["next"]


def test_the_form_keeps_changes_that_are_made_before_the_last_was_answered(lesson):
    board = slow_board(lesson, 400)
    board.get_by_role("button", name="Free rounds and quiz").click()
    for name, label in (("Seats", "2"), ("Minutes", "3"), ("Coach", "For half")):
        board.get_by_role("combobox", name=name).select_option(label=label)
    board.get_by_role("button", name="Start round 1").click()
    expect(board.get_by_role("heading", level=1)).to_have_text(
        "Round 1: Cheat, with the coach for half"
    )
    settings = server_of(lesson.room).call(lambda room: room.state.round.settings)
    assert (settings.table_size, settings.minutes) == (2, 3)
