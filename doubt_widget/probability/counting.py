"""Card counting: the least and the most of each rank that each place can hold."""

from typing import Literal, TypeAlias

from doubt_widget.display.grid import Grid
from doubt_widget.engine.cards import parse_rank
from doubt_widget.engine.events import Played, Revealed, Took
from doubt_widget.engine.view import View
from doubt_widget.errors import DoubtError, brief
from doubt_widget.probability.argument_checks import require_claim
from doubt_widget.probability.exact import Draw
from doubt_widget.probability.holdings import BOTTOM, JOKERS, OUT, ROW, Holdings

Place: TypeAlias = int | Literal["pile", "aside"]
Proof: TypeAlias = Literal["lie", "truth"] | None
PILE: Literal["pile"] = "pile"
ASIDE: Literal["aside"] = "aside"
NOBODY = -99  # The seat of a Spectator, which is no index of any holding.


class CardCounter(Holdings):
    """Counts cards from all that one seat sees. Its bounds always hold, but may not be tightest.

    A place is a seat, `PILE` or `ASIDE`. A row lists the ranks from Ace to King, then Jokers.
    It does not infer the starter card from who opened, since given hands may open anywhere.
    """

    @property
    def places(self) -> tuple[Place, ...]:
        return (*range(self._now.players), PILE, ASIDE)

    def least(self, place: Place) -> list[int]:
        """For each rank, how many cards are certainly in the place."""
        holding = self._holding(place)
        if holding == BOTTOM:
            row = [0] * ROW
            for card in self.own_laid:
                row[card.rank.order] += 1
            return row
        if holding == self.seat:
            return self.own_hand()
        row = self.certain(holding)
        if holding != OUT and (laid := self.laid[holding]):
            return [n - laid if n > laid else 0 for n in row]
        return row

    def own_hand(self) -> list[int]:
        """For each rank, how many cards this seat holds."""
        row = self.floor[self.seat][:]
        for card in self.own_laid:
            row[card.rank.order] -= 1
        return row

    def most(self, place: Place) -> list[int]:
        """For each rank, the most cards that the place can hold."""
        least = self.least(place)
        if place == PILE:
            bits, room = self.maybe[BOTTOM], self.bottom + sum(self.laid)
            for seat, laid in enumerate(self.laid):
                bits |= self.maybe[seat] if laid else 0
            seen = [(bits & rank).bit_count() for rank in self.layout.ranks]
            return [
                n + min(m, free, room)
                for n, m, free in zip(least, seen, self.unplaced(), strict=True)
            ]
        holding = self._holding(place)
        if holding == self.seat:
            return least
        room = self._largest_size(holding) - sum(least)
        most = [min(m, n + room) for n, m in zip(least, self.possible(holding), strict=True)]
        if holding == OUT:
            return most
        return [*(min(n, self.most_alike) for n in most[:JOKERS]), most[JOKERS]]

    def unplaced(self) -> list[int]:
        """For each rank, how many cards are not certainly in any one place."""
        placed = map(sum, zip(*map(self.least, self.places), strict=True))
        return [total - n for total, n in zip(self.layout.counts, placed, strict=True)]

    def bounds(self, place: Place, rank: str | int) -> tuple[int, int]:
        """The least and the most cards of one rank, or "JK", that the place can hold."""
        is_joker = str(rank).strip().lower() in ("jk", "joker", "jokers")
        order = JOKERS if is_joker else parse_rank(rank).order
        return self.least(place)[order], self.most(place)[order]

    def most_matching(self, seat: int, rank: str | int) -> int:
        """The most cards of the rank, and Jokers, in a seat's hand and its plays on this pile."""
        return self.most_of(self._seat(seat), parse_rank(rank).order)

    def most_of(self, seat: int, order: int) -> int:
        """`most_matching` for a rank's `order`, without the cost of checking the arguments."""
        row, (_, ranks, counts) = self.floor[seat], self.layout
        sure = row[order] + row[JOKERS]
        loose = counts[order] + counts[JOKERS]
        for other in self.floor:
            loose -= other[order] + other[JOKERS]
        room = self.holding_size(seat) - sum(row)
        most = sure + (loose if loose < room else room)
        cards = (self.maybe[seat] & (ranks[order] | ranks[JOKERS])).bit_count()
        most = cards if cards < most else most
        return min(most, self.most_alike + counts[JOKERS]) if self._discards else most

    def proof(self) -> Proof:
        """Whether counting proves the claim on the table a "lie" or the "truth", or None."""
        seat, rank, count = require_claim(self._now)
        if self.plays[-1].cards:
            return "lie" if self.plays[-1].is_bluff else "truth"
        if seat == self.seat:
            return None  # Only in a game made from another's View, which hides what it laid.
        possible, certain = self.possible(seat), self.certain(seat)
        size = self.holding_size(seat)
        if self.counts_lie:
            least, size = self.sizes_if_true(*self.size_ranges()[seat])
            if size < max(least, sum(certain)):
                return "lie"
        room = size - sum(certain)
        matching = possible[rank.order] + possible[JOKERS]
        short_of_a_set = self.most_alike + possible[JOKERS]
        if count > min(matching, short_of_a_set, certain[rank.order] + certain[JOKERS] + room):
            return "lie"
        others = sum(certain) - certain[rank.order] - certain[JOKERS]
        only_matching = sum(possible) == matching or others + room == 0
        return "truth" if only_matching and not self.counts_lie else None

    def draw(self, hand_size: int) -> Draw:
        """Another seat's hand before its claim, as known cards plus a deal from the unknown."""
        seat, rank, count = require_claim(self._now)
        possible, certain = self.possible(seat), self.certain(seat)
        sure = certain[rank.order] + certain[JOKERS]
        # Its earlier plays on this pile may have been of the very cards that it was known to have.
        gone = self.laid[seat] - (self._largest_play if self.counts_lie else count)
        known, known_others = max(0, sure - gone), max(0, sum(certain) - sure - gone)
        matching = max(0, possible[rank.order] + possible[JOKERS] - known)
        unseen = max(matching, sum(possible) - known - known_others)
        # A shown size that is too small must not make the claim look impossible.
        needed = count - known if self.counts_lie else 0
        dealt = max(0, hand_size - known - known_others, needed)
        return Draw(min(dealt, unseen), matching, unseen, known)

    def certain(self, holding: int) -> list[int]:
        """For each rank, the least in a seat's hand and its plays on this pile together."""
        bits = self.maybe[holding]
        if holding != self.seat:
            index = holding % len(self.maybe)  # BOTTOM and OUT count from the end.
            for other, elsewhere in enumerate(self.maybe):
                if other != index:
                    bits &= ~elsewhere
            if bits:
                only_here = [(bits & rank).bit_count() for rank in self.layout.ranks]
                return list(map(max, only_here, self.floor[holding]))
        return self.floor[holding][:]

    def possible(self, holding: int) -> list[int]:
        """For each rank, the most in a seat's hand and its plays on this pile together."""
        bits, layout = self.maybe[holding], self.layout
        index = holding % len(self.maybe)
        others = [self.certain(other) for other in range(len(self.maybe)) if other != index]
        elsewhere = map(sum, zip(*others, strict=True))
        return [
            min((bits & rank).bit_count(), total - placed)
            for rank, total, placed in zip(layout.ranks, layout.counts, elsewhere, strict=True)
        ]

    def holding_size(self, seat: int) -> int:
        """A seat's cards in hand and on this pile, or the most if its counts may be lies."""
        if seat == self.seat:
            return len(self._now.hand) + len(self.own_laid)
        if (laid := self.laid[seat]) and self.counts_lie:
            return self.size_ranges()[seat][1]
        return self._now.hand_sizes[seat] + laid

    def size_ranges(self) -> list[tuple[int, int]]:
        """The least and the most cards in each holding. They differ only under count lies."""
        view, total = self._now, sum(self.layout.counts)
        ranges = [self._size_range(seat) for seat in range(view.players)]
        if self.counts_lie and self.bottom and not self.dealt:
            own = sum(play.seat == self.seat and not play.cards for play in self.plays)
            ranges.append((own, total))  # This seat's own past is hidden.
        else:
            ranges.append((self.bottom, self.bottom))
        ranges.append((view.aside_size, view.aside_size))
        # What the other holdings cannot have, this one must.
        spare = total - sum(least for least, _ in ranges)
        excess = sum(most for _, most in ranges) - total
        return [(max(least, most - excess), min(most, least + spare)) for least, most in ranges]

    def _size_range(self, seat: int) -> tuple[int, int]:
        """The least and the most cards in a seat's holding, judging by that seat alone.

        Hands were last counted when this pile began, and a holding has not changed since.
        """
        shown = self._now.hand_sizes[seat]
        if seat == self.seat or not self.laid[seat] or not self.counts_lie:
            size = self.holding_size(seat)
            return size, size
        counts = [play.count for play in self.plays if play.seat == seat]
        if shown > 1:
            size = shown + sum(counts)
            return size, size
        # A hand never shows less than one card until it is empty.
        most = sum(counts) + 1 if shown else self.laid[seat]
        return fewest_before(counts, shown), most

    def sizes_if_true(self, least: int, most: int) -> tuple[int, int]:
        """Narrow the range of the claimer's holding to the sizes that allow a true count."""
        seat, _, count = require_claim(self._now)
        if not self.counts_lie:
            return least, most
        earlier = [play.count for play in self.plays[:-1] if play.seat == seat]
        kept = min(1, self._now.hand_sizes[seat])
        least = max(least, fewest_before(earlier, count + kept))
        if not kept:
            most = min(most, count + len(earlier) * self._largest_play)
        return least, most

    def table(self) -> Grid:
        """The bounds, with a row for each rank and a column for each place."""
        view = self._now
        places = self.places if view.aside_size else self.places[:-1]
        cells = [list(map(_span, self.least(place), self.most(place))) for place in places]
        ranks = dict.fromkeys(card.rank for card in view.pack if card not in view.discarded)
        return Grid(
            ("Rank", *view.names, "Pile", "Set aside")[: len(places) + 1],
            tuple((rank.plural, *(row[rank.order] for row in cells)) for rank in ranks),
            "The least and the most that each place can hold, "
            f"from what this seat ({view.names[view.seat]}) has seen.",
        )

    def __repr__(self) -> str:
        return "<CardCounter, before its first update>" if self.view is None else repr(self.table())

    def _repr_html_(self) -> str | None:
        return None if self.view is None else self.table()._repr_html_()

    @property
    def _now(self) -> View:
        """The latest View that the counter has read."""
        if self.view is None:
            raise DoubtError("This counter has seen nothing yet. Call counter.update(view) first.")
        return self.view

    def _seat(self, seat: object) -> int:
        """Return `seat` as an int, or raise a DoubtError if the table has no such seat."""
        if type(seat) is int and self.view and 0 <= seat < self.view.players:
            return seat
        players = self._now.players
        if not isinstance(seat, bool) and seat in range(players):
            # Such as NumPy's integers, which equal an int without being one.
            return range(players).index(seat)  # type: ignore[arg-type]
        raise DoubtError(
            f"{brief(seat)} is not a seat. Seats are 0 to {players - 1}; "
            'a place may also be "pile" or "aside".'
        )

    def _holding(self, place: Place) -> int:
        """The index of a place in `maybe` and `floor`."""
        if isinstance(place, str) and place in self.places:
            return BOTTOM if place == PILE else OUT
        return self._seat(place)

    def _largest_size(self, holding: int) -> int:
        """The most cards that a seat's hand, or the cards set aside, can number."""
        if holding == OUT:
            return self._now.aside_size
        shown = self._now.hand_sizes[holding]
        if not (self.counts_lie and shown):
            return shown
        return self.holding_size(holding) - sum(play.seat == holding for play in self.plays)


