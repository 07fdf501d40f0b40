"""Guess first: your chances of a bluff beside the coach's, scored once the truth is out."""

from __future__ import annotations

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from operator import attrgetter
from statistics import fmean
from typing import TYPE_CHECKING, Any

from doubt_widget.engine import DoubtError, Event, Revealed, Won
from doubt_widget.engine.errors import brief
from doubt_widget.table.settings import is_between

if TYPE_CHECKING:
    import pandas as pd

BINS = 5
_COLUMNS = {
    "game": "int64",
    "play": "int64",
    "claimer": "str",
    "claim": "str",
    "guess": "float64",
    "coach": "float64",
    "bluff": "boolean",
}


@dataclass
class Guess:
    game: int
    play: int
    seat: int
    claimer: str
    claim: str
    guess: float
    coach: float
    truth: bool
    is_known: bool = False

    @property
    def bluff(self) -> bool | None:
        """None while the cards are hidden."""
        return self.truth if self.is_known else None


class Guesses:
    """Every guess made at a table. A claim is named by the numbers of its game and its play."""

    def __init__(self) -> None:
        self._made: list[Guess] = []
        self._answers: dict[tuple[int, int], dict[int, Guess | None]] = {}
        self._finished: set[int] = set()

    def answered_by(self, game: int, play: int) -> Collection[int]:
        return self._answers.get((game, play), {})

    def add(self, guess: Guess) -> None:
        self._made.append(guess)
        self._answers.setdefault((guess.game, guess.play), {})[guess.seat] = guess

    def skip(self, game: int, play: int, seat: int) -> None:
        self._answers.setdefault((game, play), {})[seat] = None

    def follow(self, game: int, plays: int, events: Sequence[Event]) -> None:
        """Take in a move or an undo, after which the game has had `plays` plays."""
        self._answers.pop((game, plays + 1), None)
        self._finished.discard(game)
        for event in events:
            if isinstance(event, Revealed):
                for guess in filter(None, self._answers.get((game, plays), {}).values()):
                    guess.is_known = True
            elif isinstance(event, Won):
                self._finished.add(game)
                for guess in self._made:
                    guess.is_known |= guess.game == game

    def made(self, seat: int | None = None) -> list[Guess]:
        return [guess for guess in self._made if seat in (None, guess.seat)]

    def public(self) -> list[Guess]:
        """Those of finished games. Until then, a guess and the coach's figure betray a hand."""
        return [guess for guess in self._made if guess.game in self._finished]


def guess_frame(made: Sequence[Guess]) -> pd.DataFrame:
    import pandas as pd

    rows = map(attrgetter(*_COLUMNS), made)
    return pd.DataFrame(list(rows), columns=list(_COLUMNS)).astype(_COLUMNS)


def guess_panel(made: Sequence[Guess], asking: bool, is_over: bool) -> dict[str, Any]:
    scored = [guess for guess in made if guess.is_known]
    sides = {"yours": attrgetter("guess"), "coach": attrgetter("coach")}
    brier = {side: _brier(scored, said) for side, said in sides.items() if scored}
    bins = {side: _bins(scored, said) for side, said in sides.items() if scored and is_over}
    return {
        "asking": asking,
        "last": _shown(made[-1]) if made else None,
        "made": len(made),
        "scored": len(scored),
        "brier": brier or None,
        "calibration": bins or None,
    }


def checked_chance(chance: Any) -> float:
    if is_between(chance, 0, 1):
        return float(chance)
    raise DoubtError(f"A guess is a chance from 0 to 1, such as 0.7, not {brief(chance)}.")


def _shown(guess: Guess) -> dict[str, Any]:
    return {
        "claim": f"{guess.claimer}: {guess.claim}",
        "yours": guess.guess,
        "coach": round(guess.coach, 3),
        "bluff": guess.bluff,
    }


def _brier(scored: Sequence[Guess], said: Callable[[Guess], float]) -> float:
    return round(fmean((said(guess) - guess.truth) ** 2 for guess in scored), 3)


def _bins(scored: Sequence[Guess], said: Callable[[Guess], float]) -> list[dict[str, float]]:
    bins: list[list[Guess]] = [[] for _ in range(BINS)]
    for guess in scored:
        bins[min(int(said(guess) * BINS), BINS - 1)].append(guess)
    return [
        {
            "said": round(fmean(map(said, guesses)), 3),
            "happened": round(fmean(guess.truth for guess in guesses), 3),
            "count": len(guesses),
        }
        for guesses in bins
        if guesses
    ]
