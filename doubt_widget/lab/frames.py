"""The games and plays tables, and rates over the plays. docs/lab.md describes each column."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import chain, count
from math import inf, sqrt
from typing import Any, TypeAlias

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from pandas.api.types import is_bool_dtype

from doubt_widget.engine import RANKS, DoubtError
from doubt_widget.errors import brief
from doubt_widget.lab.recording import FIELDS, NOBODY, GameRecord
from doubt_widget.probability.intervals import Z_95, Estimate, clustered
from doubt_widget.probability.scores import brier_score

Numbers: TypeAlias = NDArray[np.integer[Any]]

RANK_TYPE = pd.CategoricalDtype([str(rank) for rank in RANKS], ordered=True)
_T_95 = (12.706, 4.303, 3.182)


def games_frame(records: Sequence[GameRecord], names: Sequence[str], seats: int) -> pd.DataFrame:
    """The table of games, indexed by their numbers. `names` are those of the entries."""
    seating = _seating(records, seats)

    def column(values: Iterable[int], dtype: type[np.integer[Any]] = np.int32) -> Numbers:
        return np.fromiter(values, dtype, len(records))

    winners = (record.outcome.winner for record in records)
    winner = column((-1 if entry is None else entry for entry in winners), np.int16)
    unfinished = winner < 0
    winner_seat = (seating == winner[:, None]).argmax(axis=1).astype(np.int8)
    numbers = column(record.fixture.number for record in records)
    places = _by_seat((record.place_of_seats for record in records), seats).astype(np.int8)
    columns = {
        "game": numbers,
        "deal": column(record.fixture.deal for record in records),
        "seed": _seeds([record.fixture.seed for record in records]),
        **{f"seat_{seat}": _named(entries, names) for seat, entries in enumerate(seating.T)},
        "finished": ~unfinished,
        "winner_seat": pd.arrays.IntegerArray(winner_seat, unfinished.copy()),
        "winner_entry": pd.arrays.IntegerArray(winner, unfinished.copy()),
        "winner_bot": _named(winner, names),
        **{
            f"place_{seat}": pd.arrays.IntegerArray(place.clip(0), place < 1)
            for seat, place in enumerate(places.T)
        },
        "plays": column(record.plays for record in records),
        "doubts": column(record.doubts for record in records),
        "decisions": column(record.decisions for record in records),
    }
    return pd.DataFrame(columns, index=numbers.astype(np.int64))


def plays_frame(records: list[GameRecord], names: Sequence[str], seats: int) -> pd.DataFrame:
    """The table of plays, with a row for each. To save memory, it empties `records` of their plays.

    A fact that a seat may not have seen has a nullable type, so that histories share the types.
    """
    rows = b"".join(record.rows for record in records)
    cards = [record.cards for record in records if record.plays]
    for index, record in enumerate(records):
        records[index] = record.without_plays()
    numbers = np.array([record.fixture.number for record in records], np.int32)
    lengths = np.array([record.plays for record in records], np.int32)
    seating = _seating(records, seats)
    table = np.frombuffer(rows, np.uint8).reshape(-1, len(FIELDS))
    field = dict(zip(FIELDS, table.T, strict=True))
    game = np.repeat(np.arange(len(lengths), dtype=np.int32), lengths)
    play = np.arange(len(table), dtype=np.int32)
    play -= np.repeat((np.cumsum(lengths) - lengths).astype(np.int32), lengths)
    doubted = field["doubter"] != NOBODY
    is_open = np.zeros(len(table), bool)
    last_rows = np.cumsum(lengths) - 1
    is_open[last_rows[[record.is_open_to_doubt for record in records]]] = True
    entry = seating[game, field["seat"]]
    doubter_or_first_seat = np.where(doubted, field["doubter"], 0)
    doubter_entry = np.where(doubted, seating[game, doubter_or_first_seat], -1)
    # A notebook shows the first ten columns and the last ten, so the least used go in between.
    columns = {
        "game": numbers[game],
        "play": play,
        "name": _named(entry, names),
        "rank": _category(field["rank"].astype(np.int8), RANK_TYPE),
        "count": field["count"].astype(np.int16),
        "bluff": _flag(field["bluff"]),
        "doubted": pd.arrays.BooleanArray(doubted.copy(), is_open),
        "cards": _interned(chain.from_iterable(text.split(",") for text in cards), len(table)),
        "forced": _flag(field["forced"]),
        "seat": field["seat"].astype(np.int8),
        "entry": entry,
        "bot": _named(entry, names),
        "played": _size(field["played"]),
        "matching": _size(field["matching"]),
        "held": _size(field["held"]),
        "hand_size": _size(field["hand_size"]),
        "pile_size": _size(field["pile_size"]),
        "last": field["played"] == field["hand_size"],
        "passes": field["passes"].astype(np.int8),
        "doubter": pd.arrays.IntegerArray(field["doubter"].astype(np.int8), ~doubted),
        "doubter_bot": _named(doubter_entry, names),
        "doubters": _seat_lists(field["doubters_low"], field["doubters_high"]),
        "taker": pd.arrays.IntegerArray(field["taker"].astype(np.int8), ~doubted),
    }
    return pd.DataFrame(columns, copy=False)


def rate(
    plays: pd.DataFrame,
    clusters: "pd.Series[Any]",
    column: str,
    by: str | Sequence[str] | None = None,
    where: "str | pd.Series[Any] | None" = None,
) -> pd.DataFrame:
    """The share of plays for which `column` is true, leaving out those where it is missing."""
    flags = [name for name, dtype in plays.dtypes.items() if is_bool_dtype(dtype)]
    if not isinstance(column, str) or column not in flags:
        raise DoubtError(f"{brief(column)} is not a true-or-false column. Those are {flags}.")
    keys = [] if by is None else list(by) if isinstance(by, list | tuple) else [by]
    for key in keys:
        if not isinstance(key, str) or key not in plays:
            raise DoubtError(f"There is no column {brief(key)}. There are {list(plays)}.")
    rows = _picked(plays, where) & plays[column].notna()
    picked = pd.DataFrame({"hit": plays.loc[rows, column], "cluster": clusters[rows]})
    if keys:
        by_group = picked.groupby([plays.loc[rows, key] for key in keys], observed=True)
        index, groups = by_group.size().index, [group for _, group in by_group]
    else:
        index, groups = pd.Index([column]), [picked]
    estimates = [(len(group), *share(group["hit"], group["cluster"])) for group in groups]
    return pd.DataFrame(estimates, index, ["plays", "rate", "low", "high"])


def share(hits: "pd.Series[Any]", clusters: "pd.Series[Any]") -> Estimate:
    """The share of `hits` that are true, with a 95% interval that allows for clusters."""
    totals = hits.astype("int64").groupby(clusters).agg(["sum", "size"])
    return clustered(zip(totals["sum"].tolist(), totals["size"].tolist(), strict=True))


def clustered_mean(values: "pd.Series[float]", clusters: "pd.Series[Any]") -> Estimate:
    """The mean, with a 95% interval from the spread between clusters: endless if there is one.

    A large cluster pulls the mean towards itself, and so hides its own gap. Bell and McCaffrey's
    spread and degrees of freedom allow for that, and are Student's where clusters are of one size.
    """
    mean, count = float(values.mean()), len(values)
    totals = (values - mean).groupby(clusters).agg(["sum", "size"])
    if len(totals) < 2:
        return Estimate(mean, -inf, inf)
    gaps, parts = totals["sum"].to_numpy(float), totals["size"].to_numpy(float) / count
    pulls = parts**2 / (1 - parts)
    freedom = 1 / (np.sum(parts**2) + np.sum(pulls) ** 2 - np.sum(pulls**2))
    reach = _t_95(int(freedom + 1e-6)) * sqrt(np.sum(gaps**2 / (1 - parts))) / count
    # A few clusters may agree by chance, but never tell more than as many independent values.
    reach = max(reach, Z_95 * float(values.std()) / sqrt(count))
    return Estimate(mean, mean - reach, mean + reach)


def clustered_brier(
    chances: "pd.Series[float]", bluffs: "pd.Series[Any]", clusters: "pd.Series[Any]"
) -> Estimate:
    """The Brier score of forecasts, with a 95% interval from the spread between clusters."""
    _, low, high = clustered_mean(squared_gaps(chances, bluffs), clusters)
    return Estimate(brier_score(chances, bluffs), max(0.0, low), min(1.0, high))


def squared_gaps(chances: "pd.Series[float]", bluffs: "pd.Series[Any]") -> "pd.Series[float]":
    """Each forecast's part in the Brier score."""
    return (chances - bluffs.astype(float)) ** 2


