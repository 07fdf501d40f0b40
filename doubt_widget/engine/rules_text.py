"""How to play, worded from the options in force."""

from collections.abc import Mapping
from typing import Any

from doubt_widget.text import N_, _, capitalised, card_name, ngettext, number_word, rank_name

_HEADINGS = {
    "goal": N_("Goal"),
    "cards": N_("Cards"),
    "start": N_("Start"),
    "turn": N_("Your turn"),
    "doubting": N_("Doubting"),
    "after_doubt": N_("After a doubt"),
    "passing": N_("Passing"),
    "count_lies": N_("Lying about the count"),
    "winning": N_("Winning"),
}
_RANK_ORDER = {
    "same": N_("Every play on a pile claims the same rank."),
    "up": N_("Each claim is one rank above the last, and Aces follow Kings."),
    "down": N_("Each claim is one rank below the last, and Kings follow Aces."),
    "up_or_down": N_(
        "Each claim is one rank above or below the last; Aces and Kings are neighbours."
    ),
    "up_down_or_same": N_(
        "Each claim is the last rank again, or one above or below; Aces and Kings are neighbours."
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
}


def how_to_play(options: Mapping[str, Any], decks: int | None) -> dict[str, tuple[str, str]]:
    """Headings with their sentences. `decks` is None where it depends on unknown players."""
    sections = {
        "goal": [_("Be the first to get rid of all your cards.")],
        "cards": [*_cards(decks, options["jokers"]), _("Suits do not matter in a claim.")],
        "start": _start(options, decks),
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
    sections["winning"] = [
        _("Your last play can be doubted too. You win if it is believed, or if it is true.")
    ]
    return {key: (_(_HEADINGS[key]), " ".join(sentences)) for key, sentences in sections.items()}


def _cards(decks: int | None, jokers: int) -> list[str]:
    pack = _("One deck (two for five or more players)")
    if decks is not None:
        pack = ngettext("One deck", "{number} decks", decks).format(number=number_word(decks))
    if not jokers:
        return [capitalised(_("{decks}, without Jokers.").format(decks=pack))]
    sentence = ngettext("{decks} and one Joker.", "{decks} and {number} Jokers.", jokers)
    sentence = capitalised(sentence.format(decks=pack, number=number_word(jokers)))
    return [sentence, _("A Joker counts as any rank.")]


def _start(options: Mapping[str, Any], decks: int | None) -> list[str]:
    starter, first_rank = options["starter"], options["first_rank"]
    copies = options["jokers"] if starter == "JK" else decks
    if starter == "dealer_left" or copies == 0:
        who = _("The player on the dealer's left plays first.")
    elif copies == 1:
        who = _("Whoever holds the {card} plays first.").format(card=card_name(starter))
    else:
        who = _("Going round from the dealer's left, the first who holds the {card} plays first.")
        who = who.format(card=card_name(starter))
    claim = _("That player chooses the rank.")
    if first_rank:
        claim = _("That player claims {ranks}.").format(ranks=rank_name(first_rank))
    return [who, claim, _("Play goes clockwise.")]


def _turn(options: Mapping[str, Any]) -> list[str]:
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
    return [lay, _(_RANK_ORDER[options["rank_order"]]), bluff]


def _doubting(options: Mapping[str, Any]) -> list[str]:
    outcome = (
        _("If it was true, the doubters share it.")
        if options["doubters"] == "together"
        else _("If it was true, the doubter takes it.")
    )
    reveal = _(
        "A doubted play is revealed. If it was a bluff, its player takes the whole pile."
    )
    return [_(_DOUBTERS[options["doubters"]]), reveal, outcome]


def _leading(options: Mapping[str, Any]) -> list[str]:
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
    carries_on = options["fresh_rank"] == "continue" and options["rank_order"] != "any"
    return [
        _("You may pass instead of playing, except on an empty pile."),
        _("When everyone has passed in a row, the pile is set aside unseen."),
        _("The last to play leads, and carries the ranks on.")
        if carries_on
        else _("The last to play leads, and chooses any rank."),
    ]
