"""Measure the figures of docs/research.md: search, OpenSpiel's agents, and the solved game."""

import re
import sys
from collections.abc import Iterator
from importlib.util import find_spec
from itertools import chain
from pathlib import Path
from time import process_time
from typing import TYPE_CHECKING, Any

from benchmarks.report import Heading, Row, parts_parser, report
from doubt_widget.bots import NAMES, Bot, name_of
from doubt_widget.engine import Rules
from doubt_widget.lab.simulation import simulate
from training.deals import Deal

if TYPE_CHECKING:
    from doubt_widget.lab.openspiel import SpielGame

PAGE = Path(__file__).parent.parent / "docs" / "research.md"
SIX_CARDS = Rules(deck_ranks="J Q K", deck_suits="CD", jokers=0, max_cards=1, starter="dealer_left")
TINY_DEAL, TINY_CAP = Deal(SIX_CARDS, players=2, hand_size=2), 4
DUELS = Heading("Desconfia, hands of 5", "Games", "Won", "95% interval", "CPU a game")
LEAST_AGAINST_ISMCTS = 0.65


def example(name: str) -> Any:
    """A function from the page's code, so that what is measured is what is shown."""
    blocks = re.findall(r"```python\n(.*?)```", PAGE.read_text("utf-8"), re.S)
    names: dict[str, Any] = {}
    exec(next(block for block in blocks if f"def {name}(" in block), names)
    return names[name]


def duel(title: str, bots: list[Bot | str], games: float, least: float | None = None) -> Row:
    """How often the first of two bots wins. With `least`, that is its target."""
    games, start = 2 * max(1, round(games / 2)), process_time()
    results = simulate(bots, games=games, seed=1, hand_size=5, n_jobs=1, progress=False)
    summary, name = results.summary(), name_of(bots[0])
    won, low, high = (float(summary[column][name]) for column in ("win_rate", "low", "high"))
    cells = f"{won:.0%}", f"{low:.0%} to {high:.0%}", f"{(process_time() - start) / games:.2f} s"
    return Row(title, games, *cells, met=None if least is None else won >= least)


def search(scale: float) -> Iterator[Row]:
    yield DUELS
    yield duel("`searcher` against `counter`", [example("searcher"), "counter"], 200 * scale, 0.6)


def ismcts(scale: float) -> Iterator[Row]:
    yield DUELS
    bot = example("ismcts_bot")(_five_cards(), simulations=1000)
    yield duel("`expert` against ISMCTS", ["expert", bot], 100 * scale, LEAST_AGAINST_ISMCTS)
    yield duel("ISMCTS against `random`", [bot, "random"], 20 * scale, 0.5)


def mccfr(scale: float) -> Iterator[Row]:
    return _learner("MCCFR", "mccfr_bot", 20_000, scale)


def dqn(scale: float) -> Iterator[Row]:
    return _learner("DQN", "dqn_bot", 20_000, scale)


def _learner(title: str, function: str, rounds: int, scale: float) -> Iterator[Row]:
    start = process_time()
    bot = example(function)(_five_cards(), max(1, round(rounds * scale)))
    trained = f"{title}, trained for {(process_time() - start) / 60:.0f} CPU-minutes,"
    yield DUELS
    yield duel(f"{trained} against `random`", [bot, "random"], 400 * scale)
    yield duel(f"`expert` against {title}", ["expert", bot], 400 * scale)


def _five_cards() -> "SpielGame":
    from doubt_widget.lab.solving import spiel_game

    return spiel_game("desconfia", hand_size=5)


def solution(scale: float) -> Iterator[Row]:
    from doubt_widget.lab.solving import solve, spiel_game

    start = process_time()
    found = solve(spiel_game(SIX_CARDS, hand_size=TINY_DEAL.hand_size, max_plays=TINY_CAP))
    yield Heading("The solution", "Figure")
    yield Row("Information states", f"{len(found.policy):,}")
    yield Row("CPU time", f"{process_time() - start:.0f} s")
    yield Row("Exploitability", f"{found.exploitability:.5f}", met=found.exploitability < 0.001)
    yield Row("The leader's value", f"{found.values()[0]:+.3f}")
    for name, rate in found.rates()._asdict().items():
        yield Row(f"`{name}`", f"{rate:.2%}")


def bots(scale: float) -> Iterator[Row]:
    from doubt_widget.lab.solving import exploitability, spiel_game

    game = spiel_game(SIX_CARDS, hand_size=TINY_DEAL.hand_size, max_plays=TINY_CAP)
    yield Heading("Bot", "Exploitability")
    for name in NAMES:
        yield Row(f"`{name}`", f"{exploitability(game, name, max(1, round(200 * scale))):.2f}")


PARTS = {part.__name__: part for part in (search, ismcts, mccfr, dqn, solution, bots)}


def main() -> int:
    parser = parts_parser("benchmarks.research", __doc__, PARTS)
    parser.add_argument("--scale", type=float, default=1, help="a share of the games and samples")
    options = parser.parse_args()
    if not options.scale > 0:
        parser.error("--scale must be more than 0")
    if "dqn" in options.parts and find_spec("torch") is None:
        parser.error("the part dqn needs PyTorch: pip install torch, or name the other parts")
    return report(chain(*(PARTS[name](options.scale) for name in options.parts)))


if __name__ == "__main__":
    sys.exit(main())
