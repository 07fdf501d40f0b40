"""The debrief's figures, and the rehearsal that gives it a class."""

from random import Random

import numpy as np
import pandas as pd
import pytest
from scipy import stats

import doubt_widget as dw
from benchmarks.room_clients import choose
from doubt_widget.class_data import debrief
from doubt_widget.lab.frames import clustered_mean
from doubt_widget.probability.scores import brier_score
from tests.room.thread_server import on_a_thread


@pytest.fixture(scope="module")
def results():
    with on_a_thread(), dw.Rehearsal("cheat", students=11, hand_size=3, seed=1) as room:
        room.start(guess_first=True)
        room.start(coach=True)
        room.quiz()
    return room.results


def rates(slide, column=0):
    return {row.label: row.bars[column].estimate.rate for row in slide.rows}


def test_the_figures_are_those_of_peoples_own_moves(results):
    slides = results.debrief()
    assert set(results.plays["by"]) == {"person", "stand_in", "bot"}
    two = results.plays.query("by == 'person' and count == 2")
    assert rates(slides["bluffs"])["2 cards"] == two["forced"].mean()
    assert rates(slides["bluffs"], 1)["2 cards"] == (two["bluff"] & ~two["forced"]).mean()
    advised = results.answers.query("advice == 'doubt' and not last")
    assert rates(slides["doubts"])["Doubt"] == advised["doubted"].mean()
    guesses, ours = results.guesses, results.answers.query("claimer_by == 'person'")
    sure = guesses.query("guess >= 0.8")
    assert rates(slides["calibration"])["80–100%"] == sure["bluff"].mean()
    scores = [brier_score(guesses[who], guesses["bluff"]) for who in ("guess", "textbook", "coach")]
    assert list(rates(slides["forecasts"]).values()) == pytest.approx(scores)
    best = ("The class", "The textbook", "The coach")[np.argmin(scores)]
    assert f"{best} scored best." in slides["forecasts"]._repr_html_()
    coach = brier_score(ours["coach"], ours["bluff"])
    assert rates(slides["coach"])["The coach"] == pytest.approx(coach)
    name, rate = next(iter(rates(slides["detectors"]).items()))
    doubts = results.answers.query("doubted and not last")
    assert rate == doubts.loc[doubts["name"] == name, "bluff"].mean()
    name, rate = next(iter(rates(slides["bluffers"]).items()))
    bluffs = results.plays.query("by == 'person' and bluff and not last")
    assert rate == (~bluffs.loc[bluffs["bot"] == name, "doubted"]).mean()


def test_every_slide_of_a_rehearsal_says_so_even_without_names(results):
    slides = results.debrief(names=False)
    assert all("11 simulated students" in slide._repr_html_() for slide in slides.slides.values())
    assert "Sim " not in slides._repr_html_()
    assert "(simulated)" in results.title


@pytest.mark.parametrize("games", [2, 3, 4, 5, 30])
def test_a_means_interval_is_students_over_games(games):
    values = pd.Series(np.random.default_rng(games).normal(size=games))
    expected = stats.ttest_1samp(values, 0).confidence_interval()
    repeated = values.repeat(10)  # Ten copies in one game tell no more than one.
    found = clustered_mean(repeated, repeated.index.to_series())
    assert found.high - found.low == pytest.approx(expected.high - expected.low, rel=0.01)


def test_a_leader_is_put_down_to_luck_unless_they_stand_out_at_their_own_table():
    people, games = np.repeat(np.arange(8), 10), np.repeat([0, 1], 40)
    assert debrief._chance_of_such_a_leader(people, people == 0, games) < 0.01
    assert debrief._chance_of_such_a_leader(people, games == 0, games) == 1


def test_a_running_game_is_left_out_and_names_stay_text(hall, tmp_path):
    phones = hall.join("<script>$a$", "B")
    hall.start(table_size=2, hand_size=10, rules="cheat")
    for _ in range(8):
        for phone in phones:
            if intent := choose(phone.table, Random(31)):
                phone.tap(**intent)
    slides = dw.load_results(hall.folder).debrief()
    assert [slide.rows for slide in slides.slides.values()] == [()] * 8
    assert "Without 1 game still being played" in repr(slides)
    hall.order("end")
    dw.load_results(hall.folder).debrief().save(tmp_path / "debrief.html")
    page = (tmp_path / "debrief.html").read_text(encoding="utf-8")
    assert "&lt;script&gt;$a$" in page
    assert "<script" not in page
    assert "more than luck" not in page  # One game gives no interval.
    with pytest.raises(dw.DoubtError, match="no slide 'x'"):
        slides["x"]


def test_the_debrief_hides_names_when_the_board_does():
    with on_a_thread(), dw.Rehearsal(students=4, hand_size=3, seed=1) as room:
        room.start()
        assert "Sim " in repr(room.debrief())
        room._order("hide_names", on=True)
        for results in (room, room.results, dw.load_results(room.folder)):
            assert "Sim " not in repr(results.debrief())


def test_the_students_differ_and_take_a_persons_time(results):
    doubting = results.rate("doubted", "name", "not coached", of="answers")["rate"]
    assert doubting.max() - doubting.min() > 0.3
    assert 1 < results.answers["seconds"].median() < 5
    assert results.guesses["quiz"].count() == 110
