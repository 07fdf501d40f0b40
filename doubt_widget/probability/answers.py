"""How often one seat doubts, by the size of the claim and of the pile."""

from collections import Counter

from doubt_widget.probability.fitted_networks import saturate

LARGE_PILE = 5
RECENT = 0.3  # The weight of the latest answer in `lately`.


class Answers:
    """Tallies of one seat's answers. `lately` is from -1 for all accepts to 1 for all doubts."""

    def __init__(self) -> None:
        self._counts: Counter[tuple[int, bool, bool]] = Counter()
        self.lately = 0.0

    def add(self, count: int, pile_size: int, doubts: bool) -> None:
        """Note an answer to a claim of `count` cards, which made the pile `pile_size`."""
        self._counts[min(count, 3), pile_size >= LARGE_PILE, doubts] += 1
        self.lately += RECENT * ((1 if doubts else -1) - self.lately)

    def tallies(self, count: int, pile_size: int) -> list[list[int]]:
        """Accepts and doubts: of all claims, those of this size, on such a pile, and of both."""
        tallies = [[0, 0] for _ in range(4)]
        for (size, was_large, doubted), times in self._counts.items():
            same_size, same_pile = size == min(count, 3), was_large == (pile_size >= LARGE_PILE)
            applies = (True, same_size, same_pile, same_size and same_pile)
            for tally, does in zip(tallies, applies, strict=True):
                tally[doubted] += times * does
        return tallies


def answer_features(seats: list[Answers], count: int, pile_size: int) -> list[float]:
    """The pooled tallies of these seats as features: a doubt rate, and its evidence, for each."""
    by_seat = [answers.tallies(count, pile_size) for answers in seats]
    features = []
    for group in range(4):
        accepts = sum(tallies[group][False] for tallies in by_seat)
        doubts = sum(tallies[group][True] for tallies in by_seat)
        rate = (doubts + 0.3) / (doubts + accepts + 1)
        features += [rate, saturate(doubts, 2), saturate(accepts, 4)]
    return features
