"""What the tests of a Table need beyond those of a Match."""

import doubt_widget as dw
from tests.match.helpers import HANDS, do, game_of


def write(table, **traits):
    """Write traits as the browser does."""
    data = {"method": "update", "state": traits}
    table.comm.handle_msg({"content": {"data": data}, "buffers": []})


def resume_first(table):
    do(table, "resume", key=table.state["resume"]["games"][0]["key"])


def table_of(seats, rules="cheat", hands=HANDS, *, position=None, **settings):
    return dw.Table(game=game_of(seats, rules, hands, position), seats=seats, **settings)
