"""`dw.load_results`: saved results, or a room's data from its folder, file or board's link."""

from __future__ import annotations

import os
from typing import TYPE_CHECKING

from doubt_widget.class_data.results import RoomResults, room_results
from doubt_widget.engine.files import as_path, read_at_most
from doubt_widget.lab import saved_results
from doubt_widget.lab.results import Results
from doubt_widget.lab.simulation import Simulation, Tournament

# Pyodide has no SQLite, and must still load a simulation.
if TYPE_CHECKING:
    from doubt_widget.room.stored import StoredRoom

_SQLITE = b"SQLite format 3\0"


def load_results(path: str | os.PathLike[str]) -> Results:
    """What `results.save` wrote, or a room's results: from its folder, file or board's link."""
    if room := _stored_room(path):
        return room_results(room)
    kinds = {kind.__name__: kind for kind in (Results, Simulation, Tournament, RoomResults)}
    with saved_results.reading(path) as saved:
        results = kinds[saved.kind]._from_saved(saved)
        repr(results)  # Parts that do not fit together fail here, and not when they are shown.
        return results


def _stored_room(source: object) -> StoredRoom | None:
    """The room that `source` names, or None if it names something else."""
    if not isinstance(source, str | os.PathLike) or not str(source):
        return None
    is_link = str(source).strip().lower().startswith(("http://", "https://"))
    path = as_path(source)
    is_folder, is_file = os.path.isdir(path), os.path.isfile(path)  # noqa: PTH112, PTH113 (these never raise)
    if not (is_link or is_folder or (is_file and read_at_most(path, len(_SQLITE)) == _SQLITE)):
        return None
    from doubt_widget.client.api import BoardClient
    from doubt_widget.client.link import stored_in
    from doubt_widget.room.store import FILE, read_room

    if is_link:
        return read_room(BoardClient(str(source)).file(FILE))
    return stored_in(path) if is_folder else read_room(path)
