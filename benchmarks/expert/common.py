"""What the parts of the expert's benchmark share.

Games are played with the shipped weights in NumPy, many at once, which is several times as fast
as the bot itself. A test shows that the two give the same scores.
"""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from typing import TypeAlias

import doubt_widget as dw
from doubt_widget.bots import Bot
from doubt_widget.bots.expert.network import trained
from doubt_widget.bots.expert.player import TEMPERATURE
from doubt_widget.bots.game_loop import MAX_PLAYS
from doubt_widget.probability.intervals import Estimate, clustered
from training.arena import Finished, Match, play_all
from training.policy import Policy

Rows: TypeAlias = Iterator[Sequence[str]]
Maker: TypeAlias = Callable[[], Bot | None]  # None stands for the expert.

PRESETS = ("desconfia", "cheat")
SEED = 2026


def heading(*titles: str) -> Rows:
    yield titles
    yield ["---"] * len(titles)


def with_interval(estimate: Estimate) -> str:
    return f"{estimate.rate:.1%} ({estimate.low * 100:.0f}–{estimate.high * 100:.0f})"


def built_in(name: str) -> Maker:
    return lambda: None if name == "expert" else dw.bots.get(name)


def played(matches: Iterator[Match], width: int = 64) -> Iterator[Finished]:
    return play_all(matches, Policy.from_layers(trained().layers), SEED, TEMPERATURE, width)


def win_rate(
    hero: Maker, rival: Maker, variants: Sequence[dw.Rules | str], games: int, players: int = 4
) -> Estimate:
    """One hero among copies of a rival, in every seat of each deal. The variants take turns."""
    matches = (
        Match(
            dw.Game(variants[deal % len(variants)], players, SEED + deal),
            [hero() if other == seat else rival() for other in range(players)],
            MAX_PLAYS,
            label=str(seat),
        )
        for deal in range(-(-games // players))
        for seat in range(players)
    )
    wins: dict[int | None, list[bool]] = defaultdict(list)
    for match, _ in played(matches):
        wins[match.game.seed].append(match.game.winner == int(match.label))
    return clustered((sum(deal), len(deal)) for deal in wins.values())
