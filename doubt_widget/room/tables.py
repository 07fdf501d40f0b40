"""The tables of a round: how they are drawn, and a match with the players in its seats."""

from __future__ import annotations

import secrets
from collections import deque
from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager
from functools import cached_property
from itertools import count
from math import ceil
from random import Random

from doubt_widget.bots.game_loop import MAX_PLAYS
from doubt_widget.match import Lineup, Match, Role, TimedMatch, Viewer, record
from doubt_widget.match.decisions import taken_over
from doubt_widget.match.lineup import HUMAN
from doubt_widget.probability.inference import Inference, kept_in
from doubt_widget.room.options import RoundSettings
from doubt_widget.room.players import Player, name_key
from doubt_widget.room.store import StoredTable


def draw(
    present: Sequence[Player], absent: Sequence[Player], size: int, rng: Random
) -> list[list[Player | None]]:
    """As few tables as will do, with the present and the absent each spread evenly over them."""
    players = rng.sample(present, len(present)) + rng.sample(absent, len(absent))
    tables = ceil(len(players) / size)
    padded: list[Player | None] = [*players, *[None] * (tables * size - len(players))]
    return [rng.sample(padded[table::tables], size) for table in range(tables)]


def deal(
    number: int, players: Sequence[Player | None], settings: RoundSettings, rng: Random
) -> StoredTable:
    seats = tuple(HUMAN if player else settings.bot for player in players)
    lineup = Lineup(settings.rules, seats, _names(players), settings.hand_size, rng.getrandbits(63))
    match = Match(lineup)
    ids = tuple(player.id if player else None for player in players)
    return StoredTable(number, ids, record.encode(match), _winner(match, ids))


class RoundTable:
    """It is always made from what is stored, so a new table and a recovered one are alike."""

    def __init__(
        self,
        stored: StoredTable,
        players: Sequence[Player | None],
        settings: RoundSettings,
        clock: Callable[[], float],
    ) -> None:
        self.stored, self.number, self.players = stored, stored.number, tuple(players)
        self.key = secrets.token_hex(4)
        self.match = TimedMatch(*stored.saved(), settings.timing(), clock)
        self.stored_revision = self.match.revision
        self.viewers = {
            p.id: Viewer(self.match, Role.PLAYER, n, settings.for_match())
            for n, p in enumerate(players)
            if p
        }
        self.is_stopped = False  # For good, before its game was over.
        self.is_dormant = False  # Recovered from the store, and none of its people is back yet.
        self.deadline: float | None = None  # The match's, kept because it is asked for so often.
        self._inferences: deque[Inference] = deque(maxlen=2 * len(players))
        self.show_names()

    @cached_property
    def onlooker(self) -> Viewer:
        return Viewer(self.match, Role.HOST)

    @property
    def people(self) -> list[Player]:
        return [player for player in self.players if player]

    @property
    def is_playing(self) -> bool:
        return not (self.is_stopped or self.match.is_over)

    @property
    def seconds_waited(self) -> float:
        """For people, since a bot's time is not stored. A claim counts until its last answer."""
        return sum({made.move: made.seconds or 0 for made in self.match.decisions}.values())

    def with_own_cache(self) -> AbstractContextManager[None]:
        """Enter it for whatever may work out odds, so that no seat's count starts over."""
        return kept_in(self._inferences)

    def show_names(self) -> None:
        self.match.rename(_names(self.players))

    def stop(self) -> None:
        self.is_stopped, self.deadline = not self.match.is_over, None

    def set_deadline(self) -> None:
        # Stand-ins and bots may never finish, and must not play all night.
        is_deserted = self.match.absent >= set(self.match.people_in)
        is_endless = is_deserted and self.match.game.plays >= MAX_PLAYS
        is_held = self.is_stopped or self.is_dormant or is_endless
        self.deadline = None if is_held else self.match.deadline

    def to_store(self) -> StoredTable:
        self.stored_revision = self.match.revision
        winner = _winner(self.match, self.stored.players)
        return self.stored._replace(record=record.encode(self.match), winner=winner)


def _names(players: Sequence[Player | None]) -> tuple[str, ...]:
    """A name that the teacher removed leaves the table too."""
    taken = {name_key(player.name) for player in players if player}
    bots = (name for number in count(1) if name_key(name := f"Bot {number}") not in taken)
    return tuple(next(bots) if p is None else p.alias if p.removed else p.name for p in players)


def _winner(match: Match, players: Sequence[int | None]) -> int | None:
    """A win is not a person's if a stand-in made most of the seat's plays."""
    seat = match.game.winner
    return None if seat is None or seat in taken_over(match.decisions) else players[seat]
