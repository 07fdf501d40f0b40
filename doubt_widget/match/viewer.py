"""One screen's look at a match: its role, its seats, whose View it shows, and at which moment."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence, Set
from contextlib import contextmanager
from enum import Enum, auto
from functools import cache, lru_cache, partial
from typing import NamedTuple
from weakref import ref

from doubt_widget import bots, probability
from doubt_widget.bots import Hint
from doubt_widget.engine import (
    Cards,
    Dealt,
    DoubtError,
    Event,
    EventLog,
    Game,
    Played,
    Took,
    View,
    describe_event,
)
from doubt_widget.errors import brief, is_between, whole_number
from doubt_widget.match.decisions import Guess
from doubt_widget.match.guesses import GuessRow, each_once, guess_rows
from doubt_widget.match.lineup import shown_name
from doubt_widget.match.match import Match
from doubt_widget.match.notices import Notice
from doubt_widget.match.protocol import Advice
from doubt_widget.match.review import ReviewInProgress
from doubt_widget.match.settings import Settings
from doubt_widget.match.stand_ins import events_by_stand_ins, moves_made_for
from doubt_widget.text import current_language, language, third_person


class Role(Enum):
    OWNER = auto()  # A notebook's screen. It plays every person's seat, and may do anything.
    PLAYER = auto()  # It plays one seat.
    HOST = auto()  # It has no seat, and may use x-ray.
    SPECTATOR = auto()  # It has no seat.


class Visible(NamedTuple):
    """All that may be drawn of a position. Without x-ray it holds no hidden card."""

    view: View
    events: EventLog
    is_veiled: bool  # The View has no hand.
    you: int | None  # The seat that is addressed as "you".
    hands: tuple[Cards, ...] | None
    pile: Cards | None
    by_stand_ins: Set[int]  # The numbers of their events.
    describe: Callable[[Event], str]  # In this screen's names and language.


class Viewer:
    """One screen at a match. Only a player has a `seat`."""

    def __init__(
        self, match: Match, role: Role, seat: int | None = None, settings: Settings | None = None
    ) -> None:
        if (role is Role.PLAYER) != (seat is not None) or seat not in (None, *match.humans):
            raise DoubtError("A player takes one of the people's seats, and no other role does.")
        self.match, self.settings, self._own_seat = match, settings or Settings(), seat
        self.is_owner, self.may_xray = role is Role.OWNER, role in (Role.OWNER, Role.HOST)
        self.found_under_way = match.history.moves > 0
        self.has_answered_out_of_turn = False  # Since the last jump. Until then, nobody is hurried.
        self.was_advised = False  # By a hint or a review.
        self.position = self.scene = 0
        self.scene_began = 0  # The position that the scene began with.
        self.notice: Notice | None = None
        self.aliases: tuple[str, ...] | None = None  # To show in place of the seats' names.
        self.wants_working = True  # False leaves out the coach's steps, where they are not seen.
        self.advice: tuple[object, Advice] | None = None  # The coach's, and what it rests on.
        self.counter = probability.CardCounter()  # It keeps its count from one View to the next.
        self._hints: dict[tuple[int, str], Hint] = {}  # By seat and language.
        self._review: tuple[str, ReviewInProgress] | None = None  # With its language.
        self._describer: tuple[object, Callable[[Event], str]] | None = None
        self._seat = self.seats[0] if self.seats else 0
        self._is_unveiled = False
        self._past: Game | None = None
        # Weakly, or a server would keep each ended game until its next full garbage collection.
        viewer = ref(self)
        match.follow(lambda events: alive._follow(events) if (alive := viewer()) else None)

    @property
    def language(self) -> str:
        return self.settings.language

    @property
    def review(self) -> ReviewInProgress | None:
        """The open review. A change of language closes it, as its grades hold the seats' names."""
        return self._review[1] if self._review and self._review[0] == self.language else None

    @property
    def has_xray(self) -> bool:
        return self.may_xray and self.settings.xray

    @property
    def may_ask_coach(self) -> bool:
        return self.is_owner or self.settings.coach

    @property
    def seats(self) -> tuple[int, ...]:
        """The seats that this screen plays."""
        humans, own = self.match.humans, self._own_seat
        if self.is_owner:
            return humans
        return (own,) if own is not None and own in humans else ()

    @property
    def you(self) -> int | None:
        return self.seats[0] if len(self.seats) == 1 else None

    @property
    def names(self) -> tuple[str, ...]:
        return _shown_names(self.aliases or self.match.names, self.you, current_language())

    @property
    def game(self) -> Game:
        """The game as it stands on screen."""
        return self._past or self.match.game

    @property
    def move(self) -> int:
        return self._past.moves if self._past else self.match.history.moves

    @property
    def is_replaying(self) -> bool:
        return self._past is not None

    @property
    def deciding(self) -> list[int]:
        """The people at this screen who must decide now."""
        waiting = [] if self.is_replaying else self.match.waiting_for()
        return [seat for seat in waiting if seat in self.seats]

    @property
    def seat(self) -> int:
        """The seat at the bottom of the screen."""
        return self.deciding[0] if self.has_xray and self.deciding else self._seat

    @property
    def is_shared(self) -> bool:
        return len(self.seats) > 1 and not self.has_xray

    @property
    def is_veiled(self) -> bool:
        """Whether no hand is shown: behind a shared screen's curtain, or to one with no seat."""
        is_onlooker = not (self.seats or self.is_owner or self.has_xray)
        return (self.is_shared or is_onlooker) and not self._is_unveiled

    @property
    def may_change_seat(self) -> bool:
        return self.match.is_over or (not self.seats and (self.is_owner or self.has_xray))

    @property
    def view(self) -> View:
        """The View on screen or, behind a curtain, that of the person who must decide."""
        actor = self.game.actor
        return self._view_of(actor if self.is_veiled and actor in self.seats else self.seat)

    def _view_of(self, seat: int) -> View:
        view, names = self.game.view(seat), self.names
        return view if view.names == names else view._replace(names=names)

    def visible(self) -> Visible:
        """What this screen may show: every card under x-ray, and no hand while it is veiled."""
        game, view, marked = self.game, self._view_of(self.seat), events_by_stand_ins(self.match)
        you, describe = self.you, self._describer_for(view.names)
        if self.has_xray:
            return Visible(view, game.events, False, you, game.hands, game.pile, marked, describe)
        if self.is_veiled:
            view = view._replace(hand=(), hand_sizes=game.shown_sizes, max_cards=0)
        return Visible(view, view.events, self.is_veiled, you, None, None, marked, describe)

    def _describer_for(self, names: tuple[str, ...]) -> Callable[[Event], str]:
        """`describe_event` for this screen, cached since a line is in the log of many snapshots."""
        wording = names, self.you, current_language()
        if self._describer is None or self._describer[0] != wording:
            describe = partial(describe_event, names=names, you=self.you, symbols=True)
            self._describer = wording, cache(describe)
        return self._describer[1]

    def as_seen(self, events: Sequence[Event]) -> list[Event]:
        """The events without the cards that the seat on screen did not see."""
        seat = None if self.is_veiled else self.seat
        return [e if getattr(e, "seat", None) == seat else face_down(e) for e in events]

    def curtain(self) -> int | None:
        """The person who must take the screen before the game can go on."""
        needs_hand = self.match.game.phase == "play" or self.match.may_play_by_believing()
        return self.deciding[0] if self.is_veiled and self.deciding and needs_hand else None

    def may_unveil(self) -> list[int]:
        """The people at a shared screen who may look at their hands now."""
        deciding = self.deciding if self.is_shared else []
        return [seat for seat in deciding if self.is_veiled or seat != self._seat]

    def unveil(self, seat: int | None) -> None:
        """Show the hand of a person who must decide. None means the first such person."""
        allowed = self.may_unveil()
        if not self.is_veiled and seat in (None, self.seat):
            return
        if seat is None and allowed:
            seat = allowed[0]
        if seat is None or seat not in allowed:
            raise DoubtError("Only a human who has a decision to make may look at their hand.")
        with self._looking():
            self._seat, self._is_unveiled = int(seat), True

    def veil(self) -> None:
        with self._looking():
            self._is_unveiled = False

    def view_from(self, seat: int) -> None:
        """Look from another seat. Raises unless only bots are playing or the game is over."""
        seat = whole_number(seat, "seat", 0, self.game.players - 1)
        if self.may_change_seat:
            with self._looking():
                self._seat, self._is_unveiled = seat, self.match.is_over
        elif seat != self.seat:
            could_xray = self.may_xray and not self.has_xray
            advice = " To see every hand now, turn x-ray on." if could_xray else ""
            raise DoubtError(
                f"Another seat's view is for a table of bots or a finished game.{advice}"
            )

    def seek(self, move: int | None) -> None:
        moves = self.match.history.moves
        move = moves if move is None else whole_number(move, "The move", 0, moves)
        with self._looking():
            self._past = None if move == moves else self.match.game.at(move)

    def view_to_decide(self) -> View:
        """The View of the seat on screen. Raises if that seat has no decision to make."""
        view = self.view
        is_asked = view.seat in view.asked and view.seat in self.deciding
        if view.actor != view.seat and not is_asked:
            raise DoubtError("The seat on screen has no decision to make now.")
        return view

    def hint(self) -> Hint:
        """The hint for the seat that must decide, which is then shown with that seat's hand."""
        view = self.view_to_decide()
        key = view.seat, current_language()
        if key not in self._hints:
            self._hints[key], self.was_advised = bots.hint(view), True
        return self._hints[key]

    def show_hint(self, hint: Hint, code: str) -> None:
        """Show a hint for the seat on screen that was worked out elsewhere, in language `code`."""
        self._hints[self.seat, code] = hint

    def shown_hint(self) -> Hint | None:
        """The hint that the seat on screen asked for in this position, in whichever language."""
        if not any(seat == self.seat for seat, _language in self._hints) or self.is_veiled:
            return None
        return self._hints.get((self.seat, current_language())) or self.hint()

    def open_review(self) -> ReviewInProgress:
        """The review of the seat on screen, begun if need be, which marks the viewer as advised."""
        # Behind a curtain, the seat at the bottom may be that of a person who has left the screen.
        seat = self.seat if self.match.is_over else self.view.seat
        review = self.review
        if review is None or review.seat != seat:
            with language(self.language):
                game = self.match.game.renamed(self.names)
            review = ReviewInProgress(game, seat, moves_made_for(self.match, seat))
            self._review, self.was_advised = (self.language, review), True
        return review

    def close_review(self) -> None:
        self._review = None

    def may_guess(self) -> bool:
        """Whether another seat's claim is open on screen, and has had no guess."""
        game = self.match.game
        if game.phase != "doubt" or game.claim is None or self.is_replaying:
            return False
        seat = self.view.seat
        if self.seats and seat in game.order.out:
            return False
        # People guess one by one, but those who watch bots guess once, from whichever seat.
        guessers = [seat] if self.seats else range(game.players)
        play = self.match.history.last_play
        is_new = not any((play, other) in self.match.guesses for other in guessers)
        return is_new and game.claim.seat != seat and (self.is_owner or bool(self.seats))

    def is_guess_awaited(self) -> bool:
        if not self.settings.guess_first or self.is_veiled:
            return False
        is_watching = not self.match.humans and self.match.is_started
        return (is_watching or self.seat in self.deciding) and self.may_guess()

    def guess(self, chance: float | None) -> None:
        """Note a guess at the open claim or, for None, that none will be made."""
        if chance is not None and not is_between(chance, 0, 1):
            raise DoubtError(f"A guess is a chance from 0 to 1, such as 0.7, not {brief(chance)}.")
        if not self.may_guess():
            raise DoubtError("There is no open claim by another seat that is yet to be guessed.")
        view, play = self.view, self.match.history.last_play
        if chance is None:
            self.match.guess(Guess(play, view.seat, None, None))
        else:
            self.match.guess(Guess(play, view.seat, float(chance), probability.odds(view).bluff))

    def guesses(self, *, has_left: bool = False) -> list[GuessRow]:
        """Everyone's guesses in this match. Those of a match that was left are all scored."""
        with language("en"):
            return guess_rows(self.match, self.names, has_ended=has_left or self.match.is_over)

    def visible_guesses(self, earlier: Sequence[GuessRow]) -> list[GuessRow]:
        """The guesses that this screen may show, with those of `earlier` games.

        A guess and the coach's figure betray a hand, so they are shown only with that hand.
        """
        rows = each_once([*earlier, *self.guesses()])
        if self.is_veiled:
            return rows if self.match.is_over else []
        is_one_guesser = self.is_owner and not self.is_shared
        return [row for row in rows if is_one_guesser or row.seat == self.seat]

    def take_over_from(self, other: Viewer) -> None:
        """Go on at the screen that `other` had, with any hand behind the curtain."""
        self.position, self.scene = other.position, other.scene
        self._is_unveiled = False
        self.new_position(is_jump=True)

    def new_position(self, *, is_jump: bool = False) -> None:
        """Note that the screen has changed, which makes intents from before it stale."""
        self.position += 1
        self._hints.clear()
        if is_jump:
            self.scene += 1
            self.scene_began = self.position

    @contextmanager
    def _looking(self) -> Iterator[None]:
        before = self.seat, self.is_veiled, self.move
        yield
        if before != (self.seat, self.is_veiled, self.move):
            self.new_position(is_jump=True)

    def _follow(self, events: Sequence[Event] | None) -> None:
        """Come back to the present, and put away a hand that is no longer the one to play."""
        match = self.match
        self.new_position(is_jump=events is None or self.is_replaying)
        self._past = self._review = None
        if events is None:
            self.has_answered_out_of_turn = False
        elif (before := match.history.moments[-2]).actor in match.humans:
            self.has_answered_out_of_turn |= before.is_out_of_turn
        if self.seats and self._seat not in self.seats and not match.is_over:
            self._seat, self._is_unveiled = self.seats[0], False
        is_next = match.is_bot_to_move and match.next_player == self._seat
        is_still_up = self._seat in self.seats and (match.game.actor == self._seat or is_next)
        # Everyone has looked up for a reveal, or to see a seat go out.
        if not is_still_up or match.game.events[-1].kind in ("took", "discarded", "went_out"):
            self._is_unveiled = False


@lru_cache(maxsize=1024)
def _shown_names(names: tuple[str, ...], you: int | None, language: str) -> tuple[str, ...]:
    names = tuple(map(shown_name, names))
    return tuple(name if n == you else third_person(names, n) for n, name in enumerate(names))


def face_down(event: Event) -> Event:
    """The event without the cards that only its own seat saw."""
    if isinstance(event, (Played, Took, Dealt)) and event.cards is not None:
        return event._replace(cards=None)
    return event
