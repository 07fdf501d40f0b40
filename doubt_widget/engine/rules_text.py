"""The rules in words: How to play, the three lines of a welcome, and the note in Set up."""

from collections.abc import Mapping
from typing import Any

from doubt_widget.engine.cards import DECK, RANKS
from doubt_widget.text import (
    N_,
    _,
    capitalised,
    card_name,
    listed,
    ngettext,
    number_word,
    rank_name,
)
from doubt_widget.text.wording import SUIT_NAMES

# What the game is called, where, and the preset that is nearest.
NAMES = (
    ("Cheat, I Doubt It, BS", N_("Britain, the United States, Australia"), "cheat"),
    ("Desconfia", N_("Portugal"), "desconfia"),
    ("Duvido", N_("Brazil"), "desconfia"),
    ("Dubito", N_("Italy"), "dubito"),
    ("Verish' ne verish'", N_("Russia"), "verish"),
)
_HEADINGS = {
    "goal": N_("Goal"),
    "cards": N_("Cards"),
    "start": N_("Start"),
    "turn": N_("Your turn"),
    "doubting": N_("Doubting"),
    "after_doubt": N_("After a doubt"),
    "passing": N_("Passing"),
    "count_lies": N_("Lying about the count"),
    "discards": N_("Discarding"),
    "winning": N_("Winning"),
}
_RANK_ORDER = {
    "same": N_("Every play on a pile claims the same rank."),
    "up": N_("Each claim is one rank above the last, and {lowest} follow {highest}."),
    "down": N_("Each claim is one rank below the last, and {highest} follow {lowest}."),
    "up_or_down": N_(
        "Each claim is one rank above or below the last; {lowest} and {highest} are neighbours."
    ),
    "up_down_or_same": N_(
        "Each claim is the last rank again, or one above or below; "
        "{lowest} and {highest} are neighbours."
    ),
    "any": N_("You may claim any rank."),
}
_DOUBTERS = {
    "next": N_("Only the next player may doubt a play."),
    "anyone": N_(
        "Anyone may doubt a play. Players are asked clockwise, and the first doubt counts."
    ),
    "together": N_("Everyone decides in secret whether to doubt a play."),
}
_LEADER = {
    "winner": N_("Whoever was right plays next."),
    "taker": N_("Whoever took the pile plays next."),
    "next": N_("The player on the left of the one who was doubted plays next."),
    "after_taker": N_("The player on the left of the one who took the pile plays next."),
}
_WELCOME_RANK_ORDER = {
    "same": N_("Lay {cards} face down and claim the pile’s rank. You may lie."),
    "up": N_("Lay {cards} face down and claim the next rank up. You may lie."),
    "down": N_("Lay {cards} face down and claim the next rank down. You may lie."),
    "up_or_down": N_("Lay {cards} face down and claim one rank up or down. You may lie."),
    "up_down_or_same": N_("Lay {cards} face down and claim a nearby rank. You may lie."),
    "any": N_("Lay {cards} face down and claim any rank. You may lie."),
}
_NOTE_RANK_ORDER = {
    "same": N_("Everyone claims the same rank."),
    "up": N_("Each claim is the next rank up."),
    "down": N_("Each claim is the next rank down."),
    "up_or_down": N_("Each claim is one rank up or down."),
    "up_down_or_same": N_("Each claim is the same rank, or one up or down."),
    "any": N_("Any rank may be claimed."),
}
_NOTE_DOUBTERS = {
    "next": N_("The next player may doubt."),
    "anyone": N_("Anyone may doubt."),
    "together": N_("Several may doubt at once."),
}


def welcome(options: Mapping[str, Any]) -> list[str]:
    """Three lines for a newcomer: the aim, how to lay cards, and how to doubt."""
    cards = _("a card") if options["max_cards"] == 1 else _("cards")
    laying = _(_WELCOME_RANK_ORDER[options["rank_order"]]).format(cards=cards)
    doubting = (
        _("Doubt only the player before you; whoever is wrong takes the pile.")
        if options["doubters"] == "next"
        else _("Doubt anyone’s claim, and whoever is wrong takes the pile.")
    )
    aim = (
        _("Get rid of all your cards: the last to hold any loses.")
        if options["ending"] == "last_loses"
        else _("Be the first to get rid of all your cards.")
    )
    if options["discard_sets"]:
        aim += " " + _("Complete sets are discarded.")
    return [aim, laying, doubting]


