"""Keeps a table and its browser in step: traits out, intents in."""

from __future__ import annotations

import asyncio
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from importlib.resources import files
from time import monotonic
from typing import Any

from anywidget import AnyWidget
from traitlets import All, Dict, TraitError, Unicode, default

from doubt_widget.display.notebook import ipython_shell
from doubt_widget.match import Lineup, Match
from doubt_widget.match.notices import Notice
from doubt_widget.table.callbacks import Guarded, OrderedQueue
from doubt_widget.table.games import Games
from doubt_widget.table.intents import Buffers, respond
from doubt_widget.table.settings import SETTINGS, SettingTraits, checked_trait
from doubt_widget.table.setup_dialog import menu
from doubt_widget.text import browser_messages, language

INTERVAL_S = 0.05
BURST = 20
MOST_ECHOES = 10_000  # Snapshots in a row that observers may cause: more than a whole game has.


@cache
def _bundle() -> str:
    # As text: anywidget watches a path for changes, and that keeps closed widgets alive.
    return (files("doubt_widget.table") / "static" / "table.js").read_text(encoding="utf-8")


def to_browser(value: Any, widget: object = None) -> Any:
    null = _javascript_null()
    return value if null is None else _swapped(value, None, null)


def from_browser(value: Any) -> Any:
    null = _javascript_null()
    return value if null is None else _swapped(value, null, None)


def _javascript_null() -> object:
    """JupyterLite's kernel hands messages straight to JavaScript, where None is not null."""
    if "pyodide_kernel" not in sys.modules:
        return None
    return getattr(sys.modules.get("pyodide.ffi"), "jsnull", None)


def _swapped(value: Any, old: object, new: object) -> Any:
    if isinstance(value, dict):
        return {key: _swapped(item, old, new) for key, item in value.items()}
    if isinstance(value, list):
        return [_swapped(item, old, new) for item in value]
    return new if value is old else value


class Throttle:
    """Calls `send` at once, up to a burst; past that, at intervals and once more at the end.

    Jupyter's server drops a flood of messages.
    """

    def __init__(self, send: Callable[[], None]) -> None:
        self._send = send
        self._caught_up_at = 0.0  # When the messages so far would be out, at one an interval.
        self._owed = False
        self._shell = ipython_shell()
        self._loop = _running_loop()

    def request(self) -> None:
        is_flood = self._caught_up_at - monotonic() > BURST * INTERVAL_S
        if not (is_flood and (self._owed or self._defer())):
            self._owed = True
            self.flush()

    def flush(self) -> None:
        if self._shell:
            with suppress(ValueError):
                self._shell.events.unregister("post_execute", self.flush)
        if self._owed:
            self._owed, now = False, monotonic()
            self._caught_up_at = min(max(self._caught_up_at, now), now + BURST * INTERVAL_S)
            self._caught_up_at += INTERVAL_S
            self._send()

    def _defer(self) -> bool:
        """Arrange a flush for the end of the running cell, if the host offers a way."""
        in_a_cell = threading.current_thread() is threading.main_thread()
        if self._shell and in_a_cell:
            self._owed = True
            self._shell.events.register("post_execute", self.flush)
        # This also serves moves that are made by a task or a thread, where no cell ends.
        if self._loop and self._loop.is_running():
            self._owed = True
            self._loop.call_soon_threadsafe(self._loop.call_later, INTERVAL_S, self.flush)
        return self._owed


def _running_loop() -> asyncio.AbstractEventLoop | None:
    try:
        return asyncio.get_running_loop()
    except RuntimeError:
        return None


