"""What a widget must survive in a kernel."""

import asyncio
import gc
import subprocess
import sys
import threading
import weakref
from types import SimpleNamespace

import ipywidgets
import pytest

import doubt_widget as dw
from tests.match.helpers import (
    BELIEVERS,
    believer,
    click_through,
    deliver,
    do,
    recorded,
)
from tests.table.helpers import table_of, write


def test_settings_link_to_stock_widgets():
    table, slider, box = dw.Table(), ipywidgets.FloatSlider(max=3), ipywidgets.Checkbox()
    ipywidgets.link((table, "pace"), (slider, "value"))
    link = ipywidgets.link((table, "xray"), (box, "value"))
    slider.value = 0.25
    assert table.pace == 0.25
    write(table, xray=True)
    assert box.value
    assert table.state["xray"]
    link.unlink()
    table.xray = False
    assert box.value


def test_one_intent_sends_one_snapshot_and_then_its_reply():
    table = table_of(BELIEVERS)
    table.act(dw.Play("AS"))
    with recorded(table) as sent:
        do(table, "step")
    assert [message["method"] for message in sent] == ["update", "custom"]
    assert sent[0]["state"] == {"state": table.state}


def test_the_same_intent_from_many_threads_counts_once():
    table = table_of([believer] * 4)
    do(table, "start")
    data = {"method": "custom", "content": {"type": "step", "position": 0}}
    barrier = threading.Barrier(8)

    def click():
        barrier.wait()
        table.comm.handle_msg({"content": {"data": data}, "buffers": []})

    threads = [threading.Thread(target=click) for _ in range(8)]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    assert table.game.plays == 1
    assert deliver(table, data["content"])["stale"]


@pytest.mark.usefixtures("no_autosave")
def test_a_burst_of_moves_is_coalesced_and_the_last_snapshot_arrives(monkeypatch):
    monkeypatch.setattr("doubt_widget.table.sync.monotonic", lambda: 1.0)

    async def cell():
        table = table_of(BELIEVERS)
        with recorded(table) as sent:
            for _ in range(200):
                table.game.apply(dw.Play("AS"))
                table.game.undo()
            at_once = len(sent)
            assert 20 <= at_once < 25
            while len(sent) == at_once:
                await asyncio.sleep(0.01)
        assert sent[-1]["state"]["state"] == table.state

    asyncio.run(asyncio.wait_for(cell(), 60))


def test_closed_tables_leave_no_game_in_memory():
    kept = dw.Game()
    tables = [click_through(dw.Table(seed=1, coach=True), 10), dw.Table(game=kept)]
    tables[0].on_event(print)
    references = [weakref.ref(thing) for thing in (*tables, tables[0].game)]
    tables[0].new_game()
    while tables:
        tables.pop().close()
    gc.collect()
    assert [reference() for reference in references] == [None] * 3


def test_a_closed_table_can_be_read_but_not_played():
    table = table_of(BELIEVERS)
    table.close()
    table.xray = True
    assert table.view.actor == 0
    with pytest.raises(dw.DoubtError, match="closed"):
        table.act(dw.Play("AS"))


def test_two_tables_on_one_game_agree_even_when_a_callback_moves():
    first = table_of(BELIEVERS)
    second = dw.Table(game=first.game, seats=BELIEVERS)
    first.on_event(lambda event: first.step())
    first.act(dw.Play("AS"))
    assert first.game.actor == 0
    assert second.state["log"] == first.state["log"]
    second.undo()
    assert first.game.actions == ()


def test_none_travels_as_null_in_jupyterlite(monkeypatch):
    null = "JavaScript's null"
    monkeypatch.setitem(sys.modules, "pyodide_kernel", SimpleNamespace())
    monkeypatch.setitem(sys.modules, "pyodide.ffi", SimpleNamespace(jsnull=null))
    table = dw.Table()
    assert table.state["seats"][0]["cards"] is None
    assert table.get_state()["state"]["seats"][0]["cards"] is null
    setup = table.get_state()["menu"]["setup"]
    assert setup["hand_size"] is null
    assert do(table, "preview", setup=setup)["code"] == 'dw.Table("desconfia")'


@pytest.mark.parametrize(("coach", "loaded"), [(False, []), (True, ["numpy"])])
def test_a_table_loads_numpy_only_for_the_odds_and_never_the_lab(coach, loaded):
    script = f"""
import sys
import doubt_widget as dw
table = dw.Table(seats=["counter"] * 4, seed=1, coach={coach})
for _ in range(20):
    table.step()
print(sorted({{"numpy", "pandas", "matplotlib", "joblib", "tqdm"}} & set(sys.modules)))
"""
    result = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert result.stdout == f"{loaded}\n", result.stderr


def test_settings_that_change_together_all_hold():
    table = table_of(BELIEVERS)
    write(table, coach=True, xray=True)
    with table.hold_trait_notifications():
        table.guess_first, table.xray = True, False
    assert (table.coach, table.guess_first, table.xray) == (True, True, False)
    assert table.state["coach"]
    assert table.state["guess"]
    assert not table.state["xray"]
