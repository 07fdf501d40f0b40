"""Measure the expert, and print the tables of docs/bots.md.

Games are played many at once, which is faster than the bot itself. A test shows that the two give
the same scores.
"""

import subprocess
import sys
import time
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import groupby, islice
from operator import itemgetter
from pathlib import Path
from random import Random
from statistics import fmean, median, stdev
from typing import TypeAlias

import doubt_widget as dw
from benchmarks.report import COMPARISON, Heading, Row, at_most, parts_parser, report
from benchmarks.sparring import SPARRING
from doubt_widget.bots import Bot
from doubt_widget.bots.expert.player import TEMPERATURE, family_of, trained
from doubt_widget.bots.game_loop import MAX_PLAYS, play_out, turns
from doubt_widget.probability.intervals import Z_95, Estimate, clustered, wilson
from training import league
from training.batched_games import Finished, Matchup, first_out, play_all
from training.policy import Policy
from training.styles import Style, StyledBot

Maker: TypeAlias = Callable[[], Bot | None]  # None stands for the expert.

PRESETS = ("desconfia", "cheat")
SEED = 2026
PLAY_LIMIT = 300
LEAST_WINS, LEAST_MEAN_WINS = 0.6, (0.8, 0.88)  # The means are in the order of PRESETS.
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
TUNING_SECONDS = 120
FINALISTS, SHARE_FOR_THE_FINAL = 6, 0.15


def with_interval(estimate: Estimate) -> str:
    return f"{estimate.rate:.1%} ({estimate.low * 100:.0f}–{estimate.high * 100:.0f})"


def built_in(name: str) -> Maker:
    return lambda: None if name == "expert" else dw.bots.get(name)


def played(matchups: Iterator[Matchup], width: int = 64) -> Iterator[Finished]:
    for family, alike in groupby(matchups, lambda matchup: family_of(matchup.game.rules)):
        yield from play_all(alike, Policy(trained(family).layers), SEED, TEMPERATURE, width)


