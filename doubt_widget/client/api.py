"""Plain requests to a room's server, with a board's link or the server's key."""

from __future__ import annotations

import getpass
import os
import time
from collections.abc import Callable
from ipaddress import ip_address
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import requests

from doubt_widget.engine import DoubtError
from doubt_widget.room import board_protocol as protocol
from doubt_widget.room.links import API_HEADER, API_VERSION, KEY_VARIABLE, read_secret
from doubt_widget.room.options import checked_url

CONNECT_SECONDS = 10
ANSWER_SECONDS = 600  # A large rehearsal is played before its answer comes.
POLL_SECONDS = 40
RETRY_SECONDS = 20  # So long a server may take to start again.
_STARTING_AGAIN = (502, 503, 504)

_keys: dict[str, str] = {}  # By server: those that were typed in.


class RoomError(DoubtError):
    """A room's refusal, or a server that cannot be reached."""

    def _render_traceback_(self) -> list[str]:
        """What a notebook shows in place of a traceback, as it may be on the projector."""
        return [str(self)]


class UnknownSecretError(RoomError):
    """The server does not know the key or the token."""


class ServerDownError(RoomError):
    """The server did not answer, and may be starting again."""


def checked_server(server: object) -> str:
    """A server's address. A secret goes only over HTTPS, or to this computer."""
    url = checked_url(server or None, "server")
    if urlsplit(url).scheme != "https" and not _is_loopback(url):
        raise DoubtError(f"server must begin with https://, or its secrets could be read: {url}")
    return url


def open_room(server: str, key: str | None) -> str:
    """Open a room on a server, and return its board's link. A key is asked for if one is needed."""
    if not (key is None or isinstance(key, str)):
        raise DoubtError("key must be text.")
    given = (key or _keys.get(server) or os.environ.get(KEY_VARIABLE, "")).strip()
    try:
        opened = _request("POST", server, "api/rooms", given, json={})
    except UnknownSecretError:
        _keys.pop(server, None)
        if given:
            raise
        opened = _request("POST", server, "api/rooms", typed := _ask_for_key(server), json={})
        _keys[server] = typed
    return f"{server}board#{opened.json()['token']}"


class BoardClient:
    """Makes requests with a board's link.

    `revive` is called while the server is down, for a new link. If the server refuses the link,
    the one in `file` is tried, as a board's page may have replaced it.
    """

    def __init__(
        self, link: str, revive: Callable[[], str | None] = lambda: None, file: Path | None = None
    ) -> None:
        self._revive, self._file = revive, file
        self.use(link)

    def use(self, link: str) -> None:
        """Take the server's address and the token from a board's private link."""
        page, _, self._token = link.strip().partition("#")
        if not (self._token and page.endswith("/board")):
            raise DoubtError(
                "That is not a board's private link, which ends in /board# and a long token. The "
                "board's page takes the token out of its address bar, so copy it from its menu."
            )
        self.server = checked_server(page.removesuffix("board"))

    @property
    def link(self) -> str:
        return f"{self.server}board#{self._token}"

    def send(self, message: object) -> protocol.BoardReply:
        """Pass a message on, once, and return the reply."""
        reply: protocol.BoardReply = self._ask("POST", "api/order", 0, json=message).json()
        return reply

    def order(self, kind: str, **fields: object) -> protocol.BoardReply:
        """Give an order, which must be safe to give twice. A refusal is raised."""
        reply: protocol.BoardReply = self._ask(
            "POST", "api/order", json={"type": kind, **fields}
        ).json()
        if "error" in reply:
            raise RoomError(reply["error"])
        return reply

    def poll(self, after: str = "") -> protocol.PolledBoard:
        """The board, as soon as its version is not `after`, or else after some seconds."""
        timeout = CONNECT_SECONDS, POLL_SECONDS
        polled: protocol.PolledBoard = self._ask(
            "GET", "api/board", params={"after": after}, timeout=timeout
        ).json()
        return polled

    def file(self, name: str) -> bytes:
        return self._ask("GET", f"api/file/{name}").content

    def delete(self) -> None:
        self._ask("DELETE", "api/room")

    def _ask(
        self, method: str, path: str, patience: float | None = None, **more: Any
    ) -> requests.Response:
        """Make a request. It retries a server that is down, and takes up a newly saved link."""
        until = time.monotonic() + (RETRY_SECONDS if patience is None else patience)
        while True:
            try:
                return _request(method, self.server, path, self._token, **more)
            except UnknownSecretError:
                saved = read_secret(self._file) if self._file else ""
                if saved.partition("#")[2] in ("", self._token):
                    raise
                self.use(saved)
            except ServerDownError:
                if link := self._revive():
                    self.use(link)
                if time.monotonic() >= until:
                    raise
                time.sleep(0.25)


def _request(method: str, server: str, path: str, secret: str, **more: Any) -> requests.Response:
    """Make one request with the secret as its bearer token. It follows no redirect."""
    if not (secret.isascii() and secret.isprintable()):
        raise UnknownSecretError("A key or a token has no accents or line breaks. Copy it again.")

    def sign(request: requests.PreparedRequest) -> requests.PreparedRequest:
        request.headers["Authorization"] = f"Bearer {secret}".strip()
        return request

    more.setdefault("timeout", (CONNECT_SECONDS, ANSWER_SECONDS))
    with requests.Session() as session:
        if _is_loopback(server):
            more["proxies"] = {"no_proxy": urlsplit(server).hostname}
        # The library reads $REQUESTS_CA_BUNDLE by itself, but not OpenSSL's usual variable.
        session.verify = os.environ.get("SSL_CERT_FILE") or True
        try:
            response = session.request(
                method, server + path, auth=sign, allow_redirects=False, **more
            )
        except requests.exceptions.SSLError:
            raise RoomError(
                f"The certificate of {server} is not trusted. If your school signs its own, name "
                "that authority's file in $SSL_CERT_FILE."
            ) from None
        except OSError as error:
            raise ServerDownError(f"Cannot reach {server}: {_cause(error)}.") from None
    return _checked_response(response, server)


def _checked_response(response: requests.Response, server: str) -> requests.Response:
    status, version = response.status_code, response.headers.get(API_HEADER)
    if status in _STARTING_AGAIN:
        raise ServerDownError(f"The server at {server} is not running, or is full ({status}).")
    if response.is_redirect:
        raise RoomError(
            f"{server} sends requests on to another address, and no secret follows it there. "
            "Give the address at which a browser ends up."
        )
    if version is None:
        raise RoomError(f"There is no doubt-widget server at {server}: it answered {status}.")
    if version != API_VERSION:
        raise RoomError(
            f"The server at {server} speaks version {version[:20]} of the room's protocol, and "
            f"this doubt-widget version {API_VERSION}. Upgrade whichever is older."
        )
    if status != 200:
        raise (UnknownSecretError if status == 401 else RoomError)(response.json()["error"])
    return response


def _cause(error: BaseException) -> str:
    """The system's own words for a failure, without the library's wrappings."""
    while inner := error.__cause__ or error.__context__:
        error = inner
    return str(getattr(error, "strerror", None) or error).rstrip(".")


def _ask_for_key(server: str) -> str:
    try:
        return getpass.getpass(f"The key of {server}: ").strip()
    except (EOFError, NotImplementedError, OSError):
        raise RoomError(f"{server} needs its key to open a room. Set ${KEY_VARIABLE}.") from None


def _is_loopback(url: str) -> bool:
    host = urlsplit(url).hostname or ""
    try:
        return ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"
