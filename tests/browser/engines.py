"""Starts WebKit and Firefox as Debian ships them, which Playwright cannot drive.

with engine("webkit", folder) as open_page, open_page(url, PHONE) as phone:
    phone.find("button", "Join").click()

Each page has its own storage. `engine_page.py` has what can be done with one.
"""

import base64
import itertools
import json
import os
import shutil
from collections.abc import Callable, Iterator, Mapping
from contextlib import AbstractContextManager, ExitStack, closing, contextmanager
from pathlib import Path
from subprocess import DEVNULL, PIPE, Popen
from typing import Any

import websocket
from selenium import webdriver
from selenium.webdriver.remote.client_config import ClientConfig
from selenium.webdriver.remote.command import Command
from selenium.webdriver.remote.remote_connection import RemoteConnection

from tests.browser.engine_page import WATCH_ERRORS, Page, Size
from tests.browser.harness import LOOPBACK, PATIENCE_S, free_port, process, wait_for_port

ENGINES = ("webkit", "firefox")
PHONE: Size = (360, 640)
LAPTOP: Size = (1366, 768)

OpenPage = Callable[[str, Size], Page]

# GTK's toolbar keeps a window at least 447 px wide, until its buttons are shrunk.
SMALL_TOOLBAR = "* { min-width: 0; padding: 0; margin: 0; font-size: 2px }"
FIREFOX_SETTINGS = {
    "network.dns.disabled": True,
    "network.proxy.type": 0,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "dom.ipc.processPrelaunch.enabled": False,
    "accessibility.force_disabled": 1,
}


def programs(name: str) -> list[str | None]:
    """The path of each program that an engine needs, or None for one that is missing."""
    if name == "firefox":
        return [os.environ.get("FIREFOX") or shutil.which("firefox-esr") or shutil.which("firefox")]
    browsers = (str(path) for path in Path("/usr/lib").glob("*/webkit2gtk-*/MiniBrowser"))
    return [shutil.which("Xvfb"), shutil.which("WebKitWebDriver"), next(browsers, None)]


def engine(name: str, folder: Path) -> AbstractContextManager[OpenPage]:
    """Start one of `ENGINES`, with its files in `folder`, and give a function that opens pages."""
    return {"webkit": _webkit, "firefox": _firefox}[name](folder, *programs(name))


def _private_home(folder: Path) -> dict[str, str]:
    names = ("HOME", "XDG_CONFIG_HOME", "XDG_CACHE_HOME", "XDG_DATA_HOME")
    return dict.fromkeys(names, str(folder))


class WebKitWindow:
    """A MiniBrowser of its own, driven by Selenium. It has a mouse, and no touch."""

    def __init__(self, driver: webdriver.Remote, programs: ExitStack) -> None:
        self.driver, self.programs = driver, programs

    def close(self) -> None:
        self.programs.close()

    def goto(self, url: str) -> None:
        self.driver.get(url)
        # No script can be run any sooner, so an error while the page loads goes unrecorded.
        self.evaluate(WATCH_ERRORS, None)

    def resize(self, size: Size) -> None:
        frame = self.driver.get_window_size()
        width, height = self.evaluate("() => [innerWidth, innerHeight]", None)
        self.driver.set_window_size(
            frame["width"] + size[0] - width, frame["height"] + size[1] - height
        )

    def evaluate(self, function: str, argument: Any) -> Any:
        return self.driver.execute_script(f"return ({function})(arguments[0])", argument)

    def perform(self, source: Mapping[str, Any]) -> None:
        self.driver.execute(Command.W3C_ACTIONS, {"actions": [source]})

    def screenshot(self) -> bytes:
        return self.driver.get_screenshot_as_png()


