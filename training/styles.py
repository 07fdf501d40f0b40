"""A broad family of simple strategies, to fit and train against.

A style is a few dozen numbers. Drawn at random, they range from timid to reckless, from
dice-rolling to deterministic, and from forgetful to card-counting. Some have the faults of people:
they dump their last cards, bluff wildly for fun, slip up, or change their ways when caught.
"""

from __future__ import annotations

import math
from dataclasses import dataclass
from random import Random

from doubt_widget.bots.random_play import random
from doubt_widget.bots.tactics import needed_last_first, rank_counts, spare_cards
from doubt_widget.engine import (
    JOKER,
    Accept,
    Action,
    Card,
    Claim,
    Doubt,
    Pass,
    Play,
    Rank,
    View,
)
from doubt_widget.probability import CardCounter
from doubt_widget.probability.player_record import RecordKeeper

SPARES = ("rarest", "latest", "random")
LEADS = ("most", "held", "fewest", "any")
JOKERS = ("when_needed", "always", "hoard")


@dataclass(frozen=True)
class Style:
    """The habits of a StyledBot.

    Rates are chances. The `doubt_*` weights add up to the log-odds of a doubt.
    """

    bluff_rate: float  # Of a bluff when a true play exists.
    pad_rate: float  # Of slipping spare cards into a true play.
    hold_back_rate: float  # Of laying only some of the true cards.
    bluff_sizes: tuple[float, ...]  # Weights of 1, 2, 3 and 4 cards.
    bold_pile: float  # On a larger pile it lies only when forced, and with few cards.
    timid_size: int  # The most cards of a bluff on such a pile.
    bold_doubt_rate: float  # It lies by choice only if the next player doubts less than this.
    keeps_plausible: bool  # It never claims more than the next player could believe.
    spares: str
    lead: str
    jokers: str
    pass_rate: float
    count_lie_rate: float
    counts_cards: bool
    doubts_impossible: float
    doubts_last: float
    doubt_base: float
    doubt_count: float
    doubt_held: float
    doubt_pile: float
    doubt_record: float
    doubt_threat: float
    doubt_claimed: float
    doubt_stuck: float
    doubt_not_next: float
    doubt_own_size: float
    doubt_lead: float
    sharpness: float  # Large values make a threshold of the chance.
    dumps_at: int  # It may throw down a hand of this size or less, true or not,
    dump_rate: float  # with this chance.
    keeps_one_back: bool  # It knows that a last play is always doubted.
    spree_rate: float  # Of a bluff of any size, for fun.
    slip_rate: float  # Of playing any cards at all, or of answering without a look.
    when_caught: float  # Added to its rates of bluffing and padding, after a lie is revealed,
    remembers: int  # for this many of its plays.


