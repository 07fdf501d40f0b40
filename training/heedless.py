"""Opponents for fitting the odds, who decide to bluff before they look at their cards.

Unlike a Style, such a player may bluff when it could have gone out, name a rank that it does not
hold when it has the choice, and lay cards at random. Without them, the odds would learn that some
plays are never lies.
"""

from random import Random

from doubt_widget.bots import Bot
from doubt_widget.bots.tactics import best_rank, true_cards
from doubt_widget.engine import Accept, Action, Doubt, Play, View


class Heedless:
    """Bluffs at a rate of its own, and doubts as `doubter` does or else by a fixed rate."""

    def __init__(self, rng: Random, doubter: Bot) -> None:
        self._doubter = doubter if rng.random() < 0.5 else None
        self._doubt_rate = rng.choice((0.0, 1.0, rng.random(), rng.random()))
        self._bluff_rate = rng.choice((0.0, 1.0, rng.random(), rng.random(), rng.random()))
        self._rate_on_a_lead = rng.choice((self._bluff_rate, self._bluff_rate, rng.random()))
        self._sizes = rng.choice(((1,), (2,), (3,), (1, 2), (1, 2, 3), (1, 2, 3)))
        self._sees_its_way_out = rng.random() < 0.4
        self._names_any_rank = rng.random() < 0.6

    def __call__(self, view: View, rng: Random) -> Action:
        if view.phase == "doubt":
            if self._doubter:
                return self._doubter(view, rng)
            return Doubt() if view.ends_game or rng.random() < self._doubt_rate else Accept()
        rank = best_rank(view, rng)
        true = true_cards(view, rank)
        goes_out = self._sees_its_way_out and len(true) == len(view.hand)
        rate = self._bluff_rate if view.pile_size else self._rate_on_a_lead
        if true and (goes_out or rng.random() >= rate):
            return Play(true, rank)
        cards = rng.sample(view.hand, min(rng.choice(self._sizes), view.max_cards))
        return Play(cards, rng.choice(view.ranks) if self._names_any_rank else rank)