@contextmanager
def _display(xvfb: str) -> Iterator[str]:
    """Start a virtual screen under the first free number, and give its name."""
    argv = [xvfb, "-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "1920x1200x24"]
    with Popen(argv, stdout=PIPE, stderr=DEVNULL, text=True) as server:
        try:
            assert server.stdout
            yield f":{int(server.stdout.readline())}"
        finally:
            server.terminate()


@contextmanager
def _webkit(folder: Path, xvfb: str, driver: str, browser: str) -> Iterator[OpenPage]:
    options = webdriver.WebKitGTKOptions()
    options.binary_location = browser
    options.add_argument("--automation")
    numbers = itertools.count()

    def open_page(url: str, size: Size) -> Page:
        home, port = folder / f"webkit-{next(numbers)}", free_port()
        (home / "gtk-3.0").mkdir(parents=True)
        (home / "gtk-3.0/gtk.css").write_text(SMALL_TOOLBAR)
        stack = everything.enter_context(ExitStack())
        # Windows that shared a screen would cover one another, and share the keyboard.
        env = _private_home(home) | {
            "DISPLAY": stack.enter_context(_display(xvfb)),
            "NO_AT_BRIDGE": "1",
        }
        argv = [driver, f"--host={LOOPBACK}", f"--port={port}"]
        server = stack.enter_context(process(argv, home, **env))
        address = wait_for_port(server, home, port).rstrip("/")
        connection = RemoteConnection(client_config=ClientConfig(address, timeout=PATIENCE_S))
        session = webdriver.Remote(connection, options=options)
        stack.callback(session.quit)
        return Page(WebKitWindow(session, stack), url, size)

    with ExitStack() as everything:
        yield open_page


class BiDi:
    """A connection to Firefox's own WebDriver BiDi server, which needs no geckodriver."""

    def __init__(self, socket: websocket.WebSocket) -> None:
        self.socket = socket
        self.numbers = itertools.count()

    def call(self, method: str, **params: Any) -> Any:
        self.socket.send(json.dumps({"id": next(self.numbers), "method": method, "params": params}))
        reply = json.loads(self.socket.recv())
        if reply["type"] == "error":
            raise RuntimeError(f"{method}: {reply['message']}")
        return reply["result"]


class FirefoxWindow:
    """A headless window. It has a mouse, though it matches `(hover: none)` as a phone does."""

    def __init__(self, bidi: BiDi) -> None:
        self.call = bidi.call
        user = self.call("browser.createUserContext")["userContext"]
        self.id = self.call("browsingContext.create", type="window", userContext=user)["context"]

    def goto(self, url: str) -> None:
        self.call("browsingContext.navigate", context=self.id, url=url, wait="complete")

    def resize(self, size: Size) -> None:
        viewport = {"width": size[0], "height": size[1]}
        self.call("browsingContext.setViewport", context=self.id, viewport=viewport)

    def evaluate(self, function: str, argument: Any) -> Any:
        call = f"({function})({json.dumps(argument)})"
        outcome = self.call(
            "script.evaluate",
            expression=f"(async () => JSON.stringify((await {call}) ?? null))()",
            target={"context": self.id},
            awaitPromise=True,
        )
        if outcome["type"] == "exception":
            raise RuntimeError(outcome["exceptionDetails"]["text"])
        return json.loads(outcome["result"]["value"])

    def perform(self, source: Mapping[str, Any]) -> None:
        self.call("input.performActions", context=self.id, actions=[source])

    def screenshot(self) -> bytes:
        picture = self.call("browsingContext.captureScreenshot", context=self.id)
        return base64.b64decode(picture["data"])

    def close(self) -> None:
        self.call("browsingContext.close", context=self.id, promptUnload=False)


@contextmanager
def _firefox(folder: Path, firefox: str) -> Iterator[OpenPage]:
    profile, port = folder / "firefox", free_port()
    profile.mkdir(parents=True)
    settings = (f'user_pref("{k}", {json.dumps(v)});\n' for k, v in FIREFOX_SETTINGS.items())
    (profile / "user.js").write_text("".join(settings))
    argv = [firefox, "--headless", "--profile", str(profile), f"--remote-debugging-port={port}"]
    with process(argv, profile, **_private_home(profile)) as server:
        url = wait_for_port(server, profile, port).replace("http", "ws") + "session"
        socket = websocket.create_connection(url, timeout=PATIENCE_S, suppress_origin=True)
        with closing(socket):
            bidi = BiDi(socket)
            bidi.call("session.new", capabilities={})
            bidi.call("script.addPreloadScript", functionDeclaration=WATCH_ERRORS)
            yield lambda url, size: Page(FirefoxWindow(bidi), url, size)
