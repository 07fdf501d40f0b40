"""The slides. test_accounts.py checks their counts against what the phones did."""

import re
from random import Random

import numpy as np
import pandas as pd
import pytest
from scipy import stats

import doubt_widget as dw
from benchmarks.room_clients import choose
from doubt_widget import text
from doubt_widget.class_data import jobs
from doubt_widget.class_data.leader_slides import chance_of_such_a_leader
from doubt_widget.class_data.slide import signed_figure
from doubt_widget.lab.frames import clustered_mean, share
from doubt_widget.probability.intervals import Estimate
from doubt_widget.probability.scores import brier_score
from doubt_widget.room.slides import QUESTIONS, TITLES
from tests.class_data.helpers import seated


@pytest.fixture(scope="module")
def results(rehearsed):
    return dw.load_results(rehearsed)


@pytest.fixture(scope="module")
def slides(results):
    return results.debrief()


def rates(slide, column=0):
    return {row.label: bar.estimate.rate for row in slide.rows if (bar := row.bars[column])}


def test_the_first_slide_answers_what_the_class_guessed(results, slides):
    share = results.rate("bluff", where="by == 'person' and not forced")["rate"].item()
    guess = results.predictions.query("slide == 'bluffs'")["guess"].mean()
    assert f"could have been true, {share:.0%} were bluffs" in slides["bluffs"].finding
    assert (
        slides["bluffs"].panel.picture.words
        == f"We guessed {guess:.0%} on average; It is {share:.0%}"
    )
    assert "before the later rounds" in slides["bluffs"].panel.heading
    assert [key for key, slide in slides.slides.items() if slide.answer] == list(QUESTIONS)


def test_the_coachs_figures_are_those_of_peoples_own_moves(results, slides):
    advised = results.answers.query("advice == 'doubt' and not last")
    assert rates(slides["doubts"])["Doubt"] == advised["doubted"].mean()
    assert f"for {advised['gain'].mean():+.1f}" in slides["doubts"].finding.splitlines()[1]
    guesses, ours = results.guesses, results.answers.query("claimer_by == 'person'")
    assert rates(slides["calibration"], 1)["0–19%"] == guesses.query("coach < 0.2")["bluff"].mean()
    scores = [brier_score(guesses[who], guesses["bluff"]) for who in ("guess", "textbook", "coach")]
    assert list(rates(slides["forecasts"]).values()) == pytest.approx(scores)
    assert "The coach forecast better than we did, by more" in slides["forecasts"].finding
    coach = brier_score(ours["coach"], ours["bluff"])
    assert rates(slides["coach"])["The coach"] == pytest.approx(coach)


def test_rounds_are_compared_without_the_experiment_and_then_beside_it(results, slides):
    advised = results.answers.query("advice in ('doubt', 'believe')")
    agreed = advised["doubted"] == (advised["advice"] == "doubt")
    by_round = [agreed[advised["round"].isin(rounds)].mean() for rounds in ([1, 2], [3])]
    assert list(rates(slides["coaching"]).values()) == by_round
    by_lot, beside = ([bar.estimate.rate for bar in row.bars] for row in slides["experiment"].rows)
    found = results.experiment().loc["agreement"]
    assert (by_lot, beside) == ([found["without_coach"], found["with_coach"]], by_round)
    assert f"a gap of {100 * found['effect']:+.0f} points" in slides["experiment"].finding
    assert ("more than luck" in slides["experiment"].finding) == (found["low"] > 0)


def test_every_slide_of_a_rehearsal_says_so_even_without_names(results):
    slides = results.debrief(names=False)
    assert all("simulated students" in slide._repr_html_() for slide in slides.slides.values())
    assert "Sim " not in slides._repr_html_()
    assert "(simulated)" in results.title


def test_the_slides_are_in_portuguese_when_asked(results, rehearsed, tmp_path):
    slides = results.debrief(names=False, language="pt")
    assert re.findall(r"\b(?:the|of|we|to|and|coach|Player)\b", repr(slides), re.I) == []
    assert jobs.slide(rehearsed, "bluffers", "pt", False) == slides["bluffers"]._repr_html_()
    slides.save(tmp_path / "page.html")
    assert '<html lang="pt">' in (tmp_path / "page.html").read_text(encoding="utf-8")


def test_the_slides_are_in_the_rooms_language_by_default(hall):
    with text.language("pt"):
        title = dw.load_results(hall.folder).debrief()["bluffs"].title
    assert title != TITLES["bluffs"]
    hall.order("configure", language="pt")
    assert dw.load_results(hall.folder).debrief()["bluffs"].title == title


@pytest.mark.parametrize(
    ("figures", "shown"),
    [
        ((0.21, 0.17, 0.24), ("+0.21", "+0.17 to +0.24")),
        ((0.5, 0.004, 1.0), ("+0.500", "+0.004 to +1.000")),
        ((-1.23, -2.5, 0.4), ("−1.2", "−2.5 to +0.4")),
        ((2, -np.inf, np.inf), ("+2.0", "too little for an interval")),
    ],
)
def test_a_figure_has_enough_digits_to_differ_from_its_ends_and_from_zero(figures, shown):
    assert signed_figure(Estimate(*figures), 1) == shown


