"""The benchmarks still run. How fast is for them to say, not for a test."""

import pytest

from benchmarks.odds_situations import SITUATIONS, dumped_lies, situations
from benchmarks.report import COMPARISON, Row, at_least, at_most, parts_parser, report
from benchmarks.speed import Run, cost_of, late


def test_a_missed_target_is_marked():
    assert str(at_least("A", "1 s", 1.49, "B", 1.5)).endswith(" **missed** |")
    assert at_least("A", "1 s", 1.5, "B", 1.5).met
    assert at_most("A", "1 s", 11, "B", 11).met
    assert not at_most("A", "1 s", 11.1, "B", 11).met


def test_only_a_missed_target_fails_a_run():
    rows = [at_most("A", "1 s", 1.4, "B", 1.5), Row("No target", "1 s")]
    assert report(rows) == 0
    assert report([*rows, at_most("A", "1 s", 1.6, "B", 1.5)]) == 1


def test_small_runs_give_whole_rows():
    rows = list(late(0.001))
    assert len(rows) == 2
    assert {len(row.cells) for row in rows} == {len(COMPARISON.cells)}


def test_parts_are_chosen_by_name(capsys):
    parser = parts_parser("benchmarks", None, ["early", "late"])
    assert parser.parse_args([]).parts == ["early", "late"]
    assert parser.parse_args(["late"]).parts == ["late"]
    with pytest.raises(SystemExit):
        parser.parse_args(["never"])
    assert "no part 'never'; choose from early, late" in capsys.readouterr().err


def test_a_run_counts_its_work():
    cost = cost_of(Run(games=4))
    assert cost.decisions == 2 * cost.plays > 0  # In Desconfia, one seat answers each play.
    assert cost.megabytes > 10


def test_the_situations_share_out_every_claim():
    _, *rows = situations(0.001, seed=1)
    claims = {row.cells[0]: int(row.cells[1].replace(",", "")) for row in rows}
    assert list(claims) == list(SITUATIONS)
    for kind in ("a pile", "A claim of", "a hand of"):
        assert sum(n for label, n in claims.items() if kind in label) == claims["Every claim"]


def test_only_a_dumpers_lying_last_plays_are_counted():
    found = {(c.partner, c.is_last, c.is_lie) for c in dumped_lies("dubito", 0.002, seed=1)}
    assert found == {("dumper", True, True)}
