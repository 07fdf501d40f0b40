"""What a server's workers make from a room's folder: slides, take-home pages and files."""

from __future__ import annotations

import tempfile
from contextlib import suppress
from functools import lru_cache
from pathlib import Path

from doubt_widget.class_data import debrief
from doubt_widget.class_data.playback import DAMAGE, played_back
from doubt_widget.class_data.results import RoomResults
from doubt_widget.class_data.slide import Slide
from doubt_widget.class_data.tables import parts_of
from doubt_widget.class_data.take_home import TakeHomes
from doubt_widget.room import protocol
from doubt_widget.room.store import copy_of, read_room
from doubt_widget.text import LANGUAGES, language


def prepare(folder: Path) -> None:
    """Play the room's games back so far, so that the next slide has little left to do."""
    room = read_room(folder)
    for game in room.games():
        with suppress(*DAMAGE):
            played_back(room.options.id, game)
    Slide("")._repr_html_()  # It compiles the template.


def slide(folder: Path, key: str, code: str, has_names: bool) -> str:
    with language(code):
        rows = _results(copy_of(folder)).ended_rows(has_names)
        return str(debrief.slide(rows, key)._repr_html_())


def take_home(folder: Path, player: int, code: str) -> protocol.TakeHome:
    with language(code):
        return _take_homes(copy_of(folder), code).of(player)


def file(folder: Path, name: str, code: str, has_names: bool) -> bytes:
    """The workbook or the debrief's page, whichever `name` is. The page obeys Hide names too."""
    with tempfile.TemporaryDirectory() as place:
        results, path = _results(copy_of(folder)), Path(place, name)
        if path.suffix == ".xlsx":
            results.export(path, names=has_names, language=code)
        else:
            results.debrief(names=None if has_names else False, language=code).save(path)
        return path.read_bytes()


# A whole class asks for its pages at once, so these are kept for as long as the file is the same.
@lru_cache(maxsize=1)
def _results(content: bytes) -> RoomResults:
    return RoomResults._from_saved(parts_of(read_room(content)))


@lru_cache(maxsize=len(LANGUAGES))
def _take_homes(content: bytes, code: str) -> TakeHomes:
    return TakeHomes(_results(content).ended_rows())
