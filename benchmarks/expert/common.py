"""What the parts of the expert's benchmark share."""

from collections.abc import Iterator, Sequence
from typing import TypeAlias

import doubt_widget as dw
from doubt_widget.bots import Bot
from doubt_widget.bots.expert.network import trained
from doubt_widget.lab.intervals import Estimate
from training.policy import Policy

Rows: TypeAlias = Iterator[Sequence[str]]

PRESETS = ("desconfia", "cheat")
SEED = 2026


def heading(*titles: str) -> Rows:
    yield titles
    yield ["---"] * len(titles)


def against_three(bot: Bot | str, rival: Bot | str, rules: str, games: int) -> Estimate:
    """The bot's win rate with the seats rotated. An unfinished game is not won."""
    results = dw.simulate(
        [bot, *[rival] * 3], rules, games=games, seed=SEED, plays=False, progress=False
    )
    row = results.summary().iloc[0]
    return Estimate(row["win_rate"], row["low"], row["high"])


def with_interval(estimate: Estimate) -> str:
    return f"{estimate.rate:.1%} ({estimate.low * 100:.0f}–{estimate.high * 100:.0f})"


def batched_expert() -> Policy:
    """The shipped weights in NumPy, for the parts that need very many games."""
    return Policy.from_layers(trained().layers)
