"""A room with no socket, phones that keep every frame, and a real WebSocket client."""

import json
from dataclasses import replace
from pkgutil import resolve_name
from urllib.parse import urlsplit

import websocket

from benchmarks.room_clients import choose, skip
from doubt_widget.room.clock import Clock
from doubt_widget.room.live_room import LiveRoom
from doubt_widget.room.options import Options, RoundSettings
from doubt_widget.room.phones import Phone, checked_frame
from doubt_widget.room.store import Store, read_options
from doubt_widget.server.local import LocalRoom
from doubt_widget.server.workers import JOBS


class Hall:
    """Everything of a room but its server. Its clock moves only in `skip`, and jobs in `work`."""

    is_shared = False
    hosting = LocalRoom.hosting

    def __init__(self, folder, seed=1, options=None, **settings):
        is_new = read_options(folder) is None
        store = Store(folder)
        store._database.execute("PRAGMA synchronous = OFF")
        if is_new:
            store.save_options(
                options or Options(RoundSettings(**settings), seed, host="127.0.0.1")
            )
            store.write(store.take())
        self.folder, self.jobs = folder, []
        self.room = LiveRoom(store, Clock(lambda: 0.0), self, self)
        self.state, self.board = self.room.state, self.room.board

    @property
    def tables(self):
        return self.state.round.tables

    def submit(self, name, arguments, then):
        self.jobs.append((name, arguments, then))

    def work(self):
        """Do the jobs that the room has asked for, and any that those lead to."""
        self.room.flush()
        while self.jobs:
            name, arguments, then = self.jobs.pop(0)
            then(resolve_name(JOBS[name][1])(*arguments))
            self.room.flush()

    def join(self, *names):
        phones = [FakePhone(self) for _ in names]
        for phone, name in zip(phones, names, strict=True):
            phone.say(type="join", code=self.state.options.code, name=name)
        return phones

    def rejoin(self, token):
        phone = FakePhone(self)
        phone.say(type="rejoin", token=token)
        return phone

    def start(self, **settings):
        self.state.start(replace(self.state.options.settings, **settings))
        self.room.flush()

    def ask(self, message):
        """Send a message from a board, and return the reply."""
        board = FakeConnection()
        self.board.receive(board, message)
        self.room.flush()
        return board.last("reply")

    def order(self, kind, /, **fields):
        return self.ask({"type": kind, **fields}).get("error")

    def skip(self, seconds):
        skip(self.room, seconds)
        self.room.flush()

    def play(self, phones, rng, most=2000):
        """Each phone moves when it may, until the round is over or `most` turns have gone by."""
        for _ in range(most):
            if not self.state.is_playing:
                return
            if ready := [phone for phone in phones if choose(phone.table, rng)]:
                phone = rng.choice(ready)
                phone.tap(**choose(phone.table, rng))
            else:
                self.skip(1)

    def close(self):
        """Stop as a killed server does, without closing the room."""
        self.room.store.close()


class Frames:
    def last(self, kind):
        return next((frame for frame in reversed(self.frames) if frame["type"] == kind), None)

    @property
    def screen(self):
        return self.last("screen")

    @property
    def table(self):
        return self.screen["table"] and self.screen["table"]["state"]

    @property
    def token(self):
        return self.last("joined")["token"]

    def table_frame(self, **intent):
        message = {"position": self.table["position"], **intent}
        return {"type": "table", "key": self.screen["table"]["key"], "message": message}


class FakeConnection(Frames):
    def __init__(self):
        self.frames, self.is_closed = [], False
        self.on_frame = lambda frame: None

    def send(self, frame):
        self.frames.append(json.loads(json.dumps(frame, allow_nan=False)))
        self.on_frame(self.frames[-1])

    def close(self):
        self.is_closed = True


class FakePhone(FakeConnection):
    def __init__(self, hall):
        super().__init__()
        self.hall, self.phone = hall, Phone(hall.room.phones, self)

    def say(self, **frame):
        self.phone.receive(checked_frame(frame))
        self.hall.room.flush()
        return self.frames[-1]

    def drop(self):
        self.phone.leave()
        self.hall.room.flush()

    def tap(self, **intent):
        self.say(**self.table_frame(**intent))
        return self.last("reply")["reply"]


class Client(Frames):
    def __init__(self, url, **options):
        """`url` is that of a phone's page, or of a board's."""
        page = urlsplit(url)
        path = f"{page.path}-socket" if page.path.endswith("/board") else f"{page.path}socket"
        address = f"{page.scheme.replace('http', 'ws')}://{page.netloc}{path}"
        self.socket, self.frames = websocket.create_connection(address, 60, **options), []

    def say(self, **frame):
        self.socket.send(json.dumps(frame))

    def until(self, kind, test=lambda frame: True):
        while True:
            self.frames.append(frame := json.loads(self.socket.recv()))
            if frame["type"] == kind and test(frame):
                return frame

    def is_closed(self):
        """Reads to the end. A connection that stays open times out, and fails the test."""
        try:
            while text := self.socket.recv():
                self.frames.append(json.loads(text))
        except (ConnectionError, websocket.WebSocketConnectionClosedException):
            pass
        return True
