"""The ladder: six opponents, from about `bluffer`'s strength up to the expert."""

from __future__ import annotations

from random import Random
from typing import NamedTuple

from doubt_widget.bots import habits
from doubt_widget.bots.bluffer import bluffer
from doubt_widget.bots.counter import Counter
from doubt_widget.bots.expert.player import Expert
from doubt_widget.bots.habits import Habit
from doubt_widget.engine.actions import Action
from doubt_widget.engine.rules import Rules
from doubt_widget.engine.view import View
from doubt_widget.text import N_

# A habit could keep a game from ending, so it is dropped once a game has this many events.
LONG_GAME = 2500


class Rung(NamedTuple):
    """An opponent below the expert.

    A skill of 0 plays as `bluffer`, 1 as `counter` and 2 as the expert. One in between makes that
    share of its decisions as the stronger of the two. `python -m benchmarks.ladder` checks them.
    """

    character: str
    habit: Habit
    steady_skill: float  # Where a pile keeps its rank, as in Desconfia.
    moving_skill: float  # Where the rank moves, as in Cheat.


RUNGS = {
    "braggart": Rung(N_("Likes a tall story."), habits.BLUFFS_BIG, 0.0, 0.1),
    "rebel": Rung(N_("Has no faith in royalty."), habits.DOUBTS_THE_COURT, 0.9, 0.4),
    "worrier": Rung(N_("Counts cards, and dreads a big risk."), habits.FEARS_A_BIG_PILE, 1.24, 0.5),
    "hothead": Rung(
        N_("Plays well, and takes a loss badly."), habits.DOUBTS_AFTER_A_LOSS, 1.7, 1.15
    ),
    "diplomat": Rung(
        N_("Misses little, and hates to nag."), habits.BELIEVES_AFTER_A_DOUBT, 1.8, 1.45
    ),
}
LADDER = (*RUNGS, "expert")


class Opponent:
    """Plays as a rung of the ladder: with its skill, except where its habit takes over."""

    def __init__(self, name: str) -> None:
        self.name = name
        self._players = bluffer, Counter(), Expert()

    def __call__(self, view: View, rng: Random) -> Action:
        whole, share = divmod(skill_of(self.name, view.rules), 1)
        meant = self._players[int(whole) + (rng.random() < share)](view, rng)
        habit = habit_of(self.name, view.rules)
        if habit is None or len(view.events) > LONG_GAME:
            return meant
        return habit.move(view, meant) or meant


def skill_of(name: str, rules: Rules) -> float:
    rung = RUNGS[name]
    return rung.steady_skill if rules.rank_order in ("same", "any") else rung.moving_skill


def needs_numpy(name: str, rules: Rules) -> bool:
    """Whether the bot with that name ever plays as the expert under these rules."""
    return name == "expert" or (name in RUNGS and skill_of(name, rules) > 1)


def habit_of(name: str, rules: Rules) -> Habit | None:
    """The habit of the bot with that name under these rules, if it has one."""
    return habits.under(rules, RUNGS[name].habit) if name in RUNGS else None