def win_rate(
    hero: Maker, rival: Maker, variants: Sequence[dw.Rules | str], games: int, players: int = 4
) -> Estimate:
    """One hero among copies of a rival, in every seat of each deal. The variants take turns."""
    matchups = (
        Matchup(
            dw.Game(variants[deal % len(variants)], players, SEED + deal),
            [hero() if other == seat else rival() for other in range(players)],
            MAX_PLAYS,
            label=str(seat),
        )
        for deal in range(-(-games // players))
        for seat in range(players)
    )
    wins: dict[int | None, list[bool]] = defaultdict(list)
    for matchup, _ in played(matchups):
        wins[matchup.game.seed].append(first_out(matchup.game) == int(matchup.label))
    return clustered((sum(deal), len(deal)) for deal in wins.values())


def field(games: int) -> Iterator[Row]:
    yield Heading("Three copies of", "Desconfia", "Cheat")
    rates: list[list[Estimate]] = []
    for name, make in SPARRING.items():
        rates.append([win_rate(built_in("expert"), make, [rules], games) for rules in PRESETS])
        yield _rates(name, rates[-1], [LEAST_WINS] * 2)
    means = [_mean(column) for column in zip(*rates, strict=True)]
    yield _rates("**Mean of those**", means, LEAST_MEAN_WINS)


def _rates(title: str, rates: Sequence[Estimate], targets: Sequence[float]) -> Row:
    met = all(estimate.rate >= target for estimate, target in zip(rates, targets, strict=True))
    return Row(title, *map(with_interval, rates), met=met)


def _mean(estimates: tuple[Estimate, ...]) -> Estimate:
    """The pairings share their deals, so their margins are averaged: that errs on the wide side."""
    return Estimate(*map(fmean, zip(*estimates, strict=True)))


def levels(games: int) -> Iterator[Row]:
    yield Heading("Level, against three `counter`", "Desconfia", "Cheat")
    for level, name in dw.bots.LEVELS.items():
        rates = (win_rate(built_in(name), built_in("counter"), [rules], games) for rules in PRESETS)
        yield Row(f"{level} (`{name}`)", *map(with_interval, rates))


def finishing(games: int) -> Iterator[Row]:
    yield Heading("Four experts", f"Finished within {PLAY_LIMIT} plays", "Median", "Longest")
    for rules in PRESETS:
        # A deal of its own for each game, as rotating four equal players would change nothing.
        deals = (
            Matchup(dw.Game(rules, seed=SEED + n), [None] * 4, PLAY_LIMIT) for n in range(games)
        )
        ended = [matchup.game for matchup, _ in played(deals)]
        finished = sum(game.winner is not None for game in ended)
        plays = sorted(game.plays for game in ended)
        share = with_interval(Estimate(finished / games, *wilson(finished, games)))
        yield Row(rules, share, str(plays[games // 2]), str(plays[-1]))


def decision_time(games: int) -> Iterator[Row]:
    yield Heading("A decision, in ms", "Mean", "Longest")
    largest = dw.Rules(decks=4, jokers=4, count_lies=True, doubters="anyone")
    tables = [(name, dw.Rules.preset(name), 4) for name in PRESETS]
    for title, rules, players in [*tables, ("four decks, count lies, ten seats", largest, 10)]:
        times = [t for n in range(max(1, games // 40)) for t in _times(dw.Game(rules, players, n))]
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


def _among_counters(games: int, *rules: dw.Rules | str, players: int = 4) -> Estimate:
    return win_rate(built_in("expert"), built_in("counter"), rules, games, players)


def variants(games: int) -> Iterator[Row]:
    """One expert among three `counter`, under each house rule and in the other presets."""
    presets = [dw.Rules.preset(name) for name in PRESETS]
    yield Heading("House rule", "Desconfia", "Cheat")
    for key, rule in dw.HOUSE_RULES.items():
        rates = [_among_counters(games, rules.with_house_rules(key)) for rules in presets]
        yield _rates(rule.title, rates, [LEAST_WINS] * 2)
    yield Heading("Rules", "Wins")
    for name in ("one_card", "dubito", "verish"):
        yield _rates(dw.Rules.preset(name).title, [_among_counters(games, name)], [LEAST_WINS])
    rng = Random(SEED)
    drawn = sorted((league.draw_variant(rng)[0] for _ in range(-(-games // 4))), key=family_of)
    yield Row("Random variants", with_interval(_among_counters(games, *drawn)))


def table_sizes(games: int) -> Iterator[Row]:
    yield Heading("Players", "Desconfia", "Cheat")
    for players in (2, 3, 6, 10):
        rates = (_among_counters(-(-games // 4), rules, players=players) for rules in PRESETS)
        yield Row(players, *map(with_interval, rates))


def review(games: int, beside: Path | None = None) -> Iterator[Row]:
    """Whether the review's grades mean something, and how long it takes."""
    games, longest = max(2, games // 40), []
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
    """In a fresh process, so that loading NumPy and the weights counts too."""
    program = TIMED_REVIEW.format(*game)
    return float(subprocess.check_output([sys.executable], input=program, text=True, cwd=checkout))


def exploiter(games: int) -> Iterator[Row]:
    """Tunes a simple strategy for two CPU-minutes to beat three experts, and sees how it does."""
    yield Heading("Against three experts", "Games in tuning", "Wins")
    for rules in PRESETS:
        style, tried = _tune(rules, Random(SEED))
        rate = win_rate(partial(StyledBot, style), built_in("expert"), [rules], games)
        yield Row(rules, f"{tried:,}", with_interval(rate))


def _tune(rules: str, rng: Random) -> tuple[Style, int]:
    """Evolve a pool of styles, then let the best few play off, as their records flatter them."""
    pool, end = league.Pool(rng, size=30, memory=1.0), time.process_time() + TUNING_SECONDS

    def breeding() -> Iterator[Matchup]:
        while time.process_time() < end - TUNING_SECONDS * SHARE_FOR_THE_FINAL:
            contender, seat = pool.pick(), rng.randrange(4)
            matchup = _matchup(rules, contender.style, seat, rng)
            yield matchup._replace(on_end=partial(pool.report, contender, [seat]))

    def final() -> Iterator[Matchup]:
        while time.process_time() < end:
            for number, contender in enumerate(finalists):
                yield _matchup(rules, contender.style, rng.randrange(4), rng)._replace(
                    label=str(number)
                )

    tried = sum(1 for _ in played(breeding(), width=32))
    finalists = sorted(pool.contenders, key=pool.strength)[-FINALISTS:]
    wins: Counter[str] = Counter()
    for matchup, experts in played(final()):
        tried += 1
        wins[matchup.label] += matchup.game.winner not in (None, *experts)
    return finalists[int(wins.most_common(1)[0][0])].style, tried


def _matchup(rules: str, style: Style, seat: int, rng: Random) -> Matchup:
    game = dw.Game(rules, seed=rng.getrandbits(60))
    return Matchup(
        game, [StyledBot(style) if s == seat else None for s in range(4)], league.MAX_PLAYS
    )


PARTS: dict[str, Callable[[int], Iterator[Row]]] = {
    "field": field,
    "levels": levels,
    "finishing": finishing,
    "time": decision_time,
    "variants": variants,
    "sizes": table_sizes,
    "review": review,
    "exploiter": exploiter,
}


def main() -> int:
    parser = parts_parser("benchmarks.expert", __doc__, PARTS)
    parser.add_argument("--games", type=int, default=400, help="for each pairing")
    parser.add_argument("--beside", type=Path, help="another checkout, to time its review too")
    options = parser.parse_args()
    if options.games < 1:
        parser.error("--games must be 1 or more")
    if options.beside and not (options.beside / "doubt_widget").is_dir():
        parser.error("--beside must be a checkout of doubt-widget")
    parts = PARTS | {"review": partial(review, beside=options.beside)}
    return report(row for name in options.parts for row in parts[name](options.games))


if __name__ == "__main__":
    sys.exit(main())
