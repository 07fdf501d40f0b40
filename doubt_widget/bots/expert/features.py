"""The position as the expert's network sees it: named numbers of about unit size, in groups.

"Next" is the rival who plays after this seat, "previous" the one before it, and the "leader" the
rival with the fewest cards. A group that does not apply is all zeros. The order of the features is
that of the weights, so adding or moving one means training again.
"""

from __future__ import annotations

from collections.abc import Iterable
from functools import lru_cache
from math import log1p

from doubt_widget.bots.expert.memory import DOUBTING, LYING, SIZES, Features, size_class
from doubt_widget.bots.expert.schedule_features import (
    race_features,
    schedule_features,
    taken_pile_features,
)
from doubt_widget.bots.expert.situation import Situation
from doubt_widget.bots.tactics import fixed_step
from doubt_widget.engine.actions import Claim
from doubt_widget.engine.rules import Rules
from doubt_widget.engine.turn_order import followers
from doubt_widget.probability.holdings import JOKERS

GROUP_WIDTHS = {
    "game": 22,
    "hand": 10,
    "table": 30,
    "rank": 11,
    "schedule": 25,
    "claim": 31,
    "sets": 6,
    "prospects": 4,
    "taken_pile": 5,
    "only_rival": 4,
    "race": 43,
}
_LYING = [f"{case}_{answer}" for case in LYING for answer in ("lies", "truths")]
_DOUBTING = [f"{case}_{answer}" for case in DOUBTING for answer in ("doubts", "accepts")]
# The "suspect" made the open claim, or else is the previous player.
HABITS = {
    "suspect_lying": _LYING,
    "suspect_sizes": list(SIZES),
    "rivals_lying": _LYING,
    "rivals_sizes": list(SIZES),
    "own_lying": _LYING,
    "next_doubting": _DOUBTING,
    "rivals_doubting": _DOUBTING,
}
STATE_WIDTH = sum(GROUP_WIDTHS.values()) + sum(map(len, HABITS.values()))
_ZEROS = [[0.0] * width for width in GROUP_WIDTHS.values()]
# With more cards than this, at a table of three or more, the end is too far off to plan for.
SMALL_HAND = 7


def state_features(situation: Situation, rank: int | None) -> list[float]:
    """The network's input. `rank` is the one that this seat will claim next, if that is known."""
    state: list[float] = []
    for group, zeros in zip(_groups(situation, rank), _ZEROS, strict=True):
        state.extend(group.values() if group else zeros)
    for shares in _habits(situation):
        state.extend(shares)
    return state


def named_features(situation: Situation, rank: int | None) -> Features:
    """The features that apply, by names such as "claim.is_disproved", for a person to read."""
    groups: list[tuple[str, Iterable[tuple[str, float]]]] = [
        (title, group.items())
        for title, group in zip(GROUP_WIDTHS, _groups(situation, rank), strict=True)
        if group
    ]
    for (title, names), shares in zip(HABITS.items(), _habits(situation), strict=True):
        groups.append((title, zip(names, shares, strict=True)))
    return {f"{title}.{name}": value for title, group in groups for name, value in group}


def _groups(situation: Situation, rank: int | None) -> list[Features | None]:
    view, claim, is_duel = situation.view, situation.claim, situation.seats == 2
    schedule = taken_pile = race = prospects = None
    rivals_hand = situation.expected_hand(situation.rivals[0]) if is_duel else []
    if situation.step and rank is not None:
        schedule = schedule_features(situation, rank)
        if is_duel or len(view.hand) <= SMALL_HAND:
            taken_pile = taken_pile_features(situation, rank)
        if is_duel:
            race = race_features(situation, rank, rivals_hand)
    if situation.drifts and claim:
        prospects = situation.reach_after(claim.seat, claim.rank.order).prospects(situation.counts)
    elif situation.drifts and rank is not None:
        prospects = situation.prospects_after(rank)
    return [
        _game_features(view.rules, view.players, situation.seats, len(situation.memory.in_play)),
        _hand_features(situation),
        _table_features(situation),
        None if rank is None else rank_features(situation, rank),
        schedule,
        _claim_features(situation, claim) if claim else None,
        _set_features(situation, rank) if view.rules.discard_sets else None,
        prospects,
        taken_pile,
        _only_rival_features(situation, rivals_hand) if is_duel else None,
        race,
    ]


