"""Score and time `dw.odds` against opponents that played no part in fitting it."""

import sys
from collections.abc import Iterator, Sequence
from functools import partial
from random import Random
from statistics import mean, pvariance
from time import process_time
from typing import assert_never

import pandas as pd

from benchmarks.odds_proofs import missed_lies
from benchmarks.odds_situations import SHORT, dumpers, last_plays, situations
from benchmarks.report import Heading, Row, parts_parser, report
from benchmarks.sparring import CARELESS, SPARRING
from doubt_widget.bots.game_loop import play_out, turns
from doubt_widget.engine import HOUSE_RULES, Accept, Doubt, Event, Game, Play, Rules, View
from doubt_widget.lab.calibration import calibration
from doubt_widget.lab.seating import schedule
from doubt_widget.probability import odds, risk
from doubt_widget.probability.inference import forget
from doubt_widget.probability.sampling import sample_games
from doubt_widget.probability.scores import brier_score, calibration_error

GAMES = {"desconfia": 0.097, "cheat": 0.072}  # With the Brier score that each must reach.
WITH_DISCARDS = ("dubito", "verish")  # Each must reach half of its base rate's.
MOST_ERROR = 0.04
FOLLOWING_MS, FRESH_MS = 2, 50
SHOWN = ("base rate", "textbook", "counting", "bayes", "bluff")


def score(
    rules: Rules, players: int, games: int, seed: int, hand_size: int | None = None
) -> pd.DataFrame:
    # Twice over, so that ten seats can be filled and a style can meet itself.
    bots = [make() for name, make in SPARRING.items() if name not in CARELESS for _ in range(2)]
    result = calibration(
        bots, rules, games=games, seed=seed, players=players, hand_size=hand_size, progress=False
    )
    return result.summary()


def main_games(scale: float, seed: int) -> Iterator[Row]:
    yield Heading("Game", "Plays", "Forecaster", "Brier score (95% interval)", "Calibration error")
    for name in (*GAMES, *WITH_DISCARDS):
        scores = score(Rules.preset(name), 4, max(8, int(400 * scale)), seed)
        target = GAMES.get(name, scores["brier"]["base rate"] / 2)
        for forecaster, row in scores.iterrows():
            brier = f"{row.brier:.3f} ({row.brier_low:.3f} to {row.brier_high:.3f})"
            is_met = round(row.brier, 3) <= target and row.calibration_error <= MOST_ERROR
            cells = name, f"{row.plays:,.0f}", forecaster, brier, f"{row.calibration_error:.3f}"
            yield Row(*cells, met=is_met if forecaster == "bluff" else None)


def short_deals(scale: float, seed: int) -> Iterator[Row]:
    yield Heading(f"Hands of {SHORT}", "Plays", *SHOWN, "its calibration error")
    for name in GAMES:
        for players in (2, 4):
            scores = score(Rules.preset(name), players, max(10, int(400 * scale)), seed, SHORT)
            yield _briers(f"{name}, {players} players", scores, MOST_ERROR)


def _briers(label: str, scores: pd.DataFrame, most_error: float = 1.0) -> Row:
    """Each forecaster's Brier score. `bluff` must beat the base rate, within `most_error`."""
    brier, error = scores["brier"], scores["calibration_error"]["bluff"]
    cells = (f"{figure:.3f}" for figure in (*brier[list(SHOWN)], error))
    is_met = brier["bluff"] < brier["base rate"] and error <= most_error
    return Row(label, f"{scores['plays'].max():,}", *cells, met=is_met)


def variants(scale: float, seed: int) -> Iterator[Row]:
    yield Heading("Variant", "Plays", *SHOWN, "its calibration error")
    cases = [("one_card", Rules.preset("one_card"), 4)]
    for name in GAMES:
        base = Rules.preset(name)
        cases += [(f"{name}, {players} players", base, players) for players in (2, 6, 10)]
        changed = {key: base.with_house_rules(key) for key in HOUSE_RULES}
        cases += [(f"{name}, {key}", rules, 4) for key, rules in changed.items() if rules != base]
    for label, rules, players in cases:
        yield _briers(label, score(rules, players, max(10, int(30 * scale)), seed))


