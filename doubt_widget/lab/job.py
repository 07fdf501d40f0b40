"""What a worker does: play one fixture and report it. Pure Python, so that workers start fast."""

from array import array
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import chain
from typing import NamedTuple, TypeVar
from zlib import crc32

from doubt_widget.bots import Bot
from doubt_widget.bots.game_loop import FailedBotError, play_out
from doubt_widget.engine import DoubtError, Game, Rules
from doubt_widget.lab.ranking import Outcome, outcome_of
from doubt_widget.lab.recorder import Recorder
from doubt_widget.lab.seating import Fixture

Answer = TypeVar("Answer")


class Forfeit(NamedTuple):
    seat: int
    move: int
    reason: str
    traceback: str


class Report(NamedTuple):
    """One game as it comes back from a worker. `rows` and `cards` are empty unless kept."""

    fixture: Fixture
    went_out: int | None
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
        return outcome_of(self.fixture, self.went_out, [f.seat for f in self.forfeits])


@dataclass(frozen=True)
class Job:
    """All that the games of one run have in common."""

    bots: Sequence[Bot | str]
    names: tuple[str, ...]
    rules: Rules
    players: int
    max_plays: int
    keeps_plays: bool
    allows_forfeits: bool

    def __call__(self, fixture: Fixture) -> Report:
        return self.play(fixture)[1]

    def play(self, fixture: Fixture) -> tuple[Game, Report]:
        # The seats go unnamed, so that no bot can read whom it is up against.
        game = Game(self.rules, self.players, fixture.seed)
        recorder = Recorder(self.players)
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
        rows, cards = bytes(recorder.rows), ",".join(recorder.cards)
        return game, Report(
            fixture,
            game.winner,
            tuple(Forfeit(f.seat, f.move, f.reason, f.traceback) for f in failures),
            game.plays,
            recorder.doubts,
            recorder.decisions,
            crc32(cards.encode(), crc32(rows)),
            array("i", chain.from_iterable(recorder.tallies)).tobytes(),
            rows if self.keeps_plays else b"",
            cards if self.keeps_plays else "",
        )


def attempt(work: Callable[[Fixture], Answer], fixture: Fixture) -> tuple[int, Answer | DoubtError]:
    """A game's number with its answer, or with its error, which is for the caller to raise."""
    try:
        return fixture.number, work(fixture)
    except DoubtError as error:
        return fixture.number, error
