"""The names of ranks and cards in every language, for reading them as people type them."""

import unicodedata
from functools import cache
from typing import NamedTuple

from doubt_widget.text.messages import LANGUAGES, _, language
from doubt_widget.text.wording import JOKER, RANK_NAMES, SUIT_NAMES, rank_name


class Names(NamedTuple):
    """Codes such as "Q" and "QD", by their `folded` names."""

    ranks: dict[str, str]
    suits: dict[str, str]
    cards: dict[str, str]
    most_words: int


def folded(name: str) -> str:
    """The name without capitals or accents."""
    letters = unicodedata.normalize("NFKD", name.casefold())
    return "".join(letter for letter in letters if not unicodedata.combining(letter))


@cache
def typed_names() -> Names:
    """Tables from the folded names of ranks, suits and cards, in every language, to their codes."""
    ranks: dict[str, str] = {}
    suits: dict[str, str] = {}
    cards: dict[str, str] = {}
    for code in LANGUAGES:  # English is first, and keeps a name that two languages share.
        with language(code):
            suits = {folded(_(name)): suit for suit, name in SUIT_NAMES.items()} | suits
            for rank in RANK_NAMES:
                for count in (1, 2):
                    ranks.setdefault(folded(rank_name(rank, count)), rank)
                for name, card in _cards_of(rank).items():
                    cards.setdefault(folded(name), card)
    return Names(ranks, suits, cards, max(len(name.split()) for name in cards))


def _cards_of(rank: str) -> dict[str, str]:
    """The cards of a rank by their names, both as "Ten of Hearts" and as "10 of Hearts"."""
    if rank == JOKER:
        return {rank_name(JOKER, 1): JOKER}
    return {
        _("{rank} of {suit}").format(rank=name, suit=_(SUIT_NAMES[suit])): rank + suit
        for name in (rank, rank_name(rank, 1))
        for suit in SUIT_NAMES
    }
