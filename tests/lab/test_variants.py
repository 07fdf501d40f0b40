"""Results under short packs, discards, places and short deals."""

import pandas as pd
import pytest
from hypothesis import given, settings
from matplotlib.figure import Figure

import doubt_widget as dw
from tests.variants import any_action, random_game, seeds

OVER_AT_THE_DEAL = dw.Rules(deck_ranks="J Q K", deck_suits="C", jokers=0, discard_sets=True)


def places_of(results):
    return results.games.filter(like="place_").to_numpy(dtype=int, na_value=0).tolist()


@settings(max_examples=20)
@given(seeds)
def test_any_rules_give_results_that_replay(seed):
    start = random_game(seed, 0)
    bots, hand_size = [any_action] * start.players, (None, 1)[seed % 2]
    results = dw.simulate(bots, start.rules, 2, seed=seed, hand_size=hand_size, max_plays=25)
    games = [results.game(0), results.game(1)]
    for game, places in zip(games, places_of(results), strict=True):
        assert [places[seat] for seat in game.places] == [*range(1, len(game.places) + 1)]
        assert all(places) == (game.phase == "over")
    columns = ["game", "play", "seat", "cards", "bluff", "hand_size", "pile_size", "taker"]
    pd.testing.assert_frame_equal(dw.history(games)[columns], results.plays[columns])
    assert results.summary()["wins"].sum() == sum(game.phase == "over" for game in games)


def test_the_mean_place_is_over_the_games_that_ended():
    results = dw.simulate(["honest", "bluffer", "random"], "dubito", 12, seed=1, max_plays=33)
    ended = results.games[results.games["finished"]]
    assert 0 < len(ended) < 12
    for bot, mean in results.summary()["mean_place"].items():
        places = [ended.loc[ended[f"seat_{s}"] == bot, f"place_{s}"] for s in range(3)]
        assert mean == pytest.approx(pd.concat(places).mean())
    assert results.summary()["mean_place"].sum() == pytest.approx(1 + 2 + 3)


def test_without_playing_on_the_others_share_second_place():
    results = dw.simulate(["honest"] * 3, "cheat", 3, seed=1, hand_size=2)
    assert [sorted(places) for places in places_of(results)] == [[1, 2, 2]] * 3
    assert "hands of 2" in repr(results)
    assert len(results.game(0).aside) == 52 - 6


@pytest.mark.parametrize(("rules", "last"), [("dubito", 3), ("cheat", 2)])
def test_a_forfeit_takes_the_last_place(rules, last):
    entries = {"a": "honest", "b": "bluffer", "broken": lambda view, rng: 1 / 0}
    contest = dw.tournament(entries, rules, 12, seed=1, hand_size=4)
    assert contest.summary().loc["broken", ["forfeits", "mean_place"]].tolist() == [12, last]


def test_games_that_are_over_at_the_deal():
    bots = ["honest", "random"]
    results = dw.tournament(bots, OVER_AT_THE_DEAL, 4, seed=1)
    assert results.plays.empty
    assert results.summary()[["win_rate", "mean_place"]].to_numpy().tolist() == [[0.5, 1.5]] * 2
    assert results.rate("bluff")["plays"].tolist() == [0]
    assert results.rate("bluff", by="bot").empty
    assert dw.history(results.game(0), seat=0).empty
    assert "won by" in dw.plots.hand_sizes(results.game(0), ax=Figure().subplots()).get_title()
    for plot in (dw.plots.win_rates, dw.plots.head_to_head):
        assert "4 games" in plot(results, ax=Figure().subplots()).get_title()
    with pytest.raises(dw.DoubtError, match="nothing to plot"):
        dw.plots.bluff_rates(results)
    with pytest.raises(dw.DoubtError, match="nothing to score"):
        dw.calibration(bots, OVER_AT_THE_DEAL, games=2)


@pytest.mark.parametrize("run", [dw.simulate, dw.tournament, dw.calibration])
def test_what_cannot_be_dealt_is_refused(run):
    with pytest.raises(dw.RulesError, match="too small"):
        run(["honest"] * 4, OVER_AT_THE_DEAL)
    with pytest.raises(dw.RulesError, match="hand_size"):
        run(["honest"] * 4, hand_size=14)
