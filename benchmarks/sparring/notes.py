"""What an attentive player remembers of a game."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field

from doubt_widget.engine import (
    Accepted,
    Card,
    Doubted,
    Event,
    Played,
    Rank,
    Revealed,
    SetAside,
    Took,
    View,
)


@dataclass
class Record:
    """One seat's record, as the whole table saw it."""

    chances: int = 0
    doubts: int = 0
    #: For each of its revealed plays, the claimed count and whether it was a bluff.
    reveals: list[tuple[int, bool]] = field(default_factory=list)
    caught: int = 0
    #: Its plays and its doubted plays, by the claimed count.
    plays: Counter[int] = field(default_factory=Counter)
    doubted: Counter[int] = field(default_factory=Counter)
    #: The cards that it is known to have picked up and must still hold, now and before its play.
    holds: Counter[Rank] = field(default_factory=Counter)
    held: Counter[Rank] = field(default_factory=Counter)


class Notes:
    """Follows one seat's events through one game, starting at any point of it."""

    def __init__(self) -> None:
        self.seats: defaultdict[int, Record] = defaultdict(Record)
        #: The plays on the pile, and the cards known to be in it.
        self.claims: list[Played] = []
        self.in_pile: list[Card] = []
        self._followed = 0
        self._doubters = 0

    def follow(self, view: View) -> None:
        for event in view.events[self._followed :]:
            self._note(event)
        self._followed = len(view.events)

    def _note(self, event: Event) -> None:
        if isinstance(event, Played):
            self._note_play(event)
        elif isinstance(event, Accepted):
            self.seats[event.seat].chances += 1
        elif isinstance(event, Doubted):
            self.seats[event.seat].chances += 1
            self.seats[event.seat].doubts += 1
            self._doubters += 1
        elif isinstance(event, Revealed):
            self._note_reveal(event)
        elif isinstance(event, Took):
            self.seats[event.seat].holds.update(card.rank for card in self.in_pile)
            self.claims, self.in_pile = [], []
        elif isinstance(event, SetAside):
            self.claims, self.in_pile = [], []

    def _note_play(self, play: Played) -> None:
        record = self.seats[play.seat]
        record.plays[play.count] += 1
        record.held = record.holds
        record.holds = Counter(
            {rank: known - play.count for rank, known in record.held.items() if known > play.count}
        )
        self.claims.append(play)
        self.in_pile.extend(play.cards or ())
        self._doubters = 0

    def _note_reveal(self, reveal: Revealed) -> None:
        if not self.claims:
            return
        play, record = self.claims[-1], self.seats[reveal.seat]
        record.doubted[play.count] += 1
        record.reveals.append((play.count, not reveal.truthful))
        record.caught += not reveal.truthful
        if play.cards is None:
            self.in_pile.extend(reveal.cards)
        if reveal.truthful and self._doubters > 1:
            self.in_pile = []  # Shared out unseen: nobody's share is known.
