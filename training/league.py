"""Who the expert trains against: random styles, styles bred to beat it, counters and itself."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, fields, replace
from functools import partial
from random import Random
from typing import Any

from doubt_widget import bots
from doubt_widget.bots.expert.player import Family, family_of
from doubt_widget.engine import HOUSE_RULES, PRESETS, Action, Game, Rules, RulesError, View
from doubt_widget.engine.options import CHOICES
from training.batched_games import Matchup, first_out
from training.reckoners import Reckoner, Values, draw_values, random_reckoner
from training.styles import Style, StyledBot, draw_style

MAX_PLAYS = 250
# How often each game and each kind of table comes up. The rest of a hundred are other variants.
PRESET_SHARES: dict[Family, dict[str, int]] = {
    "steady": {"desconfia": 88},
    "moving": {"cheat": 45},
    "sets": {"dubito": 42, "verish": 42},
}
OTHER_GAMES = {"desconfia": 25, "cheat": 55, "one_card": 4, "dubito": 8, "verish": 8}
TABLES = {
    "copies": 14,
    "careful": 22,
    "reckoners": 24,
    "bred": 10,
    "hybrids": 14,
    "mixed": 3,
    "counter": 10,
    "exploiter": 2,
    "self": 1,
}
# Away from Desconfia and Cheat, this further share of the tables is of `counter`, the default bot.
MORE_COUNTERS = 0.35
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


def draw_careful(rng: Random) -> Style:
    """A style without blunders: it counts cards, plans ahead, and seldom doubts on a whim."""
    style = draw_style(rng)
    return replace(
        style,
        bluff_rate=style.bluff_rate * rng.choice((0.0, 0.0, 0.5)),
        hold_back_rate=style.hold_back_rate * rng.choice((0.0, 0.0, 1.0)),
        keeps_plausible=True,
        spares="latest",
        lead="most",
        counts_cards=True,
        doubts_impossible=1.0,
        doubts_last=1.0,
        doubt_base=style.doubt_base - rng.uniform(0.0, 2.5),
        dumps_at=0,
        keeps_one_back=True,
        spree_rate=0.0,
        slip_rate=0.0,
    )


class Pool:
    """Styles that evolve towards whatever wins: the weakest gives way to a child of the best."""

    def __init__(self, rng: Random, size: int, memory: float = 0.985) -> None:
        self._rng, self._memory = rng, memory
        self.contenders = [
            Contender(rng.choice((draw_style, draw_careful))(rng)) for _ in range(size)
        ]
        self._mean, self._results = 0.3, 0

    def pick(self) -> Contender:
        return max(self._rng.sample(self.contenders, 2), key=self.strength)

    def strength(self, contender: Contender) -> float:
        return contender.strength(self._mean)

    def report(self, contender: Contender, seats: list[int], game: Game) -> None:
        # An unfinished game is no win for the expert either, so it counts for half.
        first = first_out(game)
        won = 0.5 * len(seats) / game.players if first is None else first in seats
        contender.wins = self._memory * contender.wins + won
        contender.games = self._memory * contender.games + 1
        self._mean += 0.005 * (won - self._mean)
        self._results += 1
        if self._results % 12 == 0:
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


class Hybrid:
    """Plays its cards as one bot would, and doubts as another."""

    def __init__(self, player: bots.Bot, doubter: bots.Bot) -> None:
        self._player, self._doubter = player, doubter

    def __call__(self, view: View, rng: Random) -> Action:
        return (self._doubter if view.phase == "doubt" else self._player)(view, rng)


class League:
    def __init__(self, family: Family, seed: int) -> None:
        self._rng = rng = Random(seed)
        self._family, shares = family, PRESET_SHARES[family]
        self._shares = {**shares, "other": 100 - sum(shares.values())}
        self._win_rates: dict[Rules, float] = {}  # Against three `counter`.
        self._pools = {
            (preset, table): Pool(rng, size)
            for preset in shares
            for table, size in (("bred", 40), ("exploiter", 12))
        }

    def matchups(self) -> Iterator[Matchup]:
        while True:
            yield self._matchup()

    def _matchup(self) -> Matchup:
        rng = self._rng
        variant = rng.choices(list(self._shares), list(self._shares.values()))[0]
        rules, players = self._other_variant() if variant == "other" else (PRESETS[variant], 4)
        table = rng.choices(list(TABLES), list(TABLES.values()))[0]
        if variant == "other" and (
            table in ("bred", "exploiter") or (table == "self" and players > 4)
        ):
            table = "counter"
        if variant not in ("desconfia", "cheat") and rng.random() < MORE_COUNTERS:
            table = "counter"
        hand_size = rng.randint(3, 5) if variant == "other" and rng.random() < 0.04 else None
        game = Game(rules, players, rng.getrandbits(60), hand_size=hand_size)
        odd_one = rng.randrange(players)
        seats = [seat for seat in range(players) if (seat == odd_one) == (table == "exploiter")]
        seated: list[bots.Bot | None] = [None] * players
        style, strength, on_end = draw_style(rng), 0.0, None
        if table == "careful" or (table == "hybrids" and rng.random() < 0.6):
            style = draw_careful(rng)
        values, habits = draw_values(rng), rng.random()
        counter_plays, has_values = rng.random() < 0.7, rng.random() < 0.3
        has_values = table == "reckoners" or (table == "hybrids" and has_values)
        if variant == "other" and table == "counter":
            on_end = partial(self._note_result, odd_one)
        if pool := self._pools.get((variant, table)):
            contender = pool.pick()
            style, strength = contender.style, pool.strength(contender)
            on_end = partial(pool.report, contender, seats)
        for seat in seats if table != "self" else ():
            if table == "counter":
                seated[seat] = bots.get("counter")
            elif table == "mixed":
                seated[seat] = _anyone(rng)
            else:
                bot: bots.Bot = Reckoner(values, habits) if has_values else StyledBot(style)
                if table == "hybrids":
                    counter = bots.get("counter")
                    bot = Hybrid(counter, bot) if counter_plays else Hybrid(bot, counter)
                seated[seat] = bot
        has_style = table not in ("mixed", "counter", "self") and not has_values
        traits = (
            *(float(table == name) for name in TABLES),
            *(has_style * float(getattr(style, name)) for name in _TRAITS),
            *(has_values * getattr(values, f.name) / 2 for f in fields(Values)),
            float(table == "hybrids" and counter_plays),
            strength,
        )
        return Matchup(game, seated, MAX_PLAYS, f"{variant} {table}", traits, on_end)

    def _other_variant(self) -> tuple[Rules, int]:
        """Rules of the family. Those that it always wins teach least, and are mostly left out."""
        while True:
            rules, players = draw_variant(self._rng)
            lost = 1 - self._win_rates.get(rules, 0.75)
            if family_of(rules) == self._family and self._rng.random() < 0.03 + 10 * lost**3:
                return rules, players

    def _note_result(self, seat: int, game: Game) -> None:
        if game.players == 4:
            rate = self._win_rates.get(game.rules, 0.75)
            self._win_rates[game.rules] = rate + 0.03 * ((first_out(game) == seat) - rate)


def _anyone(rng: Random) -> bots.Bot:
    if rng.random() < 0.4:
        return bots.get(rng.choice(("counter", "honest", "bluffer", "random")))
    return StyledBot(draw_style(rng)) if rng.random() < 0.6 else random_reckoner(rng)


def draw_variant(rng: Random) -> tuple[Rules, int]:
    """Mostly a preset with house rules, and sometimes any options at all."""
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
