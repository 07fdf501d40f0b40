"""The guided moves and the practice games of players who are waiting. Nothing here is stored."""

from __future__ import annotations

import secrets
from collections import deque
from collections.abc import Container
from random import Random

from doubt_widget import bots
from doubt_widget.bots.game_loop import MAX_PLAYS
from doubt_widget.engine import rules_text
from doubt_widget.match import (
    Guide,
    Lineup,
    Role,
    Settings,
    TimedMatch,
    Timing,
    Viewer,
    handle,
    snapshot,
)
from doubt_widget.match.decisions import Notes
from doubt_widget.match.lineup import HUMAN
from doubt_widget.match.protocol import Envelope, Reply, Snapshot
from doubt_widget.probability.inference import Inference, kept_in
from doubt_widget.room import lesson, protocol
from doubt_widget.room.clock import Clock
from doubt_widget.room.options import RoundSettings
from doubt_widget.room.state import RoomState

# It tells lies that a beginner can catch, and costs the server little as it counts no cards.
OPPONENT = bots.LEVELS["easy"]
NO_TIME_LIMITS = Timing(countdown=0, turn_seconds=0)
# A practice game has no coach, hint or review, so real tables never wait behind those.
_MOVES = ("play", "pass", "doubt", "believe", "guess")


class PracticeGame:
    """One player's game against bots, with the rules and the deal of a coming round."""

    def __init__(self, coming: RoundSettings, settings: Settings, seed: int, clock: Clock) -> None:
        seats = (HUMAN, *[OPPONENT] * (coming.table_size - 1))
        lineup = Lineup(coming.rules, seats, hand_size=coming.hand_size, seed=seed)
        self._match = TimedMatch(lineup, None, Notes(), NO_TIME_LIMITS, clock)
        self._viewer = Viewer(self._match, Role.PLAYER, 0, settings)
        self._inferences: deque[Inference] = deque(maxlen=1)
        self.deadline = self._match.deadline  # Kept, because it is asked for at every tick.

    def handle(self, message: Envelope) -> Reply:
        """Carry out a move. Any other kind of message is answered as stale."""
        if message["type"] not in _MOVES:
            return {"id": message.get("id", ""), "stale": True}
        with kept_in(self._inferences):
            reply = handle(self._viewer, message)
        self._set_deadline()
        return reply

    def tick(self) -> None:
        self._match.tick()
        self._set_deadline()

    def snapshot(self) -> Snapshot:
        shown = snapshot(self._viewer)
        shown["timeline"] = None
        shown["can"]["review"] = shown["can"]["view_from"] = False
        return shown

    def _set_deadline(self) -> None:
        is_endless = not self._match.people_in and self._match.game.plays >= MAX_PLAYS
        self.deadline = None if is_endless else self._match.deadline


class Practice:
    """What one player is practising. A new one has a new `key`."""

    def __init__(self, table: Guide | PracticeGame, settings: Settings) -> None:
        self.key, self.table, self.settings = secrets.token_hex(4), table, settings


class Practices:
    """A room's practice tables, by player, so that one outlasts its player's connection."""

    def __init__(self, state: RoomState) -> None:
        self._state = state
        self._of: dict[int, Practice] = {}
        self._taught: set[int] = set()  # Those who have finished the guided moves, or skipped them.
        self._deals = Random(f"practice {state.options.seed}")

    def offer(self, player: int) -> protocol.PracticeOffer | None:
        """The coming game, if the player is free to practise it."""
        if not self._is_free(player):
            return None
        rules = lesson.coming_settings(self._state).rules
        return {
            "rules": rules.title,
            "goal": rules_text.welcome(rules.options()),
            "is_new": player not in self._taught and not self._state.roster.games[player],
        }

    def of(self, player: int) -> Practice | None:
        """The player's practice. It is put away as soon as they are wanted for something else."""
        if player in self._of and not self._is_free(player):
            del self._of[player]
        return self._of.get(player)

    def carry_out(self, player: int, frame: protocol.Practise) -> None:
        """Begin or leave practice, unless the frame is the second tap of a button."""
        current = self.of(player)
        if frame["after"] != (current and current.key) or not self._is_free(player):
            return
        if frame["to"] == "leave":
            self._of.pop(player, None)
        else:
            self._begin(player, is_guided=frame["to"] == "guide")

    def handle(self, player: int, message: Envelope) -> Reply:
        """Carry out a message for the player's practice table. A game follows the guided moves."""
        table = self._of[player].table
        reply = table.handle(message)
        if isinstance(table, Guide) and table.is_over:
            self._taught.add(player)
            self._begin(player, is_guided=False)
        return reply

    def tick(self, connected: Container[int], most: int) -> None:
        """Make up to `most` of the bots' moves that are due, the longest overdue first."""
        now = self._state.clock()
        due = [
            (game.deadline, player, game)
            for player, practice in self._of.items()
            if isinstance(game := practice.table, PracticeGame)
            and game.deadline is not None
            and game.deadline <= now
            and player in connected
        ]
        for _deadline, player, game in sorted(due)[: max(most, 0)]:
            game.tick()
            self._state.stale.players[player] = None

    def _begin(self, player: int, *, is_guided: bool) -> None:
        """Start the guided moves or a practice game for a player, by the coming round's rules."""
        coming = lesson.coming_settings(self._state)
        settings = Settings(countdown=0, guess_first=coming.guess_first and not is_guided)
        table: Guide | PracticeGame
        if is_guided:
            table = Guide(coming.rules, coming.table_size, settings)
        else:
            table = PracticeGame(coming, settings, self._deals.getrandbits(63), self._state.clock)
        self._of[player] = Practice(table, settings)

    def _is_free(self, player: int) -> bool:
        """Whether the player has no game, quiz or question to attend to, nor one about to come."""
        state, table = self._state, self._state.table_of(player)
        showing = state.options.showing
        is_asked = state.quiz or (showing and showing.kind in ("guess", "finish"))
        return not (is_asked or (table and (table.is_playing or state.deals_again)))
