"""The plays of one game as a table."""

import pandas as pd

from doubt_widget.engine import DoubtError, Game
from doubt_widget.engine.errors import brief, whole_number
from doubt_widget.lab.frames import plays_frame
from doubt_widget.lab.recording import record_of
from doubt_widget.lab.seating import Fixture


def history(game: Game, seat: int | None = None) -> pd.DataFrame:
    """A row per play, with the columns of `results.plays`.

    With `seat`, the facts that the seat has not seen are missing until the game is over.
    """
    check_game(game, "history")
    if seat is not None:
        seat = whole_number(seat, "seat", 0, game.players - 1)
    return _all_plays(game) if seat is None else _as_seen(game, [seat])


def public_history(game: Game) -> pd.DataFrame:
    """The history with only what the whole table has seen, until the game is over."""
    return _as_seen(game, [])


def check_game(game: object, needed_by: str) -> None:
    if not isinstance(game, Game):
        raise DoubtError(
            f"{needed_by} takes a Game, such as table.game or results.game(0), not {brief(game)}."
        )


def _all_plays(game: Game) -> pd.DataFrame:
    record = record_of(game, Fixture(0, 0, game.seed, tuple(range(game.players))))
    return plays_frame([record], game.names, game.players)


def _as_seen(game: Game, own_seats: list[int]) -> pd.DataFrame:
    plays = _all_plays(game)
    if game.phase == "over":
        return plays
    others = ~plays["seat"].isin(own_seats)
    face_down = others & plays["doubter"].isna()
    unseen = {"held": others, "forced": others}
    unseen |= dict.fromkeys(["cards", "matching", "bluff"], face_down)
    if game.rules.count_lies:
        # Hands are recounted when a pile goes. Until then, a face-down play leaves sizes unsure.
        pile = (plays["pile_size"] == 0).cumsum()
        unsure = face_down.astype(int)
        unseen["played"] = face_down
        unseen["pile_size"] = unsure.groupby(pile).cumsum() > unsure
        unseen["hand_size"] = unsure.groupby([pile, plays["seat"]]).cumsum() > unsure
    for column, rows in unseen.items():
        plays[column] = plays[column].mask(rows)
    # The categories would otherwise go on listing the hidden plays.
    cards = plays["cards"].cat.remove_unused_categories()
    plays["cards"] = cards.cat.reorder_categories(sorted(cards.cat.categories))
    return plays
