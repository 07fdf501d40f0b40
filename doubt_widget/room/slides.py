"""The debrief's slides by key, and the figures that a class can be asked to guess first."""

from doubt_widget.text import N_

TITLES = {
    "bluffs": N_("How often did we bluff?"),
    "doubts": N_("Did we doubt when it paid?"),
    "calibration": N_("Were we calibrated?"),
    "forecasts": N_("Who forecast best?"),
    "coach": N_("How well does the coach read us?"),
    "coaching": N_("Did the coach change us?"),
    "experiment": N_("What did the experiment show?"),
    "bluffers": N_("Who was the best bluffer?"),
    "detectors": N_("Who was the best detector?"),
}
# Each asks for a share, from 0% to 100%.
QUESTIONS = {
    "bluffs": N_("Of our plays that could have been true, how many were bluffs?"),
    "doubts": N_("Of the claims that we could have doubted, how many did we doubt?"),
    "calibration": N_("When we said 80% or more, how often was it a bluff?"),
    "coaching": N_("In the round with the coach, how many of our answers agreed with it?"),
}
