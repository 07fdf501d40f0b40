"""The people in a room: their names and tokens, and who is there now."""

from __future__ import annotations

import unicodedata
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import lru_cache
from hashlib import sha256

from doubt_widget.engine import DoubtError
from doubt_widget.room.protocol import Refusal
from doubt_widget.text import _

MAX_PLAYERS = 500
MAX_NAME = 24
MISSED_TURNS = 2  # In a row, before a stand-in stops waiting for a phone that is still connected.
_JOINERS = "\u200c\u200d"  # Persian and emoji need these, of all the invisible characters.


class RefusedError(DoubtError):
    def __init__(self, reason: Refusal, text: str) -> None:
        super().__init__(text)
        self.reason = reason


@dataclass
class Player:
    id: int
    name: str
    token_hash: str = field(default="", repr=False)  # Empty while the seat is free for any device.
    simulated: bool = False
    removed: bool = False

    @property
    def alias(self) -> str:
        return _("Player {number}").format(number=self.id)

    @property
    def is_freed(self) -> bool:
        return not (self.token_hash or self.simulated or self.removed)


class Presence:
    """Who is connected, and who has been gone for so long that no table should wait."""

    def __init__(self, clock: Callable[[], float]) -> None:
        self.connected: set[int] = set()
        self.missed_turns: Counter[int] = Counter()
        self._clock = clock
        self._expected_until: dict[int, float] = {}

    def is_connected(self, player: Player) -> bool:
        return player.simulated or player.id in self.connected

    def is_away(self, player: Player) -> bool:
        return self.missed_turns[player.id] >= MISSED_TURNS

    def is_absent(self, player: Player) -> bool:
        is_there = self.is_connected(player) or player.id in self._expected_until
        return player.removed or not is_there or self.is_away(player)

    def expect(self, player: Player, seconds: float) -> None:
        self._expected_until[player.id] = self._clock() + seconds

    def overdue(self) -> list[int]:
        """Those who have just ceased to be expected back."""
        now = self._clock()
        late = [player for player, until in self._expected_until.items() if until <= now]
        for player in late:
            del self._expected_until[player]
        return late


def hash_of(token: str) -> str:
    """Only this is stored, so that a copy of the folder gives nobody a seat."""
    return sha256(token.encode(errors="replace")).hexdigest()


def checked_name(typed: str) -> str:
    """The name as it is shown: on one line, and with nothing that could turn other text around."""
    kept = (
        letter
        for letter in unicodedata.normalize("NFC", typed)
        if letter.isspace()
        or letter in _JOINERS
        or unicodedata.category(letter) not in ("Cc", "Cf", "Cs")
    )
    name = " ".join("".join(kept).split())
    if not name_key(name):
        raise RefusedError("name", _("Type a name."))
    if len(name) > MAX_NAME:
        text = _("A name can have at most {count} characters.")
        raise RefusedError("name", text.format(count=MAX_NAME))
    return name


@lru_cache(maxsize=2 * MAX_PLAYERS)
def name_key(name: str) -> str:
    """The same for two names that differ only in case, width or spacing."""
    folded = unicodedata.normalize("NFKC", name).casefold()
    return "".join(letter for letter in folded if letter not in f" {_JOINERS}")
