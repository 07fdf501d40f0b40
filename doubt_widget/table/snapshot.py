"""The whole of what is on screen, as JSON. Its shape is `Snapshot` in js/src/protocol.ts."""

from __future__ import annotations

from functools import lru_cache

from doubt_widget import bots
from doubt_widget.engine import Rules
from doubt_widget.table import prompts, story
from doubt_widget.table.callbacks import Notice
from doubt_widget.table.coach import Coach, hint_panel
from doubt_widget.table.controller import Controller
from doubt_widget.table.guesses import guess_panel
from doubt_widget.table.screen import Sight
from doubt_widget.table.story import Json
from doubt_widget.table.timeline import timeline


def snapshot(table: Controller, coach: Coach) -> Json:
    sight = table.screen.sight()
    view, turn = sight.view, prompts.turn(table, sight)
    return {
        "position": table.position,
        "scene": table.scene,
        "phase": view.phase,
        "seat": view.seat,
        "actor": view.actor,
        "status": prompts.status(table, sight),
        "watching": not table.sitting.humans,
        "xray": sight.hands is not None,
        **_felt(table, sight),
        "rules": _rules(view.rules, view.players),
        "intro": prompts.intro(table),
        "turn": turn,
        "step": prompts.step(table, sight),
        "curtain": _curtain(table),
        **_teaching(table, sight, coach),
        "failure": _failure(table),
        "notice": table.notice and table.notice.shown(table.settings.xray),
        "can": prompts.abilities(table, turn),
    }


def _felt(table: Controller, sight: Sight) -> Json:
    view, turns, reveal = sight.view, story.on_the_pile(sight), story.reveal(sight)
    seats = story.seats(sight, turns, reveal["doubters"] if reveal and reveal["fresh"] else ())
    players, dealer = table.sitting.lineup.seats, table.sitting.game.dealer
    result = None
    if view.winner is not None:
        text = prompts.result_text(sight)
        result = {"winner": view.winner, "text": text, "you": view.winner == sight.you}
    return {
        "seats": [
            {**shown, "player": bots.name_of(players[seat]), "dealer": seat == dealer}
            for seat, shown in enumerate(seats)
        ],
        "hand": None if sight.veiled else story.texts(view.hand),
        "picked_up": story.picked_up(sight),
        "pile": story.pile(sight, turns),
        "claim": story.claim(sight),
        "headline": prompts.headline(sight),
        "reveal": reveal,
        "log": story.log(sight),
        "result": result,
    }


def _teaching(table: Controller, sight: Sight, coach: Coach) -> Json:
    settings, sitting, screen = table.settings, table.sitting, table.screen
    is_over, review = sitting.game.phase == "over", table.stage.review
    shown: Json = dict.fromkeys(("coach", "guess", "hint", "timeline", "review"))
    if settings.coach:
        may_advise = not (settings.guess_first and table.claim_to_guess())
        blank: Json = {"claim": None, "grid": None, "upcoming": []}
        shown["coach"] = blank if sight.veiled else coach.panel(sight.view, may_advise)
    if settings.guess_first:
        asking = prompts.is_guess_awaited(table)
        shown["guess"] = guess_panel(table.guesses_on_screen(), asking, is_over)
    owner = None if sight.veiled else sight.view.seat
    if table.hinted and owner == sight.view.actor:
        shown["hint"] = hint_panel(table.hinted, sight.view)
    if is_over or sitting.loaded or screen.replaying or review:
        shown["timeline"] = timeline(sitting.chronicle, screen.move, sight)
    if review and (is_over or owner == review.seat):
        shown["review"] = review.panel(screen.move, sight)
    return shown


def _rules(rules: Rules, players: int) -> Json:
    title, sections = _described(rules, players)
    return {"name": title, "help": [{"heading": head, "text": text} for head, text in sections]}


@lru_cache(maxsize=16)
def _described(rules: Rules, players: int) -> tuple[str, list[tuple[str, str]]]:
    return rules.title, rules.describe(players)


def _curtain(table: Controller) -> Json | None:
    seat = table.screen.curtain()
    if seat is None:
        return None
    name = table.sitting.names[seat]
    return {"seat": seat, "text": f"Pass the screen to {name}. Everyone else, look away."}


def _failure(table: Controller) -> Json | None:
    if table.sitting.failure is None:
        return None
    seat, error = table.sitting.failure
    text = f"The bot “{error.bot}”, playing for {table.sitting.names[seat]}, {error.reason}"
    return {"seat": seat, **Notice(text, error.traceback).shown(table.settings.xray)}
