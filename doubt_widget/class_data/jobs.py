"""What a server's workers make from a room's folder: slides, take-home pages and files."""

from __future__ import annotations

import tempfile
from pathlib import Path

from doubt_widget.class_data.results import RoomResults, room_results
from doubt_widget.room import protocol
from doubt_widget.room.store import read_room
from doubt_widget.text import language


def prepare(folder: Path) -> None:
    """Read the room's games so far, so that the next slide has little left to do."""
    _results(folder)


def slide(folder: Path, key: str, code: str, has_names: bool) -> str:
    with language(code):
        return _results(folder).debrief(names=has_names)[key]._repr_html_()


def take_home(folder: Path, player: int, code: str) -> protocol.TakeHome | None:
    return None


def file(folder: Path, name: str, code: str, has_names: bool) -> bytes:
    """The workbook or the debrief's page, whichever `name` is."""
    with tempfile.TemporaryDirectory() as place, language(code):
        results, path = _results(folder), Path(place, name)
        if path.suffix == ".xlsx":
            results.export(path, names=has_names)
        else:
            results.debrief(names=has_names).save(path)
        return path.read_bytes()


def _results(folder: Path) -> RoomResults:
    return room_results(read_room(folder))