def draw_style(rng: Random) -> Style:
    def sometimes(share: float, low: float, high: float) -> float:
        return rng.uniform(low, high) if rng.random() < share else 0.0

    if rng.random() < 0.55:
        only = rng.choices(range(4), (6, 2, 2, 0.3))[0]
        sizes = tuple(float(size == only) for size in range(4))
    else:
        sizes = tuple(rng.expovariate(1) * scale for scale in (1, 0.8, 0.5, 0.12))
    return Style(
        bluff_rate=sometimes(0.45, 0.0, 0.8) * rng.uniform(0.4, 1.2),
        pad_rate=sometimes(0.4, 0.05, 1.0),
        hold_back_rate=sometimes(0.25, 0.1, 1.0),
        bluff_sizes=sizes,
        bold_pile=rng.choice((math.inf, rng.uniform(0, 12))),
        timid_size=rng.choice((1, 1, 2, 4)),
        bold_doubt_rate=rng.choice((1.0, 1.0, rng.uniform(0.15, 0.6))),
        keeps_plausible=rng.random() < 0.4,
        spares=rng.choices(SPARES, (5, 4, 1.5))[0],
        lead=rng.choices(LEADS, (8, 1, 0.7, 0.3))[0],
        jokers=rng.choices(JOKERS, (5, 2, 2))[0],
        pass_rate=rng.choice((0.0, 1.0, rng.random())),
        count_lie_rate=sometimes(0.6, 0.0, 0.6),
        counts_cards=rng.random() < 0.4,
        doubts_impossible=1.0 if rng.random() < 0.93 else rng.random(),
        doubts_last=1.0 if rng.random() < 0.95 else rng.random(),
        doubt_base=rng.gauss(-1.2, 1.3),
        doubt_count=sometimes(0.6, 0.0, 1.5),
        doubt_held=sometimes(0.6, 0.0, 1.2),
        doubt_pile=sometimes(0.6, -0.3, 0.05),
        doubt_record=sometimes(0.5, 1.0, 8.0),
        doubt_threat=sometimes(0.5, 0.0, 3.0),
        doubt_claimed=sometimes(0.4, 0.0, 0.7),
        doubt_stuck=sometimes(0.4, 0.0, 3.5),
        doubt_not_next=sometimes(0.4, -2.0, 0.0),
        doubt_own_size=sometimes(0.3, -0.5, 1.5),
        doubt_lead=sometimes(0.3, -2.0, 0.5),
        sharpness=rng.choice((1.0, 1.0, 2.0, 20.0)),
        dumps_at=rng.choices((0, 2, 3, 4, 6), (68, 6, 15, 7, 4))[0],
        dump_rate=rng.choice((1.0, 1.0, rng.uniform(0.2, 1.0))),
        keeps_one_back=rng.random() < 0.7,
        spree_rate=sometimes(0.12, 0.02, 0.25),
        slip_rate=sometimes(0.15, 0.01, 0.15),
        when_caught=rng.choices((0.0, -1.0, rng.uniform(0.2, 0.7)), (80, 14, 6))[0],
        remembers=rng.choice((1, 2, 4, 1000)),
    )


def random_style(rng: Random) -> StyledBot:
    return StyledBot(draw_style(rng))


