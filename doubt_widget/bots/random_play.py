"""The baseline: no thought at all."""

from __future__ import annotations

from random import Random

from doubt_widget.engine import Accept, Action, Doubt, Play, View

DOUBT, ACCEPT = Doubt(), Accept()


def random(view: View, rng: Random) -> Action:
    """Plays one to three random cards, and doubts one time in four."""
    if view.phase == "doubt":
        return DOUBT if rng.random() < 0.25 else ACCEPT
    # Scaling rng.random() is several times as fast as randint, choice and sample.
    hand, ranks, draw = list(view.hand), view.ranks, rng.random
    cards = []
    for _ in range(1 + int(draw() * min(3, view.max_cards))):
        cards.append(hand.pop(int(draw() * len(hand))))
    return Play(cards, ranks[int(draw() * len(ranks))])
