"""Rates over a table of plays, with intervals."""

from collections.abc import Sequence
from typing import Any

import pandas as pd
from pandas.api.types import is_bool_dtype

from doubt_widget.engine import DoubtError
from doubt_widget.engine.errors import brief
from doubt_widget.probability.intervals import clustered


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
    groups = [plays.loc[rows, key] for key in keys]
    values = plays.loc[rows, column].astype("int64")
    by_cluster = values.groupby([*groups, clusters[rows].rename(None)], observed=True)
    totals = pd.DataFrame({"sum": by_cluster.sum(), "count": by_cluster.count()})
    if not keys:
        return pd.DataFrame([_estimate(totals)], index=[column])
    by_group = totals.groupby(level=keys if len(keys) > 1 else keys[0], observed=True)
    estimates = [_estimate(group) for _, group in by_group]
    return pd.DataFrame(estimates, by_group.size().index, ["plays", "rate", "low", "high"])


def _estimate(totals: pd.DataFrame) -> dict[str, float]:
    pairs = zip(totals["sum"].tolist(), totals["count"].tolist(), strict=True)
    return {"plays": int(totals["count"].sum()), **clustered(pairs)._asdict()}


def _picked(plays: pd.DataFrame, where: "str | pd.Series[Any] | None") -> "pd.Series[bool]":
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
