"""Scores forecasts of bluffs against what the cards turned out to be, over many games."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import cache, partial
from typing import TYPE_CHECKING, Any, NamedTuple, SupportsFloat, TypeAlias, cast

import pandas as pd

from doubt_widget.bots import name_of
from doubt_widget.bots.game_loop import checked_max_plays
from doubt_widget.engine import DoubtError, Game, Played, Rules, View
from doubt_widget.engine.rules import MAX_PLAYERS
from doubt_widget.errors import brief, traceback_of, whole_number
from doubt_widget.lab.frames import clustered_brier, share
from doubt_widget.lab.parallel import StoppedByBotError, for_each_game, play_schedule
from doubt_widget.lab.recording import BotGames
from doubt_widget.lab.results import Results, Summarised
from doubt_widget.lab.seating import Fixture, checked_deal, schedule
from doubt_widget.lab.simulation import MOST_ENTRIES, Entries, named_bots
from doubt_widget.probability import Odds, odds
from doubt_widget.probability.scores import BINS, bin_of, brier_score, calibration_error
from doubt_widget.text import free_name

if TYPE_CHECKING:
    from matplotlib.axes import Axes

__all__ = ["Calibration", "brier_score", "calibration", "calibration_error"]

Forecaster: TypeAlias = Callable[[View], SupportsFloat] | str
Forecasters: TypeAlias = Forecaster | Iterable[Forecaster] | Mapping[str, Forecaster]
Row: TypeAlias = tuple[Any, ...]

USUAL_GAMES = 100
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


class _PlayedGame(NamedTuple):
    number: int
    deal: int
    names: Sequence[str]
    game: Game


class Calibration(Summarised):
    """Forecasts of the same plays. `forecasts` has a row for each, and a column per forecaster."""

    def __init__(self, forecasts: pd.DataFrame, rules: Rules | None, partial: bool = False) -> None:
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
            lies = share(part["lie"], part["deal"])
            low = int(str(number)) / BINS
            rows[f"{low:.1f}–{low + 1 / BINS:.1f}"] = (part[name].mean(), *lies, len(part))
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
        ax.set_title(self._heading())
        ax.xaxis.set_major_formatter(PercentFormatter(1))
        ax.yaxis.set_major_formatter(PercentFormatter(1))
        figures.legend_beside(ax)
        return ax

    def _scores(self, name: str) -> tuple[float, float, float, float, int]:
        plays = self.forecasts
        brier = clustered_brier(plays[name], plays["lie"], plays["deal"])
        return *brier, calibration_error(plays[name], plays["lie"]), len(plays)

    def _named(self, name: str | None) -> str:
        """The forecaster's name, checked. None means the last forecaster."""
        if name is None:
            return str(self.names[-1])
        if name not in self.names:
            raise DoubtError(f"There is no forecaster {brief(name)}. Use {', '.join(self.names)}.")
        return name

    def _heading(self) -> str:
        plays = f"{len(self.forecasts):,} plays"
        heading = plays if self.rules is None else f"{self.rules.title}: {plays}"
        return f"{heading} (partial)" if self.partial else heading

    def _shown(self) -> tuple[str, pd.DataFrame, list[str]]:
        return self._heading(), self.summary(), []


def calibration(
    bots: Entries | Results | Iterable[Game] | Game,
    rules: Rules | str | None = None,
    forecasters: Forecasters | None = None,
    *,
    games: int | None = None,
    seed: int | None = 0,
    players: int | None = None,
    hand_size: int | None = None,
    max_plays: int = 200,
    n_jobs: int | None = None,
    progress: bool | None = None,
) -> Calibration:
    """Have the next player forecast whether each play is a bluff, in games among `bots`.

    Those are 100 games of Desconfia unless told; with fewer `players` than bots, the tables vary.
    In place of bots, give games that were played already: a list, or any results.

    A forecaster is a function from a View to the chance of a lie, or "base rate" (the share of
    lies in these very games), "textbook", "counting", "bayes" or "bluff". Give one, a list or a
    dict by name; the default is those five.
    """
    named = _named_forecasters(forecasters)
    given = _as_results(bots)
    if isinstance(given, Results):
        if any(option is not None for option in (rules, games, players, hand_size)):
            raise DoubtError(
                "These games are played already, so they take no rules, games, players or "
                "hand_size. Give the forecasters by name, as in forecasters=[...]."
            )
        work, total = partial(_forecast_game, named), len(given.games)
        finished = for_each_game(work, _played_games(given), total, n_jobs, progress)
        if given.plays is not None and "by" in given.plays:
            # In a room, a stand-in plays under a person's name. Only the people are scored.
            people = given.plays.loc[given.plays["by"] == "person", ["game", "play"]]
            kept = set(people.itertuples(index=False, name=None))
            finished = [[row for row in rows if _game_and_play(row) in kept] for rows in finished]
        return _scored(finished, named, given.rules, given.partial or len(finished) < total)
    copies, names = named_bots(given, MOST_ENTRIES)
    most = min(len(copies), MAX_PLAYERS)
    players = whole_number(len(copies) if players is None else players, "players", 2, most)
    rules, hand_size = checked_deal("desconfia" if rules is None else rules, players, hand_size)
    setup = BotGames(copies, names, rules, checked_max_plays(max_plays), False, False, hand_size)
    planned = schedule(len(copies), players, USUAL_GAMES if games is None else games, seed)
    play = partial(_forecast_new_game, named, setup)
    try:
        finished = play_schedule(play, planned, n_jobs, progress)
    except StoppedByBotError as error:
        if any(error.finished):
            error.results = _scored(error.finished, named, rules, is_partial=True)
        raise
    return _scored(finished, named, rules, len(finished) < planned.games)


