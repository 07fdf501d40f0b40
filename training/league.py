"""Who the expert trains against: styles, the built-in bots, trained adversaries and itself."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import fields
from functools import partial
from random import Random

from doubt_widget import bots
from doubt_widget.bots import Bot
from doubt_widget.bots.expert.player import Family, family_of
from doubt_widget.bots.game_loop import turns
from doubt_widget.bots.tactics import spare_cards
from doubt_widget.engine import Action, Doubt, Play, View
from doubt_widget.engine.game import Game
from training.batched_games import Matchup, NetworkPlayer, first_out
from training.breeding import Pool, draw_careful, draw_eager
from training.deals import USUAL_DEALS, Deal, draw_deal
from training.reckoners import Reckoner, Values, draw_values, random_reckoner
from training.styles import StyledBot, draw_style
from training.weighers import Weigher

MAX_PLAYS = 250
# This share of the games is joined only once it is long, as it would seldom get there otherwise.
JOINED_LATE, LATE_PLAYS = 0.01, range(200, 500)
OTHER_DEALS = 200  # How many are drawn for one run.

# How often each kind of table comes up: with three seats or more, and with two. Against itself or
# an adversary several seats learn at once, so those tables teach more than their share.
TABLES = {
    "copies": (10, 4),  # Every rival has the same random style,
    "careful": (17, 7),  # one without blunders,
    "eager": (7, 3),  # one that doubts most claims,
    "bred": (10, 6),  # or one that was bred to win.
    "reckoners": (17, 7),
    "hybrids": (11, 5),
    "mixed": (3, 3),
    "honest": (1, 24),
    "counter": (18, 18),
    "adversary": (4, 16),  # One trained adversary, among experts.
    "self": (9, 26),
}
# Away from full deals of Desconfia and Cheat, this further share of the tables with three seats or
# more is of `counter`, the default bot.
MORE_COUNTERS = 0.3
# This further share of a family's tables is among networks. In Desconfia for two the simple bots
# are easy to beat, and what is left to learn is how not to be read.
MORE_NETWORKS: dict[Family, float] = {"steady_two": 0.7}
# A trained rival punishes any choice that can be read, so against one, mixing is worth more.
MIXING_AGAINST_NETWORKS = 4.0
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
_NO_STYLE = (0.0,) * len(_TRAITS)
_NO_VALUES = (0.0,) * len(fields(Values))


class Hybrid:
    """Plays its cards as one bot would, and doubts as another."""

    def __init__(self, player: Bot, doubter: Bot) -> None:
        self._player, self._doubter = player, doubter

    def __call__(self, view: View, rng: Random) -> Action:
        return (self._doubter if view.phase == "doubt" else self._player)(view, rng)


class League:
    """Draws the games of one family for its `expert`. Append each new one of its `adversaries`."""

    def __init__(self, family: Family, expert: NetworkPlayer, seed: int) -> None:
        self.adversaries: list[NetworkPlayer] = []
        self._rng = rng = Random(seed)
        self._expert, self._usual = expert, USUAL_DEALS[family]
        self._more_networks = MORE_NETWORKS.get(family, 0.0)
        self._pools = {deal: Pool(rng, size=40) for deal in self._usual}
        # For each of the other deals, the expert's recent share of wins against `counter`.
        self._others: dict[Deal, float] = {}
        while len(self._others) < OTHER_DEALS:
            deal = draw_deal(rng, players=2 if family.endswith("_two") else None)
            if family_of(deal.rules, deal.players) == family:
                self._others[deal] = 0.7

    def matchups(self) -> Iterator[Matchup]:
        while True:
            deal = self._deal()
            table = self._table(deal)
            if table in ("adversary", "self"):
                yield self._among_networks(deal, table)
            else:
                yield self._among_bots(deal, table)

    def _deal(self) -> Deal:
        if self._rng.uniform(0, 100) < sum(self._usual.values()):
            return self._rng.choices(list(self._usual), list(self._usual.values()))[0]
        # Deals that it always wins teach least, and those that nobody can win teach nothing.
        weights = [0.03 + min(0.7, 10 * (1 - won) ** 3) for won in self._others.values()]
        return self._rng.choices(list(self._others), weights)[0]

    def _table(self, deal: Deal) -> str:
        rng, is_duel = self._rng, deal.players == 2
        table = rng.choices(list(TABLES), [shares[is_duel] for shares in TABLES.values()])[0]
        is_usual = deal in self._usual
        is_classic = is_usual and not deal.hand_size and not deal.rules.discard_sets
        if not (is_classic or is_duel) and rng.random() < MORE_COUNTERS:
            return "counter"
        if rng.random() < self._more_networks:
            table = rng.choice(("self", "adversary"))
        if table == "adversary" and not (is_usual and self.adversaries):
            table = "self"
        if (table == "bred" and not is_usual) or (table == "self" and deal.players > 4):
            return "counter"
        return table

    def _among_networks(self, deal: Deal, table: str) -> Matchup:
        rng, seats = self._rng, [self._expert] * deal.players
        if table == "adversary":
            # The latest has found the faults that are still there.
            adversary = rng.choice([self.adversaries[-1], rng.choice(self.adversaries)])
            seats[rng.randrange(deal.players)] = adversary
        traits = (*_one_hot(table), *_NO_STYLE, *_NO_VALUES, 0.0, 0.0)
        game, label = deal.game(rng.getrandbits(60)), self._label(deal, table)
        return Matchup(game, seats, MAX_PLAYS, label, traits, mixing=MIXING_AGAINST_NETWORKS)

    def _among_bots(self, deal: Deal, table: str) -> Matchup:
        rng = self._rng
        game, own_seat = deal.game(rng.getrandbits(60)), rng.randrange(deal.players)
        is_careful = table == "careful" or (table == "hybrids" and rng.random() < 0.6)
        style = draw_careful(rng) if is_careful else draw_style(rng)
        if table == "eager":
            style = draw_eager(rng)
        values, habits = draw_values(rng), rng.random()
        has_values = table == "reckoners" or (table == "hybrids" and rng.random() < 0.3)
        has_style = table in ("copies", "careful", "eager", "bred", "hybrids") and not has_values
        counter_plays = table == "hybrids" and rng.random() < 0.7
        strength, on_end = 0.0, None
        if table == "bred":
            pool = self._pools[deal]
            contender = pool.pick()
            style, strength = contender.style, pool.strength(contender)
            rivals = [seat for seat in range(deal.players) if seat != own_seat]
            on_end = partial(pool.report, contender, rivals)
        elif table == "counter" and deal in self._others:
            on_end = partial(self._note_result, deal, own_seat)

        def rival() -> Bot:
            if table in ("counter", "honest"):
                return bots.get(table)
            if table == "mixed":
                return _anyone(rng)
            bot: Bot = Reckoner(values, habits) if has_values else StyledBot(style)
            if table != "hybrids":
                return bot
            counter = bots.get("counter")
            return Hybrid(counter, bot) if counter_plays else Hybrid(bot, counter)

        seated = [rival() for _ in range(deal.players)]
        if rng.random() < JOINED_LATE:
            _drag_out(game, seated, rng.choice(LATE_PLAYS), rng)
        seats: list[Bot | NetworkPlayer] = list(seated)
        seats[own_seat] = self._expert
        traits = (
            *_one_hot(table),
            *([float(getattr(style, name)) for name in _TRAITS] if has_style else _NO_STYLE),
            *([getattr(values, f.name) / 2 for f in fields(Values)] if has_values else _NO_VALUES),
            float(counter_plays),
            strength,
        )
        return Matchup(game, seats, MAX_PLAYS, self._label(deal, table), traits, on_end)

    def _label(self, deal: Deal, table: str) -> str:
        return f"{deal if deal in self._usual else 'Other deals'}: {table}"

    def _note_result(self, deal: Deal, seat: int, game: Game) -> None:
        self._others[deal] += 0.05 * ((first_out(game) == seat) - self._others[deal])


def _one_hot(table: str) -> list[float]:
    return [float(table == name) for name in TABLES]


def _anyone(rng: Random) -> Bot:
    kind = rng.random()
    if kind < 0.35:
        return bots.get(rng.choice(("counter", "honest", "bluffer", "random")))
    if kind < 0.55:
        return random_reckoner(rng)
    styled = StyledBot(draw_style(rng))
    return Weigher(rng, styled) if kind < 0.75 else styled


def _drag_out(game: Game, seated: list[Bot], plays: int, rng: Random) -> None:
    """Let the bots make this many plays, but have whoever nears the end caught in a bluff."""
    for view in turns(game, plays):
        action = seated[view.seat](view, rng)
        if isinstance(action, Play) and len(view.hand) - len(action.cards) < 2:
            rank = rng.choice(view.ranks)
            game.apply(Play(spare_cards(view, rank)[:1] or view.hand[:1], rank))
            if game.phase == "doubt":
                game.apply(Doubt())
        else:
            game.apply(action)
