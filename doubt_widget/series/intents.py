"""Carries out a browser's messages to a series. Those within one game are passed to its match."""

from __future__ import annotations

import time
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Any, TypeAlias, TypeGuard

from doubt_widget import match
from doubt_widget.engine import Dealt, DoubtError, Game, RecordError, rules_text, saved_games
from doubt_widget.engine.files import as_text
from doubt_widget.match import Lineup, Viewer, protocol
from doubt_widget.match.deal_notes import endless_warning, house_rule_notes
from doubt_widget.match.intents import carry_out
from doubt_widget.match.lineup import HUMAN, bot_for_level, default_names, lineup_of, shown_name
from doubt_widget.match.notices import error_notice
from doubt_widget.match.typed_json import intent_types
from doubt_widget.series import ladder, player_record, saving
from doubt_widget.series.player_record import PlayerRecord
from doubt_widget.series.saving import SavedTable
from doubt_widget.series.series import Series
from doubt_widget.series.setup_dialog import chosen_lineup, chosen_player
from doubt_widget.text import _, closest_language

Buffers: TypeAlias = Sequence[bytes | memoryview]


def handle(series: Series, message: object, buffers: Buffers = ()) -> protocol.Reply:
    """Carry out a message. Any error, even a fault of our own, comes back in the reply."""
    try:
        with series.changing():
            handler = partial(_carry_out, series, buffers)
            if series.guide is None:
                return match.handle(series.viewer, message, handler)
            if _is_for_series(message):  # The game behind the guide stands still, so none is stale.
                return match.handle(
                    series.viewer, message | {"position": series.viewer.position}, handler
                )
            reply = series.guide.handle(message)
            if series.guide.is_over:
                series.end_guide()
            return reply
    except Exception as error:
        # Nothing else would show it: the kernel swallows what a message handler raises.
        notice = error_notice(error, "The table")
        with suppress(Exception):
            series.report(notice)
        sent = message if isinstance(message, dict) else {}
        return {
            "id": str(sent.get("id", "")),
            "error": notice.shown(series.viewer.has_xray)["text"],
        }


def _is_for_series(message: object) -> TypeGuard[dict[str, Any]]:
    kind = message.get("type") if isinstance(message, dict) else None
    return isinstance(kind, str) and kind in intent_types(protocol.SeriesIntent)


def _carry_out(
    series: Series, buffers: Buffers, viewer: Viewer, intent: protocol.Intent
) -> Mapping[str, Any] | None:
    lineup = series.match.lineup
    match intent["type"]:
        case "greet":
            series.greet(next(filter(None, map(closest_language, intent["languages"])), "en"))
        case "start":
            series.match.start()
        case "guide" if intent["to"] == "start":
            series.start_guide()
        case "step":
            series.step(is_manual=intent.get("manual", False))
        case "preset":
            if series.current.source != "dealt" or series.match.history.moves:
                raise DoubtError(_("The game has begun. Start a new one to change the rules."))
            series.deal(lineup.changed(intent["key"]))
        case "new_game":
            setup = intent.get("setup")
            series.deal(chosen_lineup(setup, lineup) if setup else series.next_lineup())
            series.configure(paused=False)  # Or Start would start nothing.
        case "challenge":
            series.deal(ladder.against(bot_for_level(intent["opponent"]), series.next_lineup()))
            series.configure(paused=False)
        case "record" | "save_record" | "erase_record" | "open_record":
            return _keep_record(series.record, intent, buffers)
        case "preview":
            return _preview(chosen_lineup(intent["setup"], lineup))
        case "open":
            series.open(_uploaded(intent["size"], buffers, lineup))
        case "resume":
            series.resume(intent["key"])
        case "forget":
            series.forget(intent["key"])
        case "download":
            name = f"{lineup.rules.name}-{time.strftime('%Y-%m-%d-%H%M')}.json"
            return {"file": {"name": name, "text": series.current.record()}}
        case "replace":
            if intent["seat"] in viewer.seats:
                raise DoubtError(_("A human sits there."))
            series.match.replace(intent["seat"], chosen_player(intent["player"], lineup))
        case "restore":
            series.restore(intent.get("back", 1))
        case "play_on":
            series.play_on(intent.get("move"))
        case "undo":
            series.undo()
        case _:
            return carry_out(viewer, intent)
    return None


def _keep_record(
    record: PlayerRecord, intent: protocol.RecordIntent | protocol.OpenIntent, buffers: Buffers
) -> Mapping[str, Any]:
    reply: dict[str, Any] = {}
    match intent["type"]:
        case "save_record":
            name = f"record-{time.strftime('%Y-%m-%d')}.json"
            reply["file"] = {"name": name, "text": record.to_json()}
        case "open_record":
            record.add(player_record.decode(as_text(bytes(buffers[0]) if buffers else b"")))
        case "erase_record":
            record.erase()
    return reply | {"ladder": ladder.ladder_panel(record)}


def _preview(lineup: Lineup) -> Mapping[str, Any]:
    rules, players = lineup.rules, len(lineup.seats)
    reply: dict[str, Any] = {
        "code": lineup.code(),
        "names": list(map(shown_name, lineup.deal().names)),
        "note": rules_text.note(rules.options()),
        "rule_notes": house_rule_notes(rules, players),
    }
    if warning := endless_warning(rules, players, lineup.hand_size):
        reply["warning"] = warning
    return reply


def _uploaded(size: int, buffers: Buffers, table: Lineup) -> SavedTable:
    if size > saved_games.MAX_BYTES:
        most = saved_games.MAX_BYTES // 10**6
        raise RecordError(f"That file is over {most} MB: it is no saved game.")
    record = saved_games.parse(bytes(buffers[0]) if buffers else b"")
    saved = saving.decode(record)
    if record.get("table") is None:
        return saved.with_match(lineup=_lineup_by_names(saved.match.game, table))
    return saved


def _lineup_by_names(game: Game, table: Lineup) -> Lineup:
    """The lineup for a file without seats, where only the default names tell who was human."""
    seats = table.seats
    if game.names != (table.names or default_names(seats)):
        own = ("You",) if "You" in game.names else default_names([HUMAN] * game.players)
        humans = [seat for seat, name in enumerate(game.names) if name in own] or [0]
        seats = tuple(HUMAN if seat in humans else table.last_bot for seat in range(game.players))
    is_short = game.seed is not None and len(game.at(0).aside) > game.rules.removed
    hand_size = min(e.count for e in game.events if isinstance(e, Dealt)) if is_short else None
    return replace(lineup_of(game, seats), hand_size=hand_size or None)
