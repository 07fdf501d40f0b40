"""The chance that a claim is a bluff, which a small network gives from the claim's features."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from doubt_widget.engine.actions import Claim
from doubt_widget.engine.cards import matching_cards
from doubt_widget.engine.view import View
from doubt_widget.probability.exact import Draw, at_least
from doubt_widget.probability.fitted_networks import logit, predict, saturate
from doubt_widget.probability.inference import Inference
from doubt_widget.probability.opponent_model import PADDED, Habits, PlayModel, Spot, Tally
from doubt_widget.probability.player_record import Record


class Situation(NamedTuple):
    """All that a forecast is made from. Changing a part shows how much that part mattered."""

    view: View
    spot: Spot
    believers: int  # Seats that have accepted the claim so far.
    textbook: Draw
    counted: Draw
    naturals: Sequence[float]  # The chance that the claimer held each card of the rank,
    jokers: Sequence[float]  # and each Joker.
    own_claims: int  # Cards of this rank claimed earlier on this pile by the claimer,
    other_claims: int  # and by the others.
    habits: Habits
    others: Sequence[Habits]  # Of the other rivals: people at one table often play alike.
    record: Record
    next_record: Record  # That of the seat after the claimer, whose doubts it has to fear.


def textbook_draw(view: View, claim: Claim) -> Draw:
    """The claimer's hand before the play, as if dealt from the cards that this seat cannot see."""
    pack = view.pack
    held = len(matching_cards(view.hand, claim.rank))
    unseen = len(pack) - len(view.discarded) - len(view.hand)
    size = min(unseen, view.hand_sizes[claim.seat] + claim.count)
    return Draw(size, pack.matching - held, unseen)


def situation_of(inference: Inference, claim: Claim) -> Situation:
    """The situation of another seat's claim, the latest that the inference has seen."""
    view, counter, (seat, rank, count) = inference.view, inference.counter, claim
    assert inference.latest
    textbook = textbook_draw(view, claim)
    size = view.hand_sizes[seat] + count
    spot = inference.latest.model.spot
    spot = spot._replace(hand_size=size, limit=min(size, view.rules.max_cards or size))
    earlier = [play for play in counter.plays[:-1] if play.rank is rank]
    own_claims = sum(play.count for play in earlier if play.seat == seat)
    return Situation(
        view,
        spot,
        inference.believers,
        textbook,
        counter.draw(textbook.hand_size),
        *inference.cards.matching(seat, rank, size),
        own_claims,
        sum(play.count for play in earlier) - own_claims,
        inference.habits[seat],
        [habits for at, habits in enumerate(inference.habits) if at not in (seat, view.seat)],
        inference.record(seat),
        inference.record(view.order.next(seat)),
    )


def forecast(situation: Situation) -> float:
    """The calibrated chance that the claim is a bluff."""
    return predict("bluff", features(situation))


def features(situation: Situation) -> list[float]:
    """The inputs of the network, in the order that it was fitted with."""
    return [
        *spot_features(situation.spot, situation.view),
        *_card_features(situation),
        *_model_features(situation),
        *_record_features(situation),
        *_ending_features(situation),
        *_last_play_features(situation),
    ]


def spot_features(spot: Spot, view: View) -> list[float]:
    """Features of the claim's size, the pile and the rules, which every seat can see."""
    rules, pack, left = view.rules, view.pack, spot.hand_size - spot.size
    return [
        *(spot.size == size for size in (1, 2, 3, 4)),
        saturate(spot.size - 4, 2),
        spot.size == spot.limit,
        *(left <= 0, left == 1, saturate(left, 3), saturate(left, 15)),
        *(spot.choices > 1, spot.choices > 3),
        *(spot.pile_size == 0, saturate(spot.pile_size, 4), saturate(spot.pile_size, 15)),
        spot.could_pass,
        *(rules.rank_order == "same", rules.doubters == "next", rules.count_lies),
        *(rules.max_cards == 1, rules.jokers / 2, pack.copies / 8 - 0.5),
        *(2 / len(view.order.seats), rules.ending == "last_loses", spot.no_sets, spot.ranks / 13),
        *(spot.is_repeat, saturate(spot.hand_size / spot.ranks, 1), left <= 0 < spot.size - 1),
        view.aside_size / len(pack),
    ]


