"""The plays of one game as a table."""

import numpy as np
import pandas as pd

from doubt_widget.engine import DoubtError, Game, Played
from doubt_widget.engine.errors import brief, whole_number
from doubt_widget.lab.frames import plays_frame
from doubt_widget.lab.recorder import Recorder


def history(game: Game, seat: int | None = None) -> pd.DataFrame:
    """A row per play, with the columns of `results.plays`.

    With `seat`, the facts that the seat has not seen are missing until the game is over.
    """
    check_game(game, "history")
    if seat is not None:
        seat = whole_number(seat, "seat", 0, game.players - 1)
    recorder = _recorded(game)
    plays = plays_frame(
        bytes(recorder.rows),
        [recorder.cards],
        numbers=np.zeros(1, np.int32),
        lengths=np.array([len(recorder.cards)]),
        seating=np.arange(game.players, dtype=np.int16)[None, :],
        names=game.names,
    )
    if game.phase == "doubt":
        plays.loc[plays.index[-1], "doubted"] = pd.NA
    if seat is None or game.phase == "over":
        return plays
    return _as_seen(plays, seat, game.rules.count_lies)


def check_game(game: object, needed_by: str) -> None:
    if not isinstance(game, Game):
        raise DoubtError(
            f"{needed_by} takes a Game, such as table.game or results.game(0), not {brief(game)}."
        )


def _recorded(game: Game) -> Recorder:
    replay = game.at(0)
    recorder = _opening(replay)
    for action in game.actions:
        view = replay.view(replay.actor or 0)
        recorder.note(view, replay.apply(action))
    return recorder


def _opening(start: Game) -> Recorder:
    """A recorder that has the play which a game from given hands may begin with."""
    if start.claim is None:
        return Recorder(start.players, len(start.pile))
    seat, rank, count = start.claim
    told = next((event.cards for event in reversed(start.events) if event.kind == "played"), None)
    cards = told or start.pile[-count:]
    recorder = Recorder(start.players, len(start.pile) - len(cards))
    recorder.note_play(Played(seat, rank, count, cards), start.hands[seat] + cards, (rank,))
    return recorder


def _as_seen(plays: pd.DataFrame, seat: int, count_lies: bool) -> pd.DataFrame:
    others = plays["seat"] != seat
    face_down = others & plays["doubter"].isna()
    unseen = {"held": others, "forced": others}
    unseen |= dict.fromkeys(["cards", "matching", "bluff"], face_down)
    if count_lies:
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
