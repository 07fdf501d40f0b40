"""The values that each option of the rules can take, read as people type them."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Collection, Iterable, Mapping
from typing import Any

from doubt_widget.engine.cards import (
    RANKS,
    parse_card,
    parse_rank,
)
from doubt_widget.engine.turn_order import RANK_STEPS
from doubt_widget.errors import RulesError, brief, checked_flag, raising, whole_number
from doubt_widget.text.typed_names import folded, typed_names
from doubt_widget.text.wording import SUIT_NAMES, SUIT_SYMBOLS

_SUIT = r"(?:club|diamond|heart|spade)s?|(?=[a-z]{4})[a-z]*[abe-gi-rt-z][a-z]*|[^\s,;\ufe0e\ufe0f]"

CHOICES: Mapping[str, tuple[str, ...]] = {
    "rank_order": tuple(RANK_STEPS),
    "doubters": ("next", "anyone", "together"),
    "leader": ("winner", "taker", "next", "after_taker"),
    "fresh_rank": ("any", "continue", "any_unless_true"),
    "ending": ("first_out", "last_loses"),
}


def keyword(value: object) -> str:
    text = value if isinstance(value, str) else ""
    return text.strip().lower().replace("-", "_").replace(" ", "_").rstrip("'’")


def checked_option(name: str, value: Any) -> object:
    """An option's value in its standard form. One that it cannot take raises RulesError."""
    if name in CHOICES:
        if keyword(value) in CHOICES[name]:
            return keyword(value)
        raise RulesError(f"{name} must be one of {', '.join(CHOICES[name])}, not {brief(value)}.")
    if value is None and name in ("decks", "max_cards", "first_rank"):
        return None
    match name:
        case "decks":
            return whole_number(value, "decks, unless None,", 1, 4, RulesError)
        case "jokers" | "removed":
            return whole_number(value, name, 0, 4, RulesError)
        case "deck_ranks":
            with raising(RulesError, 'deck_ranks must be 2 to 13 ranks, like "A 2 3 J Q K": '):
                ranks = RANKS if value is None else map(parse_rank, _items(value, r"[^\s,;]+"))
                return " ".join(_distinct(ranks, RANKS, least=2))
        case "deck_suits":
            with raising(RulesError, 'deck_suits must be 1 to 4 of C, D, H and S, like "CD": '):
                suits = list(SUIT_NAMES) if value is None else map(_suit, _items(value, _SUIT))
                return "".join(_distinct(suits, SUIT_NAMES, least=1))
        case "max_cards":
            return whole_number(value, "max_cards, unless None,", 1, None, RulesError)
        case "first_rank":
            with raising(RulesError, "first_rank must be a rank or None: "):
                return parse_rank(value)
        case "starter":
            with raising(RulesError, 'starter must be a card or "dealer_left": '):
                return "dealer_left" if keyword(value) == "dealer_left" else str(parse_card(value))
    return checked_flag(value, name, RulesError)


def _items(value: object, pattern: str) -> list[object]:
    """The items of a list, or those that `pattern` finds in a text."""
    if isinstance(value, str):
        return re.findall(pattern, value, re.IGNORECASE)
    if not isinstance(value, Collection):
        raise RulesError(f"{brief(value)} is neither text nor a list.")
    return list(value)


def _suit(value: object) -> str:
    """A suit's letter, from its letter, its symbol or its name in any language."""
    for suit, name in SUIT_NAMES.items():
        if str(value).capitalize() in (suit, name, name[:-1], SUIT_SYMBOLS[suit]):
            return suit
    if translated := typed_names().suits.get(folded(str(value))):
        return translated
    raise RulesError(f"{brief(value)} is not a suit.")


def _distinct(given: Iterable[str], order: Iterable[str], least: int) -> list[str]:
    """The given items, sorted as in `order`. A repeat, or fewer than `least`, raises."""
    times = Counter(given)
    if repeated := [item for item in times if times[item] > 1]:
        raise RulesError(f"{repeated[0]} is there twice. For more cards, raise decks.")
    if len(times) < least:
        raise RulesError(f"it has {len(times)}.")
    return [item for item in order if item in times]
