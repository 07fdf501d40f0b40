"""`dw.Room`: a room as the teacher uses it from Python."""

from __future__ import annotations

import os
import sys
from dataclasses import replace
from pathlib import Path
from types import EllipsisType
from typing import TYPE_CHECKING, Any, ClassVar, Literal, Self, TypeAlias

from doubt_widget.display.notebook import shown_as
from doubt_widget.engine import DoubtError, Game, Rules
from doubt_widget.engine.files import as_path
from doubt_widget.engine.opening import checked_seed
from doubt_widget.errors import brief
from doubt_widget.room.options import Options, RoundSettings

# Pyodide has neither the server's libraries nor SQLite, and must still get as far as our message.
if TYPE_CHECKING:
    from pandas import DataFrame

    from doubt_widget.class_data.results import RoomResults
    from doubt_widget.class_data.slide import Debrief
    from doubt_widget.client.link import RoomLink
    from doubt_widget.client.widget import BoardWidget

Coach: TypeAlias = bool | Literal["half"]

NO_ROOM = "DOUBT_WIDGET_NO_ROOM"  # Where this variable is set, it says why there can be none.
_NO_SERVER = (
    "A room needs a server, and Python in a browser cannot start or drive one. Open the room on a "
    "server's own page, or install doubt-widget on a computer and run: doubt-widget room"
)
_MAY_BE_NONE = ("hand_size", "minutes")  # For these, it is `...` that means "not given".


