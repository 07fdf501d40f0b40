"""The expert's features for games like Cheat, where every seat knows which ranks it must claim.

In each function, `rank` is the one that this seat claims on its next turn.
"""

from __future__ import annotations

from math import tanh

from doubt_widget.bots.expert.memory import Features
from doubt_widget.bots.expert.planning import finishes, true_finish, true_run, way_out
from doubt_widget.bots.expert.situation import Situation
from doubt_widget.probability.holdings import JOKERS

_BY_TURN = [
    f"{cards}_for_turn_{turn}" for cards in ("mine", "rivals", "pile") for turn in range(JOKERS)
]


def schedule_features(situation: Situation, rank: int) -> Features:
    """How this seat's hand fits its coming turns, and whether the leader can play true."""
    view, leader, jokers = situation.view, situation.leader, situation.counts[JOKERS]
    due = situation.due(situation.counts, rank)
    turns, bluffs = way_out(due, 1)
    quick_turns, quick_bluffs = way_out(due, 3)
    finish_turns, finish_bluffs = true_finish(due, jokers)
    ease = finishes(due, jokers)
    leaders_rank = _next_rank_of(situation, leader, rank)
    leaders_size = view.hand_sizes[leader]
    return {
        "true_in_1_turn": due[1] > 0,
        "true_in_2_turns": due[2] > 0,
        "true_in_3_turns": due[3] > 0,
        "true_in_4_turns": due[4] > 0,
        "true_in_5_turns": due[5] > 0,
        "due_in_1_turn": due[1] / 2,
        "turns_to_go": turns / 6,
        "bluffs_to_go": bluffs / 3,
        "needs_no_bluff": bluffs == 0,
        "turns_with_big_bluffs": quick_turns / 6,
        "big_bluffs_to_go": quick_bluffs / 3,
        "leader_can_play_true": situation.chance_to_have(leader, leaders_rank, 1),
        "leader_can_go_out": situation.chance_to_have(leader, leaders_rank, leaders_size),
        "finish_now": ease[0],
        "finish_in_1_turn": ease[1],
        "finish_in_2_turns": ease[2],
        "finish_in_3_turns": ease[3],
        "lap_shortness": 2 / situation.lap,
        "never_due": sum(due[situation.lap :]) / 5,
        "nothing_ever_due": not any(due[: situation.lap]),
        "has_true_finish": finish_turns > 0,
        "true_finish_turns": finish_turns / 6,
        "true_finish_bluffs": finish_bluffs / 3,
        "true_finish_ease": finish_ease(finish_turns, finish_bluffs),
        "true_run": true_run(due) / 6,
    }


def taken_pile_features(situation: Situation, rank: int) -> Features:
    """The same plan if this seat took the pile, whose cards can fill its empty turns."""
    pile = situation.pile_as_claimed()
    hand = [held + taken for held, taken in zip(situation.counts, pile, strict=True)]
    # A wrong doubt comes before this seat's turn, and a caught bluff after it.
    due = situation.due(hand, rank, skip=0 if situation.claim else 1)
    turns, bluffs = true_finish(due, hand[JOKERS])
    return {
        "has_true_finish": turns > 0,
        "true_finish_turns": turns / 6,
        "true_finish_bluffs": bluffs / 3,
        "true_finish_ease": finish_ease(turns, bluffs),
        "true_run": true_run(due) / 6,
    }


def race_features(situation: Situation, rank: int, rivals_hand: list[float]) -> Features:
    """With two seats: both hands and the pile, turn by turn, and the rival's own plan."""
    rivals_rank = _next_rank_of(situation, situation.rivals[0], rank)
    own, rivals = situation.own_ranks(rank), situation.own_ranks(rivals_rank)
    pile, missing = situation.pile_as_claimed(), [0.0] * (JOKERS - len(own))
    by_turn = [
        *[tanh(situation.counts[order] / 1.5) for order in own],
        *missing,
        *[tanh(rivals_hand[order] / 1.5) for order in rivals],
        *missing,
        *[tanh(pile[order] / 1.5) for order in own],
        *missing,
    ]
    likely = [int(count + 0.5) for count in rivals_hand]
    due = situation.due(likely, rivals_rank)
    turns, bluffs = true_finish(due, likely[JOKERS])
    return dict(zip(_BY_TURN, by_turn, strict=True)) | {
        "rival_true_finish_turns": turns / 6,
        "rival_true_finish_bluffs": bluffs / 3,
        "rival_true_finish_ease": finish_ease(turns, bluffs),
        "rival_true_run": true_run(due) / 6,
    }


def finish_ease(turns: int, bluffs: int) -> float:
    """A `true_finish` as one number: 0 if there is none, and more the sooner and safer it is."""
    return 6 / (3 + turns + 3 * bluffs) if turns else 0.0


def _next_rank_of(situation: Situation, rival: int, rank: int) -> int:
    # On this seat's own turn a rival plays after it; while a claim is open, maybe before.
    seat, distance = situation.view.seat, situation.memory.order.distance
    start = situation.claim.seat if situation.claim else seat
    if start == rival:
        return situation.rank_in(distance(seat, rival), rank)
    return situation.rank_in(distance(start, rival) - distance(start, seat), rank)
