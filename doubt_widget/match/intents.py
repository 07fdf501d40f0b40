"""Carries out a browser's messages, as far as the viewer's role allows."""

from __future__ import annotations

import time
from collections.abc import Callable, Mapping
from contextlib import suppress
from typing import Any, TypeAlias, cast

from doubt_widget import probability
from doubt_widget.bots.game_loop import MAX_PLAYS, FailedBotError
from doubt_widget.engine import DoubtError, IllegalAction, Pass, Play
from doubt_widget.match import protocol, record
from doubt_widget.match.felt import latest_play
from doubt_widget.match.guesses import figure
from doubt_widget.match.notices import Notice
from doubt_widget.match.snapshot import may_step, turn
from doubt_widget.match.typed_json import checked, intent_types
from doubt_widget.match.viewer import Viewer
from doubt_widget.text import _, thousands

# It returns the fields that it adds to the reply, if any.
Handler: TypeAlias = Callable[[Viewer, Any], Mapping[str, Any] | None]

_UNREADABLE = "The table could not read a message from the browser"
_TYPES = intent_types(protocol.Intent)
_OWNERS = {"start", "step", "undo", "download", *intent_types(protocol.TableIntent)}
# These mean the same in any position, so a bot's move must not make them stale.
_TIMELESS = {
    "ping",
    "greet",
    "preview",
    "dismiss",
    "seek",
    "view_from",
    "open",
    "grade",
    "download",
}
_ANSWERS = {"doubt", "believe", "guess"}


def respond(viewer: Viewer, message: object, handlers: Mapping[str, Handler]) -> protocol.Reply:
    """Carry out a message unless it is malformed, forbidden, late or stale."""
    reply: Any = {"id": ""}
    try:
        envelope = checked(message, protocol.Envelope, _UNREADABLE)
        kind, reply["id"] = envelope["type"], envelope.get("id", "")
        if kind in _OWNERS and not viewer.is_owner:
            raise DoubtError(_("That is not yours to do at this table."))
        if kind not in handlers:
            raise DoubtError(f"{_UNREADABLE}: its type is unknown.")
        intent: Any = checked(message, _TYPES[kind], _UNREADABLE)
        # A bot's failure is not the sender's mistake, and the snapshot tells of it.
        with suppress(FailedBotError):
            reply |= _outdated(viewer, intent) or handlers[kind](viewer, intent) or {}
    except DoubtError as error:
        reply["error"] = str(error)
    return cast(protocol.Reply, reply)


def _outdated(viewer: Viewer, message: Mapping[str, Any]) -> Mapping[str, Any] | None:
    """An answer belongs to its claim. Any other intent belongs to its position."""
    kind, claim, game = message["type"], message.get("claim"), viewer.match.game
    is_now = message["position"] == viewer.position
    if kind in _TIMELESS:
        return None
    if claim is None or message["position"] < viewer.scene_began:
        return None if is_now else {"stale": True}
    is_on_top = game.claim is not None and claim == latest_play(game.events)[0]
    if kind not in _ANSWERS and is_on_top:
        return None if is_now else {"stale": True}
    if not is_now and _is_repeat(viewer, message):
        return {"stale": True}
    if is_on_top and game.phase == "doubt":
        return None
    return {"late": True, "error": _("Too late: that claim has already been settled.")}


def _is_repeat(viewer: Viewer, message: Mapping[str, Any]) -> bool:
    """Whether these seats gave this very answer before, as a double click does."""
    match, claim = viewer.match, message["claim"]
    if message["type"] == "guess" or not 0 <= claim < len(match.game.events):
        return False
    plays_since = sum(event.kind == "played" for event in match.game.events[claim:])
    answers = match.answers_to(len(match.history.plays) - plays_since)
    seats = [seat for seat in message.get("seats", viewer.seats) if seat in viewer.seats]
    given = [answers[seat] for seat in seats if seat in answers]
    is_awaited = plays_since == 1 and any(seat in viewer.deciding for seat in seats)
    # A play or a pass implies believing.
    return bool(given) and set(given) == {message["type"] == "doubt"} and not is_awaited


def _start(viewer: Viewer, intent: protocol.PlainIntent) -> None:
    viewer.match.is_started = True


def _step(viewer: Viewer, intent: protocol.StepIntent) -> None:
    match, plays = viewer.match, viewer.match.game.plays
    is_running = match.is_started and not match.settings.paused
    if not may_step(viewer) or not (is_running or intent.get("manual")):
        return
    match.step_visibly()
    if not match.people_in and plays != match.game.plays and not match.game.plays % MAX_PLAYS:
        match.settings.paused = True
        text = _("Paused after {plays} plays. These bots may never finish.")
        viewer.notice = Notice(text.format(plays=thousands(match.game.plays)))


