"""What happens in a game. Where a seat did not see the cards of an event, `cards` is None.

Events are named tuples, for speed. `kind` is a field so that two kinds never compare equal.
"""

from __future__ import annotations

from collections.abc import Sequence
from functools import cache
from typing import Literal, NamedTuple, TypeAlias, assert_never, get_args

from doubt_widget.engine.cards import Cards, Rank, cards_text, is_truthful
from doubt_widget.text import _, card_symbols, count_cards, count_words, third_person


class Dealt(NamedTuple):
    seat: int
    cards: Cards | None
    count: int  # type: ignore[assignment]
    kind: Literal["dealt"] = "dealt"


class Played(NamedTuple):
    """`count` is the number that was claimed."""

    seat: int
    rank: Rank
    count: int  # type: ignore[assignment]
    cards: Cards | None
    kind: Literal["played"] = "played"

    @property
    def is_bluff(self) -> bool | None:
        """None if the cards were not seen."""
        return None if self.cards is None else not is_truthful(self.cards, self.rank, self.count)


class Passed(NamedTuple):
    seat: int
    kind: Literal["passed"] = "passed"


class Accepted(NamedTuple):
    seat: int
    kind: Literal["accepted"] = "accepted"


class Doubted(NamedTuple):
    seat: int
    target: int
    kind: Literal["doubted"] = "doubted"


class Revealed(NamedTuple):
    seat: int
    cards: Cards
    truthful: bool
    kind: Literal["revealed"] = "revealed"


class Took(NamedTuple):
    """`cards` are sorted, so that they do not tell who laid which."""

    seat: int
    count: int  # type: ignore[assignment]
    cards: Cards | None
    kind: Literal["took"] = "took"


class SetAside(NamedTuple):
    count: int  # type: ignore[assignment]
    kind: Literal["set_aside"] = "set_aside"


class Discarded(NamedTuple):
    """Every card of the rank was shown, and has left the game."""

    seat: int
    rank: Rank
    count: int  # type: ignore[assignment]
    kind: Literal["discarded"] = "discarded"


class WentOut(NamedTuple):
    seat: int
    kind: Literal["went_out"] = "went_out"


class Won(NamedTuple):
    seat: int
    kind: Literal["won"] = "won"


Event: TypeAlias = (
    Dealt
    | Played
    | Passed
    | Accepted
    | Doubted
    | Revealed
    | Took
    | SetAside
    | Discarded
    | WentOut
    | Won
)


# Equal events are shared where there are few of them: making one costs more than finding it.
accepted, doubted, passed = cache(Accepted), cache(Doubted), cache(Passed)


def describe_event(
    event: Event, names: Sequence[str] = (), you: int | None = None, *, symbols: bool = False
) -> str:
    """The event as a sentence, in which the seat `you` is addressed.

    Cards are written as they are typed ("7S") or, with `symbols`, as they look ("7♠").
    """
    if isinstance(event, SetAside):
        return _("The pile of {size} is set aside").format(size=count_cards(event.count))
    cards = getattr(event, "cards", None) or ()
    fields = {"cards": card_symbols(cards) if symbols else cards_text(cards)}
    match event:
        case Dealt():
            fields["size"] = count_cards(event.count)
            yours, theirs = _("You are dealt {size}"), _("{name} is dealt {size}")
        case Played():
            fields["claim"] = count_words(event.count, event.rank)
            yours, theirs = _("You claim {claim}"), _("{name} claims {claim}")
        case Passed():
            yours, theirs = _("You pass"), _("{name} passes")
        case Accepted():
            yours, theirs = _("You believe"), _("{name} believes")
        case Doubted():
            fields["target"] = third_person(names, event.target)
            yours = _("You doubt {target}")
            theirs = _("{name} doubts you") if event.target == you else _("{name} doubts {target}")
        case Revealed():
            fields["verdict"] = _("the truth") if event.truthful else _("a bluff")
            yours, theirs = (
                _("You reveal {cards}: {verdict}"),
                _("{name} reveals {cards}: {verdict}"),
            )
        case Took():
            fields["size"] = count_cards(event.count)
            yours, theirs = _("You take {size}"), _("{name} takes {size}")
        case Discarded():
            fields["set"] = count_words(event.count, event.rank)
            yours, theirs = _("You discard {set}"), _("{name} discards {set}")
        case WentOut():
            yours, theirs = _("You go out"), _("{name} goes out")
        case Won():
            yours, theirs = _("You win"), _("{name} wins")
        case _:
            assert_never(event)
    sentence = yours if event.seat == you else theirs
    if cards and not isinstance(event, Revealed):
        sentence += " ({cards})"
    return sentence.format(name=third_person(names, event.seat), **fields)


# A named tuple takes no mixin, so each kind is given its sentence here.
for _kind in get_args(Event):
    _kind.__str__ = describe_event
