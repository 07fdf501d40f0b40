"""One game at the table, and the humans and bots who play it."""

from __future__ import annotations

from collections.abc import Callable, Collection, Sequence
from random import Random

from doubt_widget import bots
from doubt_widget.bots import Bot
from doubt_widget.bots.game_loop import MAX_PLAYS, FailedBotError, seat_rngs, take_turn
from doubt_widget.engine import (
    Accept,
    Action,
    Doubt,
    Event,
    Game,
    IllegalAction,
    Pass,
    Play,
    View,
)
from doubt_widget.table.chronicle import Chronicle
from doubt_widget.table.lineup import Lineup, Player, is_human
from doubt_widget.text import third_person


class Sitting:
    """Makes the moves. It follows its game, so moves that are made elsewhere count too."""

    def __init__(self, lineup: Lineup, game: Game | None = None) -> None:
        self.lineup = lineup
        self.handed = game is not None
        self.game = lineup.deal() if game is None else game
        self.chronicle = Chronicle(self.game)
        self.loaded = self.chronicle.moves > 0
        self.started = False
        # A callback may replace the game while it is being played. It then stays as it was left.
        self.is_on_table = True
        self.failure: tuple[int, FailedBotError] | None = None
        # Whether a human has yet answered a claim out of turn, at their own pace.
        self.has_waited = False
        self.on_move: Callable[[Sequence[Event], bool], None] | None = None
        # Moves that only carry on a decision, as a play does the belief that it implies.
        self._continuations: set[int] = set()
        self._held: Bot | None = None
        self._seat_bots()
        self.stop_following = self.game.watch(self._follow)

    @property
    def humans(self) -> tuple[int, ...]:
        return self.lineup.humans

    @property
    def names(self) -> tuple[str, ...]:
        """The names on screen. Once the humans have changed seats, no other seat is "You"."""
        names, humans = self.lineup.names or self.game.names, self.humans
        return tuple(
            name if humans in ((), (seat,)) else third_person(names, seat)
            for seat, name in enumerate(names)
        )

    def named_game(self) -> Game:
        """A copy of the game, with the names that are on screen."""
        return self.game.renamed(self.names)

    @property
    def bot_to_move(self) -> bool:
        return self.game.actor is not None and self.game.actor not in self.humans

    @property
    def next_player(self) -> int | None:
        """Who plays if the open claim stands. Nobody does after a last play."""
        game, claim = self.game, self.game.claim
        if game.phase != "doubt" or claim is None or not game.hands[claim.seat]:
            return None
        return (claim.seat + 1) % game.players

    def humans_asked(self) -> list[int]:
        """The humans who have yet to answer the open claim, in order."""
        return [seat for seat in self.game.view(0).asked if seat in self.humans]

    def may_play_by_believing(self) -> bool:
        return self.humans_asked() == [self.game.actor] == [self.next_player]

    def act(self, action: Action) -> None:
        """Make the move of the human who must decide."""
        self._require_human()
        if isinstance(action, Play | Pass) and self.game.phase == "doubt":
            self._believe_and(action)
        else:
            self.game.apply(action)

    def answer(self, doubters: Collection[int]) -> None:
        """Answer the open claim for every human who is asked; those not listed believe it."""
        self._require_human()
        asked = self.humans_asked()
        if not asked or not set(doubters) <= set(asked):
            raise IllegalAction("That seat is not being asked about a claim.")
        first, plays = self.chronicle.moves, self.game.plays
        while self.is_on_table and self.game.plays == plays and self.humans_asked():
            if self.bot_to_move:
                self.step()
                continue
            if self.chronicle.moves > first:
                self._continuations.add(self.chronicle.moves)
            self.game.apply(Doubt() if self.game.actor in doubters else Accept())

    def step(self) -> bool:
        """Make one bot decision, if a bot must decide."""
        seat = self.game.actor
        if seat is None or not self.bot_to_move or not self.is_on_table:
            return False
        bot, self._held = self._held or self._bots[seat], None
        try:
            take_turn(self.game, bot, self._rngs[seat], bots.name_of(self.lineup.seats[seat]))
        except FailedBotError as error:
            self.failure = (seat, error)
            raise
        return True

    def run(self) -> None:
        last_play = self.game.plays + MAX_PLAYS
        while (self.game.plays < last_play or self.game.phase == "doubt") and self.step():
            pass

    def step_visibly(self) -> None:
        """Make bot decisions up to the next one that shows on the table."""
        while self.step() and not self.chronicle.moments[-1].visible:
            pass

    def skip_accepts(self) -> None:
        """Let bots believe at once when that is all that keeps a human waiting.

        A bot that doubts is held back for its own step, so that the claim can be read first.
        """
        while self.is_on_table and self.game.phase == "doubt" and self.bot_to_move:
            asked = self.humans_asked()
            if not asked and self.next_player not in self.humans:
                return
            # A secret answer is never held: the pause would give it away.
            is_secret = asked and self.game.rules.doubters == "together"
            if not is_secret and not self._will_accept():
                return
            self.step()

    def replace(self, seat: int, player: Player) -> None:
        self.lineup = self.lineup.seated(seat, player)
        if not is_human(self.lineup.seats[seat]):
            self._bots[seat] = bots.resolve(player)
        if seat == self.game.actor:
            self.failure = self._held = None

    def last_decision(self) -> int | None:
        """The move that undo goes back to. Among bots, that is the last one that showed."""
        moments = self.chronicle.moments
        if not self.humans:
            return self.chronicle.visible_move(len(moments) - 1, -1) if len(moments) > 1 else None
        for move in reversed(range(self.chronicle.moves)):
            if moments[move].actor in self.humans and move not in self._continuations:
                return move
        return None

    def undo(self) -> None:
        move = self.last_decision()
        if move is None:
            raise IllegalAction("There is nothing to undo: you have not moved yet.")
        for _ in range(self.chronicle.moves - move):
            self.game.undo()

    def _require_human(self) -> None:
        actor = self.game.actor
        if actor is None:
            raise IllegalAction("The game is over. Undo a move, or start a new game.")
        if self.bot_to_move:
            raise IllegalAction(
                f"A bot must decide now, for {self.names[actor]}. Call step() or run() first."
            )

    def _believe_and(self, action: Play | Pass) -> None:
        if not self.may_play_by_believing():
            raise IllegalAction(f"{self._why_not_play()} Answer it with Doubt() or Accept().")
        trial = self.game.copy()
        while trial.phase == "doubt":
            trial.apply(Accept())
        trial.check(action)
        claim, plays = self.game.claim, self.game.plays
        self.game.apply(Accept())
        while self.game.phase == "doubt" and self.game.plays == plays and self.step():
            pass
        if self.is_on_table and self.game.claim == claim and self.game.plays == plays:
            self._continuations.add(self.chronicle.moves)
            self.game.apply(action)

    def _why_not_play(self) -> str:
        if self.next_player is None:
            return "The open claim is a last play, and wins if it is believed."
        if self.next_player != self.game.actor:
            return "A claim is open to doubt, and you are not the next to play."
        return "A claim is open to doubt, and another human has a say in it."

    def _will_accept(self) -> bool:
        """Ask the bot to move, and keep its answer, or its exception, for `step`."""
        seat = self.game.actor
        assert seat is not None
        outcome: Action | BaseException
        try:
            outcome = (self._held or self._bots[seat])(self.game.view(seat), self._rngs[seat])
        except (Exception, SystemExit) as error:
            outcome = error

        def held(view: View, rng: Random) -> Action:
            if isinstance(outcome, BaseException):
                raise outcome
            return outcome

        self._held = held
        return isinstance(outcome, Accept)

    def _seat_bots(self) -> None:
        """Give each bot a fresh memory. A dealt game with a seed repeats, bots and all."""
        seats = enumerate(self.lineup.seats)
        self._bots = {seat: bots.resolve(bot) for seat, bot in seats if not is_human(bot)}
        seed = self.game.seed if self.lineup.seed is None else self.lineup.seed
        self._rngs = seat_rngs(f"{seed} {self.chronicle.moves}", self.game.players)
        self._held = None

    def _follow(self, events: Sequence[Event]) -> None:
        self.started = True
        self.failure = self._held = None
        moves = len(self.game.actions)
        is_undo = moves < self.chronicle.moves  # A secret answer has no events either.
        if moves == self.chronicle.moves + 1:
            before = self.chronicle.moments[-1]
            self.has_waited |= before.out_of_turn and before.actor in self.humans
            self.chronicle.add(self.game, events)
        elif moves == self.chronicle.moves - 1:
            self.chronicle.drop()
        else:  # An interrupt, or another watcher that moves, has put the news out of order.
            self.chronicle = Chronicle(self.game)
        if is_undo:
            self._continuations.discard(moves)
            self.has_waited = False
            self._seat_bots()
        if self.on_move:
            self.on_move(events, is_undo)
