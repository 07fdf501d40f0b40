"""The habits of the ladder's opponents. Each is a rule that a sharp player can spot and exploit."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from doubt_widget.bots.tactics import spare_cards
from doubt_widget.engine.actions import Accept, Action, Doubt, Play
from doubt_widget.engine.cards import is_truthful
from doubt_widget.engine.events import Accepted, Doubted, Revealed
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


def _doubt_when_caught(view: View, meant: Action) -> Action | None:
    if view.phase != "doubt":
        return None
    own = (e for e in reversed(view.events) if isinstance(e, Revealed | Doubted | Accepted))
    latest = next((event for event in own if event.seat == view.seat), None)
    return Doubt() if isinstance(latest, Revealed) and not latest.truthful else None


def _believe_after_a_doubt(view: View, meant: Action, *, only_if_wrong: bool) -> Action | None:
    if not _may_believe(view):
        return None
    was_true = False
    for event in reversed(view.events):
        if isinstance(event, Revealed):
            was_true = event.truthful
        elif isinstance(event, Doubted | Accepted) and event.seat == view.seat:
            is_sorry = isinstance(event, Doubted) and (was_true or not only_if_wrong)
            return Accept() if is_sorry else None
    return None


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
DOUBTS_WHEN_CAUGHT = Habit(
    N_("When it is caught bluffing, it doubts the next claim that it can. Make that one true."),
    _doubt_when_caught,
)
BELIEVES_AFTER_A_WRONG_DOUBT = Habit(
    N_("After a wrong doubt, it believes the next claim, unless it is a last play. Bluff then."),
    partial(_believe_after_a_doubt, only_if_wrong=True),
)
BELIEVES_AFTER_A_DOUBT = Habit(
    N_("After a doubt, it believes the next claim, unless that is a last play. Bluff then."),
    partial(_believe_after_a_doubt, only_if_wrong=False),
)


def under(rules: Rules, habit: Habit) -> Habit:
    """The form that a habit takes in a game, so that it has a chance to show.

    Where plays are small, so are bluffs and piles. Where all may doubt, good players seldom err.
    """
    if habit is BELIEVES_AFTER_A_WRONG_DOUBT and rules.doubters != "next":
        return BELIEVES_AFTER_A_DOUBT
    if habit is BLUFFS_BIG and rules.max_cards == 1:
        return OPENS_WITH_A_LIE
    if habit is FEARS_A_BIG_PILE and rules.max_cards in (1, 2, 3):
        return FEARS_A_SMALL_PILE
    return habit
