"""What the teacher chooses for a room and for each round, checked as it is chosen."""

from __future__ import annotations

import secrets
from dataclasses import dataclass, field
from urllib.parse import urlsplit

from doubt_widget import bots
from doubt_widget.engine import PRESETS, BotError, DoubtError, Game, Rules, as_rules
from doubt_widget.engine.opening import checked_seed
from doubt_widget.engine.rules import MAX_PLAYERS, MIN_PLAYERS
from doubt_widget.errors import brief, whole_number
from doubt_widget.match import Settings, Timing
from doubt_widget.match.lineup import DEFAULT_BOT, DEFAULT_PLAYERS, SHORT_DEAL
from doubt_widget.match.settings import checked_setting
from doubt_widget.text import checked_language

EVERY_INTERFACE = "0.0.0.0"
SECONDS_TO_DOUBT = 8.0
SECONDS_TO_THINK = 15.0  # To doubt, when there is also a guess to make or a coach to read.
# No vowels, so that a code spells no word, and nothing that looks like something else.
CODE_LETTERS = "BCDFGHJKMNPQRTVWXZ34679"
CODE_LENGTH = 6


@dataclass(frozen=True)
class RoundSettings:
    rules: Rules = PRESETS["desconfia"]
    table_size: int = DEFAULT_PLAYERS
    hand_size: int | None = SHORT_DEAL
    bot: str = DEFAULT_BOT
    coach: bool = False
    guess_first: bool = False
    turn_seconds: float = 20.0
    doubt_seconds: float | None = None  # None leaves it to `for_match`.

    def __post_init__(self) -> None:
        tidied = vars(self)
        tidied["rules"] = as_rules(self.rules)
        tidied["table_size"] = whole_number(self.table_size, "table_size", MIN_PLAYERS, MAX_PLAYERS)
        Game(self.rules, self.table_size, 0, hand_size=self.hand_size)  # Only for its checks.
        tidied["hand_size"] = None if self.hand_size is None else int(self.hand_size)
        tidied["bot"] = _checked_bot(self.bot)
        for name in ("coach", "guess_first", "turn_seconds"):
            tidied[name] = checked_setting(name, tidied[name])
        if self.doubt_seconds is not None:
            tidied["doubt_seconds"] = checked_setting("doubt_seconds", self.doubt_seconds)

    def timing(self) -> Timing:
        return Timing(1, self.for_match().countdown, self.turn_seconds, self.bot)

    def for_match(self) -> Settings:
        usual = SECONDS_TO_THINK if self.coach or self.guess_first else SECONDS_TO_DOUBT
        return Settings(
            countdown=usual if self.doubt_seconds is None else self.doubt_seconds,
            coach=self.coach,
            guess_first=self.guess_first,
        )


def _new_code() -> str:
    return "".join(secrets.choice(CODE_LETTERS) for _ in range(CODE_LENGTH))


@dataclass(frozen=True)
class Options:
    """All that is stored of the room itself. `seed` picks seats and deals, and never a secret."""

    settings: RoundSettings = field(default_factory=RoundSettings)
    seed: int = field(default_factory=lambda: secrets.randbits(128), repr=False)
    language: str = "en"
    host: str = EVERY_INTERFACE
    port: int = 0  # The last that was used, where phones will look for the room again.
    board_port: int = 0
    public_url: str = ""
    address: str = ""  # The one that the teacher chose for the QR code.
    id: str = field(default_factory=lambda: secrets.token_hex(8))
    code: str = field(default_factory=_new_code)
    teacher_token: str = field(default_factory=secrets.token_urlsafe, repr=False)
    locked: bool = False
    hide_names: bool = False
    paused: bool = False
    closed: bool = False

    def __post_init__(self) -> None:
        tidied = vars(self)
        tidied["seed"] = checked_seed(self.seed)
        tidied["port"] = whole_number(self.port, "port", 0, 65535)
        tidied["public_url"] = _checked_url(self.public_url)
        tidied["language"] = checked_language(self.language)
        if not isinstance(self.host, str) or not self.host:
            raise DoubtError(f'host must be an address like "127.0.0.1", not {brief(self.host)}.')


def _checked_bot(bot: object) -> str:
    if isinstance(bot, str) and bots.name_of(bot) in bots.NAMES:
        return bots.name_of(bot)
    raise BotError(
        f"A room is stored with its bot's name, so bot must be one of {', '.join(bots.NAMES)}, "
        f"not {brief(bot)}."
    )


def _checked_url(url: object) -> str:
    """It ends in a slash, since every address on the page is relative to it."""
    if url == "":
        return ""
    try:
        parts = urlsplit(url.strip() if isinstance(url, str) else "")
    except ValueError:
        parts = urlsplit("")
    if parts.scheme not in ("http", "https") or not parts.hostname or parts.query or parts.fragment:
        raise DoubtError(f'public_url must be like "https://example.org/doubt/", not {brief(url)}.')
    return parts.geturl().rstrip("/") + "/"
