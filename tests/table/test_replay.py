"""Watching bots, looking back, saved games and the new game dialog."""

import pytest

import doubt_widget as dw
from tests.match.helpers import (
    believer,
    do,
    send,
)
from tests.table.helpers import table_of


def short_game():
    """A bluff that gets through, one that is caught, a wrong doubt, and a win."""
    game = dw.Game.from_hands(["2S 3S 9S", "4S 5S 6S"], "desconfia", names=["Ana", "Bo"])
    for action in [
        dw.Play("9S", "2"),
        dw.Accept(),
        dw.Play("4S"),
        dw.Doubt(),
        dw.Play("2S", "2"),
        dw.Doubt(),
        dw.Play("3S", "3"),
        dw.Accept(),
    ]:
        game.apply(action)
    return game


def test_bots_can_be_watched_from_any_seat():
    table = dw.Table(seats=["counter"] * 3, seed=1)
    assert table.state["watching"]
    assert table.view.seat == 0
    do(table, "view_from", seat=2)
    assert table.view == table.game.view(2)
    assert table.state["hand"] == [str(card) for card in table.game.hands[2]]


def test_undo_among_bots_takes_back_one_visible_move_and_pauses():
    table = table_of([believer] * 4)
    for _ in range(2):
        do(table, "step", manual=True)
    table.undo()
    assert (table.game.plays, table.paused) == (1, True)


def test_a_finished_game_has_a_timeline_with_every_bluff():
    timeline = dw.Table(game=short_game()).state["timeline"]
    assert (timeline["moves"], timeline["at"], timeline["replaying"]) == (8, 8, False)
    assert timeline["sizes"] == [[3, 2, 2, 2, 2, 1, 1, 0, 0], [3, 3, 3, 2, 4, 4, 5, 5, 5]]
    assert timeline["marks"] == [[1, 0, "bluff"], [4, 1, "caught"], [6, 0, "wrong"]]


def test_an_unfinished_game_marks_hidden_bluffs_only_under_xray():
    table = dw.Table(game=short_game().at(7))
    assert [kind for _, _, kind in table.state["timeline"]["marks"]] == ["caught", "wrong"]
    table.xray = True
    assert table.state["timeline"]["marks"][0] == [1, 0, "bluff"]


def test_looking_back_leaves_the_game_alone():
    game = short_game()
    table = dw.Table(game=game)
    table.seek(1)
    assert table.view == game.at(1).view(0)
    assert table.game.phase == "over"
    assert table.state["turn"] is table.state["step"] is table.state["result"] is None
    with pytest.raises(dw.IllegalAction, match="play_on"):
        table.run()
    stops = []
    for by in (1, 1, -1, -1, -1, -1):
        do(table, "skip", by=by)
        stops.append(table.state["timeline"]["at"])
    assert stops == [3, 4, 3, 1, 0, 0]
    table.seek(None)
    assert table.state["result"]["text"] == "You win!"


def test_play_on_from_here_branches_and_can_be_taken_back():
    game = short_game()
    table = dw.Table(game=game)
    assert "over" in send(table, "play_on")["error"]
    table.view_from(1)
    table.seek(4)
    do(table, "play_on")
    assert table.view == game.at(4).view(0)
    do(table, "play", cards=["2S", "3S"], rank="3")
    assert len(game.actions) == 8
    assert table.state["can"]["restore"] == "Back to the finished game"
    do(table, "restore")
    assert table.game is game


def test_playing_on_from_a_copy_that_was_not_played_in_still_leads_back_to_the_original():
    game = short_game()
    table = dw.Table(game=game)
    table.play_on(4)
    table.play_on(2)
    assert table.state["can"]["restore"] == "Back to the finished game"
    table.restore()
    assert table.game is game


def test_every_earlier_game_can_be_brought_back_and_the_latest_by_default():
    table = table_of(["human", believer, believer, believer])
    table.act(dw.Play("AS"))
    first = table.game
    table.load(short_game())
    table.play_on(4)
    copy = table.game
    assert table.state["can"]["earlier"] == [
        "Desconfia, 4 plays, Ana won",
        "Cheat, 1 play, unfinished",
    ]
    with pytest.raises(dw.DoubtError, match="from 1 to 2"):
        table.restore(3)
    do(table, "restore", back=2)
    assert table.game is first
    assert table.state["can"]["earlier"][0] == "Desconfia (a copy), 2 plays, unfinished"
    assert table.step()
    table.restore()
    assert table.game is copy


def test_only_the_last_ten_games_are_kept():
    table, games = dw.Table(), [short_game() for _ in range(12)]
    for game in games:
        table.load(game)
    assert len(table.state["can"]["earlier"]) == 10
    table.restore(10)
    assert table.game is games[1]


def test_a_new_game_from_the_screen_is_not_held_by_the_last_ones_pause():
    table = table_of([believer] * 4, paused=True)
    for kind in ("new_game", "start", "step"):
        do(table, kind)
    assert table.game.plays == 1


def test_undo_at_the_end_puts_the_human_back_in_their_own_seat():
    table = dw.Table(game=short_game())
    table.view_from(1)
    table.undo()
    assert table.view.seat == table.state["seat"] == 0


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_downloaded_game_can_be_opened(encoding):
    file = do(dw.Table(game=short_game()), "download")["file"]
    assert file["name"].endswith(".json")
    table, content = dw.Table(), file["text"].encode(encoding)
    do(table, "open", buffers=[memoryview(content)], size=len(content))
    assert table.game.events == short_game().events
    assert table.state["timeline"]


