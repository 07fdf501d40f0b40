"""An open room: its state, phones and boards, and the rule that what is shown is stored first."""

from __future__ import annotations

from dataclasses import replace
from typing import NamedTuple

from doubt_widget.engine import RecordError
from doubt_widget.room import simulated
from doubt_widget.room.board import Board
from doubt_widget.room.clock import Clock
from doubt_widget.room.outbox import Delivery, Outbox, Workers
from doubt_widget.room.phones import Phones
from doubt_widget.room.players import MAX_PLAYERS
from doubt_widget.room.reports import Reports
from doubt_widget.room.site import Site
from doubt_widget.room.state import RoomState
from doubt_widget.room.store import BusyError, Rows, Store
from doubt_widget.text import _, language

BOARD_SECONDS = 0.25  # Between two drawings of the board, unless it has given an order.
CHECK_SECONDS = 2.0  # Between two looks at the network, or two tries of a store that has failed.
SCREENS_AT_ONCE = 12  # More would keep a tap waiting, here or in another room.


class Batch(NamedTuple):
    """Rows to write, and what is to go out once they are written."""

    rows: Rows
    deliveries: list[Delivery]


class LiveRoom:
    """A room as its server drives it.

    Call `tick` often. While `has_news`, `take_batch`, write its rows, and `finish` it. The room can
    take messages while the rows are being written.
    """

    def __init__(
        self, store: Store, clock: Clock, workers: Workers, site: Site, most: int = MAX_PLAYERS
    ) -> None:
        self.store, self.clock = store, clock
        self.state, self._outbox = RoomState(store, clock, most), Outbox(workers)
        self._reports = Reports(self.state, self._outbox)
        self.phones = Phones(self.state, self._outbox, self._reports, site)
        self.board = Board(self.phones, site)
        self._is_shared = site.is_shared
        self._board_drawn = self._checked = clock()
        self._busy_since: float | None = None  # While another program keeps the file from us.

    @property
    def has_news(self) -> bool:
        is_write_due = self.store.pending and not self.is_behind
        return bool(is_write_due or self._outbox.waiting or self.state.stale.players)

    @property
    def is_behind(self) -> bool:
        """Whether the file lacks the latest changes, as another program is reading it."""
        return self._busy_since is not None

    def tick(self) -> None:
        """Advance the games, and when due, redraw the board and retry a save that failed."""
        now, state = self.clock(), self.state
        state.tick()
        simulated.tick(state)
        # Practice takes only what room the real tables leave in the next batch of screens.
        spare = SCREENS_AT_ONCE - len(state.stale.players)
        self.phones.practices.tick(self.phones.seated, spare)
        self._reports.prepare()
        if now - self._checked >= CHECK_SECONDS:
            self._checked = now
            if self.board.watchers:
                self.board.check_hosting()
            if self.phones.cannot_save:
                self.store.save_options(state.options)
        if now - self._board_drawn >= BOARD_SECONDS:
            self._board_drawn = now
            self.board.redraw()

    def take_batch(self) -> Batch:
        if self.state.round:
            self.state.round.save()
        self.phones.redraw(SCREENS_AT_ONCE)
        return Batch(self.store.take(), self._outbox.take())

    def finish(self, batch: Batch, error: RecordError | None) -> None:
        """Send out a batch whose rows were written, or else take its changes back."""
        if isinstance(error, BusyError):
            self._fall_behind(batch.rows)
        elif error:
            self._take_back(batch, error)
            return
        elif batch.rows and (self.is_behind or self.phones.cannot_save):
            self.state.stale.add(self.state.roster.players if self.phones.cannot_save else ())
            self._busy_since = self.board.warning = None
            self.phones.cannot_save = False
        for delivery in batch.deliveries:
            delivery.if_stored()

    def flush(self) -> None:
        """Write and send all that is due, on this thread."""
        while True:
            batch, problem = self.take_batch(), None
            try:
                if batch.rows:
                    self.store.write(batch.rows)
            except RecordError as error:
                problem = error
            self.finish(batch, problem)
            if not self.has_news:
                return

    def _fall_behind(self, rows: Rows) -> None:
        """Keep the rows for later. No reader may hold up a tap."""
        self.store.put_back(rows)
        if self._busy_since is None:
            self._busy_since = self.clock()
        if self.clock() - self._busy_since > CHECK_SECONDS:
            with language(self.state.options.language):
                text = _(
                    "Another program has the room’s file open, so the latest moves are not saved "
                    "yet. Close it."
                )
            self.board.warning, self.state.stale.board = text, True

    def _take_back(self, batch: Batch, error: RecordError) -> None:
        """Return to what is stored, paused, and tell everyone why."""
        state, lost = self.state, [*batch.deliveries, *self._outbox.take()]
        self.store.take()
        self._busy_since = None
        state.load()
        if state.round and state.is_playing:
            state.options = replace(state.options, paused=True)
            state.round.pause(True)
        for phone in list(self.phones.seated.values()):
            phone.leave_if_unknown()
        for delivery in lost:
            if delivery.if_not:
                delivery.if_not()
        # A teacher has no business with the paths of a server that is not their own.
        cause = str(error).replace(f" in {self.store.folder}", "") if self._is_shared else error
        with language(state.options.language):
            self.board.warning = f"{cause} {_('Nothing that was shown is lost.')}"
        self.phones.cannot_save = True
        self.board.redraw()
