"""Win rates for the expert's benchmarks.

Games are played many at once, which is faster than the bot itself. A test shows that the two give
the same scores.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache
from typing import TypeAlias

import doubt_widget as dw
from doubt_widget.bots import Bot
from doubt_widget.bots.expert.player import TEMPERATURES, Family, family_of, trained
from doubt_widget.bots.game_loop import MAX_PLAYS
from doubt_widget.probability.intervals import Estimate, clustered
from training.batched_games import Matchup, NetworkPlayer, first_out, play_all
from training.deals import Deal
from training.policy import Policy

#: Makes a player for one seat of a deal.
Maker: TypeAlias = Callable[[Deal], Bot | NetworkPlayer]

SEED = 2026
GAMES_AT_ONCE = 32


def with_interval(estimate: Estimate) -> str:
    return f"{estimate.rate:.1%} ({estimate.low * 100:.0f}–{estimate.high * 100:.0f})"


def expert(deal: Deal) -> NetworkPlayer:
    return _expert_of(family_of(deal.rules, deal.players))


@cache
def _expert_of(family: Family) -> NetworkPlayer:
    return NetworkPlayer(Policy(trained(family).layers), TEMPERATURES[family])


def built_in(name: str) -> Maker:
    return expert if name == "expert" else lambda _: dw.bots.get(name)


def always(make: Callable[[], Bot | NetworkPlayer]) -> Maker:
    """The Maker of a player that is the same for every deal."""
    return lambda _: make()


def played(matchups: Iterator[Matchup]) -> Iterator[Matchup]:
    return (finished.matchup for finished in play_all(matchups, SEED, GAMES_AT_ONCE))


def games_of(
    hero: Maker, rival: Maker, deals: Sequence[Deal], games: int, max_plays: int = MAX_PLAYS
) -> Iterator[tuple[dw.Game, int]]:
    """Games of one hero among copies of a rival, each with the hero's seat.

    Each shuffle is played from every seat, and the `deals` take turns.
    """

    def matchups() -> Iterator[Matchup]:
        for number in range(-(-games // deals[0].players)):
            deal = deals[number % len(deals)]
            for own in range(deal.players):
                seats = [(hero if seat == own else rival)(deal) for seat in range(deal.players)]
                yield Matchup(deal.game(SEED + number), seats, max_plays, label=str(own))

    return ((matchup.game, int(matchup.label)) for matchup in played(matchups()))


def share_won(games: Iterable[tuple[dw.Game, int]]) -> Estimate:
    """How often the seat went out first, with an interval that allows for shared shuffles."""
    wins: dict[int | None, list[bool]] = defaultdict(list)
    for game, seat in games:
        wins[game.seed].append(first_out(game) == seat)
    return clustered((sum(shuffle), len(shuffle)) for shuffle in wins.values())


def win_rate(
    hero: Maker, rival: Maker, deal: Deal, games: int, max_plays: int = MAX_PLAYS
) -> Estimate:
    return share_won(games_of(hero, rival, [deal], games, max_plays))
