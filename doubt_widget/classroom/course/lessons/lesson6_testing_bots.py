"""Lesson 6: write a bot, and test it properly."""

import random
import runpy
from fractions import Fraction
from pathlib import Path
from random import Random

from doubt_widget.bots import Bot, resolve
from doubt_widget.bots.game_loop import FailedBotError
from doubt_widget.classroom.course.exercises import Chance, Choice, Count, Task, call
from doubt_widget.classroom.course.lessons.positions import east_claims
from doubt_widget.engine import DoubtError, Game
from doubt_widget.lab.simulation import simulate

RIVALS = ("honest", "bluffer", "random")
GAMES = 400
BOT_FILE = "bot.py"
COMPARED_GAMES = 60

_HAND = "AS 2D 3C 4H 5S 6D 7C 7D 7H 9H 10C JD KC"
# A hand, East's play, its rank, and whether the hand alone shows it to be a bluff.
_CLAIMS = (
    (_HAND, "7S QH", "7", True),
    (_HAND, "7S", "7", False),
    (_HAND, "KD KH KS", "K", False),
    (_HAND, "KD KH KS QH", "K", True),
    (_HAND, "8C 8D 8H 2S", "8", False),
    ("2C 2D 2H 2S 9H", "3D", "2", True),
)


def position() -> Game:
    """A game in which you hold three Sevens, and East claims two."""
    return east_claims("cheat", _HAND, "7S QH", "7", sizes=(11, 10, 8), under=8)


def _inspect_proof(is_impossible: object) -> None:
    """Raise unless the student's function tells which of the sample claims are impossible."""
    for hand, play, rank, impossible in _CLAIMS:
        view = east_claims("cheat", hand, play, rank, sizes=(9, 9, 9)).view(0)
        said = call(is_impossible, view)
        if str(said) not in ("True", "False"):
            raise DoubtError("Return True or False, not a number or an action.")
        if bool(said) != impossible and view.claim:
            held = sum(card.rank == rank for card in view.hand)
            raise DoubtError(
                f"You hold {held} of the rank and East claims {view.claim.words}, which makes "
                f"{held + view.claim.count} of the deck's {view.pack.copies}. "
                f"That should give {impossible}."
            )


def _check_is_a_bot(bot: Bot) -> None:
    """Call it once, to tell a bot that is still blank from one that moves illegally."""
    if not callable(bot):
        raise DoubtError("Pass a bot of your own: the function's name, without quotes or brackets.")
    call(resolve(bot), Game.from_hands(["7S QD JK", "8C 8D"]).view(0), Random(6))


def _inspect_bot(bot: Bot) -> None:
    """Play the student's bot, and raise unless its win rate's whole interval is above 25%."""
    _check_is_a_bot(bot)
    try:
        results = simulate([bot, *RIVALS], "desconfia", GAMES, seed=6, plays=False, progress=False)
    except FailedBotError as error:
        what = f"Bot {error.bot!r} {error.reason}".rstrip(".")
        where = 'trial(my_bot, 400, 6, "desconfia")'
        raise DoubtError(f"{what}. To see where, run {where} in a new cell.") from None
    rate, low, high = results.summary()[["win_rate", "low", "high"]].iloc[0]
    if low <= 1 / 4:
        verdict = "That could be luck" if rate > 1 / 4 else "It is not ahead yet"
        raise DoubtError(
            f"Your bot won {rate:.1%} of {GAMES} games, with an interval from {low:.1%} to "
            f"{high:.1%}. {verdict}: the whole interval must be above 25%. Ask for lesson.hint(6)."
        )


