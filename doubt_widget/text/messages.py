"""Translating what a player reads, under gettext's usual names.

A message is a whole sentence with named fields, so that a translation can reorder them.
English is the source, and every other language is a catalogue: see docs/languages.md.
"""

from __future__ import annotations

import json
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache
from gettext import GNUTranslations
from pathlib import Path
from typing import TypedDict

from doubt_widget.errors import DoubtError, brief

CATALOGUES = Path(__file__).parent / "catalogues"
LANGUAGES = ("en", *sorted(path.stem for path in CATALOGUES.glob("*.mo")))

_language = ContextVar("language", default="en")


class Messages(TypedDict):
    """The translations that a browser needs. They are sent once, not with each snapshot."""

    language: str
    languages: dict[str, str]  # Each one's own name, by its code.
    plurals: list[int]  # The form that each count from 0 to 199 takes. Empty for English.
    translations: dict[str, list[str]]  # The forms of each message, by its English.


@contextmanager
def language(code: str) -> Iterator[None]:
    """Use one of `LANGUAGES` inside the block. Other threads and tasks keep their own."""
    if code not in LANGUAGES:
        raise ValueError(f"There is no language {code!r}, only {', '.join(LANGUAGES)}.")
    token = _language.set(code)
    try:
        yield
    finally:
        _language.reset(token)


def current_language() -> str:
    return _language.get()


def closest_language(tag: str) -> str | None:
    """The one of `LANGUAGES` that serves a tag such as "pt-BR", if any does."""
    codes = {code.lower(): code for code in LANGUAGES}
    tag = tag.strip().lower().replace("_", "-")
    return codes.get(tag) or codes.get(tag.partition("-")[0])


def checked_language(tag: object, error: type[DoubtError] = DoubtError) -> str:
    if isinstance(tag, str) and (code := closest_language(tag)):
        return code
    raise error(f"language must be one of {', '.join(LANGUAGES)}, not {brief(tag)}.")


def _(message: str) -> str:
    code = _language.get()
    return message if code == "en" else _catalogue(code).gettext(message)


def ngettext(one: str, many: str, count: int) -> str:
    code = _language.get()
    if code == "en":
        return one if count == 1 else many
    return _catalogue(code).ngettext(one, many, count)


def pgettext(context: str, message: str) -> str:
    code = _language.get()
    return message if code == "en" else _catalogue(code).pgettext(context, message)


def N_(message: str) -> str:
    """Mark a message in a table that is built at import. Pass it to `_` where it is used."""
    return message


def Nn_(one: str, many: str) -> tuple[str, str]:
    """Mark a singular and a plural in a table that is built at import, for `ngettext`."""
    return one, many


@cache
def browser_messages(code: str) -> Messages:
    """A language's translations and plural forms for the browser, with every language's name."""
    names = {each: _own_name(each) for each in LANGUAGES}
    if code == "en":
        return Messages(language=code, languages=names, plurals=[], translations={})
    plurals, translations = json.loads((CATALOGUES / f"{code}.json").read_bytes()).values()
    return Messages(language=code, languages=names, plurals=plurals, translations=translations)


def _own_name(code: str) -> str:
    with language(code):
        return pgettext("this language's own name", "English")


@cache
def _catalogue(code: str) -> GNUTranslations:
    with (CATALOGUES / f"{code}.mo").open("rb") as file:
        return GNUTranslations(file)
