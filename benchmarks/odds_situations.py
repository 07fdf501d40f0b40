"""Scores the odds in each kind of spot and on last plays, where a good mean could hide faults."""

from collections.abc import Callable, Iterator, Sequence
from statistics import fmean
from typing import NamedTuple

from benchmarks.report import Heading, Row
from benchmarks.sparring import SPARRING
from doubt_widget.bots.game_loop import play_out
from doubt_widget.engine import Event, Game, Played, View
from doubt_widget.lab.seating import schedule
from doubt_widget.probability import odds
from doubt_widget.probability.scores import brier_score, calibration_error

# Games for places are short, and have the most last plays.
GAMES = {"desconfia": 140, "cheat": 140, "dubito": 280, "verish": 280}
DUMPER_GAMES, LAST_PLAY_GAMES = 2000, 1000
SHORT = 5  # The hand that a room deals.
MAX_PLAYS = 200
FEWEST_CLAIMS, MOST_ERROR = 2000, 0.05
LOW_CHANCE, MOST_MISSED = 0.1, 0.01


class Scored(NamedTuple):
    """A claim, with the next player's forecast."""

    game: str
    partner: str
    size: int
    hand_size: int  # Before the play.
    pile_size: int  # Before the play.
    is_lie: bool
    bluff: float

    @property
    def is_last(self) -> bool:
        return self.size == self.hand_size


SITUATIONS: dict[str, Callable[[Scored], bool]] = {
    "Every claim": lambda claim: True,
    "A last play": lambda claim: claim.is_last,
    "Opening a pile": lambda claim: not claim.pile_size,
    "On a pile of 1 to 7": lambda claim: 1 <= claim.pile_size <= 7,
    "On a pile of 8 or more": lambda claim: claim.pile_size >= 8,
    "A claim of 1": lambda claim: claim.size == 1,
    "A claim of 2": lambda claim: claim.size == 2,
    "A claim of 3 or more": lambda claim: claim.size >= 3,
    "From a hand of 1 to 4": lambda claim: claim.hand_size <= 4,
    "From a hand of 5 to 9": lambda claim: 5 <= claim.hand_size <= 9,
    "From a hand of 10 to 15": lambda claim: 10 <= claim.hand_size <= 15,
    "From a hand of 16 or more": lambda claim: claim.hand_size >= 16,
}


def score_game(
    game: Game, partners: Sequence[str], seed: str, only_last: bool = False
) -> list[Scored]:
    scored = []

    def note(view: View, events: Sequence[Event]) -> None:
        for play in events:
            if type(play) is Played and (play.count == len(view.hand) or not only_last):
                bluff = odds(game.view(game.order.next(play.seat))).bluff
                spot = play.count, len(view.hand), view.pile_size
                who = game.rules.name, partners[play.seat]
                scored.append(Scored(*who, *spot, bool(play.is_bluff), bluff))

    bots = [SPARRING[name]() for name in partners]
    play_out(game, bots, seed=seed, max_plays=MAX_PLAYS, on_move=note)
    return scored


def among_all(scale: float, seed: int) -> Iterator[Scored]:
    names = list(SPARRING)
    for rules, games in GAMES.items():
        for fixture in schedule(len(names), 4, max(4, int(games * scale)), seed):
            # A deal for each game, as its four turns of the table would be much alike.
            game = Game(rules, 4, seed * 1_000_000 + fixture.number)
            yield from score_game(game, fixture.seated(names), fixture.bot_seed)


def situations(scale: float, seed: int) -> Iterator[Row]:
    yield Heading(
        "Situation", "Claims", "Lies", "Mean forecast", "Brier score", "Calibration error"
    )
    claims = list(among_all(scale, seed))
    for label, applies in SITUATIONS.items():
        if found := [(claim.bluff, claim.is_lie) for claim in claims if applies(claim)]:
            chances, lies = zip(*found, strict=True)
            error = calibration_error(chances, lies)
            shares = (f"{fmean(values):.1%}" for values in (lies, chances))
            cells = f"{len(found):,}", *shares, f"{brier_score(chances, lies):.3f}", f"{error:.3f}"
            met = error <= MOST_ERROR if len(found) >= FEWEST_CLAIMS else None
            yield Row(label, *cells, met=met)


