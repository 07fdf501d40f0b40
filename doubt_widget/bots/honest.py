"""The `honest` bot, which lies only when forced and seldom doubts."""

from __future__ import annotations

from random import Random

from doubt_widget.bots.tactics import best_rank, must_doubt, spare_cards, true_cards
from doubt_widget.engine.actions import Accept, Action, Doubt, Pass, Play
from doubt_widget.engine.view import View


def honest(view: View, rng: Random) -> Action:
    """Lies only when forced, with one card; doubts only the impossible and last plays."""
    if view.phase == "doubt" and view.claim:
        return Doubt() if must_doubt(view, view.claim) else Accept()
    rank = best_rank(view, rng)
    if cards := true_cards(view, rank):
        return Play(cards, rank)
    return Pass() if view.may_pass else Play(spare_cards(view, rank)[:1], rank)
