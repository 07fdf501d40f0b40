"""Any variant as an OpenSpiel game, played by the one engine."""

from __future__ import annotations

import json
from collections.abc import Callable
from copy import copy
from math import comb
from random import Random
from typing import Any

import numpy as np

from doubt_widget.bots.game_loop import checked_max_plays
from doubt_widget.engine import Card, Cards, DoubtError, Game, IllegalAction, Rules, View
from doubt_widget.engine.rules import MAX_PLAYERS, MIN_PLAYERS, checked_players
from doubt_widget.lab.encoding import (
    ACTION_NAMES,
    ANNOUNCE,
    CLAIM,
    PICK,
    Draft,
    Observer,
    action_of,
    allowed_steps,
    check_allowed,
    rewards,
)
from doubt_widget.lab.information_state import EARLIER_SIZES, information_state, kind_of, with_steps
from doubt_widget.lab.seating import checked_deal
from doubt_widget.probability.sampling import Guesser

try:
    import pyspiel
except ModuleNotFoundError as error:
    raise ModuleNotFoundError(
        'Solving needs OpenSpiel: pip install "doubt-widget[solve]"', name=error.name
    ) from error

__all__ = ["SpielGame", "SpielState", "pyspiel", "spiel_game"]

USUAL_CAP = 100

_CHANCE, _TERMINAL = int(pyspiel.PlayerId.CHANCE), int(pyspiel.PlayerId.TERMINAL)
_TYPE = pyspiel.GameType(
    short_name="python_doubt",
    long_name="I Doubt It",
    dynamics=pyspiel.GameType.Dynamics.SEQUENTIAL,
    chance_mode=pyspiel.GameType.ChanceMode.EXPLICIT_STOCHASTIC,
    information=pyspiel.GameType.Information.IMPERFECT_INFORMATION,
    utility=pyspiel.GameType.Utility.ZERO_SUM,
    reward_model=pyspiel.GameType.RewardModel.TERMINAL,
    max_num_players=MAX_PLAYERS,
    min_num_players=MIN_PLAYERS,
    provides_information_state_string=True,
    provides_information_state_tensor=True,
    provides_observation_string=True,
    provides_observation_tensor=True,
    parameter_specification={
        "rules": "desconfia",
        "players": 2,
        "hand_size": 0,
        "max_plays": USUAL_CAP,
    },
)


def spiel_game(
    rules: Rules | str = "desconfia",
    players: int = 2,
    *,
    hand_size: int | None = None,
    max_plays: int = USUAL_CAP,
) -> SpielGame:
    """The variant as a `pyspiel.Game` that stops after `max_plays`, with the RL rewards."""
    rules, hand_size = checked_deal(rules, players := checked_players(players), hand_size)
    return SpielGame(
        {
            # OpenSpiel writes a game's parameters with commas between them.
            "rules": json.dumps(rules.options(), separators=(";", ":")),
            "players": players,
            "hand_size": hand_size or 0,
            "max_plays": checked_max_plays(max_plays),
        }
    )


class SpielGame(pyspiel.Game):  # type: ignore[misc]
    """One variant and deal as a `pyspiel.Game`. Player 0 sits on the dealer's left.

    Cards of one rank are alike, but for the card that decides who starts.
    """

    def __init__(self, params: dict[str, Any] | None = None) -> None:
        params = {**_TYPE.parameter_specification, **(params or {})}
        text, players = params["rules"], checked_players(params["players"])
        rules = Rules(**json.loads(text.replace(";", ","))) if text.startswith("{") else text
        self.rules, self.hand_size = checked_deal(rules, players, params["hand_size"] or None)
        self.max_plays = checked_max_plays(params["max_plays"])
        sample = Game(self.rules, players, 0, hand_size=self.hand_size)
        self.dealt_sizes = tuple(event.count for event in sample.events if event.kind == "dealt")
        self.layout = Observer().layout(sample.view(0))
        pack = sample.pack
        kinds: dict[str, list[Card]] = {}
        for card in pack:
            kinds.setdefault(kind_of(card, self.rules), []).append(card)
        self.kinds = tuple(map(tuple, kinds.values()))
        # Passes, picks, a false count, the claim and the answers.
        longest_turn = 2 * players + 2 * min(len(pack), self.rules.max_cards or len(pack))
        info = pyspiel.GameInfo(
            num_distinct_actions=len(ACTION_NAMES),
            max_chance_outcomes=max(map(len, self.kinds)) + 1,
            num_players=players,
            min_utility=-1.0,
            max_utility=1.0,
            utility_sum=0.0,
            max_game_length=players * len(kinds) + self.max_plays * longest_turn,
        )
        super().__init__(_TYPE, info, params)

    def new_initial_state(self) -> SpielState:
        return SpielState(self)

    def guessed_state(self, view: View, rng: Random) -> SpielState:
        """A state that looks like `view` to its seat, with a guess at the hidden cards."""
        state = SpielState(self)
        state.go_on_from(Guesser(view).game(rng), sum(e.kind == "played" for e in view.events))
        return state

    def __reduce__(self) -> tuple[type[SpielGame], tuple[dict[str, Any]]]:
        return SpielGame, (self.get_parameters(),)

    def make_py_observer(self, iig_obs_type: Any = None, params: Any = None) -> _Observer:
        if not isinstance(iig_obs_type, pyspiel.IIGObservationType):
            return _Observer(self)  # OpenSpiel passes only `params` for the default observation.
        is_own = iig_obs_type.private_info == pyspiel.PrivateInfoType.SINGLE_PLAYER
        if params or not (is_own and iig_obs_type.public_info):
            raise DoubtError("The only observation is all that one player knows.")
        return _Observer(self)


