"""A room's data, against what its phones did."""

from pathlib import Path
from random import Random

import pandas as pd
import pytest
from matplotlib.figure import Figure

import doubt_widget as dw
from benchmarks.room_clients import choose
from doubt_widget.class_data.columns import TABLES
from doubt_widget.lab.results import Results
from tests.class_data.helpers import NAMES, run_sql, seated

SAMPLES = Path(__file__).parent / "samples"
ROOM_SAMPLES = sorted((Path(__file__).parents[1] / "room/samples").glob("*.sql"))


def test_plays_have_the_labs_columns_and_say_who_made_them(results):
    history = dw.history(results.game(0))
    first = results.plays.query("game == 0")
    assert list(first) == [*history, "round", "seconds", "by", "doubter_by", "coached", "asked"]
    for column in ("bot", "cards", "bluff", "doubter"):
        assert first[column].tolist() == history[column].tolist()
    by = results.plays.groupby("bot", observed=True)["by"].agg(lambda by: " ".join(sorted({*by})))
    assert by[["Gone", "Bot 1", "Bot 1 (2)"]].tolist() == ["stand_in", "person", "bot"]
    assert results.plays["seconds"].isna().equals(results.plays["by"] != "person")
    assert results.plays["doubter_by"].isna().equals(results.plays["doubter"].isna())
    assert results.rounds["coached"].tolist() == [False, True]
    assert results.rules is None


def test_nothing_that_a_stand_in_did_is_said_of_its_person(results):
    summary = results.summary()
    assert summary.loc["Gone", "games"] == 0
    assert summary.loc["Stand-in", "games"] == 2
    assert summary.loc["Gone", ["mean_place", "bluff_rate", "doubt_accuracy"]].isna().all()
    assert summary.loc[NAMES, "wins"].tolist() == results.people["wins"].tolist()
    assert "Gone" not in {*results.answers["name"], *results.games["winner_bot"]}
    assert results.people.set_index("name")["missed"]["Gone"] > 0
    for where in (None, "count > 0", results.plays["count"] > 0):
        rates = results.rate("bluff", "bot", where)["rate"]
        assert rates.to_dict() == summary["bluff_rate"].drop("Stand-in").dropna().to_dict()
    stood_in = (results.plays["by"] == "stand_in").sum()
    assert results.rate("bluff", "by")["plays"]["stand_in"] == stood_in
    assert results.rate("bluff", where="by == 'stand_in'")["plays"].item() == stood_in


def test_every_answer_is_kept_with_what_the_coach_said_to_that_seat(hall):
    game, (first, second, third) = seated(hall, "A", "B", "C", rules="cheat", coach=True)
    hall.skip(3)
    first.tap(**choose(first.table, Random(0)))
    advice = [phone.table["coach"]["claim"] for phone in (third, second)]
    third.tap(type="believe")
    hall.skip(2)
    second.tap(type="doubt")
    hall.order("end")
    results = dw.load_results(hall.folder)
    answers, play = results.answers, dw.history(game).iloc[0]
    assert answers["answer"].tolist() == ["believe", "doubt"]
    assert answers["moot"].tolist() == [True, False]
    assert answers["coach"].round(3).tolist() == [each["bluff"]["value"] for each in advice]
    assert (answers["advice"] == "doubt").tolist() == [each["doubt"]["pays"] for each in advice]
    assert answers["bluff"].tolist() == [play["bluff"]] * 2
    assert answers["gain"].tolist() == [play["count"] * (0.5 if play["bluff"] else -1)] * 2
    assert answers["seconds"][1] >= answers["seconds"][0] + 2
    assert results.plays["seconds"].item() >= 3
    assert results.rate("doubted", of="answers")["rate"].item() == 0.5
    assert (results.plays["asked"].item(), results.plays["coached"].item()) == (2, True)


