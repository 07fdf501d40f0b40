"""Scores forecasts of bluffs against what the cards turned out to be, over many games."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from typing import TYPE_CHECKING, Any, SupportsFloat, TypeAlias

import pandas as pd

from doubt_widget.bots import Bot, name_of
from doubt_widget.bots.game_loop import checked_max_plays, play_out
from doubt_widget.engine import DoubtError, Event, Game, Played, Rules, View, as_rules
from doubt_widget.engine.errors import brief, traceback_of, whole_number
from doubt_widget.engine.rules import MAX_PLAYERS
from doubt_widget.lab.parallel import play_schedule
from doubt_widget.lab.seating import Fixture, schedule
from doubt_widget.lab.simulation import MOST_ENTRIES, Entries, named_bots
from doubt_widget.probability import Odds, odds
from doubt_widget.probability.intervals import Z_95, clustered
from doubt_widget.probability.scores import BINS, bin_of, brier_score, calibration_error

if TYPE_CHECKING:
    from matplotlib.axes import Axes

__all__ = ["Calibration", "brier_score", "calibration", "calibration_error"]

Forecaster: TypeAlias = Callable[[View], SupportsFloat] | str
Forecasters: TypeAlias = Forecaster | Iterable[Forecaster] | Mapping[str, Forecaster]

BASE_RATE = "base rate"
FROM_ODDS: Mapping[str, Callable[[Odds], SupportsFloat]] = {
    "textbook": lambda found: 1 - found.could_hold,
    "counting": lambda found: 1 - found.could_hold_counted,
    "bayes": lambda found: found.bayes.bluff,
    "bluff": lambda found: found.bluff,
}
BUILT_IN = (BASE_RATE, *FROM_ODDS)
_KNOWN = ", ".join(f'"{name}"' for name in BUILT_IN)
FACTS = ("game", "deal", "play", "seat", "bot", "count", "lie")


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
        for number, part in plays.groupby(plays[name].map(bin_of)):
            by_deal = part.groupby("deal")["lie"].agg(["sum", "size"])
            share = clustered(zip(by_deal["sum"], by_deal["size"], strict=True))
            low = int(str(number)) / BINS
            rows[f"{low:.1f}–{low + 1 / BINS:.1f}"] = (part[name].mean(), *share, len(part))
        columns = ["forecast", "lies", "low", "high", "plays"]
        return pd.DataFrame.from_dict(rows, "index", columns=columns).rename_axis("bin")

    def plot(self, ax: Axes | None = None) -> Axes:
        """The reliability plot. A calibrated forecaster lies on the diagonal."""
        from matplotlib.ticker import PercentFormatter

        from doubt_widget.display import figures

        ax = figures.axes(ax, size=(7.5, 4.8))
        ax.plot([0, 1], [0, 1], "--", color=figures.GREY, linewidth=1, label="perfectly calibrated")
        for number, (name, brier) in enumerate(self.summary()["brier"].items()):
            bins = self.reliability(str(name))
            colour, marker = figures.look(number)
            label = f"{figures.plain(name)} (Brier {brier:.3f})"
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
        figures.legend_beside(ax)
        return ax

    def _scores(self, name: str) -> tuple[float, float, float, float, int]:
        plays = self.forecasts
        brier = brier_score(plays[name], plays["lie"])
        gaps = ((plays[name] - plays["lie"]) ** 2 - brier).groupby(plays["deal"]).sum()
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
    named = _named_forecasters(forecasters)
    setup = _ForecastGames(copies, names, as_rules(rules), checked_max_plays(max_plays), named)
    planned = schedule(len(copies), players, games, seed)
    finished = play_schedule(setup, planned, n_jobs, progress)
    if not finished:
        raise KeyboardInterrupt  # There is nothing to score.
    rows = [row for game in finished for row in game]
    plays = pd.DataFrame(rows, columns=[*FACTS, *named])
    for name, forecaster in named.items():
        if forecaster == BASE_RATE:
            plays[name] = plays["lie"].mean()
    return Calibration(plays, setup.rules, partial=len(finished) < planned.games)


def _named_forecasters(given: Forecasters | None) -> dict[str, Forecaster]:
    if given is None:
        given = BUILT_IN
    if isinstance(given, Mapping):
        pairs = list(given.items())
    else:
        listed = given if isinstance(given, Iterable) and not isinstance(given, str) else [given]
        pairs = [(_name_of(forecaster), forecaster) for forecaster in listed]
    if not pairs:
        raise DoubtError(f"Give at least one forecaster: a function, or one of {_KNOWN}.")
    named: dict[str, Forecaster] = {}
    for stem, forecaster in pairs:
        if not isinstance(stem, str) or not stem.strip():
            raise DoubtError(f"A forecaster's name must be text, not {brief(stem)}.")
        name, number = stem, 1
        while name in named or name in FACTS:
            number += 1
            name = f"{stem} {number}"
        named[name] = _checked(forecaster)
    return named


def _name_of(forecaster: Any) -> str:
    return _keyword(forecaster) if isinstance(forecaster, str) else name_of(forecaster).strip("<>")


def _keyword(name: str) -> str:
    return name.strip().lower().replace("_", " ")


def _checked(forecaster: Forecaster) -> Forecaster:
    if isinstance(forecaster, str) and _keyword(forecaster) in BUILT_IN:
        return _keyword(forecaster)
    if callable(forecaster):
        return forecaster
    raise DoubtError(
        f"{brief(forecaster)} is not a forecaster. Pass a function that takes a View and returns "
        f"the chance of a lie, or one of {_KNOWN}."
    )


@dataclass(frozen=True)
class _ForecastGames:
    """Calling it plays one game, in which the next player forecasts every play."""

    bots: Sequence[Bot | str]
    names: tuple[str, ...]
    rules: Rules
    max_plays: int
    forecasters: Mapping[str, Forecaster]

    def __call__(self, fixture: Fixture) -> list[tuple[Any, ...]]:
        """A row for each play: its `FACTS`, then each forecast. The base rate's is NaN."""
        game = Game(self.rules, len(fixture.entries), fixture.seed)
        names = fixture.seated(self.names)
        rows: list[tuple[Any, ...]] = []

        def note(view: View, events: Sequence[Event]) -> None:
            for play in events:
                if type(play) is Played:
                    facts = (fixture.number, fixture.deal, len(rows), play.seat, names[play.seat])
                    chances = self._forecast(game.view(view.order.next(play.seat)))
                    rows.append((*facts, play.count, play.is_bluff, *chances))

        seated = fixture.seated(self.bots)
        play_out(
            game, seated, seed=fixture.bot_seed, max_plays=self.max_plays, names=names, on_move=note
        )
        return rows

    def _forecast(self, view: View) -> list[float]:
        built_in = cache(lambda: odds(view))
        chances = []
        for name, forecaster in self.forecasters.items():
            if not isinstance(forecaster, str):
                chances.append(_ask(name, forecaster, view))
            elif forecaster == BASE_RATE:
                chances.append(float("nan"))
            else:
                chances.append(float(FROM_ODDS[forecaster](built_in())))
        return chances


def _ask(name: str, forecaster: Callable[[View], SupportsFloat], view: View) -> float:
    try:
        chance = forecaster(view)
    except Exception as error:
        traceback = traceback_of(error)
        raise DoubtError(f"Forecaster {name!r} failed on {view!r}.\n\n{traceback}") from None
    is_number = hasattr(chance, "__float__") and not hasattr(chance, "__len__")
    if is_number and -1e-9 <= float(chance) <= 1 + 1e-9:  # A sum of floats may overshoot.
        return min(1.0, max(0.0, float(chance)))
    raise DoubtError(
        f"Forecaster {name!r} returned {brief(chance)} for {view!r}. "
        "It must return the chance of a lie, a number from 0 to 1."
    )
