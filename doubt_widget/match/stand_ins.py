"""Which moves of a match were made for people and not by them, and how a player is told."""

from __future__ import annotations

from doubt_widget.engine import Doubted, EventLog, Played
from doubt_widget.match import protocol
from doubt_widget.match.decisions import Decision, taken_over
from doubt_widget.match.match import Match
from doubt_widget.text import _, card_symbols, count_words


def events_by_stand_ins(match: Match) -> set[int]:
    """The numbers of the events of stand-ins' plays, passes, doubts and wins."""
    moments, events, numbers = match.history.moments, match.game.events, set()
    for made in match.decisions:
        if made.by == "stand_in" and not made.is_answer:
            numbers.add(moments[made.move].events)
        elif made.by == "stand_in" and (move := match.history.plays[made.play].revealed_at):
            revealing = range(moments[move - 1].events, moments[move].events)
            doubts = [(n, e) for n in revealing if isinstance(e := events[n], Doubted)]
            numbers.update(number for number, doubt in doubts if doubt.seat == made.seat)
    if match.is_over and match.game.winner in taken_over(match.decisions):
        numbers.add(len(events) - 1)
    return numbers


def moves_made_for(match: Match, seat: int) -> frozenset[int]:
    """The moves of a seat that its person did not choose, which a review must leave out."""
    history, moves = match.history, set()
    for made in match.decisions:
        if made.seat != seat or made.by == "person":
            continue
        # An answer is held, so the engine may have got it some moves later, or never.
        later = history.plays[made.play + 1 : made.play + 2]
        for move in range(made.move, later[0].move if later else history.moves):
            moment = history.moments[move]
            if moment.decider == seat and moment.is_claim_open == made.is_answer:
                moves.add(move)
                break
    return frozenset(moves)


def done_for(match: Match, seat: int, events: EventLog) -> protocol.DoneForYou | None:
    """What was done for the seat at its latest decision, if its person did not make that one."""
    own = (n for n in reversed(range(len(match.decisions))) if match.decisions[n].seat == seat)
    number = next(own, None)
    if number is None or (made := match.decisions[number]).by == "person":
        return None
    played = events[match.history.moments[match.history.plays[made.play].move].events - 1]
    assert isinstance(played, Played)
    text = _sentence(made).format(
        claim=count_words(played.count, played.rank), cards=card_symbols(played.cards or ())
    )
    return {"id": number, "timeout": made.by == "timeout", "text": text}


def _sentence(made: Decision) -> str:
    """The template that tells a player what was done for them. The caller fills it in."""
    if made.by == "timeout":
        return _("Time ran out, so you let {claim} go.")
    return {
        "play": _("A stand-in played {cards} for you, as {claim}."),
        "pass": _("A stand-in passed for you."),
        "doubt": _("A stand-in doubted {claim} for you."),
        "believe": _("A stand-in believed {claim} for you."),
    }[made.kind]