def _t_95(freedom: int) -> float:
    """Student's t for a 95% interval: from a table up to three degrees, then within 1%."""
    if freedom <= len(_T_95):
        return _T_95[freedom - 1]
    return Z_95 + 2.372 / freedom + 2.823 / freedom**2 + 2.556 / freedom**3


def _picked(plays: pd.DataFrame, where: "str | pd.Series[Any] | None") -> "pd.Series[bool]":
    """The mask of the plays that a user's `where` selects."""
    if where is None:
        return pd.Series(True, plays.index)
    try:
        mask = plays.eval(where, engine="python") if isinstance(where, str) else where
    except Exception as error:
        raise DoubtError(f"where={brief(where)} is not a query of the plays: {error}") from None
    if not (isinstance(mask, pd.Series) and is_bool_dtype(mask) and mask.index.equals(plays.index)):
        raise DoubtError(
            'where must be true or false for each play, as "count > 1" is, or '
            f"results.plays.forced, not {brief(where)}."
        )
    return mask.fillna(False).astype(bool)


def _seating(records: Sequence[GameRecord], seats: int) -> Numbers:
    """The entry in each seat of each game."""
    return _by_seat((record.fixture.entries for record in records), seats)


def _by_seat(games: Iterable[Sequence[int]], seats: int) -> Numbers:
    """A row per game and a column per seat, with -1 for the seats that a smaller table lacks."""
    rows = [(*game, *[-1] * (seats - len(game))) for game in games]
    return np.array(rows, np.int16).reshape(-1, seats)


