"""Learner: tries things, and keeps doing what works at this table."""

from random import Random

from benchmarks.sparring.partner import (
    Partner,
    best_rank,
    impossible,
    jokers,
    of_rank,
    plainly,
    rivals_to_doubt,
    spares,
)
from doubt_widget.engine import Action, Claim, Pass, Play, View

MEMORY = 8


class Learner(Partner):
    """Counts no cards, and reads people instead, by Thompson sampling.

    It learns how many cards it can claim without being doubted, and goes by each player's
    latest reveals, those of a similar size above all, in deciding whether to doubt.
    """

    def doubts(self, view: View, claim: Claim, rng: Random) -> bool:
        if impossible(view, claim):
            return True
        bluffs, truths = 0.5 + 0.5 * claim.count, 2.0
        for count, was_bluff in self.notes.revealed[claim.seat][-MEMORY:]:
            weight = 1.0 if (count > 1) == (claim.count > 1) else 0.3
            bluffs += weight * was_bluff
            truths += weight * (not was_bluff)
        needed = min(0.85, 0.45 + 0.05 * rivals_to_doubt(view) + 0.02 * view.pile_size)
        if view.hand_sizes[claim.seat] <= 2:
            needed -= 0.2
        return rng.betavariate(bluffs, truths) > needed

    def plays(self, view: View, rng: Random) -> Action:
        rank = best_rank(view.hand, view.ranks)
        true_cards = of_rank(view.hand, rank)
        cards = true_cards + spares(view.hand, rank)
        safe = min(view.max_cards, len(true_cards) or len(jokers(view.hand)[:1]))
        # A bluff never takes the last card, which is sure to be doubted.
        largest = min(4, view.max_cards, len(cards), len(view.hand) - 1)
        worths = {size: self._worth(view, size, rng) for size in range(safe + 1, largest + 1)}
        size = max(worths, key=worths.__getitem__, default=0)
        if size and (worths[size] > safe or not (safe or view.may_pass)):
            return Play(cards[:size], rank=rank)
        return Pass() if view.may_pass and not safe else plainly(view, rank)

    def _worth(self, view: View, size: int, rng: Random) -> float:
        """The cards that a bluff of this size sheds, on one guess at how often it is doubted."""
        doubted = sum(count == size for count, _ in self.notes.revealed[view.seat])
        risk = rng.betavariate(doubted + size, self.notes.claims[view.seat, size] - doubted + 2.5)
        return (1 - risk) * size - risk * (view.pile_size + 1)
