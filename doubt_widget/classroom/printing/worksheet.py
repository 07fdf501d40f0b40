"""Worksheets to print: a position for each student, and an answer key."""

import os
from collections.abc import Iterable
from dataclasses import dataclass
from fractions import Fraction
from html import escape
from pathlib import Path
from random import Random
from typing import NamedTuple

from doubt_widget.classroom.pages import Page, as_path, draw_cards, table
from doubt_widget.engine import RANKS, Cards, DoubtError, Rank, Rules, as_rules
from doubt_widget.engine.cards import sort_cards
from doubt_widget.engine.errors import brief, whole_number
from doubt_widget.engine.opening import MAX_NAME_LENGTH, checked_seed
from doubt_widget.probability import Assumption, BayesTable, bayes_table
from doubt_widget.text import count_words, number_word

MAX_SHEETS = 500
RIVALS = 3
_BLANK = '<span class="blank"></span>'


class Row(NamedTuple):
    """A row of the Bayes table: its prior, and the chances of the claim as truth and as bluff."""

    held: str
    prior: Fraction
    truthful: Fraction
    bluffing: Fraction


@dataclass(frozen=True)
class Exercise:
    """One student's position. `lead` is what a right doubt is worth besides the pile."""

    number: int
    name: str
    hand: Cards
    rank: Rank
    pile: int
    lead: int
    bayes: BayesTable

    @property
    def rows(self) -> list[Row]:
        """A row for each number up to the claim's, and one for any more."""
        count, rows = self.bayes.count, self.bayes.rows
        more = rows[count + 1]
        return [
            *(Row(str(r.held), r.prior, r.truthful, r.bluffing) for r in rows[: count + 1]),
            Row(f"{more.held} or more", self.bayes.draw.at_least(more.held), *more[2:4]),
        ]

    @property
    def gain(self) -> Fraction:
        return Fraction(self.pile, RIVALS) + self.lead

    @property
    def worth(self) -> Fraction:
        """The expected value of a doubt."""
        return self.bayes.bluff * self.gain - (1 - self.bayes.bluff) * self.pile

    @property
    def break_even(self) -> Fraction:
        return self.pile / (self.pile + self.gain)


@dataclass(frozen=True, repr=False)
class Worksheets:
    """The `sheets`, a printed page for each of the `exercises`, and their answer `key`."""

    exercises: tuple[Exercise, ...]
    sheets: Page
    key: Page

    def save(self, folder: str | os.PathLike[str]) -> tuple[Path, Path]:
        """Write worksheets.html and answer-key.html, and return their paths."""
        out = as_path(folder)
        return self.sheets.save(out / "worksheets.html"), self.key.save(out / "answer-key.html")

    def __repr__(self) -> str:
        return f'<{len(self.exercises)} worksheets and their key, to .save("folder") and print>'

    def _repr_html_(self) -> str:
        return self.sheets._repr_html_()


def worksheets(
    students: int | Iterable[str] = 30, rules: Rules | str = "desconfia", *, seed: int = 1
) -> Worksheets:
    """A sheet for each student, given by number or by name. A seed repeats each sheet."""
    rules, seed = as_rules(rules), checked_seed(seed)
    exercises = tuple(
        _exercise(number, name, rules, Random(f"worksheet {seed} {number}"))
        for number, name in enumerate(_names(students), 1)
    )
    sheets = "".join(_sheet(exercise, rules, seed) for exercise in exercises)
    return Worksheets(
        exercises,
        Page("Worksheets", sheets, "worksheet.css"),
        Page("Answer key", _key(exercises, rules, seed), "worksheet.css"),
    )


def _names(students: int | Iterable[str]) -> list[str]:
    if isinstance(students, str):
        students = [line for line in students.splitlines() if line.strip()]
    if not isinstance(students, Iterable):
        return [""] * whole_number(students, "The number of students", 1, MAX_SHEETS)
    names = [str(name).encode(errors="replace").decode().strip() for name in students]
    whole_number(len(names), "The number of students", 1, MAX_SHEETS)
    if len(longest := max(names, key=len)) > MAX_NAME_LENGTH:
        raise DoubtError(f"A name has at most {MAX_NAME_LENGTH} characters: {brief(longest)}.")
    return names