def who_doubts(doubters: str) -> str:
    return _(_NOTE_DOUBTERS[doubters])


def note(options: Mapping[str, Any]) -> str:
    """A short paragraph on what marks these rules out, for Set up."""
    deck = len(options["deck_ranks"].split()) * len(options["deck_suits"])
    removed = ngettext(
        "{count} card is set aside unseen.",
        "{count} cards are set aside unseen.",
        options["removed"],
    )
    sentences = [
        deck < len(DECK) and _("Each deck has {count} cards.").format(count=deck),
        options["removed"] and removed.format(count=options["removed"]),
        options["max_cards"] == 1 and _("One card at a time."),
        _(_NOTE_RANK_ORDER[options["rank_order"]]),
        options["jokers"] and _("Jokers are wild."),
        options["passing"] and _("You may pass."),
        options["count_lies"] and _("You may lie about the count."),
        who_doubts(options["doubters"]),
        options["leader"] == "taker" and _("Whoever takes the pile leads."),
        options["discard_sets"] and _("Complete sets are discarded."),
        options["ending"] == "last_loses" and _("The last to hold cards loses."),
    ]
    return " ".join(sentence for sentence in sentences if isinstance(sentence, str))


def how_to_play(
    options: Mapping[str, Any], decks: int | None, is_short_deal: bool = False
) -> dict[str, tuple[str, str]]:
    """Headings with their sentences. `decks` is None where it depends on unknown players."""
    sections = {
        "goal": [_goal(options)],
        "cards": [
            *_cards(decks, options["jokers"]),
            *_short_pack(options),
            *[_("Only part of the pack is dealt, and the rest stays unseen.")] * is_short_deal,
            _("Suits do not matter in a claim."),
        ],
        "start": _start(options, decks, is_short_deal or options["removed"] > 0),
        "turn": _turn(options),
        "doubting": _doubting(options),
        "after_doubt": _leading(options),
    }
    if options["passing"]:
        sections["passing"] = _passing(options)
    if options["count_lies"] and options["max_cards"] != 1:
        sections["count_lies"] = [
            _("You may claim more or fewer cards than you lay, and that is a bluff too."),
            _("Hands and pile show the sizes that were announced until the pile is next cleared."),
        ]
    if options["discard_sets"]:
        sections["discards"] = _discarding(options)
    sections["winning"] = _winning(options)
    return {key: (_(_HEADINGS[key]), " ".join(sentences)) for key, sentences in sections.items()}


def _goal(options: Mapping[str, Any]) -> str:
    if options["ending"] == "last_loses":
        return _("Get rid of all your cards. The last to hold any loses.")
    return _("Be the first to get rid of all your cards.")


def _short_pack(options: Mapping[str, Any]) -> list[str]:
    """Sentences on the ranks and suits that a deck lacks, and on cards set aside unseen."""
    sentences, ranks, suits = [], options["deck_ranks"].split(), options["deck_suits"]
    missing = [rank for rank in RANKS if rank not in ranks]
    if len(missing) > len(ranks):
        names = listed([rank_name(rank) for rank in ranks], "and")
        sentences.append(_("A deck has only {kinds}.").format(kinds=names))
    elif missing:
        names = listed([rank_name(rank) for rank in missing], "or")
        sentences.append(_("A deck has no {kinds}.").format(kinds=names))
    if len(suits) < len(SUIT_NAMES):
        names = listed([_(SUIT_NAMES[suit]) for suit in suits], "and")
        sentences.append(
            ngettext("The only suit is {suits}.", "The suits are {suits}.", len(suits)).format(
                suits=names
            )
        )
    if removed := options["removed"]:
        sentence = ngettext(
            "One card is set aside unseen before the deal.",
            "{number} cards are set aside unseen before the deal.",
            removed,
        )
        sentences.append(capitalised(sentence.format(number=number_word(removed))))
    return sentences


def _discarding(options: Mapping[str, Any]) -> list[str]:
    """Sentences on discarding complete sets."""
    sentences = [
        _("After the deal or a taken pile, whoever holds every card of a rank shows them."),
        _("Those cards leave the game, and their rank can no longer be claimed."),
        _("The last rank left is never discarded."),
    ]
    if options["first_rank"]:
        sentences.append(_("If the first rank has gone, the game opens with the next one up."))
    return [*sentences, _("Discarding your last card puts you out, as playing it would.")]


