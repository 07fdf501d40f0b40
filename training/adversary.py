"""Trains a best response to a frozen player, starting from the expert's weights.

What it wins is a lower bound on how far that player can be exploited.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from random import Random
from typing import NamedTuple

from doubt_widget.bots import Bot
from doubt_widget.probability.network import Dense
from training.batched_games import Matchup, NetworkPlayer
from training.deals import Deal
from training.league import MAX_PLAYS
from training.ppo import Schedule, Trainer

SCHEDULE = Schedule(rate=(5e-4, 5e-5), entropy_bonus=(0.02, 0.003), steps=6_000, warm_up=3)
# Its victim never adapts, so once trained it has little reason to mix its choices.
TEMPERATURE = 0.25


class Adversary(NamedTuple):
    """A trained best response, and how many games it learnt from."""

    player: NetworkPlayer
    games: int


def train_adversary(
    start: Mapping[str, Sequence[Dense]],
    victim: Callable[[], Bot | NetworkPlayer],
    deals: Mapping[Deal, int],
    budget: Iterable[float],
    seed: int,
    schedule: Schedule = SCHEDULE,
    max_plays: int = MAX_PLAYS,
) -> Adversary:
    """Train the layers `start` in one seat of the `deals`, with a `victim` in each other seat."""
    trainer, rng = Trainer(start, schedule, seed), Random(seed)

    def matchups() -> Iterator[Matchup]:
        while True:
            deal = rng.choices(list(deals), list(deals.values()))[0]
            own = rng.randrange(deal.players)
            seats = [trainer.player if seat == own else victim() for seat in range(deal.players)]
            yield Matchup(deal.game(rng.getrandbits(60)), seats, max_plays)

    games = sum(1 for _ in trainer.train(matchups(), budget))
    return Adversary(NetworkPlayer(trainer.mean, TEMPERATURE), games)
