"""Positions for the lessons, in which only a few of the cards matter."""

from collections import Counter
from itertools import islice
from random import Random

from doubt_widget.engine import Claim, Game, as_rules, parse_cards

NAMES = ("You", "West", "North", "East")
ONE_ACE = "AS 2D 2H 3C 5H 5S 7D 8C 9H 10C JD KC KH"


def east_claims(
    rules: str,
    hand: str,
    play: str,
    rank: str,
    *,
    sizes: tuple[int, int, int],
    under: int = 0,
) -> Game:
    """A game in which you hold `hand`, and are the first to be asked about East's `play`.

    West, North and East keep `sizes` cards, and `under` more lie beneath the play. The other
    cards of the claimed rank go to West.
    """
    laid = parse_cards(play)
    rest = list((Counter(as_rules(rules).pack(4)) - Counter(parse_cards(hand) + laid)).elements())
    Random(hand).shuffle(rest)
    cards = iter(sorted(rest, key=lambda card: card.rank != rank))
    hands = [parse_cards(hand), *(tuple(islice(cards, size)) for size in sizes)]
    pile, claim = (*islice(cards, under), *laid), Claim(3, rank, len(laid))
    return Game.from_hands(hands, rules, pile=pile, claim=claim, names=NAMES)
