"""Reads one play: from what the hand probably held, the ways in which it can have come about."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import accumulate
from operator import mul
from typing import NamedTuple

from doubt_widget.probability.habits import (
    ALL_TRUE,
    CHOSEN,
    FORCED,
    HELD_BACK,
    JOKER_ALONE,
    PADDED,
    WAYS,
    Habits,
    Kind,
)
from doubt_widget.probability.whereabouts import count_chances

PLAYS_JOKER = 0.75  # When it has one, and no card of the rank.
ADDS_JOKER = 0.2  # To cards of the rank.


class Spot(NamedTuple):
    """A claim, and what everybody could see when it was made."""

    size: int  # The claimed count.
    hand_size: int  # Before the play.
    limit: int  # The most cards that could be laid.
    choices: int  # How many ranks could be claimed.
    pile_size: int  # Before the play.
    could_pass: bool

    @property
    def kind(self) -> Kind:
        return Kind(min(self.size, 3), self.choices > 3, self.pile_size > 4)

    @property
    def is_last(self) -> bool:
        return self.size >= self.hand_size


class Reading:
    """`joint[way][held]` is the chance of `held` cards of the rank, times how well they fit."""

    def __init__(
        self, spot: Spot, naturals: Sequence[float], jokers: Sequence[float], habits: Habits
    ) -> None:
        self.spot, self.jokers = spot, count_chances(jokers)
        self.held = _after_choosing(count_chances(naturals), spot)
        self.joint = self._joint(habits)
        self.fits = [sum(row) for row in self.joint]
        self.tendencies = habits.tendencies(spot.size, spot.limit)

    def shares(self, tendencies: Sequence[float] = ()) -> list[float]:
        """The chance of each way, given the claim."""
        weights = [w + 1e-9 for w in map(mul, self.fits, tendencies or self.tendencies)]
        total = sum(weights)
        return [weight / total for weight in weights]

    def expected(self, allowed: Sequence[float]) -> tuple[float, float, float]:
        """The cards of the rank held, those laid and the Jokers laid, if by an allowed way."""
        size = self.spot.size
        total = held = laid = jokers = 1e-12
        for way, row in enumerate(self.joint):
            if factor := self.tendencies[way] * allowed[way]:
                weight, weighted_held = sum(row), sum(map(mul, row, range(len(row))))
                total += factor * weight
                held += factor * weighted_held
                if way == JOKER_ALONE:
                    jokers += factor * weight * size
                elif way == HELD_BACK:
                    laid += factor * weight * size
                elif way in (PADDED, ALL_TRUE):
                    true = sum([chance * min(n, size) for n, chance in enumerate(row)])
                    laid += factor * true
                    jokers += factor * (weight * size - true) * (way == ALL_TRUE)
        return held / total, laid / total, jokers / total

    def _joint(self, habits: Habits) -> list[list[float]]:
        size, held = self.spot.size, self.held
        joint = [[0.0] * len(held) for _ in WAYS]
        has_joker = 1 - self.jokers[0]
        stays = (0.15 if habits.passes else 0.6) if self.spot.could_pass else 1.0
        joint[FORCED][0] = held[0] * (1 - PLAYS_JOKER * has_joker) * stays
        joint[CHOSEN] = [held[0] * PLAYS_JOKER * has_joker, *held[1:]]
        joint[JOKER_ALONE][0] = held[0] * PLAYS_JOKER * sum(self.jokers[size:]) / size**2
        for n in range(1, len(held)):
            if n < size:
                joint[PADDED][n] = held[n] * (0.8 if n == size - 1 else 0.15)
                adds = 1.0 if self.spot.is_last else ADDS_JOKER
                joint[ALL_TRUE][n] = held[n] * adds * sum(self.jokers[size - n :])
            elif n == size or size >= self.spot.limit:
                joint[ALL_TRUE][n] = held[n]
            else:
                joint[HELD_BACK][n] = held[n] / (n - 1)
        return joint


def _after_choosing(held: list[float], spot: Spot) -> list[float]:
    """Players mostly choose the rank that they hold most of."""
    if spot.choices == 1:
        return held
    chosen = list(map(mul, held, _chance_of_choice(spot.choices, spot.hand_size, len(held) - 1)))
    total = sum(chosen)
    return [chance / total for chance in chosen]


@lru_cache(maxsize=4096)
def _chance_of_choice(choices: int, hand_size: int, copies: int) -> tuple[float, ...]:
    """For each number held, the chance of choosing a rank, against ranks of a random hand."""
    rival = count_chances([min(0.95, hand_size / (13 * copies))] * copies)
    beats = [
        (up_to**choices - (up_to - tie) ** choices) / (choices * tie) if tie > 1e-9 else up_to
        for up_to, tie in zip(accumulate(rival), rival, strict=True)
    ]
    whims = [0.02 / choices] + [0.15 / choices] * copies
    return tuple(0.85 * beat + whim for beat, whim in zip(beats, whims, strict=True))
