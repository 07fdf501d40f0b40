"""The coach and the hint in a snapshot. Both come from one seat's View, even under x-ray."""

from __future__ import annotations

from functools import lru_cache

from doubt_widget import probability
from doubt_widget.bots import Hint
from doubt_widget.bots.tactics import fixed_step
from doubt_widget.display.grid import Grid
from doubt_widget.engine import JOKER, Play, View
from doubt_widget.match import protocol
from doubt_widget.match.decisions import kind_of
from doubt_widget.match.felt import places_in
from doubt_widget.match.guesses import figure
from doubt_widget.match.viewer import Viewer, Visible
from doubt_widget.text import _, capitalised

UPCOMING = 6
BRIEF_BAYES_COLUMNS = (0, 1, 4, 6)  # Held, prior, likelihood and posterior.
_NO_BAYES: protocol.Bayes = {"columns": [], "brief": [], "rows": [], "text": "", "caption": ""}


def coach_panel(viewer: Viewer, visible: Visible) -> protocol.Coach:
    """The coach's part of a snapshot. It is empty while the hand is hidden."""
    view = visible.view
    if visible.is_veiled:
        return {"claim": None, "grid": None, "upcoming": []}
    is_open = view.phase == "doubt" and view.claim and view.claim.seat != view.seat
    is_guess_due = viewer.settings.guess_first and viewer.may_guess()
    return {
        "claim": _advice_for(viewer, view) if is_open and not is_guess_due else None,
        "grid": _grid(view, viewer.counter.update(view)),
        "upcoming": _upcoming(view),
    }


def _grid(view: View, counter: probability.CardCounter) -> protocol.Grid:
    """The count of cards: for each place, how many of each rank are certainly there."""
    ranks = [*view.ranks_in_play, JOKER] if view.pack.jokers else view.ranks_in_play
    seats = [seat for seat in view.order.starting(view.seat) if seat in view.order.seats]
    rows = [(view.names[seat], counter.least(seat)) for seat in seats]
    rows.append((_("Pile"), counter.least(probability.PILE)))
    if view.aside_size:
        rows.append((_("Set aside"), counter.least(probability.ASIDE)))
    rows.append((_("Unknown"), counter.unplaced()))
    return {
        "ranks": [str(rank) for rank in ranks],
        "rows": [
            {"place": place, "counts": [row[rank.order] for rank in ranks]} for place, row in rows
        ],
    }


def _advice_for(viewer: Viewer, view: View) -> protocol.Advice:
    """The advice on the open claim, cached on the viewer as it is most of a snapshot's work."""
    key = viewer.move, viewer.scene, view.seat, view.names, viewer.language, viewer.wants_working
    if viewer.advice is None or viewer.advice[0] != key:
        viewer.advice = key, _advice(view, viewer.wants_working, viewer.language)
    return viewer.advice[1]


def _advice(view: View, wants_working: bool, language: str) -> protocol.Advice:
    """The chance of a bluff and whether to doubt, with the steps if `wants_working`."""
    odds = probability.odds(view)
    cost = odds.cost
    doubt: protocol.DoubtAdvice = {
        "title": _("Not yours to doubt"),
        "text": _("You have no say in this claim now."),
        "working": [],
        "pays": False,
    }
    if cost and view.seat in view.asked:
        pays, working = cost.verdict == "doubt", list(cost.working)
        doubt = {"title": cost.heading, "text": cost.advice, "working": working, "pays": pays}
    return {
        "bluff": figure(odds.bluff),
        "proof": odds.proof,
        "steps": _steps(odds) if wants_working else [],
        "bayes": _bayes(odds, language) if wants_working else _NO_BAYES,
        "doubt": doubt,
    }


def _steps(odds: probability.Odds) -> list[protocol.AdviceStep]:
    """The coach's working as questions and answers: all but the cost, then the claimer's record."""
    steps: list[protocol.AdviceStep] = [
        {"title": step.question, "text": step.answer, "bayes": key == "bayes"}
        for key, step in odds.steps_by_key().items()
        if key != "cost"
    ]
    record = _("What is {name}’s record?").format(name=odds.view.names[odds.claim.seat])
    steps.append({"title": record, "text": str(odds.record), "bayes": False})
    return steps


def _bayes(odds: probability.Odds, language: str) -> protocol.Bayes:
    """The Bayes table as the coach's panel shows it, with its assumption and caption."""
    table = _printed(odds.bayes, language)
    return {
        "columns": list(table.columns),
        "brief": list(BRIEF_BAYES_COLUMNS),
        "rows": [list(row) for row in table.rows],
        "text": str(odds.bayes.assumption),
        "caption": f"{table.caption} {odds.which_to_trust}".strip(),
    }


@lru_cache(maxsize=512)  # At about 4 kB each.
def _printed(bayes: probability.BayesTable, language: str) -> Grid:
    """The Bayes table in decimals, which are slow to work out. Many claims have the same one."""
    return bayes.table()


def _upcoming(view: View) -> list[protocol.Upcoming]:
    """The ranks that will fall to this seat, until a set is discarded or a seat goes out."""
    ranks, is_fixed = view.claimable, fixed_step(view.rules) and not view.rules.passing
    if not is_fixed or view.actor is None or not view.hand or len(ranks) > 1:
        return []
    seat = view.order.next(view.claim.seat) if view.claim and view.asked else view.actor
    upcoming: list[protocol.Upcoming] = []
    while len(upcoming) < UPCOMING:
        if seat == view.seat:
            held = sum(card.rank == ranks[0] for card in view.hand)
            upcoming.append({"rank": str(ranks[0]), "held": held})
        seat, ranks = view.order.next(seat), view.ranks_after(ranks[0])
    return upcoming


def hint_panel(hint: Hint, view: View) -> protocol.Hint:
    """A hint as the screen shows it, with the cards to select."""
    play = hint.action if isinstance(hint.action, Play) else None
    return {
        "action": kind_of(hint.action),
        "cards": places_in(view.hand, play.cards) if play else [],
        "rank": str(play.rank) if play else None,
        "count": play.count if play else None,
        "text": hint.move,
        "reason": capitalised(hint.why),
    }
