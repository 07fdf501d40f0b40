"""The coach's panel and the hint. Both come from one seat's View, even under x-ray."""

from __future__ import annotations

from typing import TYPE_CHECKING

from doubt_widget import probability
from doubt_widget.engine import JOKER, RANKS, Accept, Doubt, Pass, Play, View, count_words
from doubt_widget.table.story import Json, faces, places_in

if TYPE_CHECKING:
    from doubt_widget.bots import Hint

UPCOMING = 6


class Coach:
    """It keeps its card count from one view to the next."""

    def __init__(self) -> None:
        self._counter = probability.CardCounter()

    def panel(self, view: View, may_advise: bool) -> Json:
        is_open = view.phase == "doubt" and view.claim and view.claim.seat != view.seat
        return {
            "claim": _advice(view) if is_open and may_advise else None,
            "grid": self._grid(view),
            "upcoming": _upcoming(view),
        }

    def _grid(self, view: View) -> Json:
        counter = self._counter.update(view)
        ranks = [*RANKS, JOKER] if view.rules.jokers else RANKS
        others = [(view.seat + step) % view.players for step in range(view.players)]
        rows = [(view.names[seat], counter.least(seat)) for seat in others]
        rows.append(("Pile", counter.least(probability.PILE)))
        if view.aside_size:
            rows.append(("Set aside", counter.least(probability.ASIDE)))
        rows.append(("Unknown", counter.unplaced()))
        return {
            "ranks": [str(rank) for rank in ranks],
            "rows": [{"place": place, "counts": list(row[: len(ranks)])} for place, row in rows],
        }


def _advice(view: View) -> Json:
    odds = probability.odds(view)
    bayes, cost = odds.bayes.table(), odds.cost
    assert cost is not None, "Only one's own claim has no cost of doubting."
    return {
        "bluff": round(odds.bluff, 3),
        "proof": odds.proof,
        "steps": [{"title": title, "text": text} for title, text in odds.steps()],
        "bayes": {
            "columns": list(bayes.columns),
            "rows": [list(row) for row in bayes.rows],
            "text": str(odds.bayes.assumption),
        },
        "doubt": {
            "pays": cost.should_doubt,
            "break_even": round(cost.break_even, 3),
            "text": str(cost),
        },
    }


def _upcoming(view: View) -> list[Json]:
    """The ranks that will fall to this seat, where no doubt or choice can change them."""
    rules = view.rules
    is_fixed = rules.rank_order in ("up", "down") and rules.fresh_rank == "continue"
    if not is_fixed or rules.leader != "next" or rules.passing or view.actor is None:
        return []
    last = next((event for event in reversed(view.events) if event.kind == "played"), None)
    ranks = rules.ranks_after(last.rank) if last else rules.first_ranks()
    if len(ranks) > 1:
        return []
    seat = view.next_seat(last.seat) if last and view.phase == "doubt" else view.actor
    upcoming: list[Json] = []
    while len(upcoming) < UPCOMING:
        if seat == view.seat:
            held = sum(card.rank == ranks[0] for card in view.hand)
            upcoming.append({"rank": str(ranks[0]), "held": held})
        seat, ranks = view.next_seat(seat), rules.ranks_after(ranks[0])
    return upcoming


def hint_panel(hint: Hint, view: View) -> Json:
    shown: Json = {"cards": [], "rank": None, "count": None, "reason": hint.reason}
    match hint.action:
        case Play(cards, rank, count):
            rank = rank or view.ranks[0]
            text = f"Play {faces(cards)} as {count_words(count, rank)}"
            choice = {"cards": places_in(view.hand, cards), "rank": str(rank), "count": count}
            return {**shown, **choice, "action": "play", "text": text}
        case Pass():
            return {**shown, "action": "pass", "text": "Pass"}
        case Doubt():
            return {**shown, "action": "doubt", "text": "Doubt it"}
        case Accept():
            return {**shown, "action": "believe", "text": "Believe it"}
