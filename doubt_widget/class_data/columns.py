"""A class's tables, and the type of each column that the lab's tables lack."""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import Any

import pandas as pd

TABLES = ("people", "rounds", "games", "plays", "answers", "guesses", "predictions", "about")

_NAMES = re.compile(r"name|claimer|bot|(winner|doubter)_bot|seat_\d+")
_BY = pd.CategoricalDtype(["person", "stand_in", "bot"])
_COUNTS = ("rounds", "games", "plays", "answers", "timeouts", "guesses")

# A column of names is "category" here, as its categories differ from room to room.
TYPES: dict[str, dict[str, Any]] = {
    "people": {
        "name": "category",
        "alias": "string",
        "simulated": "bool",
        "removed": "bool",
        "wins": "int32",
        "missed": "int32",
        "player": "int32",
        **dict.fromkeys(_COUNTS, "int32"),
    },
    "rounds": {
        "round": "int32",
        "rules": "string",
        "table_size": "int8",
        "hand_size": "Int16",
        "fills_in": "string",
        "coached": "bool",
        "guess_first": "bool",
        "experiment": "bool",
        "step": "string",
        "minutes": "float64",
        "seconds": "float64",
        "turn_seconds": "float64",
        "doubt_seconds": "float64",
    },
    "games": {"round": "int32", "table": "int32", "live": "bool"},
    "plays": {
        "round": "int32",
        "seconds": "float64",
        "by": _BY,
        "doubter_by": _BY,
        "coached": "bool",
        "asked": "Int8",
    },
    "answers": {
        "round": "int32",
        "game": "int32",
        "play": "int32",
        "seat": "int8",
        "name": "category",
        "claimer": "category",
        "claimer_by": _BY,
        "count": "int16",
        "pile_size": "Int16",
        "last": "bool",
        "answer": pd.CategoricalDtype(["doubt", "believe", "timeout"]),
        "doubted": "bool",
        "moot": "bool",
        "seconds": "float64",
        "coached": "bool",
        "textbook": "float64",
        "coach": "float64",
        "break_even": "float64",
        "advice": pd.CategoricalDtype(["doubt", "believe", "close", "lost"]),
        "bluff": "boolean",
        "gain": "float64",
    },
    "guesses": {
        "round": "Int32",
        "game": "Int32",
        "quiz": "Int32",
        "play": "int32",
        "seat": "Int8",
        "name": "category",
        "claimer": "category",
        "count": "int16",
        "guess": "float64",
        "textbook": "float64",
        "coach": "float64",
        "bluff": "boolean",
    },
    "predictions": {"slide": "string", "round": "int32", "name": "category", "guess": "float64"},
    "about": {
        "recorded": "string",
        "language": "string",
        "hides_names": "bool",
        "problems": "string",
    },
}


def is_names(column: object) -> bool:
    """Whether the column of that name holds the names of people and bots."""
    return bool(_NAMES.fullmatch(str(column)))


def typed(table: pd.DataFrame, title: str, names: Sequence[str]) -> pd.DataFrame:
    """The table with every column of `TYPES[title]`, in its type. One that it lacks is empty."""
    types, entries = TYPES[title], pd.CategoricalDtype(list(names))
    table = table.assign(**{column: None for column in types if column not in table})
    return table.astype({k: entries if is_names(k) else kind for k, kind in types.items()})
