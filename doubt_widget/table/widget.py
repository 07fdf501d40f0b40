"""The table as Python sees it."""

from __future__ import annotations

import os
import warnings
from collections.abc import Callable, Iterable
from importlib.util import find_spec
from types import EllipsisType
from typing import TYPE_CHECKING, Any, Self, TypeAlias, TypeVar

from doubt_widget import probability
from doubt_widget.bots import Hint
from doubt_widget.bots.review.report import Review
from doubt_widget.engine import (
    Action,
    DoubtError,
    Event,
    EventLog,
    Game,
    Play,
    RecordError,
    Rules,
    RulesError,
    View,
    saved_games,
)
from doubt_widget.engine.files import write_atomically
from doubt_widget.engine.rules import MAX_PLAYERS
from doubt_widget.errors import brief, whole_number
from doubt_widget.match import Lineup
from doubt_widget.match.lineup import Player, lineup_of
from doubt_widget.match.record import SavedMatch
from doubt_widget.series import autosave, saving
from doubt_widget.series.autosave import UnfinishedGame
from doubt_widget.series.player_record import PlayerRecord
from doubt_widget.series.saving import SavedTable
from doubt_widget.series.score import ScoreRow, score_rows
from doubt_widget.table.settings import checked_trait
from doubt_widget.table.sync import SyncedTable, running_cell
from doubt_widget.text import count_words

if TYPE_CHECKING:
    import pandas as pd

Saved: TypeAlias = Game | str | os.PathLike[str]
Callback = TypeVar("Callback", bound=Callable[[Event], object])

_GUESS_COLUMNS = {
    "game": "int64",
    "play": "int64",
    "seat": "int64",
    "name": "str",
    "claimer": "str",
    "claim": "str",
    "guess": "float64",
    "coach": "float64",
    "bluff": "boolean",
}


