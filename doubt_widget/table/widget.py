"""The table as Python sees it."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterable
from dataclasses import replace
from types import EllipsisType
from typing import TYPE_CHECKING, Any, TypeAlias, TypeVar

from doubt_widget import probability
from doubt_widget.bots import Hint
from doubt_widget.engine import Action, DoubtError, Event, Game, Play, Rules, RulesError, View
from doubt_widget.engine.errors import brief, whole_number
from doubt_widget.engine.rules import MAX_PLAYERS
from doubt_widget.lab.review import Review
from doubt_widget.table.bridge import Bridge
from doubt_widget.table.guesses import guess_frame
from doubt_widget.table.lineup import Lineup, Player, lineup_of
from doubt_widget.table.settings import check_setting
from doubt_widget.table.sitting import Sitting

if TYPE_CHECKING:
    import pandas as pd

Saved: TypeAlias = Game | str | os.PathLike[str]
Callback = TypeVar("Callback", bound=Callable[[Event], object])


class Table(Bridge):
    """A card table. By default it is Desconfia, with you against three `counter` bots.

    Each of `seats` is "human", a bot's name or a bot; `level` picks the bots by strength.
    `game` puts a Game, or a saved one, on the table instead of dealing.
    The settings are `pace`, `countdown`, `paused`, `coach`, `xray` and `guess_first`.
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
        for name in settings.keys() - {"layout"}:
            check_setting(name, settings[name])
        if isinstance(rules, Game):
            raise RulesError("Pass a game by name: Table(game=...).")
        if game is None:
            lineup = Lineup().changed(rules, players, seats, names, level)
            sitting = Sitting(replace(lineup, seed=seed, dealer=dealer, hand_size=hand_size))
        elif any(given is not None for given in (rules, dealer, hand_size)):
            raise RulesError("That game is already dealt: leave out rules, dealer and hand_size.")
        else:
            game = _as_game(game)
            if players not in (None, game.players):
                raise RulesError(f"That game has {game.players} players, not {brief(players)}.")
            lineup = lineup_of(game).changed(None, game.players, seats, names, level)
            lineup = replace(lineup, seed=seed)
            lineup.deal()  # Only for its checks of the names and the seed.
            sitting = Sitting(lineup, game)
        super().__init__(sitting, **settings)

    @property
    def game(self) -> Game:
        """The live game. It sees every card, and a move made on it redraws the table."""
        return self._controller.sitting.game

    @property
    def view(self) -> View:
        """The View on screen. Behind a curtain it is that of the human who must decide."""
        with self._controller.lock:
            return self._controller.screen.view

    @property
    def seats(self) -> tuple[Player, ...]:
        return self._controller.sitting.lineup.seats

    @property
    def odds(self) -> probability.Odds | None:
        """The odds of the claim on screen, or None when the pile has no claim."""
        view = self.view
        return probability.odds(view) if view.claim else None

    def act(self, action: Action) -> None:
        """Make the human's move. A Play implies believing; if a bot doubts, it is not made."""
        with self._controller.changing():
            self._controller.live().act(action)

    def step(self) -> bool:
        """Make one bot decision. Returns False if no bot has one to make."""
        with self._controller.changing():
            return self._controller.live().step()

    def run(self) -> None:
        """Let the bots play until a human must decide, the game ends or 1,000 plays pass."""
        with self._controller.changing():
            self._controller.live().run()

    def undo(self) -> None:
        """Go back to your last decision."""
        with self._controller.changing():
            self._controller.undo()

    def on_event(self, callback: Callback, remove: bool = False) -> Callback:
        """Call `callback(event)` for each event from now on, as the seat on screen sees it."""
        callbacks = self._controller.callbacks
        (callbacks.stop_listening if remove else callbacks.listen)(callback)
        return callback

    def remove_callbacks(self, name: str) -> None:
        """Stop calling any function of this name that was given to `on_event` or `observe`."""
        if not isinstance(name, str):
            raise DoubtError(
                f'Give the name of a function as text, like "redraw", not {brief(name)}.'
            )
        self._controller.callbacks.remove(lambda callback: callback.name == name)

    def dismiss(self) -> None:
        """Take down the notice on screen, such as that of a callback's exception."""
        self._controller.dismiss()

    def history(self) -> pd.DataFrame:
        """A row for each play. What the seat on screen has not seen is missing until the end."""
        from doubt_widget.lab.history import history

        with self._controller.lock:
            game = self._controller.sitting.named_game()
            return history(game, seat=None if self.xray else self.view.seat)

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
        with self._controller.changing():
            lineup = self._controller.next_lineup().changed(rules, players, seats, names, level)
            lineup = replace(
                lineup,
                seed=lineup.seed if seed is None else seed,
                dealer=lineup.dealer if dealer is None else dealer,
                hand_size=lineup.hand_size if hand_size is ... else hand_size,
            )
            self._controller.begin(Sitting(lineup))

    def load(self, game: Saved, *, seats: Iterable[Player] | None = None) -> None:
        """Put a Game, or a saved one, on the table. Without `seats`, the human has seat 0."""
        game = _as_game(game)
        lineup = lineup_of(game).changed(players=game.players, seats=seats)
        with self._controller.changing():
            self._controller.begin(Sitting(lineup, game))

    def restore(self, back: int = 1) -> None:
        """Bring back the game that `new_game`, `load` or `play_on` replaced, or an earlier one."""
        with self._controller.changing():
            self._controller.restore(back)

    def replace(self, seat: int, player: Player) -> None:
        """Seat another bot, or "human", in the running game."""
        with self._controller.changing():
            self._controller.replace(seat, player)

    def code(self) -> str:
        """Python that makes a table like this one."""
        return self._controller.sitting.lineup.code()

    def view_from(self, seat: int) -> None:
        """Look through another seat's eyes, at a table of bots or after the game."""
        with self._controller.changing(), self._controller.looking() as screen:
            screen.view_from(seat)

    def seek(self, move: int | None) -> None:
        """Show the position after `move` actions, or the present for None."""
        with self._controller.changing(), self._controller.looking() as screen:
            screen.seek(move)

    def play_on(self, move: int | None = None) -> None:
        """Play a copy of the game on from `move`, or from the position on screen."""
        with self._controller.changing():
            self._controller.play_on(move)

    def unveil(self, seat: int | None = None) -> None:
        """With several humans, show the hand of one who must decide."""
        with self._controller.changing(), self._controller.looking() as screen:
            screen.unveil(seat)

    def veil(self) -> None:
        """With several humans, take the hand off the screen."""
        with self._controller.changing(), self._controller.looking() as screen:
            screen.veil()

    def guess(self, chance: float | None) -> None:
        """Give your own chance, from 0 to 1, that the open claim is a bluff. None skips it."""
        with self._controller.changing():
            self._controller.guess(chance)

    def guesses(self, seat: int | None = None) -> pd.DataFrame:
        """A row for each guess, or for those of one `seat`.

        `bluff` is missing until a reveal or the end of its game.
        """
        if seat is not None:
            seat = whole_number(seat, "seat", 0, MAX_PLAYERS - 1)
        with self._controller.lock:
            return guess_frame(self._controller.guesses.made(seat))

    def risk(self, play: Play) -> probability.Risk:
        """What you would risk by making `play` now."""
        with self._controller.lock:
            return self._controller.risk(play)

    def hint(self) -> Hint:
        """The expert's move for the seat on screen, with its reason."""
        with self._controller.changing():
            return self._controller.hint()

    def review(self) -> Review:
        """Grade the decisions of the seat on screen, and show them on the table as they come."""
        with self._controller.changing():
            reviewing = self._controller.open_review()
        has_more = True
        while has_more:
            with self._controller.changing():
                has_more = reviewing.grade_one()
        return reviewing.so_far()

    def __repr__(self) -> str:
        state = self.state
        return (
            f"<Table of {state['rules']['name']}, {len(state['seats'])} players: {state['status']}>"
        )


def _as_game(saved: Saved) -> Game:
    return saved if isinstance(saved, Game) else Game.load(saved)
