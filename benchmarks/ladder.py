"""Measure each opponent of the ladder against three of the one below, for docs/ladder.md."""

import sys
from collections.abc import Iterator
from itertools import pairwise

import doubt_widget as dw
from benchmarks.report import Heading, Row, parts_parser, report
from doubt_widget.bots.game_loop import play_out
from doubt_widget.probability.intervals import Estimate, clustered

PRESETS = ("desconfia", "cheat")
PLAYERS = 4
SEED = 2026  # The skills were tuned on other deals.
LEAST, MOST = 0.33, 0.70


def win_rate(hero: str, rival: str, preset: str, deals: int) -> Estimate:
    """The hero's wins among three rivals, over full deals. Its seat moves on with each deal."""
    wins = []
    for deal in range(deals):
        seat = deal % PLAYERS
        bots = [hero if other == seat else rival for other in range(PLAYERS)]
        game = play_out(dw.Game(preset, PLAYERS, SEED + deal), bots, seed=SEED + deal)
        wins.append((game.winner == seat, 1))
    return clustered(wins)


def shown(estimate: Estimate) -> str:
    return f"{estimate.rate:.0%} ({estimate.low * 100:.0f}–{estimate.high * 100:.0f})"


def steps(deals: int) -> Iterator[Row]:
    yield Heading("Opponent", "Against three of", "Desconfia", "Cheat")
    for below, above in pairwise(("bluffer", *dw.bots.LADDER)):
        rates = [win_rate(above, below, preset, deals) for preset in PRESETS]
        met = None if below == "bluffer" else all(LEAST <= each.rate <= MOST for each in rates)
        yield Row(f"`{above}`", f"`{below}`", *map(shown, rates), met=met)


def main() -> int:
    parser = parts_parser("benchmarks.ladder", __doc__, ["steps"])
    parser.add_argument("--deals", type=int, default=400, help="for each figure (default: 400)")
    deals = parser.parse_args().deals
    if deals < 1:
        parser.error("--deals must be 1 or more")
    return report(steps(deals))


if __name__ == "__main__":
    sys.exit(main())
