"""A round in progress: its clock, its tables, dealing them again, and seating latecomers."""

from __future__ import annotations

import logging
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from random import Random
from typing import Any

from doubt_widget.engine import RecordError
from doubt_widget.match import handle, record
from doubt_widget.match.protocol import Reply
from doubt_widget.room import tables
from doubt_widget.room.credit import credited_winner
from doubt_widget.room.roster import Roster
from doubt_widget.room.stored import StoredGame, StoredRound
from doubt_widget.room.tables import RoundTable

SECONDS_FOR_RESULT = 10.0  # A finished table is dealt again after so long,
SECONDS_FOR_OTHERS = 15.0  # and a latecomer waits at most so long for more to sit with,
SECONDS_FOR_A_GAME = 30.0  # but nothing is dealt with less of the round left than this.
SECONDS_TO_RETURN = 15.0  # Once one is back at a recovered table, it waits so long for the others.


class Round:
    """A room's latest round. Call `tick` when `next_due` comes, and `save` before any screen."""

    def __init__(
        self, stored: StoredRound, roster: Roster, clock: Callable[[], float], seed: int
    ) -> None:
        """Take up a stored round, reopening each table's latest game."""
        self.number, self.settings, self.step = stored.number, stored.settings, stored.step
        self.is_ended = stored.ended
        self.tables: list[RoundTable] = []
        self.table_of: dict[int, RoundTable] = {}
        self.problems: list[str] = []  # Of the stored games that could not be opened.
        self._roster, self._clock, self._seed = roster, clock, seed
        self._games = max((game.number for game in stored.games), default=0)
        self._last_table = max((game.table for game in stored.games), default=0)
        self._earlier_seconds = stored.seconds or 0.0
        self._running_since = None if stored.ended else clock()
        self._unseated: dict[int, float] = {}  # Who waits for a table, and since when.
        self._recovered: set[int] = set()  # Tables at which nobody is back since a restart.
        for game in stored.latest_games():
            self._recover(game)

    @property
    def seconds(self) -> float:
        """The time played so far, without pauses."""
        since = self._running_since
        return self._earlier_seconds + (0 if since is None else self._clock() - since)

    @property
    def seconds_left(self) -> float | None:
        minutes = self.settings.minutes
        return None if minutes is None else max(0.0, 60 * minutes - self.seconds)

    @property
    def is_paused(self) -> bool:
        return self._running_since is None and not self.is_ended

    @property
    def is_playing(self) -> bool:
        """Whether it goes on: until its time is up or, with no length, until every game is over."""
        is_timed = self.settings.minutes is not None
        return not self.is_ended and (is_timed or any(table.is_playing for table in self.tables))

    @property
    def may_deal(self) -> bool:
        """Whether a table can still be dealt: to latecomers, or again in a round with a length."""
        left = self.seconds_left
        is_class = self.settings.opponents is None
        return self.is_playing and is_class and (left is None or left > SECONDS_FOR_A_GAME)

    def seat(self, people: Sequence[int]) -> None:
        """Draw new tables for these players, and deal."""
        later = f" {self._games}" if self._games else ""
        rng = Random(f"round {self._seed} {self.number}{later}")
        coin = Random(f"coach {self._seed} {self.number}{later}")
        for players in tables.draw(people, self.settings.table_size, rng):
            self._last_table += 1
            coached = tables.draw_coached(players, self.settings.coach, coin)
            self._deal(self._last_table, players, coached, rng)

    def attend(self, player: int) -> None:
        """Take note that a player has come, gone, or been renamed."""
        table, presence = self.table_of.get(player), self._roster.presence
        is_connected = presence.is_connected(self._roster[player])
        if table is None:
            if is_connected:
                self._unseated.setdefault(player, self.seconds)
            else:
                self._unseated.pop(player, None)
            return
        if is_connected and table.number in self._recovered:
            self._recovered.remove(table.number)
            for other in table.seats:
                presence.expect(other, SECONDS_TO_RETURN)
        table.attend(self.is_paused)

    def handle(self, player: int, message: Any) -> Reply:
        """Carry out a message for the player's table."""
        table = self.table_of[player]
        with table.with_own_cache():
            reply = handle(table.viewers[player], message)
            table.set_deadline()
        self._note_finish(table)
        return reply

    def pause(self, is_paused: bool) -> None:
        """Stop or restart the round's clock and its tables'. An ended round ignores it."""
        if self.is_ended or is_paused == self.is_paused:
            return
        self._earlier_seconds = self.seconds
        self._running_since = None if is_paused else self._clock()
        for table in self.tables:
            table.attend(is_paused)

    def end(self) -> None:
        """Stop every table. Unfinished games stay in the store as they stand."""
        if not self.is_ended:
            self._earlier_seconds, self._running_since, self.is_ended = self.seconds, None, True
            for table in self.tables:
                table.stop()
            self.save(even_if_unchanged=True)
            self._roster.stale.add(self._roster.players)

    def next_due(self) -> float | None:
        """When `tick` next has something to do, by the clock."""
        if self._running_since is None:
            return None
        if not self.is_playing:
            return self._clock()
        moves = (table.deadline for table in self.tables if table.deadline is not None)
        return min([*moves, *(moment for moment, _do in self._timetable())], default=None)

    def tick(self) -> None:
        """Do what is due: bots' and stand-ins' moves, new deals, and the round's end."""
        if self._running_since is None:
            return
        now = self._clock()
        for moment, do in list(self._timetable()):
            if moment <= now and not self.is_ended:
                do()
        for table in self.tables:
            if table.deadline is not None and table.deadline <= now:
                self._move(table)
        if not self.is_playing:
            self.end()

    def save(self, *, even_if_unchanged: bool = False) -> None:
        """Note the games that have changed in the store, and credit any new win."""
        games = []
        for table in [table for table in self.tables if table.is_changed]:
            was_won = table.stored.winner
            games.append(game := table.to_store())
            if game.winner and not was_won:
                self._roster.wins[game.winner] += 1
        if games or even_if_unchanged:
            self._store(games)

    def _store(self, games: list[StoredGame]) -> None:
        state = self.is_ended, round(self.seconds, 3), self.step
        self._roster.store.save_round(StoredRound(self.number, self.settings, *state, games))

    def _timetable(self) -> Iterator[tuple[float, Callable[[], None]]]:
        """What is to happen to the round itself, each with its moment by the clock."""
        assert self._running_since is not None
        began = self._running_since - self._earlier_seconds
        if self.settings.minutes is not None:
            yield began + 60 * self.settings.minutes, self.end
        if not self.may_deal:
            return
        if self._unseated:
            is_full = len(self._unseated) >= self.settings.table_size
            wait = 0 if is_full else SECONDS_FOR_OTHERS
            yield began + min(self._unseated.values()) + wait, self._seat_latecomers
        for table in self.tables if self.settings.minutes else ():
            if table.over_since is not None and not table.is_deserted:
                yield (
                    began + table.over_since + SECONDS_FOR_RESULT,
                    partial(self._deal_again, table),
                )

    def _seat_latecomers(self) -> None:
        people, self._unseated = sorted(self._unseated), {}
        self.seat(people)

    def _deal_again(self, table: RoundTable) -> None:
        """Deal to the same people, each with the coach or without as before."""
        self.save()
        rng = Random(f"round {self._seed} {self.number} {self._games}")
        players = [p if p and self._roster[p].is_member else None for p in table.stored.players]
        for gone in table.seats.keys() - set(players):
            del self.table_of[gone]
        coached = tuple(seat for seat in table.stored.coached if players[seat])
        self._deal(table.number, players, coached, rng)

    def _deal(
        self, number: int, players: Sequence[int | None], coached: tuple[int, ...], rng: Random
    ) -> None:
        """Deal, store and open a new game at table `number`, and add it to its players' counts."""
        match = tables.deal(players, self.settings, rng)
        self._games += 1
        winner = credited_winner(match, players)  # With a tiny pack, the deal may decide it.
        where = self.number, self._games, number
        game = StoredGame(*where, tuple(players), coached, record.encode(match), winner)
        self._store([game])
        self._roster.games.update(filter(None, players))
        self._roster.wins.update([winner] if winner else [])
        self._open(game)

    def _recover(self, game: StoredGame) -> None:
        """Reopen a stored game after a restart. One that cannot be read is added to `problems`."""
        try:
            table = self._open(game)
        except (RecordError, ValueError, LookupError) as error:
            self.problems.append(f"{game.title}, cannot be read. {error}")
            return
        table.match.forget_time()
        self._recovered.add(table.number)

    def _open(self, game: StoredGame) -> RoundTable:
        """Make a table for a stored game and seat its players, replacing the one of its number."""
        table = RoundTable(game, self.settings, self._roster, self._clock)
        others = [other for other in self.tables if other.number != table.number]
        self.tables = sorted([*others, table], key=lambda each: each.number)
        self.table_of.update(dict.fromkeys(table.seats, table))
        if self.is_ended:
            table.stop()
        table.attend(self.is_paused)
        self._note_finish(table)
        return table

    def _move(self, table: RoundTable) -> None:
        """Make the move that is due at a table. A fault there stops that table alone."""
        match, before = table.match, len(table.match.decisions)
        try:
            with table.with_own_cache():
                match.tick()
        except Exception:
            logging.getLogger(__name__).exception("Table %d has stopped.", table.number)
            table.stop()
        for made in match.decisions[before:]:
            player = table.stored.players[made.seat]
            assert player
            self._roster.stale.add([player])  # They are told at once, even if the answer is held.
            self._roster.presence.missed_turns[player] += not made.is_answer
        table.attend(self.is_paused)
        self._note_finish(table)

    def _note_finish(self, table: RoundTable) -> None:
        if table.over_since is None and not table.is_playing:
            table.over_since = self.seconds
