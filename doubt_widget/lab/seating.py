"""Who sits where: balanced tables, and every deal played from every seat."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations
from random import Random, SystemRandom
from typing import NamedTuple, TypeVar

from doubt_widget.engine import Game, Rules
from doubt_widget.engine.opening import checked_seed
from doubt_widget.errors import whole_number

T = TypeVar("T")

MOST_GAMES = 10_000_000


class Fixture(NamedTuple):
    """One game: its cards and who sits where. `entries[seat]` is the entry in that seat."""

    number: int
    deal: int
    seed: int | None
    entries: tuple[int, ...]
    bot_seed: str = ""

    def seated(self, by_entry: Sequence[T]) -> list[T]:
        """The entries' bots or names, in the order of the seats."""
        return [by_entry[entry] for entry in self.entries]


@dataclass(frozen=True)
class Schedule:
    """The fixtures of `games` games. A longer schedule begins with a shorter one.

    Each deal is played once for each seat: the same cards, with the table turned by one.
    """

    entries: int
    players: int
    games: int
    seed: int

    def __iter__(self) -> Iterator[Fixture]:
        """Each game's fixture. A deal is repeated with its table turned one seat each time."""
        players, seed = self.players, self.seed
        cards = Random(f"cards {seed}")
        tables = _tables(self.entries, players, Random(f"tables {seed}"))
        for deal, first in enumerate(range(0, self.games, players)):
            table = next(tables)
            deal_seed = cards.getrandbits(48)  # Small enough to survive JSON and spreadsheets.
            for turn, number in enumerate(range(first, min(first + players, self.games))):
                turned = table[turn:] + table[:turn]
                yield Fixture(number, deal, deal_seed, turned, f"{seed} {number}")


def schedule(entries: int, players: int, games: int, seed: int | None) -> Schedule:
    """The schedule for a user's `games` and `seed`, both checked. A missing seed is drawn."""
    seed = SystemRandom().getrandbits(32) if seed is None else checked_seed(seed)
    return Schedule(entries, players, whole_number(games, "games", 1, MOST_GAMES), seed)


def checked_deal(
    rules: Rules | str, players: int, hand_size: int | None
) -> tuple[Rules, int | None]:
    """A user's `rules` and `hand_size`, refused at once if the engine cannot deal them."""
    game = Game(rules, players, 0, hand_size=hand_size)
    return game.rules, None if hand_size is None else int(hand_size)


def _tables(entries: int, players: int, rng: Random) -> Iterator[tuple[int, ...]]:
    """The entries at each table in turn, so that all play and meet about equally often.

    After the first table their order is shuffled too, because it matters who sits next to whom.
    """
    played = [0] * entries
    met = [[0] * entries for _ in range(entries)]
    table = list(range(players))
    while True:
        yield tuple(table)
        if entries > players:
            for entry in table:
                played[entry] += 1
            for one, other in combinations(table, 2):
                met[one][other] += 1
                met[other][one] += 1
            table = _most_due(played, met, players, rng)
        rng.shuffle(table)


def _most_due(played: list[int], met: list[list[int]], players: int, rng: Random) -> list[int]:
    """Seat those who have played least, and among them those who have met least."""
    waiting = rng.sample(range(len(played)), len(played))
    table: list[int] = []
    for _ in range(players):
        entry = min(waiting, key=lambda e: (played[e], sum(met[e][other] for other in table)))
        waiting.remove(entry)
        table.append(entry)
    return table
