"""The events of a game so far, in full and as each seat saw them."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import cache
from itertools import islice
from typing import overload

from doubt_widget.engine.events import Dealt, Event, Played, Took

# Face-down events repeat, and finding one again is cheaper than making it.
_unseen_play, _unseen_take, _unseen_deal = cache(Played), cache(Took), cache(Dealt)
_WITH_HIDDEN_CARDS = frozenset({Dealt, Played, Took})


class EventLog(Sequence[Event]):
    """The events up to one moment. It never changes, and is made in constant time.

    It is a window on a list that only ever grows.
    """

    __slots__ = ("_items", "_journal", "_length")

    def __init__(self, items: list[Event]) -> None:
        self._items = items
        self._length = len(items)

    def continues(self, earlier: EventLog) -> bool:
        """Whether this is known, in constant time, to be `earlier` carried on.

        It is False after an undo, and for another game or seat.
        """
        return self._items is earlier._items and self._length >= earlier._length

    def since(self, earlier: EventLog) -> list[Event] | None:
        """The events after `earlier`, or None unless this `continues` it."""
        if self._items is earlier._items and self._length >= earlier._length:
            return self._items[earlier._length : self._length]
        return None

    def as_journal(self, players: int) -> Journal:
        """A new journal of these events. A search asks for thousands, so it copies the first."""
        if not hasattr(self, "_journal"):
            self._journal = Journal.of(self, players)
        return self._journal.first(self._length)

    def __len__(self) -> int:
        return self._length

    @overload
    def __getitem__(self, index: int) -> Event: ...
    @overload
    def __getitem__(self, index: slice) -> list[Event]: ...
    def __getitem__(self, index: int | slice) -> Event | list[Event]:
        if isinstance(index, slice):
            start, stop, step = index.indices(self._length)
            if step > 0:
                return self._items[start:stop:step]
            return [self._items[i] for i in range(start, stop, step)]
        if not -self._length <= index < self._length:
            raise IndexError(f"There is no event {index}: the log has {self._length}.")
        return self._items[index % self._length]

    def __iter__(self) -> Iterator[Event]:
        return islice(self._items, self._length)

    def __reversed__(self) -> Iterator[Event]:
        return map(self._items.__getitem__, range(self._length - 1, -1, -1))

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, EventLog | list | tuple):
            return NotImplemented
        return len(other) == self._length and list(other) == self[:]

    def __hash__(self) -> int:
        return hash(tuple(self))

    def __reduce__(self) -> tuple[type[EventLog], tuple[list[Event]]]:
        return EventLog, (self[:],)

    def __repr__(self) -> str:
        return f"<{self._length} events>"


class Journal:
    """Writes each event down once in full, and once for each seat as that seat sees it."""

    __slots__ = ("by_seat", "full")

    def __init__(self, full: list[Event], by_seat: list[list[Event]]) -> None:
        self.full, self.by_seat = full, by_seat

    @classmethod
    def of(cls, events: Sequence[Event], players: int) -> Journal:
        journal = cls([], [[] for _ in range(players)])
        journal.write(events)
        return journal

    def write(self, events: Sequence[Event]) -> None:
        """Add events to the full log and to each seat's, without the cards that it cannot see."""
        self.full += events
        logs = self.by_seat
        for event in events:
            if type(event) not in _WITH_HIDDEN_CARDS:
                for log in logs:
                    log.append(event)
                continue
            if type(event) is Played:
                seat, rank, count, _, _ = event
                unseen: Event = _unseen_play(seat, rank, count, None)
            elif type(event) is Took:
                unseen = _unseen_take(seat := event.seat, event.count, None)
            elif type(event) is Dealt:
                unseen = _unseen_deal(seat := event.seat, None, event.count)
            for log in logs:
                log.append(unseen)
            logs[seat][-1] = event

    def first(self, length: int) -> Journal:
        """A copy of the first events. The lists are never cut, as earlier Views look at them."""
        return Journal(self.full[:length], [log[:length] for log in self.by_seat])
