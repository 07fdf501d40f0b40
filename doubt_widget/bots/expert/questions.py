"""The expert's decisions as multiple-choice questions, for the network to answer.

A hand has far too many plays to score, so a turn is two questions: which rank, and then which
mix of true cards, Jokers and spare cards. Training answers thousands of questions at once, which
is why `deliberate` is a generator and does not call the network itself.
"""

from __future__ import annotations

from collections.abc import Generator
from functools import lru_cache
from typing import Literal, NamedTuple

from doubt_widget.bots.expert.features import state_features
from doubt_widget.bots.expert.memory import Memory
from doubt_widget.bots.expert.option_features import (
    ACCEPT_OR_DOUBT,
    Mix,
    mix_options,
    pass_option,
    rank_option,
)
from doubt_widget.bots.expert.situation import Situation
from doubt_widget.engine.actions import Accept, Action, Claim, Doubt, Pass, Play
from doubt_widget.engine.cards import Card, Rank
from doubt_widget.engine.view import View
from doubt_widget.probability.holdings import JOKERS


class Question(NamedTuple):
    """The features of a position, and those of each option in it."""

    kind: Literal["answer", "rank", "mix"]
    state: list[float]
    options: list[list[float]]


def deliberate(view: View, memory: Memory) -> Generator[Question, int, Action]:
    """Make one decision: yield its questions, take the index of each answer, return the action."""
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
    hand = situation.counts[rank.order], situation.counts[JOKERS], len(spares)
    mixes = _mixes(*hand, view.max_cards, min(situation.matching_in_pack, 7), view.rules.count_lies)
    choice = 0
    if len(mixes) > 1 or view.may_pass:
        choice = yield _mix_question(situation, rank, mixes, spares)
    if choice == len(mixes):
        return Pass()
    mix = mixes[choice]
    naturals = [card for card in view.hand if card.rank is rank][: mix.naturals]
    jokers = view.hand[len(view.hand) - mix.jokers :]
    return Play([*naturals, *jokers, *spares[: mix.spares]], rank, mix.claimed)


def obvious_action(view: View) -> Action | None:
    """The move that needs no network, if any: doubting a play that would end the game, going
    out with a true last play, or believing so as to do that."""
    if view.phase != "doubt":
        return view.true_last_play
    if view.ends_game:
        return Doubt()
    return Accept() if view.goes_out_if_believed else None


def state_of(situation: Situation) -> list[float]:
    """The features of the position, as they are for the first question of its decision."""
    view = situation.view
    if view.phase == "doubt" and view.claim:
        return _answer_question(situation, view.claim).state
    return state_features(situation, view.ranks[0].order if len(view.ranks) == 1 else None)


def _answer_question(situation: Situation, claim: Claim) -> Question:
    view = situation.view
    if situation.step:
        rank = situation.rank_in(view.order.distance(claim.seat, view.seat), claim.rank.order)
    else:
        rank = max([r.order for r in view.ranks_if_believed], key=situation.counts.__getitem__)
    return Question("answer", state_features(situation, rank), ACCEPT_OR_DOUBT)


def _rank_question(situation: Situation) -> tuple[Question, list[Rank]]:
    """Which rank to claim, and the ranks on offer. Ranks with equal features are offered once."""
    ranks = situation.view.ranks
    most = max([situation.counts[rank.order] for rank in ranks])
    distinct: dict[tuple[float, ...], Rank] = {}
    for rank in ranks:
        distinct.setdefault(tuple(rank_option(situation, rank.order, most)), rank)
    question = Question("rank", state_features(situation, None), list(map(list, distinct)))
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
    situation: Situation, rank: Rank, mixes: list[Mix], spares: list[Card]
) -> Question:
    """Which of the plays to make. A pass, if it is allowed, is the last option."""
    view = situation.view
    options = mix_options(situation, rank.order, mixes, spares)
    if view.may_pass and view.claim:
        options.append(pass_option(situation, view.claim.rank.order))
    return Question("mix", state_features(situation, rank.order), options)
