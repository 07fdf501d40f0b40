"""A page in WebKit or Firefox, used as a person would. `engines.py` opens one."""

import time
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple, Protocol, Self, TypeVar

from tests.browser.harness import PATIENCE_S

T = TypeVar("T")
Size = tuple[int, int]

WATCH_ERRORS = """() => {
    const errors = (window.recordedErrors = []);
    addEventListener("error", (event) => errors.push(event.message));
    addEventListener("unhandledrejection", (event) => errors.push(String(event.reason)));
    addEventListener("securitypolicyviolation", (event) => errors.push(event.violatedDirective));
}"""

# The elements that are laid out and that match the query, in and out of shadow roots.
MATCHES = """({ role, name, css }) => {
    const tags = {
        button: "button",
        checkbox: "input[type=checkbox]",
        combobox: "select",
        heading: "h1, h2, h3",
        link: "a[href]",
        slider: "input[type=range]",
        textbox: "input[type=text], textarea",
    };
    const selector = css ?? `[role="${role}"], :is(${tags[role] ?? ":not(*)"}):not([role])`;
    const within = (root) => [...root.querySelectorAll("*")].flatMap((el) =>
        el.shadowRoot ? [el, ...within(el.shadowRoot)] : [el]);
    const words = (node) => {
        if (node.nodeType === Node.TEXT_NODE) return node.data;
        if (node.matches?.("[aria-hidden=true], [hidden], select")) return "";
        return [...node.childNodes].map(words).join("");
    };
    const nameOf = (el) => {
        const label = el.getRootNode().getElementById(el.getAttribute("aria-labelledby"));
        const text = el.getAttribute("aria-label") ?? words(label ?? el.labels?.[0] ?? el);
        return text.replace(/\\s+/g, " ").trim();
    };
    return within(document)
        .filter((el) => el.matches(selector) && el.getClientRects().length)
        .filter((el) => name === null || new RegExp(`^(?:${name})$`).test(nameOf(el)));
}"""

# A point at which a click would reach the element, or null while it is disabled or covered.
CLICKABLE_POINT = """(el) => {
    el.scrollIntoView({ block: "nearest" });
    const box = el.getBoundingClientRect();
    const [x, y] = [box.x + box.width / 2, box.y + box.height / 2].map(Math.round);
    const isOnTop = el.contains(el.getRootNode().elementFromPoint(x, y));
    return isOnTop && !el.disabled ? { x, y } : null;
}"""

NEXT_FRAME = "() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))"

BOX = """(el) => {
    const { x, y, width, height } = el.getBoundingClientRect();
    return [x, y, width, height];
}"""


class Window(Protocol):
    """What a page needs of an engine's driver."""

    def goto(self, url: str) -> None: ...
    def resize(self, size: Size) -> None: ...
    def evaluate(self, function: str, argument: Any) -> Any: ...
    def perform(self, source: Mapping[str, Any]) -> None: ...
    def screenshot(self) -> bytes: ...
    def close(self) -> None: ...


class Box(NamedTuple):
    x: float
    y: float
    width: float
    height: float


def wait_for(attempt: Callable[[], T | None], what: object = "a condition") -> T:
    """Call `attempt` until it gives something true, and return that."""
    deadline = time.monotonic() + PATIENCE_S
    while not (result := attempt()):
        assert time.monotonic() < deadline, f"Waited in vain for {what}."
        time.sleep(0.1)
    return result


class Page:
    """A window of its own, which closes at the end of a `with`."""

    def __init__(self, window: Window, url: str, size: Size) -> None:
        self.window = window
        self.resize(size)
        self.goto(url)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.window.close()

    def goto(self, url: str) -> None:
        self.window.goto(url)

    def resize(self, size: Size) -> None:
        self.window.resize(size)
        wait_for(lambda: self.evaluate("() => [innerWidth, innerHeight]") == list(size), size)

    def evaluate(self, function: str, argument: Any = None) -> Any:
        """Call a JavaScript function, and await its result. Both values pass as JSON."""
        return self.window.evaluate(function, argument)

    def find(self, role: str, name: str | None = None) -> "Element":
        """The first element with this role. `name` is a pattern for its whole accessible name."""
        return Element(self, {"role": role, "name": name})

    def css(self, selector: str) -> "Element":
        """The first element that matches a selector, in any one shadow root or in none."""
        return Element(self, {"css": selector, "name": None})

    def type(self, *keys: str) -> None:
        """Type text, or Selenium's `Keys`, into whatever has the focus."""
        strokes = [
            {"type": way, "value": key} for key in "".join(keys) for way in ("keyDown", "keyUp")
        ]
        self.window.perform({"type": "key", "id": "keyboard", "actions": strokes})

    def screenshot(self, path: Path | str) -> None:
        self.evaluate(NEXT_FRAME)
        Path(path).write_bytes(self.window.screenshot())

    @property
    def errors(self) -> list[str]:
        """The uncaught errors and the breaches of the page's security policy, since it loaded."""
        return list(self.evaluate("() => recordedErrors"))


@dataclass
class Element:
    """A way to find an element. All but `count` wait until there is one."""

    page: Page
    query: dict[str, str | None]

    def count(self) -> int:
        return int(self.page.evaluate(f"(query) => ({MATCHES})(query).length", self.query))

    def evaluate(self, function: str) -> Any:
        script = f"(query) => ({MATCHES})(query).slice(0, 1).map({function})"
        return wait_for(lambda: self.page.evaluate(script, self.query), self.query)[0]

    def wait(self) -> None:
        wait_for(self.count, self.query)

    def text(self) -> str:
        return str(self.evaluate("(el) => el.innerText"))

    def box(self) -> Box:
        return Box(*self.evaluate(BOX))

    def click(self) -> None:
        """Click with the mouse, once the element is enabled and nothing covers its middle."""
        point = wait_for(lambda: self.evaluate(CLICKABLE_POINT), f"a way to click {self.query}")
        steps = [{"type": way, "button": 0} for way in ("pointerDown", "pointerUp")]
        move = {"type": "pointerMove", "duration": 0, **point}
        self.page.window.perform({"type": "pointer", "id": "mouse", "actions": [move, *steps]})

    def type(self, *keys: str) -> None:
        self.click()
        self.page.type(*keys)