def _habits(situation: Situation) -> list[list[float]]:
    memory = situation.memory
    suspect = situation.claim.seat if situation.claim else situation.rivals[-1]
    return [
        memory.lying[suspect].shares,
        memory.sizing[suspect].shares,
        memory.lying[-1].shares,
        memory.sizing[-1].shares,
        memory.lying[memory.seat].shares,
        memory.doubting[situation.rivals[0]].shares,
        memory.doubting[-1].shares,
    ]


@lru_cache(maxsize=1024)
def _game_features(rules: Rules, players: int, seats: int, ranks: int) -> Features:
    """The rules, and how many `seats` and `ranks` are still in the game."""
    return {
        "same_rank": rules.rank_order == "same",
        "fixed_order": fixed_step(rules) != 0,
        "up_or_down": rules.rank_order in ("up_or_down", "up_down_or_same"),
        "any_rank": rules.rank_order == "any",
        "doubts_together": rules.doubters == "together",
        "taker_loses_lead": rules.leader in ("winner", "after_taker"),
        "taker_leads": rules.leader == "taker",
        "rank_continues": rules.fresh_rank == "continue",
        "rank_free_unless_true": rules.fresh_rank == "any_unless_true",
        "passing": rules.passing,
        "count_lies": rules.count_lies,
        "after_taker_leads": rules.leader == "after_taker",
        "discard_sets": rules.discard_sets,
        "for_places": rules.ending == "last_loses",
        "card_limit": 1 / rules.max_cards if rules.max_cards else 0.0,
        "extra_decks": (rules.pack(players).decks - 1) / 1.5,
        "jokers": rules.jokers / 3,
        "one_doubter": rules.doubters == "next" or seats == 2,
        "two_seats": seats == 2,
        "seats": (seats - 4) / 4,
        "share_gone_out": (players - seats) / (players - 1),
        "ranks_missing": (JOKERS - ranks) / 6,
    }


def _hand_features(situation: Situation) -> Features:
    size, jokers = len(situation.view.hand), situation.counts[JOKERS]
    naturals = situation.counts[:JOKERS]
    ranks_held = JOKERS - naturals.count(0)
    return {
        "log_size": log1p(size) - 2,
        "nearness_to_out": 2 / (size + 1),
        "ranks_held": ranks_held / 6,
        "has_one_rank": ranks_held <= 1,
        "has_two_ranks": ranks_held == 2,
        "singles": naturals.count(1) / 4,
        "pairs": naturals.count(2) / 3,
        "longest_set": max(naturals) / 4,
        "has_joker": jokers > 0,
        "jokers": jokers / 2,
    }


