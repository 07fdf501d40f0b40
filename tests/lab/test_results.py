"""Results made from games that no simulation played."""

import pandas as pd
import pytest
from matplotlib.figure import Figure

import doubt_widget as dw
from doubt_widget.bots.game_loop import play_out
from doubt_widget.lab.results import Results


def test_a_simulations_games_give_its_results_again():
    simulated = dw.simulate(["honest", "bluffer", "random"], "cheat", 9, seed=1, max_plays=60)
    assert 0 < simulated.games["finished"].sum() < 9
    results = Results.from_games(simulated.game(number) for number in range(9))
    pd.testing.assert_frame_equal(results.games, simulated.games)
    pd.testing.assert_frame_equal(results.plays, simulated.plays)
    pd.testing.assert_frame_equal(results.summary(), simulated.summary())
    pd.testing.assert_frame_equal(results.rate("bluff", "bot"), simulated.rate("bluff", "bot"))


@pytest.fixture
def games():
    finished = dw.Game("cheat", seed=2**70, names=["Ada", "Bo", "<Cy>"])
    play_out(finished, ["honest"] * 3, seed=1)
    running = dw.Game.from_hands(["7S QH", "8C 8D"], names=["Di", "Ada"], turn=0)
    running.apply(dw.Play("QH", "7"))
    return [dw.Game(seed=1, names=["Bo", "Di"]), running, finished]


def test_games_of_any_rules_size_and_stage(games):
    results = Results.from_games(games)
    assert (results.names, results.players, results.rules) == (("Bo", "Di", "Ada", "<Cy>"), 3, None)
    assert results.games["seed"].tolist() == [1, None, 2**70]
    assert results.games["seat_2"].isna().tolist() == [True, True, False]
    assert results.games["winner_bot"].dropna().tolist() == [games[2].names[games[2].winner]]
    assert results.summary()["games"].tolist() == [2, 2, 2, 1]
    assert results.summary()["unfinished"].tolist() == [1, 2, 1, 0]
    first = results.plays.iloc[0]
    assert first[["game", "bot", "cards", "bluff"]].tolist() == [1, "Di", "QH", True]
    assert results.plays["doubted"].isna().tolist() == [True] + [False] * games[2].plays
    assert repr(results).startswith("3 games\n")
    assert "&lt;Cy&gt;" in results._repr_html_()
    ax = dw.plots.win_rates(results, ax=Figure().subplots())
    assert "an even share, 43%" in ax.get_xlabel()


def test_the_games_may_go_on_without_changing_the_results(games):
    results = Results.from_games(games)
    games[1].apply(dw.Doubt())
    results.game(1).apply(dw.Accept())
    assert results.game(1).phase == "doubt"


def test_no_games_give_empty_tables(games):
    results, some = Results.from_games([]), Results.from_games(games)
    assert results.games.empty
    assert list(results.plays) == list(some.plays)
    assert list(results.summary()) == list(some.summary())
    assert repr(results).startswith("0 games")
    with pytest.raises(dw.DoubtError, match="no games"):
        results.game(0)


def test_what_is_not_a_list_of_games_is_refused(games):
    with pytest.raises(dw.DoubtError, match="as a list"):
        Results.from_games(games[0])
    with pytest.raises(dw.DoubtError, match="Item 1 of the list is a View"):
        Results.from_games([games[0], games[0].view(0)])
