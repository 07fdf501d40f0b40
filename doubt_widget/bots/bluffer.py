"""The `bluffer` bot, which bluffs often and doubts big claims."""

from __future__ import annotations

from random import Random

from doubt_widget.bots.tactics import best_rank, must_doubt, spare_cards, true_cards
from doubt_widget.engine.actions import Accept, Action, Doubt, Play
from doubt_widget.engine.view import View

BLUFF_RATE = 0.5
DOUBT_RATE_PER_CARD = 0.12


def bluffer(view: View, rng: Random) -> Action:
    """Bluffs half the time when it need not, up to three cards at once; doubts big claims."""
    if view.phase == "doubt" and view.claim:
        hunch = rng.random() < DOUBT_RATE_PER_CARD * view.claim.count
        return Doubt() if hunch or must_doubt(view, view.claim) else Accept()
    rank = best_rank(view, rng)
    cards, spares = true_cards(view, rank), spare_cards(view, rank)
    if cards and (not spares or rng.random() >= BLUFF_RATE):
        return Play(cards, rank)
    size = rng.randint(1, min(3, view.max_cards, len(spares)))
    # Where the count may be a lie, it slips in a card more than it claims.
    has_room = size < min(view.max_cards, len(spares))
    extra = 1 if view.rules.count_lies and has_room else 0
    return Play(spares[: size + extra], rank, size)
