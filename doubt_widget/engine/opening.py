"""How a game begins: from a shuffled deal, from given hands, or from a guess at a View's cards."""

from __future__ import annotations

import random
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from itertools import chain, takewhile
from typing import NamedTuple, TypeVar

from doubt_widget.engine.actions import Claim, assemble
from doubt_widget.engine.cards import (
    Card,
    Cards,
    CardsLike,
    cards_text,
    parse_cards,
    sort_cards,
)
from doubt_widget.engine.events import Accepted, Dealt, Event, Played
from doubt_widget.engine.position import Position
from doubt_widget.engine.rules import MAX_PLAYERS, Rules, checked_players
from doubt_widget.engine.turn_order import turn_order
from doubt_widget.engine.view import View
from doubt_widget.errors import RulesError, brief, raising, whole_number
from doubt_widget.text import count_cards

T = TypeVar("T")
Hands = Sequence[CardsLike | None] | Mapping[int, CardsLike | None]

MAX_NAME_LENGTH = 100
MAX_SEED = 2**256

_card = cache(Card)
_SEAT_NAMES = tuple(f"Seat {seat}" for seat in range(MAX_PLAYERS))


class Opening(NamedTuple):
    """A game before its first action. `position` is never played on; games take copies."""

    position: Position
    events: Sequence[Event]
    names: tuple[str, ...]
    seed: int | None = None
    is_guess: bool = False


