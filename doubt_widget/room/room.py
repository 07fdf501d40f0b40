"""`dw.Room`: a room as the teacher uses it from Python."""

from __future__ import annotations

import os
import sys
from collections.abc import Callable
from contextlib import ExitStack
from dataclasses import fields, replace
from datetime import date
from itertools import count
from pathlib import Path
from types import EllipsisType
from typing import TYPE_CHECKING, Any, ClassVar, Self, TypeVar

from doubt_widget.display.notebook import shown_as
from doubt_widget.engine import DoubtError, Game, Rules
from doubt_widget.engine.files import as_path
from doubt_widget.engine.opening import checked_seed
from doubt_widget.errors import brief
from doubt_widget.room.options import Options, RoundSettings

# Pyodide has neither the server's libraries nor SQLite, and must still get as far as our message.
if TYPE_CHECKING:
    from pandas import DataFrame

    from doubt_widget.room.debrief import Debrief
    from doubt_widget.room.protocol import BoardReply
    from doubt_widget.room.results import RoomResults
    from doubt_widget.room.server import Server
    from doubt_widget.room.state import RoomState
    from doubt_widget.room.widget import BoardWidget

T = TypeVar("T")

USUAL_PORTS = range(8765, 8775)
_NO_SERVER = (
    "A room opens a port for the phones, and Python in a browser cannot open one. "
    "Install doubt-widget on a computer and run it there, or run: doubt-widget room"
)
_MOVED = (
    "Port {port} was taken, so the room has moved, and phones cannot find it by themselves. "
    "Stop whatever has that port, and open the room with port={port}."
)


