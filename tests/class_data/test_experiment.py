"""The shuffle test, against SciPy's and against its own definition."""

from itertools import combinations, product
from math import inf
from random import Random

import numpy as np
import pytest
from scipy import stats

import doubt_widget as dw
from doubt_widget.class_data.experiment import shuffle_test
from doubt_widget.classroom import Lesson


def drawn_tables(seed, sizes, effect=0.2):
    rng = np.random.default_rng(seed)
    lots = [rng.permutation(size) < size // 2 for size in sizes]
    return [(rng.normal(rng.normal(), 0.2, len(z)) + effect * z, z.astype(float)) for z in lots]


def test_at_one_table_it_is_scipys_exact_test():
    ((outcomes, coached),) = tables = drawn_tables(1, [10])
    groups = outcomes[coached == 1], outcomes[coached == 0]
    expected = stats.permutation_test(groups, lambda a, b: a.mean() - b.mean())
    found = shuffle_test(tables)
    assert (found.effect, found.p) == pytest.approx((expected.statistic, expected.pvalue))


def test_the_effect_is_that_of_a_regression_with_a_level_for_each_table():
    tables = drawn_tables(2, sizes := [2, 3, 4, 5])
    outcomes, coached = map(np.concatenate, zip(*tables, strict=True))
    design = np.column_stack([coached, np.eye(4).repeat(sizes, axis=0)])
    assert shuffle_test(tables).effect == pytest.approx(np.linalg.lstsq(design, outcomes)[0][0])


@pytest.mark.parametrize("sizes", [(4, 4, 3), (2, 3, 4, 5), (4,) * 7])
def test_the_interval_holds_just_the_effects_that_the_test_does_not_reject(sizes):
    tables = drawn_tables(3, sizes)
    found = shuffle_test(tables)
    ends = found.low - 1e-6, found.low + 1e-6, found.high - 1e-6, found.high + 1e-6
    rejected = [
        shuffle_test([(y - end * z, z) for y, z in tables]).is_more_than_luck for end in ends
    ]
    assert rejected == [True, False, False, True]


def test_a_coach_that_does_nothing_is_found_in_at_most_one_draw_in_twenty():
    outcomes = [y for y, _z in drawn_tables(4, [4, 4, 3], effect=0)]
    lots = [
        [np.isin(range(len(y)), c) * 1.0 for c in combinations(range(len(y)), 2)] for y in outcomes
    ]
    found = [shuffle_test([*zip(outcomes, draw, strict=True)]) for draw in product(*lots)]
    assert 0 < sum(effect.is_more_than_luck for effect in found) <= 0.05 * len(found)


def test_the_best_that_eight_people_can_show_is_the_answer_to_lesson_8s_exercise():
    assert Lesson(8).check(6, shuffle_test(drawn_tables(5, [4, 4], effect=5)).p)


def test_five_people_can_rule_nothing_out():
    found = shuffle_test(drawn_tables(5, [2, 3], effect=5))
    assert (found.p, found.low, found.high, len(found.shuffled)) == (1 / 6, -inf, inf, 6)


def test_whoever_sat_alone_is_left_out_and_a_person_counts_once_over_their_games(hall):
    phones = hall.join(*"ABCDE")
    hall.start(table_size=2, coach="half", minutes=2, hand_size=3)
    hall.play(phones, Random(1))
    results = dw.load_results(hall.folder)
    assert len(results.games) > 3 == results.games["table"].nunique()
    assert results.experiment().loc["agreement", ["people", "tables"]].tolist() == [4, 2]
    assert "too little for an interval" in results.debrief()["experiment"].finding
