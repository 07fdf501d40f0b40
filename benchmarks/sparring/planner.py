"""Planner: plays for the end of the game."""

from random import Random

from benchmarks.sparring.partner import (
    Partner,
    best_rank,
    impossible,
    jokers,
    matching,
    of_rank,
    rivals_to_doubt,
    spares,
)
from doubt_widget.bots.tactics import needed_last_first
from doubt_widget.engine import Action, Claim, Play, View


class Planner(Partner):
    """Works out which ranks it will be asked for, and slips in the cards that it needs last.

    It saves its Jokers for going out, and doubts little until somebody is close to winning.
    """

    def doubts(self, view: View, claim: Claim, rng: Random) -> bool:
        if impossible(view, claim):
            return True
        outside = matching(view.pack, claim.rank) - matching(view.hand, claim.rank)
        stretch = claim.count / outside
        left = view.hand_sizes[claim.seat]
        if left <= 3 and left < len(view.hand):
            return rng.random() < (0.1 + 0.6 * stretch) / rivals_to_doubt(view)
        return view.pile_size <= 6 and rng.random() < 0.6 * stretch**3

    def plays(self, view: View, rng: Random) -> Action:
        rank = best_rank(view.hand, view.ranks)
        true_cards = of_rank(view.hand, rank)
        unwanted = needed_last_first(spares(view.hand, rank), view, rank)
        if true_cards:
            pads = len(true_cards) <= 2 and len(unwanted) > 1 and rng.random() < _nerve(view)
            cards = true_cards + unwanted[:pads]
        elif jokers(view.hand) and (view.pile_size > 4 or not unwanted):
            cards = jokers(view.hand)[:1]
        else:
            cards = unwanted[: 2 if len(unwanted) > 2 and rng.random() < _nerve(view) else 1]
        return Play(cards[: view.max_cards], rank=rank)


def _nerve(view: View) -> float:
    return max(0.05, 0.5 - 0.06 * view.pile_size) / rivals_to_doubt(view)
