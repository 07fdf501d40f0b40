"""What is chosen for a room and for each round, checked as it is chosen."""

from __future__ import annotations

import secrets
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from datetime import datetime
from typing import Any, Literal, NamedTuple
from urllib.parse import urlsplit

from doubt_widget import bots
from doubt_widget.engine import PRESETS, BotError, DoubtError, Game, Rules, as_rules
from doubt_widget.engine.opening import checked_seed
from doubt_widget.engine.rules import MAX_PLAYERS, MIN_PLAYERS
from doubt_widget.errors import brief, is_between, whole_number
from doubt_widget.match.lineup import DEFAULT_BOT, DEFAULT_PLAYERS, SHORT_DEAL
from doubt_widget.match.settings import checked_setting
from doubt_widget.text import checked_language

EVERY_INTERFACE = "0.0.0.0"
SECONDS_TO_DOUBT = 8.0
SECONDS_TO_THINK = 15.0  # To doubt, when there is also a guess to make or a coach to read.
MOST_MINUTES = 180
MOST_URL_CHARACTERS = 200
# No vowels, so that a code spells no word, and nothing that looks like something else.
CODE_LETTERS = "BCDFGHJKMNPQRTVWXZ34679"
CODE_LENGTH = 6


@dataclass(frozen=True)
class RoundSettings:
    """The settings of one round. docs/room.md describes each."""

    rules: Rules = PRESETS["desconfia"]
    table_size: int = DEFAULT_PLAYERS
    hand_size: int | None = SHORT_DEAL
    bot: str = DEFAULT_BOT
    coach: bool | Literal["half"] = False
    guess_first: bool = False
    turn_seconds: float = 20.0
    doubt_seconds: float | None = None  # None leaves it to `countdown`.
    minutes: float | None = None
    first_caller: bool = False
    # Among friends there is one table, with exactly these bots. In a class, `bot` fills tables.
    opponents: tuple[str, ...] | None = None

    def __post_init__(self) -> None:
        tidied = vars(self)  # It is frozen, so its fields cannot be assigned to.
        tidied["rules"] = as_rules(self.rules)
        tidied["table_size"] = whole_number(self.table_size, "table_size", MIN_PLAYERS, MAX_PLAYERS)
        Game(self.rules, self.table_size, 0, hand_size=self.hand_size)  # Only for its checks.
        tidied["hand_size"] = None if self.hand_size is None else int(self.hand_size)
        tidied["bot"] = _checked_bot(self.bot)
        tidied["coach"] = _checked_coach(self.coach)
        tidied["minutes"] = _checked_minutes(self.minutes)
        for name in ("guess_first", "turn_seconds", "first_caller"):
            tidied[name] = checked_setting(name, tidied[name])
        if self.doubt_seconds is not None:
            tidied["doubt_seconds"] = checked_setting("doubt_seconds", self.doubt_seconds)
        if self.opponents is not None:
            tidied["opponents"] = tuple(map(_checked_bot, self.opponents))

    @property
    def countdown(self) -> float:
        """The seconds to answer an ordinary claim. It is the same with the coach as without."""
        usual = SECONDS_TO_THINK if self.coach or self.guess_first else SECONDS_TO_DOUBT
        return usual if self.doubt_seconds is None else self.doubt_seconds

    def changed(self, changes: Mapping[str, Any]) -> RoundSettings:
        """These settings with some changes, in which `rules` may be a mapping of its options."""
        if isinstance(rules := changes.get("rules"), Mapping):
            changes = {**changes, "rules": Rules(**rules)}
        return replace(self, **changes)

    def to_json(self) -> dict[str, Any]:
        return vars(self) | {"rules": self.rules.options()}


class PlanPlace(NamedTuple):
    """How far the lesson's plan has got."""

    step: str
    stop: int  # Within the step.
    rounds_before: int  # How many rounds had been started when it got there.


class Showing(NamedTuple):
    """What the class is looking at, in place of the lobby or the tables."""

    kind: Literal["practice", "guess", "slide", "finish"]
    slide: str = ""


