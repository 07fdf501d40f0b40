"""A web host for a built page, for tests, benchmarks and screenshots."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any

from tests.browser.harness import LOOPBACK

PYODIDE = Path(__file__).parents[2] / "js/node_modules/pyodide"
# Each seat has one card, and the player leads. A true last play wins, doubted or not.
QUICK_WIN = "?starter=dealer_left&hand_size=1&level=braggart&seed=1"


@dataclass
class Host:
    """`asked` has the path of each request. One that ends in any of `broken` gets an error."""

    url: str = ""
    asked: list[str] = field(default_factory=list)
    broken: tuple[str, ...] = ()
    unknown_kinds: tuple[str, ...] = ()  # It serves files with these endings as plain text.


class _Handler(SimpleHTTPRequestHandler):
    def __init__(self, host: Host, *args: Any, **options: Any) -> None:
        self.host = host
        with suppress(ConnectionError):
            super().__init__(*args, **options)

    def do_GET(self) -> None:
        path = self.path.partition("?")[0]
        self.host.asked.append(path)
        if path.endswith(self.host.broken):
            self.send_error(503)
        else:
            del self.headers["If-Modified-Since"]  # A test may build twice within a second.
            super().do_GET()

    def guess_type(self, path: Any) -> str:
        is_unknown = str(path).endswith(self.host.unknown_kinds)
        return "text/plain" if is_unknown else super().guess_type(path)

    def log_message(self, *_: object, **__: object) -> None:
        pass


@contextmanager
def hosting(folder: Path) -> Iterator[Host]:
    """Serve `folder` on loopback, under its own name and so not at the host's root."""
    host = Host()
    handler = partial(_Handler, host, directory=folder.parent)
    with ThreadingHTTPServer((LOOPBACK, 0), handler) as server:
        host.url = f"http://{LOOPBACK}:{server.server_port}/{folder.name}/"
        threading.Thread(target=server.serve_forever, args=(0.05,), daemon=True).start()
        try:
            yield host
        finally:
            server.shutdown()
