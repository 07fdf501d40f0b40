"""All that is on a player's phone, as JSON, in the language that is in force."""

from __future__ import annotations

from typing import cast

from doubt_widget.match import Settings, snapshot
from doubt_widget.match.guesses import figure
from doubt_widget.match.protocol import Settings as SentSettings
from doubt_widget.room import protocol, slides
from doubt_widget.room.players import Player
from doubt_widget.room.practice import Practice, Practices
from doubt_widget.room.state import RoomState
from doubt_widget.room.stored import Prediction
from doubt_widget.room.tables import RoundTable
from doubt_widget.text import _, language


def screen(state: RoomState, player: Player, practices: Practices) -> protocol.Screen:
    """A player's whole screen. A practice game is shown in place of their table."""
    table, options = state.table_of(player.id), state.options
    shown: protocol.PhoneTable | None = None
    if practice := practices.of(player.id):
        shown = _practice_table(practice)
    elif table and not table.is_stopped:
        shown = _table(state, table, player)
    left = state.round.seconds_left if state.round and state.is_playing else None
    return {
        "type": "screen",
        "name": player.name,
        "wins": state.roster.wins[player.id],
        "round": state.rounds,
        "round_seconds_left": None if left is None else round(left, 1),
        "note": "" if state.quiz else _note(state, table, player),
        "alias": _alias(state, player) if options.hide_names else None,
        "paused": options.paused,
        "away": bool(table and table.is_playing and state.presence.is_away(player)),
        "finished": options.showing is not None and options.showing.kind == "finish",
        "trouble": None,
        "table": shown,
        "quiz": state.quiz.on_phone(player.id) if state.quiz else None,
        "prediction": _prediction(state, player),
        "practice": practices.offer(player.id),
        "friends": None,
    }


def _alias(state: RoomState, player: Player) -> str:
    with language(state.options.language):
        on_the_board = player.alias
    return _("On the board you are {alias}.").format(alias=on_the_board)


def _note(state: RoomState, table: RoundTable | None, player: Player) -> str:
    """What happens next, for a phone in the lobby or at a table whose game is over."""
    is_for_friends = state.options.is_for_friends
    may_deal = state.round is not None and state.round.may_deal
    showing = state.options.showing
    if showing and showing.kind == "finish":
        return _("The lesson is over. Thank you for playing!")
    if showing and showing.kind == "slide":
        return _("Look at the board.")
    if table is None and is_for_friends:
        return _("A game is on. You will be dealt into the next.") if state.is_playing else ""
    if table is None and may_deal:
        return _("A round is being played. You will have a table in a few seconds.")
    if table is None and state.is_playing:
        return _("This round is nearly over. You will have a seat in the next one.")
    if table is None and state.roster.games[player.id]:
        return _("Wait for the next round")
    if table is None:
        return _("You are in. Wait for the teacher to start.")
    if table.is_stopped:
        ending = _("The game was stopped.") if is_for_friends else _("The round is over.")
        return f"{ending} {table.outcome(table.names())}."
    if table.is_playing or is_for_friends:
        return ""
    return _("A new game starts in a moment") if state.deals_again else _("Wait for the next round")


def _table(state: RoomState, table: RoundTable, player: Player) -> protocol.PhoneTable:
    """A player's table as they see it, and their lot if half the class has the coach."""
    viewer = table.viewers[player.id]
    is_by_lot = state.round is not None and state.round.settings.coach == "half"
    with table.with_own_cache():
        shown = snapshot(viewer)
    return {
        "key": table.key,
        "number": table.number,
        "lot": _lot(viewer.settings.coach) if is_by_lot else None,
        "settings": _sent(viewer.settings),
        "state": shown,
    }


def _lot(has_coach: bool) -> str:
    if has_coach:
        return _("By lot, you have the coach this round. Hide your screen.")
    return _("By lot, you play this round without the coach.")


def _practice_table(practice: Practice) -> protocol.PhoneTable:
    return {
        "key": practice.key,
        "number": None,
        "lot": None,
        "settings": _sent(practice.settings),
        "state": practice.table.snapshot(),
    }


def _sent(settings: Settings) -> SentSettings:
    sent = {name: getattr(settings, name) for name in SentSettings.__annotations__}
    return cast(SentSettings, sent)


def _prediction(state: RoomState, player: Player) -> protocol.PhonePrediction | None:
    """The question asked before a slide, with the player's answer. None if none is asked."""
    showing = state.options.showing
    if showing is None or showing.kind != "guess":
        return None
    made = state.predictions.get(Prediction(showing.slide, state.rounds, player.id))
    return {
        "slide": showing.slide,
        "question": _(slides.QUESTIONS[showing.slide]),
        "yours": None if made is None else figure(made),
    }
