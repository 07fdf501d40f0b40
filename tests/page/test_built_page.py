"""The built page in Chromium. `python -m benchmarks.page engines` plays it in the other two."""

import json
import shutil

import pytest
from playwright.sync_api import expect

import doubt_widget as dw
from doubt_widget.classroom.site import page as builder
from doubt_widget.cli import main
from tests.browser.harness import LOOPBACK, open_page
from tests.page.hosting import PYODIDE, QUICK_WIN, hosting
from tests.page.stage import tap

ON_A_PHONE = {"viewport": {"width": 360, "height": 640}, "has_touch": True, "is_mobile": True}
REFUSE_STORAGE = """
const stores = [[window, "localStorage"], [window, "caches"], [navigator, "serviceWorker"]];
for (const [owner, name] of stores)
    Object.defineProperty(owner, name, { get() { throw new DOMException("No", "SecurityError") } });
"""
OVERFLOWS = "(root) => root.scrollWidth > innerWidth || root.scrollHeight > innerHeight"


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    folder = tmp_path_factory.mktemp("host") / "doubt"
    assert main(["page", str(folder), f"--pyodide={PYODIDE}"]) == 0
    return folder


@pytest.fixture(scope="module")
def local_copy(built):
    """npm's Pyodide, with the NumPy that the build fetched for it."""
    return next(built.glob("pyodide-*"))


def skip_the_guide(page):
    """The guide's own hand stays on the table until the worker has answered."""
    tap(page, "Skip")
    expect(page.locator(".doubt-table")).not_to_have_attribute("data-guided", "")


def play_the_card(page):
    page.get_by_role("group", name="Your hand").get_by_role("button").click()
    tap(page, "Play one .*")


@pytest.mark.browser
def test_from_a_link_to_a_win_then_a_review_offline_and_then_a_new_release(
    browser, built, local_copy, tmp_path, monkeypatch
):
    folder = shutil.copytree(built, tmp_path / "doubt")
    with hosting(folder) as host, open_page(browser, **ON_A_PHONE) as page:
        host.unknown_kinds = (".mjs", ".wasm")
        sent, errors = [], []
        page.context.on("request", lambda request: sent.append((request.method, request.url)))
        page.on("pageerror", lambda error: errors.append(error))
        page.goto(f"{host.url}{QUICK_WIN}&language=en")
        skip_the_guide(page)
        assert page.locator(".doubt-table").bounding_box()["height"] == 640
        page.set_viewport_size({"width": 740, "height": 360})  # On its side, and back.
        expect(page.locator("[data-card]")).to_be_in_viewport(ratio=0.5)
        page.set_viewport_size(ON_A_PHONE["viewport"])
        play_the_card(page)
        expect(page).to_have_url(f"{host.url}?language=en")
        expect(page.locator(".climb")).to_have_text("You have beaten the Braggart.")
        page.locator("html[data-offline]").wait_for()

        host.broken = ("",)
        page.reload()
        tap(page, "Review")
        expect(page.locator(".review")).to_contain_text("1 decision")
        tap(page, "Menu")
        link = page.get_by_role("textbox", name="Link to this deal").input_value()
        assert set(link.partition("?")[2].split("&")) == {
            "rules=desconfia",
            *QUICK_WIN[1:].split("&"),
        }
        tap(page, "Opponents")
        expect(page.get_by_role("listitem").filter(has_text="Beaten")).to_contain_text("1 of 1")

        host.broken, code = (), builder._code()
        code["page.js"] += b"document.body.dataset.release = 2"
        monkeypatch.setattr(builder, "_code", lambda: code)
        builder.build_page(folder, pyodide=local_copy)
        page.evaluate("""() => new Promise(async (done) => {
            navigator.serviceWorker.oncontrollerchange = () => done();
            (await navigator.serviceWorker.ready).update();
        })""")
        page.reload()
        expect(page.locator('body[data-release="2"] .climb')).to_be_visible()
        assert errors == []
        assert {method for method, _ in sent} == {"GET"}
        assert [url for _, url in sent if not url.startswith((host.url, "blob:"))] == []


@pytest.mark.browser
def test_in_another_sites_frame_with_storage_refused_and_pyodide_from_its_cdn(
    browser, local_copy, tmp_path
):
    failed = []  # The first request for NumPy fails.

    def from_the_copy(route):
        name = route.request.url.removeprefix(builder.CDN)
        if name.endswith(".whl") and not failed:
            failed.append(name)
            route.abort()
        else:
            route.fulfill(path=local_copy / name, headers={"access-control-allow-origin": "*"})

    (tmp_path / "school").mkdir()
    with (
        hosting(builder.build_page(tmp_path / "doubt")) as host,
        hosting(tmp_path / "school") as school,
        open_page(browser, **ON_A_PHONE) as page,
    ):
        (tmp_path / "school/index.html").write_text(
            '<meta name="viewport" content="width=device-width"><body style="margin: 0">'
            f'<iframe src="{host.url}{QUICK_WIN}" style="width: 100%; height: 560px; border: 0">'
        )
        page.context.add_init_script(REFUSE_STORAGE)
        page.context.route(f"{builder.CDN}*", from_the_copy)
        page.goto(school.url.replace(LOOPBACK, "localhost"))
        frame = page.frame_locator("iframe")
        skip_the_guide(frame)
        play_the_card(frame)
        expect(frame.locator(".result")).to_have_text("You win!")
        expect(frame.locator(".turn-bar")).to_contain_text("Not saved")
        assert frame.locator(".doubt-table").bounding_box()["height"] == 560
        assert not frame.locator("html").evaluate(OVERFLOWS)
        tap(frame, "Review")
        expect(frame.locator(".banner")).to_contain_text("could not be downloaded")
        tap(frame, "Dismiss", "Review")
        expect(frame.locator(".review")).to_contain_text("1 decision")


@pytest.mark.browser
@pytest.mark.parametrize(
    ("broken", "script", "words"),
    [
        ("page.js", "", "could not be downloaded"),
        ("worker.js", "", "could not be downloaded"),
        ("python.zip", "", "could not be downloaded"),
        ("nothing", "delete window.WebAssembly", "needs a recent WebAssembly"),
    ],
)
def test_a_page_that_cannot_start_says_why_and_still_has_the_rules(
    browser, built, broken, script, words
):
    with hosting(built) as host, open_page(browser, **ON_A_PHONE) as page:
        host.broken = (broken,)
        page.add_init_script(script)
        page.goto(f"{host.url}?rules=cheat")
        expect(page.get_by_role("alert").get_by_text(words)).to_be_visible()
        expect(page.get_by_role("link", name="Try again")).to_be_visible()
        expect(page.locator(".goal:visible")).to_contain_text("the next rank up")
        sheet = page.get_by_role("link", name="The sheet to print").get_attribute("href")
        assert (built / sheet).read_text("utf-8") == dw.classroom.rules_sheet().html


def test_building_again_changes_nothing_and_a_folder_of_other_files_is_refused(tmp_path):
    first = builder.page_files(None)
    assert first == builder.page_files(None)
    version = json.loads((PYODIDE / "package.json").read_text())["version"]
    assert f"/v{version}/" in builder.CDN
    (tmp_path / "index.html").write_text("mine")
    with pytest.raises(dw.DoubtError, match="holds other files"):
        dw.classroom.build_page(tmp_path)
    with pytest.raises(dw.DoubtError, match="not an unpacked Pyodide"):
        dw.classroom.build_page(tmp_path / "page", pyodide=tmp_path)
    assert [path.name for path in tmp_path.iterdir()] == ["index.html"]
