"""Lesson 3: should I doubt?"""

from fractions import Fraction

from doubt_widget.classroom.course.exercises import Amount, Chance, Choice, Formula
from doubt_widget.classroom.course.lessons.positions import east_claims
from doubt_widget.engine import Game


def _pile_of_twelve(hand: str) -> Game:
    return east_claims("desconfia", hand, "9C 4D 6S", "9", sizes=(11, 11, 10), under=9)


def can_follow() -> Game:
    return _pile_of_twelve("AS 3C 3H 5D 7S 9D 9H JD KC KH")


def cannot_follow() -> Game:
    return _pile_of_twelve("AS 3C 3H 5D 7S 8D 10H JD KC KH")


def last_card() -> Game:
    return east_claims("desconfia", "3C 5D KH", "9S", "K", sizes=(4, 4, 0), under=14)


POSITIONS = (can_follow, cannot_follow, last_card)

EXERCISES = (
    Amount(
        Fraction(-12, 5),
        {
            Fraction(12, 5): "Being right gains only 4, and being wrong is a loss of 12.",
            Fraction(-28, 5): "The chances are swapped: you are right 60% of the time.",
            Fraction(36, 5): "Being wrong is a loss: it counts as −12.",
            -4: "The two outcomes are not equally likely. Weight each by its chance.",
        },
        hint="Multiply +4 by the chance of a bluff and −12 by the chance of the truth, and add.",
        moral="It is probably a bluff, and doubting it is still a bad bet.",
    ),
    Chance(
        Fraction(3, 4),
        {
            Fraction(1, 2): "That would be right if you stood to gain as much as to lose.",
            Fraction(1, 4): "That is the chance of the truth at which it breaks even.",
            Fraction(1, 3): "That is the gain over the loss. Solve 4q = 12(1 − q).",
            Fraction(2, 3): "Try it: 2/3 × 4 − 1/3 × 12 is still below 0.",
        },
        hint="Solve 4q − 12(1 − q) = 0 for q.",
        moral="You risk three cards to win one, so you must be right three times in four.",
    ),
    Choice(
        "same",
        {
            "lower": "It is tempting. You now risk 3, but what do you stand to gain?",
            "higher": "You now risk 3 to gain 1. Solve it as before.",
        },
        hint="Work out the gain and the loss for a pile of 3, and solve as before.",
        moral="The loss and the gain shrank together, so the bet is smaller but no better.",
    ),
    Formula(
        lambda pile, lead: pile / (pile + pile / 3 + lead),
        [(12, 0), (12, 2), (3, 2), (1, 3), (30, 1)],
        {
            lambda pile, lead: pile / (pile + pile / 3): "The lead is part of the gain too.",
            lambda pile, lead: pile / (2 * pile + lead): (
                "The pile goes to one of three rivals, so it gains you only pile / 3."
            ),
            lambda pile, lead: (pile / 3 + lead) / (pile + pile / 3 + lead): (
                "That is the chance of the truth. The loss goes on top."
            ),
        },
        hint="Solving gain × q = loss × (1 − q) gives q = loss / (loss + gain).",
        moral="Any bet breaks even at loss / (loss + gain).",
    ),
    Chance(
        Fraction(3, 50),
        {
            Fraction(1, 5): "Catching the bluff only keeps the game going. You still have to win.",
            Fraction(3, 10): "That is your chance once East has been caught.",
            Fraction(1, 2): "Both things must happen, so multiply their chances.",
            0: "That is your chance if you believe.",
        },
        hint="It must be a bluff, and then you must win the rest of the game.",
        moral="It is not much, and it beats the 0% that believing gives you.",
    ),
)
