"""Follows a game from one seat, learning where the cards probably are and how the others play."""

from collections import deque
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from itertools import takewhile
from typing import NamedTuple

from doubt_widget.engine import (
    RANKS,
    Cards,
    Dealt,
    Event,
    Passed,
    Played,
    Revealed,
    SetAside,
    Took,
    View,
)
from doubt_widget.engine.position import frees_rank
from doubt_widget.probability.counting import CardCounter, Spectator
from doubt_widget.probability.habits import CHOSEN, FORCED, PADDED, WAYS, Habits, Tally
from doubt_widget.probability.ledger import aside_at_deal, carries_on, without
from doubt_widget.probability.reading import Reading, Spot
from doubt_widget.probability.record import Records
from doubt_widget.probability.whereabouts import Whereabouts, count_chances

ANY_WAY = (1.0,) * len(WAYS)
TRUE_WAYS = tuple(float(way > PADDED) for way in WAYS)
NO_TRUE_CARD = tuple(float(way in (FORCED, CHOSEN)) for way in WAYS)
SOME_TRUE_CARDS = tuple(1.0 if way == PADDED else 0.1 * (way == CHOSEN) for way in WAYS)


class Laid(NamedTuple):
    """A play of another seat that lies face down."""

    play: Played
    reading: Reading


