"""Solves tiny games with OpenSpiel, and measures how far a bot is from an equilibrium."""

from __future__ import annotations

import warnings
from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import lru_cache
from math import nan
from numbers import Real
from random import Random
from typing import NamedTuple, TypeAlias

from doubt_widget.bots import Bot, name_of, resolve
from doubt_widget.bots.game_loop import take_turn
from doubt_widget.engine import Doubt, DoubtError, Game, Played
from doubt_widget.errors import brief, whole_number
from doubt_widget.lab.encoding import Draft, steps_of
from doubt_widget.lab.openspiel import SpielGame, SpielState, pyspiel, spiel_game
from doubt_widget.lab.spiel_bots import Chances, SolutionBot, SpielBot, checked_game

__all__ = ["Rates", "Solution", "SolutionBot", "SpielBot", "exploitability", "solve", "spiel_game"]

#: By information state, the chance of each action.
Policy: TypeAlias = dict[str, Chances]

MOST_STATES = 1_000_000
PROBES = 200
CHECK_EVERY = 20


class Rates(NamedTuple):
    """How often a solution bluffs and doubts, exactly. A rate is NaN if its case never arises."""

    bluff: float
    """Of all plays."""
    chosen_bluff: float
    """Of the plays whose hand had a true play."""
    doubt: float
    """Of all answers."""
    early_doubt: float
    """Of the answers to a play that did not empty its hand."""
    unfinished: float
    """Of games: those that reach the cap."""


class Solution:
    """What `solve` found: an OpenSpiel `policy` for `game`, and its `exploitability`."""

    def __init__(self, game: SpielGame, policy: Policy, exploitability: float) -> None:
        self.game, self.policy, self.exploitability = game, policy, exploitability

    def values(self) -> list[float]:
        """What each seat can expect, from -1 to 1. Seat 0 is on the dealer's left."""
        policy = pyspiel.TabularPolicy(self.policy)
        return list(
            pyspiel.expected_returns(_tree(str(self.game)).new_initial_state(), policy, -1, True)
        )

    def rates(self) -> Rates:
        """How often the solution bluffs and doubts."""
        seen: defaultdict[str, float] = defaultdict(float)
        happened: defaultdict[str, float] = defaultdict(float)
        for before, after, chance in _moves(self.game.new_initial_state(), self.policy):
            for rate, did in _habits(before, after).items():
                seen[rate] += chance
                happened[rate] += chance * did
        return Rates(*(happened[r] / seen[r] if seen[r] else nan for r in Rates._fields))

    def bot(self, afterwards: Bot | str = "counter") -> SolutionBot:
        """The solution as a bot. Once a game has outlasted the cap, `afterwards` plays for it."""
        return SolutionBot(self.game, self.policy, afterwards)

    def __repr__(self) -> str:
        states, gap = len(self.policy), self.exploitability
        return f"<Solution: {states:,} information states, exploitability {gap:.5f}>"


def solve(game: SpielGame, target: float = 0.001, max_iterations: int = 10_000) -> Solution:
    """Run OpenSpiel's CFR+ until the exploitability is under `target`.

    With more than two players it need not get there: then it warns, and returns what it has.
    """
    if not (isinstance(target, Real) and 0 < float(target) <= 2):
        raise DoubtError(f"target must be an exploitability above 0, not {brief(target)}.")
    max_iterations = whole_number(max_iterations, "max_iterations", 1)
    tree = _tree(str(checked_game(game)))
    solver = pyspiel.CFRPlusSolver(tree)
    for iteration in range(1, max_iterations + 1):
        solver.evaluate_and_update_policy()
        if iteration % CHECK_EVERY == 0 or iteration == max_iterations:
            policy = solver.tabular_average_policy().policy_table()
            if (gap := _exploitability(tree, policy)) < target:
                break
    else:
        message = f"After {max_iterations:,} iterations the exploitability is still {gap:.3g}."
        warnings.warn(message, stacklevel=2)
    return Solution(game, policy, gap)


