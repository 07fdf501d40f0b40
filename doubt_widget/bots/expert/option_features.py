"""The options of the expert's questions as its network sees them: ranks to claim, and plays."""

from __future__ import annotations

from math import log1p
from typing import NamedTuple

from doubt_widget.bots.expert.features import GROUP_WIDTHS, rank_features
from doubt_widget.bots.expert.memory import OF_MY_BLUFF, Features, size_class
from doubt_widget.bots.expert.planning import finishes, true_finish, true_run, way_out
from doubt_widget.bots.expert.schedule_features import finish_ease
from doubt_widget.bots.expert.situation import Situation
from doubt_widget.engine.cards import Card
from doubt_widget.probability.holdings import JOKERS

# Each kind of question has its own columns in an option's features.
_ANSWER_WIDTH, _RANK_WIDTH, _MIX_WIDTH = 2, 20, 48
OPTION_WIDTH = _ANSWER_WIDTH + _RANK_WIDTH + _MIX_WIDTH
COLUMNS = {
    "answer": slice(_ANSWER_WIDTH),
    "rank": slice(_ANSWER_WIDTH, -_MIX_WIDTH),
    "mix": slice(-_MIX_WIDTH, None),
}
ACCEPT_OR_DOUBT = [[1.0, 0.0], [0.0, 1.0]]
_NO_PROSPECTS = [0.0] * GROUP_WIDTHS["prospects"]
_NO_SCHEDULE = [0.0] * 16


class Mix(NamedTuple):
    """A play by its make-up, and the count that it claims."""

    naturals: int
    jokers: int
    spares: int
    claimed: int


def rank_option(situation: Situation, rank: int, most_held: int) -> list[float]:
    """The features of claiming `rank`. `most_held` is the hand's most of any allowed rank."""
    held = situation.counts[rank]
    choice: Features = {
        "is_rank": 1.0,
        "is_most_held": held == most_held,
        "is_single": held == 1,
        "previous_known_to_hold": situation.floor[situation.rivals[-1]][rank] / 2,
        "leader_could_hold": situation.chance_to_have(situation.leader, rank, 1),
    }
    prospects = situation.prospects_after(rank).values() if situation.drifts else _NO_PROSPECTS
    return [*choice.values(), *rank_features(situation, rank).values(), *prospects]


def pass_option(situation: Situation, rank: int) -> list[float]:
    """The features of passing on a claim of `rank`. No other play has 1 as its first."""
    option = [1.0] + [0.0] * (_MIX_WIDTH - 1 - len(_NO_PROSPECTS))
    if not situation.drifts:
        return option + _NO_PROSPECTS
    reach = situation.reach_after(situation.view.seat, rank)
    return [*option, *reach.prospects(situation.counts).values()]


def mix_options(
    situation: Situation, rank: int, mixes: list[Mix], spares: list[Card]
) -> list[list[float]]:
    """The features of each play of `rank`, with spare cards from the start of `spares`."""
    counts = {mix.claimed for mix in mixes}
    claims = {count: _claim_features(situation, rank, count) for count in counts}
    options = []
    for mix in mixes:
        rest = situation.counts[:JOKERS]
        rest[rank] -= mix.naturals
        for card in spares[: mix.spares]:
            rest[card.rank.order] -= 1
        option = [0.0, *claims[mix.claimed].values()]
        option.extend(_play_features(situation, rank, mix, rest).values())
        if situation.step:
            option.extend(_schedule_features(situation, rank, mix, rest).values())
        else:
            option.extend(_NO_SCHEDULE)
        if situation.drifts:
            option.extend(situation.reach_after(situation.view.seat, rank).prospects(rest).values())
        else:
            option.extend(_NO_PROSPECTS)
        options.append(option)
    return options