def unproved_last_plays(rules: str, hand_size: int | None, scale: float, seed: int) -> list[Scored]:
    """The last plays that the next player can prove neither true nor false, among all partners."""
    names, claims = list(SPARRING), []
    for fixture in schedule(len(names), 4, max(4, int(LAST_PLAY_GAMES * scale)), seed):
        game = Game(rules, 4, seed * 1_000_000 + fixture.number, hand_size=hand_size)
        claims += score_game(game, fixture.seated(names), fixture.bot_seed, only_last=True)
    return [claim for claim in claims if 0 < claim.bluff < 1]


def last_plays(scale: float, seed: int) -> Iterator[Row]:
    """Whether the odds are right when they are sure of a last play, in either direction."""
    low, high = f"Lies, if rated under {LOW_CHANCE:.0%}", f"Truths, if over {1 - LOW_CHANCE:.0%}"
    yield Heading("Unproved last plays", "Claims", low, high, "Calibration error")
    deals = [*((rules, None) for rules in GAMES), ("desconfia", SHORT), ("cheat", SHORT)]
    everything: list[Scored] = []
    for rules, hand_size in deals:
        everything += (claims := unproved_last_plays(rules, hand_size, scale, seed))
        yield _sure_forecasts(f"{rules}, hands of {hand_size}" if hand_size else rules, claims)
    savers = [c for c in everything if (c.game, c.partner) == ("desconfia", "planner")]
    yield _sure_forecasts("desconfia, by `planner`, which saves its Jokers", savers)
    yield _sure_forecasts("**All**", everything, has_target=True)


def _sure_forecasts(label: str, claims: list[Scored], has_target: bool = False) -> Row:
    lies = [claim.is_lie for claim in claims if claim.bluff < LOW_CHANCE]
    truths = [not claim.is_lie for claim in claims if claim.bluff > 1 - LOW_CHANCE]
    wrong = [f"{sum(of):,} of {len(of):,} ({fmean(of or [0]):.1%})" for of in (lies, truths)]
    chances, outcomes = [claim.bluff for claim in claims], [claim.is_lie for claim in claims]
    error = f"{calibration_error(chances, outcomes):.3f}" if claims else ""
    is_met = all(fmean(of or [0]) < LOW_CHANCE for of in (lies, truths))
    return Row(label, f"{len(claims):,}", *wrong, error, met=is_met if has_target else None)


def dumped_lies(rules: str, scale: float, seed: int) -> Iterator[Scored]:
    """The lying last plays of one dumper, at tables with three other partners."""
    others = [name for name in SPARRING if name != "dumper"]
    for fixture in schedule(len(others), 3, max(4, int(DUMPER_GAMES * scale)), seed):
        partners = fixture.seated(others)
        partners.insert(fixture.number % 4, "dumper")
        game = Game(rules, 4, seed * 1_000_000 + fixture.number)
        claims = score_game(game, partners, fixture.bot_seed, only_last=True)
        yield from (claim for claim in claims if claim.partner == "dumper" and claim.is_lie)


def dumpers(scale: float, seed: int) -> Iterator[Row]:
    yield Heading("Game", "A dumper's lying last plays", f"Rated under {LOW_CHANCE:.0%}")
    for rules in GAMES:
        missed = [claim.bluff < LOW_CHANCE for claim in dumped_lies(rules, scale, seed)]
        share = sum(missed) / max(1, len(missed))
        yield Row(rules, len(missed), f"{sum(missed)} ({share:.1%})", met=share < MOST_MISSED)
