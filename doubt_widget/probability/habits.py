"""How one opponent plays: a chance for each of many styles, and tallies of what it has shown."""

from collections.abc import Mapping, Sequence
from functools import cache
from itertools import product
from math import prod
from operator import add, mul, truediv
from typing import Any, NamedTuple

# The ways to come to a claim. The first three are bluffs.
FORCED, CHOSEN, PADDED, ALL_TRUE, HELD_BACK, JOKER_ALONE = WAYS = range(6)

# Each trait's levels, with their prior weights.
BLUFF_RATES = {0.005: 0.55, 0.15: 0.2, 0.45: 0.17, 0.95: 0.08}
PAD_RATES = {0.005: 0.6, 0.3: 0.25, 0.8: 0.15}
HOLD_BACK_RATES = {0.02: 0.8, 0.6: 0.2}
BLUFF_SIZES = {  # Chances of 1, 2, 3, 4 and more cards.
    (0.98, 0.012, 0.005, 0.002, 0.001): 0.37,
    (0.15, 0.83, 0.015, 0.004, 0.001): 0.12,
    (0.04, 0.04, 0.9, 0.015, 0.005): 0.12,
    (0.55, 0.05, 0.38, 0.015, 0.005): 0.12,
    (0.42, 0.32, 0.19, 0.06, 0.01): 0.27,
}
TRAITS: tuple[Mapping[Any, float], ...] = (BLUFF_RATES, PAD_RATES, HOLD_BACK_RATES, BLUFF_SIZES)
# The rarest mixtures are left out, for speed: their neighbours stand in for them.
STYLES = {
    style: weight
    for style in product(BLUFF_RATES, PAD_RATES, HOLD_BACK_RATES, BLUFF_SIZES)
    if (weight := prod(trait[level] for trait, level in zip(TRAITS, style, strict=True))) > 0.004
}
PRIOR = [weight / sum(STYLES.values()) for weight in STYLES.values()]


@cache
def _by_style(count: int, is_limit: bool) -> list[tuple[float, ...]]:
    """Each style's chance of taking each way to a claim of `count`, if its hand allows."""
    rows: list[tuple[float, ...]] = []
    for bluff, pad, hold_back, sizes in STYLES:
        size = sum(sizes[count - 1 :]) if is_limit else sizes[count - 1]
        true = (1 - bluff) * (1 if is_limit else 1 - pad)
        all_true = true if count == 1 else true * (1 - hold_back)
        rows.append((size, bluff * size, (1 - bluff) * pad, all_true, true * hold_back, 1 - bluff))
    return rows


@cache
def _by_way(count: int, is_limit: bool) -> list[tuple[float, ...]]:
    return list(zip(*_by_style(count, is_limit), strict=True))


class Kind(NamedTuple):
    """Plays of one kind are tallied together."""

    size: int  # 1, 2, or 3 for more.
    chose_rank: bool
    pile_is_large: bool


class Tally(NamedTuple):
    plays: int = 0
    known: float = 0.0  # Plays whose truth came out: by a reveal, or in a pile that was picked up.
    lies: float = 0.0
    expected_lies: float = 0.0  # Of the known plays, judging by the styles at the time.


class Habits(NamedTuple):
    """Never changed in place, so that a forecast can keep the habits that it was made from."""

    styles: Sequence[float] = PRIOR
    tallies: Mapping[Kind, Tally] = {}
    passes: int = 0
    count_lies: int = 0

    def tendencies(self, count: int, limit: int) -> list[float]:
        """The chance of taking each way to a claim of `count`, if the hand allows it."""
        return [sum(map(mul, self.styles, way)) for way in _by_way(min(count, 5), count >= limit)]

    def learn(
        self, count: int, limit: int, fits: Sequence[float], instead_of: Sequence[float] = ()
    ) -> "Habits":
        """Bayes' rule over the styles. `fits` is how well each way explains what was seen.

        `instead_of` takes back what was learnt from the same play when less was known of it.
        """
        styles = list(map(mul, self.styles, _likelihoods(count, limit, fits)))
        if instead_of:
            styles = list(map(truediv, styles, _likelihoods(count, limit, instead_of)))
        # A little of the prior is kept, as people change their ways.
        scale = 0.998 / sum(styles)
        styles = [w * scale + 0.002 * prior for w, prior in zip(styles, PRIOR, strict=True)]
        return Habits(styles, *self[1:])

    def add(self, kind: Kind, more: Tally) -> "Habits":
        old = self.tallies.get(kind)
        new = Tally._make(map(add, old, more)) if old else more
        return Habits(self.styles, {**self.tallies, kind: new}, *self[2:])


def _likelihoods(count: int, limit: int, fits: Sequence[float]) -> list[float]:
    f0, f1, f2, f3, f4, f5 = fits
    return [
        f0 * a + f1 * b + f2 * c + f3 * d + f4 * e + f5 * f + 1e-4
        for a, b, c, d, e, f in _by_style(min(count, 5), count >= limit)
    ]
