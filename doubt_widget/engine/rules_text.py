"""How to play, worded from the rules in force."""

from __future__ import annotations

from typing import TYPE_CHECKING

from doubt_widget.engine.cards import Card, Rank, number_word

if TYPE_CHECKING:
    from doubt_widget.engine.rules import Rules

_RANK_ORDER = {
    "same": "Every play on a pile claims the same rank.",
    "up": "Each claim is one rank above the last, and Aces follow Kings.",
    "down": "Each claim is one rank below the last, and Kings follow Aces.",
    "up_or_down": "Each claim is one rank above or below the last; Aces and Kings are neighbours.",
    "up_down_or_same": (
        "Each claim is the last rank again, or one above or below; Aces and Kings are neighbours."
    ),
    "any": "You may claim any rank.",
}
_DOUBTERS = {
    "next": "Only the next player may doubt a play.",
    "anyone": "Anyone may doubt a play. Players are asked clockwise, and the first doubt counts.",
    "together": "Everyone decides in secret whether to doubt a play.",
}
_LEADER = {
    "winner": "Whoever was right plays next",
    "taker": "Whoever took the pile plays next",
    "next": "The player on the left of the one who was doubted plays next",
}
_FRESH_RANK = {
    "any": ", and chooses any rank.",
    "continue": ", and the ranks carry on from the last claim.",
    "any_unless_true": (
        ". After a caught bluff any rank may be chosen; after a wrong doubt the ranks carry on."
    ),
}


def how_to_play(rules: Rules, players: int | None) -> list[tuple[str, str]]:
    sections = [
        ("Goal", "Be the first to get rid of all your cards."),
        ("Cards", _cards(rules, players)),
        ("Start", _start(rules)),
        ("Your turn", _turn(rules)),
        ("Doubting", _doubting(rules)),
        ("After a doubt", _LEADER[rules.leader] + _FRESH_RANK[rules.fresh_rank]),
    ]
    if rules.passing:
        rank = "carries the ranks on" if rules.fresh_rank == "continue" else "chooses any rank"
        passing = (
            "You may pass instead of playing, except on an empty pile. When everyone has passed "
            f"in a row, the pile is set aside unseen, and the last to play leads and {rank}."
        )
        sections.append(("Passing", passing))
    if rules.count_lies and rules.max_cards != 1:
        counting = (
            "You may claim more or fewer cards than you lay, and that is a bluff too. "
            "Hands and pile show the sizes that were announced until the pile is next cleared."
        )
        sections.append(("Lying about the count", counting))
    winning = "Your last play can be doubted too. You win if it is believed, or if it is true."
    return [*sections, ("Winning", winning)]


def _cards(rules: Rules, players: int | None) -> str:
    if players is None and rules.decks is None:
        decks = "One deck (two for five or more players)"
    else:
        count = rules.decks_for(players or 0)
        decks = "One deck" if count == 1 else f"{number_word(count).title()} decks"
    if not rules.jokers:
        return f"{decks}, without Jokers. Suits do not matter in a claim."
    jokers = "one Joker" if rules.jokers == 1 else f"{number_word(rules.jokers)} Jokers"
    return f"{decks} and {jokers}. A Joker counts as any rank. Suits do not matter in a claim."


def _start(rules: Rules) -> str:
    who = (
        "The player on the dealer's left"
        if rules.starter == "dealer_left"
        else f"Whoever holds the {Card(rules.starter).name}"
    )
    claim = f"claims {Rank(rules.first_rank).plural}" if rules.first_rank else "chooses the rank"
    return f"{who} plays first, and {claim}. Play goes clockwise."


def _turn(rules: Rules) -> str:
    if rules.max_cards == 1:
        lay = "Lay one card face down and claim its rank."
    else:
        most = "or more" if rules.max_cards is None else f"to {number_word(rules.max_cards)}"
        lay = f"Lay one {most} cards face down and claim their rank."
    return f"{lay} {_RANK_ORDER[rules.rank_order]} You may lay any cards at all: that is the bluff."


def _doubting(rules: Rules) -> str:
    wrong = "the doubters share it" if rules.doubters == "together" else "the doubter takes it"
    return (
        f"{_DOUBTERS[rules.doubters]} The latest play is then revealed. "
        f"If it was a bluff, its player takes the whole pile; if it was true, {wrong}."
    )
