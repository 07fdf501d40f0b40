"""Mimic: does as it is done by."""

from random import Random

from benchmarks.sparring.partner import Partner, best_rank, impossible, of_rank, plainly, spares
from doubt_widget.engine import Action, Claim, Play, View


class Mimic(Partner):
    """Claims as many cards as the player before it did, and bears grudges.

    It doubts whoever last doubted it, and whoever was lying when last revealed.
    """

    def doubts(self, view: View, claim: Claim, rng: Random) -> bool:
        has_grudge = self.notes.last_doubter[view.seat] == claim.seat
        just_lied = any(was_bluff for _, was_bluff in self.notes.revealed[claim.seat][-1:])
        return impossible(view, claim) or rng.random() < 0.05 + 0.2 * has_grudge + 0.25 * just_lied

    def plays(self, view: View, rng: Random) -> Action:
        rank = best_rank(view.hand, view.ranks)
        size = min(view.claim.count if view.claim else 0, view.max_cards, 3, len(view.hand) - 1)
        cards = (of_rank(view.hand, rank) + spares(view.hand, rank))[:size]
        return Play(cards, rank=rank) if cards else plainly(view, rank)
