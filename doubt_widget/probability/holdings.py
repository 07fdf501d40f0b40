"""What is certain about where the cards are.

Each card of the pack is one bit of an integer. A seat's *holding* is its hand together with what
it has laid face down on the present pile, so a play changes no holding: only taking a pile does.
Two kinds of fact are kept about every holding, as each proves things that the other cannot:

- `maybe`: the cards that it may include. It includes no other.
- `floor`: for each rank, how many it includes at least.
"""

from collections.abc import Iterable
from functools import cache
from operator import add
from typing import NamedTuple, Self

from doubt_widget.engine.cards import JOKER, Card, Cards, Rank, without
from doubt_widget.engine.events import Discarded, Played, Revealed, Took
from doubt_widget.engine.position import share_of_pile
from doubt_widget.engine.view import View
from doubt_widget.probability.event_reader import EventReader, aside_at_deal

JOKERS = JOKER.order
ROW = JOKERS + 1
"""A row has an entry for each rank by its `order`, with the Jokers last."""
BOTTOM, OUT = -2, -1
"""After the seats come two more holdings: a pile that the game began with, and the cards aside."""


class Layout(NamedTuple):
    """Which bits of a set of cards stand for each card, and for each rank."""

    copies: tuple[int, ...]  # By `card.order`.
    ranks: tuple[int, ...]  # By `rank.order`.
    counts: tuple[int, ...]  # How many of each rank are in the game.


@cache
def layout_of(pack: Cards) -> Layout:
    """The Layout of a pack, in which bit n stands for its nth card."""
    copies, ranks = [0] * (pack[-1].order + 1), [0] * ROW
    for position, card in enumerate(pack):
        copies[card.order] |= 1 << position
        ranks[card.rank.order] |= 1 << position
    return Layout(tuple(copies), tuple(ranks), tuple(bits.bit_count() for bits in ranks))


