"""Follows one seat's events, and keeps what is certain about where the cards are.

Each card of the pack is one bit of an integer. A seat's *holding* is its hand together with what
it has laid face down on the present pile, so a play changes no holding: only taking a pile does.
Two kinds of fact are kept about every holding, as each proves things that the other cannot:

- `maybe`: the cards that it may include. It includes no other.
- `floor`: for each rank, how many it includes at least.
"""

from collections.abc import Iterable
from functools import cache
from itertools import takewhile
from typing import NamedTuple, Self

from doubt_widget.engine import (
    Accepted,
    Card,
    Cards,
    Dealt,
    Doubted,
    Played,
    Revealed,
    SetAside,
    Took,
    View,
)
from doubt_widget.probability.checks import require_view

ROW = 14
"""A row has an entry for each rank by its `order`, with the Jokers last."""
JOKERS = 13
BOTTOM, OUT = -2, -1
"""After the seats come two more holdings: a pile that the game began with, and the cards aside."""


class Layout(NamedTuple):
    """Which bits stand for which cards."""

    copies: tuple[int, ...]  # By `card.order`.
    ranks: tuple[int, ...]  # By `rank.order`.
    counts: tuple[int, ...]  # How many the pack has of each rank.


@cache
def layout_of(pack: Cards) -> Layout:
    copies, ranks = [0] * 53, [0] * ROW
    for position, card in enumerate(pack):
        copies[card.order] |= 1 << position
        ranks[card.rank.order] |= 1 << position
    return Layout(tuple(copies), tuple(ranks), tuple(bits.bit_count() for bits in ranks))


def carries_on(view: View, earlier: View) -> bool:
    """Whether `view` is a later moment of the game that `earlier` shows, event by event."""
    return (
        (view.seat, view.rules) == (earlier.seat, earlier.rules)
        and earlier.events == view.events[: len(earlier.events)]
        and aside_at_deal(view) == aside_at_deal(earlier)
    )


def aside_at_deal(view: View) -> int:
    since = view.events if view.rules.passing else ()
    return view.aside_size - sum(event.count for event in since if type(event) is SetAside)


def plays_on_pile(view: View) -> tuple[Played, ...]:
    since = takewhile(lambda event: type(event) not in (Took, SetAside), reversed(view.events))
    return tuple(event for event in since if type(event) is Played)[::-1]


