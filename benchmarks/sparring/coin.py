"""Coin, after the strategy of PeterEFrancis/bs-card-game-AI on GitHub, adapted to these rules."""

from random import Random

from benchmarks.sparring.partner import Partner, best_rank, impossible, plainly
from doubt_widget.engine import Action, Claim, View


class Coin(Partner):
    """Bluffs only when it must. Doubts the impossible, and otherwise one time in four."""

    def doubts(self, view: View, claim: Claim, rng: Random) -> bool:
        return impossible(view, claim) or rng.random() < 0.25

    def plays(self, view: View, rng: Random) -> Action:
        return plainly(view, best_rank(view.hand, view.ranks))