class Holdings(EventReader):
    """Keeps what one seat can be sure of about every holding.

    Lists are by seat. `maybe` and `floor` then have an entry for BOTTOM and one for OUT.
    """

    def copy(self) -> Self:
        twin = super().copy()
        if self.view is not None:
            twin.floor = [row[:] for row in self.floor]
        return twin

    def _on_start(self, view: View) -> None:
        """Begin with the seat's own hand known, and any other card possible in any other place."""
        rules, pack = view.rules, view.pack
        self.layout = layout_of(pack)
        # When counts may be lies, a play can be of any size that the rules allow.
        self.counts_lie = rules.count_lies and rules.max_cards != 1
        self._discards = rules.discard_sets
        self._largest_play = min(rules.max_cards or len(pack), len(pack))
        self.laid = [0] * view.players  # The most that each other seat has on the pile.
        self.own_laid: Cards = ()
        # The most cards of one rank in a holding. Given hands may begin with a complete set.
        self.most_alike = pack.copies

        everything = (1 << len(pack)) - 1
        self.maybe = [everything] * view.players
        self.maybe += [everything if size else 0 for size in (self.bottom, aside_at_deal(view))]
        self.floor = [[0] * ROW for _ in self.maybe]
        self._see_hand(view, everything)

    def _see_hand(self, view: View, everything: int) -> None:
        """Place this seat's own cards. `everything` has the bit of every card of the pack."""
        if not self.dealt:
            self._begin_now(view, everything)
        hand = self.dealt or view.hand + self.own_laid
        bits = self._locate(hand, everything)
        self.maybe[view.seat] = 0
        self._give(view.seat, hand, bits)

    def _begin_now(self, view: View, everything: int) -> None:
        """Start from the present, in a game that hides this seat's own past.

        Whatever it laid on this pile in that past counts as the pile's bottom.
        """
        self._skip_past(EventReader().update(view), view)
        for play in self.plays:
            if play.seat != view.seat or play.cards:
                self._on_play(play)
        known = sum(self.laid) + len(self.own_laid)
        self.bottom = len(view.pack) if self.counts_lie else view.pile_size - known
        self.maybe[BOTTOM] = everything if self.bottom else 0
        self.maybe[OUT] = everything if view.aside_size else 0
        for rank in {card.rank for card in view.discarded}:
            self._strike_rank(rank)

    def _on_play(self, play: Played) -> None:
        if play.cards:
            self.own_laid += play.cards
        else:
            self.laid[play.seat] += self._largest_play if self.counts_lie else play.count

    def _on_showdown(self, reveal: Revealed, shares: list[Took]) -> None:
        """Move the revealed cards, and what is known of the rest of the pile, to its takers."""
        seat, shown, truthful, _ = reveal
        if seat != self.seat:
            self.laid[seat] -= self._largest_play if self.counts_lie else len(shown)
        elif self.own_laid:
            self.own_laid = self.own_laid[: -len(shown)]
        else:
            seat = BOTTOM  # Laid in a past that was skipped.
        if self.counts_lie:
            self._count_laid(sum(share.count for share in shares) - len(shown), self.plays[:-1])
        if truthful and len(self.doubters) > 1:
            self._share_pile(shares, shown, self._withdraw(seat, shown))
        else:
            taker, count, taken, _ = shares[0]
            takes_back_own = seat == self.seat and taker == self.seat
            if not takes_back_own:
                self._give(taker, shown, self._withdraw(seat, shown))
            if count == len(shown):
                self.maybe[BOTTOM] = 0
            elif taken:
                self._pick_up(without(taken, shown + self.own_laid))
            else:
                self._move_pile(taker)
        self._end_pile()
        if self._discards:
            self._rule_out_sets(len(self.in_play))

    def _count_laid(self, size: int, plays: tuple[Played, ...]) -> None:
        """Limit how many cards each seat can have laid in `plays`, which came to `size`."""
        hidden = [play.seat for play in plays if not play.cards]
        extra = size - len(self.own_laid) - len(hidden)
        self.laid = [min(n, hidden.count(seat) + extra) for seat, n in enumerate(self.laid)]

    def _on_set_aside(self, count: int) -> None:
        if self.counts_lie:
            self._count_laid(count, self.plays)
        self._move_pile(OUT)
        self._end_pile()

    def _on_discard(self, discard: Discarded) -> None:
        self._strike_rank(discard.rank)
        self._rule_out_sets(len(self.in_play) - 1)

    def _on_out(self, seat: int) -> None:
        if not self.plays:
            self.maybe[seat] = 0

    def _end_pile(self) -> None:
        """Start a new pile: nothing is laid, and a seat that is out holds nothing."""
        self.laid, self.own_laid = [0] * len(self.laid), ()
        for seat in self.order.out:
            self.maybe[seat] = 0

    def _rule_out_sets(self, ranks_left: int) -> None:
        """Note that no hand has a complete set, unless only one rank is left in play."""
        self.most_alike = max(self.layout.counts[:JOKERS]) - (ranks_left > 1)

    def _strike_rank(self, rank: Rank) -> None:
        """Take a discarded rank out of every holding."""
        copies, ranks, counts = self.layout
        self.maybe = [bits & ~ranks[rank.order] for bits in self.maybe]
        for row in self.floor:
            row[rank.order] = 0
        self.layout = Layout(copies, ranks, (*counts[: rank.order], 0, *counts[rank.order + 1 :]))

    def _withdraw(self, seat: int, cards: Cards) -> int:
        """Take cards that are seen out of a seat's holding, and return their bits."""
        row, held = self.floor[seat], self.maybe[seat]
        if seat != self.seat:
            for card in cards:
                rank = card.rank.order
                if row[rank]:
                    row[rank] -= 1
            return self._locate(cards, held)
        # Its own cards are in no other holding, so there is nothing to strike or to choose.
        rest, copies = held, self.layout.copies
        for card in cards:
            row[card.rank.order] -= 1
            bits = copies[card.order] & rest
            rest ^= bits & -bits  # The lowest bit: any one copy will do.
        self.maybe[seat] = rest
        return held ^ rest

    def _give(self, place: int, cards: Cards, bits: int) -> None:
        """Add cards that are seen, whose bits are `bits`, to a holding."""
        self.maybe[place] |= bits
        row = self.floor[place]
        for card in cards:
            row[card.rank.order] += 1

    def _locate(self, cards: Iterable[Card], sources: int) -> int:
        """Find bits among `sources` for cards that are seen, and strike them from every holding."""
        copies, found = self.layout.copies, 0
        for card in cards:
            bits = copies[card.order] & sources
            if bits.bit_count() > 1:
                bits = self._one_of(bits)
            sources ^= bits
            found |= bits
        maybe = self.maybe
        for holding, bits in enumerate(maybe):
            if bits & found:
                maybe[holding] = bits & ~found
        return found

    def _one_of(self, twins: int) -> int:
        """Pick one of several identical cards as the one that was seen."""
        holdings = self.maybe
        parted = [bits for bits in holdings if bits & twins and bits & twins != twins]
        if not parted:
            return twins & -twins  # No holding tells them apart, so take the lowest bit.
        # Choose the copy that the fewest holdings may include.
        singles = (1 << bit for bit in range(twins.bit_length()) if twins >> bit & 1)
        chosen = min(singles, key=lambda single: sum(bool(bits & single) for bits in parted))
        # It may really have been a twin, which then lies wherever the chosen one could.
        self.maybe = [bits | twins if bits & chosen else bits for bits in holdings]
        return chosen

    def _release_laid(self) -> int:
        """Take the face-down cards out of their holdings, and return what they may be."""
        bits = self.maybe[BOTTOM]
        for seat, laid in enumerate(self.laid):
            if laid:
                bits |= self.maybe[seat]
                # The cards that it laid may all have been of any one rank.
                self.floor[seat] = [n - laid if n > laid else 0 for n in self.floor[seat]]
        self.maybe[BOTTOM] = 0
        return bits

    def _move_pile(self, place: int) -> None:
        """Move the pile, unseen, to another seat or aside."""
        if self.own_laid:
            self._give(place, self.own_laid, self._withdraw(self.seat, self.own_laid))
        if place != OUT:
            self.laid[place] = 0  # Its own cards only come back to it.
        for seat in self.order.out:
            if self.laid[seat]:  # All that it had is on the pile.
                self.floor[place] = list(map(add, self.floor[place], self.floor[seat]))
        if self.bottom or any(self.laid):
            bits = self._release_laid()
            self.maybe[place] |= bits

    def _pick_up(self, unseen: Cards) -> None:
        """Give this seat the `unseen` cards, which the others had laid in a pile that it takes."""
        if unseen:
            sources = self.maybe[BOTTOM]
            ranks = [card.rank.order for card in unseen]
            for seat, laid in enumerate(self.laid):
                if laid:
                    sources |= self.maybe[seat]
                    row = self.floor[seat]
                    for rank in set(ranks):
                        if row[rank]:
                            row[rank] -= min(row[rank], laid, ranks.count(rank))
            self._give(self.seat, unseen, self._locate(unseen, sources))
            self.maybe[BOTTOM] = 0

    def _share_pile(self, shares: list[Took], shown: Cards, bits: int) -> None:
        """Share the pile among several wrong doubters.

        Its top is the `shown` cards, whose bits are `bits`, so everyone sees who gets those.
        """
        hidden = self._withdraw(self.seat, self.own_laid) if self.own_laid else 0
        hidden |= self._release_laid()
        for turn, share in enumerate(shares):
            seen = share_of_pile(shown, turn, len(self.doubters))
            found = self._locate(seen, bits)
            bits &= ~found
            self._give(share.seat, seen, found)
            if share.seat != self.seat and share.count > len(seen):
                self.maybe[share.seat] |= hidden
        for turn, share in enumerate(shares):
            if share.cards:
                unseen = without(share.cards, share_of_pile(shown, turn, len(self.doubters)))
                self._give(self.seat, unseen, self._locate(unseen, hidden))
