"""The bots of a match, with their memories and any answers that they gave ahead of their turn."""

from __future__ import annotations

from random import Random

from doubt_widget import bots
from doubt_widget.bots import Bot
from doubt_widget.bots.game_loop import FailedBotError, take_turn
from doubt_widget.engine import Action, Game, View
from doubt_widget.match.lineup import Lineup, Player, is_human


class SeatedBots:
    """Makes the bots' moves in one game. `failure` is the error of the bot to move, if any."""

    def __init__(self, game: Game, lineup: Lineup) -> None:
        self.failure: FailedBotError | None = None
        self._game = game
        self._bots: dict[int, tuple[str, Bot]] = {}
        # By seat: the number of the play that was answered, and the answer or the exception.
        self._early_answers: dict[int, tuple[int, Action | BaseException]] = {}
        for seat, player in enumerate(lineup.seats):
            self.seat(seat, player)

    def seat(self, seat: int, player: Player) -> None:
        """Give the seat to a bot with a fresh memory, or to a person."""
        self._early_answers.pop(seat, None)
        if not is_human(player):
            self._bots[seat] = bots.name_of(player), bots.resolve(player)
        if seat == self._game.actor:
            self.failure = None

    def early_answer(self, seat: int, rng: Random) -> Action | BaseException:
        """What the seat's bot will answer to the open claim. It is asked only once."""
        play, outcome = self._early_answers.get(seat, (None, None))
        if play != self._game.plays or outcome is None:
            _name, bot = self._bots[seat]
            try:
                outcome = bot(self._game.view(seat)._replace(actor=seat), rng)
            except (Exception, SystemExit) as error:
                outcome = error
            self._early_answers[seat] = self._game.plays, outcome
        return outcome

    def move(self, seat: int, rng: Random) -> None:
        """Make the decision of the actor's bot, or raise FailedBotError and change nothing."""
        name, bot = self._bots[seat]
        play, outcome = self._early_answers.pop(seat, (None, None))

        def repeat(view: View, rng: Random) -> Action:
            if isinstance(outcome, BaseException):
                raise outcome
            return outcome  # type: ignore[return-value]  # The engine checks it.

        has_answered = play == self._game.plays and self._game.phase == "doubt"
        try:
            take_turn(self._game, repeat if has_answered else bot, rng, name)
        except FailedBotError as error:
            self.failure = error
            raise
