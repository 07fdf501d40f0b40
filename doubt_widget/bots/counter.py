"""The `counter` bot, which counts cards and plans a true last play."""

from __future__ import annotations

from bisect import bisect_left
from functools import lru_cache
from itertools import compress
from operator import attrgetter
from random import Random
from typing import TypeAlias

from doubt_widget.bots.random_play import ACCEPT, DOUBT, random
from doubt_widget.bots.tactics import STEPS, coming_ranks, rank_ahead
from doubt_widget.engine.actions import Action, Claim, Pass, Play, assemble
from doubt_widget.engine.cards import Cards, Rank, sort_cards
from doubt_widget.engine.events import Revealed, Took
from doubt_widget.engine.view import View
from doubt_widget.probability import CardCounter
from doubt_widget.probability.exact import ways_to_hold
from doubt_widget.probability.holdings import JOKERS

Ranks: TypeAlias = tuple[Rank, ...]

_rank_order = attrgetter("rank.order")

# To doubt, the chance of a bluff must pass a threshold that these add up to.
THRESHOLD = 0.65
PER_PILE_CARD = 0.025
IF_OTHERS_MAY_DOUBT = 0.15
IF_FORCED_TO_BLUFF = -0.55
IF_CLAIMER_NEARLY_OUT = -0.15
NOISE = 0.3  # The width of a random term, which keeps it hard to read.

MOST_RISKED = 1.2  # The most cards that it will expect to pick up, to be rid of one spare card.
PAD_RATE = 0.9  # How often it adds a spare card that is worth the risk.
# Players who catch every bluff can pass piles round for ever. So after this many plays it doubts
# less and less without a proof, after twice as many even with one, but always a last play.
PATIENCE = 150
LARGEST_LATE_BLUFF = 3  # The most cards that it bluffs with to leave a true last play.
PRIOR_DOUBTS = 0.2  # The doubts that it credits a stranger with, beside three accepts.


class _Memory(CardCounter):
    """A CardCounter that also tallies each seat's revealed plays of several cards.

    Plays of one card are left out, as those bluffs are usually forced.
    """

    def _on_start(self, view: View) -> None:
        super()._on_start(view)
        self.big_reveals, self.big_lies = [0] * view.players, [0] * view.players

    def _on_showdown(self, reveal: Revealed, shares: list[Took]) -> None:
        CardCounter._on_showdown(self, reveal, shares)
        if len(reveal.cards) > 1:
            self.big_reveals[reveal.seat] += 1
            self.big_lies[reveal.seat] += not reveal.truthful


