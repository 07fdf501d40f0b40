"""The real bundle on a plain page, joined to a real Table without a server in between."""

import json
from contextlib import contextmanager
from pathlib import Path

from playwright.sync_api import expect

ROOT = Path(__file__).parents[2]
BUNDLE = ROOT / "doubt_widget/table/static/table.js"
SETTINGS = ("pace", "countdown", "paused", "coach", "xray", "guess_first", "language")
# In the order in which they come from the kernel.
TRAITS = ("messages", "menu", "state", *SETTINGS)

LOAD = """async (source) => {
    const url = URL.createObjectURL(new Blob([source], { type: "text/javascript" }));
    window.bundle = await import(url);
}"""

MOUNT = """(text) => {
    const traits = JSON.parse(text);
    const listeners = new EventTarget();
    const wrapped = new Map();
    const emit = (name, detail) => listeners.dispatchEvent(new CustomEvent(name, { detail }));
    let unsaved = {};
    let queue = Promise.resolve();
    const write = (name, value) => {
        if (JSON.stringify(traits[name]) === JSON.stringify(value)) return;
        traits[name] = value;
        emit(`change:${name}`);
    };
    const post = (message) => {
        queue = queue.then(async () => deliver(await toKernel(JSON.stringify(message))));
    };
    window.deliver = (text) => {
        const { changes, replies } = JSON.parse(text);
        for (const [name, value] of Object.entries(changes)) write(name, value);
        for (const reply of replies) emit("msg:custom", reply);
    };
    window.delivered = async () => {
        for (let seen; seen !== queue; ) await (seen = queue);
    };
    window.holdMail = () => {
        const held = new Promise((release) => (window.releaseMail = release));
        queue = queue.then(() => held);
    };
    const model = {
        get: (name) => traits[name],
        set: (name, value) => write(name, (unsaved[name] = value)),
        save_changes() {
            post({ settings: unsaved });
            unsaved = {};
        },
        send(intent, _, buffers = []) {
            post({ intent, buffers: buffers.map((buffer) => [...new Uint8Array(buffer)]) });
        },
        on(name, listener) {
            wrapped.set(listener, (event) => listener(event.detail));
            listeners.addEventListener(name, wrapped.get(listener));
        },
        off: (name, listener) => listeners.removeEventListener(name, wrapped.get(listener)),
    };
    const widget = bundle.default();
    window.closers = [];
    window.addView = () => {
        const el = document.querySelector("main").appendChild(document.createElement("div"));
        // The first view gets no signal, as from anywidget 0.9, and the others end by theirs.
        const life = closers.length ? new AbortController() : undefined;
        const close = widget.render({ model, el, signal: life?.signal });
        closers.push(life ? () => life.abort() : close);
    };
    addView();
}"""

FIND_ROOT = """[...document.querySelectorAll("main *")]
    .map((el) => el.shadowRoot?.querySelector(".doubt-table"))
    .find(Boolean)"""

# A new observer reports in the next frame, after those that were there before it.
SETTLE = """() => new Promise((done) => {
    const observer = new IntersectionObserver(() => done(observer.disconnect()));
    observer.observe(document.documentElement);
})"""

END_PRESS_GUARD = """(root) => {
    const [guard] = root?.querySelector(".press-cover")?.getAnimations() ?? [];
    guard?.onfinish();
}"""

NARROW = "(width) => { document.querySelector('main').style.maxWidth = `${width}px` }"

CLOSE_VIEWS = """() => {
    window.closers?.forEach((close) => close());
    return window.delivered?.();
}"""

RESET = f"""() => {{
    document.body.dataset.jpThemeLight = true;
    document.body.style.paddingTop = 0;
    scrollTo(0, 0);
    ({NARROW})(1000);
    return ({CLOSE_VIEWS})();
}}"""

PAGE = """<!doctype html><html lang="en"><title>Table</title>
<meta name="viewport" content="width=device-width">
<body style="margin: 0; min-height: 1px; opacity: 0" data-jp-theme-light="true">
<main><h1 hidden>Table</h1></main></body>"""


