"""A person in a room, and the checks of their name and token."""

from __future__ import annotations

import re
import unicodedata
from dataclasses import dataclass, field
from functools import lru_cache
from hashlib import sha256
from secrets import compare_digest
from typing import Literal, TypeAlias

from doubt_widget.engine import DoubtError
from doubt_widget.room.protocol import Refusal
from doubt_widget.text import _

MAX_PLAYERS = 500
MAX_NAME = 24
_JOINERS = "\u200c\u200d"  # Persian and emoji need these, of all the invisible characters.
# Letters and symbols that draw nothing: the Hangul fillers, blank Braille and the empty notehead.
_BLANKS = re.compile("[\u115f\u1160\u3164\uffa0\u2800\U0001d159]")
# Marks that draw nothing: joiners, Khmer's inherent vowels and the variation selectors.
_UNSEEN_MARKS = re.compile(
    f"[{_JOINERS}\u034f\u17b4\u17b5\u180b-\u180f\ufe00-\ufe0f\U000e0100-\U000e01ef]"
)

# One who was "cleared" away for having gone may come back. One who was "removed" may not.
Status: TypeAlias = Literal["member", "cleared", "removed"]


class RefusedError(DoubtError):
    """A phone may not join, for a `reason` that its page acts on."""

    def __init__(self, reason: Refusal, text: str) -> None:
        super().__init__(text)
        self.reason = reason


@dataclass(frozen=True)
class Player:
    id: int
    name: str  # Empty once it has been erased.
    token_hash: str = field(default="", repr=False)  # Empty while the seat is free for any device.
    simulated: bool = False
    status: Status = "member"

    @property
    def alias(self) -> str:
        return _("Player {number}").format(number=self.id)

    def shown_name(self, is_hidden: bool) -> str:
        """What others' screens call them. One who was removed may have been so for their name."""
        return self.alias if is_hidden or self.status == "removed" else self.name or self.alias

    @property
    def is_member(self) -> bool:
        return self.status == "member"

    @property
    def is_freed(self) -> bool:
        return self.is_member and not (self.token_hash or self.simulated)


def hash_of(token: str) -> str:
    """What is stored of a token, so that a copy of the room gives nobody a seat or the board."""
    return sha256(token.encode(errors="replace")).hexdigest()


def is_token_of(token: str, stored_hash: str) -> bool:
    return compare_digest(hash_of(token), stored_hash)


def checked_name(typed: str) -> str:
    """The name as it is shown: on one line, and with nothing that could turn other text around."""
    kept = (
        letter
        for letter in _BLANKS.sub(" ", unicodedata.normalize("NFC", typed))
        if letter.isspace()
        or letter in _JOINERS
        or unicodedata.category(letter) not in ("Cc", "Cf", "Cs")
    )
    name = " ".join("".join(kept).split())
    if all(unicodedata.category(letter).startswith("M") for letter in name_key(name)):
        raise RefusedError("name", _("Type a name."))
    if len(name) > MAX_NAME:
        text = _("A name can have at most {count} characters.")
        raise RefusedError("name", text.format(count=MAX_NAME))
    return name


@lru_cache(maxsize=4096)
def name_key(name: str) -> str:
    """Text that is the same for names that differ only in case, width or what cannot be seen."""
    seen = _UNSEEN_MARKS.sub("", _BLANKS.sub("", name))
    return unicodedata.normalize("NFKC", seen).casefold().replace(" ", "")
