"""Auditor: adds up the claims."""

from random import Random

from benchmarks.sparring.partner import Partner, best_rank, matching, plainly, rivals_to_doubt
from doubt_widget.engine import JOKER, Action, Claim, Pass, View


class Auditor(Partner):
    """Never bluffs by choice, and doubts when the claims of a rank no longer add up.

    The bigger the pile, the further out the sum has to be; with a big hand it has less to lose.
    """

    def doubts(self, view: View, claim: Claim, rng: Random) -> bool:
        rank, notes = claim.rank, self.notes
        free = matching(view.pack, rank) - matching([*view.hand, *notes.in_pile], rank)
        for seat, holds in enumerate(notes.holds):
            if seat not in (view.seat, claim.seat):
                free -= holds[rank] + holds[JOKER]
        if claim.count > free:
            return True
        if notes.held[claim.seat][rank] >= claim.count:
            return False
        earlier = [play for play in notes.plays[:-1] if play.rank == rank and play.cards is None]
        claimed = claim.count + sum(
            play.count * (1.5 if play.seat == claim.seat else 0.6) for play in earlier
        )
        size = view.hand_sizes[claim.seat] + claim.count
        expected = free * size / max(1, len(view.pack) - len(view.discarded) - len(view.hand))
        caution = 1.3 + 0.2 * rivals_to_doubt(view) + view.pile_size / (6 + len(view.hand))
        return claimed - expected > caution + rng.uniform(-0.5, 0.5)

    def plays(self, view: View, rng: Random) -> Action:
        rank = best_rank(view.hand, view.ranks)
        if view.may_pass and not matching(view.hand, rank):
            return Pass()
        return plainly(view, rank)