def _card_features(situation: Situation) -> list[float]:
    """Features of how likely the claimer was to hold enough matching cards."""
    size, textbook, counted = situation.spot.size, situation.textbook, situation.counted

    def enough(count: int, draw: Draw = counted) -> float:
        return logit(at_least(count - draw.known, draw.hand_size, draw.matching, draw.unseen))

    return [
        enough(size, textbook),
        enough(size),
        enough(size + situation.own_claims),
        saturate(counted.known, 1),
        counted.known >= size,
        saturate(counted.known + counted.matching - size, 2),
        saturate(textbook.matching - size, 2),
        saturate(situation.own_claims, 1),
        saturate(situation.other_claims, 3),
        saturate(situation.believers, 1),
        enough(size + 1),
        enough(1),
    ]


def _model_features(situation: Situation) -> list[float]:
    """Features of the ways in which the claimer's styles can have led to this claim."""
    spot, size = situation.spot, situation.spot.size
    model = PlayModel(spot, situation.naturals, situation.jokers, situation.habits)
    held, shares = model.held, model.shares()
    as_stranger = model.shares(Habits().tendencies(size, spot.limit))
    enough = sum(chance * sum(model.jokers[max(0, size - n) :]) for n, chance in enumerate(held))
    return [
        logit(sum(shares[: PADDED + 1])),
        logit(sum(as_stranger[: PADDED + 1])),
        *shares[:-1],
        *(logit(min(1.0, tendency)) for tendency in model.tendencies[:-1]),
        *(held[0], logit(held[0]), logit(enough)),
        *(sum(held[size - 1 : size]), sum(held[size : size + 1]), sum(held[size + 1 :])),
        1 - model.jokers[0],
        saturate(sum(situation.naturals), 2),
    ]


def _record_features(situation: Situation) -> list[float]:
    """Features of the claimer's earlier plays, in groups of plays that are like this one."""
    habits, kind = situation.habits, situation.spot.kind
    tallies = habits.tallies.items()
    everything = _total(habits.tallies.values())
    groups = (
        everything,
        _total(tally for other, tally in tallies if other.size > 1),
        _total(tally for other, tally in tallies if other.size == kind.size),
        _total(tally for other, tally in tallies if other[:2] == kind[:2]),
        habits.tallies.get(kind, Tally()),
        _total(tally for other, tally in tallies if other.chose_rank == kind.chose_rank),
        _total(
            t for o, t in tallies if (o.is_repeat, o.size > 1) == (kind.is_repeat, kind.size > 1)
        ),
        _total(t for h in situation.others for o, t in h.tallies.items() if o[:2] == kind[:2]),
    )
    was_lying, plays_then = habits.latest or (False, 0)
    freshness = 1 / (1 + everything.plays - plays_then) if habits.latest else 0.0
    values = [
        *(freshness * was_lying, freshness * (not was_lying)),
        saturate(everything.plays, 8),
        saturate(habits.passes, 1),
        saturate(habits.count_lies, 1),
        situation.record.doubt_rate,
        situation.next_record.doubt_rate,
    ]
    for plays, known, lies, expected_lies in groups:
        values += (
            saturate(lies, 1),
            saturate(known - lies, 1),
            (lies - expected_lies) / (known + 1),
            min(1.0, (plays + 0.5) / (everything.plays + 1)),
        )
    return values


def _ending_features(situation: Situation) -> list[float]:
    """Features of whether the claimer would lay all its cards at once, true or not."""
    habits, spot = situation.habits, situation.spot
    if not spot.is_last or spot.size == 1:
        return [0.0] * 5
    others = situation.others
    return [
        saturate(habits.dumps, 0.5),
        saturate(sum(size <= spot.size for size in habits.held_on), 0.5),
        saturate(sum(size == spot.size + 1 for size in habits.held_on), 0.5),
        saturate(sum(other.dumps for other in others), 1),
        saturate(sum(size <= spot.size for other in others for size in other.held_on), 1),
    ]


def _last_play_features(situation: Situation) -> list[float]:
    """The player's earlier last plays, and whether it may have saved a Joker for this one."""
    habits, spot = situation.habits, situation.spot
    if not spot.is_last:
        return [0.0] * 8
    own, others = habits.last_plays, _total([Tally(), *(o.last_plays for o in situation.others)])
    unplaced_jokers = sum(chance > 0 for chance in situation.jokers)
    return [
        *(saturate(own.lies, 1), saturate(own.known - own.lies, 1), saturate(others.lies, 2)),
        habits.joker_chance if unplaced_jokers else 0.0,
        saturate(unplaced_jokers, 1),
        saturate(habits.jokers_spent, 1),
        spot.size == 1,
        spot.choices > 3,
    ]


def _total(tallies: Iterable[Tally]) -> Tally:
    return Tally(*map(sum, zip(*tallies, strict=True)))