class _Deal:
    """A deal in progress: for each seat in turn, how many cards of each kind it gets."""

    def __init__(self, kinds: tuple[Cards, ...], sizes: tuple[int, ...]) -> None:
        self.left, self.sizes = kinds, sizes
        self.hands: tuple[Cards, ...] = ((),) * len(sizes)
        self.seat = self.kind = 0

    def chances(self) -> list[tuple[int, float]]:
        """Each number of cards of the current kind that the seat may be dealt, with its chance."""
        these, later, wanted = self._cards()
        hands = comb(these + later, wanted)
        return [(n, comb(these, n) * comb(later, wanted - n) / hands) for n in self._counts()]

    def _cards(self) -> tuple[int, int, int]:
        """How many are left of this kind and of later kinds, and how many the seat still needs."""
        these, later = len(self.left[self.kind]), sum(map(len, self.left[self.kind + 1 :]))
        return these, later, self.sizes[self.seat] - len(self.hands[self.seat])

    def _counts(self) -> range:
        these, later, wanted = self._cards()
        return range(max(0, wanted - later), min(wanted, these) + 1)

    def give(self, count: int) -> None:
        """Deal the seat so many of the current kind, and go on to the next kind or seat."""
        if count not in (counts := self._counts()):
            raise IllegalAction(
                f"The cards are still being dealt, so chance acts: its outcome must be from "
                f"{counts[0]} to {counts[-1]}, not {count}. Draw one from chance_outcomes()."
            )
        hands, left = list(self.hands), list(self.left)
        hands[self.seat] += left[self.kind][:count]
        left[self.kind] = left[self.kind][count:]
        self.hands, self.left = tuple(hands), tuple(left)
        is_full = len(hands[self.seat]) == self.sizes[self.seat]
        self.seat, self.kind = (self.seat + 1, 0) if is_full else (self.seat, self.kind + 1)

    def __deepcopy__(self, memo: object) -> _Deal:
        return copy(self)


class _Moment:
    """A cache of what holds between two moves of a game, shared by the states in between."""

    def __init__(self) -> None:
        self.views: dict[int, View] = {}
        self.known: dict[int, str] = {}
        self.guessers: dict[int, Guesser] = {}

    def __deepcopy__(self, memo: object) -> _Moment:
        return self

    def __reduce__(self) -> tuple[type[_Moment], tuple[()]]:
        return _Moment, ()


