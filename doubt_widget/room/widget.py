"""The board in a notebook."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from anywidget import AnyWidget
from traitlets import Dict, Unicode, default

from doubt_widget.room import protocol
from doubt_widget.room.sockets import static_file
from doubt_widget.text import browser_messages


class BoardWidget(AnyWidget):
    """Its traits are output only. They hold no token, since a notebook may be saved with them."""

    _esm = Unicode().tag(sync=True)
    state: Dict[str, Any] = Dict(read_only=True).tag(sync=True)
    messages: Dict[str, Any] = Dict(read_only=True).tag(sync=True)

    def __init__(self, respond: Callable[[object], protocol.BoardReply]) -> None:
        super().__init__()
        self.on_msg(lambda widget, message, buffers: self.send(respond(message)))

    @default("_esm")
    def _default_esm(self) -> str:
        return static_file("board.js").decode()

    def show(self, board: protocol.Board) -> None:
        self.set_trait("messages", browser_messages(board["language"]))
        self.set_trait("state", board)

    def set_state(self, sync_data: dict[str, Any]) -> None:
        """A page can write to any trait, and has no business with these."""