def _turn(viewer: Viewer) -> protocol.Turn | None:
    if viewer.match.is_frozen:
        raise IllegalAction(_("The game is paused."))
    return turn(viewer)


def _play(viewer: Viewer, intent: protocol.PlayIntent | protocol.PassIntent) -> None:
    viewer.match.act(_offered_play(viewer, intent))
    viewer.match.skip_accepts()


def _offered_play(viewer: Viewer, intent: protocol.PlayIntent | protocol.PassIntent) -> Play | Pass:
    offered = _turn(viewer)
    if not (offered and offered["play"]):
        raise IllegalAction(_("You cannot play now."))
    if intent["type"] == "pass":
        return Pass()
    return Play(intent["cards"], intent.get("rank"), intent.get("count"))


def _risk(viewer: Viewer, intent: protocol.PlayIntent) -> Mapping[str, protocol.Risk]:
    _require_coach(viewer)
    play = _offered_play(viewer, intent)
    assert isinstance(play, Play)
    risk = probability.risk(viewer.view_to_decide(), play)
    return {"risk": {"doubted": figure(risk.doubted), "bluff": risk.is_bluff, "text": str(risk)}}


def _answer(viewer: Viewer, intent: protocol.AnswerIntent) -> None:
    match, offered, is_doubt = viewer.match, _turn(viewer), intent["type"] == "doubt"
    if not (offered and offered["doubt"]):
        raise IllegalAction(_("You cannot answer a claim now."))
    asked = offered["doubt"]["seats"]
    seats = intent.get("seats", asked[:1] if is_doubt else asked)
    if not seats or not set(seats) <= set(asked):
        raise IllegalAction(_("That seat is not being asked about a claim."))
    position = viewer.position
    # People at one screen all hear a doubt, so it ends the question for them.
    match.answer({seat: is_doubt and seat in seats for seat in (asked if is_doubt else seats)})
    if position == viewer.position:  # The answer is held until the others have given theirs.
        viewer.new_position()
        if viewer.seat in seats:
            viewer.veil()
    match.skip_accepts()


def _hint(viewer: Viewer, intent: protocol.PlainIntent) -> None:
    _require_coach(viewer)
    if viewer.is_veiled:
        raise DoubtError(_("A hint shows your cards. Look at your hand first."))
    viewer.show_hint()


def _require_coach(viewer: Viewer) -> None:
    if not viewer.may_ask_coach:
        raise DoubtError(_("The coach is off at this table."))


def _skip(viewer: Viewer, intent: protocol.SkipIntent) -> None:
    viewer.seek(viewer.match.history.visible_move(viewer.move, intent["by"]))


def _review(viewer: Viewer, intent: protocol.ReviewIntent) -> None:
    if not viewer.match.is_over:
        raise DoubtError(_("The review comes at the end of the game."))
    if "seat" in intent:
        viewer.view_from(intent["seat"])
    viewer.open_review()


def _grade(viewer: Viewer, intent: protocol.PlainIntent) -> None:
    if viewer.review:
        viewer.review.grade_one()


def _download(viewer: Viewer, intent: protocol.PlainIntent) -> Mapping[str, protocol.SavedFile]:
    name = f"{viewer.match.game.rules.name}-{time.strftime('%Y-%m-%d-%H%M')}.json"
    return {"file": {"name": name, "text": record.encode(viewer.match)}}


HANDLERS: Mapping[str, Handler] = {
    "start": _start,
    "step": _step,
    "play": _play,
    "pass": _play,
    "risk": _risk,
    "doubt": _answer,
    "believe": _answer,
    "guess": lambda viewer, intent: viewer.guess(intent["chance"]),
    "hint": _hint,
    "undo": lambda viewer, intent: viewer.match.undo(),
    "unveil": lambda viewer, intent: viewer.unveil(intent["seat"]),
    "veil": lambda viewer, intent: viewer.veil(),
    "view_from": lambda viewer, intent: viewer.view_from(intent["seat"]),
    "seek": lambda viewer, intent: viewer.seek(intent["move"]),
    "skip": _skip,
    "review": _review,
    "grade": _grade,
    "close_review": lambda viewer, intent: setattr(viewer, "review", None),
    "dismiss": lambda viewer, intent: setattr(viewer, "notice", None),
    "download": _download,
    "ping": lambda viewer, intent: None,
}
