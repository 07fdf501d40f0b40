"""The lesson's plan: its steps, each a round with its slides, and what to ask the class."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any, Literal, NamedTuple

from doubt_widget.engine import PRESETS
from doubt_widget.room.options import RoundSettings
from doubt_widget.text import N_


class Stop(NamedTuple):
    """What is on the board between two presses of its main button."""

    kind: Literal["practice", "round", "guess", "slide", "finish"]
    ask: str  # What the teacher says to the class.
    slide: str = ""


class Step(NamedTuple):
    title: str
    minutes: int  # About how long it takes, with its slides.
    stops: tuple[Stop, ...]
    round: Mapping[str, Any] = {}  # How its round's settings differ from the default ones.

    def settings(self, of_room: RoundSettings) -> RoundSettings:
        """The settings of its round. Of the room's own, only the bot counts."""
        return RoundSettings(bot=of_room.bot, **self.round)


ANYONE_DOUBTS = PRESETS["desconfia"].replace(doubters="anyone")
# With these, most of the plain round's first games finish. benchmarks/lesson.py measures that.
_TABLES = {"table_size": 4, "hand_size": 5, "turn_seconds": 20}
# From the second round on anyone may doubt, which gives each student three times the answers.
_WITH_THOUGHT = {**_TABLES, "rules": ANYONE_DOUBTS, "doubt_seconds": 15}

_GUESS = N_("Guess on your phone before we look.")

STEPS = {
    "practice": Step(
        N_("Practice"),
        4,
        (
            Stop(
                "practice",
                N_("Join on your phone, and follow the guided moves. Nothing counts yet."),
            ),
        ),
    ),
    "plain": Step(
        N_("A plain round"),
        10,
        (
            Stop("round", N_("Play to win. When is a bluff worth the risk?")),
            Stop("guess", _GUESS, "bluffs"),
            Stop("slide", N_("Was our guess too high or too low? Why might that be?"), "bluffs"),
            Stop("slide", N_("Did we doubt too often, or too seldom?"), "doubts"),
        ),
        {**_TABLES, "rules": PRESETS["desconfia"], "doubt_seconds": 8, "minutes": 5},
    ),
    "guess_first": Step(
        N_("Guess first"),
        9,
        (
            Stop(
                "round", N_("Now anyone may doubt. Before you answer, give your chance of a bluff.")
            ),
            Stop("guess", _GUESS, "calibration"),
            Stop("slide", N_("Were we too sure, or not sure enough?"), "calibration"),
            Stop("slide", N_("What does the coach notice that we do not?"), "forecasts"),
        ),
        {**_WITH_THOUGHT, "minutes": 5, "guess_first": True},
    ),
    "coach": Step(
        N_("The coach for all"),
        5,
        (
            Stop("round", N_("Now everyone has the coach. Follow it or not, as you like.")),
            Stop(
                "slide", N_("Was it the coach? What else changed between the rounds?"), "coaching"
            ),
        ),
        {**_WITH_THOUGHT, "minutes": 3, "coach": True},
    ),
    "experiment": Step(
        N_("The experiment"),
        10,
        (
            Stop(
                "round",
                N_(
                    "Lots give the coach to half of each table. Hide your screen. We will count "
                    "how often each of you answers as it would."
                ),
            ),
            Stop("slide", N_("Why can we trust the lots more than the rounds?"), "experiment"),
        ),
        {**_WITH_THOUGHT, "minutes": 6, "coach": "half"},
    ),
    "finish": Step(
        N_("The finish"),
        2,
        (Stop("finish", N_("Your own results are on your phone. Save them before you go.")),),
    ),
}
