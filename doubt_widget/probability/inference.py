"""What one seat infers from a game: where the cards probably are, and how the others play."""

from collections import Counter, deque
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from itertools import takewhile
from typing import NamedTuple, Self

from doubt_widget.engine.actions import Claim, assemble
from doubt_widget.engine.cards import Cards, Rank, matching_cards, without
from doubt_widget.engine.events import Accepted, Discarded, Played, Revealed, Took
from doubt_widget.engine.position import allowed_ranks, frees_rank
from doubt_widget.engine.view import View
from doubt_widget.probability.answers import Answers
from doubt_widget.probability.card_chances import CardChances
from doubt_widget.probability.counting import CardCounter, Spectator
from doubt_widget.probability.event_reader import carries_on
from doubt_widget.probability.exact import count_chances
from doubt_widget.probability.opponent_model import (
    CHOSEN,
    FORCED,
    PADDED,
    SMALL_HAND,
    WAYS,
    Habits,
    PlayModel,
    Spot,
    Tally,
)
from doubt_widget.probability.player_record import RecordKeeper

# What is known of a play, as a weight on each of the WAYS in which it can have come about.
ANY_WAY = (1.0,) * len(WAYS)
TRUE_WAYS = tuple(float(way > PADDED) for way in WAYS)
NO_TRUE_CARD = tuple(float(way in (FORCED, CHOSEN)) for way in WAYS)
SOME_TRUE_CARDS = tuple(1.0 if way == PADDED else 0.1 * (way == CHOSEN) for way in WAYS)


class Laid(NamedTuple):
    """A face-down play of another seat, with the model of how it came about."""

    play: Played
    model: PlayModel


