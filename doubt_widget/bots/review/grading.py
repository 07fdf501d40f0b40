"""Grades a seat's decisions by what it could know at the time."""

from collections.abc import Callable, Container, Iterator
from typing import Literal, NamedTuple

from doubt_widget.bots.expert.memory import Memory
from doubt_widget.bots.hints import Advice, advise, in_words, why_answer
from doubt_widget.bots.review.lookahead import compare
from doubt_widget.engine.actions import Accept, Action, Doubt, Pass, Play
from doubt_widget.engine.cards import Cards, cards_text, is_truthful
from doubt_widget.engine.events import Played, Revealed, Took
from doubt_widget.engine.game import Game
from doubt_widget.engine.view import View
from doubt_widget.errors import DoubtError, brief
from doubt_widget.probability import Cost, odds
from doubt_widget.probability.event_reader import EventReader
from doubt_widget.text import N_, _, capitalised, card_symbols, count_cards

Verdict = Literal["best", "fine", "inaccuracy", "mistake"]
Excuse = Literal["lost", "goes out", "sets"]

# Sampling more deals cannot average away the network's own error, so this is always allowed for.
MODEL_NOISE = 0.03
MISTAKE = 0.10

# The only sound reasons to believe a proven bluff, or to doubt a proven truth.
_EXCUSES: dict[Excuse, str] = {
    "lost": N_("Counting proves that this last play is true, so neither answer changes anything."),
    "goes out": N_(
        "Counting proves that this claim is a bluff, "
        "but believing it lets you go out with a true play."
    ),
    "sets": N_(
        "Counting settles this claim, but whoever takes the pile may complete sets and discard "
        "them, and with that allowed for, this answer does better."
    ),
}


class Outcome(NamedTuple):
    """A play, with its cards if the seat has come to know them, and who took the pile for it."""

    play: Played
    shares: tuple[Took, ...] = ()


class GradeText(NamedTuple):
    """The texts of a Grade, as a screen shows them."""

    yours: str
    better: str
    truth: str | None
    note: str | None


class Grade(NamedTuple):
    """One graded decision. `chance`, `loss` and `noise` are in chance of winning.

    In a game for places, that is the chance of finishing ahead of a rival picked at random.
    """

    move: int  # `game.at(move)` is the position.
    seat: int
    position: Game
    action: Action
    best: Action
    chance: float  # With the best move.
    loss: float  # How much of `chance` the action gave up.
    noise: float
    outcome: Outcome | None  # The only part of a grade that looks past the View.
    cost: Cost | None  # The coach's advice, where the decision answers a claim.
    suspicion: float  # As in `Advice`.
    excuse: Excuse | None  # Why an answer that goes against a proof was sound.

    @property
    def verdict(self) -> Verdict:
        """The decision's grade: "best", "fine", "inaccuracy" or "mistake"."""
        if _is_same_move(self.action, self.best):
            return "best"
        if self._believes_last_play or self._is_costly:
            return "mistake"
        if self.loss > self.noise or self._stays_in or (self._defies_proof and not self.excuse):
            return "inaccuracy"
        return "fine"

    @property
    def is_decided_by_loss(self) -> bool:
        """Whether it is a fault that `loss` accounts for. Any other fault has a `note`."""
        return self._is_costly if self._believes_last_play else self.loss > self.noise

    @property
    def yours(self) -> str:
        """The move that was made."""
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
        """Why the verdict is right, where `loss`, a proof or the coach would suggest another."""
        cost = self.cost
        if self._stays_in and cost:
            return _("Believing was sure to let you go out with a true play.")
        if self._stays_in and not self.is_decided_by_loss:
            return _("A true last play cannot fail, so going out with it was certain.")
        if cost is None:
            return None
        if self._believes_last_play and cost.for_places:
            return _("You come last if this last play stands, so doubting it costs nothing.")
        if self._believes_last_play:
            return _("A last play that stands wins the game, so doubting it costs nothing.")
        if self.excuse:
            return _(_EXCUSES[self.excuse])
        if self._defies_proof and cost.bluff == 1:
            return _("Counting proves that this claim is a bluff, so a doubt could not fail.")
        if self._defies_proof:
            return _("Counting proves that this claim is true, so a doubt could only fail.")
        if cost.verdict == "close":
            close = _(
                "The coach finds it a close call, as it counts only this pile's cards. "
                "The review also weighs who is left with which."
            )
            return close if self.is_decided_by_loss else None
        if cost.should_doubt != isinstance(self.best, Doubt):
            advice = Advice(self.best, self.suspicion)
            return capitalised(why_answer(self.position.view(self.seat), cost, advice))
        return None

    def on_screen(self) -> GradeText:
        """The grade's texts, with the suits as symbols."""
        yours, better = (in_words(move, card_symbols) for move in (self.action, self.best))
        return GradeText(yours, better, self._truth(card_symbols), self.note)

    @property
    def _is_costly(self) -> bool:
        # Rounded as it is shown, so that no inaccuracy is said to cost as much as a mistake.
        return self.loss > self.noise and round(100 * self.loss) >= round(100 * MISTAKE)

    @property
    def _believes_last_play(self) -> bool:
        """Whether it believes a play that ends the game, and that might be a bluff."""
        cost = self.cost
        return bool(cost and cost.ends_game and cost.bluff and isinstance(self.action, Accept))

    @property
    def _stays_in(self) -> bool:
        """Whether it passes up a true last play, or risks one for a doubt."""
        if self.cost:
            return self.cost.goes_out and self.cost.bluff < 1 and isinstance(self.action, Doubt)
        if not isinstance(self.best, Play):
            return False
        view = self.position.view(self.seat)
        return _goes_out(view, self.best) and not _goes_out(view, self.action)

    @property
    def _defies_proof(self) -> bool:
        return self.cost is not None and _defies_proof(self.action, self.cost)

    def _truth(self, write: Callable[[Cards], str]) -> str | None:
        """What the cards were, in `write`'s spelling, and who took the pile. None if hidden."""
        if not self.outcome or not (cards := self.outcome.play.cards):
            return None
        play, shares = self.outcome
        was = _("It was {cards}: a bluff.") if play.is_bluff else _("It was {cards}: the truth.")
        names, took = self.position.names, _("{name} took {cards}.")
        takers = [took.format(name=names[s.seat], cards=count_cards(s.count)) for s in shares]
        return " ".join([was.format(cards=write(cards)), *(takers or [_("Nobody doubted.")])])


