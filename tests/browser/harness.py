"""Real notebook servers and a real Chromium, for tests, benchmarks and screenshots."""

import itertools
import json
import os
import secrets
import shutil
import socket
import subprocess
import sys
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, TypeVar

import nbformat
from playwright.sync_api import Browser, Page, expect, sync_playwright

T = TypeVar("T")

# Only a broken run ever waits this long, so it can allow for a very busy machine.
PATIENCE_S = 180
LOOPBACK = "127.0.0.1"
# Unlike loopback under its own names, this is no secure context, as a room on Wi-Fi is not.
CLASSROOM = "classroom.test"
PANEL = "window.jupyterapp?.shell.currentWidget"
KERNEL = f"{PANEL}?.sessionContext?.session?.kernel"

# For each application: its module, the class that configures it, and its route to a notebook.
APPS = {
    "lab": ("jupyterlab", "LabApp", "lab/workspaces/{workspace}/tree"),
    "notebook": ("notebook", "JupyterNotebookApp", "notebooks"),
}
USER_SETTINGS = {
    "apputils-extension/notification": {"fetchNews": "false", "checkForUpdates": False},
    "docmanager-extension/plugin": {"autosave": False},
    # Otherwise cells that are scrolled away leave the page, and locators miss them.
    "notebook-extension/tracker": {"windowingMode": "none"},
}

RUN_IN_KERNEL = f"""async (code) => {{
    const future = {KERNEL}.requestExecute({{ code, store_history: false }});
    let printed = "";
    future.onIOPub = ({{ content }}) => {{
        if (content.name === "stdout") printed += content.text;
    }};
    const {{ content }} = await future.done;
    return {{ printed, traceback: content.traceback }};
}}"""


@contextmanager
def chromium(*, scrollbars: bool = False) -> Iterator[Browser]:
    """The Chromium named by $CHROMIUM, or the one on PATH, or else Playwright's own."""
    expect.set_options(timeout=PATIENCE_S * 1000)
    on_path = shutil.which("chromium") or shutil.which("chromium-headless-shell")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(
            executable_path=os.environ.get("CHROMIUM") or on_path,
            args=[
                *("--disable-gpu", "--disable-quic", "--disable-background-networking"),
                *("--no-proxy-server", f"--host-resolver-rules=MAP {CLASSROOM} {LOOPBACK}"),
            ],
            ignore_default_args=["--hide-scrollbars"] if scrollbars else [],
        )
        try:
            yield browser
        finally:
            browser.close()


@contextmanager
def open_page(browser: Browser, **options: Any) -> Iterator[Page]:
    """A page with storage of its own. `options` go to Playwright's `new_context`."""
    with browser.new_context(**{"viewport": {"width": 1400, "height": 1000}, **options}) as context:
        context.set_default_timeout(PATIENCE_S * 1000)
        yield context.new_page()


@contextmanager
def process(argv: Sequence[str], root: Path, **env: str) -> Iterator[subprocess.Popen[bytes]]:
    """Run a server in `root`, away from the user's own folders, logging to server.log."""
    folders = (
        "JUPYTER_CONFIG_DIR",
        "JUPYTER_DATA_DIR",
        "JUPYTER_RUNTIME_DIR",
        "IPYTHONDIR",
        "DOUBT_WIDGET_HOME",
    )
    private = {name: str(root / f".{name.lower()}") for name in folders}
    path = os.pathsep.join([str(Path(argv[0]).parent), os.environ["PATH"]])
    with (root / "server.log").open("wb") as log:
        server = subprocess.Popen(
            argv,
            cwd=root,
            env={**os.environ, **private, "PATH": path, **env},
            stdin=subprocess.DEVNULL,
            stdout=log,
            stderr=log,
        )
        try:
            yield server
        finally:
            server.terminate()  # Unlike a kill, this lets it stop its kernels.
            with suppress(subprocess.TimeoutExpired):
                server.wait(30)
            server.kill()
            server.wait()


def free_port() -> int:
    with socket.create_server((LOOPBACK, 0)) as listener:
        return int(listener.getsockname()[1])


def wait_for_port(server: subprocess.Popen[bytes], root: Path, port: int) -> str:
    """Wait until `server` listens on `port`, and return its address."""
    return _keep_trying(server, root, lambda: _address(port))


def wait_for_server(server: subprocess.Popen[bytes], root: Path) -> str:
    """Wait until a Jupyter server listens on the port that it chose, and return its address."""

    def announced() -> str:
        (info,) = root.glob(".jupyter_runtime_dir/jpserver-*.json")
        return _address(json.loads(info.read_text())["port"])

    return _keep_trying(server, root, announced)


def _address(port: int) -> str:
    socket.create_connection((LOOPBACK, port), timeout=5).close()
    return f"http://{LOOPBACK}:{port}/"


def _keep_trying(server: subprocess.Popen[bytes], root: Path, attempt: Callable[[], T]) -> T:
    deadline = time.monotonic() + PATIENCE_S
    while server.poll() is None and time.monotonic() < deadline:
        with suppress(OSError, ValueError):
            return attempt()
        time.sleep(0.1)
    raise RuntimeError(f"The server did not start:\n{(root / 'server.log').read_text()}")


def write_notebook(path: Path, cells: Sequence[str]) -> None:
    """Write a notebook of code cells. It names its kernel, so that no dialog asks for one."""
    v4: Any = nbformat.v4
    kernelspec = {"name": "python3", "display_name": "Python 3", "language": "python"}
    notebook = v4.new_notebook(
        cells=[v4.new_code_cell(source) for source in cells], metadata={"kernelspec": kernelspec}
    )
    path.write_text(v4.writes(notebook), encoding="utf-8")