class Inference(RecordKeeper):
    """Follows one seat's events, and infers where the cards are and how each rival plays.

    The result is the same whether the events are read all at once or a few at a time.
    """

    view: View  # From its first update on.

    def update(self, view: View) -> Self:
        super().update(view)
        self.counter.update(view)
        return self

    def _on_start(self, view: View) -> None:
        super()._on_start(view)
        self.view = view
        self.counter, self.spectator = CardCounter(), Spectator()
        self.habits = [Habits()] * view.players
        # By seat, then rank claimed: the cards laid, less those that this seat picked up.
        self.shed = [Counter[Rank]() for _ in range(view.players)]
        self.answers = [Answers() for _ in range(view.players)]
        self.latest: Laid | None = None
        self.believers = 0  # The other seats that have accepted the latest play.
        self.was_caught = False  # Whether this seat's latest revealed play was a lie.
        self._earlier: list[Laid] = []
        self._own_laid: Cards = ()
        self._last_rank: Rank | None = None  # The rank that the next claim must follow, if any.
        if self.dealt:
            self.cards = CardChances(view.pack, view.seat, self.dealt, self.sizes, self.bottom)
        else:
            self._begin_now(view)

    def _begin_now(self, view: View) -> None:
        """Start from the present, in a game that hides this seat's own past.

        Only the latest play can then be weighed, if it is another seat's.
        """
        self._skip_past_with_records(view)
        self.sizes, self.bottom = [*view.hand_sizes], view.pile_size - self.claimed
        play = self.plays[-1] if view.claim and view.claim.seat != view.seat else None
        sizes, pile_size = [*self.sizes], view.pile_size
        if play:
            sizes[play.seat] += play.count
            pile_size -= play.count
        self.cards = CardChances(view.pack, view.seat, view.hand, sizes, pile_size)
        for rank in {card.rank for card in view.discarded}:
            self.cards.discard(rank)
        if play:
            answers = takewhile(lambda event: event.kind != "played", reversed(view.events))
            self.believers = sum(type(e) is Accepted and e.seat != view.seat for e in answers)
            self._last_rank = self.plays[-2].rank if len(self.plays) > 1 else None
            self._weigh(play, sizes[play.seat], pile_size, self.plays[:-1])
            self._last_rank = play.rank

    def _on_play(self, play: Played) -> None:
        self._settle()
        self.believers = 0
        self.shed[play.seat][play.rank] += play.count
        if play.cards:
            self.cards.lay_own(play.cards)
            self._own_laid += play.cards
        else:
            size = max(play.count, self.sizes[play.seat])
            self._weigh(play, size, self.bottom + self.claimed, self.plays)
        self._last_rank = play.rank
        super()._on_play(play)

    def spot(self, claim: Claim, size: int, pile_size: int, earlier: Sequence[Played]) -> Spot:
        """The Spot of a claim from a hand of `size`, after the `earlier` plays on its pile."""
        rules = self.view.rules
        return Spot(
            claim.count,
            size,
            limit=min(size, rules.max_cards or size),
            choices=len(self._allowed_ranks()),
            pile_size=pile_size,
            could_pass=rules.passing and bool(earlier),
            ranks=len(self.in_play),
            is_repeat=any(play.seat == claim.seat and play.rank is claim.rank for play in earlier),
            no_sets=rules.discard_sets and len(self.in_play) > 1,
        )

    def _weigh(self, play: Played, size: int, pile_size: int, earlier: Sequence[Played]) -> None:
        """Model another seat's play from a hand of `size`, and keep it as `latest`."""
        seat = play.seat
        spot = self.spot(assemble(Claim, (seat, play.rank, play.count)), size, pile_size, earlier)
        model = PlayModel(spot, *self.cards.matching(seat, play.rank, size), self.habits[seat])
        self.latest = Laid(play, model)

    def _allowed_ranks(self) -> tuple[Rank, ...]:
        """The ranks that the next play may claim."""
        is_first = not self.plays_seen
        return allowed_ranks(self.view.rules, self.in_play, self._last_rank, is_first=is_first)

    def _on_answer(self, seat: int, doubts: bool) -> None:
        play = self.plays[-1]
        if self.sizes[play.seat] > 0:  # Nearly everyone doubts a last play, so it shows no habit.
            self.answers[seat].add(play.count, self.bottom + self.claimed, doubts)
        if not doubts and seat != self.seat:
            self.believers += 1

    def _on_showdown(self, reveal: Revealed, shares: list[Took]) -> None:
        self._see_revealed(reveal)
        self._move_pile(reveal, shares)
        if any(share.seat == self.seat for share in shares):
            for play in self.plays:
                self.shed[play.seat][play.rank] -= play.count
        super()._on_showdown(reveal, shares)

    def _on_set_aside(self, count: int) -> None:
        self._settle()
        self._end_pile(was_seen=False, wrongly_doubted=False)

    def _on_discard(self, discard: Discarded) -> None:
        self.cards.discard(discard.rank)
        super()._on_discard(discard)

    def _on_out(self, seat: int) -> None:
        if not self.plays:
            self.cards.lay_rest(seat)
            self.cards.clear_pile(was_seen=True)

    def _settle(self) -> None:
        """Move to the pile the cards that the latest play probably had, as it stays face down."""
        if self.latest:
            (seat, rank, count, _, _), model = self.latest
            held, naturals, jokers = model.expected(ANY_WAY)
            self.cards.revise(seat, rank, held)
            self.cards.lay_unseen(seat, rank, naturals, jokers, max(0, count - naturals - jokers))
            if seat in self.order.out:
                self.cards.lay_rest(seat)
            self._learn(self.latest, ANY_WAY)
            self._earlier.append(self.latest)
            self.latest = None

    def _see_revealed(self, reveal: Revealed) -> None:
        """Move the revealed cards to the pile, and learn from them how their player plays."""
        if not self.latest:
            self.was_caught = not reveal.truthful
            self._own_laid = self._own_laid[: -len(reveal.cards)]
            return
        (seat, rank, count, _, _), model = self.latest
        true = len(matching_cards(reveal.cards, rank))
        if true >= count:
            ways = TRUE_WAYS
        elif true:
            ways = SOME_TRUE_CARDS
        else:
            ways = NO_TRUE_CARD
        held, naturals, _ = model.expected(ways)
        self.cards.lay_seen(seat, reveal.cards)
        if not model.spot.is_last:
            self.cards.revise(seat, rank, max(0.0, held - naturals))
        self.sizes[seat] += count - len(reveal.cards)
        self._learn(self.latest, ways)
        self._tally(self.latest, is_lie=not reveal.truthful, weight=1.0)
        habits, is_lie = self.habits[seat], not reveal.truthful
        has_joker = reveal.cards[-1].is_joker
        if model.spot.is_last:
            _, known, lies, _ = habits.last_plays
            habits = habits._replace(last_plays=Tally(known=known + 1, lies=lies + is_lie))
        self.habits[seat] = habits._replace(
            jokers_spent=habits.jokers_spent + (has_joker and not model.spot.is_last),
            joker_chance=0.0 if has_joker and not is_lie else habits.joker_chance,
            count_lies=habits.count_lies + (count != len(reveal.cards)),
            dumps=habits.dumps + (is_lie and model.spot.is_last and count > 1),
            latest=(is_lie, habits.plays),
        )
        self.latest = None

    def _learn(self, laid: Laid, ways: Sequence[float], again: bool = False) -> None:
        """Update the player's habits, given that the play came about in one of these `ways`.

        `again` is for a play that was learnt from before, when less was known of it.
        """
        seat, spot, fits = laid.play.seat, laid.model.spot, laid.model.fits
        habits = self.habits[seat] if again else self.habits[seat].add(spot.kind, Tally(plays=1))
        if not again and (joker_chance := 1 - laid.model.jokers[0]) > habits.joker_chance:
            habits = habits._replace(joker_chance=joker_chance)
        if not spot.is_last:  # Every style makes its last play alike.
            narrowed = [fit * way for fit, way in zip(fits, ways, strict=True)]
            habits = habits.learn(spot.size, spot.limit, narrowed, fits if again else ())
            could_lay_all = spot.hand_size == spot.limit
            if could_lay_all and spot.hand_size <= SMALL_HAND and not again:
                habits = habits._replace(held_on=(*habits.held_on[-7:], spot.hand_size))
        self.habits[seat] = habits

    def _tally(self, laid: Laid, is_lie: bool, weight: float) -> None:
        """Count a play whose truth has come out. `weight` is under 1 if that is not certain."""
        seat, model = laid.play.seat, laid.model
        if not model.spot.is_last:
            expected = sum(model.shares()[: PADDED + 1])
            tally = Tally(0, weight, weight * is_lie, weight * expected)
            self.habits[seat] = self.habits[seat].add(model.spot.kind, tally)

    def _move_pile(self, reveal: Revealed, shares: list[Took]) -> None:
        """Move the pile's cards to the hands of those who take it."""
        total = sum(share.count for share in shares)
        for share in shares:
            if share.cards:
                self.cards.see_in_own_hand(share.cards)
        own = next((share.cards for share in shares if share.cards), ())
        for share in shares:
            if not share.cards:
                self.cards.take(share.seat, share.count / (total - len(own)))
        if len(own) == total:
            self._look_through(without(own, reveal.cards + self._own_laid))
        self._end_pile(was_seen=len(own) == total, wrongly_doubted=reveal.truthful)

    def _look_through(self, pile: Cards) -> None:
        """Learn which earlier claims were lies, from the rivals' cards in a pile that is seen."""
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

    def _on_pass(self, seat: int) -> None:
        """Make it less likely that the seat holds the ranks that it could have claimed."""
        if seat == self.seat:
            return
        self.habits[seat] = self.habits[seat]._replace(passes=self.habits[seat].passes + 1)
        for rank in self._allowed_ranks()[:3]:
            held = count_chances(self.cards.matching(seat, rank, self.sizes[seat])[0])
            # Bayes' rule, if a seat passes one time in ten that it holds the rank.
            expected = 0.1 * sum(n * chance for n, chance in enumerate(held))
            self.cards.revise(seat, rank, expected / (0.9 * held[0] + 0.1))

    def _end_pile(self, was_seen: bool, wrongly_doubted: bool) -> None:
        """Start a new pile, after one that this seat saw or did not."""
        self.cards.clear_pile(was_seen)
        self._earlier, self._own_laid = [], ()
        if frees_rank(self.view.rules, wrongly_doubted):
            self._last_rank = None


_SHARED: deque[Inference] = deque(maxlen=48)
_cache = ContextVar("inferences", default=_SHARED)


@contextmanager
def kept_in(cache: deque[Inference]) -> Iterator[None]:
    """Keep inferences in this cache during the block.

    A room's hundreds of seats would overrun the shared one.
    """
    token = _cache.set(cache)
    try:
        yield
    finally:
        _cache.reset(token)


@contextmanager
def inferring(view: View) -> Iterator[Inference]:
    """Lend an Inference that has read `view`, carried on from a cached one if possible.

    It is out of the cache while in use, so neither another thread nor an interrupt can spoil it.
    """
    inference = (_resume(view) or Inference()).update(view)
    yield inference
    _cache.get().appendleft(inference)


def _resume(view: View) -> Inference | None:
    """Take out of the cache an Inference of an earlier moment of this View, if there is one."""
    recent = tuple(_cache.get())
    found = next((o for o in recent if view.events.continues(o.view.events)), None)
    found = found or next((o for o in recent if carries_on(view, o.view)), None)
    if found:
        with suppress(ValueError):  # Another thread has taken it.
            _cache.get().remove(found)
            return found
    return None


def forget() -> None:
    """Empty the cache of inferences. That changes no answer."""
    _cache.get().clear()
