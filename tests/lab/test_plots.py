from fractions import Fraction

import numpy as np
import pytest
from matplotlib import pyplot as plt
from matplotlib.figure import Figure

import doubt_widget as dw

BOTS = {"_ada": "honest", r"$\oops$": "bluffer", "cy": "random"}


@pytest.fixture(scope="module")
def results():
    return dw.simulate(BOTS, "cheat", games=30, seed=1)


@pytest.fixture
def ax():
    ax = Figure().subplots()
    yield ax
    ax.figure.draw_without_rendering()
    assert all([ax.get_title(), ax.get_xlabel(), ax.get_ylabel()])


def legend(ax):
    return [text.get_text().strip() for text in ax.get_legend().get_texts()]


def test_win_rates(results, ax):
    assert dw.plots.win_rates(results, ax=ax) is ax
    expected = sorted(results.summary()["win_rate"], reverse=True)
    assert [bar.get_width() for bar in ax.patches] == expected
    assert ax.get_yticklabels()[0].get_text().strip() == "_ada"


def test_head_to_head(results, ax):
    dw.plots.head_to_head(results, ax=ax)
    assert ax.images[0].get_array()[0, 1] == results.head_to_head().loc["_ada"].min()


def test_hand_sizes(results, ax):
    game = results.game(0)
    dw.plots.hand_sizes(game, ax=ax)
    assert [line.get_ydata()[-1] for line in ax.lines[:3]] == [len(hand) for hand in game.hands]
    doubted = dw.history(game).query("doubted")
    for marks, bluff in zip(ax.lines[3:], (True, False), strict=True):
        assert list(marks.get_xdata()) == list(doubted.loc[doubted["bluff"] == bluff, "play"] + 1)
    assert legend(ax)[0] == "_ada"


def test_hand_sizes_keep_a_running_games_lie_about_the_count(ax):
    game = dw.Game(dw.Rules.preset("cheat", count_lies=True), seed=1)
    game.apply(dw.Play(game.hands[0][:3], count=1))
    assert list(dw.plots.hand_sizes(game, ax=ax).lines[0].get_ydata()) == [13, 12]


def test_bluff_rates(results, ax):
    dw.plots.bluff_rates(results, by_bot=False, ax=ax)
    expected = results.plays.groupby("count")["bluff"].mean().tolist()
    assert list(ax.lines[0].get_ydata()) == expected


def test_bluff_rates_of_a_history(results, ax):
    dw.plots.bluff_rates(dw.history(results.game(0)), ax=ax)
    assert len(legend(ax)) == 3


def test_convergence(ax):
    dw.plots.convergence(np.array([True, False, False, True]), Fraction(1, 3), ax=ax)
    assert list(ax.lines[0].get_ydata()) == [1, 1 / 2, 1 / 3, 1 / 2]
    assert legend(ax)[-1] == "Exact: 1/3 = 33.3%"


def test_a_figure_is_made_when_none_is_given(results):
    figure = dw.plots.convergence(results.plays["bluff"]).figure
    assert plt.fignum_exists(figure.number)
    plt.close(figure)


def test_the_wrong_thing_is_refused(results):
    lean = dw.simulate(BOTS, games=1, plays=False)
    for plot, arguments, told in [
        (dw.plots.win_rates, [results.games], "what simulate or tournament returned"),
        (dw.plots.hand_sizes, [results], "takes a Game"),
        (dw.plots.bluff_rates, [results.games], "not a table of plays"),
        (dw.plots.bluff_rates, [lean], "without plays=False"),
        (dw.plots.bluff_rates, [dw.history(dw.Game())], "nothing to plot"),
        (dw.plots.convergence, [[]], "True and False"),
        (dw.plots.convergence, [[1, 2]], "True and False"),
        (dw.plots.convergence, [[True], 35], "chance from 0 to 1"),
    ]:
        with pytest.raises(dw.DoubtError, match=told):
            plot(*arguments)
    with pytest.raises(dw.DoubtError, match="one matplotlib Axes"):
        dw.plots.win_rates(results, ax=Figure().subplots(2))


def test_the_lines_of_a_whole_class_can_be_told_apart(ax):
    entries = {f"student {number}": "honest" for number in range(40)}
    dw.plots.bluff_rates(dw.tournament(entries, games=40, seed=1, max_plays=8), ax=ax)
    assert len({(line.get_color(), line.get_marker()) for line, _, _ in ax.containers}) == 40
