"""The quiz's claims. Each is from the opening of a real game among bots."""

from collections.abc import Iterator
from html import escape
from itertools import islice
from random import Random
from typing import NamedTuple

from doubt_widget.bots import resolve
from doubt_widget.classroom.pages import draw_cards, tell
from doubt_widget.engine import (
    Accepted,
    Cards,
    Claim,
    Dealt,
    Game,
    Played,
    Rules,
    View,
    is_truthful,
)
from doubt_widget.probability import odds
from doubt_widget.text import count_cards

# The size of each claim. None stands for one that can be proved a lie. Claims are picked only by
# what the student sees, never by the truth, or no forecast could be calibrated.
PLAN = (1, 2, 2, 1, 3, 2, None, 1, 2, 3)
QUESTIONS = len(PLAN)
# These decide by chance alone and with no sums of floats, so every Python plays them alike.
PLAYERS = ("honest", "bluffer")
# So early in a game, the student can read all that the coach knows.
MOST_PLAYS = 6
MOST_TRIES = 300


class Question(NamedTuple):
    """A claim as the student sees it, two chances that it is a bluff, and the truth."""

    view: View
    claim: Claim
    textbook: float
    coach: float
    bluff: bool
    cards: Cards


def questions(seed: int, rules: Rules, players: int) -> tuple[Question, ...]:
    rng = Random(f"quiz {seed}")
    return tuple(_question(_claims(rules, players, rng), size) for size in PLAN)


def _question(claims: Iterator[tuple[View, Played]], size: int | None) -> Question:
    for view, play in islice(claims, MOST_TRIES):
        wanted = size and min(size, view.rules.max_cards or size)
        if wanted in (None, play.count) and odds(view).proof == (None if size else "lie"):
            break
    chances, cards = odds(view), play.cards or ()
    bluff = not is_truthful(cards, play.rank, play.count)
    return Question(view, chances.claim, float(1 - chances.could_hold), chances.bluff, bluff, cards)


def _claims(rules: Rules, players: int, rng: Random) -> Iterator[tuple[View, Played]]:
    """One claim from each of many games, made by the seat on the student's right."""
    names = ("You", "West", "North", "East")
    seats = names if players == 4 else ("You", *(f"Seat {seat}" for seat in range(1, players)))
    while True:
        game = Game(rules, seed=rng.getrandbits(48), dealer=rng.randrange(players), names=seats)
        bots = [resolve(rng.choice(PLAYERS)) for _ in seats]
        least_plays = rng.randint(1, MOST_PLAYS)
        while (seat := game.actor) is not None and game.plays < MOST_PLAYS:
            event = next(iter(game.apply(bots[seat](game.view(seat), rng))), None)
            if isinstance(event, Played) and seat == players - 1 and game.plays >= least_plays:
                yield game.view(0), event
                break


def claim_sentence(question: Question) -> str:
    return f"{question.view.names[question.claim.seat]} claims {question.claim.words}"


def question_html(question: Question, number: int) -> str:
    view, claim = question.view, question.claim
    told = [event for event in view.events if not isinstance(event, Dealt | Accepted)][:-1]
    story = " ".join(tell(event, view.names, 0) for event in told)
    sizes = ", ".join(f"{view.names[s]} {view.hand_sizes[s]}" for s in range(1, view.players))
    return panel(
        f"<div>Claim {number} of {QUESTIONS}</div>"
        f'<div style="font-size:1.5em;font-weight:700;margin:6px 0">'
        f"{draw_cards([None] * claim.count, 12, '2.2em')} {claim_sentence(question)}</div>"
        f"<div>The pile now has {count_cards(view.pile_size)}. Cards left: {sizes}.</div>"
        f'<div style="margin:6px 0;min-height:4.4em"><b>Before that:</b> '
        f"{escape(story) or 'nothing. This is the first play of the game.'}</div>"
        f"<div><b>Your hand</b></div>{draw_cards(view.hand, 26, '4.4em')}"
    )


def panel(content: str) -> str:
    return (
        '<div class="tex2jax_ignore mathjax_ignore" style="background:#14532d;color:#f5f1e3;'
        "font:15px/1.45 system-ui,sans-serif;padding:14px 18px;border-radius:12px;"
        f'box-sizing:border-box;min-height:19.5em">{content}</div>'
    )
