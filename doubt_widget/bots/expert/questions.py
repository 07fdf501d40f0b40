"""The expert's decisions as multiple-choice questions, for the network to answer.

A hand has far too many plays to score, so a turn is two questions: which rank, and then which
mix of true cards, Jokers and spare cards. Training answers thousands of questions at once, which
is why `deliberate` is a generator and does not call the network itself.
"""

from __future__ import annotations

from collections.abc import Generator
from functools import lru_cache
from math import log1p
from typing import Literal, NamedTuple

from doubt_widget.bots.expert.memory import Memory, size_class
from doubt_widget.bots.expert.planning import due_by_turn, finishes, way_out
from doubt_widget.bots.expert.situation import NO_PROSPECTS, Situation
from doubt_widget.engine import (
    Accept,
    Action,
    Card,
    Claim,
    Doubt,
    Pass,
    Play,
    Rank,
    View,
    is_truthful,
)
from doubt_widget.probability.holdings import JOKERS

# Each kind of question has its own columns in an option's features.
_ANSWER_WIDTH, _RANK_WIDTH, _MIX_WIDTH = 2, 20, 41
OPTION_WIDTH = _ANSWER_WIDTH + _RANK_WIDTH + _MIX_WIDTH
COLUMNS = {
    "answer": slice(_ANSWER_WIDTH),
    "rank": slice(_ANSWER_WIDTH, -_MIX_WIDTH),
    "mix": slice(-_MIX_WIDTH, None),
}
_ANSWERS = [[1.0, 0.0], [0.0, 1.0]]
_NO_SCHEDULE = [0.0] * 11
_PASS = [1.0] + [0.0] * (_MIX_WIDTH - 1 - len(NO_PROSPECTS))


class Question(NamedTuple):
    kind: Literal["answer", "rank", "mix"]
    state: list[float]
    options: list[list[float]]


class Mix(NamedTuple):
    """A play by its make-up, and the count that it claims."""

    naturals: int
    jokers: int
    spares: int
    claimed: int


def deliberate(view: View, memory: Memory) -> Generator[Question, int, Action]:
    """Yields questions, is sent the index of the option chosen, and returns the action."""
    memory.update(view)
    if obvious := obvious_action(view):
        return obvious
    if view.phase == "doubt" and view.is_last_play and (proof := memory.counter.proof()):
        return Doubt() if proof == "lie" else Accept()
    situation = Situation(view, memory)
    if view.phase == "doubt" and view.claim:
        return Doubt() if (yield _answer_question(situation, view.claim)) else Accept()
    rank = view.ranks[0]
    if len(view.ranks) > 1:
        question, ranks = _rank_question(situation)
        rank = ranks[(yield question)]
    spares = _spare_cards(situation, rank)
    question, mixes = _mix_question(situation, rank, spares)
    choice = (yield question) if len(question.options) > 1 else 0
    if choice == len(mixes):
        return Pass()
    mix = mixes[choice]
    naturals = [card for card in view.hand if card.rank is rank][: mix.naturals]
    jokers = view.hand[len(view.hand) - mix.jokers :]
    return Play([*naturals, *jokers, *spares[: mix.spares]], rank, mix.claimed)


def obvious_action(view: View) -> Action | None:
    """Doubting a play that would end the game costs nothing, and a true last play goes out."""
    if view.phase == "doubt":
        return Doubt() if view.ends_game else None
    if len(view.hand) > view.max_cards:
        return None
    rank = view.ranks[0] if view.hand[0].is_joker else view.hand[0].rank
    all_true = is_truthful(view.hand, rank, len(view.hand))
    return Play(view.hand, rank) if all_true and rank in view.ranks else None


def state_of(situation: Situation) -> list[float]:
    """The features of the position, as they are for the first question of its decision."""
    view = situation.view
    if view.phase == "doubt" and view.claim:
        return _answer_question(situation, view.claim).state
    return situation.features(view.ranks[0].order if len(view.ranks) == 1 else None)


def _answer_question(situation: Situation, claim: Claim) -> Question:
    view = situation.view
    if situation.step:
        rank = situation.rank_in(view.order.distance(claim.seat, view.seat), claim.rank.order)
    else:
        rank = max([r.order for r in view.ranks_if_believed], key=situation.counts.__getitem__)
    return Question("answer", situation.features(rank), _ANSWERS)


def _rank_question(situation: Situation) -> tuple[Question, list[Rank]]:
    view, counts, rivals = situation.view, situation.counts, situation.rivals
    most = max(counts[rank.order] for rank in view.ranks)
    distinct: dict[tuple[float, ...], Rank] = {}
    for rank in view.ranks:
        order = rank.order
        features = (
            1.0,
            *situation.rank_features(order),
            counts[order] == most,
            counts[order] == 1,
            situation.floor[rivals[-1]][order] / 2,
            situation.chance_to_have(situation.leader, order, 1),
            *(situation.prospects_after(order) if situation.drifts else NO_PROSPECTS),
        )
        distinct.setdefault(features, rank)
    question = Question("rank", situation.features(None), [list(f) for f in distinct])
    return question, list(distinct.values())


def _spare_cards(situation: Situation, rank: Rank) -> list[Card]:
    """The cards that a bluff would use, the least useful first."""
    view, counts, floor = situation.view, situation.counts, situation.floor
    spares = [card for card in view.hand if card.rank is not rank and not card.is_joker]
    if situation.drifts:
        soon = situation.reach_after(view.seat, rank.order).soon
        # A set is worth more where a doubt can give this seat the choice of any rank.
        per_card = 0.05 if view.rules.fresh_rank == "continue" else 0.3
        worth = [chance + per_card * count for chance, count in zip(soon, counts, strict=False)]
        return sorted(spares, key=lambda card: worth[card.rank.order])
    if situation.step:
        coming = situation.own_ranks(rank.order)
        return sorted(spares, key=lambda card: -coming.index(card.rank.order))
    # Among ranks held equally often, keep those that rivals hold and so are likely to lead.
    rivals_hold = list(map(max, floor[view.seat - 1], *(floor[s] for s in situation.rivals)))
    return sorted(spares, key=lambda card: (counts[card.rank.order], rivals_hold[card.rank.order]))


