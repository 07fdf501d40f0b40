"""A finished game as a page that steps through it, with every card face up."""

from collections.abc import Iterator

from doubt_widget.classroom.pages import Page, page
from doubt_widget.engine import Accepted, Event, Game, Took, describe_event
from doubt_widget.text import plural


def replay_page(game: Game, number: int) -> Page:
    return page(
        "tournament/replay.html",
        f"Game {number}",
        number=number,
        summary=f"{game.rules.title}, {plural(game.plays, 'play')}.",
        labels=[*game.names, "Pile"],
        cards=dict.fromkeys(game.pack),
        frames=list(_frames(game)),
    )


def _frames(finished: Game) -> Iterator[tuple[str, int | None, list[str]]]:
    """What happened, who did it, and the cards in each hand and on the pile afterwards."""
    game = finished.at(0)
    yield "The cards are dealt.", None, _cards(game)
    for action in finished.actions:
        events = [event for event in game.apply(action) if not isinstance(event, Accepted)]
        if events:
            told = " ".join(_told(event, game) for event in events)
            yield told, getattr(events[0], "seat", None), _cards(game)
    if game.winner is None:
        yield "The game was stopped unfinished.", None, _cards(game)


def _cards(game: Game) -> list[str]:
    return [" ".join(map(str, cards)) for cards in (*game.hands, game.pile)]


def _told(event: Event, game: Game) -> str:
    # The cards of a pile show in its taker's hand, and would only crowd the sentence.
    short = event._replace(cards=None) if isinstance(event, Took) else event
    return f"{describe_event(short, game.names, symbols=True)}."
