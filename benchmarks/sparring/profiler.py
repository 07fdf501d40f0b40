"""Profiler, after the runner-up in the tournament of isBre/Dubito on GitHub, adapted."""

from random import Random

from benchmarks.sparring.partner import Partner, best_rank, impossible, matching, of_rank
from doubt_widget.engine import Action, Claim, Play, View


class Profiler(Partner):
    """Doubts those who have been caught often, and bluffs three cards at those who seldom doubt."""

    def doubts(self, view: View, claim: Claim, rng: Random) -> bool:
        if impossible(view, claim) or (claim.count == 3 and matching(view.hand, claim.rank) >= 2):
            return True
        reveals = len(self.notes.revealed[claim.seat])
        share_of_bluffs = self.notes.caught(claim.seat) / reveals if reveals else 0.5
        return share_of_bluffs > (0.8 if view.pile_size < 5 else 0.4)

    def plays(self, view: View, rng: Random) -> Action:
        rank = best_rank(view.hand, view.ranks)
        true_cards = of_rank(view.hand, rank)
        follower = view.order.next(view.seat)
        trusting = self.notes.doubts[follower] < 0.3 * self.notes.answers(follower)
        if not true_cards or (len(true_cards) == 1 and view.pile_size < 4 and trusting):
            return Play(rng.sample(view.hand, min(3, view.max_cards)), rank=rank)
        return Play(true_cards[: view.max_cards], rank=rank)
