"""A table as a saved game: a match, with its screen's settings, score and earlier guesses."""

from collections.abc import Mapping, Sequence
from typing import Any, Literal, NamedTuple, NotRequired, TypeAlias, TypedDict

from doubt_widget.engine import RANKS, DoubtError, Game, RecordError
from doubt_widget.engine.saved_games import Record
from doubt_widget.errors import brief, raising
from doubt_widget.match import Match, Settings, record
from doubt_widget.match.guesses import GuessRow
from doubt_widget.match.places import Places
from doubt_widget.match.record import SavedMatch
from doubt_widget.match.settings import checked_setting
from doubt_widget.match.typed_json import checked

Aid: TypeAlias = Literal["undo", "hints", "xray"]


class SavedSettings(TypedDict):
    """The settings that are saved. A game opens running, with its cards hidden, in any language."""

    pace: float
    countdown: float
    coach: bool
    guess_first: bool


class SavedClimb(TypedDict):
    """A game's standing on the ladder, as `ladder.Climb` has it."""

    opponent: str | None
    aids: list[Aid]
    ended: str | None


class SeriesSection(TypedDict):
    """What a series adds to a saved game's `table` section. A room's games have none of it."""

    settings: NotRequired[SavedSettings]
    earlier_results: NotRequired[list[list[int]]]
    earlier_guesses: NotRequired[list[GuessRow]]
    is_copy: NotRequired[bool]
    climb: NotRequired[SavedClimb]


class SavedTable(NamedTuple):
    """A saved match, with what its series added."""

    match: SavedMatch
    settings: Mapping[str, Any] = {}
    earlier_results: tuple[Places, ...] = ()  # Of these players' other games.
    earlier_guesses: Sequence[GuessRow] = ()  # Made at this table in other games.
    is_copy: bool = False  # Played on from another game's position, and so not scored.
    climb: SavedClimb | None = None

    def with_match(self, **changes: Any) -> "SavedTable":
        return self._replace(match=self.match._replace(**changes))


def encode(
    match: Match,
    settings: Settings,
    earlier_results: Sequence[Places],
    earlier_guesses: Sequence[GuessRow],
    is_copy: bool,
    climb: SavedClimb,
) -> str:
    return record.encode(
        match,
        settings={name: getattr(settings, name) for name in SavedSettings.__annotations__},
        earlier_results=earlier_results,
        earlier_guesses=[row._asdict() for row in earlier_guesses],
        is_copy=is_copy,
        climb=climb,
    )


def decode(saved: Record) -> SavedTable:
    match = record.decode(saved)
    with raising(RecordError, record.DAMAGED):
        section = checked(saved.get("table") or {}, SeriesSection, record.UNREADABLE)
        settings = section.get("settings", {})
        return SavedTable(
            match,
            {name: checked_setting(name, value) for name, value in settings.items()},
            tuple(_places(match.game, places) for places in section.get("earlier_results", ())),
            [_checked_row(row) for row in section.get("earlier_guesses", ())],
            section.get("is_copy", False),
            section.get("climb"),
        )


def _places(game: Game, saved: list[int]) -> Places:
    seats = list(range(game.players))
    if sorted(saved) != seats and not (len(saved) == 1 and saved[0] in seats):
        raise DoubtError(f"its score has {brief(saved)}, which is neither a winner nor every seat.")
    return tuple(saved)


def _checked_row(row: GuessRow) -> GuessRow:
    is_counted = all(0 <= number < 2**31 for number in (row.play, row.seat, row.claimed))
    if not (is_counted and row.rank in RANKS and 0 <= row.guess <= 1 and 0 <= row.coach <= 1):
        raise DoubtError(f"its guess at play {brief(row.play)} of an earlier game is impossible.")
    return row
