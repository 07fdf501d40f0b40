"""The house rules: each is a name for some options."""

from __future__ import annotations

from collections.abc import Mapping
from types import MappingProxyType
from typing import NamedTuple

from doubt_widget.text import N_

FORTY = "A 2 3 4 5 6 7 J Q K"


class HouseRule(NamedTuple):
    """A named set of options."""

    title: str
    sentence: str
    options: Mapping[str, object]


HOUSE_RULES: Mapping[str, HouseRule] = MappingProxyType(
    {
        "count_lies": HouseRule(
            N_("Lie about the count"),
            N_("You may lay more or fewer cards than you claim."),
            {"count_lies": True},
        ),
        "passing": HouseRule(
            N_("Passing"),
            N_("You may pass instead of playing; when everyone has passed, the pile is set aside."),
            {"passing": True},
        ),
        "taker_leads": HouseRule(
            N_("Whoever takes the pile leads any rank"),
            N_("After a doubt, the one who picks up the pile plays next and chooses the rank."),
            {"leader": "taker", "fresh_rank": "any"},
        ),
        "together": HouseRule(
            N_("Several may doubt at once"),
            N_("Everyone answers in secret, and wrong doubters share the pile."),
            {"doubters": "together"},
        ),
        "wild_jokers": HouseRule(
            N_("Wild Jokers"),
            N_("Two Jokers are in the pack, and count as any rank."),
            {"jokers": 2},
        ),
        "up_or_down": HouseRule(
            N_("Up or down"),
            N_("Each claim is one rank above or below the last."),
            {"rank_order": "up_or_down"},
        ),
        "same_rank": HouseRule(
            N_("Same rank, until a doubt succeeds or all pass"),
            N_("Everyone claims one rank, or passes, until a bluff is caught or all have passed."),
            {
                "rank_order": "same",
                "first_rank": None,
                "passing": True,
                "fresh_rank": "any_unless_true",
            },
        ),
        "forty_cards": HouseRule(
            N_("Forty cards"),
            N_("The Eights, Nines and Tens are taken out of each deck."),
            {"deck_ranks": FORTY},
        ),
        "discard_sets": HouseRule(
            N_("Discard four of a kind"),
            N_("Whoever holds every card of a rank shows them, and that rank leaves the game."),
            {"discard_sets": True},
        ),
        "places": HouseRule(
            N_("Play on for places"),
            N_("When a player is out the rest go on, and the last to hold cards loses."),
            {"ending": "last_loses"},
        ),
    }
)
# By the option that two house rules set differently.
CONFLICTS = {
    "rank_order": N_(
        "“{first}” and “{second}” exclude each other: one moves the rank, and the other keeps it."
    ),
    "fresh_rank": N_(
        "“{first}” and “{second}” exclude each other: after a wrong doubt, one frees the rank, "
        "and the other keeps it."
    ),
}