class SpielState(pyspiel.State):  # type: ignore[misc]
    """A state of a SpielGame. `game` is the engine's Game, once the cards are dealt.

    Actions are the RL environment's, so a play takes several: `steps` holds those taken so far.
    """

    def __init__(self, spiel: SpielGame) -> None:
        super().__init__(spiel)
        self._deal = _Deal(spiel.kinds, spiel.dealt_sizes)
        self.game: Game | None = None
        self.steps: Draft = ()
        self._cap = spiel.max_plays  # In `game.plays`, which a guessed game counts from 0.
        self._earlier_sizes = ""
        self._player = _CHANCE
        self._allowed: tuple[int, ...] = ()
        self._moment = _Moment()

    def current_player(self) -> int:
        return self._player

    def is_terminal(self) -> bool:
        return self._player == _TERMINAL

    def chance_outcomes(self) -> list[tuple[int, float]]:
        return self._deal.chances()

    def returns(self) -> list[float]:
        if not (self.game and self.is_terminal()):
            return rewards((), self.num_players())
        places = tuple(_player_in(seat, self.game) for seat in self.game.places)
        return rewards(places, self.game.players)

    def view_of(self, player: int) -> View:
        """The View of an OpenSpiel player, once the cards are dealt."""
        game, views = self.game, self._moment.views
        if game is None:
            raise DoubtError("The cards are still being dealt, so no player has a View yet.")
        if player not in views:
            views[player] = game.view((game.dealer + 1 + player) % game.players)
        return views[player]

    def steps_seen_by(self, player: int) -> Draft:
        """The steps of the play being made, which only its maker sees."""
        return self.steps if player == self._player else ()

    def known_to(self, player: int) -> str:
        """The player's information state."""
        if self.game is None:
            return "dealing"
        if player not in self._moment.known:
            self._moment.known[player] = information_state(self.view_of(player))
        known = with_steps(self._moment.known[player], self.steps_seen_by(player))
        return known + EARLIER_SIZES + self._earlier_sizes if self._earlier_sizes else known

    def resample_from_infostate(self, player: int, chance: Callable[[], float]) -> SpielState:
        """A state that the player cannot tell from this one, guessed as `sample_games` does.

        It has no `history()`, and its other players know their hands but not how they got them.
        """
        state = SpielState(self.get_game())
        if self.game is not None:
            guessers = self._moment.guessers
            if player not in guessers:
                guessers[player] = Guesser(self.view_of(player))
            state.steps, state._earlier_sizes = self.steps_seen_by(player), self._earlier_sizes
            plays = state._cap - self._cap + self.game.plays
            state.go_on_from(guessers[player].game(Random(chance())), plays)
        return state

    def go_on_from(self, game: Game, earlier_plays: int = 0) -> None:
        """Skip the deal, and continue from `game`. Its `earlier_plays` count towards the cap."""
        self.game = game
        self._cap -= earlier_plays
        self._find_player(game)

    def _legal_actions(self, player: int) -> list[int]:
        return list(self._allowed)

    def _apply_action(self, action: int) -> None:
        """Apply a chance outcome of the deal, or one step of a move, which is made once whole."""
        game = self.game
        if game is None:
            self._deal.give(action)
            if self._deal.seat == self.num_players():
                self.go_on_from(Game.from_hands(self._deal.hands, self.get_game().rules))
            return
        check_allowed(action, self._allowed)
        view = self.view_of(self._player)
        self.steps += (action,)
        if (move := action_of(view, self.steps)) is None:
            self._allowed = tuple(next_steps(view, self.steps))
            return
        self.steps = ()
        if game.apply(move) and game.rules.count_lies:
            self._earlier_sizes += " " + "/".join(map(str, game.shown_sizes))
        self._find_player(game)

    def _find_player(self, game: Game) -> None:
        """Note who acts next and their allowed steps, or that the game is over or at its cap."""
        self._moment, seat = _Moment(), game.actor
        if seat is None or (game.plays >= self._cap and game.phase == "play"):
            self._player, self._allowed = _TERMINAL, ()
        else:
            self._player = _player_in(seat, game)
            self._allowed = tuple(next_steps(self.view_of(self._player), self.steps))

    def _action_to_string(self, player: int, action: int) -> str:
        return f"deal {action}" if player == pyspiel.PlayerId.CHANCE else ACTION_NAMES[action]

    def __str__(self) -> str:
        if self.game is None:
            return f"dealing {self._deal.hands}, kind {self._deal.kind}"
        return "\n".join([*map(str, self.game.events), *(ACTION_NAMES[n] for n in self.steps)])


class _Observer:
    """OpenSpiel's observer: the RL observation as a tensor, and the information state as text."""

    def __init__(self, spiel: SpielGame) -> None:
        self.tensor = np.zeros(max(part.stop for part in spiel.layout.values()), np.float32)
        self.dict = {name: self.tensor[part] for name, part in spiel.layout.items()}
        self._observers = [Observer() for _ in spiel.dealt_sizes]

    def set_from(self, state: SpielState, player: int) -> None:
        if state.game is None:
            self.tensor.fill(0)
        else:
            view, steps = state.view_of(player), state.steps_seen_by(player)
            self.tensor[:] = self._observers[player].observe(view, steps)

    def string_from(self, state: SpielState, player: int) -> str:
        return state.known_to(player)


def next_steps(view: View, steps: Draft) -> list[int]:
    """The actions that may follow `steps`, such that only one run of steps makes each play.

    Cards are picked in the order of their ranks, and a true count is never announced.
    """
    allowed, announced = allowed_steps(view, steps), steps.count(ANNOUNCE)
    if not steps:
        return allowed
    picked = len(steps) - announced
    if announced and announced == picked:
        return [ANNOUNCE]
    if announced + 1 == picked == view.max_cards:
        allowed = [number for number in allowed if number != ANNOUNCE]
    return [n for n in allowed if not PICK <= n < min(CLAIM, steps[-1])]


def _player_in(seat: int, game: Game) -> int:
    return (seat - game.dealer - 1) % game.players


pyspiel.register_game(_TYPE, SpielGame)
