"""What all the sparring partners do alike, and the hand helpers that they share."""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Sequence
from random import Random

from benchmarks.sparring.notes import Notes
from doubt_widget.engine import Accept, Action, Card, Claim, Doubt, Play, Rank, View


class Partner(ABC):
    """Doubts a last play, goes out when its whole hand is true, and leaves the rest to a style."""

    def __init__(self) -> None:
        self.notes = Notes()

    @abstractmethod
    def doubts(self, view: View, claim: Claim, rng: Random) -> bool:
        """Whether to doubt a claim that is not its player's last."""

    @abstractmethod
    def plays(self, view: View, rng: Random) -> Action:
        """What to do with a turn on which it cannot go out truthfully."""

    def __call__(self, view: View, rng: Random) -> Action:
        self.notes.update(view)
        if view.phase == "doubt" and view.claim is not None:
            return Doubt() if view.is_last_play or self.doubts(view, view.claim, rng) else Accept()
        rank = best_rank(view.hand, view.ranks)
        if matching(view.hand, rank) == len(view.hand) <= view.max_cards:
            return Play(view.hand, rank=rank)
        return self.plays(view, rng)


def of_rank(cards: Sequence[Card], rank: Rank) -> list[Card]:
    return [card for card in cards if card.rank == rank]


def jokers(cards: Sequence[Card]) -> list[Card]:
    return [card for card in cards if card.is_joker]


def matching(cards: Sequence[Card], rank: Rank) -> int:
    """How many of the cards would make a claim of this rank true."""
    return sum(card.rank == rank or card.is_joker for card in cards)


def best_rank(hand: Sequence[Card], ranks: Sequence[Rank]) -> Rank:
    """The allowed rank that the hand holds most of."""
    held = Counter(card.rank for card in hand)
    return max(ranks, key=held.__getitem__)


def spares(hand: Sequence[Card], rank: Rank) -> list[Card]:
    """The cards that would make the claim a bluff, those of the ranks held fewest of first."""
    held = Counter(card.rank for card in hand)
    others = [card for card in hand if card.rank != rank and not card.is_joker]
    return sorted(others, key=lambda card: held[card.rank])


def impossible(view: View, claim: Claim) -> bool:
    """Whether the claim needs more cards than there are outside this seat's hand."""
    return matching(view.hand, claim.rank) + claim.count > matching(view.pack, claim.rank)


def rivals_to_doubt(view: View) -> int:
    """How many seats may doubt each play. The more there are, the more it can be left to them."""
    return len(view.order.doubters(view.seat))


def plainly(view: View, rank: Rank) -> Play:
    """Every true card, else a Joker, else one spare."""
    cards = of_rank(view.hand, rank) or jokers(view.hand)[:1] or spares(view.hand, rank)[:1]
    return Play(cards[: view.max_cards], rank=rank)
