import pickle
import random
import sys
from itertools import count

import pandas as pd
import pytest

import doubt_widget as dw

BOTS = ["honest", "bluffer", "counter", "honest"]
HONEST = dw.bots.get("honest")


@pytest.fixture(scope="module")
def results():
    return dw.simulate(BOTS, "cheat", games=42, seed=1)


def test_the_tables_agree_with_each_other(results):
    games, plays = results.games, results.plays
    assert games["game"].tolist() == list(range(42))
    assert not results.partial
    assert plays.groupby("game").size().tolist() == games["plays"].tolist()
    assert plays.groupby("game")["doubted"].sum().tolist() == games["doubts"].tolist()
    last = plays.groupby("game").tail(1)
    assert last["last"].all()
    assert last["seat"].tolist() == games["winner_seat"].tolist()
    assert last["bot"].tolist() == games["winner_bot"].tolist()


def test_the_summary_is_what_the_plays_table_says(results):
    summary, plays = results.summary(), results.plays
    assert summary.index.tolist() == BOTS
    assert summary["wins"].tolist() == [
        (results.games["winner_entry"] == e).sum() for e in range(4)
    ]
    assert summary["win_rate"].between(summary["low"], summary["high"]).all()
    bluffs, doubted = plays[plays["bluff"]], plays[plays["doubter_bot"] == "counter"]
    assert summary["bluff_rate"].tolist() == plays.groupby("entry")["bluff"].mean().tolist()
    assert summary["caught_rate"].tolist() == bluffs.groupby("entry")["doubted"].mean().tolist()
    assert summary.loc["counter", "doubt_accuracy"] == doubted["bluff"].mean()


def test_every_bot_gets_the_same_cards_in_turn(results):
    games = [results.game(number).at(0) for number in range(5)]
    assert len({game.hands for game in games[:4]}) == 1
    assert [game.names.index("counter") for game in games[:4]] == [2, 1, 0, 3]
    assert games[4].hands != games[0].hands


VARIANTS = [dw.Rules.preset("one_card"), *(dw.Rules().with_house_rules(k) for k in dw.HOUSE_RULES)]


@pytest.mark.parametrize("players", [2, 10])
@pytest.mark.parametrize("rules", dict.fromkeys(VARIANTS), ids=repr)
def test_a_game_comes_back_the_same_from_its_rows_or_its_seeds(rules, players):
    bots = (["bluffer", "random", "honest"] * 4)[:players]
    kept, lean = (
        dw.simulate(bots, rules, games=2, seed=3, max_plays=60, plays=plays)
        for plays in (True, False)
    )
    assert lean.plays is None
    pd.testing.assert_frame_equal(kept.games, lean.games)
    pd.testing.assert_frame_equal(kept.summary(), lean.summary())
    game = kept.game(1)
    assert game.to_json() == lean.game(1).to_json()
    assert len(game.actions) == kept.games.loc[1, "decisions"]
    facts = kept.plays.columns.drop(["game", "name", "entry", "bot", "doubter_bot"])
    rows = kept.plays.loc[kept.plays["game"] == 1, facts]
    assert dw.history(game)[facts].to_csv(index=False) == rows.to_csv(index=False)
    assert dw.history(game).dtypes.astype(str).equals(kept.plays.dtypes.astype(str))


def test_a_game_opens_at_a_table(results):
    assert dw.Table(game=results.game(17)).game.winner == results.games.loc[17, "winner_seat"]


def test_a_game_comes_back_after_the_user_reshapes_the_tables():
    results = dw.simulate(BOTS, games=3, seed=1)
    before = results.game(1).to_json()
    del results.plays["passes"]
    results.plays["cards"] = "?"
    results.games = results.games.drop(index=1)
    assert pickle.loads(pickle.dumps(results)).game(1).to_json() == before


def test_a_bot_with_chance_of_its_own_is_replayed_from_the_moves_or_refused():
    own = random.Random(1)

    def unrepeatable(view, rng):
        return dw.bots.get("random")(view, own)

    results = dw.simulate([unrepeatable, "random"], games=1, seed=1)
    assert dw.history(results.game(0))["cards"].tolist() == results.plays["cards"].tolist()
    with pytest.raises(dw.BotError, match="not repeatable"):
        dw.simulate([unrepeatable, "random"], games=1, seed=1, plays=False).game(0)