class SyncedTable(SettingTraits, AnyWidget):
    """The traits are output only: nothing is ever read back from `state`, `menu` or `messages`."""

    _esm = Unicode().tag(sync=True)
    messages: Dict[str, Any] = Dict(read_only=True).tag(sync=True)
    state: Dict[str, Any] = Dict(read_only=True).tag(sync=True, to_json=to_browser)
    menu: Dict[str, Any] = Dict(read_only=True).tag(sync=True, to_json=to_browser)

    _is_open = False

    def __init__(self, match: Match, **options: Any) -> None:
        self._games = Games(match, self._publish)
        self._throttle = Throttle(self._send_snapshot)
        self._snapshots: OrderedQueue[Any] = OrderedQueue(super().notify_change)
        self._owns_layout = "layout" not in options
        self._menu_for: tuple[Lineup, str] | None = None
        self._games.is_language_chosen = "language" in options
        self._games.viewer.language = options.get("language", "en")
        if match.is_dealt_here and match.humans:
            self._games.offer = self._games.find_unfinished()
        # Before the comm opens, so that the browser's first sight of the table is complete.
        self._draw()
        super().__init__(**options)
        self.on_msg(self._receive)
        self._is_open = True

    @default("_esm")
    def _default_esm(self) -> str:
        return _bundle()

    def _publish(self) -> None:
        if self._is_open:
            self._draw()

    def _draw(self) -> None:
        games = self._games
        for name in SETTINGS:  # A match may pause itself, and a saved game brings settings.
            setattr(self, name, getattr(games.settings, name))
        self.language = code = games.viewer.language
        lineup, earlier = games.match.lineup, self._menu_for
        if earlier is None or earlier[0] is not lineup or earlier[1] != code:
            self._menu_for = lineup, code
            with language(code):
                choices = menu(lineup)
            self.set_trait("messages", browser_messages(code))
            self.set_trait("menu", choices)
        self.set_trait("state", games.snapshot())

    def _receive(self, widget: object, message: object, buffers: Buffers | None) -> None:
        reply = respond(self._games, from_browser(message), buffers or ())
        self._throttle.flush()
        self.send(to_browser(reply))

    def _send_snapshot(self) -> None:
        # Under the lock, or one thread's old snapshot could overtake another's new one.
        with self._games.lock:
            # As `send_state` would, but for its slow search for binary buffers.
            state = {"state": to_browser(self.state)}
            self._send({"method": "update", "state": state, "buffer_paths": []})

    def send_state(self, key: Any = None) -> None:
        if key == "state":
            self._throttle.request()
        else:
            super().send_state(key)

    def set_state(self, sync_data: dict[str, Any]) -> None:
        """Take the browser's valid settings, and put right whatever else it wrote."""
        valid = {name: value for name, value in sync_data.items() if self._may_set(name, value)}
        with self._games.changing():
            super().set_state(valid)
        self._throttle.flush()
        if refused := [name for name in self.keys if name in sync_data and name not in valid]:
            super().send_state(refused)

    def _may_set(self, name: str, value: object) -> bool:
        try:
            checked_trait(name, value)
        except TraitError:
            return name in ("_view_count", "_dom_classes")
        return True

    def observe(self, handler: Callable[..., Any], names: Any = All, type: Any = "change") -> None:
        """As for any widget, but an exception in `handler` is shown on the table."""
        if self._is_open and not isinstance(handler, Guarded):
            handler = self._games.callbacks.observer(handler)
        super().observe(handler, names, type)

    def notify_change(self, change: Any) -> None:
        """Every observer hears of one snapshot before any hears of the next, even if one moves."""
        name, games = change["name"], self._games
        if name in SETTINGS and self._is_open and getattr(games.settings, name) != change["new"]:
            with games.changing():
                vars(games.settings).update({each: getattr(self, each) for each in SETTINGS})
                games.match.is_stored = False
        if name == "language" and self._is_open and games.viewer.language != change["new"]:
            with games.changing():
                games.viewer.language, games.is_language_chosen = change["new"], True
        if name != "state" or not self._is_open:
            super().notify_change(change)
            return
        if self._snapshots.is_busy:
            self.send_state("state")  # The screen need not wait for its turn.
        if not self._snapshots.tell([change], MOST_ECHOES):
            text = f"An observer changed the table {MOST_ECHOES:,} times in a row, and was cut off."
            self._games.report(Notice(text))

    def close(self) -> None:
        if self._is_open:
            self._is_open = False
            self._games.close()
            self._throttle.flush()
            if self._owns_layout:
                self.layout.close()
        super().close()

    @property
    def _is_in_callback(self) -> bool:
        return self._snapshots.is_busy or self._games.callbacks.events.is_busy
