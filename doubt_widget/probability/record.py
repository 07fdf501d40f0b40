"""An opponent's record: how often it was caught bluffing, and how often it doubts."""

from collections.abc import Mapping
from typing import NamedTuple

from doubt_widget.engine import View
from doubt_widget.engine.errors import whole_number
from doubt_widget.probability.event_reader import EventReader
from doubt_widget.text import _, ngettext


class Record(NamedTuple):
    """What the whole table has seen of one seat in this game."""

    plays: int
    revealed: int
    lies: int
    chances: int
    """How often it was asked whether it doubts."""
    doubts: int
    by_count: Mapping[int, tuple[int, int]]
    """For each claimed count, the lies and the plays revealed."""

    @property
    def bluff_rate(self) -> float:
        """The share of lies among its revealed plays, as if one lie and one truth came before."""
        return (self.lies + 1) / (self.revealed + 2)

    @property
    def doubt_rate(self) -> float:
        """The share of doubts among its chances, as if one doubt and three accepts came before."""
        return (self.doubts + 1) / (self.chances + 4)

    def __str__(self) -> str:
        lies = ngettext(
            "Caught bluffing in {lies} of {revealed} revealed play.",
            "Caught bluffing in {lies} of {revealed} revealed plays.",
            self.revealed,
        )
        doubts = ngettext(
            "Doubted at {doubts} of {chances} chance.",
            "Doubted at {doubts} of {chances} chances.",
            self.chances,
        )
        sentences = (
            lies if self.revealed else _("No play revealed yet."),
            doubts if self.chances else _("No chance to doubt yet."),
        )
        return " ".join(sentences).format_map(self._asdict())


NO_RECORD = Record(0, 0, 0, 0, 0, {})


def record_of(reader: EventReader, seat: int) -> Record:
    by_count: dict[int, tuple[int, int]] = {}
    for (player, count, truthful), times in sorted(reader.reveals.items()):
        if player == seat:
            lies, revealed = by_count.get(count, (0, 0))
            by_count[count] = lies + times * (not truthful), revealed + times
    lies, revealed = (sum(pair[i] for pair in by_count.values()) for i in (0, 1))
    doubts = reader.doubts[seat]
    chances = reader.accepts[seat] + doubts
    return Record(reader.plays_by[seat], revealed, lies, chances, doubts, by_count)


def track_record(view: View, seat: int) -> Record:
    """The record of `seat` so far."""
    reader = EventReader().update(view)
    return record_of(reader, whole_number(seat, "seat", 0, view.players - 1))
