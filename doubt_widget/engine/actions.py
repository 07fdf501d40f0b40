"""What a seat can do, and the claim that a play makes."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, NamedTuple, Self, TypeAlias

from doubt_widget.engine.cards import Cards, CardsLike, Rank, cards_text, parse_rank, parse_sorted
from doubt_widget.errors import DoubtError, IllegalAction, whole_number
from doubt_widget.text import count_words

# Makes a named tuple from its fields in order, twice as fast as its own constructor.
assemble = tuple.__new__


class _PlayFields(NamedTuple):
    cards: Cards
    rank: Rank | None
    count: int  # type: ignore[assignment]


class Play(_PlayFields):
    """Lay `cards` face down and claim `rank`, which may be left out when only one is allowed.

    `count` is the number claimed. It is the number of cards unless given.
    """

    __slots__ = ()

    def __new__(
        cls, cards: CardsLike, rank: str | int | None = None, count: int | None = None
    ) -> Self:
        try:
            laid = parse_sorted(cards)
            claimed = None if rank is None else parse_rank(rank)
            number = len(laid) if count is None else whole_number(count, "count", 0)
        except DoubtError as error:
            raise IllegalAction(str(error)) from None
        return assemble(cls, (laid, claimed, number))

    @classmethod
    def _make(cls, fields: Iterable[Any]) -> Self:  # type: ignore[override]
        """So that `_replace` reads and sorts its cards too."""
        return cls(*fields)

    def __repr__(self) -> str:
        rank = "" if self.rank is None else f', rank="{self.rank}"'
        count = "" if self.count == len(self.cards) else f", count={self.count}"
        return f'Play("{cards_text(self.cards)}"{rank}{count})'


@dataclass(frozen=True, slots=True)
class Doubt:
    """Call the open claim a bluff.

    The doubt is the actor's. Where anyone may doubt, `seat` may name one that is asked later,
    which then calls out of turn. A bot may not.
    """

    seat: int | None = None

    def __repr__(self) -> str:
        return "Doubt()" if self.seat is None else f"Doubt(seat={self.seat!r})"


@dataclass(frozen=True, slots=True)
class Accept:
    """Let the open claim stand."""


@dataclass(frozen=True, slots=True)
class Pass:
    """Lay nothing this turn, where the rules have passing."""


Action: TypeAlias = Play | Doubt | Accept | Pass


class _ClaimFields(NamedTuple):
    seat: int
    rank: Rank
    count: int  # type: ignore[assignment]


class Claim(_ClaimFields):
    """What a seat said of its play: `count` cards of `rank`."""

    __slots__ = ()

    def __new__(cls, seat: int, rank: str | int, count: int) -> Self:
        fields = (
            whole_number(seat, "A claim's seat", 0),
            parse_rank(rank),
            whole_number(count, "A claim's count", 1),
        )
        return assemble(cls, fields)

    @property
    def words(self) -> str:
        """The claim as it is spoken: "two Sevens"."""
        return count_words(self.count, self.rank)
