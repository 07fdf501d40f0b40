"""What an attentive player remembers of a game."""

from collections import Counter

from doubt_widget.engine import Cards, Discarded, Played, Rank, Revealed, Took, View
from doubt_widget.probability.event_reader import EventReader


class Notes(EventReader):
    """A rough memory of who picked up what, kept apart from the card counter that it tests."""

    in_pile: Cards
    """The cards known to be on the pile."""
    holds: list[Counter[Rank]]
    """By seat, the cards that it was seen to pick up and must still hold."""
    held: list[Counter[Rank]]
    """The same, before the seat's latest play."""
    revealed: list[tuple[tuple[int, bool], ...]]
    """By seat and in order, each revealed play's claimed count and whether it was a bluff."""
    claims: Counter[tuple[int, int]]
    """How many plays were made, by seat and claimed count."""
    unrevealed: list[int]
    """By seat, its plays since the last that was revealed."""
    last_doubter: list[int | None]

    def caught(self, seat: int) -> int:
        return sum(was_bluff for _, was_bluff in self.revealed[seat])

    def answers(self, seat: int) -> int:
        return self.accepts[seat] + self.doubts[seat]

    def _on_start(self, view: View) -> None:
        self.in_pile, self.claims = (), Counter()
        self.holds = [Counter() for _ in range(view.players)]
        self.held = self.holds.copy()
        self.revealed = [()] * view.players
        self.unrevealed, self.last_doubter = [0] * view.players, [None] * view.players

    def _on_play(self, play: Played) -> None:
        self.claims[play.seat, play.count] += 1
        self.unrevealed[play.seat] += 1
        self.held[play.seat] = held = self.holds[play.seat]
        self.holds[play.seat] = held - Counter(dict.fromkeys(held, play.count))
        self.in_pile += play.cards or ()

    def _on_showdown(self, reveal: Revealed, shares: list[Took]) -> None:
        play, taker = self.plays[-1], shares[0].seat
        self.revealed[reveal.seat] += ((play.count, not reveal.truthful),)
        self.unrevealed[reveal.seat], self.last_doubter[reveal.seat] = 0, self.doubters[0]
        # A pile that several doubters share is dealt out unseen.
        if not reveal.truthful or len(self.doubters) == 1:
            known = self.in_pile + (reveal.cards if play.cards is None else ())
            self.holds[taker] = self.holds[taker] + Counter(card.rank for card in known)
        self.in_pile = ()

    def _on_discard(self, discard: Discarded) -> None:
        self.holds[discard.seat] = self.holds[discard.seat] - Counter({discard.rank: discard.count})

    def _on_set_aside(self, count: int) -> None:
        self.in_pile = ()
