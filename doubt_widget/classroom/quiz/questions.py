"""The quiz's claims. Each is from the opening of a real game among bots."""

from collections.abc import Iterator
from itertools import islice
from random import Random
from typing import NamedTuple

from doubt_widget.bots import resolve
from doubt_widget.bots.game_loop import turns
from doubt_widget.engine import (
    Accepted,
    Cards,
    Claim,
    Dealt,
    DoubtError,
    Game,
    Played,
    Rules,
    View,
    describe_event,
)
from doubt_widget.probability import odds

# The size of each claim. None stands for one that can be proved a lie. Claims are picked only by
# what the student sees, never by the truth, or no forecast could be calibrated.
PLAN = (1, 2, 2, 1, 3, 2, None, 1, 2, 3)
QUESTIONS = len(PLAN)
# These bots add up no floats, so a seed gives the same quiz on every version of Python.
PLAYERS = ("honest", "bluffer")
# So early in a game, the student can read all that the coach knows.
MOST_PLAYS = 6
MOST_TRIES = 300
MOST_GAMES = 2000  # In a row, with no claim for the student to answer.
STUDENT = 0


class Question(NamedTuple):
    """A claim as the student sees it, two chances that it is a bluff, and the truth."""

    view: View
    claim: Claim
    textbook: float
    coach: float
    bluff: bool
    cards: Cards

    @property
    def sentence(self) -> str:
        return describe_event(self.view.events[-1], self.view.names)

    @property
    def earlier_events(self) -> list[str]:
        """A sentence for each thing worth knowing that happened before the claim."""
        view = self.view
        told = (event for event in view.events[:-1] if not isinstance(event, Dealt | Accepted))
        return [describe_event(event, view.names, view.seat, symbols=True) for event in told]


def questions(seed: int, rules: Rules, players: int) -> tuple[Question, ...]:
    """The ten claims of the quiz with this seed."""
    rng = Random(f"quiz {seed}")
    return tuple(_question(_claims(rules, players, rng), size) for size in PLAN)


def _question(claims: Iterator[tuple[View, Played]], size: int | None) -> Question:
    """A question about the first claim of that size, or for None the first provable lie."""
    for view, play in islice(claims, MOST_TRIES):
        if size is None:
            is_wanted = odds(view).proof == "lie"
        else:
            has_size = play.count == min(size, view.rules.max_cards or size)
            is_wanted = has_size and odds(view).proof is None
        if is_wanted:
            break
    chances, bluff, cards = odds(view), bool(play.is_bluff), play.cards or ()
    return Question(view, chances.claim, float(1 - chances.could_hold), chances.bluff, bluff, cards)


def _claims(rules: Rules, players: int, rng: Random) -> Iterator[tuple[View, Played]]:
    """One claim from each of many games, made by the seat on the student's right."""
    names = ("You", "West", "North", "East")
    seats = names if players == 4 else ("You", *(f"Seat {seat}" for seat in range(1, players)))
    fruitless = 0
    while fruitless < MOST_GAMES:
        fruitless += 1
        game = Game(rules, seed=rng.getrandbits(48), dealer=rng.randrange(players), names=seats)
        bots = [resolve(rng.choice(PLAYERS)) for _ in seats]
        least_plays = rng.randint(1, MOST_PLAYS)
        for view in turns(game):
            event = next(iter(game.apply(bots[view.seat](view, rng))), None)
            if isinstance(event, Played):
                if game.order.next(view.seat) == STUDENT and game.plays >= least_plays:
                    yield game.view(STUDENT), event
                    fruitless = 0
                    break
                if game.plays == MOST_PLAYS:
                    break  # An answer would draw from `rng`, and so change every seed's quiz.
    raise DoubtError(
        f"A pack of {len(rules.pack(players))} cards is too small for a quiz with {players} "
        "players: its games end before you are asked about a claim."
    )
