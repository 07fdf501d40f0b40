import numpy as np
import pytest

import doubt_widget as dw

ENTRIES = {"ada": "counter", "bo": "honest", "cy": "bluffer", "di": "random", "ed": "random"}


def test_the_ranking_and_the_matrix():
    result = dw.tournament(ENTRIES, "cheat", games=100, seed=1)
    ranking, matrix = result.ranking(), result.head_to_head()
    assert len(result.games) == 100
    assert ranking["games"].tolist() == [80] * 5
    assert ranking["win_rate"].is_monotonic_decreasing
    assert ranking["place"].iloc[0] == 1
    assert ranking.loc["bo", "low"] > ranking.loc["di", "high"]
    together = result.games.filter(like="seat_").isin(["ada", "bo"]).sum(axis=1) == 2
    wins = result.games.loc[together, "winner_bot"].value_counts()
    assert matrix.loc["ada", "bo"] == wins["ada"] / (wins["ada"] + wins["bo"])
    assert np.nanmax(abs(matrix + matrix.T.to_numpy() - 1)) < 1e-12
    assert result.forfeits.empty


def fragile(view, rng):
    if len(view.hand) < 6:
        raise RuntimeError("<too few>")
    return dw.bots.get("honest")(view, rng)


@pytest.mark.parametrize("plays", [True, False])
def test_a_failing_bot_forfeits_and_the_others_play_on(plays):
    entries = {"fragile": fragile, "mute": lambda view, rng: None, "bo": "honest", "di": "random"}
    result = dw.tournament(entries, games=24, seed=1, plays=plays)
    ranking = result.ranking()
    assert ranking.loc["mute", ["wins", "forfeits"]].tolist() == [0, 24]
    assert ranking.loc["bo", "wins"] > 0
    forfeits = result.forfeits[result.forfeits["bot"] == "fragile"]
    assert ranking.loc["fragile", "forfeits"] == len(forfeits) > 0
    assert "fragile" not in set(result.games.loc[forfeits["game"], "winner_bot"])
    first = forfeits.iloc[0]
    position = result.game(first["game"]).at(first["move"])
    assert position.actor == first["seat"]
    assert len(position.hands[first["seat"]]) < 6
    assert "in fragile" in first["traceback"]
    assert "mute forfeited 24 games. In game 0 it moved illegally" in result.report()
    assert "raised RuntimeError: &lt;too few&gt;" in result._repr_html_()


def test_the_size_of_the_tables():
    assert dw.tournament(["honest", "bluffer"], games=2).players == 2
    assert dw.tournament(ENTRIES, games=6, players=3).game(5).players == 3
    with pytest.raises(dw.DoubtError, match="5 entries cannot fill 6 seats"):
        dw.tournament(ENTRIES, players=6)
    with pytest.raises(dw.DoubtError, match="5 games or more"):
        dw.tournament(ENTRIES, games=4)
    assert dw.tournament(ENTRIES, games=5).ranking()["games"].min() == 1
