"""The speed and memory of the engine and the lab. docs/performance.md gives each method."""

import resource
import subprocess
import sys
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from itertools import islice
from multiprocessing import get_context
from random import Random
from statistics import fmean, median
from time import perf_counter, process_time
from typing import NamedTuple

from benchmarks.report import Row, at_least, at_most
from doubt_widget import bots
from doubt_widget.bots.game_loop import MAX_PLAYS, play_out, turns
from doubt_widget.engine import Action, Doubt, Game, Rules, View

ROUNDS = 200
ROUND_SECONDS = 0.025
LATE_MOVE = 2000
WINDOW = 200
LONG_GAMES = 100
PEER_SECONDS = 2
IMPORT_ROUNDS = 9
PEER, OURS, TABLE = "import anywidget", "import doubt_widget", "from doubt_widget import Table"

RANDOM = bots.get("random")


class Run(NamedTuple):
    games: int
    plays: bool = True
    n_jobs: int = 1
    bot: str = "counter"


class Cost(NamedTuple):
    """What a Run took. `cpu` and `megabytes` are of the calling process, without its workers."""

    wall: float
    cpu: float
    megabytes: float
    decisions: int
    plays: int


def engine(scale: float) -> Iterator[Row]:
    """The engine's speed beside OpenSpiel's. They take short turns, to share any slow spell."""
    contestants: dict[str, Callable[[Random], int]] = {
        "OpenSpiel": crazy_eights(),
        "shortcut": crazy_eights(shortcut=True),
        "Desconfia": partial(_random_game, "desconfia"),
        "Cheat": partial(_random_game, "cheat"),
    }
    rng = Random(0)
    rounds = [
        {name: rate(play, rng, ROUND_SECONDS) for name, play in contestants.items()}
        for _ in range(max(1, round(ROUNDS * scale)))
    ]
    rates = {name: fmean(measured[name] for measured in rounds) for name in contestants}
    peer, shortcut = rates.pop("OpenSpiel"), rates.pop("shortcut")
    yield Row("OpenSpiel's `crazy_eights`, random moves", _per_second(peer), "", "")
    against = f"{shortcut / peer:.2f}× OpenSpiel"
    yield Row("The same, with a shortcut for its draws", _per_second(shortcut), against, "")
    for name, ours in rates.items():
        yield at_least(f"{name}, `random` bots", _per_second(ours), ours / peer, "OpenSpiel", 1.5)


def late(scale: float) -> Iterator[Row]:
    """Whether long games slow down: the same games are timed at their start and at move 2,000."""
    rng = Random(0)
    for rules in ("Desconfia", "Cheat"):
        games = [_early_and_late(rules, rng) for _ in range(max(3, round(LONG_GAMES * scale)))]
        start, end = (WINDOW * len(games) / sum(times) for times in zip(*games, strict=True))
        measure = f"{rules} at move {LATE_MOVE:,}"
        yield at_least(measure, _per_second(end), end / start, "the game's start", 0.8)


def simulation(bot: str, games: int, target: float, scale: float) -> Iterator[Row]:
    """Desconfia among four of one bot. OpenSpiel's better rate, before or after, counts."""
    games, peer = _games(games, scale), crazy_eights()
    before = rate(peer, Random(0), PEER_SECONDS * scale)
    (cost,) = _side_by_side(Run(games, bot=bot))
    peer_rate = max(before, rate(peer, Random(0), PEER_SECONDS * scale))
    ours = cost.decisions / cost.cpu
    measure = f"{games:,} games of `{bot}` bots, with plays"
    figure = f"{_per_second(ours)}, {cost.cpu:.1f} s"
    yield at_least(measure, figure, ours / peer_rate, "OpenSpiel", target)


def counter(scale: float) -> Iterator[Row]:
    """Guards the speed of `counter`. The target leaves room for a machine's drift, and no more."""
    return simulation("counter", 10_000, 0.25, scale)


def expert(scale: float) -> Iterator[Row]:
    return simulation("expert", 400, 0.03, scale)


def endings(scale: float) -> Iterator[Row]:
    """How many games for places end. Stubborn bots might never get down to one seat."""
    games = _games(2000, scale)
    for rules in ("dubito", "verish"):
        played = (play_out(Game(rules, 4, n), ["counter"] * 4, seed=n) for n in range(games))
        share = fmean(game.winner is not None for game in played)
        measure = f"{games:,} games of {Rules.preset(rules).title}, `counter` bots"
        figure = f"{share:.1%} end within {MAX_PLAYS:,} plays"
        yield Row(measure, figure, "", "99% or more", met=share >= 0.99)


