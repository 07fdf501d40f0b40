"""All that happens in a room, with no socket and no thread. What is shown is stored first."""

from __future__ import annotations

import gc
import secrets
import time
from collections.abc import Iterable
from dataclasses import replace
from random import Random
from typing import Any

from doubt_widget.engine import DoubtError, RecordError
from doubt_widget.errors import is_between
from doubt_widget.match import handle
from doubt_widget.match.protocol import Reply
from doubt_widget.room import tables
from doubt_widget.room.live_quiz import LAST_STEP, LiveQuiz
from doubt_widget.room.options import Options, RoundSettings
from doubt_widget.room.players import (
    MAX_PLAYERS,
    Player,
    Presence,
    RefusedError,
    checked_name,
    hash_of,
    name_key,
)
from doubt_widget.room.store import Store, StoredRound, StoredTable, read_room
from doubt_widget.room.tables import RoundTable
from doubt_widget.text import _

SECONDS_TO_RELOAD = 3.0  # A table waits so long for a phone that has dropped,
SECONDS_TO_RETURN = 15.0  # and so long for the others once one is back at a recovered table.


class RoomState:
    """Screens learn what to redraw from `stale_players` and `is_board_stale`."""

    def __init__(self, store: Store, options: Options) -> None:
        self.store, self.options = store, options
        stored = read_room(store.folder)
        self.players, self.wins = stored.players, stored.wins()
        self.quizzes = stored.quizzes
        self.round: StoredRound | None = None  # Without its tables, which are in `tables`.
        self.tables: list[RoundTable] = []
        self.table_of: dict[int, RoundTable] = {}
        self.presence = Presence(self.clock)
        self.warning: str | None = None
        self.stale_players: set[int] = set()
        self.is_board_stale = True
        self.clock_ahead = 0.0  # For a simulation, which moves the clock on.
        self._round_began = self._paused_at = self.clock()
        if stored.rounds:
            self._seat(stored.rounds[-1], is_recovered=True)
            self._round_began -= max((table.seconds_waited for table in self.tables), default=0)
        store.save_options(options)

    def clock(self) -> float:
        return time.monotonic() + self.clock_ahead

    @property
    def members(self) -> list[Player]:
        return [player for player in self.players.values() if not player.removed]

    @property
    def quiz(self) -> LiveQuiz | None:
        """The one that is running."""
        return self.quizzes[-1] if self.quizzes and not self.quizzes[-1].ended else None

    @property
    def rounds(self) -> int:
        return self.round.number if self.round else 0

    @property
    def round_seconds(self) -> float:
        """Less its pauses. A room that is opened again goes on from its longest game."""
        return (self._paused_at if self.options.paused else self.clock()) - self._round_began

    @property
    def is_playing(self) -> bool:
        return any(table.is_playing for table in self.tables)

    def configure(self, **changes: Any) -> None:
        options = replace(self.options, **changes)
        self.store.save_options(options)
        self.options = options
        self.redraw(self.players if changes.keys() & {"hide_names", "language"} else ())

    def redraw(self, players: Iterable[int] = ()) -> None:
        self.stale_players.update(players)
        self.is_board_stale = True

    def join(self, typed_name: str) -> tuple[Player, str]:
        """A new player, or one whose seat was freed under that name, and their token."""
        name, token = checked_name(typed_name), secrets.token_urlsafe(24)
        player = self._named(name)
        if player and player.is_freed:
            self._change(player, token_hash=hash_of(token))
            return player, token
        if self.options.locked:
            raise RefusedError("locked", _("This room is locked. Ask the teacher to unlock it."))
        return self.add_player(name, token_hash=hash_of(token)), token

    def add_player(self, name: str, *, simulated: bool = False, token_hash: str = "") -> Player:
        if len(self.members) >= MAX_PLAYERS:
            text = _("This room is full: it takes {count} players.")
            raise RefusedError("full", text.format(count=MAX_PLAYERS))
        name = checked_name(name)
        if self._named(name):
            text = _("That name is taken. If it was you, ask the teacher to free your seat.")
            raise RefusedError("name", text)
        player = Player(len(self.players) + 1, name, token_hash, simulated)
        self.store.save_player(player)
        self.players[player.id] = player
        self.redraw([player.id])
        return player

    def with_token(self, token: str) -> Player:
        wanted = hash_of(token)
        for player in self.members:
            if player.token_hash == wanted:
                return player
        raise RefusedError("token", _("This room does not know you. Join it again."))

    def rename(self, player: Player, name: str) -> None:
        name = checked_name(name)
        if self._named(name) not in (None, player):
            raise DoubtError(_("Another player has that name."))
        self._change(player, name=name)

    def remove(self, player: Player) -> None:
        self._change(player, removed=True, token_hash="")

    def free(self, player: Player) -> None:
        self._change(player, token_hash="")

    def _named(self, name: str) -> Player | None:
        key = name_key(name)
        return next((player for player in self.members if name_key(player.name) == key), None)

    def _change(self, player: Player, **changes: Any) -> None:
        self.store.save_player(replace(player, **changes))
        vars(player).update(changes)
        self.redraw([player.id])
        if table := self.table_of.get(player.id):
            table.show_names()
            self.redraw(table.viewers)
            self._note_presence(player)

    def connect(self, player: Player) -> None:
        self.presence.connected.add(player.id)
        table = self.table_of.get(player.id)
        if table and table.is_dormant:
            table.is_dormant = False
            table.match.pause(self.options.paused)
            for other in table.people:
                self.presence.expect(other, SECONDS_TO_RETURN)
        self.come_back(player)

    def disconnect(self, player: Player) -> None:
        self.presence.connected.discard(player.id)
        self.presence.expect(player, SECONDS_TO_RELOAD)
        self.redraw()

    def come_back(self, player: Player) -> None:
        del self.presence.missed_turns[player.id]
        self.redraw([player.id])
        self._note_presence(player)

    def _note_presence(self, player: Player) -> None:
        self.redraw()
        if table := self.table_of.get(player.id):
            seats = [(seat, p) for seat, p in enumerate(table.players) if p]
            table.match.attend(
                (seat for seat, p in seats if self.presence.is_connected(p)),
                (seat for seat, p in seats if self.presence.is_absent(p)),
            )
            table.set_deadline()

    def start(self, settings: RoundSettings) -> None:
        """End whatever is going on, and seat everyone afresh."""
        if not self.members:
            raise DoubtError(_("Nobody has joined yet."))
        number = self.rounds + 1
        rng = Random(f"round {self.options.seed} {number}")
        present = list(filter(self.presence.is_connected, self.members))
        absent = [player for player in self.members if not self.presence.is_connected(player)]
        drawn = enumerate(tables.draw(present, absent, settings.table_size, rng), 1)
        dealt = [tables.deal(table, players, settings, rng) for table, players in drawn]
        self.end()
        stored = StoredRound(number, settings, False, dealt)
        self.store.save_round(stored)
        self.wins.update(table.winner for table in dealt if table.winner)
        self.presence.missed_turns.clear()
        self._round_began = self.clock()
        self._seat(stored)
        if number > 1:
            gc.collect()  # The old tables are full of cycles, and nobody is playing just now.

    def end(self) -> None:
        """End the round or the quiz. Unfinished games stay in the store as they stand."""
        self.save()
        if self.round and not self.round.ended:
            ended = self.round._replace(ended=True)
            self.store.save_round(ended)
            self.round = ended
            for table in self.tables:
                table.stop()
        if self.quiz:
            self._save_quiz(replace(self.quiz, ended=True))
        self.pause(False)

    def pause(self, is_paused: bool) -> None:
        if is_paused != self.options.paused:
            self._round_began, self._paused_at = self.clock() - self.round_seconds, self.clock()
            self.configure(paused=is_paused)
            self.warning = None
            self._set_clocks()
        self.redraw(self.players)

    def _set_clocks(self) -> None:
        for table in self.tables:
            table.match.pause(self.options.paused)
            table.set_deadline()

    def _seat(self, stored: StoredRound, *, is_recovered: bool = False) -> None:
        self.round, self.table_of = stored._replace(tables=[]), {}
        self.tables = [self._open_table(table, is_recovered) for table in stored.tables]
        self.redraw(self.players)

    def _open_table(self, stored: StoredTable, is_recovered: bool = False) -> RoundTable:
        assert self.round
        players = [self.players[player] if player else None for player in stored.players]
        table = RoundTable(stored, players, self.round.settings, self.clock)
        if self.round.ended:
            table.stop()
        table.is_dormant = is_recovered and not any(map(self.presence.is_connected, table.people))
        table.match.pause(self.options.paused)
        table.match.follow(lambda events: self.redraw(table.viewers))
        self.table_of.update(dict.fromkeys(table.viewers, table))
        self._note_presence(table.people[0])
        return table

    def table_on_phone(self, player: Player) -> RoundTable | None:
        table = self.table_of.get(player.id)
        return None if table is None or table.is_stopped or self.quiz else table

    def handle(self, player: Player, message: Any) -> Reply:
        """Carry out a message for the player's table. The sender's screen is always redrawn."""
        table = self.table_of[player.id]
        if self.presence.missed_turns[player.id] and message["type"] != "ping":
            self.come_back(player)
        self.redraw([player.id])
        if message["type"] == "grade":  # It would hold up other tables, so `Reviews` does it.
            return {"id": message.get("id", "")}
        with table.with_own_cache():
            reply = handle(table.viewers[player.id], message)
            table.set_deadline()
        return reply

    def due(self) -> list[RoundTable]:
        for player in self.presence.overdue():
            self._note_presence(self.players[player])
        now = self.clock()
        return [table for table in self.tables if table.deadline and table.deadline <= now]

    def tick(self, table: RoundTable) -> None:
        """Make the move that is due at the table: a bot's, or a stand-in's."""
        if table.deadline is None or table not in self.tables:
            return
        match, before = table.match, len(table.match.decisions)
        with table.with_own_cache():
            match.tick()
            for decision in match.decisions[before:]:
                player = table.players[decision.seat]
                if player and decision.kind in ("play", "pass"):
                    self.presence.missed_turns[player.id] += 1
                    self._note_presence(player)
            table.set_deadline()

    def save(self) -> None:
        """Call it before any screen shows a move. Moves that cannot be stored are taken back."""
        changed = [table for table in self.tables if table.match.revision != table.stored_revision]
        if not (changed and self.round):
            return
        saved = [table.to_store() for table in changed]
        try:
            self.store.save_round(self.round._replace(tables=saved))
        except RecordError as error:
            self.warning = f"{error} The game is paused, and no move that was shown is lost."
            self.options, self._paused_at = replace(self.options, paused=True), self.clock()
            for table in changed:
                self.tables[table.number - 1] = self._open_table(table.stored)
            self._set_clocks()
            self.redraw(self.players)
            return
        for table, stored in zip(changed, saved, strict=True):
            if stored.winner and not table.stored.winner:
                self.wins[stored.winner] += 1
            table.stored = stored

    def start_quiz(self, seed: int) -> None:
        """A quiz that is already running goes on, so that its cell may be run again."""
        rules = self.options.settings.rules
        if self.quiz and (self.quiz.seed, self.quiz.rules) == (seed, rules):
            return
        quiz = LiveQuiz(len(self.quizzes) + 1, seed, rules)
        quiz.questions  # noqa: B018 (rules that give none are refused before anything has ended)
        self.end()
        self._save_quiz(quiz)

    def guess_quiz(self, player: Player, step: int, chance: float) -> None:
        quiz = self.quiz
        if not is_between(chance, 0, 1):
            raise DoubtError("A guess is a chance from 0 to 1.")
        if quiz and (quiz.step, quiz.stage) == (step, "asking"):
            self.store.save_guess(quiz.number, quiz.claim, player.id, chance)
            quiz.guesses[quiz.claim, player.id] = float(chance)
        self.redraw([player.id])

    def next_stage(self, step: int) -> None:
        if self.quiz is None or self.quiz.step != step:
            return
        if step == LAST_STEP:
            self.end()
        else:
            self._save_quiz(replace(self.quiz, step=step + 1))

    def _save_quiz(self, quiz: LiveQuiz) -> None:
        self.store.save_quiz(quiz)
        self.quizzes[quiz.number - 1 :] = [quiz]
        self.redraw(self.players)
