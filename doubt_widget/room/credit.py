"""Who a stored game belongs to: the names that it is stored with, and whose win it is."""

from collections.abc import Sequence

from doubt_widget.match import Match
from doubt_widget.match.decisions import taken_over


def seat_names(count: int) -> tuple[str, ...]:
    """The names in a stored game. People's own are stored apart, where they can be erased."""
    return tuple(f"Seat {seat}" for seat in range(count))


def credited_winner(match: Match, players: Sequence[int | None]) -> int | None:
    """The player who went out first, unless a stand-in made most of their plays.

    A first place counts as soon as it is earned, even if the game for places is never finished.
    """
    first = next(iter(match.game.places), None)
    return None if first is None or first in taken_over(match.decisions) else players[first]
