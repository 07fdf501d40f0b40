"""Helpers for choosing ranks and cards, which several bots share."""

from __future__ import annotations

from collections.abc import Iterable
from functools import lru_cache
from itertools import groupby
from operator import attrgetter
from random import Random

from doubt_widget.engine.actions import Claim, Play, assemble
from doubt_widget.engine.cards import JOKER, Card, Cards, Rank, matching_cards
from doubt_widget.engine.rules import Rules
from doubt_widget.engine.view import View
from doubt_widget.errors import DoubtError, whole_number
from doubt_widget.probability.argument_checks import require_view

STEPS = {"up": 1, "down": -1}
MOST_PLAYS = 100_000


def rank_counts(cards: Iterable[Card]) -> list[int]:
    """How many cards there are of each rank, by `rank.order`, Jokers last."""
    counts = [0] * (JOKER.order + 1)
    for card in cards:
        counts[card.rank.order] += 1
    return counts


def best_rank(view: View, rng: Random) -> Rank:
    """The allowed rank that the hand holds most of; ties fall at random."""
    if len(view.ranks) == 1:
        return view.ranks[0]
    counts = rank_counts(view.hand)
    most = max(counts[rank.order] for rank in view.ranks)
    return rng.choice([rank for rank in view.ranks if counts[rank.order] == most])


def true_cards(view: View, rank: Rank) -> list[Card]:
    """The hand's cards of the rank, or else one Joker; or the whole hand, if it is all true."""
    natural = [card for card in view.hand if card.rank is rank]
    jokers = [card for card in view.hand if card.is_joker]
    if len(natural) + len(jokers) == len(view.hand) <= view.max_cards:
        return list(view.hand)
    return natural[: view.max_cards] or jokers[:1]


def spare_cards(view: View, rank: Rank) -> list[Card]:
    """The cards that would make a claim of `rank` a bluff, those held fewest of first."""
    counts = rank_counts(view.hand)
    spares = [card for card in view.hand if card.rank is not rank and not card.is_joker]
    return sorted(spares, key=lambda card: counts[card.rank.order])


def distinct_plays(view: View, max_cards: int = 3) -> list[Play]:
    """The seat's plays of up to `max_cards` cards, with one for all that differ only in suits.

    Each claims as many cards as it lays, and under count lies also each other number up to
    `max_cards`. There are none when the seat is not to play.
    """
    most = min(require_view(view).max_cards, whole_number(max_cards, "max_cards", 1))
    sizes = range(1, most + 1)
    claims = [(rank, n) for rank in view.ranks for n in (sizes if view.rules.count_lies else [0])]
    choices: list[Cards] = [()]
    for _, group in groupby(view.hand, attrgetter("rank")):
        alike = tuple(group)
        choices += [
            cards + alike[:n]
            for cards in choices
            for n in range(1, min(len(alike), most - len(cards)) + 1)
        ]
        if (len(choices) - 1) * len(claims) > MOST_PLAYS:
            raise DoubtError(
                f"This hand has over {MOST_PLAYS:,} plays of up to {most} cards. "
                "Pass a smaller max_cards."
            )
    return [
        assemble(Play, (cards, rank, count or len(cards)))
        for cards in sorted(choices[1:], key=len)
        for rank, count in claims
    ]


def is_impossible(view: View, claim: Claim) -> bool:
    """Whether the pack has too few matching cards outside this hand for the claim."""
    return len(matching_cards(view.hand, claim.rank)) + claim.count > view.pack.matching


def must_doubt(view: View, claim: Claim) -> bool:
    """Whether the claim is a certain bluff, or puts its player out if it is believed."""
    return view.is_last_play or is_impossible(view, claim)


def fixed_step(rules: Rules) -> int:
    """How the rank moves each turn, +1 or -1, if nothing can change that, as in Cheat; else 0."""
    if rules.leader != "next" or rules.fresh_rank != "continue":
        return 0
    return STEPS.get(rules.rank_order, 0)


@lru_cache(maxsize=4096)
def rank_ahead(ranks: tuple[Rank, ...], first: int, steps: int) -> int:
    """The order of the rank that is `steps` on from the order `first`, in the cycle of `ranks`."""
    orders = [rank.order for rank in ranks]
    return orders[(orders.index(first) + steps) % len(orders)]


@lru_cache(maxsize=4096)
def coming_ranks(ranks: tuple[Rank, ...], first: int, stride: int) -> tuple[int, ...]:
    """The orders of `ranks` as they come round from `first`, `stride` apart, each once.

    Those that never come round are last: with ten ranks and four players, that is half of them.
    """
    coming = [rank_ahead(ranks, first, stride * turn) for turn in range(len(ranks))]
    return tuple(dict.fromkeys([*coming, *(rank.order for rank in ranks)]))


def needed_last_first(cards: list[Card], view: View, rank: Rank) -> list[Card]:
    """The cards, sorted so that those which this seat will have to claim last come first.

    They stay as they are if the rules do not fix the order of ranks.
    """
    step = STEPS.get(view.rules.rank_order)
    if not step:
        return cards
    coming = coming_ranks(view.ranks_in_play, rank.order, step * len(view.order.seats))
    return sorted(cards, key=lambda card: -coming.index(card.rank.order))
