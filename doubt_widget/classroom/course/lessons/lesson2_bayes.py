"""Lesson 2: are they lying?"""

from fractions import Fraction

from doubt_widget.classroom.course.exercises import Chance
from doubt_widget.classroom.course.lessons.positions import ONE_ACE, east_claims
from doubt_widget.engine import Game
from doubt_widget.probability import matching_distribution

_NONE, _ONE, _TWO, _THREE = matching_distribution(hand_size=13, matching=3, unseen=39)
_BLUFF = _NONE / 2  # The careful player has no Ace, and the coin picks this size of claim.


def position() -> Game:
    return east_claims("cheat", ONE_ACE, "AD AH", "A", sizes=(13, 13, 11))


POSITIONS = (position,)

EXERCISES = (
    Chance(
        0,
        {
            _NONE + _ONE: "That is how often East lacks two Aces. Would this East then claim two?",
            _NONE: "With no Ace this player does bluff, but with how many cards?",
            1: "That is the chance that the claim is true.",
        },
        hint="List the hands with which the timid player would say “two Aces”.",
        moral="The cards were unlikely, and yet the claim is certainly true.",
    ),
    Chance(
        _BLUFF / (_BLUFF + _TWO),
        {
            _BLUFF: "That is out of all 100 deals. Keep only those in which East says “two Aces”.",
            _BLUFF / _TWO: "Divide the bluffs by all the claims of two Aces, true and false.",
            _TWO / (_BLUFF + _TWO): "That is the chance that the claim is true.",
            _NONE + _ONE: "That is the textbook figure, which ignores what East said.",
            Fraction(1, 2): "That is how many of the bluffs are “two Aces”: the reverse question.",
        },
        from_rounded_counts=Fraction(14, 14 + 22),
        hint="Count the deals in which East says “two Aces”. What share of them are bluffs?",
        moral="About half of the textbook figure. This claim is more often true than false.",
    ),
    Chance(
        Fraction(1, 2),
        {
            _BLUFF / (_BLUFF + _TWO): "That is the last exercise again. Now start from the bluffs.",
            _BLUFF: "That is out of all 100 deals. Keep only those in which East bluffs.",
        },
        hint="Count the deals in which East bluffs. In what share of them is the claim two Aces?",
        moral="The same 14 deals on top, and a different crowd underneath.",
    ),
    Chance(
        _BLUFF / (_BLUFF + _ONE),
        {
            _NONE: "That is the prior. Multiply by the likelihoods, then divide by the total.",
            _BLUFF: "That is prior times likelihood. Divide it by the total of that column.",
            _NONE / (_NONE + _ONE): "With no Ace, East says “one Ace” only half of the time.",
            _BLUFF / (1 - _BLUFF): "With two or three Aces, this player never claims just one.",
            _ONE / (_BLUFF + _ONE): "That is the chance that the claim is true.",
        },
        from_rounded_counts=Fraction(14, 14 + 46),
        hint="The priors are the same. For each hand, how often does East say “one Ace”?",
        moral="A new claim needs only a new column of likelihoods.",
    ),
    Chance(
        Fraction(2, 3),
        {
            Fraction(3, 5): "That is the chance of a glance, given a bluff: the reverse question.",
            Fraction(6, 25): "That is prior times likelihood. Divide it by the total.",
            Fraction(3, 4): "That would be right if bluffs and truths were equally common.",
            Fraction(2, 5): "That is the prior, before you saw the glance.",
        },
        hint="Make a table with two rows, bluff and truth. Their priors are 40% and 60%.",
        moral="Yesterday's posterior is today's prior: evidence can be added piece by piece.",
    ),
)