def test_a_class_that_only_taps_to_doubt_has_its_timeouts_counted(hall):
    game, phones = seated(hall, "A", "B", "C", rules="cheat", hand_size=None)
    for play in range(10):
        player = next(phone for phone in phones if phone.table["turn"])
        player.tap(**choose(player.table, Random(0)))
        if play == 4:
            next(phone for phone in phones if phone is not player).tap(type="doubt")
        while game.phase == "doubt":
            hall.skip(1)
    hall.order("end")
    results = dw.load_results(hall.folder)
    timeouts = results.answers.query("answer == 'timeout'")
    assert (len(results.answers), len(timeouts), results.people["timeouts"].sum()) == (20, 19, 19)
    assert (timeouts["seconds"].count(), timeouts["doubted"].sum()) == (0, 0)
    finding = results.debrief()["doubts"].finding
    assert "We doubted in 5% of our answers" in finding
    assert "Time ran out in 95% of our answers" in finding


def test_a_doubt_out_of_turn_is_its_callers(hall):
    game, (first, _second, third) = seated(hall, "A", "B", "C", rules="cheat", first_caller=True)
    first.tap(**choose(first.table, Random(0)))
    third.tap(type="doubt")
    hall.order("end")
    results, name = dw.load_results(hall.folder), third.screen["name"]
    assert game.actions[1] == dw.Doubt(game.order.after(game.at(0).actor)[1])
    assert results.answers[["name", "doubted", "moot"]].to_numpy().tolist() == [[name, True, False]]
    assert results.plays[["doubter_bot", "doubter_by"]].to_numpy().tolist() == [[name, "person"]]


def test_the_stake_of_a_doubt_is_the_true_pile_where_a_count_may_be_a_lie(hall):
    _game, (first, second) = seated(hall, "A", "B", rules=dw.Rules(count_lies=True))
    first.tap(type="play", cards=first.table["hand"][:3], rank="7", count=1)
    second.tap(type="doubt")
    hall.order("end")
    answers = dw.load_results(hall.folder).answers
    assert answers[["count", "pile_size", "gain"]].to_numpy().tolist() == [[1, 3, 3]]


def test_a_first_place_is_a_win_though_the_round_ends_before_the_game(hall):
    game, phones = seated(hall, "A", "B", "C", "D", rules="dubito", hand_size=2)
    rng = Random(1)
    while not game.places:
        hall.play(phones, rng, most=1)
    hall.order("end")
    results, (seat,) = dw.load_results(hall.folder), game.places
    row, summary = results.games.iloc[0], results.summary()
    winner = row[f"seat_{seat}"]
    assert (row["winner_bot"], row["winner_seat"], row[f"place_{seat}"]) == (winner, seat, 1)
    assert (row["finished"], row["live"]) == (False, False)
    assert summary.loc[winner, ["wins", "mean_place", "unfinished"]].tolist() == [1, 1, 1]
    assert summary["mean_place"].count() == summary["wins"].sum() == 1
    assert results.people.query("wins == 1")["name"].tolist() == [winner]
    assert results.head_to_head().loc[winner].dropna().tolist() == [1, 1, 1]


def test_guesses_come_from_games_and_the_quiz_whose_truth_waits_for_the_reveal(results):
    in_games = results.guesses.dropna(subset="game")
    paired = in_games.merge(results.answers, on=["game", "play", "seat"], suffixes=("", "_a"))
    assert len(paired) > 10
    for column in ("textbook", "coach", "bluff", "name"):
        assert paired[column].tolist() == paired[f"{column}_a"].tolist()
    quiz = results.guesses.query("quiz == 1")
    assert quiz[["name", "guess"]].to_numpy().tolist() == [["=Ana", 0.8]] * 2
    assert quiz["bluff"].isna().tolist() == [False, True]


@pytest.mark.parametrize("plot", ["win_rates", "head_to_head", "bluff_rates"])
def test_the_labs_plots_work(plot, results):
    assert getattr(dw.plots, plot)(results, ax=Figure().subplots()).has_data()


def test_calibration_scores_the_plays_of_people(results):
    forecasts = dw.calibration(results, forecasters="base rate", n_jobs=1).forecasts
    people = results.plays.query("by == 'person'")
    assert forecasts["lie"].tolist() == people["bluff"].tolist()