def wait_for_kernel(page: Page) -> None:
    page.wait_for_function(
        f"""() => {KERNEL}?.connectionStatus === "connected" && {KERNEL}.status === "idle"
            && !document.querySelector("#jupyterlab-splash")""",
        polling=100,  # The default asks for a frame sixty times a second.
        timeout=PATIENCE_S * 1000,
    )


def run_all(page: Page) -> None:
    """Run the open notebook to its end, and raise if a cell failed."""
    page.evaluate("async () => { await jupyterapp.commands.execute('notebook:run-all-cells') }")
    for cell in page.evaluate(f"() => {PANEL}.model.toJSON().cells"):
        for output in cell.get("outputs", []):
            if output["output_type"] == "error":
                raise RuntimeError("A cell failed:\n" + "\n".join(output["traceback"]))


@dataclass
class Notebook:
    """A notebook that is open in JupyterLab or Notebook 7."""

    page: Page
    path: Path

    def python(self, code: str) -> str:
        """Run `code` in the kernel, outside any cell, and return what it printed."""
        result = self.page.evaluate(RUN_IN_KERNEL, code)
        if result["traceback"]:
            raise RuntimeError("\n".join(result["traceback"]))
        return str(result["printed"])

    def value(self, expression: str) -> Any:
        """The value of an expression in the kernel, by way of JSON."""
        return json.loads(self.python(f"print(__import__('json').dumps({expression}))"))

    def command(self, name: str, args: Mapping[str, object] | None = None) -> None:
        self.page.evaluate(
            "async ([name, args]) => { await jupyterapp.commands.execute(name, args) }",
            [name, args or {}],
        )

    def run_all(self) -> None:
        run_all(self.page)

    def run_cell(self, index: int, *, wait: bool = True) -> None:
        self.page.evaluate(
            f"""async ([index, wait]) => {{
                const cells = {PANEL}.content;
                cells.activeCellIndex = index;
                cells.deselectAll();
                const running = jupyterapp.commands.execute("notebook:run-cell");
                if (wait) await running;
            }}""",
            [index, wait],
        )

    def set_cells(self, sources: Sequence[str]) -> None:
        """Replace every cell with new code cells, which is much quicker than a new notebook."""
        self.page.evaluate(
            f"""(sources) => {{
                const cells = {PANEL}.model.sharedModel;
                const old = cells.cells.length;
                cells.insertCells(old, sources.map((source) => ({{ cell_type: "code", source }})));
                cells.deleteCellRange(0, old);
            }}""",
            sources,
        )

    def cell_sources(self) -> list[tuple[str, str]]:
        """The type and the source of each cell."""
        cells = self.page.evaluate(f"() => {PANEL}.model.toJSON().cells")
        return [(cell["cell_type"], cell["source"]) for cell in cells]

    def save(self) -> None:
        self.page.evaluate(f"async () => {{ await {PANEL}.context.save() }}")

    def reload(self) -> None:
        """Save the notebook, and load the page again. The kernel lives on."""
        self.save()
        self.page.reload()
        wait_for_kernel(self.page)


@dataclass
class Server:
    """A running JupyterLab or Notebook 7."""

    root: Path
    url: str
    token: str
    route: str
    numbers: Iterator[int] = field(default_factory=itertools.count)

    @contextmanager
    def notebook(
        self, browser: Browser, source: Sequence[str] | Path, *, run: bool = True, **options: Any
    ) -> Iterator[Notebook]:
        """Open a new notebook of cells, or a copy of a file, on a kernel and page of its own."""
        name = f"notebook-{next(self.numbers)}"
        path = self.root / f"{name}.ipynb"
        if isinstance(source, Path):
            shutil.copy(source, path)
        else:
            write_notebook(path, source)
        with open_page(browser, **options) as page:
            route = self.route.format(workspace=name)
            page.goto(f"{self.url}{route}/{path.name}?token={self.token}")
            try:
                wait_for_kernel(page)
                if run:
                    run_all(page)
                yield Notebook(page, path)
            finally:
                self._stop_kernel(page, path)

    def _stop_kernel(self, page: Page, path: Path) -> None:
        sessions = f"{self.url}api/sessions"
        headers = {"Authorization": f"token {self.token}"}
        for session in page.request.get(sessions, headers=headers).json():
            if session["path"] == path.name:
                page.request.delete(f"{sessions}/{session['id']}", headers=headers)


@contextmanager
def jupyter_server(
    root: Path,
    *,
    app: str = "lab",
    python: str | Path = sys.executable,
    settings: Mapping[str, Mapping[str, object]] | None = None,
) -> Iterator[Server]:
    """Serve the folder `root` with JupyterLab, or with Notebook 7 if `app` is "notebook"."""
    module, config, route = APPS[app]
    folder = root / ".jupyter_config_dir/lab/user-settings/@jupyterlab"
    for plugin, values in {**USER_SETTINGS, **(settings or {})}.items():
        file = folder / f"{plugin}.jupyterlab-settings"
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text(json.dumps(values))
    token = secrets.token_hex(16)
    argv = [
        str(Path(python).absolute()),  # Following the link would leave the virtual environment.
        *("-m", module, "--no-browser", f"--ip={LOOPBACK}", "--port=0", "--allow-root"),
        f"--{config}.expose_app_in_browser=True",
        "--LabApp.extension_manager=readonly",  # The default manager goes online.
    ]
    with process(argv, root, JUPYTER_TOKEN=token) as server:
        yield Server(root, wait_for_server(server, root), token, route)
