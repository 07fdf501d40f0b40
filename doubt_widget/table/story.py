"""What a sight shows on the felt: the seats, the pile, the last reveal and the log.

Each part reads the events backwards only as far as it must, so a long game costs no more.
"""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import islice, takewhile
from typing import Any, TypeAlias

from doubt_widget.engine import (
    Accepted,
    Card,
    Dealt,
    Doubted,
    Event,
    Passed,
    Played,
    Revealed,
    SetAside,
    Took,
    describe_event,
)
from doubt_widget.engine.cards import cards_text
from doubt_widget.table.chronicle import is_bluff
from doubt_widget.table.screen import Sight
from doubt_widget.text import count_cards, count_words, listed, number_word
from doubt_widget.text.wording import SUIT_SYMBOLS

Json: TypeAlias = dict[str, Any]

LOG_LINES = 30
PILE_PLAYS = 12
MOST_NAMED = 2  # The felt has no room for more names in a sentence; the log has them all.

_CARD = re.compile(r"\b(?:(10|[2-9AJQK])([CDHS])|JK)\b")


def texts(cards: Iterable[Card] | None) -> list[str] | None:
    return None if cards is None else [str(card) for card in cards]


def with_suits(text: str) -> str:
    """Cards as a player reads them: "7S JK" becomes "7♠ Joker"."""
    return _CARD.sub(lambda card: card[1] + SUIT_SYMBOLS[card[2]] if card[1] else "Joker", text)


def says(sight: Sight, seat: int, verb: str, third_person: str = "") -> str:
    """A seat and a verb that agrees with it: "You win", "West wins"."""
    who = "You" if seat == sight.you else sight.view.names[seat]
    return f"{who} {verb if who == 'You' else third_person or verb + 's'}"


def whose(sight: Sight, seat: int) -> str:
    name = sight.view.names[seat]
    return "your" if seat == sight.you or name == "You" else f"{name}’s"


def public(event: Event) -> Event:
    """The event without the cards that only its own seat saw."""
    return event._replace(cards=None) if isinstance(event, Played | Took | Dealt) else event


def capitalised(text: str) -> str:
    return text[0].upper() + text[1:]


def latest(events: Sequence[Event]) -> Iterator[tuple[int, Event]]:
    """The events with their numbers, the latest first."""
    return zip(range(len(events) - 1, -1, -1), reversed(events), strict=True)


def latest_play(events: Sequence[Event]) -> tuple[int, Played]:
    return next((n, event) for n, event in latest(events) if isinstance(event, Played))


def on_the_pile(sight: Sight) -> list[Played | Passed]:
    """The plays and passes since the pile was last cleared, oldest first."""
    since = takewhile(lambda e: not isinstance(e, Took | SetAside), reversed(sight.events))
    return [event for event in since if isinstance(event, Played | Passed)][::-1]


def seats(sight: Sight, turns: Sequence[Played | Passed], doubters: Iterable[int]) -> list[Json]:
    bubbles = dict.fromkeys(doubters, "I doubt it!")
    claimed: Counter[int] = Counter()
    for turn in turns:
        if isinstance(turn, Played):
            claimed[turn.seat] += turn.count
            bubbles[turn.seat] = capitalised(count_words(turn.count, turn.rank))
        else:
            bubbles[turn.seat] = "Pass"
    view, hands = sight.view, sight.hands
    return [
        {
            "name": name,
            "size": len(hands[seat]) if hands else view.hand_sizes[seat],
            "cards": texts(hands[seat]) if hands else None,
            "claimed": claimed[seat],
            "says": bubbles.get(seat),
        }
        for seat, name in enumerate(view.names)
    ]


def pile(sight: Sight, turns: Sequence[Played | Passed]) -> Json:
    plays = [turn for turn in turns if isinstance(turn, Played)][-PILE_PLAYS:]
    return {
        "size": sight.view.pile_size if sight.pile is None else len(sight.pile),
        "plays": [
            {**_play(sight, play), "cards": texts(play.cards) if sight.hands else None}
            for play in plays
        ],
        "cards": texts(sight.pile),
        "aside": sight.view.aside_size,
    }


def claim(sight: Sight) -> Json | None:
    view = sight.view
    if view.claim is None:
        return None
    number, play = latest_play(sight.events)
    is_last = view.hand_sizes[play.seat] == 0
    return {**_play(sight, play), "id": number, "open": view.phase == "doubt", "last": is_last}


def _play(sight: Sight, play: Played) -> Json:
    bluff = is_bluff(play) if sight.hands else None
    return {"seat": play.seat, "rank": str(play.rank), "count": play.count, "bluff": bluff}


