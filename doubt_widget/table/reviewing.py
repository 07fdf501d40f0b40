"""A review on the table, graded one decision at a time so that the page can show progress."""

from __future__ import annotations

from doubt_widget.bots.review.grading import Grade, count_decisions, grades
from doubt_widget.engine import Game
from doubt_widget.lab.review import Review
from doubt_widget.table.screen import Sight
from doubt_widget.table.story import Json, capitalised, says, whose, with_suits
from doubt_widget.table.timeline import thinned

CHART_POINTS = 60
WORST = 3


class Reviewing:
    def __init__(self, game: Game, seat: int) -> None:
        self.seat = seat
        self._total = count_decisions(game, seat)
        self._done: list[Grade] = []
        self._coming = grades(game, seat)

    def grade_one(self) -> bool:
        """Returns False once every decision has its grade."""
        grade = next(self._coming, None)
        if grade is not None:
            self._done.append(grade)
        return grade is not None

    def so_far(self) -> Review:
        return Review(self._done, self.seat)

    def panel(self, at: int, sight: Sight) -> Json:
        review, done = self.so_far(), len(self._done)
        worst = review.worst(WORST)
        charted = {g.move: g for g in (*thinned(self._done, CHART_POINTS - WORST), *worst)}
        progress = f"Grading decision {done + 1} of {self._total}…"
        return {
            "seat": self.seat,
            "whose": capitalised(whose(sight, self.seat)),
            "done": done,
            "total": self._total,
            "summary": progress if done < self._total else review.summary(),
            "chart": [[move, round(g.chance, 3), g.verdict] for move, g in sorted(charted.items())],
            "worst": [_shown(grade, sight) for grade in worst],
            "current": next((_shown(g, sight) for g in self._done if g.move == at), None),
        }


def _shown(grade: Grade, sight: Sight) -> Json:
    claim, situation = grade.position.claim, "An empty pile."
    if claim:
        situation = f"{says(sight, claim.seat, 'claimed', 'claimed')} {claim.words}."
    return {
        "move": grade.move,
        "verdict": grade.verdict,
        "loss": round(grade.loss, 3),
        "situation": situation,
        "yours": with_suits(grade.yours),
        "better": with_suits(grade.better),
        "truth": grade.truth and with_suits(grade.truth),
    }
