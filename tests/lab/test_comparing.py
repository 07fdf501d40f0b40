"""Sweeps, and histories and calibrations of several games."""

import numpy as np
import pandas as pd
import pytest
from matplotlib.figure import Figure

import doubt_widget as dw
from doubt_widget.lab.results import Results

honest = dw.bots.get("honest")
SHORT = {"against": ["bluffer"], "games": 40, "hand_size": 4, "max_plays": 40}


def doubter(rate):
    def bot(view, rng):
        if view.phase == "doubt":
            return dw.Doubt() if rng.random() < rate else dw.Accept()
        return honest(view, rng)

    return bot


def test_every_value_gets_the_same_deals_even_without_a_seed():
    swept = dw.sweep(doubter, [0.5, 0.5, 1], **SHORT)
    first, twin, other = (results.games for results in swept.results)
    assert first.equals(twin)
    assert first["seed"].equals(other["seed"])
    same = swept.summary().iloc[1]
    assert same["difference"] == 0
    assert -0.1 < same["difference_low"] < 0 < same["difference_high"] < 0.1


def test_differences_are_paired_by_deal():
    swept = dw.sweep(doubter, np.array([0, 1.0]), seed=1, **SHORT)
    alone = dw.simulate([doubter(1), "bluffer"], games=40, seed=1, hand_size=4, max_plays=40)
    table = swept.summary()
    assert table.loc[1, "win_rate"] == alone.summary()["win_rate"].iloc[0]
    wins = [r.games["winner_entry"].eq(0).to_numpy(float, na_value=0) for r in swept.results]
    by_deal = (wins[1] - wins[0]).reshape(20, 2).mean(axis=1)
    reach = 1.96 * (by_deal.var(ddof=1) / 20 + 2 / 40**2) ** 0.5
    gain = by_deal.mean()
    assert gain == pytest.approx(table["win_rate"].diff().iloc[1])
    found = table.filter(like="difference").loc[1].tolist()
    assert found == pytest.approx([gain, gain - reach, gain + reach], abs=1e-4)
    assert swept.differences(1).loc[0, "difference"] == pytest.approx(-gain)
    with pytest.raises(dw.DoubtError, match="not one of the values"):
        swept.differences(2)
    assert swept.plot(Figure().subplots()).lines[0].get_ydata().tolist() == [*table["win_rate"]]


def test_values_need_not_be_numbers():
    values = [{"name": "honest"}, {"name": "<random>"}]
    swept = dw.sweep(lambda value: value["name"].strip("<>"), values, seed=1, **SHORT)
    assert "&lt;random&gt;" in swept._repr_html_()
    labels = swept.plot(Figure().subplots()).get_xticklabels()
    assert [label.get_text() for label in labels] == [*map(str, values)]


def test_an_interrupt_keeps_the_values_that_are_complete():
    def interrupted(view, rng):
        raise KeyboardInterrupt

    with pytest.warns(UserWarning, match="Interrupted"):
        swept = dw.sweep(lambda bot: bot, ["honest", interrupted, "random"], **SHORT)
    assert (swept.values, swept.partial) == (["honest"], True)


@pytest.mark.parametrize("complete", [[], ["honest"]])
def test_a_bots_failure_carries_the_values_and_the_games_before_it(complete):
    with pytest.raises(dw.BotError) as caught:
        dw.sweep(lambda bot: bot, [*complete, fails_in_its_third_game(), "random"], **SHORT)
    swept = caught.value.results
    assert (swept.values, swept.partial, len(swept.cut_short.games)) == (complete, True, 2)
    assert repr(swept).startswith("Partial results")


def test_a_bots_failure_carries_the_calibration_so_far():
    with pytest.raises(dw.BotError) as caught:
        dw.calibration([fails_in_its_third_game(), "honest"], games=9, max_plays=4)
    scored = caught.value.results
    assert (scored.partial, set(scored.forecasts["game"])) == (True, {0, 1})


def fails_in_its_third_game():
    games = set()  # Each game gives its bots a new rng.

    def bot(view, rng):
        games.add(rng)
        return None if len(games) == 3 else dw.bots.get("honest")(view, rng)

    return bot


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (("honest", [1]), "make_bot must be"),
        ((honest, [1]), r"make_bot\(1\) should give a bot"),
        ((lambda value: value, [1]), r"make_bot\(1\): 1 is not a bot"),
        ((doubter, []), "from 1 to"),
        ((doubter, range(10**12)), "from 1 to"),
        ((doubter, 0.5), "as a list"),
        ((doubter, [1], "counter"), "against must be a list"),
    ],
)
def test_a_senseless_sweep_is_refused(arguments, message):
    with pytest.raises(dw.DoubtError, match=message):
        dw.sweep(*arguments)


@pytest.fixture(scope="module")
def results():
    return dw.simulate(["honest", "bluffer", "random"], "cheat", 6, seed=1, max_plays=12)


def test_a_list_of_games_is_numbered_and_each_is_seen_as_it_would_be_alone(results):
    lying = dw.simulate(["random"] * 2, dw.Rules(count_lies=True), 2, seed=1, max_plays=9)
    over = dw.simulate(["honest"] * 2, "cheat", 1, seed=1, hand_size=2).game(0)
    games = [lying.game(0), results.game(0), over, lying.game(1)]
    together = dw.history(iter(games), seat=1).drop(columns="entry").astype(object)
    assert together["game"].unique().tolist() == [0, 1, 2, 3]
    for number, part in together.groupby("game"):
        alone = dw.history(games[number], seat=1).drop(columns=["game", "entry"]).astype(object)
        pd.testing.assert_frame_equal(part.drop(columns="game").reset_index(drop=True), alone)
    with pytest.raises(dw.DoubtError, match="from 0 to 1"):
        dw.history(games, seat=2)


def test_histories_joined_by_hand_are_not_taken_for_one_game(results):
    def intervals(plays):
        ax = dw.plots.bluff_rates(plays, by_bot=False, ax=Figure().subplots())
        return np.array(ax.collections[0].get_segments())

    games = [results.game(number) for number in range(6)]
    joined = pd.concat(map(dw.history, games))
    assert intervals(joined) == pytest.approx(intervals(dw.history(games)))
    with pytest.raises(dw.DoubtError, match=r"dw.history\(\[game"):
        intervals(joined.sort_values("play"))


def test_games_that_were_played_are_calibrated_as_new_ones_are(results):
    new = dw.calibration(results.names, "cheat", "textbook", games=6, seed=1, max_plays=12)
    games = [results.game(number) for number in range(6)]
    for played in (results, games, iter(games)):
        found = dw.calibration(played, forecasters="textbook")
        pd.testing.assert_frame_equal(found.forecasts, new.forecasts)
    assert new.forecasts["lie"].tolist() == results.plays["bluff"].tolist()
    with pytest.raises(dw.DoubtError, match="played already"):
        dw.calibration(games, "textbook")
    with pytest.raises(dw.DoubtError, match="Item 1 of the list"):
        dw.calibration([games[0], "honest"])


def test_only_peoples_plays_are_calibrated_where_results_say_who_played(results):
    other = dw.simulate(["honest"] * 2, games=1, seed=1, max_plays=5).game(0)
    mixed = Results.from_games([results.game(0), other])
    mixed.plays["by"] = np.where(mixed.plays["seat"] == 1, "person", "stand_in")
    found = dw.calibration(mixed, forecasters="base rate")
    people = mixed.plays.query("seat == 1")
    assert found.forecasts["play"].tolist() == people["play"].tolist()
    assert found.plot(Figure().subplots()).get_title() == f"{len(people)} plays"
