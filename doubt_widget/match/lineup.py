"""Who sits where, under which rules: all that is needed to deal a game."""

from __future__ import annotations

import json
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from numbers import Integral
from random import Random
from types import EllipsisType
from typing import NoReturn, TypeAlias

from doubt_widget import bots
from doubt_widget.bots import Bot
from doubt_widget.engine import PRESETS, BotError, Game, Rules, RulesError, View, as_rules
from doubt_widget.engine.opening import checked_names, per_seat
from doubt_widget.engine.rules import MAX_PLAYERS, checked_players
from doubt_widget.engine.turn_order import turn_order
from doubt_widget.errors import brief
from doubt_widget.text import N_, _

Player: TypeAlias = Bot | str

HUMAN = "human"
DEFAULT_BOT = "counter"
DEFAULT_PLAYERS = 4
SHORT_DEAL = 5  # A `hand_size` that makes a five-minute game.

# Clockwise from the bottom of the screen.
_COMPASS = {
    2: ("South", "North"),
    3: ("South", "West", "East"),
    4: ("South", "West", "North", "East"),
}
_BOT_TITLES = {
    "random": N_("Random"),
    "honest": N_("Honest"),
    "bluffer": N_("Bluffer"),
    "counter": N_("Counter"),
    "expert": N_("Expert"),
    "braggart": N_("Braggart"),
    "rebel": N_("Rebel"),
    "worrier": N_("Worrier"),
    "hothead": N_("Hothead"),
    "diplomat": N_("Diplomat"),
}
_USUAL_NAMES = (N_("You"), N_("South"), N_("West"), N_("North"), N_("East"))
_NUMBERED_NAMES = {
    pattern.format(number=number): (pattern, number)
    for pattern in (N_("Player {number}"), N_("Seat {number}"))
    for number in range(MAX_PLAYERS + 1)
}
_CROWD = ("Ada", "Bo", "Cleo", "Dev", "Eli", "Fay", "Gus", "Hana", "Ivo", "Jun")


@dataclass(frozen=True)
class MissingBot:
    """Keeps the seat of a user's own bot, of which a saved game holds only the name."""

    name: str

    def __call__(self, view: View, rng: Random) -> NoReturn:
        raise BotError(
            "A saved game does not hold your own bot. Seat it again, or another: "
            f"table.replace({view.seat}, {_player_code(self)})."
        )


@dataclass(frozen=True)
class Lineup:
    """The rules and the seats of a game. `names` is None for the defaults, `seed` for any deal."""

    rules: Rules = PRESETS["desconfia"]
    seats: tuple[Player, ...] = (HUMAN, *[DEFAULT_BOT] * (DEFAULT_PLAYERS - 1))
    names: tuple[str, ...] | None = None
    hand_size: int | None = None
    seed: int | None = None
    dealer: int | None = None

    def __post_init__(self) -> None:
        for name in ("hand_size", "seed", "dealer"):
            number = getattr(self, name)
            if isinstance(number, Integral) and not isinstance(number, bool):
                object.__setattr__(self, name, int(number))  # JSON cannot hold NumPy's.

    @cached_property
    def humans(self) -> tuple[int, ...]:
        return tuple(seat for seat, player in enumerate(self.seats) if is_human(player))

    def changed(
        self,
        rules: Rules | str | None = None,
        players: int | None = None,
        seats: Iterable[Player] | None = None,
        names: Iterable[str] | None = None,
        level: str | None = None,
        seed: int | None = None,
        dealer: int | None = None,
        hand_size: int | EllipsisType | None = ...,
    ) -> Lineup:
        """This lineup with whatever is given. The number of seats follows any that implies it."""
        given = None if seats is None else per_seat(seats, "seats")
        named = None if names is None else per_seat(names, "names")
        count = _agreed_count(players, given, named) or len(self.seats)
        seated = self._resized(count) if given is None else tuple(map(checked_player, given))
        if level is not None:
            bot = bot_for_level(level)
            seated = tuple(player if is_human(player) else bot for player in seated)
        kept = self if count == len(self.seats) else Lineup()
        return Lineup(
            self.rules if rules is None else as_rules(rules),
            seated,
            checked_names(named, count) if named else kept.names,
            self.hand_size if hand_size is ... else hand_size,
            self.seed if seed is None else seed,
            kept.dealer if dealer is None else dealer,
        )

    @property
    def own_bots(self) -> dict[str, Player]:
        """The user's own bots that are seated, by their keys in Set up."""
        own = {id(bot): bot for bot in self.seats if not isinstance(bot, str | MissingBot)}
        return {f"own bot {number}": bot for number, bot in enumerate(own.values(), 1)}

    def with_bots_of(self, other: Lineup) -> Lineup:
        """This lineup, with each missing bot replaced by the one of that name in `other`."""
        lineup = self
        for seat, player in enumerate(self.seats):
            if isinstance(player, MissingBot) and player.name.isidentifier():
                namesakes = [b for b in other.own_bots.values() if bots.name_of(b) == player.name]
                lineup = lineup.seated(seat, namesakes[0]) if len(namesakes) == 1 else lineup
        return lineup

    @property
    def last_bot(self) -> Player:
        return next((p for p in reversed(self.seats) if not is_human(p)), DEFAULT_BOT)

    def _resized(self, count: int) -> tuple[Player, ...]:
        return (*self.seats, *[self.last_bot] * count)[:count]

    def after(self, game: Game) -> Lineup:
        """The lineup of the game after `game`: the dealer moves on, and a seed gives another."""
        seed = None if self.seed is None else Random(f"after {self.seed}").getrandbits(63)
        return replace(self, seed=seed, dealer=game.order.starting(game.dealer)[1])

    def seated(self, seat: int, player: Player) -> Lineup:
        seats = (*self.seats[:seat], checked_player(player), *self.seats[seat + 1 :])
        return replace(self, seats=seats)

    def named(self, names: tuple[str, ...] | None) -> Lineup:
        return replace(self, names=names)

    def deal(self) -> Game:
        return Game(
            self.rules,
            len(self.seats),
            self.seed,
            dealer=self.dealer,
            names=self.names or default_names(self.seats),
            hand_size=self.hand_size,
        )

    def code(self) -> str:
        """Python that makes a table with this lineup."""
        is_preset = self.rules == PRESETS[self.rules.name]
        arguments = [_quoted(self.rules.name) if is_preset else self.rules.code()]
        count = len(self.seats)
        if self.seats != Lineup()._resized(count):
            arguments.append(f"seats=[{', '.join(map(_player_code, self.seats))}]")
        elif count != DEFAULT_PLAYERS:
            arguments.append(f"players={count}")
        if self.names and self.names != default_names(self.seats):
            arguments.append(f"names=[{', '.join(map(_quoted, self.names))}]")
        dealer = None if self.dealer == count - 1 else self.dealer
        numbers = {"hand_size": self.hand_size, "dealer": dealer, "seed": self.seed}
        arguments += [f"{name}={value}" for name, value in numbers.items() if value is not None]
        line = f"dw.Table({', '.join(arguments)})"
        if len(line) <= 72:
            return line
        return "dw.Table(\n" + "".join(f"    {argument},\n" for argument in arguments) + ")"


