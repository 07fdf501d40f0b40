"""Novice: doubts everything, and plays true."""

from random import Random

from benchmarks.sparring.partner import Partner, best_rank, matching, plainly
from doubt_widget.engine import Action, Claim, Pass, View


class Novice(Partner):
    """Doubts every claim, and bluffs only when the rules leave it no other move."""

    def doubts(self, view: View, claim: Claim, rng: Random) -> bool:
        return True

    def plays(self, view: View, rng: Random) -> Action:
        rank = best_rank(view.hand, view.ranks)
        return Pass() if view.may_pass and not matching(view.hand, rank) else plainly(view, rank)
