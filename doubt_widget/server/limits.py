"""What a server takes at most, and how it slows those who guess codes and keys."""

from __future__ import annotations

import asyncio
import sys
import time
from collections import deque
from contextlib import suppress
from dataclasses import dataclass, field

from doubt_widget.room.players import MAX_PLAYERS

# On Windows, `select` fails past 512 sockets, and Tornado's loop dies with it.
WINDOWS_SOCKETS = 500
WINDOWS_PLAYERS = 400
OPEN_FILES = 8192  # macOS starts a process with 256, fewer than a large class has sockets.
FILES_FOR_ROOMS = 1000  # Of those, so many are kept for stores, pipes and pages.

MOST_DELAY = 5.0  # Seconds before a wrong guess is answered, when there have been many.
WRONG_A_MINUTE = 60  # Past this, an address's guesses take turns, right or wrong,
TURN_SECONDS = 0.1  # each for so long.
MOST_ADDRESSES = 10_000


def most_players(wanted: int = MAX_PLAYERS) -> int:
    return min(wanted, WINDOWS_PLAYERS) if sys.platform == "win32" else wanted


def most_sockets() -> int:
    """How many sockets this process can hold, once it has asked the system for more."""
    if sys.platform == "win32":
        return WINDOWS_SOCKETS
    import resource

    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    if 0 <= soft < OPEN_FILES:
        with suppress(ValueError, OSError):
            wanted = OPEN_FILES if hard < 0 else min(OPEN_FILES, hard)
            resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))
            soft = wanted
    files = OPEN_FILES if soft < 0 else min(soft, OPEN_FILES)
    return files - min(FILES_FOR_ROOMS, files // 4)


@dataclass
class _Recent:
    times: deque[float] = field(default_factory=lambda: deque(maxlen=WRONG_A_MINUTE + 1))
    turn: asyncio.Lock = field(default_factory=asyncio.Lock)


class RecentEvents:
    """Counts what each address has done in the last minute, such as wrong guesses."""

    def __init__(self) -> None:
        self._by_address: dict[str, _Recent] = {}

    def count(self, address: str) -> int:
        recent, now = self._by_address.get(address), time.monotonic()
        return sum(now - then < 60 for then in recent.times) if recent else 0

    def add(self, address: str) -> None:
        """Note an event now. With too many addresses, the one quiet for longest is forgotten."""
        recent = self._by_address.pop(address, None) or _Recent()
        recent.times.append(time.monotonic())
        self._by_address[address] = recent
        if len(self._by_address) > MOST_ADDRESSES:
            del self._by_address[next(iter(self._by_address))]


class WrongGuesses(RecentEvents):
    """Slows the guessing of a secret, and shuts nobody out: a class may share one address."""

    async def take_turn(self, address: str) -> None:
        """Wait before a guess is even looked at, if its address is guessing in bulk."""
        if self.count(address) > WRONG_A_MINUTE:
            async with self._by_address[address].turn:
                await asyncio.sleep(TURN_SECONDS)

    async def punish(self, address: str) -> None:
        """Wait before a wrong guess is answered, for longer the more there have been."""
        delay = min(1 + self.count(address) / 4, MOST_DELAY)
        self.add(address)
        await asyncio.sleep(delay)
