"""What moved the forecast: it is made again and again, with one more kind of evidence each time."""

from typing import NamedTuple

from doubt_widget.engine.actions import Claim
from doubt_widget.engine.cards import JOKER, Rank
from doubt_widget.engine.view import View
from doubt_widget.probability.exact import Draw
from doubt_widget.probability.forecast import Situation, forecast
from doubt_widget.probability.opponent_model import Habits
from doubt_widget.probability.player_record import NO_RECORD, Record
from doubt_widget.text import (
    _,
    count_cards,
    count_words,
    decimal,
    ngettext,
    rank_name,
    third_person,
)


class Evidence(NamedTuple):
    """`shift` is how much it added to the chance of a bluff."""

    text: str
    shift: float


def weigh(view: View, claim: Claim, full: Situation) -> tuple[float, tuple[Evidence, ...]]:
    """The forecast for a stranger's claim of one card, and the shifts from it to the true one."""
    name, textbook, spot = third_person(view.names, claim.seat), full.textbook, full.spot
    everyone = len(view.pack) - len(view.discarded)
    in_pack = len(full.naturals) + len(full.jokers)
    usual = Draw(textbook.hand_size, round(in_pack * textbook.unseen / everyone), textbook.unseen)

    unasked = full._replace(believers=0)
    stranger = unasked._replace(habits=Habits(), others=(), record=NO_RECORD, next_record=NO_RECORD)
    naturals = sum(card.rank is claim.rank for card in view.hand)
    jokers = sum(card.is_joker for card in view.hand)
    chance = textbook.hand_size / textbook.unseen
    forgetful = stranger._replace(
        spot=spot._replace(is_repeat=False),
        counted=textbook,
        naturals=[0.0] * naturals + [chance] * (len(full.naturals) - naturals),
        jokers=[0.0] * jokers + [chance] * (len(full.jokers) - jokers),
        own_claims=0,
        other_claims=0,
    )
    blind = forgetful._replace(
        textbook=usual,
        counted=usual,
        naturals=[textbook.hand_size / everyone] * len(full.naturals),
        jokers=[textbook.hand_size / everyone] * len(full.jokers),
    )
    single = blind._replace(spot=blind.spot._replace(size=1))

    if spot.is_last:
        size = _("the claim is of all its last {count} cards, not one")
    else:
        size = _("the claim is of {count} cards, not one")
    own = _("you hold {cards} and {jokers}") if full.jokers else _("you hold {cards}")
    believed = ngettext(
        "{n} other player believed it", "{n} other players believed it", full.believers
    )
    steps = (
        (blind, size.format(count=spot.size)),
        (
            forgetful,
            own.format(cards=count_words(naturals, claim.rank), jokers=count_words(jokers, JOKER)),
        ),
        (stranger, _cards_text(view, claim, full, forgetful)),
        (unasked, _record_text(name, claim, full.record)),
        (full, believed.format(n=full.believers)),
    )
    start = before = forecast(single)
    evidence = []
    for situation, text in steps:
        after = forecast(situation)
        if abs(after - before) > 1e-9:
            evidence.append(Evidence(text, after - before))
        before = after
    return start, tuple(sorted(evidence, key=lambda item: -abs(item.shift)))


def matching_words(view: View, rank: Rank) -> str:
    """The cards that make a claim of `rank` true: "Sevens or Jokers"."""
    ranks = rank_name(rank)
    return _("{ranks} or Jokers").format(ranks=ranks) if view.pack.jokers else ranks


def _cards_text(view: View, claim: Claim, full: Situation, forgetful: Situation) -> str:
    held, at_random = (
        decimal(sum(each.naturals) + sum(each.jokers), 1) for each in (full, forgetful)
    )
    if held == at_random:
        text = _("what the play so far suggests of the {matching} that {name} held")
    else:
        text = _(
            "the play so far suggests that {name} held about {held} {matching}, "
            "against {at_random} for a random hand"
        )
    name, matching = third_person(view.names, claim.seat), matching_words(view, claim.rank)
    text = text.format(name=name, matching=matching, held=held, at_random=at_random)
    if not full.own_claims:
        return text
    return _("{reason}, having already claimed {cards} on this pile").format(
        reason=text, cards=count_words(full.own_claims, claim.rank)
    )


def _record_text(name: str, claim: Claim, record: Record) -> str:
    like_lies, like = record.by_count.get(claim.count, (0, 0))
    earlier = record.plays - 1
    if not record.revealed and not earlier:
        text = _("how the players have answered and passed so far")
    elif not record.revealed:
        text = ngettext(
            "{name} has made {earlier} earlier claim, which was not revealed",
            "{name} has made {earlier} earlier claims, none of them revealed",
            earlier,
        )
    elif like == record.revealed:
        text = _("{name} was bluffing in {lies} of {plays}")
    elif like:
        text = _(
            "{name} was bluffing in {lies} of {plays}, "
            "and in {like_lies} of {like} when claiming {cards}"
        )
    else:
        text = _(
            "{name} was bluffing in {lies} of {plays}, but no claim of {cards} has been revealed"
        )
    plays = ngettext("{n} revealed play", "{n} revealed plays", record.revealed)
    return text.format(
        name=name,
        earlier=earlier,
        lies=record.lies,
        plays=plays.format(n=record.revealed),
        like_lies=like_lies,
        like=like,
        cards=count_cards(claim.count),
    )
