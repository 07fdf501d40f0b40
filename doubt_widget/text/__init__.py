"""Wording for chances, claims and lists, and the translation of what players read."""

from doubt_widget.text.messages import (
    LANGUAGES,
    N_,
    Messages,
    _,
    browser_messages,
    checked_language,
    closest_language,
    current_language,
    language,
    ngettext,
    pgettext,
)
from doubt_widget.text.wording import (
    SUIT_SYMBOLS,
    capitalised,
    card_name,
    card_symbols,
    count_cards,
    count_words,
    decimal,
    encodable,
    free_name,
    listed,
    number_word,
    percent,
    plural,
    rank_name,
    third_person,
    thousands,
)
