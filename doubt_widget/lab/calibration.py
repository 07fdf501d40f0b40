"""Is it any good? Scores forecasts of bluffs against what the cards turned out to be."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING, SupportsFloat

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from doubt_widget.bots.game_loop import checked_max_plays
from doubt_widget.engine import DoubtError, Rules, as_rules
from doubt_widget.engine.errors import brief, whole_number
from doubt_widget.engine.rules import MAX_PLAYERS
from doubt_widget.lab.calibration_job import (
    BASE_RATE,
    FACTS,
    Forecasters,
    ForecastJob,
    named_forecasters,
)
from doubt_widget.lab.entries import MOST_ENTRIES, Entries, named_bots
from doubt_widget.lab.running import checked_games, gather, seed_or_drawn
from doubt_widget.probability.intervals import Z_95, clustered

if TYPE_CHECKING:
    from matplotlib.axes import Axes

__all__ = ["Calibration", "brier_score", "calibration", "calibration_error"]

BINS = 10


def brier_score(forecasts: Iterable[SupportsFloat], outcomes: Iterable[SupportsFloat]) -> float:
    """The mean squared gap between forecast and outcome: 0 is perfect, 0.25 is always saying ½."""
    chances, lies = _checked(forecasts, outcomes)
    return float(np.mean((chances - lies) ** 2))


def calibration_error(
    forecasts: Iterable[SupportsFloat], outcomes: Iterable[SupportsFloat]
) -> float:
    """The gap between mean forecast and outcome in ten equal bins, weighted by their counts."""
    chances, lies = _checked(forecasts, outcomes)
    return float(np.abs(np.bincount(_bins(chances), chances - lies)).sum() / len(chances))


class Calibration:
    """Forecasts of the same plays. `forecasts` has a row for each, and a column per forecaster."""

    def __init__(self, forecasts: pd.DataFrame, rules: Rules, partial: bool = False) -> None:
        self.forecasts, self.rules, self.partial = forecasts, rules, partial
        self.names = tuple(forecasts.columns[len(FACTS) :])

    def summary(self) -> pd.DataFrame:
        """A row per forecaster. The 95% interval allows for plays of one deal being alike."""
        rows = [self._scores(name) for name in self.names]
        columns = ["brier", "brier_low", "brier_high", "calibration_error", "plays"]
        return pd.DataFrame(rows, pd.Index(self.names, name="forecaster"), columns)

    def reliability(self, name: str | None = None) -> pd.DataFrame:
        """For each tenth of the scale that was used: the mean forecast, and the share of lies."""
        name = self._named(name)
        plays = self.forecasts
        rows = {}
        for number, part in plays.groupby(_bins(plays[name].to_numpy())):
            by_deal = part.groupby("deal")["lie"].agg(["sum", "size"])
            share = clustered(zip(by_deal["sum"], by_deal["size"], strict=True))
            low = int(str(number)) / BINS
            rows[f"{low:.1f}–{low + 1 / BINS:.1f}"] = (part[name].mean(), *share, len(part))
        columns = ["forecast", "lies", "low", "high", "plays"]
        return pd.DataFrame.from_dict(rows, "index", columns=columns).rename_axis("bin")

    def plot(self, ax: Axes | None = None) -> Axes:
        """The reliability plot. A calibrated forecaster lies on the diagonal."""
        from matplotlib.ticker import PercentFormatter

        from doubt_widget.lab import style

        ax = style.axes(ax, size=(7.5, 4.8))
        ax.plot([0, 1], [0, 1], "--", color=style.GREY, linewidth=1, label="perfectly calibrated")
        for number, (name, brier) in enumerate(self.summary()["brier"].items()):
            bins = self.reliability(str(name))
            colour, marker = style.look(number)
            label = f"{style.plain(name)} (Brier {brier:.3f})"
            # A bin of a few plays says little, so it gets a small mark and no line.
            firm = bins[bins["plays"] >= min(20, bins["plays"].max())]
            ax.plot(firm["forecast"], firm["lies"], color=colour, linewidth=1.2)
            ax.plot([], [], color=colour, marker=marker, label=label)
            area = 10 + 220 * bins["plays"] / len(self.forecasts)
            ax.scatter(bins["forecast"], bins["lies"], area, color=colour, marker=marker, zorder=3)
        ax.set(xlim=(-0.04, 1.04), ylim=(-0.04, 1.04), aspect="equal")
        ax.set_xlabel("Forecast chance of a bluff (larger marks are more plays)")
        ax.set_ylabel("Share that were bluffs")
        ax.set_title(f"{self.rules.title}: {len(self.forecasts):,} plays")
        ax.xaxis.set_major_formatter(PercentFormatter(1))
        ax.yaxis.set_major_formatter(PercentFormatter(1))
        style.legend_beside(ax)
        return ax

    def _scores(self, name: str) -> tuple[float, float, float, float, int]:
        plays = self.forecasts
        squares = (plays[name] - plays["lie"]) ** 2
        brier = float(squares.mean())
        gaps = (squares - brier).groupby(plays["deal"]).sum()
        deals = len(gaps)
        reach = Z_95 * float(gaps.std()) * deals**0.5 / len(plays) if deals > 1 else 1.0
        error = calibration_error(plays[name], plays["lie"])
        return brier, max(0.0, brier - reach), min(1.0, brier + reach), error, len(plays)

    def _named(self, name: str | None) -> str:
        if name is None:
            return str(self.names[-1])
        if name not in self.names:
            raise DoubtError(f"There is no forecaster {brief(name)}. Use {', '.join(self.names)}.")
        return name

    def __repr__(self) -> str:
        return self.summary().round(3).to_string()

    def _repr_html_(self) -> str:
        return self.summary().round(3).to_html(border=0)


def calibration(
    bots: Entries,
    rules: Rules | str = "desconfia",
    forecasters: Forecasters | None = None,
    *,
    games: int = 100,
    seed: int | None = 0,
    players: int | None = None,
    max_plays: int = 200,
    n_jobs: int | None = None,
    progress: bool | None = None,
) -> Calibration:
    """Play games among `bots`, and have the next player forecast whether each play is a bluff.

    A forecaster is a function from a View to the chance of a lie, or "base rate" (the share of
    lies in these very games), "textbook", "counting", "bayes" or "bluff". Give one, a list or a
    dict by name; the default is those five. With fewer `players` than bots, the tables vary.
    """
    copies, names = named_bots(bots, MOST_ENTRIES)
    most = min(len(copies), MAX_PLAYERS)
    players = whole_number(len(copies) if players is None else players, "players", 2, most)
    named = named_forecasters(forecasters)
    job = ForecastJob(copies, names, as_rules(rules), checked_max_plays(max_plays), named)
    games, seed = checked_games(games), seed_or_drawn(seed)
    finished = gather(job, len(copies), players, games, seed, n_jobs, progress)
    if not finished:
        raise KeyboardInterrupt  # There is nothing to score.
    rows = [row for game in finished for row in game]
    plays = pd.DataFrame(rows, columns=[*FACTS, *named])
    for name, forecaster in named.items():
        if forecaster == BASE_RATE:
            plays[name] = plays["lie"].mean()
    return Calibration(plays, job.rules, partial=len(finished) < games)


def _bins(chances: NDArray[np.float64]) -> NDArray[np.int64]:
    return np.minimum(chances * BINS, BINS - 1).astype(np.int64)


def _checked(
    forecasts: Iterable[SupportsFloat], outcomes: Iterable[SupportsFloat]
) -> tuple[NDArray[np.float64], NDArray[np.float64]]:
    try:
        chances, lies = (np.fromiter(values, np.float64) for values in (forecasts, outcomes))
    except (TypeError, ValueError) as error:
        raise DoubtError(f"Pass a list of forecasts and a list of outcomes: {error}.") from None
    if len(chances) != len(lies) or not len(chances):
        raise DoubtError(
            f"There are {len(chances)} forecasts and {len(lies)} outcomes. "
            "Pass one outcome for each forecast, and at least one."
        )
    if not ((chances >= 0) & (chances <= 1)).all() or not np.isin(lies, (0, 1)).all():
        raise DoubtError("Forecasts must be from 0 to 1, and outcomes True (a lie) or False.")
    return chances, lies
