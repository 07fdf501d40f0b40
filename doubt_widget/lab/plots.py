"""Plots of results and of games. Each draws on `ax`, or on a new figure, and returns the axes."""

from collections.abc import Iterable
from fractions import Fraction
from numbers import Real
from typing import SupportsFloat

import numpy as np
import pandas as pd
from matplotlib import colormaps
from matplotlib.axes import Axes
from matplotlib.ticker import MaxNLocator, PercentFormatter

from doubt_widget.display.figures import COLOURS, GREY, axes, legend_beside, look, plain
from doubt_widget.engine import DoubtError, Game, Play, Took
from doubt_widget.errors import brief
from doubt_widget.lab import frames
from doubt_widget.lab.history import checked_game
from doubt_widget.lab.results import Results
from doubt_widget.probability.intervals import wilson

__all__ = ["bluff_rates", "convergence", "hand_sizes", "head_to_head", "win_rates"]

MOST_LABELLED_CELLS = 12
LARGEST_CLAIM = 5
MOST_POINTS = 1000


def win_rates(results: Results, *, ax: Axes | None = None) -> Axes:
    """Each entry's win rate with its 95% interval, best first, against the rate of chance."""
    summary = _checked(results).summary().dropna(subset="win_rate")
    summary = summary.sort_values("win_rate", ascending=False, kind="stable")
    rate, low, high = (summary[column].to_numpy() for column in ("win_rate", "low", "high"))
    ax = axes(ax, (7, 1.5 + 0.36 * len(summary)))
    rows = np.arange(len(summary))
    ax.barh(rows, rate, 0.62, color=COLOURS[5], xerr=[rate - low, high - rate], capsize=3)
    for row in rows:
        ax.annotate(
            f"{rate[row]:.1%}",
            (high[row], row),
            (5, 0),
            textcoords="offset points",
            va="center",
            bbox={"facecolor": "white", "edgecolor": "none", "pad": 1},
        )
    seats = results.games.filter(regex=r"^seat_\d").notna().to_numpy()
    chance = len(seats) / seats.sum()
    ax.axvline(chance, color=GREY, linestyle="--", linewidth=1)
    ax.set_yticks(rows, map(plain, summary.index))
    ax.set(xlim=(0, max(chance, *high) * 1.15), ylim=(len(summary) - 0.5, -0.5), ylabel="Bot")
    ax.set_xticks([tick for tick in ax.get_xticks() if tick <= min(1, ax.get_xlim()[1])])
    ax.xaxis.set_major_formatter(PercentFormatter(1, decimals=0))
    ax.set_xlabel(f"Games won, with 95% intervals (dashed: an even share, {chance:.0%})")
    ax.set_title(f"Win rates in {_played(results)}")
    return ax


def head_to_head(results: Results, *, ax: Axes | None = None) -> Axes:
    """For each pair of entries, the row's share of the games that one of the two won."""
    order = np.argsort(-_checked(results).summary()["win_rate"].to_numpy(), kind="stable")
    shares = results.head_to_head().to_numpy()[np.ix_(order, order)]
    names = [plain(results.names[entry]) for entry in order]
    side = min(12, 3.4 + 0.35 * len(names))
    ax = axes(ax, (side + 1.4, side))
    image = ax.imshow(shares, colormaps["PuOr"].with_extremes(bad="#dddddd"), vmin=0, vmax=1)
    if len(names) <= MOST_LABELLED_CELLS:
        for row, column in np.argwhere(~np.isnan(shares)):
            share = shares[row, column]
            ink = "white" if share < 0.15 or share > 0.75 else "black"
            ax.text(column, row, f"{share:.0%}", ha="center", va="center", color=ink, size="small")
    ax.set_xticks(range(len(names)), names, rotation=40, ha="right", rotation_mode="anchor")
    ax.set_yticks(range(len(names)), names)
    ax.spines[:].set_visible(False)
    ax.set(xlabel="Against", ylabel="Bot", title=f"Head to head in {_played(results)}")
    label = "The row's share of the games that either won"
    ax.figure.colorbar(image, ax=ax, label=label, format=PercentFormatter(1), shrink=0.85)
    return ax


