"""Should I doubt? What each answer is expected to cost, in cards."""

from dataclasses import dataclass
from math import inf

from doubt_widget.engine import Claim, Play, View
from doubt_widget.probability.play_risk import risk
from doubt_widget.text import percent, plural


@dataclass(frozen=True)
class Cost:
    """A cost is the cards that this seat picks up, less those that the average rival does."""

    doubt: float
    believe: float
    """Infinite on a last play, since believing it loses the game."""
    break_even: float
    """The chance of a bluff above which doubting costs less."""
    should_doubt: bool
    assumptions: str

    def __str__(self) -> str:
        if self.believe == inf:
            return "This is a last play: if it stands, the game is lost. Doubt it."
        if abs(self.doubt - self.believe) < 0.05:
            return (
                "Doubting and believing cost about the same: they break even when the chance of "
                f"a bluff is {percent(self.break_even)}."
            )
        return (
            f"On average doubting {_worth(self.doubt)}, and believing {_worth(self.believe)}. "
            f"They break even when the chance of a bluff is {percent(self.break_even)}, "
            f"so {'doubt' if self.should_doubt else 'believe'}."
        )


def _worth(cost: float) -> str:
    if abs(cost) < 0.05:
        return "costs nothing"
    return f"{'costs' if cost > 0 else 'gains'} {abs(cost):.1f} cards"


def cost_of(view: View, claim: Claim, bluff: float) -> Cost:
    pile, rivals = view.pile_size, view.players - 1
    gain = pile / rivals
    doubt = (1 - bluff) * pile - bluff * gain
    assumptions = (
        f"A wrong doubt brings you the pile of {plural(pile, 'card')}. A right one gives it to "
        f"{'your rival' if rivals == 1 else f'one of your {rivals} rivals'}, "
        f"which counts as {gain:.1f} in your favour. "
    )
    if not view.hand_sizes[claim.seat]:
        return Cost(doubt, inf, 0.0, True, assumptions + "A last play that stands wins the game.")
    believe, reason = _cost_of_believing(view, claim)
    break_even = max(0.0, (pile - believe) / (pile + gain))
    assumptions += f"{reason} Later turns, who leads next and others' doubts are left out."
    return Cost(doubt, believe, break_even, doubt < believe, assumptions)


def _cost_of_believing(view: View, claim: Claim) -> tuple[float, str]:
    is_next = view.phase == "doubt" and view.seat == view.next_seat(claim.seat)
    ranks = view.ranks_if_believed if is_next else view.ranks
    if not ranks:
        return 0.0, "Believing costs nothing, as you do not play next."
    if any(card.is_joker or card.rank in ranks for card in view.hand):
        return 0.0, "Believing costs nothing, as you can follow with the truth."
    if view.rules.passing:
        return 0.0, "Believing costs nothing, as you can pass."
    forced = min((risk(view, Play(view.hand[:1], rank)) for rank in ranks), key=lambda r: r.cost)
    return forced.cost, (
        "If you believe, you must bluff with one card, and the chance that it is doubted "
        f"is {percent(forced.doubted)}."
    )
