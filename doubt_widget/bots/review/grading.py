"""Grades a seat's decisions by what it could know at the time."""

from collections.abc import Callable, Iterator
from typing import Literal, NamedTuple

from doubt_widget.bots.expert.memory import Memory
from doubt_widget.bots.hints import advise, in_words
from doubt_widget.bots.review.lookahead import advantage, win_chance
from doubt_widget.engine.actions import Accept, Action, Doubt, Pass, Play
from doubt_widget.engine.cards import Cards, cards_text
from doubt_widget.engine.events import Played, Revealed, Took
from doubt_widget.engine.game import Game
from doubt_widget.engine.view import View
from doubt_widget.errors import DoubtError, brief
from doubt_widget.probability.event_reader import EventReader
from doubt_widget.text import _, card_symbols, count_cards

Verdict = Literal["best", "fine", "inaccuracy", "mistake"]

# Sampling more deals cannot average away the network's own error, so this is always allowed for.
MODEL_NOISE = 0.03
MISTAKE = 0.10


class Outcome(NamedTuple):
    """A play, with its cards if the seat has come to know them, and who took the pile for it."""

    play: Played
    shares: tuple[Took, ...] = ()


class GradeText(NamedTuple):
    yours: str
    better: str
    truth: str | None
    note: str | None


class Grade(NamedTuple):
    """One decision. `chance`, `loss` and `noise` are in chance of winning.

    In a game for places, that is the chance of finishing ahead of a rival picked at random.
    """

    move: int  # `game.at(move)` is the position.
    position: Game
    action: Action
    best: Action
    chance: float
    loss: float
    noise: float
    outcome: Outcome | None  # The only part of a grade that looks past the View.

    @property
    def verdict(self) -> Verdict:
        if _same_but_for_suits(self.action, self.best):
            return "best"
        if self._believes_last_play:
            return "mistake"
        if self.loss <= self.noise:
            return "fine"
        return "mistake" if self.loss >= MISTAKE else "inaccuracy"

    @property
    def yours(self) -> str:
        return in_words(self.action)

    @property
    def better(self) -> str:
        """The expert's move."""
        return in_words(self.best)

    @property
    def truth(self) -> str | None:
        """What the cards really were, or None while they are hidden."""
        return self._truth(cards_text)

    @property
    def note(self) -> str | None:
        """The reason for a verdict that `loss` does not decide."""
        if self._believes_last_play and self.position.rules.ending == "last_loses":
            return _("You come last if this last play stands, so doubting it costs nothing.")
        if self._believes_last_play:
            return _("A last play that stands wins the game, so doubting it costs nothing.")
        return None

    def on_screen(self) -> GradeText:
        """Its texts, with the suits' symbols."""
        yours, better = (in_words(move, card_symbols) for move in (self.action, self.best))
        return GradeText(yours, better, self._truth(card_symbols), self.note)

    @property
    def _believes_last_play(self) -> bool:
        is_last = self.position.view(0).ends_game
        return is_last and isinstance(self.action, Accept) and isinstance(self.best, Doubt)

    def _truth(self, write: Callable[[Cards], str]) -> str | None:
        if not self.outcome or not (cards := self.outcome.play.cards):
            return None
        play, shares = self.outcome
        was = _("It was {cards}: a bluff.") if play.is_bluff else _("It was {cards}: the truth.")
        names, took = self.position.names, _("{name} took {cards}.")
        takers = [took.format(name=names[s.seat], cards=count_cards(s.count)) for s in shares]
        return " ".join([was.format(cards=write(cards)), *(takers or [_("Nobody doubted.")])])


def count_decisions(game: Game, seat: int) -> int:
    return sum(1 for _decision in _decisions(game, _checked_seat(game, seat)))


def grades(game: Game, seat: int) -> Iterator[Grade]:
    """The seat's decisions so far, each graded when it is asked for."""
    seat = _checked_seat(game, seat)
    game, memory = game.copy(), Memory()
    outcomes = _outcomes(game, seat)
    return (_grade(game, *decision, memory, outcomes) for decision in _decisions(game, seat))


def _checked_seat(game: Game, seat: int) -> int:
    if not isinstance(game, Game):
        raise DoubtError(f"Pass a Game to review, such as table.game, not {brief(game)}.")
    return game.view(seat).seat


def _decisions(game: Game, seat: int) -> Iterator[tuple[int, View, Action]]:
    replay = game.at(0)
    for move, action in enumerate(game.actions):
        if replay.actor == seat:
            yield move, replay.view(seat), action
        replay.apply(action)


def _grade(
    game: Game, move: int, view: View, action: Action, memory: Memory, outcomes: dict[int, Outcome]
) -> Grade:
    best = advise(view, memory).action
    loss = noise = 0.0
    if not _same_but_for_suits(action, best):
        gain, margin = advantage(view, memory, best, action)
        loss, noise = max(0.0, gain), margin + MODEL_NOISE
    is_lost = view.ends_game and memory.counter.proof() == "truth"
    chance = 0.0 if is_lost else win_chance(view, memory)
    number = memory.plays_seen - (view.phase == "doubt")
    outcome = None if isinstance(action, Pass) else outcomes.get(number)
    return Grade(move, game.at(move), action, best, chance, loss, noise, outcome)


def _same_but_for_suits(one: Action, other: Action) -> bool:
    if isinstance(one, Play) and isinstance(other, Play):
        ranks = [[card.rank for card in play.cards] for play in (one, other)]
        return ranks[0] == ranks[1] and one[1:] == other[1:]
    return one == other


class _OutcomeReader(EventReader):
    def _on_start(self, view: View) -> None:
        self.outcomes: dict[int, Outcome] = {}

    def _on_play(self, play: Played) -> None:
        self.outcomes[self.plays_seen] = Outcome(play)

    def _on_showdown(self, reveal: Revealed, shares: list[Took]) -> None:
        play = self.plays[-1]._replace(cards=reveal.cards)
        self.outcomes[self.plays_seen - 1] = Outcome(play, tuple(shares))


def _outcomes(game: Game, seat: int) -> dict[int, Outcome]:
    """Of each answered play, by its number. Until the game is over, hidden cards stay hidden."""
    view = game.view(seat)
    if game.phase == "over":
        view = view._replace(events=game.events)
    outcomes = _OutcomeReader().update(view).outcomes
    if game.phase == "doubt":
        outcomes.popitem()
    return outcomes
