"""A family of players who lie by calculation rather than by habit."""

from collections.abc import Iterator
from random import Random

from doubt_widget.bots import Bot
from doubt_widget.bots.tactics import best_rank, spare_cards, true_cards
from doubt_widget.engine import Action, Card, Pass, Play, Rank, View, is_truthful
from doubt_widget.probability.player_record import RecordKeeper


class Weigher:
    """Makes the play that it values most, by tastes drawn at random. `doubter` answers for it."""

    def __init__(self, rng: Random, doubter: Bot) -> None:
        self._doubter = doubter
        self._fear = rng.lognormvariate(-0.2, 0.7)  # The worth of a card picked up, in cards shed.
        self._shame = rng.choice((0.0, rng.uniform(0, 2)))
        self._bait = rng.choice((0.0, rng.uniform(0, 0.5)))  # Per card that a wrong doubter takes.
        self._suspicion = rng.uniform(0, 0.25)  # What each claimed card adds to a doubt's chance.
        self._urgency = rng.choice((0.0, rng.uniform(0, 1.5)))
        self._noise = rng.choice((0.0, 0.0, 0.2, 0.6))
        self._largest = rng.choice((2, 3, 3, 4))
        self._pads = rng.random() < 0.6
        self._records = RecordKeeper()

    def __call__(self, view: View, rng: Random) -> Action:
        if view.phase == "doubt":
            return self._doubter(view, rng)
        doubt_rate = self._records.update(view).record(view.order.next(view.seat)).doubt_rate
        rank = best_rank(view, rng)
        worth, cards = max(
            (self._worth(view, cards, rank, doubt_rate) + rng.gauss(0, self._noise), cards)
            for cards in self._options(view, rank)
        )
        return Pass() if view.may_pass and worth < 0 else Play(cards, rank)

    def _options(self, view: View, rank: Rank) -> Iterator[list[Card]]:
        true, spares = true_cards(view, rank), spare_cards(view, rank)
        if true:
            yield true
        for size in range(1, min(self._largest, view.max_cards) + 1):
            kept = true if self._pads and len(true) < size else []
            if spares:
                yield kept + spares[: size - len(kept)]

    def _worth(self, view: View, cards: list[Card], rank: Rank, doubt_rate: float) -> float:
        size, left = len(cards), len(view.hand) - len(cards)
        doubted = min(1.0, doubt_rate + self._suspicion * (size - 1)) if left else 1.0
        shed = size * (1 + self._urgency * (min(view.hand_sizes) < 4)) + 100 * (not left)
        at_stake = view.pile_size + size
        if is_truthful(tuple(cards), rank, size):
            return shed + self._bait * doubted * at_stake
        return (1 - doubted) * shed - doubted * at_stake * self._fear - self._shame
