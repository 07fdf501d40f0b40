"""Renaming the people in a class's results, and pooling the results of several rooms."""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping, Sequence

import pandas as pd

from doubt_widget.class_data.columns import TABLES, is_names
from doubt_widget.lab.saved_results import Saved
from doubt_widget.lab.seating import Fixture
from doubt_widget.text import free_name

_GAME_NUMBERS = ("game", "deal")
_ENTRY_NUMBERS = ("entry", "winner_entry")


def renamed(parts: Saved, new_names: Mapping[str, str]) -> Saved:
    """The same results, with some names replaced wherever they stand. None may become another's."""

    def new(name: str) -> str:
        return new_names.get(name, name)

    def table_renamed(table: pd.DataFrame) -> pd.DataFrame:
        columns = filter(is_names, table.columns)
        return table.assign(
            **{c: table[c].astype("category").cat.rename_categories(new) for c in columns}
        )

    return parts._replace(
        names=tuple(map(new, parts.names)),
        tables={title: table_renamed(table) for title, table in parts.tables.items()},
        games=[game.renamed(map(new, game.names)) for game in parts.games],
    )


def pooled(rooms: Mapping[str, Saved]) -> Saved:
    """The results of rooms as one, by their labels. Each table gains the column `room`."""
    apart = _with_people_apart(rooms)
    names = tuple(dict.fromkeys(name for parts in apart for name in parts.names))
    shifted, first_game = [], 0
    for parts in apart:
        shifted.append(_renumbered(parts, first_game, names))
        first_game += len(parts.records)
    tables = {t: _joined([parts.tables[t] for parts in shifted], names) for t in TABLES}
    tables["games"].index = pd.Index(tables["games"]["game"].to_numpy("int64"))
    labels = pd.CategoricalDtype(tables["about"]["room"].tolist())
    variants = {parts.rules for parts in shifted if parts.records}
    return Saved(
        shifted[0].kind,
        names,
        variants.pop() if len(variants) == 1 else None,
        max(parts.players for parts in shifted),
        {key: [x for parts in shifted for x in parts.settings[key]] for key in ("rooms", "games")},
        {title: table.astype({"room": labels}) for title, table in tables.items()},
        [record for parts in shifted for record in parts.records],
        [game for parts in shifted for game in parts.games],
    )


def _with_people_apart(rooms: Mapping[str, Saved]) -> list[Saved]:
    """Each room with its label in every table, and in each name that another room has too."""
    uses = Counter(name for parts in rooms.values() for name in parts.names)
    taken, labels, apart = set(uses), set(rooms), []
    for label, parts in rooms.items():
        new_names = {}
        for name in parts.tables["people"]["name"]:
            if uses[name] > 1:
                new_names[name] = free_name(f"{name} ({label})", taken)
                taken.add(new_names[name])
        parts = renamed(parts, new_names)
        # Results that were pooled before keep their rooms apart.
        own = {}
        for inner in parts.tables["about"].get("room", ()):
            own[inner] = free_name(inner, labels)
            labels.add(own[inner])
        tables = {title: _labelled(table, own or label) for title, table in parts.tables.items()}
        people = tables["people"]
        tables["people"] = people.assign(alias=_aliases(people["player"], people["room"]))
        apart.append(parts._replace(tables=tables))
    return apart


def _labelled(table: pd.DataFrame, label: str | Mapping[str, str]) -> pd.DataFrame:
    rooms = label if isinstance(label, str) else table["room"].astype(object).map(label)
    table = table.assign(room=rooms)
    return table[["room", *table.columns.drop("room")]]


def _aliases(numbers: pd.Series[int], rooms: pd.Series[str]) -> pd.Series[str]:
    """Each person's number in their own room, which they took home, with that room's label."""
    aliases: list[str] = [f"Player {n} ({room})" for n, room in zip(numbers, rooms, strict=True)]
    return pd.Series(aliases, numbers.index, "string")


def _renumbered(parts: Saved, first_game: int, names: Sequence[str]) -> Saved:
    """The results with their games numbered from `first_game`, and entries as in `names`."""
    entry_of = {name: entry for entry, name in enumerate(names)}
    entries = {own: entry_of[name] for own, name in enumerate(parts.names)}
    tables = {}
    for title, table in parts.tables.items():
        games = {c: table[c] + first_game for c in _GAME_NUMBERS if c in table}
        seated = {
            c: table[c].map(entries).astype(table[c].dtype) for c in _ENTRY_NUMBERS if c in table
        }
        tables[title] = table.assign(**games, **seated)
    records = []
    for record in parts.records:
        number, deal, seed, seats, _bot_seed = record.fixture
        fixture = Fixture(
            number + first_game, deal + first_game, seed, tuple(entries[e] for e in seats)
        )
        records.append(record._replace(fixture=fixture))
    settings = parts.settings | {"games": [n + first_game for n in parts.settings["games"]]}
    return parts._replace(tables=tables, records=records, settings=settings)


def _joined(tables: Sequence[pd.DataFrame], names: Sequence[str]) -> pd.DataFrame:
    """The tables end to end, with the columns in the order of the widest."""
    widest = max(tables, key=lambda table: len(table.columns))
    joined = pd.concat([table for table in tables if len(table)] or [widest], ignore_index=True)
    joined = joined.reindex(columns=widest.columns.union(joined.columns, sort=False))
    for column, kind in widest.dtypes.items():
        if is_names(column):
            joined[column] = pd.Categorical(joined[column], list(names))
        elif isinstance(kind, pd.CategoricalDtype):
            joined[column] = joined[column].astype("category")
    return joined
