"""The slide on the board and each student's take-home page, which another process makes."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from doubt_widget.room import protocol
from doubt_widget.room.outbox import Outbox
from doubt_widget.room.state import RoomState

PREPARE_SECONDS = 10.0


class Reports:
    """Asks for each report once, and keeps the slide for as long as it is true."""

    def __init__(self, state: RoomState, outbox: Outbox) -> None:
        self._state, self._outbox = state, outbox
        self._folder = state.store.folder
        self._slide_key: tuple[object, int] = None, 0
        self._slide: str | None = None
        self._prepare_at: float | None = 0.0  # None while a preparation is under way.

    def slide(self) -> str | None:
        """The HTML of the slide that is being shown: None until it is ready, "" if it failed."""
        state, options = self._state, self._state.options
        showing = options.showing
        subject = showing, options.language, options.hide_names, state.rounds, len(state.quizzes)
        key = subject, state.roster.revision

        def keep(html: str | None) -> None:
            if key == self._slide_key:
                self._slide = html or ""
                state.stale.add()

        if key != self._slide_key:
            # When somebody joins or is renamed, the old slide stays up until the new one is made.
            if subject != self._slide_key[0]:
                self._slide = None
            self._slide_key = key
            if showing and showing.kind == "slide":
                asked = self._folder, showing.slide, options.language, not options.hide_names
                self._outbox.submit("slide", *asked, then=keep)
        return self._slide

    def prepare(self) -> None:
        """Have the games read while a timed round is on, so that its slides come at once."""
        state = self._state

        def wait(result: Any) -> None:
            self._prepare_at = state.clock() + PREPARE_SECONDS

        is_timed = state.round is not None and state.round.settings.minutes is not None
        is_wanted = is_timed and state.is_playing and not state.options.paused
        if is_wanted and self._prepare_at is not None and self._prepare_at <= state.clock():
            self._prepare_at = None
            self._outbox.submit("prepare", self._folder, then=wait)

    def take_home(
        self, player: int, code: str, then: Callable[[protocol.TakeHome | None], None]
    ) -> None:
        self._outbox.submit("take_home", self._folder, player, code, then=then)
