"""The players' connections: what each may ask for, and the screen that each is sent."""

from __future__ import annotations

import asyncio
import logging
from collections import deque
from secrets import compare_digest
from typing import Any, Protocol, cast

from doubt_widget.engine import DoubtError, RecordError
from doubt_widget.match import Viewer, snapshot
from doubt_widget.match.notices import Notice
from doubt_widget.match.protocol import Settings
from doubt_widget.match.typed_json import checked_intent
from doubt_widget.room import protocol
from doubt_widget.room.players import MAX_NAME, Player, RefusedError
from doubt_widget.room.reviews import Reviews
from doubt_widget.room.state import RoomState
from doubt_widget.room.tables import RoundTable
from doubt_widget.text import N_, _, browser_messages, closest_language, language

MOST_DELAY = 5.0  # Seconds before a wrong code is answered, when there have been many.
_DISMISSALS: dict[protocol.Dismissal, str] = {
    "replaced": N_("You are now playing in another tab or on another device."),
    "removed": N_("The teacher has removed you from this room."),
    "freed": N_("The teacher has freed your seat. Join under the same name to take it again."),
    "closed": N_("This room has closed. Thank you for playing!"),
}


class Connection(Protocol):
    def send(self, frame: protocol.ServerFrame) -> None: ...

    def close(self) -> None: ...


class Phones:
    """The newest connection of each player."""

    def __init__(self, state: RoomState) -> None:
        self.state = state
        self.seated: dict[int, Phone] = {}
        self.reviews = Reviews()
        self._wrong_codes: deque[float] = deque(maxlen=100)
        self._grading: dict[Viewer, asyncio.Task[None]] = {}

    def redraw(self) -> None:
        """Store the moves that were made, and then send each screen that has changed."""
        state = self.state
        state.save()
        while state.stale_players:
            if phone := self.seated.get(state.stale_players.pop()):
                phone.redraw()

    def delay_for_wrong_code(self) -> float:
        """It grows with the whole room's wrong codes, since a class may share one address."""
        now = self.state.clock()
        recent = sum(now - then < 60 for then in self._wrong_codes)
        self._wrong_codes.append(now)
        return min(1 + recent / 4, MOST_DELAY)

    def grade(self, player: Player, viewer: Viewer) -> None:
        if viewer.review and viewer not in self._grading:
            self._grading[viewer] = asyncio.create_task(self._grade(player, viewer))

    async def _grade(self, player: Player, viewer: Viewer) -> None:
        def show() -> None:
            if phone := self.seated.get(player.id):
                phone.redraw()
            table = self.state.table_of.get(player.id)
            if table is None or table.match is not viewer.match:
                viewer.close_review()

        try:
            await self.reviews.grade(viewer, show)
        except Exception:
            logging.getLogger(__name__).exception("A review failed.")
            viewer.close_review()
            viewer.notice = Notice(N_("The review failed. Try it again."))
            show()
        finally:
            del self._grading[viewer]

    def close(self) -> None:
        for phone in list(self.seated.values()):
            phone.dismiss("closed")
        for task in self._grading.values():
            task.cancel()
        self.reviews.close()


