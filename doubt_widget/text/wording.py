"""Numbers, cards, claims, lists and names in words. A card is given as its text: "QD" or "JK"."""

from collections.abc import Container, Iterable, Sequence
from typing import Literal, SupportsFloat

from doubt_widget.text.messages import N_, Nn_, _, ngettext, pgettext

JOKER = "JK"
SUIT_SYMBOLS = {"C": "♣", "D": "♦", "H": "♥", "S": "♠"}
SUIT_NAMES = {"C": N_("Clubs"), "D": N_("Diamonds"), "H": N_("Hearts"), "S": N_("Spades")}
# One and several of each rank, in the order of the ranks.
RANK_NAMES = {
    "A": Nn_("Ace", "Aces"),
    "2": Nn_("Two", "Twos"),
    "3": Nn_("Three", "Threes"),
    "4": Nn_("Four", "Fours"),
    "5": Nn_("Five", "Fives"),
    "6": Nn_("Six", "Sixes"),
    "7": Nn_("Seven", "Sevens"),
    "8": Nn_("Eight", "Eights"),
    "9": Nn_("Nine", "Nines"),
    "10": Nn_("Ten", "Tens"),
    "J": Nn_("Jack", "Jacks"),
    "Q": Nn_("Queen", "Queens"),
    "K": Nn_("King", "Kings"),
    JOKER: Nn_("Joker", "Jokers"),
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


class Word(str):
    """A translated word with other forms, which a field asks for by name.

    From the translation "dois|f=duas", `{number}` gives "dois" and `{number:f}` gives "duas".
    """

    forms: dict[str, str]

    def __format__(self, form: str) -> str:
        return self.forms.get(form, str(self))


def _word(translation: str) -> Word:
    plain, *others = translation.split("|")
    word = Word(plain)
    word.forms = dict(other.split("=") for other in others)
    return word


def percent(chance: SupportsFloat, places: int = 0) -> str:
    """A chance as a percentage, never rounded to a certainty that it is not."""
    value, least = 100 * float(chance), 10**-places
    if 0 < value < least:
        return _("under {number}%").format(number=decimal(least, places))
    if 100 - least < value < 100:
        return _("over {number}%").format(number=decimal(100 - least, places))
    return f"{decimal(value, places)}%"


def decimal(number: SupportsFloat, places: int = 1) -> str:
    """A number to so many places, with the language's decimal separator."""
    return f"{float(number):z.{places}f}".replace(".", pgettext("decimal separator", "."))


def thousands(number: int) -> str:
    """A whole number with the language's thousands separator, such as "12,000"."""
    return f"{number:,}".replace(",", pgettext("thousands separator", ","))


def number_word(number: int) -> Word:
    """A number up to ten as a word, with "no" for 0, and a larger one in digits."""
    return _word(_(_NUMBERS[number]) if 0 <= number < len(_NUMBERS) else str(number))


def plural(count: int, noun: str, *, commas: bool = False) -> str:
    """A count with its noun, such as "1 game" or "3 games", for texts that stay in English."""
    number = f"{count:,}" if commas else count
    return f"{number} {noun}" if count == 1 else f"{number} {noun}s"


def count_cards(count: int) -> str:
    """A number of cards in digits, such as "1 card" or "7 cards"."""
    return ngettext("{count} card", "{count} cards", count).format(count=count)


def rank_name(rank: str, count: int = 2) -> Word:
    """A rank's name, such as "Sevens", or "Seven" for a count of 1."""
    return _word(ngettext(*RANK_NAMES[rank], count))


def count_words(count: int, rank: str) -> str:
    """A claim as it is spoken: "two Sevens"."""
    name = rank_name(rank, count)
    number = format(number_word(count), name.forms.get("gender", ""))
    return _("{number} {rank}").format(number=number, rank=name)


def card_name(card: object) -> Word:
    """A card's name, such as "Queen of Diamonds". It has the forms that its rank has."""
    code = str(card)
    if code == JOKER:
        return rank_name(JOKER, 1)
    rank, suit = rank_name(code[:-1], 1), _(SUIT_NAMES[code[-1]])
    pattern = _("{rank} of {suit}")
    name = Word(pattern.format(rank=rank, suit=suit))
    name.forms = {form: pattern.format(rank=text, suit=suit) for form, text in rank.forms.items()}
    return name


def card_symbols(cards: Iterable[object]) -> str:
    """Cards as a player reads them: "7♠ Joker"."""
    return " ".join(
        rank_name(JOKER, 1) if code == JOKER else code[:-1] + SUIT_SYMBOLS[code[-1]]
        for code in map(str, cards)
    )


def listed(items: Sequence[str], joint: Literal["and", "or"]) -> str:
    """The items as a list in a sentence, such as "Ada, Bo and Cy"."""
    *others, last = items
    pair = _("{others} and {last}") if joint == "and" else _("{others} or {last}")
    return pair.format(others=", ".join(others), last=last) if others else last


def capitalised(text: str) -> str:
    """The text with a capital first. Unlike `str.capitalize`, it keeps other capitals."""
    return text[:1].upper() + text[1:]


def encodable(text: str) -> str:
    """The text with "?" for each lone surrogate, which a file name may hold and UTF-8 not."""
    return text.encode(errors="replace").decode()


def free_name(name: str, taken: Container[str], pattern: str = "{} ({})") -> str:
    """The name or, if that is taken, the first of "Ada (2)", "Ada (3)" ... that is not."""
    free, number = name, 1
    while free in taken:
        number += 1
        free = pattern.format(name, number)
    return free


def third_person(names: Sequence[str], seat: int) -> str:
    """What to call a seat that is not the reader's. A name like "You" would read as the reader."""
    is_pronoun = not names or names[seat].strip().casefold() in ("you", _("You").casefold())
    return _("Seat {number}").format(number=seat) if is_pronoun else names[seat]