def lineup_of(game: Game, seats: Sequence[Player] | None = None) -> Lineup:
    """The lineup for a game that is handed to the table. By default the human has seat 0."""
    lineup = Lineup().changed(game.rules, game.players, seats)
    numbered = tuple(f"Seat {seat}" for seat in range(game.players))
    is_unnamed = game.names in (numbered, default_names(lineup.seats))
    return lineup if is_unnamed else replace(lineup, names=game.names)


def is_human(player: object) -> bool:
    return isinstance(player, str) and player == HUMAN


def checked_player(player: object) -> Player:
    """A name in its plain spelling, or a bot that can be seated."""
    if isinstance(player, str):
        name = bots.name_of(player)
        if name == HUMAN or name in bots.NAMES:
            return name
    elif callable(player):
        bots.resolve(player)
        return player
    raise BotError(
        f'{brief(player)} cannot take a seat. Use "human", a function of (view, rng), '
        f"or one of the bots {', '.join(bots.NAMES)}."
    )


def bot_for_level(level: object) -> str:
    """The name of the bot that plays at a level. A ladder opponent's name stands for itself."""
    key = level.strip().lower() if isinstance(level, str) else ""
    if key not in (*bots.LEVELS, *bots.LADDER):
        raise RulesError(
            f"There is no level {brief(level)}. Use {', '.join(bots.LEVELS)}, "
            f"or an opponent of the ladder: {', '.join(bots.LADDER)}."
        )
    return bots.LEVELS.get(key, key)


def rung_of(player: Player) -> str | None:
    """The player's name on the ladder, if it is there. A user's own bot never is."""
    is_built_in = isinstance(player, str) or type(player).__module__.startswith(bots.__name__)
    name = bots.name_of(player)
    return name if is_built_in and name in bots.LADDER else None


def default_names(seats: Sequence[Player]) -> tuple[str, ...]:
    """A name for each seat: "You" for a lone human, numbers for several, and places for bots."""
    humans = [seat for seat, player in enumerate(seats) if is_human(player)]
    places = _COMPASS.get(len(seats), _CROWD)
    clockwise = turn_order(len(seats), "anyone", ()).starting(humans[0] if humans else 0)
    names = [places[clockwise.index(seat)] for seat in range(len(seats))]
    for number, seat in enumerate(humans, 1):
        names[seat] = "You" if len(humans) == 1 else f"Player {number}"
    return tuple(names)


def bot_title(name: str) -> str:
    """A built-in bot's name on a screen. That of a user's own bot is left as it is."""
    return _(_BOT_TITLES[name]) if name in _BOT_TITLES else name


def shown_name(name: str) -> str:
    """A name in the screen's language. A game keeps its default names in English."""
    if name in _NUMBERED_NAMES:
        pattern, number = _NUMBERED_NAMES[name]
        return _(pattern).format(number=number)
    return _(name) if name in _USUAL_NAMES else name


def _agreed_count(
    players: int | None, seats: Sequence[object] | None, names: Sequence[str] | None
) -> int | None:
    """The number of players that the arguments imply, or None. Raises if they disagree."""
    counts = {
        "players": None if players is None else checked_players(players),
        "seats": None if seats is None else checked_players(len(seats)),
        "names": None if names is None else checked_players(len(names)),
    }
    given = {what: count for what, count in counts.items() if count}
    if len(set(given.values())) > 1:
        listed = " but ".join(f"{count} {what}" for what, count in given.items())
        raise RulesError(f"There are {listed}. Give one for each player.")
    return next(iter(given.values()), None)


def _player_code(player: Player) -> str:
    """Python source for a seat's player: a quoted name, or a guess at the user's bot's name."""
    name = bots.name_of(player)
    if isinstance(player, str) or type(player).__module__.startswith(bots.__name__):
        return _quoted(name)
    unnamed = name if isinstance(player, MissingBot) else f"{type(player).__name__}()"
    source = getattr(player, "__name__", unnamed)
    return "my_bot" if source.startswith("<") else source


def _quoted(text: str) -> str:
    return json.dumps(text, ensure_ascii=False)
