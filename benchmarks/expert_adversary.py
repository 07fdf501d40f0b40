"""What a freshly trained adversary wins against the expert, and whether it is a fair test."""

from collections.abc import Iterator
from functools import partial
from statistics import fmean, stdev

import doubt_widget as dw
from benchmarks.expert_wins import (
    SEED,
    always,
    built_in,
    expert,
    games_of,
    share_won,
    with_interval,
)
from benchmarks.report import Heading, Row
from benchmarks.research import TINY_CAP, TINY_DEAL
from doubt_widget.probability.intervals import Z_95
from training.adversary import SCHEDULE, train_adversary
from training.deals import SHORT, Deal, deal
from training.league import MAX_PLAYS
from training.ppo import cpu_minutes

PRESETS = ("desconfia", "cheat")
DEALS = [each for name in PRESETS for each in (deal(name, 4), deal(name, 2, SHORT))]
# By the number of players: what it may win against experts, and must against the simple bots.
MOST_WINS, CRUSHING = {4: 0.3, 2: 0.55}, {4: 0.75, 2: 0.65}
# The simple bots and the tiny game get these shares of the budget.
FOR_SIMPLE_BOTS, FOR_THE_TINY_GAME = 0.1, 0.05
NEAR_THE_EXACT = 0.8
# A win rate near a target needs a narrow interval, and playing is cheap beside training.
MORE_GAMES = 5


def adversary(games: int, minutes: float) -> Iterator[Row]:
    yield _heading(minutes)
    for each in DEALS:
        yield _attack("expert", each, games, minutes)


def fairness(games: int, minutes: float) -> Iterator[Row]:
    yield _heading(minutes * FOR_SIMPLE_BOTS)
    for victim in ("honest", "counter"):
        for each in DEALS:
            yield _attack(victim, each, games, minutes * FOR_SIMPLE_BOTS)
    yield from _tiny_game(games, minutes * FOR_THE_TINY_GAME)


def _heading(minutes: float) -> Heading:
    wins = f"The adversary's wins, after {minutes:g} CPU-minutes"
    return Heading("Against", "Game", "Games in training", wins, "Unfinished", "Target")


def _attack(victim: str, game: Deal, games: int, minutes: float) -> Row:
    make = built_in(victim)
    start, budget = expert(game).policy.layers, cpu_minutes(minutes)
    trained = train_adversary(start, partial(make, game), {game: 1}, budget, SEED)
    hero = always(lambda: trained.player)
    results = list(games_of(hero, make, [game], MORE_GAMES * games, MAX_PLAYS))
    wins, unfinished = share_won(results), fmean(not ended.places for ended, _ in results)
    if victim == "expert":
        target = f"under {MOST_WINS[game.players]:.0%}"
        met = wins.rate < MOST_WINS[game.players]
    else:
        target = f"{CRUSHING[game.players]:.0%} or more"
        met = wins.rate >= CRUSHING[game.players]
    cells = f"`{victim}`", game, f"{trained.games:,}", with_interval(wins), f"{unfinished:.1%}"
    return Row(*cells, target, met=met)


def _tiny_game(games: int, minutes: float) -> Iterator[Row]:
    """The adversary's gain beside the exact best response's. A win is 1, and a loss -1."""
    from doubt_widget.lab.solving import exploitability, spiel_game

    tiny = spiel_game(TINY_DEAL.rules, hand_size=TINY_DEAL.hand_size, max_plays=TINY_CAP)
    schedule, start = SCHEDULE._replace(unfinished=0.5), expert(TINY_DEAL).policy.layers
    gain = f"The adversary's gain, after {minutes:g} CPU-minutes"
    yield Heading("In the tiny game, against", "Exploitability", gain)
    for victim in ("honest", "counter", "expert"):
        make, budget = built_in(victim), cpu_minutes(minutes)
        player, _ = train_adversary(
            start, partial(make, TINY_DEAL), {TINY_DEAL: 1}, budget, SEED, schedule, TINY_CAP
        )
        hero = always(lambda player=player: player)  # type: ignore[misc]
        results = games_of(hero, make, [TINY_DEAL], 50 * games, TINY_CAP)
        gains = [_gain(game, seat) for game, seat in results]
        found, margin = fmean(gains), Z_95 * stdev(gains) / len(gains) ** 0.5
        exact = exploitability(tiny, victim, samples=max(1, games // 2))
        is_near = found + margin >= NEAR_THE_EXACT * exact
        yield Row(f"`{victim}`", f"{exact:.2f}", f"{found:.2f} ± {margin:.2f}", met=is_near)


def _gain(game: dw.Game, seat: int) -> int:
    if game.winner is None:
        return 0
    return 1 if game.winner == seat else -1
