"""The reasons behind the chance of a bluff, and how far each moved it.

The forecast is made several times, with one more kind of evidence each time. Its network weighs
all the facts together, so one fact can seem to move it the wrong way. Such a fact is never given
as a reason, as it would teach something false.
"""

from typing import NamedTuple

from doubt_widget.engine.actions import Claim
from doubt_widget.engine.cards import JOKER, Rank
from doubt_widget.engine.view import View
from doubt_widget.probability.exact import Draw
from doubt_widget.probability.forecast import Situation, forecast
from doubt_widget.probability.opponent_model import Habits
from doubt_widget.probability.player_record import NO_RECORD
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
    """A reason in words, and the `shift` that it adds to the chance of a bluff."""

    text: str
    shift: float


class Weighing(NamedTuple):
    """The way from `baseline` to the chance of a bluff, which is it plus every shift."""

    baseline: float  # For a stranger's claim of one card, with no card seen.
    reasons: tuple[Evidence, ...] = ()  # The strongest first.
    unexplained: float = 0.0  # The shifts that no reason accounts for.


def weigh(view: View, claim: Claim, full: Situation) -> Weighing:
    """Share out the forecast of `full` among its kinds of evidence."""
    # Each situation is the one before it, less one kind of evidence.
    unanswered = full._replace(believers=0)
    alone = unanswered._replace(others=(), next_record=NO_RECORD)
    stranger = alone._replace(habits=Habits(), record=NO_RECORD)
    no_other_claims = stranger._replace(other_claims=0)
    no_claims = no_other_claims._replace(own_claims=0, spot=full.spot._replace(is_repeat=False))
    uncounted = _with_random_hand(view, claim, no_claims)
    blind = _without_own_hand(view, uncounted)
    single = blind._replace(spot=blind.spot._replace(size=1))

    words = _Reasons(view, claim, full, uncounted)
    steps = (
        (blind, words.size),
        (uncounted, words.own_hand),
        (no_claims, words.claimers_hand),
        (no_other_claims, words.own_claims),
        (stranger, words.other_claims),
        (alone, words.record),
        (unanswered, words.other_players),
        (full, words.believers),
    )
    baseline = before = forecast(single)
    reasons, unexplained = [], 0.0
    for situation, reason_for in steps:
        after = forecast(situation)
        shift, before = after - before, after
        if abs(shift) < 1e-9:
            continue
        if text := reason_for(shift):
            reasons.append(Evidence(text, shift))
        else:
            unexplained += shift
    reasons.sort(key=lambda reason: -abs(reason.shift))
    return Weighing(baseline, tuple(reasons), unexplained)


def _with_random_hand(view: View, claim: Claim, situation: Situation) -> Situation:
    """The situation if the claimer's hand were dealt afresh from the cards outside this one."""
    textbook = situation.textbook
    chance = textbook.hand_size / textbook.unseen
    naturals = sum(card.rank is claim.rank for card in view.hand)
    jokers = sum(card.is_joker for card in view.hand)
    return situation._replace(
        counted=textbook,
        naturals=[0.0] * naturals + [chance] * (len(situation.naturals) - naturals),
        jokers=[0.0] * jokers + [chance] * (len(situation.jokers) - jokers),
    )


def _without_own_hand(view: View, situation: Situation) -> Situation:
    """The situation if this seat had not looked at its hand."""
    size, unseen = situation.textbook.hand_size, situation.textbook.unseen
    in_game = len(view.pack) - len(view.discarded)
    usual = Draw(size, round(view.pack.matching * unseen / in_game), unseen)
    return situation._replace(
        textbook=usual,
        counted=usual,
        naturals=[size / in_game] * len(situation.naturals),
        jokers=[size / in_game] * len(situation.jokers),
    )


def matching_words(view: View, rank: Rank) -> str:
    """The cards that make a claim of `rank` true: "Sevens or Jokers"."""
    ranks = rank_name(rank)
    return _("{ranks} or Jokers").format(ranks=ranks) if view.pack.jokers else ranks


