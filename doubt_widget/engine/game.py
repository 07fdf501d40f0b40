"""A game: the one object that sees every card."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import TypeAlias

from doubt_widget.engine import files, saved_games
from doubt_widget.engine.actions import Action, Claim, Doubt, Play, assemble
from doubt_widget.engine.cards import Cards, CardsLike, Pack
from doubt_widget.engine.events import Event
from doubt_widget.engine.log import EventLog, Journal
from doubt_widget.engine.opening import Hands, Opening, arranged, checked_names, guessed, shuffled
from doubt_widget.engine.position import Position
from doubt_widget.engine.referee import carry_out
from doubt_widget.engine.rules import Rules, as_rules
from doubt_widget.engine.still_pictures import Drawing, Row
from doubt_widget.engine.turn_order import TurnOrder
from doubt_widget.engine.view import Phase, View
from doubt_widget.errors import (
    DoubtError,
    IllegalAction,
    RecordError,
    brief,
    raising,
    whole_number,
)

Watcher: TypeAlias = Callable[[tuple[Event, ...]], object]

# Going back replays at most this many actions, which is cheaper than keeping every position.
_CHECKPOINT_GAP = 32


class Game:
    """A game of I Doubt It, shuffled and dealt. Give a bot `game.view(seat)`, never the game.

    There are four players unless `players` or `names` says otherwise. With `hand_size`, each
    gets that many cards, and the rest are set aside unseen.
    """

    __slots__ = (
        "__weakref__",
        "_actions",
        "_checkpoints",
        "_journal",
        "_now",
        "_opening",
        "_watchers",
    )

    def __init__(
        self,
        rules: Rules | str = "desconfia",
        players: int | None = None,
        seed: int | None = None,
        *,
        dealer: int | None = None,
        names: Iterable[str] | None = None,
        hand_size: int | None = None,
    ) -> None:
        self._begin(shuffled(as_rules(rules), players, seed, dealer, names, hand_size))

    @classmethod
    def from_hands(
        cls,
        hands: Iterable[CardsLike],
        rules: Rules | str = "desconfia",
        *,
        pile: CardsLike = (),
        claim: Claim | None = None,
        turn: int | None = None,
        dealer: int | None = None,
        names: Iterable[str] | None = None,
    ) -> Game:
        """A game from given hands. The cards that are left out are set aside unseen.

        `claim` is about the last cards of `pile`. It is open to doubt, unless `turn` names the
        seat that is to play.
        """
        return _replay(arranged(as_rules(rules), hands, pile, claim, turn, dealer, names), ())

    @classmethod
    def from_view(
        cls, view: View, hands: Hands, pile: CardsLike = (), *, laid: int | None = None
    ) -> Game:
        """The game that `view` shows, if the hidden cards are as guessed.

        The seat's own hand may be None. The latest play is the last cards of `pile`: as many as
        were claimed or, under count lies, `laid`. Secret answers so far are taken as accepts.
        """
        return _replay(guessed(view, hands, pile, laid), ())

    def _begin(self, opening: Opening) -> None:
        self._opening = opening
        self._now = opening.position.copy()
        past, players = opening.events, len(opening.names)
        self._journal = (
            past.as_journal(players) if type(past) is EventLog else Journal.of(past, players)
        )
        self._actions: list[Action] = []
        # By move: the positions that `at` has passed through, each with its number of events.
        self._checkpoints = {0: (opening.position, len(opening.events))}
        self._watchers: tuple[Watcher, ...] = ()

    @property
    def rules(self) -> Rules:
        return self._now.rules

    @property
    def players(self) -> int:
        return self._now.players

    @property
    def pack(self) -> Pack:
        return self.rules.pack(self.players)

    @property
    def order(self) -> TurnOrder:
        return self._now.order

    @property
    def names(self) -> tuple[str, ...]:
        return self._opening.names

    @property
    def seed(self) -> int | None:
        """The seed of the shuffle, or None for a game from given hands."""
        return self._opening.seed

    @property
    def dealer(self) -> int:
        return self._now.dealer

    @property
    def phase(self) -> Phase:
        return self._now.phase

    @property
    def actor(self) -> int | None:
        """The seat that must decide, or None when the game is over."""
        now = self._now
        return now.actor if now.winner is None else None

    @property
    def claim(self) -> Claim | None:
        return self._now.claim

    @property
    def winner(self) -> int | None:
        return self._now.winner

    @property
    def places(self) -> tuple[int, ...]:
        """The seats in the order in which they went out, and at the end any last holder."""
        return self._now.places

    @property
    def hands(self) -> tuple[Cards, ...]:
        return tuple(self._now.hands)

    @property
    def shown_sizes(self) -> tuple[int, ...]:
        """The size of each hand as the other seats see it, which count lies can make untrue."""
        return tuple(self._now.shown_sizes)

    @property
    def pile(self) -> Cards:
        """The pile from the bottom up."""
        return self._now.pile

    @property
    def aside(self) -> Cards:
        return self._now.aside

    @property
    def discarded(self) -> Cards:
        """The sets that have left the game."""
        return self._now.discarded

    @property
    def events(self) -> EventLog:
        return EventLog(self._journal.full)

    @property
    def actions(self) -> tuple[Action, ...]:
        """The actions so far. Each Play has its rank filled in."""
        return tuple(self._actions)

    @property
    def moves(self) -> int:
        """How many actions have been taken."""
        return len(self._actions)

    @property
    def plays(self) -> int:
        """How many of the actions were plays."""
        return self._now.plays

    def view(self, seat: int) -> View:
        """What `seat` knows now."""
        now = self._now
        if type(seat) is not int or not 0 <= seat < now.players:
            seat = whole_number(seat, "seat", 0, now.players - 1)
        rules, hand, sizes = now.rules, now.hands[seat], now.shown_sizes
        if rules.count_lies:
            sizes = [*sizes[:seat], len(hand), *sizes[seat + 1 :]]
        to_play = seat == now.actor and now.phase == "play"
        fields = (
            seat,
            rules,
            now.players,
            self._opening.names,
            now.phase,
            now.actor if now.winner is None else None,
            now.claim,
            now.winner,
            hand,
            tuple(sizes),
            now.shown_pile,
            len(now.aside),
            EventLog(self._journal.by_seat[seat]),
            now.ranks if to_play else (),
            now.most_cards if to_play else 0,
            now.ranks,
            now.dealer,
            now.places,
            now.discarded,
        )
        return assemble(View, fields)

    def apply(self, action: Action) -> tuple[Event, ...]:
        """Take `action` for the actor, and return the new events."""
        now = self._now
        if type(action) is Doubt and action.seat == now.actor:
            action = Doubt()
        events = carry_out(now, action)
        if type(action) is Play and action.rank is None and now.claim:
            action = Play(action.cards, now.claim.rank, action.count)
        self._actions.append(action)
        self._journal.write(events)
        for watcher in self._watchers:
            watcher(events)
        return events

    def check(self, action: Action) -> None:
        """Raise the IllegalAction that `apply` would, without taking the action."""
        carry_out(self._now.copy(), action)

    def undo(self) -> Action:
        """Take back the last action, and return it."""
        if not self._actions:
            raise IllegalAction("There is nothing to undo: no action has been taken.")
        action, earlier = self._actions[-1], self.at(len(self._actions) - 1)
        self._now, self._journal = earlier._now, earlier._journal
        self._actions, self._checkpoints = earlier._actions, earlier._checkpoints
        for watcher in self._watchers:
            watcher(())
        return action

    def copy(self) -> Game:
        """An independent game in the same position, with the same past."""
        return self._branch(len(self._actions), self._now, len(self._journal.full))

    def renamed(self, names: Iterable[str]) -> Game:
        """A copy with other names on its seats."""
        game = self.copy()
        game._opening = self._opening._replace(names=checked_names(names, self.players))
        return game

    def at(self, move: int) -> Game:
        """An independent game, as this one stood after its first `move` actions."""
        move = whole_number(move, "The move", 0, len(self._actions))
        start = max(saved for saved in [*self._checkpoints] if saved <= move)
        game = self._branch(start, *self._checkpoints[start])
        for number, action in enumerate(self._actions[start:move], start + 1):
            game.apply(action)
            if not number % _CHECKPOINT_GAP:
                checkpoint = game._now.copy(), len(game._journal.full)
                self._checkpoints[number] = game._checkpoints[number] = checkpoint
        return game

    def _branch(self, move: int, position: Position, event_count: int) -> Game:
        """A separate game with this one's past up to `move`, at `position`, and no watchers."""
        game = Game.__new__(Game)
        game._opening = self._opening
        game._now = position.copy()
        game._journal = self._journal.first(event_count)
        game._actions = self._actions[:move]
        game._checkpoints = {n: saved for n, saved in [*self._checkpoints.items()] if n <= move}
        game._watchers = ()
        return game

    def watch(self, watcher: Watcher) -> Callable[[], None]:
        """Call `watcher` with each action's events, and with () after an undo.

        Returns the function that stops it. Copies of the game are not watched.
        """
        if not callable(watcher):
            raise DoubtError(f"A watcher must be a function, not {brief(watcher)}.")
        self._watchers += (watcher,)

        def stop() -> None:
            self._watchers = tuple(other for other in self._watchers if other is not watcher)

        return stop

    def to_json(self, *, table: Mapping[str, object] | None = None) -> str:
        """The saved game. A table passes what it adds: its seats, settings and guesses."""
        return saved_games.encode(self._opening, self._actions, table)

    @classmethod
    def from_json(cls, text: str | bytes) -> Game:
        return cls.from_record(saved_games.parse(text))

    @classmethod
    def from_record(cls, record: saved_games.Record) -> Game:
        """The game in what `saved_games.parse` or `read` gave."""
        opening, actions = saved_games.decode(record)
        game = _replay(opening, ())
        for number, action in enumerate(actions, 1):
            with raising(RecordError, f"Action {number} of the saved game is impossible: "):
                game.apply(action)
        return game

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write the game as JSON. A file that is there is replaced whole, or not at all."""
        files.write_atomically(path, self.to_json())

    @classmethod
    def load(cls, path: str | os.PathLike[str]) -> Game:
        return cls.from_record(saved_games.read(path))

    def show(self, xray: bool = False) -> Drawing:
        """A picture of the game. The cards lie face down until it is over, unless `xray`."""
        now, face_up = self._now, xray or self.phase == "over"
        places = [*zip(self.names, now.hands, now.shown_sizes, strict=True)]
        places.append(("Pile", now.pile, now.shown_pile))
        if now.aside:
            places.append(("Set aside", now.aside, len(now.aside)))
        rows = [
            Row(label, len(cards), cards) if face_up else Row(label, shown, None)
            for label, cards, shown in places
        ]
        return self.view(0).drawing(rows)

    def __repr__(self) -> str:
        return f"<Game of {self.rules.title}, {self.players} players: {self.view(0).status}>"

    def _repr_html_(self) -> str:
        return self.show()._repr_html_()

    def __copy__(self) -> Game:
        return self.copy()

    def __deepcopy__(self, memo: object) -> Game:
        return self.copy()

    def __reduce__(self) -> tuple[Callable[..., Game], tuple[Opening, Sequence[Action]]]:
        return _replay, (self._opening, self.actions)


def _replay(opening: Opening, actions: Iterable[Action]) -> Game:
    game = Game.__new__(Game)
    game._begin(opening)
    for action in actions:
        game.apply(action)
    return game
