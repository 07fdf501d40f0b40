"""Following a game through `on_event` and `observe`."""

import json

import ipywidgets
import pytest

import doubt_widget as dw
from tests.match.helpers import (
    BELIEVERS,
    believer,
    click_through,
    do,
    recorded,
)
from tests.table.helpers import table_of

BELIEVE = {"method": "custom", "content": {"type": "believe", "position": 0}}
either_way = pytest.mark.parametrize(
    "register", [dw.Table.on_event, lambda t, f: t.observe(f, "state")], ids=["on_event", "observe"]
)


def test_on_event_hears_what_the_seat_sees_and_outlives_the_game():
    table, heard = dw.Table("cheat", seed=1), []
    table.on_event(heard.append)
    click_through(table, 40)
    assert heard == table.view.events[4:]
    heard.clear()
    table.new_game()
    table.step()
    assert heard == table.view.events[:]
    assert [event.cards for event in heard] == [table.view.hand, None, None, None, None]
    table.on_event(heard.append, remove=True)
    table.run()
    assert len(heard) == 5


def test_a_callback_sees_the_table_as_the_event_left_it():
    table, piles = table_of([believer] * 4), []
    table.on_event(lambda event: event.kind == "played" and piles.append(table.view.pile_size))
    table.run()
    assert piles[:3] == [1, 2, 3]


def test_a_callback_may_make_moves_and_the_events_stay_in_order():
    table, heard = table_of(BELIEVERS), []

    @table.on_event
    def autopilot(event):
        if table.game.actor == 0:
            table.act(believer(table.view, None))

    table.on_event(heard.append)
    table.act(dw.Play("AS"))
    table.run()
    assert table.game.winner == 1
    assert heard == table.view.events[4:]
    assert table.state["notice"] is None


@either_way
def test_an_exception_in_a_callback_is_shown_and_the_game_goes_on(register, caplog):
    table, later = table_of(BELIEVERS), []

    def broken(_):
        raise ZeroDivisionError(f"after {len(later)}")

    register(table, broken)
    register(table, later.append)
    do(table, "play", cards=["AS"])
    do(table, "step")
    assert table.game.plays == 2
    assert len(later) >= 2
    notice = table.state["notice"]
    assert notice["text"].startswith("Your callback broken raised ZeroDivisionError")
    assert "in broken" in notice["detail"]
    assert "ZeroDivisionError" in caplog.text
    do(table, "dismiss")
    assert table.state["notice"] is None


def test_an_observer_gets_a_fresh_snapshot_each_time_until_it_is_removed():
    table, changes = table_of(BELIEVERS), []
    table.observe(changes.append, "state")
    table.act(dw.Play("AS"))
    table.unobserve(changes.append, "state")
    table.run()
    ((old, new),) = [(change.old, change.new) for change in changes]
    assert (old["pile"]["size"], new["pile"]["size"]) == (0, 1)
    assert json.loads(json.dumps(new)) == new


def test_observers_hear_snapshots_in_order_when_one_of_them_plays_a_whole_game():
    table, heard, is_fresh = dw.Table(seats=["counter"] * 3, seed=1), [], []

    def autopilot(change):
        table.step()
        is_fresh.append(table.state["position"] == len(table.game.actions))

    table.observe(autopilot, "state")
    table.observe(lambda change: heard.append(change.new["position"]), "state")
    table.step()
    assert (table.game.phase, table.state["notice"]) == ("over", None)
    assert heard == list(range(1, len(table.game.actions) + 1))
    assert all(is_fresh)


def test_the_screen_does_not_wait_for_an_observer_that_moves():
    table, shown = table_of(BELIEVERS), []

    def answer(change):
        if table.step():
            shown.append(sent[-1]["state"]["state"] == table.state)

    table.observe(answer, "state")
    with recorded(table) as sent:
        table.act(dw.Play("AS"))
    assert set(shown) == {True}


def test_an_observer_that_never_stops_is_cut_off(monkeypatch):
    monkeypatch.setattr("doubt_widget.table.sync.MOST_ECHOES", 20)
    table = dw.Table()
    table.observe(lambda change: table.new_game(), "state")
    table.new_game()
    assert "20 times in a row" in table.state["notice"]["text"]


@pytest.mark.parametrize("leave", [dw.Table.new_game, dw.Table.close])
@pytest.mark.parametrize(
    "go_on",
    [
        lambda table: table.act(dw.Play("AS")),
        lambda table: table.comm.handle_msg({"content": {"data": BELIEVE}, "buffers": []}),
        lambda table: (table.act(dw.Accept()), table.run()),
    ],
    ids=["play", "believe", "run"],
)
def test_a_game_that_a_callback_takes_off_the_table_stays_as_it_was_left(leave, go_on):
    position = {"pile": "6C", "claim": dw.Claim(3, "K", 1)}
    table = table_of(BELIEVERS, position=position)
    game = table.game

    @table.on_event
    def interrupt(event):
        if event.kind == "accepted" and len(game.actions) == 2:
            leave(table)

    go_on(table)
    assert game.actions == (dw.Accept(), dw.Accept())


def run_cell(table, register, body, namespace):
    exec(f"def mine(news):\n    {body}", namespace)
    register(table, namespace["mine"])


@either_way
def test_a_callback_that_failed_is_replaced_when_its_mended_cell_is_run(register):
    table, namespace = table_of(BELIEVERS), {"heard": []}
    run_cell(table, register, "1 / 0", namespace)
    table.act(dw.Play("AS"))
    assert table.state["notice"]
    run_cell(table, register, "heard.append(news)", namespace)
    assert table.state["notice"] is None
    table.step()
    assert (table.state["notice"], len(namespace["heard"])) == (None, 1)


@either_way
def test_sound_callbacks_of_one_name_all_stay_until_they_are_removed_by_it(register):
    table, heard, others = table_of(BELIEVERS), [], []
    namespace, box = {"heard": heard}, ipywidgets.Checkbox()
    ipywidgets.link((table, "coach"), (box, "value"))
    register(table, others.append)
    for number in (1, 2):
        run_cell(table, register, f"heard.append({number})", namespace)
    table.act(dw.Play("AS"))
    table.remove_callbacks("mine")
    table.step()
    assert (heard, len(others)) == ([1, 2], 2)
    register(table, namespace["mine"])
    table.step()
    assert heard == [1, 2, 2]
    table.coach = True
    assert box.value
    with pytest.raises(dw.DoubtError, match="name of a function"):
        table.remove_callbacks(namespace["mine"])


@either_way
def test_an_async_callback_is_not_dropped_in_silence(register):
    async def later(news):
        pass

    table = table_of(BELIEVERS)
    register(table, later)
    table.act(dw.Play("AS"))
    assert table.state["notice"]["text"] == "Your callback later did not run: it must not be async."
    table.dismiss()
    assert table.state["notice"] is None
