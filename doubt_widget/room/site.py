"""What a room needs to know of the server that it is on."""

from typing import Protocol

from doubt_widget.room.board_protocol import Hosting
from doubt_widget.room.options import Options


class Site(Protocol):
    """What the board needs to know of the server that its room is on."""

    is_shared: bool  # The server has other rooms too, and is not the teacher's own.

    def hosting(self, options: Options, needs_advice: bool) -> Hosting:
        """How phones reach the room, with what to try if `needs_advice`."""
