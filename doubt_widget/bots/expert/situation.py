"""A decision as the network sees it: a list of numbers of about unit size."""

from __future__ import annotations

from functools import lru_cache
from math import gcd, log1p

from doubt_widget.bots.expert.memory import Memory, size_class
from doubt_widget.bots.expert.planning import Reach, due_by_turn, finishes, reach, way_out
from doubt_widget.bots.tactics import coming_ranks, fixed_step, rank_ahead
from doubt_widget.engine import Claim, Rules, View
from doubt_widget.engine.turn_order import followers
from doubt_widget.probability.exact import at_least
from doubt_widget.probability.holdings import JOKERS

STATE_WIDTH = 213
NO_PROSPECTS = [0.0] * 4
_NO_CLAIM = [0.0] * 30
_NO_RANK = [0.0] * 11
_NO_SCHEDULE = [0.0] * 20
_NO_SETS = [0.0] * 6


def rank_moves(rules: Rules) -> bool:
    return rules.rank_order not in ("same", "any")


class Situation:
    """One view, with the counts that several features share."""

    def __init__(self, view: View, memory: Memory) -> None:
        self.view, self.memory = view, memory
        self.counts = memory.counter.own_hand()
        self.floor = memory.counter.floor
        self.rivals = memory.order.after(view.seat)
        self.step = fixed_step(view.rules)
        # Whether the rank moves, though not so that anyone knows their coming ranks.
        self.drifts = rank_moves(view.rules) and (view.rules.passing or not self.step)
        self.leader = min(self.rivals, key=view.hand_sizes.__getitem__)
        # Under a fixed order, the turns until this seat must claim the same rank again.
        self.lap = len(memory.in_play) // gcd(len(memory.in_play), len(self.rivals) + 1)
        self._followers = followers(view.rules.rank_order, memory.in_play)
        pack = view.pack
        self.per_rank, self.matching_in_pack = pack.copies, pack.matching
        self._pack_size = len(pack)
        self._known = list(map(sum, self.floor))
        self._unknown = len(pack) - len(view.discarded) - sum(self._known)
        self._placed = list(map(sum, zip(*self.floor, strict=False)))
        self._common = [
            *_game_features(view.rules, view.players, len(self.rivals) + 1, len(memory.in_play)),
            *self._hand_features(),
            *self._table_features(),
        ]

    def features(self, rank: int | None) -> list[float]:
        """`rank` is the one that this seat is about to claim, or would claim next, if known."""
        view, memory = self.view, self.memory
        claim = view.claim if view.phase == "doubt" else None
        suspect = claim.seat if claim else self.rivals[-1]
        return [
            *self._common,
            *(_NO_RANK if rank is None else self.rank_features(rank)),
            *(self._schedule_features(rank) if self.step and rank is not None else _NO_SCHEDULE),
            *(self._claim_features(claim) if claim else _NO_CLAIM),
            *memory.lying[suspect].shares,
            *memory.sizing[suspect].shares,
            *memory.lying[-1].shares,
            *memory.sizing[-1].shares,
            *memory.lying[view.seat].shares,
            *memory.doubting[self.rivals[0]].shares,
            *memory.doubting[-1].shares,
            *(self._set_features(claim, rank) if view.rules.discard_sets else _NO_SETS),
            *(self._drift_features(claim, rank) if self.drifts else NO_PROSPECTS),
        ]

    def reach_after(self, seat: int, rank: int) -> Reach:
        """What this seat is likely to be allowed, after a claim of `rank` by `seat`."""
        memory, seats = self.memory, len(self.rivals) + 1
        turns = memory.order.distance(seat, self.view.seat) or seats
        rules, passes = self.view.rules, 0.0
        if rules.passing:
            passes = round(
                (memory.passes_seen + 2) / (memory.passes_seen + memory.plays_seen + 6), 1
            )
        return reach(rules.rank_order, memory.in_play, rank, turns, seats, passes)

    def prospects_after(self, rank: int) -> list[float]:
        """Of the hand that is left, if this seat now lays every card that it has of `rank`."""
        rest = self.counts[:]
        rest[rank] = 0
        return self.reach_after(self.view.seat, rank).prospects(rest)

    def own_ranks(self, rank: int) -> tuple[int, ...]:
        """Under a fixed order, what this seat claims on its turns from that of `rank` on."""
        return coming_ranks(self.memory.in_play, rank, self.step * (len(self.rivals) + 1))

    def rank_in(self, turns: int, rank: int) -> int:
        """Under a fixed order, what is claimed that many turns after `rank`."""
        return rank_ahead(self.memory.in_play, rank, self.step * turns)

    def unplaced(self, rank: int) -> int:
        """How many cards of the rank, and Jokers, could be anywhere."""
        loose = self.matching_in_pack - self._placed[rank] - self._placed[JOKERS]
        return loose if loose > 0 else 0

    def chance_to_have(self, seat: int, rank: int, count: int, laid: int = 0) -> float:
        """The chance that a rival has `count` matching cards, if the unplaced fell at random."""
        row = self.floor[seat]
        needed, loose = count - row[rank] - row[JOKERS], self.unplaced(rank)
        if needed <= 0 or needed > loose:
            return float(needed <= 0)
        drawn = self.view.hand_sizes[seat] + laid - self._known[seat]
        unseen = self._unknown if self._unknown > loose else loose
        return at_least(needed, min(max(drawn, 0), unseen), loose, unseen)

    def rank_features(self, rank: int) -> list[float]:
        memory, left, held = self.memory, self.rivals[0], self.counts[rank]
        is_stuck = 1.0  # The next player, after a claim of this rank.
        for following in self._followers[rank][:3]:
            is_stuck *= 1 - self.chance_to_have(left, following.order, 1)
        return [
            held / 3,
            held == 0,
            self.floor[left][rank] / 2,
            max([self.floor[seat][rank] for seat in self.rivals]) / 2,
            self.unplaced(rank) / 4,
            min(memory.rumoured[left][rank], 6) / 3,
            memory.emptied(left, rank),
            memory.emptied(self.view.seat, rank),
            min(memory.claimed_of(rank), 12) / 4,
            is_stuck,
            min(memory.shown[rank], 6) / 2,
        ]

    def _set_features(self, claim: Claim | None, rank: int | None) -> list[float]:
        """Where complete sets are discarded, taking a pile can make a hand smaller."""
        mine, full = self.floor[self.view.seat][:JOKERS], self.per_rank
        with_pile = mine[:]
        for play in self.memory.plays:
            with_pile[play.rank.order] += 0 if play.cards else play.count
        # A wrong doubt brings the claimed cards for certain.
        completes = claim and mine[claim.rank.order] + claim.count >= full
        taker = self.floor[claim.seat if claim else self.rivals[0]][:JOKERS]
        for card in self.memory.counter.own_laid:
            if not card.is_joker:
                taker[card.rank.order] += 1
        return [
            mine.count(full - 1) / 2,
            sum([count >= full for count in with_pile]),
            rank is not None and mine[rank] == full - 1,
            bool(completes),
            sum([count >= full for count in taker]),
            taker.count(full - 1) / 2,
        ]

    def _drift_features(self, claim: Claim | None, rank: int | None) -> list[float]:
        if claim:
            return self.reach_after(claim.seat, claim.rank.order).prospects(self.counts)
        return NO_PROSPECTS if rank is None else self.prospects_after(rank)

    def _hand_features(self) -> list[float]:
        size, naturals = len(self.view.hand), self.counts[:JOKERS]
        ranks_held = len(naturals) - naturals.count(0)
        return [
            log1p(size) - 2,
            2 / (size + 1),
            ranks_held / 6,
            ranks_held <= 1,
            ranks_held == 2,
            naturals.count(1) / 4,
            naturals.count(2) / 3,
            max(naturals) / 4,
            self.counts[JOKERS] > 0,
            self.counts[JOKERS] / 2,
        ]

    def _table_features(self) -> list[float]:
        view, memory, rivals = self.view, self.memory, self.rivals
        sizes = [view.hand_sizes[seat] for seat in rivals]
        least, holding = min(sizes), self.floor[view.seat][:JOKERS]
        seen = []
        for seat in (rivals[0], rivals[-1], self.leader):
            known = self._known[seat] / (view.hand_sizes[seat] + memory.counter.laid[seat] + 1)
            seen += [known, (JOKERS + 1 - self.floor[seat].count(0)) / 4]
        return [
            log1p(view.pile_size) - 1,
            min(view.pile_size, 40) / 12,
            view.pile_size == 0,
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
            self._unknown / self._pack_size,
            log1p(min(memory.plays_seen, 300)) / 2 - 1,
            *seen,
            (self.counts[:JOKERS].count(0) - holding.count(0)) / 2,
            self.leader == rivals[0],
            self.leader == rivals[-1],
            view.passes / 2 if view.rules.passing else 0.0,
            3 * memory.passes_seen / (memory.passes_seen + memory.plays_seen + 2),
        ]

    def _schedule_features(self, rank: int) -> list[float]:
        view, leader = self.view, self.leader
        due = due_by_turn(self.counts, self.own_ranks(rank), self.lap, 0)
        turns, bluffs = way_out(due, 1)
        quick_turns, quick_bluffs = way_out(due, 3)
        # On this seat's own turn a rival plays after it; while a claim is open, maybe before.
        start = view.claim.seat if view.phase == "doubt" and view.claim else view.seat
        distance = self.memory.order.distance
        later = distance(view.seat, leader)
        if start != leader:
            later = distance(start, leader) - distance(start, view.seat)
        leaders_rank = self.rank_in(later, rank)
        return [
            *[count > 0 for count in due[1:6]],
            due[1] / 2,
            turns / 6,
            bluffs / 3,
            bluffs == 0,
            quick_turns / 6,
            quick_bluffs / 3,
            self.chance_to_have(leader, leaders_rank, 1),
            self.chance_to_have(leader, leaders_rank, view.hand_sizes[leader]),
            *finishes(due, self.counts[JOKERS]),
            2 / self.lap,
            sum(due[self.lap :]) / 5,
            not any(due[: self.lap]),
        ]

    def _claim_features(self, claim: Claim) -> list[float]:
        view, memory = self.view, self.memory
        seat, rank, count = claim.seat, claim.rank.order, claim.count
        by_claimer = by_others = 0
        for play in memory.plays[:-1]:
            if play.rank is claim.rank and play.seat == seat:
                by_claimer += play.count
            elif play.rank is claim.rank and play.cards is None:
                by_others += play.count
        most = memory.counter.most_of(seat, rank)
        # The sizes of the hands can prove a false count, where the cards alone do not.
        is_disproved = count > most or (view.rules.count_lies and memory.counter.proof() == "lie")
        laid, left = min(memory.counter.laid[seat], 30), view.hand_sizes[seat]
        known = self.floor[seat][rank]
        elsewhere = sum([memory.rumoured[s][rank] for s in self.rivals if s != seat])
        at = 2 * size_class(count)
        return [
            1.0,
            min(count, 8) / 3,
            count == 1,
            count == 2,
            is_disproved,
            count > self.matching_in_pack - self.counts[rank] - self.counts[JOKERS],
            max(-2, min(most - count, 6)) / 3,
            self.chance_to_have(seat, rank, count, laid),
            self.chance_to_have(seat, rank, count + 1, laid),
            self.chance_to_have(seat, rank, count + by_claimer, laid),
            self.chance_to_have(seat, rank, 1, laid),
            known / 2,
            known == count,
            self.floor[seat][JOKERS] / 1.5,
            min(by_claimer, 6) / 2,
            min(by_others, 9) / 3,
            memory.emptied(seat, rank),
            min(memory.rumoured[seat][rank], 6) / 3,
            min(elsewhere, 9) / 3,
            len(memory.plays) == 1,
            log1p(left) - 2,
            2 / (left + 1),
            seat == self.rivals[-1],
            seat == self.rivals[0],
            memory.lying[seat].shares[at] - memory.lying[seat].shares[at + 1],
            memory.lying[-1].shares[at] - memory.lying[-1].shares[at + 1],
            memory.sizing[-1].shares[size_class(count)],
            left == 0,
            not self.counts[rank],
            min(memory.lying[seat].counts[at] + memory.lying[seat].counts[at + 1], 6) / 3,
        ]


@lru_cache(maxsize=1024)
def _game_features(rules: Rules, players: int, seats: int, ranks: int) -> list[float]:
    """Of the rules, and of how many `seats` and `ranks` are still in the game."""
    flags = (
        rules.rank_order == "same",
        fixed_step(rules) != 0,
        rules.rank_order in ("up_or_down", "up_down_or_same"),
        rules.rank_order == "any",
        rules.doubters == "together",
        rules.leader in ("winner", "after_taker"),
        rules.leader == "taker",
        rules.fresh_rank == "continue",
        rules.fresh_rank == "any_unless_true",
        rules.passing,
        rules.count_lies,
        rules.leader == "after_taker",
        rules.discard_sets,
        rules.ending == "last_loses",
    )
    limit = 1 / rules.max_cards if rules.max_cards else 0.0
    return [
        *flags,
        limit,
        (rules.pack(players).decks - 1) / 1.5,
        rules.jokers / 3,
        rules.doubters == "next" or seats == 2,
        seats == 2,
        (seats - 4) / 4,
        (players - seats) / (players - 1),
        (JOKERS - ranks) / 6,
    ]
