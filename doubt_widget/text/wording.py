"""Numbers, cards, claims, lists and names in words. A card is given as its text: "QD" or "JK"."""

from collections.abc import Iterable, Sequence
from typing import Literal, SupportsFloat

from doubt_widget.text.messages import N_, _, ngettext

JOKER = "JK"
SUIT_SYMBOLS = {"C": "♣", "D": "♦", "H": "♥", "S": "♠"}
SUIT_NAMES = {"C": N_("Clubs"), "D": N_("Diamonds"), "H": N_("Hearts"), "S": N_("Spades")}
# One and several of each rank, in the order of the ranks.
RANK_NAMES = {
    "A": (N_("Ace"), N_("Aces")),
    "2": (N_("Two"), N_("Twos")),
    "3": (N_("Three"), N_("Threes")),
    "4": (N_("Four"), N_("Fours")),
    "5": (N_("Five"), N_("Fives")),
    "6": (N_("Six"), N_("Sixes")),
    "7": (N_("Seven"), N_("Sevens")),
    "8": (N_("Eight"), N_("Eights")),
    "9": (N_("Nine"), N_("Nines")),
    "10": (N_("Ten"), N_("Tens")),
    "J": (N_("Jack"), N_("Jacks")),
    "Q": (N_("Queen"), N_("Queens")),
    "K": (N_("King"), N_("Kings")),
    JOKER: (N_("Joker"), N_("Jokers")),
}
_NUMBERS = (
    N_("no"),
    N_("one"),
    N_("two"),
    N_("three"),
    N_("four"),
    N_("five"),
    N_("six"),
    N_("seven"),
    N_("eight"),
    N_("nine"),
    N_("ten"),
)


def percent(chance: SupportsFloat, places: int = 0) -> str:
    """A chance as a percentage, never rounded to a certainty that it is not."""
    value, least = 100 * float(chance), 10**-places
    if 0 < value < least:
        return _("under {number}%").format(number=decimal(least, places))
    if 100 - least < value < 100:
        return _("over {number}%").format(number=decimal(100 - least, places))
    return f"{decimal(value, places)}%"


def decimal(number: SupportsFloat, places: int = 1) -> str:
    return f"{float(number):z.{places}f}"


def number_word(number: int) -> str:
    return _(_NUMBERS[number]) if 0 <= number < len(_NUMBERS) else str(number)


def plural(count: int, noun: str, *, commas: bool = False) -> str:
    """Such as "1 game" or "3 games", for texts that stay in English."""
    number = f"{count:,}" if commas else count
    return f"{number} {noun}" if count == 1 else f"{number} {noun}s"


def count_cards(count: int) -> str:
    """A size as it is written: "1 card", "7 cards"."""
    return ngettext("{count} card", "{count} cards", count).format(count=count)


def rank_name(rank: str, count: int = 2) -> str:
    """Such as "Sevens", or "Seven" for a count of 1."""
    return _(RANK_NAMES[rank][count != 1])


def count_words(count: int, rank: str) -> str:
    """A claim as it is spoken: "two Sevens"."""
    return f"{number_word(count)} {rank_name(rank, count)}"


def card_name(card: object) -> str:
    """Such as "Queen of Diamonds"."""
    code = str(card)
    if code == JOKER:
        return rank_name(JOKER, 1)
    return _("{rank} of {suit}").format(rank=rank_name(code[:-1], 1), suit=_(SUIT_NAMES[code[-1]]))


def card_symbols(cards: Iterable[object]) -> str:
    """Cards as a player reads them: "7♠ Joker"."""
    return " ".join(
        rank_name(JOKER, 1) if code == JOKER else code[:-1] + SUIT_SYMBOLS[code[-1]]
        for code in map(str, cards)
    )


def listed(items: Sequence[str], joint: Literal["and", "or"]) -> str:
    *others, last = items
    pair = _("{others} and {last}") if joint == "and" else _("{others} or {last}")
    return pair.format(others=", ".join(others), last=last) if others else last


def capitalised(text: str) -> str:
    """With a capital first, and the capitals of ranks and names left alone."""
    return text[:1].upper() + text[1:]


def third_person(names: Sequence[str], seat: int) -> str:
    """What to call a seat that is not the reader's. A name like "You" would read as the reader."""
    is_pronoun = not names or names[seat].strip().casefold() in ("you", _("You").casefold())
    return _("Seat {number}").format(number=seat) if is_pronoun else names[seat]
