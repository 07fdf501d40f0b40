"""What all the handlers of a server share: its rooms, its workers and its open sockets."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Protocol
from urllib.parse import urlsplit

from tornado.httputil import HTTPServerRequest

from doubt_widget.server.limits import WrongGuesses
from doubt_widget.server.rooms import Rooms
from doubt_widget.server.workers import Workers


class Heartbeat(Protocol):
    def heartbeat(self) -> None: ...

    def drop(self) -> None: ...


@dataclass
class Shared:
    rooms: Rooms
    workers: Workers
    needs_key: bool = False  # To open a room.
    trusts_proxy: bool = False
    sockets: dict[Heartbeat, None] = field(default_factory=dict)  # The oldest first.
    strangers: dict[Heartbeat, None] = field(default_factory=dict)  # Those with no room yet.
    wrong_codes: WrongGuesses = field(default_factory=WrongGuesses)

    def address_of(self, request: HTTPServerRequest) -> str:
        """The client's address. A proxy adds it last to a header that the client may have begun."""
        forwarded = request.headers.get("X-Forwarded-For", "") if self.trusts_proxy else ""
        return forwarded.rpartition(",")[2].strip() or request.remote_ip or ""

    def is_own_origin(self, request: HTTPServerRequest) -> bool:
        """Whether a request is from one of this server's pages, or from no browser at all."""
        origin = request.headers.get("Origin")
        # A proxy may pass on a Host of its own.
        hosts = {request.host.lower(), urlsplit(self.rooms.public_url).netloc.lower()} - {""}
        return origin is None or origin.lower().partition("://")[2] in hosts
