"""What the tests of a class's data share."""

import sqlite3
from contextlib import closing

NAMES = ["=Ana", "Bot 1", "<b>Caio</b>", "Gone", "Eva"]


def seated(hall, *names, **settings):
    """The game of one table, and its phones, starting with the one that is to play."""
    phones = hall.join(*names)
    hall.start(table_size=len(names), **settings)
    table = hall.tables[0]
    by_seat = {table.viewers[number].seat: phone for number, phone in enumerate(phones, 1)}
    game = table.match.game
    return game, [by_seat[seat] for seat in game.order.starting(game.actor)]


def run_sql(folder, script):
    folder.mkdir(exist_ok=True)
    with closing(sqlite3.connect(folder / "room.sqlite")) as database:
        database.executescript(script)
