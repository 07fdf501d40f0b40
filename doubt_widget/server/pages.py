"""The pages and scripts that a server sends, which are the same for every room."""

from __future__ import annotations

import gzip
from contextlib import suppress
from functools import cache
from hashlib import sha256
from importlib.resources import files

from tornado.iostream import StreamClosedError
from tornado.web import RequestHandler

from doubt_widget.text import browser_messages, closest_language

HEADERS = {
    # For older Safari, 'self' does not cover a WebSocket.
    "Content-Security-Policy": "default-src 'none'; script-src 'self'; style-src 'unsafe-inline'; "
    "img-src data:; connect-src 'self' ws: wss:; base-uri 'none'; frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "no-referrer",
    "Cache-Control": "no-cache",
    "Connection": "close",  # Or a phone would hold two sockets as it joins.
    "Vary": "Accept-Encoding",
}
_KINDS = {"html": "text/html", "js": "text/javascript"}


@cache
def static_file(name: str) -> bytes:
    return (files("doubt_widget.room") / "static" / name).read_bytes()


@cache
def version_of(name: str) -> str:
    return sha256(static_file(name)).hexdigest()[:12]


@cache
def _gzipped(name: str) -> bytes:
    return gzip.compress(static_file(name), mtime=0)


class StaticFile(RequestHandler):
    def initialize(self, name: str) -> None:
        self.name = name

    async def get(self) -> None:
        """Send the file, gzipped if the browser accepts that, and close the connection."""
        kind = _KINDS[self.name.rpartition(".")[2]]
        for header, value in {**HEADERS, "Content-Type": f"{kind}; charset=utf-8"}.items():
            self.set_header(header, value)
        if "gzip" in self.request.headers.get("Accept-Encoding", ""):
            self.set_header("Content-Encoding", "gzip")
            self.write(_gzipped(self.name))
        else:
            self.write(static_file(self.name))
        with suppress(StreamClosedError):
            await self.finish()
        self.request.connection.close()  # type: ignore[union-attr]

    head = get


class Words(RequestHandler):
    """Sends a page its translations, so that it can say what to try when its socket fails."""

    def get(self) -> None:
        for header, value in HEADERS.items():
            self.set_header(header, value)
        code = closest_language(self.get_query_argument("language", "")) or "en"
        self.write(dict(browser_messages(code)))
