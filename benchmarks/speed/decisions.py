"""Decisions a second on one core, by CPU time."""

from collections.abc import Callable, Iterator
from functools import partial
from random import Random
from statistics import fmean
from time import process_time

from benchmarks.speed.report import Row, at_least, per_second
from doubt_widget import bots
from doubt_widget.engine import Action, Doubt, Game, View

ROUNDS = 200
ROUND_SECONDS = 0.025
LATE_MOVE = 2000
WINDOW = 200
LONG_GAMES = 100

RANDOM = bots.get("random")


def engine(scale: float) -> Iterator[Row]:
    """The contestants take short turns, so that a slow spell of the machine falls on them all."""
    contestants: dict[str, Callable[[Random], int]] = {
        "OpenSpiel": crazy_eights(),
        "shortcut": crazy_eights(shortcut=True),
        "Desconfia": partial(_random_game, "desconfia"),
        "Cheat": partial(_random_game, "cheat"),
    }
    rng = Random(0)
    rounds = [
        {name: rate(play, rng, ROUND_SECONDS) for name, play in contestants.items()}
        for _ in range(max(1, round(ROUNDS * scale)))
    ]
    rates = {name: fmean(measured[name] for measured in rounds) for name in contestants}
    peer, shortcut = rates.pop("OpenSpiel"), rates.pop("shortcut")
    yield Row("OpenSpiel's `crazy_eights`, random moves", per_second(peer))
    against = f"{shortcut / peer:.2f}× OpenSpiel"
    yield Row("The same, with a shortcut for its draws", per_second(shortcut), against)
    for name, ours in rates.items():
        yield at_least(f"{name}, `random` bots", per_second(ours), ours / peer, "OpenSpiel", 1.5)


def late(scale: float) -> Iterator[Row]:
    """The same games are timed twice: over their first moves, and from move 2,000."""
    rng = Random(0)
    for rules in ("Desconfia", "Cheat"):
        games = [_early_and_late(rules, rng) for _ in range(max(3, round(LONG_GAMES * scale)))]
        start, end = (WINDOW * len(games) / sum(times) for times in zip(*games, strict=True))
        measure = f"{rules} at move {LATE_MOVE:,}"
        yield at_least(measure, per_second(end), end / start, "the game's start", 0.8)


def rate(play_game: Callable[[Random], int], rng: Random, seconds: float) -> float:
    """Decisions a second over whole games, their deals included."""
    decisions, start = 0, process_time()
    while (spent := process_time() - start) < seconds or not decisions:
        decisions += play_game(rng)
    return decisions / spent


def crazy_eights(shortcut: bool = False) -> Callable[[Random], int]:
    """OpenSpiel through its Python API, with an observation at each decision.

    Chance is sampled from `chance_outcomes()`, as it must be for a game in general. The `shortcut`
    draws from the legal actions instead, which is right only because this game has one deck.
    """
    import pyspiel

    peer = pyspiel.load_game("crazy_eights", {"players": 4})

    def play_game(rng: Random) -> int:
        state, decisions = peer.new_initial_state(), 0
        while not state.is_terminal():
            if not state.is_chance_node():
                state.observation_tensor()
                state.apply_action(rng.choice(state.legal_actions()))
                decisions += 1
            elif shortcut:
                state.apply_action(rng.choice(state.legal_actions()))
            else:
                outcomes, chances = zip(*state.chance_outcomes())  # noqa: B905 (strict is slower)
                state.apply_action(rng.choices(outcomes, chances)[0])
        return decisions

    return play_game


def _random_game(rules: str, rng: Random) -> int:
    game, bot, decisions = Game(rules, 4, rng.getrandbits(32)), RANDOM, 0
    while game.actor is not None:
        game.apply(bot(game.view(game.actor), rng))
        decisions += 1
    return decisions


def _early_and_late(rules: str, rng: Random) -> tuple[float, float]:
    """The seconds that two windows of one game took. Games that end too soon are passed over."""
    while True:
        game = Game(rules, 4, rng.getrandbits(32))
        early, _, end = (_time(game, n, rng) for n in (WINDOW, LATE_MOVE - WINDOW, WINDOW))
        if game.winner is None:
            return early, end


def _time(game: Game, moves: int, rng: Random) -> float:
    start = process_time()
    for _ in range(moves):
        if game.actor is None:
            break
        game.apply(_stubborn(game.view(game.actor), rng))
    return process_time() - start


def _stubborn(view: View, rng: Random) -> Action:
    """The random bot, but that it doubts whoever is close to going out, which makes games last."""
    if view.claim and view.phase == "doubt" and view.hand_sizes[view.claim.seat] <= 4:
        return Doubt()
    return RANDOM(view, rng)
