"""All that is on one screen, as JSON. Cards reach it only through `viewer.visible()`."""

from __future__ import annotations

from collections.abc import Sequence
from functools import lru_cache

from doubt_widget import bots
from doubt_widget.engine import Rules, matching_cards, rules_text
from doubt_widget.match import felt, protocol, status_lines, timeline_panel
from doubt_widget.match.coach import coach_panel, hint_panel
from doubt_widget.match.decisions import taken_over
from doubt_widget.match.guesses import GuessRow, guess_panel
from doubt_widget.match.habits import habit_panels
from doubt_widget.match.notices import failure_notice
from doubt_widget.match.stand_ins import done_for
from doubt_widget.match.viewer import Viewer, Visible
from doubt_widget.text import _, language, ngettext


def snapshot(viewer: Viewer, earlier_guesses: Sequence[GuessRow] = ()) -> protocol.Snapshot:
    """The viewer's screen, in its language. Its score of guesses includes `earlier_guesses`."""
    with language(viewer.language):
        return _snapshot(viewer, earlier_guesses)


def _snapshot(viewer: Viewer, earlier_guesses: Sequence[GuessRow]) -> protocol.Snapshot:
    match, visible = viewer.match, viewer.visible()
    view, reveal, offered = visible.view, felt.reveal(visible), turn(viewer)
    title, sections = _rules_text(
        view.rules, view.players, match.history.is_short_deal, viewer.language
    )
    hint = viewer.shown_hint()
    return {
        "position": viewer.position,
        "scene": viewer.scene,
        "phase": view.phase,
        "finished": match.is_over,
        "seat": view.seat,
        "seats": felt.seats(match, visible, reveal),
        "actor": _lit_seat(viewer, visible),
        "status": status_lines.status(viewer, visible),
        "watching": not match.humans,
        "out": bool(viewer.seats) and set(viewer.seats) <= set(view.order.out),
        "hand": None if visible.is_veiled else felt.texts(view.hand),
        "picked_up": felt.picked_up(visible),
        "pile": felt.pile(visible),
        "discards": felt.discards(visible),
        "news": felt.news(visible),
        "claim": felt.claim(visible),
        "headline": status_lines.headline(visible),
        "reveal": reveal,
        "log": felt.log(visible),
        "result": _result(viewer, visible),
        "score": None,
        "climb": None,
        "habits": habit_panels(viewer),
        "rules": {
            "name": title,
            "help": [{"heading": heading, "text": text} for heading, text in sections],
        },
        "intro": _intro(viewer),
        "guide": None,
        "turn": offered,
        "step": {"beats": match.beats} if may_step(viewer) and match.is_started else None,
        "seconds_left": match.seconds_left,
        "done_for_you": _done_for_you(viewer, visible),
        "curtain": _curtain(viewer),
        "xray": viewer.has_xray,
        "coach": coach_panel(viewer, visible) if viewer.settings.coach else None,
        "guess": _guessing(viewer, earlier_guesses),
        "hint": hint_panel(hint, view) if hint else None,
        "timeline": timeline_panel.timeline(viewer, visible) if has_timeline(viewer) else None,
        "review": _review(viewer, visible),
        "failure": _failure(viewer),
        "notice": viewer.notice.shown(viewer.has_xray) if viewer.notice else None,
        "resume": None,
        "autosaved": False,
        "can": _abilities(viewer),
    }


@lru_cache(maxsize=64)
def _rules_text(
    rules: Rules, players: int, is_short_deal: bool, language: str
) -> tuple[str, list[tuple[str, str]]]:
    sections = rules_text.how_to_play(rules.options(), rules.pack(players).decks, is_short_deal)
    return rules.title, list(sections.values())


def turn(viewer: Viewer) -> protocol.Turn | None:
    """What the people at this screen may do now."""
    if viewer.match.is_frozen or not viewer.deciding:
        return None
    if viewer.curtain() is not None or viewer.is_guess_awaited():
        return None
    return {"play": _play_options(viewer), "doubt": _doubt_options(viewer)}


def has_timeline(viewer: Viewer) -> bool:
    """Whether the screen offers to look back. Where others wait, it does so only at the end."""
    is_wanted = viewer.found_under_way or viewer.is_replaying or viewer.review is not None
    return viewer.match.is_over or (viewer.is_owner and is_wanted)


def may_hint(viewer: Viewer) -> bool:
    return viewer.may_ask_coach and not viewer.is_veiled and turn(viewer) is not None


def _lit_seat(viewer: Viewer, visible: Visible) -> int | None:
    """The seat to light up. Of several people who answer at once, that is only the screen's own."""
    asked = [] if viewer.is_owner or viewer.is_replaying else viewer.match.people_asked()
    if not asked or viewer.match.is_bot_to_move:
        return visible.view.actor
    return asked[0] if len(asked) == 1 else next(iter(viewer.deciding), None)


def _done_for_you(viewer: Viewer, visible: Visible) -> protocol.DoneForYou | None:
    is_own_hand = visible.you == visible.view.seat and not viewer.is_replaying
    return done_for(viewer.match, visible.view.seat, visible.events) if is_own_hand else None