class Observer:
    """One seat's picture of one game. It depends on the events alone, however they came."""

    def __init__(self, view: View) -> None:
        self.view = view
        self.counter, self.spectator, self.records = (
            CardCounter(),
            Spectator(),
            Records(view.players),
        )
        self.habits = [Habits()] * view.players
        self.latest: Laid | None = None
        self._earlier: list[Laid] = []
        self._own_laid: Cards = ()
        self._claim: Played | None = None
        self._choices = len(view.rules.first_ranks())
        deal = [event for event in view.events[: view.players] if type(event) is Dealt]
        if hand := deal[view.seat].cards:
            self._read, self._sizes = len(deal), [event.count for event in deal]
            self._pile_size = len(view.pack) - sum(self._sizes) - aside_at_deal(view)
            self.cards = Whereabouts(view, hand, self._sizes, self._pile_size)
        else:
            self._begin_now(view)

    def _begin_now(self, view: View) -> None:
        """A game made from another's View hides this seat's past."""
        self._read, self._sizes, self._pile_size = (
            len(view.events),
            [*view.hand_sizes],
            view.pile_size,
        )
        claim = view.claim if view.claim and view.claim.seat != view.seat else None
        if claim:
            self._sizes[claim.seat] += claim.count
            self._pile_size -= claim.count
        self.cards = Whereabouts(view, view.hand, self._sizes, self._pile_size)
        if claim:
            self._play(Played(*claim, None))

    def update(self, view: View) -> None:
        self.view = view
        self.counter.update(view)
        new = view.events[self._read :]
        self._read = len(view.events)
        self.records.read(new)
        for position, event in enumerate(new):
            if type(event) is Played:
                self._play(event)
            elif type(event) is Revealed:
                self._reveal(event)
                self._take(event, _shares(new, position + 1))
            elif type(event) is Passed and event.seat != view.seat:
                self._pass(event.seat)
            elif type(event) is SetAside:
                self._settle()
                self._clear_pile(was_seen=False, wrongly_doubted=False)

    def _play(self, play: Played) -> None:
        self._settle()
        rules, (seat, rank, count, cards, _) = self.view.rules, play
        if cards:
            self.cards.lay_own(cards)
            self._own_laid += cards
        else:
            size = max(count, self._sizes[seat])
            limit, could_pass = (
                min(size, rules.max_cards or size),
                rules.passing and bool(self._claim),
            )
            spot = Spot(count, size, limit, self._choices, self._pile_size, could_pass)
            reading = Reading(spot, *self.cards.matching(seat, rank, size), self.habits[seat])
            self.latest = Laid(play, reading)
        self._sizes[seat] -= count
        self._pile_size += count
        self._claim, self._choices = play, len(rules.ranks_after(rank))

    def _settle(self) -> None:
        """The latest play stays face down: move the cards that it probably had."""
        if self.latest:
            (seat, rank, count, _, _), reading = self.latest
            held, naturals, jokers = reading.expected(ANY_WAY)
            self.cards.revise(seat, rank, held)
            self.cards.lay_unseen(seat, rank, naturals, jokers, max(0, count - naturals - jokers))
            self._learn(self.latest, ANY_WAY)
            self._earlier.append(self.latest)
            self.latest = None

    def _reveal(self, reveal: Revealed) -> None:
        if not self.latest:
            self._own_laid = self._own_laid[: -len(reveal.cards)]
            return
        (seat, rank, count, _, _), reading = self.latest
        true = sum(card.is_joker or card.rank is rank for card in reveal.cards)
        ways = TRUE_WAYS if true >= count else SOME_TRUE_CARDS if true else NO_TRUE_CARD
        held, naturals, _ = reading.expected(ways)
        self.cards.lay_seen(seat, reveal.cards)
        if not reading.spot.is_last:
            self.cards.revise(seat, rank, max(0.0, held - naturals))
        self._sizes[seat] += count - len(reveal.cards)
        self._learn(self.latest, ways)
        self._tally(self.latest, is_lie=not reveal.truthful, weight=1.0)
        if count != len(reveal.cards):
            self.habits[seat] = self.habits[seat]._replace(
                count_lies=self.habits[seat].count_lies + 1
            )
        self.latest = None

    def _learn(self, laid: Laid, ways: Sequence[float], again: bool = False) -> None:
        seat, spot, fits = laid.play.seat, laid.reading.spot, laid.reading.fits
        habits = self.habits[seat] if again else self.habits[seat].add(spot.kind, Tally(plays=1))
        if not spot.is_last:  # Every style makes its last play alike.
            narrowed = [fit * way for fit, way in zip(fits, ways, strict=True)]
            habits = habits.learn(spot.size, spot.limit, narrowed, fits if again else ())
        self.habits[seat] = habits

    def _tally(self, laid: Laid, is_lie: bool, weight: float) -> None:
        seat, reading = laid.play.seat, laid.reading
        if not reading.spot.is_last:
            expected = sum(reading.shares()[: PADDED + 1])
            tally = Tally(0, weight, weight * is_lie, weight * expected)
            self.habits[seat] = self.habits[seat].add(reading.spot.kind, tally)

    def _take(self, reveal: Revealed, shares: list[Took]) -> None:
        total = sum(share.count for share in shares)
        for share in shares:
            self._sizes[share.seat] += share.count
            if share.cards:
                self.cards.see_in_own_hand(share.cards)
        own = next((share.cards for share in shares if share.cards), ())
        for share in shares:
            if not share.cards:
                self.cards.take(share.seat, share.count / (total - len(own)))
        if len(own) == total:
            self._look_through(without(own, reveal.cards + self._own_laid))
        self._clear_pile(was_seen=len(own) == total, wrongly_doubted=reveal.truthful)

    def _look_through(self, pile: Cards) -> None:
        """A pile that this seat picks up shows which claims in it can have been true."""
        jokers = sum(card.is_joker for card in pile)
        for laid in self._earlier:
            rank, count = laid.play.rank, laid.play.count
            found = sum(card.rank is rank for card in pile)
            claimed = sum(other.play.count for other in self._earlier if other.play.rank is rank)
            if found + jokers < count:
                ways = SOME_TRUE_CARDS if found and claimed == count else NO_TRUE_CARD
                self._learn(laid, ways, again=True)
                self._tally(laid, is_lie=True, weight=1.0)
            elif found >= claimed:
                self._learn(laid, [max(way, 0.2) for way in TRUE_WAYS], again=True)
                self._tally(laid, is_lie=False, weight=0.8)

    def _pass(self, seat: int) -> None:
        """A seat that passes seldom has a card of the rank."""
        self.habits[seat] = self.habits[seat]._replace(passes=self.habits[seat].passes + 1)
        if self._claim:
            for rank in self.view.rules.ranks_after(self._claim.rank)[:3]:
                held = count_chances(self.cards.matching(seat, rank, self._sizes[seat])[0])
                expected = 0.1 * sum(n * chance for n, chance in enumerate(held))
                self.cards.revise(seat, rank, expected / (0.9 * held[0] + 0.1))

    def _clear_pile(self, was_seen: bool, wrongly_doubted: bool) -> None:
        self.cards.clear_pile(was_seen)
        self._earlier, self._claim, self._pile_size, self._own_laid = [], None, 0, ()
        if frees_rank(self.view.rules, wrongly_doubted):
            self._choices = len(RANKS)


def _shares(events: list[Event], start: int) -> list[Took]:
    following = takewhile(lambda event: type(event) is Took, events[start : start + 10])
    return [event for event in following if type(event) is Took]


_recent: deque[Observer] = deque(maxlen=48)


@contextmanager
def observing(view: View) -> Iterator[Observer]:
    """An observer that is up to `view`, carried on from an earlier call where there was one.

    It is out of the cache while in use, so neither another thread nor an interrupt can spoil it.
    """
    observer = _resume(view) or Observer(view)
    observer.update(view)
    yield observer
    _recent.appendleft(observer)


def _resume(view: View) -> Observer | None:
    recent = tuple(_recent)
    found = next((o for o in recent if view.events.continues(o.view.events)), None)
    found = found or next((o for o in recent if carries_on(view, o.view)), None)
    if found:
        with suppress(ValueError):  # Another thread has taken it.
            _recent.remove(found)
            return found
    return None


def forget() -> None:
    """Empty the cache, which changes no answer."""
    _recent.clear()
