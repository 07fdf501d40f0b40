"""A class's room for a notebook whose cells may be run again at any time."""

from __future__ import annotations

import os
from typing import Any

from doubt_widget.client.link import RoomLink
from doubt_widget.client.room import Room


def lesson_room(folder: str | os.PathLike[str], **options: Any) -> Room:
    """The folder's room, as `dw.Room` gives it, except that one which has closed stays closed.

    Its `results` and `debrief` can be read either way.
    """
    room = Room.__new__(Room, folder=folder)
    if not room.is_open:
        room._link = RoomLink(room.folder)
    return room if room._link.is_closed() else Room(folder=folder, **options)
