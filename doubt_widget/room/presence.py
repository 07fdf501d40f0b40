"""Who is in the room just now, and whose screens must be drawn again."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterable

from doubt_widget.room.players import Player

MISSED_TURNS = 2  # In a row, before a stand-in stops waiting for a phone that is still connected.


class Presence:
    """Who is connected, and who has been gone for so long that no table should wait."""

    def __init__(self, clock: Callable[[], float]) -> None:
        self.connected: set[int] = set()
        self.missed_turns: Counter[int] = Counter()
        self._clock = clock
        self._expected_until: dict[int, float] = {}

    def is_connected(self, player: Player) -> bool:
        return player.is_member and (player.simulated or player.id in self.connected)

    def is_away(self, player: Player) -> bool:
        """Whether they have missed so many turns that a stand-in has their seat until they tap."""
        return self.missed_turns[player.id] >= MISSED_TURNS

    def is_absent(self, player: Player) -> bool:
        """Whether a stand-in has their seat, for whatever reason."""
        is_expected = player.is_member and player.id in self._expected_until
        return not (self.is_connected(player) or is_expected) or self.is_away(player)

    def expect(self, player: int, seconds: float) -> None:
        """Keep their seat for so long, though they are not connected."""
        self._expected_until[player] = self._clock() + seconds

    @property
    def next_overdue(self) -> float | None:
        return min(self._expected_until.values(), default=None)

    def overdue(self) -> list[int]:
        """Those who have just ceased to be expected back."""
        now = self._clock()
        late = [player for player, until in self._expected_until.items() if until <= now]
        for player in late:
            del self._expected_until[player]
        return late


class StaleScreens:
    """The screens that are out of date. Players' are in the order that they went stale."""

    def __init__(self) -> None:
        self.players: dict[int, None] = {}
        self.board = True

    def add(self, players: Iterable[int] = ()) -> None:
        """Mark these players' screens, and the board."""
        self.players.update(dict.fromkeys(players))
        self.board = True
