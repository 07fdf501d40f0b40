"""Grades a seat's decisions by what it could know at the time. Pure Python."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from doubt_widget.bots.expert.advice import advise, in_words
from doubt_widget.bots.expert.memory import Memory
from doubt_widget.bots.review.lookahead import advantage, win_chance
from doubt_widget.engine import Action, DoubtError, Game, Play, Played, View, is_truthful
from doubt_widget.engine.cards import cards_text
from doubt_widget.engine.errors import brief
from doubt_widget.text import count_cards

Verdict = Literal["best", "fine", "inaccuracy", "mistake"]

# Sampling more deals cannot average away the network's own error, so this is always allowed for.
MODEL_NOISE = 0.03
MISTAKE = 0.10


class Grade(NamedTuple):
    """One decision. `chance`, `loss` and `noise` are in chance of winning."""

    move: int  # `game.at(move)` is the position.
    position: Game
    action: Action
    best: Action
    chance: float
    loss: float
    noise: float
    truth: str | None  # What the cards really were, or None while they are hidden.

    @property
    def verdict(self) -> Verdict:
        if _same_but_for_suits(self.action, self.best):
            return "best"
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


def count_decisions(game: Game, seat: int) -> int:
    return sum(1 for _ in _decisions(game, _checked_seat(game, seat)))


def grades(game: Game, seat: int) -> Iterator[Grade]:
    """The seat's decisions so far, each graded when it is asked for."""
    seat = _checked_seat(game, seat)
    game, memory = game.copy(), Memory()
    return (_grade(game, *decision, memory) for decision in _decisions(game, seat))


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


def _grade(game: Game, move: int, view: View, action: Action, memory: Memory) -> Grade:
    best = advise(view, memory).action
    loss = noise = 0.0
    if not _same_but_for_suits(action, best):
        gain, margin = advantage(view, memory, best, action)
        loss, noise = max(0.0, gain), margin + MODEL_NOISE
    chance, truth = win_chance(view, memory), _truth(game, view, action)
    return Grade(move, game.at(move), action, best, chance, loss, noise, truth)


def _same_but_for_suits(one: Action, other: Action) -> bool:
    if isinstance(one, Play) and isinstance(other, Play):
        ranks = [[card.rank for card in play.cards] for play in (one, other)]
        return ranks[0] == ranks[1] and one[1:] == other[1:]
    return one == other


def _truth(game: Game, view: View, action: Action) -> str | None:
    """The only part of a grade that looks past the View."""
    events = game.events if game.phase == "over" else game.view(view.seat).events
    then = len(view.events)
    if view.phase == "doubt":
        then = next(i for i in reversed(range(then)) if events[i].kind == "played")
    elif not isinstance(action, Play):
        return None
    play = events[then]
    assert isinstance(play, Played)
    cards, takers = play.cards, []
    for event in events[then + 1 :]:
        if event.kind in ("played", "passed"):
            break
        if event.kind == "revealed":
            cards = event.cards
        elif event.kind == "took":
            takers.append(f"{view.names[event.seat]} took {count_cards(event.count)}")
    else:
        if game.phase == "doubt" and not takers:
            return None
    if cards is None:
        return None
    verdict = "the truth" if is_truthful(cards, play.rank, play.count) else "a bluff"
    return f"It was {cards_text(cards)}: {verdict}. {', and '.join(takers) or 'Nobody doubted'}."
