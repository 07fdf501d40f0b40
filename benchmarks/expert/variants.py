"""One expert among `counter` bots, under each house rule and at each size of table."""

from collections import defaultdict
from collections.abc import Iterator
from random import Random

import doubt_widget as dw
from benchmarks.expert.common import PRESETS, SEED, Rows, batched_expert, heading, with_interval
from doubt_widget.bots.expert.player import TEMPERATURE
from doubt_widget.lab.intervals import clustered
from doubt_widget.lab.match import MAX_PLAYS
from training.arena import Match, play_all
from training.league import draw_variant


def measure(games: int) -> Rows:
    games = games // 2
    presets = [dw.Rules.preset(name) for name in PRESETS]
    yield from heading("Variant", "`counter`'s share", "Desconfia", "Cheat")
    for key, rule in dw.HOUSE_RULES.items():
        yield (
            rule.title,
            "25%",
            *(_rate(_deals(r.with_house_rules(key), 4, games)) for r in presets),
        )
    for players in (2, 3, 5, 6, 8, 10):
        rates = (_rate(_deals(rules, players, games)) for rules in presets)
        yield f"{players} players", f"{1 / players:.0%}", *rates
    yield "The `one_card` preset", "25%", _rate(_deals(dw.Rules.preset("one_card"), 4, games)), ""
    rng = Random(SEED)
    mixed = (m for n in range(games // 2) for m in _rotations(draw_variant(rng)[0], 4, n))
    yield "Random variants", "25%", _rate(mixed), ""


def _deals(rules: dw.Rules, players: int, games: int) -> Iterator[Match]:
    for deal in range(-(-games // players)):
        yield from _rotations(rules, players, deal)


def _rotations(rules: dw.Rules, players: int, deal: int) -> Iterator[Match]:
    for seat in range(players):
        bots = [None if other == seat else dw.bots.get("counter") for other in range(players)]
        yield Match(dw.Game(rules, players, SEED + deal), bots, MAX_PLAYS, str(deal))


def _rate(matches: Iterator[Match]) -> str:
    wins: dict[str, list[bool]] = defaultdict(list)
    for match, experts in play_all(matches, batched_expert(), SEED, TEMPERATURE):
        wins[match.label].append(match.game.winner in experts)
    return with_interval(clustered((sum(deal), len(deal)) for deal in wins.values()))
