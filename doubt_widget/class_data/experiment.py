"""The randomised experiment: the coach's effect, by a test that shuffles people within tables."""

from __future__ import annotations

from collections.abc import Sequence
from functools import reduce
from itertools import combinations
from math import inf, prod
from typing import NamedTuple, TypeAlias

import numpy as np
import pandas as pd
from numpy.typing import NDArray

Floats: TypeAlias = NDArray[np.float64]

SHUFFLES = 10_000  # With no more possible draws than this, every one is tried.
LEVEL = 0.05
_SAME = 1e-9  # Gaps that differ by less are equal but for rounding.


class Effect(NamedTuple):
    """How much higher an outcome was with the coach, with a 95% interval and a two-sided `p`.

    The interval is endless where there are too few possible draws to rule anything out.
    """

    people: int
    tables: int
    without_coach: float
    with_coach: float
    effect: float
    low: float
    high: float
    p: float
    shuffled: Floats  # The effect that each shuffle would have shown.

    @property
    def is_more_than_luck(self) -> bool:
        return self.p <= LEVEL


def with_advice(answers: pd.DataFrame) -> pd.DataFrame:
    """The answers on which the coach had advice, with whether each `agreed` with it."""
    advised = answers[answers["advice"].isin(["doubt", "believe"])]
    return advised.assign(agreed=advised["doubted"] == (advised["advice"] == "doubt"))


def agreement(answers: pd.DataFrame) -> Effect | None:
    """The effect on the outcome that is fixed beforehand: the share of answers that agreed."""
    return _effect_on("agreed", with_advice(answers))


def gain(answers: pd.DataFrame) -> Effect | None:
    """The effect on the cards that a person's doubts gained, for each claim but a last play."""
    choices = answers[~answers["last"]]
    return _effect_on("gained", choices.assign(gained=choices["gain"] * choices["doubted"]))


def effects_table(answers: pd.DataFrame) -> pd.DataFrame:
    """A row for each outcome on which some table had people with the coach and without."""
    found = {"agreement": agreement(answers), "gain": gain(answers)}
    rows = {outcome: effect[:-1] for outcome, effect in found.items() if effect}
    table = pd.DataFrame.from_dict(rows, "index", columns=list(Effect._fields[:-1]))
    return table.rename_axis("outcome")


def _effect_on(column: str, answers: pd.DataFrame) -> Effect | None:
    """The coach's effect on people's means of a column. None if no table has both groups."""
    drawn = answers[answers["experiment"]].astype({column: float})
    people = drawn.groupby(["sitting", "seat", "coached"])[column].mean().reset_index()
    # Whoever sat alone, or was alone in answering, has nobody to be compared with.
    tables = [
        (table[column].to_numpy(), table["coached"].to_numpy(float))
        for _sitting, table in people.groupby("sitting")
        if table["coached"].nunique() == 2
    ]
    return shuffle_test(tables) if tables else None


def shuffle_test(tables: Sequence[tuple[Floats, Floats]]) -> Effect:
    """The effect, from each table's outcomes and from who there had the coach (1) or not (0).

    It is a mean of the tables' differences, in which a larger and more even table weighs more.
    """
    weights = np.array([coached.sum() * (1 - coached.mean()) for _outcomes, coached in tables])
    means = np.array([[y[z == had].mean() for had in (0, 1)] for y, z in tables])
    without_coach, with_coach = weights @ means / weights.sum()
    effect = with_coach - without_coach
    shuffled, kept = _shuffles(tables) / weights.sum()
    p = np.mean(abs(shuffled) >= abs(effect) - _SAME)
    figures = without_coach, with_coach, effect, *_interval(effect, shuffled, kept), p
    people = sum(len(outcomes) for outcomes, _coached in tables)
    return Effect(people, len(tables), *map(float, figures), shuffled)  # type: ignore[call-arg, arg-type]


def _shuffles(tables: Sequence[tuple[Floats, Floats]]) -> Floats:
    """Two rows: each shuffle's weighted difference in the outcome, and in having had the coach."""
    possible = []  # For each table, those two differences for every draw, the real one first.
    for outcomes, coached in tables:
        centred = np.array([outcomes - outcomes.mean(), coached - coached.mean()])
        draws = combinations(np.argsort(-coached), int(coached.sum()))
        possible.append(centred[:, list(draws)].sum(axis=2))
    if prod(table.shape[1] for table in possible) <= SHUFFLES:
        rows = zip(*possible, strict=True)
        return np.array([reduce(np.add.outer, row).ravel() for row in rows])
    rng, sums = np.random.default_rng(0), np.zeros((2, SHUFFLES))
    for table in possible:
        picked = rng.integers(table.shape[1], size=SHUFFLES)
        picked[0] = 0  # The real draw counts as one, which keeps the test exact.
        sums += table[:, picked]
    return sums


def _interval(effect: float, shuffled: Floats, kept: Floats) -> tuple[float, float]:
    """Each size of effect that the test does not reject, once it is taken off the coached.

    Taking off `effect + d` leaves a real difference of -d, and a shuffle's of `rest - d * kept`.
    The shuffle's is at least as large for every d between two ends, which are found exactly.
    """
    is_mirror = abs(kept) > 1 - _SAME  # The real draw, or its opposite: always as large.
    rest, kept = (shuffled - effect * kept)[~is_mirror], kept[~is_mirror]
    lows, highs = np.sort([rest / (1 + kept), -rest / (1 - kept)], axis=0)
    needed = int(LEVEL * len(shuffled)) + 1 - int(is_mirror.sum())
    if needed < 1:
        return -inf, inf
    return effect + np.sort(lows)[needed - 1], effect + np.sort(highs)[-needed]
