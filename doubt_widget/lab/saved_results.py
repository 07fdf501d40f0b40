"""Saving results as one zip file of CSV and JSON, and reading it. docs/lab.md has the format."""

from __future__ import annotations

import json
import os
import re
import zlib
from array import array
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from io import BytesIO
from typing import Any, NamedTuple
from zipfile import ZIP_DEFLATED, BadZipFile, ZipFile

import numpy as np
import pandas as pd

from doubt_widget.engine import DoubtError, Game, RecordError, Rules
from doubt_widget.engine.files import as_path, read_at_most, write_atomically
from doubt_widget.errors import brief, whole_number
from doubt_widget.lab.recording import Forfeit, GameRecord
from doubt_widget.lab.seating import Fixture

FORMAT = "doubt-widget results"
VERSION = 2
CONTENTS = "results.json"
OUTCOMES = "outcomes.jsonl"
MAX_BYTES = 4_000_000_000  # Unpacked.

# Other text is written as JSON, so that no spreadsheet runs it and no reader of CSV loses it.
_PLAIN_TEXT = re.compile(r"\w[\w .()'-]*")
_WHOLE = re.compile(r"u?int\d+|bool(ean)?", re.IGNORECASE)
_NUMBERS = re.compile(rf"{_WHOLE.pattern}|float\d+", re.IGNORECASE)
_DAMAGE = (ValueError, TypeError, LookupError, AttributeError, OverflowError, RecursionError)
_BROKEN_ZIP = (BadZipFile, zlib.error, EOFError, RuntimeError, OSError)


class Saved(NamedTuple):
    """The parts of saved results. `settings` is JSON, for what only one kind of results has."""

    kind: str
    names: tuple[str, ...]
    rules: Rules | None
    players: int
    settings: dict[str, Any]
    tables: dict[str, pd.DataFrame]
    records: list[GameRecord]
    games: Sequence[Game]


def write(saved: Saved, path: str | os.PathLike[str]) -> None:
    """Write the results to a zip file, whole or not at all."""
    contents = {
        "format": FORMAT,
        "version": VERSION,
        "kind": saved.kind,
        "names": saved.names,
        "rules": saved.rules and saved.rules.options(),
        "players": saved.players,
        "settings": saved.settings,
        "games": len(saved.games),
        "tables": {name: _layout(table) for name, table in saved.tables.items()},
    }
    packed = BytesIO()
    with ZipFile(packed, "w", ZIP_DEFLATED) as archive:
        for name, table in saved.tables.items():
            with archive.open(f"{name}.csv", "w", force_zip64=True) as file:
                _as_text(table).to_csv(file, index=False, lineterminator="\n")
        archive.writestr(OUTCOMES, "".join(map(_outcome_line, saved.records)))
        for number, game in enumerate(saved.games):
            archive.writestr(f"games/{number}.json", game.to_json())
        contents["checksums"] = {part.filename: part.CRC for part in archive.infolist()}
        contents["checksum"] = _checksum(contents)
        archive.writestr(CONTENTS, json.dumps(contents, indent=1))
        _check_size(archive, "These results are too large to save")
    write_atomically(path, packed.getvalue())


@contextmanager
def reading(path: str | os.PathLike[str]) -> Iterator[Saved]:
    """Open saved results. An error in the `with` block is reported as damage to the file too."""
    if read_at_most(path, 2) != b"PK":
        raise RecordError(
            f"{path} is not saved results, which are a zip file from results.save or a room's "
            "folder. One saved game opens with dw.Game.load."
        )
    try:
        with ZipFile(as_path(path)) as archive:
            contents = _contents(archive, path)
            tables = {name: _read_table(archive, name, c) for name, c in contents["tables"].items()}
            if contents["version"] == 1:
                _add_names(tables)
            yield Saved(
                contents["kind"],
                tuple(contents["names"]),
                Rules(**contents["rules"]) if contents["rules"] else None,
                contents["players"],
                contents["settings"],
                tables,
                [_record(json.loads(line)) for line in archive.read(OUTCOMES).splitlines()],
                [Game.from_json(archive.read(f"games/{n}.json")) for n in range(contents["games"])],
            )
    except RecordError:
        raise
    except (*_DAMAGE, *_BROKEN_ZIP) as error:
        cause = f"they lack {error}" if isinstance(error, KeyError) else str(error).rstrip(".")
        raise RecordError(f"The results in {path} are cut short or damaged: {cause}.") from None


def _add_names(tables: Mapping[str, pd.DataFrame]) -> None:
    """Give the plays of format 1 their column `name`, unless the user added one of their own."""
    plays = tables.get("plays")
    if plays is not None and "bot" in plays and "name" not in plays:
        plays.insert(list(plays).index("bot"), "name", plays["bot"].copy())


def _check_size(archive: ZipFile, problem: str) -> None:
    if sum(part.file_size for part in archive.infolist()) > MAX_BYTES:
        raise RecordError(f"{problem}: the limit is {MAX_BYTES / 1e9:g} GB, unpacked.")


def _contents(archive: ZipFile, path: object) -> dict[str, Any]:
    """The archive's results.json, once its format, version and checksums are checked."""
    _check_size(archive, f"{path} is too large to open")
    contents = json.loads(archive.read(CONTENTS)) if CONTENTS in archive.namelist() else None
    if not isinstance(contents, dict) or contents.get("format") != FORMAT:
        raise RecordError(f"{path} is not saved results: it lacks the {CONTENTS} of results.save.")
    version = whole_number(contents.get("version"), "the version", 1)
    if version > VERSION:
        raise RecordError(
            f"{path} was saved in format version {brief(version)}, and this doubt-widget reads "
            f"up to version {VERSION}. Upgrade doubt-widget to open it."
        )
    if contents.pop("checksum") != _checksum(contents):
        raise DoubtError(f"{CONTENTS} has been changed since they were saved")
    found = {part.filename: part.CRC for part in archive.infolist()}
    for name, checksum in contents["checksums"].items():
        if found.get(name) != checksum:
            raise DoubtError(f"{name} has been changed or removed since they were saved")
    return contents