class Room:
    """A class at tables on their phones. As a cell's value, it is the board for the projector.

    The same `folder` gives the same room, with any setting that is left out as it was. A new room
    plays Desconfia at tables of 4 with 5 cards each. It runs on this computer and listens on every
    interface, unless `server` gives the address of a `doubt-widget serve`.
    """

    _open: ClassVar[dict[Path, Any]] = {}
    folder: Path
    _link: RoomLink
    _widget: BoardWidget | None = None

    def __new__(
        cls, *unnamed: object, folder: object = None, server: object = None, **options: object
    ) -> Self:
        """The Room that is already open on this folder, or else a new one."""
        if refusal := _NO_SERVER if sys.platform == "emscripten" else os.environ.get(NO_ROOM):
            raise DoubtError(refusal)
        path = _default_folder(server) if folder is None else _checked_folder(folder)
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
        coach: Coach | None = None,
        guess_first: bool | None = None,
        turn_seconds: float | None = None,
        doubt_seconds: float | None = None,
        minutes: float | EllipsisType | None = ...,
        language: str | None = None,
        folder: str | os.PathLike[str] | None = None,
        host: str | None = None,
        port: int | None = None,
        public_url: str | None = None,
        server: str | None = None,
        key: str | None = None,
    ) -> None:
        from doubt_widget.client.link import RoomLink

        given = _given(
            rules=rules,
            table_size=table_size,
            hand_size=hand_size,
            bot=bot,
            coach=coach,
            guess_first=guess_first,
            turn_seconds=turn_seconds,
            doubt_seconds=doubt_seconds,
            minutes=minutes,
        )
        own = _given(seed=seed, language=language, host=host, port=port, public_url=public_url)
        link = self._link if self.is_open else RoomLink(self.folder)
        # Everything is checked before anything is opened.
        checked = replace(Options(), **own)
        choices = _choices(link.settings(), given)
        changes = {name: getattr(checked, name) for name in own}
        link.connect(server, key, changes)
        self._link, Room._open[self.folder] = link, self
        sent = {k: str(v) for k, v in changes.items() if k in ("seed", "language", "public_url")}
        link.client.order("configure", choices=choices, reopen=True, **sent)
        link.board()

    @property
    def is_open(self) -> bool:
        return Room._open.get(self.folder) is self

    def _order(self, kind: str, **fields: object) -> Any:
        reply = self._open_link().client.order(kind, **fields)
        if self._widget and self._widget.comm:
            self._widget.refresh()
        return reply

    def _open_link(self) -> RoomLink:
        """The link to the room's server. It opens nothing, and raises if the room is closed."""
        from doubt_widget.client.api import RoomError

        if not self.is_open:
            again = f"dw.Room(folder={str(self.folder)!r})"
            raise RoomError(f"This room is closed. {again} opens it again.")
        return self._link

    @property
    def url(self) -> str:
        """The link for the class. It carries the code."""
        return self._link.board()["invitation"]["url"]

    @property
    def code(self) -> str:
        return self._link.board()["invitation"]["code"]

    @property
    def hide_names(self) -> bool:
        """Whether the board's switch for that is on."""
        return self._link.board()["hide_names"]

    @property
    def board_url(self) -> str:
        """The board as a page, which works while a cell is running. Keep it off the projector."""
        if not self._link.is_hosted:
            self._open_link().board()  # It finds out if a board's page has replaced the link.
        return self._link.client.link

    def replace_board_url(self) -> None:
        """Make a new `board_url`, for when the old one has been seen. The old one stops working."""
        self._open_link().replace_token()

    def start(
        self,
        rules: Rules | str | None = None,
        *,
        table_size: int | None = None,
        hand_size: int | EllipsisType | None = ...,
        bot: str | None = None,
        coach: Coach | None = None,
        guess_first: bool | None = None,
        turn_seconds: float | None = None,
        doubt_seconds: float | None = None,
        minutes: float | EllipsisType | None = ...,
    ) -> None:
        """End whatever is going on, and seat all who are connected, with this round's settings."""
        given = _given(
            rules=rules,
            table_size=table_size,
            hand_size=hand_size,
            bot=bot,
            coach=coach,
            guess_first=guess_first,
            turn_seconds=turn_seconds,
            doubt_seconds=doubt_seconds,
            minutes=minutes,
        )
        link = self._open_link()
        choices = _choices(link.settings(), given)
        self._order("start", rounds=link.board()["rounds"], choices=choices)

    def quiz(self, seed: int | None = None) -> None:
        """Ask the class quiz, a claim at a time, from a fresh seed unless one is given."""
        self._order("quiz", **({} if seed is None else {"seed": str(checked_seed(seed))}))

    def pause(self) -> None:
        self._order("pause")

    def resume(self) -> None:
        self._order("resume")

    def end_round(self) -> None:
        """End the round or the quiz. Unfinished games are kept as they stand."""
        self._order("end")

    @property
    def players(self) -> DataFrame:
        """A row for each player, in the order of joining."""
        import pandas as pd

        columns = ["id", "name", "connected", "table", "wins", "away", "simulated"]
        frame = pd.DataFrame(self._link.players(), columns=columns)
        return frame.astype({"table": "Int64"}).set_index("id")

    @property
    def games(self) -> list[Game]:
        """A copy of each table's game in the latest round, with every hidden card."""
        from doubt_widget.room.tables import shown_names

        room, games = self._link.stored(), []
        for game in room.rounds[-1].latest_games() if room.rounds else ():
            lineup, played, _notes = game.saved()
            games.append(played.renamed(shown_names(game, lineup, room.players)))
        return games

    @property
    def results(self) -> RoomResults:
        """All the rounds and quizzes so far, as they stand now."""
        from doubt_widget.class_data.results import room_results

        return room_results(self._link.stored())

    def debrief(self, *, names: bool | None = None) -> Debrief:
        """The class's charts. They have names unless the board hides them."""
        return self.results.debrief(names=names)

    def close(self) -> None:
        """End the round, tell the phones, and close any ports. The folder keeps everything."""
        if self.is_open:
            try:
                self._link.close_room()
            finally:
                self._let_go()

    def delete(self) -> None:
        """Close a hosted room, and delete it from its server. The folder keeps its copy."""
        if not self._link.is_hosted:
            raise DoubtError(f"This room is on no server. To erase it, delete {self.folder}.")
        self.close()
        self._link.delete()

    def _let_go(self) -> None:
        del Room._open[self.folder]
        if self._widget:
            self._widget.stop(self._link.last_board)
        self._link.disconnect()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.close()

    def __repr__(self) -> str:
        where = f"at {self._link.last_board['invitation']['url']}" if self.is_open else "closed"
        return f"<Room {self.folder.name}, {where}>"

    def _repr_mimebundle_(self, **options: Any) -> dict[str, Any]:
        if not self.is_open:
            return {"text/plain": repr(self)}
        return shown_as(self._board(), repr(self))

    def _board(self) -> BoardWidget:
        """The board's widget, made anew if there is none or it has been closed."""
        from doubt_widget.client.widget import BoardWidget

        if self._widget is None or self._widget.comm is None:
            self._widget = BoardWidget(self._link.client, self.folder)
        return self._widget


def _given(**arguments: object) -> dict[str, Any]:
    """The arguments that were not left out."""
    return {k: v for k, v in arguments.items() if v is not (... if k in _MAY_BE_NONE else None)}


def _choices(before: RoundSettings, given: dict[str, Any]) -> dict[str, Any]:
    """The given settings of a round, checked, as JSON."""
    checked = replace(before, **given).to_json()
    return {name: checked[name] for name in given}


def _checked_folder(folder: object) -> Path:
    if not isinstance(folder, str | os.PathLike) or not str(folder) or "\0" in str(folder):
        raise DoubtError(f'folder must be a path, such as "monday", not {brief(folder)}.')
    return as_path(folder).resolve()


def _default_folder(server: object) -> Path:
    """The latest unclosed room's folder, or a new one. A room found closed frees its port."""
    from doubt_widget.client.api import checked_server
    from doubt_widget.client.folders import default_folder
    from doubt_widget.client.link import RoomLink

    def is_unclosed(folder: Path) -> bool:
        if not RoomLink(folder).is_closed():
            return True
        if room := Room._open.get(folder):
            room._let_go()  # It was closed from its board, and still has its port.
        return False

    return default_folder(None if server is None else checked_server(server), is_unclosed)
