"""The baseline: no thought at all."""

from __future__ import annotations

from math import floor
from random import Random

from doubt_widget.engine import Accept, Action, Doubt, Play, View
from doubt_widget.engine.actions import assemble
from doubt_widget.engine.cards import sort_cards

DOUBT, ACCEPT = Doubt(), Accept()


def random(view: View, rng: Random) -> Action:
    """Plays one to three random cards, and doubts one time in four."""
    if view.phase == "doubt":
        return DOUBT if rng.random() < 0.25 else ACCEPT
    # Scaling rng.random() is several times as fast as randint, choice and sample.
    hand, ranks, draw = list(view.hand), view.ranks, rng.random
    most, cards = view.max_cards, []
    for _ in range(1 + floor(draw() * (3 if most > 3 else most))):
        cards.append(hand.pop(floor(draw() * len(hand))))
    return assemble(Play, (sort_cards(cards), ranks[floor(draw() * len(ranks))], len(cards)))
