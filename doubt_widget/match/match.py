"""A game with its seats, and the way in which its people's decisions reach the engine."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence, Set
from random import Random
from typing import Final, TypeAlias

from doubt_widget.bots.game_loop import MAX_PLAYS, FailedBotError, answer_claim, turns
from doubt_widget.engine import Accept, Action, Doubt, Event, Game, IllegalAction, Pass, Play
from doubt_widget.errors import whole_number
from doubt_widget.match.decisions import By, Decision, Guess, Notes, answers_to, kind_of
from doubt_widget.match.history import History
from doubt_widget.match.lineup import Lineup, MissingBot, Player
from doubt_widget.match.seated_bots import SeatedBots

# It is told the events of each move. None means a jump, such as an undo.
Follower: TypeAlias = Callable[[Sequence[Event] | None], None]

# How long the next bot waits, in units of `pace`, after each kind of event.
_BEATS = {"took": 1.5, "set_aside": 1.5, "discarded": 2, "went_out": 2, "accepted": 0.6}
_NO_NOTES = Notes()


class Match:
    """The state that a game's players share. It keeps no time and takes no lock.

    People's answers to a claim are held until all are in, and the engine then gets them in the
    order of the rules. After a move on the `game` itself, call `catch_up`.
    """

    def __init__(self, lineup: Lineup, game: Game | None = None, notes: Notes = _NO_NOTES) -> None:
        self.game: Final = lineup.deal() if game is None else game
        self.history: Final = History(self.game)
        self._lineup = lineup
        self._bots = SeatedBots(self.game, lineup)
        self._decisions = list(notes.decisions)
        self._guesses = {(guess.play, guess.seat): guess for guess in notes.guesses}
        self._continuations = set(notes.continuations)
        self._followers: list[Follower] = []
        self._revision = 0
        self._is_started = self._was_undone = False
        self._is_active = True

    @property
    def lineup(self) -> Lineup:
        return self._lineup

    @property
    def decisions(self) -> Sequence[Decision]:
        return self._decisions

    @property
    def guesses(self) -> Mapping[tuple[int, int], Guess]:
        """The guesses, by play and seat."""
        return self._guesses

    @property
    def notes(self) -> Notes:
        return Notes(self._decisions, [*self._guesses.values()], sorted(self._continuations))

    @property
    def revision(self) -> int:
        """A number that goes up with each change that a saved match would show."""
        return self._revision

    @property
    def humans(self) -> tuple[int, ...]:
        return self.lineup.humans

    @property
    def people_in(self) -> list[int]:
        """The people who have not gone out."""
        return [seat for seat in self.humans if seat not in self.game.order.out]

    @property
    def absent(self) -> Set[int]:
        """The people whose seats a stand-in has. Only a timed match has any."""
        return frozenset()

    @property
    def names(self) -> tuple[str, ...]:
        return self.lineup.names or self.game.names

    @property
    def is_started(self) -> bool:
        """Whether anyone has moved or pressed Start. Until then, the bots wait."""
        return self._is_started

    @property
    def was_undone(self) -> bool:
        """Whether a move has been taken back since this match was made."""
        return self._was_undone

    @property
    def is_over(self) -> bool:
        return self.game.phase == "over"

    @property
    def is_frozen(self) -> bool:
        """Whether people are barred from moving. A pause bars them only in a timed match."""
        return False

    @property
    def is_bot_to_move(self) -> bool:
        return self.game.actor is not None and self.game.actor not in self.humans

    @property
    def failure(self) -> FailedBotError | None:
        """The error of the bot to move, if it raised or moved illegally."""
        return self._bots.failure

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
        """How long the next bot waits before it moves, in units of `pace`."""
        return _BEATS.get(self.game.events[-1].kind, 1)

    @property
    def seconds_left(self) -> float | None:
        """The time left for the people who must decide, if the match keeps it."""
        return None

    @property
    def next_player(self) -> int | None:
        """The seat that plays if the open claim stands."""
        return self.game.view(0).next_player if self.game.phase == "doubt" else None

    @property
    def is_last_play(self) -> bool:
        """Whether the open claim emptied a hand. Such a claim is never believed by default."""
        return self.game.phase == "doubt" and self.game.view(0).is_last_play

    def people_asked(self) -> list[int]:
        """The people whose answers to the open claim the engine has yet to get, in order."""
        asked = self.game.view(0).asked if self.game.phase == "doubt" else ()
        return [seat for seat in asked if seat in self.humans]

    def answers_to(self, play: int) -> dict[int, Decision]:
        """The answers that people's seats have given to a play, by seat."""
        return answers_to(self._decisions, play)

    def waiting_for(self) -> list[int]:
        """The people who must decide now. It tells who has answered, so it is not for players."""
        if self.game.actor is None or self.is_bot_to_move:
            return []
        asked, answered = self.people_asked(), self.answers_to(self.history.last_play)
        return [seat for seat in asked if seat not in answered] or asked or [self.game.actor]

    def may_play_by_believing(self) -> bool:
        """Whether the one person who is asked plays next, so that a play can imply believing."""
        is_next = self.people_asked() == [self.game.actor] == [self.next_player]
        return is_next and not self.is_last_play

    def rng(self, seat: int) -> Random:
        """A generator for this decision alone, so that a resumed match goes on the same way."""
        seed = self.game.seed if self.lineup.seed is None else self.lineup.seed
        return Random(f"bot {seed} {self.history.moves} {seat}")

    def last_decision(self) -> int | None:
        """The move that undo goes back to. Among bots, that is the last one that showed."""
        history = self.history
        if not self.humans:
            return history.visible_move(history.moves, -1) if history.moves else None
        if self._decisions and self._decisions[-1].move == history.moves:
            return history.moves  # An answer that is still held.
        for move in reversed(range(history.moves)):
            if history.moments[move].actor in self.humans and move not in self._continuations:
                return move
        return None

    def follow(self, follower: Follower) -> None:
        """Call `follower` after each move and each jump, from now on."""
        self._followers.append(follower)

    def start(self) -> None:
        self._is_started = True

    def set_active(self, is_active: bool) -> None:
        """Allow or stop further moves. A follower may replace a match in the middle of a call."""
        self._is_active = is_active

    def act(self, action: Action, by: By = "person") -> None:
        """Make the move of the person who is the engine's actor."""
        seat = self._person_to_move()
        if isinstance(action, Doubt) and action.seat not in (None, seat):
            raise IllegalAction(f"It is seat {seat} that must answer now. Use Doubt().")
        if isinstance(action, Play | Pass) and self.game.phase == "doubt":
            self._believe_and(action)
            return
        self.game.check(action)
        self._note(seat, action, by)
        self._apply(action)
        self._give_answers()

    def answer(self, doubts: Mapping[int, bool], by: By = "person") -> None:
        """Hold these seats' answers to the open claim, each True for a doubt."""
        if self.game.phase != "doubt" or not doubts.keys() <= set(self.waiting_for()):
            raise IllegalAction("That seat is not being asked about a claim.")
        for seat, is_doubt in doubts.items():
            self._note(seat, Doubt() if is_doubt else Accept(), by)
        self._give_answers()

    def guess(self, guess: Guess) -> None:
        self._guesses[guess.play, guess.seat] = guess
        self._revision += 1

    def step(self) -> bool:
        """Make one bot decision. Returns False if no bot has one to make."""
        seat = self.game.actor
        if seat is None or seat in self.humans or not self._is_active:
            return False
        self._bots.move(seat, self.rng(seat))
        self.catch_up()
        return True

    def run(self) -> None:
        """Let the bots play until a person must decide, or the game is too long."""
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
        while self._is_active and self.game.phase == "doubt" and self.is_bot_to_move:
            asked, seat = self.people_asked(), self.game.actor or 0
            if not asked and self.next_player not in self.humans:
                return
            # A secret answer is never held back: the pause would give it away.
            is_secret = asked and self.game.rules.doubters == "together"
            if not is_secret and self._bots.early_answer(seat, self.rng(seat)) != Accept():
                return
            self.step()

    def replace(self, seat: int, player: Player) -> None:
        """Give a seat to another bot, or to a person."""
        seat = whole_number(seat, "seat", 0, self.game.players - 1)
        self._lineup = self.lineup.seated(seat, player)
        self._bots.seat(seat, self.lineup.seats[seat])
        self._tell(None)

    def undo(self) -> None:
        """Go back to the last decision of a person."""
        move = self.last_decision()
        if move is None:
            raise IllegalAction("There is nothing to undo: you have not moved yet.")
        if move == self.history.moves:
            self._forget_undone()
            self._tell(None)
        for _ in range(self.history.moves - move):
            self.game.undo()
            self.catch_up()

    def catch_up(self) -> None:
        """Take in any moves or undos that the game has had, and tell the followers."""
        if self.game.moves == self.history.moves:
            return
        is_undo = self.game.moves < self.history.moves
        events = self.game.events[self.history.moments[-1].events :]
        self.history.follow(self.game)
        self._is_started, self._bots.failure = True, None
        if is_undo:
            self._forget_undone()
            self._bots = SeatedBots(self.game, self.lineup)  # Their memories are of the future.
        self._tell(None if is_undo else tuple(events))

    def _apply(self, action: Action) -> None:
        self.game.apply(action)
        self.catch_up()

    def _person_to_move(self) -> int:
        """The seat that must decide now. Raises if it is a bot's, or if the game is over."""
        actor = self.game.actor
        if actor is None:
            raise IllegalAction("The game is over. Undo a move, or start a new game.")
        if actor not in self.humans:
            raise IllegalAction(
                f"A bot must decide now, for {self.names[actor]}. Call step() or run() first."
            )
        return actor

    def _seconds_taken(self, seat: int) -> float | None:
        return None

    def _note(self, seat: int, action: Action, by: By) -> None:
        """Record who made the coming move and how long they took. It does not make the move."""
        kind, move = kind_of(action), self.history.moves
        play = self.history.last_play + (kind == "play")
        seconds = self._seconds_taken(seat) if by == "person" else None
        if kind in ("play", "pass") and move in self._continuations:
            seconds = self._decisions[-1].seconds  # It was one tap with the belief before it.
        self._decisions.append(Decision(move, play, seat, kind, by, seconds))
        self._revision += 1

    def _give_answers(self) -> None:
        """Give the held answers to the engine, once every person who is asked has answered."""
        first, plays = self.history.moves, self.game.plays
        while self._is_active and self.game.plays == plays and (asked := self.people_asked()):
            answers = self.answers_to(self.history.last_play)
            if not answers.keys() >= set(asked):
                return
            if not self.step():
                if self.history.moves > first:
                    self._continuations.add(self.history.moves)
                self._apply(Doubt() if answers[asked[0]].kind == "doubt" else Accept())

    def _believe_and(self, action: Play | Pass) -> None:
        """Believe the open claim, and make the play unless a bot then doubts that claim."""
        if not self.may_play_by_believing():
            reason = self._why_not_play_by_believing()
            raise IllegalAction(f"{reason} Answer it with Doubt() or Accept().")
        trial = self.game.copy()
        answer_claim(trial)
        trial.check(action)
        claim, plays = self.game.claim, self.game.plays
        self.act(Accept())
        while self.game.phase == "doubt" and self.game.plays == plays and self.step():
            pass
        if self._is_active and self.game.claim == claim and self.game.plays == plays:
            self._continuations.add(self.history.moves)
            self.act(action)

    def _why_not_play_by_believing(self) -> str:
        """Why the person cannot play over the open claim, when `may_play_by_believing` is false."""
        if self.is_last_play:
            outcome = "goes out" if self.game.places else "wins"
            return f"The open claim is a last play, and {outcome} if it is believed."
        if self.next_player != self.game.actor:
            return "A claim is open to doubt, and you are not the next to play."
        return "A claim is open to doubt, and another human has a say in it."

    def _forget_undone(self) -> None:
        """After an undo, drop what was noted about the moves that were taken back."""
        self._was_undone = True
        moves, plays = self.history.moves, len(self.history.plays)
        self._continuations = {move for move in self._continuations if move < moves}
        self._decisions = [decision for decision in self._decisions if decision.move < moves]
        self._guesses = {key: guess for key, guess in self._guesses.items() if key[0] < plays}

    def _tell(self, events: Sequence[Event] | None) -> None:
        self._revision += 1
        for follower in tuple(self._followers):
            follower(events)
