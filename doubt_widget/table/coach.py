"""The coach's panel and the hint. Both come from one seat's View, even under x-ray."""

from __future__ import annotations

from doubt_widget import probability
from doubt_widget.bots import Hint
from doubt_widget.engine import JOKER, RANKS, Accept, Play, View
from doubt_widget.probability.explanation import BAYES
from doubt_widget.table.story import Json, places_in, with_suits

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
    steps = [(title, text) for title, text in odds.steps() if text != str(cost)]
    steps.append((f"What is {view.names[odds.claim.seat]}’s record?", str(odds.record)))
    doubt: Json = {"pays": False, "break_even": None, "text": "You have no say in this claim now."}
    if view.seat in view.asked:
        break_even = round(cost.break_even, 3)
        doubt = {"pays": cost.should_doubt, "break_even": break_even, "text": str(cost)}
    return {
        "bluff": round(odds.bluff, 3),
        "proof": odds.proof,
        "steps": [{"title": title, "text": text} for title, text in steps],
        "bayes": {
            "columns": list(bayes.columns),
            "rows": [list(row) for row in bayes.rows],
            "text": str(odds.bayes.assumption),
            "caption": bayes.caption,
            "step": BAYES,
        },
        "doubt": doubt,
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
    action = hint.action
    move, _, why = hint.reason.partition(": ")
    play = action if isinstance(action, Play) else None
    return {
        "action": "believe" if isinstance(action, Accept) else type(action).__name__.lower(),
        "cards": places_in(view.hand, play.cards) if play else [],
        "rank": str(play.rank) if play else None,
        "count": play.count if play else None,
        "text": f"{with_suits(move)}:",
        "reason": why,
    }
