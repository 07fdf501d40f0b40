"""A finished game as a page that steps through it, with every card face up."""

import json
from collections.abc import Iterable, Iterator

from doubt_widget.classroom.pages import Page, asset, tell
from doubt_widget.engine import Accepted, Card, Event, Game, Took
from doubt_widget.text.wording import SUIT_SYMBOLS


def replay_page(game: Game, number: int) -> Page:
    data = {"labels": [*game.names, "Pile"], "frames": list(_frames(game))}
    # No name can end the script element if there is no "<" in it.
    script = json.dumps(data, ensure_ascii=False, separators=(",", ":")).replace("<", "\\u003c")
    body = (
        f'<h1>Game {number}</h1><p class="quiet">{game.rules.title}, {game.plays:,} plays. '
        '<a href="../leaderboard.html">Back to the leaderboard</a></p>'
        '<nav><button id="back">Back</button><button id="run">Watch</button>'
        '<button id="next">Next</button><input id="move" type="range" aria-label="Move"></nav>'
        '<div id="felt"><div id="story" role="status"></div><div id="places"></div></div>'
        f'<p class="quiet">To open it at a table: <code>dw.Table(game=dw.Game.load('
        f'"game-{number}.json"))</code></p>'
        f'<script id="game" type="application/json">{script}</script>'
        f"<script>{asset('replay.js')}</script>"
    )
    return Page(f"Game {number}", body, "replay.css")


def _frames(finished: Game) -> Iterator[tuple[str, int | None, list[str]]]:
    """What happened, who did it, and the cards in each hand and on the pile afterwards."""
    game = finished.at(0)
    yield "The cards are dealt.", None, _cards(game)
    for action in finished.actions:
        events = [event for event in game.apply(action) if not isinstance(event, Accepted)]
        if events:
            story = " ".join(_told(event, game) for event in events)
            yield story, getattr(events[0], "seat", None), _cards(game)
    if game.winner is None:
        yield "The game was stopped unfinished.", None, _cards(game)


def _cards(game: Game) -> list[str]:
    return [_text(cards) for cards in (*game.hands, game.pile)]


def _text(cards: Iterable[Card]) -> str:
    return " ".join(f"{card.rank}{SUIT_SYMBOLS.get(card.suit, '')}" for card in cards)


def _told(event: Event, game: Game) -> str:
    # The cards of a pile show in its taker's hand, and would only crowd the sentence.
    short = event._replace(cards=None) if isinstance(event, Took) else event
    return tell(short, game.names)
