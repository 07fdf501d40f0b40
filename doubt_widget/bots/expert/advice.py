"""The expert's favourite move, with what it expects of it and the reason in a sentence."""

from __future__ import annotations

from typing import NamedTuple

from doubt_widget.bots.expert.memory import Memory
from doubt_widget.bots.expert.network import Judgement, trained
from doubt_widget.bots.expert.planning import fixed_step
from doubt_widget.bots.expert.player import decide
from doubt_widget.bots.expert.questions import Question
from doubt_widget.engine import Accept, Action, Claim, Doubt, DoubtError, Play, View, is_truthful
from doubt_widget.engine.cards import cards_text
from doubt_widget.probability.checks import require_view
from doubt_widget.text import count_cards, count_words, third_person


class Hint(NamedTuple):
    """The expert's move, and a sentence that names it and says why."""

    action: Action
    reason: str

    def __str__(self) -> str:
        return self.reason


class Advice(NamedTuple):
    action: Action
    bluff: float  # The chance that the open claim is one.
    doubted: float  # The chance that the play will be.


def advise(view: View, memory: Memory) -> Advice:
    judged: list[Judgement] = []

    def favourite(question: Question) -> int:
        judged.append(trained().judge(question))
        return judged[-1].favourite

    action = decide(view, memory, favourite)
    if not judged:  # There was nothing to weigh: it is a last play, and sure to be doubted.
        return Advice(action, bluff=0.5, doubted=1.0)
    last = judged[-1]
    return Advice(action, last.bluff, last.doubted[last.favourite])


def hint(view: View) -> Hint:
    """What the expert would do in this seat, and why."""
    require_view(view)
    if view.actor != view.seat:
        why = "the game is over" if view.actor is None else f"it is seat {view.actor} that must act"
        raise DoubtError(f"Seat {view.seat} has nothing to decide: {why}.")
    memory = Memory()
    advice = advise(view, memory)
    if view.phase == "doubt" and view.claim:
        why = _why_answer(view, view.claim, advice, memory)
    elif isinstance(advice.action, Play):
        why = _why_play(view, advice.action, advice.doubted)
    elif _can_be_true(view):
        why = "your matching cards are worth more later"
    else:
        why = f"you hold nothing true, and a caught bluff would take the pile of {view.pile_size}"
    return Hint(advice.action, f"{in_words(advice.action)}: {why}.")


def in_words(action: Action) -> str:
    """An action as an instruction: "Play 7S QH as two Sevens"."""
    if isinstance(action, Play) and action.rank:
        return f"Play {cards_text(action.cards)} as {count_words(action.count, action.rank)}"
    return "Believe" if isinstance(action, Accept) else type(action).__name__


def _why_answer(view: View, claim: Claim, advice: Advice, memory: Memory) -> str:
    name, left = third_person(view.names, claim.seat), view.hand_sizes[claim.seat]
    doubts, pile = isinstance(advice.action, Doubt), count_cards(view.pile_size)
    if left == 0:
        return f"{name} wins if this last play stands, so doubting costs nothing"
    if memory.counter.proof() == "lie":
        if doubts:
            return f"counting the cards proves that {name} cannot have {claim.words}"
        return f"it is certainly a bluff, but catching it for {pile} does you little good"
    chance = f"the expert puts the chance of a bluff at {_percent(advice.bluff)}"
    if not doubts:
        if advice.bluff >= 0.5:
            return f"{chance}, but being right gains you too little against a risk of {pile}"
        return f"{chance}, and a wrong doubt would cost you {pile}"
    if advice.bluff >= 0.5:
        return f"{chance}, and {name} would take {pile}"
    if left <= 3:
        return f"{chance}, which is worth a try with {name} down to {count_cards(left)}"
    is_next = view.seat == view.next_seat(claim.seat)
    if is_next and not view.rules.passing and not _can_be_true(view):
        return f"{chance}, and believing would force you into a bluff of your own"
    return f"{chance}, which is enough when a wrong doubt costs only {pile}"


def _why_play(view: View, play: Play, doubted: float) -> str:
    risk = f"the expert puts the chance of a doubt at {_percent(doubted)}"
    truthful = is_truthful(play.cards, play.rank or view.ranks[0], play.count)
    if len(play.cards) == len(view.hand):
        return "it is true, so it wins" if truthful else "it is the only play that you have"
    if truthful:
        pile = count_cards(view.pile_size + play.count)
        return f"it is true, so anyone who doubts it takes {pile}"
    spares = "the cards that you will need last" if fixed_step(view.rules) else "your odd cards"
    if not _can_be_true(view):
        return f"you hold nothing true, so shed from {spares}; {risk}"
    if any(card.rank is play.rank for card in play.cards):
        return f"padding your true cards sheds from {spares}, and {risk}"
    return f"this bluff sheds from {spares} and keeps your true ones, and {risk}"


def _can_be_true(view: View) -> bool:
    ranks = view.ranks or view.ranks_if_believed
    return any(card.is_joker or card.rank in ranks for card in view.hand)


def _percent(chance: float) -> str:
    """An estimate is never shown as a certainty."""
    return f"{min(max(chance, 0.01), 0.99):.0%}"
