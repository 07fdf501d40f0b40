"""An opponent's record: how often it was caught bluffing, and how often it doubts."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from doubt_widget.engine import Accepted, Doubted, Event, Played, Revealed, View
from doubt_widget.engine.errors import whole_number
from doubt_widget.probability.checks import require_view
from doubt_widget.text import plural


class Record(NamedTuple):
    """What the whole table has seen of one seat in this game."""

    plays: int
    revealed: int
    lies: int
    chances: int
    """How often it was asked whether it doubts."""
    doubts: int
    by_count: Mapping[int, tuple[int, int]]
    """For each claimed count, the lies and the plays revealed."""

    @property
    def bluff_rate(self) -> float:
        """The share of lies among its revealed plays, as if one lie and one truth came before."""
        return (self.lies + 1) / (self.revealed + 2)

    @property
    def doubt_rate(self) -> float:
        """The share of doubts among its chances, as if one doubt and three accepts came before."""
        return (self.doubts + 1) / (self.chances + 4)

    def __str__(self) -> str:
        lies = f"Caught bluffing in {self.lies} of {plural(self.revealed, 'revealed play')}"
        doubts = f"doubted at {self.doubts} of {plural(self.chances, 'chance')}"
        return (
            f"{lies if self.revealed else 'No play revealed yet'}; "
            f"{doubts if self.chances else 'no chance to doubt yet'}."
        )


NO_RECORD = Record(0, 0, 0, 0, 0, {})


class Records:
    """Every seat's record, kept up as events come."""

    def __init__(self, players: int) -> None:
        self._plays, self._chances, self._doubts = [0] * players, [0] * players, [0] * players
        self._by_count: list[dict[int, tuple[int, int]]] = [{} for _ in range(players)]
        self._claimed = 0

    def read(self, events: Iterable[Event]) -> None:
        for event in events:
            if type(event) is Accepted or type(event) is Doubted:
                self._chances[event.seat] += 1
                self._doubts[event.seat] += type(event) is Doubted
            elif type(event) is Played:
                self._plays[event.seat] += 1
                self._claimed = event.count
            elif type(event) is Revealed:
                by_count = self._by_count[event.seat]
                lies, revealed = by_count.get(self._claimed, (0, 0))
                by_count[self._claimed] = lies + (not event.truthful), revealed + 1

    def __getitem__(self, seat: int) -> Record:
        by_count = dict(sorted(self._by_count[seat].items()))
        lies, revealed = (sum(pair[i] for pair in by_count.values()) for i in (0, 1))
        chances, doubts = self._chances[seat], self._doubts[seat]
        return Record(self._plays[seat], revealed, lies, chances, doubts, by_count)


def track_record(view: View, seat: int) -> Record:
    """The record of `seat` so far."""
    records = Records(require_view(view).players)
    records.read(view.events)
    return records[whole_number(seat, "seat", 0, view.players - 1)]