def _table_features(situation: Situation) -> Features:
    view, memory, floor = situation.view, situation.memory, situation.floor
    rivals, leader, seat = situation.rivals, situation.leader, view.seat
    left, right, pile = rivals[0], rivals[-1], view.pile_size
    sizes, known, laid = view.hand_sizes, situation.known, memory.counter.laid
    rivals_cards = rivals_jokers = 0
    for rival in rivals:
        rivals_cards += sizes[rival]
        rivals_jokers += floor[rival][JOKERS]
    doubts, accepts = memory.doubts[seat], memory.accepts[seat]
    ranks_lacked = situation.counts[:JOKERS].count(0)
    return {
        "log_pile": log1p(pile) - 1,
        "pile": min(pile, 40) / 12,
        "pile_is_empty": pile == 0,
        "own_cards_on_pile": min(len(memory.counter.own_laid), 20) / 5,
        "plays_on_pile": min(len(memory.plays), 16) / 5,
        "next_log_size": log1p(sizes[left]) - 2,
        "next_nearness_to_out": 2 / (sizes[left] + 1),
        "previous_log_size": log1p(sizes[right]) - 2,
        "previous_nearness_to_out": 2 / (sizes[right] + 1),
        "leader_log_size": log1p(sizes[leader]) - 2,
        "leader_nearness_to_out": 2 / (sizes[leader] + 1),
        "rivals_log_size": log1p(rivals_cards / len(rivals)) - 2,
        "rivals_known_jokers": rivals_jokers / 2,
        "share_unknown": situation.unknown / situation.pack_size,
        "log_plays": log1p(min(memory.plays_seen, 300)) / 2 - 1,
        "next_share_known": known[left] / (sizes[left] + laid[left] + 1),
        "next_ranks_known": (JOKERS + 1 - floor[left].count(0)) / 4,
        "previous_share_known": known[right] / (sizes[right] + laid[right] + 1),
        "previous_ranks_known": (JOKERS + 1 - floor[right].count(0)) / 4,
        "leader_share_known": known[leader] / (sizes[leader] + laid[leader] + 1),
        "leader_ranks_known": (JOKERS + 1 - floor[leader].count(0)) / 4,
        "ranks_shed_on_pile": (ranks_lacked - floor[seat][:JOKERS].count(0)) / 2,
        "leader_is_next": leader == left,
        "leader_is_previous": leader == right,
        "passes_in_a_row": view.passes / 2 if view.rules.passing else 0.0,
        "rivals_pass_rate": 3 * memory.passes_seen / (memory.passes_seen + memory.plays_seen + 2),
        "share_set_aside": view.aside_size / situation.pack_size,
        "own_doubt_rate": 2 * doubts / (doubts + accepts + 3),
        "leader_known_jokers": floor[leader][JOKERS] / 1.5,
        "own_jokers_on_pile": floor[seat][JOKERS] - situation.counts[JOKERS],
    }


def rank_features(situation: Situation, rank: int) -> Features:
    """Where the cards of a rank that this seat may claim are, or are said to be."""
    memory, floor, left = situation.memory, situation.floor, situation.rivals[0]
    is_stuck = 1.0
    for following in followers(situation.view.rules.rank_order, memory.in_play)[rank][:3]:
        is_stuck *= 1 - situation.chance_to_have(left, following.order, 1)
    return {
        "held": situation.counts[rank] / 3,
        "none_held": situation.counts[rank] == 0,
        "next_known_to_hold": floor[left][rank] / 2,
        "most_known_with_a_rival": max([floor[seat][rank] for seat in situation.rivals]) / 2,
        "unplaced": situation.unplaced(rank) / 4,
        "next_rumoured_to_hold": min(memory.rumoured[left][rank], 6) / 3,
        "next_emptied": memory.emptied(left, rank),
        "own_emptied": memory.emptied(memory.seat, rank),
        "claimed_on_pile": min(memory.claimed_of(rank), 12) / 4,
        "next_must_bluff": is_stuck,
        "seen_to_pick_up": min(memory.shown[rank], 6) / 2,
    }