class Counter:
    """Counts cards, doubts the impossible, slips spare cards in and plans a true last play."""

    name = "counter"

    def __init__(self) -> None:
        self._cards = _Memory()

    def __call__(self, view: View, rng: Random) -> Action:
        cards = self._cards.update(view)
        if view.phase == "doubt" and (claim := view.claim):
            return DOUBT if self._doubts(view, claim, rng) else ACCEPT
        if cards.plays_seen > 3 * PATIENCE and 1 < len(view.hand) < 6 and rng.random() < 0.2:
            return random(view, rng)  # A small endgame can go round in a circle.
        return self._play(view, rng)

    def _doubts(self, view: View, claim: Claim, rng: Random) -> bool:
        """Whether to doubt: on a proof, or if a bluff is likelier than a threshold."""
        seat, rank, count = claim
        if not (left := view.hand_sizes[seat]):
            return view.next_player is None or self._cards.proof() != "truth"
        most, plays = self._cards.most_of(seat, rank.order), self._cards.plays_seen
        if self._cards.counts_lie and self._cards.proof() == "lie":
            most = 0  # The sizes of the hands can prove what the cards alone do not.
        if plays > PATIENCE:
            spells = 2 if count > most else 1
            if plays > PATIENCE * (spells + rng.random()):
                return False
        if count > most:
            return True
        needed, rules = THRESHOLD + PER_PILE_CARD * view.pile_size, view.rules
        needed = (needed if needed < 0.9 else 0.9) + NOISE * (rng.random() - 0.5)
        if left <= 3:
            needed += IF_CLAIMER_NEARLY_OUT
        if rules.doubters != "next" and len(self._cards.order.seats) > 2:
            needed += IF_OTHERS_MAY_DOUBT
        if (
            rules.rank_order == "same"
            and not rules.passing
            and view.seat == self._cards.order.left[seat]
        ):
            mine = self._cards.own_hand()
            needed += 0 if mine[rank.order] or mine[JOKERS] else IF_FORCED_TO_BLUFF
        return needed < 1 and self._chance_of_bluff(view, claim, most) > needed

    def _chance_of_bluff(self, view: View, claim: Claim, most: int) -> float:
        """A rough chance that the claim is a bluff, if its player had `most` matching at most.

        It is Bayes' rule: the claim as a bluff, forced or chosen, against it as the truth.
        """
        cards, (seat, rank, count) = self._cards, claim
        claimed = 0
        for play in cards.plays:
            if play.seat == seat and play.rank is rank:
                claimed += play.count
        row = cards.floor[seat]
        known, placed = row[rank.order] + row[JOKERS], sum(row)
        size, unseen = view.hand_sizes[seat] + claimed, cards.maybe[seat].bit_count()
        none, exactly, enough = _chances(claimed, known, size - placed, most, unseen - placed)
        habit = (cards.big_lies[seat] + 0.3) / (cards.big_reveals[seat] + 1.5)
        if view.pile_size == count and view.rules.fresh_rank != "continue":
            none, exactly = 0.0, enough**0.3  # It chose the rank, so luck had little part.
        elif claimed > count:
            none, exactly = 1 - enough, 0.3 * enough  # Its true cards would have gone first time.
        bluff = (none + 0.1 * habit) * 0.7 if count == 1 else habit * (none + 1) / count
        truth = exactly + 0.1 * enough
        return bluff / (bluff + truth)

    def _play(self, view: View, rng: Random) -> Action:
        """Choose a rank, and lay its true cards with as many spare ones as seem safe."""
        hand, limit, ranks = view.hand, view.max_cards, self._cards.in_play
        counts = self._cards.own_hand()
        rank = view.ranks[0] if len(view.ranks) == 1 else _choose_rank(view.ranks, counts, rng)
        held, jokers = counts[rank.order], counts[JOKERS]
        if held + jokers == len(hand):
            return _play_of(hand[:limit], rank)
        doubted = self._chance_of_doubt(view)
        if len(hand) <= 8 and (rest := _all_but_last_play(view, ranks, rank, doubted, rng)):
            return _play_of(rest, rank)
        first = sum(counts[: rank.order]) if held else 0
        cards = hand[first : first + held][:limit]
        if self._cards.plays_seen > 2 * PATIENCE and view.rules.rank_order == "same":
            # When nobody doubts the rank never changes, so its true cards are best kept for last.
            cards = _with_spare((), view, ranks, rank, counts, rng)
        elif not cards:
            pickup = doubted * (view.pile_size + 1)
            if view.may_pass and pickup > MOST_RISKED * rng.random():
                return Pass()
            # The last Joker is a true last card whatever the rank, so it is kept if it can be.
            if jokers > 1 or (jokers and pickup > 3 * rng.random() + 1):
                return _play_of(hand[-1:], rank)
            cards = _with_spare(cards, view, ranks, rank, counts, rng)
        while sum(counts) > held + jokers and self._dares(view, rank, len(cards) + 1, doubted, rng):
            cards = _with_spare(cards, view, ranks, rank, counts, rng)
        return _play_of(cards, rank)

    def _dares(self, view: View, rank: Rank, size: int, doubted: float, rng: Random) -> bool:
        """Whether to add a spare card that brings the play up to `size` cards."""
        if size >= len(view.hand) or size > view.max_cards or rng.random() > PAD_RATE:
            return False
        in_pack = self._cards.layout.counts
        is_believable = 2 * size <= in_pack[rank.order] + in_pack[JOKERS]
        return is_believable and doubted * (view.pile_size + size) < MOST_RISKED

    def _chance_of_doubt(self, view: View) -> float:
        """The chance that its play is doubted, from how often each doubter has doubted."""
        cards, believed = self._cards, 1.0
        for seat in cards.order.doubters(view.seat):
            accepts, doubts = cards.accepts[seat] + 3, cards.doubts[seat] + PRIOR_DOUBTS
            believed *= accepts / (accepts + doubts)
        return 1 - believed


