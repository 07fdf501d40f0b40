"""Lesson 5: how often should I bluff?"""

from fractions import Fraction

from doubt_widget.classroom.course.exercises import Amount, Chance, Choice
from doubt_widget.classroom.course.toy_game import ToyGame
from doubt_widget.engine import Claim, Game

_BEST = ToyGame().equilibrium()


def position() -> Game:
    """The toy game's decision on a real table: no King, and four cards on the pile."""
    hands, claim = ["3S 7C 9D", "2H 8S JC"], Claim(1, "K", 1)
    return Game.from_hands(
        hands, "one_card", pile="KC 5D 4H KD", claim=claim, turn=0, names=("You", "West")
    )


POSITIONS = (position,)

EXERCISES = (
    Amount(
        Fraction(-3, 2),
        {
            -3: "Each outcome happens only half of the time.",
            -2: "A bluff that is believed scores +1, and one that is caught scores −4.",
            Fraction(3, 2): "Check the sign: being caught is a loss.",
            Fraction(5, 2): "Being caught is a loss: it scores −4.",
        },
        hint="Half of the time a bluff scores +1, and half of the time −4.",
        moral="That is worse than the 0 of a pass. Against this rival, never bluff.",
    ),
    Chance(
        _BEST.doubt_rate,
        {
            Fraction(1, 4): "That is the odds, 1 to 4. As a chance, it is one out of how many?",
            Fraction(4, 5): "That is how often West believes.",
            Fraction(1, 2): "At that rate a bluff loses 1.5 on average. Where is it worth 0?",
        },
        hint="A bluff is worth (1 − d) × 1 − d × 4. Set that equal to 0, the worth of a pass.",
        moral="West's best rate comes from your scores, not from West's own.",
    ),
    Chance(
        Fraction(3, 5),
        {
            Fraction(1, 2): "That is the share of your Kingless hands, not of your claims.",
            Fraction(3, 8): "That is out of all rounds. In some of them you pass.",
            Fraction(2, 5): "That is the share of your claims that are true.",
        },
        hint="Imagine eight rounds. In how many do you claim truly, and in how many bluff?",
        moral="That is above a half, so West should doubt every claim that you make.",
    ),
    Chance(
        _BEST.bluff_rate,
        {
            Fraction(1, 2): "Half of your claims are to be bluffs, not half of your bad hands.",
            Fraction(1, 4): "That is out of all rounds. You can only bluff in three of four.",
            Fraction(1, 5): "That is West's rate of doubting.",
        },
        hint="You need as many bluffs as true claims: 3/4 × b = 1/4.",
        moral="One bluff for each true claim, and West can do no better than guess.",
    ),
    Choice(
        "same",
        {
            "less": "It is tempting. Look for the pile in your working for exercise 4.",
            "more": "Look for the pile in your working for exercise 4.",
        },
        hint="With a pile of 9, what share of bluffs leaves West indifferent?",
        moral="A bigger pile makes West doubt less, by just enough to pay for your risk.",
    ),
)