def _seeds(seeds: Sequence[int | None]) -> NDArray[Any]:
    """The seeds as an array, of objects if one is missing or too large for 64 bits."""
    fit = all(seed is not None and abs(seed) < 2**63 for seed in seeds)
    return np.array(seeds, np.int64 if fit else object)


def _category(codes: Numbers, dtype: pd.CategoricalDtype) -> Any:
    return pd.Categorical.from_codes(codes, dtype=dtype)


def _named(entries: Numbers, names: Sequence[str]) -> Any:
    """The entries' names, and a missing value for -1."""
    distinct = {name: code for code, name in enumerate(dict.fromkeys(names))}
    codes = np.array([*(distinct[name] for name in names), -1], np.int16)
    return _category(codes[entries], pd.CategoricalDtype(list(distinct)))


def _interned(texts: Iterable[str], length: int) -> Any:
    """The texts as a categorical, made without holding them all in memory."""
    known: defaultdict[str, int] = defaultdict(count().__next__)
    codes = np.fromiter(map(known.__getitem__, texts), np.int32, length)
    return _category(codes, pd.CategoricalDtype(list(known)))


def _seat_lists(low: Numbers, high: Numbers) -> Any:
    """Sets of seats, held as two bytes of bits, as text such as "1 3"."""
    sets = high.astype(np.int16) << 8 | low
    distinct = [int(bits) for bits in np.sort(pd.unique(sets)) if bits]
    codes = np.full(max(distinct, default=0) + 1, -1, np.int16)
    codes[distinct] = range(len(distinct))
    return _category(codes[sets], pd.CategoricalDtype([_seats_text(bits) for bits in distinct]))


def _seats_text(bits: int) -> str:
    return " ".join(str(seat) for seat in range(bits.bit_length()) if bits & (1 << seat))


def _size(values: Numbers) -> Any:
    """Small whole numbers, in a type that allows missing values."""
    return pd.arrays.IntegerArray(values.astype(np.int16), np.zeros(len(values), bool))


def _flag(values: NDArray[Any]) -> Any:
    """True or false, in a type that allows missing values."""
    return pd.arrays.BooleanArray(values.astype(bool), np.zeros(len(values), bool))
