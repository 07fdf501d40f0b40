"""No game is lost: autosave, Resume, and files that keep their seats."""

import json
import subprocess
import sys
from pathlib import Path

import pytest

import doubt_widget as dw
from doubt_widget.series import autosave
from doubt_widget.table import sync, widget
from tests.match.helpers import BELIEVERS, believer, claimed_by, click_through, do, recorded, send
from tests.table.helpers import resume_first, table_of

VERSION_2 = Path(__file__).with_name("saved_table_v2.json")


def files(folder):
    return sorted(folder.glob("games/*"))


def begun(seed=1, **options):
    seats = ["bluffer", "random", "human"]
    table = dw.Table("cheat", seats=seats, names=["Al", "Bo", "Zé"], seed=seed, **options)
    return click_through(table, 14)


def opened_on_screen(content):
    table = dw.Table()
    do(table, "open", buffers=[content], size=len(content))
    return table


def resumed_on_screen():
    table = dw.Table()
    resume_first(table)
    return table


def all_of(table):
    guesses = table.guesses().drop(columns="game").to_csv()
    return table.game.events, table.view, table.seats, table.code(), table.guess_first, guesses


def test_only_a_game_in_which_a_person_has_moved_is_saved(data_folder):
    dw.Table(seats=["counter"] * 3, hand_size=3).run()
    table = table_of(BELIEVERS, position={"turn": 3})
    table.run()
    assert (files(data_folder), table.state["autosaved"]) == ([], False)
    assert dw.Table().state["resume"] is None
    for move in (lambda: table.game.apply(dw.Accept()), table.step, table.undo):
        move()
        (file,) = files(data_folder)
        assert dw.Game.load(file).actions == table.game.actions
        assert table.state["autosaved"]


def test_a_move_is_on_disk_before_the_screen_shows_it(data_folder):
    table, saved = table_of(BELIEVERS), []
    table.comm.send = lambda **_: saved.append(dw.Game.load(*files(data_folder)).plays)
    table.act(dw.Play("AS"))
    assert saved == [1]


@pytest.mark.parametrize("resume", [dw.Table.resume, resumed_on_screen])
def test_a_resumed_game_goes_on_as_it_would_have(resume, data_folder):
    table = begun(guess_first=True)
    assert len(table.guesses())
    again = resume()
    assert all_of(again) == all_of(table)
    assert (again.state["resume"], again.state["autosaved"]) == (None, True)
    for each in (again, table):
        assert len(files(data_folder)) == 1
        for _ in range(10):
            each.run()
            each.act(believer(each.view, None))
    assert again.game.actions == table.game.actions
    assert len(files(data_folder)) == 2


def test_a_game_survives_a_process_that_ends_without_warning():
    script = """
import os, doubt_widget as dw
table = dw.Table("cheat", seed=7)
table.act(dw.Play(table.view.hand[:1]))
os._exit(1)
"""
    subprocess.run([sys.executable, "-c", script], check=False)
    assert dw.Table.resume().state["headline"] == "You claim one Ace"


def test_the_offer_is_for_its_own_game_and_lasts_until_another_begins():
    first = begun()
    table, other = dw.Table(), dw.Table(seed=1)
    plays = first.game.plays
    assert table.state["resume"]["text"] == "You have an unfinished game."
    assert table.state["resume"]["games"][0]["text"].startswith(f"Cheat, {plays} plays, 20")
    assert table.state["resume"]["games"][0]["text"].endswith("(Bluffer, Random, Zé)")
    assert table.state["resume"]["prominent"]
    assert dw.Table(game=dw.Game()).state["resume"] is None
    click_through(first, 4)
    click_through(other, 8)
    assert not other.state["resume"]["prominent"]
    do(table, "preset", key="cheat")
    resume_first(table)
    assert table.game.events == first.game.events


