"""A play that I am considering: will it be doubted, and could anyone prove it a lie?"""

from dataclasses import dataclass, field
from math import prod
from typing import NamedTuple

from doubt_widget.engine import DoubtError, IllegalAction, Play, Rank, View, is_truthful
from doubt_widget.engine.cards import cards_text
from doubt_widget.engine.errors import brief
from doubt_widget.probability.checks import require_view
from doubt_widget.probability.forecast import spot_features
from doubt_widget.probability.ledger import JOKERS, without
from doubt_widget.probability.network import logit, predict, saturate
from doubt_widget.probability.observer import Observer, observing
from doubt_widget.probability.reading import Spot
from doubt_widget.probability.whereabouts import count_chances
from doubt_widget.text import listed, percent, third_person


@dataclass(frozen=True)
class Risk:
    """What a play would risk."""

    is_bluff: bool
    doubted: float
    """The chance that somebody doubts it."""
    provable: float
    """The chance that somebody who may doubt it could prove it a lie."""
    provers: tuple[int, ...]
    """The seats that may doubt it and certainly could."""
    cost: float
    """The cards that the player can expect to pick up."""
    names: tuple[str, ...] = field(default=(), repr=False)

    def explain(self) -> str:
        doubt = f"The chance of a doubt is {percent(self.doubted)}"
        if not self.is_bluff:
            return f"This is the truth. {doubt}, and the doubter would take the pile."
        if self.provers:
            names = [third_person(self.names, seat) for seat in self.provers]
            proof = f"{listed(names, 'and')} could prove it"
        elif not self.provable:
            proof = "Nobody should be able to prove it"
        else:
            proof = f"The chance that someone could prove it is {percent(self.provable)}"
        return (
            f"This is a bluff. {proof}. {doubt}, "
            f"which would cost you {self.cost:.1f} cards on average."
        )

    __str__ = explain


class Doubter(NamedTuple):
    """One seat that would be asked about the play."""

    seat: int
    is_sure: bool
    proves: float
    features: list[float]


def risk(view: View, play: Play) -> Risk:
    """The risk of making `play` now or, if this seat is next, after believing the open claim."""
    rank, choices = _check(view, play)
    with observing(view) as observer:
        asked = doubters(observer, play, rank, choices)
    is_bluff = not is_truthful(play.cards, rank, play.count)
    doubted = 1 - prod(1 - predict("doubt", doubter.features) for doubter in asked)
    provers = tuple(doubter.seat for doubter in asked if doubter.is_sure)
    provable = min(0.999, 1 - prod(1 - doubter.proves for doubter in asked))
    cost = doubted * (view.pile_size + len(play.cards)) * is_bluff
    return Risk(is_bluff, doubted, 1.0 if provers else provable, provers, cost, view.names)


def doubters(observer: Observer, play: Play, rank: Rank, choices: int) -> list[Doubter]:
    view, count = observer.view, play.count
    rules, size = view.rules, len(view.hand)
    shown = size - len(play.cards) + count
    limit, could_pass = min(size, rules.max_cards or size), rules.passing and bool(view.claim)
    spot = Spot(count, shown, limit, choices, view.pile_size, could_pass)
    own = observer.records[view.seat]
    claimed = sum(p.count for p in observer.counter.plays if p.rank is rank)
    common = [*spot_features(spot, rules, view.players), own.bluff_rate, saturate(claimed, 3)]
    public = observer.spectator.update(view)
    everyone_knows = count > public.most_matching(view.seat, rank)
    # The matching cards that everyone knows to be elsewhere than with this seat.
    placed = [row[rank.order] + row[JOKERS] for row in public.floor]
    loose = sum(public.layout.counts[order] for order in (rank.order, JOKERS))
    loose -= sum(placed) - placed[view.seat]
    could_be_held = sum(c.is_joker or c.rank is rank for c in view.hand + observer.counter.own_laid)
    asked = []
    for step in range(1, 2 if rules.doubters == "next" else view.players):
        seat = (view.seat + step) % view.players
        needed = loose + placed[seat] - count + 1  # What it must hold to leave too few.
        certain = observer.counter.certain(seat)
        is_sure = everyone_knows or certain[rank.order] + certain[JOKERS] >= needed
        naturals, jokers = observer.cards.matching(seat, rank, view.hand_sizes[seat])
        held = count_chances(naturals + jokers)
        proves = 1.0 if is_sure else 0.0 if could_be_held >= count else sum(held[max(0, needed) :])
        record = observer.records[seat]
        features = [
            *common,
            *(proves, logit(proves), held[0], saturate(sum(naturals + jokers), 2)),
            *(logit(record.doubt_rate), saturate(record.chances, 8), saturate(record.doubts, 2)),
            *(step == 1, saturate(view.hand_sizes[seat], 10), saturate(needed, 2)),
        ]
        asked.append(Doubter(seat, is_sure, proves, features))
    return asked


def _check(view: View, play: Play) -> tuple[Rank, int]:
    """The play's rank and how many it was chosen from, if this seat could make it next."""
    claim, ranks = require_view(view).claim, view.ranks
    if not isinstance(play, Play):
        raise DoubtError(f'Pass the play to weigh, such as Play("7S QH", "7"), not {brief(play)}.')
    if claim and view.phase == "doubt" and view.seat == view.next_seat(claim.seat):
        ranks = view.ranks_if_believed
    if not ranks:
        raise IllegalAction("This seat is not next to play. Pass the View of the seat that is.")
    rank = play.rank or (ranks[0] if len(ranks) == 1 else None)
    if rank is None or rank not in ranks:
        allowed = "any rank" if len(ranks) > 3 else " or ".join(rank.plural for rank in ranks)
        raise IllegalAction(f"Say with rank= what the play claims, which may be {allowed}.")
    if missing := without(play.cards, view.hand):
        raise IllegalAction(f"This seat does not hold {cards_text(missing)}.")
    most = min(len(view.hand), view.rules.max_cards or len(view.hand))
    if not (1 <= len(play.cards) <= most and 1 <= play.count <= most):
        raise IllegalAction(f"A play must have, and claim, from 1 to {most} cards.")
    if play.count != len(play.cards) and not view.rules.count_lies:
        raise IllegalAction("These rules do not allow lying about the count.")
    return rank, len(ranks)
