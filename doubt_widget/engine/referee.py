"""Checks an action and applies it to a position, or says why it is illegal."""

from __future__ import annotations

from collections import Counter

from doubt_widget.engine.actions import Accept, Claim, Doubt, Pass, Play
from doubt_widget.engine.cards import RANKS, Cards, Rank, cards_text
from doubt_widget.engine.events import Event
from doubt_widget.engine.position import Position
from doubt_widget.engine.view import View
from doubt_widget.errors import IllegalAction, brief
from doubt_widget.text import count_cards, listed


def carry_out(position: Position, action: object) -> tuple[Event, ...]:
    """Apply a legal action to the position. An illegal one raises before anything changes."""
    phase, claim = position.phase, position.claim
    if phase == "doubt" and claim:
        if isinstance(action, Accept):
            return position.answer(claim, False)
        if isinstance(action, Doubt):
            if action.seat is not None:
                position.actor = _checked_doubter(position, claim, action.seat)
            return position.answer(claim, True)
    elif phase == "play":
        if isinstance(action, Play):
            return _apply_play(position, action)
        if claim and isinstance(action, Pass) and position.may_pass():
            return position.pass_turn(claim)
    raise IllegalAction(_why_wrong_moment(position, action))


def checked_play(view: View, play: Play) -> Play:
    """`play` with its rank filled in, if the seat of `view`, which is to play, may make it."""
    position = Position.first(view.rules, [view.hand] * view.players, (), (), view.dealer)
    position.set_discarded(view.discarded)
    position.ranks = view.ranks
    position.give_turn(view.seat)
    _apply_play(position, play)
    return play._replace(rank=play.rank or view.ranks[0])


def _apply_play(position: Position, play: Play) -> tuple[Event, ...]:
    """Check a play's size, count, rank and cards, and then make it on the position."""
    cards, rank, count = play
    size, most, ranks = len(cards), position.most_cards, position.ranks
    if not 1 <= size <= most:
        allowed = "exactly 1 card" if most == 1 else f"from 1 to {most} cards"
        raise IllegalAction(f"This play must have {allowed}, not {size}.")
    if count != size and not (position.rules.count_lies and 1 <= count <= most):
        raise IllegalAction(_why_wrong_count(position, play))
    if rank is None and len(ranks) == 1:
        rank = ranks[0]
    if rank is None or (ranks is not RANKS and rank not in ranks):
        raise IllegalAction(_why_wrong_rank(position, rank))
    rest, at = [*position.hands[position.actor]], 0
    try:
        for card in cards:  # A play is sorted as a hand is, so one pass finds every card.
            while rest[at] is not card:
                at += 1
            del rest[at]
    except IndexError:
        raise IllegalAction(_why_not_held(position, cards)) from None
    return position.play(cards, rank, count, tuple(rest))


def _checked_doubter(position: Position, claim: Claim, seat: int) -> int:
    """The seat, if it may doubt now. Only where anyone may doubt can it be a later seat."""
    asked = position.order.doubters(claim.seat)
    waiting = asked[asked.index(position.actor) :]
    if position.rules.doubters != "anyone":
        waiting = waiting[:1]
    if type(seat) is not int or seat not in waiting:
        allowed = listed([str(each) for each in waiting], "or")
        raise IllegalAction(f"Only seat {allowed} may doubt now, not seat {brief(seat)}.")
    return seat


def _why_wrong_moment(position: Position, action: object) -> str:
    """The message for an action that does not fit the phase, or is no action at all."""
    if position.phase == "over":
        return "The game is over. Undo a move, or start a new game."
    if position.phase == "doubt":
        allowed = f"Seat {position.actor} must answer the claim with Doubt() or Accept()."
    else:
        or_pass = " or Pass()" if position.may_pass() else ""
        allowed = f"Seat {position.actor} must Play(cards, rank){or_pass}."
    if not isinstance(action, Play | Doubt | Accept | Pass):
        return f"{brief(getattr(action, '__name__', action))} is not an action. {allowed}"
    if position.phase == "doubt":
        return f"A claim is open to doubt. {allowed}"
    if not isinstance(action, Pass):
        return f"No claim is open to doubt. {allowed}"
    if position.rules.passing:
        return f"Nobody may pass on an empty pile. {allowed}"
    return f"These rules have no passing. {allowed}"


def _why_wrong_count(position: Position, play: Play) -> str:
    count = brief(play.count)
    if position.rules.count_lies:
        return f"The claimed count must be from 1 to {position.most_cards}, not {count}."
    return (
        f"The claim must be of the {count_cards(len(play.cards))} laid, not {count}: "
        "these rules do not allow lying about the count."
    )


def _why_wrong_rank(position: Position, rank: Rank | None) -> str:
    ranks = position.ranks
    allowed = "any rank" if ranks == RANKS else listed([each.plural for each in ranks], "or")
    if rank and rank not in position.in_play:
        return f"{rank.plural} are not in play. You must claim {allowed}."
    if rank is None:
        return f"Say what you claim, with rank=. You may claim {allowed}."
    return f"You must claim {allowed}, not {rank.plural}."


def _why_not_held(position: Position, cards: Cards) -> str:
    # The hand itself is left out: the message may be shown to the other players.
    hand = position.hands[position.actor]
    missing = Counter(cards) - Counter(hand)
    another = "another " if any(card in hand for card in missing) else ""
    return (
        f"Seat {position.actor} does not hold {another}{cards_text(missing)}. "
        "Play cards from its hand."
    )