def _exercise(number: int, name: str, rules: Rules, rng: Random) -> Exercise:
    pack, count = rules.pack(RIVALS + 1), min(2, rules.max_cards or 2)
    while True:
        hand, rank = sort_cards(rng.sample(pack, rng.randint(7, 14))), rng.choice(RANKS)
        matching, held = (sum(c.is_joker or c.rank == rank for c in cs) for cs in (pack, hand))
        unseen = matching - held
        # East always has a card to bluff with, and may hold more than it claims.
        hand_size = rng.randint(1, 9) + max(unseen, 5)
        share = Fraction(rng.choice((2, 3, 4, 5, 6)), 10)
        sizes = {1: 1 - share, 2: share} if count == 2 else {1: Fraction(1)}
        assume = Assumption(Fraction(rng.choice((1, 2, 3, 4, 5)), 10), sizes)
        if held and unseen > count:
            bayes = bayes_table(
                count,
                hand_size,
                unseen,
                len(pack) - len(hand),
                max_cards=rules.max_cards,
                assume=assume,
            )
            pile, lead = RIVALS * rng.randint(1, 4), rng.randint(1, 3)
            exercise = Exercise(number, name, hand, rank, pile, lead, bayes)
            if abs(bayes.bluff - exercise.break_even) > 0.02:  # Rounding must not decide it.
                return exercise


def _sheet(exercise: Exercise, rules: Rules, seed: int) -> str:
    count, draw = exercise.bayes.count, exercise.bayes.draw
    claim = count_words(count, exercise.rank)
    jokers = f", with {rules.jokers} wild Joker{'s' * (rules.jokers > 1)}" * bool(rules.jokers)
    return (
        f'<section class="sheet"><header><h1>Truth or bluff?</h1><p>Name: '
        f"<bdi>{escape(exercise.name) or _BLANK * 3}</bdi></p></header>"
        f'<p class="quiet">Sheet {exercise.number}, seed {seed}. Use a calculator, and keep three '
        "decimals.</p>"
        f"<p>Four players are playing {rules.title}. The pack has {len(rules.pack(RIVALS + 1))} "
        f"cards{jokers}. East had {draw.hand_size} cards, lays {number_word(count)} face down and "
        f"claims <b>{claim}</b>. The pile now has {exercise.pile} cards.</p>"
        f'<div class="position"><figure>{draw_cards(exercise.hand)}<figcaption>Your hand'
        f"</figcaption></figure><figure>{draw_cards([None] * count, 14)}"
        f"<figcaption>“{claim.title()}”</figcaption></figure></div>"
        f"{_holding(exercise, rules)}{_lying(exercise, rules)}{_doubting(exercise)}</section>"
    )


def _holding(exercise: Exercise, rules: Rules) -> str:
    count = exercise.bayes.count
    kinds = exercise.rank.plural + " and Jokers" * bool(rules.jokers)
    return (
        "<h2>1. Could they hold it?</h2><p>Suppose that East's hand, before the play, was dealt at "
        f"random from the cards outside your hand. Call the {kinds} the <i>matching</i> cards.</p>"
    ) + _questions(
        f"How many cards are outside your hand? {_BLANK} How many of them match? {_BLANK}",
        "Find the chance that East held each number of matching cards. Write them in the "
        "column <i>Prior</i> below.",
        f"What is the chance that East held at least {number_word(count)}? {_BLANK}",
    )


