"""Measure the table in a real JupyterLab, and print the figures of docs/hosts.md."""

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
from typing import NamedTuple
from urllib.parse import urlsplit

from playwright.sync_api import Browser, Page

import doubt_widget as dw
from benchmarks.graphics import NoGraphicsCardError, card_in_use, graphics_report
from benchmarks.speed.report import HEADER, Row, at_most, exit_status
from doubt_widget.engine import Action
from tests.browser.harness import Notebook, chromium, jupyter_server

WARM_UP = 10
PRESS_S = 0.08  # About as long as a finger holds a button down.
FRAME_S = 1 / 60
QUIET_S = 0.2  # The driver keeps off the processors while the answer is on its way.

BARE = '''
import anywidget, traitlets

class Bare(anywidget.AnyWidget):
    _esm = """
    export default { render({ model, el }) {
        const button = el.appendChild(document.createElement("button"));
        const draw = () => { button.textContent = button.dataset.position = model.get("count") };
        button.className = "bare";
        button.onclick = () => model.send({});
        model.on("change:count", draw);
        draw();
    } };
    """
    count = traitlets.Int(0).tag(sync=True)

bare = Bare()
bare.on_msg(lambda *message: setattr(bare, "count", bare.count + 1))
bare
'''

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

# A Delay for the next click. The browser tells when a marked element was presented, so one is
# put in the answer's frame.
TIME_A_CLICK = """(button) => {
    const root = button.closest("[data-position]");
    const before = root.dataset.position;
    const { x, y } = button.getBoundingClientRect();
    const marker = Object.assign(document.createElement("p"), {
        textContent: ".",
        elementTiming: "answer",
        style: `position: fixed; left: ${x}px; top: ${y}px; margin: 0; z-index: 9999`,
    });
    const now = () => performance.now();
    const painted = (done) => requestAnimationFrame(() => setTimeout(() => done(now())));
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
        root.getBoundingClientRect();
        done(Promise.all([now(), new Promise(painted), new Promise(presented)]));
        document.body.append(marker);
    }).observe(root, { attributes: true })).then((times) => times.map((time) => time - start));
}"""

# What is scrolled away costs nothing to draw.
SHOW_WHOLE_WIDGET = '(button) => button.closest("[data-position]").scrollIntoView(false)'
SETTLE = "() => new Promise((done) => setTimeout(() => requestAnimationFrame(done), 300))"


class Delay(NamedTuple):
    """Milliseconds after a click."""

    laid_out: float
    painted: float
    presented: float


def click_times(notebook: Notebook, clicks: int) -> tuple[Delay, Delay]:
    """The medians for clicks on the table and on the bare widget, taken in turn."""
    page, rng = notebook.page, Random(1)
    pairs = []
    # A person's click falls anywhere between two frames, and the delay depends on where. With
    # presses of one length the driver's clicks bunch up, at a point that drifts from run to run.
    presses = [
        PRESS_S + FRAME_S * index / clicks for index in Random(0).sample(range(clicks), clicks)
    ]
    for press in [PRESS_S] * WARM_UP + presses:
        position = notebook.value("to_my_turn()")
        page.locator(f'.doubt-table[data-position="{position}"]').wait_for()
        move = _choose_a_move(page, rng)
        pairs.append((_timed(page, move, press), _timed(page, "button.bare", press)))
    table, bare = (
        Delay(*map(median, zip(*delays, strict=True)))
        for delays in zip(*pairs[WARM_UP:], strict=True)
    )
    return table, bare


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


def _timed(page: Page, selector: str, press_s: float) -> Delay:
    button = page.locator(selector)
    button.evaluate(SHOW_WHOLE_WIDGET)
    # JupyterLab does work of its own when another cell becomes the active one.
    button.focus()
    button.hover()
    page.evaluate(SETTLE)
    button.evaluate(TIME_A_CLICK)
    page.mouse.down()
    time.sleep(press_s)
    page.mouse.up()
    time.sleep(QUIET_S)
    return Delay(*page.evaluate("() => timed"))


def _delay_rows(rules: str, table: Delay, bare: Delay) -> Iterator[Row]:
    measure, ours, peer = f"Click to screen, {rules.title()}", table.presented, bare.presented
    yield at_most(measure, f"{ours:.0f} ms", ours / peer, f"{peer:.0f} ms", 1.5)
    for measure, ours, peer in (
        ("The same, until the frame is painted", table.painted, bare.painted),
        ("The same, until it is laid out", table.laid_out, bare.laid_out),
    ):
        yield Row(measure, f"{ours:.0f} ms", f"{ours / peer:.2f}× {peer:.0f} ms")


def in_jupyterlab(browser: Browser, clicks: int) -> Iterator[Row]:
    requests: list[str] = []
    with tempfile.TemporaryDirectory() as folder, jupyter_server(Path(folder)) as server:
        for rules in ("desconfia", "cheat"):
            with server.notebook(browser, [BARE, TABLE.format(rules=rules)], run=False) as notebook:
                notebook.page.on("request", lambda request: requests.append(request.url))
                notebook.run_all()
                table, bare = click_times(notebook, clicks)
            yield from _delay_rows(rules, table, bare)
        own = ("", urlsplit(server.url).netloc)
    foreign = [url for url in requests if urlsplit(url).netloc not in own]
    figure = f"{len(foreign)} of {len(requests)}"
    yield Row("Requests that leave the host", figure, target="none", met=not foreign)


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
        while game.plays < plays and game.actor is not None:
            game.apply(stubborn(game.view(game.actor), rng))
        table = dw.Table(game=game, seats=["human"] * 10, coach=True, xray=True)
        size = len(json.dumps(table.state))
        table.close()
        measure = f"Snapshot at play {game.plays:,}"
        yield Row(measure, f"{size / 1000:.1f} kB", target="under 20 kB", met=size < 20_000)


def bundle_size() -> Row:
    size = len((files("doubt_widget.table") / "static" / "table.js").read_bytes())
    return Row("Bundle", f"{size / 1000:.0f} kB", target="under 150 kB", met=size < 150_000)


def games_left() -> Row:
    before = _games_in_memory()
    for seed in range(200):
        table = dw.Table(seed=seed, coach=True)
        table.run()
        table.new_game()
        table.close()
    del table
    left = _games_in_memory() - before
    return Row("Games in memory after 200 closed tables", str(left), target="none", met=left <= 0)


def _games_in_memory() -> int:
    gc.collect()
    return sum(isinstance(thing, dw.Game) for thing in gc.get_objects())


def main() -> int:
    parser = argparse.ArgumentParser("python -m benchmarks.table", description=__doc__)
    parser.add_argument("--clicks", type=int, default=60, help="timed clicks for each game")
    parser.add_argument("--gpu", action="store_true", help="let the graphics card draw the page")
    options = parser.parse_args()
    if options.clicks < 1:
        parser.error("--clicks must be 1 or more")
    with chromium(gpu=options.gpu) as browser:
        try:
            drawn_by = card_in_use(graphics_report(browser)) if options.gpu else "the processor"
        except NoGraphicsCardError as error:
            parser.error(f"--gpu found no graphics card at work: {error}")
        rows = [*in_jupyterlab(browser, options.clicks)]
    rows += [*snapshot_sizes(), bundle_size(), games_left()]
    print(f"Drawn by {drawn_by}.\n", HEADER, *rows, sep="\n")
    return exit_status(rows)


if __name__ == "__main__":
    sys.exit(main())
