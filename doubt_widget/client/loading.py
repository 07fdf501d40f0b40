"""`dw.load_results`: saved results, or a room's data from its folder, file or board's link."""

from __future__ import annotations

import os
from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, TypeAlias

from doubt_widget.class_data.results import RoomResults, pooled_results, room_results
from doubt_widget.engine import DoubtError
from doubt_widget.engine.files import as_path, read_at_most
from doubt_widget.lab import saved_results
from doubt_widget.lab.results import Results
from doubt_widget.lab.simulation import Simulation, Tournament
from doubt_widget.text import encodable, free_name

# Pyodide has no SQLite, and must still load a simulation.
if TYPE_CHECKING:
    from doubt_widget.room.stored import StoredRoom

Source: TypeAlias = str | os.PathLike[str]
Pooled: TypeAlias = Source | RoomResults

LONGEST_LABEL = 40
_SQLITE = b"SQLite format 3\0"


def load_results(path: Source | Iterable[Pooled] | Mapping[str, Pooled]) -> Results:
    """What `results.save` wrote, or a room's results: from its folder, file or board's link.

    A list of rooms is pooled, each labelled by its folder or file. A dict's keys are the labels.
    """
    if isinstance(path, str | bytes | os.PathLike) or not isinstance(path, Iterable):
        return _loaded(path)
    given = list(path.items()) if isinstance(path, Mapping) else [(None, each) for each in path]
    if not given:
        raise DoubtError("There is nothing to pool: give at least one room.")
    rooms: dict[str, RoomResults] = {}
    for number, (label, source) in enumerate(given, 1):
        results = source if isinstance(source, Results) else _loaded(source)
        if not isinstance(results, RoomResults):
            raise DoubtError(f"Only rooms can be pooled, and item {number} is {results.title}.")
        label = _label(source) if label is None else str(label)
        rooms[free_name(encodable(label).strip()[:LONGEST_LABEL] or f"room {number}", rooms)] = (
            results
        )
    return pooled_results(rooms)


def _label(source: Pooled) -> str:
    """The name of a room's folder or file. A link has none, as it is a secret."""
    if isinstance(source, Results) or _is_link(source):
        return ""
    path = as_path(source).resolve()
    if path.is_dir():
        return path.name
    return path.parent.name if path.name == "room.sqlite" else path.stem


def _is_link(source: Source) -> bool:
    return str(source).strip().lower().startswith(("http://", "https://"))


def _loaded(path: Source) -> Results:
    """The results in a room's stored data or in a file of saved results, whichever this is."""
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
    is_link, path = _is_link(source), as_path(source)
    is_folder, is_file = os.path.isdir(path), os.path.isfile(path)  # noqa: PTH112, PTH113 (these never raise)
    if not (is_link or is_folder or (is_file and read_at_most(path, len(_SQLITE)) == _SQLITE)):
        return None
    from doubt_widget.client.api import BoardClient
    from doubt_widget.client.link import stored_in
    from doubt_widget.room.store import FILE, read_room

    if is_link:
        return read_room(BoardClient(str(source)).file(FILE))
    return stored_in(path) if is_folder else read_room(path)