def _winning(options: Mapping[str, Any]) -> list[str]:
    """Sentences on the last play and how the game ends."""
    if options["ending"] == "first_out":
        return [
            _("Your last play can be doubted too. You win if it is believed, or if it is true.")
        ]
    return [
        _("Your last play can be doubted too. You are out if it is believed, or if it is true."),
        _("The first out wins, and the rest play on for places until only one holds cards."),
    ]


def _cards(decks: int | None, jokers: int) -> list[str]:
    """Sentences on the number of decks and Jokers."""
    pack = _("One deck (two for five or more players)")
    if decks is not None:
        pack = ngettext("One deck", "{number} decks", decks).format(number=number_word(decks))
    if not jokers:
        return [capitalised(_("{decks}, without Jokers.").format(decks=pack))]
    sentence = ngettext("{decks} and one Joker.", "{decks} and {number} Jokers.", jokers)
    sentence = capitalised(sentence.format(decks=pack, number=number_word(jokers)))
    return [sentence, _("A Joker counts as any rank.")]


def _start(options: Mapping[str, Any], decks: int | None, has_cards_aside: bool) -> list[str]:
    """Sentences on who plays first, and with which rank."""
    starter, first_rank = options["starter"], options["first_rank"]
    is_in_deck = (
        starter[:-1] in options["deck_ranks"].split() and starter[-1] in options["deck_suits"]
    )
    copies = options["jokers"] if starter == "JK" else decks if is_in_deck else 0
    if copies == 0:
        who = _("The player on the dealer's left plays first.")
    elif copies == 1:
        who = _("Whoever holds the {card} plays first.").format(card=card_name(starter))
    else:
        who = _("Going round from the dealer's left, the first who holds the {card} plays first.")
        who = who.format(card=card_name(starter))
    if copies != 0 and has_cards_aside:
        who += " " + _("If nobody does, the player on the dealer's left plays first.")
    claim = _("That player chooses the rank.")
    if first_rank:
        claim = _("That player claims {ranks}.").format(ranks=rank_name(first_rank))
    return [who, claim, _("Play goes clockwise.")]


def _turn(options: Mapping[str, Any]) -> list[str]:
    """Sentences on how many cards a turn lays, and which rank it claims."""
    most = options["max_cards"]
    if most is None:
        lay = _("Lay one or more cards face down and claim their rank.")
    else:
        lay = ngettext(
            "Lay one card face down and claim its rank.",
            "Lay one to {number} cards face down and claim their rank.",
            most,
        ).format(number=number_word(most))
    bluff = _("You may lay any cards at all: that is the bluff.")
    ranks = [rank_name(rank) for rank in options["deck_ranks"].split()]
    order = _(_RANK_ORDER[options["rank_order"]]).format(lowest=ranks[0], highest=ranks[-1])
    return [lay, order, bluff]


def _doubting(options: Mapping[str, Any]) -> list[str]:
    """Sentences on who may doubt, and who then takes the pile."""
    outcome = (
        _("If it was true, the doubters share it.")
        if options["doubters"] == "together"
        else _("If it was true, the doubter takes it.")
    )
    reveal = _("A doubted play is revealed. If it was a bluff, its player takes the whole pile.")
    return [_(_DOUBTERS[options["doubters"]]), reveal, outcome]


def _leading(options: Mapping[str, Any]) -> list[str]:
    """Sentences on who leads after a doubt, and with which rank."""
    sentences = [_(_LEADER[options["leader"]])]
    if options["doubters"] == "together" and options["leader"] != "next":
        sentences.append(_("Among several doubters, that is the first clockwise."))
    if options["fresh_rank"] == "any" or options["rank_order"] == "any":
        return [*sentences, _("That player chooses any rank.")]
    if options["fresh_rank"] == "continue":
        return [*sentences, _("The ranks carry on from the last claim.")]
    after_truth = (
        _("After a wrong doubt the rank stays the same.")
        if options["rank_order"] == "same"
        else _("After a wrong doubt the ranks carry on.")
    )
    return [*sentences, _("After a caught bluff any rank may be chosen."), after_truth]


def _passing(options: Mapping[str, Any]) -> list[str]:
    """Sentences on passing, and on what follows when everyone has passed."""
    carries_on = options["fresh_rank"] == "continue" and options["rank_order"] != "any"
    return [
        _("You may pass instead of playing, except on an empty pile."),
        _("When everyone has passed in a row, the pile is set aside unseen."),
        _("The last to play leads, and carries the ranks on.")
        if carries_on
        else _("The last to play leads, and chooses any rank."),
    ]
