"""The toy game of lesson 5: one turn for two players, small enough to solve by hand."""

from dataclasses import dataclass
from fractions import Fraction
from random import Random
from typing import NamedTuple

from doubt_widget.engine import DoubtError
from doubt_widget.errors import brief, whole_number
from doubt_widget.text.typed_numbers import read_number

MAX_PILE = 200


class Equilibrium(NamedTuple):
    """The rates that neither player can improve on, and the claimer's mean score at them."""

    bluff_rate: Fraction
    doubt_rate: Fraction
    value: Fraction

    def __repr__(self) -> str:
        fields = ", ".join(f"{name}={value}" for name, value in self._asdict().items())
        return f"Equilibrium({fields})"


@dataclass(frozen=True, init=False)
class ToyGame:
    """A game of one turn: you hold a King with chance `king`, and `pile` cards lie on the table.

    With a King you play it. Without one you pass or bluff. Your rival doubts or believes, and
    the game ends. You score the cards that you shed and that the rival takes, less those that
    you take.
    """

    king: Fraction
    pile: int

    def __init__(self, king: Fraction | float | str = Fraction(1, 4), pile: int = 4) -> None:
        object.__setattr__(self, "king", _chance("king", king))
        object.__setattr__(self, "pile", whole_number(pile, "pile", 1, MAX_PILE))

    def score(self, *, truthful: bool, doubted: bool) -> int:
        """What a play scores. A pass scores 0."""
        if not doubted:
            return 1
        return self.pile + 2 if truthful else -self.pile

    def value(self, bluff_rate: Fraction | float, doubt_rate: Fraction | float) -> Fraction:
        """Your mean score, if you bluff so often without a King and are doubted so often."""
        bluffs, doubts = _chance("bluff_rate", bluff_rate), _chance("doubt_rate", doubt_rate)
        truth, bluff = (
            doubts * self.score(truthful=truthful, doubted=True)
            + (1 - doubts) * self.score(truthful=truthful, doubted=False)
            for truthful in (True, False)
        )
        return self.king * truth + (1 - self.king) * bluffs * bluff

    def payoffs(self) -> list[list[Fraction]]:
        """Your mean scores. Rows: never bluff, always bluff. Columns: believe, doubt."""
        return [[self.value(bluffs, doubts) for doubts in (0, 1)] for bluffs in (0, 1)]

    def equilibrium(self) -> Equilibrium:
        """The equilibrium, in which each rate leaves the other player indifferent."""
        if self.king > Fraction(1, 2):  # Most claims are true, however often you bluff.
            bluffs, doubts = Fraction(1), Fraction(0)
        else:
            bluffs, doubts = self.king / (1 - self.king), Fraction(1, self.pile + 1)
        return Equilibrium(bluffs, doubts, self.value(bluffs, doubts))

    def play(self, bluff_rate: Fraction | float, doubt_rate: Fraction | float, rng: Random) -> int:
        """Your score in one round, dealt and decided at random."""
        bluffs, doubts = _chance("bluff_rate", bluff_rate), _chance("doubt_rate", doubt_rate)
        truthful = rng.random() < self.king
        if not truthful and rng.random() >= bluffs:
            return 0
        return self.score(truthful=truthful, doubted=rng.random() < doubts)

    def __repr__(self) -> str:
        return f'ToyGame(king="{self.king}", pile={self.pile})'


def _chance(name: str, value: object) -> Fraction:
    chance = read_number(value)
    if not 0 <= chance <= 1:
        raise DoubtError(f"{name} must be a chance, from 0 to 1, not {brief(value)}.")
    return chance
