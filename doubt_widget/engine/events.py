"""What happens in a game. Where a seat did not see the cards of an event, `cards` is None.

Events are named tuples, for speed. `kind` is a field so that two kinds never compare equal.
"""

from __future__ import annotations

from collections.abc import Sequence
from functools import cache
from typing import Literal, NamedTuple, TypeAlias

from doubt_widget.engine.cards import Cards, Rank, cards_text, count_cards, count_words


class Dealt(NamedTuple):
    seat: int
    cards: Cards | None
    count: int  # type: ignore[assignment]
    kind: Literal["dealt"] = "dealt"

    def __str__(self) -> str:
        return describe_event(self)


class Played(NamedTuple):
    """`count` is the number that was claimed."""

    seat: int
    rank: Rank
    count: int  # type: ignore[assignment]
    cards: Cards | None
    kind: Literal["played"] = "played"

    def __str__(self) -> str:
        return describe_event(self)


class Passed(NamedTuple):
    seat: int
    kind: Literal["passed"] = "passed"

    def __str__(self) -> str:
        return describe_event(self)


class Accepted(NamedTuple):
    seat: int
    kind: Literal["accepted"] = "accepted"

    def __str__(self) -> str:
        return describe_event(self)


class Doubted(NamedTuple):
    seat: int
    target: int
    kind: Literal["doubted"] = "doubted"

    def __str__(self) -> str:
        return describe_event(self)


class Revealed(NamedTuple):
    seat: int
    cards: Cards
    truthful: bool
    kind: Literal["revealed"] = "revealed"

    def __str__(self) -> str:
        return describe_event(self)


class Took(NamedTuple):
    """`cards` are sorted, so that they do not tell who laid which."""

    seat: int
    count: int  # type: ignore[assignment]
    cards: Cards | None
    kind: Literal["took"] = "took"

    def __str__(self) -> str:
        return describe_event(self)


class SetAside(NamedTuple):
    count: int  # type: ignore[assignment]
    kind: Literal["set_aside"] = "set_aside"

    def __str__(self) -> str:
        return describe_event(self)


class Won(NamedTuple):
    seat: int
    kind: Literal["won"] = "won"

    def __str__(self) -> str:
        return describe_event(self)


Event: TypeAlias = Dealt | Played | Passed | Accepted | Doubted | Revealed | Took | SetAside | Won


# Equal events are shared where there are few of them: making one costs more than finding it.
accepted, doubted, passed = cache(Accepted), cache(Doubted), cache(Passed)


def describe_event(event: Event, names: Sequence[str] = (), you: int | None = None) -> str:
    """The event as a sentence, in which the seat `you` is addressed."""
    if isinstance(event, SetAside):
        return f"The pile of {count_cards(event.count)} is set aside"

    def name(seat: int) -> str:
        return "You" if seat == you else names[seat] if names else f"Seat {seat}"

    def does(plain: str, third_person: str = "") -> str:
        who = name(event.seat)
        return f"{who} {plain if who == 'You' else third_person or plain + 's'}"

    cards = getattr(event, "cards", None)
    seen = f" ({cards_text(cards)})" if cards else ""
    match event:
        case Dealt():
            return f"{does('are', 'is')} dealt {count_cards(event.count)}{seen}"
        case Played():
            return f"{does('claim')} {count_words(event.count, event.rank)}{seen}"
        case Passed():
            return does("pass", "passes")
        case Accepted():
            return does("believe")
        case Doubted():
            target = name(event.target)
            return f"{does('doubt')} {'you' if target == 'You' else target}"
        case Revealed():
            verdict = "the truth" if event.truthful else "a bluff"
            return f"{does('reveal')} {cards_text(event.cards)}: {verdict}"
        case Took():
            return f"{does('take')} {count_cards(event.count)}{seen}"
        case Won():
            return does("win")
