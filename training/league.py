"""Who the expert trains against: random styles, styles bred to beat it, and itself."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, fields, replace
from functools import partial
from random import Random
from typing import Any

from doubt_widget import bots
from doubt_widget.engine import HOUSE_RULES, PRESETS, Game, Rules, RulesError
from doubt_widget.engine.options import CHOICES
from training.batched_games import Matchup
from training.reckoners import Reckoner, Values, draw_values, random_reckoner
from training.styles import Style, StyledBot, draw_style

MAX_PLAYS = 250
# How often each game and each kind of table comes up.
VARIANTS = {"desconfia": 66, "cheat": 22, "other": 12}
TABLES = {
    "copies": 30,
    "reckoners": 32,
    "bred": 14,
    "mixed": 6,
    "counter": 8,
    "exploiter": 5,
    "self": 5,
}
_TRAITS = (
    "bluff_rate",
    "pad_rate",
    "hold_back_rate",
    "counts_cards",
    "doubts_impossible",
    "doubt_base",
    "doubt_count",
    "doubt_held",
    "doubt_pile",
    "doubt_threat",
    "doubt_stuck",
)


@dataclass
class Contender:
    style: Style
    wins: float = 0.0
    games: float = 0.0

    def strength(self, prior: float) -> float:
        return (self.wins + 8 * prior) / (self.games + 8)


class Pool:
    """Styles that evolve towards whatever wins: the weakest gives way to a child of the best."""

    def __init__(self, rng: Random, size: int, memory: float = 0.985) -> None:
        self._rng, self._memory = rng, memory
        self.contenders = [Contender(draw_style(rng)) for _ in range(size)]
        self._mean, self._results = 0.3, 0

    def pick(self) -> Contender:
        return max(self._rng.sample(self.contenders, 2), key=self.strength)

    def strength(self, contender: Contender) -> float:
        return contender.strength(self._mean)

    def report(self, contender: Contender, seats: list[int], game: Game) -> None:
        # An unfinished game is no win for the expert either, so it counts for half.
        won = 0.5 * len(seats) / game.players if game.winner is None else game.winner in seats
        contender.wins = self._memory * contender.wins + won
        contender.games = self._memory * contender.games + 1
        self._mean += 0.005 * (won - self._mean)
        self._results += 1
        if self._results % 25 == 0:
            self.contenders.remove(min(self.contenders, key=self.strength))
            self.contenders.append(Contender(self._child()))

    def _child(self) -> Style:
        rng = self._rng
        parent = max(rng.sample(self.contenders, 5), key=self.strength).style
        other = draw_style(rng) if rng.random() < 0.7 else self.pick().style
        share = rng.choice((0.15, 0.3, 0.6))
        changes: dict[str, Any] = {
            field.name: getattr(other, field.name)
            for field in fields(Style)
            if rng.random() < share
        }
        return replace(parent, **changes)


class League:
    def __init__(self, seed: int) -> None:
        self._rng = rng = Random(seed)
        self._pools = {
            (preset, table): Pool(rng, size)
            for preset in ("desconfia", "cheat")
            for table, size in (("bred", 80), ("exploiter", 24))
        }

    def matchups(self) -> Iterator[Matchup]:
        while True:
            yield self._matchup()

    def _matchup(self) -> Matchup:
        rng = self._rng
        variant = rng.choices(list(VARIANTS), list(VARIANTS.values()))[0]
        rules, players = draw_variant(rng) if variant == "other" else (PRESETS[variant], 4)
        table = rng.choices(list(TABLES), list(TABLES.values()))[0]
        if variant == "other" and (
            table in ("bred", "exploiter") or (table == "self" and players > 4)
        ):
            table = "counter"
        hand_size = rng.randint(3, 5) if variant == "other" and rng.random() < 0.08 else None
        game = Game(rules, players, rng.getrandbits(60), hand_size=hand_size)
        odd_one = rng.randrange(players)
        seats = [seat for seat in range(players) if (seat == odd_one) == (table == "exploiter")]
        seated: list[bots.Bot | None] = [None] * players
        style, strength, on_end = draw_style(rng), 0.0, None
        values, habits = draw_values(rng), rng.random()
        if pool := self._pools.get((variant, table)):
            contender = pool.pick()
            style, strength = contender.style, pool.strength(contender)
            on_end = partial(pool.report, contender, seats)
        for seat in seats if table != "self" else ():
            if table == "counter":
                seated[seat] = bots.get("counter")
            elif table == "mixed":
                seated[seat] = _anyone(rng)
            elif table == "reckoners":
                seated[seat] = Reckoner(values, habits)
            else:
                seated[seat] = StyledBot(style)
        has_style = table in ("copies", "bred", "exploiter")
        traits = (
            *(float(table == name) for name in TABLES),
            *(has_style * float(getattr(style, name)) for name in _TRAITS),
            *((table == "reckoners") * getattr(values, f.name) / 2 for f in fields(Values)),
            strength,
        )
        return Matchup(game, seated, MAX_PLAYS, f"{variant} {table}", traits, on_end)


def _anyone(rng: Random) -> bots.Bot:
    if rng.random() < 0.4:
        return bots.get(rng.choice(("counter", "honest", "bluffer", "random")))
    return StyledBot(draw_style(rng)) if rng.random() < 0.6 else random_reckoner(rng)


def draw_variant(rng: Random) -> tuple[Rules, int]:
    """Mostly a preset with house rules, and sometimes any options at all."""
    players = rng.choices(range(2, 11), (5, 5, 8, 3, 3, 1, 1, 0.5, 1))[0]
    while True:
        try:
            if rng.random() < 0.75:
                preset = rng.choices(list(PRESETS.values()), (3, 3, 1, 1, 1))[0]
                house = rng.sample(list(HOUSE_RULES), rng.choice((0, 1, 1, 1, 2)))
                return preset.with_house_rules(*house), players
            options: dict[str, Any] = {name: rng.choice(values) for name, values in CHOICES.items()}
            return Rules(
                **options,
                decks=rng.choice((None, None, None, 1, 2, 3, 4)),
                jokers=rng.randint(0, 4),
                max_cards=rng.choice((None, None, 1, 2, 3, 4, 6)),
                passing=rng.random() < 0.3,
                count_lies=rng.random() < 0.25,
            ), players
        except RulesError:
            continue
