"""What moved the forecast: it is made again and again, with one more kind of evidence each time."""

from typing import NamedTuple

from doubt_widget.engine import Claim, View
from doubt_widget.probability.exact import Draw
from doubt_widget.probability.forecast import Situation, forecast
from doubt_widget.probability.habits import Habits
from doubt_widget.probability.record import NO_RECORD
from doubt_widget.text import count_words, number_word, plural, third_person


class Evidence(NamedTuple):
    """`shift` is how much it added to the chance of a bluff."""

    text: str
    shift: float


def weigh(view: View, claim: Claim, full: Situation) -> tuple[float, tuple[Evidence, ...]]:
    """The forecast for a stranger's claim of one card, and the shifts from it to the true one."""
    name, textbook, spot = third_person(view.names, claim.seat), full.textbook, full.spot
    everyone = len(view.pack)
    in_pack = len(full.naturals) + len(full.jokers)
    usual = Draw(textbook.hand_size, round(in_pack * textbook.unseen / everyone), textbook.unseen)

    unasked = full._replace(believers=0)
    stranger = unasked._replace(habits=Habits(), record=NO_RECORD, next_record=NO_RECORD)
    naturals = sum(card.rank is claim.rank for card in view.hand)
    jokers = sum(card.is_joker for card in view.hand)
    chance = textbook.hand_size / textbook.unseen
    forgetful = stranger._replace(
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
    single = blind._replace(spot=spot._replace(size=1))

    own = count_words(naturals, claim.rank)
    own += f" and {number_word(jokers)} Joker{'s' * (jokers != 1)}" if full.jokers else ""
    steps = (
        (blind, f"the claim is of {'all its last ' * spot.is_last}{spot.size} cards, not one"),
        (forgetful, f"you hold {own}"),
        (stranger, _cards_text(name, claim, full, forgetful)),
        (unasked, _record_text(name, claim, full)),
        (full, f"{plural(full.believers, 'other player')} believed it"),
    )
    start = before = forecast(single)
    evidence = []
    for situation, text in steps:
        after = forecast(situation)
        if abs(after - before) > 1e-9:
            evidence.append(Evidence(text, after - before))
        before = after
    return start, tuple(sorted(evidence, key=lambda item: -abs(item.shift)))


def _cards_text(name: str, claim: Claim, full: Situation, forgetful: Situation) -> str:
    held, at_random = (sum(each.naturals) + sum(each.jokers) for each in (full, forgetful))
    cards = claim.rank.plural + " or Jokers" * bool(full.jokers)
    if round(held, 1) == round(at_random, 1):
        text = f"what the play so far suggests of the {cards} that {name} held"
    else:
        text = (
            f"the play so far suggests that {name} held about {held:.1f} {cards}, "
            f"against {at_random:.1f} for a random hand"
        )
    if full.own_claims:
        text += f", having already claimed {count_words(full.own_claims, claim.rank)} on this pile"
    return text


def _record_text(name: str, claim: Claim, full: Situation) -> str:
    record = full.record
    if not record.revealed:
        if record.plays == 1:
            return "how the players have answered and passed so far"
        return f"{name} has made {plural(record.plays - 1, 'earlier claim')}, none of them revealed"
    text = f"{name} was bluffing in {record.lies} of {plural(record.revealed, 'revealed play')}"
    lies, revealed = record.by_count.get(claim.count, (0, 0))
    if revealed == record.revealed:
        return text
    size = plural(claim.count, "card")
    if revealed:
        return f"{text}, and in {lies} of {revealed} when claiming {size}"
    return f"{text}, but no claim of {size} has been revealed"
