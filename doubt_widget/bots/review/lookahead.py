"""Compares two moves by trying both on deals that fit the seat's View. It never sees the game."""

from math import sqrt
from random import Random
from statistics import fmean, stdev

from doubt_widget.bots.expert.memory import Memory, size_class
from doubt_widget.bots.expert.player import family_of, trained
from doubt_widget.bots.expert.questions import obvious_action, state_of
from doubt_widget.bots.expert.situation import Situation
from doubt_widget.bots.game_loop import turns
from doubt_widget.bots.honest import honest
from doubt_widget.bots.tactics import must_doubt
from doubt_widget.engine.actions import Accept, Action, Doubt
from doubt_widget.engine.events import Event
from doubt_widget.engine.game import Game
from doubt_widget.engine.view import View
from doubt_widget.probability import odds
from doubt_widget.probability.intervals import Z_95
from doubt_widget.probability.sampling import Sampler

DEALS = 16
USUAL_DOUBT_RATE = 0.2


def win_chance(view: View, memory: Memory) -> float:
    """The expert's estimate of its chance of winning from a decision of this seat.

    In a game for places it is the chance of finishing ahead of a rival picked at random.
    """
    memory.update(view)
    if view.phase == "play" and obvious_action(view):
        return 1 - len(view.places) / (view.players - 1)
    return trained(family_of(view.rules)).outlook(state_of(Situation(view, memory)))[0]


def standing(game: Game, seat: int) -> float:
    """The share of its rivals that the seat has finished ahead of: 0 while it holds cards."""
    return 1 - game.places.index(seat) / (game.players - 1) if seat in game.places else 0.0


def advantage(view: View, memory: Memory, best: Action, other: Action) -> tuple[float, float]:
    """The chance of winning that `best` gains on `other`, and the 95% margin of the sampling."""
    rng, sampler = Random(len(view.events)), Sampler(view, memory.counter)
    bluff = odds(view).bluff if view.phase == "doubt" else 0.0
    # Bluffs and true claims each get deals of their own, so that a rare one is never missed.
    cases = [(case, weight) for case, weight in ((True, bluff), (False, 1 - bluff)) if weight]
    deals = DEALS // len(cases)
    gain = variance = 0.0
    trial = _Trial(view, memory)
    for is_bluff, weight in cases:
        gains = []
        for _ in range(deals):
            game, luck = sampler.game(is_bluff, rng), rng.random()
            gains.append(trial(game.copy(), best, luck) - trial(game, other, luck))
        gain += weight * fmean(gains)
        variance += (weight * stdev(gains)) ** 2 / deals
    return gain, Z_95 * sqrt(variance)


class _Trial:
    """Makes a move from one View, lets the rivals act, and judges the seat's next real decision."""

    def __init__(self, view: View, memory: Memory) -> None:
        self._seat, self._start, self._memory = view.seat, len(view.events), memory
        self._rng = Random(0)
        # Many deals come to look the same to the seat, and are judged once.
        self._judged: dict[tuple[Event, ...], float] = {}

    def __call__(self, game: Game, move: Action, luck: float) -> float:
        self._rng.seed(luck)
        game.apply(move)
        for view in turns(game):
            if self._seat in view.places:
                break
            if view.seat != self._seat:
                game.apply(_rival(view, self._memory, self._rng))
            elif obvious := obvious_action(view):
                game.apply(obvious)
            else:
                seen = tuple(view.events[self._start :])
                if seen not in self._judged:
                    self._judged[seen] = win_chance(view, self._memory.copy())
                return self._judged[seen]
        return standing(game, self._seat)


def _rival(view: View, memory: Memory, rng: Random) -> Action:
    """A plain player, who doubts as often as this seat has been seen to."""
    if view.phase != "doubt" or not view.claim:
        return honest(view, rng)
    at = 2 * size_class(view.claim.count)
    doubts, accepts = memory.doubting[view.seat].counts[at : at + 2]
    rate = (doubts + 2 * USUAL_DOUBT_RATE) / (doubts + accepts + 2)
    return Doubt() if rng.random() < rate or must_doubt(view, view.claim) else Accept()
