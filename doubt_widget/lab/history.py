"""The plays of a game, or of several, as a table."""

from collections.abc import Iterable, Sequence

import pandas as pd

from doubt_widget.engine import DoubtError, Game, View
from doubt_widget.errors import brief, whole_number
from doubt_widget.lab.frames import plays_frame
from doubt_widget.lab.recording import record_of
from doubt_widget.lab.results import Results
from doubt_widget.lab.seating import Fixture


def history(game: Game | Iterable[Game], seat: int | None = None) -> pd.DataFrame:
    """A row per play, with the columns of `results.plays`. A list's games are numbered from 0.

    With `seat`, the facts that the seat has not seen are missing until the game is over.
    """
    if isinstance(game, Iterable) and not isinstance(game, str | View):
        games = list(game)
        plays, _ = Results.from_games(games).plays_and_deals()
    else:
        games = [checked_game(game, "history")]
        plays = _plays_of(games[0])
    if seat is None or not games:
        return plays
    seat = whole_number(seat, "seat", 0, min(each.players for each in games) - 1)
    return _as_seen(plays, games, [seat])


def public_history(game: Game) -> pd.DataFrame:
    """The history with only what the whole table has seen, until the game is over."""
    return _as_seen(_plays_of(game), [game], [])


def checked_game(game: object, needed_by: str) -> Game:
    if not isinstance(game, Game):
        raise DoubtError(
            f"{needed_by} takes a Game, such as table.game or results.game(0), not {brief(game)}."
        )
    return game


def _plays_of(game: Game) -> pd.DataFrame:
    record = record_of(game, Fixture(0, 0, game.seed, tuple(range(game.players))))
    return plays_frame([record], game.names, game.players)


def _as_seen(plays: pd.DataFrame, games: Sequence[Game], own_seats: list[int]) -> pd.DataFrame:
    """The plays with each fact blanked that `own_seats` have not seen, in games still running."""
    running = [number for number, game in enumerate(games) if game.phase != "over"]
    if not running:
        return plays
    others = plays["game"].isin(running) & ~plays["seat"].isin(own_seats)
    face_down = others & plays["doubter"].isna()
    unseen = {"held": others, "forced": others}
    unseen |= dict.fromkeys(["cards", "matching", "bluff"], face_down)
    # Hands are recounted when a pile goes. Until then, a count that may be a lie blurs the sizes.
    may_lie = [number for number in running if games[number].rules.count_lies]
    unseen["played"] = face_down & plays["game"].isin(may_lie)
    unsure = unseen["played"].astype(int)
    pile = ((plays["pile_size"] == 0) | (plays["play"] == 0)).cumsum()
    unsure_earlier_in_pile = unsure.groupby(pile).cumsum() - unsure
    unsure_earlier_by_seat = unsure.groupby([pile, plays["seat"]]).cumsum() - unsure
    unseen["pile_size"] = unsure_earlier_in_pile > 0
    unseen["hand_size"] = unsure_earlier_by_seat > 0
    for column, rows in unseen.items():
        plays[column] = plays[column].mask(rows)
    # The categories would otherwise go on listing the hidden plays.
    cards = plays["cards"].cat.remove_unused_categories()
    plays["cards"] = cards.cat.reorder_categories(sorted(cards.cat.categories))
    return plays
