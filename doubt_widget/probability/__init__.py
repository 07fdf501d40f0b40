"""The odds of a claim, from one seat's View and nothing else."""

from doubt_widget.probability.counting import ASIDE, PILE, CardCounter, count_cards
from doubt_widget.probability.exact import Draw, chance_to_hold, matching_distribution
from doubt_widget.probability.grid import Grid

__all__ = [
    "ASIDE",
    "PILE",
    "CardCounter",
    "Draw",
    "Grid",
    "chance_to_hold",
    "count_cards",
    "matching_distribution",
]
