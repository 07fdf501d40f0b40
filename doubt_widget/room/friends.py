"""A room for friends: one table, which the player who opened it sets up and deals."""

from __future__ import annotations

from dataclasses import replace

from doubt_widget import bots
from doubt_widget.engine import HOUSE_RULES, PRESETS, DoubtError, Rules, rules_text
from doubt_widget.engine.opening import dealable
from doubt_widget.engine.rules import MAX_PLAYERS, MIN_PLAYERS
from doubt_widget.match.lineup import bot_title
from doubt_widget.room import protocol
from doubt_widget.room.options import RoundSettings
from doubt_widget.room.state import RoomState
from doubt_widget.text import _

# The size of the table is settled at each deal, by who is there.
FIRST_SETTINGS = RoundSettings(
    table_size=MIN_PLAYERS, turn_seconds=45, doubt_seconds=10, first_caller=True, opponents=()
)


class Friends:
    """The orders and the lobby of a room for friends. Its opener sees no more than any player."""

    def __init__(self, state: RoomState) -> None:
        self._state = state
        self._ready: set[tuple[int, int]] = set()  # Who wants a rematch, and after which game.

    def carry_out(self, player: int, order: protocol.FriendsOrder) -> None:
        state = self._state
        if order["type"] == "deal":
            self._ask_for_deal(player, order["games"])
        elif player != state.options.opener:
            raise DoubtError(_("That is for whoever opened this table."))
        elif order["type"] == "set_up":
            state.configure(settings=_chosen(order["choices"]))
        elif order["type"] == "remove":
            if order["player"] == player:
                raise DoubtError(_("To leave for good, close the table."))
            state.change(state.roster.member(order["player"]), status="removed")
        elif order["type"] == "stop":
            state.end()
        elif order["type"] == "close":
            state.close()
        state.stale.add(state.roster.players)

    def _ask_for_deal(self, player: int, games: int) -> None:
        """Deal if the opener asks, or if everyone who is there wants a rematch."""
        state = self._state
        if games != state.rounds or state.is_playing:
            return
        self._ready = {wish for wish in self._ready if wish[1] == games} | {(player, games)}
        present = state.roster.present
        is_agreed = games > 0 and all((each.id, games) in self._ready for each in present)
        if player == state.options.opener or is_agreed:
            state.start(_fitted(state.options.settings, len(present)))

    def on_phone(self, player: int, asking: list[int]) -> protocol.FriendsPanel:
        state, roster = self._state, self._state.roster
        settings, is_opener = state.options.settings, player == state.options.opener
        preset, house_rules = settings.rules.spelling() or (settings.rules.name, ())
        return {
            "code": state.options.code,
            "is_opener": is_opener,
            "games": state.rounds,
            "is_playing": state.is_playing,
            "friends": [
                {
                    "id": friend.id,
                    "name": friend.name,
                    "is_you": friend.id == player,
                    "is_opener": friend.id == state.options.opener,
                    "connected": state.presence.is_connected(friend),
                    "ready": (friend.id, state.rounds) in self._ready,
                    "asks_for_seat": is_opener and friend.id in asking,
                    "wins": roster.wins[friend.id],
                    "games": roster.games[friend.id],
                }
                for friend in sorted(roster.members, key=lambda friend: -roster.wins[friend.id])
            ],
            "title": settings.rules.title,
            "note": rules_text.note(settings.rules.options()),
            "choices": {
                "preset": preset,
                "house_rules": list(house_rules),
                "opponents": list(settings.opponents or ()),
                "hand_size": settings.hand_size,
                "first_caller": settings.first_caller,
            },
            "menu": _menu() if is_opener and not state.is_playing else None,
        }


def _chosen(choices: protocol.FriendsChoices) -> RoundSettings:
    if len(choices["opponents"]) >= MAX_PLAYERS:
        raise DoubtError(_("A table has at most {count} seats.").format(count=MAX_PLAYERS))
    return replace(
        FIRST_SETTINGS,
        rules=Rules.preset(choices["preset"]).with_house_rules(*choices["house_rules"]),
        opponents=tuple(choices["opponents"]),
        hand_size=choices["hand_size"],
        first_caller=choices["first_caller"],
    )


def _fitted(settings: RoundSettings, people: int) -> RoundSettings:
    """The settings for a table of these people and the chosen bots."""
    size = people + len(settings.opponents or ())
    if size < MIN_PLAYERS:
        raise DoubtError(_("Wait for a friend, or add a bot."))
    if size > MAX_PLAYERS:
        raise DoubtError(_("A table has at most {count} seats.").format(count=MAX_PLAYERS))
    most = dealable(settings.rules, size) // size
    if (settings.hand_size or 1) > most:
        text = _("With {players} players, each can be dealt at most {most} cards.")
        raise DoubtError(text.format(players=size, most=most))
    return replace(settings, table_size=size)


def _menu() -> protocol.FriendsMenu:
    return {
        "presets": [
            {"key": key, "title": rules.title, "text": rules_text.note(rules.options())}
            for key, rules in PRESETS.items()
        ],
        "house_rules": [
            {"key": key, "title": _(rule.title), "text": _(rule.sentence)}
            for key, rule in HOUSE_RULES.items()
        ],
        "opponents": [
            {"key": name, "title": bot_title(name), "text": bots.describe(name)}
            for name in bots.NAMES
        ],
    }
