"""Measure the expert, and print its tables in docs/measurements.md."""

import gc
import subprocess
import sys
import time
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import islice
from operator import itemgetter
from pathlib import Path
from random import Random
from statistics import fmean, median, stdev

import doubt_widget as dw
from benchmarks.expert_adversary import MORE_GAMES, PRESETS, adversary, fairness
from benchmarks.expert_wins import (
    SEED,
    always,
    built_in,
    expert,
    games_of,
    played,
    share_won,
    win_rate,
    with_interval,
)
from benchmarks.report import COMPARISON, Heading, Row, at_most, parts_parser, report
from benchmarks.sparring import SPARRING
from doubt_widget.bots.game_loop import play_out, turns
from doubt_widget.probability.intervals import Z_95, Estimate, wilson
from doubt_widget.probability.network import trained
from training.batched_games import Matchup
from training.deals import SHORT, Deal, deal, draw_variant
from training.weights_file import read_weights

PLAY_LIMIT, SHORT_LIMIT = 300, 200
LEAST_WINS, LEAST_MEAN_WINS = 0.6, (0.83, 0.91)  # The means are in the order of PRESETS.
OTHER_PRESETS = {"one_card": 0.6, "dubito": 0.6, "verish": 0.65}
# The deals of friends and of rooms, with the target against a rival where there is one.
SMALL_GAMES: dict[Deal, dict[str, float]] = {
    deal("desconfia", 2, SHORT): {},
    deal("desconfia", 2): {},
    deal("desconfia", 3, SHORT): {},
    deal("desconfia", 4, SHORT): {"counter": 0.65},
    deal("cheat", 2, SHORT): {"counter": 0.65},
    deal("cheat", 2): {"honest": 0.8},
    deal("cheat", 3, SHORT): {},
    deal("cheat", 4, SHORT): {},
}
REVIEWED = ("random", "bluffer", "honest", "counter", "expert")
ROOT = Path(__file__).parent.parent
TIMED_REVIEW = """
from time import process_time
from doubt_widget import Accept, Doubt, Game, Play, review
game = Game({!r}, seed={})
for action in {}:
    game.apply(action)
start = process_time()
review(game, 0, progress=False)
print(process_time() - start)
"""


def field(games: int) -> Iterator[Row]:
    """The wins against each partner. The novice is left out of the mean, which it would flatter."""
    yield Heading("Three copies of", "Desconfia", "Cheat")
    rates: dict[str, list[Estimate]] = {}
    for name, make in SPARRING.items():
        rates[name] = [win_rate(expert, always(make), deal(rules, 4), games) for rules in PRESETS]
        yield _rates(name, rates[name], [LEAST_WINS] * 2)
    del rates["novice"]
    means = [_mean(column) for column in zip(*rates.values(), strict=True)]
    yield _rates("**Mean, without the novice**", means, LEAST_MEAN_WINS)


def small_games(games: int) -> Iterator[Row]:
    rivals = ("honest", "counter")
    yield Heading(f"Won within {SHORT_LIMIT} plays", *(f"Against `{name}`" for name in rivals))
    for each, targets in SMALL_GAMES.items():
        rates = [win_rate(expert, built_in(name), each, games, SHORT_LIMIT) for name in rivals]
        yield _rates(str(each), rates, [targets.get(name, 0) for name in rivals])


def _rates(title: str, rates: Sequence[Estimate], targets: Sequence[float]) -> Row:
    met = all(estimate.rate >= target for estimate, target in zip(rates, targets, strict=True))
    return Row(title, *map(with_interval, rates), met=met)


def _mean(estimates: tuple[Estimate, ...]) -> Estimate:
    """The mean of win rates. They share deals, so their margins are averaged, which errs wide."""
    return Estimate(*map(fmean, zip(*estimates, strict=True)))


def levels(games: int) -> Iterator[Row]:
    yield Heading("Level, against three `counter`", "Desconfia", "Cheat")
    for level, name in dw.bots.LEVELS.items():
        rates = (
            win_rate(built_in(name), built_in("counter"), deal(rules, 4), games)
            for rules in PRESETS
        )
        yield Row(f"{level} (`{name}`)", *map(with_interval, rates))


