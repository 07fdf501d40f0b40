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
        self.fits = list(map(sum, self.joint))
        self.tendencies = habits.tendencies(spot.size, spot.limit)

    def shares(self, tendencies: Sequence[float] = ()) -> list[float]:
        """The chance of each way, given the claim."""
        weights = [w + 1e-9 for w in map(mul, self.fits, tendencies or self.tendencies)]
        total = sum(weights)
        return [weight / total for weight in weights]

    def expected(self, allowed: Sequence[float]) -> tuple[float, float, float]:
        """The cards of the rank held, those laid and the Jokers laid, if by an allowed way."""
        size, numbers = self.spot.size, range(len(self.held))
        factors = list(map(mul, self.tendencies, allowed))
        weights = list(map(mul, factors, self.fits))
        held = [
            f and f * sum(map(mul, row, numbers))
            for f, row in zip(factors, self.joint, strict=True)
        ]
        # Only a play at the limit leaves cards of the rank behind while laying all that it can.
        beyond = factors[ALL_TRUE] * sum(map(mul, self.joint[ALL_TRUE][size:], numbers))
        natural = held[ALL_TRUE] - beyond
        laid = held[PADDED] + natural + weights[HELD_BACK] * size
        jokers = (weights[JOKER_ALONE] + weights[ALL_TRUE]) * size - natural
        total = sum(weights) + 1e-12
        return sum(held) / total, laid / total, max(0.0, jokers / total)

    def _joint(self, habits: Habits) -> list[list[float]]:
        size, held, adds = self.spot.size, self.held, 1.0 if self.spot.is_last else ADDS_JOKER
        joint = [[0.0] * len(held) for _ in WAYS]
        has_joker = 1 - self.jokers[0]
        stays = (0.15 if habits.passes else 0.6) if self.spot.could_pass else 1.0
        joint[FORCED][0] = held[0] * (1 - PLAYS_JOKER * has_joker) * stays
        joint[CHOSEN] = [held[0] * PLAYS_JOKER * has_joker, *held[1:]]
        joint[JOKER_ALONE][0] = held[0] * PLAYS_JOKER * sum(self.jokers[size:]) / size**2
        for n in range(1, len(held)):
            if n < size:
                joint[PADDED][n] = held[n] * (0.8 if n == size - 1 else 0.15)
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
