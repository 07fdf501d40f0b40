"""How many provable lies the card counter misses, by brute force on tiny packs.

A world is one way in which the cards can lie, given all that a seat has seen. A lie is provable
when the claim is a lie in every world. The game's pack is cut down by letting the observer hold
all but a few of its cards.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations
from random import Random
from typing import NamedTuple, assert_never

from doubt_widget.bots.game_loop import turns
from doubt_widget.engine import (
    Accept,
    Action,
    Cards,
    Discarded,
    Doubt,
    Event,
    Game,
    Pass,
    Play,
    Played,
    Rules,
    Took,
    View,
    is_truthful,
)
from doubt_widget.engine.cards import sort_cards, without
from doubt_widget.probability import CardCounter

FREE = Rules(rank_order="any", jokers=1, max_cards=2, starter="dealer_left")
SHORT = FREE.replace(deck_ranks="A 2 3 4", deck_suits="CDH", discard_sets=True, ending="last_loses")
CASES = {
    "3 players": (FREE, 3, 7),
    "4 players": (FREE, 4, 7),
    "3 players, two decks": (FREE.replace(decks=2), 3, 7),
    "3 players, passing": (FREE.replace(passing=True), 3, 7),
    "3 players, several doubters": (FREE.replace(doubters="together"), 3, 7),
    "3 players, count lies": (FREE.replace(count_lies=True), 3, 7),
    "4 players, discards and places": (SHORT, 4, 7),
}
PLAYS = 14
MOST_WORLDS = 2000  # A game is left once it has more, which bounds the time.


@dataclass
class Count:
    claims: int = 0
    provable: int = 0
    missed: int = 0
    wrong: int = 0


class World(NamedTuple):
    hands: tuple[Cards, ...]  # Of the seats after the observer, which is seat 0.
    pile: Cards = ()  # From the bottom up.
    latest: int = 0  # How many of those are the latest play.


def missed_lies(games: int, seed: int) -> Iterator[tuple[str, Count]]:
    for label, (rules, players, hidden) in CASES.items():
        count = Count()
        for number in range(games):
            examine(rules, players, hidden, Random(f"{seed} {number}"), count)
        yield label, count


def examine(rules: Rules, players: int, hidden: int, rng: Random, count: Count) -> None:
    """Play one tiny game, and add its claims to the count."""
    pack = rules.pack(players)
    tiny = [card for card in pack if card.rank in ("A", "2", "3") or card.is_joker]
    unseen = rng.sample(tiny, hidden)
    others = [unseen[seat :: players - 1] for seat in range(players - 1)]
    game = Game.from_hands([without(pack, tuple(unseen)), *others], rules)
    worlds = {World(hands) for hands in _deals(sort_cards(unseen), [*map(len, others)])}
    counter, view = CardCounter(), game.view(0)
    worlds = {after for world in worlds for after in _follow(world, view.events, view)}
    read = len(view.events)
    for turn in turns(game):
        if game.plays == PLAYS or len(worlds) > MOST_WORLDS:
            break
        game.apply(_move(turn, rng))
        view = game.view(0)
        new, read = view.events[read:], len(view.events)
        worlds = {after for world in worlds for after in _follow(world, new, view)}
        if view.claim and view.claim.seat and new and type(new[-1]) is Played:
            _, rank, size = view.claim
            truths = {is_truthful(world.pile[-world.latest :], rank, size) for world in worlds}
            proof = counter.update(view).proof()
            count.claims += 1
            count.provable += truths == {False}
            count.missed += truths == {False} and proof != "lie"
            count.wrong += proof is not None and truths != {proof == "truth"}


def _move(view: View, rng: Random) -> Action:
    if view.phase == "doubt":
        return Doubt() if rng.random() < 0.35 or view.is_last_play else Accept()
    if view.may_pass and rng.random() < 0.4:
        return Pass()
    cards = [card for card in view.hand if card.rank in ("A", "2", "3", "JK")] or view.hand
    laid = rng.sample(cards, rng.randint(1, min(len(cards), view.max_cards)))
    ranks = [rank for rank in view.ranks if rank in ("A", "2", "3")] or view.ranks
    is_true = rng.random() < 0.5 and laid[0].rank in ranks
    claimed = rng.randint(1, view.max_cards) if view.rules.count_lies else None
    return Play(laid, laid[0].rank if is_true else rng.choice(ranks), claimed)


def _deals(cards: Cards, sizes: Sequence[int]) -> Iterator[tuple[Cards, ...]]:
    if not sizes:
        yield ()
        return
    for hand in combinations(cards, sizes[0]):
        yield from ((hand, *rest) for rest in _deals(without(cards, hand), sizes[1:]))


def _follow(world: World, events: Sequence[Event], view: View) -> Iterator[World]:
    """The worlds that this one can become through the events of one action."""
    hands, pile, latest = world
    shares: list[Took] = []
    discards: list[Discarded] = []
    for event in events:
        match event.kind:
            case "played":
                yield from _plays(world, event, view)
                return
            case "revealed":
                if event.cards != pile[-latest:]:
                    return
            case "took":
                shares.append(event)
            case "set_aside":
                pile = ()
            case "discarded":
                discards.append(event)
            case "dealt" | "passed" | "accepted" | "doubted" | "went_out" | "won":
                pass
            case _:
                assert_never(event)
    for turn, took in enumerate(shares):
        share = sort_cards(pile[::-1][turn :: len(shares)])
        if len(share) != took.count or took.cards not in (None, share):
            return
        if took.seat:
            hands = _with_hand(hands, took.seat, sort_cards(hands[took.seat - 1] + share))
    for seat, rank, size, _ in discards:
        if seat:
            rest = tuple(card for card in hands[seat - 1] if card.rank is not rank)
            if len(rest) + size != len(hands[seat - 1]):
                return
            hands = _with_hand(hands, seat, rest)
    if (
        view.rules.discard_sets
        and len(view.ranks_in_play) > 1
        and any(
            sum(card.rank is rank for card in hand) == view.pack.copies
            for hand in hands
            for rank in view.ranks_in_play
        )
    ):
        return
    if not shares and pile:
        yield World(hands, pile, latest)
    elif tuple(map(len, hands)) == view.hand_sizes[1:]:  # All the hands are recounted.
        yield World(hands)


def _plays(world: World, play: Played, view: View) -> Iterator[World]:
    # The order of the earlier plays matters only where a pile may be shared out.
    pile = world.pile if view.rules.doubters == "together" else sort_cards(world.pile)
    if play.cards:
        yield World(world.hands, pile + play.cards, len(play.cards))
        return
    hand = world.hands[play.seat - 1]
    most = min(len(hand), view.rules.max_cards or len(hand))
    for size in range(1, most + 1) if view.rules.count_lies else [play.count]:
        if play.count <= most and (size == len(hand)) == (view.hand_sizes[play.seat] == 0):
            for laid in combinations(hand, size):
                hands = _with_hand(world.hands, play.seat, without(hand, laid))
                yield World(hands, pile + laid, size)


def _with_hand(hands: tuple[Cards, ...], seat: int, hand: Cards) -> tuple[Cards, ...]:
    return (*hands[: seat - 1], hand, *hands[seat:])
