import json
from pathlib import Path
from random import Random

import pytest

import doubt_widget as dw
from doubt_widget.match import Role
from doubt_widget.series.ladder import guessing_trend
from doubt_widget.series.player_record import PlayerRecord, ScoredGuess
from tests.match.helpers import Screen, do, send

SAMPLE = Path(__file__).with_name("record-version-1.json")


def table_against(level="braggart", seed=1, **settings):
    """A game in which the human leads with one card, and so wins by playing it."""
    rules = dw.Rules(starter="dealer_left")
    return dw.Table(rules, level=level, seed=seed, hand_size=1, **settings)


def win(table):
    (card,) = table.view.hand
    table.act(dw.Play([card], "A" if card.is_joker else card.rank))
    table.run()
    assert table.state["result"]["you"]
    return table


def counted():
    record = dw.Table.record()
    return {name: (record.wins[name], games) for name, games in record.games.items() if games}


def test_a_win_climbs_the_ladder_for_every_table_and_offers_the_next_opponent():
    assert dw.Table.record().next_to_beat == "braggart"
    other, table = dw.Table(), win(table_against())
    climb = table.state["climb"]
    assert climb["text"] == "You have beaten the Braggart."
    assert (counted(), climb["next"]["title"]) == ({"braggart": (1, 1)}, "Play the Rebel")
    rungs = do(other, "record")["ladder"]["rungs"]
    assert [(r["beaten"], r["next"]) for r in rungs[:3]] == [(1, 0), (0, 1), (0, 0)]
    do(table, "challenge", opponent=climb["next"]["key"])
    assert table.seats == ("human", "rebel", "rebel", "rebel")
    assert [seat["face"] for seat in table.state["seats"]] == [None, *["rebel"] * 3]
    assert "error" in send(table, "challenge", opponent="nobody")


def test_the_first_hint_says_until_the_next_move_that_the_game_has_left_the_ladder():
    table, off_the_ladder = table_against(), table_against("normal")
    for each in table, off_the_ladder:
        each.hint()
    assert table.state["notice"]["text"] == "A game with hints does not climb the ladder."
    assert off_the_ladder.state["notice"] is None
    assert win(table).state["notice"] is None
    table.new_game(seed=2, dealer=3)
    table.hint()
    assert table.state["notice"] is None


def xray_for_a_moment(table):
    table.xray = True
    table.xray = False


def take_back(table):
    table.act(dw.Play(table.view.hand, "A"))
    table.undo()


def try_a_copy(table):
    table.act(dw.Play(table.view.hand, "A"))
    table.play_on(0)
    table.restore()
    table.game.undo()


@pytest.mark.parametrize(
    ("aid", "word"),
    [
        (xray_for_a_moment, "x-ray"),
        (take_back, "undo"),
        (try_a_copy, "undo"),
        (dw.Table.hint, "hints"),
    ],
)
@pytest.mark.parametrize("is_reopened", [False, True])
def test_a_game_with_help_does_not_climb_even_after_a_restart(aid, word, is_reopened, tmp_path):
    table = table_against()
    aid(table)
    if is_reopened:
        table.save(tmp_path / "game.json")
        table = dw.Table(game=tmp_path / "game.json")
    assert win(table).state["climb"]["text"] == f"A game with {word} does not climb the ladder."
    assert counted() == {}


def test_a_resumed_game_climbs_and_looking_afterwards_takes_nothing_away():
    first = table_against(coach=True)
    (card,) = first.view.hand
    first.act(dw.Play([card], card.rank))
    table = dw.Table.resume()
    table.run()
    table.xray = True
    table.review()
    assert table.state["climb"]["text"] == "You have beaten the Braggart."
    assert counted() == {"braggart": (1, 1)}


def test_a_deal_counts_once_and_a_loss_cannot_be_undone():
    table = table_against()
    (card,) = table.view.hand
    table.act(dw.Play([card], "2" if card.rank == "A" else "A"))
    while not table.state["result"]:
        table.run()
        if table.game.actor == 0:
            table.act(dw.Accept() if table.view.phase == "doubt" else dw.Play(table.view.hand[:1]))
    assert table.state["climb"] == {"text": "Braggart: You won 0 of 1 game.", "next": None}
    while table.game.moves:
        table.undo()
    for again in (table, table_against()):
        assert win(again).state["climb"]["text"].startswith("Only your first game on a deal")
    assert counted() == {"braggart": (0, 1)}


def test_only_a_whole_game_against_one_opponent_counts(tmp_path):
    def braggart(view, rng):
        return dw.Accept()

    swapped, easy = table_against("expert"), table_against("easy")
    swapped.replace(1, "random")
    swapped.replace(1, "expert")
    easy.save(tmp_path / "game.json")
    reseated = dw.Table(game=tmp_path / "game.json", level="expert")
    mixed = table_against(None, seats=["human", "rebel", "braggart"])
    impostor = table_against(None, seats=["human", braggart])
    for table in (swapped, reseated, mixed, impostor):
        assert win(table).state["climb"] is None
    assert counted() == {}


