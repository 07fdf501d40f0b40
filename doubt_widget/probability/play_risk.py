"""The risk of a play before it is made: will it be doubted, and could anyone prove it a lie?"""

from dataclasses import dataclass, field
from math import prod
from typing import NamedTuple

from doubt_widget.engine.actions import Claim, Play
from doubt_widget.engine.cards import Rank, is_truthful, matching_cards
from doubt_widget.engine.referee import checked_play
from doubt_widget.engine.view import View
from doubt_widget.errors import DoubtError, IllegalAction, brief
from doubt_widget.probability.answers import answer_features
from doubt_widget.probability.argument_checks import require_view
from doubt_widget.probability.exact import count_chances
from doubt_widget.probability.fitted_networks import logit, predict, saturate
from doubt_widget.probability.forecast import spot_features
from doubt_widget.probability.holdings import JOKERS
from doubt_widget.probability.inference import Inference, inferring
from doubt_widget.probability.printed_figures import as_factor, as_printed, in_cards
from doubt_widget.text import _, count_cards, listed, ngettext, percent, third_person

LEAST_PROVABLE = 0.01
"""The least chance given to a proof, since doubters have seen cards that the bluffer has not."""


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
    at_stake: int
    """The pile, with the play on it."""
    names: tuple[str, ...] = field(default=(), repr=False)

    @property
    def cost(self) -> float:
        """The cards that the player can expect to pick up."""
        return self.doubted * self.at_stake * self.is_bluff

    def explain(self) -> str:
        if self.is_bluff:
            cost = _(
                "The chance of a doubt is {doubted}, and you would then take {cards}: "
                "{factor} × {at_stake} ≈ {cost} on average."
            )
            sentences = [_("This is a bluff."), self._proof(), cost]
        else:
            doubt = _("The chance of a doubt is {doubted}, and the doubter would take the pile.")
            sentences = [_("This is the truth."), doubt]
        provers = [third_person(self.names, seat) for seat in self.provers]
        return " ".join(sentences).format(
            provers=provers and listed(provers, "and"),
            provable=percent(self.provable),
            doubted=percent(self.doubted),
            cards=count_cards(self.at_stake),
            factor=as_factor(self.doubted),
            at_stake=self.at_stake,
            cost=in_cards(as_printed(self.doubted) * self.at_stake),
        )

    __str__ = explain

    def _proof(self) -> str:
        if self.provers:
            return ngettext(
                "{provers} could prove it.", "{provers} could each prove it.", len(self.provers)
            )
        if self.provable:
            return _("The chance that someone could prove it is {provable}.")
        return _("Counting cannot prove it, as you really had enough matching cards.")


class Doubter(NamedTuple):
    """One seat that would be asked about the play."""

    seat: int
    is_sure: bool
    proves: float
    """The chance that it could prove the play a lie."""
    features: list[float]


def risk(view: View, play: Play) -> Risk:
    """The risk of making `play` now or, if this seat is next, after believing the open claim."""
    turn = require_view(view).if_believed()
    if not isinstance(play, Play):
        raise DoubtError(f'Pass the play to weigh, such as Play("7S QH", "7"), not {brief(play)}.')
    if not turn.ranks:
        raise IllegalAction("This seat is not next to play. Pass the View of the seat that is.")
    rank = checked_play(turn, play).rank or turn.ranks[0]
    with inferring(view) as inference:
        asked = doubters(inference, play, rank)
        is_covered = _matching_held(inference, rank) >= play.count and not _count_shows(view, play)
    is_bluff = not is_truthful(play.cards, rank, play.count)
    doubted = _any([predict("doubt", doubter.features) for doubter in asked])
    provers = tuple(doubter.seat for doubter in asked if doubter.is_sure)
    if provers or is_covered:
        provable = float(bool(provers))
    else:
        provable = max(LEAST_PROVABLE, _any([doubter.proves for doubter in asked]))
    return Risk(is_bluff, doubted, provable, provers, view.pile_size + len(play.cards), view.names)


def _any(chances: list[float]) -> float:
    """The chance of at least one. It stops short of 0 and 1, as only a proof is certain."""
    return min(max(1 - prod(1 - chance for chance in chances), 0.001), 0.999)


