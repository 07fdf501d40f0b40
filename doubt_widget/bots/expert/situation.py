"""A decision as the network sees it: a few dozen numbers of about unit size."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cache, lru_cache
from math import log1p

from doubt_widget.bots.expert.memory import Memory, size_class
from doubt_widget.bots.tactics import coming_ranks, fixed_step, rank_ahead, rank_counts
from doubt_widget.engine import Claim, Rules, View
from doubt_widget.probability import chance_to_hold
from doubt_widget.probability.holdings import JOKERS

STATE_WIDTH = 149
_NO_CLAIM = [0.0] * 27
_NO_RANK = [0.0] * 9
_NO_SCHEDULE = [0.0] * 13


class Situation:
    """One view, with the counts that several features share."""

    def __init__(self, view: View, memory: Memory) -> None:
        self.view, self.memory = view, memory
        self.counts = rank_counts(view.hand)
        self.floor = memory.counter.floor
        self.rivals = view.order.after(view.seat)
        self.step = fixed_step(view.rules)
        self.per_rank = view.pack.copies
        self.matching_in_pack = self.per_rank + view.pack.jokers
        self._known = [sum(row) for row in self.floor]
        self._unknown = len(view.pack) - len(view.discarded) - sum(self._known)

    def features(self, rank: int | None) -> list[float]:
        """`rank` is the one that this seat is about to claim, or would claim next, if known."""
        view, memory = self.view, self.memory
        claim = view.claim if view.phase == "doubt" else None
        suspect = claim.seat if claim else self.rivals[-1]
        return [
            *_rule_features(view.rules, view.players),
            *self._hand_features(),
            *self._table_features(),
            *(_NO_RANK if rank is None else self.rank_features(rank)),
            *(self._schedule_features(rank) if self.step and rank is not None else _NO_SCHEDULE),
            *(self._claim_features(claim) if claim else _NO_CLAIM),
            *memory.lying[suspect].shares,
            *memory.sizing[suspect].shares[::2],
            *memory.lying[-1].shares,
            *memory.sizing[-1].shares[::2],
            *memory.lying[view.seat].shares,
            *memory.doubting[self.rivals[0]].shares,
            *memory.doubting[-1].shares,
        ]

    def own_ranks(self, rank: int) -> tuple[int, ...]:
        """Under a fixed order, what this seat claims on its turns from that of `rank` on."""
        return coming_ranks(self.memory.in_play, rank, self.step * (len(self.rivals) + 1))

    def rank_in(self, turns: int, rank: int) -> int:
        """Under a fixed order, what is claimed that many turns after `rank`."""
        return rank_ahead(self.memory.in_play, rank, self.step * turns)

    def unplaced(self, rank: int) -> int:
        """How many cards of the rank, and Jokers, could be anywhere."""
        placed = 0
        for row in self.floor:
            placed += row[rank] + row[JOKERS]
        return max(0, self.matching_in_pack - placed)

    def chance_to_have(self, seat: int, rank: int, count: int, laid: int = 0) -> float:
        """The chance that a rival has `count` matching cards, if the unplaced fell at random."""
        row = self.floor[seat]
        needed, loose = count - row[rank] - row[JOKERS], self.unplaced(rank)
        if needed <= 0 or needed > loose:
            return float(needed <= 0)
        drawn = self.view.hand_sizes[seat] + laid - self._known[seat]
        unknown = max(self._unknown, loose)
        return _chance(needed, min(max(drawn, 0), unknown), loose, unknown)

    def rank_features(self, rank: int) -> list[float]:
        memory, left, held = self.memory, self.rivals[0], self.counts[rank]
        return [
            held / 3,
            float(held == 0),
            self.floor[left][rank] / 2,
            max([self.floor[seat][rank] for seat in self.rivals]) / 2,
            self.unplaced(rank) / 4,
            min(memory.rumoured[left][rank], 6) / 3,
            memory.emptied(left, rank),
            memory.emptied(self.view.seat, rank),
            min(memory.claimed_of(rank), 12) / 4,
        ]

    def _hand_features(self) -> list[float]:
        size, naturals = len(self.view.hand), self.counts[:JOKERS]
        ranks_held = len(naturals) - naturals.count(0)
        return [
            log1p(size) - 2,
            2 / (size + 1),
            ranks_held / 6,
            float(ranks_held <= 1),
            float(ranks_held == 2),
            naturals.count(1) / 4,
            naturals.count(2) / 3,
            max(naturals) / 4,
            float(self.counts[JOKERS] > 0),
            self.counts[JOKERS] / 2,
        ]

    def _table_features(self) -> list[float]:
        view, memory, rivals = self.view, self.memory, self.rivals
        sizes = [view.hand_sizes[seat] for seat in rivals]
        least = min(sizes)
        return [
            log1p(view.pile_size) - 1,
            min(view.pile_size, 40) / 12,
            float(view.pile_size == 0),
            min(len(memory.counter.own_laid), 20) / 5,
            min(len(memory.plays), 16) / 5,
            log1p(sizes[0]) - 2,
            2 / (sizes[0] + 1),
            log1p(sizes[-1]) - 2,
            2 / (sizes[-1] + 1),
            log1p(least) - 2,
            2 / (least + 1),
            log1p(sum(sizes) / len(sizes)) - 2,
            sum([self.floor[seat][JOKERS] for seat in rivals]) / 2,
            self._unknown / len(view.pack),
            log1p(min(memory.plays_seen, 300)) / 2 - 1,
        ]

    def _schedule_features(self, rank: int) -> list[float]:
        view = self.view
        due = [self.counts[r] for r in self.own_ranks(rank)]
        due += [0] * (6 - len(due))
        turns, bluffs = way_out(due, 1)
        quick_turns, quick_bluffs = way_out(due, 3)
        leader = min(self.rivals, key=view.hand_sizes.__getitem__)
        # On this seat's own turn a rival plays after it; while a claim is open, maybe before.
        start = view.claim.seat if view.phase == "doubt" and view.claim else view.seat
        first = start if start == view.seat else view.order.next(start)
        seats = (first, *view.order.after(first))
        leaders_rank = self.rank_in(seats.index(leader) - seats.index(view.seat), rank)
        return [
            *[float(count > 0) for count in due[1:6]],
            due[1] / 2,
            turns / 6,
            bluffs / 3,
            float(bluffs == 0),
            quick_turns / 6,
            quick_bluffs / 3,
            self.chance_to_have(leader, leaders_rank, 1),
            self.chance_to_have(leader, leaders_rank, view.hand_sizes[leader]),
        ]

    def _claim_features(self, claim: Claim) -> list[float]:
        view, memory = self.view, self.memory
        seat, rank, count = claim.seat, claim.rank.order, claim.count
        earlier = [play for play in memory.plays[:-1] if play.rank is claim.rank]
        by_claimer = sum([play.count for play in earlier if play.seat == seat])
        by_others = sum([play.count for play in earlier if play.cards is None]) - by_claimer
        most = memory.counter.most_matching(seat, claim.rank)
        laid, left = min(memory.counter.laid[seat], 30), view.hand_sizes[seat]
        known = self.floor[seat][rank]
        elsewhere = sum([memory.rumoured[s][rank] for s in self.rivals if s != seat])
        at = 2 * size_class(count)
        return [
            1.0,
            min(count, 8) / 3,
            float(count == 1),
            float(count == 2),
            float(count > most),
            float(count > self.matching_in_pack - self.counts[rank] - self.counts[JOKERS]),
            max(-2, min(most - count, 6)) / 3,
            self.chance_to_have(seat, rank, count, laid),
            self.chance_to_have(seat, rank, count + 1, laid),
            self.chance_to_have(seat, rank, count + by_claimer, laid),
            self.chance_to_have(seat, rank, 1, laid),
            known / 2,
            float(known == count),
            self.floor[seat][JOKERS] / 1.5,
            min(by_claimer, 6) / 2,
            min(by_others, 9) / 3,
            memory.emptied(seat, rank),
            min(memory.rumoured[seat][rank], 6) / 3,
            min(elsewhere, 9) / 3,
            float(len(memory.plays) == 1),
            log1p(left) - 2,
            2 / (left + 1),
            float(seat == self.rivals[-1]),
            float(seat == self.rivals[0]),
            memory.lying[seat].shares[at] - memory.lying[seat].shares[at + 1],
            memory.lying[-1].shares[at] - memory.lying[-1].shares[at + 1],
            memory.sizing[-1].shares[at],
        ]


def way_out(due: Sequence[int], per_bluff: int) -> tuple[int, int]:
    """The turns and the bluffs that it takes to go out, if nobody doubts.

    `due` counts the cards held for each coming turn. A turn without any is filled with a bluff
    of up to `per_bluff` of the cards that are due last.
    """
    left = sum(due)
    turns = bluffs = 0
    for count in due:
        if left <= 0:
            break
        turns += 1
        if count:
            left -= count
        else:
            bluffs += 1
            left -= per_bluff
    return turns, bluffs


@lru_cache(maxsize=100_000)
def _chance(count: int, hand_size: int, matching: int, unseen: int) -> float:
    return float(chance_to_hold(count, hand_size=hand_size, matching=matching, unseen=unseen))


@cache
def _rule_features(rules: Rules, players: int) -> list[float]:
    flags = (
        rules.rank_order == "same",
        fixed_step(rules) != 0,
        rules.rank_order in ("up_or_down", "up_down_or_same"),
        rules.rank_order == "any",
        rules.doubters == "next" or players == 2,
        rules.doubters == "together",
        rules.leader == "winner",
        rules.leader == "taker",
        rules.fresh_rank == "continue",
        rules.fresh_rank == "any_unless_true",
        rules.passing,
        rules.count_lies,
        players == 2,
    )
    limit = 1 / rules.max_cards if rules.max_cards else 0.0
    scales = (limit, (players - 4) / 4, (rules.pack(players).decks - 1) / 1.5, rules.jokers / 3)
    return [*map(float, flags), *scales]
