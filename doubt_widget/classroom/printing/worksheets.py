"""Worksheets to print: a position for each student, and an answer key."""

import os
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from fractions import Fraction
from math import ceil
from pathlib import Path
from random import Random

from doubt_widget.classroom.pages import Page, page
from doubt_widget.classroom.safe_writing import Output
from doubt_widget.engine import Cards, DoubtError, Rank, Rules, as_rules, matching_cards
from doubt_widget.engine.cards import DECK, sort_cards
from doubt_widget.engine.opening import MAX_NAME_LENGTH, checked_seed, dealable
from doubt_widget.errors import brief, whole_number
from doubt_widget.probability import Assumption, BayesRow, BayesTable, bayes_table
from doubt_widget.text import encodable

MAX_SHEETS = 500
MOST_TRIES = 5000
RIVALS = 3
FILES = ("worksheets.html", "answer-key.html")


@dataclass(frozen=True)
class Exercise:
    """One student's position. `bonus` is what a right doubt is worth besides the pile."""

    number: int
    name: str
    hand: Cards
    rank: Rank
    pile: int
    bonus: int
    bayes: BayesTable

    @property
    def rows(self) -> list[BayesRow]:
        """The Bayes table's rows: one for each number held up to the claim's, and one for more."""
        more, draw = self.bayes.count + 1, self.bayes.draw
        return [
            row._replace(prior=draw.at_least(more)) if row.held == more else row
            for row in self.bayes.rows[: more + 1]
        ]

    @property
    def gain(self) -> Fraction:
        return Fraction(self.pile, RIVALS) + self.bonus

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
    _each_sheet: tuple[str, ...]  # The rules, seed, number and name that each is made from.

    def save(self, folder: str | os.PathLike[str], *, replace: bool = True) -> tuple[Path, Path]:
        """Write worksheets.html and answer-key.html, and return their paths.

        Without `replace`, earlier files are replaced only if each of their sheets is among these.
        """
        sheets, key = FILES
        out = Output(folder, "worksheets", holds=self._each_sheet)
        out.write({sheets: self.sheets.html, key: self.key.html}, replace=replace)
        return out.folder / sheets, out.folder / key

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
    shared = {"exercises": exercises, "rules": rules, "seed": seed, "pack": rules.pack(RIVALS + 1)}
    return Worksheets(
        exercises,
        page("printing/worksheets.html", "Worksheets", habits=_habits(rules), **shared),
        page("printing/answer_key.html", "Answer key", **shared),
        tuple(f"{rules!r} {seed} {exercise.number} {exercise.name}" for exercise in exercises),
    )


def _names(students: int | Iterable[str]) -> list[str]:
    """A name for each sheet, from a list or from lines of text. A number gives blank names."""
    if isinstance(students, str):
        students = [line for line in students.splitlines() if line.strip()]
    if not isinstance(students, Iterable):
        return [""] * whole_number(students, "The number of students", 1, MAX_SHEETS)
    names = [encodable(str(name)).strip() for name in students]
    whole_number(len(names), "The number of students", 1, MAX_SHEETS)
    if len(longest := max(names, key=len)) > MAX_NAME_LENGTH:
        raise DoubtError(f"A name has at most {MAX_NAME_LENGTH} characters: {brief(longest)}.")
    return names


def _exercise(number: int, name: str, rules: Rules, rng: Random) -> Exercise:
    """A random position that can arise under the rules, and whose verdict is not close."""
    pack, dealt = rules.pack(RIVALS + 1), dealable(rules, RIVALS + 1)
    matching = pack.matching
    count = min(2 if matching >= 4 else 1, rules.max_cards or 2)
    # Where the pack allows, you hold a matching card, and East may hold more than it claims.
    least_held, least_unseen = min(1, matching - 1), min(count + 1, max(1, matching - 1))

    def scaled(cards: int) -> int:
        """A size that suits a full deck, cut down for a short one."""
        return ceil(cards * min(dealt, len(DECK)) / len(DECK))

    for _ in range(MOST_TRIES):
        hand = sort_cards(rng.sample(pack, rng.randint(scaled(7), scaled(14))))
        rank = rng.choice(pack.ranks)
        held = len(matching_cards(hand, rank))
        unseen, outside = matching - held, len(pack) - len(hand)
        # East always has a card to bluff with.
        hand_size = rng.randint(1, scaled(9)) + max(unseen, scaled(5))
        share = Fraction(rng.choice((2, 3, 4, 5, 6)), 10)
        sizes = {1: 1 - share, 2: share} if count == 2 else {1: Fraction(1)}
        assume = Assumption(Fraction(rng.choice((1, 2, 3, 4, 5)), 10), sizes)
        if held < least_held or unseen < least_unseen or hand_size > outside - unseen:
            continue
        bayes = bayes_table(
            count, hand_size, unseen, outside, max_cards=rules.max_cards, assume=assume
        )
        pile, bonus = RIVALS * rng.randint(1, scaled(4)), rng.randint(1, 3)
        exercise = Exercise(number, name, hand, rank, pile, bonus, bayes)
        is_clear = abs(bayes.bluff - exercise.break_even) > 0.02  # Rounding must not decide it.
        if is_clear and _can_arise(exercise, rules, dealt):
            return exercise
    raise DoubtError(
        f"A pack of {len(pack)} cards, with {pack.copies} of each rank, is too small for a "
        "worksheet under these rules. Give it more ranks, suits or decks."
    )


def _can_arise(exercise: Exercise, rules: Rules, dealt: int) -> bool:
    """Whether the other rivals are left a card each, and no set ought to have been discarded."""
    bayes, held = exercise.bayes, Counter(c.rank for c in exercise.hand if not c.is_joker)
    if len(exercise.hand) + bayes.hand_size + exercise.pile - bayes.count > dealt - (RIVALS - 1):
        return False
    # With a card of the rank in your hand, East cannot have had its whole set.
    is_set_free = held[exercise.rank] > 0 and max(held.values()) < rules.pack(RIVALS + 1).copies
    return is_set_free or not rules.discard_sets


def _habits(rules: Rules) -> list[str]:
    """What the sheet must suppose of East, where the rules allow more than its model does."""
    habits = {
        "never passes": rules.passing,
        "never lies about the count": "count_lies" in rules.sections(None),
        "picks the rank before looking at the cards": len(rules.ranks_after("A")) > 1,
    }
    return [habit for habit, is_needed in habits.items() if is_needed]