class StyledBot:
    """Plays one game in a Style."""

    name = "style"

    def __init__(self, style: Style) -> None:
        self.style = style
        self._seen = RecordKeeper()
        self._counter = CardCounter() if style.counts_cards else None
        self._lies = self._shaken_until = 0

    def __call__(self, view: View, rng: Random) -> Action:
        self._seen.update(view)
        if self.style.slip_rate and rng.random() < self.style.slip_rate:
            return random(view, rng)
        if view.phase == "doubt" and view.claim:
            return Doubt() if rng.random() < self._doubt_chance(view, view.claim) else Accept()
        return self._play(view, rng)

    def _lie_rate(self, seat: int, prior: float) -> float:
        record = self._seen.record(seat)
        return (record.lies + prior) / (record.revealed + 1)

    def _next_players_doubt_rate(self, view: View, prior: float) -> float:
        seat = view.order.next(view.seat)
        doubts = self._seen.doubts[seat]
        return (doubts + prior) / (doubts + self._seen.accepts[seat] + 1)

    def _most_matching(self, view: View, claim: Claim) -> int:
        """The most true cards that the claimer can have had, as far as this style keeps count."""
        if self._counter:
            return self._counter.update(view).most_matching(claim.seat, claim.rank)
        counts = rank_counts(view.hand)
        return _matching_in_pack(view) - counts[claim.rank.order] - counts[JOKER.order]

    def _doubt_chance(self, view: View, claim: Claim) -> float:
        style, counts = self.style, rank_counts(view.hand)
        left = view.hand_sizes[claim.seat]
        if view.is_last_play:
            return style.doubts_last
        held = counts[claim.rank.order] + counts[JOKER.order]
        possible = self._most_matching(view, claim)
        if claim.count > possible:
            return style.doubts_impossible
        is_next = view.seat == view.next_player
        is_stuck = not counts[JOKER.order] and not any(
            counts[rank.order] for rank in view.ranks_if_believed
        )
        claimed = sum(play.count for play in self._seen.plays if play.rank is claim.rank)
        odds = (
            style.doubt_base
            + style.doubt_count * (claim.count - 1.7)
            + style.doubt_held * (max(held, _matching_in_pack(view) - possible) - 1.2)
            + style.doubt_pile * (view.pile_size - 4)
            + style.doubt_record * (self._lie_rate(claim.seat, 0.45) - 0.45)
            + style.doubt_threat * max(0, 6 - left) / 4
            + style.doubt_claimed * (claimed - claim.count)
            + style.doubt_stuck * (is_next and is_stuck)
            + style.doubt_not_next * (not is_next)
            + style.doubt_own_size * (min(len(view.hand), 25) - 11) / 8
            + style.doubt_lead * (view.pile_size == claim.count)
        )
        return 0.5 + 0.5 * math.tanh(odds * style.sharpness / 2)

    def _play(self, view: View, rng: Random) -> Action:
        style, most = self.style, view.max_cards
        rank = self._rank(view, rng)
        spares = self._spares(view, rank, rng)
        if not spares and len(view.hand) <= most:
            return Play(view.hand, rank)
        if len(view.hand) <= min(most, style.dumps_at) and rng.random() < style.dump_rate:
            return Play(view.hand, rank)
        if spares and style.spree_rate and rng.random() < style.spree_rate:
            return Play(spares[: min(most, rng.choice((3, 4, 4, 5, 6)))], rank)
        true = self._true_cards(view, rank, rng, may_hoard=bool(spares))
        mood = self._mood(view)
        doubt_rate = self._next_players_doubt_rate(view, 0.25)
        is_bold = view.pile_size <= style.bold_pile and doubt_rate <= style.bold_doubt_rate
        room = max(1, min(most, len(view.hand) - style.keeps_one_back))
        if style.keeps_plausible:
            room = min(room, max(1, _matching_in_pack(view) // 2))
        size = min(room, rng.choices((1, 2, 3, 4), style.bluff_sizes)[0])
        if not true:
            if view.may_pass and rng.random() < style.pass_rate:
                return Pass()
            cards = spares[: size if is_bold and mood >= 0 else min(size, style.timid_size)]
        elif spares and is_bold and rng.random() < style.bluff_rate + mood:
            cards = spares[:size]
        elif is_bold and len(true) < room and rng.random() < style.pad_rate + mood:
            cards = true + spares[: max(1, size - len(true))]
        else:
            cards = true
        if view.rules.count_lies and rng.random() < style.count_lie_rate:
            extra = [card for card in spares if card not in cards][: min(2, most - len(cards))]
            return Play(cards + extra, rank, len(cards))
        return Play(cards, rank)

    def _mood(self, view: View) -> float:
        if not self.style.when_caught:
            return 0.0
        record = self._seen.record(view.seat)
        if record.lies > self._lies:
            self._lies, self._shaken_until = record.lies, record.plays + self.style.remembers
        return self.style.when_caught * (record.plays < self._shaken_until)

    def _rank(self, view: View, rng: Random) -> Rank:
        counts, lead = rank_counts(view.hand), self.style.lead
        ranks = [rank for rank in view.ranks if counts[rank.order]]
        if not ranks or (lead == "any" and len(view.hand) > 3):
            return rng.choice(view.ranks)
        if lead in ("most", "fewest"):
            wanted = (max if lead == "most" else min)(counts[rank.order] for rank in ranks)
            ranks = [rank for rank in ranks if counts[rank.order] == wanted]
        return rng.choice(ranks)

    def _true_cards(self, view: View, rank: Rank, rng: Random, may_hoard: bool) -> list[Card]:
        style = self.style
        cards = [card for card in view.hand if card.rank is rank]
        if len(cards) > 1 and rng.random() < style.hold_back_rate:
            cards = cards[: rng.randrange(1, len(cards))]
        jokers = [card for card in view.hand if card.is_joker]
        if style.jokers == "always":
            cards += jokers
        elif not cards and (style.jokers == "when_needed" or not may_hoard or view.pile_size > 8):
            cards = jokers[:1]
        return cards[: view.max_cards]

    def _spares(self, view: View, rank: Rank, rng: Random) -> list[Card]:
        spares = spare_cards(view, rank)
        if self.style.spares == "random":
            rng.shuffle(spares)
        elif self.style.spares == "latest":
            return needed_last_first(spares, view, rank)
        return spares


def _matching_in_pack(view: View) -> int:
    return view.pack.matching
