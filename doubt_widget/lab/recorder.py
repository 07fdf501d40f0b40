"""The facts of each play, taken down compactly as a game goes. Pure Python."""

from collections.abc import Sequence

from doubt_widget.engine import RANKS, Cards, Event, Played, Rank, View
from doubt_widget.engine.cards import DECK, JOKER_CARD

#: The bytes of one play. Four decks and their Jokers are 212 cards, so every number fits.
FIELDS = (
    "seat",
    "rank",
    "count",
    "played",
    "matching",
    "held",
    "bluff",
    "forced",
    "hand_size",
    "pile_size",
    "passes",
    "doubter",
    "taker",
    "doubters_low",
    "doubters_high",
)
NOBODY = 255
_UNDOUBTED = (NOBODY, NOBODY, 0, 0)
_BLUFF, _DOUBTER, _TAKER, _DOUBTERS_LOW = (
    FIELDS.index(name) - len(FIELDS) for name in ("bluff", "doubter", "taker", "doubters_low")
)

#: What is counted for each seat, even when the plays themselves are not kept.
TALLIES = ("plays", "bluffs", "caught", "doubts", "right_doubts")
_PLAYS, _BLUFFS, _CAUGHT, _DOUBTS, _RIGHT_DOUBTS = range(len(TALLIES))

_TEXT = {card: str(card) for card in (*DECK, JOKER_CARD)}
_TRUE_CARDS = {rank: {c for c in _TEXT if c.rank == rank or c.is_joker} for rank in RANKS}


class Recorder:
    """Give `note` each decision of a game: the view that it was made from, and its events."""

    def __init__(self, players: int, pile_size: int = 0) -> None:
        self.rows = bytearray()
        self.cards: list[str] = []
        self.tallies = [[0] * len(TALLIES) for _ in range(players)]
        self.decisions = 0
        self.doubts = 0
        self._pile_size = pile_size
        self._passes = 0

    def note(self, view: View, events: Sequence[Event]) -> None:
        self.decisions += 1
        for event in events:
            if event.kind == "played":
                self.note_play(event, view.hand, view.ranks)
            elif event.kind == "accepted":
                continue  # The commonest event, spared the tests below.
            elif event.kind == "doubted":
                self._note_doubt(event.seat, event.target)
            elif event.kind == "took":
                if self.rows[_TAKER] == NOBODY:
                    self.rows[_TAKER] = event.seat
                self._pile_size = 0
            elif event.kind == "passed":
                self._passes += 1
            elif event.kind == "set_aside":
                self._pile_size = 0

    def note_play(self, play: Played, hand: Cards, allowed: Sequence[Rank]) -> None:
        """Take down a play that was made from `hand`, when the `allowed` ranks could be claimed."""
        seat, rank, count, cards = play.seat, play.rank, play.count, play.cards or ()
        is_true = _TRUE_CARDS[rank].__contains__
        matching, held = len([*filter(is_true, cards)]), len([*filter(is_true, hand)])
        bluff = not matching == len(cards) == count
        forced = not held and (len(allowed) == 1 or all(c.rank not in allowed for c in hand))
        claim = (seat, rank.order, count)
        truth = (len(cards), matching, held, bluff, forced)
        before = (len(hand), self._pile_size, self._passes)
        self.rows += bytes(claim + truth + before + _UNDOUBTED)
        self.cards.append(" ".join(map(_TEXT.__getitem__, cards)))
        self.tallies[seat][_PLAYS] += 1
        self.tallies[seat][_BLUFFS] += bluff
        self._pile_size += len(cards)
        self._passes = 0

    def _note_doubt(self, seat: int, target: int) -> None:
        rows, bluff = self.rows, self.rows[_BLUFF]
        if rows[_DOUBTER] == NOBODY:
            rows[_DOUBTER] = seat
            self.doubts += 1
            self.tallies[target][_CAUGHT] += bluff
        byte, bit = divmod(seat, 8)
        rows[_DOUBTERS_LOW + byte] |= 1 << bit
        self.tallies[seat][_DOUBTS] += 1
        self.tallies[seat][_RIGHT_DOUBTS] += bluff
