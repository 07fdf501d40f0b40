"""Desconfia among four `counter` bots. Each run has a fresh process, and so its own peak memory."""

import resource
import sys
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from random import Random
from statistics import fmean
from time import perf_counter, process_time
from typing import NamedTuple

from benchmarks.speed.decisions import crazy_eights, rate
from benchmarks.speed.report import Row, at_least, at_most, per_second

PEER_SECONDS = 2


class Order(NamedTuple):
    games: int
    plays: bool = True
    n_jobs: int = 1


class Cost(NamedTuple):
    """`cpu` and `megabytes` are of the calling process, so they leave out any workers."""

    wall: float
    cpu: float
    megabytes: float
    decisions: int
    plays: int


def counter(scale: float) -> Iterator[Row]:
    """OpenSpiel is timed before and after, and its better rate is the one to meet."""
    games, peer = _games(10_000, scale), crazy_eights()
    before = rate(peer, Random(0), PEER_SECONDS * scale)
    (cost,) = _side_by_side(Order(games))
    peer_rate = max(before, rate(peer, Random(0), PEER_SECONDS * scale))
    ours = cost.decisions / cost.cpu
    measure = f"{games:,} games of `counter` bots, with plays"
    figure = f"{per_second(ours)}, {cost.cpu:.1f} s"
    yield at_least(measure, figure, ours / peer_rate, "OpenSpiel", 0.25)


def workers(scale: float) -> Iterator[Row]:
    """By the clock, with the workers' start included.

    Two unrelated processes with half of the games each show the most that the machine can give.
    Each way is run twice, in mirrored order, so that a drift in the machine's speed cancels.
    """
    games = _games(20_000, scale)
    ways = [[Order(games)], [Order(games, n_jobs=2)], [Order(games // 2)] * 2]
    there = [_wall(way) for way in ways]
    back = [_wall(way) for way in reversed(ways)]
    one, two, apart = map(fmean, zip(there, reversed(back), strict=True))
    figure = f"{two:.1f} s, against {one:.1f} s"
    yield at_least(f"Two workers, {games:,} games", figure, one / two, "as fast", 1.7)
    measure = "Two unrelated processes, half of them each"
    yield Row(measure, f"{apart:.1f} s", f"{one / apart:.2f}× as fast")


def growth(scale: float) -> Iterator[Row]:
    """The runs with and without plays share the machine, at both sizes alike, to halve the wait."""
    few = _games(10_000, scale)
    many = 10 * few
    small, large = (_side_by_side(Order(n), Order(n, plays=False)) for n in (few, many))
    ratio = large[0].cpu / small[0].cpu
    figure = f"{large[0].cpu:.1f} s, against {small[0].cpu:.1f} s"
    yield at_most(f"{many:,} games, with plays", figure, ratio, f"the time of {few:,}", 11)
    kept = (f"with its {large[0].plays:,} plays", "without plays")
    for cost, what, limit in zip(large, kept, (1000, 300), strict=True):
        measure, figure = f"Peak memory of that run, {what}", f"{cost.megabytes:,.0f} MB"
        yield Row(measure, figure, "", f"under {limit:,} MB", cost.megabytes < limit)


def _games(full: int, scale: float) -> int:
    return max(4, round(full * scale))


def _wall(orders: list[Order]) -> float:
    return fmean(cost.wall for cost in _side_by_side(*orders))


def _side_by_side(*orders: Order) -> list[Cost]:
    with ProcessPoolExecutor(len(orders), get_context("spawn"), max_tasks_per_child=1) as pool:
        return list(pool.map(cost_of, orders))


def cost_of(order: Order) -> Cost:
    from joblib.externals.loky import get_reusable_executor

    from doubt_widget.lab.simulation import simulate

    games, plays, n_jobs = order
    wall, cpu = perf_counter(), process_time()
    results = simulate(["counter"] * 4, games=games, seed=1, n_jobs=n_jobs, plays=plays)
    results.summary()
    wall, cpu = perf_counter() - wall, process_time() - cpu
    if n_jobs > 1:
        get_reusable_executor().shutdown()  # Or this process would wait for its idle workers.
    unit = 1 if sys.platform == "darwin" else 1024
    megabytes = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * unit / 1e6
    decisions, plays_made = results.games[["decisions", "plays"]].sum()
    return Cost(wall, cpu, megabytes, int(decisions), int(plays_made))
