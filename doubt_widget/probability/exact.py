"""The exact chances that a hand dealt at random holds some number of matching cards."""

from collections.abc import Iterable
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from math import comb

from doubt_widget.errors import DoubtError
from doubt_widget.probability.argument_checks import card_count


@dataclass(frozen=True)
class Draw:
    """A hand of `hand_size` cards dealt at random from `unseen` cards, of which `matching` match.

    `known` more matching cards are certainly in the hand, and are in none of the other numbers.
    """

    hand_size: int
    matching: int
    unseen: int
    known: int = 0

    def __post_init__(self) -> None:
        for name in ("hand_size", "matching", "unseen", "known"):
            object.__setattr__(self, name, card_count(getattr(self, name), name))
        for name in ("hand_size", "matching"):
            if getattr(self, name) > self.unseen:
                raise DoubtError(
                    f"{name}={getattr(self, name)} is more than the {self.unseen} unseen cards "
                    f"that include them. Pass a {name} from 0 to {self.unseen}."
                )

    def distribution(self) -> tuple[Fraction, ...]:
        """The chance of holding exactly 0, 1, 2 ... matching cards."""
        hands = comb(self.unseen, self.hand_size)
        return (Fraction(0),) * self.known + tuple(Fraction(ways, hands) for ways in self._ways())

    def at_least(self, count: int) -> Fraction:
        """The chance of holding `count` or more matching cards."""
        needed = max(0, card_count(count, "count") - self.known)
        return Fraction(sum(self._ways()[needed:]), comb(self.unseen, self.hand_size))

    def _ways(self) -> list[int]:
        return ways_to_hold(self.hand_size, self.matching, self.unseen)


def ways_to_hold(hand_size: int, matching: int, unseen: int) -> list[int]:
    """How many of the possible hands hold exactly 0, 1, 2 ... of the matching cards."""
    return [
        comb(matching, held) * comb(unseen - matching, hand_size - held)
        for held in range(min(matching, hand_size) + 1)
    ]


@lru_cache(maxsize=100_000)
def at_least(count: int, hand_size: int, matching: int, unseen: int) -> float:
    """`chance_to_hold` as a float and unchecked, for the inner loops of the odds and the bots."""
    ways = ways_to_hold(hand_size, matching, unseen)
    return sum(ways[max(0, count) :]) / sum(ways)


def count_chances(chances: Iterable[float]) -> list[float]:
    """The chance that exactly 0, 1, 2 ... of some independent events happen."""
    counts = [1.0]
    for chance in chances:
        carried = 0.0
        if chance > 1e-6:
            for n, before in enumerate(counts):
                counts[n] = before - before * chance + carried
                carried = before * chance
        counts.append(carried)
    return counts


def chance_to_hold(count: int, hand_size: int, matching: int, unseen: int) -> Fraction:
    """The chance that a random hand holds `count` or more of the `matching` cards.

    The hand has `hand_size` cards, dealt from `unseen` cards that include the matching ones.
    """
    return Draw(hand_size, matching, unseen).at_least(count)


def matching_distribution(hand_size: int, matching: int, unseen: int) -> tuple[Fraction, ...]:
    """The chance that a random hand holds exactly 0, 1, 2 ... of the `matching` cards."""
    return Draw(hand_size, matching, unseen).distribution()
