"""Hints: the expert's favourite move, explained with the coach's figures."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple, assert_never

from doubt_widget.bots.expert.memory import Memory
from doubt_widget.bots.expert.player import decide, family_of, trained
from doubt_widget.bots.expert.questions import Question
from doubt_widget.bots.tactics import fixed_step
from doubt_widget.engine.actions import Accept, Action, Doubt, Pass, Play
from doubt_widget.engine.cards import Cards, cards_text
from doubt_widget.engine.view import View
from doubt_widget.errors import DoubtError
from doubt_widget.probability import Cost, odds, risk
from doubt_widget.probability.argument_checks import require_claim, require_view
from doubt_widget.text import _, card_symbols, count_cards, count_words, percent, third_person

NEARLY_OUT = 3
NEARLY_SURE = 0.9


@dataclass(frozen=True)
class Hint:
    """A suggested move and its reason. `why` ends a sentence that begins with the move."""

    action: Action
    why: str

    @property
    def move(self) -> str:
        """The move in words, with the suits' symbols."""
        return in_words(self.action, card_symbols)

    @property
    def reason(self) -> str:
        """The whole sentence, with the cards as they are typed."""
        return f"{in_words(self.action)}: {self.why}"

    def __str__(self) -> str:
        return self.reason


class Advice(NamedTuple):
    """The move that a hint gives, before it is put into words."""

    action: Action
    suspicion: float  # The network's own chance that the open claim is a bluff. Never shown.


def advise(view: View, memory: Memory) -> Advice:
    """The move to advise: the expert's favourite, unless a proof or the coach overrules it."""
    if view.goes_out_if_believed:
        return Advice(Accept(), 0.0)
    if view.phase == "doubt" and (proof := memory.update(view).counter.proof()):
        return Advice(Doubt(), 1.0) if proof == "lie" else Advice(Accept(), 0.0)
    if (sure := _sure_answer(view)) is not None:
        return Advice(sure, float(isinstance(sure, Doubt)))
    network, suspicion = trained(family_of(view.rules, view.players)), 0.0

    def favourite(question: Question) -> int:
        nonlocal suspicion
        if question.kind == "answer":
            suspicion = network.outlook(question.state)[1]
        scores = network.scores(question)
        return scores.index(max(scores))

    action = decide(view, memory, favourite)
    return Advice(action, suspicion)


def _sure_answer(view: View) -> Action | None:
    """The coach's answer to the open claim, if it is sure enough to overrule the expert.

    The expert's network can be far out in a game unlike its training, such as a very long one.
    """
    cost = odds(view).cost if view.phase == "doubt" else None
    if cost is None or cost.ends_game:
        return None
    if cost.verdict == "doubt" and cost.bluff >= NEARLY_SURE:
        return Doubt()
    # In a game for places, even a long shot may be worth taking against a last play.
    is_safe = cost.verdict == "believe" and cost.bluff <= 1 - NEARLY_SURE
    return Accept() if is_safe and not cost.is_last_play else None


def hint(view: View) -> Hint:
    """What the expert would do in this seat, and why. The seat must be to play, or may doubt."""
    if require_view(view).seat not in (view.actor, *view.asked):
        why = "the game is over" if view.actor is None else f"it is seat {view.actor} that must act"
        raise DoubtError(f"Seat {view.seat} has nothing to decide: {why}.")
    advice = advise(view, Memory())
    if isinstance(advice.action, Play):
        return Hint(advice.action, _why_play(view, advice.action))
    if isinstance(advice.action, Pass):
        return Hint(advice.action, _why_pass(view))
    cost = odds(view).cost
    assert cost, "Only a seat's own claim has no cost."
    return Hint(advice.action, why_answer(view, cost, advice))


def in_words(action: Action, write: Callable[[Cards], str] = cards_text) -> str:
    """An action as an instruction: "Play 7S QH as two Sevens"."""
    match action:
        case Play(cards, rank, count):
            assert rank, "A game fills in the rank of each play."
            return _("Play {cards} as {claim}").format(
                cards=write(cards), claim=count_words(count, rank)
            )
        case Doubt():
            return _("Doubt")
        case Accept():
            return _("Believe")
        case Pass():
            return _("Pass")
        case _:
            assert_never(action)


