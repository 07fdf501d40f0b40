import pytest

import doubt_widget as dw
from doubt_widget.server import server
from tests.room.helpers import Client, Hall
from tests.room.thread_server import on_a_thread


@pytest.fixture
def hall_in(tmp_path):
    """Makes a room with no server."""
    halls = []

    def make(name="room", **settings):
        halls.append(Hall(tmp_path / name, **settings))
        return halls[-1]

    yield make
    for hall in halls:
        hall.close()


@pytest.fixture
def hall(hall_in):
    return hall_in()


@pytest.fixture
def open_room(tmp_path, monkeypatch):
    """Opens a room on a thread and on loopback. Its clients answer pings only as they read."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(server, "HEARTBEAT_SECONDS", 60)
    rooms = []

    def make(*rules, **options):
        rooms.append(dw.Room(*rules, **{"host": "127.0.0.1", "port": 0, **options}))
        return rooms[-1]

    with on_a_thread():
        yield make
    for room in rooms:
        room.close()


@pytest.fixture
def connect():
    """Connects to an address and, given a name, joins with the code in it."""
    clients = []

    def make(url, name=None, **options):
        clients.append(client := Client(url, **options))
        if name:
            client.say(type="join", code=url.rpartition("=")[2], name=name)
            client.until("screen")
        return client

    yield make
    for client in clients:
        client.socket.shutdown()
