"""The places in a finished game, in words."""

from typing import TypeAlias

from doubt_widget.text import N_, _

# A finished game's `places`: the winner alone or, in a game for places, every seat in order.
Places: TypeAlias = tuple[int, ...]

_ORDINALS = (
    N_("1st"),
    N_("2nd"),
    N_("3rd"),
    N_("4th"),
    N_("5th"),
    N_("6th"),
    N_("7th"),
    N_("8th"),
    N_("9th"),
    N_("10th"),
)


def place_of(seat: int, places: Places) -> str:
    return _(_ORDINALS[places.index(seat)])
