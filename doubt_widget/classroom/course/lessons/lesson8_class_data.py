"""Lesson 8: bluff one another. The cases are made up here, since every class's data differs."""

from fractions import Fraction
from random import Random
from typing import Any

import pandas as pd

from doubt_widget.classroom.course.exercises import Amount, Chance, Choice, Formula
from doubt_widget.classroom.course.lessons.positions import NAMES
from doubt_widget.engine import Game

ROWS = 200
NOBODY_PERFECT = (Fraction(31, 32) ** 24).limit_denominator()


def position() -> Game:
    """A deal like the first round's, in which you lead."""
    hands = ["3C 5D 5S 9C KD", "2C 2S 4H 9H QS", "3D 7C 8S JD AH", "AS 4C 6S 8D QC"]
    return Game.from_hands(hands, "desconfia", turn=0, names=NAMES)


def _plays(rng: Random) -> pd.DataFrame:
    """A made-up table of plays by people, stand-ins and bots, to try a student's function on."""
    rows = []
    for by in rng.choices(["person", "stand_in", "bot"], [4, 1, 1], k=ROWS):
        forced = rng.random() < 0.5
        rows.append((by, forced, forced or rng.random() < (0.4 if by == "person" else 0.05)))
    return pd.DataFrame(rows, columns=["by", "forced", "bluff"])


def _guesses(rng: Random) -> pd.DataFrame:
    guesses = [rng.randint(0, 10) / 10 for _ in range(ROWS)]
    bluffs = [rng.random() < 0.3 + 0.4 * guess for guess in guesses]
    return pd.DataFrame({"guess": guesses, "bluff": bluffs})


def _bluff_rate(plays: Any, where: str) -> float:
    return float(plays.query(where)["bluff"].mean())


def _gap(guesses: Any, where: str) -> float:
    picked = guesses.query(where)
    return float(picked["guess"].mean() - picked["bluff"].mean())


POSITIONS = (position,)

EXERCISES = (
    Formula(
        lambda plays: _bluff_rate(plays, "by == 'person' and not forced"),
        [(_plays(Random(seed)),) for seed in range(3)],
        {
            lambda plays: _bluff_rate(plays, "not forced"): (
                'That counts bots and stand-ins too. Keep the rows whose by is "person".'
            ),
            lambda plays: _bluff_rate(plays, "by != 'bot' and not forced"): (
                "A stand-in plays under a person's name, but the choice was not theirs."
            ),
            lambda plays: _bluff_rate(plays, "by == 'person'"): "That counts forced bluffs too.",
            lambda plays: plays.query("by == 'person'").eval("bluff and not forced").mean(): (
                "That is a share of all our plays. Keep only those that were not forced first."
            ),
        },
        hint="plays.query(\"by == 'person' and not forced\") keeps the plays with a choice.",
        moral="A rate of choosing needs, below the line, only the times that there was a choice.",
    ),
    Amount(
        Fraction(-6, 5),
        {
            Fraction(6, 5): "Check the sign, and that a right doubt gains only 2 cards.",
            Fraction(-4): "Weigh each outcome by its chance.",
            Fraction(-12, 5): "That is the loss from the wrong doubts. Add the gain from the rest.",
        },
        hint="A right doubt gains 6 / 3 cards, and a wrong one loses 6. Weigh each by its chance.",
        moral="A class can be right more often than not, and still doubt too much.",
    ),
    Formula(
        lambda guesses: _gap(guesses, "guess >= 0.8"),
        [(_guesses(Random(seed)),) for seed in range(3)],
        {
            lambda guesses: -_gap(guesses, "guess >= 0.8"): "Subtract the other way round.",
            lambda guesses: _gap(guesses, "guess > 0.8"): "Keep the guesses of exactly 0.8 too.",
            lambda guesses: _gap(guesses, "guess >= 0"): "Keep only the confident guesses first.",
        },
        hint='Keep guesses[guesses["guess"] >= 0.8], and then take the mean of two columns.',
        moral="Above zero, we were surer than we had a right to be.",
    ),
    Choice(
        "c",
        {
            "a": "It may have. But what else was different about the last round?",
            "b": "The data do not show that either. Two things changed at once.",
        },
        hint="Would the class have done better in its third round with no coach at all?",
        moral="To tell them apart, draw lots for who gets the coach, in one and the same round.",
    ),
    Chance(
        1 - NOBODY_PERFECT,
        {
            Fraction(1, 32): "That is the chance for one student. There are 24 of them.",
            Fraction(24, 32): "Adding counts twice the classes in which two students manage it.",
            NOBODY_PERFECT: "That is the chance that nobody manages it.",
        },
        hint="Find the chance that one student fails, and then that all 24 do.",
        moral="What is rare for one student is usual for the best of a class.",
    ),
    Chance(
        Fraction(1, 18),
        {
            Fraction(1, 36): "That is the real draw alone. Its opposite gives as large a gap.",
            Fraction(1, 6): "That is the chance at one table. The two are drawn apart.",
            Fraction(1, 3): "That is the chance at one table. The two are drawn apart.",
            Fraction(1, 9): "A gap as large needs both tables to lean the same way.",
        },
        hint="Count the ways to pick two of four, and then the ways for both tables together.",
        moral="That is above 5%, so eight people can never show more than luck. A class can.",
    ),
)
