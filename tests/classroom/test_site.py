import json
import re
import threading
import zipfile
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from urllib.parse import urljoin

import pytest
from playwright.sync_api import expect

import doubt_widget as dw
from doubt_widget.classroom import build_site
from doubt_widget.classroom.safe_writing import Output
from doubt_widget.classroom.site import build, notebooks, wheels
from doubt_widget.cli import main
from tests.browser.harness import LOOPBACK, Notebook, open_page, wait_for_kernel
from tests.classroom import student

ROOT = Path(__file__).parents[2]
PYODIDE = ROOT / "js/node_modules/pyodide"
COURSE = sorted(p.name for p in (ROOT / "notebooks").glob("*.ipynb") if p.name[:2] != "08")
NEED_PANDAS = ("04", "06", "07")
OFFERED = [name for name in COURSE if not name.startswith(NEED_PANDAS)]


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    assert PYODIDE.is_dir(), "Run npm ci in js/ to get Pyodide."
    folder = tmp_path_factory.mktemp("host") / "maths" / "doubt"
    # An earlier site, beside files of the teacher's own.
    Output(folder, "site").write({"old.html": "", "files/solutions/old.ipynb": ""})
    (folder / "files/mine.ipynb").write_text("mine")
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


@pytest.fixture(scope="module")
def first_notebook(browser, url):
    """The front page's first notebook. The tests share it, as Pyodide is slow to start."""
    with open_page(browser) as page:
        sent = []
        page.context.on("request", lambda request: sent.append((request.method, request.url)))
        page.context.route(re.compile(f"^http(?!://{LOOPBACK}:)"), lambda route: route.abort())
        page.goto(url)
        page.locator('a[href$="00-play.ipynb"]').click()
        wait_for_kernel(page)
        notebook = Notebook(page, Path("00-play.ipynb"))
        with pytest.raises(RuntimeError, match="pandas could not be installed"):
            notebook.python("%pip install doubt-widget pandas")
        notebook.run_all()
        yield notebook, sent


@pytest.fixture
def notebook(first_notebook, url):
    """Nothing may leave the device."""
    notebook, sent = first_notebook
    yield notebook
    assert any(to.endswith("pyodide.asm.wasm") for _, to in sent)
    assert [to for _, to in sent if not to.startswith((urljoin(url, "/"), "blob:", "data:"))] == []
    # The kernel's files are asked of the page's own service worker, at this address.
    assert {to for method, to in sent if method != "GET"} <= {f"{url}api/drive"}


@pytest.mark.browser
def test_a_student_plays_and_tries_all_that_the_first_notebook_suggests(notebook):
    assert notebook.value("__import__('sys').platform") == "emscripten"
    student.play_at_the_table(notebook)
    # In the browser's storage, and not only in Python's memory, so that a reload can resume it.
    listing = "jupyterapp.serviceManager.contents.get('autosave/games', { content: true })"
    stored = notebook.page.evaluate(listing)
    assert any(re.search(r"-unfinished-\w+\.json$", file["name"]) for file in stored["content"])
    text = "".join(source for kind, source in notebook.cell_sources() if kind == "markdown")
    suggestions = re.findall(r"`((?:table|dw)\.[^`]*)`", text)
    assert suggestions
    for code in suggestions:
        notebook.python(code)


@pytest.mark.browser
def test_a_code_from_the_site_counts_on_the_teachers_computer(notebook, site):
    student.run_instead(notebook, site / "files/quiz.ipynb")
    line = student.take_the_quiz(notebook, "Zoë <b>")
    assert "Zoë &lt;b&gt;" in notebook.python(f"print(quiz.results({line!r})._repr_html_())")
    (score,) = dw.classroom.Quiz(seed=1).results(line).leaderboard
    assert (score.name, score.guesses) == ("Zoë <b>", (0.55, *[0.5] * 9))


