"""The choices of the new game dialog, and the lineup that a filled-in dialog asks for."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import replace

from doubt_widget import bots
from doubt_widget.engine import HOUSE_RULES, PRESETS, Rules, RulesError
from doubt_widget.engine.errors import brief
from doubt_widget.engine.rules import MAX_PLAYERS, MIN_PLAYERS, checked_players
from doubt_widget.engine.saved_games import MAX_BYTES
from doubt_widget.table.fields import Fields
from doubt_widget.table.lineup import HUMAN, Lineup, Player, checked_player, default_names
from doubt_widget.table.story import Json

SHORT_DEAL = 5
CURRENT = "current"

_PRESET_TEXTS = {
    "desconfia": "Everyone claims the same rank, Jokers are wild, and the next player may doubt.",
    "cheat": "Ranks go up from Aces to Kings, and anyone may doubt.",
    "one_card": "One card at a time, all of one rank. You may pass, and anyone may doubt.",
}


def menu(lineup: Lineup) -> Json:
    preset, house_rules = lineup.rules.spelling() or (CURRENT, ())
    presets = [_preset(key, r.title, _PRESET_TEXTS.get(key, ""), r) for key, r in PRESETS.items()]
    if preset == CURRENT:
        presets.append(_preset(CURRENT, "This table’s rules", lineup.rules.code(), lineup.rules))
    own, defaults = _own_bots(lineup), default_names(lineup.seats)
    keys = {id(bot): key for key, bot in own.items()}
    seats = zip(lineup.seats, lineup.names or defaults, defaults, strict=True)
    return {
        "presets": presets,
        "house_rules": [
            {
                **_choice(key, rule.title, rule.sentence),
                "excludes": [o for o in HOUSE_RULES if Rules().house_rule_conflict([key, o])],
            }
            for key, rule in HOUSE_RULES.items()
        ],
        "players": [
            _choice(HUMAN, "Human", "A person at this screen."),
            *(_choice(name, name.capitalize(), bots.describe(name)) for name in bots.NAMES),
            *(_choice(key, bots.name_of(bot), "Your own bot.") for key, bot in own.items()),
        ],
        "levels": [
            {**_choice(level, level.capitalize(), bots.describe(name)), "player": name}
            for level, name in bots.LEVELS.items()
        ],
        "min_players": MIN_PLAYERS,
        "max_players": MAX_PLAYERS,
        "short_deal": SHORT_DEAL,
        "max_file_bytes": MAX_BYTES,
        "setup": {
            "preset": preset,
            "house_rules": list(house_rules),
            "seats": [
                {"player": keys.get(id(player), player), "name": "" if name == default else name}
                for player, name, default in seats
            ],
            "hand_size": lineup.hand_size,
            "seed": "",
        },
    }


def chosen_lineup(setup: Fields, current: Lineup) -> Lineup:
    """What the dialog asks for. Its mistakes show when the lineup is dealt, if not before."""
    preset = setup.text("preset")
    rules = current.rules if preset == CURRENT else Rules.preset(preset)
    entries = [Fields(entry) for entry in setup.items("seats", object)]
    checked_players(len(entries))
    seats = tuple(chosen_player(entry.text("player"), current) for entry in entries)
    typed = [entry.text("name").strip() for entry in entries]
    names = tuple(name or usual for name, usual in zip(typed, default_names(seats), strict=True))
    _require_distinct(names)
    lineup = Lineup(rules.with_house_rules(*setup.items("house_rules", str)), seats)
    return replace(
        lineup,
        names=names if any(typed) else None,
        hand_size=_hand_size(setup, lineup),
        seed=_seed(setup.text("seed").strip()),
    )


def chosen_player(key: str, current: Lineup) -> Player:
    return checked_player(_own_bots(current).get(key, key))


def _require_distinct(names: Sequence[str]) -> None:
    folded = [name.casefold() for name in names]
    for name in names:
        if folded.count(name.casefold()) > 1:
            raise RulesError(f"Two seats are named {brief(name)}. Give each a name of its own.")


def _hand_size(setup: Fields, lineup: Lineup) -> int | None:
    if not setup.has("hand_size"):
        return None
    size, players = setup.get("hand_size", object), len(lineup.seats)
    cards = len(lineup.rules.pack(players))
    if type(size) is not int or not 1 <= size <= cards // players:
        raise RulesError(
            f"With {cards} cards, {players} players can be dealt from 1 to {cards // players} "
            f"each, not {brief(size)}."
        )
    return size


def _seed(text: str) -> int | None:
    try:
        return int(text) if text else None
    except ValueError:
        raise RulesError(f"The seed must be a whole number, not {brief(text)}.") from None


def _own_bots(lineup: Lineup) -> Mapping[str, Player]:
    distinct = {id(player): player for player in lineup.seats if not isinstance(player, str)}
    return {f"own bot {number}": bot for number, bot in enumerate(distinct.values(), 1)}


def _choice(key: str, title: str, text: str) -> Json:
    return {"key": key, "title": title, "text": text}


def _preset(key: str, title: str, text: str, rules: Rules) -> Json:
    options = rules.options().items()
    includes = [name for name, rule in HOUSE_RULES.items() if rule.options.items() <= options]
    return {**_choice(key, title, text), "includes": includes}
