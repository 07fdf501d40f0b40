"""Dumper: cannot wait to be out."""

from random import Random

from benchmarks.sparring.coin import Coin
from benchmarks.sparring.partner import best_rank
from doubt_widget.engine import Action, Play, View

LAST_CARDS = 3


class Dumper(Coin):
    """Plays as Coin does, but throws down its last three cards whether they are true or not."""

    def plays(self, view: View, rng: Random) -> Action:
        if len(view.hand) <= min(LAST_CARDS, view.max_cards):
            return Play(view.hand, rank=best_rank(view.hand, view.ranks))
        return super().plays(view, rng)
