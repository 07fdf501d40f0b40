"""The tables of a round: how they are drawn, and a timed match with the players in its seats."""

from __future__ import annotations

import secrets
from collections import deque
from collections.abc import Callable, Mapping, Sequence
from contextlib import AbstractContextManager
from functools import cached_property
from itertools import count
from math import ceil
from random import Random
from typing import TypeVar

from doubt_widget.bots.game_loop import MAX_PLAYS
from doubt_widget.match import Lineup, Match, Role, Settings, TimedMatch, Timing, Viewer, record
from doubt_widget.match.decisions import taken_over
from doubt_widget.match.lineup import HUMAN, bot_title
from doubt_widget.probability.inference import Inference, kept_in
from doubt_widget.room.credit import credited_winner, seat_names
from doubt_widget.room.options import RoundSettings
from doubt_widget.room.players import Player, name_key
from doubt_widget.room.roster import Roster
from doubt_widget.room.stored import StoredGame
from doubt_widget.text import _, count_cards, free_name, listed

T = TypeVar("T")

MOST_NAMED = 2  # Of those who share the lead.
SEED_BITS = 53  # As many as a float holds, so that R reads an exported seed exactly.


def draw(people: Sequence[T], size: int, rng: Random) -> list[list[T | None]]:
    """As few tables as will do, with the people spread evenly over them. None is a bot."""
    tables = ceil(len(people) / size)
    padded: list[T | None] = [*rng.sample(people, len(people))]
    padded += [None] * (tables * size - len(people))
    return [rng.sample(padded[table::tables], size) for table in range(tables)]


