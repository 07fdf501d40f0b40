"""Where the cards probably are: for each card of the pack, a chance for each hand and the pile.

Cards are taken to be independent of each other, which is nearly so and keeps this fast. What is
missing from a card's chances is that it is in this seat's own hand, set aside or discarded.
"""

from collections.abc import Sequence
from functools import cache
from operator import add, itemgetter, mul, sub

from doubt_widget.engine.cards import JOKER, Card, Cards, Pack, Rank

NEARLY_ALL = 0.98
"""No guess moves more of a card than this, so that what is seen later can undo it."""


def nudged(chances: Sequence[float], total: float) -> list[float]:
    """The chances, moved towards a sum of `total`; the surer one is, the less it moves."""
    result = list(chances)
    for _ in range(3):
        gap, spread = total - sum(result), sum([p - p * p for p in result])
        if abs(gap) < 0.01 or spread < 1e-9:
            break
        step = max(-NEARLY_ALL, min(NEARLY_ALL, gap / spread))
        result = _stepped(result, step)
    return result


def _stepped(chances: list[float], step: float) -> list[float]:
    return [p + step * (p - p * p) if p < 1 else 1.0 for p in chances]


@cache
def _positions(pack: Pack) -> dict[Card, list[int]]:
    """Where each card's identical copies stand in the pack."""
    return {card: [at for at, other in enumerate(pack) if other is card] for card in set(pack)}


class CardChances:
    """As seen from `seat`, which holds `hand`. Rows list the cards in the order of the pack."""

    def __init__(
        self, pack: Pack, seat: int, hand: Cards, sizes: Sequence[int], pile_size: int
    ) -> None:
        self._width = pack.copies
        self._jokers = slice(len(pack) - pack.jokers, len(pack))
        self._copies = _positions(pack)
        self._ranks = (*pack.ranks, JOKER)
        self._by_card = itemgetter(*(self._ranks.index(card.rank) for card in pack))
        self._own: set[int] = set()
        unseen = len(pack) - len(hand)
        self.hands = [[min(1.0, size / unseen)] * len(pack) for size in sizes]
        self.hands[seat] = [0.0] * len(pack)
        self.pile = [min(1.0, pile_size / unseen)] * len(pack)
        self.see_in_own_hand(hand)

    def matching(self, seat: int, rank: Rank, size: int) -> tuple[list[float], list[float]]:
        """The chance of each card of the rank, and of each Joker, in a hand of `size` cards."""
        row = self.hands[seat]
        naturals, jokers, total = row[self._span(rank)], row[self._jokers], sum(row)
        # Sightings leave a hand's chances summing to other than its size.
        spread = total - sum(map(mul, row, row))
        step = max(-NEARLY_ALL, min(NEARLY_ALL, (size - total) / max(spread, 1e-9)))
        return _stepped(naturals, step), _stepped(jokers, step)

    def revise(self, seat: int, rank: Rank, naturals: float) -> None:
        """The seat is now expected to hold this many of the rank, and the others the rest."""
        span, row, places = self._span(rank), self.hands[seat], (*self.hands, self.pile)
        for card, new in enumerate(nudged(row[span], naturals), span.start):
            if 1e-6 < row[card] < 1 - 1e-6:
                scale = (1 - new) / (1 - row[card])
                for other in places:
                    other[card] = p if (p := other[card] * scale) < 1 else 1.0
                row[card] = new

    def lay_unseen(
        self, seat: int, rank: Rank, naturals: float, jokers: float, spares: float
    ) -> None:
        """The seat lays about this many cards of the rank, Jokers and other cards."""
        row, at = self.hands[seat], self._ranks.index(rank)
        held = [*map(sum, zip(*[iter(row[: self._jokers.start])] * self._width, strict=True))]
        # Spare cards come mostly from the ranks that a hand has fewest of.
        readiness = [1 / (0.5 + n) for n in held]
        readiness[at] = 0.0
        spare_share = spares / (sum(map(mul, held, readiness)) + 1e-9)
        shares = [spare_share * ready for ready in readiness]
        shares[at] = naturals / (held[at] + 1e-9)
        shares.append(jokers / (sum(row[self._jokers]) + 1e-9))
        shares = [share if share < NEARLY_ALL else NEARLY_ALL for share in shares]
        moved = list(map(mul, row, self._by_card(shares)))
        self.hands[seat] = list(map(sub, row, moved))
        self.pile = list(map(add, self.pile, moved))

    def lay_seen(self, seat: int, cards: Cards) -> None:
        """Another seat turns out to have laid these cards."""
        for position in self._find(cards, self.hands[seat]):
            self._strike(position)
            self.pile[position] = 1.0

    def lay_own(self, cards: Cards) -> None:
        for card in cards:
            position = next((p for p in self._copies[card] if p in self._own), None)
            if position is not None:
                self._own.remove(position)
                self.pile[position] = 1.0

    def see_in_own_hand(self, cards: Cards) -> None:
        for position in self._find(cards, self.pile):
            self._strike(position)
            self._own.add(position)

    def take(self, seat: int, share: float) -> None:
        """Another seat takes this share of the pile, unseen."""
        taken = self.pile if share == 1 else [share * p for p in self.pile]
        self.hands[seat] = list(map(add, self.hands[seat], taken))

    def discard(self, rank: Rank) -> None:
        span = self._span(rank)
        for position in range(span.start, span.stop):
            self._strike(position)
            self._own.discard(position)

    def lay_rest(self, seat: int) -> None:
        """The seat is out, so whatever it seemed to hold is on the pile."""
        self.pile = list(map(add, self.pile, self.hands[seat]))
        self.hands[seat] = [0.0] * len(self.pile)

    def clear_pile(self, was_seen: bool) -> None:
        """The pile is gone. If it was seen, the cards that were not in it are still in hands."""
        if was_seen and any(self.pile):
            # Rounding errors would grow with each pile, were no card's total held down to 1.
            totals = map(sum, zip(*self.hands, strict=True))
            scales = [
                1 / ((1 - p if 1 - p > total else total) + 1e-12)
                for p, total in zip(self.pile, totals, strict=True)
            ]
            self.hands = [list(map(mul, row, scales)) for row in self.hands]
        self.pile = [0.0] * len(self.pile)

    def _span(self, rank: Rank) -> slice:
        start = self._width * self._ranks.index(rank)
        return slice(start, start + self._width)

    def _find(self, cards: Cards, row: list[float]) -> list[int]:
        """Of each card's identical copies, the one most likely to have been in `row`."""
        found: list[int] = []
        for card in cards:
            copies = self._copies[card]
            if len(copies) == 1 and not card.is_joker:
                found += copies
            elif free := [p for p in copies if p not in self._own and p not in found]:
                found.append(max(free, key=row.__getitem__))
        return found

    def _strike(self, position: int) -> None:
        for row in (*self.hands, self.pile):
            row[position] = 0.0