class _Reasons:
    """Words each kind of evidence, given its shift. None means that it points the other way."""

    def __init__(self, view: View, claim: Claim, full: Situation, uncounted: Situation) -> None:
        self._view, self._claim, self._full, self._uncounted = view, claim, full, uncounted
        self._name = third_person(view.names, claim.seat)

    def size(self, shift: float) -> str:
        """The words for the claim's size as a reason. They are the same whatever the shift."""
        if self._full.spot.is_last:
            text = _("the claim is of all its last {count} cards, not one")
        else:
            text = _("the claim is of {count} cards, not one")
        return text.format(count=self._claim.count)

    def own_hand(self, shift: float) -> str | None:
        """The more matching cards this seat holds, the likelier a bluff."""
        view, rank = self._view, self._claim.rank
        naturals = sum(card.rank is rank for card in view.hand)
        jokers = sum(card.is_joker for card in view.hand)
        in_game = len(view.pack) - len(view.discarded)
        usual = round(view.pack.matching * len(view.hand) / in_game, 1)
        if (naturals + jokers - usual) * shift <= 0:
            return None
        if view.pack.jokers:
            text = _("you hold {cards} and {jokers}, against {usual} in all for a random hand")
        else:
            text = _("you hold {cards}, against {usual} for a random hand")
        cards, wild = count_words(naturals, rank), count_words(jokers, JOKER)
        return text.format(cards=cards, jokers=wild, usual=decimal(usual, 1))

    def claimers_hand(self, shift: float) -> str:
        """The fewer matching cards the claimer seems to have held, the likelier a bluff."""
        held, at_random = _expected_matching(self._full), _expected_matching(self._uncounted)
        if (at_random - held) * shift > 0:
            text = _(
                "the play so far suggests that {name} held about {held} {matching}, "
                "against {at_random} for a random hand"
            )
        else:
            text = _("what the play so far suggests of the {matching} that {name} held")
        return text.format(
            name=self._name,
            matching=matching_words(self._view, self._claim.rank),
            held=decimal(held, 1),
            at_random=decimal(at_random, 1),
        )

    def own_claims(self, shift: float) -> str | None:
        """Earlier claims of the rank use up true cards, so they make a bluff likelier."""
        cards = count_words(self._full.own_claims, self._claim.rank)
        text = _("{name} has already claimed {cards} on this pile")
        return text.format(name=self._name, cards=cards) if shift > 0 else None

    def other_claims(self, shift: float) -> str | None:
        cards = count_words(self._full.other_claims, self._claim.rank)
        text = _("others have already claimed {cards} on this pile")
        return text.format(cards=cards) if shift > 0 else None

    def record(self, shift: float) -> str:
        """Quotes the claimer's reveals only where most of them went the way of the shift."""
        record, count = self._full.record, self._claim.count
        like_lies, like = record.by_count.get(count, (0, 0))
        earlier = record.plays - 1
        all_explain = (2 * record.lies - record.revealed) * shift >= 0
        like_explain = 0 < like < record.revealed and (2 * like_lies - like) * shift >= 0
        if not record.revealed and not earlier:
            text = _("how {name} has answered and passed so far")
        elif not record.revealed:
            text = ngettext(
                "{name} has made {earlier} earlier claim, which was not revealed",
                "{name} has made {earlier} earlier claims, none of them revealed",
                earlier,
            )
        elif all_explain and like_explain:
            text = _(
                "{name} was bluffing in {lies} of {plays}, "
                "and in {like_lies} of {like} when claiming {cards}"
            )
        elif all_explain:
            text = _("{name} was bluffing in {lies} of {plays}")
        elif like_explain:
            text = _("{name} was bluffing in {like_lies} of {like_plays} of {cards}")
        else:
            text = _("how {name} has played as a whole, which counts for more than the reveals")
        return text.format(
            name=self._name,
            earlier=earlier,
            lies=record.lies,
            plays=_revealed_plays(record.revealed),
            like_lies=like_lies,
            like=like,
            like_plays=_revealed_plays(like),
            cards=count_cards(count),
        )

    def other_players(self, shift: float) -> str:
        return _("how the other players have bluffed and doubted")

    def believers(self, shift: float) -> str | None:
        """Those who believed saw nothing against the claim, so they make a bluff less likely."""
        n = self._full.believers
        text = ngettext("{n} other player believed it", "{n} other players believed it", n)
        return text.format(n=n) if shift < 0 else None


def _expected_matching(situation: Situation) -> float:
    """How many matching cards the claimer is expected to have held, rounded as printed."""
    return round(sum(situation.naturals) + sum(situation.jokers), 1)


def _revealed_plays(n: int) -> str:
    return ngettext("{n} revealed play", "{n} revealed plays", n).format(n=n)
