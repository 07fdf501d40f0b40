"""A room with no socket, phones that keep every frame, and a real WebSocket client."""

import asyncio
import json
from dataclasses import replace
from urllib.parse import urlsplit

import websocket

from benchmarks.room_clients import choose, skip
from doubt_widget.room.board import Board
from doubt_widget.room.options import Options, RoundSettings
from doubt_widget.room.phones import Phone, Phones
from doubt_widget.room.state import RoomState
from doubt_widget.room.store import Store, read_options


class Hall:
    """Everything of a room but its server."""

    def __init__(self, folder, seed=1, **settings):
        options = read_options(folder) or Options(RoundSettings(**settings), seed, host="127.0.0.1")
        self.folder, self.state = folder, RoomState(Store(folder), options)
        self.phones, self.board = Phones(self.state), Board(self.state)
        self.loop = asyncio.new_event_loop()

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
        self.phones.redraw()

    def order(self, kind, **fields):
        reply = self.board.respond({"type": kind, **fields})
        self.phones.redraw()
        return reply.get("error")

    def skip(self, seconds):
        skip(self.state, seconds)
        self.phones.redraw()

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
        self.phones.reviews.close()
        self.state.store.close()
        self.loop.close()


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


class FakePhone(Frames):
    def __init__(self, hall):
        self.hall, self.frames, self.is_closed = hall, [], False
        self.on_frame = lambda frame: None
        self.phone = Phone(hall.phones, self)

    def send(self, frame):
        self.frames.append(json.loads(json.dumps(frame)))
        self.on_frame(self.frames[-1])

    def close(self):
        self.is_closed = True

    def say(self, **frame):
        self.hall.loop.run_until_complete(self.phone.receive(frame))
        return self.frames[-1]

    def tap(self, **intent):
        return self.say(**self.table_frame(**intent))["reply"]


class Client(Frames):
    def __init__(self, url, **options):
        address = f"ws://{urlsplit(url).netloc}/socket"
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
