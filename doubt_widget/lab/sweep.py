"""One bot at several values of a parameter, over the same deals."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from itertools import islice
from math import sqrt
from typing import TYPE_CHECKING, Any, TypeVar

import pandas as pd
from pandas.api.types import is_any_real_numeric_dtype

from doubt_widget.bots import Bot
from doubt_widget.bots.game_loop import MAX_PLAYS
from doubt_widget.engine import BotError, DoubtError, Rules
from doubt_widget.engine.opening import per_seat
from doubt_widget.errors import brief, traceback_of
from doubt_widget.lab.parallel import StoppedByBotError
from doubt_widget.lab.results import Summarised
from doubt_widget.lab.simulation import Simulation, kept_bot, simulate
from doubt_widget.probability.intervals import Z_95, Estimate

if TYPE_CHECKING:
    from matplotlib.axes import Axes

Value = TypeVar("Value")

MOST_VALUES = 1000


class Sweep(Summarised):
    """The results of a sweep: a simulation for each of `values`, with the swept bot first.

    `partial` says that an interrupt or a bot's failure left some of the values out. Then
    `cut_short` is the partial simulation of the value at which it stopped.
    """

    def __init__(self, values: Sequence[Any], results: Sequence[Simulation]) -> None:
        self.results = [simulation for simulation in results if not simulation.partial]
        self.cut_short = results[-1] if results[-1].partial else None
        self.values = list(values[: len(self.results)])
        self.partial = self.cut_short is not None

    def summary(self) -> pd.DataFrame:
        """A row per value: the bot's summary, then its gain in win rate over the first value."""
        if not self.results:
            raise DoubtError("No value was played to the end. The games so far are in .cut_short.")
        columns = ["win_rate", "low", "high", "mean_place", "unfinished"]
        rows = pd.concat([results.summary()[columns].head(1) for results in self.results])
        gains = self.differences(self.values[0]).add_prefix("difference_")
        gains = gains.rename(columns={"difference_difference": "difference"})
        return pd.concat([rows.set_axis(gains.index), gains], axis=1)

    def differences(self, baseline: Any) -> pd.DataFrame:
        """Each value's win rate less that of `baseline`, with a 95% interval paired by deal."""
        if baseline not in self.values:
            raise DoubtError(f"{brief(baseline)} is not one of the values, {brief(self.values)}.")
        base = self.results[self.values.index(baseline)]
        rows = [_paired(results, base) for results in self.results]
        index = pd.Index(self.values, name="value", tupleize_cols=False)
        return pd.DataFrame(rows, index, ["difference", "low", "high"])

    def plot(self, ax: Axes | None = None) -> Axes:
        """The win rate at each value, with its 95% interval."""
        from matplotlib.ticker import PercentFormatter

        from doubt_widget.display import figures

        ax, table = figures.axes(ax), self.summary()
        is_scale = is_any_real_numeric_dtype(table.index)
        if is_scale:
            table = table.sort_index()
        else:
            ax.set_xticks(range(len(table)), map(figures.plain, table.index))
        rate, even = table["win_rate"], 1 / self.results[0].players
        ax.errorbar(
            table.index if is_scale else range(len(table)),
            rate,
            [rate - table["low"], table["high"] - rate],
            fmt="o-" if is_scale else "o",
            color=figures.COLOURS[0],
            elinewidth=0.8,
            capsize=3,
        )
        ax.axhline(even, color=figures.GREY, linestyle="--", linewidth=1)
        ax.yaxis.set_major_formatter(PercentFormatter(1))
        ax.set_xlabel(f"Value (dashed: an even share, {even:.0%})")
        ax.set(ylabel="Games won, with 95% intervals", title=self._heading())
        return ax

    def _heading(self) -> str:
        heading = f"{self.results[0].title} at each value"
        return f"Partial results: {heading}" if self.partial else heading

    def _shown(self) -> tuple[str, pd.DataFrame, list[str]]:
        if self.cut_short is not None and not self.results:
            heading = f"Partial results: {self.cut_short.title} at the first value"
            return heading, self.cut_short.summary(), []
        return self._heading(), self.summary(), []


def sweep(
    make_bot: Callable[[Value], Bot | str],
    values: Iterable[Value],
    against: Sequence[Bot | str] = ("counter",) * 3,
    rules: Rules | str = "desconfia",
    games: int = 1000,
    *,
    seed: int | None = None,
    hand_size: int | None = None,
    n_jobs: int | None = None,
    max_plays: int = MAX_PLAYS,
    plays: bool = False,
    progress: bool | None = None,
) -> Sweep:
    """For each of `values`, play `games` games of `make_bot(value)` `against` the same bots.

    Every value gets the same cards, seats and chance. The other arguments are those of `simulate`.
    """
    if not callable(make_bot):
        raise DoubtError(f"make_bot must be a function from a value to a bot: {brief(make_bot)}.")
    listed = _checked_values(values)
    bots = [_made(make_bot, value) for value in listed]
    others = per_seat(against, "against")
    results: list[Simulation] = []
    for bot in bots:
        try:
            simulation = simulate(
                [bot, *others],
                rules,
                games,
                seed=results[0].seed if results else seed,
                hand_size=hand_size,
                n_jobs=n_jobs,
                max_plays=max_plays,
                plays=plays,
                progress=progress,
            )
        except StoppedByBotError as error:
            error.results = Sweep(listed, [*results, error.results])
            raise
        results.append(simulation)
        if simulation.partial:
            break
    return Sweep(listed, results)


def _checked_values(values: Iterable[Value]) -> list[Value]:
    if isinstance(values, str | bytes | set | frozenset) or not isinstance(values, Iterable):
        raise DoubtError(f"Give the values as a list, such as [0, 0.5, 1], not {brief(values)}.")
    listed = list(islice(values, MOST_VALUES + 1))
    if not 1 <= len(listed) <= MOST_VALUES:
        raise DoubtError(f"Give from 1 to {MOST_VALUES:,} values.")
    return listed


def _made(make_bot: Callable[[Value], Bot | str], value: Value) -> Bot | str:
    """A kept copy of the bot that `make_bot` gives for a value. A failure raises BotError."""
    call = f"make_bot({brief(value)})"
    try:
        bot = make_bot(value)
    except Exception as error:
        raise BotError(f"{call} should give a bot, but failed.\n\n{traceback_of(error)}") from None
    return kept_bot(bot, call)  # Before the next call can change it.


def _paired(results: Simulation, baseline: Simulation) -> Estimate:
    """The first entry's gain in win rate, compared deal by deal so that luck cancels."""
    if results is baseline:
        return Estimate(0.0, 0.0, 0.0)
    won, base = (each.games["winner_entry"].eq(0).fillna(False) for each in (results, baseline))
    gains = (won.astype(int) - base.astype(int)).groupby(results.games["deal"])
    games, deals, gain = len(won), len(gains), float(gains.sum().sum() / len(won))
    if deals < 2:
        return Estimate(gain, -1.0, 1.0)
    spread = ((gains.sum() - gain * gains.size()) ** 2).sum() * deals / (deals - 1)
    # As in `clustered`, one more deal is taken to disagree, so that few deals prove little.
    reach = Z_95 * sqrt(spread + games / deals) / games
    return Estimate(gain, max(-1.0, gain - reach), min(1.0, gain + reach))
