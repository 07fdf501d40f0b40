"""The rooms of a server that has many. Each has a file of its own, and is open only while used."""

from __future__ import annotations

import asyncio
import logging
import secrets
import shutil
import time
from collections.abc import Collection
from contextlib import closing, suppress
from dataclasses import dataclass, replace
from datetime import datetime, timedelta

from doubt_widget.engine import DoubtError, RecordError
from doubt_widget.errors import whole_number
from doubt_widget.room import board_protocol as protocol
from doubt_widget.room import friends
from doubt_widget.room.board import new_token
from doubt_widget.room.options import Options, new_code
from doubt_widget.room.players import MAX_PLAYERS, hash_of, is_token_of
from doubt_widget.room.store import FILE, Store
from doubt_widget.server import limits
from doubt_widget.server.folder import RoomFolder, ServerFolder
from doubt_widget.server.invitation import hosted_invitation
from doubt_widget.server.runner import Runner
from doubt_widget.server.workers import Workers
from doubt_widget.text import N_, _

CODE_LENGTH = 8  # Among 2,000 rooms, a guess is right once in 39 million.
NEW_ROOMS_A_MINUTE = 30  # From one address.
MOST_RUNNING = 200
IDLE_SECONDS = 120
EXPIRY_CHECK_SECONDS = 3600

_log = logging.getLogger(__name__)


class LimitError(DoubtError):
    """A request that is past one of the server's limits."""


@dataclass(frozen=True)
class Limits:
    """What the operator allows. `days` is how long a room is kept after its last use."""

    max_rooms: int = 2000
    max_players: int = MAX_PLAYERS
    max_megabytes: int = 100
    days: int | None = None

    def __post_init__(self) -> None:
        whole_number(self.max_rooms, "--max-rooms", 1)
        whole_number(self.max_players, "--max-players", 1, MAX_PLAYERS)
        whole_number(self.max_megabytes, "--max-megabytes", 1, 100_000)
        if self.days is not None:
            whole_number(self.days, "--days", 1, 36_500)