def _count_shows(view: View, play: Play) -> bool:
    """Whether the hand's size gives a false count away: only one of the two says it is empty."""
    return (play.count == len(view.hand)) != (len(play.cards) == len(view.hand))


def _matching_held(inference: Inference, rank: Rank) -> int:
    """The matching cards in this seat's hand and its plays on the pile. Others see them as one."""
    return len(matching_cards(inference.view.hand + inference.counter.own_laid, rank))


def doubters(inference: Inference, play: Play, rank: Rank) -> list[Doubter]:
    """Each seat that would be asked about the play, with the features for its chance to doubt."""
    view, count = inference.view, play.count
    shown = len(view.hand) - len(play.cards) + count
    spot = inference.spot(Claim(view.seat, rank, count), shown, view.pile_size, inference.plays)
    own = inference.record(view.seat)
    claimed = sum(p.count for p in inference.plays if p.rank is rank)
    pile_size = view.pile_size + count
    rivals = [inference.answers[seat] for seat in view.order.after(view.seat)]
    common = [
        *spot_features(spot, view),
        *(own.bluff_rate, saturate(own.revealed, 3), inference.was_caught, saturate(claimed, 3)),
        *answer_features(rivals, count, pile_size),
    ]
    public = inference.spectator.update(view)
    everyone_knows = count > public.most_matching(view.seat, rank)
    if _count_shows(view, play) and not public.laid[view.seat]:
        everyone_knows = True
    # Under count lies, a rival that shows one card or none keeps the others from being sure.
    hidden_size = public.counts_lie and any(
        public.laid[seat] and size < 2 and seat != view.seat
        for seat, size in enumerate(view.hand_sizes)
    )
    # The matching cards that everyone knows to be elsewhere than with this seat.
    placed = [row[rank.order] + row[JOKERS] for row in public.floor]
    loose = view.pack.matching - sum(placed) + placed[view.seat]
    own_matching = _matching_held(inference, rank)
    asked: list[Doubter] = []
    for seat in view.if_believed().order.doubters(view.seat):
        needed = loose + placed[seat] - count + 1  # What it must hold to leave too few.
        certain = inference.counter.certain(seat)
        has_enough = certain[rank.order] + certain[JOKERS] >= needed
        naturals, jokers = inference.cards.matching(seat, rank, view.hand_sizes[seat])
        held = count_chances(naturals + jokers)
        holds = proves = float(has_enough or everyone_knows)
        if not holds and own_matching < count:
            holds = sum(held[max(0, needed) :])
            others = loose + placed[seat] - own_matching
            proves = _chance_to_rule_out(inference, seat, rank, held, needed, others)
        record = inference.record(seat)
        features = [
            *common,
            *(holds, logit(holds), held[0], saturate(sum(naturals + jokers), 2)),
            *(logit(record.doubt_rate), saturate(record.chances, 8), saturate(record.doubts, 2)),
            *(not asked, saturate(view.hand_sizes[seat], 10), saturate(needed, 2)),
            *answer_features([inference.answers[seat]], count, pile_size),
            inference.answers[seat].lately,
        ]
        is_sure = has_enough or (everyone_knows and not hidden_size)
        asked.append(Doubter(seat, is_sure, proves, features))
    return asked


def _chance_to_rule_out(
    inference: Inference, seat: int, rank: Rank, held: list[float], needed: int, others: int
) -> float:
    """The chance that `seat` can place `needed` of the `others`, the matching cards not held here.

    It can place those in its hand, and those that it laid and that this seat never picked up.
    """
    view, shed = inference.view, inference.shed[seat]
    outside = len(view.pack) - len(view.discarded) - len(view.hand) - view.hand_sizes[seat]
    # About half of what is claimed is true, and a card that comes round again is no news.
    laid = _any([saturate(shed[rank], 2 * others), saturate(shed.total(), 2 * outside)])
    return sum(
        chance * sum(count_chances([laid] * (others - n))[max(0, needed - n) :])
        for n, chance in enumerate(held)
    )