def open_on(table, game):
    content = game.to_json().encode()
    do(table, "open", buffers=[memoryview(content)], size=len(content))
    return table


@pytest.mark.parametrize(
    ("saved_at", "seated"),
    [
        ({"seats": ["honest", "human", "honest"]}, ("bluffer", "human", "bluffer")),
        ({"seats": ["human", "honest", "human"]}, ("human", "bluffer", "human")),
        ({"seats": ["honest"] * 3}, ("human", "bluffer", "bluffer")),
        ({"names": ["Player 1", "You"]}, ("bluffer", "human")),
    ],
)
def test_an_opened_game_seats_the_humans_where_its_names_show_that_they_sat(saved_at, seated):
    game = dw.Table(**saved_at).game
    table = open_on(dw.Table(seats=["human", "bluffer"]), game)
    assert (table.seats, table.view.names) == (seated, game.names)
    assert (table.state["hand"] is None) == (seated.count("human") > 1)


@pytest.mark.parametrize("hand_size", [3, None])
def test_a_game_that_is_opened_at_its_own_table_keeps_the_players_and_the_deal(hand_size):
    players = ("honest", "human", "human", believer)
    table = dw.Table("cheat", seats=players, names=["Al", "Bo", "Cy", "Di"], hand_size=hand_size)
    open_on(table, table.game).new_game()
    assert (table.seats, table.view.hand_sizes) == (players, (hand_size or 13,) * 4)


def seats(*players):
    return [{"player": player, "name": ""} for player in players]


@pytest.mark.parametrize(
    "changes",
    [
        {},
        {"preset": "cheat", "house_rules": ["passing", "together"], "hand_size": 5},
        {"seats": seats("human", *["counter"] * 9)},
        {"seats": seats("bluffer", "human", "human")},
        {"seats": [{"player": "human", "name": 'Zé "<b>\\'}, *seats("honest")]},
    ],
)
def test_the_dialogs_python_makes_the_same_table(changes):
    table = dw.Table()
    setup = {**table.menu["setup"], "seed": str(2**60 + 1), **changes}
    code = do(table, "preview", setup=setup)["code"]
    do(table, "new_game", setup=setup)
    same = eval(code, {"dw": dw})
    assert table.game.seed == 2**60 + 1
    assert (same.game.to_json(), same.seats) == (table.game.to_json(), table.seats)
    assert table.code() == code
    assert table.menu["setup"] == {**setup, "seed": ""}


def test_the_dialog_keeps_your_own_bots_and_rules():
    rules = dw.Rules(decks=3, max_cards=2)
    table = dw.Table(rules, seats=["human", believer, believer])
    setup = table.menu["setup"]
    assert setup["preset"] == table.menu["presets"][-1]["key"] == "current"
    assert table.menu["players"][-1]["title"] == "believer"
    assert 'seats=["human", believer, believer]' in do(table, "preview", setup=setup)["code"]
    do(table, "new_game", setup=setup)
    assert (table.game.rules, table.seats) == (rules, ("human", believer, believer))


@pytest.mark.parametrize("kind", ["preview", "new_game"])
@pytest.mark.parametrize(
    ("changes", "says"),
    [
        ({"house_rules": ["up_or_down", "same_rank"]}, "exclude each other"),
        ({"house_rules": ["taker_leads", "same_rank"]}, "one frees the rank"),
        ({"preset": "one_card", "house_rules": ["count_lies"]}, "more than one card"),
        ({"hand_size": 2.5}, "from 1 to 13"),
        ({"hand_size": 14}, "from 1 to 13"),
        ({"seed": "lucky"}, "whole number"),
        ({"seats": seats("human")}, "from 2 to 10"),
        ({"seats": [{"player": "human", "name": "x" * 500}, *seats("honest")]}, "100 characters"),
        ({"seats": [{"player": "human", "name": "north"}, *seats("honest")]}, "Two seats"),
    ],
)
def test_an_impossible_choice_is_explained_and_the_game_is_untouched(kind, changes, says):
    table = dw.Table()
    state = table.state
    assert says in send(table, kind, setup={**table.menu["setup"], **changes})["error"]
    assert table.state == state


def test_python_gives_the_names_that_are_on_screen():
    table = dw.Table(game=short_game(), names=["Cy", "Di"])
    assert table.view.names == tuple(seat["name"] for seat in table.state["seats"]) == ("Cy", "Di")
    assert list(table.history()["bot"]) == ["Cy", "Di", "Cy", "Cy"]
    assert table.review().decisions["truth"][1] == "It was 4S: a bluff. Di took 2 cards."
    table.seek(3)
    assert "Di claims one Two" in table.odds.explain()


def test_a_bot_is_not_called_you_once_the_human_has_another_seat():
    table = table_of(["human", believer, believer, believer])
    table.act(dw.Play("AS"))
    table.replace(0, believer)
    assert table.state["headline"] == "Seat 0 claims one Ace"
    table.replace(1, "human")
    assert table.state["headline"] == "Seat 0 claims one Ace"
    table.replace(0, "human")
    assert table.view.names == ("Seat 0", "West", "North", "East")


def test_the_history_follows_the_timeline():
    table = dw.Table(game=short_game())
    table.seek(3)
    assert list(table.history()["cards"]) == ["9S", "4S"]


def test_the_note_on_the_rules_follows_the_house_rules():
    table = dw.Table("cheat")
    setup = table.menu["setup"] | {"house_rules": ["up_or_down", "wild_jokers"]}
    note = do(table, "preview", setup=setup)["note"]
    assert note == "Each claim is one rank up or down. Jokers are wild. Anyone may doubt."