class HostedRooms:
    """The `Rooms` of a server's folder. With no `key`, anyone may open one."""

    is_shared = True
    only = None

    def __init__(
        self, folder: ServerFolder, workers: Workers, key: str | None, allowed: Limits, url: str
    ) -> None:
        self.public_url, self._folder, self._workers, self._limits = url, folder, workers, allowed
        self._key_hash = key and hash_of(key)
        self._by_id = {room.id: room for room in folder.rooms()}
        self._by_code = {room.code: room for room in self._by_id.values()}
        self._running: dict[str, Runner] = {}
        self._wrong_keys, self._openings = limits.WrongGuesses(), limits.RecentEvents()
        self._expiry_due = 0.0

    def __len__(self) -> int:
        return len(self._by_id)

    @property
    def running(self) -> Collection[Runner]:
        return self._running.values()

    def with_code(self, code: str) -> Runner | None:
        return self._run(self._by_code.get(code))

    def with_id(self, room: str) -> Runner | None:
        return self._run(self._by_id.get(room))

    async def admits(self, key: str, address: str) -> bool:
        """Whether the key opens rooms. A wrong one is answered slowly, a missing one at once."""
        if not (self._key_hash and key):
            return not self._key_hash
        await self._wrong_keys.take_turn(address)
        if not (is_right := is_token_of(key, self._key_hash)):
            await self._wrong_keys.punish(address)
        return is_right

    async def open(self, wanted: protocol.NewRoom, address: str) -> protocol.OpenedRoom:
        """Make and store a new room, within the limits. Returns its id, code and token."""
        options = Options(language=wanted.get("language", "en"), code=self._free_code())
        token = new_token(options.id)
        if wanted.get("friends"):
            token = secrets.token_urlsafe()
            options = replace(options, is_for_friends=True, settings=friends.FIRST_SETTINGS)
        self._check_limits(address)
        room = self._folder.room(options.id, options.code)
        self._by_id[room.id] = self._by_code[room.code] = room
        try:
            await asyncio.to_thread(_make, room, replace(options, token_hash=hash_of(token)))
        except RecordError:
            _log.error("A new room could not be stored. The disk may be full.")
            self._forget(room)
            shutil.rmtree(room.path, ignore_errors=True)
            raise LimitError(
                N_("The server cannot store a new room. Tell whoever runs it.")
            ) from None
        _log.info("Room %s was opened.", room.id)
        return {"room": room.id, "code": room.code, "token": token}

    async def delete(self, room_id: str) -> None:
        """Dismiss a room's phones and delete its folder. An unknown id is ignored."""
        if room := self._by_id.get(room_id):
            self._forget(room)
            if runner := self._running.pop(room_id, None):
                runner.room.phones.dismiss_all()
                await runner.close()
            await asyncio.to_thread(room.delete)
            _log.info("Room %s was deleted.", room_id)

    async def tidy(self) -> None:
        """Close the rooms that are idle, and delete those whose time is up."""
        now = time.monotonic()
        for room_id, runner in list(self._running.items()):
            if runner.is_idle and now - runner.last_used > IDLE_SECONDS:
                self._running.pop(room_id).room.store.close()
        if self._limits.days and now >= self._expiry_due:
            self._expiry_due = now + EXPIRY_CHECK_SECONDS
            for room in list(self._by_id.values()):
                with suppress(OSError):
                    if room.id not in self._running and self._expiry(room) < datetime.now():
                        await self.delete(room.id)

    def hosting(self, options: Options, needs_advice: bool) -> protocol.Hosting:
        """A room's invitation, and the date on which the server will delete it, if it will."""
        deletion, room = None, self._by_id.get(options.id)
        if self._limits.days and room:
            text = _("The server deletes this room on {date}, unless it is used again.")
            deletion = text.format(date=self._expiry(room).date())
        invitation = hosted_invitation(self.public_url, options.code)
        return {"invitation": invitation, "hosted": True, "deletion": deletion}

    def _expiry(self, room: RoomFolder) -> datetime:
        return room.last_used + timedelta(days=self._limits.days or 0)

    def _free_code(self) -> str:
        while (code := new_code(CODE_LENGTH)) in self._by_code:
            pass
        return code

    def _check_limits(self, address: str) -> None:
        """Count an opening by this address. Raise if it opens too many, or the server is full."""
        if self._openings.count(address) >= NEW_ROOMS_A_MINUTE:
            raise LimitError(N_("Too many rooms have just been opened. Try again in a minute."))
        self._openings.add(address)
        if len(self) >= self._limits.max_rooms:
            for room in [room for room in self._by_id.values() if not room.path.exists()]:
                self._forget(room)  # The operator has deleted it.
        if len(self) >= self._limits.max_rooms:
            raise LimitError(N_("This server holds all the rooms that it may. Delete an old one."))

    def _forget(self, room: RoomFolder) -> None:
        self._by_id.pop(room.id, None)
        self._by_code.pop(room.code, None)

    def _run(self, room: RoomFolder | None) -> Runner | None:
        """The room, opened if it is not yet."""
        if room is None or room.id in self._running:
            return self._running[room.id] if room else None
        if not (room.path / FILE).exists():
            return None
        idle = (room_id for room_id, runner in self._running.items() if runner.is_idle)
        if len(self._running) >= MOST_RUNNING:
            if (spare := next(idle, None)) is None:
                raise LimitError(N_("This server has too many rooms in use. Try again soon."))
            self._running.pop(spare).room.store.close()
        self._running[room.id] = self._load(room)
        return self._running[room.id]

    def _load(self, room: RoomFolder) -> Runner:
        """Open a room's file and make its runner. If that fails, only the log says why."""
        store, most = None, limits.most_players(self._limits.max_players)
        try:
            store = Store(room.path, self._limits.max_megabytes * 10**6)
            return Runner(store, self, self._workers, most)
        except RecordError as error:
            if store:
                store.close()
            # Its folder's name has its code.
            _log.error("%s", str(error).replace(f"in {room.path}", room.id))
            raise DoubtError(
                N_("This room cannot be opened. Tell whoever runs the server.")
            ) from None


def _make(room: RoomFolder, options: Options) -> None:
    with closing(Store(room.path)) as store:
        store.save_options(options)
        store.write(store.take())
