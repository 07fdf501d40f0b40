"""Measure the page for docs/page.md: beside JupyterLite in Chromium, and in the other engines."""

import gzip
import json
import sys
from collections.abc import Callable, Iterator, Sequence
from itertools import chain
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter
from typing import NamedTuple

from playwright.sync_api import Browser, Page

from benchmarks.report import Heading, Row, parts_parser, report
from doubt_widget.classroom import build_page, build_site
from doubt_widget.classroom.materials import FIRST_NOTEBOOK
from tests.browser import engine_page
from tests.browser.engines import ENGINES, PHONE, engine
from tests.browser.harness import chromium, open_page, run_all, wait_for_kernel
from tests.page.hosting import PYODIDE, QUICK_WIN, Host, hosting

MOST_BYTES, MOST_FIRST_BYTES, MOST_TIME = 8e6, 100e3, 1 / 3
SERVICE_WORKER = "offline.js"


class Visit(NamedTuple):
    seconds: float
    paths: Sequence[str]


def open_the_page(page: Page, url: str) -> None:
    page.goto(f"{url}play/")
    page.locator(".doubt-table").wait_for()


def open_jupyterlite(page: Page, url: str) -> None:
    page.goto(f"{url}notebooks/index.html?path={FIRST_NOTEBOOK}")
    wait_for_kernel(page)
    run_all(page)
    page.locator(".doubt-table").wait_for()


def visit(page: Page, host: Host, opening: Callable[[Page, str], None]) -> Visit:
    """The time to a playable table, and what was fetched for it.

    What the service worker fetches for later visits begins after that, and is left out.
    """
    host.asked.clear()
    start = perf_counter()
    opening(page, host.url)
    seconds, paths = perf_counter() - start, [*host.asked]
    later = next((n for n, path in enumerate(paths) if path.endswith(SERVICE_WORKER)), None)
    return Visit(seconds, paths[:later])


def gzipped(site: Path, paths: Sequence[str]) -> int:
    files = (site.parent / path.lstrip("/") for path in set(paths))
    found = (file / "index.html" if file.is_dir() else file for file in files)
    return sum(len(gzip.compress(file.read_bytes(), 6)) for file in found if file.is_file())


def first_and_second_visits(browser: Browser, host: Host) -> tuple[Visit, Visit]:
    """The second is made with the host failing every request, so it can have needed none."""
    with open_page(browser) as page:
        first = visit(page, host, open_the_page)
        page.locator("html[data-offline]").wait_for()
        page.goto("about:blank")
        host.broken = ("",)
        second = visit(page, host, open_the_page)
        host.broken = ()
        return first, second


def visits(runs: int) -> Iterator[Row]:
    with TemporaryDirectory() as folder, chromium() as browser:
        site = build_site(Path(folder, "site"), pyodide=PYODIDE)
        settings = json.loads((site / "jupyter-lite.json").read_text())
        settings["jupyter-config-data"]["exposeAppInBrowser"] = True
        (site / "jupyter-lite.json").write_text(json.dumps(settings))
        ours, theirs = [], []
        with hosting(site) as host:
            for _ in range(runs):
                ours.append(first_and_second_visits(browser, host))
                with open_page(browser) as page:
                    theirs.append(visit(page, host, open_jupyterlite))
        (first, second), lite = ours[0], theirs[0]
        size, picture = gzipped(site, first.paths), gzipped(site, first.paths[:1])
        lite_size = gzipped(site, lite.paths)
    took, again = (median(each.seconds for each in column) for column in zip(*ours, strict=True))
    lite_took = median(each.seconds for each in theirs)
    yield Heading("Measure", "The page", "JupyterLite", "Target")
    yield Row(
        "Download before the first move, gzipped",
        f"{size / 1e6:.1f} MB in {len(set(first.paths))} files",
        f"{lite_size / 1e6:.1f} MB in {len(set(lite.paths))} files",
        "8 MB",
        met=size <= MOST_BYTES,
    )
    is_small = picture <= MOST_FIRST_BYTES
    yield Row("Before the first picture", f"{picture / 1e3:.0f} kB", "", "100 kB", met=is_small)
    yield Row(
        "Time to a playable table",
        f"{took:.1f} s, or {took / lite_took:.2f}×",
        f"{lite_took:.1f} s",
        "a third",
        met=took / lite_took <= MOST_TIME,
    )
    needed = f"{len(second.paths)}, and {again:.1f} s"
    yield Row("Requests on a second visit, before play", needed, "", "0", met=not second.paths)


def engines(runs: int) -> Iterator[Row]:
    """Play from a link to a win on a phone's screen, and review it with the host failing."""
    yield Heading("Engine", "First visit", "Second visit, offline", "A review, offline")
    with (
        TemporaryDirectory() as folder,
        hosting(build_page(Path(folder, "play"), pyodide=PYODIDE)) as host,
    ):
        for name in ENGINES:
            host.broken = ()
            with (
                engine(name, Path(folder)) as open_window,
                open_window("about:blank", PHONE) as phone,
            ):
                first = seconds_until(phone, host.url + QUICK_WIN, ".guide")
                phone.find("button", "Skip").click()
                phone.css(".doubt-table:not([data-guided]) [data-card]").click()
                phone.find("button", "Play one .*").click()
                phone.css("html[data-offline]").wait()
                phone.css(".climb").wait()
                host.broken = ("",)
                second = seconds_until(phone, host.url, ".climb")
                phone.find("button", "Review").click()
                review = seconds_until(phone, None, ".review .chart")
                times = (f"{seconds:.1f} s" for seconds in (first, second, review))
                yield Row(name, *times, met=not phone.errors)


def seconds_until(phone: engine_page.Page, url: str | None, selector: str) -> float:
    start = perf_counter()
    if url:
        phone.goto(url)
    phone.css(selector).wait()
    return perf_counter() - start


PARTS = {"visits": visits, "engines": engines}


def main() -> int:
    parser = parts_parser("benchmarks.page", __doc__, PARTS)
    parser.add_argument("--runs", type=int, default=5, help="of `visits` (default: 5)")
    options = parser.parse_args()
    if options.runs < 1:
        parser.error("--runs must be 1 or more")
    return report(chain(*(PARTS[name](options.runs) for name in options.parts)))


if __name__ == "__main__":
    sys.exit(main())
