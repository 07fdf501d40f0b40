"""The expert against the sparring partners, itself and the clock."""

import time
from random import Random
from statistics import fmean

import doubt_widget as dw
from benchmarks.expert.common import (
    PRESETS,
    SEED,
    Rows,
    built_in,
    heading,
    played,
    win_rate,
    with_interval,
)
from benchmarks.sparring import SPARRING
from doubt_widget.probability.intervals import Estimate, wilson
from training.arena import Match

PLAY_LIMIT = 300


def field(games: int) -> Rows:
    yield from heading("Three copies of", "Desconfia", "Cheat")
    rates: list[list[Estimate]] = []
    for name, make in SPARRING.items():
        rates.append([win_rate(built_in("expert"), make, [rules], games) for rules in PRESETS])
        yield name, *map(with_interval, rates[-1])
    yield (
        "**Mean of those**",
        *(with_interval(_mean(column)) for column in zip(*rates, strict=True)),
    )


def _mean(estimates: tuple[Estimate, ...]) -> Estimate:
    """The pairings share their deals, so their margins are averaged: that errs on the wide side."""
    return Estimate(*map(fmean, zip(*estimates, strict=True)))


def levels(games: int) -> Rows:
    yield from heading("Level, against three `counter`", "Desconfia", "Cheat")
    for level, name in dw.bots.LEVELS.items():
        rates = (win_rate(built_in(name), built_in("counter"), [rules], games) for rules in PRESETS)
        yield f"{level} (`{name}`)", *map(with_interval, rates)


def finishing(games: int) -> Rows:
    yield from heading("Four experts", f"Finished within {PLAY_LIMIT} plays", "Median", "Longest")
    for rules in PRESETS:
        # A deal of its own for each game, as rotating four equal players would change nothing.
        deals = (Match(dw.Game(rules, seed=SEED + n), [None] * 4, PLAY_LIMIT) for n in range(games))
        ended = [match.game for match, _ in played(deals)]
        finished = sum(game.winner is not None for game in ended)
        plays = sorted(game.plays for game in ended)
        share = with_interval(Estimate(finished / games, *wilson(finished, games)))
        yield rules, share, str(plays[games // 2]), str(plays[-1])


def decision_time(games: int) -> Rows:
    yield from heading("A decision, in ms", "Mean", "Longest")
    largest = dw.Rules(decks=4, jokers=4, count_lies=True, doubters="anyone")
    tables = [(name, dw.Rules.preset(name), 4) for name in PRESETS]
    for title, rules, players in [*tables, ("four decks, count lies, ten seats", largest, 10)]:
        times = [t for n in range(max(1, games // 40)) for t in _times(dw.Game(rules, players, n))]
        yield title, f"{fmean(times):.1f}", f"{max(times):.1f}"
    stubborn = dw.Game("cheat", seed=SEED)
    while stubborn.plays < 1000:
        view = stubborn.view(stubborn.actor or 0)
        stubborn.apply(dw.Play(view.hand[0]) if view.ranks else dw.Doubt())
    late = [_times(stubborn.copy(), decisions=1)[0] for _ in range(10)]
    yield "joining a game at play 1,000", f"{fmean(late):.1f}", f"{max(late):.1f}"


def _times(game: dw.Game, decisions: int = 1000) -> list[float]:
    experts, rng = [dw.bots.get("expert") for _ in game.names], Random(SEED)
    times: list[float] = []
    while game.actor is not None and len(times) < decisions:
        view, start = game.view(game.actor), time.process_time()
        action = experts[view.seat](view, rng)
        times.append(1000 * (time.process_time() - start))
        game.apply(action)
    return times
