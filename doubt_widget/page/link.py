"""The query of a link to the page, which holds the rules, the seats and the deal."""

from __future__ import annotations

from dataclasses import replace
from datetime import date
from typing import Any
from urllib.parse import parse_qsl, urlencode

from doubt_widget.bots import LADDER
from doubt_widget.engine import DoubtError, Game, Rules
from doubt_widget.errors import brief
from doubt_widget.match import Lineup
from doubt_widget.match.lineup import DEFAULT_BOT, DEFAULT_PLAYERS, HUMAN

MAX_LENGTH = 2000
_NUMBERS = ("players", "hand_size", "dealer", "seed")
_OPTIONS = tuple(Rules().options())
_FIELDS = ("rules", "house", "seats", "level", "day", "language", *_NUMBERS, *_OPTIONS)
_WORDS = {"none": None, "true": True, "yes": True, "false": False, "no": False}


def fields_of(query: str) -> dict[str, str]:
    """The fields that the page knows. Others, such as those that trackers add, are left out."""
    if len(query) > MAX_LENGTH:
        raise DoubtError(f"It is over {MAX_LENGTH:,} characters long.")
    # A link that is pasted from a page or from a sentence brings these along.
    query = query.removeprefix("?").replace("&amp;", "&").rstrip(".,;:!)")
    fields: dict[str, str] = {}
    for typed, value in parse_qsl(query, keep_blank_values=True):
        name, value = typed.strip().lower(), value.strip()
        if name == "house" and name in fields:
            fields[name] += f",{value}"
        elif name not in _FIELDS:
            _refuse_if_misspelt(name)
        elif fields.setdefault(name, value) != value:
            raise DoubtError(f"It gives {name} twice.")
    return fields


def lineup_for(fields: dict[str, str], usual_bot: str) -> Lineup | None:
    """The table that a link asks for, if any.

    One that names a deal is the same for everyone, so its bots are `counter` unless it says.
    """
    if not fields.keys() - {"language"}:
        return None
    options = {
        name: text if name.startswith("deck_") else _value(text)
        for name, text in fields.items()
        if name in _OPTIONS
    }
    rules = Rules.preset(fields.get("rules", "desconfia"))
    rules = rules.with_house_rules(*_items(fields.get("house", ""))).replace(**options)
    numbers = {name: _value(fields[name]) for name in _NUMBERS if name in fields}
    if "day" in fields:
        if "seed" in fields:
            raise DoubtError("It gives both a day and a seed.")
        numbers["seed"] = seed_of_day(fields["day"])
    seats = _items(fields["seats"]) if "seats" in fields else None
    level = fields.get("level") or (None if seats or "seed" in numbers else usual_bot)
    lineup = Lineup().changed(rules, seats=seats, level=level, **numbers)
    lineup.deal()  # Only for its checks.
    return lineup


def query_for(lineup: Lineup, game: Game) -> str | None:
    """The query that deals this game again, or None if no shuffle made it. Names stay out."""
    if game.seed is None or replace(lineup, seed=game.seed).deal().hands != game.at(0).hands:
        return None
    preset, house = lineup.rules.spelling() or (lineup.rules.name, ())
    usual = Rules.preset(preset).with_house_rules(*house).options()
    fields: dict[str, object] = {"rules": preset, "house": ",".join(house) or None}
    fields |= {name: str(v) for name, v in lineup.rules.options().items() if v != usual[name]}
    first, *others = (bot if isinstance(bot, str) else DEFAULT_BOT for bot in lineup.seats)
    if first == HUMAN and len(set(others)) == 1 and others[0] in (*LADDER, DEFAULT_BOT):
        fields["players"] = None if game.players == DEFAULT_PLAYERS else game.players
        fields["level"] = None if others[0] == DEFAULT_BOT else others[0]
    else:
        fields["seats"] = ",".join([first, *others])
    fields["hand_size"] = lineup.hand_size
    fields["dealer"] = None if game.dealer == game.players - 1 else game.dealer
    fields["seed"] = game.seed
    return urlencode({name: v for name, v in fields.items() if v is not None}, safe=",")


def _refuse_if_misspelt(name: str) -> None:
    from difflib import get_close_matches  # It is slow to load in a browser, and seldom needed.

    if close := get_close_matches(name, _FIELDS, 1, 0.8):
        raise DoubtError(f"It has {brief(name)}, which is not known. Was {close[0]} meant?")


def _items(text: str) -> list[str]:
    return text.lower().replace(",", " ").split()


def _value(text: str) -> Any:
    """A number, a switch or none, or else the text, for the rules to judge."""
    try:
        return int(text)
    except ValueError:
        return _WORDS.get(text.lower(), text)


def seed_of_day(text: str = "") -> int:
    """The seed of a day's deal, by default today's on this device: 20261231 for 2026-12-31."""
    try:
        day = date.today() if text.lower() in ("", "today") else date.fromisoformat(text)
    except ValueError:
        raise DoubtError(f"day must be like 2026-12-31, or empty, not {brief(text)}.") from None
    return int(day.strftime("%Y%m%d"))
