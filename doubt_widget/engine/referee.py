"""Checks an action against a position, and says why a refused one is illegal."""

from __future__ import annotations

from collections import Counter

from doubt_widget.engine.actions import Accept, Doubt, Pass, Play
from doubt_widget.engine.cards import RANKS, Cards, Rank, cards_text, count_cards
from doubt_widget.engine.errors import IllegalAction, brief
from doubt_widget.engine.events import Event
from doubt_widget.engine.position import Position


def carry_out(position: Position, action: object) -> tuple[Event, ...]:
    """Apply a legal action to the position. An illegal one raises before anything changes."""
    phase, claim = position.phase, position.claim
    if phase == "play":
        if isinstance(action, Play):
            _check_sizes(position, action)
            rank = _claimed_rank(position, action)
            return position.play(action, rank, _without(position, action.cards))
        if claim and isinstance(action, Pass) and position.may_pass():
            return position.pass_turn(claim)
    elif claim and phase == "doubt":
        if isinstance(action, Accept):
            return position.answer(claim, False)
        if isinstance(action, Doubt):
            return position.answer(claim, True)
    raise IllegalAction(_why_not(position, action))


def _why_not(position: Position, action: object) -> str:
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


def _check_sizes(position: Position, play: Play) -> None:
    most, size = position.most_cards(), len(play.cards)
    if not 1 <= size <= most:
        allowed = "exactly 1 card" if most == 1 else f"from 1 to {most} cards"
        raise IllegalAction(f"This play must have {allowed}, not {size}.")
    if play.count == size:
        return
    if not position.rules.count_lies:
        raise IllegalAction(
            f"The claim must be of the {count_cards(size)} laid, not {brief(play.count)}: "
            "these rules do not allow lying about the count."
        )
    if not 1 <= play.count <= most:
        raise IllegalAction(f"The claimed count must be from 1 to {most}, not {brief(play.count)}.")


def _claimed_rank(position: Position, play: Play) -> Rank:
    ranks, rank = position.ranks, play.rank
    if rank is None:
        if len(ranks) == 1:
            return ranks[0]
    elif ranks is RANKS or rank in ranks:
        return rank
    allowed = "any rank" if len(ranks) == len(RANKS) else " or ".join(r.plural for r in ranks)
    if rank is None:
        raise IllegalAction(f"Say what you claim, with rank=. You may claim {allowed}.")
    raise IllegalAction(f"You must claim {allowed}, not {rank.plural}.")


def _without(position: Position, cards: Cards) -> Cards:
    hand = position.hands[position.actor]
    rest = list(hand)
    try:
        for card in cards:
            rest.remove(card)
    except ValueError:
        # The hand itself is left out: the message may be shown to the other players.
        missing = Counter(cards) - Counter(hand)
        another = "another " if any(card in hand for card in missing) else ""
        raise IllegalAction(
            f"Seat {position.actor} does not hold {another}{cards_text(missing)}. "
            "Play cards from its hand."
        ) from None
    return tuple(rest)
