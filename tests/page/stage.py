"""The page's real script and styles, with a Session in this process in place of Pyodide's."""

import json
import re
from random import Random

import doubt_widget as dw
from doubt_widget.page.session import Session

FAKE_WORKER = """
window.Worker = class {
    postMessage(frame) {
        window.worker = this;
        window.answered = (window.answered ?? Promise.resolve()).then(async () => {
            const update = JSON.parse(await toSession(JSON.stringify(frame)));
            this.onmessage({ data: { kind: "update", update } });
        });
    }
};
"""
PING = "() => (worker.postMessage({ request: { type: 'ping', id: '' } }), answered)"


def tap(page, *names):
    for name in names:
        page.get_by_role("button", name=re.compile(f"^{name}$")).click()


class PageStage:
    """Follows a link as a returning player with the coach on, in a fraction of Pyodide's time."""

    def __init__(self, page, url):
        self.page, self.root = page, page.locator(".doubt-table")
        page.expose_function("toSession", self._answer)
        page.add_init_script(FAKE_WORKER)
        page.goto(url)
        self.root.wait_for()

    def tap(self, *names):
        for name in names:
            tap(self.page, name)
            self.page.evaluate("() => answered")

    def play_until(self, is_reached):
        """Play the person's moves as `counter` would."""
        series, bot, rng = self._session._series, dw.bots.get("counter"), Random(0)
        with series.changing():
            match = series.match
            match.start()
            while not is_reached(match.game):
                if match.is_bot_to_move:
                    match.step_visibly()
                else:
                    match.game.apply(bot(match.game.view(0), rng))
        self.page.evaluate(PING)

    def _answer(self, text):
        frame = json.loads(text)
        if "visit" in frame:
            visit = frame["visit"] | {"is_new": False, "settings": {"pace": 0, "coach": True}}
            self._session = Session(json.dumps(visit))
        else:
            self._session.receive(json.dumps(frame["request"]))
        return self._session.update()
