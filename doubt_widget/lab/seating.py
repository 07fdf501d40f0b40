"""Who sits where: balanced tables, and every deal played from every seat."""

from collections.abc import Iterator, Sequence
from itertools import combinations
from random import Random
from typing import NamedTuple, TypeVar

T = TypeVar("T")


class Fixture(NamedTuple):
    """One game to be played. `entries[seat]` is the entry that takes the seat."""

    number: int
    deal: int
    seed: int
    entries: tuple[int, ...]
    bot_seed: str

    def seated(self, by_entry: Sequence[T]) -> list[T]:
        """The entries' bots or names, in the order of the seats."""
        return [by_entry[entry] for entry in self.entries]


def schedule(entries: int, players: int, games: int, seed: int) -> Iterator[Fixture]:
    """The fixtures of `games` games. A longer schedule begins with a shorter one.

    Each deal is played once for each seat: the same cards, with the table turned by one.
    """
    cards = Random(f"cards {seed}")
    tables = _tables(entries, players, Random(f"tables {seed}"))
    for deal, first in enumerate(range(0, games, players)):
        table = next(tables)
        deal_seed = cards.getrandbits(48)  # Small enough to survive JSON and spreadsheets.
        for turn, number in enumerate(range(first, min(first + players, games))):
            yield Fixture(number, deal, deal_seed, table[turn:] + table[:turn], f"{seed} {number}")


def _tables(entries: int, players: int, rng: Random) -> Iterator[tuple[int, ...]]:
    """Tables at which all entries play equally often, and all pairs meet about equally often.

    After the first, their order is shuffled too, because it matters who sits next to whom.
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
