"""A room for friends: one table, which the player who opened it sets up and deals."""

from __future__ import annotations

from dataclasses import replace

from doubt_widget.engine import DoubtError, Rules, rules_text
from doubt_widget.engine.opening import dealable
from doubt_widget.engine.rules import MAX_PLAYERS, MIN_PLAYERS
from doubt_widget.match.deal_notes import endless_warning, house_rule_notes
from doubt_widget.match.lineup import HUMAN, Lineup, bot_title
from doubt_widget.room import protocol
from doubt_widget.room.options import RoundSettings
from doubt_widget.room.site import Site
from doubt_widget.room.state import RoomState
from doubt_widget.series import setup_dialog
from doubt_widget.text import _, listed, ngettext

# The size of the table is settled at each deal, by who is there.
FIRST_SETTINGS = RoundSettings(
    table_size=MIN_PLAYERS, turn_seconds=45, doubt_seconds=10, first_caller=True, opponents=()
)


class Friends:
    """The orders and the lobby of a room for friends. Its opener sees no more than any player."""

    def __init__(self, state: RoomState, site: Site) -> None:
        self._state, self._site = state, site
        self._ready: set[tuple[int, int]] = set()  # Who wants a rematch, and after which game.

    def carry_out(self, player: int, order: protocol.FriendsOrder) -> None:
        """Carry out a player's order. Anyone may ask for a deal; the rest are the opener's."""
        state = self._state
        if order["type"] == "deal":
            self._ask_for_deal(player, order["games"])
        elif player != state.options.opener:
            raise DoubtError(_("That is for whoever opened this table."))
        elif order["type"] == "set_up":
            state.configure(settings=_chosen_settings(order["choices"]))
        elif order["type"] == "remove":
            if order["player"] == player:
                raise DoubtError(_("To leave for good, close the table."))
            if friend := state.roster.players.get(order["player"]):
                state.change(friend, status="removed")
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
            settings, seats = state.options.settings, self._seats()
            if problem := _problem(settings, seats):
                raise DoubtError(problem)
            state.start(replace(settings, table_size=seats))

    def _seats(self) -> int:
        """The size of the table, if it were dealt now."""
        return len(self._state.roster.present) + len(self._state.options.settings.opponents or ())

    def _games_played(self, player: int) -> int:
        """How many games a friend was dealt into, less any that is still going on."""
        table = self._state.table_of(player)
        return self._state.roster.games[player] - bool(table and table.is_playing)

    def _link(self) -> protocol.FriendsLink:
        invitation = self._site.hosting(self._state.options, False)["invitation"]
        return {"url": invitation["url"], "code": invitation["code"], "qr": invitation["qr"]}

    def on_phone(self, player: int, asking: list[int]) -> protocol.FriendsPanel:
        """A player's panel: the friends by wins, the rules, and for the opener the set-up menu."""
        state, roster = self._state, self._state.roster
        settings, is_opener = state.options.settings, player == state.options.opener
        preset, house_rules = settings.rules.spelling() or (settings.rules.name, ())
        seats = self._seats()
        problem = _problem(settings, seats)
        may_set_up = is_opener and not state.is_playing
        return {
            "link": None if state.is_playing else self._link(),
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
                    "games": self._games_played(friend.id),
                }
                for friend in sorted(roster.members, key=lambda friend: -roster.wins[friend.id])
            ],
            "title": settings.rules.title,
            "note": rules_text.note(settings.rules.options()),
            "deal": _deal_in_words(settings),
            "problem": problem,
            "warning": None
            if problem
            else endless_warning(settings.rules, seats, settings.hand_size),
            "choices": {
                "preset": preset,
                "house_rules": list(house_rules),
                "opponents": list(settings.opponents or ()),
                "hand_size": settings.hand_size,
                "first_caller": settings.first_caller,
            },
            "menu": _menu(settings.rules, seats) if may_set_up else None,
        }


def _chosen_settings(choices: protocol.FriendsChoices) -> RoundSettings:
    """The round's settings that the opener's choices make. Too many bots raise."""
    if len(choices["opponents"]) >= MAX_PLAYERS:
        raise DoubtError(_("A table has at most {count} seats.").format(count=MAX_PLAYERS))
    return replace(
        FIRST_SETTINGS,
        rules=Rules.preset(choices["preset"]).with_house_rules(*choices["house_rules"]),
        opponents=tuple(choices["opponents"]),
        hand_size=choices["hand_size"],
        first_caller=choices["first_caller"],
    )


def _problem(settings: RoundSettings, seats: int) -> str | None:
    """Why a table of so many seats cannot be dealt, if it cannot."""
    if seats < MIN_PLAYERS:
        return _("Wait for a friend, or add a bot.")
    if seats > MAX_PLAYERS:
        return _("A table has at most {count} seats.").format(count=MAX_PLAYERS)
    most = dealable(settings.rules, seats) // seats
    if (settings.hand_size or 1) > most:
        text = _("With {players} players, each can be dealt at most {most} cards.")
        return text.format(players=seats, most=most)
    return None


def _deal_in_words(settings: RoundSettings) -> str:
    """How many cards are dealt, and which bots play, as a sentence or two."""
    size, opponents = settings.hand_size, settings.opponents
    if size is None:
        cards = _("Every card is dealt.")
    else:
        cards = ngettext("{count} card each.", "{count} cards each.", size).format(count=size)
    if not opponents:
        return cards
    names = listed([bot_title(name) for name in opponents], "and")
    bots = ngettext("Bot: {names}.", "Bots: {names}.", len(opponents)).format(names=names)
    return f"{cards} {bots}"


def _menu(rules: Rules, seats: int) -> protocol.FriendsMenu:
    """The choices of a notebook's Set up that apply among friends."""
    menu = setup_dialog.menu(Lineup())
    notes = house_rule_notes(rules, min(max(seats, MIN_PLAYERS), MAX_PLAYERS))
    for rule in menu["house_rules"]:
        rule["text"] = f"{rule['text']} {notes.get(rule['key'], '')}".strip()
    return {
        "presets": menu["presets"],
        "house_rules": menu["house_rules"],
        "opponents": [player for player in menu["players"] if player["key"] != HUMAN],
        "most_bots": MAX_PLAYERS - 1,
        "short_deal": menu["short_deal"],
    }