def shuffled(
    rules: Rules,
    players: int | None,
    seed: int | None,
    dealer: int | None,
    names: Iterable[str] | None,
    hand_size: int | None,
) -> Opening:
    """Check a new game's arguments, and deal it from the seed, or from a random one."""
    if players is None:
        names = None if names is None else per_seat(names, "names")
        players = 4 if names is None else len(names)
    players = checked_players(players)
    dealer = _checked_dealer(dealer, players)
    seed = random.SystemRandom().getrandbits(63) if seed is None else checked_seed(seed)
    pack = list(rules.pack(players))
    dealt = dealable(rules, players)
    if hand_size is not None:
        what = f"hand_size, for {players} players and {dealt} cards,"
        dealt = players * whole_number(hand_size, what, 1, dealt // players, RulesError)
    # Seeded with text, so that a bot that is handed Random(seed) learns nothing of the deal.
    # Of Random's methods only random() is promised to repeat in every version of Python.
    draw = random.Random(f"deal {seed}").random
    pack.sort(key=lambda _: draw())
    order = turn_order(players, rules.doubters, ())
    firsts = map(order.starting(order.next(dealer)).index, range(players))
    hands = [sort_cards(pack[first:dealt:players]) for first in firsts]
    position = Position.first(rules, hands, (), sort_cards(pack[dealt:]), dealer)
    return Opening(position, _start(position, None), checked_names(names, players), seed)


def dealable(rules: Rules, players: int) -> int:
    """How many cards a full deal gives out. A pack too small for the table is refused."""
    size = len(rules.pack(players))
    if size - rules.removed < players:
        removed = f", with {rules.removed} removed," if rules.removed else ""
        raise RulesError(
            f"A pack of {count_cards(size)}{removed} is too small to give each of {players} "
            "players a card."
        )
    return size - rules.removed


def arranged(
    rules: Rules,
    hands: Iterable[CardsLike],
    pile: CardsLike,
    claim: Claim | None,
    turn: int | None,
    dealer: int | None,
    names: Iterable[str] | None,
) -> Opening:
    """An opening from given hands, with any pile and claim, checked against the rules."""
    position = _laid_out(rules, hands, pile, dealer)
    players = position.players
    if turn is not None:
        turn = whole_number(turn, "turn", 0, players - 1, RulesError)
    events = [] if claim is None else _put_claim(position, claim, turn)
    for seat, hand in enumerate(position.hands):
        if not hand and not (claim and claim.seat == seat and turn is None):
            raise RulesError(
                f"Seat {seat} has no cards. Only a seat whose play is open to doubt may have none."
            )
    return Opening(position, events or _start(position, turn), checked_names(names, players))


def _laid_out(
    rules: Rules, hands: Iterable[CardsLike], pile: CardsLike, dealer: int | None
) -> Position:
    """A position with these hands and this pile, and the rest of the pack set aside."""
    listed = per_seat(hands, "hands")
    players = checked_players(len(listed))
    with raising(RulesError):
        held = [sort_cards(parse_cards(hand)) for hand in listed]
        stacked = parse_cards(pile)
    pack, used = Counter(rules.pack(players)), Counter(chain(stacked, *held))
    for card, times in used.items():
        if times > pack[card]:
            raise RulesError(f"The position has {times} of {card}, but the pack has {pack[card]}.")
    aside = tuple((pack - used).elements())
    return Position.first(rules, held, stacked, aside, _checked_dealer(dealer, players))


def _start(position: Position, turn: int | None) -> list[Event]:
    """Give the first turn, discard any sets, and return the deal's events."""
    events = _deal_events(position.hands)
    position.give_turn(_starter(position) if turn is None else turn)
    if position.rules.discard_sets and not position.pile:
        emptied: list[int] = []
        events += position.discard_sets(emptied)
        position.shown_sizes = list(map(len, position.hands))
        position.ranks = position.rules.first_ranks(position.in_play)
        position.give_turn(position.actor)
        if emptied:
            events += position.go_out(emptied)
    return events


def checked_seed(seed: object) -> int:
    try:
        return whole_number(seed, "seed", -MAX_SEED, MAX_SEED, RulesError)
    except RulesError:
        message = f"seed must be a whole number of at most 77 digits, not {brief(seed)}."
        raise RulesError(message) from None


def _put_claim(position: Position, claim: Claim, turn: int | None) -> list[Event]:
    """Make the top of the pile a play that is open to doubt, or that stands if it is a turn."""
    if not isinstance(claim, Claim):
        raise RulesError(f"claim must be a Claim(seat, rank, count), not {brief(claim)}.")
    rules, players = position.rules, len(position.hands)
    seat = whole_number(claim.seat, "The claim's seat", 0, players - 1, RulesError)
    if claim.count > len(position.pile):
        raise RulesError(
            f"The claim is of {claim.words}, but the pile has {count_cards(len(position.pile))}. "
            "Give the claimed play as the last cards of pile=."
        )
    whole_number(claim.count, "The claim's count", 1, rules.max_cards, RulesError)
    if claim.rank not in position.in_play:
        raise RulesError(f"The claim is of {claim.words}, but the pack has no {claim.rank.plural}.")
    position.claim = claim
    position.laid = sort_cards(position.pile[-claim.count :])
    position.pile = position.pile[: -claim.count] + position.laid
    position.ranks = position.followers[claim.rank.order]
    before = position.hands.copy()
    before[seat] = sort_cards(before[seat] + position.laid)
    events = [*_deal_events(before), Played(seat, claim.rank, claim.count, position.laid)]
    if turn is None:
        position.phase, position.actor = "doubt", position.order.next(seat)
        return events
    position.give_turn(turn)
    return events + [Accepted(other) for other in position.order.doubters(seat)]


def _deal_events(hands: Sequence[Cards]) -> list[Event]:
    return [assemble(Dealt, (seat, hand, len(hand), "dealt")) for seat, hand in enumerate(hands)]


def _starter(position: Position) -> int:
    """Who plays first: the first to hold the starting card, or else the dealer's left."""
    rules, hands = position.rules, position.hands
    seats = position.order.starting(position.order.next(position.dealer))
    if rules.starter == "dealer_left":
        return seats[0]
    card = _card(rules.starter)
    return next((seat for seat in seats for held in hands[seat] if held is card), seats[0])


def _checked_dealer(dealer: int | None, players: int) -> int:
    if dealer is None:
        return players - 1
    return whole_number(dealer, "dealer", 0, players - 1, RulesError)


def checked_names(names: Iterable[str] | None, players: int) -> tuple[str, ...]:
    if names is None:
        return _SEAT_NAMES[:players]
    listed = per_seat(names, "names")
    if len(listed) != players:
        raise RulesError(f"There are {players} players, but {len(listed)} names.")
    for name in listed:
        is_text = isinstance(name, str) and not any("\ud800" <= c <= "\udfff" for c in name)
        if not is_text or not name.strip() or len(name) > MAX_NAME_LENGTH:
            raise RulesError(
                f"A name must be text of 1 to {MAX_NAME_LENGTH} characters, not {brief(name)}."
            )
    return tuple(map(str, listed))


def per_seat(items: Iterable[T], what: str) -> list[T]:
    # A set would seat its entries in an order that differs from one process to the next.
    if isinstance(items, str | dict | set | frozenset) or not isinstance(items, Iterable):
        raise RulesError(f"{what} must be a list with an entry for each seat, not {brief(items)}.")
    return list(items)


def guessed(view: View, hands: Hands, pile: CardsLike, laid: int | None) -> Opening:
    """The position of `view`, with a guess at its hidden cards."""
    if not isinstance(view, View):
        raise RulesError(f"Pass a View, such as game.view(0), not {brief(view)}.")
    position = _laid_out(view.rules, _every_hand(view, hands), pile, view.dealer)
    if returned := Counter(view.discarded) - Counter(position.aside):
        raise RulesError(f"The guess has {cards_text(returned)}, which left the game in a set.")
    position.set_discarded(view.discarded)
    position.aside = tuple((Counter(position.aside) - Counter(view.discarded)).elements())
    _check_fit(view, position)
    position.give_turn(view.actor or 0)
    position.places, position.order = view.places, view.order
    position.phase, position.claim, position.winner = view.phase, view.claim, view.winner
    position.ranks = view.claimable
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
    """The guessed hands as a list by seat. A missing one is empty, or the View's own hand."""
    if isinstance(hands, Mapping):
        hands = [hands.get(seat) for seat in range(view.players)]
    if isinstance(hands, str) or not isinstance(hands, Sequence) or len(hands) != view.players:
        raise RulesError(f"hands must be a list of {view.players} hands; the seat's may be None.")
    return [
        hand if hand is not None else view.hand if seat == view.seat else ()
        for seat, hand in enumerate(hands)
    ]


def _check_fit(view: View, position: Position) -> None:
    """Raise unless a guessed position has the View's own hand and the sizes that it shows."""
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
