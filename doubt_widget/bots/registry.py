"""Finds the built-in bots by name, and checks and copies any bot for a seat."""

from __future__ import annotations

import copy
import inspect
from collections.abc import Callable
from functools import partial
from random import Random
from types import FunctionType
from typing import TypeAlias

from doubt_widget.bots.bluffer import bluffer
from doubt_widget.bots.counter import Counter
from doubt_widget.bots.expert.player import Expert
from doubt_widget.bots.honest import honest
from doubt_widget.bots.ladder import RUNGS, Opponent
from doubt_widget.bots.random_play import random
from doubt_widget.engine.actions import Action
from doubt_widget.engine.view import View
from doubt_widget.errors import BotError, brief
from doubt_widget.text import N_, _, capitalised

Bot: TypeAlias = Callable[[View, Random], Action]

_BUILT_IN: dict[str, tuple[Callable[[], Bot], str]] = {
    "random": (lambda: random, N_("Plays any cards at all, and doubts on a whim.")),
    "honest": (lambda: honest, N_("Lies only when forced, and seldom doubts.")),
    "bluffer": (lambda: bluffer, N_("Lies for the fun of it, and suspects big claims.")),
    "counter": (Counter, N_("Remembers where the cards are, and plans its way out.")),
    "expert": (Expert, N_("Counts cards, learns your habits, and is hard to read.")),
    **{name: (partial(Opponent, name), rung.character) for name, rung in RUNGS.items()},
}
NAMES = tuple(_BUILT_IN)
LEVELS = {"easy": "bluffer", "normal": "counter", "hard": "expert"}


def get(name: str) -> Bot:
    """A new built-in bot, by its name."""
    return _entry(name)[0]()


def describe(name: str) -> str:
    """One line on how a built-in bot plays."""
    return _(_entry(name)[1])


def resolve(bot: Bot | str) -> Bot:
    """A bot for one seat of one game: a built-in one by name, or a deep copy of yours."""
    if isinstance(bot, str):
        return get(bot)
    if isinstance(bot, type):
        raise BotError(f"{bot.__name__} is a class. Pass a bot made from it: {bot.__name__}().")
    if not callable(bot):
        raise BotError(
            f"{capitalised(brief(bot))} is not a bot. "
            f"Pass a function of (view, rng), or one of {', '.join(NAMES)}."
        )
    if not _takes_view_and_rng(bot):
        raise BotError(f"{name_of(bot)} is not a bot: it must take two arguments, (view, rng).")
    try:
        return copy.deepcopy(bot)
    except Exception as error:
        raise BotError(
            f"{name_of(bot)} cannot be copied, and each seat needs its own: {error}"
        ) from error


def name_of(bot: Bot | str) -> str:
    """What to call a bot: its `name`, or that of its function or class, with any arguments."""
    if isinstance(bot, str):
        return bot.strip().lower()
    if isinstance(bot, partial) and not isinstance(getattr(bot, "name", None), str):
        named = (f"{key}={brief(value)}" for key, value in bot.keywords.items())
        return f"{name_of(bot.func)}({', '.join([*map(brief, bot.args), *named])})"
    names = (getattr(bot, "name", None), getattr(bot, "__name__", None))
    name = next((name for name in names if isinstance(name, str)), type(bot).__name__)
    is_built_in = type(bot).__module__.startswith("doubt_widget.bots.")
    return name.lower() if is_built_in else name


def _entry(name: str) -> tuple[Callable[[], Bot], str]:
    """The maker and the description of a built-in bot. An unknown name raises a BotError."""
    entry = _BUILT_IN.get(name_of(name)) if isinstance(name, str) else None
    if entry is None:
        raise BotError(f"There is no bot {brief(name)}. The bots are {', '.join(NAMES)}.")
    return entry


def _takes_view_and_rng(bot: Callable[..., object]) -> bool:
    if isinstance(bot, FunctionType) and bot.__code__.co_argcount == 2:
        return True  # The usual case, spared the cost of a signature in every game.
    try:
        inspect.signature(bot).bind(None, None)
    except TypeError:
        return False
    except ValueError:  # Compiled callables may have no signature to check.
        pass
    return True
