"""The odds of a claim, from one seat's View and nothing else."""

from doubt_widget.display.grid import Grid
from doubt_widget.probability.bayes import Assumption, BayesRow, BayesTable, bayes_table
from doubt_widget.probability.claim_odds import Odds, odds
from doubt_widget.probability.cost import Cost
from doubt_widget.probability.counting import ASIDE, PILE, CardCounter, count_cards
from doubt_widget.probability.evidence import Evidence
from doubt_widget.probability.exact import Draw, chance_to_hold, matching_distribution
from doubt_widget.probability.explanation import Step
from doubt_widget.probability.play_risk import Risk, risk
from doubt_widget.probability.player_record import Record, track_record

__all__ = [
    "ASIDE",
    "PILE",
    "Assumption",
    "BayesRow",
    "BayesTable",
    "CardCounter",
    "Cost",
    "Draw",
    "Evidence",
    "Grid",
    "Odds",
    "Record",
    "Risk",
    "Step",
    "bayes_table",
    "chance_to_hold",
    "count_cards",
    "matching_distribution",
    "odds",
    "risk",
    "track_record",
]
