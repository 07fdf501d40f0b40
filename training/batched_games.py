"""Plays many games at once, so that the network answers the experts' questions in batches."""

from __future__ import annotations

from collections.abc import Callable, Collection, Generator, Iterator
from dataclasses import dataclass, field
from functools import lru_cache
from random import Random
from typing import NamedTuple

import numpy as np

from doubt_widget.bots import Bot
from doubt_widget.bots.expert.memory import Memory
from doubt_widget.bots.expert.questions import Question, deliberate
from doubt_widget.bots.game_loop import turns
from doubt_widget.bots.tactics import rank_counts
from doubt_widget.engine import JOKER, Cards, Game, View
from doubt_widget.probability.network import Array
from training.policy import Policy, batch_of

UNKNOWN = -1.0


@dataclass(slots=True)
class Step:
    """A question that was answered, with what only the trainer could see."""

    secrets: list[float]
    plays: int
    bluff: float  # Whether the claim that was asked about is a bluff, or UNKNOWN.
    doubted: float = UNKNOWN  # Whether the play that was chosen got doubted.
    state: Array = field(init=False)
    options: Array = field(init=False)
    choice: int = field(init=False)
    log_chance: float = field(init=False)


class Matchup(NamedTuple):
    """A game to play. Experts sit where `bots` has None."""

    game: Game
    bots: list[Bot | None]
    max_plays: int
    label: str = ""
    traits: tuple[float, ...] = ()  # Of the opponents, for the critic.
    on_end: Callable[[Game], None] | None = None


class Finished(NamedTuple):
    matchup: Matchup
    steps: dict[int, list[Step]]  # By seat.


Running = Generator[tuple[Question, Step], int, Finished]


def first_out(game: Game) -> int | None:
    """The winner, who in a game for places is known before the end."""
    return game.places[0] if game.places else game.winner


def play_all(
    matchups: Iterator[Matchup], policy: Policy, seed: int, temperature: float, width: int = 64
) -> Iterator[Finished]:
    """Yield the matchups as they end. The policy may learn in between."""
    rng, dice = Random(seed), np.random.default_rng(seed)
    answered: list[tuple[Running, int | None]] = []
    while True:
        while len(answered) < width and (matchup := next(matchups, None)):
            answered.append((_play(matchup, Random(rng.random())), None))
        if not answered:
            return
        waiting: list[tuple[Running, Question, Step]] = []
        for running, choice in answered:
            try:
                waiting.append(
                    (running, *(next(running) if choice is None else running.send(choice)))
                )
            except StopIteration as end:
                yield end.value
        answered = []
        if not waiting:
            continue
        batch = batch_of([question for _, question, _ in waiting])
        choices, log_chances = policy.choose(batch, dice, temperature)
        starts = batch.starts.tolist()
        for i, (running, question, step) in enumerate(waiting):
            step.state = batch.states[i]
            step.options = batch.options[starts[i] : starts[i] + len(question.options)]
            step.choice, step.log_chance = int(choices[i]), float(log_chances[i])
            answered.append((running, step.choice))


def _play(matchup: Matchup, rng: Random) -> Running:
    game, bots = matchup.game, matchup.bots
    memories = {seat: Memory() for seat, bot in enumerate(bots) if bot is None}
    steps: dict[int, list[Step]] = {seat: [] for seat in memories}
    open_play: Step | None = None
    is_bluff = False
    for view in turns(game):
        if game.plays >= matchup.max_plays or (view.places and _have_placed(view, memories)):
            break
        seat, bot = view.seat, bots[view.seat]
        if view.phase == "play":
            open_play, is_bluff = None, False
        if bot:
            action = bot(view, rng)
        else:
            thinking = deliberate(view, memories[seat])
            try:
                question = next(thinking)
                secrets = _secrets(game, seat, is_bluff)
                while True:
                    bluff = secrets[0] if question.kind == "answer" else UNKNOWN
                    steps[seat].append(step := Step(secrets, game.plays, bluff))
                    if question.kind == "mix":
                        open_play, step.doubted = step, 0.0
                    question = thinking.send((yield question, step))
            except StopIteration as decided:
                action = decided.value
        events = game.apply(action)
        if events and events[0].kind == "played":
            is_bluff = bool(events[0].is_bluff)
        if open_play and any(event.kind == "took" for event in events):
            open_play.doubted = 1.0
    if matchup.on_end:
        matchup.on_end(game)
    return Finished(matchup, steps)


def _have_placed(view: View, experts: Collection[int]) -> bool:
    """Whether the rest of a game for places can make no difference to the experts."""
    return all(seat in view.places for seat in experts)


def _secrets(game: Game, seat: int, bluff: bool) -> list[float]:
    """Hidden facts that explain much of a game's luck. Only the critic is told them."""
    claim, hands = game.claim, game.hands
    rivals = [hands[other] for other in game.order.after(seat)]
    facts = [float(bluff), _make_up(hands[seat] + game.pile)[0] / 6]
    for hand in (rivals[0], rivals[-1], min(rivals, key=len)):
        ranks_held, counts = _make_up(hand)
        matching = counts[claim.rank.order] if claim else 0
        facts += [ranks_held / 6, 1 / (ranks_held + 1), counts[JOKER.order] / 2, matching / 2]
    return facts


@lru_cache(maxsize=1024)
def _make_up(hand: Cards) -> tuple[int, list[int]]:
    counts = rank_counts(hand)
    return sum(map(bool, counts[: JOKER.order])), counts