def _game_and_play(row: Row) -> tuple[int, int]:
    return row[FACTS.index("game")], row[FACTS.index("play")]


def _as_results(given: Entries | Results | Iterable[Game] | Game) -> Results | Entries:
    """Results made of any games that were given. Bots are returned as they are."""
    if isinstance(given, Game):
        return Results.from_games([given])
    if isinstance(given, Iterator):
        given = list(given)
    if isinstance(given, Sequence) and (not given or any(isinstance(g, Game) for g in given)):
        return Results.from_games(cast("Sequence[Game]", given))
    return cast("Results | Entries", given)


def _played_games(results: Results) -> Iterator[_PlayedGame]:
    seats = [f"seat_{seat}" for seat in range(results.players)]
    for number, deal, *names in results.games[["game", "deal", *seats]].itertuples(index=False):
        yield _PlayedGame(number, deal, names, results.game(number))


def _scored(
    finished: list[list[Row]],
    named: Mapping[str, Forecaster],
    rules: Rules | None,
    is_partial: bool,
) -> Calibration:
    """The calibration from each game's rows, with the base rate filled in."""
    if is_partial and not finished:
        raise KeyboardInterrupt  # There is nothing to score.
    plays = pd.DataFrame([row for game in finished for row in game], columns=[*FACTS, *named])
    if plays.empty:
        raise DoubtError("There is nothing to score: nobody made a play in these games.")
    for name, forecaster in named.items():
        if forecaster == BASE_RATE:
            plays[name] = plays["lie"].mean()
    return Calibration(plays, rules, partial=is_partial)


def _named_forecasters(given: Forecasters | None) -> dict[str, Forecaster]:
    """The forecasters, checked, each under a name of its own. None means the built-in ones."""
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
        named[free_name(stem, {*named, *FACTS}, "{} {}")] = _checked(forecaster)
    return named


def _name_of(forecaster: Any) -> str:
    return _keyword(forecaster) if isinstance(forecaster, str) else name_of(forecaster).strip("<>")


def _keyword(name: str) -> str:
    return name.strip().lower().replace("_", " ")


def _checked(forecaster: Forecaster) -> Forecaster:
    """A forecaster as a function, or as a built-in one's standard name. Anything else raises."""
    if isinstance(forecaster, str) and _keyword(forecaster) in BUILT_IN:
        return _keyword(forecaster)
    if callable(forecaster):
        return forecaster
    raise DoubtError(
        f"{brief(forecaster)} is not a forecaster. Pass a function that takes a View and returns "
        f"the chance of a lie, or one of {_KNOWN}."
    )


def _forecast_new_game(
    forecasters: Mapping[str, Forecaster], setup: BotGames, fixture: Fixture
) -> list[Row]:
    game, _ = setup.play(fixture)
    played = _PlayedGame(fixture.number, fixture.deal, fixture.seated(setup.names), game)
    return _forecast_game(forecasters, played)


def _forecast_game(forecasters: Mapping[str, Forecaster], played: _PlayedGame) -> list[Row]:
    """A row for each play: its `FACTS`, then each forecast. The base rate's is NaN."""
    replay = played.game.at(0)
    rows: list[Row] = []
    for action in played.game.actions:
        for play in replay.apply(action):
            if type(play) is Played:
                facts = (played.number, played.deal, len(rows), play.seat, played.names[play.seat])
                chances = _forecast(forecasters, replay.view(replay.order.next(play.seat)))
                rows.append((*facts, play.count, play.is_bluff, *chances))
    return rows


def _forecast(forecasters: Mapping[str, Forecaster], view: View) -> list[float]:
    """Each forecaster's chance of a bluff. The base rate's is NaN, as it is not yet known."""
    built_in = cache(lambda: odds(view))
    chances = []
    for name, forecaster in forecasters.items():
        if not isinstance(forecaster, str):
            chances.append(_ask(name, forecaster, view))
        elif forecaster == BASE_RATE:
            chances.append(float("nan"))
        else:
            chances.append(float(FROM_ODDS[forecaster](built_in())))
    return chances


def _ask(name: str, forecaster: Callable[[View], SupportsFloat], view: View) -> float:
    """A user's forecaster's chance of a lie, checked."""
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
