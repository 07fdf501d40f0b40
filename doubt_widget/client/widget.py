"""The board as a notebook's widget. Its kernel passes on each order, and fetches each file."""

from __future__ import annotations

import threading
from pathlib import Path
from typing import Any

from anywidget import AnyWidget
from traitlets import Bool, Dict, Unicode, default

from doubt_widget.client.api import BoardClient
from doubt_widget.engine import DoubtError
from doubt_widget.match.typed_json import checked
from doubt_widget.room import board_protocol as protocol
from doubt_widget.room.store import FILE, copy_of
from doubt_widget.server.pages import static_file
from doubt_widget.text import _, browser_messages, language

REST_SECONDS = 0.2  # Between two requests for the board.
RETRY_SECONDS = 2.0


class BoardWidget(AnyWidget):
    """A board that a thread keeps up to date, even while a cell runs.

    Its traits are output only. They hold no token, since a notebook may be saved with them.
    """

    _esm = Unicode().tag(sync=True)
    state: Dict[str, Any] = Dict(read_only=True).tag(sync=True)
    messages: Dict[str, Any] = Dict(read_only=True).tag(sync=True)
    # Python has closed the room, so the board takes no orders, and its files come from the folder.
    is_stopped = Bool(read_only=True).tag(sync=True)

    def __init__(self, client: BoardClient, folder: Path) -> None:
        super().__init__()
        self._client, self._folder, self._stopped = client, folder, threading.Event()
        self._drawing = threading.Lock()
        self.refresh()
        self.on_msg(self._receive)
        threading.Thread(target=self._follow, name="doubt-widget board", daemon=True).start()

    @default("_esm")
    def _default_esm(self) -> str:
        return static_file("board.js").decode()

    def refresh(self, after: str = "") -> str:
        """Show the board once its version is not `after`, and return that version."""
        polled = self._client.poll(after)
        self._show(polled["board"])
        return polled["version"]

    def stop(self, last: protocol.Board) -> None:
        """Show the room's last state, and follow it no further."""
        self._show(last)
        self._stopped.set()
        self.set_trait("is_stopped", True)

    def set_state(self, sync_data: dict[str, Any]) -> None:
        """Ignore what a page writes, as it can write to any trait."""

    def _show(self, board: protocol.Board) -> None:
        with self._drawing:
            if not self._stopped.is_set():
                self.set_trait("messages", browser_messages(board["language"]))
                self.set_trait("state", board)

    def _follow(self) -> None:
        """Keep refreshing the board until it stops. A failure is shown as its warning."""
        version, rest = "", REST_SECONDS
        while not self._stopped.wait(rest) and self.comm is not None:
            try:
                version, rest = self.refresh(version), REST_SECONDS
            except DoubtError as error:
                version, rest = "", RETRY_SECONDS
                self._show(self.state | {"warning": str(error)})  # type: ignore[arg-type]

    def _receive(self, widget: object, message: Any, buffers: object) -> None:
        sent = message if isinstance(message, dict) else {}
        reply: protocol.BoardReply = {"type": "reply", "id": str(sent.get("id", ""))}
        files = []
        try:
            if sent.get("type") == "file":
                files.append(self._file(checked(message, protocol.WantFile, "A file")))
            else:
                reply = self._order(sent)
        except DoubtError as error:
            reply["error"] = str(error)
        self.send(reply, files)

    def _order(self, message: dict[str, Any]) -> protocol.BoardReply:
        """Pass an order to the server, and refresh. A request for a new link is refused."""
        if message.get("type") == "new_link":
            # Its reply would put the token in the notebook's page.
            raise DoubtError("In a notebook, room.replace_board_url() does that.")
        if self.is_stopped:
            with language(self.state["language"]):
                raise DoubtError(_("This room has closed."))
        reply = self._client.send(message)
        self.refresh()  # Colab drops what a thread sends.
        return reply

    def _file(self, wanted: protocol.WantFile) -> bytes:
        """A file to download: from the server, or made here once the board has stopped."""
        name, has_names = wanted["name"], wanted["names"]
        if not self.is_stopped:
            return self._client.file(f"{name}?names={has_names:d}")
        if name == FILE:
            return copy_of(self._folder)
        from doubt_widget.class_data import jobs  # It loads pandas.

        return jobs.file(self._folder, name, self.state["language"], has_names)
