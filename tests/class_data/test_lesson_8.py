"""With a class, no cell of lesson 8 does any harm, whenever it is run."""

import ast
from pathlib import Path

import nbformat

import doubt_widget as dw
from benchmarks.room_clients import skip
from doubt_widget.client.lesson_room import lesson_room
from doubt_widget.room.store import read_room
from tests.class_data.test_secrets import CARD
from tests.room.thread_server import server_of

NOTEBOOK = Path(__file__).parents[2] / "notebooks/solutions/08-bluff-one-another.ipynb"
CELLS = [
    cell.source.replace("with_a_class = False", "with_a_class = True")
    for cell in nbformat.read(NOTEBOOK, as_version=4).cells
    if cell.cell_type == "code" and "dw.Table(" not in cell.source
]
NAMES = ("Matilde", "Gaspar")


def run_all(kernel):
    """Run every cell, and return all that they show."""
    shown = []
    for cell in CELLS:
        *statements, last = ast.parse(cell).body
        exec(ast.unparse(statements), kernel)
        value = eval(ast.unparse(last), kernel)
        shown += [repr(value), getattr(value, "_repr_html_", str)()]
    return "\n".join(shown)


def stored(folder):
    room = read_room(folder)
    return room.options, room.players, [(r.ended, r.games) for r in room.rounds], room.quizzes


def press(room):
    room._order("go_on", place=room._link.board()["plan"]["now"]["place"])


def test_every_cell_is_safe_at_any_time(open_room, connect):
    room, kernel = open_room(folder="lesson-8-class"), {}
    run_all(kernel)
    assert kernel["room"] is room
    phones = [connect(room.url, name) for name in NAMES]
    room._order("hide_names", on=True)

    def unharmed(kernel):
        before = stored(room.folder)
        shown = run_all(kernel)
        assert stored(room.folder) == before
        assert [name for name in NAMES if name in shown] == []
        return shown

    # The clock moves only when it is told to, so any change would be a cell's doing.
    stopped = server_of(room).call(lambda live: live.clock.stopped())
    stopped.__enter__()
    room._order("plan", step="experiment")
    press(room)
    server_of(room).call(lambda live: skip(live, 50))
    assert room.games[0].plays
    assert CARD.findall(unharmed(kernel)) == []
    for phone in phones:
        phone.say(type="ping")
        phone.until("pong")
    assert room._link.board()["round"]["playing"]

    room._let_go()  # As when the kernel dies.
    unharmed(kernel := {})
    room = kernel["room"]
    assert room._link.board()["round"]["playing"]
    connect(room.url).say(type="rejoin", token=phones[0].token)

    room._order("close")  # As from the board.
    (workbook := min(room.folder.glob("*.xlsx"))).write_text("The teacher's own work")
    assert CARD.findall(unharmed(kernel))
    room._let_go()
    kernel = {}
    assert "still being played" not in unharmed(kernel)
    assert not kernel["room"].is_open
    assert [path.name for path in Path().iterdir()] == ["lesson-8-class"]
    assert workbook.read_text() == "The teacher's own work"


def test_a_new_folder_gets_an_open_room(open_room):
    with lesson_room("monday", host="127.0.0.1", port=0) as room:
        assert (room.is_open, room) == (True, dw.Room(folder="monday"))