def test_the_seed_decides_and_is_kept():
    first = dw.simulate(BOTS, games=4)
    pd.testing.assert_frame_equal(first.plays, dw.simulate(BOTS, games=4, seed=first.seed).plays)
    assert not first.plays.equals(dw.simulate(BOTS, games=4, seed=first.seed + 1).plays)


def test_a_game_at_the_cap_is_unfinished_and_nobodys_win():
    results = dw.simulate(BOTS, "cheat", games=4, seed=1, max_plays=3)
    assert results.games["plays"].tolist() == [3] * 4
    assert not results.games["finished"].any()
    assert results.games[["winner_seat", "winner_bot"]].isna().all(axis=None)
    assert results.summary()[["win_rate", "unfinished"]].to_numpy().tolist() == [[0, 4]] * 4
    assert results.game(0).winner is None


def test_the_last_play_allowed_can_still_win(results):
    plays = results.games.loc[0, "plays"]
    assert dw.simulate(BOTS, "cheat", games=1, seed=1, max_plays=plays).games["finished"].all()


class Forgetful:
    def __init__(self):
        self.seen = set()

    def __call__(self, view, rng):
        self.seen.add((view.seat, view.events[view.seat]))
        assert len(self.seen) == 1
        assert view.names == ("Seat 0", "Seat 1")
        return HONEST(view, rng)


def test_a_bot_object_is_copied_for_each_seat_and_game_and_told_no_names():
    bot = Forgetful()
    assert len(dw.simulate([bot, bot], games=6, seed=1).games) == 6
    assert not bot.seen


def test_names():
    one, other = Forgetful(), Forgetful()
    assert dw.simulate([one, other], games=1).names == ("Forgetful", "Forgetful 2")
    assert dw.simulate([one, one], games=1).names == ("Forgetful", "Forgetful")
    named = dw.simulate({"<b>": "honest", "bo": "HONEST"}, games=1)
    assert named.summary().index.tolist() == ["<b>", "bo"]
    assert "&lt;b&gt;" in named._repr_html_()
    assert "<b>" not in named._repr_html_()


def crashes_late(view, rng):
    return HONEST(view, rng) if len(view.events) < 20 else {}["missing"]


@pytest.mark.parametrize(
    ("bot", "told"),
    [
        (crashes_late, r"(?s)'crashes_late' raised KeyError.*else \{\}\[\"missing\"\]"),
        (lambda view, rng: None, "moved illegally, with None"),
        (lambda view, rng: dw.Pass(), r"moved illegally, with Pass\(\)"),
        (lambda view, rng: dw.Play("nonsense"), "raised .*IllegalAction"),
        (lambda view, rng: sys.exit(3), "raised SystemExit: 3"),
    ],
)
def test_a_failing_bot_is_named(bot, told):
    with pytest.raises(dw.BotError, match=told) as caught:
        dw.simulate(["honest", bot], games=4, seed=5)
    assert "of game 0 with seed=5" in str(caught.value)


def test_the_error_gives_the_position_back():
    with pytest.raises(dw.BotError) as caught:
        dw.simulate(["honest", crashes_late], games=4, seed=5)
    error = pickle.loads(pickle.dumps(caught.value))
    assert (error.bot, error.seat, error.game.actor) == ("crashes_late", 1, 1)
    with pytest.raises(KeyError):
        crashes_late(error.view, random.Random())


@pytest.mark.parametrize("calls", [0, 300])
def test_the_error_carries_the_games_before_it(calls, tmp_path):
    called = count()

    def fails(view, rng):
        return None if next(called) == calls else HONEST(view, rng)

    with pytest.raises(dw.BotError, match=r"Its \.results has the games") as caught:
        dw.simulate([fails, *BOTS[1:]], games=100, seed=1)
    results = caught.value.results
    assert (results.partial, bool(len(results.games))) == (True, bool(calls))
    assert f"of game {len(results.games)} with seed=1" in str(caught.value)
    whole = dw.simulate(BOTS, games=len(results.games) + 1, seed=1)
    before = whole.plays[whole.plays["game"] < len(results.games)]
    assert results.plays["cards"].tolist() == before["cards"].tolist()
    results.save(tmp_path / "kept.zip")
    assert repr(dw.load_results(tmp_path / "kept.zip")) == repr(results)


