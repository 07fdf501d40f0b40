"""Values moves by trying them on guessed deals that fit a seat's View, never on the real game."""

from math import sqrt
from random import Random
from statistics import fmean, stdev
from typing import NamedTuple

from doubt_widget.bots.expert.memory import Memory, size_class
from doubt_widget.bots.expert.player import family_of, trained
from doubt_widget.bots.expert.questions import obvious_action, state_of
from doubt_widget.bots.expert.situation import Situation
from doubt_widget.bots.game_loop import turns
from doubt_widget.bots.honest import honest
from doubt_widget.bots.tactics import must_doubt
from doubt_widget.engine.actions import Accept, Action, Doubt, Play
from doubt_widget.engine.events import Event
from doubt_widget.engine.game import Game
from doubt_widget.engine.view import View
from doubt_widget.probability import odds
from doubt_widget.probability.intervals import Z_95
from doubt_widget.probability.sampling import Sampler

DEALS = 16
USUAL_DOUBT_RATE = 0.2


class Comparison(NamedTuple):
    """Two moves, in chance of winning. In a game for places, that is `standing`."""

    chance: float  # After the first move.
    gain: float  # Of the first move on the second. It is never more than `chance`.
    margin: float  # The 95% margin of `gain`, from the sampling of deals.


def standing(game: Game, seat: int) -> float:
    """The share of its rivals that the seat has finished ahead of: 0 while it holds cards."""
    return 1 - game.places.index(seat) / (game.players - 1) if seat in game.places else 0.0


def compare(view: View, memory: Memory, best: Action, other: Action | None) -> Comparison:
    """Try `best`, and `other` if there is one, on the same guessed deals.

    An open claim is a bluff in the share of them that the coach gives, so the two agree.
    """
    if other is None and not _turns_on_last_play(view, best):
        return Comparison(_experts_estimate(view, memory), 0.0, 0.0)  # As good, and far quicker.
    rng, sampler = Random(len(view.events)), Sampler(view, memory.counter)
    bluff = odds(view).bluff if view.phase == "doubt" else 0.0
    # Bluffs and true claims each get deals of their own, so that a rare one is never missed.
    cases = [(case, weight) for case, weight in ((True, bluff), (False, 1 - bluff)) if weight]
    deals = DEALS // len(cases)
    chance = gain = variance = 0.0
    trial = _Trial(view, memory)
    for is_bluff, weight in cases:
        ceiling = _best_standing(view, claim_stands=not is_bluff)
        if not ceiling:
            continue
        chances, gains = [], []
        for _ in range(deals):
            game, luck = sampler.game(is_bluff, rng), rng.random()
            after_best = min(ceiling, trial(game.copy(), best, luck))
            after_other = after_best if other is None else min(ceiling, trial(game, other, luck))
            chances.append(after_best)
            gains.append(after_best - after_other)
        chance += weight * fmean(chances)
        gain += weight * fmean(gains)
        variance += (weight * stdev(gains)) ** 2 / deals
    return Comparison(chance, gain, Z_95 * sqrt(variance))


def _turns_on_last_play(view: View, move: Action) -> bool:
    """Whether the move makes, answers or leads to a last play, which the network guesses at."""
    if isinstance(move, Play):
        return len(move.cards) == len(view.hand)
    return view.phase == "doubt" and (view.is_last_play or view.goes_out_if_believed)


def _best_standing(view: View, claim_stands: bool) -> float:
    """The highest `standing` still open to the seat. A last play that stands goes out first."""
    if claim_stands and view.ends_game:
        return 0.0
    goes_out = claim_stands and view.phase == "doubt" and view.is_last_play
    return 1 - (len(view.places) + goes_out) / (view.players - 1)


def _experts_estimate(view: View, memory: Memory) -> float:
    """The `standing` that the expert's network expects from a decision of this seat."""
    situation = Situation(view, memory.update(view))
    network = trained(family_of(view.rules, view.players))
    estimate = network.outlook(state_of(situation))[0]
    return min(estimate, _best_standing(view, claim_stands=False))


class _Trial:
    """Makes a move in a guessed game, plays on to the seat's next real decision, and values it."""

    def __init__(self, view: View, memory: Memory) -> None:
        self._seat, self._start, self._memory = view.seat, len(view.events), memory
        self._rng = Random(0)
        # Many deals come to look the same to the seat, and are valued once.
        self._values: dict[tuple[Event, ...], float] = {}

    def __call__(self, game: Game, move: Action, luck: float) -> float:
        """The `standing` to expect after `move`. `luck` seeds the rivals' choices."""
        self._rng.seed(luck)
        self._make(game, move)
        for view in turns(game):
            if self._seat in view.places:
                break
            if view.seat != self._seat:
                game.apply(_rival(view, self._memory, self._rng))
            elif obvious := obvious_action(view):
                game.apply(obvious)
            else:
                seen = tuple(view.events[self._start :])
                if seen not in self._values:
                    self._values[seen] = _experts_estimate(view, self._memory.copy())
                return self._values[seen]
        return standing(game, self._seat)

    def _make(self, game: Game, move: Action) -> None:
        """Apply the seat's move. Out of turn it can doubt at once, but must wait to believe."""
        if isinstance(move, Doubt):
            game.apply(Doubt(self._seat))
            return
        for view in turns(game):
            if view.phase != "doubt" and isinstance(move, Accept):
                return  # An earlier seat has doubted.
            if view.seat == self._seat:
                game.apply(move)
                return
            game.apply(_rival(view, self._memory, self._rng))


def _rival(view: View, memory: Memory, rng: Random) -> Action:
    """A rival's move in a trial: it plays honestly, and doubts as often as it has been seen to."""
    if view.phase != "doubt" or not view.claim:
        return honest(view, rng)
    at = 2 * size_class(view.claim.count)
    doubts, accepts = memory.doubting[view.seat].counts[at : at + 2]
    rate = (doubts + 2 * USUAL_DOUBT_RATE) / (doubts + accepts + 2)
    return Doubt() if rng.random() < rate or must_doubt(view, view.claim) else Accept()
