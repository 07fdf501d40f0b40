"""A match's record: a saved game with its seats, settings, guesses, decisions and score."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any, NamedTuple, NotRequired, TypedDict

from doubt_widget import bots
from doubt_widget.engine import RANKS, DoubtError, Game, RecordError
from doubt_widget.engine.saved_games import Record
from doubt_widget.errors import brief, raising
from doubt_widget.match.lineup import Lineup, MissingBot, Player, lineup_of
from doubt_widget.match.score import Places
from doubt_widget.match.settings import checked_setting
from doubt_widget.match.state import Decision, Guess, GuessRow, MatchState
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


class TableSection(TypedDict):
    seats: list[str | OwnBot]
    seed: str | None  # As text, since other readers of JSON round large numbers.
    dealer: int | None
    hand_size: int | None
    settings: SavedSettings
    guesses: list[Guess]
    decisions: list[Decision]
    earlier_results: NotRequired[list[list[int]]]
    earlier_guesses: NotRequired[list[GuessRow]]
    is_copy: NotRequired[bool]


class SavedMatch(NamedTuple):
    game: Game
    lineup: Lineup
    settings: dict[str, Any]  # Empty for a game that was saved without a table.
    guesses: Sequence[Guess] = ()
    decisions: Sequence[Decision] = ()
    earlier_results: tuple[Places, ...] = ()
    is_copy: bool = False
    earlier_guesses: Sequence[GuessRow] = ()


def encode(match: MatchState) -> str:
    lineup = match.lineup
    table = {
        "seats": [p if isinstance(p, str) else {"own": bots.name_of(p)} for p in lineup.seats],
        "seed": None if lineup.seed is None else str(lineup.seed),
        "dealer": lineup.dealer,
        "hand_size": lineup.hand_size,
        "settings": {name: getattr(match.settings, name) for name in SavedSettings.__annotations__},
        "guesses": [guess._asdict() for guess in match.guesses.values()],
        "decisions": [decision._asdict() for decision in match.decisions],
        "earlier_results": match.earlier_results,
        "earlier_guesses": [row._asdict() for row in match.earlier_guesses],
        "is_copy": match.is_copy,
    }
    game = match.game if match.game.names == match.names else match.game.renamed(match.names)
    return game.to_json(table=table)


def decode(record: Record) -> SavedMatch:
    game = Game.from_record(record)
    if record.get("table") is None:
        return SavedMatch(game, lineup_of(game), {})
    with raising(RecordError, "The saved game is damaged: "):
        table = checked(record["table"], TableSection, 'its "table" cannot be read')
        return SavedMatch(
            game,
            _lineup(game, table),
            {name: checked_setting(name, value) for name, value in table["settings"].items()},
            [_checked_guess(game, guess) for guess in table["guesses"]],
            table["decisions"],
            tuple(_places(game, saved) for saved in table.get("earlier_results", ())),
            table.get("is_copy", False),
            [_checked_row(row) for row in table.get("earlier_guesses", ())],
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


def _places(game: Game, saved: list[int]) -> Places:
    seats = list(range(game.players))
    if sorted(saved) != seats and not (len(saved) == 1 and saved[0] in seats):
        raise DoubtError(f"its score has {brief(saved)}, which is neither a winner nor every seat.")
    return tuple(saved)


def _checked_guess(game: Game, guess: Guess) -> Guess:
    play, seat, *chances = guess
    plays = game.plays + (game.at(0).claim is not None)
    if not (0 <= play < plays and 0 <= seat < game.players):
        raise DoubtError(f"it has a guess by seat {brief(seat)} at play {brief(play)}.")
    if not all(chance is None or 0 <= chance <= 1 for chance in chances):
        raise DoubtError(f"its guess at play {play} is not a chance from 0 to 1.")
    return guess


def _checked_row(row: GuessRow) -> GuessRow:
    is_counted = all(0 <= number < 2**31 for number in (row.play, row.seat, row.claimed))
    if not (is_counted and row.rank in RANKS and 0 <= row.guess <= 1 and 0 <= row.coach <= 1):
        raise DoubtError(f"its guess at play {brief(row.play)} of an earlier game is impossible.")
    return row
