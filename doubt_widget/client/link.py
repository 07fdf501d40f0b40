"""The tie between a room's folder and its server, whether that is a child or far away."""

from __future__ import annotations

import time
import warnings
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from doubt_widget.client.api import (
    BoardClient,
    RoomError,
    UnknownSecretError,
    checked_server,
    open_room,
)
from doubt_widget.client.child_server import ChildServer
from doubt_widget.engine import DoubtError
from doubt_widget.engine.files import write_atomically
from doubt_widget.room import board_protocol as protocol
from doubt_widget.room.links import HOSTED_LINK, LOCAL_LINK, read_secret, write_secret
from doubt_widget.room.options import RoundSettings
from doubt_widget.room.store import FILE, read_options, read_room
from doubt_widget.room.stored import StoredRoom

FAREWELL_SECONDS = 60  # At most, for every phone to get its take-home page.
_OF_THIS_COMPUTER = ("host", "port", "public_url")


class RoomLink:
    """Reaches a folder's room. While it is not connected, it reads the folder instead."""

    client: BoardClient
    last_board: protocol.Board

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.is_hosted = (folder / HOSTED_LINK).exists()
        self._child = ChildServer(folder)
        self._is_connected = False
        self._last_players: list[protocol.BoardPlayer] = []

    def connect(self, server: str | None, key: str | None, options: Mapping[str, Any]) -> None:
        """Find the room, or open it. `options` may move a local one to another host or port."""
        if server is None and not self.is_hosted:
            if key is not None:
                raise DoubtError("A key is for a server: give server= too.")
            self._connect_to_child(options.get("host"), options.get("port"))
        elif own := next((name for name in _OF_THIS_COMPUTER if name in options), None):
            raise DoubtError(f"A room on a server has that server's address, so it takes no {own}.")
        else:
            self._connect_to_server(None if server is None else checked_server(server), key)
        self._is_connected = True

    def _connect_to_child(self, host: str | None, port: int | None) -> None:
        """Start the local server, or move it to a new host or port. A failed move is undone."""
        if not self._is_connected:
            link = self._child.start(host, port)
            self.client = BoardClient(link, self._child.revive, self.folder / LOCAL_LINK)
            return
        before = self.stored().options
        if host not in (None, before.host) or port not in (None, 0, before.port):
            try:
                self.client.use(self._child.start(host, port))
            except DoubtError:
                self.client.use(self._child.start())
                raise

    def _connect_to_server(self, server: str | None, key: str | None) -> None:
        """Connect to the folder's hosted room, first opening one on `server` if it has none."""
        file = self.folder / HOSTED_LINK
        if not self.is_hosted:
            if (self.folder / FILE).exists():
                raise DoubtError(f"{self.folder} has a room of its own. Give another folder.")
            assert server
            write_secret(file, open_room(server, key))
            self.is_hosted = True
        client = BoardClient(read_secret(file))
        if server not in (None, client.server):
            raise DoubtError(
                f"The room in {self.folder} is on {client.server}. Give another folder."
            )
        try:
            self.last_board = client.poll()["board"]
        except UnknownSecretError:
            raise RoomError(
                f"{client.server} does not know the link in {file}. If it was replaced, put the "
                "new one there. If the room was deleted, give another folder."
            ) from None
        file.touch()  # It is now a room that was lately in use.
        if self._is_connected:
            self.client.use(client.link)
        else:
            self.client = client

    def disconnect(self) -> None:
        self._is_connected = False
        self._child.stop()

    def board(self) -> protocol.Board:
        if self._is_connected:
            self.last_board = self.client.poll()["board"]
        return self.last_board

    def wait_until_closed(self) -> None:
        """Wait for the room to be closed from its board. A child that dies is revived."""
        polled = self.client.poll()
        while not polled["board"]["closed"]:
            time.sleep(1)
            polled = self.client.poll(polled["version"])

    def stored(self) -> StoredRoom:
        return read_room(self.client.file(FILE) if self._is_connected else self.folder)

    def settings(self) -> RoundSettings:
        """The room's own settings for a round, as far as they can be known yet."""
        if self._is_connected:
            return RoundSettings().changed(self.client.order("roster")["settings"])
        options = read_options(self.folder)
        return options.settings if options else RoundSettings()

    def players(self) -> list[protocol.BoardPlayer]:
        if self._is_connected:
            return self.client.order("roster")["players"]
        return [player | {"connected": False} for player in self._last_players]

    def is_closed(self) -> bool:
        """Whether the room is closed or gone. One closed on a server's board is copied first."""
        options = read_options(self.folder)
        if not self.is_hosted:
            return options is not None and options.closed
        client = BoardClient(read_secret(self.folder / HOSTED_LINK))
        try:
            is_closed = client.poll()["board"]["closed"]
        except UnknownSecretError:
            return True
        if is_closed:
            write_atomically(self.folder / FILE, client.file(FILE))
        return is_closed

    def close_room(self) -> None:
        """Close the room. A hosted one leaves a whole copy in the folder."""
        self._last_players = self.players()
        self.client.order("close")
        until = time.monotonic() + FAREWELL_SECONDS
        while time.monotonic() < until and any(
            player["connected"] and not player["simulated"] for player in self.board()["players"]
        ):
            time.sleep(0.1)
        if self.is_hosted:
            write_atomically(self.folder / FILE, self.client.file(FILE))

    def delete(self) -> None:
        """Delete a hosted room from its server, once the folder has its latest copy."""
        write_atomically(self.folder / FILE, self.client.file(FILE))
        self.client.delete()
        (self.folder / HOSTED_LINK).unlink()
        self.is_hosted = False

    def replace_token(self) -> None:
        link = f"{self.client.server}board#{self.client.order('new_link')['token']}"
        self.client.use(link)
        write_secret(self.folder / (HOSTED_LINK if self.is_hosted else LOCAL_LINK), link)


def stored_in(folder: Path) -> StoredRoom:
    """The room of a folder. A hosted one is read from its server, until it is copied on closing."""
    link, copy = folder / HOSTED_LINK, folder / FILE
    if link.exists() and not (copy.exists() and copy.stat().st_mtime >= link.stat().st_mtime):
        try:
            return read_room(BoardClient(read_secret(link)).file(FILE))
        except RoomError as error:
            if not copy.exists():
                raise
            warnings.warn(f"{error} This is the copy from when the room last closed.", stacklevel=4)
    return read_room(folder)