def workers(scale: float) -> Iterator[Row]:
    """The gain from two workers, by the clock and with their start included.

    Two unrelated processes with half of the games each show the most that the machine can give.
    Each way is run twice, in mirrored order, so that a drift in the machine's speed cancels.
    """
    games = _games(20_000, scale)
    ways = [[Run(games)], [Run(games, n_jobs=2)], [Run(games // 2)] * 2]
    there = [_wall(way) for way in ways]
    back = [_wall(way) for way in reversed(ways)]
    one, two, apart = map(fmean, zip(there, reversed(back), strict=True))
    figure = f"{two:.1f} s, against {one:.1f} s"
    yield at_least(f"Two workers, {games:,} games", figure, one / two, "as fast", 1.7)
    measure = "Two unrelated processes, half of them each"
    yield Row(measure, f"{apart:.1f} s", f"{one / apart:.2f}× as fast", "")


def growth(scale: float) -> Iterator[Row]:
    """Time and memory for ten times the games. Runs with and without plays go side by side."""
    few = _games(10_000, scale)
    many = 10 * few
    small, large = (_side_by_side(Run(n), Run(n, plays=False)) for n in (few, many))
    ratio = large[0].cpu / small[0].cpu
    figure = f"{large[0].cpu:.1f} s, against {small[0].cpu:.1f} s"
    yield at_most(f"{many:,} games, with plays", figure, ratio, f"the time of {few:,}", 11)
    kept = (f"with its {large[0].plays:,} plays", "without plays")
    for cost, what, limit in zip(large, kept, (1000, 300), strict=True):
        measure, figure = f"Peak memory of that run, {what}", f"{cost.megabytes:,.0f} MB"
        yield Row(measure, figure, "", f"under {limit:,} MB", met=cost.megabytes < limit)


def imports(scale: float) -> Iterator[Row]:
    """The time to import the package, and the widget, which is loaded on first use."""
    rounds = [
        [_import_seconds(statement) for statement in (PEER, OURS, TABLE)]
        for _ in range(max(1, round(IMPORT_ROUNDS * scale)))
    ]
    peer, ours, table = map(median, zip(*rounds, strict=True))
    yield at_most(f"`{OURS}`", f"{ours * 1000:.0f} ms", ours / peer, f"`{PEER}`", 1.3)
    yield Row(f"`{TABLE}`", f"{table * 1000:.0f} ms", f"{table / peer:.2f}× `{PEER}`", "")


def rate(play_game: Callable[[Random], int], rng: Random, seconds: float) -> float:
    """Decisions a second over whole games, their deals included."""
    decisions, start = 0, process_time()
    while (spent := process_time() - start) < seconds or not decisions:
        decisions += play_game(rng)
    return decisions / spent


def crazy_eights(shortcut: bool = False) -> Callable[[Random], int]:
    """OpenSpiel through its Python API, with an observation at each decision.

    Chance is sampled from `chance_outcomes()`, as it must be for a game in general. The `shortcut`
    draws from the legal actions instead, which is right only because this game has one deck.
    """
    import pyspiel

    peer = pyspiel.load_game("crazy_eights", {"players": 4})

    def play_game(rng: Random) -> int:
        state, decisions = peer.new_initial_state(), 0
        while not state.is_terminal():
            if not state.is_chance_node():
                state.observation_tensor()
                state.apply_action(rng.choice(state.legal_actions()))
                decisions += 1
            elif shortcut:
                state.apply_action(rng.choice(state.legal_actions()))
            else:
                outcomes, chances = zip(*state.chance_outcomes())  # noqa: B905 (strict is slower)
                state.apply_action(rng.choices(outcomes, chances)[0])
        return decisions

    return play_game


def _random_game(rules: str, rng: Random) -> int:
    game, bot, decisions = Game(rules, 4, rng.getrandbits(32)), RANDOM, 0
    for view in turns(game):
        game.apply(bot(view, rng))
        decisions += 1
    return decisions


def _early_and_late(rules: str, rng: Random) -> tuple[float, float]:
    """The seconds that two windows of one game took. Games that end too soon are passed over."""
    while True:
        game = Game(rules, 4, rng.getrandbits(32))
        early, _, end = (_time(game, n, rng) for n in (WINDOW, LATE_MOVE - WINDOW, WINDOW))
        if game.winner is None:
            return early, end


def _time(game: Game, moves: int, rng: Random) -> float:
    start = process_time()
    for view in islice(turns(game), moves):
        game.apply(_stubborn(view, rng))
    return process_time() - start


def _stubborn(view: View, rng: Random) -> Action:
    """The random bot, but that it doubts whoever is close to going out, which makes games last."""
    if view.claim and view.phase == "doubt" and view.hand_sizes[view.claim.seat] <= 4:
        return Doubt()
    return RANDOM(view, rng)


def _games(full: int, scale: float) -> int:
    return max(4, round(full * scale))


def _wall(runs: list[Run]) -> float:
    return fmean(cost.wall for cost in _side_by_side(*runs))


def _side_by_side(*runs: Run) -> list[Cost]:
    """Do the runs at once, each in a fresh process, so that each has its own peak memory."""
    with ProcessPoolExecutor(len(runs), get_context("spawn"), max_tasks_per_child=1) as pool:
        return list(pool.map(cost_of, runs))


def cost_of(run: Run) -> Cost:
    from joblib.externals.loky import get_reusable_executor

    from doubt_widget.lab.simulation import simulate

    games, plays, n_jobs, bot = run
    wall, cpu = perf_counter(), process_time()
    results = simulate([bot] * 4, games=games, seed=1, n_jobs=n_jobs, plays=plays)
    results.summary()
    wall, cpu = perf_counter() - wall, process_time() - cpu
    if n_jobs > 1:
        get_reusable_executor().shutdown()  # Or this process would wait for its idle workers.
    unit = 1 if sys.platform == "darwin" else 1024
    megabytes = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * unit / 1e6
    decisions, plays_made = results.games[["decisions", "plays"]].sum()
    return Cost(wall, cpu, megabytes, int(decisions), int(plays_made))


def _import_seconds(statement: str) -> float:
    program = f"from time import process_time as now; t = now(); {statement}; print(now() - t)"
    return float(subprocess.check_output([sys.executable, "-c", program]))


def _per_second(rate: float) -> str:
    return f"{round(rate, -2):,.0f} decisions/s"
