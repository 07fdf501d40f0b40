"""Checking and naming the bots that are to play."""

from collections.abc import Iterable, Mapping
from itertools import islice
from typing import TypeAlias

from doubt_widget.bots import Bot, name_of, resolve
from doubt_widget.engine import BotError, DoubtError
from doubt_widget.engine.errors import brief, raising
from doubt_widget.engine.opening import MAX_NAME_LENGTH

Entries: TypeAlias = Iterable[Bot | str] | Mapping[str, Bot | str]

MOST_ENTRIES = 1000


def named_bots(entries: Entries, most: int) -> tuple[list[Bot | str], tuple[str, ...]]:
    """The bots, each checked and copied as it is now, and their names."""
    if isinstance(entries, str | bytes | set | frozenset) or not isinstance(entries, Iterable):
        raise DoubtError(
            'Give the bots as a list, such as ["counter", my_bot, "honest", "honest"], or as a '
            f"dict from names to bots, not {brief(entries)}."
        )
    listed = list(islice(entries, most + 1))
    if not 2 <= len(listed) <= most:
        given = "more" if len(listed) > most else len(listed)
        raise DoubtError(f"There must be from 2 to {most} bots, not {given}.")
    if isinstance(entries, Mapping):
        bots, names = list(entries.values()), tuple(map(_checked_name, listed))
    else:
        bots, names = listed, _names_of(listed)
    return [_copied(bot, name) for bot, name in zip(bots, names, strict=True)], names


def _copied(bot: Bot | str, name: str) -> Bot | str:
    with raising(BotError, f"Entry {name!r}: "):
        copy = resolve(bot)
    return bot if isinstance(bot, str) else copy


def _checked_name(name: object) -> str:
    if not isinstance(name, str) or not name.strip() or len(name) > MAX_NAME_LENGTH:
        raise DoubtError(
            f"A bot's name must be text of 1 to {MAX_NAME_LENGTH} characters, not {brief(name)}."
        )
    return name


def _names_of(bots: list[Bot | str]) -> tuple[str, ...]:
    """Copies of one bot share its name. Different bots of one name are numbered."""
    owners: dict[str, object] = {}
    names = []
    for bot in bots:
        identity = name_of(bot) if isinstance(bot, str) else id(bot)
        name = stem = name_of(bot)[: MAX_NAME_LENGTH - 5].strip() or "bot"
        number = 1
        while owners.setdefault(name, identity) != identity:
            number += 1
            name = f"{stem} {number}"
        names.append(name)
    return tuple(names)
