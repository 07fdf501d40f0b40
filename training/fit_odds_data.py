"""Games among many styles, turned into examples for the networks of the odds."""

from dataclasses import dataclass, field, replace
from random import Random

from doubt_widget import bots
from doubt_widget.bots import Bot
from doubt_widget.bots.game_loop import turns
from doubt_widget.engine import HOUSE_RULES, Doubt, Game, Play, Rules, is_truthful
from doubt_widget.probability.forecast import features, situation_of
from doubt_widget.probability.inference import Inference
from doubt_widget.probability.play_risk import doubters
from training.fit_odds_weigher import Weigher
from training.styles import StyledBot, draw_style

BUILT_IN = ("random", "honest", "bluffer", "counter")


@dataclass
class Examples:
    rows: list[list[float]] = field(default_factory=list)
    outcomes: list[bool] = field(default_factory=list)

    def add(self, row: list[float], outcome: bool) -> None:
        self.rows.append(row)
        self.outcomes.append(outcome)


def draw_rules(rng: Random) -> tuple[Rules, int]:
    """Mostly the two main games at four, and a little of everything else."""
    rules = Rules.preset(rng.choices(("desconfia", "cheat", "one_card"), (12, 7, 1))[0])
    if rng.random() < 0.55:
        return rules, 4
    rules = rules.with_house_rules(rng.choice(list(HOUSE_RULES))) if rng.random() < 0.6 else rules
    if rng.random() < 0.25:
        rules = rules.replace(
            rank_order=rng.choice(("up", "down", "up_or_down", "up_down_or_same", "any")),
            decks=rng.choice((None, None, 1, 2, 3, 4)),
            jokers=rng.randrange(5),
            max_cards=rng.choice((None, 2, 3, 4)),
            doubters=rng.choice(("next", "anyone", "together")),
            leader=rng.choice(("winner", "taker", "next")),
            passing=rng.random() < 0.3,
            count_lies=rng.random() < 0.3,
        )
    return rules, rng.choice((2, 2, 3, 3, 4, 4, 4, 4, 5, 6, 6, 8, 10))


def draw_bot(rng: Random) -> Bot:
    family = rng.choices(("built in", "style", "plain", "weigher"), (12, 50, 18, 20))[0]
    if family == "built in":
        return bots.get(rng.choice(BUILT_IN))
    style = draw_style(rng)
    if family == "plain":
        style = replace(style, bluff_rate=0.0, pad_rate=0.0, hold_back_rate=0.0)
    return Weigher(rng, StyledBot(style)) if family == "weigher" else StyledBot(style)


def record_game(seed: int, bluffs: Examples, doubts: Examples) -> None:
    """Play one game, and add what a few of its seats could see with what came of it."""
    rng = Random(f"odds {seed}")
    rules, players = draw_rules(rng)
    game = Game(rules, players, seed, dealer=rng.randrange(players))
    seated = [draw_bot(rng) for _ in range(players)]
    inferences = {seat: Inference() for seat in range(min(players, 4))}
    max_plays = 400 if rng.random() < 0.05 else 130
    is_lie, asked = False, dict[int, list[float]]()
    for view in turns(game):
        if game.plays >= max_plays:
            break
        action, inference, claim = (
            seated[view.seat](view, rng),
            inferences.get(view.seat),
            view.claim,
        )
        if view.phase == "doubt" and view.seat in asked:
            doubts.add(asked[view.seat], isinstance(action, Doubt))
        if inference and claim and claim.seat != view.seat:
            is_next = view.phase == "doubt" and view.seat == view.order.next(claim.seat)
            if is_next or rng.random() < 0.06:
                inference.update(view)
                if inference.counter.proof() is None:
                    bluffs.add(features(situation_of(inference, claim)), is_lie)
        if isinstance(action, Play):
            rank = action.rank or view.ranks[0]
            is_lie, asked = not is_truthful(action.cards, rank, action.count), {}
            if inference and rng.random() < 0.2:
                inference.update(view)
                asked = {
                    d.seat: d.features for d in doubters(inference, action, rank, len(view.ranks))
                }
        game.apply(action)
