"""The base class of everything that follows a game through a View's events."""

from typing import Self, assert_never

from doubt_widget.engine.cards import Cards, Rank
from doubt_widget.engine.events import Dealt, Discarded, Played, Revealed, SetAside, Took
from doubt_widget.engine.turn_order import TurnOrder, turn_order
from doubt_widget.engine.view import View
from doubt_widget.probability.argument_checks import require_view


class EventReader:
    """Follows one seat's events, and keeps what the whole table has seen. Lists are by seat.

    A subclass overrides the `_on_` methods. Each sees the attributes as they were before its event.
    """

    view: View | None = None
    dealt: Cards | None
    """This seat's first hand. None in a game made from another's View, which hides its past."""
    dealt_sizes: tuple[int, ...]
    bottom: int
    """The cards that the game began with on the pile, while they are there."""
    plays: tuple[Played, ...]
    """The plays on the present pile."""
    doubters: tuple[int, ...]
    plays_seen: int
    in_play: tuple[Rank, ...]
    """The ranks that have not been discarded."""
    order: TurnOrder
    """Of the seats that have not gone out."""
    accepts: list[int]
    doubts: list[int]
    _reveal: Revealed
    _hears_answers: bool

    def update(self, view: View) -> Self:
        """Catch up with `view`: read its new events, or start again if it is another game's."""
        earlier = self.view
        new = view.events.since(earlier.events) if earlier and type(view) is View else None
        if new is None:
            require_view(view)
            if earlier and carries_on(view, earlier):
                new = view.events[len(earlier.events) :]
            else:
                new = view.events[self._start(view) :]
        self.view = view
        shares: list[Took] = []
        for event in new:
            if shares and event.kind != "took":
                self._on_showdown(self._reveal, shares)
                self._clear_pile()
                shares = []
            match event.kind:  # On the kind, as that is faster than on the class.
                case "played":
                    self._on_play(event)
                    self.plays += (event,)
                    self.plays_seen += 1
                case "accepted":
                    if self._hears_answers:
                        self._on_answer(event.seat, False)
                    self.accepts[event.seat] += 1
                case "doubted":
                    seat = event.seat
                    if self._hears_answers:
                        self._on_answer(seat, True)
                    self.doubts[seat] += 1
                    self.doubters += (seat,)
                case "revealed":
                    self._reveal = event
                case "took":
                    shares.append(event)
                case "passed":
                    self._on_pass(event.seat)
                case "set_aside":
                    self._on_set_aside(event.count)
                    self._clear_pile()
                case "discarded":
                    self._on_discard(event)
                    self.in_play = tuple(rank for rank in self.in_play if rank is not event.rank)
                case "went_out":
                    self._on_out(event.seat)
                    self.order = self.order.without(event.seat)
                case "dealt" | "won":
                    pass
                case _:
                    assert_never(event)
        if shares:
            self._on_showdown(self._reveal, shares)
            self._clear_pile()
        return self

    def copy(self) -> Self:
        """An independent reader that has read the same events."""
        twin = object.__new__(type(self))
        for name, value in vars(self).items():
            setattr(twin, name, value[:] if type(value) is list else value)
        return twin

    def __deepcopy__(self, memo: object) -> Self:
        return self.copy()

    def _on_start(self, view: View) -> None:
        """Called at the deal, before any of `view`'s later events are read."""

    def _on_play(self, play: Played) -> None:
        """Called for each play. Its cards are None unless this seat made it."""

    def _on_answer(self, seat: int, doubts: bool) -> None:
        """Called for each answer. A seat that another's doubt cut off gives none."""

    def _on_pass(self, seat: int) -> None:
        """Called for each pass."""

    def _on_showdown(self, reveal: Revealed, shares: list[Took]) -> None:
        """Called when the latest play is revealed, with each taker's share of the pile."""

    def _on_set_aside(self, count: int) -> None:
        """Called when a pile of `count` cards is set aside unseen."""

    def _on_discard(self, discard: Discarded) -> None:
        """Called when a complete set leaves the game."""

    def _on_out(self, seat: int) -> None:
        """Called when a seat goes out. Cards that it laid may still be on the pile."""

    def _skip_past(self, past: "EventReader", view: View) -> None:
        """Jump to the end of `view`'s events, which `past` has read, calling no `_on_` method.

        It is for `_on_start` in a game made from another's View, which hides this seat's past.
        """
        self.bottom, self.plays, self.doubters = past.bottom, past.plays, past.doubters
        self.plays_seen, self.in_play, self.order = past.plays_seen, past.in_play, past.order
        self.accepts, self.doubts = past.accepts, past.doubts
        self._first_unread = len(view.events)

    def _start(self, view: View) -> int:
        """Begin again, and return the index of the first event left to read."""
        players = view.players
        deal = [event for event in view.events[:players] if type(event) is Dealt]
        self._first_unread, self.seat, self.dealt = len(deal), view.seat, deal[view.seat].cards
        self._clear_pile()
        # Answers are the commonest events, and a call that does nothing still takes time.
        self._hears_answers = type(self)._on_answer is not EventReader._on_answer
        self.dealt_sizes = tuple(event.count for event in deal)
        self.bottom = len(view.pack) - sum(self.dealt_sizes) - aside_at_deal(view)
        self.plays_seen, self.in_play = 0, view.pack.ranks
        self.order = turn_order(players, view.rules.doubters, ())
        self.accepts, self.doubts = [0] * players, [0] * players
        self._on_start(view)
        return self._first_unread

    def _clear_pile(self) -> None:
        self.plays = self.doubters = ()
        self.bottom = 0


def carries_on(view: View, earlier: View) -> bool:
    """Whether `view` is a later moment of the game that `earlier` shows, comparing every event."""
    return (
        (view.seat, view.rules) == (earlier.seat, earlier.rules)
        and earlier.events == view.events[: len(earlier.events)]
        and aside_at_deal(view) == aside_at_deal(earlier)
    )


def aside_at_deal(view: View) -> int:
    """How many cards were set aside when the game was dealt."""
    since = view.events if view.rules.passing else ()
    return view.aside_size - sum(event.count for event in since if type(event) is SetAside)