def hand_sizes(game: Game, *, ax: Axes | None = None) -> Axes:
    """The size of every hand after each play, with a mark where a doubt made it take the pile."""
    checked_game(game, "hand_sizes")
    sizes, takes = _sizes_and_takes(game)
    ax = axes(ax, (8.5, 4))
    for seat, name in enumerate(game.names):
        colour, dashes = COLOURS[seat % len(COLOURS)], ("-", "--", "-.")[seat % 3]
        ax.plot([row[seat] for row in sizes], color=colour, linestyle=dashes, label=plain(name))
    for caught, marker, label in ((True, "X", "Bluff caught"), (False, "o", "Wrong doubt")):
        points = [(play, sizes[play][seat]) for play, seat, was in takes if was == caught]
        if points:
            plays, heights = zip(*points, strict=True)
            face = "black" if caught else "white"
            ax.plot(plays, heights, marker, color="black", mfc=face, mew=0.8, ms=6, label=label)
    ending = "unfinished" if game.winner is None else f"won by {plain(game.names[game.winner])}"
    ax.set(xlabel="Plays", ylabel="Cards in hand", title=f"A game of {game.rules.title}, {ending}")
    ax.set_ylim(bottom=0)
    ax.xaxis.set_major_locator(MaxNLocator(integer=True, min_n_ticks=1))
    ax.yaxis.set_major_locator(MaxNLocator(integer=True))
    legend_beside(ax)
    return ax


def bluff_rates(
    results: Results | pd.DataFrame, *, by_bot: bool = True, ax: Axes | None = None
) -> Axes:
    """The share of plays that were bluffs, by the number of cards claimed, with 95% intervals.

    It takes results, or a table of plays. `by_bot=False` draws one line for all the bots.
    """
    plays, clusters = _plays_and_clusters(results)
    counts = plays["count"].clip(upper=LARGEST_CLAIM)
    bots = plays["bot"] if by_bot else pd.Series("All plays", plays.index)
    plays = pd.DataFrame({"bot": bots, "count": counts, "bluff": plays["bluff"]})
    lines = frames.rate(plays, clusters, "bluff", ["bot", "count"]).groupby("bot", observed=True)
    ax = axes(ax, (7.5, 4))
    for index, (bot, line) in enumerate(lines):
        # Lines are set a little apart, so that their intervals do not hide one another.
        nudge = (index - (len(lines) - 1) / 2) * min(0.06, 0.4 / len(lines))
        colour, marker = look(index)
        ax.errorbar(
            line.index.get_level_values("count") + nudge,
            line["rate"],
            [line["rate"] - line["low"], line["high"] - line["rate"]],
            color=colour,
            marker=marker,
            elinewidth=0.8,
            capsize=2,
            label=plain(bot),
        )
    ticks = range(1, counts.max() + 1)
    ax.set_xticks(ticks, [f"{n} or more" if n == LARGEST_CLAIM else str(n) for n in ticks])
    ax.yaxis.set_major_formatter(PercentFormatter(1))
    ax.set(xlim=(0.6, len(ticks) + 0.4), ylim=(-0.03, 1.03), title="Bluff rate by size of claim")
    ax.set(xlabel="Cards claimed", ylabel="Bluffs, with 95% intervals")
    if by_bot:
        legend_beside(ax)
    return ax


def convergence(
    outcomes: Iterable[object], exact: SupportsFloat | None = None, *, ax: Axes | None = None
) -> Axes:
    """The running share of true `outcomes`, with its 95% interval, nearing its `exact` value.

    The interval takes the outcomes to be independent trials.
    """
    hits = np.cumsum(_true_or_false(outcomes))
    if exact is not None and not (isinstance(exact, Real) and 0 <= float(exact) <= 1):
        raise DoubtError(f"exact must be a chance from 0 to 1, not {brief(exact)}.")
    trials = np.unique(np.geomspace(1, len(hits), MOST_POINTS).round().astype(int))
    low, high = np.array([wilson(hits[n - 1], n) for n in trials]).T
    ax = axes(ax)
    label = f"Estimate: {hits[-1] / len(hits):.1%} after {len(hits):,}"
    ax.plot(trials, hits[trials - 1] / trials, color=COLOURS[0], label=label)
    ax.fill_between(trials, low, high, color=COLOURS[0], alpha=0.15, lw=0, label="95% interval")
    if exact is not None:
        short = isinstance(exact, Fraction) and 1 < exact.denominator < 10_000
        fraction = f"{exact} = " if short else ""
        label = f"Exact: {fraction}{float(exact):.1%}"
        ax.axhline(float(exact), color=COLOURS[1], linestyle="--", label=label)
    ax.set(xscale="log", xlim=(1, max(10, len(hits))), ylim=(-0.02, 1.02))
    ax.set(xlabel="Trials", ylabel="Share so far", title="A running estimate")
    ax.xaxis.set_major_formatter("{x:,.0f}")
    ax.xaxis.set_minor_formatter("")
    ax.yaxis.set_major_formatter(PercentFormatter(1))
    ax.legend(frameon=False, loc="upper right" if hits[-1] < len(hits) / 2 else "lower right")
    return ax