def _lying(exercise: Exercise, rules: Rules) -> str:
    count, assume = exercise.bayes.count, exercise.bayes.assumption
    limit = f" (at most {rules.max_cards})" if rules.max_cards else ""
    lays = "lays one" if count == 1 else f"lays them all{limit}"
    sizes = f" {float(assume.chance_of_size(2, 2)):.0%} of East's bluffs are with two cards."
    columns = ["East held", "Prior", "Makes this claim truly", "Makes it as a bluff"]
    rows = [(row.held, *[""] * 5) for row in exercise.rows]
    return (
        "<h2>2. Are they lying?</h2><p>With no matching card, East must bluff. With any, East "
        f"bluffs anyway {float(assume.bluff_rate):.0%} of the time, and otherwise {lays} and tells "
        f"the truth.{sizes * (count == 2)}</p>"
        + table(
            [*columns, "Prior × truly", "Prior × bluff"],
            [*rows, ("Sum", "1", "–", "–", "", "")],
            "bayes",
        )
        + _questions(
            f"Fill in the table above. Given the claim, what is the chance of a bluff? {_BLANK}",
            "Why is that not simply the chance that East lacked the cards?",
        )
    )


def _doubting(exercise: Exercise) -> str:
    return (
        f"<h2>3. Should I doubt?</h2><p>A wrong doubt costs you the {exercise.pile} cards. A right "
        "one gives them to one of your three rivals, which gains you a third of the pile; count "
        f"{exercise.lead} more for having caught East. Believing is worth 0.</p>"
    ) + _questions(
        f"What is the expected value of a doubt? {_BLANK} Doubt or believe? {_BLANK}",
        f"At what chance of a bluff would a doubt break even? {_BLANK}",
    )


def _questions(*questions: str) -> str:
    return f'<ol type="a">{"".join(f"<li>{question}</li>" for question in questions)}</ol>'


def _key(exercises: Iterable[Exercise], rules: Rules, seed: int) -> str:
    columns = ["Sheet", "1a outside, match", "1b priors, from 0 up", "1c at least"]
    columns += ["2a truly, from 0 up", "2a as a bluff, from 0 up", "2a sums: truly, bluff"]
    columns += ["2a chance of a bluff", "3a expected value", "3b breaks even"]
    return (
        f'<h1>Answer key</h1><p class="quiet">{rules.title}, seed {seed}. These are rounded from '
        "exact values, so a student's last digit may differ.</p>"
        "<p><b>1.</b> With N cards outside the hand, of which M match, a hand of n holds exactly k "
        "with chance C(M, k) × C(N − M, n − k) / C(N, n). The last prior is 1 less the others.</p>"
        "<p><b>2a.</b> The chance of a bluff is the sum of prior × bluff, over both sums together. "
        "<b>2b.</b> East looked at the cards and chose the claim. A hand that lacks the cards "
        "need not make this very claim, and one that has them may still bluff.</p>"
        "<p><b>3.</b> With q the chance of a bluff, a doubt is worth q × gain − (1 − q) × pile. "
        "The gain is a third of the pile, and the sheet's bonus for catching East. "
        "A doubt breaks even at q = pile / (pile + gain).</p>"
    ) + table(columns, map(_answers, exercises), "key")


def _answers(exercise: Exercise) -> list[str]:
    bayes, rows = exercise.bayes, exercise.rows
    bluffing = bayes.bluff * bayes.chance_of_claim
    worth = f"{float(exercise.worth):+.2f}".replace("-", "−")
    return [
        f"<b>{exercise.number}</b> <bdi>{escape(exercise.name)}</bdi>",
        f"{bayes.draw.unseen}, {bayes.draw.matching}",
        _decimals(row.prior for row in rows),
        _decimals([bayes.draw.at_least(bayes.count)]),
        ", ".join(f"{float(row.truthful):g}" for row in rows),
        ", ".join(f"{float(row.bluffing):g}" for row in rows),
        _decimals([bayes.chance_of_claim - bluffing, bluffing]),
        f"<b>{_decimals([bayes.bluff])}</b>",
        f"{worth}: {'doubt' if exercise.worth > 0 else 'believe'}",
        _decimals([exercise.break_even]),
    ]


def _decimals(values: Iterable[Fraction]) -> str:
    return ", ".join(f"{float(value):.3f}" for value in values)
