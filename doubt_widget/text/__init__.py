"""The one way to word a chance, a claim or a list, and the marks on what a player reads."""

from doubt_widget.text.messages import N_, _, ngettext, pgettext
from doubt_widget.text.wording import (
    capitalised,
    card_name,
    card_symbols,
    count_cards,
    count_words,
    decimal,
    listed,
    number_word,
    percent,
    plural,
    rank_name,
    third_person,
)

__all__ = [
    "N_",
    "_",
    "capitalised",
    "card_name",
    "card_symbols",
    "count_cards",
    "count_words",
    "decimal",
    "listed",
    "ngettext",
    "number_word",
    "percent",
    "pgettext",
    "plural",
    "rank_name",
    "third_person",
]
