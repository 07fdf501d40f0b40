"""Joins a controller to the browser: traits out, intents in."""

from __future__ import annotations

from collections.abc import Callable
from functools import cache
from importlib.resources import files
from typing import Any

from anywidget import AnyWidget
from traitlets import All, Dict, TraitError, Unicode, default, observe

from doubt_widget.table.callbacks import Guarded, Notice, Relay
from doubt_widget.table.coach import Coach
from doubt_widget.table.controller import Controller
from doubt_widget.table.intents import Buffers, respond
from doubt_widget.table.lineup import Lineup
from doubt_widget.table.menu import menu
from doubt_widget.table.nulls import from_browser, to_browser
from doubt_widget.table.pacing import Coalescer
from doubt_widget.table.settings import Settings, check_setting
from doubt_widget.table.sitting import Sitting
from doubt_widget.table.snapshot import snapshot

MOST_ECHOES = 10_000  # Snapshots in a row that observers may cause: more than a whole game has.


@cache
def _bundle() -> str:
    # As text: anywidget watches a path for changes, and that keeps closed widgets alive.
    return (files("doubt_widget.table") / "static" / "table.js").read_text(encoding="utf-8")


class Bridge(Settings, AnyWidget):
    """The traits are output only: nothing is ever read back from `state` or `menu`."""

    _esm = Unicode().tag(sync=True)
    state: Dict[str, Any] = Dict(read_only=True).tag(sync=True, to_json=to_browser)
    menu: Dict[str, Any] = Dict(read_only=True).tag(sync=True, to_json=to_browser)

    _is_open = False

    def __init__(self, sitting: Sitting, **settings: Any) -> None:
        self._controller = Controller(sitting, self, self._publish)
        self._card_coach = Coach()
        self._coalescer = Coalescer(self._send_snapshot)
        self._snapshots: Relay[Any] = Relay(super().notify_change)
        self._owns_layout = "layout" not in settings
        self._lineup: Lineup | None = None
        for name, value in settings.items():
            setattr(self, name, value)
        # Before the comm opens, so that the browser's first sight of the table is complete.
        self._draw()
        super().__init__()
        self.on_msg(self._receive)
        self._is_open = True

    @default("_esm")
    def _default_esm(self) -> str:
        return _bundle()

    def _publish(self) -> None:
        if self._is_open:
            self._draw()

    def _draw(self) -> None:
        lineup = self._controller.sitting.lineup
        if lineup is not self._lineup:
            self._lineup = lineup
            self.set_trait("menu", menu(lineup))
        self.set_trait("state", snapshot(self._controller, self._card_coach))

    @observe("paused", "coach", "xray", "guess_first")
    def _redraw(self, change: object) -> None:
        if self._is_open:
            with self._controller.changing():
                pass

    def _receive(self, widget: object, message: object, buffers: Buffers | None) -> None:
        reply = respond(self._controller, from_browser(message), buffers or ())
        self._coalescer.flush()
        self.send(to_browser(reply))

    def _send_snapshot(self) -> None:
        # Under the lock, or one thread's old snapshot could overtake another's new one.
        with self._controller.lock:
            super().send_state("state")

    def send_state(self, key: Any = None) -> None:
        if key == "state":
            self._coalescer.request()
        else:
            super().send_state(key)

    def set_state(self, sync_data: dict[str, Any]) -> None:
        """Take the browser's valid settings, and put right whatever else it wrote."""
        valid = {name: value for name, value in sync_data.items() if self._may_set(name, value)}
        with self._controller.changing():
            super().set_state(valid)
        self._coalescer.flush()
        if refused := [name for name in self.keys if name in sync_data and name not in valid]:
            super().send_state(refused)

    def _may_set(self, name: str, value: object) -> bool:
        try:
            check_setting(name, value)
        except TraitError:
            return name in ("_view_count", "_dom_classes")
        return True

    def observe(self, handler: Callable[..., Any], names: Any = All, type: Any = "change") -> None:
        """As for any widget, but an exception in `handler` is shown on the table."""
        if self._is_open and not isinstance(handler, Guarded):
            handler = self._controller.callbacks.observer(handler)
        super().observe(handler, names, type)

    def notify_change(self, change: Any) -> None:
        """Every observer hears of one snapshot before any hears of the next, even if one moves."""
        if change["name"] != "state" or not self._is_open:
            super().notify_change(change)
            return
        if self._snapshots.is_busy:
            self.send_state("state")  # The screen need not wait for its turn.
        if not self._snapshots.tell([change], MOST_ECHOES):
            text = f"An observer changed the table {MOST_ECHOES:,} times in a row, and was cut off."
            self._controller.report(Notice(text))

    def close(self) -> None:
        if self._is_open:
            self._is_open = False
            self._controller.close()
            self._coalescer.flush()
            if self._owns_layout:
                self.layout.close()
        super().close()