def _inspect_file(bot: Bot) -> None:
    """Check that bot.py works by itself, and plays as the notebook's `bot` does."""
    _check_is_a_bot(bot)
    try:
        moves = _moves_of(bot)
    except FailedBotError:
        raise DoubtError("Your bot fails here too. Finish exercise 6 first.") from None
    if not Path(BOT_FILE).is_file():
        raise DoubtError(f"There is no {BOT_FILE} beside this notebook. Run the cell above.")
    try:
        names = runpy.run_path(BOT_FILE)
    except Exception as error:
        raise _file_fault(f"raised {type(error).__name__}: {error}") from None
    if "my_bot" not in names:
        raise DoubtError(f"{BOT_FILE} has no my_bot. Put my_bot in parts.")
    try:
        moves_of_file = _moves_of(names["my_bot"])
    except FailedBotError as error:
        raise _file_fault(error.reason) from None
    # A bot that does not even repeat its own moves cannot be compared.
    if moves_of_file != moves and _moves_of(bot) == moves:
        raise DoubtError(
            f"{BOT_FILE} plays differently from your my_bot. Give each variable the same value in "
            "top as in this notebook, and run the cell above again."
        )


def _moves_of(bot: Bot) -> str:
    """Every play and doubt of some seeded games with the bot, as text."""
    state = random.getstate()
    random.seed(7)  # For a bot that uses `random` rather than its rng.
    try:
        results = simulate([bot, *RIVALS], "desconfia", COMPARED_GAMES, seed=7, progress=False)
    finally:
        random.setstate(state)
    return results.plays_and_deals()[0][["rank", "cards", "doubted"]].to_csv()


def _file_fault(what: str) -> DoubtError:
    return DoubtError(
        f"By itself, {BOT_FILE} {what.rstrip('.')}. Add any function that it lacks to parts, and "
        "any import or variable to top. Then run the cell above again."
    )


POSITIONS = (position,)

EXERCISES = (
    Task(
        _inspect_proof,
        hint="Add view.claim.count to the number of cards of view.claim.rank in view.hand.",
        moral="When this is True, a doubt cannot lose.",
    ),
    Chance(
        Fraction(4244, 100_000),
        {
            Fraction(2165, 100_000): "That is one standard error. The margin is 1.96 of them.",
            Fraction(92, 100_000): "Take the square root before you multiply.",
            Fraction(8487, 100_000): "That is the interval's whole width. The margin is half.",
        },
        hint="Put p = 0.25 and n = 400 into the formula. x ** 0.5 is the square root of x.",
        moral="So 400 games cannot tell a bot that wins 25% from one that wins 28%.",
    ),
    Count(
        1600,
        {
            800: "The n is under a square root. Twice the games shrink the margin by only 1.4.",
            200: "Fewer games make the margin wider.",
            1200: "That is how many more you need. How many in all?",
        },
        hint="To halve the margin, the square root of n must double.",
        moral="Each further digit of precision costs a hundred times the games.",
    ),
    Choice(
        "c",
        {
            "a": "Finding no difference is not showing that there is none. Look at the intervals.",
            "b": "A gap that is well inside the margin could go the other way with another seed.",
        },
        hint="Which differences are too small for 400 games to see?",
        moral="These rivals doubt last plays for you. Against three trusting ones it is vital.",
    ),
    Chance(
        1 - Fraction(19, 20) ** 20,
        {
            1: "Chances of overlapping events do not add. Start from the chance of no false alarm.",
            Fraction(1, 20): "That is the chance for one idea. You have twenty tries.",
            Fraction(19, 20) ** 20: "That is the chance of no false alarm at all.",
            Fraction(19, 20) ** 19: "That is the chance of exactly one. Two or more count as well.",
        },
        hint="What is the chance that all twenty tests stay quiet?",
        moral="So test the winner again, with a seed that you have not used.",
    ),
    Task(
        _inspect_bot,
        hint=(
            "Start from first_bot. In Desconfia only you may doubt the player before you, and "
            "believing means following the same rank. What if you hold none of it?"
        ),
        moral=f"Over {GAMES} games, its whole interval lies above a fair share.",
    ),
    Task(
        _inspect_file,
        hint="The file has only what is in top and parts. It cannot see the rest of this notebook.",
        moral=f"{BOT_FILE} plays by itself, as your bot does here. Hand it in!",
    ),
)