def _claim_features(situation: Situation, rank: int, count: int) -> Features:
    """How a claim looks to those who may doubt it."""
    seat, memory, size = situation.view.seat, situation.memory, size_class(count)
    disproof = situation.matching_in_pack - count + 1
    provable = 0.0
    for doubter in memory.order.doubters(seat):
        provable += situation.chance_to_have(doubter, rank, disproof)
    could_be_mine = situation.floor[seat][rank] + situation.unplaced(rank)
    rivals = memory.doubting[-1]
    return {
        "count": count / 3,
        "is_of_one": count == 1,
        "is_of_two": count == 2,
        "provable": min(provable, 1.0),
        "claimed_on_pile": min(memory.claimed_of(rank) + count, 16) / situation.matching_in_pack,
        "stretch": (count + situation.per_rank - could_be_mine) / situation.per_rank,
        "next_doubts_this_size": memory.doubting[situation.rivals[0]].lean(size),
        "rivals_doubt_this_size": rivals.shares[2 * size],
        "rivals_accept_this_size": rivals.shares[2 * size + 1],
        "is_covered": situation.floor[seat][rank] + situation.floor[seat][JOKERS] >= count,
    }


def _play_features(situation: Situation, rank: int, mix: Mix, rest: list[int]) -> Features:
    """What a play is made of, and the hand that it leaves, whose counts by rank are `rest`."""
    rules, full = situation.view.rules, situation.per_rank
    size = len(situation.view.hand) - mix.naturals - mix.jokers - mix.spares
    ranks_held = JOKERS - rest.count(0)
    with_doubter = situation.floor[situation.rivals[0]][rank] + mix.naturals
    return {
        "is_true": mix.spares == 0,
        "is_bluff": mix.spares > 0,
        "spares": min(mix.spares, 12) / 3,
        "naturals": mix.naturals / 3,
        "jokers": mix.jokers,
        "keeps_the_rank": rest[rank] > 0,
        "log_size_left": log1p(size) - 2,
        "nearness_to_out": 2 / (size + 1),
        "ranks_left": ranks_held / 6,
        "leaves_no_rank": ranks_held == 0,
        "leaves_one_rank": ranks_held == 1,
        "ranks_shed": (rest.count(0) - situation.counts[:JOKERS].count(0)) / 2,
        "leaves_one_play": ranks_held <= 1 and size <= (rules.max_cards or size),
        "sets_one_card_short": rest.count(full - 1) / 2 if rules.discard_sets else 0.0,
        "completes_doubters_set": rules.discard_sets and not mix.spares and with_doubter >= full,
        "nearness_to_one_rank": (ranks_held == 2) / (1 + size - max(rest)),
        "bluffs_get_doubted": situation.memory.doubting[-1].lean(OF_MY_BLUFF) if mix.spares else 0,
    }


def _schedule_features(situation: Situation, rank: int, mix: Mix, rest: list[int]) -> Features:
    """Under a fixed order, how the hand that a play leaves fits the seat's coming turns."""
    due, jokers = situation.due(rest, rank, skip=1), situation.counts[JOKERS] - mix.jokers
    turns, bluffs = way_out(due, 1)
    finish_turns, finish_bluffs = true_finish(due, jokers)
    ease = finishes(due, jokers)
    return {
        "turns_to_go": turns / 6,
        "bluffs_to_go": bluffs / 3,
        "needs_no_bluff": bluffs == 0,
        "big_bluffs_to_go": way_out(due, 3)[1] / 3,
        "nearness_in_turns": 1 / (turns + 1),
        "finish_in_1_turn": ease[0],
        "finish_in_2_turns": ease[1],
        "finish_in_3_turns": ease[2],
        "finish_in_4_turns": ease[3],
        "never_due": sum(due[situation.lap :]) / 5,
        "nothing_ever_due": not any(due[: situation.lap]),
        "has_true_finish": finish_turns > 0,
        "true_finish_turns": finish_turns / 6,
        "true_finish_bluffs": finish_bluffs / 3,
        "true_finish_ease": finish_ease(finish_turns, finish_bluffs),
        "true_run": true_run(due) / 6,
    }
