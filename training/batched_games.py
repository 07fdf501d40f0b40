"""Plays many games at once, so that each network answers its seats' questions in batches."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Generator, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from random import Random
from typing import NamedTuple

import numpy as np

from doubt_widget.bots import Bot
from doubt_widget.bots.expert.memory import Memory
from doubt_widget.bots.expert.planning import due_by_turn, true_finish
from doubt_widget.bots.expert.questions import Question, deliberate
from doubt_widget.bots.expert.schedule_features import finish_ease
from doubt_widget.bots.game_loop import turns
from doubt_widget.bots.tactics import coming_ranks, fixed_step, rank_ahead, rank_counts
from doubt_widget.engine import JOKER, Cards, Played, View
from doubt_widget.engine.game import Game
from doubt_widget.probability.network import Array
from training.policy import Policy, batch_of

UNKNOWN = -1.0
_NOT_ASKED: Array = np.zeros(0, np.float32)


@dataclass(frozen=True, eq=False)
class NetworkPlayer:
    """A policy in a seat, playing as the expert does. Its steps are kept if it `learns`."""

    policy: Policy
    temperature: float
    learns: bool = False


@dataclass
class Step:
    """A question that was answered, with what only the trainer could see."""

    secrets: list[float]
    plays: int
    bluff: float  # Whether the claim that was asked about is a bluff, or UNKNOWN.
    state: Array
    options: Array
    doubted: float = UNKNOWN  # Whether the play that was chosen got doubted.
    choice: int = 0
    log_chance: float = 0.0


class Matchup(NamedTuple):
    """A game to play, for up to `max_plays` more plays, and who sits in each seat."""

    game: Game
    seats: Sequence[Bot | NetworkPlayer]
    max_plays: int
    label: str = ""
    traits: tuple[float, ...] = ()  # Of the opponents, for the critic.
    on_end: Callable[[Game], None] | None = None
    mixing: float = 1.0  # Multiplies the bonus for keeping the choices mixed.


class Finished(NamedTuple):
    """A matchup that has been played, and the steps of each seat that learns."""

    matchup: Matchup
    steps: dict[int, list[Step]]


Running = Generator[tuple[NetworkPlayer, Question, Step | None], int, Finished]


def first_out(game: Game) -> int | None:
    """The winner, who in a game for places is known before the end."""
    return game.places[0] if game.places else game.winner


def play_all(matchups: Iterator[Matchup], seed: int, width: int) -> Iterator[Finished]:
    """Play `width` matchups at a time, and yield each as it ends. Policies may learn meanwhile."""
    rng, dice = Random(seed), np.random.default_rng(seed)
    answered: list[tuple[Running, int | None]] = []
    while True:
        while len(answered) < width and (matchup := next(matchups, None)):
            answered.append((_play(matchup, Random(rng.random())), None))
        if not answered:
            return
        waiting: dict[NetworkPlayer, list[tuple[Running, Question, Step | None]]]
        waiting = defaultdict(list)
        for running, choice in answered:
            try:
                player, question, step = next(running) if choice is None else running.send(choice)
            except StopIteration as end:
                finished: Finished = end.value
            else:
                waiting[player].append((running, question, step))
                continue
            yield finished
        answered = []
        for player, asked in waiting.items():
            choices = _answer(
                player, [each[1] for each in asked], [each[2] for each in asked], dice
            )
            answered += zip([each[0] for each in asked], choices, strict=True)


def _answer(
    player: NetworkPlayer,
    questions: list[Question],
    steps: list[Step | None],
    dice: np.random.Generator,
) -> list[int]:
    """Draw the player's answer to each question, and fill in the steps that are kept."""
    batch = batch_of(questions)
    drawn, log_chances = player.policy.choose(batch, dice, player.temperature)
    choices: list[int] = drawn.tolist()
    logs: list[float] = log_chances.tolist()
    start = 0
    for number, step in enumerate(steps):
        end = start + len(questions[number].options)
        if step:
            step.state, step.options = batch.states[number], batch.options[start:end]
            step.choice, step.log_chance = choices[number], logs[number]
        start = end
    return choices