class Table(SyncedTable):
    """A card table. By default it is Desconfia, with you against three `counter` bots.

    Each of `seats` is "human", a bot's name or a bot; `level` picks the bots by strength.
    `game` puts a Game, or a saved one, on the table instead of dealing.
    The settings are `pace`, `countdown`, `paused`, `coach`, `xray`, `guess_first` and `language`.
    """

    def __init__(
        self,
        rules: Rules | str | None = None,
        players: int | None = None,
        seed: int | None = None,
        *,
        seats: Iterable[Player] | None = None,
        names: Iterable[str] | None = None,
        level: str | None = None,
        dealer: int | None = None,
        hand_size: int | None = None,
        game: Saved | None = None,
        **settings: Any,
    ) -> None:
        options = {name: settings.pop(name) for name in settings.keys() & {"layout"}}
        if settings.get("language", "") is None:
            del settings["language"]
        chosen = {name: checked_trait(name, value) for name, value in settings.items()}
        if isinstance(rules, Game):
            raise RulesError("Pass a game by name: Table(game=...).")
        first: Lineup | SavedTable
        if game is None:
            first = Lineup().changed(rules, players, seats, names, level, seed, dealer, hand_size)
        elif any(given is not None for given in (rules, dealer, hand_size)):
            raise RulesError("That game is already dealt: leave out rules, dealer and hand_size.")
        else:
            first = _opened(game, seats, names, level, seed)
            if players not in (None, count := first.match.game.players):
                raise RulesError(f"That game has {count} players, not {brief(players)}.")
        super().__init__(first, chosen, **options)

    @staticmethod
    def unfinished() -> list[UnfinishedGame]:
        """The games that can be resumed: any that this cell made, and then the latest first."""
        return list(
            autosave.unfinished(
                running_cell(), lambda error: warnings.warn(str(error), stacklevel=4)
            )
        )

    @staticmethod
    def record() -> PlayerRecord:
        """Your record on the ladder, over every table on this computer."""
        return PlayerRecord()

    @classmethod
    def resume(
        cls,
        game: UnfinishedGame | None = None,
        *,
        seats: Iterable[Player] | None = None,
        **settings: Any,
    ) -> Self:
        """A table with one of the `unfinished()` games, by default the first."""
        if not isinstance(game, UnfinishedGame | None):
            raise DoubtError(
                f"Give one of dw.Table.unfinished(), such as its [0], not {brief(game)}. "
                "A file is opened with dw.Table(game=path)."
            )
        problems: list[RecordError] = []
        key = game.key if game else None
        found = next(autosave.unfinished(running_cell(), problems.append, key), None)
        if found is None:
            where = f" in {autosave.folder()}" if autosave.is_available() else ""
            missing = f"There is no {'such ' if game else ''}unfinished game{where}."
            raise RecordError("\n".join([missing, *map(str, problems)]))
        table = cls(game=found.path, seats=seats, **settings)
        with table._series.changing():
            table._series.take_over(found.path)
            for problem in problems:
                table._series.report_unreadable(problem)
        return table

    @property
    def game(self) -> Game:
        """The live game. It sees every card, and a move made on it redraws the table."""
        return self._series.match.game

    @property
    def view(self) -> View:
        """The View on screen.

        Behind a curtain it is that of the human who must decide, but a callback gets no hand.
        """
        with self._series.lock:
            viewer = self._series.viewer
            if not self._is_hand_hidden:
                return viewer.view
            view = viewer.visible().view
            return view._replace(events=EventLog(viewer.as_seen(view.events)))

    @property
    def _is_hand_hidden(self) -> bool:
        """Whether a callback is running behind the curtain, where all may read what it shows."""
        return self._series.viewer.is_veiled and self._is_in_callback

    @property
    def seats(self) -> tuple[Player, ...]:
        return self._series.match.lineup.seats

    @property
    def odds(self) -> probability.Odds | None:
        """The odds of the claim on screen, or None when the pile has no claim."""
        view = self.view
        return probability.odds(view) if view.claim and not self._is_hand_hidden else None

    def act(self, action: Action) -> None:
        """Make the human's move. A Play implies believing; if a bot doubts, it is not made."""
        with self._series.changing():
            self._series.live().act(action)

    def step(self) -> bool:
        """Make one bot decision. Returns False if no bot has one to make."""
        with self._series.changing():
            return self._series.live().step()

    def run(self) -> None:
        """Let the bots play until a human must decide, the game ends or 1,000 plays pass."""
        with self._series.changing():
            self._series.live().run()

    def undo(self) -> None:
        """Go back to your last decision."""
        with self._series.changing():
            self._series.undo()

    def on_event(self, callback: Callback, remove: bool = False) -> Callback:
        """Call `callback(event)` for each event from now on, as the seat on screen sees it."""
        callbacks = self._callbacks
        (callbacks.stop_listening if remove else callbacks.listen)(callback)
        return callback

    def remove_callbacks(self, name: str) -> None:
        """Stop calling any function of this name that was given to `on_event` or `observe`."""
        if not isinstance(name, str):
            raise DoubtError(
                f'Give the name of a function as text, like "redraw", not {brief(name)}.'
            )
        self._callbacks.remove(lambda callback: callback.name == name)

    def learn(self) -> None:
        """Show a few guided moves that teach this table's rules. Its game waits until they end."""
        with self._series.changing():
            self._series.start_guide()

    def dismiss(self) -> None:
        """Take down the notice on screen, such as that of a callback's exception."""
        with self._series.changing():
            self._series.viewer.notice = None

    def history(self) -> pd.DataFrame:
        """A row for each play up to the position on screen.

        What the seat on screen has not seen is missing until the game is over.
        """
        _require_pandas("history")
        from doubt_widget.lab.history import history, public_history

        with self._series.lock:
            viewer = self._series.viewer
            game = viewer.game.renamed(viewer.names)
            if viewer.has_xray or viewer.match.is_over:
                plays = history(game)
            else:
                plays = public_history(game) if viewer.is_veiled else history(game, viewer.seat)
            plays["game"] += self._series.current.number
            return plays

    def new_game(
        self,
        rules: Rules | str | None = None,
        players: int | None = None,
        seed: int | None = None,
        *,
        seats: Iterable[Player] | None = None,
        names: Iterable[str] | None = None,
        level: str | None = None,
        dealer: int | None = None,
        hand_size: int | EllipsisType | None = ...,
    ) -> None:
        """Deal again, with the dealer moved on. What is not given stays as it is."""
        with self._series.changing():
            lineup = self._series.next_lineup()
            self._series.deal(
                lineup.changed(rules, players, seats, names, level, seed, dealer, hand_size)
            )

    def load(self, game: Saved, *, seats: Iterable[Player] | None = None) -> None:
        """Put a Game, or a saved one, on the table, with the seats that it was saved with."""
        saved = _opened(game, seats)
        with self._series.changing():
            self._series.open(saved)

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write the game with its seats, settings and guesses, in place of any file there."""
        with self._series.lock:
            write_atomically(path, self._series.current.record())

    def restore(self, back: int = 1) -> None:
        """Bring back the game that `new_game`, `load` or `play_on` replaced, or an earlier one."""
        with self._series.changing():
            self._series.restore(back)

    def replace(self, seat: int, player: Player) -> None:
        """Seat another bot, or "human", in the running game."""
        with self._series.changing():
            self._series.match.replace(seat, player)

    def code(self) -> str:
        """Python that makes a table like this one."""
        return self._series.match.lineup.code()

    def view_from(self, seat: int) -> None:
        """Look through another seat's eyes, at a table of bots or after the game."""
        with self._series.changing():
            self._series.viewer.view_from(seat)

    def seek(self, move: int | None) -> None:
        """Show the position after `move` actions, or the present for None."""
        with self._series.changing():
            self._series.viewer.seek(move)

    def play_on(self, move: int | None = None) -> None:
        """Play a copy of the game on from `move`, or from the position on screen."""
        with self._series.changing():
            self._series.play_on(move)

    def unveil(self, seat: int | None = None) -> None:
        """With several humans, show the hand of one who must decide."""
        with self._series.changing():
            self._series.viewer.unveil(seat)

    def veil(self) -> None:
        """With several humans, take the hand off the screen."""
        with self._series.changing():
            self._series.viewer.veil()

    def guess(self, chance: float | None) -> None:
        """Give your own chance, from 0 to 1, that the open claim is a bluff. None skips it."""
        with self._series.changing():
            self._series.viewer.guess(chance)

    def guesses(self, seat: int | None = None) -> pd.DataFrame:
        """A row for each guess, or for those of one `seat`.

        `bluff` is missing until a reveal, or until its game ends or leaves the table. So this
        can spoil a game that `restore` brings back, which the screen never does.
        """
        _require_pandas("guesses")
        import pandas as pd

        if seat is not None:
            seat = whole_number(seat, "seat", 0, MAX_PLAYERS - 1)
        with self._series.lock:
            made = self._series.guesses()
            if self._is_hand_hidden and not self._series.match.is_over:
                made = [row for row in made if row.game != self._series.current.number]
        rows = [
            row._asdict() | {"claim": count_words(row.claimed, row.rank)}
            for row in made
            if seat in (None, row.seat)
        ]
        return pd.DataFrame(rows, columns=list(_GUESS_COLUMNS)).astype(_GUESS_COLUMNS)

    def score(self) -> pd.DataFrame:
        """A row for each seat, over the games that these players have finished at this table."""
        _require_pandas("score")
        import pandas as pd

        with self._series.lock:
            rows = score_rows(self._series.viewer.names, self._series.current.results)
        return pd.DataFrame(rows, columns=ScoreRow._fields).astype({"mean_place": "float64"})

    def risk(self, play: Play) -> probability.Risk:
        """What you would risk by making `play` now."""
        with self._series.lock:
            return probability.risk(self._series.viewer.view_to_decide(), play)

    def hint(self) -> Hint:
        """The expert's move for the seat on screen, with its reason."""
        with self._series.changing():
            return self._series.viewer.hint()

    def review(self) -> Review:
        """Grade the decisions of the seat on screen, and show them on the table as they come."""
        with self._series.changing():
            reviewing = self._series.viewer.open_review()
        has_more = True
        while has_more:
            with self._series.changing():
                has_more = reviewing.grade_one()
        return reviewing.so_far()

    def __repr__(self) -> str:
        state = self.state
        return (
            f"<Table of {state['rules']['name']}, {len(state['seats'])} players: {state['status']}>"
        )


def _opened(
    game: Saved,
    seats: Iterable[Player] | None,
    names: Iterable[str] | None = None,
    level: str | None = None,
    seed: int | None = None,
) -> SavedTable:
    """A Game or a file, with whatever is given in place of what it was saved with."""
    if isinstance(game, Game):
        saved = SavedTable(SavedMatch(lineup_of(game), game))
    else:
        saved = saving.decode(saved_games.read(game))
    lineup = saved.match.lineup.changed(None, saved.match.game.players, seats, names, level, seed)
    lineup.deal()  # Only for its check of the seed.
    return saved.with_match(lineup=lineup)


def _require_pandas(method: str) -> None:
    if find_spec("pandas") is None:
        raise DoubtError(f"{method}() needs pandas, which is not installed here.")
