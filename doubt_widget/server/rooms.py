"""What a server's handlers ask of its rooms, whether it has one or many."""

from __future__ import annotations

from collections.abc import Collection
from typing import Protocol

from doubt_widget.room.players import is_token_of
from doubt_widget.room.site import Site
from doubt_widget.server.runner import Runner


class Rooms(Site, Protocol):
    """The rooms of a server. A look-up may raise DoubtError, for a room that cannot be opened."""

    @property
    def running(self) -> Collection[Runner]: ...

    @property
    def only(self) -> Runner | None:
        """The room of a server that has just one."""

    @property
    def public_url(self) -> str: ...

    def with_code(self, code: str) -> Runner | None: ...

    def with_id(self, room: str) -> Runner | None: ...

    async def tidy(self) -> None:
        """Do the chores that come round every few seconds."""


def with_board_token(rooms: Rooms, token: str) -> Runner | None:
    """The room whose board this token opens. A table of friends has no board."""
    runner = rooms.with_id(token.partition(".")[0])
    options = runner.options if runner else None
    is_right = options and not options.is_for_friends and is_token_of(token, options.token_hash)
    return runner if is_right else None
