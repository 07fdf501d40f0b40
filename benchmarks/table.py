"""Measure the table in a real JupyterLab, and print the figures of docs/performance.md."""

import argparse
import gc
import json
import sys
import tempfile
import time
from collections.abc import Iterator
from importlib.resources import files
from pathlib import Path
from random import Random
from statistics import median
from urllib.parse import urlsplit

from playwright.sync_api import Browser, Page

import doubt_widget as dw
from benchmarks.report import Heading, Row, report
from doubt_widget.bots.game_loop import turns
from doubt_widget.engine import Action
from tests.browser.harness import Notebook, chromium, jupyter_server

TARGET_MS = 100
WARM_UP = 10
PRESS_S = 0.08  # About as long as a finger holds a button down.
FRAME_S = 1 / 60
QUIET_S = 0.2  # The driver keeps off the processors while the answer is on its way.

# Paused, so that the bots move only between the clicks that are timed.
TABLE = """
import doubt_widget as dw
table = dw.Table("{rules}", seed=1, coach=True, pace=0, countdown=0, paused=True)

def to_my_turn():
    table.run()
    while table.game.phase == "over":
        table.new_game()
        table.run()
    return table.state["position"]

table
"""

# The milliseconds from the next click to its answer. The browser tells when a marked element was
# presented, so one is put in the answer's frame.
TIME_A_CLICK = """(button) => {
    const root = button.closest("[data-position]");
    const before = root.dataset.position;
    const { x, y } = button.getBoundingClientRect();
    const marker = Object.assign(document.createElement("p"), {
        textContent: ".",
        elementTiming: "answer",
        style: `position: fixed; left: ${x}px; top: ${y}px; margin: 0; z-index: 9999`,
    });
    const presented = (done) => new PerformanceObserver((entries, observer) => {
        observer.disconnect();
        marker.remove();
        done(entries.getEntries()[0].renderTime);
    }).observe({ type: "element" });
    let start;
    button.addEventListener("click", (click) => { start = click.timeStamp }, { once: true });
    window.timed = new Promise((done) => new MutationObserver((_, observer) => {
        if (root.dataset.position === before) return;
        observer.disconnect();
        presented(done);
        document.body.append(marker);
    }).observe(root, { attributes: true })).then((time) => time - start);
}"""

# What is scrolled away costs nothing to draw.
SHOW_WHOLE_WIDGET = '(button) => button.closest("[data-position]").scrollIntoView(false)'
SETTLE = "() => new Promise((done) => setTimeout(() => requestAnimationFrame(done), 300))"


def click_time(notebook: Notebook, clicks: int) -> float:
    """The median milliseconds from a click to the screen."""
    page, rng = notebook.page, Random(1)
    times = []
    # A person's click falls anywhere between two frames, and the delay depends on where. With
    # presses of one length the driver's clicks bunch up, at a point that drifts from run to run.
    presses = [
        PRESS_S + FRAME_S * index / clicks for index in Random(0).sample(range(clicks), clicks)
    ]
    for press in [PRESS_S] * WARM_UP + presses:
        position = notebook.value("to_my_turn()")
        page.locator(f'.doubt-table[data-position="{position}"]').wait_for()
        times.append(_timed(page, _choose_a_move(page, rng), press))
    return median(times[WARM_UP:])


def _choose_a_move(page: Page, rng: Random) -> str:
    """Get a play, a doubt or a belief ready, and return the selector of its button."""
    play = 'button[aria-keyshortcuts="P"]'
    may_doubt = page.locator('.doubt-table[data-waiting="doubt"]').count()
    if may_doubt and (rng.random() < 0.3 or not page.locator(play).is_visible()):
        return f'button[aria-keyshortcuts="{rng.choice("DBB")}"]:visible'
    if not page.locator('[data-card][aria-pressed="true"]').count():
        page.get_by_role("group", name="Your hand").get_by_role("button").last.click()
    if page.locator(play).is_disabled():
        page.get_by_role("group", name="Claim").get_by_role("button").first.click()
    return play


def _timed(page: Page, selector: str, press_s: float) -> float:
    button = page.locator(selector)
    button.evaluate(SHOW_WHOLE_WIDGET)
    button.focus()
    button.hover()
    page.evaluate(SETTLE)
    button.evaluate(TIME_A_CLICK)
    page.mouse.down()
    time.sleep(press_s)
    page.mouse.up()
    time.sleep(QUIET_S)
    return float(page.evaluate("() => timed"))


def in_jupyterlab(browser: Browser, clicks: int) -> Iterator[Row]:
    requests: list[str] = []
    with tempfile.TemporaryDirectory() as folder, jupyter_server(Path(folder)) as server:
        for rules in ("desconfia", "cheat"):
            with server.notebook(browser, [TABLE.format(rules=rules)], run=False) as notebook:
                notebook.page.on("request", lambda request: requests.append(request.url))
                notebook.run_all()
                delay = click_time(notebook, clicks)
            measure, target = f"Click to screen, {rules.title()}", f"under {TARGET_MS} ms"
            yield Row(measure, f"{delay:.0f} ms", target, met=delay < TARGET_MS)
        own = ("", urlsplit(server.url).netloc)
    foreign = [url for url in requests if urlsplit(url).netloc not in own]
    figure = f"{len(foreign)} of {len(requests)}"
    yield Row("Requests that leave the host", figure, "none", met=not foreign)


def stubborn(view: dw.View, rng: Random) -> Action:
    """Always lies and doubts every last play, so that a game never ends."""
    if view.phase == "doubt":
        return dw.Doubt() if view.pile_size > 8 or 0 in view.hand_sizes else dw.Accept()
    card = view.hand[0]
    return dw.Play([card], next(rank for rank in view.ranks if rank != card.rank))


def snapshot_sizes() -> Iterator[Row]:
    rules = dw.Rules(jokers=0, rank_order="any")
    game, rng = dw.Game(rules, 10, seed=1), Random(1)
    for plays in (10, 1000):
        for view in turns(game):
            if game.plays >= plays:
                break
            game.apply(stubborn(view, rng))
        table = dw.Table(game=game, seats=["human"] * 10, coach=True, xray=True)
        size = len(json.dumps(table.state))
        table.close()
        measure = f"Snapshot at play {game.plays:,}"
        yield Row(measure, f"{size / 1000:.1f} kB", "under 20 kB", met=size < 20_000)


def bundle_size() -> Row:
    size = len((files("doubt_widget.table") / "static" / "table.js").read_bytes())
    return Row("Bundle", f"{size / 1000:.0f} kB", "under 150 kB", met=size < 150_000)


def games_left() -> Row:
    before = _games_in_memory()
    for seed in range(200):
        table = dw.Table(seed=seed, coach=True)
        table.run()
        table.new_game()
        table.close()
    del table
    left = _games_in_memory() - before
    return Row("Games in memory after 200 closed tables", str(left), "none", met=left <= 0)


def _games_in_memory() -> int:
    gc.collect()
    return sum(isinstance(thing, dw.Game) for thing in gc.get_objects())


def main() -> int:
    parser = argparse.ArgumentParser("python -m benchmarks.table", description=__doc__)
    parser.add_argument("--clicks", type=int, default=60, help="timed clicks for each game")
    options = parser.parse_args()
    if options.clicks < 1:
        parser.error("--clicks must be 1 or more")
    with chromium() as browser:
        rows = [*in_jupyterlab(browser, options.clicks)]
    heading = Heading("Measure", "Figure", "Target")
    return report([heading, *rows, *snapshot_sizes(), bundle_size(), games_left()])


if __name__ == "__main__":
    sys.exit(main())
