import pandas as pd
import pytest
from matplotlib.figure import Figure

import doubt_widget as dw
from doubt_widget.lab.calibration import brier_score, calibration_error
from doubt_widget.probability.scores import calibration_bins

BOTS = ["counter", "honest", "bluffer", "random"]


@pytest.fixture(scope="module")
def scored():
    return dw.calibration(BOTS, "cheat", games=12, max_plays=80)


def test_scores_by_hand():
    assert brier_score([1, 0.5, 0], [True, False, True]) == pytest.approx(1.25 / 3)
    # The two at 0.2 share a bin, whose gap is 0.3; the one at 1 is in the last bin.
    assert calibration_error([0.2, 0.2, 1], [1, 0, 1]) == pytest.approx(0.2)


def test_bins_by_hand():
    bins = calibration_bins([1, 0.25, 0.375], [True, True, False], bins=4)
    assert bins == [(0.25, 0.5, 0.3125, 0.5, 2), (0.75, 1, 1, 1, 1)]


def test_the_forecast_beats_the_simple_ones(scored):
    summary, plays = scored.summary(), scored.forecasts
    assert list(summary.index) == ["base rate", "textbook", "counting", "bayes", "bluff"]
    assert summary["brier"].idxmin() == "bluff"
    assert summary["brier"]["base rate"] == pytest.approx(plays["lie"].var(ddof=0))
    assert (summary["brier_low"] <= summary["brier"]).all()
    assert (summary["brier"] <= summary["brier_high"]).all()
    assert plays.loc[plays["bot"] == "honest"].query("count > 1")["lie"].sum() == 0


def test_reliability_gives_the_calibration_error(scored):
    bins = scored.reliability("bluff")
    gap = ((bins["forecast"] - bins["lies"]).abs() * bins["plays"]).sum() / len(scored.forecasts)
    assert gap == pytest.approx(scored.summary()["calibration_error"]["bluff"])


def test_plot(scored):
    ax = Figure().subplots()
    assert scored.plot(ax) is ax
    assert len(ax.collections) == 5
    assert ax.get_legend().get_texts()[-1].get_text().startswith("bluff (Brier 0.")


def test_a_students_function_gets_the_next_players_view():
    def by_count(view):
        assert view.actor == view.seat == view.next_seat(view.claim.seat)
        return view.claim.count / 4

    plays = dw.calibration(BOTS, "cheat", [by_count, lambda view: 1], games=2).forecasts
    assert (plays["by_count"] == plays["count"] / 4).all()
    assert (plays["lambda"] == 1).all()


def test_workers_change_nothing():
    options = {"forecasters": {"mine": lambda view: dw.odds(view).bluff}, "games": 3, "players": 3}
    one, two = (dw.calibration(BOTS, max_plays=20, n_jobs=n, **options).forecasts for n in (1, 2))
    pd.testing.assert_frame_equal(one, two)


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"forecasters": "oracle"}, "not a forecaster"),
        ({"forecasters": 0.5}, "not a forecaster"),
        ({"forecasters": []}, "at least one"),
        ({"forecasters": lambda view: 60}, "returned 60"),
        ({"forecasters": lambda view: None}, "returned None"),
        ({"forecasters": lambda view: float("nan")}, "returned nan"),
        ({"forecasters": lambda view: 1 / 0}, "ZeroDivisionError"),
        ({"games": 0}, "games"),
        ({"players": 5}, "players"),
    ],
)
def test_refusals(options, cause):
    with pytest.raises(dw.DoubtError, match=cause):
        dw.calibration(BOTS, **options)


@pytest.mark.parametrize("pair", [([], []), ([0.5], [1, 0]), ([2], [1]), ([0.5], [0.5]), (0.5, 1)])
def test_scores_refuse_nonsense(pair):
    with pytest.raises(dw.DoubtError):
        brier_score(*pair)


def test_a_seed_of_none_is_drawn_as_in_simulate():
    scores = dw.calibration(["honest"] * 2, "cheat", "base rate", games=2, seed=None, max_plays=3)
    assert len(scores.forecasts) == 6
