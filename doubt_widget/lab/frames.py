"""The games and plays tables. docs/lab.md describes each column."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import chain, count
from typing import Any, TypeAlias

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from doubt_widget.engine import RANKS
from doubt_widget.lab.job import Report
from doubt_widget.lab.recorder import FIELDS, NOBODY

Numbers: TypeAlias = NDArray[np.integer[Any]]

RANK_TYPE = pd.CategoricalDtype([str(rank) for rank in RANKS], ordered=True)


def games_frame(reports: Sequence[Report], seating: Numbers, names: Sequence[str]) -> pd.DataFrame:
    """A row per game, indexed by its number. `seating[game, seat]` is an entry."""

    def column(values: Iterable[int], dtype: type[np.integer[Any]] = np.int32) -> Numbers:
        return np.fromiter(values, dtype, len(reports))

    winners = (report.outcome.winner for report in reports)
    winner = column((-1 if entry is None else entry for entry in winners), np.int16)
    unfinished = winner < 0
    winner_seat = (seating == winner[:, None]).argmax(axis=1).astype(np.int8)
    numbers = column(report.fixture.number for report in reports)
    columns = {
        "game": numbers,
        "deal": column(report.fixture.deal for report in reports),
        "seed": column((report.fixture.seed for report in reports), np.int64),
        **{f"seat_{seat}": _named(entries, names) for seat, entries in enumerate(seating.T)},
        "finished": ~unfinished,
        "winner_seat": pd.arrays.IntegerArray(winner_seat, unfinished.copy()),
        "winner_entry": pd.arrays.IntegerArray(winner, unfinished.copy()),
        "winner_bot": _named(winner, names),
        "plays": column(report.plays for report in reports),
        "doubts": column(report.doubts for report in reports),
        "decisions": column(report.decisions for report in reports),
    }
    return pd.DataFrame(columns, index=numbers.astype(np.int64))


def plays_frame(
    rows: bytes,
    cards: Iterable[Iterable[str]],
    numbers: Numbers,
    lengths: Numbers,
    seating: Numbers,
    names: Sequence[str],
) -> pd.DataFrame:
    """A row per play, from the recorder's notes of games with these numbers and lengths.

    A fact that a seat may not have seen has a nullable type, so that histories share the types.
    """
    table = np.frombuffer(rows, np.uint8).reshape(-1, len(FIELDS))
    field = dict(zip(FIELDS, table.T, strict=True))
    game = np.repeat(np.arange(len(lengths), dtype=np.int32), lengths)
    play = np.arange(len(table), dtype=np.int32)
    play -= np.repeat((np.cumsum(lengths) - lengths).astype(np.int32), lengths)
    doubted = field["doubter"] != NOBODY
    entry = seating[game, field["seat"]]
    doubter_entry = np.where(doubted, seating[game, field["doubter"] * doubted], -1)
    columns = {
        "game": numbers[game],
        "play": play,
        "seat": field["seat"].astype(np.int8),
        "entry": entry,
        "bot": _named(entry, names),
        "rank": _category(field["rank"].astype(np.int8), RANK_TYPE),
        "count": field["count"].astype(np.int16),
        "cards": _interned(chain.from_iterable(cards), len(table)),
        "played": _size(field["played"]),
        "matching": _size(field["matching"]),
        "held": _size(field["held"]),
        "bluff": _flag(field["bluff"]),
        "forced": _flag(field["forced"]),
        "hand_size": _size(field["hand_size"]),
        "pile_size": _size(field["pile_size"]),
        "last": field["played"] == field["hand_size"],
        "passes": field["passes"].astype(np.int8),
        "doubted": _flag(doubted),
        "doubter": pd.arrays.IntegerArray(field["doubter"].astype(np.int8), ~doubted),
        "doubter_bot": _named(doubter_entry, names),
        "doubters": _seat_lists(field["doubters_low"], field["doubters_high"]),
        "taker": pd.arrays.IntegerArray(field["taker"].astype(np.int8), ~doubted),
    }
    return pd.DataFrame(columns, copy=False)


def _category(codes: Numbers, dtype: pd.CategoricalDtype) -> Any:
    return pd.Categorical.from_codes(codes, dtype=dtype)


def _named(entries: Numbers, names: Sequence[str]) -> Any:
    """The entries' names, and a missing value for -1."""
    distinct = {name: code for code, name in enumerate(dict.fromkeys(names))}
    codes = np.array([*(distinct[name] for name in names), -1], np.int16)
    return _category(codes[entries], pd.CategoricalDtype(list(distinct)))


def _interned(texts: Iterable[str], length: int) -> Any:
    known: defaultdict[str, int] = defaultdict(count().__next__)
    codes = np.fromiter(map(known.__getitem__, texts), np.int32, length)
    return _category(codes, pd.CategoricalDtype(list(known)))


def _seat_lists(low: Numbers, high: Numbers) -> Any:
    """Sets of seats, held as two bytes of bits, as text such as "1 3"."""
    sets = high.astype(np.int16) << 8 | low
    distinct = [int(bits) for bits in np.sort(pd.unique(sets)) if bits]
    codes = np.full(max(distinct, default=0) + 1, -1, np.int16)
    codes[distinct] = range(len(distinct))
    texts = [" ".join(str(s) for s in range(b.bit_length()) if b >> s & 1) for b in distinct]
    return _category(codes[sets], pd.CategoricalDtype(texts))


def _size(values: Numbers) -> Any:
    return pd.arrays.IntegerArray(values.astype(np.int16), np.zeros(len(values), bool))


def _flag(values: NDArray[Any]) -> Any:
    return pd.arrays.BooleanArray(values.astype(bool), np.zeros(len(values), bool))
