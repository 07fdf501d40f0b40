"""From the outcomes of games to a ranking and a head-to-head matrix."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from math import nan
from statistics import fmean
from typing import NamedTuple

from doubt_widget.lab.seating import Fixture
from doubt_widget.probability.intervals import clustered


class Outcome(NamedTuple):
    """How one game ended. `winner` and `forfeited` are entries, not seats."""

    deal: int
    entries: tuple[int, ...]
    winner: int | None
    forfeited: tuple[int, ...] = ()
    places: Sequence[int] = ()  # Of each of `entries`, if the game was played to the end.


class Standing(NamedTuple):
    """One entry's record. `low` and `high` bound its win rate with 95% confidence."""

    place: int
    name: str
    games: int
    wins: int
    win_rate: float
    low: float
    high: float
    unfinished: int
    forfeits: int
    mean_place: float  # Over the games that were played to the end, or nan.


def outcome_of(
    fixture: Fixture,
    winner_seat: int | None,
    forfeited_seats: Iterable[int] = (),
    finishes: Sequence[int] = (),
) -> Outcome:
    """A fixture's outcome. A seat that forfeited cannot win, whatever its stand-in did."""
    forfeited = tuple(fixture.entries[seat] for seat in forfeited_seats)
    winner = None if winner_seat is None else fixture.entries[winner_seat]
    credited = None if winner in forfeited else winner
    ended = () if winner is None else finishes
    return Outcome(fixture.deal, fixture.entries, credited, forfeited, ended)


def seat_places(
    players: int, went_out: Sequence[int], is_over: bool, forfeited: Iterable[int]
) -> list[int]:
    """Each seat's place from 1, or 0 while it is undecided. A forfeit takes the last place."""
    # Where the first seat out ends the game, the others share second place.
    rest = len(went_out) + 1 if is_over else 0
    found = [went_out.index(seat) + 1 if seat in went_out else rest for seat in range(players)]
    last = max(found) if is_over else players
    for seat in forfeited:
        found[seat] = last
    return found


def places(scores: Sequence[float]) -> list[int]:
    """The place of each score, with 1 for the highest. Equal scores share a place."""
    best_first = sorted(scores, reverse=True)
    return [1 + best_first.index(score) for score in scores]


def standings(outcomes: Iterable[Outcome], names: Sequence[str]) -> list[Standing]:
    """Every entry's record, in the entries' order."""
    entries = range(len(names))
    games: defaultdict[int, Counter[int]] = defaultdict(Counter)
    wins: defaultdict[int, Counter[int]] = defaultdict(Counter)
    unfinished: Counter[int] = Counter()
    forfeits: Counter[int] = Counter()
    finishes: defaultdict[int, list[int]] = defaultdict(list)
    for outcome in outcomes:
        for entry, finish in zip(outcome.entries, outcome.places, strict=False):
            finishes[entry].append(finish)
        for entry in outcome.entries:
            games[entry][outcome.deal] += 1
        if outcome.winner is None:
            unfinished.update(outcome.entries)
        else:
            wins[outcome.winner][outcome.deal] += 1
        for entry in outcome.forfeited:
            forfeits[entry] += 1
    estimates = [
        clustered((wins[entry][deal], played) for deal, played in games[entry].items())
        for entry in entries
    ]
    place = places([estimates[entry].rate if games[entry] else -1.0 for entry in entries])
    return [
        Standing(
            place[entry],
            names[entry],
            games[entry].total(),
            wins[entry].total(),
            *estimates[entry],
            unfinished[entry],
            forfeits[entry],
            fmean(finishes[entry]) if finishes[entry] else nan,
        )
        for entry in entries
    ]


def head_to_head(outcomes: Iterable[Outcome], entries: int) -> list[list[float]]:
    """A matrix of the row's share of the games that it or the column won, with both seated."""
    beat = [[0] * entries for _ in range(entries)]
    for outcome in outcomes:
        if outcome.winner is not None:
            for entry in outcome.entries:
                if entry != outcome.winner:
                    beat[outcome.winner][entry] += 1

    def share(row: int, column: int) -> float:
        decided = beat[row][column] + beat[column][row]
        return beat[row][column] / decided if decided else nan

    return [[share(row, column) for column in range(entries)] for row in range(entries)]
