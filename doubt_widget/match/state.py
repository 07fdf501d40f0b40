"""What all the players of a match share, and how their decisions reach the engine."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from random import Random
from typing import Literal, NamedTuple, TypeAlias
from zlib import crc32

from doubt_widget import bots
from doubt_widget.bots import Bot
from doubt_widget.bots.game_loop import MAX_PLAYS, FailedBotError, answer_claim, take_turn, turns
from doubt_widget.engine import Accept, Action, Doubt, Event, Game, IllegalAction, Pass, Play, View
from doubt_widget.errors import whole_number
from doubt_widget.match.lineup import Lineup, MissingBot, Player, is_human
from doubt_widget.match.past_moves import History
from doubt_widget.match.score import Places
from doubt_widget.match.settings import Settings

By: TypeAlias = Literal["person", "stand_in"]
DecisionKind: TypeAlias = Literal["play", "pass", "doubt", "believe"]
# It is told the events of each move. None means a jump, such as an undo.
Follower: TypeAlias = Callable[[Sequence[Event] | None], None]

# How long the next bot waits, in units of `pace`, after each kind of event.
_BEATS = {"took": 1.5, "set_aside": 1.5, "discarded": 2, "went_out": 2, "accepted": 0.6}


class Decision(NamedTuple):
    """What was decided for a person's seat. An answer is kept even if another's made it moot."""

    move: int  # How many actions the game had by then.
    play: int  # The play that it made or answered, numbered from 0.
    seat: int
    kind: DecisionKind
    by: By
    seconds: float | None  # How long it took, if the match has a clock.


class Guess(NamedTuple):
    """A seat's chance that a play was a bluff, and the coach's. Both are None if it was skipped."""

    play: int
    seat: int
    guess: float | None
    coach: float | None


class GuessRow(NamedTuple):
    """A guess as it outlives its match, so with no words of the screen's language."""

    game: int  # Its number at the table.
    deal: int  # A checksum of the hands, by which a game that is opened twice is known.
    play: int
    seat: int
    name: str
    claimer: str
    rank: str
    claimed: int
    guess: float
    coach: float
    bluff: bool | None  # None while the cards are hidden.


