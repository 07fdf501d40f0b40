"""Builds the board's state as JSON, worded in the current language."""

from __future__ import annotations

from doubt_widget.engine import PRESETS, Rules
from doubt_widget.match import snapshot
from doubt_widget.match.deal_notes import endless_warning
from doubt_widget.match.protocol import Choice
from doubt_widget.room import board_protocol as protocol
from doubt_widget.room import lesson, slides
from doubt_widget.room.options import RoundSettings
from doubt_widget.room.players import Player
from doubt_widget.room.round import Round
from doubt_widget.room.state import RoomState
from doubt_widget.room.tables import RoundTable
from doubt_widget.text import _, listed

# The keys of rules that are no preset: the room's own, and those that the board has made.
CURRENT, CHANGED = "current", "changed"


def screen(
    state: RoomState,
    *,
    hosting: protocol.Hosting,
    warning: str | None,
    asking: list[int],
    enlarged: RoundTable | None,
    slide: str | None,
) -> protocol.Board:
    """All that the board shows. `asking` is the players whose seats someone has asked for."""
    options, roster, played = state.options, state.roster, state.shown_round
    names = {
        number: player.shown_name(options.hide_names) for number, player in roster.players.items()
    }
    gone = [player for player in roster.players.values() if not player.is_member]
    return {
        **hosting,
        "room": options.id,
        "language": options.language,
        "players": [
            row_of(state, player) | {"name": names[player.id]} for player in roster.members
        ],
        "gone": [{"id": p.id, "name": names[p.id], "erased": not p.name} for p in gone],
        "requests": [{"id": player, "name": names[player]} for player in asking],
        "locked": options.locked,
        "hide_names": options.hide_names,
        "paused": options.paused,
        "xray": bool(enlarged and enlarged.onlooker.settings.xray),
        "closed": options.closed,
        "rehearsal": any(player.simulated for player in roster.members),
        "warning": warning,
        "rounds": state.rounds,
        "round": _round(state, played) if played else None,
        "enlarged": _enlarged(state, enlarged) if enlarged else None,
        "quiz": state.quiz.on_board(names, len(roster.present)) if state.quiz else None,
        "may_show_scores": state.may_show_scores,
        "plan": lesson.on_board(state),
        "showing": _showing(state, slide),
        "slides": [
            {"key": key, "title": _(title), "has_question": key in slides.QUESTIONS}
            for key, title in slides.TITLES.items()
        ],
        "choices": _choices(state),
        "presets": _presets(state),
        "endless": _endless(state.draft or options.settings),
    }


def offered_rules(state: RoomState) -> dict[str, Rules]:
    """The rules in the board's Game menu, by their keys."""
    offered = dict(PRESETS)
    for key, settings in ((CURRENT, state.options.settings), (CHANGED, state.draft)):
        if settings and settings.rules not in offered.values():
            offered[key] = settings.rules
    return offered


def row_of(state: RoomState, player: Player) -> protocol.BoardPlayer:
    """A player's row of the roster, with their real name even while names are hidden."""
    table = state.round.table_of.get(player.id) if state.round else None
    return {
        "id": player.id,
        "name": player.name,
        "connected": state.presence.is_connected(player),
        "away": state.presence.is_away(player),
        "freed": player.is_freed,
        "simulated": player.simulated,
        "table": table.number if table else None,
        "wins": state.roster.wins[player.id],
    }


def _round(state: RoomState, played: Round) -> protocol.BoardRound:
    """The round as the board shows it: its title, its time and its tables."""
    settings, left = played.settings, played.seconds_left
    extras = [
        *([_("guessing first")] if settings.guess_first else []),
        *([_("with the coach for half")] if settings.coach == "half" else []),
        *([_("with the coach")] if settings.coach is True else []),
    ]
    title = _("Round {number}: {rules}").format(number=played.number, rules=settings.rules.title)
    return {
        "number": played.number,
        "title": ", ".join([title, *extras]),
        "playing": played.is_playing,
        "seconds": int(played.seconds),
        "seconds_left": None if left is None else round(left),
        "tables": [_table(table, state.options.hide_names) for table in played.tables],
    }


def _table(table: RoundTable, hides_names: bool) -> protocol.BoardTable:
    """A table's summary on the board: its seats, its pile, and who is awaited or has won."""
    match, names = table.match, table.names(hidden=hides_names)
    sizes = match.game.shown_sizes  # Where a count may be a lie, the true ones would give it away.
    awaited = match.waiting_for() if table.is_playing else []
    waiting = listed([names[seat] for seat in awaited or [match.game.actor or 0]], "and")
    status = _("Waiting for {names}").format(names=waiting)
    return {
        "number": table.number,
        "seats": [
            {
                "name": names[seat],
                "player": player,
                "size": sizes[seat],
                "awaited": seat in awaited,
                "absent": seat in match.absent,
            }
            for seat, player in enumerate(table.stored.players)
        ],
        "plays": match.game.plays,
        "pile": match.game.view(0).pile_size,
        "finished": not table.is_playing,
        "status": status if table.is_playing else table.outcome(names, is_short=True),
    }


def _enlarged(state: RoomState, table: RoundTable) -> protocol.Enlarged:
    viewer = table.onlooker
    viewer.settings.language = state.options.language
    viewer.aliases = table.names(hidden=state.options.hide_names)
    return {"key": table.key, "number": table.number, "state": snapshot(viewer)}


def _showing(state: RoomState, html: str | None) -> protocol.Showing | None:
    """The slide, question or finish that is up, and how many have answered. None if none is."""
    if state.options.showing is None:
        return None
    kind, slide = state.options.showing
    answered = sum(key[:2] == (slide, state.rounds) for key in state.predictions)
    return {
        "kind": kind,
        "slide": slide,
        "html": html,
        "question": _(slides.QUESTIONS[slide]) if kind == "guess" else None,
        "answered": answered,
        "present": max(answered, len(state.roster.present)),
    }


def _choices(state: RoomState) -> protocol.RoundChoices:
    """The settings in the board's form for the next round: the draft, if there is one."""
    settings = state.draft or state.options.settings
    return {
        "rules": next(k for k, rules in offered_rules(state).items() if rules == settings.rules),
        "table_size": settings.table_size,
        "hand_size": settings.hand_size,
        "coach": settings.coach,
        "guess_first": settings.guess_first,
        "minutes": settings.minutes,
    }


def _presets(state: RoomState) -> list[Choice]:
    titles = {key: rules.title for key, rules in offered_rules(state).items()}
    if titles.get(CHANGED, "") == titles.get(CURRENT):
        titles[CHANGED] = _("{game}, changed").format(game=titles[CHANGED])
    return [{"key": key, "title": title, "text": ""} for key, title in titles.items()]


def _endless(settings: RoundSettings) -> protocol.EndlessWarning | None:
    """A warning that such a round may never end, with rules that mend it, or None."""
    warning = endless_warning(settings.rules, settings.table_size, settings.hand_size)
    if warning is None:
        return None
    mended = settings.rules.with_house_rules(warning["mend"]["key"])
    return {"text": warning["text"], "mend": warning["mend"], "rules": mended.options()}