def _checksum(contents: Mapping[str, Any]) -> int:
    return zlib.crc32(json.dumps(contents, sort_keys=True).encode())


def _outcome_line(record: GameRecord) -> str:
    """A game's record as a line of JSON, without its plays and cards."""
    fields = record._asdict() | record.fixture._asdict()
    for name in ("fixture", "rows", "cards"):
        del fields[name]
    fields["tallies"] = array("i", record.tallies).tolist()
    return json.dumps(fields) + "\n"


def _record(saved: dict[str, Any]) -> GameRecord:
    """The record that `_outcome_line` wrote, which has no plays or cards."""
    fields: dict[str, Any] = {k: tuple(v) if isinstance(v, list) else v for k, v in saved.items()}
    fields["fixture"] = Fixture(*(fields.pop(name) for name in Fixture._fields))
    fields["forfeits"] = tuple(Forfeit(*forfeit) for forfeit in fields["forfeits"])
    fields["tallies"] = array("i", fields["tallies"]).tobytes()
    return GameRecord(**fields, rows=b"", cards="")


def _columns(table: pd.DataFrame) -> list[tuple[Any, pd.Series[Any]]]:
    """The table's index and then its columns, each with its name."""
    index = table.index.to_series(index=pd.RangeIndex(len(table)))
    return [(table.index.name, index), *table.reset_index(drop=True).items()]


def _layout(table: pd.DataFrame) -> list[dict[str, Any]]:
    """The name and type of each column, for results.json. It refuses what cannot be saved."""
    layout = []
    for name, column in _columns(table):
        entry: dict[str, Any] = {"name": name, "type": str(column.dtype)}
        values = column.tolist() if column.dtype == object else []
        if isinstance(column.dtype, pd.CategoricalDtype):
            values = column.dtype.categories.tolist()
            entry |= {"categories": values, "ordered": column.dtype.ordered}
        is_known = entry["type"] in ("category", "object", "str", "string")
        is_simple = all(isinstance(v, str | int | float | None) for v in [name, *values])
        if not (is_simple and (is_known or _NUMBERS.fullmatch(entry["type"]))):
            raise RecordError(
                f"Column {brief(name)} cannot be saved: it holds more than numbers, text, and "
                "true or false. Drop it, or convert it with .astype(str)."
            )
        layout.append(entry)
    return layout


def _as_text(table: pd.DataFrame) -> pd.DataFrame:
    """The table with its text in the form that goes in the CSV file."""
    columns = []
    for name, column in _columns(table):
        if isinstance(column.dtype, pd.CategoricalDtype):
            column = column.cat.rename_categories(
                [*map(_written, column.dtype.categories.tolist())]
            )
        elif not _NUMBERS.fullmatch(str(column.dtype)):
            column = column.map(_written, na_action="ignore")
        columns.append(column.rename("index" if name is None else _written(name)))
    return pd.concat(columns, axis=1)


def _written(value: object) -> str:
    """A value as a CSV cell: plain text as it is, other text as JSON, and else a JSON list."""
    if isinstance(value, str) and _PLAIN_TEXT.fullmatch(value):
        return value
    # Where semicolons divide the columns, what follows one begins a cell.
    return json.dumps(value if isinstance(value, str) else [value]).replace(";", r"\u003b")


def _read(text: str) -> object:
    """The value that `_written` made this cell from."""
    if text[0] == "[":
        return json.loads(text)[0]
    return json.loads(text) if text[0] == '"' else text


def _read_table(archive: ZipFile, name: str, layout: list[Mapping[str, Any]]) -> pd.DataFrame:
    # Floats are read as text, since some versions of pandas round their last digit.
    types = [c["type"] if _WHOLE.fullmatch(c["type"]) else object for c in layout]
    with archive.open(f"{name}.csv") as file:
        table = pd.read_csv(
            file,
            header=0,
            names=range(len(layout)),
            dtype=dict(enumerate(types)),
            keep_default_na=False,
            na_values=[""],
        )
    index, *columns = (_typed(table[number], entry) for number, entry in enumerate(layout))
    return pd.concat(columns, axis=1).set_axis(pd.Index(index).rename(layout[0]["name"]))


def _typed(column: pd.Series[Any], entry: Mapping[str, Any]) -> pd.Series[Any]:
    """A column as read from CSV, converted to the type in its `entry` of the layout."""
    if _NUMBERS.fullmatch(entry["type"]):
        numbers = column.astype(float) if column.dtype == object else column
        return numbers.astype(entry["type"]).rename(entry["name"])
    codes, texts = pd.factorize(column)  # A missing value gets -1, and so takes the last item.
    values = [_read(text) for text in texts]
    if entry["type"] != "category":
        listed = np.array([*values, None], object)[codes]
        return pd.Series(listed, dtype=entry["type"], name=entry["name"])
    dtype = pd.CategoricalDtype(entry["categories"], entry["ordered"])
    known = {category: code for code, category in enumerate(entry["categories"])}
    recoded = np.array([*(known[value] for value in values), -1], np.int32)[codes]
    return pd.Series(pd.Categorical.from_codes(recoded, dtype=dtype), name=entry["name"])
