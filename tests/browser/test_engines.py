"""The main paths of the phone, the board and the notebook's table, in WebKit and in Firefox."""

import pytest
from selenium.webdriver import Keys

import doubt_widget as dw
from tests.browser.engine_page import wait_for
from tests.browser.engines import ENGINES, LAPTOP, PHONE, engine, programs
from tests.browser.harness import KERNEL, LOOPBACK, jupyter_server, write_notebook

pytestmark = pytest.mark.browser

SHORT_GAME = """
import doubt_widget as dw
game = dw.Game.from_hands(["2C", "3C 4C 5C"], "cheat", pile="9D", claim=dw.Claim(1, "A", 1))
dw.Table(game=game, seats=["human", "honest"], coach=True, pace=0, countdown=0)
"""
DECIDING = '.doubt-table:is([data-waiting="play"], [data-waiting="doubt"], [data-waiting="over"])'
HAS_HAD_A_DOUBT = "(table) => table.querySelector('.reveal .card, .last-reveal .card') !== null"
FONT_SIZE = "(el) => parseFloat(getComputedStyle(el).fontSize)"
SCROLLS = """() => {
    const { scrollWidth, scrollHeight } = document.documentElement;
    return scrollWidth > innerWidth || scrollHeight > innerHeight;
}"""


@pytest.fixture(scope="module", params=ENGINES)
def open_page(request, tmp_path_factory):
    if not all(programs(request.param)):
        pytest.skip(f"{request.param} is not installed. On Debian, scripts/test installs it.")
    with engine(request.param, tmp_path_factory.mktemp(request.param)) as open_page:
        yield open_page


@pytest.fixture(scope="module")
def lab(tmp_path_factory):
    with jupyter_server(tmp_path_factory.mktemp("lab")) as server:
        yield server


def take_a_turn(page):
    """Doubt if that is allowed, or else play a card. Returns False if the game is over."""
    waiting, position = page.css(DECIDING).evaluate(
        "({ dataset }) => [dataset.waiting, dataset.position]"
    )
    if waiting == "over":
        return False
    if waiting == "doubt":
        page.find("button", "I doubt it!").click()
    else:
        page.css("[data-card]").click()
        page.find("button", "Play .*").click()
    page.css(f'.doubt-table:not([data-position="{position}"])').wait()
    return True


def expect_on_screen(element, size):
    x, y, width, height = element.box()
    assert min(width, height) >= 24
    assert 0 <= x <= size[0] - width
    assert 0 <= y <= size[1] - height


def test_a_phone_and_the_board_go_through_a_lesson(open_page, tmp_path):
    with (
        dw.Room("cheat", folder=tmp_path, host=LOOPBACK, port=0, seed=1, table_size=2) as room,
        open_page(room.board_url, LAPTOP) as board,
        open_page(room.url, PHONE) as phone,
    ):
        assert phone.find("textbox", "Your name").evaluate(FONT_SIZE) >= 16
        assert phone.find("combobox", "Language").evaluate(FONT_SIZE) >= 16
        phone.find("textbox", "Your name").type("Anna", Keys.ENTER)
        board.find("button", "Anna").click()
        board.find("textbox", "New name").type("Ana", Keys.ENTER)
        phone.find("heading", "Ana").wait()

        room.start(coach=True, turn_seconds=0, doubt_seconds=0)
        while not phone.css(".doubt-table").evaluate(HAS_HAD_A_DOUBT):
            assert take_a_turn(phone)
        phone.find("button", "Coach").click()
        phone.css('[aria-expanded="true"]').wait()
        # WebKit has reported `display: flex` for this panel while it was 0 px high.
        assert phone.css(".side").box().height > PHONE[1] / 3
        phone.find("tab", "Log").click()
        assert "doubt" in phone.find("tabpanel", "Log").text()
        expect_on_screen(phone.css("[data-card]"), PHONE)

        board.find("button", "Table 1.*").click()
        assert board.css(".felt").box().height > LAPTOP[1] / 2
        for name in ("End the round", "End now", "All tables", "Quiz"):
            board.find("button", name).click()
        phone.find("slider").type(Keys.END)
        expect_on_screen(phone.find("button", "Lock in"), PHONE)
        phone.find("button", "Lock in").click()
        phone.find("button", "Locked in").wait()
        board.find("button", "Show the guesses").click()
        assert "100%" in board.css(".chances").text()
        assert not phone.evaluate(SCROLLS)
        assert not board.evaluate(SCROLLS)
        assert phone.errors == board.errors == []


def test_a_game_in_jupyterlab(open_page, lab):
    name = f"game-{next(lab.numbers)}"
    write_notebook(lab.root / f"{name}.ipynb", [SHORT_GAME])
    route = lab.route.format(workspace=name)
    with open_page(f"{lab.url}{route}/{name}.ipynb?token={lab.token}", LAPTOP) as page:
        wait_for(lambda: page.evaluate(f"() => {KERNEL}?.status === 'idle'"), "the kernel")
        page.css(".jp-Cell .cm-content").click()
        page.evaluate("() => { jupyterapp.commands.execute('notebook:run-cell') }")
        page.css("[data-card]:focus").wait()
        expect_on_screen(page.css("[data-card]"), LAPTOP)
        page.type("?")
        page.find("dialog", "How to play").wait()
        page.type(Keys.ESCAPE, "d")
        page.css(".last-reveal .card").wait()
        while take_a_turn(page):
            pass
        assert page.css(".result").text() == "You win!"
        page.find("button", "Review").click()
        page.css(".review .plot").wait()
        assert page.find("tabpanel", "Review").box().height > LAPTOP[1] / 3
        assert page.errors == []
