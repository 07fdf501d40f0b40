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
    """Move the chances towards a sum of `total`. The nearer one is to 0 or 1, the less it moves."""
    result = list(chances)
    for _ in range(3):
        gap, spread = total - sum(result), sum([p - p * p for p in result])
        if abs(gap) < 0.01 or spread < 1e-9:
            break
        step = max(-NEARLY_ALL, min(NEARLY_ALL, gap / spread))
        result = _stepped(result, step)
    return result


def _stepped(chances: list[float], step: float) -> list[float]:
    """Move each chance by `step` times its variance, which keeps it between 0 and 1."""
    return [p + step * (p - p * p) if p < 1 else 1.0 for p in chances]


@cache
def _positions(pack: Pack) -> dict[Card, list[int]]:
    """For each card, the indices of its identical copies in the pack."""
    return {card: [at for at, other in enumerate(pack) if other is card] for card in set(pack)}


class CardChances:
    """For each card, the chance that it is in each other hand and in the pile.

    `seat` is the one that looks, and holds `hand`. A row lists the cards in the order of the pack.
    """

    def __init__(
        self, pack: Pack, seat: int, hand: Cards, sizes: Sequence[int], pile_size: int
    ) -> None:
        self._width = pack.copies
        self._jokers = slice(len(pack) - pack.jokers, len(pack))
        self._copies = _positions(pack)
        self._ranks = (*pack.ranks, JOKER)
        # Spreads a list by rank into a row by card.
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
        """Expect the seat to hold `naturals` cards of the rank, and the other places the rest."""
        span, row, places = self._span(rank), self.hands[seat], (*self.hands, self.pile)
        for card, new in enumerate(nudged(row[span], naturals), span.start):
            if 1e-6 < row[card] < 1 - 1e-6:
                scale = (1 - new) / (1 - row[card])
                for other in places:
                    scaled = other[card] * scale
                    other[card] = scaled if scaled < 1 else 1.0
                row[card] = new

    def lay_unseen(
        self, seat: int, rank: Rank, naturals: float, jokers: float, spares: float
    ) -> None:
        """Move to the pile about this many of a seat's cards of the rank, Jokers and others."""
        row, at = self.hands[seat], self._ranks.index(rank)
        width = self._width
        held = [sum(row[start : start + width]) for start in range(0, self._jokers.start, width)]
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
        """Move to the pile cards that another seat is revealed to have laid."""
        for position in self._find(cards, self.hands[seat]):
            self._strike(position)
            self.pile[position] = 1.0

    def lay_own(self, cards: Cards) -> None:
        """Move to the pile cards that this seat lays."""
        for card in cards:
            position = next((p for p in self._copies[card] if p in self._own), None)
            if position is not None:
                self._own.remove(position)
                self.pile[position] = 1.0

    def see_in_own_hand(self, cards: Cards) -> None:
        """Take cards that this seat now holds out of every other place."""
        for position in self._find(cards, self.pile):
            self._strike(position)
            self._own.add(position)

    def take(self, seat: int, share: float) -> None:
        """Add this share of the pile, unseen, to another seat's hand."""
        taken = self.pile if share == 1 else [share * p for p in self.pile]
        self.hands[seat] = list(map(add, self.hands[seat], taken))

    def discard(self, rank: Rank) -> None:
        """Take a discarded rank out of every place."""
        span = self._span(rank)
        for position in range(span.start, span.stop):
            self._strike(position)
            self._own.discard(position)

    def lay_rest(self, seat: int) -> None:
        """Move to the pile all that a seat seemed to hold, now that it is out."""
        self.pile = list(map(add, self.pile, self.hands[seat]))
        self.hands[seat] = [0.0] * len(self.pile)

    def clear_pile(self, was_seen: bool) -> None:
        """Empty the pile. If this seat saw it, the cards that were not in it are in hands."""
        if was_seen and any(self.pile):
            # Rounding errors would grow with each pile, were no card's total held down to 1.
            totals = map(sum, zip(*self.hands, strict=True))
            scales = [
                1 / (max(1 - p, total) + 1e-12) for p, total in zip(self.pile, totals, strict=True)
            ]
            self.hands = [list(map(mul, row, scales)) for row in self.hands]
        self.pile = [0.0] * len(self.pile)

    def _span(self, rank: Rank) -> slice:
        """The indices of the rank's cards in a row."""
        start = self._width * self._ranks.index(rank)
        return slice(start, start + self._width)

    def _find(self, cards: Cards, row: list[float]) -> list[int]:
        """The index of each card. Of identical copies, it is the likeliest to be in `row`."""
        found: list[int] = []
        for card in cards:
            copies = self._copies[card]
            if len(copies) == 1 and not card.is_joker:
                found += copies
            elif free := [p for p in copies if p not in self._own and p not in found]:
                found.append(max(free, key=row.__getitem__))
        return found

    def _strike(self, position: int) -> None:
        """Give the card at this index no chance of being in any other hand or the pile."""
        for row in (*self.hands, self.pile):
            row[position] = 0.0
