"""A room's data, against what its phones did."""

import sqlite3
from contextlib import closing
from random import Random

import pandas as pd
import pytest
from matplotlib.figure import Figure
from openpyxl import load_workbook

import doubt_widget as dw
from benchmarks.room_clients import choose
from doubt_widget.class_data.results import TABLES
from doubt_widget.lab.results import Results
from tests.room.helpers import Hall

NAMES = ["=Ana", "Bot 1", "<b>Caio</b>", "Gone", "Eva"]


@pytest.fixture(scope="module")
def played(tmp_path_factory):
    """Two rounds under different rules and part of a quiz. "Gone" never moves."""
    hall = Hall(tmp_path_factory.mktemp("played") / "room", rules="cheat", table_size=3)
    phones = hall.join(*NAMES)
    present = [phone for phone, name in zip(phones, NAMES, strict=True) if name != "Gone"]
    hall.start(guess_first=True)
    hall.play(present, Random(1), 200)
    hall.start(rules=dw.Rules.preset("desconfia"), table_size=4, coach=True, hand_size=2)
    hall.play(present, Random(2), 200)
    hall.order("quiz", seed="1")
    for step in range(6):
        phones[0].say(type="quiz_guess", step=step, chance=0.8)
        hall.order("next", step=step)
    yield hall
    hall.close()


@pytest.fixture
def results(played):
    return dw.load_results(played.folder)


def seated(hall, *names, **settings):
    """The phones of one table, starting with the one that is to play."""
    phones = hall.join(*names)
    hall.start(table_size=len(names), **settings)
    table = hall.tables[0]
    by_seat = {table.viewers[number].seat: phone for number, phone in enumerate(phones, 1)}
    game = table.match.game
    return game, [by_seat[seat] for seat in game.order.starting(game.actor)]


def test_plays_have_the_labs_columns_and_say_who_made_them(results):
    history = dw.history(results.game(0))
    first = results.plays.query("game == 0")
    assert list(first) == [*history, "round", "seconds", "by", "doubter_by"]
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
    assert results.games["live"].item()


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


def test_an_export_has_every_row_and_names_stay_text(results, tmp_path):
    results.export(tmp_path / "class.xlsx")
    book = load_workbook(tmp_path / "class.xlsx")
    assert {s.title: s.max_row - 1 for s in book} == {t: len(getattr(results, t)) for t in TABLES}
    assert (book["people"]["A2"].value, book["people"]["A2"].data_type) == ("=Ana", "s")
    assert book["games"]["C2"].value == str(results.games["seed"][0])
    files = results.export(tmp_path / "class.csv")
    assert [file.name for file in files] == [f"class-{table}.csv" for table in TABLES]
    assert pd.read_csv(files[0])["name"][0] == "'=Ana"
    assert pd.read_csv(files[3])["bluff"].tolist() == results.plays["bluff"].tolist()
    with pytest.raises(dw.DoubtError, match=r"\.xlsx or \.csv"):
        results.export(tmp_path)


def test_an_export_without_names_has_none(results, tmp_path):
    files = results.export(tmp_path / "class.csv", names=False)
    text = "".join(file.read_text(encoding="utf-8") for file in files)
    assert [name for name in ("Ana", "Caio", "Gone", "Eva") if name in text] == []
    assert pd.read_csv(files[0])["name"].tolist() == [f"Player {n}" for n in range(1, 6)]


def test_names_are_the_present_ones_and_a_removed_name_is_gone(hall):
    seated(hall, "Rude", "Old", "Player 1")
    assert dw.load_results(hall.folder).names == ("Rude", "Old", "Player 1")
    hall.order("remove", player=1, erase=True)
    hall.order("rename", player=2, name="New")
    results = dw.load_results(hall.folder / "room.sqlite")
    assert results.people["name"].tolist() == ["Player 1 (2)", "New", "Player 1"]
    assert set(results.game(0).names) == set(results.names)


def test_a_room_has_results_before_anyone_joins_and_after_it_closes(open_room, tmp_path):
    room = open_room()
    assert [len(getattr(room.results, table)) for table in TABLES] == [0] * len(TABLES)
    room.close()
    assert room.results.rate("bluff")["plays"].item() == 0
    assert len(room.results.export(tmp_path / "empty.csv", names=False)) == len(TABLES)
    room.results.save(tmp_path / "empty.zip")
    assert "0 games" in repr(dw.load_results(tmp_path / "empty.zip"))


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        ("UPDATE games SET record = '{'", "Game 1 of round 1, at table 1, cannot be read"),
    ],
)
def test_a_damaged_room_is_refused(damage, message, hall):
    seated(hall, "A", "B")
    with closing(sqlite3.connect(hall.folder / "room.sqlite")) as database, database:
        database.execute(damage)
    with pytest.raises(dw.RecordError, match=message):
        dw.load_results(hall.folder)
