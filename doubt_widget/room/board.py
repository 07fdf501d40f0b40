"""The projector's board: what it shows, and the teacher's orders from it."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from doubt_widget.engine import PRESETS, DoubtError
from doubt_widget.match import snapshot
from doubt_widget.match.protocol import Choice
from doubt_widget.match.typed_json import checked, checked_intent
from doubt_widget.room import protocol
from doubt_widget.room.invitation import invitation
from doubt_widget.room.options import RoundSettings
from doubt_widget.room.players import Player
from doubt_widget.room.state import RoomState
from doubt_widget.room.tables import RoundTable
from doubt_widget.text import _, language, listed

SECONDS_BEFORE_ADVICE = 45
CURRENT = "current"  # The key of rules that are no preset.
_UNREADABLE = "The board could not read a message from the browser"


class Board:
    """Every board of a room shows the same, so the teacher's can steer the projector's."""

    def __init__(self, state: RoomState) -> None:
        self.state = state
        self.watchers: list[Callable[[protocol.Board], None]] = []
        self._opened = state.clock()
        self._enlarged: RoundTable | None = None
        self._invitation = self._invite(needs_advice=False)

    def watch(self, watcher: Callable[[protocol.Board], None]) -> None:
        self.watchers.append(watcher)
        watcher(self.shown())

    def redraw(self) -> None:
        if self.state.is_board_stale and self.watchers:
            self.state.is_board_stale = False
            shown = self.shown()
            for watcher in tuple(self.watchers):
                watcher(shown)

    def check_invitation(self) -> None:
        """The computer may have joined another network, or nobody may be getting through."""
        state = self.state
        is_slow = not state.players and state.clock() - self._opened > SECONDS_BEFORE_ADVICE
        latest = self._invite(needs_advice=is_slow)
        if latest != self._invitation:
            self._invitation = latest
            state.redraw()

    def _invite(self, *, needs_advice: bool) -> protocol.Invitation:
        with language(self.state.options.language):
            return invitation(self.state.options, needs_advice=needs_advice)

    def shown(self) -> protocol.Board:
        with language(self.state.options.language):
            return self._shown()

    def _shown(self) -> protocol.Board:
        state, options = self.state, self.state.options
        members, enlarged = state.members, self._enlarged_table()
        present = sum(map(state.presence.is_connected, members))
        names = {player.id: self._name(player) for player in members}
        return {
            "language": options.language,
            "invitation": self._invitation,
            "players": [self.player(player) for player in members],
            "locked": options.locked,
            "hide_names": options.hide_names,
            "paused": options.paused,
            "xray": bool(enlarged and enlarged["state"]["xray"]),
            "closed": options.closed,
            "rehearsal": any(player.simulated for player in members),
            "warning": state.warning,
            "rounds": state.rounds,
            "round": self._round(),
            "enlarged": enlarged,
            "quiz": state.quiz.on_board(names, present) if state.quiz else None,
            "choices": _choices(options.settings),
            "presets": _presets(options.settings),
        }

    def _name(self, player: Player) -> str:
        return player.alias if self.state.options.hide_names or player.removed else player.name

    def _names_at(self, table: RoundTable) -> tuple[str, ...]:
        seats = zip(table.players, table.match.names, strict=True)
        return tuple(self._name(player) if player else name for player, name in seats)

    def player(self, player: Player) -> protocol.BoardPlayer:
        state, table = self.state, self.state.table_of.get(player.id)
        return {
            "id": player.id,
            "name": self._name(player),
            "connected": state.presence.is_connected(player),
            "away": state.presence.is_away(player),
            "freed": player.is_freed,
            "simulated": player.simulated,
            "table": table.number if table else None,
            "wins": state.wins[player.id],
        }

    def _round(self) -> protocol.BoardRound | None:
        state = self.state
        if state.round is None or state.quiz:
            return None
        settings = state.round.settings
        title = {
            (False, False): _("Round {number}: {rules}"),
            (True, False): _("Round {number}: {rules}, with the coach"),
            (False, True): _("Round {number}: {rules}, guessing first"),
            (True, True): _("Round {number}: {rules}, guessing first, with the coach"),
        }[settings.coach, settings.guess_first]
        return {
            "number": state.round.number,
            "title": title.format(number=state.round.number, rules=settings.rules.title),
            "playing": state.is_playing,
            "seconds": int(state.round_seconds),
            "tables": [self._table(table) for table in state.tables],
        }

    def _table(self, table: RoundTable) -> protocol.BoardTable:
        match, names = table.match, self._names_at(table)
        # Where a count may be a lie, the true sizes would give a bluff away.
        sizes = match.game.shown_sizes
        awaited = match.waiting_for() if table.is_playing else []
        return {
            "number": table.number,
            "seats": [
                {
                    "name": names[seat],
                    "player": player.id if player else None,
                    "size": sizes[seat],
                    "awaited": seat in awaited,
                    "absent": seat in match.absent,
                }
                for seat, player in enumerate(table.players)
            ],
            "plays": match.game.plays,
            "pile": match.game.view(0).pile_size,
            "finished": not table.is_playing,
            "status": _status(table, names, awaited),
        }

    def _enlarged_table(self) -> protocol.Enlarged | None:
        table = self._enlarged
        if table is None or table not in self.state.tables or self.state.quiz:
            self._enlarged = None
            return None
        viewer = table.onlooker
        viewer.settings.language, viewer.aliases = (
            self.state.options.language,
            self._names_at(table),
        )
        return {"key": table.key, "number": table.number, "state": snapshot(viewer)}

    def respond(self, message: object) -> protocol.BoardReply:
        reply: protocol.BoardReply = {"type": "reply", "id": ""}
        try:
            reply["id"] = checked(message, protocol.BoardMessage, _UNREADABLE).get("id", "")
            intent = checked_intent(message, protocol.BoardIntent, _UNREADABLE)
            if self.state.options.closed:
                raise DoubtError(_("This room has closed."))
            with language(self.state.options.language):
                self._carry_out(intent)
        except DoubtError as error:
            reply["error"] = str(error)
        return reply

    def _carry_out(self, intent: protocol.BoardIntent) -> None:
        state = self.state
        match intent["type"]:
            case "start":
                self._start(intent)
            case "pause" | "resume":
                state.pause(intent["type"] == "pause")
            case "end":
                state.end()
            case "quiz":
                if not state.quiz:
                    state.start_quiz(max((quiz.seed for quiz in state.quizzes), default=0) + 1)
            case "next":
                state.next_stage(intent["step"])
            case "lock":
                state.configure(locked=intent["on"])
            case "hide_names":
                state.configure(hide_names=intent["on"])
                self._look_afresh()
            case "xray":
                if self._enlarged is None:
                    raise DoubtError(_("Enlarge a table first."))
                self._enlarged.onlooker.settings.xray = intent["on"]
                self._look_afresh()
            case "remove":
                state.remove(self._member(intent["player"]))
            case "free":
                state.free(self._member(intent["player"]))
            case "rename":
                state.rename(self._member(intent["player"]), intent["name"])
            case "enlarge":
                self._enlarge(intent["table"])
            case "address":
                if intent["host"] not in (each["host"] for each in self._invitation["addresses"]):
                    raise DoubtError(_("This computer does not have that address."))
                state.configure(address=intent["host"])
                self.check_invitation()

    def _start(self, intent: protocol.StartRound) -> None:
        state, settings = self.state, self.state.options.settings
        if intent["rounds"] != state.rounds:
            return
        chosen: dict[str, Any] = {**intent.get("choices", {})}
        if chosen.get("rules") == CURRENT:
            del chosen["rules"]
        state.start(replace(settings, **chosen))

    def _member(self, number: int) -> Player:
        player = self.state.players.get(number)
        if player is None or player.removed:
            raise DoubtError(_("That player is not in the room."))
        return player

    def _enlarge(self, number: int | None) -> None:
        table = next((table for table in self.state.tables if table.number == number), None)
        if table is None and number is not None:
            raise DoubtError(_("There is no such table in this round."))
        if table:
            table.onlooker.settings.xray = False
        self._enlarged = table
        self._look_afresh()

    def _look_afresh(self) -> None:
        if self._enlarged:
            self._enlarged.onlooker.new_position(is_jump=True)
        self.state.redraw()


def _status(table: RoundTable, names: tuple[str, ...], awaited: list[int]) -> str:
    game = table.match.game
    if game.actor is None and game.winner is not None:
        is_persons = table.stored.winner or not table.players[game.winner]
        text = _("{name} wins") if is_persons else _("A stand-in wins for {name}")
        return text.format(name=names[game.winner])
    if game.actor is None or table.is_stopped:
        return _("Stopped")
    waiting = [names[seat] for seat in awaited or [game.actor]]
    return _("Waiting for {names}").format(names=listed(waiting, "and"))


def _choices(settings: RoundSettings) -> protocol.RoundChoices:
    rules = settings.rules
    return {
        "rules": rules.name if rules in PRESETS.values() else CURRENT,
        "table_size": settings.table_size,
        "hand_size": settings.hand_size,
        "coach": settings.coach,
        "guess_first": settings.guess_first,
    }


def _presets(settings: RoundSettings) -> list[Choice]:
    offered = {**PRESETS, _choices(settings)["rules"]: settings.rules}
    return [{"key": key, "title": rules.title, "text": ""} for key, rules in offered.items()]
