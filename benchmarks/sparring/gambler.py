"""Gambler: believes in streaks."""

from random import Random

from benchmarks.sparring.partner import Partner, best_rank, impossible, plainly, spares
from doubt_widget.engine import Action, Claim, Play, View


class Gambler(Partner):
    """Raises its bluffs while it goes undoubted, and starts again from the truth once revealed.

    It doubts a player more with each play that goes unseen, as a lie must be due.
    """

    def doubts(self, view: View, claim: Claim, rng: Random) -> bool:
        streak = self.notes.unrevealed[claim.seat]
        return impossible(view, claim) or rng.random() < min(0.6, 0.07 * streak)

    def plays(self, view: View, rng: Random) -> Action:
        rank = best_rank(view.hand, view.ranks)
        stake = min(self.notes.unrevealed[view.seat], 4, view.max_cards, len(view.hand) - 1)
        plain, bluff = plainly(view, rank), spares(view.hand, rank)[:stake]
        return Play(bluff, rank=rank) if len(bluff) > plain.count else plain
