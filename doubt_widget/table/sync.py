"""Keeps a table and its browser in step: traits out, intents in."""

from __future__ import annotations

import asyncio
import sys
import threading
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import asdict
from functools import cache
from importlib.resources import files
from time import monotonic
from typing import Any

from anywidget import AnyWidget
from traitlets import All, Bunch, Dict, TraitError, Unicode, default

from doubt_widget import series
from doubt_widget.display.notebook import ipython_shell
from doubt_widget.match import Lineup
from doubt_widget.match.notices import Notice
from doubt_widget.series import Series
from doubt_widget.series.intents import Buffers
from doubt_widget.series.saving import SavedTable
from doubt_widget.series.setup_dialog import menu
from doubt_widget.table.callbacks import Callbacks, Guarded, OrderedQueue
from doubt_widget.table.settings import SETTINGS, SettingTraits, checked_trait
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
    """JavaScript's null, under JupyterLite. Its kernel passes None on as undefined."""
    if "pyodide_kernel" not in sys.modules:
        return None
    return getattr(sys.modules.get("pyodide.ffi"), "jsnull", None)


def _swapped(value: Any, old: object, new: object) -> Any:
    """A copy of nested dicts and lists, with `new` wherever `old` was."""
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
        """Send now if a message is owed, and stop waiting for the cell to end."""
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


def running_cell() -> str:
    """The id of the notebook cell that is running, where the host tells it."""
    request = getattr(ipython_shell(), "parent_header", None) or {}
    return str(request.get("metadata", {}).get("cellId") or "")


class SyncedTable(SettingTraits, AnyWidget):
    """The widget over a series. It never reads `state`, `menu` or `messages` back from a page."""

    _esm = Unicode().tag(sync=True)
    messages: Dict[str, Any] = Dict(read_only=True).tag(sync=True)
    state: Dict[str, Any] = Dict(read_only=True).tag(sync=True, to_json=to_browser)
    menu: Dict[str, Any] = Dict(read_only=True).tag(sync=True, to_json=to_browser)

    _is_open = False

    def __init__(
        self, first: Lineup | SavedTable, settings: Mapping[str, Any], **options: Any
    ) -> None:
        self._callbacks = Callbacks(self._report, self._withdraw)
        self._series = Series(
            first,
            settings,
            origin=running_cell() or (first.code() if isinstance(first, Lineup) else ""),
            on_change=self._publish,
            on_events=self._callbacks.events.tell,
        )
        self._announced = asdict(self._series.settings)  # As observers last heard them.
        self._throttle = Throttle(self._send_snapshot)
        self._snapshots: OrderedQueue[Any] = OrderedQueue(super().notify_change)
        self._owns_layout = "layout" not in options
        self._menu_for: tuple[Lineup, str] | None = None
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

    def _report(self, notice: Notice) -> None:
        self._series.report(notice)

    def _withdraw(self, callback_name: str) -> None:
        """Take down the report on a callback that is gone."""
        notice = self._series.viewer.notice
        if notice and notice.callback == callback_name and not self._series.is_closed:
            with self._series.changing():
                self._series.viewer.notice = None

    def _draw(self) -> None:
        """Announce changed settings, and set the traits: the snapshot, and the menu if outdated."""
        for name in SETTINGS:
            old, new = self._announced[name], getattr(self, name)
            if old != new:
                self._announced[name] = new
                self.notify_change(Bunch(name=name, old=old, new=new, owner=self, type="change"))
        lineup, code, earlier = self._series.match.lineup, self.language, self._menu_for
        if earlier is None or earlier[0] is not lineup or earlier[1] != code:
            self._menu_for = lineup, code
            with language(code):
                choices = menu(lineup)
            self.set_trait("messages", browser_messages(code))
            self.set_trait("menu", choices)
        self.set_trait("state", series.snapshot(self._series))

    def _receive(self, widget: object, message: object, buffers: Buffers | None) -> None:
        reply = series.handle(self._series, from_browser(message), buffers or ())
        self._throttle.flush()
        self.send(to_browser(reply))

    def _send_snapshot(self) -> None:
        # Under the lock, or one thread's old snapshot could overtake another's new one.
        with self._series.lock:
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
        with self._series.lock:
            super().set_state(valid)
        self._throttle.flush()
        if refused := [name for name in self.keys if name in sync_data and name not in valid]:
            super().send_state(refused)

    def _may_set(self, name: str, value: object) -> bool:
        """Whether the browser may write this: a valid setting, or one of ipywidgets' own traits."""
        try:
            checked_trait(name, value)
        except TraitError:
            return name in ("_view_count", "_dom_classes")
        return True

    def observe(self, handler: Callable[..., Any], names: Any = All, type: Any = "change") -> None:
        """As for any widget, but an exception in `handler` is shown on the table."""
        if self._is_open and not isinstance(handler, Guarded):
            handler = self._callbacks.observer(handler)
        super().observe(handler, names, type)

    def notify_change(self, change: Any) -> None:
        """Tell the observers. All hear of one snapshot before any hears of the next."""
        name = change["name"]
        if name != "state" or not self._is_open:
            super().notify_change(change)
            return
        if self._snapshots.is_busy:
            self.send_state("state")  # The screen need not wait for its turn.
        if not self._snapshots.tell([change], MOST_ECHOES):
            text = f"An observer changed the table {MOST_ECHOES:,} times in a row, and was cut off."
            self._series.report(Notice(text))

    def close(self) -> None:
        """Stop the games, send the browser anything that is owed, and close the widget."""
        if self._is_open:
            self._is_open = False
            self._series.close()
            self._throttle.flush()
            if self._owns_layout:
                self.layout.close()
        super().close()

    @property
    def _is_in_callback(self) -> bool:
        return self._snapshots.is_busy or self._callbacks.events.is_busy
