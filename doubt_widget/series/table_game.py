"""One game of a series, with all that comes back when it is restored."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Literal, TypeAlias

from doubt_widget.match import Match, Viewer
from doubt_widget.match.guesses import GuessRow
from doubt_widget.match.places import Places
from doubt_widget.series import saving
from doubt_widget.series.autosave import Autosave
from doubt_widget.series.ladder import Climb

# "copy" is played on from a position of another game, and "retry" is a copy made from a review.
Source: TypeAlias = Literal["dealt", "opened", "copy", "retry"]
# The names and the places of the finished games that have left a table, by their numbers.
Scores: TypeAlias = dict[int, tuple[tuple[str, ...], Places]]


@dataclass(eq=False)
class TableGame:
    """A match at a table, with its viewer, its part in the score, and its autosave."""

    number: int
    viewer: Viewer
    source: Source
    scores: Scores  # Shared with the games that were dealt before and after it.
    autosave: Autosave
    stop_watching: Callable[[], None]
    earlier_guesses: Sequence[GuessRow] = ()  # Of other games, as far as the screen may show them.
    climb: Climb = field(default_factory=Climb)
    is_save_failing: bool = False
    first_move: int = field(init=False)  # The match's position when it came to the table.
    saved_revision: int | None = field(init=False)
    _first_notes: tuple[int, int] = field(init=False)

    def __post_init__(self) -> None:
        self.first_move, self.saved_revision = self.match.history.moves, self.match.revision
        self._first_notes = len(self.match.decisions), len(self.match.guesses)

    @property
    def match(self) -> Match:
        return self.viewer.match

    @property
    def is_copy(self) -> bool:
        return self.source in ("copy", "retry")

    @property
    def earlier_results(self) -> tuple[Places, ...]:
        """The places in the other finished games among the same names."""
        others = (score for number, score in self.scores.items() if number != self.number)
        return tuple(places for names, places in others if names == self.match.names)

    @property
    def is_scored(self) -> bool:
        return self.match.is_over and not self.is_copy

    @property
    def results(self) -> tuple[Places, ...]:
        """What the running score adds up."""
        return (*self.earlier_results, *([self.match.game.places] if self.is_scored else []))

    @property
    def is_save_due(self) -> bool:
        """Whether it has changed, and a person has played it. A review's retry is never saved."""
        if self.saved_revision == self.match.revision or self.source == "retry":
            return False
        return bool(self.autosave.path) or self._has_person_moved

    @property
    def _has_person_moved(self) -> bool:
        match = self.match
        if not match.humans:
            return False
        has_notes = (len(match.decisions), len(match.guesses)) != self._first_notes
        made = match.history.moments[self.first_move : -1]
        return has_notes or any(moment.actor in match.humans for moment in made)

    def leave(self) -> None:
        """Stop its moves, and put its result in the score of the games that follow."""
        self.match.set_active(False)
        if self.is_scored:
            self.scores[self.number] = self.match.names, self.match.game.places

    def come_on(self) -> None:
        """Make it the game on the table, and so the latest one to resume."""
        self.match.set_active(True)
        self.scores.pop(self.number, None)
        self.saved_revision = None

    def guesses(self, *, has_left: bool = False) -> list[GuessRow]:
        return [row._replace(game=self.number) for row in self.viewer.guesses(has_left=has_left)]

    def record(self) -> str:
        """It as a saved game."""
        parts = self.earlier_results, self.earlier_guesses, self.is_copy, self.climb.saved()
        return saving.encode(self.match, self.viewer.settings, *parts)
