"""Games among many styles, turned into examples for the networks of the odds."""

from copy import deepcopy
from dataclasses import replace
from random import Random

from doubt_widget import bots
from doubt_widget.bots import Bot
from doubt_widget.bots.game_loop import turns
from doubt_widget.engine import (
    HOUSE_RULES,
    RANKS,
    Accepted,
    Doubt,
    Game,
    Play,
    Rules,
    RulesError,
    is_truthful,
)
from doubt_widget.engine.options import CHOICES
from doubt_widget.probability.forecast import features, situation_of
from doubt_widget.probability.inference import Inference
from doubt_widget.probability.play_risk import doubters
from training.breeding import draw_careful
from training.heedless import Heedless
from training.reckoners import random_reckoner
from training.styles import Style, StyledBot, draw_style
from training.weighers import Weigher

PRESETS = {"desconfia": 42, "cheat": 28, "dubito": 13, "verish": 12, "one_card": 5}
FAMILIES = {
    "built in": 9,
    "expert": 3,
    "style": 33,
    "careful": 8,
    "plain": 17,
    "weigher": 11,
    "reckoner": 9,
    "heedless": 10,
}
BUILT_IN = ("random", "honest", "bluffer", "counter")
WATCHER = 0
SHORT_DEALS, SHORT_HANDS = 0.3, (3, 4, 5, 5, 5, 5, 7)
JOKER_SAVERS = 0.2  # This further share of the styles keeps its Jokers to go out with.
BY_HUNCH = 0.4  # This share of them doubts without following the game.
_FOLLOWING = ("doubt_claimed", "doubt_threat", "doubt_own_size", "doubt_lead", "doubt_record")


def draw_game(rng: Random) -> Game:
    """A new game: mostly a preset for four, often with a short deal, and a little of all else."""
    rules, players = Rules.preset(rng.choices([*PRESETS], [*PRESETS.values()])[0]), 4
    try:
        if rng.random() < 0.4:
            players = rng.choice((2, 2, 3, 3, 4, 4, 4, 4, 5, 6, 6, 8, 10))
            if rng.random() < 0.3:
                rules = _any_rules(rng)
            elif rng.random() < 0.7:
                rules = rules.with_house_rules(rng.choice(list(HOUSE_RULES)))
        size = rng.choice(SHORT_HANDS) if rng.random() < SHORT_DEALS else None
        if size and rng.random() < 0.3:
            players = 2
        seed, dealer = rng.getrandbits(60), rng.randrange(players)
        return Game(rules, players, seed, dealer=dealer, hand_size=size)
    except RulesError:
        return draw_game(rng)


def _any_rules(rng: Random) -> Rules:
    return Rules().replace(
        **{name: rng.choice(values) for name, values in CHOICES.items()},
        deck_ranks=" ".join(RANKS[: rng.choice((2, 3, 4, 6, 10, 13, 13))]),
        deck_suits=rng.choice(("CD", "CDH", "CDHS", "CDHS")),
        decks=rng.choice((None, None, 1, 1, 2, 3, 4)),
        jokers=rng.choice((0, 0, 1, 2, 3, 4)),
        max_cards=rng.choice((None, 1, 2, 3, 4)),
        removed=rng.choice((0, 0, 1, 4)),
        passing=rng.random() < 0.3,
        count_lies=rng.random() < 0.3,
        discard_sets=rng.random() < 0.3,
    )


def draw_bot(rng: Random) -> Bot:
    family = rng.choices([*FAMILIES], [*FAMILIES.values()])[0]
    if family == "built in":
        return bots.get(rng.choice(BUILT_IN))
    if family == "expert":
        return bots.get("expert")
    if family == "reckoner":
        return random_reckoner(rng)
    style = draw_careful(rng) if family == "careful" else draw_style(rng)
    if rng.random() < JOKER_SAVERS:
        style = replace(style, jokers="hoard")
    if rng.random() < BY_HUNCH:
        style = _doubting_by_hunch(style, rng)
    if family == "heedless":
        return Heedless(rng, StyledBot(style))
    if family == "plain":  # It lies only when it must, unless it dumps.
        never = ("bluff_rate", "pad_rate", "hold_back_rate", "spree_rate", "slip_rate")
        style = replace(style, **dict.fromkeys((*never, "when_caught"), 0))  # type: ignore[arg-type]
    return Weigher(rng, StyledBot(style)) if family == "weigher" else StyledBot(style)


def _doubting_by_hunch(style: Style, rng: Random) -> Style:
    """The style, doubting what its own hand disproves, and other claims seldom or always."""
    base = 30.0 if rng.random() < 0.2 else rng.gauss(-2.4, 0.9)
    style = replace(style, counts_cards=False, doubt_base=base, sharpness=1.0)
    return replace(style, **dict.fromkeys(_FOLLOWING, 0.0))  # type: ignore[arg-type]


def draw_table(players: int, rng: Random) -> list[Bot]:
    """A bot for each seat. A seat sometimes gets a copy of an earlier one."""
    seated = [draw_bot(rng)]
    alike = rng.choice((0.0, 0.0, 0.0, 0.3, 0.8))
    while len(seated) < players:
        seated.append(deepcopy(rng.choice(seated)) if rng.random() < alike else draw_bot(rng))
    return seated


def examples_of(seed: int) -> dict[str, list[list[float]]]:
    """For each network, what one seat saw of a game: rows of features, each with its outcome."""
    rng = Random(f"odds {seed}")
    game = draw_game(rng)
    seated, inference = draw_table(game.players, rng), Inference()
    rows: dict[str, list[list[float]]] = {"bluff": [], "doubt": []}
    asked: dict[int, list[float]] = {}
    is_lie, awaited = False, -1  # How many accepts to wait for, before weighing the claim.
    for view in turns(game, 300 if rng.random() < 0.04 else 110):
        action = seated[view.seat](view, rng)
        if view.phase == "doubt" and view.seat in asked:
            rows["doubt"].append([*asked[view.seat], isinstance(action, Doubt)])
        if isinstance(action, Play):
            rank = action.rank or view.ranks[0]
            is_lie, asked = not is_truthful(action.cards, rank, action.count), {}
            others = len(view.order.doubters(view.seat))
            awaited = 0 if rng.random() < 0.85 else rng.randint(1, others)
            if view.seat == WATCHER:
                asked = {d.seat: d.features for d in doubters(inference.update(view), action, rank)}
        events = game.apply(action)
        awaited -= sum(type(event) is Accepted for event in events)
        if awaited == 0 and (claim := game.claim) and claim.seat != WATCHER and game.winner is None:
            awaited = -1
            if inference.update(game.view(WATCHER)).counter.proof() is None:
                rows["bluff"].append([*features(situation_of(inference, claim)), is_lie])
    return rows