def count_decisions(game: Game, seat: int, skip: Container[int] = frozenset()) -> int:
    """How many grades `grades` will give."""
    return sum(1 for _decision in _decisions(game, _checked_seat(game, seat), skip))


def grades(game: Game, seat: int, skip: Container[int] = frozenset()) -> Iterator[Grade]:
    """The seat's decisions so far, each graded when it is asked for.

    `skip` holds the numbers of moves to leave out, such as those that a stand-in made.
    """
    seat = _checked_seat(game, seat)
    game, memory = game.copy(), Memory()
    outcomes = _outcomes(game, seat)
    return (_grade(game, *decision, memory, outcomes) for decision in _decisions(game, seat, skip))


def _checked_seat(game: Game, seat: int) -> int:
    if not isinstance(game, Game):
        raise DoubtError(f"Pass a Game to review, such as table.game, not {brief(game)}.")
    return game.view(seat).seat


def _decisions(game: Game, seat: int, skip: Container[int]) -> Iterator[tuple[int, View, Action]]:
    """The number, the View and the action of each of the seat's moves."""
    replay = game.at(0)
    for move, action in enumerate(game.actions):
        out_of_turn = action.seat if isinstance(action, Doubt) else None
        mover = replay.actor if out_of_turn is None else out_of_turn
        if mover == seat and move not in skip:
            yield move, replay.view(seat), action
        replay.apply(action)


def _grade(
    game: Game, move: int, view: View, action: Action, memory: Memory, outcomes: dict[int, Outcome]
) -> Grade:
    """Grade one decision against the expert's choice from the same View."""
    best, suspicion = advise(view, memory.update(view))
    is_best = _is_same_move(action, best)
    chance, gain, margin = compare(view, memory, best, None if is_best else action)
    noise = 0.0 if is_best else margin + MODEL_NOISE
    cost = odds(view).cost if view.phase == "doubt" else None
    excuse = None
    if cost and _defies_proof(action, cost) and gain <= noise:
        excuse = _excuse(view, cost, did_better=gain < -noise)
    play_number = memory.plays_seen - (view.phase == "doubt")
    return Grade(
        move=move,
        seat=view.seat,
        position=game.at(move),
        action=action,
        best=best,
        chance=chance,
        loss=max(0.0, gain),
        noise=noise,
        outcome=None if isinstance(action, Pass) else outcomes.get(play_number),
        cost=cost,
        suspicion=suspicion,
        excuse=excuse,
    )


def _goes_out(view: View, action: Action) -> bool:
    """Whether the action is a true play of the whole hand."""
    if not isinstance(action, Play) or len(action.cards) < len(view.hand):
        return False
    return is_truthful(action.cards, action.rank or view.ranks[0], action.count)


def _defies_proof(answer: Action, cost: Cost) -> bool:
    """Whether the answer doubts a proven truth, or believes a proven bluff."""
    return cost.bluff == (0 if isinstance(answer, Doubt) else 1)


def _excuse(view: View, cost: Cost, did_better: bool) -> Excuse | None:
    """Why it was sound to doubt a proven truth or believe a proven bluff, or None if it was not.

    The game was lost anyway, believing lets this seat go out, or sets are discarded and the answer
    `did_better` than the other.
    """
    if cost.verdict == "lost":
        return "lost"
    if cost.is_last_play and cost.bluff == 1:
        return None
    if cost.bluff == 1 and view.if_believed().true_last_play:
        return "goes out"
    return "sets" if cost.discards and did_better else None


def _is_same_move(one: Action, other: Action) -> bool:
    """Whether two actions differ at most in their suits, or in being made out of turn."""
    if isinstance(one, Play) and isinstance(other, Play):
        same_ranks = [card.rank for card in one.cards] == [card.rank for card in other.cards]
        return same_ranks and (one.rank, one.count) == (other.rank, other.count)
    return type(one) is type(other)


class _OutcomeReader(EventReader):
    """Collects the Outcome of each play, by the play's number."""

    def _on_start(self, view: View) -> None:
        self.outcomes: dict[int, Outcome] = {}

    def _on_play(self, play: Played) -> None:
        self.outcomes[self.plays_seen] = Outcome(play)

    def _on_showdown(self, reveal: Revealed, shares: list[Took]) -> None:
        play = self.plays[-1]._replace(cards=reveal.cards)
        self.outcomes[self.plays_seen - 1] = Outcome(play, tuple(shares))


def _outcomes(game: Game, seat: int) -> dict[int, Outcome]:
    """The Outcome of each answered play, by its number. Hidden cards show only in a won game."""
    view = game.view(seat)
    if game.phase == "over":
        view = view._replace(events=game.events)
    outcomes = _OutcomeReader().update(view).outcomes
    if game.phase == "doubt":
        outcomes.popitem()
    return outcomes
