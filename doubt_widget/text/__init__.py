"""The one way to word a chance, a claim or a list, and the marks on what a player reads."""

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
