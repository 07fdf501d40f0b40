"""The board's page on a server with many rooms, behind Caddy and under a path."""

import os
from contextlib import ExitStack
from types import SimpleNamespace
from unittest.mock import patch
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from doubt_widget.server import limits, sockets
from tests.browser.harness import open_page
from tests.browser.lesson import PROJECTOR, check, press
from tests.room.caddy import CADDYFILES, caddy, free_port
from tests.room.thread_server import hosted_server

pytestmark = pytest.mark.browser

KEY = "a key for the tests"


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    folder, outer, inner = tmp_path_factory.mktemp("hosted"), free_port(), free_port()
    url = f"https://localhost:{outer}/doubt/"
    with (
        patch.dict(os.environ, DOUBT_WIDGET_KEY=KEY),
        patch.object(limits, "MOST_DELAY", 0),
        caddy(folder / "caddy", CADDYFILES[1], outer, inner),
        ExitStack() as running,
    ):

        def restart():
            running.close()
            options = {"port": inner, "public_url": url, "days": 90}
            running.enter_context(hosted_server(folder / "server", **options))

        restart()
        yield SimpleNamespace(board=f"{url}board", restart=restart)


@pytest.fixture
def page(browser):
    permissions = ["clipboard-read", "clipboard-write"]
    with open_page(browser, **PROJECTOR, ignore_https_errors=True, permissions=permissions) as page:
        errors = []
        page.on("pageerror", errors.append)
        yield page
    assert errors == []


def give_key(page, key):
    page.get_by_label("Server key").fill(key)
    press(page, "Open a room")


def code_on(page):
    return page.locator(".room-code strong").inner_text()


def copied_link(page):
    press(page, "Copy the link")
    return page.evaluate("navigator.clipboard.readText()")


def test_a_teacher_opens_rooms_finds_them_again_and_deletes_one(site, page):
    page.goto(site.board)
    press(page, "Open a room")
    give_key(page, "wrong")
    expect(page.get_by_role("alert")).to_contain_text("not this server’s key")
    give_key(page, KEY)
    first = code_on(page)
    press(page, "Menu")
    expect(page.get_by_text("The server deletes this room on")).to_be_visible()
    old = copied_link(page)
    press(page, "Replace it")
    press(page, "Replace it")
    new = copied_link(page)
    assert new.startswith(f"{site.board}#")
    shown = page.url + page.locator(".doubt-room").inner_html()
    assert not any(secret in shown for secret in (KEY, urlsplit(new).fragment))
    with page.expect_download() as download:
        press(page, "The room’s own file")
    assert download.value.path().read_bytes().startswith(b"SQLite")
    check(page)

    press(page, "All my rooms")
    press(page, "Open a room")  # The key is not asked for again.
    second = code_on(page)
    press(page, "Menu")
    press(page, "Delete the room")
    press(page, "Delete for good")
    expect(page.get_by_role("listitem")).to_contain_text([first])
    expect(page.get_by_text(second)).to_have_count(0)
    check(page)
    press(page, f"Show the board: {first}")
    assert code_on(page) == first

    page.goto(old)
    expect(page.get_by_text("This is not a room’s board")).to_be_visible()
    press(page, f"Forget: {first}")
    press(page, "Forget")
    expect(page.get_by_role("listitem")).to_have_count(0)
    page.goto(new)
    assert (code_on(page), page.url) == (first, site.board)


def test_the_board_comes_back_after_a_restart_and_loads_a_newer_page(site, page):
    page.goto(site.board)
    press(page, "Open a room")
    give_key(page, KEY)
    press(page, "Begin the lesson")
    press(page, "Menu")
    page.get_by_role("combobox", name="Language").select_option("pt")
    expect(page.get_by_role("combobox", name="Idioma")).to_be_visible()
    page.evaluate("window.isOld = true")
    with patch.object(sockets, "version_of", lambda script: "newer"):
        site.restart()
        page.wait_for_function("() => !window.isOld", polling=100)
        expect(page.get_by_role("button", name="Passo 1 de 6")).to_be_visible()
