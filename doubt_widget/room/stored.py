"""What a room's file holds, as values."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from doubt_widget.engine import saved_games
from doubt_widget.match.record import SavedMatch, decode
from doubt_widget.room.live_quiz import LiveQuiz
from doubt_widget.room.options import Options, RoundSettings
from doubt_widget.room.players import Player


class StoredGame(NamedTuple):
    """One game at one table. A table that is dealt again has several in a round."""

    round: int
    number: int  # Within the round, from 1, in the order of dealing.
    table: int
    players: tuple[int | None, ...]  # For each seat. None is a bot.
    coached: tuple[int, ...]  # The seats that had the coach.
    record: str  # A saved game. It has no names, so that a name can be erased in one place.
    winner: int | None  # The player who went out first, unless a stand-in did that for them.

    def saved(self) -> SavedMatch:
        return decode(saved_games.parse(self.record))

    @property
    def title(self) -> str:
        return f"Game {self.number} of round {self.round}, at table {self.table}"


class StoredRound(NamedTuple):
    number: int
    settings: RoundSettings
    ended: bool
    seconds: float | None  # Of play so far, without pauses. Format 1 did not store it.
    step: str | None  # The step of the plan that it was played for.
    games: list[StoredGame]

    def latest_games(self) -> list[StoredGame]:
        """The game that each table has now, or had when the round ended."""
        return sorted({game.table: game for game in self.games}.values(), key=lambda g: g.table)


class Prediction(NamedTuple):
    """Whose guess at which slide's figure, as it stood after which round."""

    slide: str
    after_round: int
    player: int


class StoredRoom(NamedTuple):
    options: Options
    players: dict[int, Player]
    rounds: list[StoredRound]
    quizzes: list[LiveQuiz]
    predictions: dict[Prediction, float]
    problems: list[str]  # A sentence on each game that is left out, as its row cannot be read.

    def games(self) -> Iterator[StoredGame]:
        return (game for played in self.rounds for game in played.games)

    def wins(self) -> Counter[int]:
        return Counter(game.winner for game in self.games() if game.winner)
