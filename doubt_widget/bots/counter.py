"""A player who remembers where the cards are, and plans its way out."""

from __future__ import annotations

from functools import lru_cache
from random import Random

from doubt_widget.engine import JOKER, Accept, Action, Card, Claim, Doubt, Pass, Play, Rank, View
from doubt_widget.engine.cards import card_order
from doubt_widget.probability import CardCounter, chance_to_hold

ACCEPT, DOUBT, PASS = Accept(), Doubt(), Pass()
JOKERS = JOKER.order
STEPS = {"up": 1, "down": -1}

SURE = 0.55  # How likely a bluff must be to doubt it for a tiny pile ...
PER_CARD = 0.025  # ... and how much more for each card at stake.
STUCK = 0.3  # How much less when believing would force a bluff of its own,
THREAT = 0.15  # or when the claimer is about to go out.
WHIM = 0.3  # The spread of its mood, which keeps it unreadable and games from going round.
NERVE = 1.0  # The cards that it will expect to pick up for each spare card slipped away.
SLIP_RATE = 0.5


class Counter:
    """Counts cards, doubts the impossible, slips spare cards in and plans a true last play."""

    name = "counter"

    def __init__(self) -> None:
        self._cards = CardCounter()

    def __call__(self, view: View, rng: Random) -> Action:
        self._cards.update(view)
        if view.phase == "doubt" and view.claim:
            return DOUBT if self._doubts(view, view.claim, rng) else ACCEPT
        return self._play(view, rng)

    def _doubts(self, view: View, claim: Claim, rng: Random) -> bool:
        seat, rank, count = claim
        left, most = view.hand_sizes[seat], self._cards.most_matching(seat, rank)
        if not left or count > most:
            return True
        needed = min(0.9, SURE + PER_CARD * view.pile_size) + WHIM * (rng.random() - 0.5)
        if left <= 3:
            needed -= THREAT
        if view.seat != view.next_seat(seat):
            needed += 0.1
        elif view.rules.rank_order == "same" and not view.rules.passing:
            mine = self._cards.least(view.seat)
            needed -= 0 if mine[rank.order] or mine[JOKERS] else STUCK
        return self._chance_of_bluff(view, claim, most) > needed

    def _chance_of_bluff(self, view: View, claim: Claim, most: int) -> float:
        """A liar's habit, weighed against the chance that it held all it has claimed."""
        cards, (seat, rank, _) = self._cards, claim
        claimed = sum(play.count for play in cards.plays if play[0] == seat and play[1] is rank)
        row = cards.floor[seat]
        known, placed = row[rank.order] + row[JOKERS], sum(row)
        could_hold = _chance_to_hold(
            claimed - known,
            view.hand_sizes[seat] + claimed - placed,
            most - known,
            cards.maybe[seat].bit_count() - placed,
        )
        habit = (cards.lies[seat] + 0.5) / (cards.reveals[seat] + 3)
        if view.pile_size == claim.count and view.rules.fresh_rank != "continue":
            could_hold = max(
                could_hold, 0.7
            )  # It chose the rank, so luck has little to do with it.
        return 1 - could_hold * (1 - habit)

    def _play(self, view: View, rng: Random) -> Action:
        hand, limit = view.hand, view.max_cards
        counts = self._cards.least(view.seat)
        rank = _choose_rank(view, counts, rng)
        held, jokers = counts[rank.order], counts[JOKERS]
        if held + jokers == len(hand):
            return Play._make((hand[:limit], rank, len(hand[:limit])))
        first = sum(counts[: rank.order])
        cards = hand[first : first + min(held, limit)]
        if not cards:
            if view.may_pass and self._expected_pickup(view, 1) > NERVE * rng.random():
                return PASS
            # The last Joker is a true last card whatever the rank, so it is kept if it can be.
            if jokers > 1 or (jokers and self._expected_pickup(view, 1) > 3 * rng.random() + 1):
                return Play._make((hand[-1:], rank, 1))
        elif not self._dares_to_slip(view, rank, len(cards), rng):
            return Play._make((cards, rank, len(cards)))
        cards = tuple(sorted((*cards, _spare(view, rank, counts, rng)), key=card_order))
        return Play._make((cards, rank, len(cards)))

    def _dares_to_slip(self, view: View, rank: Rank, size: int, rng: Random) -> bool:
        if size + 2 > len(view.hand) or size >= view.max_cards or rng.random() > SLIP_RATE:
            return False
        in_pack = self._cards.layout.counts
        is_believable = 2 * size <= in_pack[rank.order] + in_pack[JOKERS] - 2
        return is_believable and self._expected_pickup(view, size + 1) < NERVE

    def _expected_pickup(self, view: View, size: int) -> float:
        """The cards that a bluff of this size is expected to bring back."""
        cards, believed = self._cards, 1.0
        for step in range(1, 2 if view.rules.doubters == "next" else view.players):
            seat = (view.seat + step) % view.players
            believed *= (cards.accepts[seat] + 3) / (cards.accepts[seat] + cards.doubts[seat] + 3.6)
        return (1 - believed) * (view.pile_size + size)


def _choose_rank(view: View, counts: list[int], rng: Random) -> Rank:
    ranks = view.ranks
    if len(ranks) > 1:
        most = max([counts[rank.order] for rank in ranks])
        ranks = tuple([rank for rank in ranks if counts[rank.order] == most])
        return ranks[int(rng.random() * len(ranks))]
    return ranks[0]


def _spare(view: View, rank: Rank, counts: list[int], rng: Random) -> Card:
    """The card least likely to make a true play soon, which leaves the best cards for last."""
    orders = [order for order in range(JOKERS) if counts[order] and order != rank.order]
    if step := STEPS.get(view.rules.rank_order):
        # Counting ahead: its own turn comes round every `players` ranks.
        turns = _turns_until(rank.order, step * view.players)
        order = max(orders, key=turns.__getitem__)
    else:
        fewest = min([counts[order] for order in orders])
        orders = [order for order in orders if counts[order] == fewest]
        order = orders[int(rng.random() * len(orders))]
    return view.hand[sum(counts[:order])]


@lru_cache(maxsize=512)
def _turns_until(order: int, stride: int) -> tuple[int, ...]:
    """For each rank, in how many of its own turns a seat that claims `order` must claim it."""
    due = {(order + stride * turn) % JOKERS: turn for turn in range(1, JOKERS + 1)}
    return tuple(due[order] for order in range(JOKERS))


@lru_cache(maxsize=50_000)
def _chance_to_hold(count: int, hand_size: int, matching: int, unseen: int) -> float:
    if count <= 0:
        return 1.0
    if count > min(hand_size, matching):
        return 0.0
    return float(chance_to_hold(count, hand_size, matching, max(unseen, hand_size, matching)))