def _play_of(cards: Cards, rank: Rank) -> Play:
    """A Play of cards that are sorted already, without the cost of reading them again."""
    return assemble(Play, (cards, rank, len(cards)))


def _choose_rank(ranks: Ranks, counts: list[int], rng: Random) -> Rank:
    """The allowed rank that the hand holds most of. Ties fall at random."""
    held = counts[:JOKERS] if len(ranks) == JOKERS else [counts[rank.order] for rank in ranks]
    return ranks[_place_of(max(held), held, rng)]


def _place_of(value: int, values: list[int], rng: Random) -> int:
    """The index of `value` in the list, chosen at random if it is there several times."""
    place, later = values.index(value), int(rng.random() * values.count(value))
    while later:
        place, later = values.index(value, place + 1), later - 1
    return place


def _all_but_last_play(view: View, ranks: Ranks, rank: Rank, doubted: float, rng: Random) -> Cards:
    """A bluff of every card but those that will be true next turn, or () if it is too risky."""
    step = STEPS.get(view.rules.rank_order)
    seats_in = view.players - len(view.places)
    due = rank_ahead(ranks, rank.order, step * seats_in) if step else JOKERS
    if not step and not view.hand[-1].is_joker:
        return ()
    rest = tuple([card for card in view.hand if card.rank.order not in (due, JOKERS)])
    if len(rest) == len(view.hand) or len(rest) > min(LARGEST_LATE_BLUFF, view.max_cards):
        return ()
    return rest if rng.random() > doubted * (len(rest) - 1) else ()


def _with_spare(
    cards: Cards, view: View, ranks: Ranks, rank: Rank, counts: list[int], rng: Random
) -> Cards:
    """`cards` and the spare card least likely to be true soon, which is struck from `counts`."""
    spares = counts[:JOKERS]
    spares[rank.order] = 0
    if step := STEPS.get(view.rules.rank_order):
        # Counting ahead: its own turn comes round after a rank for each seat.
        turns = _turns_until(ranks, rank.order, step * (view.players - len(view.places)))
        # At one card a turn it knows which turn is its last, and keeps a card for that.
        last = (len(view.hand) - 2) % len(ranks) + 1 if view.rules.max_cards == 1 else 0
        orders = compress(range(JOKERS), spares)
        order = max(orders, key=lambda order: 0 if turns[order] == last else turns[order])
    else:
        order = _place_of(min(filter(None, spares)), spares, rng)
    counts[order] -= 1
    first_of_rank = bisect_left(view.hand, order, key=_rank_order)
    spare = view.hand[first_of_rank + counts[order]]  # The last of them that is not yet taken.
    return sort_cards((*cards, spare)) if cards else (spare,)


@lru_cache(maxsize=512)
def _turns_until(ranks: Ranks, order: int, stride: int) -> dict[int, int]:
    """For each rank, in how many of its own turns a seat that claims `order` must claim it."""
    return {due: turn for turn, due in enumerate(coming_ranks(ranks, order, stride))}


@lru_cache(maxsize=50_000)
def _chances(count: int, known: int, size: int, most: int, unseen: int) -> tuple[float, ...]:
    """The chances of no matching cards, of exactly `count`, and of at least that."""
    size, matching = max(0, size), max(0, most - known)
    ways = [0] * known + ways_to_hold(size, matching, max(unseen, size, matching))
    hands = sum(ways)
    return ways[0] / hands, sum(ways[count : count + 1]) / hands, sum(ways[count:]) / hands
