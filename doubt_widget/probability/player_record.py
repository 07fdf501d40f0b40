"""An opponent's record: how often it was caught bluffing, and how often it doubts."""

from collections.abc import Mapping
from typing import NamedTuple

from doubt_widget.engine.events import Discarded, Played, Revealed, Took
from doubt_widget.engine.view import View
from doubt_widget.errors import whole_number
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


class RecordKeeper(EventReader):
    """An EventReader that keeps each seat's Record and hand size.

    A subclass calls these `_on_` methods at the end of its own.
    """

    sizes: list[int]
    """The hands' sizes, had every claimed count been true."""

    @property
    def claimed(self) -> int:
        """How many cards the plays on this pile claim."""
        return sum([play.count for play in self.plays])

    def record(self, seat: int) -> Record:
        """The seat's Record so far."""
        by_count = dict(sorted(self._by_count[seat].items()))
        lies = sum(caught for caught, _shown in by_count.values())
        revealed = sum(shown for _caught, shown in by_count.values())
        chances = self.accepts[seat] + self.doubts[seat]
        return Record(self._plays_by[seat], revealed, lies, chances, self.doubts[seat], by_count)

    def _on_start(self, view: View) -> None:
        self.sizes, self._plays_by = [*self.dealt_sizes], [0] * view.players
        self._by_count: list[Mapping[int, tuple[int, int]]] = [{}] * view.players

    def _skip_past_with_records(self, view: View) -> None:
        """`_skip_past`, keeping the records and sizes, which need no hidden card."""
        past = RecordKeeper().update(view)
        self._skip_past(past, view)
        self.sizes, self._plays_by, self._by_count = past.sizes, past._plays_by, past._by_count

    def _on_play(self, play: Played) -> None:
        self.sizes[play.seat] -= play.count
        self._plays_by[play.seat] += 1

    def _on_showdown(self, reveal: Revealed, shares: list[Took]) -> None:
        """Count the revealed play in its player's record, and add the pile to its takers' sizes."""
        by_count, count = self._by_count[reveal.seat], self.plays[-1].count
        lies, revealed = by_count.get(count, (0, 0))
        # Replaced and not changed, since copies of this reader share it.
        self._by_count[reveal.seat] = {
            **by_count,
            count: (lies + (not reveal.truthful), revealed + 1),
        }
        for share in shares:
            self.sizes[share.seat] += share.count

    def _on_discard(self, discard: Discarded) -> None:
        self.sizes[discard.seat] -= discard.count


def track_record(view: View, seat: int) -> Record:
    """How often `seat` has been caught bluffing, and how often it has doubted, so far."""
    keeper = RecordKeeper().update(view)
    return keeper.record(whole_number(seat, "seat", 0, view.players - 1))
