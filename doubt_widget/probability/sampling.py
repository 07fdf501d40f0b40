"""Deals the cards that a seat cannot see, in a way that fits what it has counted."""

from collections import Counter
from collections.abc import Callable
from random import Random

from doubt_widget.engine import Card, Game, Played, View
from doubt_widget.probability.counting import CardCounter
from doubt_widget.probability.holdings import OUT


def sample_game(view: View, counter: CardCounter, bluff: bool, rng: Random) -> Game:
    """A game that looks like `view`. If it can be, an open claim is a bluff just when `bluff`."""
    pool = list(
        (Counter(view.pack) - Counter(view.hand + counter.own_laid + view.discarded)).elements()
    )
    rng.shuffle(pool)
    plays = counter.plays
    bottom = view.pile_size - sum(play.count for play in plays)
    rivals = sorted(view.order.starting(view.seat)[1:])
    in_hands = sum(view.hand_sizes[seat] for seat in rivals)
    sizes = _true_sizes(plays, len(pool) - in_hands - bottom - view.aside_size)

    # A holding is a hand together with what its seat has laid on this pile.
    room = {seat: view.hand_sizes[seat] for seat in rivals} | {OUT: view.aside_size}
    for index, size in sizes.items():
        room[plays[index].seat] += size
    holdings = {place: _known_cards(pool, counter.floor[place], room[place]) for place in room}
    latest = len(plays) - 1 if view.phase == "doubt" else None
    if latest in sizes and not bluff:
        seat, matches = plays[-1].seat, _matcher(plays[-1], True)
        lacking = sizes[len(plays) - 1] - sum(map(matches, holdings[seat]))
        holdings[seat] += _take(pool, min(lacking, room[seat] - len(holdings[seat])), matches)
    for place, cards in holdings.items():
        cards += _take(pool, room[place] - len(cards))

    pile: list[Card] = []
    for index, play in reversed(list(enumerate(plays))):
        laid = list(play.cards or ())
        if not laid:
            holding, wanted = holdings[play.seat], _matcher(play, not (bluff and index == latest))
            laid = _take(holding, sizes[index], wanted)
            laid += _take(holding, sizes[index] - len(laid))
        pile = laid + pile
    hands = {seat: holdings[seat] for seat in rivals}
    return Game.from_view(view, hands, pool + pile, laid=sizes.get(len(plays) - 1))


def _true_sizes(plays: tuple[Played, ...], hidden: int) -> dict[int, int]:
    """The size of each face-down play: as claimed, unless the total shows that counts were lies."""
    sizes = {index: play.count for index, play in enumerate(plays) if play.cards is None}
    surplus = hidden - sum(sizes.values())
    for index in reversed(sizes):
        change = max(surplus, 1 - sizes[index])
        sizes[index] += change
        surplus -= change
    return sizes


def _known_cards(pool: list[Card], floor: list[int], room: int) -> list[Card]:
    needed = floor[:]

    def is_needed(card: Card) -> bool:
        needed[card.rank.order] -= 1
        return needed[card.rank.order] >= 0

    return _take(pool, room, is_needed)


def _matcher(play: Played, truthful: bool) -> Callable[[Card], bool]:
    return lambda card: (card.is_joker or card.rank is play.rank) == truthful


def _take(cards: list[Card], most: int, wanted: Callable[[Card], bool] = bool) -> list[Card]:
    """Remove and return the first wanted cards, up to `most`."""
    taken: list[Card] = []
    left: list[Card] = []
    for card in cards:
        (taken if len(taken) < most and wanted(card) else left).append(card)
    cards[:] = left
    return taken