@pytest.mark.browser
@pytest.mark.parametrize("name", OFFERED[1:-1])
def test_each_lesson_on_offer_runs(notebook, site, name):
    student.run_instead(notebook, site / "files" / name)
    if name.startswith("02"):
        right, wrong = (notebook.python(f"print(lesson.check(5, {a}))") for a in ("2 / 3", "0.9"))
        assert right != wrong
        cell = "answer = 0%\nlesson.check(1, answer)\nprint(lesson.check(1, answer))"
        assert "Right" in notebook.python(cell)
        student.move_a_slider_of_lesson_two(notebook)
        student.scroll_to(notebook, "Table(")
        expect(notebook.page.get_by_role("group", name="Your hand").first).to_be_visible()


def test_the_site_links_only_to_what_it_can_run_and_has_no_solutions(site):
    assert sorted(path.name for path in (site / "files").iterdir()) == sorted(
        [*OFFERED, "mine.ipynb"]
    )
    assert sorted(re.findall(r"path=([^\"]+)", (site / "index.html").read_text("utf-8"))) == OFFERED
    assert 'href="play/index.html">Play<' in (site / "index.html").read_text("utf-8")
    assert 'data-pyodide="pyodide-' in (site / "play/index.html").read_text("utf-8")
    text = "".join((site / "files" / name).read_text("utf-8") for name in OFFERED)
    assert set(re.findall(r"]\((\S*?ipynb)\)", text)) <= set(OFFERED)
    (wheel,) = site.rglob("doubt_widget-*.whl")
    names = zipfile.ZipFile(wheel).namelist()
    assert "doubt_widget/table/static/table.js" in names
    assert [name for name in names if name.endswith((".ipynb", "direct_url.json"))] == []


def test_building_again_replaces_the_site_and_nothing_else(site):
    assert not (site / "old.html").exists()
    assert (site / "CNAME").read_text() == (site / "files/mine.ipynb").read_text() == "mine"
    assert "mine.ipynb" in (site / "api/contents/all.json").read_text()
    assert "files/mine.ipynb" not in Output(site, "site").earlier
    with pytest.raises(dw.DoubtError, match=r"jupyter-lite\.json is in the way: .* changed"):
        build_site(site)


def test_solutions_are_there_when_asked_for_and_each_notebook_installs_what_it_needs(tmp_path):
    titles = notebooks.lay_out_course(tmp_path, solutions=True, has_lab=True)
    assert {*COURSE, "solutions/02-are-they-lying.ipynb"} <= titles.keys()
    assert [name for name in titles if "08-" in name] == []
    assert "Bluff one another (not on this site)" in (tmp_path / "00-play.ipynb").read_text()
    for name in titles:
        cells = json.loads((tmp_path / name).read_bytes())["cells"]
        first = next(cell["source"] for cell in cells if cell["cell_type"] == "code")
        assert first.startswith("%pip install -q doubt-widget")
        assert ("doubt-widget pandas" in first) == Path(name).name.startswith(NEED_PANDAS)


def test_with_pyodide_from_its_cdn_the_site_carries_all_that_pyodide_lacks(tmp_path):
    lock = json.loads((PYODIDE / "pyodide-lock.json").read_text())["packages"]
    assert {*build.KERNEL_PACKAGES, "numpy", *notebooks.LAB_PACKAGES} <= lock.keys()
    carried = wheels.needed(["doubt-widget"], "3.14", [*build.KERNEL_PACKAGES, "numpy"])
    assert set(carried) == {
        *("doubt-widget", "anywidget", "ipywidgets", "jupyterlab-widgets", "comm", "psygnal"),
        *("jinja2", "markupsafe", "lazy-loader", "packaging", "platformdirs"),
        *("beautifulsoup4", "soupsieve"),
    }
    names = zipfile.ZipFile(wheels.pack("markupsafe", tmp_path)).namelist()
    assert "markupsafe/_native.py" in names
    assert [name for name in names if name.endswith((".so", ".pyd"))] == []


def test_a_folder_of_other_files_or_a_wrong_pyodide_is_refused(tmp_path):
    (tmp_path / "index.html").write_text("mine")
    with pytest.raises(dw.DoubtError, match="holds other files"):
        build_site(tmp_path)
    with pytest.raises(dw.DoubtError, match="is a file"):
        build_site(tmp_path / "index.html")
    with pytest.raises(dw.DoubtError, match="not an unpacked Pyodide"):
        build_site(tmp_path / "site", pyodide=tmp_path)
    assert [path.name for path in tmp_path.iterdir()] == ["index.html"]
