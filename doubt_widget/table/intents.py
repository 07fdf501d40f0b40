"""The intents that change the game on the table. Those within one game are the Match's."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Any, TypeAlias

from doubt_widget.engine import Dealt, DoubtError, Game, RecordError, rules_text, saved_games
from doubt_widget.match import Lineup, Viewer, protocol, record
from doubt_widget.match.intents import carry_out
from doubt_widget.match.lineup import HUMAN, default_names, lineup_of, shown_name
from doubt_widget.match.notices import error_notice
from doubt_widget.match.record import SavedMatch
from doubt_widget.table.games import Games
from doubt_widget.table.setup_dialog import chosen_lineup, chosen_player
from doubt_widget.text import _, closest_language

Buffers: TypeAlias = Sequence[bytes | memoryview]


def respond(games: Games, message: object, buffers: Buffers) -> protocol.Reply:
    try:
        with games.changing():
            return games.match.handle(games.viewer, message, partial(_carry_out, games, buffers))
    except Exception as error:
        # Nothing else would show it: the kernel swallows what a message handler raises.
        notice = error_notice(error, "The table")
        with suppress(Exception):
            games.report(notice)
        sent = message if isinstance(message, dict) else {}
        return {"id": str(sent.get("id", "")), "error": notice.shown(games.viewer.has_xray)["text"]}


def _carry_out(
    games: Games, buffers: Buffers, viewer: Viewer, intent: protocol.Intent
) -> Mapping[str, Any] | None:
    lineup = games.match.lineup
    match intent["type"]:
        case "greet":
            if not games.is_language_chosen:
                spoken = filter(None, map(closest_language, intent["languages"]))
                viewer.language = next(spoken, "en")
        case "preset":
            if not games.match.is_dealt_here or games.match.history.moves:
                raise DoubtError(_("The game has begun. Start a new one to change the rules."))
            games.deal(lineup.changed(intent["key"]))
        case "new_game":
            setup = intent.get("setup")
            games.deal(chosen_lineup(setup, lineup) if setup else games.next_lineup())
            games.settings.paused = False  # Or Start would start nothing.
        case "preview":
            return _preview(chosen_lineup(intent["setup"], lineup))
        case "open":
            games.open(_uploaded(intent["size"], buffers, lineup))
        case "resume":
            games.resume()
        case "replace":
            if intent["seat"] in viewer.seats:
                raise DoubtError(_("A human sits there."))
            games.match.replace(intent["seat"], chosen_player(intent["player"], lineup))
        case "restore":
            games.restore(intent.get("back", 1))
        case "play_on":
            games.play_on(intent.get("move"))
        case "undo":
            games.undo()
        case _:
            return carry_out(viewer, intent)
    return None


def _preview(lineup: Lineup) -> Mapping[str, Any]:
    names = list(map(shown_name, lineup.deal().names))
    return {"code": lineup.code(), "names": names, "note": rules_text.note(lineup.rules.options())}


def _uploaded(size: int, buffers: Buffers, table: Lineup) -> SavedMatch:
    if size > saved_games.MAX_BYTES:
        most = saved_games.MAX_BYTES // 10**6
        raise RecordError(f"That file is over {most} MB: it is no saved game.")
    saved = record.decode(saved_games.parse(bytes(buffers[0]) if buffers else b""))
    return saved if saved.settings else saved._replace(lineup=_lineup_by_names(saved.game, table))


def _lineup_by_names(game: Game, table: Lineup) -> Lineup:
    """For a file without seats, where only the default names can tell who was human."""
    seats = table.seats
    if game.names != (table.names or default_names(seats)):
        own = ("You",) if "You" in game.names else default_names([HUMAN] * game.players)
        humans = [seat for seat, name in enumerate(game.names) if name in own] or [0]
        seats = tuple(HUMAN if seat in humans else table.last_bot for seat in range(game.players))
    is_short = game.seed is not None and len(game.at(0).aside) > game.rules.removed
    hand_size = min(e.count for e in game.events if isinstance(e, Dealt)) if is_short else None
    return replace(lineup_of(game, seats), hand_size=hand_size or None)
