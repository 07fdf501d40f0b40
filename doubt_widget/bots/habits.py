"""The habits of the ladder's opponents. Each is a rule that a sharp player can spot and exploit."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from doubt_widget.bots.tactics import spare_cards
from doubt_widget.engine.actions import Accept, Action, Doubt, Play
from doubt_widget.engine.cards import is_truthful
from doubt_widget.engine.events import Accepted, Doubted, Event, Revealed, Took
from doubt_widget.engine.rules import Rules
from doubt_widget.engine.view import View
from doubt_widget.text import N_

BIG_BLUFF = 3
COURT = ("J", "Q", "K")


class Habit(NamedTuple):
    """A habit, in a sentence and as a rule.

    `move` takes a View and the move that the bot had in mind. It returns the move that the habit
    makes, or None where the habit does not apply. It uses no chance, so `showed` can find it later.
    """

    sentence: str
    move: Callable[[View, Action], Action | None]

    def showed(self, view: View, action: Action) -> bool:
        """Whether a move that was made is this habit's."""
        return self.move(view, action) == action


def _bluff_big(view: View, meant: Action) -> Action | None:
    if not isinstance(meant, Play) or not meant.rank:
        return None
    if is_truthful(meant.cards, meant.rank, meant.count):
        return None
    most = min(BIG_BLUFF, view.max_cards, len(view.hand) - 1)
    cards = spare_cards(view, meant.rank)[:most]
    return Play(cards, meant.rank) if len(cards) > 1 else None


def _open_with_a_lie(view: View, meant: Action) -> Action | None:
    if not isinstance(meant, Play) or not meant.rank or view.pile_size or len(view.hand) == 1:
        return None
    cards = spare_cards(view, meant.rank)[:1]
    return Play(cards, meant.rank) if cards else None


def _doubt_the_court(view: View, meant: Action) -> Action | None:
    return Doubt() if view.phase == "doubt" and view.claim and view.claim.rank in COURT else None


def _fear_a_pile_of(size: int, view: View, meant: Action) -> Action | None:
    return Accept() if _may_believe(view) and view.pile_size >= size else None


def _doubt_after_a_loss(view: View, meant: Action) -> Action | None:
    if view.phase != "doubt":
        return None
    return Doubt() if isinstance(_own_latest(view, Took), Took) else None


def _doubt_when_caught(view: View, meant: Action) -> Action | None:
    latest = _own_latest(view, Revealed) if view.phase == "doubt" else None
    return Doubt() if isinstance(latest, Revealed) and not latest.truthful else None


def _believe_after_a_doubt(view: View, meant: Action) -> Action | None:
    return Accept() if _may_believe(view) and isinstance(_own_latest(view), Doubted) else None


def _own_latest(view: View, *kinds: type[Took | Revealed]) -> Event | None:
    """The seat's latest answer to a claim, or any later event of its own of these kinds."""
    wanted: tuple[type[Doubted | Accepted | Took | Revealed], ...] = (Doubted, Accepted, *kinds)
    events = (event for event in reversed(view.events) if isinstance(event, wanted))
    return next((event for event in events if event.seat == view.seat), None)


def _may_believe(view: View) -> bool:
    """Whether a claim is open that does not put its player out. No habit lets one of those go."""
    return view.phase == "doubt" and not view.is_last_play


BLUFFS_BIG = Habit(
    N_("When it bluffs, it lays three cards if it can. Doubt its big claims, and trust the small."),
    _bluff_big,
)
OPENS_WITH_A_LIE = Habit(N_("It opens every pile with a lie. Doubt that one."), _open_with_a_lie)
DOUBTS_THE_COURT = Habit(
    N_("It doubts every claim of Jacks, Queens or Kings. Make those true."), _doubt_the_court
)
FEARS_A_BIG_PILE = Habit(
    N_("Once the pile has ten cards, it doubts only a last play. That is the time to bluff."),
    partial(_fear_a_pile_of, 10),
)
FEARS_A_SMALL_PILE = Habit(
    N_("Once the pile has four cards, it doubts only a last play. That is the time to bluff."),
    partial(_fear_a_pile_of, 4),
)
DOUBTS_AFTER_A_LOSS = Habit(
    N_("After taking a pile, it doubts the next claim that it can. Make that one true."),
    _doubt_after_a_loss,
)
DOUBTS_WHEN_CAUGHT = Habit(
    N_("When it is caught bluffing, it doubts the next claim that it can. Make that one true."),
    _doubt_when_caught,
)
BELIEVES_AFTER_A_DOUBT = Habit(
    N_("After a doubt, it believes the next claim, unless that is a last play. Bluff then."),
    _believe_after_a_doubt,
)


def under(rules: Rules, habit: Habit) -> Habit:
    """The form that a habit takes in a game.

    Where plays are small, so are bluffs and piles. Where all may doubt, one wrong doubt leading to
    the next would hand a bot every pile.
    """
    if habit is DOUBTS_AFTER_A_LOSS and rules.doubters != "next":
        return DOUBTS_WHEN_CAUGHT
    if habit is BLUFFS_BIG and rules.max_cards == 1:
        return OPENS_WITH_A_LIE
    if habit is FEARS_A_BIG_PILE and rules.max_cards in (1, 2, 3):
        return FEARS_A_SMALL_PILE
    return habit
