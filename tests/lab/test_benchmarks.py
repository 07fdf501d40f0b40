"""The benchmarks still run. How fast is for them to say, not for a test."""

from benchmarks.speed.decisions import late
from benchmarks.speed.report import HEADER, Row, at_least, at_most, exit_status
from benchmarks.speed.simulation import Order, cost_of


def test_a_missed_target_is_marked():
    assert str(at_least("A", "1 s", 1.49, "B", 1.5)).endswith("| **no** |")
    assert at_least("A", "1 s", 1.5, "B", 1.5).met
    assert at_most("A", "1 s", 11, "B", 11).met
    assert not at_most("A", "1 s", 11.1, "B", 11).met


def test_only_a_missed_target_fails_a_run():
    rows = [at_most("A", "1 s", 1.4, "B", 1.5), Row("No target", "1 s")]
    assert exit_status(rows) == 0
    assert exit_status([*rows, at_most("A", "1 s", 1.6, "B", 1.5)]) == 1


def test_small_runs_give_whole_rows():
    rows = list(late(0.001))
    assert len(rows) == 2
    assert {str(row).count("|") for row in rows} == {HEADER.splitlines()[0].count("|")}


def test_a_run_counts_its_work():
    cost = cost_of(Order(games=4))
    assert cost.decisions == 2 * cost.plays > 0  # In Desconfia, one seat answers each play.
    assert cost.megabytes > 10
