"""The part of a snapshot that lies on the felt: the seats, the pile, the last reveal and the log.

Each part reads the events backwards only as far as it must, so a long game costs no more.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice, takewhile
from types import UnionType
from typing import TypeVar, assert_never

from doubt_widget import bots
from doubt_widget.engine import (
    Accepted,
    Card,
    Dealt,
    Discarded,
    Doubted,
    Event,
    Passed,
    Played,
    Revealed,
    SetAside,
    Took,
    WentOut,
    Won,
    is_truthful,
)
from doubt_widget.match import protocol
from doubt_widget.match.lineup import bot_title, rung_of
from doubt_widget.match.match import Match
from doubt_widget.match.places import place_of
from doubt_widget.match.viewer import Visible, face_down
from doubt_widget.text import (
    _,
    capitalised,
    count_cards,
    count_words,
    listed,
    number_word,
    pgettext,
    rank_name,
)

E = TypeVar("E", bound=Event)

LOG_LINES = 30
PILE_PLAYS = 12
MOST_NAMED = 2  # The felt has no room for more names in a sentence; the log has them all.


def texts(cards: Iterable[Card]) -> list[str]:
    return [str(card) for card in cards]


def _latest(events: Sequence[Event]) -> Iterator[tuple[int, Event]]:
    """The events with their numbers, the latest first."""
    return zip(range(len(events) - 1, -1, -1), reversed(events), strict=True)


def latest_play(events: Sequence[Event]) -> tuple[int, Played]:
    """The play with its number among the events, which is the id of its claim."""
    return next((n, event) for n, event in _latest(events) if isinstance(event, Played))


def _since(kinds: type | UnionType, events: Sequence[Event]) -> list[Event]:
    """The events after the latest of these kinds, or all if there is none."""
    return [*takewhile(lambda event: not isinstance(event, kinds), reversed(events))][::-1]


def _only(kind: type[E], events: Iterable[Event]) -> list[E]:
    return [event for event in events if isinstance(event, kind)]


def seats(
    match: Match, visible: Visible, shown: protocol.Reveal | None
) -> list[protocol.SeatState]:
    """Each seat as it is drawn. While the reveal `shown` is fresh, its doubters get a bubble."""
    bubbles = dict.fromkeys(shown["doubters"] if shown and shown["fresh"] else (), _("I doubt it!"))
    claimed: Counter[int] = Counter()
    for turn in _since(Took | SetAside, visible.events):
        if isinstance(turn, Played):
            claimed[turn.seat] += turn.count
            bubbles = {turn.seat: capitalised(count_words(turn.count, turn.rank))}
        elif isinstance(turn, Passed):
            bubbles[turn.seat] = pgettext("said by a player", "Pass")
    view, hands, in_the_pile = visible.view, visible.hands, _("{count} in pile")
    out, placed = view.order.out, view.places if view.rules.ending == "last_loses" else ()
    return [
        {
            "name": view.names[seat],
            "player": bot_title(str(bots.name_of(player))),
            "face": rung_of(player),
            "human": seat in match.humans,
            "stand_in": seat in match.absent and not match.is_over,
            "size": len(hands[seat]) if hands else view.hand_sizes[seat],
            "cards": texts(hands[seat]) if hands else None,
            "claimed": in_the_pile.format(count=claimed[seat]) if claimed[seat] else None,
            "says": bubbles.get(seat),
            "dealer": seat == view.dealer,
            "out": seat in out,
            "place": place_of(seat, placed) if seat in placed else None,
        }
        for seat, player in enumerate(match.lineup.seats)
    ]


def pile(visible: Visible) -> protocol.Pile:
    """The pile's size and its latest plays. Their cards are given only if every hand is visible."""
    plays = _only(Played, _since(Took | SetAside, visible.events))[-PILE_PLAYS:]
    return {
        "size": visible.view.pile_size if visible.pile is None else len(visible.pile),
        "plays": [
            {
                "seat": play.seat,
                "rank": str(play.rank),
                "count": play.count,
                "cards": texts(play.cards) if visible.hands and play.cards else None,
                "bluff": play.is_bluff if visible.hands else None,
            }
            for play in plays
        ],
        "cards": None if visible.pile is None else texts(visible.pile),
        "aside": visible.view.aside_size,
    }


def discards(visible: Visible) -> list[protocol.Discard]:
    """Each complete set that has been discarded, with its cards and a sentence."""
    gone = visible.view.discarded
    return [
        {
            "id": number,
            "seat": event.seat,
            "rank": str(event.rank),
            "cards": texts(card for card in gone if card.rank == event.rank),
            "text": sentence(visible, event),
        }
        for number, event in enumerate(visible.events if gone else ())
        if isinstance(event, Discarded)
    ]


def news(visible: Visible) -> str | None:
    """The sets that were discarded and the seats that went out, since the last play or pass."""
    since = _since(Played | Passed, visible.events)
    sets, leaving = _only(Discarded, since), _only(WentOut, since)
    if len(sets) <= MOST_NAMED:
        lines = [f"{sentence(visible, event)}." for event in sets]
    else:
        ranks = listed([rank_name(event.rank) for event in sets], "and")
        lines = [_("Discarded: {ranks}.").format(ranks=ranks)]
    if len(leaving) <= 1:
        lines += [f"{sentence(visible, event)}." for event in leaving]
    else:
        lines.append(_("{who} go out.").format(who=_group(visible, [e.seat for e in leaving])))
    return " ".join(lines) or None


