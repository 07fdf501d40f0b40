"""The rules sheet's worked example. The engine plays it, so it is right under any rules."""

from typing import NamedTuple

from doubt_widget.engine import (
    RANKS,
    Accept,
    Card,
    Cards,
    Doubt,
    Game,
    Play,
    Rank,
    Rules,
    Took,
    parse_cards,
    parse_rank,
)
from doubt_widget.text import count_cards, count_words, listed

NAMES = ("West", "North", "East", "South")


class Step(NamedTuple):
    cards: tuple[Card | None, ...]
    text: str


class Example(NamedTuple):
    """North claims `rank` with the cards of `bluff`, or else of `truth`."""

    rank: Rank
    truth: Cards
    bluff: Cards
    steps: list[Step]


def worked_example(rules: Rules, players: int) -> Example:
    count = min(2, rules.max_cards or 2)
    first = parse_rank(rules.first_rank or "7")
    second = min(rules.ranks_after(first), key=lambda rank: (rank.order - first.order - 1) % 13)
    spares = [rank for rank in reversed(RANKS) if rank not in (first, second)]
    opening = parse_cards(f"{first}C {first}D")[:count]
    truth = parse_cards(f"{second}H {'JK' if rules.jokers else second + 'S'}")[:count]
    bluff = parse_cards(f"{second}H {spares[1]}S")[-count:]

    def outcome(laid: Cards) -> str:
        kept = [parse_cards(f"{rank}C {rank}D") for rank in spares[2 : 2 + min(players, 4)]]
        hands = [opening + kept[0], laid + kept[1], *kept[2:]]
        game = Game.from_hands(hands, rules, turn=0, names=NAMES[: len(hands)])
        game.apply(Play(opening, first))
        while game.phase == "doubt":
            game.apply(Accept())
        game.apply(Play(laid, second))
        return _doubted(game)

    doubter = NAMES[2 % min(players, 4)]
    opens, follows = count_words(count, first), count_words(count, second)
    hidden = (None,) * count
    steps = [
        Step(hidden, f"West lays {count_cards(count)} and claims {opens}. Nobody doubts it."),
        Step(hidden * 2, f"North follows, and claims {follows}. {doubter} says “I doubt it!”"),
        Step(bluff, f"North's play is revealed: a bluff. {outcome(bluff)}"),
        Step(truth, f"Suppose that it had been true instead. {outcome(truth)}"),
    ]
    return Example(second, truth, bluff, steps)


def _doubted(game: Game) -> str:
    """Have the next player alone doubt, and tell what comes of it."""
    game.apply(Doubt())
    while game.phase == "doubt":
        game.apply(Accept())
    (took,) = (event for event in game.events if isinstance(event, Took))
    view = game.view(game.actor or 0)
    ranks = "any rank" if view.ranks == RANKS else listed([r.plural for r in view.ranks], "or")
    leader = "and" if took.seat == view.seat else f"and {game.names[view.seat]}"
    return f"{game.names[took.seat]} takes the {took.count} cards, {leader} leads with {ranks}."