def exploitability(game: SpielGame, bot: Bot | str, samples: int = 200, seed: int = 0) -> float:
    """What a best response gains against `bot`, on average over the seats: 0 at an equilibrium.

    The bot is asked `samples` times in each position. The response also exploits the luck of
    those samples, so for a bot that uses chance the figure errs upwards.
    """
    samples = whole_number(samples, "samples", 1)
    rng, bot = Random(f"samples {seed}"), resolve(bot)
    tree = _tree(str(checked_game(game)))
    policy: Policy = {}

    def ask(state: SpielState, seat: int, starts: Counter[Draft]) -> None:
        """Ask the bot wherever its own play can lead `seat`, whatever the others do."""
        numbers = state.legal_actions()
        if state.game and state.current_player() == seat:
            if (known := state.information_state_string()) not in policy:
                if not state.steps:
                    starts = _sampled(state.game, resolve(bot), samples, rng)
                total = starts[state.steps]
                policy[known] = [(n, starts[(*state.steps, n)] / total) for n in numbers]
            numbers = [number for number, chance in policy[known] if chance]
        for number in numbers:
            ask(state.child(number), seat, starts)

    for seat in range(game.num_players()):
        ask(game.new_initial_state(), seat, Counter())
    return _exploitability(tree, policy)


def _sampled(game: Game, bot: Bot, samples: int, rng: Random) -> Counter[Draft]:
    """How often the bot's decisions begin with each run of steps."""
    starts: Counter[Draft] = Counter()
    take_turn(game.copy(), bot, rng, name_of(bot))  # A broken bot gets the usual error.
    view = game.view(game.actor or 0)
    for action, times in Counter(bot(view, rng) for _ in range(samples)).items():
        (trial := game.copy()).apply(action)
        steps = tuple(steps_of(trial.actions[-1]))
        starts.update({steps[:length]: times for length in range(len(steps) + 1)})
    return starts


def _exploitability(tree: pyspiel.Game, policy: Policy) -> float:
    """The policy's exploitability. It may leave out the states that it never comes to."""
    return float(pyspiel.nash_conv(tree, pyspiel.PartialTabularPolicy(policy)) / tree.num_players())


def _moves(
    state: SpielState, policy: Policy, reach: float = 1.0
) -> Iterator[tuple[SpielState, SpielState, float]]:
    """Every move that the policy can come to: the states before and after it, and its chance."""
    if state.is_terminal():
        return
    is_deal = state.is_chance_node()
    chances = state.chance_outcomes() if is_deal else policy[state.information_state_string()]
    for number, chance in chances:
        if chance:
            yield state, (after := state.child(number)), reach * chance
            yield from _moves(after, policy, reach * chance)


def _habits(before: SpielState, after: SpielState) -> dict[str, bool]:
    """For each of `Rates` that this move counts towards, whether it happened."""
    if after.game is None or after.steps:
        return {}
    found = {"unfinished": after.game.phase != "over"} if after.is_terminal() else {}
    if before.game is None:
        return found
    view, event = before.game.view(before.current_player()), after.game.events[-1]
    if view.phase == "doubt":
        found["doubt"] = after.game.actions[-1] == Doubt()
        if not view.is_last_play:
            found["early_doubt"] = found["doubt"]
    elif isinstance(event, Played):
        found["bluff"] = bool(event.is_bluff)
        if view.can_be_true:
            found["chosen_bluff"] = found["bluff"]
    return found


@lru_cache(maxsize=1)
def _tree(name: str) -> pyspiel.Game:
    """The game of that name with its states kept, since solvers come back to each many times."""
    game = pyspiel.load_game(name)
    # Random walks down the tree estimate its size.
    rng, total = Random(0), 0
    for _ in range(PROBES):
        state, width = game.new_initial_state(), 1
        while not state.is_terminal():
            legal = state.legal_actions()
            width *= len(legal)
            total += width
            if total > PROBES * MOST_STATES:
                raise DoubtError(
                    f"This game is too large: it has over {MOST_STATES:,} states, by estimate. "
                    "Use fewer ranks or suits, a smaller hand_size or a lower max_plays."
                )
            state.apply_action(rng.choice(legal))
    return pyspiel.convert_to_cached_tree(game)
