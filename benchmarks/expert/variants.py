"""One expert among `counter` bots, under each house rule and at each size of table."""

from random import Random

import doubt_widget as dw
from benchmarks.expert.common import PRESETS, SEED, Rows, built_in, heading, win_rate, with_interval
from training.league import draw_variant


def measure(games: int) -> Rows:
    games = max(1, games // 4)

    def rate(*variants: dw.Rules, players: int = 4) -> str:
        bots = built_in("expert"), built_in("counter")
        return with_interval(win_rate(*bots, variants, games, players))

    presets = [dw.Rules.preset(name) for name in PRESETS]
    yield from heading("Variant", "`counter`'s share", "Desconfia", "Cheat")
    for key, rule in dw.HOUSE_RULES.items():
        yield rule.title, "25%", *(rate(rules.with_house_rules(key)) for rules in presets)
    for players in (2, 3, 6, 10):
        rates = (rate(rules, players=players) for rules in presets)
        yield f"{players} players", f"{1 / players:.0%}", *rates
    yield "The `one_card` preset", "25%", rate(dw.Rules.preset("one_card")), ""
    rng = Random(SEED)
    yield "Random variants", "25%", rate(*(draw_variant(rng)[0] for _ in range(games))), ""
