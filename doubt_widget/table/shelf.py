"""The games that have left the table and can be brought back."""

from __future__ import annotations

from dataclasses import dataclass

from doubt_widget.engine import DoubtError
from doubt_widget.engine.errors import whole_number
from doubt_widget.table.reviewing import Reviewing
from doubt_widget.table.screen import Screen
from doubt_widget.table.sitting import Sitting

MOST_GAMES = 10


@dataclass(eq=False)
class Stage:
    """A game with all that comes back when it is restored."""

    number: int
    sitting: Sitting
    screen: Screen
    branched_at: int | None = None  # For a copy that is played on, the move that it began at.
    review: Reviewing | None = None

    @property
    def is_branch(self) -> bool:
        return self.branched_at is not None


class Shelf:
    def __init__(self) -> None:
        self.stages: list[Stage] = []  # The latest first.

    @property
    def latest(self) -> Stage | None:
        return self.stages[0] if self.stages else None

    def take(self, back: int) -> Stage:
        if not self.stages:
            raise DoubtError("There is no earlier game to bring back.")
        return self.stages.pop(whole_number(back, "back", 1, len(self.stages)) - 1)

    def put(self, stage: Stage, successor: Stage) -> None:
        """Keep the game that is leaving, if there is anything in it to come back to."""
        moves = stage.sitting.chronicle.moves
        is_spare_copy = stage.branched_at == moves and successor.is_branch
        if (moves or stage.sitting.handed) and not is_spare_copy:
            self.stages.insert(0, stage)
        else:
            stage.sitting.stop_following()
        self.trim(MOST_GAMES)

    def trim(self, most: int) -> None:
        while len(self.stages) > most:
            self.stages.pop().sitting.stop_following()
