import json
import re
import threading
import zipfile
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from urllib.parse import urljoin

import pytest
from playwright.sync_api import expect

import doubt_widget as dw
from doubt_widget.classroom.site import build, build_site, wheels
from doubt_widget.cli import main
from tests.browser.harness import LOOPBACK, PANEL, Notebook, open_page, run_all, wait_for_kernel
from tests.browser.player import play_turns, table_on

ROOT = Path(__file__).parents[2]
PYODIDE = ROOT / "js/node_modules/pyodide"


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    assert PYODIDE.is_dir(), "Run npm ci in js/ to get Pyodide."
    folder = tmp_path_factory.mktemp("host") / "maths" / "doubt"
    folder.mkdir(parents=True)
    # An earlier site, beside a file of the teacher's own.
    (folder / build.MARKER).write_text("files\nold.html")
    (folder / "old.html").touch()
    (folder / "files/solutions").mkdir(parents=True)
    (folder / "CNAME").write_text("mine")
    assert main(["site", str(folder), f"--pyodide={PYODIDE}"]) == 0
    settings = json.loads((folder / "jupyter-lite.json").read_text())
    settings["jupyter-config-data"]["exposeAppInBrowser"] = True
    (folder / "jupyter-lite.json").write_text(json.dumps(settings))
    return folder


class Host(SimpleHTTPRequestHandler):
    def log_message(self, *_):
        pass


@pytest.fixture(scope="module")
def url(site):
    """The site's address on a plain web host, and not at the host's root."""
    with ThreadingHTTPServer((LOOPBACK, 0), partial(Host, directory=site.parents[1])) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://{LOOPBACK}:{server.server_port}/maths/doubt/"
        server.shutdown()


@contextmanager
def opened(browser, url, link):
    """Follow a link of the front page and run that notebook. Nothing may leave the device."""
    with open_page(browser) as page:
        requests = []
        page.context.on("request", lambda request: requests.append((request.method, request.url)))
        page.goto(url)
        page.get_by_role("link", name=link).click()
        wait_for_kernel(page)
        notebook = Notebook(page, Path(link))
        run_all(page)
        yield notebook
    sent = [(method, to) for method, to in requests if not to.startswith(("blob:", "data:"))]
    assert any(to.endswith("pyodide.asm.wasm") for _, to in sent)
    assert [to for _, to in sent if not to.startswith(urljoin(url, "/"))] == []
    # The kernel's files are asked of the page's own service worker, at this address.
    assert {to for method, to in sent if method != "GET"} <= {f"{url}api/drive"}


@pytest.mark.browser
def test_a_student_plays_at_the_table(browser, url):
    with opened(browser, url, "Play") as notebook:
        assert notebook.value("__import__('sys').platform") == "emscripten"
        notebook.python("table.new_game(seed=1); table.pace = table.countdown = 0")
        position = notebook.value("table.state['position']")
        expect(table_on(notebook.page)).to_have_attribute("data-position", str(position))
        assert play_turns(notebook.page, 4)
        assert notebook.value("sum(e.kind == 'played' and e.seat == 0 for e in table.game.events)")


@pytest.mark.browser
def test_a_code_from_the_site_counts_on_the_teachers_computer(browser, url):
    with opened(browser, url, "quiz") as notebook:
        page = notebook.page
        page.get_by_label("Your name").fill("Zoë <b>")
        page.get_by_role("button", name="Begin").click()
        expect(page.get_by_text("Claim 1 of 10")).to_be_visible()
        page.get_by_role("slider").press("ArrowRight")
        for number in range(2, 11):
            page.get_by_role("button", name="Next", exact=True).click()
            expect(page.get_by_text(f"Claim {number} of 10")).to_be_visible()
        page.get_by_role("button", name="Finish").click()
        expect(page.get_by_text("ten guesses: 55%, 50%")).to_be_visible()
        expect(page.locator(".quiz-code")).to_contain_text("Zoë <b>")
        line = page.locator(".quiz-code").inner_text()
        assert "Zoë &lt;b&gt;" in notebook.python(f"print(quiz.results({line!r})._repr_html_())")
    (score,) = dw.classroom.Quiz(seed=1).results(line).leaderboard
    assert (score.name, score.guesses) == ("Zoë <b>", (0.55, *[0.5] * 9))


@pytest.mark.browser
def test_lesson_two_runs_and_checks_an_answer(browser, url):
    with opened(browser, url, "Are they lying?") as notebook:
        cells = notebook.page.evaluate(f"() => {PANEL}.model.toJSON().cells")
        assert all(cell["execution_count"] for cell in cells if cell["cell_type"] == "code")
        right, wrong = (notebook.python(f"print(lesson.check(5, {a}))") for a in ("2 / 3", "0.9"))
        assert right != wrong
        notebook.page.evaluate(f"() => {PANEL}.content.scrollToItem(5)")
        expect(notebook.page.get_by_role("group", name="Your hand")).to_be_visible()


def test_the_site_has_the_course_and_no_solutions(site):
    course = sorted(path.name for path in (ROOT / "notebooks").glob("*.ipynb"))
    assert sorted(path.name for path in (site / "files").iterdir()) == course
    assert sorted(re.findall(r"path=([^\"]+)", (site / "index.html").read_text("utf-8"))) == course
    (wheel,) = site.glob("pypi/doubt_widget-*.whl")
    names = zipfile.ZipFile(wheel).namelist()
    assert "doubt_widget/table/static/table.js" in names
    assert [name for name in names if name.endswith((".ipynb", "direct_url.json"))] == []


def test_building_again_replaces_the_site_and_nothing_else(site):
    assert not (site / "old.html").exists()
    assert (site / "CNAME").read_text() == "mine"


def test_solutions_are_there_when_asked_for_and_the_lab_lessons_get_their_packages(tmp_path):
    titles = build._lay_out_course(tmp_path, solutions=True)
    assert "solutions/02-are-they-lying.ipynb" in titles
    for name in titles:
        has_pandas = "%pip install -q doubt-widget pandas" in (tmp_path / name).read_text()
        assert has_pandas == Path(name).name.startswith(("04", "06", "07"))


def test_with_pyodide_from_its_cdn_the_site_carries_all_that_pyodide_lacks():
    lock = json.loads((PYODIDE / "pyodide-lock.json").read_text())["packages"]
    assert {*build.KERNEL_PACKAGES, *build.LAB_PACKAGES} <= lock.keys()
    carried = wheels.needed(["doubt-widget"], "3.14", build.KERNEL_PACKAGES)
    assert set(carried) == {
        *("doubt-widget", "anywidget", "ipywidgets", "jupyterlab-widgets", "comm", "psygnal")
    }


def test_a_folder_of_other_files_or_a_wrong_pyodide_is_refused(tmp_path):
    (tmp_path / "index.html").write_text("mine")
    with pytest.raises(dw.DoubtError, match="holds other files"):
        build_site(tmp_path)
    with pytest.raises(dw.DoubtError, match="is a file"):
        build_site(tmp_path / "index.html")
    with pytest.raises(dw.DoubtError, match="not an unpacked Pyodide"):
        build_site(tmp_path / "site", pyodide=tmp_path)
    assert [path.name for path in tmp_path.iterdir()] == ["index.html"]
