"""All that happens in a room: who joins, and which round, quiz or slide is on."""

from __future__ import annotations

from dataclasses import replace
from random import Random
from typing import Any

from doubt_widget.engine import DoubtError, Rules
from doubt_widget.engine.rules import MAX_PLAYERS as MOST_AT_A_TABLE
from doubt_widget.match.protocol import Reply
from doubt_widget.room.clock import Clock
from doubt_widget.room.live_quiz import LAST_STEP, LiveQuiz, checked_guess
from doubt_widget.room.options import RoundSettings, Showing
from doubt_widget.room.players import (
    MAX_PLAYERS,
    Player,
    RefusedError,
    checked_name,
    hash_of,
    is_token_of,
)
from doubt_widget.room.presence import Presence, StaleScreens
from doubt_widget.room.roster import Roster
from doubt_widget.room.round import Round
from doubt_widget.room.store import Store
from doubt_widget.room.stored import Prediction, StoredRound
from doubt_widget.room.tables import RoundTable
from doubt_widget.text import _

SECONDS_TO_RELOAD = 3.0  # A table waits so long for a phone that has dropped.
QUIZ_SEEDS = 100_000  # Few enough to be read off the board.


class RoomState:
    """A room's state. Each change is noted in the store, and marks screens in `stale`."""

    def __init__(self, store: Store, clock: Clock, most: int = MAX_PLAYERS) -> None:
        self.store, self.clock, self._most = store, clock, most
        self.presence, self.stale = Presence(clock), StaleScreens()
        self.draft: RoundSettings | None = None  # What the board has chosen for the next round.
        self.load()

    def load(self) -> None:
        """Go back to what the store holds."""
        stored = self.store.read()
        self.options, self.quizzes = stored.options, stored.quizzes
        self.predictions = stored.predictions
        most = MOST_AT_A_TABLE if self.options.is_for_friends else self._most
        self.roster = Roster(stored, self.store, self.presence, self.stale, most)
        self.presence.connected &= stored.players.keys()
        self.round: Round | None = None
        if stored.rounds:
            self.round = Round(stored.rounds[-1], self.roster, self.clock, self.options.seed)
            self.round.pause(self.options.paused)
            for player in self.roster.present:
                self.round.attend(player.id)
        self.stale.add(self.roster.players)

    @property
    def quiz(self) -> LiveQuiz | None:
        """The quiz that is on."""
        return self.quizzes[-1] if self.quizzes and not self.quizzes[-1].ended else None

    @property
    def rounds(self) -> int:
        return self.round.number if self.round else 0

    @property
    def is_playing(self) -> bool:
        return self.round is not None and self.round.is_playing

    @property
    def deals_again(self) -> bool:
        """Whether a table that has finished its game is soon dealt another."""
        return bool(self.round and self.round.may_deal and self.round.settings.minutes)

    @property
    def shown_round(self) -> Round | None:
        """The latest round, until a quiz or the lesson's next step takes it off the screens."""
        showing = self.options.showing
        is_past = bool(self.quizzes) and self.quizzes[-1].after_round == self.rounds
        is_covered = showing is not None and showing.kind in ("practice", "finish")
        return None if is_past or is_covered else self.round

    def table_of(self, player: int) -> RoundTable | None:
        return self.shown_round.table_of.get(player) if self.shown_round else None

    def configure(self, **changes: Any) -> None:
        """Change and save the room's options, and redraw the phones if it bears on them."""
        options = replace(self.options, **changes)
        if options != self.options:
            self.options = options
            self.store.save_options(options)
            is_for_phones = changes.keys() - {"locked", "address", "public_url"}
            self.stale.add(self.roster.players if is_for_phones else ())

    def join(self, typed_name: str, token: str) -> Player:
        """The player for a phone's own new token: a new one, or one whose seat was freed.

        A phone that never got its answer sends the same token again, and finds its own player.
        """
        if (known := self.roster.with_token(token)) and known.is_member:
            return known
        name = checked_name(typed_name)
        if (player := self.roster.named(name)) and player.is_freed:
            return self.change(player, token_hash=hash_of(token))
        if player:
            raise RefusedError("taken", _("That name is taken. Is it you, on another page?"))
        if self.options.locked:
            raise RefusedError("locked", _("This room is locked. Ask for it to be unlocked."))
        player = self.roster.add(name, token_hash=hash_of(token))
        if self.options.is_for_friends and is_token_of(token, self.options.token_hash):
            self.configure(opener=player.id, token_hash="")
        return player

    def rejoin(self, token: str) -> Player:
        """The player with this token. One who was cleared away while asleep is let back in."""
        player = self.roster.with_token(token)
        if player and player.status == "cleared" and not self.options.closed:
            if self.options.locked:
                raise RefusedError("locked", _("This room is locked. Ask for it to be unlocked."))
            player = None if self.roster.named(player.name) else self.restore(player)
        if player is None:
            raise RefusedError("token", _("This room does not know you. Join it again."))
        return player

    def change(self, player: Player, **changes: Any) -> Player:
        changed = self.roster.change(player, **changes)
        self._show_at_table(player.id)
        return changed

    def rename(self, player: Player, name: str) -> None:
        self.roster.rename(player, name)
        self._show_at_table(player.id)

    def restore(self, player: Player) -> Player:
        restored = self.roster.restore(player)
        self._show_at_table(player.id)
        return restored

    def clear_gone(self) -> None:
        """Take everyone who is not connected off the board. Their data stays."""
        for player in self.roster.members:
            if not self.presence.is_connected(player):
                self.change(player, status="cleared")

    def _show_at_table(self, player: int) -> None:
        if self.round and (table := self.round.table_of.get(player)):
            table.show_names()
        self._attend(player)

    def connect(self, player: int) -> None:
        self.presence.connected.add(player)
        self.come_back(player)

    def disconnect(self, player: int) -> None:
        self.presence.connected.discard(player)
        self.presence.expect(player, SECONDS_TO_RELOAD)
        self._attend(player)

    def come_back(self, player: int) -> None:
        """Give a player their seat back from the stand-in."""
        del self.presence.missed_turns[player]
        self.stale.add([player])
        self._attend(player)

    def _attend(self, player: int) -> None:
        # Among friends, every phone lists who is there.
        self.stale.add(self.roster.players if self.options.is_for_friends else ())
        if self.round and player in self.roster.players:
            self.round.attend(player)

    def start(self, settings: RoundSettings, step: str | None = None) -> None:
        """End whatever is going on, and seat afresh everyone who is connected."""
        if not (present := self.roster.present):
            asleep = _("No phone is connected. Ask the class to wake theirs.")
            raise DoubtError(asleep if self.roster.members else _("Nobody has joined yet."))
        self.end()
        self.show(None)
        self.presence.missed_turns.clear()
        stored = StoredRound(self.rounds + 1, settings, False, 0, step, [])
        self.round = Round(stored, self.roster, self.clock, self.options.seed)
        self.round.seat([player.id for player in present])

    def end(self) -> None:
        """End the round or the quiz."""
        if self.round:
            self.round.end()
        if self.quiz:
            self._save_quiz(replace(self.quiz, ended=True))
        self.pause(False)

    def close(self) -> None:
        self.end()
        self.configure(closed=True)

    def pause(self, is_paused: bool) -> None:
        """Stop or start the tables. With no round on, there is nothing to stop."""
        is_paused = is_paused and self.is_playing
        self.configure(paused=is_paused)
        if self.round:
            self.round.pause(is_paused)

    def show(self, showing: Showing | None) -> None:
        self.configure(showing=showing)

    def handle(self, player: int, message: Any) -> Reply:
        """Carry out a message for the player's table. The sender's screen is always redrawn."""
        assert self.round
        if self.presence.missed_turns[player] and message["type"] != "ping":
            self.come_back(player)
        self.stale.add([player])
        return self.round.handle(player, message)

    def next_due(self) -> float | None:
        """When `tick` next has something to do, by the clock."""
        moments = self.presence.next_overdue, self.round.next_due() if self.round else None
        return min((moment for moment in moments if moment is not None), default=None)

    def tick(self) -> None:
        for player in self.presence.overdue():
            self._attend(player)
        if self.round:
            self.round.tick()

    def next_quiz(self, rules: Rules, seed: int | None = None) -> LiveQuiz:
        """The quiz that `start_quiz` would begin."""
        number = len(self.quizzes) + 1
        if seed is None:
            seed = Random(f"quiz {self.options.seed} {number}").randrange(QUIZ_SEEDS)
        return LiveQuiz(number, seed, rules, after_round=self.rounds)

    def start_quiz(self, rules: Rules, seed: int | None = None) -> None:
        """Begin a quiz. One that is already on goes on, so that its order may be given twice."""
        if self.quiz and self.quiz.rules == rules and seed in (None, self.quiz.seed):
            return
        quiz = self.next_quiz(rules, seed)
        quiz.questions  # noqa: B018 (rules that give none are refused before anything has ended)
        self.end()
        self.show(None)
        self._save_quiz(quiz)

    def guess_quiz(self, player: int, step: int, chance: float) -> None:
        """Save a player's guess at the quiz's claim. One that is late or not allowed is ignored."""
        quiz, chance = self.quiz, checked_guess(chance)
        if quiz and quiz.step == step and quiz.may_guess(player):
            self.store.save_guess(quiz.number, quiz.claim, player, chance)
            quiz.guesses[quiz.claim, player] = chance
        self.stale.add([player])

    def move_quiz(self, step: int, by: int) -> None:
        """Go one stage on or back, if the quiz is still at `step`."""
        quiz = self.quiz
        if quiz and quiz.step == step and 0 <= step + by <= LAST_STEP:
            self._save_quiz(replace(quiz, step=step + by, reached=max(quiz.reached, step + by)))

    @property
    def may_show_scores(self) -> bool:
        """Whether the last quiz has ended with scores, which can be shown again."""
        is_scored = bool(self.quizzes) and self.quizzes[-1].reached == LAST_STEP
        return is_scored and not (self.quiz or self.is_playing)

    def show_scores(self) -> None:
        if self.may_show_scores:
            self.show(None)
            again = replace(self.quizzes[-1], step=LAST_STEP, ended=False, after_round=self.rounds)
            self._save_quiz(again)

    def _save_quiz(self, quiz: LiveQuiz) -> None:
        self.store.save_quiz(quiz)
        self.quizzes[quiz.number - 1 :] = [quiz]
        self.stale.add(self.roster.players)

    def predict(self, player: int, slide: str, chance: float) -> None:
        """Take a player's guess at a slide's figure, while the class is being asked for it."""
        chance = checked_guess(chance)
        if self.options.showing == Showing("guess", slide):
            self.store.save_prediction(key := Prediction(slide, self.rounds, player), chance)
            self.predictions[key] = chance
        self.stale.add([player])
