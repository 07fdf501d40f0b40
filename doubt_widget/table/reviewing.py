"""A review on the table, graded one decision at a time so that the page can show progress."""

from __future__ import annotations

from collections import Counter
from typing import TYPE_CHECKING

from doubt_widget.engine import Game
from doubt_widget.table.story import Json
from doubt_widget.table.timeline import thinned

if TYPE_CHECKING:
    from doubt_widget.lab.grading import Grade

CHART_POINTS = 60
WORST = 3


class Reviewing:
    def __init__(self, game: Game, seat: int) -> None:
        from doubt_widget.lab.grading import count_decisions, grades

        self.seat = seat
        self.total = count_decisions(game, seat)
        self.grades: list[Grade] = []
        self._coming = grades(game.copy(), seat)

    def grade_one(self) -> bool:
        grade = next(self._coming, None)
        if grade is not None:
            self.grades.append(grade)
        return grade is not None

    def panel(self, at: int) -> Json:
        faults = [grade for grade in self.grades if grade.verdict in ("inaccuracy", "mistake")]
        worst = sorted(faults, key=lambda grade: -grade.loss)[:WORST]
        charted = {g.move: g for g in (*thinned(self.grades, CHART_POINTS - WORST), *worst)}
        return {
            "seat": self.seat,
            "done": len(self.grades),
            "total": self.total,
            "summary": self._summary(),
            "chart": [[move, round(g.chance, 3), g.verdict] for move, g in sorted(charted.items())],
            "worst": [_shown(grade) for grade in worst],
            "current": next((_shown(grade) for grade in self.grades if grade.move == at), None),
        }

    def _summary(self) -> str:
        if len(self.grades) < self.total:
            return f"Grading decision {len(self.grades) + 1} of {self.total}…"
        if not self.total:
            return "This seat had no decision to make."
        counts = Counter(grade.verdict for grade in self.grades)
        return (
            f"{_counted(self.total, 'decision', 'decisions')}: {counts['best']} best, "
            f"{counts['fine']} fine, {_counted(counts['inaccuracy'], 'inaccuracy', 'inaccuracies')}"
            f" and {_counted(counts['mistake'], 'mistake', 'mistakes')}."
        )


def _counted(count: int, one: str, several: str) -> str:
    return f"{count} {one if count == 1 else several}"


def _shown(grade: Grade) -> Json:
    game, claim = grade.position, grade.position.claim
    situation = "An empty pile."
    if claim:
        situation = f"{game.names[claim.seat]} claimed {claim.words}."
    return {
        "move": grade.move,
        "verdict": grade.verdict,
        "loss": round(grade.loss, 3),
        "situation": situation,
        "yours": grade.yours,
        "better": grade.better,
        "truth": grade.truth,
    }
