"""Measure the figures of docs/research.md: the search bot, and the solved game."""

import re
import sys
from collections.abc import Iterator
from itertools import chain
from pathlib import Path
from time import process_time
from typing import Any

from benchmarks.report import Heading, Row, parts_parser, report
from doubt_widget.bots import NAMES
from doubt_widget.engine import Rules
from doubt_widget.lab.simulation import simulate

PAGE = Path(__file__).parent.parent / "docs" / "research.md"
SIX_CARDS = Rules(deck_ranks="J Q K", deck_suits="CD", jokers=0, max_cards=1, starter="dealer_left")


def search(scale: float) -> Iterator[Row]:
    """The page's first example is the bot, so that what is measured is what is shown."""
    example: dict[str, Any] = {}
    exec(re.findall(r"```python\n(.*?)```", PAGE.read_text("utf-8"), re.S)[0], example)
    yield Heading("Desconfia, hands of 5", "Games", "Won", "95% interval", "CPU a game")
    games, start = 2 * max(1, round(100 * scale)), process_time()
    results = simulate([example["searcher"], "counter"], games=games, seed=1, hand_size=5)
    won, low, high = results.summary()[["win_rate", "low", "high"]].iloc[0]
    seconds = f"{(process_time() - start) / games:.1f} s"
    against = "`searcher` against `counter`"
    yield Row(against, games, f"{won:.0%}", f"{low:.0%} to {high:.0%}", seconds, met=low > 0.5)


def solution(scale: float) -> Iterator[Row]:
    from doubt_widget.lab.solving import solve, spiel_game

    start = process_time()
    found = solve(spiel_game(SIX_CARDS, hand_size=2, max_plays=4))
    yield Heading("The solution", "Figure")
    yield Row("Information states", f"{len(found.policy):,}")
    yield Row("CPU time", f"{process_time() - start:.0f} s")
    yield Row("Exploitability", f"{found.exploitability:.5f}", met=found.exploitability < 0.001)
    yield Row("The leader's value", f"{found.values()[0]:+.3f}")
    for name, rate in found.rates()._asdict().items():
        yield Row(f"`{name}`", f"{rate:.2%}")


def bots(scale: float) -> Iterator[Row]:
    from doubt_widget.lab.solving import exploitability, spiel_game

    game = spiel_game(SIX_CARDS, hand_size=2, max_plays=4)
    yield Heading("Bot", "Exploitability")
    for name in NAMES:
        yield Row(f"`{name}`", f"{exploitability(game, name, max(1, round(200 * scale))):.2f}")


PARTS = {part.__name__: part for part in (search, solution, bots)}


def main() -> int:
    parser = parts_parser("benchmarks.research", __doc__, PARTS)
    parser.add_argument("--scale", type=float, default=1, help="a share of the games and samples")
    options = parser.parse_args()
    if not options.scale > 0:
        parser.error("--scale must be more than 0")
    return report(chain(*(PARTS[name](options.scale) for name in options.parts)))


if __name__ == "__main__":
    sys.exit(main())