def finishing(games: int) -> Iterator[Row]:
    yield Heading("Four experts", f"Finished within {PLAY_LIMIT} plays", "Median", "Longest")
    for rules in PRESETS:
        # A deal of its own for each game, as rotating four equal players would change nothing.
        table = deal(rules, 4)
        matchups = (
            Matchup(table.game(SEED + n), [expert(table)] * 4, PLAY_LIMIT) for n in range(games)
        )
        ended = [matchup.game for matchup in played(matchups)]
        finished = sum(game.winner is not None for game in ended)
        plays = sorted(game.plays for game in ended)
        share = with_interval(Estimate(finished / games, *wilson(finished, games)))
        yield Row(rules, share, str(plays[games // 2]), str(plays[-1]))


def decision_time(games: int) -> Iterator[Row]:
    yield Heading("A decision, in ms", "Mean", "Longest")
    largest = dw.Rules(decks=4, jokers=4, count_lies=True, doubters="anyone")
    tables = [(name, dw.Rules.preset(name), 4) for name in PRESETS]
    for title, rules, players in [*tables, ("four decks, count lies, ten seats", largest, 10)]:
        times = [t for n in range(max(1, games // 100)) for t in _times(dw.Game(rules, players, n))]
        yield Row(title, f"{fmean(times):.1f}", f"{max(times):.1f}")
    stubborn = dw.Game("cheat", seed=SEED)
    for view in turns(stubborn):
        if stubborn.plays == 1000:
            break
        stubborn.apply(dw.Play(view.hand[0]) if view.ranks else dw.Doubt())
    late = [_times(stubborn.copy(), decisions=1)[0] for _ in range(10)]
    yield Row("joining a game at play 1,000", f"{fmean(late):.1f}", f"{max(late):.1f}")


def _times(game: dw.Game, decisions: int = 1000) -> list[float]:
    experts, rng = [dw.bots.get("expert") for _ in game.names], Random(SEED)
    times: list[float] = []
    for view in islice(turns(game), decisions):
        start = time.process_time()
        action = experts[view.seat](view, rng)
        times.append(1000 * (time.process_time() - start))
        game.apply(action)
    return times


def _among_counters(games: int, *deals: Deal) -> Estimate:
    return share_won(games_of(expert, built_in("counter"), deals, games))


def variants(games: int) -> Iterator[Row]:
    """One expert among three `counter`, under each house rule and in the other presets."""
    presets = [dw.Rules.preset(name) for name in PRESETS]
    yield Heading("House rule", "Desconfia", "Cheat")
    for key, rule in dw.HOUSE_RULES.items():
        rates = [_among_counters(games, Deal(rules.with_house_rules(key), 4)) for rules in presets]
        yield _rates(rule.title, rates, [LEAST_WINS] * 2)
    yield Heading("Rules", "Wins")
    for name, target in OTHER_PRESETS.items():
        yield _rates(dw.Rules.preset(name).title, [_among_counters(games, deal(name, 4))], [target])
    rng = Random(SEED)
    drawn = [Deal(draw_variant(rng)[0], 4) for _ in range(-(-games // 4))]
    yield Row("Random variants", with_interval(_among_counters(games, *drawn)))


def table_sizes(games: int) -> Iterator[Row]:
    yield Heading("Players", "Desconfia", "Cheat")
    for players in (2, 3, 6, 10):
        rates = (_among_counters(-(-games // 4), deal(rules, players)) for rules in PRESETS)
        yield Row(players, *map(with_interval, rates))


def review(games: int, beside: Path | None = None) -> Iterator[Row]:
    """Whether the review's grades mean something, and how long it takes."""
    games, longest = max(2, games // 100), []
    yield Heading("Seat", "Rules", "Loss a decision, in points", "Median s", "Longest s")
    for rules in PRESETS:
        for bot in REVIEWED:
            losses, seconds = [], []
            for n in range(games):
                game = play_out(dw.Game(rules, seed=SEED + n), [bot, *["counter"] * 3], seed=n)
                start = time.process_time()
                losses.append(100 * dw.review(game, 0, progress=False).mean_loss)
                seconds.append(time.process_time() - start)
                longest.append((seconds[-1], rules, SEED + n, game.actions))
            loss = f"{fmean(losses):.2f} ± {Z_95 * stdev(losses) / games**0.5:.2f}"
            yield Row(f"`{bot}`", rules, loss, f"{median(seconds):.1f}", f"{max(seconds):.1f}")
    if beside:
        _, *slowest = max(longest, key=itemgetter(0))
        ours, theirs = (_review_seconds(folder, slowest) for folder in (ROOT, beside))
        figure = f"{ours:.1f} s, against {theirs:.1f} s"
        yield COMPARISON
        yield at_most("The longest review", figure, ours / theirs, "the other version's", 0.33)


def _review_seconds(checkout: Path, game: Sequence[object]) -> float:
    """The time of one review in a fresh process, so that loading the weights counts too."""
    program = TIMED_REVIEW.format(*game)
    return float(subprocess.check_output([sys.executable], input=program, text=True, cwd=checkout))


PARTS: dict[str, Callable[..., Iterator[Row]]] = {
    "field": field,
    "small": small_games,
    "levels": levels,
    "finishing": finishing,
    "time": decision_time,
    "variants": variants,
    "sizes": table_sizes,
    "review": review,
    "fairness": fairness,
    "adversary": adversary,
}


def main() -> int:
    parser = parts_parser("benchmarks.expert", __doc__, PARTS)
    games = f"for each pairing, and {MORE_GAMES} times as many for an adversary"
    parser.add_argument("--games", type=int, default=1000, help=games)
    parser.add_argument("--weights", type=Path, help="a file of the expert's, to measure instead")
    parser.add_argument("--minutes", type=float, default=20, help="of CPU, for each adversary")
    parser.add_argument("--beside", type=Path, help="another checkout, to time its review too")
    options = parser.parse_args()
    if options.games < 1:
        parser.error("--games must be 1 or more")
    if not options.minutes > 0:
        parser.error("--minutes must be more than 0")
    if options.beside and not (options.beside / "doubt_widget").is_dir():
        parser.error("--beside must be a checkout of doubt-widget")
    if options.weights:
        trained("doubt_widget.bots.expert").update(read_weights(options.weights))
    gc.set_threshold(200_000)  # As in training, so that an adversary makes the most of its time.
    parts = PARTS | {
        "review": partial(review, beside=options.beside),
        "fairness": partial(fairness, minutes=options.minutes),
        "adversary": partial(adversary, minutes=options.minutes),
    }
    return report(row for name in options.parts for row in parts[name](options.games))


if __name__ == "__main__":
    sys.exit(main())
