"""Trapper: bluffs first and tells the truth later."""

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
from doubt_widget.engine import Action, Claim, Pass, Play, View

SMALL_PILE = 4


class Trapper(Partner):
    """Sheds junk under a rank that it holds while the pile is small and doubts are cheap.

    It keeps the true cards for when the pile has grown and its claims have come to look
    impossible. It doubts when it would otherwise have to bluff onto a big pile itself.
    """

    def doubts(self, view: View, claim: Claim, rng: Random) -> bool:
        if impossible(view, claim):
            return True
        is_next = view.next_player == view.seat
        stuck = is_next and not any(matching(view.hand, rank) for rank in view.ranks_if_believed)
        chance = 0.05 * (claim.count - 1) * matching(view.hand, claim.rank)
        if stuck and claim.rank in view.ranks_if_believed and not view.rules.passing:
            chance += 0.45 * (view.pile_size > SMALL_PILE)
        return rng.random() < chance / rivals_to_doubt(view)

    def plays(self, view: View, rng: Random) -> Action:
        rank = best_rank(view.hand, view.ranks)
        true_cards, junk = of_rank(view.hand, rank), spares(view.hand, rank)
        comes_again = rank in view.ranks_after(rank)
        if view.pile_size <= SMALL_PILE and len(junk) > 1:
            if not true_cards:
                return Play(junk[: min(rng.choice((1, 2, 2)), view.max_cards)], rank=rank)
            if rng.random() < (0.7 if comes_again else 0.1):
                # Holding the true cards means that nobody else can prove the claim false.
                size = min(len(true_cards), len(junk) - 1, 3, view.max_cards)
                return Play(junk[:size], rank=rank)
        if comes_again and len(true_cards) > 2 and junk:
            true_cards = true_cards[:-1]
        cards = true_cards or jokers(view.hand)[:1]
        if not cards and view.may_pass:
            return Pass()
        return Play((cards or junk[:1])[: view.max_cards], rank=rank)