@pytest.mark.parametrize("calls", [0, 300])
def test_an_interrupt_keeps_the_finished_games(calls):
    called = count()

    def interrupted(view, rng):
        if next(called) == calls:
            raise KeyboardInterrupt
        return HONEST(view, rng)

    with pytest.warns(UserWarning, match="partial"):
        results = dw.simulate([interrupted, *BOTS[1:]], games=100, seed=1)
    assert results.partial
    assert repr(results).startswith(f"Partial results: {len(results.games)} of 100 games")
    assert bool(len(results.games)) == bool(calls)
    whole = dw.simulate(BOTS, games=len(results.games) + 1, seed=1)
    assert results.games["plays"].tolist() == whole.games["plays"].tolist()[:-1]
    assert len(results.plays) == results.games["plays"].sum()
    with pytest.raises(dw.DoubtError, match="not finished"):
        results.game(99)


def never_called(view, rng):
    pytest.fail("A game was begun.")


@pytest.mark.parametrize(
    ("arguments", "told"),
    [
        ({"bots": "honest"}, "as a list"),
        ({"bots": None}, "as a list"),
        ({"bots": [never_called]}, "from 2 to 10 bots, not 1"),
        ({"bots": count()}, "from 2 to 10 bots, not more"),
        ({"bots": [never_called, "honets"]}, "no bot 'honets'"),
        ({"bots": [never_called, 7]}, "7 is not a bot"),
        ({"bots": [never_called, Forgetful]}, "is a class"),
        ({"bots": {"a": never_called, 2: "honest"}}, "name must be text"),
        ({"rules": "poker"}, "poker"),
        *(({"games": games}, "games must be") for games in (0, 2.5, "9", True, 10**12)),
        ({"seed": "one"}, "seed must be"),
        ({"n_jobs": 0}, "n_jobs cannot be 0"),
        ({"n_jobs": 1.5}, "n_jobs must be"),
        ({"max_plays": 0}, "max_plays must be"),
        ({"plays": "no"}, "plays must be True or False"),
        ({"progress": "yes"}, "progress must be True or False"),
    ],
)
def test_nonsense_is_refused_before_any_game(arguments, told):
    with pytest.raises(dw.DoubtError, match=told):
        dw.simulate(**{"bots": [never_called] * 2, **arguments})


@pytest.mark.parametrize("number", [-1, 42, 1.0])
def test_there_is_no_such_game(results, number):
    with pytest.raises(dw.DoubtError, match="from 0 to 41"):
        results.game(number)


def test_the_progress_bar(capsys):
    dw.simulate(BOTS, games=2, progress=False)
    assert capsys.readouterr().err == ""
    dw.simulate(BOTS, games=2, progress=True)
    assert "0/2" in capsys.readouterr().err


def test_rates(results):
    plays = results.plays
    table = results.rate("bluff", by=["bot", "count"], where="not forced")
    chosen = plays[~plays["forced"]].groupby(["bot", "count"], observed=True)["bluff"]
    assert table["rate"].to_dict() == chosen.mean().to_dict()
    assert table["plays"].to_dict() == chosen.size().to_dict()
    assert table["rate"].between(table["low"], table["high"]).all()
    assert table.equals(results.rate("bluff", by=["bot", "count"], where=~plays["forced"]))
    assert results.rate("doubted").loc["doubted", "rate"] == plays["doubted"].mean()
    assert results.rate("bluff", by="game").index.tolist() == list(range(42))
    assert results.rate("bluff", by="bot", where="count > 99").empty


@pytest.mark.parametrize(
    ("arguments", "told"),
    [
        ({"column": "count"}, "not a true-or-false column"),
        ({"column": "bluff", "by": "colour"}, "no column 'colour'"),
        ({"column": "bluff", "where": "colour > 1"}, "not a query"),
        ({"column": "bluff", "where": "count"}, "true or false for each play"),
    ],
)
def test_bad_rates(results, arguments, told):
    with pytest.raises(dw.DoubtError, match=told):
        results.rate(**arguments)