def why_answer(view: View, cost: Cost, advice: Advice) -> str:
    """The reason for the advised answer to the open claim, given the coach's `cost` of it."""
    claim, doubts = require_claim(view), isinstance(advice.action, Doubt)
    left = view.hand_sizes[claim.seat]
    if cost.verdict == "lost" and cost.for_places:
        text = _("this last play is certainly true, so you come last whatever you answer.")
    elif cost.verdict == "lost":
        text = _("this last play is certainly true, so {name} wins whatever you answer.")
    elif cost.ends_game and cost.for_places:
        text = _("you come last if this last play stands, so doubting costs nothing.")
    elif cost.ends_game:
        text = _("{name} wins if this last play stands, so doubting costs nothing.")
    elif cost.goes_out:
        text = _("bluff or not, you can go out next with a true play.")
    elif cost.bluff == 1:
        text = _("counting the cards proves that {name} cannot have {claim}.")
    elif cost.bluff == 0:
        text = _("counting the cards proves that {name} has told the truth.")
    elif cost.verdict == "close":
        text = _(
            "the chance of a bluff is {bluff} and the break-even is {even}, so it is a close "
            "call, and this is the expert's choice."
        )
    elif doubts != cost.should_doubt:
        text = _why_doubt(view, cost, advice, left) if doubts else _why_believe(view, cost, advice)
    elif doubts:
        text = _("the chance of a bluff, {bluff}, is above the break-even of {even}.")
    else:
        text = _("the chance of a bluff, {bluff}, is below the break-even of {even}.")
    return text.format(
        name=third_person(view.names, claim.seat),
        claim=claim.words,
        bluff=percent(cost.bluff),
        even=cost.break_even_text,
        pile=count_cards(view.pile_size),
        left=count_cards(left),
    )


def _why_doubt(view: View, cost: Cost, advice: Advice, left: int) -> str:
    """Why the expert doubts a claim that the coach would believe. `left` is the claimer's hand."""
    if advice.suspicion > cost.break_even:
        return _(
            "the coach would believe, as {bluff} for a bluff is below the break-even of {even}, "
            "but the expert reads {name}'s play differently, and suspects this claim more."
        )
    if not left:
        return _(
            "the coach would believe, as {bluff} for a bluff is below the break-even of {even}, "
            "but it counts only cards, and {name} finishes ahead of you if this play stands."
        )
    if left <= NEARLY_OUT:
        return _(
            "the coach would believe, as {bluff} for a bluff is below the break-even of {even}, "
            "but it counts only this pile, and {name} is down to {left}."
        )
    if view.rules.leader == "winner":
        return _(
            "the coach would believe, as {bluff} for a bluff is below the break-even of {even}, "
            "but it counts only this pile, and a right doubt can also win you the lead."
        )
    return _(
        "the coach would believe, as {bluff} for a bluff is below the break-even of {even}, "
        "but it counts only this pile, and to finish sooner the expert would risk {pile}."
    )


def _why_believe(view: View, cost: Cost, advice: Advice) -> str:
    """Why the expert believes a claim that the coach would doubt."""
    if advice.suspicion < cost.break_even:
        return _(
            "the coach would doubt, as {bluff} for a bluff is above the break-even of {even}, "
            "but the expert reads {name}'s play differently, and trusts this claim more."
        )
    if view.seat != view.asked[-1]:
        return _(
            "the coach would doubt, as {bluff} for a bluff is above the break-even of {even}, "
            "but it leaves out that another player may take the risk for you."
        )
    if cost.follow == "truth":
        return _(
            "the coach would doubt, as {bluff} for a bluff is above the break-even of {even}, "
            "but it leaves out that believing lets you shed true cards next."
        )
    return _(
        "the coach would doubt, as {bluff} for a bluff is above the break-even of {even}, "
        "but it counts only this pile, and the expert expects to do better by playing on."
    )


def _why_play(view: View, play: Play) -> str:
    """The reason for an advised play, with the risk of a doubt if it is a bluff."""
    found, is_last = risk(view, play), len(play.cards) == len(view.hand)
    if not found.is_bluff and is_last and view.rules.ending == "last_loses":
        text = _("it is true, so you go out.")
    elif not found.is_bluff and is_last:
        text = _("it is true, so it wins.")
    elif not found.is_bluff and view.rules.count_lies:
        text = _("it is true, so anyone who doubts it takes the pile.")
    elif not found.is_bluff:
        text = _("it is true, so anyone who doubts it takes {pile}.")
    elif is_last and view.may_pass:
        text = _(
            "you could pass, and the chance of a doubt is {doubted}, "
            "but the expert would risk {pile} to try to go out."
        )
    elif is_last:
        text = _("you must play, and it is your only card; the chance of a doubt is {doubted}.")
    elif not view.can_be_true:
        text = _(
            "you hold nothing true, so shed from {spares}; the chance of a doubt is {doubted}."
        )
    elif any(card.rank is play.rank for card in play.cards):
        text = _(
            "padding your true cards sheds from {spares}, and the chance of a doubt is {doubted}."
        )
    else:
        text = _(
            "this bluff sheds from {spares} and keeps your true ones, "
            "and the chance of a doubt is {doubted}."
        )
    is_fixed = fixed_step(view.rules)
    spares = _("the cards that you will need last") if is_fixed else _("your odd cards")
    pile = count_cards(found.at_stake)
    return text.format(pile=pile, doubted=percent(found.doubted), spares=spares)


def _why_pass(view: View) -> str:
    """The reason for an advised pass."""
    if view.can_be_true:
        return _("the expert would keep your matching cards for later.")
    return _("you hold nothing true, and a caught bluff would take the pile of {pile}.").format(
        pile=count_cards(view.pile_size)
    )
