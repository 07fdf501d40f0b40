"""What to say before a deal, about rules that work out badly or oddly among so many players."""

from __future__ import annotations

from doubt_widget.engine import HOUSE_RULES, Rules
from doubt_widget.engine.opening import dealable
from doubt_widget.match import protocol
from doubt_widget.text import _, ngettext, number_word

MEND = "taker_leads"
# With fewer cards each, bots finish such games. A game for places leaves its last two more.
LARGE_HAND, LARGE_HAND_FOR_PLACES = 10, 8


def endless_warning(
    rules: Rules, players: int, hand_size: int | None = None
) -> protocol.RulesWarning | None:
    """A warning that such games often never end, with a house rule that mends it; or else None."""
    if not is_often_endless(rules, players, hand_size):
        return None
    text = _(
        "With these rules and players a game often never ends, since each player keeps having to "
        "claim the same few ranks."
    )
    rule = HOUSE_RULES[MEND]
    title = _("Add “{rule}”").format(rule=_(rule.title))
    return {"text": text, "mend": {"key": MEND, "title": title, "text": _(rule.sentence)}}


def is_often_endless(rules: Rules, players: int, hand_size: int | None = None) -> bool:
    """Whether the ranks come round to the same seats for ever, and the hands are large.

    A seat then never gets to claim most of its cards truly, and players who count catch it.
    """
    shifts_the_turn = rules.passing or rules.discard_sets or rules.leader == "taker"
    if shifts_the_turn or rules.fresh_rank != "continue":
        return False
    ranks, is_for_places = len(rules.pack(players).ranks), rules.ending == "last_loses"
    hand = hand_size or dealable(rules, players) // players
    ends_with_two = (players == 2 and hand >= LARGE_HAND) or (
        is_for_places and players > 2 and hand >= LARGE_HAND_FOR_PLACES
    )
    if ends_with_two and ranks % 2 == 0:
        return rules.rank_order in ("up", "down", "up_or_down")
    return rules.rank_order in ("up", "down") and ranks % players == 0 and hand >= LARGE_HAND


def house_rule_notes(rules: Rules, players: int) -> dict[str, str]:
    """For each house rule whose title is not the whole truth with this pack, a sentence more."""
    pack = rules.pack(players)
    if pack.copies == 4:
        return {}
    text = ngettext(
        "With this deck, that takes {copies} of a kind.",
        "With {number} decks, that takes {copies} of a kind.",
        pack.decks,
    )
    filled = text.format(number=number_word(pack.decks), copies=number_word(pack.copies))
    return {"discard_sets": filled}