def _checked(results: Results) -> Results:
    """The results, if they are Results and hold a game. Otherwise it raises."""
    if not isinstance(results, Results):
        raise DoubtError(f"Pass what simulate or tournament returned, not {brief(results)}.")
    if results.games.empty:
        raise DoubtError("There is nothing to plot: the results hold no game.")
    return results


def _played(results: Results) -> str:
    return f"{results.title} (partial)" if results.partial else results.title


def _sizes_and_takes(game: Game) -> tuple[list[list[int]], list[tuple[int, int, bool]]]:
    """The hands' sizes after each play, and each take as (play, seat, whether it was caught)."""
    replay = game.at(0)

    def sizes_now() -> list[int]:
        if game.phase == "over":
            return [len(hand) for hand in replay.hands]
        # In a running game, the true sizes would give away a lie about the count.
        return list(replay.shown_sizes)

    sizes, takes = [sizes_now()], []
    for action in game.actions:
        claim, events = replay.claim, replay.apply(action)
        if isinstance(action, Play):
            sizes.append([])
        sizes[-1] = sizes_now()
        takers = [event.seat for event in events if isinstance(event, Took)]
        takes += [(len(sizes) - 1, seat, bool(claim and claim.seat == seat)) for seat in takers]
    return sizes, takes


def _plays_and_clusters(source: Results | pd.DataFrame) -> "tuple[pd.DataFrame, pd.Series[int]]":
    """The plays, and each one's cluster for intervals: its deal, its game, or just itself."""
    plays, deals = (
        (source, None) if isinstance(source, pd.DataFrame) else _checked(source).plays_and_deals()
    )
    if missing := [column for column in ("game", "bot", "count", "bluff") if column not in plays]:
        raise DoubtError(f"This is not a table of plays: it has no column {missing[0]!r}.")
    if not plays["bluff"].notna().any():
        raise DoubtError("There is nothing to plot: no play is known to be true or a bluff.")
    if deals is not None:
        return plays, deals
    plays = plays.reset_index(drop=True)
    games = _games_of(plays)
    # The plays of a single game can only be taken as independent.
    return plays, games if games.nunique() > 1 else plays.index.to_series()


def _games_of(plays: pd.DataFrame) -> "pd.Series[int]":
    """Each play's game. In histories that were joined end to end, the numbers start again."""
    if "play" not in plays or not plays.duplicated(["game", "play"]).any():
        return plays["game"]
    starts = (plays["play"].diff() <= 0) | (plays["game"].diff() != 0)
    times = plays.groupby(["game", "play"]).size().groupby("game").max()
    if starts.sum() != times.sum():
        raise DoubtError(
            "Several games in this table have one number, and cannot be told apart. "
            "Make it with dw.history([game, game, ...]), which numbers them."
        )
    return starts.astype(int).cumsum()


def _true_or_false(outcomes: Iterable[object]) -> list[bool]:
    """The outcomes as bools, without the missing ones. Any other value, or none left, raises."""
    listed = list(outcomes) if isinstance(outcomes, Iterable) else []
    known = [outcome for outcome in listed if outcome is not pd.NA and outcome is not None]
    if not known or not all(isinstance(o, Real | np.bool_) and o in (0, 1) for o in known):
        raise DoubtError(f"outcomes must be a series of True and False, not {brief(outcomes)}.")
    return [bool(outcome) for outcome in known]
