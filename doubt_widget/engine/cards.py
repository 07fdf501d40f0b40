"""Ranks and cards, and reading them as people type them.

There is one object for each rank and each card, so they compare by identity, which is fast.
"""

from __future__ import annotations

import re
from bisect import bisect_right
from collections.abc import Iterable, Iterator
from functools import cached_property, total_ordering
from itertools import product
from numbers import Integral
from operator import attrgetter
from typing import NoReturn, TypeAlias, TypeVar

from doubt_widget.errors import DoubtError, brief
from doubt_widget.text.typed_names import folded, typed_names
from doubt_widget.text.wording import RANK_NAMES, SUIT_NAMES, SUIT_SYMBOLS, card_name

T = TypeVar("T")


class _Frozen:
    __slots__ = ()

    def __setattr__(self, name: str, value: object) -> NoReturn:
        raise AttributeError(f"A {type(self).__name__} cannot be changed.")

    def __delattr__(self, name: str) -> NoReturn:
        raise AttributeError(f"A {type(self).__name__} cannot be changed.")


class Rank(_Frozen, str):
    """A rank. It equals and hashes as its text, and sorts from Ace to King, then Joker."""

    __slots__ = ("order", "plural", "word")
    order: int
    word: str
    plural: str

    def __new__(cls, text: str | int) -> Rank:
        return JOKER if text == "JK" else parse_rank(text)

    def __lt__(self, other: str) -> bool:
        return self.order < Rank(other).order

    def __le__(self, other: str) -> bool:
        return self.order <= Rank(other).order

    def __gt__(self, other: str) -> bool:
        return self.order > Rank(other).order

    def __ge__(self, other: str) -> bool:
        return self.order >= Rank(other).order

    def __reduce__(self) -> tuple[type[Rank], tuple[str]]:
        return Rank, (str(self),)


@total_ordering
class Card(_Frozen):
    """A card, such as `Card("QD")`. A Joker's rank is "JK", and its suit is ""."""

    __slots__ = ("_place", "is_joker", "order", "rank", "suit")
    rank: Rank
    suit: str
    is_joker: bool
    order: int

    def __new__(cls, text: str | Card) -> Card:
        return parse_card(text)

    @property
    def name(self) -> str:
        """The card in words: "Queen of Diamonds"."""
        return str(card_name(self))

    def __lt__(self, other: Card) -> bool:
        return self.order < other.order if isinstance(other, Card) else NotImplemented

    def __str__(self) -> str:
        return f"{self.rank}{self.suit}"

    __repr__ = __str__

    def __reduce__(self) -> tuple[type[Card], tuple[str]]:
        return Card, (str(self),)


Cards: TypeAlias = tuple[Card, ...]
CardsLike: TypeAlias = str | Card | Iterable[str | Card]


class Pack(tuple[Card, ...]):
    """All the cards of a game, sorted."""

    @cached_property
    def ranks(self) -> tuple[Rank, ...]:
        """The ranks that can be claimed."""
        ranks = tuple(dict.fromkeys(card.rank for card in self if not card.is_joker))
        return RANKS if ranks == RANKS else ranks  # The referee is quickest with RANKS itself.

    @cached_property
    def copies(self) -> int:
        """How many cards each rank has."""
        return (len(self) - self.jokers) // len(self.ranks)

    @cached_property
    def jokers(self) -> int:
        return self.count(JOKER_CARD)

    @cached_property
    def matching(self) -> int:
        """How many cards bear out a claim of any one rank: its own, and the Jokers."""
        return self.copies + self.jokers

    @cached_property
    def decks(self) -> int:
        return self.count(self[0])

    def ranks_without(self, discarded: Cards) -> tuple[Rank, ...]:
        """The ranks that are still in play."""
        if not discarded:
            return self.ranks
        gone = {card.rank for card in discarded}
        return tuple(rank for rank in self.ranks if rank not in gone)


def _filled(blank: T, **fields: object) -> T:
    for name, value in fields.items():
        object.__setattr__(blank, name, value)
    return blank


def _new_card(rank: Rank, suit: str, order: int) -> Card:
    card = object.__new__(Card)
    return _filled(card, rank=rank, suit=suit, is_joker=rank is JOKER, order=order, _place=order)


_ALL_RANKS = tuple(
    _filled(str.__new__(Rank, symbol), order=order, word=word, plural=plural)
    for order, (symbol, (word, plural)) in enumerate(RANK_NAMES.items())
)
RANKS, JOKER = _ALL_RANKS[:-1], _ALL_RANKS[-1]
DECK = tuple(
    _new_card(rank, suit, order) for order, (rank, suit) in enumerate(product(RANKS, SUIT_NAMES))
)
JOKER_CARD = _new_card(JOKER, "", len(DECK))

_TEXT = {card: str(card) for card in (*DECK, JOKER_CARD)}

# Only a Card has `_place`, so sorting by it also checks that each item is a card.
card_order = attrgetter("_place")

