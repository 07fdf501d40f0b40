"""Bots. A bot is any callable `bot(view, rng) -> action`."""

from doubt_widget.bots.hints import Hint, hint
from doubt_widget.bots.ladder import LADDER
from doubt_widget.bots.registry import LEVELS, NAMES, Bot, describe, get, name_of, resolve

__all__ = [
    "LADDER",
    "LEVELS",
    "NAMES",
    "Bot",
    "Hint",
    "describe",
    "get",
    "hint",
    "name_of",
    "resolve",
]
