"""The players of a room: joining, names, tokens and wins."""

from __future__ import annotations

from collections import Counter
from dataclasses import replace
from typing import Any

from doubt_widget.engine import DoubtError
from doubt_widget.room.players import (
    Player,
    RefusedError,
    checked_name,
    hash_of,
    name_key,
)
from doubt_widget.room.presence import Presence, StaleScreens
from doubt_widget.room.store import Store
from doubt_widget.room.stored import StoredRoom
from doubt_widget.text import _, ngettext

MOST_EVER = 4  # Times the most at once: those who have left keep their rows.


class Roster:
    """Everyone who has ever joined, by id. It stores each change, and marks the screens stale."""

    def __init__(
        self, stored: StoredRoom, store: Store, presence: Presence, stale: StaleScreens, most: int
    ) -> None:
        self.players, self.wins = stored.players, stored.wins()
        self.games = Counter(p for game in stored.games() for p in game.players if p)
        self.store, self.presence, self.stale, self.most = store, presence, stale, most
        self.revision = 0  # It goes up when a name or a status changes.

    def __getitem__(self, player: int) -> Player:
        return self.players[player]

    @property
    def members(self) -> list[Player]:
        return [player for player in self.players.values() if player.is_member]

    @property
    def present(self) -> list[Player]:
        return list(filter(self.presence.is_connected, self.players.values()))

    def member(self, number: int) -> Player:
        player = self.players.get(number)
        if player is None or not player.is_member:
            raise DoubtError(_("That player is not in the room."))
        return player

    def named(self, name: str) -> Player | None:
        """The member with that name, or one that looks the same."""
        key = name_key(name)
        return next((player for player in self.members if name_key(player.name) == key), None)

    def with_token(self, token: str) -> Player | None:
        wanted = hash_of(token)
        return next((p for p in reversed(self.players.values()) if p.token_hash == wanted), None)

    def add(self, name: str, *, token_hash: str = "", simulated: bool = False) -> Player:
        """Add and save a player. A full room refuses, as does one that too many have joined."""
        self._require_space()
        if len(self.players) >= MOST_EVER * self.most:
            raise RefusedError("full", _("Too many have joined this room. Open a new one."))
        player = Player(len(self.players) + 1, checked_name(name), token_hash, simulated)
        self._save(player)
        return player

    def change(self, player: Player, **changes: Any) -> Player:
        self._save(changed := replace(player, **changes))
        return changed

    def rename(self, player: Player, typed: str) -> None:
        name = checked_name(typed)
        if self.named(name) not in (None, player):
            raise DoubtError(_("Another player has that name."))
        self.change(player, name=name)

    def restore(self, player: Player) -> Player:
        """Make a member again of one who was removed or cleared away."""
        self._require_space()
        name = player.name or player.alias
        if self.named(name):
            raise DoubtError(_("Another player has that name."))
        return self.change(player, name=name, status="member")

    def _require_space(self) -> None:
        if len(self.members) >= self.most:
            text = ngettext(
                "This room is full: it takes {count} player.",
                "This room is full: it takes {count} players.",
                self.most,
            )
            raise RefusedError("full", text.format(count=self.most))

    def _save(self, player: Player) -> None:
        self.players[player.id] = player
        self.store.save_player(player)
        self.revision += 1
        self.stale.add([player.id])