def test_no_unfinished_game_is_dropped_and_only_ten_finished_ones_are_kept(data_folder):
    mine = data_folder / "games" / "mine.json"
    mine.parent.mkdir(parents=True)
    mine.write_text("{}")
    for card in ["3S", *["AS"] * 10, "2S"]:
        table_of(BELIEVERS).act(dw.Play(card))
    for _ in range(12):
        won = table_of(["human", believer], hands=["AS", "2S"])
        won.act(dw.Play("AS"))
        won.run()
    assert len(files(data_folder)) == 1 + 12 + 10
    assert mine.exists()
    assert dw.Table.resume().game.actions == (dw.Play("2S", "A"),)
    assert dw.Table.resume(dw.Table.unfinished()[-1]).game.actions == (dw.Play("3S", "A"),)


def test_each_cell_is_offered_its_own_game_first(monkeypatch):
    def run_cell(cell):
        for module in (sync, widget):
            monkeypatch.setattr(module, "running_cell", lambda: cell)

    plays = {}
    for cell, moves in (("long", 30), ("short", 3)):
        run_cell(cell)
        plays[cell] = click_through(dw.Table("cheat", seed=1), moves).game.plays
    for cell, other in (("long", "short"), ("short", "long")):
        run_cell(cell)
        listed = [game["text"] for game in dw.Table().state["resume"]["games"]]
        assert listed == list(map(str, dw.Table.unfinished()))
        assert [int(text.split()[1]) for text in listed] == [plays[cell], plays[other]]


def test_with_no_cell_a_table_knows_its_own_game_by_its_arguments():
    for rules in ("cheat", "dubito"):
        click_through(dw.Table(rules), 8)
    assert dw.Table("cheat").state["resume"]["games"][0]["text"].startswith("Cheat")
    assert dw.Table().state["resume"]["games"][0]["text"].startswith("Dubito")


def test_an_unfinished_game_is_deleted_only_when_asked():
    for seed in (1, 2):
        begun(seed)
    table = dw.Table()
    do(table, "forget", key=table.state["resume"]["games"][0]["key"])
    (left,) = dw.Table.unfinished()
    assert (dw.Game.load(left).seed, len(table.state["resume"]["games"])) == (1, 1)
    left.forget()
    with pytest.raises(dw.RecordError, match="no such unfinished game"):
        dw.Table.resume(left)
    with pytest.raises(dw.DoubtError, match=r"one of dw\.Table\.unfinished"):
        dw.Table.resume(0)


def test_a_retry_from_a_review_is_not_offered_and_names_you():
    table = click_through(dw.Table("cheat", seed=1, hand_size=3))
    do(table, "review", seat=1)
    do(table, "play_on", move=1)
    assert (table.view.seat, table.view.names) == (1, ("East", "You", "West", "North"))
    click_through(table, 2)
    assert not table.game.winner
    assert (dw.Table.unfinished(), table.state["autosaved"]) == ([], False)


def test_a_later_versions_autosave_is_left_alone(data_folder):
    begun()
    (file,) = files(data_folder)
    file.write_text(json.dumps(json.loads(file.read_bytes()) | {"version": 99}))
    state = dw.Table().state
    assert (state["resume"], state["notice"], files(data_folder)) == (None, None, [file])
    with pytest.warns(UserWarning, match="Upgrade"):
        assert dw.Table.unfinished() == []
    with pytest.raises(dw.RecordError, match="Upgrade"):
        dw.Table.resume()
    assert files(data_folder) == [file]


def test_an_autosave_of_version_2_is_resumed(data_folder):
    (games := data_folder / "games").mkdir(parents=True)
    (games / f"{10**18:020}-0badcafe-unfinished.json").write_bytes(VERSION_2.read_bytes())
    assert dw.Table.resume().view.names == ("Al", "Bo", "Zé", "Di")


def test_undo_after_resume_takes_back_a_play_with_the_belief_that_it_implied():
    table = table_of(["human", *["honest"] * 3], "desconfia", position=claimed_by(3))
    table.act(dw.Play("AS"))
    resumed = dw.Table.resume()
    resumed.undo()
    assert (resumed.game.actions, resumed.game.phase) == ((), "doubt")


def test_a_version_3_file_keeps_opening():
    table = dw.Table(game=VERSION_2.with_name("saved_table_v3.json"))
    assert table.game.actions[1] == dw.Doubt(seat=2)
    assert (table.view.names, table.guesses()["guess"].tolist()) == (("Al", "Bo", "Zé"), [0.75])
    table.undo()
    assert table.game.phase == "doubt"