_RANK_SPELLINGS = {"t": RANKS[9]} | {
    spelling.lower(): rank
    for rank in RANKS
    for spelling in (rank, rank.word, rank.plural, str(rank.order + 1))
}
_CARD_SPELLINGS = dict.fromkeys(("jk", "joker", "🃏"), JOKER_CARD) | {
    f"{rank}{suit}".lower(): card
    for card in DECK
    for rank in (card.rank, card.rank.word, *(["T"] if card.rank == "10" else []))
    for suit in (card.suit, SUIT_SYMBOLS[card.suit], "♧♢♡♤"[card.order % 4])
}
_OF_SUIT = re.compile(r"(?<=\w) of ([cdhs])(?:lub|iamond|eart|pade)s?\b", re.IGNORECASE)
_EMOJI_STYLE = {0xFE0E: None, 0xFE0F: None}


def parse_rank(value: object) -> Rank:
    """The rank that `7`, "7", "seven", "Sevens" or "Setes" means."""
    if type(value) is Rank and value is not JOKER:
        return value
    is_number = isinstance(value, Integral) and 0 < int(value) <= len(RANKS)
    text = str(value).strip().lower() if is_number or isinstance(value, str) else ""
    if text in _RANK_SPELLINGS:
        return _RANK_SPELLINGS[text]
    code = typed_names().ranks.get(folded(text), "")
    # "AS" is the Ace of Spades, although "as" is a Portuguese Ace without its accent.
    if code in RANKS and str(value).strip() not in map(str, DECK):
        return _RANK_SPELLINGS[code.lower()]
    is_joker = JOKER in (code, text.upper())
    problem = "Joker is never a claim" if is_joker else f"{brief(value)} is not a rank"
    raise DoubtError(f"{problem}. The ranks are {', '.join(RANKS)}.")


def parse_cards(value: CardsLike) -> Cards:
    """The cards that "7s, qh", "Q♦" or a list of such means, in the order given."""
    if isinstance(value, Card):
        return (value,)
    if isinstance(value, str):
        text = _OF_SUIT.sub(r"\1", value.translate(_EMOJI_STYLE))
        words = re.findall(r"[^\s,;]+", text)
        try:
            return tuple(_CARD_SPELLINGS[word.lower()] for word in words)
        except KeyError:
            pass
        return tuple(_named_cards(words))
    if not isinstance(value, Iterable):
        raise _not_a_card(value)
    cards: list[Card] = []
    for item in value:
        if type(item) is Card:
            cards.append(item)
        elif isinstance(item, str):
            cards += parse_cards(item)
        else:
            raise _not_a_card(item)
    return tuple(cards)


def parse_sorted(value: CardsLike) -> Cards:
    """As `parse_cards`, but sorted, and quick when given cards already."""
    if type(value) is list or type(value) is tuple:
        try:
            return sort_cards(value)
        except AttributeError:  # Some are text.
            pass
    return sort_cards(parse_cards(value))


def parse_card(value: str | Card) -> Card:
    """The one card that "qd", "Q♦", "Queen of Diamonds" or "Dama de Ouros" means."""
    cards = parse_cards(value)
    if len(cards) != 1:
        raise _not_a_card(value)
    return cards[0]


def _named_cards(words: list[str]) -> Iterator[Card]:
    """Read the cards that a text names. The longest name counts: "as de copas" is not "AS"."""
    names, start = typed_names(), 0
    while start < len(words):
        for end in range(start + names.most_words, start, -1):
            if code := names.cards.get(folded(" ".join(words[start:end]))):
                break
        card = _CARD_SPELLINGS.get((code or words[start]).lower())
        if card is None:
            raise _not_a_card(words[start])
        yield card
        start = end


def _not_a_card(value: object) -> DoubtError:
    return DoubtError(
        f"{brief(value)} is not a card. Write a rank (A, 2 to 10, J, Q, K) and a suit "
        '(C, D, H, S), like "QD" or "10H", or "JK" for a Joker.'
    )


def sort_cards(cards: Iterable[Card]) -> Cards:
    ordered = [*cards]
    ordered.sort(key=card_order)  # A good deal quicker than sorted(), for so few.
    return tuple(ordered)


def without(cards: Cards, others: Iterable[Card]) -> Cards:
    """Sorted `cards`, less those of `others` that are among them."""
    rest = [*cards]
    for card in others:
        at = bisect_right(rest, card.order, key=card_order) - 1
        if rest and rest[at] is card:
            del rest[at]
    return tuple(rest)


def cards_text(cards: Iterable[Card]) -> str:
    return " ".join(map(_TEXT.__getitem__, cards))


def matching_cards(cards: Iterable[Card], rank: Rank) -> list[Card]:
    """The cards that make a claim of `rank` true: those of that rank, and Jokers."""
    return [card for card in cards if card.rank is rank or card.is_joker]


def is_truthful(cards: Cards, rank: str, count: int) -> bool:
    """Whether there are `count` cards, each of the rank or a Joker."""
    claimed = parse_rank(rank)
    for card in cards:
        if card.rank is not claimed and not card.is_joker:
            return False
    return len(cards) == count
