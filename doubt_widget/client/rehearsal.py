"""`dw.Rehearsal`: a room of simulated students, for trying a lesson with no class."""

from __future__ import annotations

import secrets
import shutil
import tempfile
import weakref
from pathlib import Path
from typing import Any, ClassVar, Self

from doubt_widget.client.room import Room
from doubt_widget.engine import DoubtError, Rules
from doubt_widget.errors import brief, whole_number
from doubt_widget.room.plan import STEPS
from doubt_widget.room.players import MAX_PLAYERS


class Rehearsal(Room):
    """A room of `students` simulated students, which only this computer can reach.

    `start`, `quiz` and `play_step` finish at once. They go at a class's pace if they are begun from
    the board, or if you have joined at `url` yourself. Nothing is kept, and a new rehearsal closes
    the last.
    """

    _latest: ClassVar[Rehearsal | None] = None

    def __new__(cls, *unnamed: object, **options: object) -> Self:
        if given := sorted(
            options.keys() & {"folder", "host", "port", "public_url", "server", "key"}
        ):
            raise DoubtError(
                f"A rehearsal takes no {given[0]}: it stays on this computer, in a temporary "
                "folder. To keep its data, use room.results.save(path)."
            )
        # It is made only when the room opens, so a refusal leaves nothing behind.
        folder = Path(tempfile.gettempdir(), f"rehearsal-{secrets.token_hex(8)}")
        room = super().__new__(cls, folder=folder)
        weakref.finalize(room, shutil.rmtree, room.folder, ignore_errors=True)
        return room

    def __init__(self, rules: Rules | str | None = None, *, students: int = 24, **options: Any):
        """Open a room of simulated students, and close the previous rehearsal."""
        students = whole_number(students, "students", 1, MAX_PLAYERS)
        super().__init__(rules, host="127.0.0.1", port=0, **options)
        if Rehearsal._latest:
            Rehearsal._latest.close()
        Rehearsal._latest = self
        self._order("enrol", students=students)

    def start(self, rules: Rules | str | None = None, **settings: Any) -> None:
        """Play a round, with the settings that `Room.start` takes."""
        super().start(rules, **settings)
        self._order("finish_at_once")

    def quiz(self, seed: int | None = None) -> None:
        super().quiz(seed)
        self._order("finish_at_once")

    def play_step(self, step: str) -> None:
        """Play one step of the board's plan as a class would: its round, guesses and slides.

        If you have joined, it only starts the round.
        """
        rounds = [key for key, each in STEPS.items() if each.round]
        if step not in rounds:
            raise DoubtError(f"The plan has no round {brief(step)}. Use {', '.join(rounds)}.")
        self._order("plan", step=step)
        # One press starts the round, and one more leads to each later stop.
        for _stop in STEPS[step].stops:
            now = self._link.board()["plan"]["now"]
            if now is None or now["ends_round"]:
                return
            self._order("go_on", place=now["place"])
            self._order("finish_at_once")
