"""Opponents for training: players who weigh each move in expected cards.

Unlike a Style, which acts on fixed rates, a reckoner lies more as it is doubted less, and doubts
by what it would gain. Its beliefs and its values are drawn at random.
"""

from __future__ import annotations

from dataclasses import dataclass, replace
from random import Random

from doubt_widget.engine import Card, Claim, Pass, Play, Rank, View
from doubt_widget.probability import chance_to_hold
from training.styles import StyledBot, draw_style


@dataclass(frozen=True)
class Values:
    """What a Reckoner believes about its rivals, and what it thinks each outcome is worth."""

    suspicion: float  # The share of lies that it expects of a stranger.
    trusts_record: float  # How far a player's revealed plays move that.
    suspicion_per_card: float
    trusts_leads: float
    trusts_odds: float  # The power to which it raises the chance of holding the cards.
    spite: float  # What a card in a rival's hand is worth, against one in its own.
    pain: float  # What a card picked up costs.
    lead_worth: float
    threat: float
    weighs_own_play: float
    expected_doubts: float
    doubts_per_card: float
    shame: float  # How much more it expects to be doubted for each time that it was caught.
    largest_bluff: int
    pads: bool
    haste: float  # What nearing the end is worth.
    whim: float


def draw_values(rng: Random) -> Values:
    return Values(
        suspicion=rng.uniform(0.15, 0.6),
        trusts_record=rng.choice((0.0, 0.5, 1.0, 1.0)),
        suspicion_per_card=rng.uniform(1.0, 1.9),
        trusts_leads=rng.uniform(0.3, 1.0),
        trusts_odds=rng.choice((0.0, 0.5, 1.0, 1.0)),
        spite=rng.uniform(0.15, 1.0),
        pain=rng.uniform(0.5, 1.6),
        lead_worth=rng.uniform(0.0, 3.0),
        threat=rng.uniform(0.0, 3.0),
        weighs_own_play=rng.choice((0.0, 0.5, 1.0)),
        expected_doubts=rng.uniform(0.1, 0.5),
        doubts_per_card=rng.uniform(1.0, 1.8),
        shame=rng.choice((0.0, rng.uniform(0.0, 0.12))),
        largest_bluff=rng.choice((1, 2, 2, 3, 3, 4)),
        pads=rng.random() < 0.5,
        haste=rng.uniform(0.0, 3.0),
        whim=rng.choice((0.0, 0.3, 1.0)),
    )


def random_reckoner(rng: Random) -> Reckoner:
    return Reckoner(draw_values(rng), rng.random())


class Reckoner(StyledBot):
    """A bot that makes the move worth most by its `values`.

    It keeps a Style's habits in which rank, Jokers and spare cards it picks.
    """

    def __init__(self, values: Values, seed: float) -> None:
        self._rng = Random(seed)
        style = draw_style(self._rng)
        super().__init__(replace(style, counts_cards=self._rng.random() < 0.75))
        self.values = values

    def _doubt_chance(self, view: View, claim: Claim) -> float:
        values, left, pile = self.values, view.hand_sizes[claim.seat], view.pile_size
        lie = self._chance_of_lie(view, claim)
        if view.is_last_play or lie == 1:
            return 1.0
        gain = values.spite * pile * (1 + values.threat * max(0, 7 - left) / 5) + values.lead_worth
        worth = lie * gain - (1 - lie) * (self._pain(view) * pile + 0.3 * values.lead_worth)
        if view.rules.rank_order == "same" and view.seat == view.next_player:
            own_turn = view.if_believed()
            worth -= values.weighs_own_play * self._best(own_turn, claim.rank, self._rng)[0]
        return float(worth + self._rng.gauss(0, values.whim) > 0)

    def _chance_of_lie(self, view: View, claim: Claim) -> float:
        values, matching = self.values, self._most_matching(view, claim)
        if claim.count > matching:
            return 1.0
        unseen = len(view.pack) - len(view.discarded) - len(view.hand)
        size = min(unseen, view.hand_sizes[claim.seat] + claim.count)
        could = chance_to_hold(claim.count, hand_size=size, matching=matching, unseen=unseen)
        record = self._lie_rate(claim.seat, values.suspicion)
        prior = values.suspicion + values.trusts_record * (record - values.suspicion)
        odds: float = prior / (1 - prior) * values.suspicion_per_card ** (claim.count - 1.5)
        odds *= values.trusts_leads if view.pile_size == claim.count else 1
        return min(0.999, odds / (odds + float(could) ** values.trusts_odds))

    def _play(self, view: View, rng: Random) -> Play | Pass:
        rank = self._rank(view, rng)
        worth, cards = self._best(view, rank, rng)
        return Pass() if view.may_pass and worth < 0 else Play(cards, rank)

    def _best(self, view: View, rank: Rank, rng: Random) -> tuple[float, list[Card]]:
        values, hand, spares = self.values, view.hand, self._spares(view, rank, rng)
        if not spares and len(hand) <= view.max_cards:
            return 100.0, list(hand)
        true = self._true_cards(view, rank, rng, may_hoard=bool(spares))
        doubts = self._next_players_doubt_rate(view, values.expected_doubts)
        shame = values.shame * self._seen.record(view.seat).lies

        def shed(size: int) -> float:
            return size + values.haste * max(0, 5 - len(hand) + size) / 3

        options = []
        if true:
            trap = values.spite * doubts * (view.pile_size + len(true)) / 2
            options.append((shed(len(true)) + trap, true))
        cards = (true if values.pads else []) + spares
        fewest = len(cards) - len(spares) + 1
        for size in range(
            fewest, min(len(cards), view.max_cards, max(fewest, values.largest_bluff)) + 1
        ):
            caught = min(1.0, doubts * values.doubts_per_card ** (size - 1.5) + shame)
            caught = 1.0 if size == len(hand) else caught
            cost = self._pain(view) * (view.pile_size + size / 2) + values.lead_worth / 2
            worth = (1 - caught) * shed(size) - caught * cost
            options.append((worth + rng.gauss(0, values.whim), cards[:size]))
        return max(options, key=lambda option: option[0])

    def _pain(self, view: View) -> float:
        """The cost of picking up one card, which grows as the hand nears its end."""
        return self.values.pain * (0.75 + 3 / (len(view.hand) + 1))