def test_with_no_stand_in_the_summary_is_the_labs_even_in_a_game_for_places(hall):
    phones = hall.join("A", "B", "C")
    hall.start(rules=dw.Rules.preset("cheat").with_house_rules("places"), hand_size=1)
    hall.play(phones, Random(1), 400)
    results = dw.load_results(hall.folder)
    summary = results.summary().sort_index()
    assert sorted(summary["mean_place"]) == [1, 2, 3, 4]
    expected = Results.from_games([results.game(0)]).summary().sort_index()
    pd.testing.assert_frame_equal(summary, expected)


def test_a_saved_copy_is_whole(results, tmp_path):
    results.save(tmp_path / "class.zip")
    loaded = dw.load_results(tmp_path / "class.zip")
    for name in TABLES:
        pd.testing.assert_frame_equal(getattr(loaded, name), getattr(results, name))
    assert (repr(loaded), repr(loaded.debrief())) == (repr(results), repr(results.debrief()))
    assert loaded.game(1).to_json() == results.game(1).to_json()


def test_names_are_the_present_ones_and_stay_unless_they_are_erased(hall):
    seated(hall, "Rude", "Old", "Player 1", "Left")
    hall.order("remove", player=1, erase=True)
    hall.order("rename", player=2, name="New")
    hall.order("remove", player=4)
    hall.join("Left")
    hall.order("end")
    results = dw.load_results(hall.folder / "room.sqlite")
    names = ["Player 1 (2)", "New", "Player 1", "Left (2)"]
    assert results.people["name"].tolist() == [*names, "Left"]
    assert results.people["removed"].tolist() == [True, False, False, True, False]
    assert set(results.game(0).names) == set(names)


def test_a_room_has_results_before_anyone_joins_and_after_it_closes(open_room, tmp_path):
    room = open_room()
    assert [len(getattr(room.results, table)) for table in TABLES] == [0] * 7 + [1]
    room.close()
    assert room.results.rate("bluff")["plays"].item() == 0
    assert len(room.results.export(tmp_path / "empty.csv", names=False)) == len(TABLES) + 1
    room.results.save(tmp_path / "empty.zip")
    assert "0 games" in repr(dw.load_results(tmp_path / "empty.zip"))


@pytest.mark.parametrize(
    "damage",
    [
        "record = '{'",
        "record = x'ff00'",
        "record = NULL",
        "record = replace(record, 'believe', 'shrug')",
        "players = '[1]'",
        "players = '[99, 98]'",
        "players = '[null, null]'",
    ],
)
def test_one_damaged_game_is_named_and_the_rest_are_given(damage, hall):
    phones = hall.join(*"ABCD")
    hall.start(table_size=2)
    hall.play(phones, Random(1), most=16)
    hall.order("end")
    whole = dw.load_results(hall.folder)
    run_sql(hall.folder, f"UPDATE games SET {damage} WHERE number = 1")
    with pytest.warns(UserWarning, match="Game 1 of round 1, at table 1, cannot be read"):
        results = dw.load_results(hall.folder)
    assert results.plays["cards"].tolist() == whole.plays.query("game == 1")["cards"].tolist()
    assert results.problems[0] in repr(results)
    assert results.debrief()["bluffs"].caution == "Without 1 damaged game."


@pytest.mark.parametrize("sample", ROOM_SAMPLES, ids=lambda path: path.stem)
def test_a_room_of_each_format_gives_every_play(sample, tmp_path):
    run_sql(tmp_path, sample.read_text(encoding="utf-8"))
    results = dw.load_results(tmp_path)
    assert results.problems == []
    assert len(results.plays) == results.games["plays"].sum() > 0
    assert (results.people["timeouts"].sum() > 0) == (sample.name != "room-1.sql")


def test_saved_results_of_format_1_open_whole(tmp_path):
    results = dw.load_results(SAMPLES / "class-results-1.zip")
    assert [len(getattr(results, table)) for table in TABLES] == [3, 2, 2, 26, 43, 34, 0, 1]
    assert results.plays["asked"].sum() == results.people["answers"].sum() == len(results.answers)
    assert results.game(1).plays == results.games["plays"][1]
    assert results.debrief()["coaching"].rows
    assert "Sim" not in repr(results.without_names())
    results.save(tmp_path / "again.zip")
    assert repr(dw.load_results(tmp_path / "again.zip")) == repr(results)
