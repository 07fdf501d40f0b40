"""Completes a View with a guess at the hidden cards, for search."""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import takewhile

from doubt_widget.engine.cards import CardsLike, Rank, cards_text, sort_cards
from doubt_widget.engine.events import Played, Revealed
from doubt_widget.engine.opening import Opening, laid_out
from doubt_widget.engine.position import Position, frees_rank
from doubt_widget.engine.view import View
from doubt_widget.errors import RulesError, brief, whole_number
from doubt_widget.text import count_cards

Hands = Sequence[CardsLike | None] | Mapping[int, CardsLike | None]


def guessed(view: View, hands: Hands, pile: CardsLike, laid: int | None) -> Opening:
    if not isinstance(view, View):
        raise RulesError(f"Pass a View, such as game.view(0), not {brief(view)}.")
    position = laid_out(view.rules, _every_hand(view, hands), pile, view.dealer)
    if returned := Counter(view.discarded) - Counter(position.aside):
        raise RulesError(f"The guess has {cards_text(returned)}, which left the game in a set.")
    position.set_discarded(view.discarded)
    position.aside = tuple((Counter(position.aside) - Counter(view.discarded)).elements())
    _check_fit(view, position)
    position.give_turn(view.actor or 0)
    position.places, position.order = view.places, view.order
    position.phase, position.claim, position.winner = view.phase, view.claim, view.winner
    position.ranks = _next_ranks(view)
    position.passes = view.passes
    position.shown_pile = view.pile_size

    since_recount = takewhile(lambda e: e.kind not in ("took", "set_aside"), reversed(view.events))
    plays = [event for event in since_recount if isinstance(event, Played)]
    own = [(play.cards, play.count) for play in plays if play.seat == view.seat and play.cards]
    understated = sum(len(cards) - count for cards, count in own)
    position.shown_sizes = list(view.hand_sizes)
    position.shown_sizes[view.seat] = max(1, len(view.hand) + understated) if view.hand else 0
    if missing := Counter(card for cards, _ in own for card in cards) - Counter(position.pile):
        raise RulesError(f"The pile must hold {cards_text(missing)}, which this seat laid there.")
    if view.claim:
        size = view.claim.count
        if view.rules.count_lies:
            size = min(size, len(position.pile)) if laid is None else laid
        size = whole_number(size, "laid", 1, len(position.pile), RulesError)
        position.laid = plays[0].cards or sort_cards(position.pile[-size:])
    return Opening(position, view.events, view.names, is_guess=True)


def _every_hand(view: View, hands: Hands) -> list[CardsLike]:
    if isinstance(hands, Mapping):
        hands = [hands.get(seat) for seat in range(view.players)]
    if isinstance(hands, str) or not isinstance(hands, Sequence) or len(hands) != view.players:
        raise RulesError(f"hands must be a list of {view.players} hands; the seat's may be None.")
    return [
        hand if hand is not None else view.hand if seat == view.seat else ()
        for seat, hand in enumerate(hands)
    ]


def _check_fit(view: View, position: Position) -> None:
    if position.hands[view.seat] != view.hand:
        raise RulesError(f"Seat {view.seat} holds {cards_text(view.hand)}; give that, or None.")
    places = [f"Seat {seat}'s hand" for seat in range(view.players)] + ["The pile"]
    shown_sizes = (*view.hand_sizes, view.pile_size)
    for place, cards, shown in zip(
        places, (*position.hands, position.pile), shown_sizes, strict=True
    ):
        # Under count lies a shown size only tells whether the place is empty.
        fits = bool(cards) == bool(shown) if view.rules.count_lies else len(cards) == shown
        if not fits:
            raise RulesError(f"{place} shows {count_cards(shown)}, but was given {len(cards)}.")
    if len(position.aside) != view.aside_size:
        raise RulesError(
            f"The guess leaves out {count_cards(len(position.aside))}, "
            f"but {view.aside_size} are set aside."
        )


def _next_ranks(view: View) -> tuple[Rank, ...]:
    wrongly_doubted = False
    for event in reversed(view.events):
        if isinstance(event, Revealed):
            wrongly_doubted = event.truthful
        elif isinstance(event, Played):
            if view.claim is None and frees_rank(view.rules, wrongly_doubted):
                return view.ranks_in_play
            return view.ranks_after(event.rank)
    return view.rules.first_ranks(view.ranks_in_play)