def test_with_nothing_to_resume_the_error_says_where_it_looked(data_folder):
    with pytest.raises(dw.RecordError, match=f"no unfinished game in .*{data_folder.name}"):
        dw.Table.resume()


def test_your_own_bot_is_asked_for():
    table_of(["human", believer, "honest", "honest"]).act(dw.Play("AS"))
    table = dw.Table.resume()
    assert table.state["failure"]["seat"] == 1
    assert "“believer”" in table.state["failure"]["text"]
    assert table.state["step"] is table.state["intro"] is None
    with pytest.raises(dw.BotError, match=r"table.replace\(1, believer\)"):
        table.run()
    table.replace(1, believer)
    assert table.step()
    assert table.state["failure"] is None

    assert resumed_on_screen().state["failure"]
    table = dw.Table(seats=["human", believer])
    resume_first(table)
    assert table.seats == dw.Table.resume(seats=table.seats).seats
    assert (table.seats[1], table.state["failure"]) == (believer, None)


def test_a_folder_that_cannot_be_written_gets_one_notice(data_folder):
    data_folder.write_text("A file is in the way.")
    table = table_of(BELIEVERS)
    table.act(dw.Play("AS"))
    assert "not being saved" in table.state["notice"]["text"]
    assert str(data_folder) in table.state["notice"]["detail"]
    table.dismiss()
    table.step()
    assert (table.state["notice"], table.state["autosaved"]) == (None, False)
    data_folder.unlink()
    table.step()
    assert table.state["autosaved"]


@pytest.mark.parametrize("make", [dw.Table, dw.Table.resume])
def test_a_damaged_autosave_gets_one_notice_and_the_game_before_it_is_offered(make, data_folder):
    for card in ("AS", "2S"):
        table_of(["human", *["honest"] * 3]).act(dw.Play(card))
    latest = files(data_folder)[-1]
    latest.write_bytes(latest.read_bytes()[:300])
    assert "damaged" in make().state["notice"]["text"]
    assert dw.Table().state["notice"] is None
    assert dw.Table.resume().game.actions == (dw.Play("AS", "A"),)


def test_a_file_gives_the_same_table_from_python_and_on_screen(tmp_path):
    table, path = begun(guess_first=True, hand_size=9), tmp_path / "game.json"
    table.save(path)
    with recorded(table) as sent:
        file = do(table, "download")["file"]
    assert [message["method"] for message in sent] == ["custom"]
    assert file["text"] == path.read_text(encoding="utf-8")
    loaded = dw.Table()
    loaded.load(path)
    for again in (dw.Table(game=path), loaded, opened_on_screen(path.read_bytes())):
        assert all_of(again) == all_of(table)
    assert dw.Game.load(path).events == table.game.events
    assert not dw.Table(game=path, guess_first=False).guess_first


def test_a_version_2_file_keeps_opening():
    table = dw.Table(game=VERSION_2)
    assert table.view.names == ("Al", "Bo", "Zé", "Di")
    assert table.seats[:3] == ("bluffer", "human", "human")
    assert "“my_bot”" in table.state["failure"]["text"]
    assert (table.coach, table.countdown) == (True, 5)
    assert table.score()["wins"].tolist() == [0, 1, 1, 0]
    guesses = table.guesses()[["game", "play", "name", "guess"]]
    assert guesses.to_numpy().tolist() == [[0, 4, "Zé", 0.75], [1, 0, "Bo", 0.25]]


def test_a_version_2_file_needs_no_earlier_guesses(tmp_path):
    saved = json.loads(VERSION_2.read_bytes())
    del saved["table"]["earlier_guesses"]
    (path := tmp_path / "game.json").write_text(json.dumps(saved))
    guesses = dw.Table(game=path).guesses()[["play", "name", "guess"]]
    assert guesses.to_numpy().tolist() == [[0, "Bo", 0.25]]