def test_version_1_opens_whole_and_is_added_once_to_what_is_there(tmp_path):
    win(table_against("worrier"))
    record = dw.Table.record()
    (tmp_path / "notepad.json").write_text(SAMPLE.read_text().replace("\n", "\r\n"), "utf-16")
    for file in (SAMPLE, tmp_path / "notepad.json"):
        record.open(file)
    assert counted() == {"braggart": (1, 1), "rebel": (0, 1), "worrier": (1, 1)}
    assert (record.guesses, record.next_to_beat) == ([(0.8, 0.31, False)], "hothead")
    record.save(tmp_path / "mine.json")
    before = record.entries
    record.erase()
    assert repr(record) == "<Record: no games yet; next to beat: braggart>"
    table, data = dw.Table(), (tmp_path / "mine.json").read_bytes()
    assert not do(table, "open_record", size=len(data), buffers=[data])["ladder"]["empty"]
    assert record.entries == before
    assert do(table, "save_record")["file"]["text"].encode() == data
    assert do(table, "erase_record")["ladder"]["empty"]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "not a player’s record"),
        (SAMPLE.read_text()[:200], "cut short or damaged: its JSON breaks at line 3"),
        (dw.Game().to_json(), "not a player’s record"),
        (SAMPLE.read_text().replace('"version": 1', '"version": 2'), "format version 2"),
        (SAMPLE.read_text().replace("0.8", "80"), "not a chance"),
        (SAMPLE.read_text().replace("true", '"yes"'), '"won" is of the wrong kind'),
    ],
    ids=range(6),
)
def test_a_bad_file_is_refused_and_in_the_folder_it_is_named_and_kept(text, message, data_folder):
    bad = data_folder / "record" / "bad.json"
    bad.parent.mkdir(parents=True)
    bad.write_text(text, "utf-8")
    with pytest.raises(dw.RecordError, match=message):
        dw.Table.record().open(bad)
    (problem,) = do(win(table_against()), "record")["ladder"]["problems"]
    assert message in problem
    assert (bad.read_text("utf-8"), counted()) == (text, {"braggart": (1, 1)})


def test_two_writers_that_did_not_see_one_another_lose_nothing(data_folder):
    win(table_against())
    (data_folder / "record" / "other.json").write_text(SAMPLE.read_text())
    win(table_against(seed=2))
    assert counted() == {"braggart": (3, 3), "rebel": (0, 1)}
    (file,) = (data_folder / "record").iterdir()
    assert len(json.loads(file.read_text())["games"]) == 5


def test_with_no_data_folder_it_lasts_as_long_as_the_table(monkeypatch, data_folder):
    monkeypatch.setattr("doubt_widget.series.autosave.is_available", lambda: False)
    assert do(win(table_against()), "record")["ladder"]["rungs"][0]["beaten"]
    assert not data_folder.exists()


def test_guesses_go_into_the_record_against_any_bots():
    table = dw.Table("cheat", seed=1, hand_size=2)
    while not table.state["result"]:
        table.run()
        if table.game.phase == "doubt":
            table.guess(0.25)
        if table.game.actor == 0:
            table.act(dw.Accept() if table.view.phase == "doubt" else dw.Play(table.view.hand[:1]))
    assert [guess.bluff for guess in PlayerRecord().guesses] == table.guesses()["bluff"].tolist()
    assert counted() == {}


def guesses(count, error, seed):
    rng = Random(seed)
    truths = [rng.random() < 0.5 for _ in range(count)]
    return [ScoredGuess(abs(t - rng.uniform(0, 2 * error)), abs(t - 0.3), t) for t in truths]


@pytest.mark.parametrize(
    ("made", "verdict"),
    [
        (guesses(29, 0.5, 1), "and you have 29."),
        (guesses(30, 0.5, 1) + guesses(30, 0.2, 2), "are getting better. Your first 30 scored 0.3"),
        (guesses(30, 0.2, 1) + guesses(30, 0.5, 2), "are getting worse."),
        (guesses(60, 0.4, 1), "no clear change"),
    ],
    ids=range(4),
)
def test_guesses_are_called_better_or_worse_only_beyond_chance(made, verdict):
    assert verdict in guessing_trend(made)


def test_a_habit_is_shown_only_after_the_game_with_the_moves_where_it_showed():
    game = dw.Game.from_hands(["KS KH 5S", "2C 3C 4C"], turn=0, names=["You", "North"])
    table = dw.Table(game=game, level="rebel")
    table.act(dw.Play("KS KH", "K"))
    table.run()
    assert table.state["habits"] == []
    table.act(dw.Play("5S", "5"))
    table.run()
    (habit,) = table.state["habits"]
    assert (habit["title"], habit["tally"]) == ("Rebel", "It showed once.")
    moment = {"move": 2, "text": "North doubted your two Kings.", "bluff": False}
    assert habit["moments"] == [moment]
    assert Screen(table._series.match, Role.PLAYER, 0).state["habits"] == [habit]
