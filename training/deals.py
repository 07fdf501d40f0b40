"""The games that each of the expert's networks trains on: rules, table sizes and hand sizes."""

from __future__ import annotations

from random import Random
from typing import Any, NamedTuple

from doubt_widget.bots.expert.player import Family
from doubt_widget.engine import HOUSE_RULES, PRESETS, Rules, RulesError
from doubt_widget.engine.game import Game
from doubt_widget.engine.options import CHOICES

SHORT = 5  # The hand that a room deals.
OTHER_GAMES = {"desconfia": 25, "cheat": 55, "one_card": 4, "dubito": 8, "verish": 8}


class Deal(NamedTuple):
    """A kind of game. Without a `hand_size`, the whole pack is dealt."""

    rules: Rules
    players: int
    hand_size: int | None = None

    def game(self, seed: int) -> Game:
        return Game(self.rules, self.players, seed, hand_size=self.hand_size)

    def __str__(self) -> str:
        cards = f"hands of {self.hand_size}" if self.hand_size else "full deal"
        return f"{self.rules.title} for {self.players}, {cards}"


def deal(preset: str, players: int, hand_size: int | None = None) -> Deal:
    return Deal(PRESETS[preset], players, hand_size)


# How many games in a hundred are of each deal. The rest are drawn from all variants.
USUAL_DEALS: dict[Family, dict[Deal, int]] = {
    "steady": {
        deal("desconfia", 4): 50,
        deal("desconfia", 4, SHORT): 28,
        deal("desconfia", 3): 4,
        deal("desconfia", 3, SHORT): 5,
        deal("desconfia", 8): 2,
    },
    "steady_two": {deal("desconfia", 2, SHORT): 88, deal("desconfia", 2): 6},
    "moving": {
        deal("cheat", 4): 48,
        deal("cheat", 4, SHORT): 12,
        deal("cheat", 3): 4,
        deal("cheat", 3, SHORT): 4,
    },
    "moving_two": {deal("cheat", 2, SHORT): 55, deal("cheat", 2): 30},
    "sets": {
        deal("verish", 4): 58,
        deal("dubito", 4): 18,
        deal("dubito", 4, SHORT): 4,
        deal("verish", 3): 4,
        deal("dubito", 2): 4,
    },
}


def draw_deal(rng: Random, players: int | None = None) -> Deal:
    """Any variant, for any number of `players` unless given. One deal in four is short."""
    rules, drawn = draw_variant(rng)
    players = players or drawn
    fits = (len(rules.pack(players)) - rules.removed) // players
    size = rng.choice((3, 4, SHORT, SHORT, SHORT, 7, 10))
    return Deal(rules, players, size if size < fits and rng.random() < 0.25 else None)


def draw_variant(rng: Random) -> tuple[Rules, int]:
    """Rules and a number of players: mostly a preset with house rules, sometimes any options."""
    players = rng.choices(range(2, 11), (2, 3, 24, 3.5, 2, 0.4, 0.4, 0.2, 0.4))[0]
    while True:
        try:
            if rng.random() < 0.9:
                name = rng.choices(list(OTHER_GAMES), list(OTHER_GAMES.values()))[0]
                added = rng.choice((1, 1, 1, 1, 2) if name in ("desconfia", "cheat") else (0, 1))
                rules = PRESETS[name].with_house_rules(*rng.sample(list(HOUSE_RULES), added))
                return rules, players
            options: dict[str, Any] = {name: rng.choice(values) for name, values in CHOICES.items()}
            rules = Rules(
                **options,
                decks=rng.choice((None, None, None, 1, 2, 3, 4)),
                jokers=rng.randint(0, 4),
                max_cards=rng.choice((None, None, 1, 2, 3, 4, 6)),
                passing=rng.random() < 0.3,
                count_lies=rng.random() < 0.25,
                deck_ranks=rng.choice(list(PRESETS.values())).deck_ranks,
                removed=rng.choice((0, 0, 0, 1, 2)),
                discard_sets=rng.random() < 0.3,
            )
            return rules, players
        except RulesError:
            continue
