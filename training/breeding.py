"""Styles bred to beat the expert, and the careful styles that they start from."""

from __future__ import annotations

from dataclasses import dataclass, fields, replace
from random import Random
from typing import Any

from doubt_widget.engine.game import Game
from training.batched_games import first_out
from training.styles import Style, draw_style


@dataclass
class Contender:
    """A style, with its recent wins and games."""

    style: Style
    wins: float = 0.0
    games: float = 0.0

    def strength(self, prior: float) -> float:
        """Its share of wins, drawn towards `prior` while it has played few games."""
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


def draw_eager(rng: Random) -> Style:
    """A careful style, except that it doubts most claims. One bluff against it can lose a game."""
    style = draw_careful(rng)
    pad_rate = style.pad_rate * rng.choice((0.0, 0.0, 1.0))
    return replace(style, doubt_base=rng.uniform(1.0, 7.0), pad_rate=pad_rate)


class Pool:
    """Styles that evolve towards whatever wins: the weakest gives way to a child of the best."""

    def __init__(self, rng: Random, size: int, memory: float = 0.985) -> None:
        self._rng, self._memory = rng, memory
        self.contenders = [
            Contender(rng.choice((draw_style, draw_careful))(rng)) for _ in range(size)
        ]
        self._mean, self._results = 0.3, 0

    def pick(self) -> Contender:
        """The stronger of two contenders that are drawn at random."""
        return max(self._rng.sample(self.contenders, 2), key=self.strength)

    def strength(self, contender: Contender) -> float:
        return contender.strength(self._mean)

    def report(self, contender: Contender, seats: list[int], game: Game) -> None:
        """Record the result of a contender that sat in `seats`, and now and then breed one."""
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