def new_code(length: int = CODE_LENGTH) -> str:
    return "".join(secrets.choice(CODE_LETTERS) for _ in range(length))


def _now() -> str:
    return datetime.now().astimezone().isoformat(timespec="seconds")


@dataclass(frozen=True)
class Options:
    """All that is stored of the room itself. `seed` picks seats and deals, and never a secret."""

    settings: RoundSettings = field(default_factory=RoundSettings)
    seed: int = field(default_factory=lambda: secrets.randbits(128), repr=False)
    language: str = "en"
    id: str = field(default_factory=lambda: secrets.token_hex(8))
    code: str = field(default_factory=new_code)
    # Of the board's token or, among friends, of the token of the player who opened the room.
    token_hash: str = field(default="", repr=False)
    opened: str | None = field(default_factory=_now)  # Format 1 did not store it.
    is_for_friends: bool = False
    opener: int | None = None  # The friend who opened it, once they have joined.
    locked: bool = False
    hide_names: bool = False
    paused: bool = False
    closed: bool = False
    plan: PlanPlace | None = None
    showing: Showing | None = None
    # The rest are for a room that has a server to itself.
    host: str = EVERY_INTERFACE
    port: int = 0  # The last that was used, where phones will look for the room again.
    board_port: int = 0
    public_url: str = ""
    address: str = ""  # The one that the teacher chose for the QR code.

    def __post_init__(self) -> None:
        tidied = vars(self)
        tidied["seed"] = checked_seed(self.seed)
        tidied["port"] = whole_number(self.port, "port", 0, 65535)
        tidied["public_url"] = checked_url(self.public_url, "public_url")
        tidied["language"] = checked_language(self.language)
        if not isinstance(self.host, str) or not self.host:
            raise DoubtError(f'host must be an address like "127.0.0.1", not {brief(self.host)}.')

    def to_json(self) -> dict[str, Any]:
        return vars(self) | {"settings": self.settings.to_json()}

    @classmethod
    def from_json(cls, saved: Mapping[str, Any]) -> Options:
        plan, showing = saved.get("plan"), saved.get("showing")
        parts = {
            "settings": RoundSettings().changed(saved["settings"]),
            "plan": plan and PlanPlace(*plan),
            "showing": showing and Showing(*showing),
        }
        return cls(**{**saved, **parts})


def _checked_bot(bot: object) -> str:
    """The bot's standard name. Only a built-in bot, given by its name, is accepted."""
    if isinstance(bot, str) and bots.name_of(bot) in bots.NAMES:
        return bots.name_of(bot)
    raise BotError(
        f"A room is stored with its bot's name, so bot must be one of {', '.join(bots.NAMES)}, "
        f"not {brief(bot)}."
    )


def _checked_coach(coach: object) -> bool | str:
    if isinstance(coach, str) and coach.strip().lower() == "half":
        return "half"
    if isinstance(coach, int) and coach in (0, 1):
        return bool(coach)
    raise DoubtError(f'coach must be True, False or "half", not {brief(coach)}.')


def _checked_minutes(minutes: Any) -> float | None:
    if minutes is None:
        return None
    if is_between(minutes, 0, MOST_MINUTES) and minutes > 0 and minutes is not True:
        return float(minutes)
    raise DoubtError(
        f"minutes must be more than 0 and at most {MOST_MINUTES}, or None for one game to its "
        f"end, not {brief(minutes)}."
    )


def checked_url(url: object, name: str) -> str:
    """A web address, or "" for none. It ends in a slash, as a page's links are relative to it."""
    if url == "":
        return ""
    text = url.strip() if isinstance(url, str) else ""
    try:
        parts = urlsplit(text)
        is_web = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0
    except ValueError:
        is_web = False
    is_plain = len(text) <= MOST_URL_CHARACTERS and len(text.split()) == 1
    if not (is_web and is_plain) or parts.query or parts.fragment or parts.username:
        # A board's link may be pasted here, and its token must not be shown.
        shown = brief(text.partition("#")[0] or url)
        raise DoubtError(f'{name} must be like "https://example.org/doubt/", not {shown}.')
    return parts.geturl().rstrip("/") + "/"