def _claim_features(situation: Situation, claim: Claim) -> Features:
    """The open claim: whether its player could hold the cards, and how it has played before."""
    view, memory, counts = situation.view, situation.memory, situation.counts
    seat, rank, count = claim.seat, claim.rank.order, claim.count
    by_claimer = by_others = by_me = 0
    for play in memory.plays[:-1]:
        if play.rank is claim.rank:
            if play.seat == seat:
                by_claimer += play.count
            elif play.cards is None:
                by_others += play.count
            else:
                by_me += play.count
    most = memory.counter.most_of(seat, rank)
    # The sizes of the hands can prove a false count, where the cards alone do not.
    is_disproved = count > most or (view.rules.count_lies and memory.counter.proof() == "lie")
    laid, left = min(memory.counter.laid[seat], 30), view.hand_sizes[seat]
    known, size = situation.floor[seat][rank], size_class(count)
    elsewhere = sum([memory.rumoured[rival][rank] for rival in situation.rivals if rival != seat])
    lying = memory.lying[seat]
    return {
        "is_open": 1.0,
        "count": min(count, 8) / 3,
        "is_of_one": count == 1,
        "is_of_two": count == 2,
        "is_disproved": is_disproved,
        "my_hand_disproves": count > situation.matching_in_pack - counts[rank] - counts[JOKERS],
        "room_to_spare": max(-2, min(most - count, 6)) / 3,
        "could_hold": situation.chance_to_have(seat, rank, count, laid),
        "could_hold_more": situation.chance_to_have(seat, rank, count + 1, laid),
        "could_hold_all_claimed": situation.chance_to_have(seat, rank, count + by_claimer, laid),
        "could_hold_any": situation.chance_to_have(seat, rank, 1, laid),
        "known_to_hold": known / 2,
        "known_to_hold_exactly": known == count,
        "known_jokers": situation.floor[seat][JOKERS] / 1.5,
        "earlier_by_claimer": min(by_claimer, 6) / 2,
        "earlier_by_others": min(by_others, 9) / 3,
        "claimer_emptied": memory.emptied(seat, rank),
        "rumoured_to_hold": min(memory.rumoured[seat][rank], 6) / 3,
        "rumoured_elsewhere": min(elsewhere, 9) / 3,
        "is_lead": len(memory.plays) == 1,
        "claimer_log_size": log1p(left) - 2,
        "claimer_nearness_to_out": 2 / (left + 1),
        "claimer_is_previous": seat == situation.rivals[-1],
        "claimer_is_next": seat == situation.rivals[0],
        "claimer_lies_at_this_size": lying.lean(size),
        "rivals_lie_at_this_size": memory.lying[-1].lean(size),
        "share_of_claims_of_this_size": memory.sizing[-1].shares[size],
        "is_last_play": left == 0,
        "none_held": not counts[rank],
        "reveals_at_this_size": min(lying.counts[2 * size] + lying.counts[2 * size + 1], 6) / 3,
        "earlier_by_me": min(by_me, 6) / 2,
    }


def _set_features(situation: Situation, rank: int | None) -> Features:
    """The sets that taking the pile would complete, where those are discarded."""
    claim, full = situation.claim, situation.per_rank
    mine = situation.floor[situation.view.seat][:JOKERS]
    with_pile = mine[:]
    for play in situation.memory.plays:
        with_pile[play.rank.order] += 0 if play.cards else play.count
    # A wrong doubt brings the claimed cards for certain.
    completes = claim is not None and mine[claim.rank.order] + claim.count >= full
    taker = situation.floor[claim.seat if claim else situation.rivals[0]][:JOKERS]
    for card in situation.memory.counter.own_laid:
        if not card.is_joker:
            taker[card.rank.order] += 1
    return {
        "one_card_short": mine.count(full - 1) / 2,
        "completed_by_pile": sum([count >= full for count in with_pile]),
        "rank_is_one_card_short": rank is not None and mine[rank] == full - 1,
        "completed_by_wrong_doubt": completes,
        "completed_for_rival": sum([count >= full for count in taker]),
        "rival_one_card_short": taker.count(full - 1) / 2,
    }


def _only_rival_features(situation: Situation, hand: list[float]) -> Features:
    """The hand that the one rival is expected to have. With two seats, most of it can be known."""
    naturals, counts = hand[:JOKERS], situation.counts
    return {
        "ranks_held": sum([min(1.0, count) for count in naturals]) / 6,
        "longest_set": max(naturals) / 3,
        "jokers": hand[JOKERS],
        "my_ranks_lacked": sum([counts[r] > 0 and naturals[r] < 0.5 for r in range(JOKERS)]) / 4,
    }