def risks(scale: float, seed: int) -> Iterator[Row]:
    yield Heading(
        "Game", "Plays", "Base rate's Brier score", "`risk.doubted`", "Its calibration error"
    )
    for name in GAMES:
        forecasts: list[float] = []
        doubted: list[bool] = []
        for fixture in schedule(len(SPARRING), 4, max(8, int(300 * scale)), seed):
            bots = [make() for make in fixture.seated(list(SPARRING.values()))]
            note = partial(_note_risk, forecasts, doubted)
            play_out(
                Game(name, 4, fixture.seed),
                bots,
                seed=fixture.bot_seed,
                max_plays=200,
                on_move=note,
            )
        base, brier = pvariance(map(float, doubted)), brier_score(forecasts, doubted)
        error = calibration_error(forecasts, doubted)
        cells = (f"{figure:.3f}" for figure in (base, brier, error))
        yield Row(name, f"{len(doubted):,}", *cells, met=brier < base and error <= MOST_ERROR)


def _note_risk(
    forecasts: list[float], doubted: list[bool], view: View, events: Sequence[Event]
) -> None:
    for event in events:
        match event.kind:
            case "played":
                play = Play(event.cards or (), event.rank, event.count)
                forecasts.append(risk(view, play).doubted)
                doubted.append(False)
            case "doubted":
                doubted[-1] = True
            case "dealt" | "passed" | "accepted" | "revealed" | "took" | "set_aside":
                pass
            case "discarded" | "went_out" | "won":
                pass
            case _:
                assert_never(event)


def long_game(rules: Rules, players: int, seed: int, plays: int = 2000) -> list[View]:
    """Seat 0's view of every play of a game that is kept from ending by doubts of short hands."""
    game, rng = Game(rules, players, seed), Random(seed)
    views: list[View] = []
    for view in turns(game, plays):
        if view.phase == "doubt" and view.claim:
            is_short = view.hand_sizes[view.claim.seat] < 6
            game.apply(Doubt() if is_short or rng.random() < 0.1 else Accept())
        else:
            cards = rng.sample(view.hand, min(2, view.max_cards))
            game.apply(Play(cards, rng.choice(view.ranks)))
            views.append(game.view(0))
    return views if len(views) == plays else long_game(rules, players, seed + 1, plays)


def timing(scale: float, seed: int) -> Iterator[Row]:
    """The CPU time of `odds`. A seat that asks once a round has more events to read each time."""
    yield Heading(
        "Game", "Each play, early", "Each play, late", "Once a round", "Fresh View at play 200"
    )
    for name, players in (("desconfia", 4), ("cheat", 4), ("desconfia", 10), ("cheat", 10)):
        views = long_game(Rules.preset(name), players, seed)
        forget()
        times = [_time(view) for view in views]
        forget()
        following = mean(times[:200]), mean(times[-200:]), mean(map(_time, views[::players]))
        fresh = mean(_time(view, is_fresh=True) for view in views[199:][: max(2, int(10 * scale))])
        cells = (f"{time:.2f} ms" for time in following)
        is_met = max(following) <= FOLLOWING_MS and fresh <= FRESH_MS
        yield Row(f"{name}, {players} players", *cells, f"{fresh:.0f} ms", met=is_met)


def guessing(scale: float, seed: int) -> Iterator[Row]:
    yield Heading("Game", "`sample_games(view, 1000)` at play 1", "At play 20", "At play 200")
    for name in ("desconfia", "cheat"):
        views = long_game(Rules.preset(name), 4, seed, plays=200)
        seconds = []
        for view in (views[0], views[19], views[199]):
            start = process_time()
            sample_games(view, 1000, seed)
            seconds.append(process_time() - start)
        yield Row(name, *(f"{each:.2f} s" for each in seconds), met=max(seconds) < 1)


def _time(view: View, is_fresh: bool = False) -> float:
    if is_fresh:
        forget()
    start = process_time()
    found = odds(view)
    _ = found.could_hold, found.proof, found.bayes.bluff, found.bluff
    return (process_time() - start) * 1000


def proofs(scale: float, seed: int) -> Iterator[Row]:
    yield Heading("Tiny game", "Claims", "Provable lies", "Missed", "Wrong proofs")
    for label, count in missed_lies(max(5, int(300 * scale)), seed):
        share = f"{count.missed} ({count.missed / max(1, count.provable):.1%})"
        cells = label, f"{count.claims:,}", f"{count.provable:,}", share, count.wrong
        yield Row(*cells, met=not count.wrong)


PARTS = {
    "scores": main_games,
    "short": short_deals,
    "situations": situations,
    "last": last_plays,
    "dumpers": dumpers,
    "variants": variants,
    "risk": risks,
    "timing": timing,
    "guessing": guessing,
    "proofs": proofs,
}


def main() -> int:
    parser = parts_parser("benchmarks.odds", __doc__, PARTS)
    parser.add_argument("--scale", type=float, default=1, help="a share of the full size, like 0.1")
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    tables = (PARTS[name](options.scale, options.seed) for name in options.parts)
    return report(row for table in tables for row in table)


if __name__ == "__main__":
    sys.exit(main())
