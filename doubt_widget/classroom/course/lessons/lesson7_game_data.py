"""Lesson 7: inspect a game."""

from collections.abc import Sequence
from functools import cache
from typing import Any

from doubt_widget.bots.game_loop import play_out
from doubt_widget.classroom.course.exercises import Choice, Formula, Task
from doubt_widget.classroom.course.lessons.positions import NAMES
from doubt_widget.engine import DoubtError, Event, Game, Play, Revealed
from doubt_widget.lab.history import history


def position() -> Game:
    """A short deal of Cheat, in which you lead and hold two Aces."""
    hands = ["AC AH 5D 7S 9C KD", "2C 2S 4H 6D 9H QS", "3D 3H 7C 8S JD KS", "AS 4C 6S 8D 10H QC"]
    return Game.from_hands(hands, "cheat", names=NAMES)


def played_for_you() -> Game:
    """The opening deal played out by bots, for a student who has not finished it."""
    return play_out(position(), ["bluffer", "honest", "bluffer", "honest"], seed=7)


@cache
def _games() -> list[Game]:
    bots = ["bluffer", "honest", "random", "honest"]
    return [play_out(Game("cheat", seed=seed), bots, seed=seed) for seed in range(6)]


def _inspect_play(play: object) -> None:
    """Raise unless the answer is a legal play of both Aces and one other card."""
    if not isinstance(play, Play):
        raise DoubtError('Answer with a play, such as dw.Play("5D 7S").')
    game = position()
    game.apply(play)
    aces = sum(card.rank == "A" for card in play.cards)
    if aces == len(play.cards):
        raise DoubtError("That play is legal, but it is the truth. Add a card that is no Ace.")
    if (aces, len(play.cards)) != (2, 3):
        raise DoubtError("That is a bluff, but it should be both of your Aces and one other card.")


def _caught(events: Sequence[Event]) -> int:
    return sum(isinstance(event, Revealed) and not event.truthful for event in events)


def _got_away(plays: Any) -> float:
    return float((~plays.loc[plays["bluff"], "doubted"]).mean())


POSITIONS = (position, played_for_you)

EXERCISES = (
    Task(
        _inspect_play,
        hint='Write the cards in one string, as in dw.Play("5D 7S"). The claim must be Aces.',
        moral="One wrong card makes the whole play a bluff.",
    ),
    Formula(
        _caught,
        [(list(game.view(0).events),) for game in _games()],
        {
            lambda events: sum(event.kind == "revealed" for event in events): (
                "That counts every reveal. Keep those that were not truthful."
            ),
            lambda events: sum(event.kind == "revealed" for event in events) - _caught(events): (
                "That counts the truthful reveals."
            ),
        },
        hint='Keep the events whose kind is "revealed", and only then look at event.truthful.',
        moral="Reveals are public, so every seat gets the same count.",
    ),
    Formula(
        _got_away,
        [(history(game),) for game in _games()],
        {
            lambda plays: 1 - _got_away(plays): "That is the share of bluffs that were caught.",
            lambda plays: (plays["bluff"] & ~plays["doubted"]).mean(): (
                "That is a share of all plays. Keep only the bluffs first."
            ),
            lambda plays: (~plays["doubted"]).mean(): "Keep only the bluffs first.",
        },
        hint='plays[plays["bluff"]] keeps the bluffs. The mean of a True/False column is a share.',
        moral="Picking rows and then taking a mean is a conditional probability.",
    ),
    Formula(
        lambda text: Game.from_json(text).at(20).view(0).pile_size,
        [(game.to_json(),) for game in _games()],
        {
            lambda text: len(Game.from_json(text).pile): (
                "That is the pile at the end. Go back with game.at(20)."
            ),
        },
        hint="dw.Game.from_json(text) is the game, and game.at(20) is that game earlier on.",
        moral="A saved game holds every position that it went through.",
    ),
    Choice(
        "b",
        {
            "a": "You could not see the cards when you chose. What was best on what you knew?",
            "c": "The cards tell you how it turned out, which is a different question.",
        },
        hint="Imagine meeting the same position a hundred times.",
        moral="Judge a decision by what could be known, and leave the rest to luck.",
    ),
)
