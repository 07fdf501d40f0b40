"""Where the cards are, whose decision it is, and how each action changes that."""

from __future__ import annotations

from dataclasses import dataclass, fields
from functools import cache
from operator import attrgetter
from typing import Self

from doubt_widget.engine.actions import Claim, assemble
from doubt_widget.engine.cards import Cards, Rank, is_truthful, sort_cards
from doubt_widget.engine.events import (
    Discarded,
    Event,
    Played,
    Revealed,
    SetAside,
    Took,
    WentOut,
    Won,
    accepted,
    doubted,
    passed,
)
from doubt_widget.engine.rules import Rules
from doubt_widget.engine.turn_order import TurnOrder, followers, turn_order
from doubt_widget.engine.view import Phase

_claim = cache(Claim)


@dataclass(slots=True)
class Position:
    """A game's state at one moment. Its methods apply legal actions, and return their events."""

    rules: Rules
    players: int
    dealer: int
    order: TurnOrder
    hands: list[Cards]
    pile: Cards
    aside: Cards
    shown_sizes: list[int]  # As announced, which differs only under count lies.
    shown_pile: int
    ranks: tuple[Rank, ...]  # What the next play may claim.
    in_play: tuple[Rank, ...]
    followers: tuple[tuple[Rank, ...], ...]  # What may follow each rank, by its order.
    phase: Phase = "play"
    actor: int = 0  # Stale once the game is over.
    most_cards: int = 0  # That the actor may lay, or claim, when it is to play.
    claim: Claim | None = None
    laid: Cards = ()  # The cards behind the claim.
    doubters: tuple[int, ...] = ()  # Secret until all have answered.
    passes: int = 0
    plays: int = 0
    winner: int | None = None
    places: tuple[int, ...] = ()
    discarded: Cards = ()

    def copy(self) -> Position:
        twin = Position(*_all_fields(self))
        twin.hands, twin.shown_sizes = self.hands.copy(), self.shown_sizes.copy()
        return twin

    @classmethod
    def first(
        cls, rules: Rules, hands: list[Cards], pile: Cards, aside: Cards, dealer: int
    ) -> Self:
        """The position before any action. Seat 0 is to play, until `give_turn` says otherwise."""
        players = len(hands)
        order, in_play = turn_order(players, rules.doubters, ()), rules.pack(players).ranks
        sizes, ranks = list(map(len, hands)), allowed_ranks(rules, in_play, None, is_first=True)
        follow = followers(rules.rank_order, in_play)
        return cls(
            rules,
            players,
            dealer,
            order,
            hands,
            pile,
            aside,
            sizes,
            len(pile),
            ranks,
            in_play,
            follow,
        )

    def give_turn(self, seat: int) -> None:
        """Give the turn to `seat` or, if that is out, to the seat on its left."""
        if seat in self.places:
            seat = self.order.left[seat]
        size, limit = len(self.hands[seat]), self.rules.max_cards
        self.phase = "play"
        self.actor = seat
        self.most_cards = size if limit is None or size < limit else limit

    def may_pass(self) -> bool:
        return self.rules.passing and self.claim is not None

    def play(self, cards: Cards, rank: Rank, count: int, rest: Cards) -> tuple[Event, ...]:
        """The actor lays `cards`, claims `count` of `rank`, and keeps the `rest` of its hand."""
        seat = self.actor
        shown = self.shown_sizes[seat] - count
        self.hands[seat] = rest
        self.shown_sizes[seat] = 0 if not rest else shown if shown > 1 else 1
        self.pile += cards
        self.shown_pile += count
        self.laid = cards
        self.claim = _claim(seat, rank, count)
        self.ranks = self.followers[rank.order]
        self.passes = 0
        self.plays += 1
        self.phase = "doubt"
        self.actor = self.order.left[seat]
        return (assemble(Played, (seat, rank, count, cards, "played")),)

    def answer(self, claim: Claim, doubts: bool) -> tuple[Event, ...]:
        """The actor doubts or accepts the open claim."""
        seat, asking = self.actor, self.rules.doubters
        if asking == "together":
            return self._answer_in_secret(claim, doubts)
        if doubts:
            return (doubted(seat, claim.seat), *self._reveal(claim, (seat,)))
        self.actor = self.order.left[seat]
        if asking == "next" or self.actor == claim.seat:
            return self._let_stand(claim.seat, (accepted(seat),))
        return (accepted(seat),)

    def pass_turn(self, claim: Claim) -> tuple[Event, ...]:
        """Pass. Once all have passed, the pile is set aside and the last claimer leads."""
        seat, size = self.actor, len(self.pile)
        self.passes += 1
        if self.passes < len(self.order.seats):
            self.give_turn(self.order.left[seat])
            return (passed(seat),)
        self.aside = sort_cards(self.aside + self.pile)
        self._clear_pile(claim, leader=claim.seat, wrongly_doubted=False)
        return (passed(seat), SetAside(size))

    def _answer_in_secret(self, claim: Claim, doubts: bool) -> tuple[Event, ...]:
        """Hold an answer without an event. The last one shows them all, and settles the claim."""
        if doubts:
            self.doubters += (self.actor,)
        self.actor = self.order.left[self.actor]
        player = claim.seat
        if self.actor != player:
            return ()
        doubters, self.doubters = self.doubters, ()
        asked = self.order.doubters(player)
        answers = [doubted(seat, player) if seat in doubters else accepted(seat) for seat in asked]
        if doubters:
            return (*answers, *self._reveal(claim, doubters))
        return self._let_stand(player, tuple(answers))

    def _let_stand(self, player: int, answers: tuple[Event, ...]) -> tuple[Event, ...]:
        self.give_turn(self.order.left[player])
        return answers if self.hands[player] else (*answers, *self.go_out([player]))

    def _reveal(self, claim: Claim, doubters: tuple[int, ...]) -> list[Event]:
        """Settle a doubt: show the play, hand out the pile, discard sets, and pick the leader."""
        player, rank, count = claim
        truthful = is_truthful(self.laid, rank, count)
        events: list[Event] = [assemble(Revealed, (player, self.laid, truthful, "revealed"))]
        takers = doubters if truthful else (player,)
        for turn, taker in enumerate(takers):
            if share := sort_cards(share_of_pile(self.pile, turn, len(takers))):
                self.hands[taker] = sort_cards(self.hands[taker] + share)
                events.append(assemble(Took, (taker, len(share), share, "took")))
        emptied = [] if self.hands[player] else [player]
        if self.rules.discard_sets:
            events += self.discard_sets(emptied)
        match self.rules.leader:
            case "winner":
                leader = player if truthful else doubters[0]
            case "taker":
                leader = takers[0]
            case "after_taker":
                leader = self.order.left[takers[0]]
            case _:
                leader = self.order.left[player]
        self._clear_pile(claim, leader, wrongly_doubted=truthful)
        return events + self.go_out(emptied) if emptied else events

    def discard_sets(self, emptied: list[int]) -> list[Event]:
        """Take every complete set out of the game. A seat left with no card joins `emptied`."""
        events: list[Event] = []
        size = self.rules.pack(self.players).copies
        for seat in (*self.order.after(self.dealer), self.dealer):
            hand = self.hands[seat]
            # A hand is sorted, so a set is a run that starts and ends with one rank.
            for first, last in zip(hand, hand[size - 1 :], strict=False):
                rank = first.rank
                if rank is last.rank and not first.is_joker and len(self.in_play) > 1:
                    self.set_discarded(self.discarded + tuple(c for c in hand if c.rank is rank))
                    self.hands[seat] = tuple(c for c in self.hands[seat] if c.rank is not rank)
                    events.append(Discarded(seat, rank, size))
            if hand and not self.hands[seat]:
                emptied.append(seat)
        return events

    def set_discarded(self, cards: Cards) -> None:
        self.discarded = sort_cards(cards)
        self.in_play = self.rules.pack(self.players).ranks_without(cards)
        self.followers = followers(self.rules.rank_order, self.in_play)

    def go_out(self, seats: list[int]) -> list[Event]:
        """Take seats that have no cards out of the game, in this order. That may end it."""
        if self.rules.ending == "first_out":
            return [self._finish(seats[:1])]
        events: list[Event] = [WentOut(seat) for seat in seats]
        places = [*self.places, *seats]
        holders = [seat for seat in self.order.seats if seat not in seats]
        if len(holders) < 2:
            return [*events, self._finish(places + holders)]
        self.places = tuple(places)
        self.order = turn_order(self.players, self.rules.doubters, self.places)
        self.give_turn(self.actor)
        return events

    def _clear_pile(self, claim: Claim, leader: int, wrongly_doubted: bool) -> None:
        """Empty the pile, count the hands, and give the leader the turn and its allowed ranks."""
        self.pile = self.laid = ()
        self.claim = None
        self.shown_sizes = list(map(len, self.hands))
        self.shown_pile = self.passes = 0
        self.give_turn(leader)
        to_follow = None if frees_rank(self.rules, wrongly_doubted) else claim.rank
        self.ranks = allowed_ranks(self.rules, self.in_play, to_follow)

    def _finish(self, places: list[int]) -> Event:
        self.phase, self.winner, self.places = "over", places[0], tuple(places)
        self.order = turn_order(self.players, self.rules.doubters, ())
        return Won(places[0])


_all_fields = attrgetter(*(field.name for field in fields(Position)))


def share_of_pile(pile: Cards, turn: int, takers: int) -> Cards:
    """The cards of the taker at `turn`, from 0, when the pile is dealt out from its top.

    Given only the top of a pile, it returns that taker's share of those cards.
    """
    return pile[-1 - turn :: -takers]


def allowed_ranks(
    rules: Rules, in_play: tuple[Rank, ...], to_follow: Rank | None, *, is_first: bool = False
) -> tuple[Rank, ...]:
    """The ranks that a play may claim after a claim of `to_follow`.

    That is None for the first play of a game, and after a pile that `frees_rank`.
    """
    if to_follow is not None:
        return followers(rules.rank_order, in_play)[to_follow.order]
    return rules.first_ranks(in_play) if is_first else in_play


def frees_rank(rules: Rules, wrongly_doubted: bool) -> bool:
    """Whether any rank may be led on the pile that has just been cleared."""
    if rules.fresh_rank == "any_unless_true":
        return not wrongly_doubted
    return rules.fresh_rank == "any"
