"""What the table says is happening, and what it offers to do about it."""

from __future__ import annotations

from doubt_widget.engine import PRESETS, RANKS, Rules
from doubt_widget.engine.cards import JOKER_CARD
from doubt_widget.table.controller import Controller
from doubt_widget.table.screen import Sight
from doubt_widget.table.shelf import Stage
from doubt_widget.table.story import Json, capitalised, says, whose
from doubt_widget.text import listed, plural

SWITCH = ("desconfia", "cheat")
# How long the next bot waits, in units of `pace`, after each kind of event.
BEATS = {"took": 1.5, "set_aside": 1.5, "accepted": 0.6}


def is_guess_awaited(table: Controller) -> bool:
    if not table.settings.guess_first:
        return False
    sitting = table.sitting
    may_doubt = not sitting.bot_to_move and table.screen.seat in sitting.humans_asked()
    is_ready = not table.screen.veiled and not is_waiting_for_start(table)
    return (may_doubt or not sitting.humans) and is_ready and table.claim_to_guess()


def is_waiting_for_start(table: Controller) -> bool:
    return table.sitting.bot_to_move and not table.sitting.started


def _is_under_way(table: Controller) -> bool:
    return table.sitting.loaded or bool(table.sitting.game.pile)


def headline(sight: Sight) -> str:
    view = sight.view
    if view.claim:
        return f"{says(sight, view.claim.seat, 'claim')} {view.claim.words}"
    if view.actor is None:
        return "The game is over"
    if len(sight.ranks) == len(RANKS):
        return f"No claim yet. {says(sight, view.actor, 'choose')} the rank."
    ranks = listed([rank.plural for rank in sight.ranks], "or")
    return f"No claim yet. {says(sight, view.actor, 'must', 'must')} claim {ranks}."


def status(table: Controller, sight: Sight) -> str:
    view, sitting = sight.view, table.sitting
    if view.actor is None:
        return result_text(sight)
    if table.screen.replaying:
        return f"Looking back: {whose(sight, view.actor)} move"
    if sitting.failure:
        return "The table has stopped"
    if is_waiting_for_start(table):
        return f"{says(sight, view.actor, 'move')} {'next' if _is_under_way(table) else 'first'}"
    if sitting.bot_to_move:
        thinking = says(sight, view.actor, "are", "is")
        return "Paused" if table.settings.paused else f"{thinking} thinking"
    if view.phase == "play":
        return "Your turn" if view.actor == sight.you else f"{view.names[view.actor]} to play"
    is_last = sitting.next_player is None
    question = "doubt this last play, or it wins" if is_last else "do you believe it?"
    if sight.you is not None:
        return capitalised(question)
    return f"{listed([view.names[seat] for seat in sitting.humans_asked()], 'and')}: {question}"


def result_text(sight: Sight) -> str:
    assert sight.view.winner is not None
    return f"{says(sight, sight.view.winner, 'win')}!"


def intro(table: Controller) -> Json | None:
    sitting, waiting = table.sitting, is_waiting_for_start(table)
    if sitting.started or table.screen.replaying or (_is_under_way(table) and not waiting):
        return None
    rules = sitting.game.rules
    presets = [
        {"key": key, "title": PRESETS[key].title, "chosen": PRESETS[key] == rules} for key in SWITCH
    ]
    # The switch would throw away a game that was handed over, or rules that were chosen.
    may_switch = not sitting.handed and rules in PRESETS.values()
    return {"goal": _goal(rules), "presets": presets if may_switch else [], "waiting": waiting}


def _goal(rules: Rules) -> list[str]:
    cards = "a card" if rules.max_cards == 1 else "cards"
    ranks = {
        "same": "the pile’s rank",
        "up": "the next rank up",
        "down": "the next rank down",
        "any": "any rank",
    }
    rank = ranks.get(rules.rank_order, "a nearby rank")
    return [
        "Be the first to get rid of all your cards.",
        f"Lay {cards} face down and claim {rank}. You may lie.",
        "Doubt a claim, and whoever is wrong takes the pile.",
    ]


def turn(table: Controller, sight: Sight) -> Json | None:
    sitting, screen = table.sitting, table.screen
    if sight.view.actor is None or sitting.bot_to_move or screen.replaying:
        return None
    if screen.curtain() is not None or is_guess_awaited(table):
        return None
    return {"play": _play_options(table, sight), "doubt": _doubt_options(table)}


def _play_options(table: Controller, sight: Sight) -> Json | None:
    view, rules = sight.view, sight.view.rules
    may_play = view.phase == "play" or table.sitting.may_play_by_believing()
    if not may_play or sight.veiled or view.seat != view.actor:
        return None
    return {
        "ranks": [str(rank) for rank in view.ranks or view.ranks_if_believed],
        "max_cards": min(len(view.hand), rules.max_cards or len(view.hand)),
        "may_pass": rules.passing and view.claim is not None,
        "count_lies": rules.count_lies,
        "wild": str(JOKER_CARD),
    }


def _doubt_options(table: Controller) -> Json | None:
    sitting = table.sitting
    asked, next_player = sitting.humans_asked(), sitting.next_player
    if not asked:
        return None
    return {
        "seats": asked,
        "together": sitting.game.rules.doubters == "together" and len(asked) > 1,
        "countdown": sitting.has_waited and next_player is not None and next_player not in asked,
    }


def step(table: Controller, sight: Sight) -> Json | None:
    sitting = table.sitting
    if not sitting.bot_to_move or not sitting.started or sitting.failure:
        return None
    if table.screen.replaying or is_guess_awaited(table):
        return None
    return {"beats": BEATS.get(sight.events[-1].kind, 1)}


def abilities(table: Controller, choices: Json | None) -> Json:
    sitting, screen = table.sitting, table.screen
    is_over = sitting.game.phase == "over"
    is_shown = not screen.veiled
    return {
        "undo": sitting.last_decision() is not None and not screen.replaying,
        "restore": _restore_label(table),
        "earlier": [_summary(stage) for stage in table.shelf.stages],
        "hint": choices is not None and is_shown and screen.seat == sitting.game.actor,
        "download": is_over,
        "review": is_over,
        "view_from": screen.may_change_seat,
        "unveil": screen.may_unveil(),
        "veil": screen.is_shared and is_shown and not is_over,
    }


def _restore_label(table: Controller) -> str | None:
    old = table.shelf.latest
    if old is None:
        return None
    if old.sitting.game.phase != "over":
        return "Back to the unfinished game"
    if not table.stage.is_branch:
        return None
    return "Back to the review" if old.review else "Back to the finished game"


def _summary(stage: Stage) -> str:
    game = stage.sitting.game
    ending = "unfinished" if game.winner is None else f"{stage.sitting.names[game.winner]} won"
    plays = plural(game.plays, "play", commas=True)
    return f"{game.rules.title}{' (a copy)' if stage.is_branch else ''}, {plays}, {ending}"
