"""The intents that change the game on the table. Those within one game are the Match's."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import TypeAlias

from doubt_widget import bots
from doubt_widget.engine import Dealt, DoubtError, Game, RecordError, rules_text, saved_games
from doubt_widget.match import Lineup, Viewer, protocol, record
from doubt_widget.match.intents import Handler
from doubt_widget.match.lineup import HUMAN, MissingBot, default_names, lineup_of, shown_name
from doubt_widget.match.notices import error_notice
from doubt_widget.match.record import SavedMatch
from doubt_widget.table import setup_dialog
from doubt_widget.table.games import Games
from doubt_widget.text import _

Buffers: TypeAlias = Sequence[bytes | memoryview]


def respond(games: Games, message: object, buffers: Buffers, greet: Handler) -> protocol.Reply:
    try:
        with games.changing():
            handlers = {**_Intents(games, buffers).handlers(), "greet": greet}
            return games.match.handle(games.viewer, message, handlers)
    except Exception as error:
        # Nothing else would show it: the kernel swallows what a message handler raises.
        notice = error_notice(error, "The table")
        with suppress(Exception):
            games.report(notice)
        sent = message if isinstance(message, dict) else {}
        return {"id": str(sent.get("id", "")), "error": notice.shown(games.viewer.has_xray)["text"]}


class _Intents:
    def __init__(self, games: Games, buffers: Buffers) -> None:
        self.games, self.buffers, self.lineup = games, buffers, games.match.lineup

    def handlers(self) -> Mapping[str, Handler]:
        return {
            "preset": self.preset,
            "new_game": self.new_game,
            "preview": self.preview,
            "open": self.open,
            "resume": self.resume,
            "replace": self.replace,
            "restore": lambda viewer, intent: self.games.restore(intent.get("back", 1)),
            "play_on": lambda viewer, intent: self.games.play_on(intent.get("move")),
            "undo": lambda viewer, intent: self.games.undo(),
        }

    def preset(self, viewer: Viewer, intent: protocol.PresetIntent) -> None:
        if not viewer.match.is_dealt_here or viewer.match.history.moves:
            raise DoubtError(_("The game has begun. Start a new one to change the rules."))
        self.games.deal(self.lineup.changed(intent["key"]))

    def new_game(self, viewer: Viewer, intent: protocol.NewGameIntent) -> None:
        if "setup" in intent:
            self.games.deal(setup_dialog.chosen_lineup(intent["setup"], self.lineup))
        else:
            self.games.deal(self.games.next_lineup())
        self.games.settings.paused = False  # Or Start would start nothing.

    def preview(self, viewer: Viewer, intent: protocol.PreviewIntent) -> Mapping[str, object]:
        lineup = setup_dialog.chosen_lineup(intent["setup"], self.lineup)
        names = list(map(shown_name, lineup.deal().names))
        return {
            "code": lineup.code(),
            "names": names,
            "note": rules_text.note(lineup.rules.options()),
        }

    def open(self, viewer: Viewer, intent: protocol.OpenIntent) -> None:
        if intent["size"] > saved_games.MAX_BYTES:
            most = saved_games.MAX_BYTES // 10**6
            raise RecordError(f"That file is over {most} MB: it is no saved game.")
        saved = record.decode(saved_games.parse(bytes(self.buffers[0]) if self.buffers else b""))
        if saved.settings is None:
            saved = saved._replace(lineup=_lineup_by_names(saved.game, self.lineup))
        self.games.open(with_own_bots(saved, self.lineup))

    def resume(self, viewer: Viewer, intent: protocol.ResumeIntent) -> None:
        # It is read again, as it may have been played on since it was offered.
        found = self.games.offer and self.games.find_unfinished(self.games.offer.key)
        if not found:
            self.games.offer = None
            raise DoubtError(_("That game is no longer there to resume."))
        self.games.open(with_own_bots(found.saved, self.lineup))
        self.games.current.autosave.path, self.games.offer = found.path, None
        self.games.match.is_started = True  # Resume was pressed, so Start need not be.

    def replace(self, viewer: Viewer, intent: protocol.ReplaceIntent) -> None:
        if intent["seat"] in viewer.seats:
            raise DoubtError(_("A human sits there."))
        self.games.replace(
            intent["seat"], setup_dialog.chosen_player(intent["player"], self.lineup)
        )


def with_own_bots(saved: SavedMatch, table: Lineup) -> SavedMatch:
    """A saved game has only the names of the user's own bots. This table may have the bots."""
    lineup, own = saved.lineup, setup_dialog.own_bots(table).values()
    for seat, player in enumerate(lineup.seats):
        if isinstance(player, MissingBot) and player.name.isidentifier():
            namesakes = [bot for bot in own if bots.name_of(bot) == player.name]
            lineup = lineup.seated(seat, namesakes[0]) if len(namesakes) == 1 else lineup
    return saved._replace(lineup=lineup)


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