@pytest.mark.parametrize("games", [2, 3, 4, 5, 30])
def test_a_means_interval_is_students_over_games(games):
    values = pd.Series(np.random.default_rng(games).normal(size=games))
    expected = stats.ttest_1samp(values, 0).confidence_interval()
    repeated = values.repeat(10)  # Ten copies in one game tell no more than one.
    found = clustered_mean(repeated, repeated.index.to_series())
    assert found.high - found.low == pytest.approx(expected.high - expected.low, rel=0.01)


@pytest.mark.parametrize("sizes", [[46, 2, 2], [60] + [3] * 9, [30, 10, 5, 3, 2]])
@pytest.mark.parametrize("between_games", [0, 0.5])
def test_intervals_cover_the_truth_when_one_game_has_most_of_the_rows(sizes, between_games):
    rng, games = np.random.default_rng(1), pd.Series(np.repeat(range(len(sizes)), sizes))
    means = shares = 0
    for _class in range(150):
        values = pd.Series(rng.normal(rng.normal(0, between_games, len(sizes))[games]))
        mean, of_positives = clustered_mean(values, games), share(values > 0, games)
        assert mean.high - mean.low >= 2 * 1.95 * values.sem()
        means += mean.low <= 0 <= mean.high
        shares += of_positives.low <= 0.5 <= of_positives.high
    assert min(means, shares) >= 0.9 * 150


def test_a_leader_is_put_down_to_luck_unless_they_stand_out_at_their_own_table():
    people, games = np.repeat(np.arange(8), 10), np.repeat([0, 1], 40)
    assert chance_of_such_a_leader(people, people == 0, games) < 0.01
    assert chance_of_such_a_leader(people, games == 0, games) == 1


def test_a_running_game_is_left_out_and_names_stay_text(hall, tmp_path):
    phones = hall.join("<script>$a$", "B")
    hall.start(table_size=2, hand_size=10, rules="cheat")
    for _ in range(8):
        for phone in phones:
            if intent := choose(phone.table, Random(31)):
                phone.tap(**intent)
    slides = dw.load_results(hall.folder).debrief()
    assert [slide.rows for slide in slides.slides.values()] == [()] * len(TITLES)
    assert "Without 1 game still being played" in repr(slides)
    hall.order("end")
    dw.load_results(hall.folder).debrief().save(tmp_path / "debrief.html")
    page = (tmp_path / "debrief.html").read_text(encoding="utf-8")
    assert "&lt;script&gt;$a$" in page
    assert "<script" not in page
    assert "more than luck" not in page  # One game gives no interval.
    with pytest.raises(dw.DoubtError, match="no slide 'x'"):
        slides["x"]


def test_a_bluff_gets_away_only_from_people_who_could_have_doubted_it(hall):
    _game, (first, second) = seated(hall, "A", "B", bot="honest")
    second.drop()
    hall.skip(5)
    first.tap(type="play", cards=first.table["hand"][:3], rank="7")
    hall.skip(1)
    hall.order("end")
    results = dw.load_results(hall.folder)
    assert results.plays.loc[0, ["bluff", "doubted", "asked"]].tolist() == [True, False, 0]
    assert results.debrief()["bluffers"].rows == ()


def test_hide_names_holds_in_every_way_to_a_debrief(hall, tmp_path):
    hall.play(seated(hall, "Ana", "Rui")[1], Random(1))
    shown = dw.load_results(hall.folder)
    assert "Ana" in repr(shown.debrief())
    hall.order("hide_names", on=True)
    hall.order("show", kind="slide", slide="bluffers")
    hall.board.shown()
    hall.work()
    results = dw.load_results(hall.folder)
    results.save(tmp_path / "class.zip")
    ways = [results, dw.load_results(tmp_path / "class.zip"), dw.load_results([hall.folder])]
    pages = [
        *(each.debrief()._repr_html_() for each in ways),
        results._repr_html_(),
        hall.board.shown()["showing"]["html"],
        jobs.file(hall.folder, "debrief.html", "en", True).decode(),
    ]
    assert [("Ana" in page, "Rui" in page, "Player" in page) for page in pages] == [(0, 0, 1)] * 6
    assert "Ana" in repr(results.debrief(names=True))


def test_no_slide_has_the_name_of_one_who_was_removed(hall):
    hall.play(seated(hall, "Rude", "Rui")[1], Random(1))
    hall.order("remove", player=1)
    results = dw.load_results(hall.folder)
    assert "Rude" in set(results.plays["name"])
    assert "Player 1" in (projected := repr(results.debrief(names=True)) + repr(results))
    assert "Rude" not in projected


def test_the_students_differ_and_take_a_persons_time(results):
    doubting = results.rate("doubted", "name", "not coached", of="answers")["rate"]
    assert doubting.max() - doubting.min() > 0.3
    assert 1 < results.answers["seconds"].median() < 5
    assert results.guesses["quiz"].count() == 110