class Ledger:
    """What one seat can be sure of. Lists are by seat; `maybe` and `floor` go on to OUT."""

    view: View | None = None
    plays: tuple[Played, ...]  # On the present pile.

    def update(self, view: View) -> Self:
        """Catch up with `view`: read its new events, or start again if it is another game's."""
        earlier = self.view
        if earlier is None or type(view) is not View or not view.events.continues(earlier.events):
            require_view(view)
            if earlier is None or not carries_on(view, earlier):
                self._deal(view)
        self.view = view
        new = view.events[self._read :]
        self._read += len(new)
        for event in new:
            if type(event) is Played:
                self._play(event)
            elif type(event) is Accepted:
                self.accepts[event.seat] += 1
            elif type(event) is Doubted:
                self.doubts[event.seat] += 1
                self._doubters += (event.seat,)
            elif type(event) is Revealed:
                self._reveal(event)
            elif type(event) is Took:
                self._take(event)
            elif type(event) is SetAside:
                self._move_pile(OUT)
        if self._shares:
            self._share_pile()
        return self

    def copy(self) -> Self:
        """An independent counter that has seen the same."""
        twin = object.__new__(type(self))
        vars(twin).update({k: v[:] if type(v) is list else v for k, v in vars(self).items()})
        if self.view is not None:
            twin.floor = [row[:] for row in self.floor]
        return twin

    def __deepcopy__(self, memo: object) -> Self:
        return self.copy()

    def _deal(self, view: View) -> None:
        players, rules, pack = view.players, view.rules, view.pack
        deal = [event for event in view.events[:players] if type(event) is Dealt]
        self._read, self.seat, self.layout = len(deal), view.seat, layout_of(pack)
        aside = aside_at_deal(view)
        self.bottom = len(pack) - sum(event.count for event in deal) - aside
        # When counts may be lies, a play can be of any size that the rules allow.
        self.counts_lie = rules.count_lies and rules.max_cards != 1
        self._largest_play = min(rules.max_cards or len(pack), len(pack))

        everything = (1 << len(pack)) - 1
        self.maybe = [everything] * players
        self.maybe += [everything if size else 0 for size in (self.bottom, aside)]
        self.floor = [[0] * ROW for _ in self.maybe]
        self.plays_seen = 0
        self.accepts, self.doubts = [0] * players, [0] * players
        # Only plays of several cards: a bluff of one card is usually forced, and tells little.
        self.big_reveals, self.big_lies = [0] * players, [0] * players
        self._clear_pile()
        self._see_hand(view, deal[view.seat].cards, everything)

    def _see_hand(self, view: View, dealt: Cards | None, everything: int) -> None:
        hand = dealt or self._skip_past(view, everything)
        bits = self._sight(hand, everything)
        self.maybe[view.seat] = 0
        self._give(view.seat, hand, bits)

    def _skip_past(self, view: View, everything: int) -> Cards:
        """Begin now, and return the hand: a game made from another's View hides the past."""
        self._read, self.plays = len(view.events), plays_on_pile(view)
        for play in self.plays:
            if play.seat != view.seat:
                self.laid[play.seat] += self._largest_play if self.counts_lie else play.count
        self.bottom = len(view.pack) if self.counts_lie else view.pile_size - sum(self.laid)
        self.maybe[BOTTOM] = everything if self.bottom else 0
        self.maybe[OUT] = everything if view.aside_size else 0
        return view.hand

    def _clear_pile(self) -> None:
        self.laid = [0] * len(self.accepts)  # The most that each other seat has on the pile.
        self.own_laid: Cards = ()
        self.plays = ()
        self._doubters: tuple[int, ...] = ()
        self._shares: list[Took] = []
        self._shown: tuple[Cards, int] = (), 0

    def _play(self, play: Played) -> None:
        if self._shares:
            self._share_pile()
        self.plays += (play,)
        self.plays_seen += 1
        if play.cards:
            self.own_laid += play.cards
        else:
            self.laid[play.seat] += self._largest_play if self.counts_lie else play.count

    def _reveal(self, reveal: Revealed) -> None:
        seat, cards, truthful, _ = reveal
        if len(cards) > 1:
            self.big_reveals[seat] += 1
            self.big_lies[seat] += not truthful
        if not truthful:
            self._doubters = (seat,)  # From here on, those who take the pile.
        if seat != self.seat:
            self.laid[seat] -= self._largest_play if self.counts_lie else len(cards)
        elif self.own_laid:
            self.own_laid = self.own_laid[: -len(cards)]
        else:
            seat = BOTTOM  # Laid in a past that was skipped.
        self._shown = cards, self._withdraw(seat, cards)

    def _take(self, took: Took) -> None:
        cards, bits = self._shown
        if len(self._doubters) > 1:
            self._shares.append(took)
            return
        self._give(took.seat, cards, bits)
        if took.cards:
            self._pick_up(without(took.cards, cards + self.own_laid))
        else:
            self._move_pile(took.seat)

    def _withdraw(self, seat: int, cards: Cards) -> int:
        """Take cards that are seen out of a seat's holding, and return their bits."""
        row, held = self.floor[seat], self.maybe[seat]
        if seat != self.seat:
            for card in cards:
                if row[rank := card.rank.order]:
                    row[rank] -= 1
            return self._sight(cards, held)
        # Its own cards are in no other holding, so there is nothing to strike or to choose.
        rest, copies = held, self.layout.copies
        for card in cards:
            row[card.rank.order] -= 1
            bits = copies[card.order] & rest
            rest ^= bits & -bits
        self.maybe[seat] = rest
        return held ^ rest

    def _give(self, place: int, cards: Cards, bits: int) -> None:
        self.maybe[place] |= bits
        row = self.floor[place]
        for card in cards:
            row[card.rank.order] += 1

    def _sight(self, cards: Iterable[Card], sources: int) -> int:
        """Find bits among `sources` for cards that are seen, and strike them from every holding."""
        copies, found = self.layout.copies, 0
        for card in cards:
            bits = copies[card.order] & sources & ~found
            found |= self._one_of(bits) if bits & (bits - 1) else bits
        rest = ~found
        self.maybe = [bits & rest for bits in self.maybe]
        return found

    def _one_of(self, twins: int) -> int:
        """Pick one of several identical cards as the one that was seen."""
        holdings = self.maybe
        parted = [bits for bits in holdings if bits & twins and bits & twins != twins]
        if not parted:
            return twins & -twins
        singles = (1 << bit for bit in range(twins.bit_length()) if twins >> bit & 1)
        chosen = min(singles, key=lambda single: sum(bool(bits & single) for bits in parted))
        # It may really have been a twin, which then lies wherever the chosen one could.
        self.maybe = [bits | twins if bits & chosen else bits for bits in holdings]
        return chosen

    def _loosen(self) -> int:
        """Part the face-down cards from their holdings, and return what they may be."""
        bits = self.maybe[BOTTOM]
        for seat, laid in enumerate(self.laid):
            if laid:
                bits |= self.maybe[seat]
                self.floor[seat] = [n - laid if n > laid else 0 for n in self.floor[seat]]
        self.maybe[BOTTOM] = self.bottom = 0
        return bits

    def _move_pile(self, place: int) -> None:
        """The pile goes, unseen, to another seat or aside."""
        if self.own_laid:
            self._give(place, self.own_laid, self._withdraw(self.seat, self.own_laid))
        if place != OUT:
            self.laid[place] = 0  # Its own cards only come back to it.
        bits = self._loosen()
        self.maybe[place] |= bits
        self._clear_pile()

    def _pick_up(self, news: Cards) -> None:
        """This seat takes the pile, and sees the `news` that the others had laid in it."""
        if news:
            sources = self.maybe[BOTTOM]
            ranks = [card.rank.order for card in news]
            for seat, laid in enumerate(self.laid):
                if laid:
                    sources |= self.maybe[seat]
                    row = self.floor[seat]
                    for rank in {rank for rank in ranks if row[rank]}:
                        row[rank] -= min(row[rank], laid, ranks.count(rank))
            self._give(self.seat, news, self._sight(news, sources))
            self.maybe[BOTTOM] = self.bottom = 0
        self._clear_pile()

    def _share_pile(self) -> None:
        """Several wrong doubters were dealt the pile from the top; all their shares are in."""
        shares, shown = self._shares, self._shown[0]
        hidden = self._withdraw(self.seat, self.own_laid) if self.own_laid else 0
        hidden |= self._loosen()
        bits = self._shown[1]
        for turn, share in enumerate(shares):
            seen = shown[::-1][turn :: len(self._doubters)]
            found = self._sight(seen, bits)
            bits &= ~found
            self._give(share.seat, seen, found)
            if share.seat != self.seat and share.count > len(seen):
                self.maybe[share.seat] |= hidden
        for turn, share in enumerate(shares):
            if share.cards:
                news = without(share.cards, shown[::-1][turn :: len(self._doubters)])
                self._give(self.seat, news, self._sight(news, hidden))
        self._clear_pile()


def without(cards: Cards, known: Cards) -> Cards:
    rest = list(cards)
    for card in known:
        if card in rest:
            rest.remove(card)
    return tuple(rest)
