"""A match's record: a saved game with its seats, settings, guesses, decisions and score."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import Any, NamedTuple, TypedDict

from doubt_widget import bots
from doubt_widget.engine import DoubtError, Game, RecordError
from doubt_widget.engine.saved_games import Record
from doubt_widget.errors import brief, raising
from doubt_widget.match.lineup import Lineup, MissingBot, Player, lineup_of
from doubt_widget.match.score import Places
from doubt_widget.match.state import MOST_SECONDS, By, Decision, DecisionKind, Guess, MatchState
from doubt_widget.match.typed_json import checked


class OwnBot(TypedDict):
    own: str


class SavedSettings(TypedDict):
    """Without `paused` and `xray`, so that a game opens running, with its cards hidden."""

    pace: float
    countdown: float
    turn_seconds: float
    coach: bool
    guess_first: bool


class SavedGuess(TypedDict):
    play: int
    seat: int
    guess: float | None  # None for a claim that was skipped.
    coach: float | None


class SavedDecision(TypedDict):
    move: int
    play: int
    seat: int
    kind: DecisionKind
    by: By
    seconds: float | None


class SavedScore(TypedDict, total=False):
    earlier_results: list[list[int]]
    is_copy: bool


class TableSection(SavedScore):
    seats: list[str | OwnBot]
    seed: str | None  # As text, since other readers of JSON round large numbers.
    dealer: int | None
    hand_size: int | None
    settings: SavedSettings
    guesses: list[SavedGuess]
    decisions: list[SavedDecision]


class SavedMatch(NamedTuple):
    game: Game
    lineup: Lineup
    settings: dict[str, Any] | None = None  # None for a game that was saved without a table.
    guesses: tuple[tuple[tuple[int, int], Guess | None], ...] = ()
    decisions: tuple[Decision, ...] = ()
    earlier_results: tuple[Places, ...] = ()
    is_copy: bool = False


def encode(match: MatchState) -> str:
    lineup = match.lineup
    table = {
        "seats": [p if isinstance(p, str) else {"own": bots.name_of(p)} for p in lineup.seats],
        "seed": None if lineup.seed is None else str(lineup.seed),
        "dealer": lineup.dealer,
        "hand_size": lineup.hand_size,
        "settings": _picked(vars(match.settings), SavedSettings.__annotations__),
        "guesses": [
            {
                "play": play,
                "seat": seat,
                "guess": made and made.chance,
                "coach": made and made.coach,
            }
            for (play, seat), made in match.guesses.items()
        ],
        "decisions": [decision._asdict() for decision in match.decisions],
        "earlier_results": match.earlier_results,
        "is_copy": match.is_copy,
    }
    game = match.game if match.game.names == match.names else match.game.renamed(match.names)
    return game.to_json(table=table)


def decode(record: Record) -> SavedMatch:
    game = Game.from_record(record)
    if record.get("table") is None:
        return SavedMatch(game, lineup_of(game))
    with raising(RecordError, "The saved game is damaged: "):
        table = checked(record["table"], TableSection, 'its "table" cannot be read')
        return SavedMatch(
            game,
            _lineup(game, table),
            _settings(table["settings"]),
            tuple(_guess(game, saved) for saved in table["guesses"]),
            tuple(Decision(**_picked(saved, Decision._fields)) for saved in table["decisions"]),
            tuple(_places(game, saved) for saved in table.get("earlier_results", ())),
            table.get("is_copy", False),
        )


def _lineup(game: Game, table: TableSection) -> Lineup:
    seats: list[Player] = [
        p if isinstance(p, str) else MissingBot(p["own"]) for p in table["seats"]
    ]
    try:
        seed = None if table["seed"] is None else int(table["seed"])
    except ValueError:
        raise DoubtError(f"its table's seed is {brief(table['seed'])}.") from None
    lineup = lineup_of(game, seats)
    lineup = replace(lineup, seed=seed, dealer=table["dealer"], hand_size=table["hand_size"])
    lineup.deal()  # Only for its checks.
    return lineup


def _picked(saved: Mapping[str, Any], names: Iterable[str]) -> dict[str, Any]:
    return {name: saved[name] for name in names}


def _settings(saved: SavedSettings) -> dict[str, Any]:
    settings = _picked(saved, SavedSettings.__annotations__)
    for name, most in MOST_SECONDS.items():
        if not 0 <= settings[name] <= most:
            raise DoubtError(f"its {name} is not from 0 to {most} seconds.")
    return settings


def _places(game: Game, saved: list[int]) -> Places:
    seats = list(range(game.players))
    if sorted(saved) != seats and not (len(saved) == 1 and saved[0] in seats):
        raise DoubtError(f"its score has {brief(saved)}, which is neither a winner nor every seat.")
    return tuple(saved)


def _guess(game: Game, saved: SavedGuess) -> tuple[tuple[int, int], Guess | None]:
    play, seat, chance, coach = saved["play"], saved["seat"], saved["guess"], saved["coach"]
    plays = game.plays + (game.at(0).claim is not None)
    if not (0 <= play < plays and 0 <= seat < game.players):
        raise DoubtError(f"it has a guess by seat {brief(seat)} at play {brief(play)}.")
    if chance is None or coach is None:
        return (play, seat), None
    if not (0 <= chance <= 1 and 0 <= coach <= 1):
        raise DoubtError(f"its guess at play {play} is not a chance from 0 to 1.")
    return (play, seat), Guess(float(chance), float(coach))
