"""Until a game, a quiz's claim or a guess at a slide is over, results tell nothing of it."""

import re
from random import Random
from zipfile import ZipFile

import pandas as pd
import pytest
from matplotlib.figure import Figure

import doubt_widget as dw
from benchmarks.room_clients import choose
from doubt_widget.class_data import jobs
from doubt_widget.class_data.columns import TABLES
from tests.class_data.helpers import seated

CARD = re.compile(r"\b(?:10|[2-9AJQK])[CDHS]\b")
SECRET_RULES = dw.Rules.preset("cheat", count_lies=True, doubters="together")


def written(results, folder):
    """The text of every file that the results can write."""
    results.save(folder / "class.zip")
    files = results.export(folder / "class.csv")[:-1]  # The codebook has an example of a card.
    with ZipFile(folder / "class.zip") as saved:
        parts = [saved.read(name).decode() for name in saved.namelist()]
    return [*parts, *(file.read_text(encoding="utf-8") for file in files)]


@pytest.mark.parametrize("rules", ["cheat", SECRET_RULES], ids=["cheat", "count lies"])
def test_a_running_game_has_only_what_a_spectator_hears(rules, hall, tmp_path):
    game, phones = seated(hall, "A", "B", "C", rules=rules, hand_size=None, guess_first=True)
    hall.play(phones, Random(3), most=40)
    results = dw.load_results(hall.folder)
    plays, answers = results.plays, results.answers
    assert plays["doubted"].any()
    assert plays["count"].tolist() == dw.history(game)["count"].tolist()
    assert plays[["cards", "bluff", "forced", "matching", "held"]].isna().all(axis=None)
    assert plays["played"].isna().all() == game.rules.count_lies
    assert len(answers) == sum(event.kind in ("accepted", "doubted") for event in game.events)
    assert (
        answers[["coach", "textbook", "advice", "break_even", "bluff", "gain"]]
        .isna()
        .all(axis=None)
    )
    assert (len(results.guesses), results.games["seed"].count()) == (0, 0)
    assert results.summary()[["bluff_rate", "caught_rate", "doubt_accuracy"]].isna().all(axis=None)
    assert results.rate("bluff")["plays"].item() == 0
    for text in [
        *written(results, tmp_path),
        jobs.take_home(hall.folder, 1, "en")["files"][1]["text"],
    ]:
        assert (CARD.findall(text), str(game.seed) in text) == ([], False)
    for same in (results, dw.load_results(tmp_path / "class.zip")):
        with pytest.raises(dw.DoubtError, match="still being played"):
            same.game(0)
    with pytest.raises(dw.DoubtError, match="nothing to plot"):
        dw.plots.bluff_rates(results, ax=Figure().subplots())
    hall.order("end")
    assert dw.load_results(hall.folder).plays["bluff"].count() == game.plays


def test_results_are_the_same_whatever_was_laid_guessed_or_answered_in_secret(hall_in, tmp_path):
    files = []
    for case, answer in enumerate(("doubt", "believe", None)):
        hall = hall_in(f"room{case}", rules=SECRET_RULES, guess_first=True)
        _game, (first, second, _third) = seated(hall, "A", "B", "C")
        first.tap(type="play", cards=first.table["hand"][: case + 1], rank="A", count=1)
        if answer:
            second.tap(type="guess", chance=case / 2)
            assert "error" not in second.tap(type=answer)
        results = dw.load_results(hall.folder)
        results.about["recorded"] = "today"
        files.append([text for text in written(results, tmp_path) if '"checksums"' not in text])
    assert files[0] == files[1] == files[2]


def test_ended_games_are_whole_beside_a_running_one(hall, tmp_path):
    phones = hall.join(*"ABCD")
    hall.start(table_size=2, hand_size=3, turn_seconds=0, doubt_seconds=0)
    first, second = ([p for p in phones if p.screen["table"]["number"] == n] for n in (1, 2))
    player = next(phone for phone in first if phone.table["turn"])
    player.tap(**choose(player.table, Random(0)))
    hall.play(second, Random(1), most=60)
    dw.load_results(hall.folder).save(tmp_path / "class.zip")
    results = dw.load_results(tmp_path / "class.zip")
    assert results.games["live"].tolist() == [True, False]
    assert results.game(1).actions == hall.tables[1].match.game.actions


def test_a_quizs_claim_comes_out_as_the_board_shows_it(hall):
    (ana,), known = hall.join("Ana"), []
    hall.order("quiz")
    ana.say(type="quiz_guess", step=0, chance=0.8)
    for step in range(4):
        guesses = dw.load_results(hall.folder).guesses
        known.append([c for c in ("guess", "textbook", "coach", "bluff") if guesses[c].count()])
        hall.order("next", step=step)
    assert list(map(len, known)) == [0, 1, 3, 4]
    ana.say(type="quiz_guess", step=4, chance=0.1)
    hall.order("end")
    assert dw.load_results(hall.folder).guesses["bluff"].count() == 2


def test_guesses_at_a_slide_are_hidden_while_they_are_being_made(hall):
    _game, phones = seated(hall, "Ana", "Rui")
    hall.play(phones, Random(1))
    hall.order("show", kind="guess", slide="bluffs")
    phones[0].say(type="predict", slide="bluffs", chance=0.35)
    results = dw.load_results(hall.folder)
    assert (len(results.predictions), results.debrief()["bluffs"].panel) == (0, None)
    hall.order("show", kind="slide", slide="bluffs")
    assert "We guessed 35% on average" in jobs.slide(hall.folder, "bluffs", "en", True)


def test_a_game_that_was_read_as_it_went_has_the_rows_of_one_read_afresh(hall):
    _game, phones = seated(hall, "A", "B", "C", rules="cheat", hand_size=None)
    for seed in range(3):
        hall.play(phones, Random(seed), most=9)
        jobs.prepare(hall.folder)
    hall.order("end")
    gradual = dw.load_results(hall.folder)
    hall.state.configure(id="another")
    hall.room.flush()
    afresh = dw.load_results(hall.folder)
    for table in TABLES:
        pd.testing.assert_frame_equal(getattr(gradual, table), getattr(afresh, table))