class Stage:
    """Shows one table at a time. After changing it from Python, call `sync`.

    The page's clock moves only in `advance`, so no test depends on the machine's speed.
    """

    def __init__(self, page):
        self.page = page
        self.root = page.locator(".doubt-table").first
        self.errors = []
        self.intents = []
        self._last_key = None
        self.is_kernel_alive = True
        page.on("pageerror", lambda error: self.errors.append(error))
        page.expose_function("toKernel", self._receive)
        page.set_content(PAGE)
        page.evaluate(LOAD, BUNDLE.read_text(encoding="utf-8"))
        page.clock.install(time=0)
        page.clock.pause_at(3600)

    def reset(self):
        self.errors.clear()
        self.is_kernel_alive = True
        self.page.evaluate(RESET)
        self.window(1940, 1200)

    @contextmanager
    def painted(self):
        """Drawing is most of a browser's work, so only a test that looks at pixels gets any."""
        self.page.evaluate("() => { document.body.style.opacity = 1 }")
        try:
            yield
        finally:
            self.page.evaluate("() => { document.body.style.opacity = 0 }")

    def show(self, table):
        self.page.evaluate(CLOSE_VIEWS)
        self.table, self._replies = table, []
        self.intents.clear()
        self.bytes_received = 0
        table.send = self._replies.append
        self._sent = {name: getattr(table, name) for name in TRAITS}
        self.page.evaluate(MOUNT, json.dumps(self._sent))
        self.settle()
        return table

    def sync(self):
        self.page.evaluate("() => delivered()")
        self.page.evaluate("(text) => deliver(text)", self._news())

    def settle(self):
        """Wait until the table has heard of its size, and of what can be seen of it."""
        self.page.evaluate(SETTLE)

    def resize(self, width):
        """Give the table this much room. It is much quicker than a change of the window."""
        self.page.evaluate(f"(width) => {{ ({NARROW})(width); return ({SETTLE})() }}", width)

    def window(self, width, height):
        size = {"width": width, "height": height}
        if size != self.page.viewport_size:
            self.page.set_viewport_size(size)
            self.settle()

    def theme(self, name):
        self.page.evaluate(
            "(light) => { document.body.dataset.jpThemeLight = light }", name == "light"
        )
        expect(self.root).to_have_attribute("data-theme", name)

    def ask(self, function, argument=None):
        """Like `root.evaluate`, in one trip to the browser: a locator's handle costs several."""
        return self.page.evaluate(f"(argument) => ({function})({FIND_ROOT}, argument)", argument)

    def heights(self, widths):
        """The height at each of these widths, in one trip to the browser."""
        each = f"(width) => (({NARROW})(width), root.getBoundingClientRect().height)"
        return self.ask(f"(root, widths) => widths.map({each})", list(widths))

    @property
    def waiting(self):
        return self.ask("(root) => root.dataset.waiting")

    def text(self, selector):
        return self.root.locator(selector).inner_text()

    def button(self, name):
        return self.root.get_by_role("button", name=name, exact=True)

    def click(self, *names):
        """Click buttons by name, each time waiting for the kernel's answer."""
        for name in names:
            self.button(name).click()
            self.page.evaluate("() => delivered()")

    def switch(self, name):
        self.root.get_by_role("switch", name=name).click()
        self.page.evaluate("() => delivered()")

    def tab(self, name):
        self.root.get_by_role("tab", name=name).click()

    def middle(self, control):
        box = control.bounding_box()
        return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

    def press(self, *keys):
        """Press keys, each as a new decision and not as the second half of a double press."""
        for key in keys:
            if key == self._last_key:
                self.ask(END_PRESS_GUARD)
            self._last_key = key
            self.page.keyboard.press(key)
            self.page.evaluate("() => delivered()")

    def pick(self, cards):
        for card in cards.split():
            self.root.locator(f'[data-card="{card}"][aria-pressed="false"]').first.click()

    def picked(self):
        cards = self.root.locator('[data-card][aria-pressed="true"]')
        return " ".join(cards.evaluate_all("(cards) => cards.map((card) => card.dataset.card)"))

    @contextmanager
    def mail_held(self):
        """What the page sends meanwhile reaches the kernel only afterwards."""
        self.page.evaluate("() => holdMail()")
        yield
        self.page.evaluate("() => { releaseMail(); return delivered() }")

    def advance(self, seconds):
        """Let time pass. The kernel answers only afterwards, so a bot moves once at most."""
        with self.mail_held():
            self.page.clock.run_for(round(seconds * 1000))

    def run_bots(self):
        """Let time pass until the table wants something of a person."""
        while self.waiting in ("bots", "reveal", "late"):
            self.advance(0.5)

    def _receive(self, text):
        message = json.loads(text)
        if self.is_kernel_alive and "settings" in message:
            self._sent.update(message["settings"])
            self.table.set_state(message["settings"])
        elif self.is_kernel_alive:
            self.intents.append(message["intent"]["type"])
            buffers = [memoryview(bytes(buffer)) for buffer in message["buffers"]]
            self.bytes_received += sum(map(len, buffers))
            self.table._handle_custom_msg(message["intent"], buffers)
        return self._news()

    def _news(self):
        now = {name: getattr(self.table, name) for name in TRAITS}
        changes = {name: value for name, value in now.items() if value != self._sent[name]}
        news = json.dumps({"changes": changes, "replies": self._replies})
        self._sent = now
        self._replies.clear()
        return news
