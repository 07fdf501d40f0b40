import pytest

import doubt_widget as dw
from tests.match.helpers import (
    BELIEVERS,
    believer,
    do,
    send,
)
from tests.table.helpers import table_of


def kinds(table):
    return [event.kind for event in table.game.events if event.kind != "dealt"]


def test_the_default_table_is_desconfia_against_three_counters():
    table = dw.Table()
    assert table.game.rules == dw.Rules()
    assert table.game.names == ("You", "West", "North", "East")
    assert table.seats == ("human", "counter", "counter", "counter")
    assert table.view == table.game.view(0)
    assert table.state["hand"] == [str(card) for card in table.view.hand]
    assert table.odds is None


def test_a_seed_repeats_the_bots_and_the_next_game_too():
    first, second = (dw.Table(seats=["random", "bluffer", "counter"], seed=5) for _ in range(2))
    deal = first.game.hands
    for table in (first, second):
        table.new_game()
        assert table.game.hands != deal
        table.run()
    assert first.game.events == second.game.events


def test_a_seed_varies_the_bots_in_a_game_that_is_handed_over():
    def played(seed):
        table = dw.Table(game=dw.Game(seed=1), seats=["random"] * 4, seed=seed)
        for _ in range(10):
            table.step()
        return table.game.actions

    assert played(1) == played(1) != played(2)


def test_the_switch_changes_the_game_only_before_the_first_move():
    table = dw.Table(seed=2, players=3)
    do(table, "preset", key="cheat")
    assert (table.game.rules.name, table.game.players) == ("cheat", 3)
    assert [p["key"] for p in table.state["intro"]["presets"] if p["chosen"]] == ["cheat"]
    assert table.state["headline"] == "No claim yet. You must claim Aces."
    table.act(dw.Play(table.view.hand[:1]))
    assert "has begun" in send(table, "preset", key="desconfia")["error"]


def test_the_switch_is_not_offered_where_it_would_drop_house_rules():
    assert dw.Table(dw.Rules.preset("cheat", passing=True)).state["intro"]["presets"] == []


def test_step_makes_one_decision_and_run_stops_at_the_human():
    table = table_of(BELIEVERS)
    assert not table.step()
    table.act(dw.Play("AS"))
    assert table.step()
    assert kinds(table) == ["played", "accepted"]
    table.run()
    assert (table.game.actor, table.game.claim.seat) == (0, 1)


def endless(view, rng):
    """Always lies, and is always caught."""
    if view.phase == "doubt":
        return dw.Doubt()
    card = view.hand[0]
    return dw.Play([card], next(rank for rank in view.ranks if rank != card.rank))


def test_bots_that_never_finish_are_stopped_after_a_thousand_plays():
    table = table_of([endless] * 2, "desconfia", ["AS 2S", "3S 4S"])
    table.run()
    assert (table.game.plays, table.game.phase) == (1000, "play")
    for _ in range(999 * 2):
        table.step()
    do(table, "step")
    assert table.paused
    assert "2,000 plays" in table.state["notice"]["text"]


def test_python_cannot_act_for_a_bot():
    table = table_of(BELIEVERS, position={"turn": 1})
    with pytest.raises(dw.IllegalAction, match="West"):
        table.act(dw.Play("AC"))


def test_a_move_on_the_game_itself_redraws_the_table():
    table = table_of(BELIEVERS)
    table.game.apply(dw.Play("AS 2S"))
    assert table.state["headline"] == "You claim two Aces"
    table.game.undo()
    assert table.state["hand"][:2] == ["AS", "2S"]
    assert not table.state["can"]["undo"]


def test_a_new_game_moves_the_dealer_on_and_keeps_the_rest():
    table = dw.Table("cheat", seats=["honest", "human", believer], hand_size=5)
    old = table.game
    do(table, "new_game")
    assert (old.dealer, table.game.dealer) == (2, 0)
    assert (table.game.names, table.game.rules) == (("East", "You", "West"), old.rules)
    assert table.view.hand_sizes == (5, 5, 5)
    assert table.state["seat"] == 1
    state = table.state
    old.apply(believer(old.view(old.actor), None))
    assert table.state == state
    table.new_game(players=2, hand_size=None)
    assert table.view.hand_sizes == (26, 26)


@pytest.mark.parametrize("way_back", [dw.Table.restore, dw.Table.undo])
def test_a_new_game_over_an_unfinished_one_can_be_undone(way_back):
    table = table_of(BELIEVERS)
    table.act(dw.Play("AS"))
    game = table.game
    table.new_game()
    table.new_game("desconfia", 6)
    assert table.state["can"]["restore"] == "Back to the unfinished game"
    way_back(table)
    assert table.game is game
    assert table.seats == tuple(BELIEVERS)
    assert table.state["can"]["restore"] is None
    assert table.step()
    assert table.state["actor"] == 2


def test_a_game_that_is_handed_over_is_the_live_one(tmp_path):
    game = dw.Game("cheat", 3, seed=1)
    table = dw.Table(game=game)
    assert table.game is game
    assert table.seats == ("human", "counter", "counter")
    table.act(dw.Play(table.view.hand[:1]))
    game.save(tmp_path / "game.json")
    again = dw.Table(game=tmp_path / "game.json", names=["Ana", "Bo", "Cy"])
    assert again.view == table.view._replace(names=("Ana", "Bo", "Cy"))
    assert again.state["status"] == "Bo moves next"


@pytest.mark.parametrize("level", ["easy", "normal", "Hard"])
def test_a_level_picks_the_bots(level):
    bot = dw.bots.LEVELS[level.lower()]
    assert dw.Table(level=level).seats == ("human", bot, bot, bot)
    table = dw.Table(seats=["random", "human"])
    table.new_game(level=level)
    assert table.seats == (bot, "human")
