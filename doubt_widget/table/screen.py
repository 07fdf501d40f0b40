"""Whose eyes the screen looks through, at which moment, and what they may see."""

from __future__ import annotations

from typing import NamedTuple

from doubt_widget.engine import Cards, DoubtError, EventLog, Game, Rank, View
from doubt_widget.engine.errors import whole_number
from doubt_widget.table.settings import Settings
from doubt_widget.table.sitting import Sitting


class Sight(NamedTuple):
    """All that may be drawn of a position. Without x-ray it holds no hidden card."""

    view: View
    events: EventLog
    ranks: tuple[Rank, ...]  # What the actor may claim, when it is to play.
    veiled: bool  # The view's hand is withheld, and its own cards must not be drawn.
    you: int | None  # The seat that is addressed as "you".
    hands: tuple[Cards, ...] | None
    pile: Cards | None


class Screen:
    """A sitting's point of view, its curtain, and its place on the timeline."""

    def __init__(self, sitting: Sitting, settings: Settings) -> None:
        self._sitting = sitting
        self._settings = settings
        self._seat = sitting.humans[0] if sitting.humans else 0
        self._unveiled = False
        self._past: tuple[int, Game] | None = None

    @property
    def game(self) -> Game:
        return self._past[1] if self._past else self._sitting.game

    @property
    def move(self) -> int:
        return self._past[0] if self._past else self._sitting.chronicle.moves

    @property
    def replaying(self) -> bool:
        return self._past is not None

    @property
    def seat(self) -> int:
        """The seat at the bottom of the screen."""
        actor = self._sitting.game.actor
        if self._settings.xray and actor in self._sitting.humans and not self.replaying:
            return actor
        return self._seat

    @property
    def veiled(self) -> bool:
        """Whether the hand is kept from the other humans at the screen."""
        return self.is_shared and not self._unveiled

    @property
    def view(self) -> View:
        """The view on screen or, behind a curtain, that of the human who must decide."""
        actor = self.game.actor
        if self.veiled and actor in self._sitting.humans:
            return self._view_of(actor)
        return self._view_of(self.seat)

    def _view_of(self, seat: int) -> View:
        return self.game.view(seat)._replace(names=self._sitting.names)

    @property
    def may_change_seat(self) -> bool:
        return not self._sitting.humans or self._sitting.game.phase == "over"

    @property
    def is_shared(self) -> bool:
        return len(self._sitting.humans) > 1 and not self._settings.xray

    def sight(self) -> Sight:
        game, humans = self.game, self._sitting.humans
        view = self._view_of(self.seat)
        you = self.seat if humans == (self.seat,) else None
        ranks = () if game.actor is None else game.view(game.actor).ranks
        if self._settings.xray:
            return Sight(view, game.events, ranks, False, you, game.hands, game.pile)
        if self.veiled:
            view = view._replace(hand=(), hand_sizes=game.shown_sizes)
        return Sight(view, view.events, ranks, self.veiled, you, None, None)

    def curtain(self) -> int | None:
        """The human who must take the screen before the game can go on."""
        sitting = self._sitting
        if not self.veiled or self.replaying or sitting.bot_to_move:
            return None
        needs_hand = sitting.game.phase == "play" or sitting.may_play_by_believing()
        return sitting.game.actor if needs_hand else None

    def may_unveil(self) -> list[int]:
        """The humans who have a decision to make, and so may look at their hands."""
        sitting, actor = self._sitting, self._sitting.game.actor
        if not self.is_shared or self.replaying or actor is None or sitting.bot_to_move:
            return []
        deciding = sitting.humans_asked() or [actor]
        return [seat for seat in deciding if self.veiled or seat != self._seat]

    def unveil(self, seat: int | None) -> None:
        allowed = self.may_unveil()
        if not self.veiled and seat in (None, self.seat):
            return
        if seat is None and allowed:
            seat = allowed[0]
        if seat is None or seat not in allowed:
            raise DoubtError("Only a human who has a decision to make may look at their hand.")
        self._seat, self._unveiled = seat, True

    def veil(self) -> None:
        self._unveiled = False

    def view_from(self, seat: int) -> None:
        seat = whole_number(seat, "seat", 0, self.game.players - 1)
        if seat != self.seat and not self.may_change_seat:
            advice = "" if self._settings.xray else " To see every hand now, turn x-ray on."
            raise DoubtError(
                f"Another seat's view is for a table of bots or a finished game.{advice}"
            )
        if self.may_change_seat:
            self._seat, self._unveiled = seat, True

    def seek(self, move: int | None) -> None:
        moves = self._sitting.chronicle.moves
        move = moves if move is None else whole_number(move, "The move", 0, moves)
        self._past = None if move == moves else (move, self._sitting.game.at(move))

    def follow(self) -> None:
        """Come back to the present, and put away a hand that is no longer the one to play."""
        self._past = None
        sitting, actor = self._sitting, self._sitting.game.actor
        if sitting.humans and self._seat not in sitting.humans and not self.may_change_seat:
            self._seat, self._unveiled = sitting.humans[0], False
        is_still_up = actor == self._seat or (
            sitting.bot_to_move and sitting.next_player == self._seat
        )
        # A pile that is taken was just revealed, and everyone has looked up for that.
        if not is_still_up or sitting.game.events[-1].kind == "took":
            self._unveiled = False