def test_a_version_1_file_seats_you_as_the_docs_say(tmp_path):
    saved = json.loads(dw.Table(seats=["honest", "human"]).game.to_json())
    del saved["table"]
    path = tmp_path / "old.json"
    path.write_text(json.dumps(saved | {"version": 1}))
    assert dw.Table(game=path).seats == ("human", "counter")
    assert opened_on_screen(path.read_bytes()).seats == ("counter", "human")


@pytest.mark.parametrize(
    ("damage", "says"),
    [
        ({"seats": ["human"]}, "from 2 to 10"),
        ({"seats": ["human", "wizard", "human", "human"]}, "wizard"),
        ({"seats": 4}, '"seats" is of the wrong kind'),
        ({"earlier_results": [[0, 0]]}, "neither a winner nor every seat"),
        ({"seed": "lucky"}, "lucky"),
        ({"hand_size": 99}, "from 1 to 13"),
        ({"settings": {}}, '"settings" has no coach'),
        ({"guesses": [{"play": 9, "seat": 1, "guess": 0.5, "coach": 0.5}]}, "at play 9"),
        ({"guesses": [{"play": 0, "seat": 1, "guess": 50, "coach": 0.5}]}, "from 0 to 1"),
    ],
)
def test_a_damaged_table_section_is_refused_with_the_cause(damage, says):
    saved, table = json.loads(VERSION_2.read_bytes()), dw.Table()
    saved["table"] |= damage
    content, state = json.dumps(saved).encode(), table.state
    error = send(table, "open", [content], size=len(content))["error"]
    assert error.startswith("The saved game is damaged: ")
    assert says in error
    assert table.state == state


def test_a_click_is_saved_once_however_many_moves_it_makes(monkeypatch):
    table, saved = table_of(BELIEVERS, position=claimed_by(3)), []
    monkeypatch.setattr(autosave.Autosave, "save", lambda _, text, **rest: saved.append(text))
    do(table, "play", cards=["2S"], rank="2")
    do(table, "ping")
    assert len(table.game.actions) > 2
    assert [dw.Game.from_json(text).actions for text in saved] == [table.game.actions]


def after_two_games():
    table = click_through(dw.Table("cheat", seed=1, hand_size=3, guess_first=True))
    table.new_game(hand_size=None)
    assert set(click_through(table, 30).guesses()["game"]) == {0, 1}
    return table


def test_the_guesses_of_earlier_games_are_saved_and_resumed(tmp_path):
    table = after_two_games()
    table.save(path := tmp_path / "game.json")
    for again in (dw.Table.resume(), dw.Table(game=path)):
        assert again.guesses().equals(table.guesses())
        assert again.state["guess"] == table.state["guess"]
        assert set(again.history()["game"]) == {1}


def test_a_game_opened_at_its_own_table_counts_each_guess_once(tmp_path):
    table = after_two_games()
    guesses, panel = table.guesses().drop(columns="game"), table.state["guess"]
    for _ in range(2):
        table.save(path := tmp_path / "game.json")
        table.load(path)
        assert table.guesses().drop(columns="game").equals(guesses)
        assert table.state["guess"] == panel


@pytest.mark.parametrize("damage", [{"rank": "Z"}, {"guess": 7}, {"seat": 10**30}, {"name": 1}])
def test_a_damaged_guess_of_an_earlier_game_is_refused(tmp_path, damage):
    after_two_games().save(path := tmp_path / "game.json")
    saved = json.loads(path.read_text(encoding="utf-8"))
    saved["table"]["earlier_guesses"][0] |= damage
    path.write_text(json.dumps(saved), encoding="utf-8")
    with pytest.raises(dw.RecordError, match="damaged"):
        dw.Table(game=path)


def test_the_game_that_was_brought_back_is_the_one_resumed():
    table = begun()
    table.new_game("dubito")
    click_through(table, 8).restore()
    assert dw.Table.resume().game.to_json() == table.game.to_json()


def test_a_setting_changed_since_the_last_move_is_resumed():
    table = begun()
    table.coach, table.pace = True, 3
    resumed = dw.Table.resume()
    assert (resumed.coach, resumed.pace) == (True, 3)
