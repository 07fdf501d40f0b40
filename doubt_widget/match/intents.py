"""Carries out a browser's messages, as far as the viewer's role allows."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from contextlib import suppress
from typing import Any, TypeAlias, cast

from doubt_widget import probability
from doubt_widget.bots.game_loop import FailedBotError
from doubt_widget.engine import DoubtError, IllegalAction, Pass, Play
from doubt_widget.match import protocol
from doubt_widget.match.felt import latest_play
from doubt_widget.match.guesses import figure
from doubt_widget.match.snapshot import has_timeline, may_hint, turn
from doubt_widget.match.typed_json import checked, checked_intent, intent_types
from doubt_widget.match.viewer import Viewer
from doubt_widget.text import _, language

# It returns the fields that it adds to the reply, if any.
Handler: TypeAlias = Callable[[Viewer, protocol.Intent], Mapping[str, Any] | None]

_UNREADABLE = "The table could not read a message from the browser"
_OWNERS = intent_types(protocol.SeriesIntent)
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
    "record",
    "save_record",
    "open_record",
    "erase_record",
}
_ANSWERS = {"doubt", "believe", "guess"}


def handle(viewer: Viewer, message: object, handler: Handler | None = None) -> protocol.Reply:
    """Carry out a browser's message, unless it is malformed, forbidden, late or stale.

    A series gives its own `handler`, which also takes the intents that only an owner may send.
    """
    reply: Any = {"id": ""}
    handler = handler or carry_out
    try:
        # A bot's failure is not the sender's mistake, and the snapshot tells of it.
        with language(viewer.language), suppress(FailedBotError):
            envelope = checked(message, protocol.Envelope, _UNREADABLE)
            reply["id"] = envelope.get("id", "")
            _require(viewer.is_owner or envelope["type"] not in _OWNERS)
            intent = checked_intent(message, protocol.Intent, _UNREADABLE)
            reply |= _outdated(viewer, envelope | intent) or handler(viewer, intent) or {}
    except DoubtError as error:
        reply["error"] = str(error)
    return cast(protocol.Reply, reply)


def carry_out(viewer: Viewer, intent: protocol.Intent) -> Mapping[str, Any] | None:
    """The handler of the intents that stay within one match."""
    match intent["type"]:
        case "play" | "pass":
            viewer.match.act(_offered_play(viewer, intent))
            viewer.match.skip_accepts()
        case "risk":
            return {"risk": _risk(viewer, intent)}
        case "doubt" | "believe":
            _answer(viewer, intent)
        case "guess":
            _require(viewer.is_owner or (viewer.is_guess_awaited() and not viewer.match.is_frozen))
            viewer.guess(intent["chance"])
        case "hint":
            _require_coach(viewer)
            if viewer.is_veiled:
                raise DoubtError(_("A hint shows your cards. Look at your hand first."))
            if viewer.is_guess_awaited():
                raise DoubtError(_("Make your guess first."))
            viewer.view_to_decide()  # For its refusal, which says more than the next.
            _require(may_hint(viewer))
            viewer.hint()
        case "unveil":
            viewer.unveil(intent["seat"])
        case "veil":
            viewer.veil()
        case "view_from":
            viewer.view_from(intent["seat"])
        case "seek" | "skip" if not (viewer.is_owner or has_timeline(viewer)):
            _require(False)
        case "seek":
            viewer.seek(intent["move"])
        case "skip":
            viewer.seek(viewer.match.history.visible_move(viewer.move, intent["by"]))
        case "review":
            if not viewer.match.is_over:
                raise DoubtError(_("The review comes at the end of the game."))
            if "seat" in intent:
                viewer.view_from(intent["seat"])
            viewer.open_review()
        case "grade" if viewer.review:
            viewer.review.grade_one()
        case "close_review":
            viewer.close_review()
        case "dismiss":
            viewer.notice = None
    return None


def _outdated(viewer: Viewer, message: Mapping[str, Any]) -> Mapping[str, Any] | None:
    """The reply to a message that came too late to be carried out, or else None.

    An answer is for its claim, and any other intent is for its position.
    """
    kind, claim, game = message["type"], message.get("claim"), viewer.match.game
    if kind in _TIMELESS:
        return None
    is_now = message["position"] == viewer.position
    is_by_position = claim is None or message["position"] < viewer.scene_began
    is_on_top = game.claim is not None and claim == latest_play(game.events)[0]
    if is_by_position or (is_on_top and kind not in _ANSWERS):
        return None if is_now else {"stale": True}
    if _is_repeat(viewer, message):
        return {"stale": True}
    if is_on_top and game.phase == "doubt":
        return None
    return {"late": True, "error": _("Too late: that claim has already been settled.")}


def _is_repeat(viewer: Viewer, message: Mapping[str, Any]) -> bool:
    """Whether these seats gave this very answer, or a guess, before, as a double click does."""
    match, claim = viewer.match, message["claim"]
    if not 0 <= claim < len(match.game.events):
        return False
    plays_since = sum(event.kind == "played" for event in match.game.events[claim:])
    play = len(match.history.plays) - plays_since
    if message["type"] == "guess":
        has_guessed = any(guessed == play for guessed, _seat in match.guesses)
        is_own = viewer.is_owner or (play, viewer.seat) in match.guesses
        return has_guessed and is_own and not (plays_since == 1 and viewer.may_guess())
    answers = {seat: made for seat, made in match.answers_to(play).items() if made.by == "person"}
    seats = [seat for seat in message.get("seats", viewer.seats) if seat in viewer.seats]
    given = [answers[seat].kind == "doubt" for seat in seats if seat in answers]
    is_open = plays_since == 1 and match.game.phase == "doubt"
    is_awaited = is_open and any(seat in viewer.deciding for seat in seats)
    # A play or a pass implies believing.
    return bool(given) and set(given) == {message["type"] == "doubt"} and not is_awaited


def _turn(viewer: Viewer) -> protocol.Turn | None:
    if viewer.match.is_frozen:
        raise IllegalAction(_("The game is paused."))
    return turn(viewer)


def _offered_play(viewer: Viewer, intent: protocol.PlayIntent | protocol.PassIntent) -> Play | Pass:
    """The play or pass that an intent asks for. Raises if the viewer cannot play now."""
    offered = _turn(viewer)
    if not (offered and offered["play"]):
        raise IllegalAction(_("You cannot play now."))
    if intent["type"] == "pass":
        return Pass()
    return Play(intent["cards"], intent.get("rank"), intent.get("count"))


def _risk(viewer: Viewer, intent: protocol.PlayIntent) -> protocol.Risk:
    """The coach's chance that a play would be doubted. The play is not made."""
    _require_coach(viewer)
    play = _offered_play(viewer, intent)
    assert isinstance(play, Play)
    risk = probability.risk(viewer.view_to_decide(), play)
    return {"doubted": figure(risk.doubted), "bluff": risk.is_bluff, "text": str(risk)}


def _answer(viewer: Viewer, intent: protocol.AnswerIntent) -> None:
    """Doubt or believe for the viewer's seats. The answer may be held until others give theirs."""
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


def _require(is_allowed: bool) -> None:
    if not is_allowed:
        raise DoubtError(_("That is not yours to do at this table."))


def _require_coach(viewer: Viewer) -> None:
    if not viewer.may_ask_coach:
        raise DoubtError(_("The coach is off at this table."))