class Phone:
    def __init__(self, phones: Phones, connection: Connection, tag: str = "") -> None:
        self.phones, self.state, self.connection = phones, phones.state, connection
        self.player: Player | None = None
        self._token_hash = ""
        self._asked_for = closest_language(tag)
        self._spoken = ""
        self._wants_working = True
        self.redraw()
        connection.send({"type": "welcome", "room": self.state.options.id, "max_name": MAX_NAME})

    @property
    def language(self) -> str:
        return self._asked_for or self.state.options.language

    async def receive(self, frame: Any) -> None:
        """Raises DoubtError for a frame that no page would send."""
        # Only checked: a table's message within it has fields that the match reads.
        checked_intent(frame, protocol.PhoneFrame, "A frame cannot be read")
        try:
            with language(self.language):
                self._carry_out(frame)
        except RefusedError as refusal:
            if refusal.reason == "code":
                await asyncio.sleep(self.phones.delay_for_wrong_code())
            self.connection.send(
                {"type": "refused", "reason": refusal.reason, "text": str(refusal)}
            )
        except RecordError as error:
            self.state.warning = str(error)
            self.state.redraw()
            raise
        self.phones.redraw()

    def _carry_out(self, frame: protocol.PhoneFrame) -> None:
        state, player = self.state, self.player
        match frame["type"]:
            case "ping":
                self.connection.send({"type": "pong"})
            case "language":
                self._asked_for = closest_language(frame["language"])
                self.redraw()
            case "working":
                self._wants_working = frame["wanted"]
                self.redraw()
            case "join" | "rejoin" if player:
                pass  # A second tap on Join.
            case "join":
                self._join(frame)
            case "rejoin":
                self._sit(state.with_token(frame["token"]))
            case "table" if player:
                self._play(player, frame)
            case "quiz_guess" if player:
                state.guess_quiz(player, frame["step"], frame["chance"])
            case "back" if player:
                state.come_back(player)
            case _:
                raise DoubtError("Join first.")

    def _join(self, frame: protocol.Join) -> None:
        code = "".join(frame["code"].split()).upper().encode(errors="replace")
        if not compare_digest(code, self.state.options.code.encode()):
            raise RefusedError("code", _("That is not this room’s code. Check it on the board."))
        player, token = self.state.join(frame["name"])
        self.connection.send({"type": "joined", "token": token})
        self._sit(player)

    def _sit(self, player: Player) -> None:
        if older := self.phones.seated.get(player.id):
            older.dismiss("replaced")
        self.player, self._token_hash = player, player.token_hash
        self.phones.seated[player.id] = self
        self.state.connect(player)

    def _play(self, player: Player, frame: protocol.TableMessage) -> None:
        table, message = self.state.table_on_phone(player), frame["message"]
        if table is None or table.key != frame["key"]:
            self.connection.send(
                {"type": "reply", "reply": {"id": message.get("id", ""), "stale": True}}
            )
            return
        reply = self.state.handle(player, message)
        self.phones.redraw()
        self.connection.send({"type": "reply", "reply": reply})
        self.phones.grade(player, table.viewers[player.id])

    def redraw(self) -> None:
        player = self.player
        if self._spoken != self.language:
            self._spoken = self.language
            self.connection.send({"type": "messages", "messages": browser_messages(self._spoken)})
        if player and player.token_hash != self._token_hash:
            self.dismiss("removed" if player.removed else "freed")
        elif player:
            if table := self.state.table_of.get(player.id):
                viewer = table.viewers[player.id]
                viewer.settings.language, viewer.wants_working = self.language, self._wants_working
            with language(self.language):
                self.connection.send(screen(self.state, player))

    def dismiss(self, reason: protocol.Dismissal) -> None:
        with language(self.language):
            text = _(_DISMISSALS[reason])
        self.connection.send({"type": "dismissed", "reason": reason, "text": text})
        self.leave()
        self.connection.close()

    def leave(self) -> None:
        player, self.player = self.player, None
        if player:
            del self.phones.seated[player.id]
            self.state.disconnect(player)


def screen(state: RoomState, player: Player) -> protocol.Screen:
    table, alias = state.table_of.get(player.id), None
    if state.options.hide_names:
        with language(state.options.language):
            on_the_board = player.alias
        alias = _("On the board you are {alias}.").format(alias=on_the_board)
    shown = state.table_on_phone(player)
    return {
        "type": "screen",
        "name": player.name,
        "wins": state.wins[player.id],
        "round": state.rounds,
        "note": "" if state.quiz else _note(state, table),
        "alias": alias,
        "paused": state.options.paused,
        "away": bool(table and table.is_playing and state.presence.is_away(player)),
        "table": _table(shown, player) if shown else None,
        "quiz": state.quiz.on_phone(player.id) if state.quiz else None,
    }


def _note(state: RoomState, table: RoundTable | None) -> str:
    if table is None and state.is_playing:
        return _("A round is being played. You will have a seat in the next one.")
    if table is None:
        return _("You are in. Wait for the teacher to start.")
    return _("The round is over. Wait for the next one.") if table.is_stopped else ""


def _table(table: RoundTable, player: Player) -> protocol.PhoneTable:
    viewer = table.viewers[player.id]
    settings = vars(viewer.settings)
    with table.with_own_cache():
        shown = snapshot(viewer)
    return {
        "key": table.key,
        "number": table.number,
        "settings": cast(Settings, {name: settings[name] for name in Settings.__annotations__}),
        "state": shown,
    }
