"""The page on a phone's side and on a desktop: nothing that must be read is covered or cut."""

import pytest
from playwright.sync_api import expect

from doubt_widget.classroom.site.page import build_page
from tests.browser.harness import open_page
from tests.browser.test_crowding import OVERLAPS
from tests.page.hosting import hosting
from tests.page.stage import PageStage

pytestmark = pytest.mark.browser

SIDEWAYS = [(640, 360), (844, 390)]


@pytest.fixture(scope="module")
def host(tmp_path_factory):
    with hosting(build_page(tmp_path_factory.mktemp("host") / "doubt")) as host:
        yield host


@pytest.fixture
def visit(browser, host):
    with open_page(browser, service_workers="block", reduced_motion="reduce") as page:

        def visit(query, width, height):
            page.set_viewport_size({"width": width, "height": height})
            return PageStage(page, host.url + query)

        yield visit


def assert_seats_can_be_read(stage, *others):
    for selector in others:
        expect(stage.root.locator(selector).first).to_be_visible()
    names = stage.root.locator(".seat .name")
    for name in names.all():
        expect(name).to_be_visible()
    cut = "(names) => names.filter((name) => name.scrollWidth > name.clientWidth).length"
    assert names.evaluate_all(cut) == 0
    seats = ".seat:not([data-own]) :is(.plate, .card)"
    assert stage.root.evaluate(OVERLAPS, [seats, ", ".join(others)]) == []


@pytest.mark.parametrize("size", SIDEWAYS)
def test_on_its_side_a_phone_shows_every_seat_the_figures_and_the_whole_hint(visit, size):
    stage = visit("?rules=cheat&level=rebel&seed=5&language=pt", *size)
    assert_seats_can_be_read(stage, ".panel")
    stage.play_until(lambda game: (game.phase, game.actor) == ("doubt", 0))
    assert_seats_can_be_read(stage, ".pile-size", ".meter strong", ".headline")
    stage.tap("Dica")
    expect(stage.root.locator(".advice")).to_be_in_viewport(ratio=1)
    covers = [".advice, .banner", ".headline, .actions button, [data-card]"]
    assert stage.root.evaluate(OVERLAPS, covers) == []
    stage.play_until(lambda game: game.phase == "over")
    assert_seats_can_be_read(stage, ".result", ".panel button")


def test_on_a_desktop_the_last_hand_fits_under_the_ending(visit):
    stage = visit("?level=braggart&seed=3", 1366, 768)
    stage.play_until(lambda game: game.phase == "over")
    expect(stage.root.locator(".hand")).to_be_in_viewport(ratio=0.99)


def test_on_a_desktop_a_win_on_the_ladder_covers_no_seat(visit):
    stage = visit("?level=expert&hand_size=1&players=2&seed=1", 1366, 768)
    stage.play_until(lambda game: game.phase == "over")
    expect(stage.root.locator(".result")).to_have_text("You win!")
    assert_seats_can_be_read(stage, ".panel > *")


def test_a_phones_menu_leads_back_from_a_copy(visit):
    stage = visit("?level=braggart&seed=3", 360, 640)
    stage.play_until(lambda game: game.phase == "over")
    stage.tap("Previous move", "Play on from here", "Menu", "Back to the finished game")
    expect(stage.root.locator(".turn-bar")).to_contain_text("Looking back")