class Spectator(CardCounter):
    """A counter of what every seat knows: it sees no card until that is revealed."""

    def _see_hand(self, view: View, everything: int) -> None:
        self.seat = NOBODY

    def _on_play(self, play: Played) -> None:
        super()._on_play(play._replace(cards=None))

    def _on_showdown(self, reveal: Revealed, shares: list[Took]) -> None:
        super()._on_showdown(reveal, [share._replace(cards=None) for share in shares])

    def _size_range(self, seat: int) -> tuple[int, int]:
        """The least and the most cards in a holding, as far as those at other seats can tell."""
        view = self._now
        if seat != view.seat or not self.laid[seat]:
            return super()._size_range(seat)
        # Its View has the true size of this hand, where the others' have the announced one.
        own = [play for play in self.plays if play.seat == seat]
        least = len(view.hand) + sum(len(play.cards) if play.cards else 1 for play in own)
        return least, least + sum(self._largest_play - 1 for play in own if not play.cards)


def fewest_before(counts: list[int], kept: int) -> int:
    """The smallest hand that can claim these counts in turn, truly or not, and keep some cards."""
    for count in reversed(counts):
        kept = max(count, kept + 1)
    return kept


def _span(least: int, most: int) -> str:
    """A range as text, such as "1–3" or "2"."""
    return str(least) if least == most else f"{least}–{most}"


def count_cards(view: View) -> CardCounter:
    """A card counter that has followed the game up to `view`."""
    return CardCounter().update(view)