class Room:
    """A class at tables on their phones. As a cell's value, it is the board for the projector.

    The same `folder` gives the same room, with any setting that is left out as it was. A new room
    plays Desconfia at tables of 4 with 5 cards each, and listens on every interface.
    """

    _open: ClassVar[dict[Path, Any]] = {}
    folder: Path
    _server: Server
    _widget: BoardWidget | None = None

    def __new__(cls, *unnamed: object, folder: object = None, **options: object) -> Self:
        if sys.platform == "emscripten":
            raise DoubtError(_NO_SERVER)
        path = _default_folder() if folder is None else _checked_folder(folder)
        room: Self = cls._open.get(path) or super().__new__(cls)
        room.folder = path
        return room

    def __init__(
        self,
        rules: Rules | str | None = None,
        *,
        table_size: int | None = None,
        hand_size: int | EllipsisType | None = ...,
        seed: int | None = None,
        bot: str | None = None,
        coach: bool | None = None,
        guess_first: bool | None = None,
        turn_seconds: float | None = None,
        doubt_seconds: float | None = None,
        language: str | None = None,
        folder: str | os.PathLike[str] | None = None,
        host: str | None = None,
        port: int | None = None,
        public_url: str | None = None,
    ) -> None:
        from doubt_widget.room.store import read_options

        is_open = self.is_open
        before = self._options if is_open else read_options(self.folder) or Options()
        settings = _given(
            rules, table_size, hand_size, bot, coach, guess_first, turn_seconds, doubt_seconds
        )
        changes: dict[str, Any] = {
            "seed": seed,
            "language": language,
            "host": host,
            "public_url": public_url,
        }
        options = replace(
            before,
            settings=replace(before.settings, **settings),
            port=before.port if port is None or port == 0 else port,
            closed=False,
            **{name: value for name, value in changes.items() if value is not None},
        )
        # Phones look for a room where they last saw it.
        usual = [before.port] * bool(before.port) + [*(USUAL_PORTS if port is None else ()), 0]
        ports = [options.port] if port else usual
        if is_open:
            self._call(lambda state: self._reconfigure(options, ports))
        else:
            self._begin(options, ports)

    def _begin(self, options: Options, ports: list[int]) -> None:
        from doubt_widget.room.server import Server, bind, port_of
        from doubt_widget.room.state import RoomState
        from doubt_widget.room.store import Store

        with ExitStack() as on_failure:
            store = Store(self.folder)
            on_failure.callback(store.close)
            listening = [on_failure.enter_context(each) for each in bind(options.host, ports)]
            state = RoomState(store, replace(options, port=port_of(listening)))
            if state.members and state.options.port != options.port:
                state.warning = _MOVED.format(port=options.port)
            self._server = Server(state)
            on_failure.pop_all()
        Room._open[self.folder] = self
        self._call(lambda state: self._server.listen("phone", listening))

    def _reconfigure(self, options: Options, ports: list[int]) -> None:
        from doubt_widget.room.server import bind, port_of

        server, before = self._server, self._options
        if (options.host, options.port) != (before.host, before.port):
            server.stop_listening("phone")
            try:
                listening = bind(options.host, ports)
            except DoubtError:
                server.listen("phone", bind(before.host, [before.port]))
                raise
            server.listen("phone", listening)
            options = replace(options, port=port_of(listening))
        server.state.configure(**vars(options))
        server.board.check_invitation()

    @property
    def is_open(self) -> bool:
        return Room._open.get(self.folder) is self

    @property
    def _options(self) -> Options:
        return self._server.state.options

    def _call(self, function: Callable[[RoomState], T]) -> T:
        if not self.is_open:
            again = f"dw.Room(folder={str(self.folder)!r})"
            raise DoubtError(f"This room is closed. {again} opens it again.")
        return self._server.call(function)

    def _read(self, function: Callable[[RoomState], T]) -> T:
        return self._call(function) if self.is_open else function(self._server.state)

    @property
    def url(self) -> str:
        """The link for the class. It carries the code."""
        from doubt_widget.room.invitation import invitation

        return invitation(self._options)["url"]

    @property
    def code(self) -> str:
        return self._options.code

    @property
    def hide_names(self) -> bool:
        """Whether the board's switch for that is on."""
        return self._options.hide_names

    @property
    def board_url(self) -> str:
        """The board as a page, which works while a cell is running. Keep it off the projector."""
        self._call(lambda state: self._server.open_board())
        return f"http://127.0.0.1:{self._options.board_port}/#{self._options.teacher_token}"

    def start(
        self,
        rules: Rules | str | None = None,
        *,
        table_size: int | None = None,
        hand_size: int | EllipsisType | None = ...,
        bot: str | None = None,
        coach: bool | None = None,
        guess_first: bool | None = None,
        turn_seconds: float | None = None,
        doubt_seconds: float | None = None,
    ) -> None:
        """End whatever is going on, and seat everyone afresh. Arguments are for this round."""
        given = _given(
            rules, table_size, hand_size, bot, coach, guess_first, turn_seconds, doubt_seconds
        )
        settings = replace(self._options.settings, **given)
        self._call(lambda state: state.start(settings))

    def quiz(self, seed: int = 1) -> None:
        """Ask the class quiz, a claim at a time. The board's button moves it on."""
        seed = checked_seed(seed)
        self._call(lambda state: state.start_quiz(seed))

    def pause(self) -> None:
        self._call(lambda state: state.pause(True))

    def resume(self) -> None:
        self._call(lambda state: state.pause(False))

    def end_round(self) -> None:
        """End the round or the quiz. Unfinished games are kept as they stand, with no winner."""
        self._call(lambda state: state.end())

    @property
    def players(self) -> DataFrame:
        """A row for each player, in the order of joining."""
        import pandas as pd

        def rows(state: RoomState) -> list[dict[str, object]]:
            board = self._server.board
            return [{**board.player(player), "name": player.name} for player in state.members]

        columns = ["id", "name", "connected", "table", "wins", "away", "simulated"]
        frame = pd.DataFrame(self._read(rows), columns=columns)
        return frame.astype({"table": "Int64"}).set_index("id")

    @property
    def games(self) -> list[Game]:
        """The live games of this round, by table."""
        return self._read(lambda state: [table.match.game for table in state.tables])

    @property
    def results(self) -> RoomResults:
        """All the rounds and quizzes so far, as they stand now, with every hidden card."""
        from doubt_widget.room.results import room_results

        return room_results(self.folder)

    def debrief(self, *, names: bool | None = None) -> Debrief:
        """The class's charts. They have names unless the board hides them."""
        return self.results.debrief(names=not self.hide_names if names is None else names)

    def close(self) -> None:
        """Tell the phones, and close the ports. The folder keeps everything."""
        if self.is_open:
            try:
                self._call(lambda state: state.configure(closed=True))
            finally:
                del Room._open[self.folder]
                self._server.stop()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.close()

    def __repr__(self) -> str:
        where = f"at {self.url}" if self.is_open else "closed"
        return f"<Room {self.folder.name}, {where}>"

    def _repr_mimebundle_(self, **options: Any) -> dict[str, Any]:
        if not self.is_open:
            return {"text/plain": repr(self)}
        return shown_as(self._board(), repr(self))

    def _board(self) -> BoardWidget:
        from doubt_widget.room.widget import BoardWidget

        if self._widget is None or self._widget.comm is None:
            widget = self._widget = BoardWidget(self._respond)
            self._call(lambda state: self._server.board.watch(widget.show))
        return self._widget

    def _respond(self, message: object) -> BoardReply:
        return self._read(lambda state: self._server.board.respond(message))


def _given(*values: object) -> dict[str, Any]:
    """The settings of a round, in their order, without those that were left out."""
    pairs = zip((field.name for field in fields(RoundSettings)), values, strict=True)
    return {name: v for name, v in pairs if v is not (... if name == "hand_size" else None)}


def _checked_folder(folder: object) -> Path:
    if not isinstance(folder, str | os.PathLike) or not str(folder) or "\0" in str(folder):
        raise DoubtError(f'folder must be a path, such as "monday", not {brief(folder)}.')
    return as_path(folder).resolve()


def _default_folder() -> Path:
    """The first of today's that has not been closed."""
    from doubt_widget.room.store import read_options

    name = f"room-{date.today()}"
    folders = (Path(name if n == 1 else f"{name}-{n}").resolve() for n in count(1))
    return next(f for f in folders if not ((options := read_options(f)) and options.closed))