def claim(visible: Visible) -> protocol.Claim | None:
    """The latest claim on the pile, open to doubt or not, or None if there is none."""
    view = visible.view
    if view.claim is None:
        return None
    number, play = latest_play(visible.events)
    return {
        "id": number,
        "seat": play.seat,
        "rank": str(play.rank),
        "count": play.count,
        "open": view.phase == "doubt",
        "last": view.is_last_play,
        "wins": view.is_last_play and view.places[:1] in ((), (play.seat,)),
        "bluff": play.is_bluff if visible.hands else None,
    }


def reveal(visible: Visible) -> protocol.Reveal | None:
    """The latest revealed play, or None. It is `fresh` until someone plays or passes."""
    later = _since(Revealed, visible.events)
    earlier = islice(_latest(visible.events), len(later), None)
    number, shown = next(earlier, (0, None))
    if not isinstance(shown, Revealed):
        return None
    doubters: list[int] = []
    while not isinstance(play := next(earlier)[1], Played):
        if isinstance(play, Doubted):
            doubters.insert(0, play.seat)
    takes = _only(Took, later)
    is_stand_ins = number - 1 in visible.by_stand_ins and doubters == [visible.you]
    return {
        "id": number,
        "fresh": not any(isinstance(event, Played | Passed) for event in later),
        "seat": shown.seat,
        "doubters": doubters,
        "rank": str(play.rank),
        "cards": texts(shown.cards),
        "matches": [is_truthful((card,), play.rank, 1) for card in shown.cards],
        "truthful": shown.truthful,
        "takers": [{"seat": take.seat, "count": take.count} for take in takes],
        "challenge": _challenge(visible, doubters, play, is_stand_ins),
        "verdict": _("Truth!") if shown.truthful else _("Bluff!"),
        "outcome": " ".join(_outcome(visible, play, shown, takes)),
    }


def _challenge(visible: Visible, doubters: Sequence[int], play: Played, is_stand_ins: bool) -> str:
    """The words on who doubted which claim. `is_stand_ins` means that your stand-in did."""
    is_yours = play.seat == visible.you
    if is_stand_ins:
        text = _("Your stand-in doubts {name}’s {claim}")
    elif len(doubters) > 1:
        text = _("{who} doubt your {claim}") if is_yours else _("{who} doubt {name}’s {claim}")
    elif doubters[0] == visible.you:
        text = _("You doubt {name}’s {claim}")
    else:
        text = _("{who} doubts your {claim}") if is_yours else _("{who} doubts {name}’s {claim}")
    name, words = visible.view.names[play.seat], count_words(play.count, play.rank)
    return text.format(who=_group(visible, doubters), name=name, claim=words)


def _outcome(
    visible: Visible, play: Played, shown: Revealed, takes: Sequence[Took]
) -> Iterator[str]:
    """Sentences on who took the pile, after one on the true count if that was lied about."""
    if len(shown.cards) != play.count:  # Such a lie leaves no wrong card to point at.
        laid = count_cards(len(shown.cards))
        yield _("{cards} laid, not {count}.").format(cards=laid, count=play.count)
    if len(takes) <= MOST_NAMED:
        yield from (f"{sentence(visible, take)}." for take in takes)
    else:
        who = _group(visible, [take.seat for take in takes])
        cards = count_cards(sum(take.count for take in takes))
        yield _("{who} share {cards}.").format(who=who, cards=cards)


def _group(visible: Visible, group: Sequence[int]) -> str:
    """The seats as the subject of a sentence."""
    others = [visible.view.names[seat] for seat in group if seat != visible.you]
    if len(group) <= MOST_NAMED:
        return listed([_("You"), *others] if visible.you in group else others, "and")
    words = _("You and {number} others") if visible.you in group else _("{number} players")
    return capitalised(words.format(number=number_word(len(others))))


def picked_up(visible: Visible) -> list[int]:
    """Where in the hand the cards are that were taken since this seat last played."""
    view = visible.view
    for event in reversed(visible.events):
        if isinstance(event, Played | Took) and event.seat == view.seat:
            return places_in(view.hand, event.cards or ()) if isinstance(event, Took) else []
    return []


def places_in(hand: Sequence[Card], cards: Iterable[Card]) -> list[int]:
    """The indices of `cards` in `hand`, minding that both may hold a card twice."""
    wanted, places = Counter(cards), []
    for index, card in enumerate(hand):
        if wanted[card] > 0:
            wanted[card] -= 1
            places.append(index)
    return places


def log(visible: Visible) -> list[protocol.LogLine]:
    lines = (_log_line(visible, number, event) for number, event in _latest(visible.events))
    return list(islice(filter(None, lines), LOG_LINES))[::-1]


def _log_line(visible: Visible, number: int, event: Event) -> protocol.LogLine | None:
    """An event's line in the log, or None for a deal or a belief, which are not listed."""
    match event:
        case Dealt() | Accepted():
            return None
        case Played():
            is_bluff = bool(visible.hands and event.is_bluff)
        case Revealed():
            is_bluff = not event.truthful
        case Passed() | Doubted() | Took() | SetAside() | Discarded() | WentOut() | Won():
            is_bluff = False
        case _:
            assert_never(event)
    text = sentence(visible, event)
    if number in visible.by_stand_ins:
        text = _("{sentence} (by a stand-in)").format(sentence=text)
    return {
        "id": number,
        "kind": event.kind,
        "seat": None if isinstance(event, SetAside) else event.seat,
        "text": text,
        "bluff": is_bluff,
    }


def sentence(visible: Visible, event: Event) -> str:
    return visible.describe(face_down(event))