def draw_coached(players: Sequence[int | None], coach: bool | str, rng: Random) -> tuple[int, ...]:
    """The seats that get the coach. For "half", a coin decides for an odd person out."""
    seats = [seat for seat, player in enumerate(players) if player]
    if coach != "half":
        return tuple(seats) if coach else ()
    return tuple(sorted(rng.sample(seats, (len(seats) + rng.getrandbits(1)) // 2)))


def deal(players: Sequence[int | None], settings: RoundSettings, rng: Random) -> Match:
    """A new match with bots in the seats that are None. It has seats' names, not players'."""
    opponents = iter(settings.opponents or ())
    seats = tuple(HUMAN if player else next(opponents, settings.bot) for player in players)
    names = seat_names(len(seats))
    seed = rng.getrandbits(SEED_BITS)
    return Match(Lineup(settings.rules, seats, names, settings.hand_size, seed))


def shown_names(
    game: StoredGame,
    lineup: Lineup,
    players: Mapping[int, Player],
    is_hidden: bool = False,
    names_bots: bool = False,
) -> tuple[str, ...]:
    """A name for each seat. That of a player who was removed leaves the table too."""
    people = {seat: players[player] for seat, player in enumerate(game.players) if player}
    names = {seat: player.shown_name(is_hidden) for seat, player in people.items()}
    taken = set(map(name_key, names.values()))
    numbered = (name for number in count(1) if name_key(name := f"Bot {number}") not in taken)
    for seat, bot in enumerate(lineup.seats):
        if seat not in people:
            own = free_name(bot_title(str(bot)), names.values(), "{} {}")
            names[seat] = own if names_bots else next(numbered)
    return tuple(names[seat] for seat in sorted(names))


class RoundTable:
    """One table's present game. It is made from what is stored, so a recovered one is as new."""

    def __init__(
        self,
        stored: StoredGame,
        settings: RoundSettings,
        roster: Roster,
        clock: Callable[[], float],
    ) -> None:
        self.stored, self.number, self._roster = stored, stored.table, roster
        self.key = secrets.token_hex(4)
        self.seats = {player: seat for seat, player in enumerate(stored.players) if player}
        beginners = {seat for player, seat in self.seats.items() if roster.games[player] <= 1}
        timing = Timing(
            countdown=settings.countdown,
            turn_seconds=settings.turn_seconds,
            stand_in=settings.bot,
            first_caller=settings.first_caller,
            beginners=beginners,
        )
        self.match = TimedMatch(*stored.saved(), timing, clock)
        self.viewers = {
            player: Viewer(self.match, Role.PLAYER, seat, self._settings(settings, seat))
            for player, seat in self.seats.items()
        }
        self.is_stopped = False  # For good, before its game was over.
        self.deadline: float | None = None  # The match's, kept because it is asked for so often.
        self.over_since: float | None = None  # By the round's clock.
        self._names_bots = settings.opponents is not None
        self._stored_revision = self.match.revision
        self._inferences: deque[Inference] = deque(maxlen=2 * len(stored.players))
        seated = tuple(self.seats)  # Not by way of the table, which the match would then keep.
        self.match.follow(lambda events: roster.stale.add(seated))
        self.show_names()

    def _settings(self, of_round: RoundSettings, seat: int) -> Settings:
        coach, guess_first = seat in self.stored.coached, of_round.guess_first
        return Settings(countdown=of_round.countdown, coach=coach, guess_first=guess_first)

    @cached_property
    def onlooker(self) -> Viewer:
        """The board's view of this table."""
        return Viewer(self.match, Role.HOST)

    @property
    def people(self) -> list[Player]:
        return [self._roster[player] for player in self.seats]

    @property
    def is_playing(self) -> bool:
        return not (self.is_stopped or self.match.is_over)

    @property
    def is_deserted(self) -> bool:
        """Whether none of its people is connected. It then waits for one of them."""
        return not any(map(self._roster.presence.is_connected, self.people))

    def with_own_cache(self) -> AbstractContextManager[None]:
        """A context for whatever may work out odds, so that no seat's count starts over."""
        return kept_in(self._inferences)

    def names(self, *, hidden: bool = False) -> tuple[str, ...]:
        return shown_names(
            self.stored, self.match.lineup, self._roster.players, hidden, self._names_bots
        )

    def show_names(self) -> None:
        names = self.names()
        for viewer in self.viewers.values():
            viewer.aliases = names
        self._roster.stale.add(self.viewers)

    def attend(self, is_paused: bool) -> None:
        """Tell the match who is there now, and whether its clock runs."""
        presence, before = self._roster.presence, self.match.absent
        self.match.attend(
            connected=(self.seats[p.id] for p in self.people if presence.is_connected(p)),
            absent=(self.seats[p.id] for p in self.people if presence.is_absent(p)),
        )
        self.match.pause(is_paused or self.is_deserted)
        self._roster.stale.add(self.viewers if self.match.absent != before else ())
        self.set_deadline()

    def stop(self) -> None:
        self.is_stopped, self.deadline = not self.match.is_over, None
        self._roster.stale.add(self.viewers)

    def set_deadline(self) -> None:
        # Stand-ins and bots may never finish, and must not play all night.
        is_left_to_bots = self.match.absent >= set(self.match.people_in)
        is_endless = is_left_to_bots and self.match.game.plays >= MAX_PLAYS
        self.deadline = None if self.is_stopped or is_endless else self.match.deadline

    @property
    def is_changed(self) -> bool:
        return self._stored_revision != self.match.revision

    def to_store(self) -> StoredGame:
        """The game as it stands, which then counts as stored."""
        self._stored_revision = self.match.revision
        winner = credited_winner(self.match, self.stored.players)
        self.stored = self.stored._replace(record=record.encode(self.match), winner=winner)
        return self.stored

    def outcome(self, names: Sequence[str], *, is_short: bool = False) -> str:
        """Who won or, if the game was cut short before anyone was out, who was ahead."""
        game = self.match.game
        if game.places:
            is_stand_ins = game.places[0] in taken_over(self.match.decisions)
            text = _("A stand-in wins for {name}") if is_stand_ins else _("{name} wins")
            return text.format(name=names[game.places[0]])
        fewest = min(sizes := game.shown_sizes)
        ahead = [names[seat] for seat, size in enumerate(sizes) if size == fewest]
        if len(ahead) > MOST_NAMED:
            return _("No winner") if is_short else _("No winner, and nobody was ahead")
        text = _("No winner. Ahead with {cards} left: {names}")
        text = _("Ahead: {names}") if is_short else text
        return text.format(cards=count_cards(fewest), names=listed(ahead, "and"))
