"""The choices of the Set up dialog, and the lineup that a filled-in dialog asks for."""

from __future__ import annotations

from collections.abc import Sequence

from doubt_widget import bots
from doubt_widget.engine import HOUSE_RULES, PRESETS, Rules, RulesError, rules_text
from doubt_widget.engine.opening import dealable
from doubt_widget.engine.rules import MAX_PLAYERS, MIN_PLAYERS, checked_players
from doubt_widget.engine.saved_games import MAX_BYTES
from doubt_widget.errors import brief
from doubt_widget.match import protocol
from doubt_widget.match.lineup import (
    DEFAULT_BOT,
    HUMAN,
    SHORT_DEAL,
    Lineup,
    Player,
    bot_title,
    checked_player,
    default_names,
)
from doubt_widget.text import N_, _

CURRENT = "current"

_LEVELS = {"easy": N_("Easy"), "normal": N_("Normal"), "hard": N_("Hard")}


def menu(lineup: Lineup) -> protocol.Menu:
    preset, house_rules = lineup.rules.spelling() or (CURRENT, ())
    presets = [_preset(key, rules.title, rules) for key, rules in PRESETS.items()]
    if preset == CURRENT:
        presets.append(_preset(CURRENT, _("This table’s rules"), lineup.rules))
    own, defaults = lineup.own_bots, default_names(lineup.seats)
    keys = {id(bot): key for key, bot in own.items()}
    return {
        "presets": presets,
        "house_rules": [
            _choice(key, _(rule.title), _(rule.sentence)) for key, rule in HOUSE_RULES.items()
        ],
        "players": [
            _choice(HUMAN, _("Human"), _("A person at this screen.")),
            *(_choice(name, bot_title(name), bots.describe(name)) for name in bots.NAMES),
            *(_choice(key, bots.name_of(bot), _("Your own bot.")) for key, bot in own.items()),
        ],
        "default_player": DEFAULT_BOT,
        "levels": [
            {**_choice(level, _(_LEVELS[level]), bots.describe(name)), "player": name}
            for level, name in bots.LEVELS.items()
        ],
        "ladder": [_choice(name, bot_title(name), bots.describe(name)) for name in bots.LADDER],
        "min_players": MIN_PLAYERS,
        "max_players": MAX_PLAYERS,
        "short_deal": SHORT_DEAL,
        "max_file_bytes": MAX_BYTES,
        "setup": {
            "preset": preset,
            "house_rules": list(house_rules),
            "seats": [
                {
                    "player": player
                    if isinstance(player, str)
                    else keys.get(id(player), DEFAULT_BOT),
                    "name": "" if name == default else name,
                }
                for player, name, default in zip(
                    lineup.seats, lineup.names or defaults, defaults, strict=True
                )
            ],
            "hand_size": lineup.hand_size,
            "seed": "",  # Whoever reads it from the synced state could work out every hand.
        },
    }


def chosen_lineup(setup: protocol.Setup, current: Lineup) -> Lineup:
    """What the dialog asks for. Its mistakes show when the lineup is dealt, if not before."""
    rules = current.rules if setup["preset"] == CURRENT else Rules.preset(setup["preset"])
    checked_players(len(setup["seats"]))
    seats = tuple(chosen_player(seat["player"], current) for seat in setup["seats"])
    typed = [seat["name"].strip() for seat in setup["seats"]]
    names = tuple(name or usual for name, usual in zip(typed, default_names(seats), strict=True))
    _require_distinct(names)
    rules = rules.with_house_rules(*setup["house_rules"])
    hand_size = _hand_size(setup["hand_size"], rules, len(seats))
    return Lineup(
        rules, seats, names if any(typed) else None, hand_size, _seed(setup["seed"].strip())
    )


def chosen_player(key: str, current: Lineup) -> Player:
    return checked_player(current.own_bots.get(key, key))


def _require_distinct(names: Sequence[str]) -> None:
    folded = [name.casefold() for name in names]
    for name in names:
        if folded.count(name.casefold()) > 1:
            text = _("Two seats are named {name}. Give each a name of its own.")
            raise RulesError(text.format(name=brief(name)))


def _hand_size(size: float | None, rules: Rules, players: int) -> int | None:
    cards = dealable(rules, players)
    if size is None or (isinstance(size, int) and 1 <= size <= cards // players):
        return size
    text = _(
        "With {cards} cards, {players} players can be dealt from 1 to {most} each, not {size}."
    )
    raise RulesError(
        text.format(cards=cards, players=players, most=cards // players, size=brief(size))
    )


def _seed(typed: str) -> int | None:
    try:
        return int(typed) if typed else None
    except ValueError:
        text = _("The seed must be a whole number, not {typed}.")
        raise RulesError(text.format(typed=brief(typed))) from None


def _choice(key: str, title: str, text: str) -> protocol.Choice:
    return {"key": key, "title": str(title), "text": text}


def _preset(key: str, title: str, rules: Rules) -> protocol.PresetChoice:
    options = rules.options().items()
    includes = [name for name, rule in HOUSE_RULES.items() if rule.options.items() <= options]
    return {**_choice(key, title, rules_text.note(rules.options())), "includes": includes}