class MatchState:
    """It follows its game, so moves that are made on the Game itself count too."""

    def __init__(
        self,
        lineup: Lineup,
        game: Game | None = None,
        settings: Settings | None = None,
        clock: Callable[[], float] | None = None,
    ) -> None:
        self.lineup, self.settings, self.clock = lineup, settings or Settings(), clock
        self.is_stored = True  # False after each change to its record, until its keeper stores it.
        self.is_dealt_here = game is None
        self.game = lineup.deal() if game is None else game
        self.history = History(self.game)
        start = self.game.at(0)
        self.deal = crc32(str(start.hands).encode())
        self.is_short_deal = len(start.aside) > self.game.rules.removed
        self.was_under_way = self.history.moves > 0
        self.is_started = clock is not None
        self.is_active = True  # False stops the moves of a call that is in progress.
        self.has_person_moved = False
        self.has_answered_out_of_turn = False
        self.decisions: list[Decision] = []
        self.guesses: dict[tuple[int, int], Guess] = {}  # By play and seat.
        self.earlier_results: tuple[Places, ...] = ()  # Of these players' other games.
        self.earlier_guesses: Sequence[GuessRow] = ()  # Made at this table in other games.
        self.is_copy = False  # Played on from another game's position, and so not scored.
        self.failure: FailedBotError | None = None
        self.followers: list[Follower] = []
        self.waiting_since = clock() if clock else 0.0
        # Moves that only carry on a decision, as a play does the belief that it implies.
        self._continuations: set[int] = set()
        self._early_answer: Bot | None = None
        self._seat_bots()
        self.stop_following = self.game.watch(self._follow)

    @property
    def humans(self) -> tuple[int, ...]:
        return self.lineup.humans

    @property
    def people_in(self) -> list[int]:
        """The people who have not gone out."""
        return [seat for seat in self.humans if seat not in self.game.order.out]

    @property
    def names(self) -> tuple[str, ...]:
        return self.lineup.names or self.game.names

    @property
    def is_over(self) -> bool:
        return self.game.phase == "over"

    @property
    def results(self) -> tuple[Places, ...]:
        """What the running score adds up."""
        is_scored = self.is_over and not self.is_copy
        return (*self.earlier_results, self.game.places) if is_scored else self.earlier_results

    @property
    def is_frozen(self) -> bool:
        """On a server's clock a pause holds the people too. In a notebook they may go on."""
        return self.settings.paused and self.clock is not None

    @property
    def is_bot_to_move(self) -> bool:
        return self.game.actor is not None and self.game.actor not in self.humans

    @property
    def missing_bot(self) -> int | None:
        """A seat that cannot play until the user's own bot is seated again."""
        missing = (n for n, player in enumerate(self.lineup.seats) if type(player) is MissingBot)
        return None if self.is_over else next(missing, None)

    @property
    def is_stopped(self) -> bool:
        return self.failure is not None or self.missing_bot is not None

    @property
    def beats(self) -> float:
        return _BEATS.get(self.game.events[-1].kind, 1)

    @property
    def next_player(self) -> int | None:
        """Who plays if the open claim stands."""
        return self.game.view(0).next_player if self.game.phase == "doubt" else None

    @property
    def is_last_play(self) -> bool:
        """Whether the open claim emptied a hand. That is never believed by default."""
        return self.game.phase == "doubt" and self.game.view(0).is_last_play

    def people_asked(self) -> list[int]:
        """The people whose answers to the open claim the engine has yet to get, in order."""
        asked = self.game.view(0).asked if self.game.phase == "doubt" else ()
        return [seat for seat in asked if seat in self.humans]

    def answers_to(self, play: int) -> dict[int, bool]:
        """For each person who has answered that play, whether they doubt it."""
        answers: dict[int, bool] = {}
        for decision in reversed(self.decisions):
            if decision.play < play:
                break
            if decision.play == play and decision.kind in ("doubt", "believe"):
                answers.setdefault(decision.seat, decision.kind == "doubt")
        return answers

    def waiting_for(self) -> list[int]:
        """The people who must decide now. It tells who has answered, so it is not for players."""
        if self.game.actor is None or self.is_bot_to_move:
            return []
        asked, answered = self.people_asked(), self.answers_to(self.history.last_play)
        return [seat for seat in asked if seat not in answered] or asked or [self.game.actor]

    def may_play_by_believing(self) -> bool:
        is_next = self.people_asked() == [self.game.actor] == [self.next_player]
        return is_next and not self.is_last_play

    def act(self, action: Action, by: By = "person") -> None:
        """Make the move of the person who is the engine's actor."""
        seat = self._person_to_move()
        if isinstance(action, Play | Pass) and self.game.phase == "doubt":
            self._believe_and(action)
            return
        self.game.check(action)
        self._note(seat, action, by)
        self.game.apply(action)
        self._give_answers()

    def answer(self, doubts: Mapping[int, bool], by: By = "person") -> None:
        """Hold these seats' answers. Once all are in, the engine gets them in its own order."""
        if self.game.phase != "doubt" or not doubts.keys() <= set(self.waiting_for()):
            raise IllegalAction("That seat is not being asked about a claim.")
        for seat, is_doubt in doubts.items():
            self._note(seat, Doubt() if is_doubt else Accept(), by)
        self._give_answers()

    def guess(self, guess: Guess) -> None:
        self.guesses[guess.play, guess.seat] = guess
        self.has_person_moved |= bool(self.humans)
        self.is_stored = False

    def step(self) -> bool:
        """Make one bot decision, if a bot must decide."""
        seat = self.game.actor
        if seat is None or not self.is_bot_to_move or not self.is_active:
            return False
        bot, self._early_answer = self._early_answer or self._bots[seat], None
        try:
            take_turn(self.game, bot, self.rng(seat), bots.name_of(self.lineup.seats[seat]))
        except FailedBotError as error:
            self.failure = error
            raise
        return True

    def rng(self, seat: int) -> Random:
        """The generator for this decision alone, so that a resumed match goes on the same way."""
        seed = self.game.seed if self.lineup.seed is None else self.lineup.seed
        return Random(f"bot {seed} {self.history.moves} {seat}")

    def run(self) -> None:
        for _view in turns(self.game, MAX_PLAYS):
            if not self.step():
                return

    def step_visibly(self) -> None:
        """Make bot decisions up to the next one that shows on the table."""
        while self.step() and not self.history.moments[-1].is_visible:
            pass
        self.skip_accepts()

    def skip_accepts(self) -> None:
        """Let bots believe at once when that is all that keeps a person waiting.

        A bot that doubts is held back for its own step, so that the claim can be read first.
        """
        while self.is_active and self.game.phase == "doubt" and self.is_bot_to_move:
            asked = self.people_asked()
            if not asked and self.next_player not in self.humans:
                return
            # A secret answer is never held back: the pause would give it away.
            is_secret = asked and self.game.rules.doubters == "together"
            if not is_secret and not self._will_accept():
                return
            self.step()

    def replace(self, seat: int, player: Player) -> None:
        seat = whole_number(seat, "seat", 0, self.game.players - 1)
        self.lineup = self.lineup.seated(seat, player)
        if seat not in self.humans:
            self._bots[seat] = bots.resolve(player)
        if seat == self.game.actor:
            self.failure = self._early_answer = None
        self._tell(None)

    def last_decision(self) -> int | None:
        """The move that undo goes back to. Among bots, that is the last one that showed."""
        history = self.history
        if not self.humans:
            return history.visible_move(history.moves, -1) if history.moves else None
        if self.decisions and self.decisions[-1].move == history.moves:
            return history.moves  # An answer that is still held.
        for move in reversed(range(history.moves)):
            if history.moments[move].actor in self.humans and move not in self._continuations:
                return move
        return None

    def undo(self) -> None:
        move = self.last_decision()
        if move is None:
            raise IllegalAction("There is nothing to undo: you have not moved yet.")
        if move == self.history.moves:
            self._forget_undone()
            self._tell(None)
        for _ in range(self.history.moves - move):
            self.game.undo()
        self.settings.paused |= not self.humans

    def _person_to_move(self) -> int:
        actor = self.game.actor
        if actor is None:
            raise IllegalAction("The game is over. Undo a move, or start a new game.")
        if self.is_bot_to_move:
            raise IllegalAction(
                f"A bot must decide now, for {self.names[actor]}. Call step() or run() first."
            )
        return actor

    def _note(self, seat: int, action: Action, by: By) -> None:
        kind = kind_of(action)
        play = self.history.last_play + (kind == "play")
        seconds = round(self.clock() - self.waiting_since, 3) if self.clock else None
        self.decisions.append(Decision(self.history.moves, play, seat, kind, by, seconds))
        self.has_person_moved, self.is_stored = True, False

    def _give_answers(self) -> None:
        first, plays = self.history.moves, self.game.plays
        while self.is_active and self.game.plays == plays and (asked := self.people_asked()):
            doubts = self.answers_to(self.history.last_play)
            if not doubts.keys() >= set(asked):
                return
            if not self.step():
                if self.history.moves > first:
                    self._continuations.add(self.history.moves)
                self.game.apply(Doubt() if doubts[asked[0]] else Accept())

    def _believe_and(self, action: Play | Pass) -> None:
        if not self.may_play_by_believing():
            raise IllegalAction(f"{self._why_not_play()} Answer it with Doubt() or Accept().")
        trial = self.game.copy()
        answer_claim(trial)
        trial.check(action)
        claim, plays = self.game.claim, self.game.plays
        self.act(Accept())
        while self.game.phase == "doubt" and self.game.plays == plays and self.step():
            pass
        if self.is_active and self.game.claim == claim and self.game.plays == plays:
            self._continuations.add(self.history.moves)
            self.act(action)

    def _why_not_play(self) -> str:
        if self.is_last_play:
            outcome = "goes out" if self.game.places else "wins"
            return f"The open claim is a last play, and {outcome} if it is believed."
        if self.next_player != self.game.actor:
            return "A claim is open to doubt, and you are not the next to play."
        return "A claim is open to doubt, and another human has a say in it."

    def _will_accept(self) -> bool:
        """Ask the bot to move, and keep its answer, or its exception, for `step`."""
        seat = self.game.actor
        assert seat is not None
        outcome: Action | BaseException
        try:
            outcome = (self._early_answer or self._bots[seat])(self.game.view(seat), self.rng(seat))
        except (Exception, SystemExit) as error:
            outcome = error

        def early_answer(view: View, rng: Random) -> Action:
            if isinstance(outcome, BaseException):
                raise outcome
            return outcome

        self._early_answer = early_answer
        return isinstance(outcome, Accept)

    def _seat_bots(self) -> None:
        """Give each bot a fresh memory."""
        seats = enumerate(self.lineup.seats)
        self._bots = {seat: bots.resolve(bot) for seat, bot in seats if not is_human(bot)}

    def _follow(self, events: Sequence[Event]) -> None:
        self.is_started = True
        self.failure = self._early_answer = None
        moves = len(self.game.actions)
        is_undo = moves < self.history.moves  # A secret answer has no events either.
        if moves == self.history.moves + 1:
            before = self.history.moments[-1]
            if before.actor in self.humans:
                self.has_person_moved = True
                self.has_answered_out_of_turn |= before.is_out_of_turn
            self.history.add(self.game, events)
        elif moves == self.history.moves - 1:
            self.history.drop()
        else:  # An interrupt, or another watcher that moves, has put the news out of order.
            self.history = History(self.game)
        if is_undo:
            self._forget_undone()
            self._seat_bots()
        self._tell(None if is_undo else events)

    def _forget_undone(self) -> None:
        moves, plays = self.history.moves, len(self.history.plays)
        self._continuations.discard(moves)
        self.has_answered_out_of_turn = False
        self.decisions = [decision for decision in self.decisions if decision.move < moves]
        self.guesses = {key: guess for key, guess in self.guesses.items() if key[0] < plays}

    def _tell(self, events: Sequence[Event] | None) -> None:
        if self.clock:
            self.waiting_since = self.clock()
        self.is_stored = False
        for follower in tuple(self.followers):
            follower(events)


def kind_of(action: Action) -> DecisionKind:
    if isinstance(action, Play | Pass):
        return "play" if isinstance(action, Play) else "pass"
    return "doubt" if isinstance(action, Doubt) else "believe"


def taken_over(decisions: Iterable[Decision]) -> tuple[int, ...]:
    """The seats at which a stand-in made most of the plays."""
    plays = Counter((made.seat, made.by) for made in decisions if made.kind == "play")
    return tuple(
        seat
        for (seat, by), count in plays.items()
        if by == "stand_in" and count > plays[seat, "person"]
    )
