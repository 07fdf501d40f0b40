"""Champion, after the winner of the tournament of isBre/Dubito on GitHub, adapted."""

from collections.abc import Iterator, Sequence
from math import comb
from random import Random

from benchmarks.sparring.partner import (
    Partner,
    best_rank,
    jokers,
    matching,
    of_rank,
    spares,
)
from doubt_widget.engine import JOKER, Action, Card, Claim, Play, Rank, View


class Champion(Partner):
    """Counts cards, and puts a worth in cards on doubting and on each play."""

    def doubts(self, view: View, claim: Claim, rng: Random) -> bool:
        bluff, pile, left = self._bluff(view, claim), view.pile_size, view.hand_sizes[claim.seat]
        threat = 3 if left <= 3 else 1.8 if left <= 5 else 1.2 if left <= 8 else 1
        gain, loss = pile * _share(view) * threat + 1.9, pile * _pain(view) + 0.4
        to_beat = 0.0
        if view.rules.rank_order == "same":
            to_beat = max(worth for worth, _ in self._plays(view, claim.rank))
        return bluff * gain - (1 - bluff) * loss > to_beat

    def plays(self, view: View, rng: Random) -> Action:
        rank = best_rank(view.hand, view.ranks)
        _, cards = max(self._plays(view, rank), key=lambda play: play[0])
        return Play(cards, rank=rank)

    def _bluff(self, view: View, claim: Claim) -> float:
        prior = (self.notes.caught(claim.seat) + 1) / (len(self.notes.revealed[claim.seat]) + 2.2)
        prior *= (0.85, 1.15, 1.45)[min(claim.count, 3) - 1]
        if view.pile_size <= claim.count:
            prior *= 0.7
        prior = min(prior, 0.99)
        return prior / (prior + (1 - prior) * self._could_hold(view, claim))

    def _could_hold(self, view: View, claim: Claim) -> float:
        """The hypergeometric chance of enough true cards, among those that it cannot place."""
        own = self.notes.held[claim.seat]
        known = [
            own if seat == claim.seat else self.notes.holds[seat]
            for seat in view.order.after(view.seat)
        ]
        placed = [*view.hand, *self.notes.in_pile, *view.discarded]
        unseen = len(view.pack) - len(placed) - sum(cards.total() for cards in known)
        wanted = matching(view.pack, claim.rank) - matching(placed, claim.rank)
        wanted -= sum(cards[claim.rank] + cards[JOKER] for cards in known)
        unseen = max(unseen, wanted, 0)  # Its notes go wrong where counts are lies.
        drawn = view.hand_sizes[claim.seat] + claim.count - own.total()
        drawn = max(0, min(drawn, unseen))
        needed = max(0, claim.count - own[claim.rank] - own[JOKER])
        ways = sum(
            comb(wanted, hits) * comb(unseen - wanted, drawn - hits)
            for hits in range(needed, min(wanted, drawn) + 1)
        )
        return ways / comb(unseen, drawn)

    def _plays(self, view: View, rank: Rank) -> Iterator[tuple[float, Sequence[Card]]]:
        """The plays that it considers, each with its worth."""
        hand, pile = view.hand, view.pile_size
        limit = view.rules.max_cards or len(hand)  # It weighs plays when it is not its turn, too.
        follower = view.order.next(view.seat)
        doubt_rate = (self.notes.doubts[follower] + 1) / (self.notes.answers(follower) + 3.3)
        true_cards = (of_rank(hand, rank) + jokers(hand))[:limit]
        for size in range(1, len(true_cards) + 1):
            left = len(hand) - size
            worth = size + _bonus(left) + 0.6 * doubt_rate * (pile + size) * _share(view)
            early_joker = true_cards[size - 1].is_joker and left > 3
            yield worth - 0.7 * early_joker, true_cards[:size]
        spare = spares(hand, rank)[: min(3, limit)]
        for size in range(1, len(spare) + 1):
            caught = doubt_rate * (0.85, 1.1, 1.45)[size - 1]
            caught = min(1.0, caught + 0.07 * self.notes.caught(view.seat))
            gain, loss = size + _bonus(len(hand) - size), (pile + size) * _pain(view) + 1.05
            yield (1 - caught) * gain - caught * loss, spare[:size]


def _pain(view: View) -> float:
    size = len(view.hand)
    return 1.7 if size <= 5 else 1.25 if size <= 8 else 0.75 if size >= 15 else 1


def _share(view: View) -> float:
    return 1 / max(2, len(view.order.after(view.seat)))


def _bonus(cards_left: int) -> float:
    return 2.8 if cards_left <= 3 else 0.6 if cards_left == 4 else 0
