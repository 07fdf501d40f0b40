"""Where the cards probably are: for each card of the pack, a chance for each hand and the pile.

Cards are taken to be independent of each other, which is nearly so and keeps this fast. What is
missing from a card's chances is that it is in this seat's own hand, or set aside.
"""

from collections.abc import Iterable, Sequence

from doubt_widget.engine import Card, Cards, Rank, View

NEARLY_ALL = 0.98
"""No guess moves more of a card than this, so that what is seen later can undo it."""


def count_chances(chances: Iterable[float]) -> list[float]:
    """The chance that exactly 0, 1, 2 ... of some independent things are so."""
    counts = [1.0]
    for chance in chances:
        miss = 1 - chance
        counts = [
            a * miss + b * chance for a, b in zip([*counts, 0.0], [0.0, *counts], strict=True)
        ]
    return counts


def nudged(chances: Sequence[float], total: float, rounds: int = 3) -> list[float]:
    """The chances, moved towards a sum of `total`; the surer one is, the less it moves."""
    result = list(chances)
    for _ in range(rounds):
        gap, spread = total - sum(result), sum([p - p * p for p in result])
        if abs(gap) < 0.01 or spread < 1e-9:
            break
        step = max(-NEARLY_ALL, min(NEARLY_ALL, gap / spread))
        result = [p + step * (p - p * p) for p in result]
    return result


class Whereabouts:
    """Rows list the cards in the order of the pack."""

    def __init__(self, view: View, hand: Cards, sizes: Sequence[int], pile_size: int) -> None:
        pack = view.pack
        self._decks = view.rules.decks_for(view.players)
        self._jokers = slice(52 * self._decks, len(pack))
        self._own: set[int] = set()
        unseen = len(pack) - len(hand)
        self.hands = [[min(1.0, size / unseen)] * len(pack) for size in sizes]
        self.hands[view.seat] = [0.0] * len(pack)
        self.pile = [min(1.0, pile_size / unseen)] * len(pack)
        self.see_in_own_hand(hand)

    def matching(self, seat: int, rank: Rank, size: int) -> tuple[list[float], list[float]]:
        """The chance of each card of the rank, and of each Joker, in a hand of `size` cards."""
        row = self.hands[seat]
        if abs(sum(row) - size) > 0.25:
            row = nudged(row, size, rounds=2)
        return row[self._span(rank)], row[self._jokers]

    def revise(self, seat: int, rank: Rank, naturals: float) -> None:
        """The seat is now expected to hold this many of the rank, and the others the rest."""
        span, row = self._span(rank), self.hands[seat]
        for card, new in enumerate(nudged(row[span], naturals), span.start):
            if row[card] < 1 - 1e-9:
                scale = (1 - new) / (1 - row[card])
                for other in (*self.hands, self.pile):
                    other[card] = min(1.0, other[card] * scale)
                row[card] = new

    def lay_unseen(
        self, seat: int, rank: Rank, naturals: float, jokers: float, spares: float
    ) -> None:
        """The seat lays about this many cards of the rank, Jokers and other cards."""
        row, span, width = self.hands[seat], self._span(rank), 4 * self._decks
        held = [sum(row[start : start + width]) for start in range(0, 13 * width, width)]
        # Spare cards come mostly from the ranks that a hand has fewest of.
        readiness = [1 / (0.5 + n) for n in held]
        readiness[rank.order] = 0.0
        spare_share = spares / (sum([n * r for n, r in zip(held, readiness, strict=True)]) + 1e-9)
        shares = [min(NEARLY_ALL, spare_share * r) for r in readiness]
        shares[rank.order] = min(NEARLY_ALL, naturals / (sum(row[span]) + 1e-9))
        joker_share = min(NEARLY_ALL, jokers / (sum(row[self._jokers]) + 1e-9))
        by_card = [share for share in shares for _ in range(width)]
        by_card += [joker_share] * (len(row) - len(by_card))
        moved = [p * share for p, share in zip(row, by_card, strict=True)]
        self.hands[seat] = [p - m for p, m in zip(row, moved, strict=True)]
        self.pile = [p + m for p, m in zip(self.pile, moved, strict=True)]

    def lay_seen(self, seat: int, cards: Cards) -> None:
        """Another seat turns out to have laid these cards."""
        for position in self._find(cards, self.hands[seat]):
            self._strike(position)
            self.pile[position] = 1.0

    def lay_own(self, cards: Cards) -> None:
        for card in cards:
            position = next((p for p in self._copies(card) if p in self._own), None)
            if position is not None:
                self._own.remove(position)
                self.pile[position] = 1.0

    def see_in_own_hand(self, cards: Cards) -> None:
        for position in self._find(cards, self.pile):
            self._strike(position)
            self._own.add(position)

    def take(self, seat: int, share: float) -> None:
        """Another seat takes this share of the pile, unseen."""
        row = zip(self.hands[seat], self.pile, strict=True)
        self.hands[seat] = [min(1.0, p + share * laid) for p, laid in row]

    def clear_pile(self, was_seen: bool) -> None:
        """The pile is gone. If it was seen, the cards that were not in it are still in the hands."""
        if was_seen:
            scales = [1 / max(1e-6, 1 - p) for p in self.pile]
            self.hands = [
                [min(1.0, p * scale) for p, scale in zip(row, scales, strict=True)]
                for row in self.hands
            ]
        self.pile = [0.0] * len(self.pile)

    def _span(self, rank: Rank) -> slice:
        return slice(4 * self._decks * rank.order, 4 * self._decks * (rank.order + 1))

    def _copies(self, card: Card) -> range:
        start = self._decks * card.order
        return range(start, len(self.pile) if card.is_joker else start + self._decks)

    def _find(self, cards: Cards, row: list[float]) -> list[int]:
        """Of each card's identical copies, the one most likely to have been in `row`."""
        found: list[int] = []
        for card in cards:
            free = [p for p in self._copies(card) if p not in self._own and p not in found]
            if free:
                found.append(max(free, key=row.__getitem__))
        return found

    def _strike(self, position: int) -> None:
        for row in (*self.hands, self.pile):
            row[position] = 0.0
