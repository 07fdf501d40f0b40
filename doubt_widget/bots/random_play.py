"""The `random` bot, a baseline that plays and doubts at random."""

from __future__ import annotations

from math import floor
from random import Random

from doubt_widget.engine.actions import Accept, Action, Doubt, Play, assemble
from doubt_widget.engine.cards import sort_cards
from doubt_widget.engine.view import View

DOUBT, ACCEPT = Doubt(), Accept()


def random(view: View, rng: Random) -> Action:
    """Plays one to three random cards, and doubts one time in four."""
    if view.phase == "doubt":
        return DOUBT if rng.random() < 0.25 else ACCEPT
    # Scaling rng.random() is several times as fast as randint, choice and sample.
    hand, ranks, most = [*view.hand], view.ranks, view.max_cards
    count = 1 + floor(rng.random() * (3 if most > 3 else most))
    cards = [hand.pop(floor(rng.random() * len(hand)))]
    while len(cards) < count:
        cards.append(hand.pop(floor(rng.random() * len(hand))))
    laid = sort_cards(cards) if count > 1 else tuple(cards)
    return assemble(Play, (laid, ranks[floor(rng.random() * len(ranks))], count))
