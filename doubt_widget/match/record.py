"""A match as a saved game, whose `table` section holds its seats, decisions and guesses."""

from dataclasses import replace
from typing import NamedTuple, NotRequired, TypedDict

from doubt_widget import bots
from doubt_widget.engine import DoubtError, Game, RecordError
from doubt_widget.engine.saved_games import Record
from doubt_widget.errors import brief, raising
from doubt_widget.match.decisions import Decision, Guess, Notes
from doubt_widget.match.lineup import Lineup, MissingBot, Player, lineup_of
from doubt_widget.match.match import Match
from doubt_widget.match.typed_json import checked

DAMAGED = "The saved game is damaged: "
UNREADABLE = 'its "table" cannot be read'


class OwnBot(TypedDict):
    own: str


class TableSection(TypedDict):
    seats: list[str | OwnBot]
    seed: str | None  # As text, since other readers of JSON round large numbers.
    dealer: int | None
    hand_size: int | None
    guesses: list[Guess]
    decisions: list[Decision]
    continuations: NotRequired[list[int]]  # From version 3.


class SavedMatch(NamedTuple):
    """The arguments that make a Match again."""

    lineup: Lineup
    game: Game
    notes: Notes = Notes()


def encode(match: Match, **more: object) -> str:
    """The saved game. `more` is added to its `table` section."""
    lineup, notes = match.lineup, match.notes
    table = {
        "seats": [p if isinstance(p, str) else {"own": bots.name_of(p)} for p in lineup.seats],
        "seed": None if lineup.seed is None else str(lineup.seed),
        "dealer": lineup.dealer,
        "hand_size": lineup.hand_size,
        "guesses": [guess._asdict() for guess in notes.guesses],
        "decisions": [decision._asdict() for decision in notes.decisions],
        "continuations": notes.continuations,
    }
    game = match.game if match.game.names == match.names else match.game.renamed(match.names)
    return game.to_json(table=table | more)


def decode(record: Record) -> SavedMatch:
    """The match of a saved game. One with no `table` section gets the default seats."""
    game = Game.from_record(record)
    if record.get("table") is None:
        return SavedMatch(lineup_of(game), game)
    with raising(RecordError, DAMAGED):
        table = checked(record["table"], TableSection, UNREADABLE)
        notes = Notes(
            [_checked_decision(game, decision) for decision in table["decisions"]],
            [_checked_guess(game, guess) for guess in table["guesses"]],
            table.get("continuations", ()),
        )
        return SavedMatch(_lineup(game, table), game, notes)


def _lineup(game: Game, table: TableSection) -> Lineup:
    """The lineup in a saved game's `table` section. A user's own bot becomes a MissingBot."""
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


def _checked_decision(game: Game, decision: Decision) -> Decision:
    move, play, seat, *_ = decision
    if not (0 <= move <= game.moves and 0 <= play <= game.plays and 0 <= seat < game.players):
        raise DoubtError(f"it has a decision by seat {brief(seat)} at move {brief(move)}.")
    return decision


def _checked_guess(game: Game, guess: Guess) -> Guess:
    play, seat, *chances = guess
    plays = game.plays + (game.at(0).claim is not None)
    if not (0 <= play < plays and 0 <= seat < game.players):
        raise DoubtError(f"it has a guess by seat {brief(seat)} at play {brief(play)}.")
    if not all(chance is None or 0 <= chance <= 1 for chance in chances):
        raise DoubtError(f"its guess at play {play} is not a chance from 0 to 1.")
    return guess
