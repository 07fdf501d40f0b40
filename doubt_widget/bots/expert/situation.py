"""One decision of the expert's, with the counts and chances that its features are made from."""

from __future__ import annotations

from math import gcd

from doubt_widget.bots.expert.memory import Features, Memory
from doubt_widget.bots.expert.planning import Reach, due_by_turn, reach
from doubt_widget.bots.tactics import coming_ranks, fixed_step, rank_ahead
from doubt_widget.engine.rules import Rules
from doubt_widget.engine.view import View
from doubt_widget.probability.exact import at_least
from doubt_widget.probability.holdings import JOKERS


def rank_moves(rules: Rules) -> bool:
    """Whether each claim must be of a rank next to the one before it, as in Cheat."""
    return rules.rank_order not in ("same", "any")


class Situation:
    """A view and the memory that has followed it. Ranks are given by their `order`."""

    def __init__(self, view: View, memory: Memory) -> None:
        self.view, self.memory = view, memory
        self.claim = view.claim if view.phase == "doubt" else None  # Only while it is open.
        self.counts = memory.counter.own_hand()
        self.floor = memory.counter.floor
        self.rivals = memory.order.after(view.seat)
        self.seats = len(self.rivals) + 1
        self.step = fixed_step(view.rules)
        # Whether the rank moves, though not so that anyone knows their coming ranks.
        self.drifts = rank_moves(view.rules) and (view.rules.passing or not self.step)
        # The rival with the fewest cards.
        self.leader = min(self.rivals, key=view.hand_sizes.__getitem__)
        # Under a fixed order, the turns until this seat must claim the same rank again.
        self.lap = len(memory.in_play) // gcd(len(memory.in_play), self.seats)
        pack = view.pack
        self.per_rank, self.matching_in_pack, self.pack_size = pack.copies, pack.matching, len(pack)
        # How many cards are certainly in each holding, and how many are in none for certain.
        self.known: list[int] = list(map(sum, self.floor))
        self.unknown = len(pack) - len(view.discarded) - sum(self.known)

    def reach_after(self, seat: int, rank: int) -> Reach:
        """What this seat is likely to be allowed, after a claim of `rank` by `seat`."""
        memory, rules = self.memory, self.view.rules
        turns = memory.order.distance(seat, self.view.seat) or self.seats
        passes = 0.0
        if rules.passing:
            turns_seen = memory.passes_seen + memory.plays_seen
            passes = round((memory.passes_seen + 2) / (turns_seen + 6), 1)
        return reach(rules.rank_order, memory.in_play, rank, turns, self.seats, passes)

    def prospects_after(self, rank: int) -> Features:
        """The prospects of the hand that is left, if this seat now lays all it has of `rank`."""
        rest = self.counts[:]
        rest[rank] = 0
        return self.reach_after(self.view.seat, rank).prospects(rest)

    def own_ranks(self, rank: int) -> tuple[int, ...]:
        """Under a fixed order, what a seat claims on its turns from that of `rank` on."""
        return coming_ranks(self.memory.in_play, rank, self.step * self.seats)

    def due(self, counts: list[int], rank: int, skip: int = 0) -> list[int]:
        """Under a fixed order, a hand's cards for each of its turns from that of `rank` on."""
        return due_by_turn(counts, self.own_ranks(rank), self.lap, skip)

    def rank_in(self, turns: int, rank: int) -> int:
        """Under a fixed order, what is claimed that many turns after `rank`."""
        return rank_ahead(self.memory.in_play, rank, self.step * turns)

    def unplaced(self, rank: int) -> int:
        """How many cards of the rank, and Jokers, could be anywhere."""
        loose = self.matching_in_pack
        for row in self.floor:
            loose -= row[rank] + row[JOKERS]
        return loose if loose > 0 else 0

    def chance_to_have(self, seat: int, rank: int, count: int, laid: int = 0) -> float:
        """The chance that a rival has `count` matching cards, if the unplaced fell at random."""
        row = self.floor[seat]
        needed = count - row[rank] - row[JOKERS]
        if needed <= 0:
            return 1.0
        loose = self.unplaced(rank)
        if needed > loose:
            return 0.0
        drawn = self.view.hand_sizes[seat] + laid - self.known[seat]
        unseen = self.unknown if self.unknown > loose else loose
        return at_least(needed, min(max(drawn, 0), unseen), loose, unseen)

    def pile_as_claimed(self) -> list[int]:
        """The pile by rank, if the plays that this seat did not see were true."""
        pile = [0] * (JOKERS + 1)
        for card in self.memory.counter.own_laid:
            pile[card.rank.order] += 1
        for play in self.memory.plays:
            if not play.cards:
                pile[play.rank.order] += play.count
        return pile

    def expected_hand(self, seat: int) -> list[float]:
        """A rival's mean number of cards of each rank, if its plays on this pile were true."""
        counter = self.memory.counter
        drawn = self.view.hand_sizes[seat] + counter.laid[seat] - self.known[seat]
        share = min(1.0, max(0, drawn) / max(1, self.unknown))
        placed: list[int] = list(map(sum, zip(*self.floor, strict=True)))
        hand = [
            known + share * (in_pack - anywhere)
            for known, in_pack, anywhere in zip(
                self.floor[seat], counter.layout.counts, placed, strict=True
            )
        ]
        for play in self.memory.plays:
            if play.seat == seat:
                hand[play.rank.order] = max(0.0, hand[play.rank.order] - play.count)
        return hand
