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
        9,
        (
            Stop("round", N_("Play to win. When is a bluff worth the risk?")),
            Stop("guess", N_("Guess on your phone before we look."), "bluffs"),
            Stop("slide", N_("Was our guess too high or too low? Why might that be?"), "bluffs"),
            Stop("slide", N_("Did we doubt too often, or too seldom?"), "doubts"),
        ),
        {"minutes": 5},
    ),
    "guess_first": Step(
        N_("Guess first"),
        9,
        (
            Stop("round", N_("Before each answer, give your chance that the claim is a bluff.")),
            Stop("slide", N_("When we said 80%, how often was it a bluff?"), "calibration"),
            Stop("slide", N_("What does the coach know that we do not use?"), "forecasts"),
        ),
        {"minutes": 5, "guess_first": True},
    ),
    "coach": Step(
        N_("The coach for all"),
        6,
        (
            Stop("round", N_("Now everyone has the coach. Follow it or not, as you like.")),
            Stop(
                "slide", N_("Was it the coach? What else changed between the rounds?"), "coaching"
            ),
        ),
        {"minutes": 3, "coach": True},
    ),
    "experiment": Step(
        N_("The experiment"),
        10,
        (
            Stop("round", N_("Chance gives the coach to half of each table. Hide your screen.")),
            Stop("slide", N_("Why can we trust this more than the two rounds?"), "coaching"),
        ),
        {"minutes": 6, "coach": "half", "rules": ANYONE_DOUBTS},
    ),
    "finish": Step(
        N_("The finish"),
        2,
        (Stop("finish", N_("Your own results are on your phone. Save them before you go.")),),
    ),
}