def reveal(sight: Sight) -> Json | None:
    later: list[Event] = []
    events = latest(sight.events)
    for number, event in events:
        if isinstance(event, Revealed):
            return {"id": number, **_reveal(sight, event, (e for _, e in events), later[::-1])}
        later.append(event)
    return None


def _reveal(sight: Sight, shown: Revealed, earlier: Iterator[Event], later: list[Event]) -> Json:
    doubters: list[int] = []
    while not isinstance(play := next(earlier), Played):
        if isinstance(play, Doubted):
            doubters.insert(0, play.seat)
    takes = [e for e in takewhile(lambda e: e.kind == "took", later) if isinstance(e, Took)]
    claimed = count_words(play.count, play.rank)
    return {
        "fresh": not any(isinstance(event, Played | Passed) for event in later),
        "seat": shown.seat,
        "doubters": doubters,
        "rank": str(play.rank),
        "cards": texts(shown.cards),
        "matches": [card.is_joker or card.rank == play.rank for card in shown.cards],
        "truthful": shown.truthful,
        "takers": [{"seat": take.seat, "count": take.count} for take in takes],
        "challenge": f"{_doubt(sight, doubters)} {whose(sight, shown.seat)} {claimed}",
        "verdict": "Truth!" if shown.truthful else "Bluff!",
        "outcome": _miscount(play, shown) + _taking(sight, takes),
    }


def _miscount(play: Played, shown: Revealed) -> str:
    """A lie about the count leaves no wrong card to point at."""
    laid = len(shown.cards)
    return "" if laid == play.count else f"{count_cards(laid)} laid, not {play.count}. "


def _taking(sight: Sight, takes: Sequence[Took]) -> str:
    if len(takes) <= MOST_NAMED:
        return " ".join(f"{_sentence(sight, take)}." for take in takes)
    cards = count_cards(sum(take.count for take in takes))
    return f"{_crowd(sight, [take.seat for take in takes])} share {cards}."


def _crowd(sight: Sight, seats: Sequence[int]) -> str:
    if sight.you in seats:
        return f"You and {number_word(len(seats) - 1)} others"
    return f"{capitalised(number_word(len(seats)))} players"


def _doubt(sight: Sight, doubters: Sequence[int]) -> str:
    if len(doubters) == 1:
        return says(sight, doubters[0], "doubt")
    if len(doubters) > MOST_NAMED:
        return f"{_crowd(sight, doubters)} doubt"
    names = ["you" if seat == sight.you else sight.view.names[seat] for seat in doubters]
    if doubters[0] == sight.you:
        names[0] = "You"
    return f"{listed(names, 'and')} doubt"


def picked_up(sight: Sight) -> list[int]:
    """Where in the hand the cards are that were taken since this seat last played."""
    view, taken = sight.view, Counter[Card]()
    for event in reversed(sight.events):
        if isinstance(event, Played) and event.seat == view.seat:
            break
        if isinstance(event, Took) and event.seat == view.seat:
            taken.update(event.cards or ())
            break
    return places_in(view.hand, taken.elements())


def places_in(hand: Sequence[Card], cards: Iterable[Card]) -> list[int]:
    """The indices of `cards` in `hand`, minding that both may hold a card twice."""
    wanted, places = Counter(cards), []
    for index, card in enumerate(hand):
        if wanted[card] > 0:
            wanted[card] -= 1
            places.append(index)
    return places


def log(sight: Sight) -> list[Json]:
    shown = (
        (n, event) for n, event in latest(sight.events) if not isinstance(event, Accepted | Dealt)
    )
    return [
        {
            "id": number,
            "kind": event.kind,
            "seat": getattr(event, "seat", None),
            "text": _sentence(sight, event),
            "bluff": _is_known_bluff(sight, event),
        }
        for number, event in list(islice(shown, LOG_LINES))[::-1]
    ]


def _sentence(sight: Sight, event: Event) -> str:
    return _told(event, sight.view.names, sight.you)


@lru_cache(maxsize=4 * LOG_LINES)  # A move adds a line or two to the log, and the rest stand.
def _told(event: Event, names: tuple[str, ...], you: int | None) -> str:
    sentence = describe_event(public(event), names, you)
    if not isinstance(event, Revealed):
        return sentence
    before, cards, after = sentence.rpartition(cards_text(event.cards))
    return before + with_suits(cards) + after


def _is_known_bluff(sight: Sight, event: Event) -> bool:
    if isinstance(event, Revealed):
        return not event.truthful
    return bool(sight.hands and isinstance(event, Played) and is_bluff(event))
