"""Plays a game among bots, and turns a bot's failure into an error that names it."""

from collections.abc import Callable, Container, Iterator, Sequence
from random import Random
from traceback import format_exception_only

from doubt_widget.bots import Bot, name_of, resolve
from doubt_widget.engine.actions import Accept, Doubt, Play
from doubt_widget.engine.events import Event
from doubt_widget.engine.game import Game
from doubt_widget.engine.view import View
from doubt_widget.errors import (
    BotError,
    DoubtError,
    IllegalAction,
    brief,
    traceback_of,
    whole_number,
)

MAX_PLAYS = 1000
MOST_PLAYS = 1_000_000
STAND_IN = "random"
REASON_LENGTH = 300


class FailedBotError(BotError):
    """A bot raised an exception or moved illegally. `game` is the position that it was given."""

    def __init__(self, bot: str, reason: str, traceback: str, game: Game, where: str = "") -> None:
        super().__init__(bot, reason, traceback, game, where)
        self.bot, self.reason, self.traceback, self.game = bot, reason, traceback, game
        self.seat: int = game.actor or 0
        self.move = len(game.actions)
        self.where = where

    @property
    def view(self) -> View:
        """What the bot was looking at."""
        return self.game.view(self.seat)

    def __str__(self) -> str:
        return (
            f"Bot {self.bot!r} {self.reason}\n\n{self.traceback}\n"
            f"It had seat {self.seat}, at move {self.move}{self.where}. This error's .game is that "
            "position, and its .view is what the bot saw; in a notebook, the error is "
            "sys.last_value."
        )


def turns(game: Game, max_plays: int | None = None) -> Iterator[View]:
    """The View of each seat that must decide, in turn. The caller applies one action for each.

    It ends when the game is won, or `max_plays` more plays are made and answered.
    """
    last_play = None if max_plays is None else game.plays + max_plays
    while (seat := game.actor) is not None:
        view = game.view(seat)
        if last_play is not None and view.phase == "play" and game.plays >= last_play:
            return
        yield view


def answer_claim(game: Game, doubters: Container[int] = ()) -> None:
    """Settle the open claim, if any. Of the seats asked, `doubters` doubt and the rest accept."""
    while game.phase == "doubt":
        game.apply(Doubt() if game.actor in doubters else Accept())


def _seat_rngs(seed: int | str, players: int) -> list[Random]:
    """A generator for each seat. Text seeds are hashed, so none of them tells of the deal."""
    return [Random(f"bot {seed} {seat}") for seat in range(players)]


def take_turn(game: Game, bot: Bot, rng: Random, name: str) -> Sequence[Event]:
    """Make the actor's decision with `bot`. If that fails, the game is as it was."""
    if game.actor is None:
        raise IllegalAction("The game is over.")
    return _decide(game, game.view(game.actor), bot, rng, name)


def play_out(
    game: Game,
    bots: Sequence[Bot | str],
    *,
    seed: int | str,
    max_plays: int = MAX_PLAYS,
    names: Sequence[str] | None = None,
    on_move: Callable[[View, Sequence[Event]], None] | None = None,
    on_error: Callable[[FailedBotError], None] | None = None,
) -> Game:
    """Play `game` in place until it is won, or `max_plays` more plays are made and answered.

    `on_move` is given the view that each decision was made from, and the events that followed.
    A bot's failure raises a `BotError`, unless there is an `on_error` to take it: then the bot
    has forfeited, and a stand-in plays its seat so that the others can finish.
    """
    if len(bots) != game.players:
        raise DoubtError(f"The game has {game.players} seats, but there are {len(bots)} bots.")
    names = names or [name_of(bot) for bot in bots]
    seated = [resolve(bot) for bot in bots]
    rngs = _seat_rngs(seed, game.players)
    for view in turns(game, max_plays):
        seat = view.seat
        try:
            events = _decide(game, view, seated[seat], rngs[seat], names[seat])
        except FailedBotError as error:
            if on_error is None:
                raise
            on_error(error)
            seated[seat] = resolve(STAND_IN)
            events = _decide(game, view, seated[seat], rngs[seat], STAND_IN)
        if on_move is not None:
            on_move(view, events)
    return game


def checked_max_plays(max_plays: object) -> int:
    """Return `max_plays`, or raise a DoubtError if it is not a whole number in range."""
    return whole_number(max_plays, "max_plays", 1, MOST_PLAYS)


def _decide(game: Game, view: View, bot: Bot, rng: Random, name: str) -> Sequence[Event]:
    """Apply the bot's action for `view`. Any failure is raised as a FailedBotError."""
    try:
        action = bot(view, rng)
    except (Exception, SystemExit) as error:
        reason = "raised " + " ".join(format_exception_only(error)[0].split())[:REASON_LENGTH]
        raise FailedBotError(name, reason, traceback_of(error), game.copy()) from None
    try:
        if isinstance(action, Doubt) and action.seat not in (None, view.seat):
            raise IllegalAction("A bot may doubt only for its own seat, with Doubt().")
        return game.apply(action)
    except IllegalAction as error:
        shown = repr(action) if isinstance(action, Play | type) else brief(action)
        reason = f"moved illegally, with {shown}. {error}"
        raise FailedBotError(name, reason, format_exception_only(error)[0], game.copy()) from None
