"""What a match notes beyond its game: who made each decision for a person's seat, and guesses."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Literal, NamedTuple, TypeAlias

from doubt_widget.engine import Action, Doubt, Pass, Play

# "timeout" is a person who was there, and let the time for an ordinary claim run out.
By: TypeAlias = Literal["person", "timeout", "stand_in"]
DecisionKind: TypeAlias = Literal["play", "pass", "doubt", "believe"]


class Decision(NamedTuple):
    """One decision for a person's seat. An answer is kept even if another's made it moot."""

    move: int  # How many actions the game had by then.
    play: int  # The play that it made or answered, numbered from 0.
    seat: int
    kind: DecisionKind
    by: By
    seconds: float | None  # How long the person had been able to act, where that is known.

    @property
    def is_answer(self) -> bool:
        return self.kind in ("doubt", "believe")


class Guess(NamedTuple):
    """A seat's chance that a play was a bluff, and the coach's. Both are None if it was skipped."""

    play: int
    seat: int
    guess: float | None
    coach: float | None


class Notes(NamedTuple):
    """All that a saved match holds of its people's doings, besides the game's own actions."""

    decisions: Sequence[Decision] = ()
    guesses: Sequence[Guess] = ()
    # Moves that only carry on a decision, as a play does the belief that it implies.
    continuations: Sequence[int] = ()


def kind_of(action: Action) -> DecisionKind:
    if isinstance(action, Play | Pass):
        return "play" if isinstance(action, Play) else "pass"
    return "doubt" if isinstance(action, Doubt) else "believe"


def answers_to(decisions: Sequence[Decision], play: int) -> dict[int, Decision]:
    """The answers to one play, by seat."""
    answers: dict[int, Decision] = {}
    for decision in reversed(decisions):
        if decision.play < play:
            break
        if decision.play == play and decision.is_answer:
            answers.setdefault(decision.seat, decision)
    return answers


def taken_over(decisions: Iterable[Decision]) -> tuple[int, ...]:
    """The seats at which a stand-in made most of the plays."""
    plays = Counter((made.seat, made.by) for made in decisions if made.kind == "play")
    return tuple(
        seat
        for (seat, by), count in plays.items()
        if by == "stand_in" and count > plays[seat, "person"]
    )
