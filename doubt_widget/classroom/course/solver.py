"""Any zero-sum game for two, solved exactly by the simplex method."""

from collections.abc import Iterable
from fractions import Fraction
from typing import NamedTuple

from doubt_widget.engine import DoubtError
from doubt_widget.text.typed_numbers import read_number

MAX_CHOICES = 20


class Solution(NamedTuple):
    """How often to choose each row and each column, and what the row player then wins."""

    rows: tuple[Fraction, ...]
    columns: tuple[Fraction, ...]
    value: Fraction

    def __repr__(self) -> str:
        rows, columns = (", ".join(map(str, mix)) for mix in (self.rows, self.columns))
        return f"Solution(rows=({rows}), columns=({columns}), value={self.value})"


def solve(payoffs: Iterable[Iterable[Fraction | float]]) -> Solution:
    """An equilibrium of the game in which the row player wins `payoffs[row][column]`."""
    matrix = _checked(payoffs)
    height, width = len(matrix), len(matrix[0])
    # With every payoff raised to 1 or more, the column player's problem is a standard linear
    # programme: maximise sum(y) where matrix @ y <= 1. The row player's is its dual.
    lift = 1 - min(map(min, matrix))
    tableau = [
        [
            *(payoff + lift for payoff in row),
            *(Fraction(i == j) for j in range(height)),
            Fraction(1),
        ]
        for i, row in enumerate(matrix)
    ]
    tableau.append([Fraction(-1)] * width + [Fraction(0)] * (height + 1))
    basis = list(range(width, width + height))
    # Bland's rule, the lowest index first, cannot cycle.
    while improving := [j for j, cost in enumerate(tableau[-1]) if cost < 0]:
        column = improving[0]
        limits = [i for i in range(height) if tableau[i][column] > 0]
        row = min(limits, key=lambda i: (tableau[i][-1] / tableau[i][column], basis[i]))
        _pivot(tableau, row, column)
        basis[row] = column
    total = tableau[-1][-1]
    chosen = {column: tableau[row][-1] for row, column in enumerate(basis)}
    return Solution(
        rows=tuple(price / total for price in tableau[-1][width:-1]),
        columns=tuple(chosen.get(column, Fraction(0)) / total for column in range(width)),
        value=1 / total - lift,
    )


def _pivot(tableau: list[list[Fraction]], row: int, column: int) -> None:
    unit = [entry / tableau[row][column] for entry in tableau[row]]
    for i, line in enumerate(tableau):
        cleared = [entry - line[column] * step for entry, step in zip(line, unit, strict=True)]
        tableau[i] = unit if i == row else cleared


def _checked(payoffs: Iterable[Iterable[Fraction | float]]) -> list[list[Fraction]]:
    """The payoffs as a matrix of fractions. One that is ragged, empty or too large raises."""
    shape = f"The payoffs must be a list of 1 to {MAX_CHOICES} rows, each of the same length"
    try:
        matrix = [[read_number(payoff) for payoff in row] for row in payoffs]
    except TypeError:
        raise DoubtError(f"{shape}, like [[1, -1], [-1, 1]].") from None
    widths = {len(row) for row in matrix}
    if len(widths) != 1 or not all(0 < size <= MAX_CHOICES for size in (len(matrix), *widths)):
        raise DoubtError(f"{shape}, from 1 to {MAX_CHOICES} numbers.")
    return matrix
