"""Recording a game in a compact form, while bots play it or afterwards.

A simulation's workers run only this, so it imports neither NumPy nor pandas.
"""

from array import array
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain
from typing import NamedTuple, assert_never
from zlib import crc32

from doubt_widget.bots import Bot
from doubt_widget.bots.game_loop import FailedBotError, play_out, turns
from doubt_widget.engine import (
    RANKS,
    Cards,
    Event,
    Game,
    Played,
    Rank,
    Rules,
    View,
    matching_cards,
)
from doubt_widget.engine.cards import DECK, JOKER_CARD, cards_text
from doubt_widget.lab.ranking import Outcome, outcome_of, seat_places
from doubt_widget.lab.seating import Fixture

#: The bytes of one play. Four decks and their Jokers are 212 cards, so every number fits.
FIELDS = (
    "seat",
    "rank",
    "count",
    "played",
    "matching",
    "bluff",
    "held",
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
#: Decisions are recorded so many at a time, which is quicker than between the bots' moves.
BATCH = 512
_UNDOUBTED = (NOBODY, NOBODY, 0, 0)
# Counted from the end of the rows, so that they index the latest play.
_BLUFF, _DOUBTER, _TAKER, _DOUBTERS_LOW = (
    FIELDS.index(name) - len(FIELDS) for name in ("bluff", "doubter", "taker", "doubters_low")
)

#: What is counted for each seat, even when the plays themselves are not kept.
TALLIES = ("plays", "bluffs", "caught", "doubts", "right_doubts")
_PLAYS, _BLUFFS, _CAUGHT, _DOUBTS, _RIGHT_DOUBTS = range(len(TALLIES))

_TRUE_CARDS = {rank: {*matching_cards((*DECK, JOKER_CARD), rank)} for rank in RANKS}


class Forfeit(NamedTuple):
    """A bot's failure in a game that went on without it."""

    seat: int
    move: int
    reason: str
    traceback: str


class GameRecord(NamedTuple):
    """The compact record of one game, from which the tables are made.

    `rows` has the `FIELDS` of each play, and `tallies` the `TALLIES` of each seat. `went_out` and
    `places` are the game's `winner` and `places`.
    """

    fixture: Fixture
    went_out: int | None
    places: tuple[int, ...]
    is_open_to_doubt: bool
    forfeits: tuple[Forfeit, ...]
    plays: int
    doubts: int
    decisions: int
    checksum: int
    tallies: bytes
    rows: bytes
    cards: str

    @property
    def outcome(self) -> Outcome:
        forfeited = [forfeit.seat for forfeit in self.forfeits]
        return outcome_of(self.fixture, self.went_out, forfeited, self.place_of_seats)

    @property
    def place_of_seats(self) -> list[int]:
        players, forfeited = len(self.fixture.entries), (f.seat for f in self.forfeits)
        return seat_places(players, self.places, self.went_out is not None, forfeited)

    def without_plays(self) -> "GameRecord":
        return self._replace(rows=b"", cards="")


@dataclass(frozen=True)
class BotGames:
    """The bots and settings of one simulation. Calling it plays and records one game."""

    bots: Sequence[Bot | str]
    names: tuple[str, ...]
    rules: Rules
    max_plays: int
    keeps_plays: bool
    allows_forfeits: bool
    hand_size: int | None = None

    def __call__(self, fixture: Fixture) -> GameRecord:
        record = self.play(fixture)[1]
        return record if self.keeps_plays else record.without_plays()

    def deal(self, fixture: Fixture) -> Game:
        # The seats go unnamed, so that no bot can read whom it is up against.
        return Game(self.rules, len(fixture.entries), fixture.seed, hand_size=self.hand_size)

    def play(self, fixture: Fixture) -> tuple[Game, GameRecord]:
        """Deal a fixture and let its bots play it out. Returns the game and its record."""
        game = self.deal(fixture)
        recorder = _Recorder(game)
        failures: list[FailedBotError] = []
        play_out(
            game,
            fixture.seated(self.bots),
            seed=fixture.bot_seed,
            max_plays=self.max_plays,
            names=fixture.seated(self.names),
            on_move=recorder.note,
            on_error=failures.append if self.allows_forfeits else None,
        )
        forfeits = tuple(Forfeit(f.seat, f.move, f.reason, f.traceback) for f in failures)
        return game, recorder.record(fixture, forfeits)


def record_of(game: Game, fixture: Fixture) -> GameRecord:
    """The record of a game so far, whoever played it."""
    replay = game.at(0)
    recorder = _Recorder(replay)
    for action, view in zip(game.actions, turns(replay), strict=False):
        recorder.note(view, replay.apply(action))
    return recorder.record(fixture)


class _Recorder:
    """Makes the record of a game. Call `note` after each decision, with its View and events."""

    def __init__(self, game: Game) -> None:
        self._game = game
        self._rows = bytearray()
        self._cards: list[str] = []
        self._tallies = [[0] * len(TALLIES) for _ in range(game.players)]
        self._doubts = self._passes = 0
        self._pile_size = len(game.pile)
        self._waiting: list[tuple[View, Sequence[Event]]] = []
        if game.claim is not None:  # A game from given hands may begin with a play on the pile.
            seat, rank, count = game.claim
            told = next((e.cards for e in reversed(game.events) if e.kind == "played"), None)
            cards = told or game.pile[-count:]
            self._pile_size -= len(cards)
            self._note_play(Played(seat, rank, count, cards), game.hands[seat] + cards, (rank,))

    def note(self, view: View, events: Sequence[Event]) -> None:
        self._waiting.append((view, events))
        if len(self._waiting) == BATCH:
            self._record_waiting()

    def _record_waiting(self) -> None:
        """Record the decisions that are waiting."""
        for view, events in self._waiting:
            for event in events:
                match event.kind:
                    case "played":
                        self._note_play(event, view.hand, view.ranks)
                    case "accepted" | "revealed":
                        pass
                    case "doubted":
                        self._note_doubt(event.seat, event.target)
                    case "took":
                        self._pile_size = 0
                        if self._rows[_TAKER] == NOBODY:
                            self._rows[_TAKER] = event.seat
                    case "passed":
                        self._passes += 1
                    case "set_aside":
                        self._pile_size = 0
                    case "won" | "dealt" | "discarded" | "went_out":
                        pass
                    case _:
                        assert_never(event)
        self._waiting.clear()

    def record(self, fixture: Fixture, forfeits: tuple[Forfeit, ...] = ()) -> GameRecord:
        self._record_waiting()
        rows, cards = bytes(self._rows), ",".join(self._cards)
        return GameRecord(
            fixture,
            self._game.winner,
            self._game.places,
            self._game.phase == "doubt",
            forfeits,
            len(self._cards),
            self._doubts,
            len(self._game.actions),
            crc32(cards.encode(), crc32(rows)),
            array("i", chain.from_iterable(self._tallies)).tobytes(),
            rows,
            cards,
        )

    def _note_play(self, play: Played, hand: Cards, allowed: Sequence[Rank]) -> None:
        """Record a play that was made from `hand`, when the `allowed` ranks could be claimed."""
        seat, rank, count, laid, _ = play
        cards, true_cards = laid or (), _TRUE_CARDS[rank]
        size = len(cards)
        matching = len([card for card in cards if card in true_cards])
        held = len([card for card in hand if card in true_cards])
        bluff = matching != size or size != count
        forced = not held and (len(allowed) == 1 or all(c.rank not in allowed for c in hand))
        truth = (seat, rank.order, count, size, matching, bluff, held, forced)
        before = (len(hand), self._pile_size, self._passes)
        self._rows.extend(truth + before + _UNDOUBTED)
        self._cards.append(cards_text(cards))
        tally = self._tallies[seat]
        tally[_PLAYS] += 1
        tally[_BLUFFS] += bluff
        self._passes = 0
        self._pile_size += size

    def _note_doubt(self, seat: int, target: int) -> None:
        """Record a doubt of the latest play, which `target` made."""
        rows, bluff = self._rows, self._rows[_BLUFF]
        if rows[_DOUBTER] == NOBODY:
            rows[_DOUBTER] = seat
            self._doubts += 1
            self._tallies[target][_CAUGHT] += bluff
        byte, bit = divmod(seat, 8)
        rows[_DOUBTERS_LOW + byte] |= 1 << bit
        self._tallies[seat][_DOUBTS] += 1
        self._tallies[seat][_RIGHT_DOUBTS] += bluff
