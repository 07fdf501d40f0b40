"""A finished game as a page that steps through it, with every card face up."""

from collections.abc import Iterable, Iterator
from functools import cache

from doubt_widget.classroom.pages import Page, page
from doubt_widget.display import render
from doubt_widget.engine import Accepted, Card, Cards, Dealt, Event, Game, Took, describe_event
from doubt_widget.engine.cards import cards_text
from doubt_widget.text import plural

# What happened, who did it, and the cards in each hand and heap afterwards.
Frame = tuple[str, int | None, list[str]]


def replay_page(game: Game, number: int) -> Page:
    return page(
        "tournament/replay.html",
        f"Game {number}",
        number=number,
        summary=f"{game.rules.title}, {plural(game.plays, 'play')}.",
        labels=[*game.names, *_heaps(game, game)],
        faces=map(_face, dict.fromkeys(game.pack)),
        frames=list(_frames(game)),
    )


@cache
def _face(card: Card) -> str:
    return render("tournament/face.html", card=card)


def _frames(finished: Game) -> Iterator[Frame]:
    """The replay's frames: the deal, each move but a mere belief, and any closing words."""
    game = finished.at(0)

    def frame(told: str, seat: int | None = None) -> Frame:
        heaps = *game.hands, *_heaps(game, finished).values()
        return told, seat, list(map(cards_text, heaps))

    discards = (event for event in game.events if not isinstance(event, Dealt))
    yield frame(" ".join(["The cards are dealt.", *_told(discards, game)]))
    for action in finished.actions:
        if events := [event for event in game.apply(action) if not isinstance(event, Accepted)]:
            yield frame(" ".join(_told(events, game)), getattr(events[0], "seat", None))
    if game.winner is None:
        yield frame("The game was stopped unfinished.")
    elif game.rules.ending == "last_loses":
        from doubt_widget.match.places import place_of  # It is slow to import.

        places = [f"{place_of(seat, game.places)} {game.names[seat]}" for seat in game.places]
        yield frame(f"Places: {', '.join(places)}.")


def _heaps(game: Game, finished: Game) -> dict[str, Cards]:
    """The cards that are in no hand. A heap that stays empty to the end is left out."""
    return {
        "Pile": game.pile,
        **({"Discarded": game.discarded} if finished.discarded else {}),
        **({"Set aside": game.aside} if finished.aside else {}),
    }


def _told(events: Iterable[Event], game: Game) -> Iterator[str]:
    for event in events:
        # The cards of a pile show in its taker's hand, and would only crowd the sentence.
        short = event._replace(cards=None) if isinstance(event, Took) else event
        yield f"{describe_event(short, game.names, symbols=True)}."