def _play(matchup: Matchup, rng: Random) -> Running:
    game, seats = matchup.game, matchup.seats
    networks = {seat: each for seat, each in enumerate(seats) if isinstance(each, NetworkPlayer)}
    memories = {seat: Memory() for seat in networks}
    steps: dict[int, list[Step]] = {seat: [] for seat in networks if networks[seat].learns}
    # Once these have their places, the rest of the game can teach or show nothing.
    watched = list(steps or networks or range(game.players))
    open_play: Step | None = None
    is_bluff = False
    for view in turns(game, matchup.max_plays):
        if view.places and all(seat in view.places for seat in watched):
            break
        seat, player = view.seat, seats[view.seat]
        if view.phase == "play":
            open_play, is_bluff = None, False
        if isinstance(player, NetworkPlayer):
            thinking = deliberate(view, memories[seat])
            try:
                question = next(thinking)
                secrets = _secrets(game, view, is_bluff) if player.learns else []
                while True:
                    step = None
                    if player.learns:
                        bluff = float(is_bluff) if question.kind == "answer" else UNKNOWN
                        step = Step(secrets, game.plays, bluff, _NOT_ASKED, _NOT_ASKED)
                        steps[seat].append(step)
                        if question.kind == "mix":
                            open_play, step.doubted = step, 0.0
                    question = thinking.send((yield player, question, step))
            except StopIteration as decided:
                action = decided.value
        else:
            action = player(view, rng)
        for event in game.apply(action):
            if isinstance(event, Played):
                is_bluff = bool(event.is_bluff)
            elif open_play and event.kind == "took":
                open_play.doubted = 1.0
    if matchup.on_end:
        matchup.on_end(game)
    return Finished(matchup, steps)


def _secrets(game: Game, view: View, is_bluff: bool) -> list[float]:
    """Hidden facts that explain much of a game's luck. Only the critic is told them."""
    claim, hands, rivals = view.claim, game.hands, game.order.after(view.seat)
    leader = min(rivals, key=view.hand_sizes.__getitem__)
    facts = [float(is_bluff), _make_up(view.hand + game.pile)[0] / 6]
    for rival in (rivals[0], rivals[-1], leader):
        ranks_held, counts = _make_up(hands[rival])
        matching = counts[claim.rank.order] if claim else 0
        facts += [ranks_held / 6, 1 / (ranks_held + 1), counts[JOKER.order] / 2, matching / 2]
    if not fixed_step(view.rules):
        return [*facts, 0.0, 0.0, 0.0]
    return facts + [_finish_ease(view, game, rival) for rival in (rivals[0], rivals[-1], leader)]


def _finish_ease(view: View, game: Game, rival: int) -> float:
    """Under a fixed order, how easily a rival's real hand goes out."""
    order, in_play, step = game.order, view.ranks_in_play, fixed_step(view.rules)
    first = order.next(view.claim.seat) if view.claim and view.phase == "doubt" else view.seat
    if view.claimable[0] not in in_play:
        return 0.0
    rank = rank_ahead(in_play, view.claimable[0].order, step * order.distance(first, rival))
    return _ease_of(game.hands[rival], coming_ranks(in_play, rank, step * len(order.seats)))


@lru_cache(maxsize=4096)
def _ease_of(hand: Cards, coming: tuple[int, ...]) -> float:
    counts = _make_up(hand)[1]
    return finish_ease(*true_finish(due_by_turn(counts, coming, len(coming), 0), counts[-1]))


@lru_cache(maxsize=4096)
def _make_up(hand: Cards) -> tuple[int, list[int]]:
    """How many ranks the cards are of, and their counts by rank."""
    counts = rank_counts(hand)
    return JOKER.order - counts[: JOKER.order].count(0), counts