def may_step(viewer: Viewer) -> bool:
    """Whether a bot is waiting for this screen's browser, which keeps the time."""
    match = viewer.match
    is_held = match.is_stopped or viewer.is_replaying or viewer.is_guess_awaited()
    return viewer.is_owner and match.is_bot_to_move and not is_held


def _play_options(viewer: Viewer) -> protocol.PlayOptions | None:
    """What the viewer may play, or None. Over an open claim, it is as if that were believed."""
    view = viewer.view.if_believed() if viewer.match.may_play_by_believing() else viewer.view
    if viewer.is_veiled or not view.ranks:
        return None
    return {
        "ranks": [str(rank) for rank in view.ranks],
        "max_cards": view.max_cards,
        "may_pass": view.may_pass,
        "count_lies": view.rules.count_lies,
        "true_cards": {
            str(rank): felt.texts(dict.fromkeys(matching_cards(view.hand, rank)))
            for rank in view.ranks
        },
    }


def _doubt_options(viewer: Viewer) -> protocol.DoubtOptions | None:
    """Which of the viewer's seats answer the open claim, and how. None if no claim is open."""
    match, asked = viewer.match, viewer.deciding
    if match.game.phase != "doubt":
        return None
    # On a shared screen it would decide for people whose hands are hidden.
    may_hurry = viewer.is_owner and viewer.has_answered_out_of_turn and not viewer.is_shared
    return {
        "seats": asked,
        "together": match.game.rules.doubters == "together" and len(asked) > 1,
        "countdown": may_hurry and not match.is_last_play and match.next_player not in asked,
    }


def _result(viewer: Viewer, visible: Visible) -> protocol.Result | None:
    """Who won, or None until someone has. A stand-in's win is not counted as yours."""
    winner = visible.view.winner
    if winner is None:
        return None
    is_yours = winner == visible.you and winner not in taken_over(viewer.match.decisions)
    return {"winner": winner, "text": status_lines.result(viewer.match, visible), "you": is_yours}


def _intro(viewer: Viewer) -> protocol.Intro | None:
    """The welcome for a game that waits to be started, or None if none is wanted."""
    match = viewer.match
    is_under_way = viewer.found_under_way or match.game.pile
    is_wanted = not (match.is_started or match.is_stopped or match.is_over or viewer.is_replaying)
    if not is_wanted or (is_under_way and not match.is_bot_to_move):
        return None
    goal = rules_text.welcome(match.game.rules.options())
    return {"goal": goal, "presets": [], "waiting": match.is_bot_to_move}


def _curtain(viewer: Viewer) -> protocol.Curtain | None:
    """The request to pass a shared screen to the next person, or None."""
    seat = viewer.curtain()
    if seat is None:
        return None
    text = _("Pass the screen to {name}. Everyone else, look away.")
    return {"seat": seat, "text": text.format(name=viewer.names[seat])}


def _guessing(viewer: Viewer, earlier: Sequence[GuessRow]) -> protocol.Guessing | None:
    if not viewer.settings.guess_first:
        return None
    is_asking = viewer.is_guess_awaited() and not viewer.match.is_frozen
    return guess_panel(viewer.visible_guesses(earlier), is_asking, viewer.match.is_over)


def _review(viewer: Viewer, visible: Visible) -> protocol.Review | None:
    """The open review's panel, or None. During a game, only its own seat sees it, unveiled."""
    review = viewer.review
    is_own = review and review.seat == viewer.seat and not visible.is_veiled
    if not (review and (viewer.match.is_over or is_own)):
        return None
    panel = timeline_panel.review(viewer, visible, review)
    if review.skip and len(review.done) == review.total:
        note = ngettext(
            "{count} decision that the clock or a stand-in made is left out.",
            "{count} decisions that the clock or a stand-in made are left out.",
            len(review.skip),
        )
        panel["summary"] += f" {note.format(count=len(review.skip))}"
    return panel


def _failure(viewer: Viewer) -> protocol.Failure | None:
    """The seat whose bot has failed or is missing from a saved game, and why. Or None."""
    match, seat = viewer.match, viewer.match.missing_bot
    if seat is not None:
        text = _(
            "{name} was played by your own bot “{bot}”, which a saved game cannot hold. "
            "Choose another here, or seat yours again with table.replace({seat}, your_bot)."
        )
        bot = bots.name_of(match.lineup.seats[seat])
        text = text.format(name=viewer.names[seat], bot=bot, seat=seat)
        return {"seat": seat, "text": text, "detail": ""}
    if match.failure is None:
        return None
    seat = match.failure.seat
    return {
        "seat": seat,
        **failure_notice(match.failure, viewer.names[seat]).shown(viewer.has_xray),
    }


def _abilities(viewer: Viewer) -> protocol.Abilities:
    """Which of the table's controls this viewer may use now."""
    match, is_hand_up = viewer.match, not viewer.is_veiled
    may_undo = viewer.is_owner and not viewer.is_replaying
    return {
        "undo": may_undo and match.last_decision() is not None,
        "deal": viewer.is_owner,
        "xray": viewer.may_xray,
        "restore": None,
        "earlier": [],
        "hint": may_hint(viewer),
        "download": viewer.is_owner,
        "review": match.is_over,
        "view_from": viewer.may_change_seat,
        "share": len(viewer.seats) > 1,
        "unveil": viewer.may_unveil(),
        "veil": viewer.is_shared and is_hand_up and not match.is_over,
    }
