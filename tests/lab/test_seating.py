from collections import Counter
from itertools import combinations
from math import isnan

import pytest

from doubt_widget.lab.ranking import Outcome, head_to_head, outcome_of, standings
from doubt_widget.lab.seating import schedule


@pytest.mark.parametrize(("entries", "players"), [(4, 4), (5, 4), (7, 3), (30, 4), (11, 10)])
def test_tables_are_balanced(entries, players):
    fixtures = list(schedule(entries, players, 400 * players, seed=1))
    assert [fixture.number for fixture in fixtures] == list(range(400 * players))
    seats = Counter(pair for fixture in fixtures for pair in enumerate(fixture.entries))
    assert len(seats) == entries * players
    assert max(seats.values()) - min(seats.values()) <= 1
    met = Counter(pair for f in fixtures[::players] for pair in combinations(sorted(f.entries), 2))
    assert len(met) == entries * (entries - 1) // 2
    assert max(met.values()) - min(met.values()) <= 5


def test_a_deal_is_played_from_every_seat():
    fixtures = list(schedule(4, 4, 10, seed=1))
    assert [f.entries for f in fixtures[:4]] == [
        (0, 1, 2, 3),
        (1, 2, 3, 0),
        (2, 3, 0, 1),
        (3, 0, 1, 2),
    ]
    assert sorted(Counter(f.seed for f in fixtures).values()) == [2, 4, 4]
    assert len({f.bot_seed for f in fixtures}) == 10
    assert list(schedule(4, 4, 50, seed=1))[:10] == fixtures


def test_nobody_is_stuck_with_one_neighbour():
    tables = [f.entries for f in schedule(4, 4, 2400, seed=1)]
    followers = Counter(table[1] for table in tables if table[0] == 0)
    assert all(160 < followers[entry] < 240 for entry in (1, 2, 3))


def test_standings_and_head_to_head_by_hand():
    outcomes = [
        Outcome(0, (0, 1), 0),
        Outcome(0, (1, 0), 0),
        Outcome(1, (0, 1), 1),
        Outcome(1, (1, 0), None),
        Outcome(2, (1, 2), 2, (1,)),
        Outcome(2, (2, 1), 1),
    ]
    table = standings(outcomes, "abcd")
    assert [(s.place, s.games, s.wins, s.unfinished, s.forfeits) for s in table] == [
        (1, 4, 2, 1, 0),
        (3, 6, 2, 1, 1),
        (1, 2, 1, 0, 0),
        (4, 0, 0, 0, 0),
    ]
    matrix = head_to_head(outcomes, 4)
    assert (matrix[0][1], matrix[1][0], matrix[1][2]) == pytest.approx((2 / 3, 1 / 3, 1 / 2))
    assert isnan(matrix[0][0])
    assert isnan(matrix[0][2])


def test_a_seat_that_forfeited_cannot_win():
    fixture = list(schedule(4, 4, 2, seed=1))[1]
    assert outcome_of(fixture, 0).winner == 1
    assert outcome_of(fixture, 0, [0]) == Outcome(0, (1, 2, 3, 0), None, (1,))
