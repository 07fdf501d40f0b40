"""Lesson 4: reading an opponent."""

from fractions import Fraction

from doubt_widget.classroom.course.exercises import Chance, Choice, Formula
from doubt_widget.engine import Accept, Doubt, Game, Play

_YOURS = "AC 3D 5S 7H 9C JD KS 2H 4C 6D 8H 8S 10C QD"
_WESTS = ("2S 9H", "4D", "6C JS", "8D", "10H", "QC QS", "AH", "3C KD", "5H", "7S")


def position() -> Game:
    """A game after ten turns each, in which you doubted West's four pairs and three were bluffs."""
    game = Game.from_hands([_YOURS, " ".join(_WESTS)], "cheat", names=("You", "West"))
    for yours, wests in zip(_YOURS.split(), _WESTS, strict=False):
        answer = Doubt() if " " in wests else Accept()
        for action in (Play(yours), Accept(), Play(wests), answer):
            game.apply(action)
    game.undo()  # The last claim is for the student to answer.
    return game


POSITIONS = (position,)

EXERCISES = (
    Chance(
        Fraction(8, 15),
        {
            Fraction(4, 5): "That is the likelihood: the chance of a bluff from such a player.",
            Fraction(4, 15): "That is prior times likelihood. Divide it by the total.",
            Fraction(1, 3): "That is the prior. A bluff is evidence.",
        },
        hint="Each prior is 1/3, and the likelihood of a bluff is that player's bluff rate.",
        moral="One reveal moves you a good way, and rules nobody out.",
    ),
    Formula(
        lambda bluffs, reveals: Fraction(bluffs + 1, reveals + 2),
        [(3, 4), (1, 1), (0, 3), (30, 40)],
        {
            lambda bluffs, reveals: bluffs / reveals: (
                "That is the plain share. Add the two imagined reveals first."
            ),
            lambda bluffs, reveals: Fraction(bluffs + 1, reveals + 1): (
                "You imagine two more reveals: one bluff and one truth."
            ),
            lambda bluffs, reveals: Fraction(bluffs + 2, reveals + 2): (
                "Only one of the two imagined reveals is a bluff."
            ),
        },
        hint="Add the imagined bluff to the top, and both imagined reveals to the bottom.",
        moral="It starts at a half, never says never, and gives way as the reveals come in.",
    ),
    Chance(
        Fraction(18, 25),
        {
            Fraction(3, 10): "That is the share of all plays. Bluffs are revealed more often.",
            Fraction(9, 50): "That is out of all plays. Divide by the share that is revealed.",
            Fraction(3, 5): "That is the chance that a bluff is revealed: the reverse question.",
            Fraction(6, 7): "That would be right if bluffs and truths were equally common.",
        },
        hint="Imagine 100 plays. How many bluffs are revealed, and how many truths?",
        moral="The better you are at spotting bluffs, the more your reveals exaggerate them.",
    ),
    Choice(
        "b",
        {
            "a": "More of the same reveals narrow the interval, around the same wrong number.",
            "c": "Those are the most suspicious plays of all, so the bias would grow.",
        },
        hint="A sample is fair when being picked has nothing to do with being a bluff.",
        moral="A die cannot smell a bluff. That is why surveys and trials choose at random.",
    ),
    Chance(
        Fraction(18, 100),
        {
            Fraction(54, 100): "That is the sum. The score is the mean.",
            Fraction(1, 3): "Square each error before you take the mean.",
            Fraction(154, 300): "A bluff counts as 1 and the truth as 0, not the other way round.",
        },
        hint="The errors are 1 − 0.9, 0 − 0.7 and 0 − 0.2. Square them, and take the mean.",
        moral="Most of it comes from the one confident miss.",
    ),
)