@lru_cache(maxsize=4096)
def _mixes(
    held: int, jokers: int, spares: int, most: int, largest_bluff: int, count_lies: bool
) -> list[Mix]:
    """The plays worth weighing, of `most` cards or fewer, for a hand of that make-up."""
    hand_size, held = held + jokers + spares, min(held, most)
    makeups = [(held, 0, 0), (min(held, 1), 0, 0), (held - 1, 0, 0), (held, min(jokers, 1), 0)]
    makeups += [(0, 0, size) for size in range(1, largest_bluff + 1)]
    makeups += [(held, 0, size) for size in range(1, min(3, largest_bluff - held) + 1)]
    mixes = [Mix(*makeup, sum(makeup)) for makeup in makeups]
    if count_lies:
        # Lay many and claim few, up to everything but the cards to go out with.
        for laid in {2, 3, 5, min(most, spares - 1), min(most, spares)}:
            mixes += [Mix(0, 0, laid, claimed) for claimed in (1, 2) if claimed < laid]
    sizes = [mix.naturals + mix.jokers + mix.spares for mix in mixes]
    legal = {
        mix: size
        for mix, size in zip(mixes, sizes, strict=True)
        if 1 <= size <= most and mix.spares <= spares
    }
    # A last play that is a bluff is always caught, so it is made only for want of another.
    return [mix for mix, size in legal.items() if size < hand_size] or list(legal)


def _mix_question(
    situation: Situation, rank: Rank, spares: list[Card]
) -> tuple[Question, list[Mix]]:
    view, counts = situation.view, situation.counts
    hand = counts[rank.order], counts[JOKERS], len(spares)
    mixes = _mixes(*hand, view.max_cards, min(situation.matching_in_pack, 7), view.rules.count_lies)
    claims = {
        count: _claim_features(situation, rank.order, count)
        for count in {mix.claimed for mix in mixes}
    }
    options = [
        [0.0, *claims[mix.claimed], *_rest_features(situation, rank.order, mix, spares)]
        for mix in mixes
    ]
    if view.may_pass and view.claim:
        prospects = NO_PROSPECTS
        if situation.drifts:
            prospects = situation.reach_after(view.seat, view.claim.rank.order).prospects(counts)
        options.append(_PASS + prospects)
    return Question("mix", situation.features(rank.order), options), mixes


def _claim_features(situation: Situation, rank: int, count: int) -> list[float]:
    """How a claim looks to those who may doubt it."""
    view, memory, rivals = situation.view, situation.memory, situation.rivals
    doubters = memory.order.doubters(view.seat)
    disproof = situation.matching_in_pack - count + 1
    provable = 0.0
    for seat in doubters:
        provable += situation.chance_to_have(seat, rank, disproof)
    left, everyone = memory.doubting[rivals[0]].shares, memory.doubting[-1].shares
    at = 2 * size_class(count)
    return [
        count / 3,
        count == 1,
        count == 2,
        min(provable, 1.0),
        min(memory.claimed_of(rank) + count, 16) / situation.matching_in_pack,
        (count + situation.per_rank - situation.floor[view.seat][rank] - situation.unplaced(rank))
        / situation.per_rank,
        left[at] - left[at + 1],
        everyone[at],
        everyone[at + 1],
    ]


def _rest_features(situation: Situation, rank: int, mix: Mix, spares: list[Card]) -> list[float]:
    """What a play is made of, and the hand that it leaves."""
    view, rest = situation.view, situation.counts[:JOKERS]
    rest[rank] -= mix.naturals
    for card in spares[: mix.spares]:
        rest[card.rank.order] -= 1
    size = len(view.hand) - mix.naturals - mix.jokers - mix.spares
    ranks_held = len(rest) - rest.count(0)
    jokers = situation.counts[JOKERS] - mix.jokers
    with_doubter = situation.floor[situation.rivals[0]][rank] + mix.naturals
    schedule, prospects = _NO_SCHEDULE, NO_PROSPECTS
    if situation.step:
        due = due_by_turn(rest, situation.own_ranks(rank), situation.lap, 1)
        turns, bluffs = way_out(due, 1)
        schedule = [turns / 6, bluffs / 3, bluffs == 0, way_out(due, 3)[1] / 3, 1 / (turns + 1)]
        schedule += finishes(due, jokers)
        schedule += [sum(due[situation.lap :]) / 5, not any(due[: situation.lap])]
    if situation.drifts:
        prospects = situation.reach_after(view.seat, rank).prospects(rest)
    return [
        mix.spares == 0,
        mix.spares > 0,
        min(mix.spares, 12) / 3,
        mix.naturals / 3,
        mix.jokers,
        rest[rank] > 0,
        log1p(size) - 2,
        2 / (size + 1),
        ranks_held / 6,
        ranks_held == 0,
        ranks_held == 1,
        (rest.count(0) - situation.counts[:JOKERS].count(0)) / 2,
        *schedule,
        ranks_held <= 1 and size <= (view.rules.max_cards or size),
        rest.count(situation.per_rank - 1) / 2 if view.rules.discard_sets else 0.0,
        view.rules.discard_sets and not mix.spares and with_doubter >= situation.per_rank,
        (ranks_held == 2) / (1 + size - max(rest)),
        *prospects,
    ]
